/* Reading, coarsening, masking and thinning. */
#include "fixtures.h"

#include <math.h>

enum { BINS = 601 };

static double sum_of(const gil_band *band)
{
    double sum = 0;
    for (size_t k = 0; k < (size_t)band->bins * band->width; k++) sum += isnan(band->counts[k]) ? 0 : band->counts[k];
    return sum;
}

START_TEST(coarsening_adds_up_the_fine_pixels)
{
    const uint32_t factor = (uint32_t)_i, width = 17;
    giloop_matrix *matrix = simulated_map(BINS, "300k");
    const gil_pixels fine = pixels_of(matrix, 0, BIN_BP);
    gil_band band = band_of(matrix, factor * BIN_BP, width);
    ck_assert_uint_eq(band.bins, (BINS + factor - 1) / factor);
    for (size_t k = 0; k < fine.count; k++) {
        const uint32_t row = fine.items[k].row / factor, d = fine.items[k].column / factor - row;
        if (d < width) band.counts[row * width + d] -= (float)fine.items[k].value;
    }
    for (uint32_t k = 0; k < band.bins * width; k++)
        EXPECT(k / width + k % width < band.bins ? band.counts[k] == 0 : isnan(band.counts[k]));
    gil_band_free(&band);
    free(fine.items);
    giloop_matrix_free(matrix);
}

START_TEST(thinning_is_binomial)
{
    const double keep = (double[]){0, 0.03, 0.5, 0.9, 1}[_i];
    giloop_matrix *matrix = simulated_map(BINS, "2M");
    gil_band band = band_of(matrix, BIN_BP, WIDTH), thinned;
    ASSERT_OK(gil_band_thin(test_ctx, &band, keep, 7, &thinned));
    double squares = 0;
    for (size_t k = 0; k < (size_t)BINS * WIDTH; k++) {
        const double whole = band.counts[k], kept = thinned.counts[k];
        EXPECT(isnan(whole) ? isnan(kept) : kept <= whole && kept == floor(kept));
        if (whole > 0) squares += (kept - keep * whole) * (kept - keep * whole);
    }
    const double variance = sum_of(&band) * keep * (1 - keep);
    ck_assert_double_le(fabs(sum_of(&thinned) - keep * sum_of(&band)), 4 * sqrt(variance));
    ck_assert_double_le(fabs(squares - variance), 0.1 * variance);
    gil_band_free(&band);
    gil_band_free(&thinned);
    giloop_matrix_free(matrix);
}

START_TEST(the_thin_option_ignores_container_scale_and_width)
{
    giloop_matrix *source = simulated_map(BINS, "200k");
    gil_pixels pixels = pixels_of(source, 0, BIN_BP);
    set_option("thin", "0.25");
    giloop_matrix *matrix = map_of(BINS, pixels.items, pixels.count);
    for (size_t k = 0; k < pixels.count; k++) pixels.items[k].value *= 1.7e-4;
    set_option("chrom", "1");
    giloop_matrix *scaled = open_map(write_dump("scaled.txt", &pixels));
    gil_band whole = band_of(source, BIN_BP, WIDTH), a = band_of(matrix, BIN_BP, WIDTH),
             b = band_of(scaled, BIN_BP, 300);
    ck_assert_double_eq_tol(sum_of(&a) / sum_of(&whole), 0.25, 0.01);
    for (size_t i = 0; i + WIDTH < b.bins; i++)
        for (size_t d = 0; d < WIDTH; d++) EXPECT(a.counts[i * WIDTH + d] == b.counts[i * 300 + d]);
    gil_band_free(&whole);
    gil_band_free(&a);
    gil_band_free(&b);
    free(pixels.items);
    giloop_matrix_free(source);
    giloop_matrix_free(matrix);
    giloop_matrix_free(scaled);
}

START_TEST(only_pixels_within_one_region_are_measured)
{
    set_option("measured", write_text("regions.bed", "1\t20000\t70000\n1\t50000\t100000\nchr2\t0\t900000\n"));
    giloop_matrix *matrix = map_of(12, NULL, 0);
    gil_band band = band_of(matrix, BIN_BP, 8);
    gil_band_mask(&band, &(gil_interval){.start = 89999, .end = 90000}, 1);
    for (uint32_t i = 0; i < 12; i++)
        for (uint32_t j = i; j < i + 8; j++) {
            const bool is_measured = ((i >= 2 && j < 7) || (i >= 5 && j < 10)) && i != 8 && j != 8;
            EXPECT(isnan(band.counts[i * 8 + j - i]) != is_measured);
        }
    gil_band_free(&band);
    giloop_matrix_free(matrix);

    set_option("chrom", "chr3");
    ASSERT_FAILS(read_whole_map(write_text("map.txt", "0 5000 1\n")), GILOOP_ERR_MISMATCH, "no region on a chromosome");
}

