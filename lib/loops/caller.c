/* From a map to a prediction or to loops. */
#include "core/memory.h"
#include "core/text.h"
#include "loops/batch.h"
#include "models/bundled.h"

#include <string.h>

enum { MOST_RESOLUTIONS = 8 };

typedef struct {
    const giloop_model *model;
    const giloop_matrix *matrix;
    const giloop_features *features;
    const giloop_options *opts;
    bool keeps_pixels;
} request;

static giloop_status start_prediction(giloop_context *ctx, const request *asked, gil_calling *calling)
{
    const gil_chroms *chroms = gil_matrix_chroms(asked->matrix);
    const gil_setup *setup = calling->setup;
    calling->least_peak = asked->keeps_pixels ? 0 : (float)setup->threshold;
    calling->least_pixel = (float)gil_option_real(asked->opts, GIL_OPT_MIN_SCORE);
    GIL_CHECK(GIL_NEW(ctx, calling->prediction, 1));
    giloop_prediction *prediction = calling->prediction;
    *prediction = (giloop_prediction){.bin_bp = setup->feed.bin_bp, .threshold = setup->recipe.threshold};
    GIL_CHECK(gil_loops_new(ctx, chroms, gil_matrix_lengths_are_exact(asked->matrix), &prediction->peaks));
    return asked->keeps_pixels ? GIL_NEW(ctx, prediction->pixels, chroms->count) : GILOOP_OK;
}

static giloop_status predict(giloop_context *ctx, const request *asked, uint32_t asked_bp, giloop_prediction **out)
{
    gil_setup setup = {0};
    gil_scorer scorer = {0};
    gil_calling self = {.setup = &setup, .scorer = &scorer};
    char engine[32];
    giloop_status status;
    GIL_TRY(gil_setup_open(ctx, asked->model, asked->matrix, asked->features, asked_bp, asked->opts, &setup));
    GIL_TRY(gil_setup_scorer(ctx, &setup, asked->opts, &scorer));
    GIL_TRY(start_prediction(ctx, asked, &self));
    gil_log(ctx, GILOOP_LOG_INFO, "calling loops at %" PRIu32 " bp with the %s model, %s (%s)", setup.feed.bin_bp,
            setup.recipe.preset->name, asked->features ? "from the map and its sequence" : "from the map alone",
            gil_engine_describe(scorer.engine, engine, sizeof engine));
    const char *weights = gil_matrix_reading(asked->matrix).balance;
    gil_log(ctx, GILOOP_LOG_INFO, "threshold %g, distances %" PRIu32 " to %" PRIu32 " bp, biases %s%s", setup.threshold,
            setup.nearest * setup.feed.bin_bp, setup.farthest * setup.feed.bin_bp, *weights ? "from " : "fitted",
            weights);
    gil_progress_begin(ctx, "loops", gil_selection_length(&setup.feed.selection));
    for (uint32_t next = 0; next < giloop_matrix_chrom_count(asked->matrix);)
        GIL_TRY(gil_call_batch(ctx, &self, &next));
    if (self.scored_bp > 0)
        gil_log(ctx, GILOOP_LOG_INFO, "scored %.1f Mb, as deep as %.0f M cis pairs on a human genome",
                self.scored_bp / 1e6, gil_depth_as_cis_pairs(self.contacts / self.scored_bp) / 1e6);
    else
        gil_log(ctx, GILOOP_LOG_WARNING, "nothing was scored: no bin here has enough contacts 50 kb to 1 Mb away");
    if (self.contacts < GIL_LEAST_DEPTH * self.scored_bp)
        gil_log(ctx, GILOOP_LOG_WARNING,
                "the map is too shallow for the model: scores are too high, and motifs cannot be checked against it");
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
    if (*gil_option_text(opts, GIL_OPT_RESOLUTIONS))
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "pixels have one resolution; only loops can be merged over several");
    giloop_model *bundled = NULL;
    if (!model) GIL_CHECK(gil_bundled_loop_model(ctx, &bundled));
    const request asked = {model ? model : bundled, matrix, features, opts, true};
    const giloop_status status = predict(ctx, &asked, (uint32_t)gil_option_whole(opts, GIL_OPT_RESOLUTION), out);
    giloop_model_free(bundled);
    return status;
}

/* Finest first. Without a list there is the one of "resolution", which is 0 if that is unset too. */
static giloop_status read_resolutions(giloop_context *ctx, const giloop_options *opts, uint32_t *sizes, size_t *count)
{
    const char *list = gil_option_text(opts, GIL_OPT_RESOLUTIONS);
    sizes[0] = (uint32_t)gil_option_whole(opts, GIL_OPT_RESOLUTION);
    *count = *list ? 0 : 1;
    for (const char *next = list; *next;) {
        char word[32];
        double size;
        const size_t length = strcspn(next, ",");
        gil_format(ctx, word, sizeof word, "%.*s", (int)GIL_MIN(length, sizeof word), next);
        if (*count == MOST_RESOLUTIONS || !gil_parse_quantity(ctx, word, &size) || !(size >= 1 && size <= 1e9))
            return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "resolutions takes up to %d bin sizes, not \"%s\"",
                            MOST_RESOLUTIONS, list);
        size_t place = (*count)++;
        for (; place > 0 && sizes[place - 1] > size; place--) sizes[place] = sizes[place - 1];
        sizes[place] = (uint32_t)size;
        next += length + (next[length] == ',');
    }
    return GILOOP_OK;
}

giloop_status giloop_loops_call(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                                const giloop_features *features, const giloop_options *opts, giloop_loops **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, matrix, out);
    uint32_t sizes[MOST_RESOLUTIONS];
    size_t count;
    giloop_model *bundled = NULL;
    giloop_loops *loops = NULL;
    giloop_status status;
    GIL_TRY(read_resolutions(ctx, opts, sizes, &count));
    if (!model) GIL_TRY(gil_bundled_loop_model(ctx, &bundled));
    GIL_TRY(gil_loops_new(ctx, gil_matrix_chroms(matrix), gil_matrix_lengths_are_exact(matrix), &loops));
    const request asked = {model ? model : bundled, matrix, features, opts, false};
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
