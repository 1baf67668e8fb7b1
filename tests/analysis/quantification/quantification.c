/* Quantifying, against sums that are worked out from the band, and merging, against its properties. */
#include "support/support.h"

#include <giloop/quantify.h>
#include <giloop/simulate.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BINS = 400, BIN_BP = 10000, WIDTH = 201 };

static float counts[BINS * WIDTH], bias[BINS], decay[WIDTH];

static giloop_matrix *simulate(const char *sizes, const char *replicate)
{
    giloop_matrix *map;
    giloop_options *opts;
    ASSERT_OK(giloop_options_new(test_ctx, &opts));
    ASSERT_OK(giloop_options_set_string(test_ctx, opts, "chrom_sizes", write_text("sizes", sizes)));
    ASSERT_OK(giloop_options_set_string(test_ctx, opts, "replicate", replicate));
    ASSERT_OK(giloop_simulate(test_ctx, opts, &map));
    giloop_options_free(opts);
    return map;
}

static giloop_labels *loops_of(const char *text)
{
    giloop_labels *loops;
    ASSERT_OK(giloop_labels_read(test_ctx, write_text("loops", text), NULL, &loops));
    return loops;
}

static const char *word_at(const giloop_table *table, const char *column, size_t row)
{
    return giloop_table_word(table, column, (uint32_t)giloop_table_column(table, column)[row]);
}

enum { ELSEWHERE, COUNTED, BACKGROUND };

static int loop_part(int i, int j)
{
    const int away = abs(i - 100) > abs(j - 130) ? abs(i - 100) : abs(j - 130);
    return away <= 1 ? COUNTED : away >= 3 && away <= 5 ? BACKGROUND : ELSEWHERE;
}

static int domain_part(int i, int j)
{
    const int inside = (i >= 100 && i < 130) + (j >= 100 && j < 130);
    return j - i >= 30 || !inside ? ELSEWHERE : inside == 2 ? COUNTED : BACKGROUND;
}

static int boundary_part(int i, int j)
{
    const int d = j - i;
    return d > 20 || i < 100 - 2 * d || i >= 100 + d ? ELSEWHERE : i < 100 && j >= 100 ? BACKGROUND : COUNTED;
}

START_TEST(rows_are_counted_as_defined)
{
    giloop_matrix *maps[] = {simulate("chr1 4000000\n", "2"), simulate("chr1 4000000\n", "1")};
    const giloop_matrix *const *both = (const giloop_matrix *const *)maps;
    const char *const names[] = {"other", "ours"};
    ASSERT_OK(giloop_matrix_band(test_ctx, maps[1], 0, BIN_BP, WIDTH, GILOOP_BAND_COUNTS, counts, bias, decay));
    giloop_labels *loops =
        loops_of("1 1000000 1010000 1 1300000 1310000\n1 3990000 4000000 1 4100000 4110000\n2 0 1 2 50000 50001\n");
    giloop_domains *domains;
    giloop_table *table;
    ASSERT_OK(giloop_domains_read(test_ctx, write_text("domains", "1 1000000 1300000\n1 1300000 4500000\n"), &domains));
    if (_i == 0)
        ASSERT_OK(giloop_quantify_loops(test_ctx, 1, (const giloop_labels *[]){loops}, NULL, 2, both, names, NULL, NULL,
                                        NULL, &table));
    else
        ASSERT_OK((_i == 1 ? giloop_quantify_domains : giloop_quantify_boundaries)(
            test_ctx, 1, (const giloop_domains *[]){domains}, NULL, 2, both, names, NULL, &table));
    double seen[3] = {}, expected[3] = {};
    for (int i = 0; i < BINS; i++)
        for (int d = 2; d < WIDTH && i + d < BINS; d++) {
            const int part = (_i == 0 ? loop_part : _i == 1 ? domain_part : boundary_part)(i, i + d);
            if (isnan(counts[i * WIDTH + d])) continue;
            seen[part] += counts[i * WIDTH + d];
            expected[part] += (double)bias[i] * bias[i + d] * decay[d];
        }
    const double background = (seen[BACKGROUND] + 0.5) * expected[COUNTED] / expected[BACKGROUND];
    ck_assert_double_eq(*giloop_table_column(table, "count_ours"), seen[COUNTED]);
    ck_assert_double_ne(*giloop_table_column(table, "count_other"), seen[COUNTED]);
    ck_assert_double_eq_tol(*giloop_table_column(table, "background_ours"), background, 1e-5 * background);
    ck_assert_double_eq_tol(*giloop_table_column(table, "enrichment_ours"), seen[COUNTED] / background, 1e-4);
    /* Rows that are off the map stay in the table. */
    const size_t rows = giloop_table_rows(table);
    ck_assert_uint_eq(rows, _i == 1 ? 2 : 3);
    ck_assert(isnan(giloop_table_column(table, "enrichment_ours")[rows - 1]));
    giloop_table_free(table), giloop_domains_free(domains), giloop_labels_free(loops);
    giloop_matrix_free(maps[0]), giloop_matrix_free(maps[1]);
}

