/* From a map to a prediction or to loops. call_batch() shows the steps. */
#include "core/memory.h"
#include "core/workers.h"
#include "loops/job.h"
#include "models/bundled.h"

/* A batch holds about 12 bytes for each pixel. A worker's share is some 30 tiles. */
enum { PIXELS_PER_WORKER = 1 << 20, MOST_PIXELS = 1 << 25, LEAST_ROWS = 32 };
/* By target. Noise alone gives most pixels a chance of some thousandths of passing for a dot. */
static const double USUAL_MIN_SCORES[GIL_TARGETS] = {[GIL_CTCF] = 1e-4, [GIL_DOTS] = 1e-2};

/* Chromosomes that are called together, so that there are tiles enough for every worker. The result does not depend on
 * how they fall into batches. */
typedef struct {
    gil_view *views;
    size_t count, capacity;
} batch;

/* Takes the selected chromosomes from `*next` on, and moves `*next` past them. */
static giloop_status fill_batch(giloop_context *ctx, const gil_loop_job *job, uint32_t *next, batch *self)
{
    const gil_chroms *chroms = gil_matrix_chroms(job->source.matrix);
    const int64_t most_pixels = GIL_MIN((int64_t)ctx->threads * PIXELS_PER_WORKER, (int64_t)MOST_PIXELS);
    self->count = 0;
    for (int64_t pixels = 0; *next < chroms->count; ++*next) {
        size_t region_count;
        gil_selection_on(&job->source.selection, *next, &region_count);
        if (!region_count) continue;
        const int64_t length = chroms->items[*next].length, rows = length / job->source.bin_bp;
        if (length <= (int64_t)job->nearest * job->source.bin_bp) { /* No two bins are far enough apart. */
            GIL_CHECK(gil_progress_add(ctx, (uint64_t)length));
            continue;
        }
        pixels += GIL_MAX(rows, (int64_t)LEAST_ROWS) * (job->distance + 1);
        if (self->count && pixels > most_pixels) break;
        GIL_CHECK(GIL_RESERVE(ctx, self->views, self->capacity, self->count + 1));
        self->views[self->count++] = (gil_view){.chrom = *next};
    }
    return GILOOP_OK;
}

/* Giving a genome's pages back to the system takes long enough to share among the workers. */
static giloop_status free_view(giloop_context *, void *views, uint64_t index)
{
    gil_view_free((gil_view *)views + index);
    return GILOOP_OK;
}

static giloop_status call_batch(giloop_context *ctx, const gil_loop_job *job, gil_view *views, size_t count,
                                giloop_prediction *prediction)
{
    GIL_CHECK(gil_read_views(ctx, &job->source, job->distance, views, count));
    GIL_CHECK(gil_fit_views(ctx, &job->source, views, count));
    GIL_CHECK(gil_check_motifs(ctx, job, views, count));
    GIL_CHECK(gil_score_views(ctx, job, views, count));
    GIL_CHECK(gil_pick_loops(ctx, job, views, count, prediction));
    return gil_parallel(ctx, count, free_view, views);
}

static void log_job(giloop_context *ctx, const gil_loop_job *job)
{
    const uint32_t bin_bp = job->source.bin_bp;
    const char *weights = gil_matrix_reading(job->source.matrix).balance;
    char engine[32];
    gil_log(ctx, GILOOP_LOG_INFO, "calling loops at %" PRIu32 " bp with the %s model, %s (%s)", bin_bp,
            job->config.preset->name, job->source.features ? "from the map and its sequence" : "from the map alone",
            gil_engine_describe(job->scorers->engine, engine, sizeof engine));
    gil_log(ctx, GILOOP_LOG_INFO, "target %s, threshold %g, distances %" PRIu32 " to %" PRIu32 " bp, biases %s%s",
            gil_target_name(job->target), job->filter.threshold, job->nearest * bin_bp, job->farthest * bin_bp,
            *weights ? "from " : "fitted", weights);
}

static void log_depth(giloop_context *ctx, const gil_loop_job *job, const giloop_prediction *prediction)
{
    const bool is_shallow = prediction->contacts < GIL_LEAST_DEPTH * prediction->scored_bp;
    if (prediction->scored_bp > 0)
        gil_log(ctx, GILOOP_LOG_INFO, "scored %.1f Mb, as deep as %.0f M cis pairs on a human genome",
                prediction->scored_bp / 1e6,
                gil_depth_as_cis_pairs(prediction->contacts / prediction->scored_bp) / 1e6);
    else
        gil_log(ctx, GILOOP_LOG_WARNING, "nothing was scored: no bin here has enough contacts 50 kb to 1 Mb away");
    if (is_shallow && !job->config.preset->finds_dots)
        gil_log(ctx, GILOOP_LOG_WARNING, "the map is too shallow for this model, so its scores are too high");
    if (is_shallow && job->source.features)
        gil_log(ctx, GILOOP_LOG_WARNING, "the map is too shallow for the motifs to be checked against it");
}

