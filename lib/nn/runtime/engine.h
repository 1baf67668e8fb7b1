/* Runs a graph forward. Each worker takes whole samples, on single-threaded kernels. */
#ifndef GIL_NN_RUNTIME_ENGINE_H
#define GIL_NN_RUNTIME_ENGINE_H

#include "nn/backends/backend.h"
#include "nn/ops/layers.h"

typedef struct gil_engine gil_engine;

/* One sample's buffers, which the engine owns. Inputs do not survive a run. */
typedef struct {
    float *inputs[GIL_MAX_INPUTS]; /* By slot; NULL where no output needs it. */
    gil_pick *picks;               /* Room for every pixel. Only for an output in picked space. */
    size_t pick_count;
    float *targets[GIL_MAX_OUTPUTS];       /* In training: one for each pick, pixel, node or single. See nn/loss.h. */
    const float *outputs[GIL_MAX_OUTPUTS]; /* After a run. */
} gil_sample;

/* Packs the weights as they are now; the graph must outlive the engine. */
giloop_status gil_engine_new(giloop_context *ctx, const gil_graph *graph, gil_outputs outputs, uint32_t height,
                             uint32_t width, gil_arithmetic arithmetic, gil_engine **out);
void gil_engine_free(gil_engine *engine);
/* What each worker that runs it will hold. */
size_t gil_engine_worker_bytes(const gil_engine *engine);
/* Such as "oneDNN in bf16". Returns `text`. */
const char *gil_engine_describe(const gil_engine *engine, char *text, size_t size);

/* From a task of the context that made the engine: take this worker's sample, fill it, and run it. */
giloop_status gil_engine_sample(giloop_context *ctx, gil_engine *engine, gil_sample **sample);
giloop_status gil_engine_run(giloop_context *ctx, gil_engine *engine);

#endif
