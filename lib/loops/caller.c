/* From a map to a prediction or to loops. */
#include "core/memory.h"
#include "loops/batch.h"
#include "models/bundled.h"

/* By target. Noise alone gives most pixels a chance of some thousandths of passing for a dot. */
static const double USUAL_MIN_SCORES[GIL_TARGETS] = {[GIL_CTCF] = 1e-4, [GIL_DOTS] = 1e-2};

typedef struct {
    const giloop_model *model;
    const giloop_matrix *matrix;
    const giloop_features *features;
    const gil_settings *settings;
    bool keeps_pixels;
} request;

static giloop_status start_prediction(giloop_context *ctx, const request *asked, gil_calling *calling)
{
    const gil_chroms *chroms = gil_matrix_chroms(asked->matrix);
    const gil_setup *setup = calling->setup;
    calling->filter = asked->keeps_pixels ? gil_score_filter(0) : setup->filter;
    calling->least_pixel = (float)gil_or(asked->settings->min_score, USUAL_MIN_SCORES[setup->target]);
    GIL_CHECK(GIL_NEW(ctx, calling->prediction, 1));
    giloop_prediction *prediction = calling->prediction;
    *prediction = (giloop_prediction){.bin_bp = setup->feed.bin_bp, .filter = setup->filter};
    GIL_CHECK(gil_loops_new(ctx, chroms, gil_matrix_lengths_are_exact(asked->matrix), &prediction->peaks));
    return asked->keeps_pixels ? GIL_NEW(ctx, prediction->pixels, chroms->count) : GILOOP_OK;
}

static giloop_status predict(giloop_context *ctx, const request *asked, gil_resolution resolution,
                             giloop_prediction **out)
{
    gil_setup setup = {0};
    gil_scorer scorer = {0};
    gil_calling self = {.setup = &setup, .scorer = &scorer};
    char engine[32];
    giloop_status status;
    GIL_TRY(gil_setup_open(ctx, asked->model, asked->matrix, asked->features, resolution, asked->settings, &setup));
    GIL_TRY(gil_setup_scorer(ctx, &setup, asked->settings, &scorer));
    GIL_TRY(start_prediction(ctx, asked, &self));
    gil_log(ctx, GILOOP_LOG_INFO, "calling loops at %" PRIu32 " bp with the %s model, %s (%s)", setup.feed.bin_bp,
            setup.recipe.preset->name, asked->features ? "from the map and its sequence" : "from the map alone",
            gil_engine_describe(scorer.engine, engine, sizeof engine));
    const char *weights = gil_matrix_reading(asked->matrix).balance;
    gil_log(ctx, GILOOP_LOG_INFO, "target %s, threshold %g, distances %" PRIu32 " to %" PRIu32 " bp, biases %s%s",
            gil_target_name(setup.target), setup.filter.threshold, setup.nearest * setup.feed.bin_bp,
            setup.farthest * setup.feed.bin_bp, *weights ? "from " : "fitted", weights);
    gil_progress_begin(ctx, "loops", gil_selection_length(&setup.feed.selection));
    for (uint32_t next = 0; next < giloop_matrix_chrom_count(asked->matrix);)
        GIL_TRY(gil_call_batch(ctx, &self, &next));
    if (self.scored_bp > 0)
        gil_log(ctx, GILOOP_LOG_INFO, "scored %.1f Mb, as deep as %.0f M cis pairs on a human genome",
                self.scored_bp / 1e6, gil_depth_as_cis_pairs(self.contacts / self.scored_bp) / 1e6);
    else
        gil_log(ctx, GILOOP_LOG_WARNING, "nothing was scored: no bin here has enough contacts 50 kb to 1 Mb away");
    if (self.contacts < GIL_LEAST_DEPTH * self.scored_bp && !setup.recipe.preset->finds_dots)
        gil_log(ctx, GILOOP_LOG_WARNING, "the map is too shallow for this model, so its scores are too high");
    if (self.contacts < GIL_LEAST_DEPTH * self.scored_bp && asked->features)
        gil_log(ctx, GILOOP_LOG_WARNING, "the map is too shallow for the motifs to be checked against it");
    *out = self.prediction;
    self.prediction = NULL;
done:
    giloop_prediction_free(self.prediction);
    gil_scorer_close(&scorer);
    gil_setup_close(&setup);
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
    const request asked = {model ? model : bundled, matrix, features, settings, true};
    const giloop_status status = predict(ctx, &asked, gil_asked_resolution(settings), out);
    giloop_model_free(bundled);
    return status;
}

giloop_status gil_loops_call(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                             const giloop_features *features, const gil_settings *settings, giloop_loops **out)
{
    gil_resolution sizes[GIL_MOST_RESOLUTIONS];
    gil_recipe recipe;
    size_t count;
    giloop_model *bundled = NULL;
    giloop_loops *loops = NULL;
    giloop_status status;
    if (!model) GIL_TRY(gil_bundled_loop_model(ctx, &bundled));
    GIL_TRY(gil_loops_new(ctx, gil_matrix_chroms(matrix), gil_matrix_lengths_are_exact(matrix), &loops));
    const request asked = {model ? model : bundled, matrix, features, settings, false};
    GIL_TRY(gil_recipe_read(ctx, asked.model, &recipe));
    GIL_TRY(gil_loop_resolutions(ctx, &recipe, matrix, settings, sizes, &count));
    for (size_t i = 0; i < count; i++) {
        giloop_prediction *prediction;
        GIL_TRY(predict(ctx, &asked, sizes[i], &prediction));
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
