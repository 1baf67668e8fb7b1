/* A main() that times a network through the engine that training and prediction use, and prints milliseconds per
 * patch. Its arguments are BACKEND PRECISION [THREADS]. */
#ifndef TESTS_BENCHMARKS_TIMING_H
#define TESTS_BENCHMARKS_TIMING_H

#include "nn/train/trainer.h"

/* Each program defines this. In prediction, training->fill is given no training. */
giloop_status describe_network(giloop_context *ctx, gil_graph *graph, gil_training *training);

#endif
