/* The default list holds the dots that a map shows, and nothing else. */
#include "config.h"
#include "core/random.h"
#include "loops/fixture.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LOG_SIZE = 4096, MOST_LOOPS = 256 };

static void keep_log(void *user, int32_t level, const char *line)
{
    const size_t used = strlen(user);
    snprintf((char *)user + used, LOG_SIZE - used, "%s%s\n", level == GILOOP_LOG_WARNING ? "warning: " : "", line);
}

static const struct {
    const char *structures;
    size_t most;
} CONFOUNDERS[] = {{"none", 1},    {"domains", 2},   {"compartments", 2}, {"stripes", 3},
                   {"copies", 1},  {"deletions", 2}, {"inversions", 2},   {"duplications", 2},
                   {"repeats", 8}, {"baits", 3},     {"hichip", 2},       {"capture", 1}};
enum { CONFOUNDER_COUNT = sizeof CONFOUNDERS / sizeof *CONFOUNDERS };

/* With motifs, which lie in convergent pairs at the corners of the domains. */
START_TEST(a_map_without_loops_gets_next_to_none)
{
    set_option("check_motifs", "0");
    for (int depth = 0; depth < 3; depth++) {
        fixture f = simulate_with(CONFOUNDERS[_i].structures, "chr1 8000000\n", "10000",
                                  (const char *[]){"20k", "800k", "10M"}[depth], "1");
        ck_assert_uint_le(count_rows(call_text(test_ctx, NULL, f.matrix, f.motifs)), CONFOUNDERS[_i].most);
        fixture_free(&f);
    }
}
END_TEST

/* Each contact of a sparse map without loops gets companions in the pixels around it, as in pooled nuclei. */
START_TEST(clumps_of_contacts_are_no_dots)
{
    fixture f = simulate_with("domains", "chr1 40000000\n", "10000", "20k", "1");
    giloop_pixels *pixels;
    ASSERT_OK(giloop_matrix_pixels(test_ctx, f.matrix, 0, 10000, 210, NULL, NULL, &pixels));
    gil_random random = {1};
    FILE *file = fopen(scratch_path("clumps"), "w");
    for (uint64_t i = 0; i < giloop_pixels_count(pixels); i++)
        for (uint64_t left = (1 + gil_random_below(&random, 8)) * (uint64_t)giloop_pixels_values(pixels)[i]; left--;) {
            const uint64_t row = giloop_pixels_rows(pixels)[i] + gil_random_below(&random, 3);
            fprintf(file, "chr1 %" PRIu64 "0000 chr1 %" PRIu64 "0000\n", row,
                    giloop_pixels_columns(pixels)[i] + 2 + gil_random_below(&random, 3));
        }
    ck_assert_int_eq(fclose(file), 0);
    giloop_matrix *clumped;
    ASSERT_OK(giloop_matrix_open(test_ctx, scratch_path("clumps"), NULL, &clumped));
    ck_assert_uint_le(count_rows(call_text(test_ctx, NULL, clumped, NULL)), 2);
    giloop_matrix_free(clumped);
    giloop_pixels_free(pixels);
    fixture_free(&f);
}
END_TEST

START_TEST(loops_are_found_among_confounders_and_in_fine_bins)
{
    static const char *const CASES[][4] = {
        {"domains,loops,stripes,compartments,copies", "chr1 12000000\n", "10000", "12M"},
        {"domains,loops,capture", "chr1 40000000\n", "10000", "10M"},
        {"domains,loops,fine-loops", "chr1 4000000\n", "2000", "4M"},
        {"domains,loops,fine-loops", "chr1 3000000\n", "1000", "4M"}};
    fixture f = simulate_with(CASES[_i][0], CASES[_i][1], CASES[_i][2], CASES[_i][3], "2");
    set_option("resolution", CASES[_i][2]);
    set_option("max_distance", _i < 2 ? "2M" : "400k");
    set_option("top", "1000");
    const char *loops = call_text(test_ctx, NULL, f.matrix, NULL);
    ck_assert_uint_ge(count_rows(loops), _i == 1 ? 4 : 20);
    /* Where stripes cross each other or a compartment, the map shows dots that were not planted. */
    ck_assert_double_ge(judge(loops, f.truth, "supported"), (_i ? 0.75 : 0.55) * (double)count_rows(loops));
    fixture_free(&f);
}
END_TEST

