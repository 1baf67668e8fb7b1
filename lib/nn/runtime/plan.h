/* How the outputs of a graph run at one size: which layers, in which chains, and where their values lie. */
#ifndef GIL_NN_RUNTIME_PLAN_H
#define GIL_NN_RUNTIME_PLAN_H

#include "nn/ops/layers.h"

typedef struct {
    const gil_layer *layer;
    int32_t inputs[2];        /* Steps. */
    int32_t chain, last_user; /* The last step that reads this one; -1 for an output. */
    size_t height, width, count;
    bool needs_gradient;
    bool stays_in_chain;    /* So one block of it is enough, unless the backward pass needs it later. */
    size_t value, gradient; /* Offsets in the arena, in floats. */
} gil_step;

/* Steps that run one after another on each block of pixels. A chain with no block is one step, run whole. */
typedef struct {
    int32_t first, end;
    size_t block;
    bool is_picked;
} gil_chain;

typedef struct {
    bool trains;
    size_t height, width;
    gil_step *steps;
    gil_outputs outputs; /* As steps. */
    gil_chain *chains;
    int32_t step_count, chain_count;
    size_t block_pixels, pick_capacity, arena_size;
} gil_plan;

/* Free the plan even when this fails. */
giloop_status gil_plan_make(giloop_context *ctx, const gil_graph *graph, gil_outputs outputs, uint32_t height,
                            uint32_t width, bool trains, gil_plan *plan);
void gil_plan_free(gil_plan *plan);

#endif
