/* Every row of the shared table of what independent readers find in the sample files. */
#include "fixtures.h"

#include "config.h"
#include "io/text.h"

#if GIL_HAVE_HDF5
#include <hdf5.h>
#endif
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { FILE_NAME, KIND, RESOLUTION, CHROM, NORM, START1, START2, VALUE, TEXT_SIZE = 4096 };

static const struct {
    const char *file, *cause;
    giloop_status status;
} REFUSALS[] = {{"hic/v8_thirdparty_frag_only.hic", "restriction fragments", GILOOP_ERR_FORMAT},
                {"cool/lzf.cool", "lzf", GILOOP_ERR_UNSUPPORTED},
                {"cool/variable_bins.cool", "variable size", GILOOP_ERR_FORMAT}};

static const char *sample_path(const char *name)
{
    char relative[TEXT_SIZE];
    snprintf(relative, sizeof relative, "formats/files/%s", name);
    return shared_path(relative);
}

static bool is_refused(char *const *row)
{
    giloop_matrix *matrix;
    for (size_t i = 0; i < GIL_COUNT(REFUSALS); i++) {
        if (strcmp(row[FILE_NAME], REFUSALS[i].file) != 0) continue;
        ASSERT_FAILS(giloop_matrix_open(test_ctx, sample_path(row[FILE_NAME]), NULL, &matrix), REFUSALS[i].status,
                     REFUSALS[i].cause);
        return true;
    }
    if (strcmp(row[KIND], "cells") != 0) return false;
    for (char *rest, *cell = strtok_r(row[VALUE], ",", &rest); cell; cell = strtok_r(NULL, ",", &rest))
        ASSERT_FAILS(giloop_matrix_open(test_ctx, sample_path(row[FILE_NAME]), NULL, &matrix), GILOOP_ERR_ARGUMENT,
                     cell);
    return true;
}

/* Text maps are given only what they cannot show. */
static giloop_matrix *open_sample(char *const *row)
{
    const char *file = row[FILE_NAME];
    const bool needs_bin = strstr(file, "pairs") || strstr(file, "short") || strstr(file, "dense");
    set_option("resolution", needs_bin ? row[RESOLUTION] : NULL);
    set_option("chrom", row[CHROM]);
    set_option("bins", strstr(file, "hicpro") ? sample_path("text/hicpro_abs.bed")
                       : strstr(file, "duan") ? sample_path("text/duan_zero_based.bed")
                                              : NULL);
    return open_map(sample_path(file));
}

static void check_list(const giloop_matrix *matrix, char *const *row, bool is_of_chroms)
{
    uint32_t count = 0;
    for (char *rest, *item = strtok_r(row[VALUE], ",", &rest); item; item = strtok_r(NULL, ",", &rest), count++) {
        char text[TEXT_SIZE];
        if (is_of_chroms) {
            snprintf(text, sizeof text, "%s:%" PRId64, giloop_matrix_chrom_name(matrix, count),
                     giloop_matrix_chrom_length(matrix, count));
            ck_assert_str_eq(text, item);
        } else {
            const uint32_t bin_bp = (uint32_t)strtol(item, NULL, 10);
            ck_assert_uint_eq(gil_matrix_stored_bin(matrix, bin_bp), bin_bp);
        }
    }
    ck_assert_uint_eq(count, is_of_chroms ? matrix->chroms.count : matrix->resolution_count);
}

static double pixel_value(const giloop_matrix *matrix, uint32_t chrom, uint32_t bin_bp, char *const *row)
{
    const size_t bins = (size_t)gil_bins_in(giloop_matrix_chrom_length(matrix, chrom), bin_bp);
    const char *name = strcmp(row[NORM], "NONE") == 0 ? NULL : row[NORM];
    double *divisors = name ? calloc(bins, sizeof *divisors) : NULL;
    double *expected = strcmp(row[KIND], "oe") == 0 ? calloc(bins, sizeof *expected) : NULL;
    if (divisors) ASSERT_OK(giloop_matrix_weights(test_ctx, matrix, chrom, bin_bp, name, divisors));
    if (expected) ASSERT_OK(giloop_matrix_expected(test_ctx, matrix, chrom, bin_bp, name, expected));
    const int64_t i = strtoll(row[START1], NULL, 10) / bin_bp, j = strtoll(row[START2], NULL, 10) / bin_bp;
    giloop_pixels *pixels;
    ASSERT_OK(
        giloop_matrix_pixels(test_ctx, matrix, chrom, bin_bp, (uint32_t)(j - i + 1), divisors, expected, &pixels));
    double value = 0;
    for (uint64_t k = 0; k < giloop_pixels_count(pixels); k++)
        if (giloop_pixels_rows(pixels)[k] == i && giloop_pixels_columns(pixels)[k] == j)
            value = giloop_pixels_values(pixels)[k];
    giloop_pixels_free(pixels);
    free(divisors);
    free(expected);
    return value;
}