/* A lone dot of 8 times the background, without noise. */
START_TEST(a_plain_dot_is_found_at_any_distance_and_bin_size)
{
    static const uint32_t CASES[][2] = {{10000, 8},  {10000, 190}, {10000, 200}, {10000, 620},
                                        {25000, 79}, {1000, 12},   {2000, 700}};
    const uint32_t bin_bp = CASES[_i][0], distance = CASES[_i][1], row = 100, bins = distance + 250;
    uint32_t *rows = calloc(2 * (size_t)bins * bins, sizeof *rows), *columns = rows + (size_t)bins * bins;
    double *values = calloc((size_t)bins * bins, sizeof *values), first[MOST_LOOPS], second[MOST_LOOPS];
    ck_assert(rows && values);
    uint64_t count = 0;
    for (uint32_t a = 0; a < bins; a++)
        for (uint32_t b = a; b < bins; b++) {
            const double fold = 1 + 7 * exp(-hypot((double)a - row, (double)b - row - distance));
            rows[count] = a;
            columns[count] = b;
            values[count++] = round(fold * fmax(400, 3.0 * distance) / (b - a + 1));
        }
    giloop_matrix *matrix;
    giloop_loops *loops;
    ASSERT_OK(giloop_matrix_from_arrays(test_ctx, 1, (const char *[]){"chr1"}, (int64_t[]){(int64_t)bins * bin_bp},
                                        bin_bp, count, NULL, rows, columns, values, NULL, &matrix));
    ASSERT_OK(giloop_options_set_i64(test_ctx, test_opts, "resolution", bin_bp));
    if (distance * bin_bp > 2000000) set_option("max_distance", "7M");
    ASSERT_OK(giloop_loops_call(test_ctx, NULL, matrix, NULL, test_opts, &loops));
    ck_assert_uint_eq(giloop_loops_count(loops), 1);
    ASSERT_OK(giloop_loops_column(test_ctx, loops, "start1", first));
    ASSERT_OK(giloop_loops_column(test_ctx, loops, "start2", second));
    ck_assert(first[0] == row * bin_bp && second[0] == (row + distance) * bin_bp);
    giloop_loops_free(loops);
    giloop_matrix_free(matrix);
    free(rows);
    free(values);
}
END_TEST

START_TEST(a_sparse_map_gets_few_calls_and_no_warning)
{
    fixture f = simulate("chr1 30000000\n", "10000", "40k", "3");
    char log[LOG_SIZE] = "";
    giloop_context_set_log(test_ctx, keep_log, log);
    ck_assert_uint_le(count_rows(call_text(test_ctx, NULL, f.matrix, NULL)), 3);
    ck_assert_ptr_null(strstr(log, "warning"));
    fixture_free(&f);
}
END_TEST

START_TEST(the_bin_size_follows_the_depth_and_the_chromosomes)
{
    static const char *const CASES[][5] = {{"chr1 7000000\n", "5000", "15k", "at 25000 bp", "at 10000 bp"},
                                           {"chr1 7000000\n", "5000", "700k", "at 10000 bp", "at 2000 bp"},
                                           {"chr1 7000000\n", "1000", "5M", "at 5000 bp", "at 50000 bp"},
                                           {"I 800000\nII 500000\n", "2000", "600k", "at 2000 bp", "at 10000 bp"}};
    fixture f = simulate(CASES[_i][0], CASES[_i][1], CASES[_i][2], "4");
    giloop_matrix *map; /* A simulated map counts its bin size as asked for, and a copy does not. */
    ASSERT_OK(
        giloop_matrix_write_cooler(test_ctx, f.matrix, giloop_matrix_resolution(f.matrix, 0), scratch_path("map")));
    ASSERT_OK(giloop_matrix_open(test_ctx, scratch_path("map"), NULL, &map));
    char log[LOG_SIZE] = "";
    giloop_context_set_log(test_ctx, keep_log, log);
    set_option("region", _i < 3 ? "chr1:1M-2M" : "II");
    call_text(test_ctx, NULL, map, NULL);
    ck_assert_msg(strstr(log, CASES[_i][3]) && !strstr(strstr(log, "calling") + 1, "calling"), "%s", log);
    set_option("resolutions", "auto");
    call_text(test_ctx, NULL, map, NULL);
    ck_assert_msg(!strstr(log, CASES[_i][4]), "%s", log);
    ck_assert(_i != 2 || (strstr(log, "distances 6000 to 200000 bp") && strstr(log, "distances 12000 to 400000 bp") &&
                          strstr(log, "distances 50000 to 2000000 bp")));
    giloop_matrix_free(map);
    fixture_free(&f);
}
END_TEST