giloop_status gil_loop_job_run(giloop_context *ctx, const gil_loop_job *job, const gil_settings *settings,
                               bool keeps_pixels, giloop_prediction **out)
{
    const giloop_matrix *matrix = job->source.matrix;
    const gil_chroms *chroms = gil_matrix_chroms(matrix);
    giloop_prediction *prediction = NULL;
    batch self = {0};
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, prediction, 1));
    *prediction = (giloop_prediction){.bin_bp = job->source.bin_bp, .filter = job->filter};
    prediction->min_score = (float)gil_or(settings->min_score, USUAL_MIN_SCORES[job->target]);
    GIL_TRY(gil_loops_new(ctx, chroms, gil_matrix_lengths_are_exact(matrix), &prediction->peaks));
    if (keeps_pixels) GIL_TRY(GIL_NEW(ctx, prediction->pixels, chroms->count));
    log_job(ctx, job);
    gil_progress_begin(ctx, "loops", gil_selection_length(&job->source.selection));
    for (uint32_t next = 0; next < chroms->count;) {
        GIL_TRY(fill_batch(ctx, job, &next, &self));
        if (self.count) GIL_TRY(call_batch(ctx, job, self.views, self.count, prediction));
    }
    log_depth(ctx, job, prediction);
    *out = prediction;
    prediction = NULL;
done:
    for (size_t i = 0; i < self.count; i++) gil_view_free(&self.views[i]);
    free(self.views);
    giloop_prediction_free(prediction);
    return status;
}

static giloop_status predict(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                             const giloop_features *features, const gil_settings *settings, gil_resolution resolution,
                             bool keeps_pixels, giloop_prediction **out)
{
    gil_loop_job job = {0};
    giloop_status status = gil_loop_job_open(ctx, model, matrix, features, resolution, settings, &job);
    if (status == GILOOP_OK) status = gil_loop_job_run(ctx, &job, settings, keeps_pixels, out);
    gil_loop_job_close(&job);
    return status;
}

giloop_status giloop_loop_model_bundled(giloop_context *ctx, giloop_model **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, out);
    return gil_bundled_loop_model(ctx, out);
}

giloop_status giloop_predict(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                             const giloop_features *features, const giloop_options *opts, giloop_prediction **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, matrix, out);
    const gil_settings *settings = GIL_SETTINGS(opts);
    if (*settings->resolutions)
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "pixels have one resolution; only loops can be merged over several");
    giloop_model *bundled = NULL;
    if (!model) GIL_CHECK(gil_bundled_loop_model(ctx, &bundled));
    const giloop_status status =
        predict(ctx, model ? model : bundled, matrix, features, settings, gil_asked_resolution(settings), true, out);
    giloop_model_free(bundled);
    return status;
}

giloop_status gil_loops_call(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                             const giloop_features *features, const gil_settings *settings, giloop_loops **out)
{
    gil_resolution sizes[GIL_MOST_RESOLUTIONS];
    gil_loop_config config;
    size_t count;
    giloop_model *bundled = NULL;
    giloop_loops *loops = NULL;
    giloop_status status;
    if (!model) GIL_TRY(gil_bundled_loop_model(ctx, &bundled));
    GIL_TRY(gil_loops_new(ctx, gil_matrix_chroms(matrix), gil_matrix_lengths_are_exact(matrix), &loops));
    if (!model) model = bundled;
    GIL_TRY(gil_loop_config_read(ctx, model, &config));
    GIL_TRY(gil_loop_resolutions(ctx, &config, matrix, settings, sizes, &count));
    for (size_t i = 0; i < count; i++) {
        giloop_prediction *prediction;
        GIL_TRY(predict(ctx, model, matrix, features, settings, sizes[i], false, &prediction));
        status = gil_loops_merge(ctx, loops, prediction->peaks);
        giloop_prediction_free(prediction);
        if (status != GILOOP_OK) goto done;
    }
    *out = loops;
    loops = NULL;
done:
    giloop_loops_free(loops);
    giloop_model_free(bundled);
    return status;
}

giloop_status giloop_loops_call(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                                const giloop_features *features, const giloop_options *opts, giloop_loops **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, matrix, out);
    return gil_loops_call(ctx, model, matrix, features, GIL_SETTINGS(opts), out);
}
