#include "benchmarks/timing.h"

#include "benchmarks/stopwatch.h"
#include "core/workers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RUNS = 4 };

typedef struct {
    gil_engine *engine;
    gil_fill_fn fill;
} prediction;

static giloop_status predict(giloop_context *ctx, void *job, uint64_t index)
{
    const prediction *self = job;
    gil_sample *sample;
    GIL_CHECK(gil_engine_sample(ctx, self->engine, &sample));
    GIL_CHECK(self->fill(ctx, NULL, index, &(gil_random){index}, sample));
    return gil_engine_run(ctx, self->engine);
}

static giloop_status measure(giloop_context *ctx, gil_arithmetic arithmetic, bool trains)
{
    gil_graph graph = {0};
    gil_engine *engine = NULL;
    gil_trainer *trainer = NULL;
    lap best[2] = {{INFINITY, 0}, {INFINITY, 0}};
    double loss;
    giloop_status status;
    gil_training training;
    GIL_TRY(describe_network(ctx, &graph, &training));
    gil_graph_initialise(&graph, GIL_GLOROT, 1);
    GIL_TRY(gil_engine_new(ctx, &graph, training.outputs, training.height, training.width, arithmetic, &engine));
    if (trains) GIL_TRY(gil_trainer_new(ctx, &graph, &training, arithmetic, &trainer));
    for (uint64_t run = 0; run <= RUNS; run++) {
        const lap start = lap_start();
        GIL_TRY(gil_parallel(ctx, training.batch, predict, &(prediction){engine, training.fill}));
        best[0] = faster_lap(best[0], lap_since(start));
    }
    for (uint64_t run = 0; trains && run <= RUNS; run++) {
        const lap start = lap_start();
        GIL_TRY(gil_trainer_gradients(ctx, trainer, run, &loss));
        GIL_TRY(gil_trainer_update(ctx, trainer, run, 1e-4));
        best[1] = faster_lap(best[1], lap_since(start));
    }
    char name[32];
    for (int i = 0; i < 1 + trains; i++)
        printf("libgiloop %s, %s\tbatch %d\t%.2f ms/patch\t%.2f ms of CPU\n", i ? "train" : "predict",
               gil_engine_describe(engine, name, sizeof name), (int)training.batch, best[i].wall / training.batch * 1e3,
               best[i].cpu / training.batch * 1e3);
done:
    gil_trainer_free(trainer);
    gil_engine_free(engine);
    gil_graph_free(&graph);
    return status;
}

int main(int argc, char **argv)
{
    giloop_context *ctx = NULL;
    giloop_status status;
    if (argc < 3) return fprintf(stderr, "usage: %s BACKEND PRECISION [THREADS [predict]]\n", *argv), EXIT_FAILURE;
    GIL_TRY(giloop_context_new(argc > 3 ? (uint32_t)strtoul(argv[3], NULL, 10) : 0, &ctx));
    status = measure(ctx, (gil_arithmetic){argv[1], argv[2]}, argc < 5 || strcmp(argv[4], "predict") != 0);
done:
    if (status != GILOOP_OK) fprintf(stderr, "%s\n", giloop_context_message(ctx));
    giloop_context_free(ctx);
    return status != GILOOP_OK;
}