static size_t read_column(const giloop_matrix *matrix, const char *name, double *values)
{
    giloop_loops *loops;
    ASSERT_OK(giloop_loops_call(test_ctx, NULL, matrix, NULL, test_opts, &loops));
    const size_t count = giloop_loops_count(loops);
    ck_assert_uint_le(count, MOST_LOOPS);
    ASSERT_OK(giloop_loops_column(test_ctx, loops, name, values));
    giloop_loops_free(loops);
    return count;
}

START_TEST(each_filter_keeps_the_rows_that_reach_it)
{
    static const char *const FILTERS[][2] = {
        {"min_ctcf", "ctcf"}, {"min_fold", "fold"}, {"max_p_value", "p_value"}, {"max_fdr", "fdr"}};
    fixture f = simulate("chr1 10000000\n", "10000", "4M", "5");
    double all[MOST_LOOPS], kept[MOST_LOOPS], limit = 0;
    const size_t count = read_column(f.matrix, FILTERS[_i][1], all);
    for (size_t i = 0; i < count; i++) limit += all[i] / (double)count;
    ASSERT_OK(giloop_options_set_f64(test_ctx, test_opts, FILTERS[_i][0], limit));
    const size_t kept_count = read_column(f.matrix, FILTERS[_i][1], kept);
    size_t next = 0;
    for (size_t i = 0; i < count; i++) {
        if (!(_i < 2 ? all[i] >= limit : all[i] <= limit)) continue;
        ck_assert(next < kept_count && kept[next] == all[i]);
        next++;
    }
    ck_assert(next == kept_count && next > 0 && next < count);
    fixture_free(&f);
}
END_TEST

START_TEST(the_ctcf_target_ranks_by_the_ctcf_column)
{
    fixture f = simulate("chr1 8000000\n", "10000", "3M", "6");
    double scores[MOST_LOOPS], ctcf[MOST_LOOPS];
    for (int is_ctcf = 0; is_ctcf < 2; is_ctcf++) {
        set_option("target", is_ctcf ? "ctcf" : "dots");
        const size_t count = read_column(f.matrix, "score", scores);
        read_column(f.matrix, "ctcf", ctcf);
        ck_assert_uint_gt(count, 5);
        for (size_t i = 0; i < count; i++) ck_assert_int_eq(scores[i] == ctcf[i], is_ctcf);
    }
    giloop_model *compact;
    giloop_loops *loops;
    set_option("preset", "compact");
    set_option("target", "dots");
    ASSERT_OK(giloop_loop_model_new(test_ctx, NULL, test_opts, &compact));
    ASSERT_FAILS(giloop_loops_call(test_ctx, compact, f.matrix, NULL, test_opts, &loops), GILOOP_ERR_MISMATCH,
                 "no dots output");
    giloop_model_free(compact);
    fixture_free(&f);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, clumps_of_contacts_are_no_dots);
    tcase_add_loop_test(tests, a_map_without_loops_gets_next_to_none, 0, CONFOUNDER_COUNT);
    tcase_add_loop_test(tests, loops_are_found_among_confounders_and_in_fine_bins, 0, 4);
    tcase_add_loop_test(tests, a_plain_dot_is_found_at_any_distance_and_bin_size, 0, 7);
    tcase_add_test(tests, a_sparse_map_gets_few_calls_and_no_warning);
    if (GIL_HAVE_HDF5) tcase_add_loop_test(tests, the_bin_size_follows_the_depth_and_the_chromosomes, 0, 4);
    tcase_add_loop_test(tests, each_filter_keeps_the_rows_that_reach_it, 0, 4);
    tcase_add_test(tests, the_ctcf_target_ranks_by_the_ctcf_column);
}
