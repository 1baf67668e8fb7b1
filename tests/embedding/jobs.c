/* One set of options through a whole job, and every result as a table. */
#include "support/support.h"

#include <giloop/giloop.h>

#include <math.h>
#include <stdlib.h>

static giloop_matrix *simulate(void)
{
    giloop_matrix *map;
    set_option("chrom_sizes", write_text("sizes", "chr1 4000000\nchr2 3000000\n"));
    set_option("contacts", "2M");
    ASSERT_OK(giloop_simulate(test_ctx, test_opts, &map));
    return map;
}

static giloop_table *call_loops(const giloop_matrix *map, const giloop_options *opts)
{
    giloop_loops *loops;
    giloop_table *table;
    ASSERT_OK(giloop_loops_call(test_ctx, NULL, map, NULL, opts, &loops));
    ASSERT_OK(giloop_loops_table(test_ctx, loops, &table));
    giloop_loops_free(loops);
    ck_assert_uint_gt(giloop_table_rows(table), 0);
    return table;
}

START_TEST(options_of_opening_cannot_change_later)
{
    const char *const settings[][2] = {
        {"thin", "0.5"}, {"balance", "KR"}, {"measured", "some.bed"}, {"chrom_sizes", "other"}};
    giloop_matrix *map = simulate();
    giloop_loops *loops;
    giloop_domains *domains;
    set_option(settings[_i][0], settings[_i][1]);
    ASSERT_FAILS(giloop_loops_call(test_ctx, NULL, map, NULL, test_opts, &loops), GILOOP_ERR_MISMATCH, settings[_i][0]);
    ASSERT_FAILS(giloop_domains_call(test_ctx, NULL, map, test_opts, &domains), GILOOP_ERR_MISMATCH, "map is opened");
    giloop_matrix_free(map);
}
END_TEST

START_TEST(options_of_reading_motifs_cannot_change_later)
{
    giloop_matrix *map = simulate();
    giloop_features *motifs;
    giloop_loops *loops;
    ASSERT_OK(giloop_simulate_write_motifs(test_ctx, map, scratch_path("hits.bed")));
    ASSERT_OK(giloop_features_open(test_ctx, scratch_path("hits.bed"), test_opts, &motifs));
    set_option("motif_p", "1e-6");
    ASSERT_FAILS(giloop_loops_call(test_ctx, NULL, map, motifs, test_opts, &loops), GILOOP_ERR_MISMATCH, "motif_p");
    giloop_features_free(motifs);
    giloop_matrix_free(map);
}
END_TEST

START_TEST(a_map_keeps_the_selection_that_it_was_opened_with)
{
    set_option("chrom", "chr1");
    set_option("thin", "0.9");
    set_option("blacklist", write_text("blacklist.bed", "chr1\t0\t2000000\n"));
    giloop_matrix *map = simulate();
    giloop_table *unset = call_loops(map, NULL), *repeated = call_loops(map, test_opts);
    ck_assert_uint_eq(giloop_table_rows(unset), giloop_table_rows(repeated));
    for (uint64_t row = 0; row < giloop_table_rows(unset); row++) {
        ck_assert_double_eq(giloop_table_column(unset, "chrom")[row], 0);
        ck_assert_double_ge(giloop_table_column(unset, "start1")[row], 2e6);
    }
    float bias[400];
    ASSERT_OK(giloop_matrix_band(test_ctx, map, 0, 10000, 100, GILOOP_BAND_COUNTS, NULL, bias, NULL));
    ck_assert(isnan(bias[199]) && !isnan(bias[200]));
    giloop_table_free(unset);
    giloop_table_free(repeated);
    giloop_matrix_free(map);
}
END_TEST

START_TEST(chrom_and_region_choose_what_lies_in_both)
{
    const char *const names[] = {"chr1", "chr2"};
    const uint32_t chroms[] = {0, 0, 1};
    const int64_t starts[] = {100000, 2100000, 100000}, ends[] = {500000, 2500000, 500000};
    giloop_labels *loops, *chosen;
    giloop_domains *domains;
    giloop_figures *metrics;
    ASSERT_OK(giloop_labels_from_arrays(test_ctx, 2, names, 3, chroms, starts, ends, NULL, &loops));
    ASSERT_OK(giloop_domains_from_arrays(test_ctx, 2, names, 3, chroms, starts, ends, &domains));
    set_option("chrom", "chr1");
    set_option("region", "chr1:0-1M,chr2:0-1M");
    ASSERT_OK(giloop_loops_select(test_ctx, loops, NULL, test_opts, &chosen));
    ck_assert_uint_eq(giloop_labels_count(chosen), 1);
    giloop_labels_free(chosen);
    ASSERT_OK(giloop_domains_evaluate(test_ctx, domains, domains, test_opts, &metrics));
    ck_assert_double_eq(giloop_figures_value(metrics, "domains"), 1);
    giloop_figures_free(metrics);
    set_option("region", "chr2:0-1M");
    ASSERT_FAILS(giloop_loops_select(test_ctx, loops, NULL, test_opts, &chosen), GILOOP_ERR_MISMATCH, "no region lies");
    ASSERT_FAILS(giloop_domains_evaluate(test_ctx, domains, domains, test_opts, &metrics), GILOOP_ERR_MISMATCH,
                 "no region lies");
    giloop_domains_free(domains);
    giloop_labels_free(loops);
}
END_TEST

