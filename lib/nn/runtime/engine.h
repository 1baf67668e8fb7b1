/* Runs a graph forward. Each worker takes whole samples, on single-threaded kernels. */
#ifndef GIL_NN_RUNTIME_ENGINE_H
#define GIL_NN_RUNTIME_ENGINE_H

#include "nn/backends/backend.h"
#include "nn/ops/layers.h"

typedef struct gil_engine gil_engine;

/* One sample's buffers. Inputs do not survive a run. */
typedef struct {
    float *inputs[GIL_MAX_INPUTS]; /* By slot; NULL where no output needs it. */
    gil_pick *picks;               /* Can hold every pixel. Only for an output in picked space. */
    size_t pick_count;
    float *targets[GIL_MAX_OUTPUTS]; /* In training: one for each pick, pixel, node or single. See nn/train/loss.h. */
    const float *outputs[GIL_MAX_OUTPUTS];  /* After a run. */
    const struct gil_int8_program *program; /* The engine's own, as are the next two. */
    uint8_t *arena;
    bool was_put[GIL_MAX_INPUTS];
} gil_sample;

/* Another way to write a grid input, which spares an 8-bit engine a copy in floats: `count` pixels of one row, from
 * pixel `first` of the grid. Write all of the input this way, or none. */
void gil_sample_put(gil_sample *sample, int32_t slot, size_t first, size_t count, size_t channels, const float *values);

/* Packs the weights as they are now; the graph must outlive the engine. */
giloop_status gil_engine_new(giloop_context *ctx, const gil_graph *graph, gil_outputs outputs, uint32_t height,
                             uint32_t width, gil_arithmetic arithmetic, gil_engine **out);
void gil_engine_free(gil_engine *engine);
/* Such as "oneDNN in bf16". Returns `text`. */
const char *gil_engine_describe(const gil_engine *engine, char *text, size_t size);

/* All that a run writes, so that any number of threads can share an engine. Start from zeros. */
typedef struct {
    gil_sample sample;
    float *arena;   /* Every layer's values. */
    void *scratch;  /* The back end's. */
    uint32_t index; /* In training: the sample's place in its batch, and the seed of its dropout. */
    uint64_t seed;
    struct gil_range *ranges; /* If set, runs in floats widen them; see nn/int8/ranges.h. */
    bool averages_picks;      /* They then also take their means, at the picks. */
} gil_workspace;

size_t gil_workspace_bytes(const gil_engine *engine);
/* On a worker: prepare the workspace, which allocates only the first time, fill its sample, and run it. */
giloop_status gil_workspace_prepare(giloop_context *ctx, const gil_engine *engine, gil_workspace *workspace);
giloop_status gil_workspace_run(giloop_context *ctx, const gil_engine *engine, gil_workspace *workspace);
void gil_workspace_free(gil_workspace *workspace);

/* The same in a workspace that the engine keeps for each worker of the context that made it. */
giloop_status gil_engine_sample(giloop_context *ctx, gil_engine *engine, gil_sample **sample);
giloop_status gil_engine_run(giloop_context *ctx, gil_engine *engine);

#endif
