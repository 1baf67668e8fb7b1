/* Calling loops with the bundled model, on maps whose loops are known. */
#include "loops/fixture.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char ONE_CHROM[] = "chr1 12000000\n";

/* Whether every row of `some` is also a row of `all`. */
static bool is_among(const char *some, const char *all)
{
    for (const char *row = strchr(some, '\n'); row[1]; row = strchr(row + 1, '\n'))
        if (!memmem(all, strlen(all), row, strcspn(row + 1, "\n") + 2)) return false;
    return true;
}

static void keep_first_warning(void *user, int32_t level, const char *line)
{
    if (level == GILOOP_LOG_WARNING && !*(char *)user) snprintf(user, 256, "%s", line);
}

START_TEST(planted_loops_are_found_at_each_resolution)
{
    static const char *const SIZES[] = {"5000", "10000", "25000"};
    fixture f = simulate("chr1 30000000\n", SIZES[_i / 2], "10M", "1");
    set_option("resolution", SIZES[_i / 2]);
    set_option("top", "20");
    ck_assert_double_ge(judge(call_text(test_ctx, NULL, f.matrix, _i % 2 ? f.motifs : NULL), f.truth, "supported"), 16);
    fixture_free(&f);
}
END_TEST

START_TEST(calls_do_not_depend_on_threads_or_on_the_route)
{
    fixture f = simulate(ONE_CHROM, "10000", "2M", "2");
    if (_i) set_option("threshold", "0.1");
    const char *usual = call_text(test_ctx, NULL, f.matrix, f.motifs);
    giloop_context *ctx;
    ck_assert_int_eq(giloop_context_new(_i ? 5 : 1, &ctx), GILOOP_OK);
    ck_assert_str_eq(call_text(ctx, NULL, f.matrix, f.motifs), usual);
    giloop_context_free(ctx);

    giloop_prediction *prediction;
    giloop_loops *loops;
    ASSERT_OK(giloop_predict(test_ctx, NULL, f.matrix, f.motifs, test_opts, &prediction));
    ASSERT_OK(giloop_prediction_loops(test_ctx, prediction, NULL, &loops));
    ASSERT_OK(giloop_loops_write(test_ctx, loops, scratch_path("by_prediction")));
    ck_assert_str_eq(read_file(scratch_path("by_prediction"), NULL), usual);
    giloop_loops_free(loops);
    giloop_prediction_free(prediction);
    fixture_free(&f);
}
END_TEST

/* The thread count decides how chromosomes fall into batches, and how far ahead the motif check scores. */
START_TEST(many_short_chromosomes_are_called_alike_in_any_batches)
{
    char sizes[1024] = "long 11000000\n";
    for (int i = 0; i < 36; i++) snprintf(strchr(sizes, '\0'), 24, "c%d %d\n", i, 15000 + i * i * 1000);
    fixture f = simulate(sizes, "10000", "5M", "7");
    giloop_context *ctx;
    const char *calls[2];
    set_option("threshold", "0.05");
    for (int i = 0; i < 2; i++) {
        ck_assert_int_eq(giloop_context_new(i ? 16 : 1, &ctx), GILOOP_OK);
        calls[i] = call_text(ctx, NULL, f.matrix, f.motifs);
        giloop_context_free(ctx);
    }
    ck_assert(strcmp(calls[0], calls[1]) == 0);
    set_option("chrom", "c35");
    const char *alone = call_text(test_ctx, NULL, f.matrix, f.motifs);
    ck_assert(count_rows(alone) > 0 && is_among(alone, calls[0]));
    fixture_free(&f);
}
END_TEST

START_TEST(a_worker_that_reads_a_short_chromosome_loses_no_warning)
{
    giloop_matrix *matrix;
    char warnings[256] = "";
    set_option("chrom", "chr1");
    set_option("chrom_sizes", write_text("sizes", "chr1 50000\n"));
    ASSERT_OK(giloop_matrix_open(test_ctx, write_text("map", "0 0 5\n0 10000 1\n10000 70000 3\n"), test_opts, &matrix));
    giloop_context_set_log(test_ctx, keep_first_warning, warnings);
    call_text(test_ctx, NULL, matrix, NULL);
    ck_assert_ptr_nonnull(strstr(warnings, "past the end of chr1"));
    giloop_matrix_free(matrix);
}
END_TEST

