/* What trips up other callers, end to end on painted maps. */
#include "config.h"
#include "inputs/hic_writer.h"
#include "loops/fixture.h"
#include "matrix/fixtures.h"

#if GIL_HAVE_HDF5
#include <hdf5.h>
#endif
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

static char logged[4096];

static void keep_line(void *, int32_t, const char *line)
{
    const size_t used = strlen(logged);
    snprintf(logged + used, sizeof logged - used, "%s\n", line);
}

/* Chromosomes that are all alike: a smooth decay with one dot, the same at any bin size. */
typedef struct {
    int64_t length, left, right;
    uint32_t bin_bp;
    double scale, wild; /* Of all values; and, unless 0, the value of one pixel away from the dot. */
} painting;

static const painting USUAL = {1300000, 400000, 700000, BIN_BP, 1, 0};

static double bias_of(uint32_t bin, uint32_t bin_bp)
{
    const uint32_t usual_bin = bin * bin_bp / BIN_BP;
    return 1 + 0.4 * sin(2.0 * usual_bin);
}

static giloop_matrix *paint(painting p, uint32_t chrom_count, const char *const *names)
{
    const uint32_t bins = (uint32_t)(p.length / p.bin_bp);
    const size_t most = (size_t)chrom_count * bins * bins;
    uint32_t *chroms = calloc(3 * most, sizeof *chroms), *rows = chroms + most, *columns = rows + most;
    double *values = calloc(most, sizeof *values);
    const double share = pow((double)p.bin_bp / BIN_BP, 2);
    size_t count = 0;
    for (size_t k = 0; k < most; k++) {
        const uint32_t row = k / bins % bins, column = k % bins;
        const int64_t x = (int64_t)row * p.bin_bp / BIN_BP, y = (int64_t)column * p.bin_bp / BIN_BP;
        if (row > column) continue;
        const int64_t dx = x - p.left / BIN_BP, dy = y - p.right / BIN_BP;
        const double mean = (1 + 7 * exp(-hypot((double)dx, (double)dy))) * 4000 / (double)(y - x + 1);
        chroms[count] = (uint32_t)(k / bins / bins);
        rows[count] = row;
        columns[count] = column;
        values[count++] = p.wild && x == 90 && y == 100
                              ? p.wild
                              : p.scale * round(share * mean * bias_of(row, p.bin_bp) * bias_of(column, p.bin_bp));
    }
    giloop_matrix *matrix;
    ASSERT_OK(giloop_matrix_from_arrays(test_ctx, chrom_count, names, (int64_t[]){p.length, p.length, p.length},
                                        p.bin_bp, count, chroms, rows, columns, values, NULL, &matrix));
    free(chroms);
    free(values);
    return matrix;
}

static const char *loops_of(giloop_matrix *matrix)
{
    *logged = '\0';
    giloop_context_set_log(test_ctx, keep_line, NULL);
    const char *text = call_text(test_ctx, NULL, matrix, NULL);
    giloop_matrix_free(matrix);
    return text;
}

static const char *loops_in(painting p)
{
    return loops_of(paint(p, 1, (const char *[]){"chr1"}));
}

#define ASSERT_HAS(text, part) ck_assert_msg(strstr(text, part), "no \"%s\" in: %s", part, text)
#define DOT_ON(name) name "\t400000\t410000\t" name "\t700000\t710000\t"

START_TEST(a_chromosome_shorter_than_a_tile_keeps_its_loop_and_the_run_is_logged)
{
    const char *loops = loops_in(USUAL);
    ck_assert_uint_eq(count_rows(loops), 1);
    ASSERT_HAS(loops, DOT_ON("chr1"));
    ASSERT_HAS(logged, "at 10000 bp with the dots model");
    ASSERT_HAS(logged, "distances 30000 to 2000000 bp, biases fitted");
    ASSERT_HAS(logged, "scored 1.3 Mb, as deep as");
}
END_TEST

static double dot_score(const char *loops)
{
    static const char BEFORE[] = DOT_ON("chr1") ".\t";
    ASSERT_HAS(loops, BEFORE);
    return strtod(strstr(loops, BEFORE) + strlen(BEFORE), NULL);
}

START_TEST(finer_bins_are_coarsened_and_the_scale_is_ignored)
{
    painting p = USUAL;
    p.bin_bp = 2000;
    set_option("resolution", "10kb");
    ASSERT_HAS(loops_in(p), DOT_ON("chr1"));
    ASSERT_HAS(logged, "at 10000 bp");
    p = USUAL;
    const double score = dot_score(loops_in(p));
    p.scale = 1.0 / 4096;
    const char *scaled = loops_in(p);
    ck_assert_uint_eq(count_rows(scaled), 1);
    ck_assert_double_eq_tol(dot_score(scaled), score, 0.05);
}
END_TEST

START_TEST(an_extreme_count_stops_nothing)
{
    painting p = USUAL;
    p.wild = 1e15;
    ASSERT_HAS(loops_in(p), DOT_ON("chr1"));
}
END_TEST

START_TEST(a_longer_distance_is_honoured_or_refused)
{
    painting p = USUAL;
    p.length = 4000000;
    giloop_matrix *matrix = paint(p, 1, (const char *[]){"chr1"});
    giloop_prediction *prediction;
    const uint32_t *rows, *columns;
    const float *scores;
    uint32_t farthest = 0;
    set_option("max_distance", "3.5M");
    set_option("min_score", "0");
    ASSERT_OK(giloop_predict(test_ctx, NULL, matrix, NULL, test_opts, &prediction));
    for (uint64_t i = giloop_prediction_pixels(prediction, 0, &rows, &columns, &scores); i-- > 0;)
        farthest = GIL_MAX(farthest, columns[i] - rows[i]);
    ck_assert_uint_eq(farthest, 350);
    giloop_prediction_free(prediction);
    giloop_matrix_free(matrix);
    ASSERT_FAILS(giloop_options_set_string(test_ctx, test_opts, "max_distance", "21M"), GILOOP_ERR_ARGUMENT,
                 "to 20000000");
}
END_TEST

