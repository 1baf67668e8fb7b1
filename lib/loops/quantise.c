/* Measuring the ranges that let a loop model run in 8 bits. */
#include "core/memory.h"
#include "loops/job.h"
#include "nn/int8/ranges.h"

#include <string.h>

giloop_status giloop_loop_model_quantise(giloop_context *ctx, giloop_model *model, const giloop_matrix *matrix,
                                         const giloop_features *features, const giloop_options *opts)
{
    GIL_ENTER(ctx, model, matrix);
    gil_settings settings = *GIL_SETTINGS(opts);
    settings.precision = "fp32";
    gil_graph *graph = &model->graph;
    gil_loop_job job = {0};
    gil_range *ranges = NULL;
    giloop_prediction *prediction = NULL;
    giloop_status status;
    GIL_TRY(gil_loop_job_open(ctx, model, matrix, features, gil_asked_resolution(&settings), &settings, &job));
    if (!job.scorers->tiling.in_band)
        GIL_TRY(gil_fail(ctx, GILOOP_ERR_MISMATCH, "a %s model needs no ranges; give it the precision int8",
                         job.config.preset->name));
    GIL_TRY(GIL_NEW(ctx, ranges, graph->channels));
    if (gil_graph_ranges(graph)) memcpy(ranges, graph->ranges, graph->channels * sizeof *ranges);
    for (size_t size = 0; size < GIL_TILE_SIZES; size++) job.scorers[size].ranges = ranges;
    GIL_TRY(gil_loop_job_run(ctx, &job, &settings, false, &prediction));
    if (prediction->scored_bp == 0) GIL_TRY(gil_fail(ctx, GILOOP_ERR_MISMATCH, "the map has nothing to score"));
    if (!gil_all_finite((const float *)ranges, graph->channels * GIL_RANGE_FLOATS))
        GIL_TRY(gil_fail(ctx, GILOOP_ERR_NUMERIC, "the model overflows on this map"));
    gil_graph_take_ranges(graph, ranges);
    ranges = NULL;
done:
    giloop_prediction_free(prediction);
    gil_loop_job_close(&job);
    free(ranges);
    return status;
}