static double read_pixels(const giloop_matrix *matrix, uint32_t bin_bp)
{
    double count = 0;
    for (uint32_t chrom = 0; chrom < matrix->chroms.count; chrom++) {
        gil_pixels pixels = {0};
        gil_query query = {.chrom = chrom, .bin_bp = bin_bp, .width = GIL_ALL_DIAGONALS, .with_trans = true};
        EXPECT(gil_matrix_collect(test_ctx, matrix, &query, &pixels) == GILOOP_OK);
        count += (double)pixels.count;
        free(pixels.items);
    }
    return count;
}

/* What the reader of a square cooler passes over, from the column of rows that it never opens. */
static double lower_pixels(const giloop_matrix *matrix)
{
    double count = 0;
#if GIL_HAVE_HDF5
    const hid_t file = H5Fopen(matrix->name, H5F_ACC_RDONLY, H5P_DEFAULT);
    int64_t *ids[2];
    hssize_t stored = 0;
    for (int side = 0; side < 2; side++) {
        const hid_t column = H5Dopen2(file, side ? "pixels/bin2_id" : "pixels/bin1_id", H5P_DEFAULT);
        const hid_t space = H5Dget_space(column);
        stored = H5Sget_simple_extent_npoints(space);
        ids[side] = calloc((size_t)stored, sizeof(int64_t));
        H5Dread(column, H5T_NATIVE_INT64, H5S_ALL, H5S_ALL, H5P_DEFAULT, ids[side]);
        H5Sclose(space);
        H5Dclose(column);
    }
    for (hssize_t i = 0; i < stored; i++) count += ids[0][i] > ids[1][i];
    free(ids[0]);
    free(ids[1]);
    H5Fclose(file);
#endif
    (void)matrix;
    return count;
}

/* A bin as one number, with its chromosome in the top byte. HiC-Pro's ids count through the chromosomes in order. */
static uint32_t bin_in_row(const giloop_matrix *matrix, char *const *fields, int side)
{
    const uint32_t bin_bp = matrix->resolutions[0];
    if (strcmp(matrix->format, "HiC-Pro") == 0) {
        int64_t id = strtoll(fields[side], NULL, 10) - !strstr(matrix->name, "zero_based");
        uint32_t chrom = 0;
        for (; id >= gil_bins_in(matrix->chroms.items[chrom].length, bin_bp); chrom++)
            id -= gil_bins_in(matrix->chroms.items[chrom].length, bin_bp);
        return chrom << 24 | (uint32_t)id;
    }
    const bool is_pairs = strcmp(matrix->format, "pairs") == 0;
    char *const *place = fields + (is_pairs ? 1 + 2 * side : 3 * side);
    const int32_t chrom = gil_chroms_find(&matrix->chroms, place[0]);
    EXPECT(chrom >= 0);
    return (uint32_t)chrom << 24 | (uint32_t)((strtoll(place[1], NULL, 10) - is_pairs) / bin_bp);
}

/* What the reader of a text map drops. */
static double trans_pixels(const giloop_matrix *matrix)
{
    gil_text text;
    gil_pixels pixels = {0};
    ASSERT_OK(gil_text_open(test_ctx, matrix->name, &text));
    while (gil_text_row(test_ctx, &text) == GILOOP_OK && text.field_count) {
        const uint32_t a = bin_in_row(matrix, text.fields, 0), b = bin_in_row(matrix, text.fields, 1);
        const gil_pixel pixel = {GIL_MIN(a, b), GIL_MAX(a, b), 1};
        if (a >> 24 != b >> 24) EXPECT(gil_pixels_append(test_ctx, &pixels, &pixel, 1) == GILOOP_OK);
    }
    ASSERT_OK(gil_pixels_merge(test_ctx, &pixels));
    gil_text_close(&text);
    free(pixels.items);
    return (double)pixels.count;
}

