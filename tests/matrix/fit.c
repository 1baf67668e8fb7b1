/* The fit, against maps drawn from known biases and a known decay. */
#include "fixtures.h"

#include "core/random.h"

#include <math.h>

enum { BINS = 1300, GAP_START = 600, GAP_END = 680, FAINT_BIN = 300, DEAD_BIN = 310, DRAWN_WIDTH = 260 };

static double true_bias(uint32_t bin)
{
    gil_random random = gil_random_stream(5, bin);
    if (bin >= GAP_START && bin < GAP_END) return 0;
    return bin == FAINT_BIN ? 0.15 : bin == DEAD_BIN ? 0.005 : exp(0.3 * gil_random_normal(&random));
}

static double true_decay(double scale, uint32_t d)
{
    return scale * pow(d + 0.5, -1.1);
}

/* Diagonals `first` to `end` - 1. */
static gil_pixels draw(double scale, uint32_t first, uint32_t end)
{
    gil_pixels pixels = {0};
    gil_random random = {11};
    for (uint32_t i = 0; i < BINS; i++)
        for (uint32_t d = first; d < end && i + d < BINS; d++) {
            const double mean = true_bias(i) * true_bias(i + d) * true_decay(scale, d);
            const gil_pixel pixel = {i, i + d, (double)gil_random_poisson(&random, mean)};
            if (pixel.value > 0) EXPECT(gil_pixels_append(test_ctx, &pixels, &pixel, 1) == GILOOP_OK);
        }
    return pixels;
}

static gil_band fit_pixels(const gil_pixels *pixels, uint32_t bins, uint32_t width)
{
    giloop_matrix *matrix = map_of(bins, pixels->items, pixels->count);
    const gil_band band = fitted_band_of(matrix, width);
    giloop_matrix_free(matrix);
    return band;
}

static void assert_truth(const gil_band *band, double scale, double tolerance)
{
    for (uint32_t i = 0; i < BINS; i++) {
        if (true_bias(i) < 0.01)
            EXPECT(isnan(band->bias[i]) && isnan(band->counts[(size_t)i * band->width + 3]));
        else if (!(fabs(band->bias[i] / true_bias(i) - 1) < tolerance / sqrt(true_bias(i))))
            ck_abort_msg("bin %u has bias %g, not %g", i, band->bias[i], true_bias(i));
    }
    for (uint32_t d = 3; d < 200; d++) EXPECT(fabs(band->expected[d] / true_decay(scale, d) - 1) < 0.06);
}

START_TEST(recovers_the_truth_up_to_ends_gaps_and_region_edges)
{
    gil_pixels pixels = draw(5000, 0, DRAWN_WIDTH);
    if (_i) set_option("measured", write_text("regions.bed", "chr1 0 2000000\nchr1 1900000 13000000\n"));
    gil_band band = fit_pixels(&pixels, BINS, WIDTH);
    assert_truth(&band, 5000, 0.06);
    double depth = 0, mean_bias = 0;
    for (uint32_t i = 0; i < BINS; i++) mean_bias += true_bias(i) / (BINS - (GAP_END - GAP_START));
    for (uint32_t d = 5; d <= 100; d++) depth += true_decay(5000, d) * (d == 5 || d == 100 ? 50 : 100);
    ck_assert_double_eq_tol(band.depth / (depth * mean_bias * mean_bias), 1, 0.01);
    gil_band_free(&band);
    free(pixels.items);
}

START_TEST(wild_pixels_and_bins_harm_no_others)
{
    gil_pixels pixels = draw(5000, 0, DRAWN_WIDTH);
    for (size_t k = 0; k < pixels.count; k++) {
        gil_pixel *pixel = &pixels.items[k];
        if (pixel->row % 400 == 100 && pixel->column == pixel->row + 2 + pixel->row / 20) pixel->value = 1e9;
        if (pixel->row == DEAD_BIN || pixel->column == DEAD_BIN) pixel->value *= pow(100, _i);
    }
    gil_band band = fit_pixels(&pixels, BINS, WIDTH);
    assert_truth(&band, 5000, 0.06);
    gil_band_free(&band);
    free(pixels.items);
}

START_TEST(a_shallow_map_keeps_faint_bins_and_gets_a_smooth_decay)
{
    gil_pixels pixels = draw(_i ? 1 : 30, 0, DRAWN_WIDTH);
    gil_band band = fit_pixels(&pixels, BINS, DRAWN_WIDTH);
    if (!_i) ck_assert(band.bias[FAINT_BIN] > 0);
    for (uint32_t d = 3; d < DRAWN_WIDTH; d++) {
        EXPECT(fabs(band.expected[d] / true_decay(_i ? 1 : 30, d) - 1) < (_i ? 0.35 : 0.2));
        EXPECT(!isnan(band.counts[d]) || isnan(band.bias[0] * band.bias[d]));
    }
    gil_band_free(&band);
    free(pixels.items);
}

START_TEST(diagonals_that_the_map_lacks_are_missing)
{
    gil_pixels pixels = draw(_i ? 5000 : 30, 2, 151);
    gil_band band = fit_pixels(&pixels, BINS, WIDTH);
    for (uint32_t d = 0; d < WIDTH; d++) {
        EXPECT((isnan(band.counts[20 * WIDTH + d]) != 0) == (d < 2 || d > 150));
        EXPECT(band.expected[d] > 0 && isfinite(band.expected[d]));
    }
    gil_band_free(&band);
    free(pixels.items);
}