START_TEST(narrower_requests_give_rows_of_the_whole)
{
    static const char *const NARROWER[][2] = {{"threshold", "0.7"},
                                              {"region", "1:3.9M-8.4M"},
                                              {"max_distance", "300kb"},
                                              {"min_distance", "200kb"},
                                              {"chrom", "chr2"}};
    fixture f = simulate("chr1 10000000\nchr2 3000000\n", "10000", "3M", "3");
    const char *whole = call_text(test_ctx, NULL, f.matrix, f.motifs);
    set_option(NARROWER[_i][0], NARROWER[_i][1]);
    const char *part = call_text(test_ctx, NULL, f.matrix, f.motifs);
    ck_assert_uint_gt(count_rows(part), 0);
    ck_assert_uint_lt(count_rows(part), count_rows(whole));
    ck_assert(is_among(part, whole));
    fixture_free(&f);
}
END_TEST

START_TEST(no_loop_joins_two_regions_that_touch)
{
    fixture f = simulate("chr1 6000000\n", "10000", "3M", "3");
    static const char *const REGIONS[] = {"chr1:0-3M", "chr1:3M-6M", "chr1:0-3M,chr1:3M-6M", "chr1"};
    size_t counts[4];
    set_option("target", "ctcf");
    set_option("threshold", "0.01");
    for (int i = 0; i < 4; i++) {
        set_option("region", REGIONS[i]);
        counts[i] = count_rows(call_text(test_ctx, NULL, f.matrix, NULL));
    }
    ck_assert_uint_eq(counts[2], counts[0] + counts[1]);
    ck_assert_uint_lt(counts[2], counts[3]);
    fixture_free(&f);
}
END_TEST

START_TEST(merging_keeps_the_finest_and_adds_only_what_is_new)
{
    fixture f = simulate("chr1 30000000\n", "5000", "5M", "4");
    set_option("resolutions", "5000");
    const char *fine = call_text(test_ctx, NULL, f.matrix, NULL);
    set_option("resolutions", "25000");
    const char *coarse = call_text(test_ctx, NULL, f.matrix, NULL);
    set_option("resolutions", "25kb,5kb");
    const char *merged = call_text(test_ctx, NULL, f.matrix, NULL);
    ck_assert(is_among(fine, merged));
    ck_assert_uint_gt(count_rows(merged), count_rows(fine));
    ck_assert_uint_lt(count_rows(merged), count_rows(fine) + count_rows(coarse));
    fixture_free(&f);
}
END_TEST

static void keep_warning(void *user, int32_t level, const char *line)
{
    if (level == GILOOP_LOG_WARNING) snprintf(user, 256, "%s", line);
}

START_TEST(motifs_of_another_genome_are_set_aside_aloud)
{
    fixture f = simulate(ONE_CHROM, "10000", "2M", "5"), other = simulate(ONE_CHROM, "10000", "2M", "6");
    char warning[256] = "";
    giloop_context_set_log(test_ctx, keep_warning, warning);
    const char *alone = call_text(test_ctx, NULL, f.matrix, NULL);
    ck_assert_str_ne(call_text(test_ctx, NULL, f.matrix, f.motifs), alone);
    ck_assert_str_eq(warning, "");
    ck_assert_str_eq(call_text(test_ctx, NULL, f.matrix, other.motifs), alone);
    ck_assert_ptr_nonnull(strstr(warning, "another assembly"));
    fixture_free(&other);
    fixture_free(&f);
}
END_TEST

/* A real map of about 220 M cis pairs, thinned to the least depth that is promised, and far below it. */
START_TEST(a_shallow_map_tells_its_own_motifs_from_another_assemblys)
{
    static const struct {
        const char *thin, *motifs, *warning;
    } CASES[] = {{"0.09", "data/genome/hg19.ctcf-motifs.bed.gz", ""},
                 {"0.09", "data/genome/hg38.ctcf-motifs.bed.gz", "the loops of chr1 do not lie at the motifs"},
                 {"0.02", "data/genome/hg19.ctcf-motifs.bed.gz",
                  "the map is too shallow for the motifs to be checked against it"}};
    giloop_matrix *matrix;
    giloop_features *motifs;
    char warning[256] = "";
    set_option("chrom", "chr1");
    set_option("thin", CASES[_i].thin);
    ASSERT_OK(
        giloop_matrix_open(test_ctx, shared_path("data/maps/train/GM12878.hg19.chr1.10kb.txt.gz"), test_opts, &matrix));
    ASSERT_OK(giloop_features_open(test_ctx, shared_path(CASES[_i].motifs), NULL, &motifs));
    giloop_context_set_log(test_ctx, keep_warning, warning);
    const bool is_set_aside = strstr(call_text(test_ctx, NULL, matrix, motifs), "\t+\t-\t") == NULL;
    ck_assert_int_eq(is_set_aside, _i == 1);
    warning[strcspn(warning, ",:")] = '\0';
    ck_assert_str_eq(warning, CASES[_i].warning);
    giloop_features_free(motifs);
    giloop_matrix_free(matrix);
}
END_TEST

