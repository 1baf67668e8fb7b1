#include "loops/job.h"

#include "nn/int8/ranges.h"

/* The most bins of a contig that gets a small tile, by size of tile. */
static const uint32_t SHORT_BINS[GIL_TILE_SIZES] = {UINT32_MAX, 96, 32};

giloop_status gil_loop_source_open(giloop_context *ctx, const gil_loop_config *config, const char *models_features,
                                   const giloop_matrix *matrix, const giloop_features *features, uint32_t asked_bp,
                                   const gil_settings *settings, gil_loop_source *source)
{
    *source = (gil_loop_source){config, matrix, features, .seed = (uint64_t)settings->seed};
    GIL_CHECK(gil_selection_read(ctx, matrix, settings, &source->selection));
    if (features) GIL_CHECK(gil_settings_require_same(ctx, GIL_OF_FEATURES, settings, gil_features_settings(features)));
    GIL_CHECK(gil_loop_bin(ctx, config, matrix, asked_bp, &source->bin_bp));
    return gil_loop_config_check_features(ctx, config, models_features, features, matrix, source->bin_bp);
}

void gil_loop_source_close(gil_loop_source *source)
{
    gil_selection_free(&source->selection);
}

uint32_t gil_view_margin(const gil_loop_source *source)
{
    return source->config->preset->finds_dots ? 7 : 0; /* As many as fill the usual tile. */
}

uint32_t gil_view_distance(const gil_loop_source *source, int64_t max_distance_bp)
{
    const uint32_t asked = (uint32_t)(max_distance_bp / source->bin_bp);
    const uint32_t trained = GIL_TRAINED_DISTANCE_BP / source->bin_bp;
    if (!source->config->preset->finds_dots) return GIL_MAX(asked, trained);
    return GIL_MAX(asked, GIL_MIN(trained, (uint32_t)GIL_USUAL_DIAGONALS)) + gil_view_margin(source);
}

static size_t tile_size_for(const gil_loop_job *job, int64_t bins)
{
    size_t size = job->has_small_tiles ? GIL_TILE_SIZES - 1 : 0;
    while (size > 0 && bins > SHORT_BINS[size]) size--;
    return size;
}

const gil_scorer *gil_job_scorer(const gil_loop_job *job, const gil_band *band)
{
    return &job->scorers[tile_size_for(job, band->bins)];
}

/* A short contig's one tile ends where the usual margins do, past its last row and its longest distance. That moves
 * its scores slightly, so a model that was never quantised keeps the usual tiles, and the scores that it always gave.
 */
static giloop_status open_scorers(giloop_context *ctx, gil_outputs outputs, const gil_settings *settings,
                                  gil_loop_job *job)
{
    const gil_graph *graph = &job->model->graph;
    const gil_chroms *chroms = gil_matrix_chroms(job->source.matrix);
    GIL_CHECK(gil_scorer_open(ctx, graph, &job->config, outputs, job->distance, settings, &job->scorers[0]));
    job->has_small_tiles = job->scorers[0].tiling.in_band && gil_graph_ranges(graph);
    for (const gil_chrom *chrom = chroms->items; chrom < chroms->items + chroms->count; chrom++) {
        const size_t size = tile_size_for(job, (chrom->length + job->source.bin_bp - 1) / job->source.bin_bp);
        if (job->scorers[size].engine) continue;
        gil_tiling tiling = job->scorers[0].tiling;
        tiling.height = tiling.rows_before + SHORT_BINS[size] + tiling.rows_after;
        tiling.width = GIL_MIN(tiling.width, SHORT_BINS[size] + tiling.rows_before);
        GIL_CHECK(gil_scorer_open_tiles(ctx, graph, &job->config, outputs, tiling, settings, &job->scorers[size]));
    }
    return GILOOP_OK;
}

giloop_status gil_loop_job_open(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                                const giloop_features *features, gil_resolution asked, const gil_settings *settings,
                                gil_loop_job *job)
{
    const char *branch = *settings->branch ? settings->branch : "fused";
    gil_outputs outputs;
    job->model = model;
    GIL_CHECK(gil_loop_config_read(ctx, model, &job->config));
    GIL_CHECK(gil_find_outputs(ctx, model, job->config.preset, branch, &outputs));
    GIL_CHECK(gil_loop_config_target(ctx, &job->config, settings, job->config.target, &job->target));
    GIL_CHECK(gil_loop_source_open(ctx, &job->config, gil_model_text(model, "features"), matrix, features, asked.bin_bp,
                                   settings, &job->source));
    const uint32_t bin_bp = job->source.bin_bp;
    int64_t farthest_bp = gil_max_distance(settings);
    if (asked.reach_bp) farthest_bp = GIL_MIN(farthest_bp, asked.reach_bp);
    const int64_t nearest_bp = gil_min_distance(settings, bin_bp);
    job->nearest = (uint32_t)GIL_MAX((nearest_bp + bin_bp - 1) / bin_bp, (int64_t)GIL_LEAST_DISTANCE);
    job->farthest = (uint32_t)(farthest_bp / bin_bp);
    job->distance = gil_view_distance(&job->source, farthest_bp);
    job->filter = gil_loop_filter_read(settings, gil_score_filter(job->config.thresholds[job->target]));
    job->source.tests_pixels = true;
    job->checks_motifs = settings->check_motifs;
    if (job->nearest > job->farthest)
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT,
                        "max_distance is %" PRId64 ", below the least distance of %" PRId64 " bp", farthest_bp,
                        (int64_t)job->nearest * bin_bp);
    return open_scorers(ctx, outputs, settings, job);
}

void gil_loop_job_close(gil_loop_job *job)
{
    for (size_t size = 0; size < GIL_TILE_SIZES; size++) gil_scorer_close(&job->scorers[size]);
    gil_loop_source_close(&job->source);
}