START_TEST(the_scale_of_the_values_does_not_matter)
{
    const double factor = (double[]){3.1e-5, 1000, 0.7}[_i];
    gil_pixels pixels = draw(300, 0, DRAWN_WIDTH);
    gil_band counts = fit_pixels(&pixels, BINS, WIDTH);
    for (size_t k = 0; k < pixels.count; k++) pixels.items[k].value *= factor;
    gil_band scaled = fit_pixels(&pixels, BINS, WIDTH);
    assert_same_fit(&counts, &scaled);

    for (size_t k = 0; k < pixels.count; k++)
        pixels.items[k].value /= true_bias(pixels.items[k].row) * true_bias(pixels.items[k].column);
    gil_band balanced = fit_pixels(&pixels, BINS, WIDTH);
    for (size_t k = 0; k < pixels.count; k++) pixels.items[k].value *= 1e9;
    gil_band again = fit_pixels(&pixels, BINS, WIDTH);
    ck_assert_double_eq_tol(balanced.depth / counts.depth, 0.9, 0.15);
    ck_assert_double_eq_tol(again.depth / balanced.depth, 1, 1e-5);
    gil_band_free(&counts);
    gil_band_free(&scaled);
    gil_band_free(&balanced);
    gil_band_free(&again);
    free(pixels.items);
}

START_TEST(threads_containers_and_trailing_bins_change_no_bit)
{
    gil_pixels pixels = draw(40, 0, DRAWN_WIDTH);
    for (size_t k = 0; _i && k < pixels.count; k++) pixels.items[k].value /= true_bias(pixels.items[k].row);
    gil_band longer = fit_pixels(&pixels, BINS + 700, WIDTH), band;
    set_option("chrom", "chr1");
    giloop_matrix *matrix = open_map(write_dump("map.txt", &pixels));
    for (uint32_t threads = 1; threads <= 5; threads += 4) {
        giloop_context *ctx;
        ck_assert_int_eq(giloop_context_new(threads, &ctx), GILOOP_OK);
        ASSERT_OK(gil_band_read(ctx, matrix, 0, BIN_BP, WIDTH, &band));
        ASSERT_OK(gil_band_fit(ctx, &band));
        assert_same_fit(&longer, &band);
        gil_band_free(&band);
        giloop_context_free(ctx);
    }

    band = fitted_band_of(matrix, 400);
    ck_assert(band.depth == longer.depth);
    ck_assert_mem_eq(band.bias, longer.bias, band.bins * sizeof *band.bias);
    ck_assert_mem_eq(band.expected, longer.expected, 200 * sizeof *band.expected);
    gil_band_free(&band);
    gil_band_free(&longer);
    giloop_matrix_free(matrix);
    free(pixels.items);
}

START_TEST(degenerate_maps_get_a_finite_answer)
{
    static const struct {
        double value;
        uint32_t bins;
        bool is_usable;
    } CASES[] = {{1, 0, false},         {5, 1, false},    {0, 30, false},    {NAN, 30, false},
                 {INFINITY, 30, false}, {1e23, 30, true}, {1e-40, 30, true}, {1, 12, true}};
    gil_pixels pixels = {0};
    for (uint32_t i = 0; i < CASES[_i].bins; i++)
        for (uint32_t j = i; j < CASES[_i].bins; j++)
            EXPECT(gil_pixels_append(test_ctx, &pixels, &(gil_pixel){i, j, CASES[_i].value}, 1) == GILOOP_OK);
    gil_band band = fit_pixels(&pixels, CASES[_i].bins, WIDTH);
    ck_assert(isfinite(band.depth) && (band.depth > 0) == CASES[_i].is_usable);
    for (uint32_t d = 0; d < WIDTH; d++) EXPECT(band.expected[d] > 0 && isfinite(band.expected[d]));
    for (uint32_t i = 0; !CASES[_i].is_usable && i < band.bins; i++) EXPECT(isnan(band.bias[i]));
    gil_band_free(&band);
    free(pixels.items);
}

START_TEST(observed_over_expected_averages_one)
{
    gil_pixels pixels = draw(500, 0, 50);
    giloop_matrix *matrix = map_of(BINS, pixels.items, pixels.count);
    static float values[BINS][50];
    ASSERT_OK(giloop_matrix_band(test_ctx, matrix, 0, BIN_BP, 50, GILOOP_BAND_OVER_EXPECTED, values[0], NULL, NULL));
    for (uint32_t d = 0; d < 50; d++) {
        double sum = 0, count = 0;
        for (uint32_t i = 0; i < BINS; i++) {
            sum += isnan(values[i][d]) ? 0 : values[i][d];
            count += !isnan(values[i][d]);
        }
        ck_assert_double_eq_tol(sum / count, 1, 0.03);
    }
    giloop_matrix_free(matrix);
    free(pixels.items);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, recovers_the_truth_up_to_ends_gaps_and_region_edges, 0, 2);
    tcase_add_loop_test(tests, wild_pixels_and_bins_harm_no_others, 2, 5);
    tcase_add_loop_test(tests, a_shallow_map_keeps_faint_bins_and_gets_a_smooth_decay, 0, 2);
    tcase_add_loop_test(tests, diagonals_that_the_map_lacks_are_missing, 0, 2);
    tcase_add_loop_test(tests, the_scale_of_the_values_does_not_matter, 0, 3);
    tcase_add_loop_test(tests, threads_containers_and_trailing_bins_change_no_bit, 0, 2);
    tcase_add_loop_test(tests, degenerate_maps_get_a_finite_answer, 0, 8);
    tcase_add_test(tests, observed_over_expected_averages_one);
}
