/* Batch norm, the one layer that looks across samples. In training each pass has two halves: every sample writes its
 * sums, and once all have, each applies those of the whole batch. */
#ifndef GIL_NN_OPS_BATCH_NORM_H
#define GIL_NN_OPS_BATCH_NORM_H

#include "nn/ops/layers.h"

typedef struct {
    double *sums; /* [forward, backward] x batch x 2 x channels. NULL in prediction. */
    uint32_t batch, sample;
    float *scratch; /* 4 x channels. */
} gil_batch_sums;

void gil_batch_norm_measure(const gil_call *call, const gil_batch_sums *batch);
void gil_batch_norm_forward(const gil_call *call, const gil_batch_sums *batch);
/* Goes back through the epilogue too. */
void gil_batch_norm_measure_gradient(const gil_call *call, const gil_batch_sums *batch);
void gil_batch_norm_backward(const gil_call *call, const gil_batch_sums *batch, float *bias_gradient);
/* Moves the running statistics towards those of the last batch, whose samples had `count` pixels each. */
void gil_batch_norm_track(gil_layer *layer, size_t count, const gil_batch_sums *batch);

#endif