/* A smooth map of 1,000 bins with a gap, and dots where a caller is most likely to lose them. */
enum { BINS = 1000, BAND = 201, GAP_FIRST = 600, GAP_END = 640 };
static const uint32_t DOTS[][2] = {{1, 25},    {200, 230}, {200, 234}, {330, 360}, {336, 390},
                                   {570, 598}, {642, 670}, {800, 832}, {970, 998}};
enum { DOT_COUNT = sizeof DOTS / sizeof *DOTS };

static giloop_matrix *dotted_map(double height)
{
    uint32_t *bins = calloc(3 * (size_t)BINS * BAND, sizeof *bins), *rows = bins + BINS * BAND,
             *columns = rows + BINS * BAND;
    double *values = calloc((size_t)BINS * BAND, sizeof *values);
    ck_assert(bins && values);
    uint64_t count = 0;
    for (uint32_t row = 0; row < BINS; row++)
        for (uint32_t column = row; column < row + BAND && column < BINS; column++) {
            if ((row >= GAP_FIRST && row < GAP_END) || (column >= GAP_FIRST && column < GAP_END)) continue;
            double enrichment = 1;
            for (size_t k = 0; k < DOT_COUNT; k++)
                enrichment += height * exp(-hypot((double)row - DOTS[k][0], (double)column - DOTS[k][1]));
            rows[count] = row;
            columns[count] = column;
            values[count++] = round(enrichment * 400 / (column - row + 1));
        }
    giloop_matrix *matrix;
    ASSERT_OK(giloop_matrix_from_arrays(test_ctx, 1, (const char *[]){"chr1"}, (int64_t[]){BINS * 10000}, 10000, count,
                                        bins, rows, columns, values, NULL, &matrix));
    free(bins);
    free(values);
    return matrix;
}

START_TEST(ends_seams_and_gaps_add_no_loops)
{
    giloop_matrix *matrix = dotted_map(0);
    set_option("threshold", "0.2");
    ck_assert_uint_eq(count_rows(call_text(test_ctx, NULL, matrix, NULL)), 0);
    giloop_matrix_free(matrix);
}
END_TEST

START_TEST(ends_seams_gaps_and_neighbours_lose_no_loops)
{
    giloop_matrix *matrix = dotted_map(7);
    giloop_loops *loops;
    double starts[2][DOT_COUNT], observed[DOT_COUNT], expected[DOT_COUNT], extent[DOT_COUNT];
    ASSERT_OK(giloop_loops_call(test_ctx, NULL, matrix, NULL, test_opts, &loops));
    ck_assert_uint_eq(giloop_loops_count(loops), DOT_COUNT);
    ck_assert_str_eq(giloop_loops_chrom_name(loops, 0), giloop_matrix_chrom_name(matrix, 0));
    ck_assert_ptr_null(giloop_loops_chrom_name(loops, giloop_matrix_chrom_count(matrix)));
    ASSERT_OK(giloop_loops_column(test_ctx, loops, "start1", starts[0]));
    ASSERT_OK(giloop_loops_column(test_ctx, loops, "start2", starts[1]));
    ASSERT_OK(giloop_loops_column(test_ctx, loops, "observed", observed));
    ASSERT_OK(giloop_loops_column(test_ctx, loops, "expected", expected));
    ASSERT_OK(giloop_loops_column(test_ctx, loops, "extent_end2", extent));
    for (size_t k = 0; k < DOT_COUNT; k++) {
        for (int side = 0; side < 2; side++) ck_assert_double_eq(starts[side][k], DOTS[k][side] * 10000.0);
        const double background = 400.0 / (DOTS[k][1] - DOTS[k][0] + 1);
        ck_assert_double_eq_tol(observed[k] / background, 8, 0.3);
        ck_assert_double_eq_tol(expected[k] / background, 1.2, 0.35);
        ck_assert(extent[k] > starts[1][k] && extent[k] <= starts[1][k] + 50000);
    }
    ASSERT_FAILS(giloop_loops_column(test_ctx, loops, "colour", extent), GILOOP_ERR_ARGUMENT, "no column \"colour\"");
    giloop_loops_free(loops);

    set_option("blacklist", write_text("blacklist", "1\t8000000\t8010000\n"));
    ck_assert_ptr_null(strstr(call_text(test_ctx, NULL, matrix, NULL), "chr1\t8000000\t"));
    giloop_matrix_free(matrix);
}
END_TEST