START_TEST(bad_requests_name_their_cause)
{
    giloop_matrix *matrix = map_of(100000, (gil_pixel[]){{0, 1, -2}, {5, 30, 1e30}}, 2);
    uint32_t chrom;
    double depth;
    ASSERT_FAILS(giloop_matrix_depth(test_ctx, matrix, 0, 25000, &depth), GILOOP_ERR_MISMATCH, "it stores 10000 bp");
    ASSERT_FAILS(giloop_matrix_depth(test_ctx, matrix, 0, 0, &depth), GILOOP_ERR_MISMATCH, "resolution of 0");
    ASSERT_FAILS(giloop_matrix_depth(test_ctx, matrix, 1, BIN_BP, &depth), GILOOP_ERR_ARGUMENT,
                 "no chromosome number 1");
    ASSERT_FAILS(giloop_matrix_find_chrom(test_ctx, matrix, "chrX", &chrom), GILOOP_ERR_MISMATCH, "it has chr1");
    ASSERT_FAILS(giloop_matrix_depth(test_ctx, matrix, 0, BIN_BP, &depth), GILOOP_ERR_FORMAT, "negative");
    ASSERT_FAILS(giloop_matrix_band(test_ctx, matrix, 0, BIN_BP, 100000, 0, NULL, NULL, NULL), GILOOP_ERR_LIMIT,
                 "2^31");
    ASSERT_FAILS(giloop_matrix_band(test_ctx, matrix, 0, BIN_BP, 0, 0, NULL, NULL, NULL), GILOOP_ERR_ARGUMENT,
                 "diagonal");
    giloop_matrix_free(matrix);
    matrix = map_of(10, &(gil_pixel){0, 1, 1e300}, 1);
    ASSERT_FAILS(giloop_matrix_depth(test_ctx, matrix, 0, BIN_BP, &depth), GILOOP_ERR_FORMAT, "too large");
    giloop_matrix_free(matrix);

    ASSERT_FAILS(giloop_matrix_from_arrays(test_ctx, 1, (const char *[]){"a"}, (int64_t[]){20}, 10, 1, NULL,
                                           (uint32_t[]){0}, (uint32_t[]){2}, (double[]){1}, NULL, &matrix),
                 GILOOP_ERR_ARGUMENT, "pixel 0 lies outside");
    ck_assert_ptr_null(matrix);
}

START_TEST(arrays_may_hold_either_triangle_or_both)
{
    giloop_matrix *matrix = map_of(5, (gil_pixel[]){{3, 1, 4}, {2, 2, 1}, {1, 3, 4}, {4, 0, 7}, {2, 2, 2}}, 5);
    assert_same_pixels(matrix, 0, (gil_pixel[]){{0, 4, 7}, {1, 3, 4}, {2, 2, 3}}, 3);
    giloop_matrix_free(matrix);
}

START_TEST(replicates_add_up_across_resolutions_and_spellings)
{
    const char *paths[] = {write_text("a.bg2", "chr1 0 10000 chr1 10000 20000 2\nchr2 0 10000 chr2 0 10000 9\n"),
                           write_text("b.bg2", "1 5000 10000 1 10000 15000 3\n1 20000 25000 1 25000 30000 1\n")};
    giloop_matrix *matrix;
    ASSERT_OK(giloop_matrix_open_sum(test_ctx, paths, 2, NULL, &matrix));
    assert_same_pixels(matrix, 0, (gil_pixel[]){{0, 1, 5}, {2, 2, 1}}, 2);
    assert_same_pixels(matrix, 1, (gil_pixel[]){{0, 0, 9}}, 1);
    gil_band band = band_of(matrix, BIN_BP, 2);
    ck_assert(band.counts[1] == 5);
    gil_band_free(&band);
    giloop_matrix_free(matrix);

    paths[0] = write_text("a.pairs", "#chromsize: chr1 900\n. chr1 1 chr1 5 + -\n");
    paths[1] = write_text("b.pairs", "#chromsize: chr1 901\n. chr1 1 chr1 5 + -\n");
    ASSERT_FAILS(giloop_matrix_open_sum(test_ctx, paths, 2, NULL, &matrix), GILOOP_ERR_MISMATCH, "assemblies");
}

static int32_t cancel_at_once(void *, const char *, uint64_t, uint64_t)
{
    return 1;
}

START_TEST(a_cancel_leaves_the_matrix_usable)
{
    giloop_matrix *matrix = simulated_map(BINS, "100k");
    double depth;
    giloop_context_set_progress(test_ctx, cancel_at_once, NULL);
    ASSERT_FAILS(giloop_matrix_depth(test_ctx, matrix, 0, BIN_BP, &depth), GILOOP_ERR_CANCELLED, "cancelled");
    giloop_context_set_progress(test_ctx, NULL, NULL);
    ASSERT_OK(giloop_matrix_depth(test_ctx, matrix, 0, BIN_BP, &depth));
    ck_assert(depth > 0);
    giloop_matrix_free(matrix);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, coarsening_adds_up_the_fine_pixels, 1, 6);
    tcase_add_loop_test(tests, thinning_is_binomial, 0, 5);
    tcase_add_test(tests, the_thin_option_ignores_container_scale_and_width);
    tcase_add_test(tests, only_pixels_within_one_region_are_measured);
    tcase_add_test(tests, bad_requests_name_their_cause);
    tcase_add_test(tests, arrays_may_hold_either_triangle_or_both);
    tcase_add_test(tests, replicates_add_up_across_resolutions_and_spellings);
    tcase_add_test(tests, a_cancel_leaves_the_matrix_usable);
}
