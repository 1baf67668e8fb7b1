/* The inside of the engine, shared by its forward pass, its backward pass and the trainer. */
#ifndef GIL_NN_RUNTIME_ENGINE_PARTS_H
#define GIL_NN_RUNTIME_ENGINE_PARTS_H

#include "nn/backends/backend.h"
#include "nn/int8/program.h"
#include "nn/ops/layers.h"
#include "nn/runtime/engine.h"
#include "nn/runtime/plan.h"

/* What a step keeps from one sample to the next. */
typedef struct {
    gil_conv conv;
    const gil_backend *backend; /* The convolution's. */
    double *batch_sums;
    size_t gradient_at[GIL_TRAINED_ROLES + 1]; /* Its tensors' places in a list of all gradients, and their end. */
} gil_step_state;

struct gil_engine {
    gil_plan plan;
    const gil_backend *backend;
    bool in_bf16, in_int8;
    gil_int8_program *program; /* If there is one, it runs in place of the states. */
    uint32_t batch, workspace_count, threads;
    gil_step_state *states;
    gil_pick *grid_pixels;
    gil_workspace *workspaces; /* Allocated on first use, since a small job wakes few of many workers. */
    size_t scratch_bytes;
};

/* `batch` is 0 for prediction. */
giloop_status gil_engine_make(giloop_context *ctx, const gil_graph *graph, gil_outputs outputs, uint32_t height,
                              uint32_t width, uint32_t batch, gil_arithmetic arithmetic, gil_engine **out);
/* Fills the last block of picks with pixels whose results go unused. */
void gil_workspace_pad_picks(const gil_engine *engine, gil_workspace *workspace);

/* The pixels that the chain covers for this sample, and those of one block. */
size_t gil_chain_extent(const gil_engine *engine, const gil_workspace *workspace, const gil_chain *chain,
                        size_t *stride);
/* The step's buffers for the block that starts at pixel `first`. */
gil_call gil_step_call(const gil_engine *engine, const gil_workspace *workspace, int32_t step, size_t first);
gil_batch_sums gil_step_batch(const gil_engine *engine, const gil_workspace *workspace, int32_t step);

giloop_status gil_chain_forward(giloop_context *ctx, const gil_engine *engine, gil_workspace *workspace,
                                const gil_chain *chain);

/* A worker's buffers for the backward pass. */
typedef struct {
    float *gradients; /* Of one chain's tensors, laid out as in the list of all. */
    float *spare_weights, *spare_input;
} gil_backward_buffers;

giloop_status gil_backward_buffers_new(giloop_context *ctx, const gil_engine *engine, gil_backward_buffers *buffers);
void gil_backward_buffers_free(gil_backward_buffers *buffers);
/* Where the chain's gradients start in the list of all, and how many there are. */
size_t gil_chain_gradients(const gil_engine *engine, const gil_chain *chain, size_t *count);
/* Leaves the sample's gradients of the chain's tensors in the buffers. */
giloop_status gil_chain_backward(giloop_context *ctx, const gil_engine *engine, gil_workspace *workspace,
                                 const gil_chain *chain, const gil_backward_buffers *buffers);

#endif