START_TEST(any_names_serve_and_keep_the_maps_spelling)
{
    const char *names[] = {"NC_000001.11", "2L", "chrX"};
    const char *all = loops_of(paint(USUAL, 3, names));
    ASSERT_HAS(all, DOT_ON("NC_000001.11"));
    ASSERT_HAS(all, DOT_ON("2L"));
    set_option("chrom", "chr2L,X");
    const char *some = loops_of(paint(USUAL, 3, names));
    ck_assert_str_eq(strstr(some, "\n2L"), strstr(all, "\n2L"));
    ck_assert_uint_eq(count_rows(some), 2);
}
END_TEST

START_TEST(a_hic_file_without_contacts_is_sound)
{
    const blob block = hic_block(_i, NULL, 0), file = hic_file(_i, 5000000, BIN_BP, block.bytes, block.size);
    ck_assert_uint_eq(count_rows(loops_of(open_map(write_bytes("map", file.bytes, file.size)))), 0);
    ASSERT_HAS(logged, "nothing was scored");
    free(block.bytes);
    free(file.bytes);
}
END_TEST

/* As a square, this chromosome would take 2.5 GB. Only its first bins are asked for, but all are read and fitted. */
START_TEST(memory_follows_the_band)
{
    giloop_matrix *matrix = simulated_map(25000, "1M");
    set_option("region", "chr1:0-2M");
    loops_of(matrix);
    struct rusage usage;
    ck_assert_int_eq(getrusage(RUSAGE_SELF, &usage), 0);
    ck_assert_int_lt(usage.ru_maxrss, 600000); /* In kB, with room for sanitisers. */
}
END_TEST

#if GIL_HAVE_HDF5
/* Two chromosomes, and a column that is the bias to the `power` on the first and NaN on the second. */
static giloop_matrix *with_weights(const char *column, double power, const char *balance)
{
    enum { BINS = 130 };
    giloop_matrix *matrix = paint(USUAL, 2, (const char *[]){"chr1", "chr2"});
    ASSERT_OK(giloop_matrix_write_cooler(test_ctx, matrix, BIN_BP, scratch_path("map.cool")));
    giloop_matrix_free(matrix);
    double weights[2 * BINS];
    for (uint32_t i = 0; i < 2 * BINS; i++) weights[i] = i < BINS ? pow(bias_of(i, BIN_BP), power) / 70 : NAN;
    const hid_t file = H5Fopen(scratch_path("map.cool"), H5F_ACC_RDWR, H5P_DEFAULT);
    const hid_t bins = H5Gopen2(file, "bins", H5P_DEFAULT), space = H5Screate_simple(1, &(hsize_t){2 * BINS}, NULL);
    const hid_t dataset = H5Dcreate2(bins, column, H5T_IEEE_F64LE, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
    ck_assert_int_ge(H5Dwrite(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, weights), 0);
    const hid_t ids[] = {dataset, space, bins, file};
    for (size_t i = 0; i < GIL_COUNT(ids); i++) H5Idec_ref(ids[i]);
    set_option("balance", balance);
    return open_map(scratch_path("map.cool"));
}

START_TEST(a_chromosome_without_weights_is_fitted_aloud)
{
    const char *loops = loops_of(_i ? with_weights("weight", -1, "weight") : with_weights("KR", 1, "KR"));
    ck_assert_uint_eq(count_rows(loops), 2);
    ASSERT_HAS(loops, DOT_ON("chr1"));
    ASSERT_HAS(loops, DOT_ON("chr2"));
    ASSERT_HAS(logged, "chr2 has no usable");
    ck_assert_ptr_null(strstr(logged, "chr1"));
}
END_TEST

START_TEST(weights_the_wrong_way_round_are_set_aside_or_inverted)
{
    const char *right = loops_of(with_weights("KR", 1, "KR"));
    ASSERT_HAS(logged, "biases from KR");
    const char *inverted = loops_of(with_weights("KR", -1, "1/KR"));
    ck_assert_uint_eq(count_rows(inverted), count_rows(right));
    ck_assert_double_eq_tol(dot_score(inverted), dot_score(right), 0.002); /* Inverting rounds the weights. */
    ck_assert_ptr_null(strstr(logged, "less even"));
    const char *fitted = loops_of(with_weights("KR", -1, NULL));
    ck_assert_str_ne(fitted, right);
    ck_assert_str_eq(loops_of(with_weights("KR", -1, "KR")), fitted);
    ASSERT_HAS(logged, "the KR weights make the rows of chr1 less even");
}
END_TEST
#endif

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_chromosome_shorter_than_a_tile_keeps_its_loop_and_the_run_is_logged);
    tcase_add_test(tests, finer_bins_are_coarsened_and_the_scale_is_ignored);
    tcase_add_test(tests, an_extreme_count_stops_nothing);
    tcase_add_test(tests, a_longer_distance_is_honoured_or_refused);
    tcase_add_test(tests, any_names_serve_and_keep_the_maps_spelling);
    tcase_add_loop_test(tests, a_hic_file_without_contacts_is_sound, 8, 10);
    tcase_add_test(tests, memory_follows_the_band);
#if GIL_HAVE_HDF5
    tcase_add_loop_test(tests, a_chromosome_without_weights_is_fitted_aloud, 0, 2);
    tcase_add_test(tests, weights_the_wrong_way_round_are_set_aside_or_inverted);
#endif
}
