/* The test of local enrichment and its false discovery rates, against their definitions; and finding a capture. */
#include "fixtures.h"

#include "core/sort.h"
#include "matrix/discovery_rates.h"
#include "matrix/enrichment.h"
#include "matrix/estimates.h"

#include <math.h>

enum { BINS = 400, NARROW = 60, REACH = GIL_SURROUND_REACH };

static gil_band band_with(const char *structures, const char *contacts, uint32_t bins, bool is_fitted)
{
    set_option("structures", structures);
    giloop_matrix *matrix = simulated_map(bins, contacts);
    gil_band band;
    ASSERT_OK(gil_band_read(test_ctx, matrix, 0, BIN_BP, NARROW, &band));
    if (is_fitted) ASSERT_OK(gil_band_fit(test_ctx, &band));
    giloop_matrix_free(matrix);
    return band;
}

static bool lies_in(int region, int down, int across)
{
    const int radius = GIL_MAX(abs(down), abs(across));
    if (region < GIL_ROW_ARMS) return radius <= region - GIL_CENTRE;
    if (radius <= 2) return false;
    if (region < GIL_COLUMN_ARMS) return abs(down) <= region - GIL_ROW_ARMS;
    if (region < GIL_RING) return abs(across) <= region - GIL_COLUMN_ARMS;
    return region == GIL_RING || (down > 0 && across < 0);
}

typedef struct {
    double observed, expected;
} totals;

static totals total_of(const gil_band *band, int64_t row, int64_t column, int region)
{
    totals sum = {0, 0};
    for (int down = -REACH; down <= REACH; down++)
        for (int across = -REACH; across <= REACH; across++) {
            const int64_t a = row + down, b = column + across;
            if (!lies_in(region, down, across) || b - a < 2 || isnan(gil_count_at(band, a, b))) continue;
            sum.observed += gil_count_at(band, a, b);
            sum.expected += gil_expected_at(band, a, b);
        }
    return sum;
}

static double summed_tail(totals centre, totals around)
{
    const double trials = centre.observed + around.observed,
                 chance = centre.expected / (centre.expected + around.expected);
    double tail = 0;
    for (int64_t successes = (int64_t)centre.observed; successes <= (int64_t)trials; successes++) {
        const double k = (double)successes;
        tail += exp(lgamma(trials + 1) - lgamma(k + 1) - lgamma(trials - k + 1) + k * log(chance) +
                    (trials - k) * log1p(-chance));
    }
    return tail;
}

static double defined_p_value(const gil_band *band, int64_t row, int64_t column)
{
    double best = 1;
    for (int size = 0; size < GIL_DOT_SIZES; size++) {
        const int regions[] = {GIL_RING, GIL_INNER_QUADRANT, GIL_ROW_ARMS + size, GIL_COLUMN_ARMS + size};
        double worst = 0;
        for (size_t k = 0; k < GIL_COUNT(regions); k++) {
            const totals around = total_of(band, row, column, regions[k]);
            if (around.expected > 0)
                worst = fmax(worst, summed_tail(total_of(band, row, column, GIL_CENTRE + size), around));
        }
        best = fmin(best, 2 * worst);
    }
    return best;
}

START_TEST(regions_hold_what_their_definitions_say)
{
    enum { ROWS = 40 };
    gil_band band = band_with("domains,loops", "300k", BINS, true);
    gil_strip strip = {0};
    const bool is_reversed = _i % 2;
    const int64_t first_bin = (const int64_t[]){-3, 20, 150, 210, BINS - 30, BINS + 2}[_i];
    ASSERT_OK(gil_strip_new(test_ctx, ROWS, NARROW, &strip));
    gil_strip_read(&strip, &band, first_bin, is_reversed);
    double worst = 0;
    for (int64_t y = 0; y < ROWS; y++) {
        gil_surroundings run;
        gil_strip_surroundings(&strip, y, 0, NARROW, &run);
        for (int64_t x = 0; x < NARROW; x++)
            for (int region = 0; region < GIL_REGIONS; region++) {
                const bool is_arm = region >= GIL_ROW_ARMS && region < GIL_RING;
                const int own = is_reversed && is_arm ? GIL_ROW_ARMS + (region - GIL_ROW_ARMS + 2) % 4 : region;
                const int64_t row = is_reversed ? first_bin - y - x : first_bin + y;
                const totals sum = total_of(&band, row, row + x, own);
                worst = fmax(worst, fabs(run.observed[region][x] - sum.observed));
                worst = fmax(worst, fabs(run.expected[region][x] - sum.expected) / (sum.expected + 1));
            }
    }
    ck_assert_double_lt(worst, 1e-5);
    free(strip.memory);
    gil_band_free(&band);
}
END_TEST