START_TEST(columns_have_types_and_lengths)
{
    giloop_matrix *map = simulate();
    giloop_table *table = call_loops(map, NULL);
    const uint64_t rows = giloop_table_rows(table);
    int64_t *starts = calloc(rows, sizeof *starts);
    ck_assert_int_eq(giloop_table_column_type(table, "chrom"), GILOOP_COLUMN_WORD);
    ck_assert_int_eq(giloop_table_column_type(table, "start1"), GILOOP_COLUMN_WHOLE);
    ck_assert_int_eq(giloop_table_column_type(table, "score"), GILOOP_COLUMN_REAL);
    ck_assert_int_eq(giloop_table_column_type(table, "colour"), GILOOP_COLUMN_NONE);
    ck_assert_uint_eq(giloop_table_word_count(table, "chrom"), 2);
    ck_assert_str_eq(giloop_table_word(table, "chrom", 1), "chr2");
    ASSERT_OK(giloop_table_read_i64(test_ctx, table, "start1", starts, rows));
    ck_assert_int_eq(starts[rows - 1] + 10000, (int64_t)giloop_table_column(table, "end1")[rows - 1]);
    ASSERT_FAILS(giloop_table_read_i64(test_ctx, table, "start1", starts, rows - 1), GILOOP_ERR_ARGUMENT, "rows, not");
    ASSERT_FAILS(giloop_table_read_i64(test_ctx, table, "score", starts, rows), GILOOP_ERR_MISMATCH, "real numbers");
    free(starts);
    giloop_table_free(table);
    giloop_matrix_free(map);
}
END_TEST

/* Checks one cell, and frees the table. */
static void assert_cell(giloop_table *table, const char *name, uint64_t row, double wanted)
{
    double *values = calloc(giloop_table_rows(table), sizeof *values);
    ASSERT_OK(giloop_table_read_f64(test_ctx, table, name, values, giloop_table_rows(table)));
    ck_assert_double_eq(values[row], wanted);
    free(values);
    giloop_table_free(table);
}

START_TEST(every_result_gives_a_table)
{
    const char *const names[] = {"chr1"};
    const uint32_t chroms[] = {0};
    const int64_t starts[] = {100000}, ends[] = {500000};
    giloop_matrix *map = simulate();
    giloop_labels *labels;
    giloop_domains *domains;
    giloop_figures *metrics;
    giloop_pixels *pixels;
    giloop_prediction *prediction;
    giloop_table *table;
    const float *scores;
    ASSERT_OK(giloop_labels_from_arrays(test_ctx, 1, names, 1, chroms, starts, ends, NULL, &labels));
    ASSERT_OK(giloop_labels_table(test_ctx, labels, &table));
    assert_cell(table, "right", 0, 500000);
    ASSERT_OK(giloop_domains_from_arrays(test_ctx, 1, names, 1, chroms, starts, ends, &domains));
    ASSERT_OK(giloop_domains_table(test_ctx, domains, GILOOP_DOMAINS, &table));
    assert_cell(table, "start", 0, 100000);
    ASSERT_OK(giloop_domains_evaluate(test_ctx, domains, domains, NULL, &metrics));
    ASSERT_OK(giloop_figures_table(test_ctx, metrics, &table));
    assert_cell(table, "f1", 0, 1);
    ASSERT_OK(giloop_matrix_pixels(test_ctx, map, 1, 10000, 5, NULL, NULL, &pixels));
    ASSERT_OK(giloop_pixels_table(test_ctx, pixels, &table));
    assert_cell(table, "value", 7, giloop_pixels_values(pixels)[7]);
    ASSERT_OK(giloop_predict(test_ctx, NULL, map, NULL, NULL, &prediction));
    ck_assert_uint_gt(giloop_prediction_pixels(prediction, 1, NULL, NULL, &scores), 3);
    ASSERT_OK(giloop_prediction_table(test_ctx, prediction, 1, &table));
    assert_cell(table, "score", 3, scores[3]);
    ASSERT_FAILS(giloop_prediction_table(test_ctx, prediction, 2, &table), GILOOP_ERR_ARGUMENT, "number 2");
    giloop_prediction_free(prediction);
    giloop_pixels_free(pixels);
    giloop_figures_free(metrics);
    giloop_domains_free(domains);
    giloop_labels_free(labels);
    giloop_matrix_free(map);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, options_of_opening_cannot_change_later, 0, 4);
    tcase_add_test(tests, options_of_reading_motifs_cannot_change_later);
    tcase_add_test(tests, a_map_keeps_the_selection_that_it_was_opened_with);
    tcase_add_test(tests, chrom_and_region_choose_what_lies_in_both);
    tcase_add_test(tests, columns_have_types_and_lengths);
    tcase_add_test(tests, every_result_gives_a_table);
}