START_TEST(merging_keeps_every_loop_once)
{
    enum { LISTS = 5, LOOPS = 60 };
    int64_t left[LISTS][LOOPS], right[LISTS][LOOPS];
    giloop_labels *lists[LISTS];
    uint64_t state = (uint64_t)_i;
    for (int k = 0; k < LISTS; k++) {
        for (int i = 0; i < LOOPS; i++) {
            state = state * 6364136223846793005U + 1442695040888963407U;
            left[k][i] = (int64_t)(state >> 33) % 25 * BIN_BP + BIN_BP / 2;
            right[k][i] = left[k][i] + ((int64_t)(state >> 45) % 25 + 5) * BIN_BP;
        }
        ASSERT_OK(giloop_labels_from_arrays(test_ctx, 1, (const char *[]){k % 2 ? "1" : "chr1"}, LOOPS,
                                            (uint32_t[LOOPS]){}, left[k], right[k], NULL, &lists[k]));
    }
    giloop_table *table;
    ASSERT_OK(giloop_quantify_loops(test_ctx, LISTS, (const giloop_labels *const *)lists, NULL, 0, NULL, NULL, NULL,
                                    NULL, NULL, &table));
    const size_t rows = giloop_table_rows(table);
    const double *starts = giloop_table_column(table, "start1"), *ends = giloop_table_column(table, "start2");
    ck_assert(rows > LOOPS && rows < LISTS * LOOPS);
    for (int k = 0; k < LISTS; k++) {
        const double *has = giloop_table_column(table, (char[]){'i', 'n', '_', (char)('1' + k), 0});
        double total = 0;
        for (size_t row = 0; row < rows; row++) {
            bool is_near = false;
            for (int i = 0; i < LOOPS; i++)
                is_near |= fabs((double)left[k][i] - 5000 - starts[row]) <= BIN_BP &&
                           fabs((double)right[k][i] - 5000 - ends[row]) <= BIN_BP;
            ck_assert(is_near || has[row] == 0);
            ck_assert(row == 0 || starts[row] >= starts[row - 1]);
            total += has[row];
        }
        ck_assert_double_eq(total, LOOPS);
        giloop_labels_free(lists[k]);
    }
    giloop_table_free(table);
}

START_TEST(genes_name_and_class_the_anchors)
{
    giloop_labels *loops = loops_of("1 100000 110000 1 300000 310000\n1 100000 110000 1 500000 510000\n"
                                    "1 500000 510000 1 700000 710000\n2 0 10000 2 50000 60000\n");
    const giloop_labels *const lists[] = {loops};
    giloop_genes *genes;
    giloop_domains *peaks;
    giloop_table *table;
    /* A has two start sites at one anchor. B starts at its end, and C only passes over an anchor. */
    ASSERT_OK(
        giloop_genes_read(test_ctx,
                          write_text("genes", "chr1 99000 200000 A 0 +\nchr1 104000 200000 A 0 +\nchr1 5 114000 B 0 -\n"
                                              "chr1 400000 600000 C 0 +\nchr1 305000 306000 D 0 +\n"),
                          &genes));
    ASSERT_OK(giloop_domains_read(test_ctx, write_text("peaks", "chr1 503000 504000\nchr1 104000 105000\n"), &peaks));
    ASSERT_OK(giloop_quantify_loops(test_ctx, 1, lists, NULL, 0, NULL, NULL, genes, peaks, NULL, &table));
    static const char *const WANTED[][3] = {{"A,B", "D", "promoter_promoter"},
                                            {"A,B", ".", "promoter_enhancer"},
                                            {".", ".", "enhancer_none"},
                                            {".", ".", "unknown"}};
    for (size_t row = 0; row < 4; row++)
        for (int c = 0; c < 3; c++)
            ck_assert_str_eq(word_at(table, (const char *[]){"genes1", "genes2", "regulation"}[c], row),
                             WANTED[row][c]);
    giloop_table_free(table);
    ASSERT_FAILS(giloop_quantify_loops(test_ctx, 1, lists, NULL, 0, NULL, NULL, NULL, peaks, NULL, &table),
                 GILOOP_ERR_ARGUMENT, "enhancers need genes");
    giloop_domains_free(peaks), giloop_genes_free(genes), giloop_labels_free(loops);
}

START_TEST(inputs_that_do_not_fit_are_named)
{
    giloop_matrix *maps[] = {simulate("chr1 1000000\n", "1"), simulate("chr1 1100000\n", "1")};
    const giloop_matrix *const *both = (const giloop_matrix *const *)maps;
    giloop_labels *loops = loops_of("2L 0 10000 2L 50000 60000\n");
    const giloop_labels *const lists[] = {loops, loops};
    giloop_table *table;
    ASSERT_FAILS(giloop_quantify_loops(test_ctx, 1, lists, NULL, 2, both, NULL, NULL, NULL, NULL, &table),
                 GILOOP_ERR_MISMATCH, "assemblies");
    ASSERT_FAILS(giloop_quantify_loops(test_ctx, 1, lists, NULL, 1, both, NULL, NULL, NULL, NULL, &table),
                 GILOOP_ERR_MISMATCH, "they are on 2L");
    ASSERT_FAILS(
        giloop_quantify_loops(test_ctx, 2, lists, (const char *[]){"a", "a"}, 0, NULL, NULL, NULL, NULL, NULL, &table),
        GILOOP_ERR_ARGUMENT, "two lists are named a");
    ASSERT_FAILS(giloop_quantify_loops(test_ctx, 65, lists, NULL, 0, NULL, NULL, NULL, NULL, NULL, &table),
                 GILOOP_ERR_LIMIT, "64 lists");
    ck_assert_ptr_null(table);
    giloop_labels_free(loops), giloop_matrix_free(maps[0]), giloop_matrix_free(maps[1]);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, rows_are_counted_as_defined, 0, 3);
    tcase_add_loop_test(tests, merging_keeps_every_loop_once, 0, 10);
    tcase_add_test(tests, genes_name_and_class_the_anchors);
    tcase_add_test(tests, inputs_that_do_not_fit_are_named);
}