static double all_pixels(const giloop_matrix *matrix, uint32_t bin_bp, const char *file)
{
    /* This file's chr2 has 8 pixels below the diagonal only, which are read too. */
    const double folded = strstr(file, "square_asymmetric") ? 8 : 0;
    return read_pixels(matrix, bin_bp) - folded +
           (strstr(file, "square")           ? lower_pixels(matrix)
            : strncmp(file, "text/", 5) == 0 ? trans_pixels(matrix)
                                             : 0);
}

static double measure(const giloop_matrix *matrix, char *const *row)
{
    const char *kind = row[KIND];
    const uint32_t bin_bp = (uint32_t)strtol(row[RESOLUTION], NULL, 10);
    if (strcmp(kind, "version") == 0) return strtod(strrchr(giloop_matrix_format(matrix), ' '), NULL);
    if (strcmp(kind, "nchroms") == 0) return giloop_matrix_chrom_count(matrix);
    if (strcmp(kind, "total_pixels") == 0) return all_pixels(matrix, bin_bp, row[FILE_NAME]);
    /* One file's table of chromosomes has its only name cut short, and its bins have it whole. */
    uint32_t chrom = 0;
    if (!strstr(row[FILE_NAME], "odd_chrom")) ASSERT_OK(giloop_matrix_find_chrom(test_ctx, matrix, row[CHROM], &chrom));
    if (*row[NORM] != '.') return pixel_value(matrix, chrom, bin_bp, row);
    uint64_t pixels, past_end;
    double sum;
    ASSERT_OK(giloop_matrix_totals(test_ctx, matrix, chrom, bin_bp, &pixels, &sum, &past_end));
    return strcmp(kind, "cis_sum") == 0 ? sum : (double)(strcmp(kind, "cis_pixels") == 0 ? pixels : past_end);
}

static void check_row(const giloop_matrix *matrix, char *const *row)
{
    const bool is_of_chroms = strcmp(row[KIND], "chroms") == 0;
    if (is_of_chroms || strcmp(row[KIND], "resolutions") == 0) {
        check_list(matrix, row, is_of_chroms);
        return;
    }
    const double got = measure(matrix, row), wanted = strtod(row[VALUE], NULL);
    const double tolerance = strstr(row[KIND], "pixels") ? 0 : *row[NORM] == '.' ? 1e-9 : 1e-6;
    ck_assert_msg(isnan(wanted) ? isnan(got) : fabs(got - wanted) <= tolerance * wanted,
                  "%s %s %s %s %s: %.10g, not %s", row[FILE_NAME], row[KIND], row[RESOLUTION], row[CHROM], row[NORM],
                  got, row[VALUE]);
}

START_TEST(matches_the_table)
{
    const char *folder = (const char *[]){"hic/", "text/", "cool/"}[_i];
    gil_text table;
    giloop_matrix *matrix = NULL;
    int checked = 0;
    ASSERT_OK(gil_text_open(test_ctx, shared_path("formats/expected.tsv"), &table));
    while (gil_text_row(test_ctx, &table) == GILOOP_OK && table.field_count) {
        char *const *row = table.fields;
        if (strncmp(row[FILE_NAME], folder, strlen(folder)) != 0 || is_refused(row)) continue;
        if (!matrix || strcmp(matrix->name, sample_path(row[FILE_NAME])) != 0) {
            giloop_matrix_free(matrix);
            matrix = open_sample(row);
        }
        check_row(matrix, row);
        checked++;
    }
    ck_assert_int_gt(checked, 50);
    giloop_matrix_free(matrix);
    gil_text_close(&table);
}

static gil_band fit_sample(const char *file, const char *name, uint32_t bin_bp, uint32_t width)
{
    giloop_matrix *matrix = open_map(sample_path(file));
    uint32_t chrom;
    gil_band band;
    ASSERT_OK(giloop_matrix_find_chrom(test_ctx, matrix, name, &chrom));
    ASSERT_OK(gil_band_read(test_ctx, matrix, chrom, bin_bp, width, &band));
    ASSERT_OK(gil_band_fit(test_ctx, &band));
    giloop_matrix_free(matrix);
    return band;
}

