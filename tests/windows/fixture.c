#include "windows/fixture.h"

#include "loops/job.h"
#include "loops/loop_list.h"
#include "matrix/selection.h"
#include "models/bundled.h"
#include "support/settings.h"

#include <string.h>

#define EXPECT_OK(call) ((call) == GILOOP_OK ? (void)0 : ck_abort_msg("%s: %s", #call, giloop_context_message(ctx)))

static uint32_t scored_width(const giloop_model *model, const giloop_matrix *matrix, const giloop_features *features,
                             uint32_t bin_bp, uint32_t *farthest)
{
    giloop_model *bundled;
    gil_loop_job job = {0};
    ASSERT_OK(gil_bundled_loop_model(test_ctx, &bundled));
    ASSERT_OK(gil_loop_job_open(test_ctx, model ? model : bundled, matrix, features, (gil_resolution){.bin_bp = bin_bp},
                                SETTINGS_OF(giloop_predict), &job));
    const uint32_t width = job.distance + 1;
    *farthest = job.distance - gil_view_margin(&job.source);
    gil_loop_job_close(&job);
    giloop_model_free(bundled);
    return width;
}

whole_run run_whole(const giloop_model *model, const giloop_matrix *matrix, const giloop_features *features,
                    uint32_t chrom)
{
    whole_run whole = {.chrom = chrom};
    giloop_prediction *prediction;
    gil_selection selection;
    set_option("min_score", "0");
    ASSERT_OK(giloop_predict(test_ctx, model, matrix, features, test_opts, &prediction));
    ASSERT_OK(giloop_loops_call(test_ctx, model, matrix, features, test_opts, &whole.loops));
    const uint32_t bin_bp = giloop_prediction_resolution(prediction);
    const uint32_t width = scored_width(model, matrix, features, bin_bp, &whole.farthest);
    ASSERT_OK(gil_selection_read(test_ctx, matrix, SETTINGS_OF(giloop_predict), &selection));
    ASSERT_OK(gil_selection_band(test_ctx, &selection, chrom, bin_bp, width, &whole.band));
    ASSERT_OK(GIL_NEW(test_ctx, whole.probabilities, gil_band_size(&whole.band)));
    for (size_t i = 0; i < gil_band_size(&whole.band); i++) whole.probabilities[i] = NAN;
    const uint32_t *rows, *columns;
    const float *values;
    const uint64_t count = giloop_prediction_pixels(prediction, chrom, &rows, &columns, &values);
    for (uint64_t i = 0; i < count; i++)
        whole.probabilities[(size_t)rows[i] * whole.band.width + columns[i] - rows[i]] = values[i];
    gil_selection_free(&selection);
    giloop_prediction_free(prediction);
    return whole;
}

void whole_run_free(whole_run *whole)
{
    gil_band_free(&whole->band);
    free(whole->probabilities);
    giloop_loops_free(whole->loops);
}

giloop_browser *browser_of(const giloop_model *model, const giloop_matrix *matrix, const giloop_features *features)
{
    giloop_browser *browser;
    ASSERT_OK(giloop_browser_new(test_ctx, model, NULL, matrix, features, test_opts, &browser));
    return browser;
}

enum { PROBABILITY = GILOOP_BAND_OVER_EXPECTED + 1 };

static float wanted_at(const whole_run *whole, int kind, int64_t a, int64_t b)
{
    const gil_band *band = &whole->band;
    const int64_t row = GIL_MIN(a, b), distance = llabs(a - b), at = row * band->width + distance;
    if (row < 0 || row + distance >= band->bins || distance > whole->farthest) return NAN;
    const float biases = band->bias[a] * band->bias[b], count = band->counts[at];
    const float values[] = {count, count / biases, count / (biases * band->expected[distance]),
                            whole->probabilities[at]};
    return values[kind];
}

static void assert_values(giloop_context *ctx, const giloop_window *window, const whole_run *whole, int kind)
{
    const int64_t rows = giloop_window_rows(window), columns = giloop_window_columns(window);
    const int64_t top = giloop_window_first_row(window), left = giloop_window_first_column(window);
    float *values;
    EXPECT_OK(GIL_NEW(ctx, values, (size_t)(rows * columns)));
    EXPECT_OK(kind == PROBABILITY ? giloop_window_probabilities(ctx, window, values)
                                  : giloop_window_contacts(ctx, window, kind, values));
    for (int64_t y = 0; y < rows; y++)
        for (int64_t x = 0; x < columns; x++)
            if (!are_same(values[y * columns + x], wanted_at(whole, kind, top + y, left + x)))
                ck_abort_msg("kind %d differs at bins %" PRId64 ", %" PRId64, kind, top + y, left + x);
    free(values);
}

static bool overlaps(const int64_t *edges, int64_t bin, int64_t bin_bp)
{
    return bin * bin_bp < edges[1] && (bin + 1) * bin_bp > edges[0];
}

static bool is_same_loop(const gil_loop *a, const gil_loop *b)
{
    bool is_same = a->chrom == b->chrom && a->bin_bp == b->bin_bp && a->score == b->score &&
                   a->observed == b->observed && a->expected == b->expected;
    for (int side = 0; side < 2; side++)
        is_same &= a->summit[side] == b->summit[side] && a->first[side] == b->first[side] &&
                   a->last[side] == b->last[side] && a->strands[side] == b->strands[side];
    return is_same;
}

uint64_t assert_window_matches(giloop_context *ctx, const giloop_preparation *preparation, const whole_run *whole,
                               const int64_t edges[4])
{
    const int64_t bin_bp = whole->band.bin_bp;
    giloop_window *window;
    EXPECT_OK(giloop_window_read(ctx, preparation, edges[0], edges[1], edges[2], edges[3], &window));
    assert_values(ctx, window, whole, GILOOP_BAND_COUNTS);
    giloop_window_free(window);
    EXPECT_OK(giloop_window_score(ctx, preparation, edges[0], edges[1], edges[2], edges[3], &window));
    const int64_t firsts[] = {giloop_window_first_row(window), giloop_window_first_column(window)};
    const int64_t ends[] = {firsts[0] + giloop_window_rows(window), firsts[1] + giloop_window_columns(window)};
    for (size_t side = 0; side < 2; side++) {
        const int64_t *own = edges + 2 * side;
        EXPECT(overlaps(own, firsts[side], bin_bp) && !overlaps(own, firsts[side] - 1, bin_bp));
        EXPECT(overlaps(own, ends[side] - 1, bin_bp) && !overlaps(own, ends[side], bin_bp));
    }
    for (int kind = 0; kind <= PROBABILITY; kind++) assert_values(ctx, window, whole, kind);

    giloop_loops *loops;
    uint64_t count = 0;
    EXPECT_OK(giloop_window_loops(ctx, window, NULL, &loops));
    for (size_t i = 0; i < whole->loops->count; i++) {
        const gil_loop *loop = &whole->loops->items[i];
        bool is_inside = false;
        for (int side = 0; side < 2; side++)
            is_inside |=
                overlaps(edges, loop->summit[side], bin_bp) && overlaps(edges + 2, loop->summit[!side], bin_bp);
        if (!is_inside || loop->chrom != whole->chrom) continue;
        EXPECT(count < loops->count && is_same_loop(&loops->items[count], loop));
        count++;
    }
    EXPECT(count == loops->count);
    giloop_loops_free(loops);
    giloop_window_free(window);
    return count;
}