START_TEST(a_map_with_nothing_to_score_says_why)
{
    giloop_matrix *matrix;
    char warning[256] = "";
    set_option("chrom", "chr1");
    ASSERT_OK(giloop_matrix_open(test_ctx, write_text("map", "0 0 5\n10000 10000 3\n"), test_opts, &matrix));
    giloop_context_set_log(test_ctx, keep_warning, warning);
    ck_assert_uint_eq(count_rows(call_text(test_ctx, NULL, matrix, NULL)), 0);
    ck_assert_ptr_nonnull(strstr(warning, "nothing was scored"));
    giloop_matrix_free(matrix);
}
END_TEST

START_TEST(bad_requests_name_their_cause)
{
    static const struct {
        const char *option, *value, *cause;
        giloop_status status;
    } CASES[] = {{"resolution", "50000", "1000 to 25000 bp", GILOOP_ERR_MISMATCH},
                 {"resolution", "5000", "10000", GILOOP_ERR_MISMATCH},
                 {"resolutions", "10kb,ten", "ten", GILOOP_ERR_ARGUMENT},
                 {"chrom", "chr9", "no chromosome chr9; it has chr1", GILOOP_ERR_MISMATCH},
                 {"region", "chr1:20M-21M", "past the end", GILOOP_ERR_MISMATCH},
                 {"max_distance", "10000", "below the least", GILOOP_ERR_ARGUMENT},
                 {"branch", "graph", "no graph branch", GILOOP_ERR_MISMATCH},
                 {"blacklist", "absent.bed", "absent.bed", GILOOP_ERR_IO}};
    fixture f = simulate("chr1 2000000\n", "10000", "200k", "1");
    giloop_loops *loops;
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        set_option(CASES[i].option, CASES[i].value);
        ASSERT_FAILS(giloop_loops_call(test_ctx, NULL, f.matrix, NULL, test_opts, &loops), CASES[i].status,
                     CASES[i].cause);
        ck_assert_ptr_null(loops);
        set_option(CASES[i].option, NULL);
    }
    ASSERT_FAILS(giloop_loops_call(test_ctx, NULL, NULL, NULL, NULL, &loops), GILOOP_ERR_ARGUMENT, "matrix is NULL");
    fixture longer = simulate("chr1 2240000\n", "10000", "200k", "1");
    ASSERT_FAILS(giloop_loops_call(test_ctx, NULL, f.matrix, longer.motifs, NULL, &loops), GILOOP_ERR_MISMATCH,
                 "assembl");
    fixture_free(&longer);
    fixture_free(&f);
}
END_TEST

static int32_t cancel_loops(void *, const char *stage, uint64_t, uint64_t)
{
    return strcmp(stage, "loops") == 0;
}

START_TEST(a_cancel_leaves_the_handles_usable)
{
    fixture f = simulate(ONE_CHROM, "10000", "1M", "1");
    giloop_loops *loops;
    giloop_context_set_progress(test_ctx, cancel_loops, NULL);
    ASSERT_FAILS(giloop_loops_call(test_ctx, NULL, f.matrix, NULL, NULL, &loops), GILOOP_ERR_CANCELLED, "cancelled");
    giloop_context_set_progress(test_ctx, NULL, NULL);
    ck_assert_uint_gt(count_rows(call_text(test_ctx, NULL, f.matrix, NULL)), 0);
    fixture_free(&f);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, planted_loops_are_found_at_each_resolution, 0, 6);
    tcase_add_loop_test(tests, calls_do_not_depend_on_threads_or_on_the_route, 0, 2);
    tcase_add_test(tests, many_short_chromosomes_are_called_alike_in_any_batches);
    tcase_add_test(tests, a_worker_that_reads_a_short_chromosome_loses_no_warning);
    tcase_add_loop_test(tests, narrower_requests_give_rows_of_the_whole, 0, 5);
    tcase_add_test(tests, no_loop_joins_two_regions_that_touch);
    tcase_add_test(tests, merging_keeps_the_finest_and_adds_only_what_is_new);
    tcase_add_test(tests, motifs_of_another_genome_are_set_aside_aloud);
    if (have_shared_data()) tcase_add_loop_test(tests, a_shallow_map_tells_its_own_motifs_from_another_assemblys, 0, 3);
    tcase_add_test(tests, ends_seams_and_gaps_add_no_loops);
    tcase_add_test(tests, ends_seams_gaps_and_neighbours_lose_no_loops);
    tcase_add_test(tests, a_map_with_nothing_to_score_says_why);
    tcase_add_test(tests, bad_requests_name_their_cause);
    tcase_add_test(tests, a_cancel_leaves_the_handles_usable);
}