/* Narrow bands also show that no block is passed over. */
START_TEST(other_writers_containers_fit_alike)
{
    static const struct {
        const char *first, *second, *chrom;
        uint32_t bin_bp, width;
    } PAIRS[] = {{"hic/v8_chr22_multires.hic", "hic/v9_chr22_multires.hic", "22", 5000, 1500},
                 {"hic/v8_chr22_multires.hic", "hic/v9_chr22_depthbase3.hic", "22", 10000, 1450},
                 {"hic/v8_chr22_multires.hic", "text/chr22_100kb.RAWobserved", "22", 100000, 60},
                 {"hic/v9_dm6_100kb.hic", "cool/dm6_hic2cool.mcool", "chr3R", 100000, 60}};
    set_option("chrom", PAIRS[_i].chrom);
    gil_band a = fit_sample(PAIRS[_i].first, PAIRS[_i].chrom, PAIRS[_i].bin_bp, PAIRS[_i].width);
    gil_band b = fit_sample(PAIRS[_i].second, PAIRS[_i].chrom, PAIRS[_i].bin_bp, PAIRS[_i].width);
    assert_same_fit(&a, &b);
    gil_band_free(&a);
    gil_band_free(&b);
}

START_TEST(stored_weights_replace_the_fit_where_they_are_usable)
{
    const char *file = "hic/v8_chr22_multires.hic";
    gil_band own = fit_sample(file, "22", 5000, 20);
    set_option("balance", "KR");
    gil_band unconverged = fit_sample(file, "22", 5000, 20), stored = fit_sample(file, "22", 100000, 20);
    assert_same_fit(&own, &unconverged);

    set_option("chrom", "22");
    gil_band dumped = fit_sample("text/chr22_100kb.RAWobserved", "22", 100000, 20);
    for (uint32_t i = 0; i < dumped.bins; i++)
        EXPECT(isnan(dumped.bias[i]) ? isnan(stored.bias[i]) : fabsf(dumped.bias[i] / stored.bias[i] - 1) < 1e-5);
    gil_band_free(&dumped);

    const char *text = read_file(sample_path("text/chr22_100kb.KRnorm"), NULL);
    double ratio = 0;
    for (uint32_t i = 0; i < stored.bins; i++) {
        char *next;
        const double weight = strtod(text, &next);
        text = next;
        if (isnan(stored.bias[i])) continue;
        if (ratio == 0) ratio = weight / stored.bias[i];
        ck_assert_double_eq_tol(weight / stored.bias[i], ratio, 1e-5);
    }
    ck_assert_double_eq_tol(ratio, 1, 0.2);
    gil_band_free(&own);
    gil_band_free(&unconverged);
    gil_band_free(&stored);

    set_option("balance", "ICE");
    giloop_matrix *matrix = open_map(sample_path(file));
    double depth;
    ASSERT_FAILS(giloop_matrix_depth(test_ctx, matrix, 0, 5000, &depth), GILOOP_ERR_MISMATCH, "it has VC, VC_SQRT, KR");
    ASSERT_FAILS(giloop_matrix_depth(test_ctx, matrix, 0, 15000, &depth), GILOOP_ERR_MISMATCH, "made by coarsening");
    giloop_matrix_free(matrix);
}

START_TEST(pooled_cells_are_the_sum_of_the_cells)
{
    set_option("pool", "1");
    giloop_matrix *pooled = open_map(sample_path("cool/five_cells.scool")), *summed;
    const char *paths[5], *const cells[] = {"48_41669_ACAGTG", "49_41670_GGCTAC", "50_41671_TTAGGC", "51_41672_AGTTCC",
                                            "52_41673_CCGTCC"};
    for (size_t i = 0; i < GIL_COUNT(paths); i++) {
        char uri[TEXT_SIZE / 2];
        snprintf(uri, sizeof uri, "cool/five_cells.scool::cells/GSM26872%s-R1-DpnII.100000.cool", cells[i]);
        paths[i] = sample_path(uri);
    }
    ASSERT_OK(giloop_matrix_open_sum(test_ctx, paths, GIL_COUNT(paths), NULL, &summed));
    const gil_pixels wanted = pixels_of(summed, 1, 100000);
    ck_assert_uint_gt(wanted.count, 4933); /* Those of the first cell. */
    assert_same_pixels(pooled, 1, wanted.items, wanted.count);
    free(wanted.items);
    giloop_matrix_free(pooled);
    giloop_matrix_free(summed);
}

void add_tests(TCase *tests)
{
    if (!have_shared_data()) return;
    tcase_add_loop_test(tests, matches_the_table, 0, 2 + GIL_HAVE_HDF5);
    tcase_add_loop_test(tests, other_writers_containers_fit_alike, 0, 3 + GIL_HAVE_HDF5);
    tcase_add_test(tests, stored_weights_replace_the_fit_where_they_are_usable);
    if (GIL_HAVE_HDF5) tcase_add_test(tests, pooled_cells_are_the_sum_of_the_cells);
}
