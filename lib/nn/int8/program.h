/* A plan compiled to run wholly in 8 bits, at the scales that the graph's ranges give.
 *
 * Grids and nodes are bytes, with a border where a convolution reads one. Only convolutions without a ReLU give floats.
 * Layers that pool, add or join bytes share their scales with their inputs, so they never rescale. A pair of nodes that
 * is added to a convolution is added as that finishes. Layers on picked pixels run one row at a time. */
#ifndef GIL_NN_INT8_PROGRAM_H
#define GIL_NN_INT8_PROGRAM_H

#include "nn/int8/kernels.h"
#include "nn/runtime/engine.h"
#include "nn/runtime/plan.h"

/* One step of the plan: its value, and what it needs to compute that. */
typedef struct {
    enum { GIL_BYTES, GIL_FLOATS, GIL_FUSED } type; /* A fused value is never stored; a later step computes it. */
    size_t height, width, channels;                 /* As stored. Nodes and picked pixels are one row. */
    size_t border_rows, border_columns;
    size_t start, origin, stride; /* In bytes of the arena: of its border, of its first pixel, and between its rows. */
    size_t float_copy;            /* Where the sample has an input or an output. */
    size_t *kept;                 /* The layer's channel that each stored one is. */
    gil_int8_scale *scales;       /* By channel. Floats are stored in units of their steps too. */
    float *factors, *offsets;     /* By channel, for the kernels. */
    gil_int8_conv conv;
    int32_t source, pair; /* Steps: the one that the convolution reads, and the pair that is added to it, or -1. */
} gil_int8_step;

typedef struct gil_int8_program {
    const gil_plan *plan;
    const gil_int8_kernels *kernels;
    gil_int8_step *steps;
    size_t arena_bytes, row_offsets; /* The second is the place of one pixel's floats, for adding a pair. */
} gil_int8_program;

/* `*out` is NULL if the plan has a layer that cannot run so. The plan must outlive the program. */
giloop_status gil_int8_compile(giloop_context *ctx, const gil_plan *plan, const gil_range *ranges,
                               const gil_int8_kernels *kernels, gil_int8_program **out);
void gil_int8_program_free(gil_int8_program *program);

/* Readies a new arena, and points the sample into it. */
void gil_int8_attach(const gil_int8_program *program, uint8_t *arena, gil_sample *sample);
void gil_int8_put(gil_sample *sample, int32_t slot, size_t first, size_t count, const float *values);
giloop_status gil_int8_forward(giloop_context *ctx, gil_sample *sample);

#endif