START_TEST(p_values_are_binomial_tails_and_folds_are_ratios)
{
    gil_band band = band_with("domains,loops", _i ? "2M" : "100k", BINS, true);
    double least = 1;
    for (int64_t row = 0; row < BINS; row += 3)
        for (int64_t column = row + 2 + row % 2; column < row + NARROW; column += 2) {
            if (isnan(gil_count_at(&band, row, column))) continue;
            const gil_enrichment found = gil_enrichment_at(&band, row, column);
            if (found.p_value > 0.2 && column % 16) continue;
            const totals core = total_of(&band, row, column, GIL_CENTRE + 1),
                         ring = total_of(&band, row, column, GIL_RING);
            ck_assert_double_eq_tol(log(found.p_value), log(defined_p_value(&band, row, column)), 1e-3);
            ck_assert_double_eq_tol(found.fold, core.observed / core.expected / ((ring.observed + 0.5) / ring.expected),
                                    1e-4);
            least = fmin(least, found.p_value);
        }
    ck_assert_double_lt(least, _i ? 1e-6 : 0.05);
    gil_band_free(&band);
}
END_TEST

static int ascending(const void *a, const void *b)
{
    return GIL_ORDER(*(const double *)a, *(const double *)b);
}

/* Without loops, the p-values must be no smaller than chance makes them. */
START_TEST(discovery_rates_are_benjamini_and_hochbergs_or_a_little_more)
{
    gil_band band = band_with(_i ? "domains,loops" : "none", "8M", 3 * BINS, true);
    double *p_values = calloc(gil_band_size(&band), sizeof *p_values), *rates, least = 1;
    size_t count = 0, discoveries = 0;
    ck_assert_ptr_nonnull(p_values);
    for (int64_t row = 0; row < band.bins; row++)
        for (int64_t column = row + 2; column < row + NARROW; column++)
            if (!isnan(gil_count_at(&band, row, column)))
                p_values[count++] = gil_enrichment_at(&band, row, column).p_value;
    qsort(p_values, count, sizeof *p_values, ascending);
    ASSERT_OK(gil_discovery_rates(test_ctx, &band, &rates));
    for (size_t rank = count; rank > 0; rank--) {
        least = fmin(least, p_values[rank - 1] * (double)count / (double)rank);
        const double rate = gil_discovery_rate(rates, p_values[rank - 1]);
        if (rate < least * (1 - 1e-9) || (least < 0.1 && least > 1e-20 && rate > 1.5 * least))
            ck_abort_msg("p = %g has the rate %g, not %g", p_values[rank - 1], rate, least);
        discoveries += rate < 0.05;
    }
    ck_assert(_i ? discoveries > 20 : discoveries == 0 && p_values[count / 100] > 0.01);
    free(rates);
    free(p_values);
    gil_band_free(&band);
}
END_TEST

START_TEST(only_a_captured_stretch_is_taken_for_one)
{
    static const char *const STRUCTURES[] = {"domains,capture", "domains", "copies", "baits", "hichip"};
    gil_band band = band_with(STRUCTURES[_i / 2], _i % 2 ? "20M" : "400k", 4000, false);
    uint32_t captured;
    ASSERT_OK(gil_band_keep_captured(test_ctx, &band, &captured));
    ASSERT_OK(gil_band_fit(test_ctx, &band));
    uint32_t usable[2] = {0, 0};
    for (uint32_t bin = 0; bin < band.bins; bin++) usable[bin >= 1795 && bin < 2205] += gil_bin_is_usable(&band, bin);
    ck_assert(_i < 2 ? captured > 280 && usable[1] > 280 && usable[0] == 0 : captured == 0 && usable[0] > 2500);
    gil_band_free(&band);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, regions_hold_what_their_definitions_say, 0, 6);
    tcase_add_loop_test(tests, p_values_are_binomial_tails_and_folds_are_ratios, 0, 2);
    tcase_add_loop_test(tests, discovery_rates_are_benjamini_and_hochbergs_or_a_little_more, 0, 2);
    tcase_add_loop_test(tests, only_a_captured_stretch_is_taken_for_one, 0, 10);
}
