/* Comparisons of maps that differ by chance alone, by planted changes, and by a real mutation. */
#include "analysis/comparison/groups.h"

#include <giloop/simulate.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void assert_no_change(giloop_table *table, double least_tested)
{
    const outcome seen = review(table);
    /* Three standard errors. */
    const double slack = 3 / sqrt(seen.tested);
    ck_assert_double_ge(seen.tested, least_tested);
    ck_assert_double_le(seen.stronger + seen.weaker, seen.tested / 100);
    ck_assert_double_eq_tol(seen.nominal, 0.05, slack * sqrt(0.05 * 0.95));
    ck_assert_double_eq_tol(seen.increased, 0.5, slack / 2);
}

static double constant(const void *chance, uint32_t, uint32_t)
{
    return *(const double *)chance;
}

static void assert_parts_agree(const giloop_matrix *whole, double share)
{
    map_list parts = {0};
    add_share(&parts, whole, constant, &share, 1, true);
    giloop_table *table = compare_loops(&parts, 1, NULL);
    ck_assert_str_eq(word_at(table, "evidence", 0), "exploratory");
    assert_no_change(table, 100);
    assert_no_change(compare_boundaries(&parts, 1, NULL), 50);
    free_maps(&parts);
}

START_TEST(disjoint_parts_of_one_map_agree)
{
    map_list whole = {0};
    add_simulated(&whole, 30, 3e5, 0.2);
    assert_parts_agree(whole.maps[0], _i ? 0.1 : 0.5);
    free_maps(&whole);
}
END_TEST

/* Unless the pool is evened out, the loops that it shows are mostly stronger in the deeper group. */
START_TEST(overdispersed_replicates_agree)
{
    map_list list = {0};
    for (int i = 0; i < 4; i++) add_simulated(&list, 40, i < 2 || !_i ? 3e5 : 3e4, 0.4);
    giloop_table *table = compare_loops(&list, 2, NULL);
    ck_assert_str_eq(word_at(table, "evidence", 0), "replicated");
    assert_no_change(table, 150);
    if (!_i) {
        assert_no_change(compare_boundaries(&list, 2, NULL), 50);
        const map_list unreplicated = {{list.maps[0], list.maps[2]}, 2};
        /* Two maps show their noise only roughly, so their p-values are less exact. */
        const outcome lone[] = {review(compare_loops(&unreplicated, 1, NULL)),
                                review(compare_boundaries(&unreplicated, 1, NULL))};
        for (int i = 0; i < 2; i++) {
            ck_assert_double_le(lone[i].stronger + lone[i].weaker, lone[i].tested / 100);
            ck_assert_double_le(lone[i].nominal, 0.12);
        }
    }
    free_maps(&list);
}
END_TEST

static double with_other_bias_and_decay(const void *, uint32_t row, uint32_t column)
{
    const double biases = (0.3 + 0.07 * (row * 7 % 11)) * (0.3 + 0.07 * (column * 7 % 11));
    return biases * pow(column - row + 1, -0.3);
}

START_TEST(bias_and_decay_are_no_change)
{
    map_list list = {0}, source = {0};
    for (int i = 0; i < 2; i++) add_simulated(&source, 45, 2e6, 0);
    add_share(&list, source.maps[0], constant, &(double){0.5}, 1, false);
    add_share(&list, source.maps[1], with_other_bias_and_decay, NULL, 1, false);
    assert_no_change(compare_loops(&list, 1, NULL), 100);
    free_maps(&source);
    free_maps(&list);
}
END_TEST

enum { PLANTED_MB = 30, PLANTED_BINS = PLANTED_MB * 100, PERIOD = 5, MOST_LOOPS = 1000 };

/* Takes a mark for each bin: the column of a loop to halve in that row, or 0. */
static double without_half_of_loops(const void *user, uint32_t row, uint32_t column)
{
    const int64_t *columns = user;
    for (int64_t near = row ? row - 1 : 0; near <= row + 1 && near < PLANTED_BINS; near++)
        if (columns[near] && llabs(columns[near] - column) <= 1) return 0.5;
    return 1;
}

START_TEST(halved_loops_are_found)
{
    map_list list = {0}, sources = {0};
    for (int i = 0; i < 4; i++) add_simulated(&sources, PLANTED_MB, 1e6, 0.05);
    giloop_labels *truth;
    int64_t left[MOST_LOOPS], right[MOST_LOOPS], columns[PLANTED_BINS] = {0};
    ASSERT_OK(giloop_simulate_write_loops(test_ctx, sources.maps[0], scratch_path("truth")));
    ASSERT_OK(giloop_labels_read(test_ctx, scratch_path("truth"), NULL, &truth));
    ck_assert_uint_le(giloop_labels_count(truth), MOST_LOOPS);
    giloop_labels_arrays(truth, NULL, left, right, NULL);
    for (size_t i = 0; i < giloop_labels_count(truth); i += PERIOD) columns[left[i] / BIN] = right[i] / BIN;
    list = (map_list){{sources.maps[0], sources.maps[1]}, 2};
    for (int i = 2; i < 4; i++) add_share(&list, sources.maps[i], without_half_of_loops, columns, 1, false);

    giloop_table *table = compare_loops(&list, 2, truth);
    double planted = 0, found = 0, fold = 0;
    for (size_t i = 0; i < giloop_table_rows(table); i++) {
        const size_t row = (size_t)giloop_table_column(table, "x1")[i] / BIN;
        if (giloop_table_column(table, "y1")[i] != (double)(columns[row] * BIN)) continue;
        if (strcmp(word_at(table, "name", i), "untested") == 0) continue;
        planted++;
        found += strcmp(word_at(table, "name", i), "weaker") == 0;
        fold += giloop_table_column(table, "log2_fold")[i];
    }
    const outcome seen = review(table);
    ck_assert_double_ge(planted, 15);
    ck_assert_double_ge(found, 0.8 * planted);
    ck_assert_double_le(seen.stronger + seen.weaker - found, 3);
    ck_assert_double_eq_tol(fold / planted, -1, 0.15);
    giloop_labels_free(truth);
    list = (map_list){{list.maps[2], list.maps[3]}, 2};
    free_maps(&list);
    free_maps(&sources);
}
END_TEST

static double without_half_across(const void *, uint32_t row, uint32_t column)
{
    return row < 300 && column >= 300 ? 0.5 : 1;
}

START_TEST(fewer_crossing_contacts_make_a_boundary_stronger)
{
    map_list list = {0}, source = {0};
    giloop_domains *domains;
    add_simulated(&source, 8, 1e6, 0);
    add_share(&list, source.maps[0], constant, &(double){0.7}, 1, false);
    add_share(&list, source.maps[0], without_half_across, NULL, 1, false);
    const char *bed = "1 1000000 3000000\n1 3000000 8000000\n1 4990000 5010000\n";
    ASSERT_OK(giloop_domains_read(test_ctx, write_text("domains", bed), &domains));
    giloop_table *table = compare_boundaries(&list, 1, domains);
    static const double STARTS[] = {995000, 2995000, 4995000};
    static const char *const WANTED[] = {"undecided", "stronger", "undecided"};
    ck_assert_uint_eq(giloop_table_rows(table), 3);
    for (size_t i = 0; i < 3; i++) {
        ck_assert_double_eq(giloop_table_column(table, "start")[i], STARTS[i]);
        ck_assert_str_eq(word_at(table, "name", i), WANTED[i]);
    }
    ck_assert_double_eq_tol(giloop_table_column(table, "log2_fold")[1], 1, 0.2);
    review(table);
    giloop_domains_free(domains);
    free_maps(&source);
    free_maps(&list);
}
END_TEST

static double without_bin_100(const void *, uint32_t row, uint32_t column)
{
    return row != 100 && column != 100;
}

START_TEST(a_bin_that_one_map_lacks_is_left_out_of_both)
{
    map_list list = {0};
    giloop_labels *loops;
    add_simulated(&list, 4, 1e6, 0);
    add_share(&list, list.maps[0], without_bin_100, NULL, 1, false);
    const char *bedpe = "1 1000000 1000001 1 1500000 1500001\n1 1010000 1010001 1 1700000 1700001\n"
                        "1 1010005 1010006 1 1700005 1700006\n";
    ASSERT_OK(giloop_labels_read(test_ctx, write_text("loops", bedpe), NULL, &loops));
    giloop_table *table = compare_loops(&list, 1, loops);
    ck_assert_uint_eq(giloop_table_rows(table), 2);
    ck_assert_str_eq(word_at(table, "name", 0), "untested");
    ck_assert_double_gt(giloop_table_column(table, "count1")[1], 0);
    ck_assert_double_eq(giloop_table_column(table, "count1")[1], giloop_table_column(table, "count2")[1]);
    review(table);
    giloop_labels_free(loops);
    free_maps(&list);
}
END_TEST

enum { FINE_BIN = 5000, FLAT_BINS = 401, FLAT_WIDTH = 100, PEAK_ROW = 200, PEAK_DISTANCE = 60 };

/* Ten contacts in each pixel but one, on a chromosome that ends 1 kb into its last bin. It is opened with test_opts. */
static void add_flat(map_list *list, double peak)
{
    static uint32_t rows[FLAT_BINS * FLAT_WIDTH], columns[FLAT_BINS * FLAT_WIDTH];
    static double values[FLAT_BINS * FLAT_WIDTH];
    uint64_t count = 0;
    for (uint32_t row = 0; row < FLAT_BINS; row++)
        for (uint32_t distance = 0; distance < FLAT_WIDTH && row + distance < FLAT_BINS; distance++) {
            rows[count] = row;
            columns[count] = row + distance;
            values[count++] = row == PEAK_ROW && distance == PEAK_DISTANCE ? peak : 10;
        }
    giloop_matrix *map;
    ASSERT_OK(giloop_matrix_from_arrays(test_ctx, 1, (const char *[]){"1"}, &(int64_t){2001000}, FINE_BIN, count, NULL,
                                        rows, columns, values, test_opts, &map));
    list->maps[list->count++] = map;
}

START_TEST(maps_are_compared_at_the_resolution_they_were_opened_at)
{
    map_list list = {0};
    giloop_labels *loops;
    set_option("resolution", "5k");
    add_flat(&list, 11);
    add_flat(&list, 201);
    set_option("resolution", NULL);
    ASSERT_OK(giloop_labels_read(test_ctx, write_text("loops", "1 1000000 1005000 1 1300000 1305000\n"), NULL, &loops));
    giloop_table *table = compare_loops(&list, 1, loops);
    ck_assert_double_eq(giloop_table_column(table, "count1")[0], 24 * 10 + 11);
    ck_assert_double_eq(giloop_table_column(table, "count2")[0], 24 * 10 + 201);
    ck_assert_double_eq(giloop_table_column(table, "x2")[0], 1005000);
    ck_assert_double_eq(review(table).stronger, 1);
    giloop_labels_free(loops);
    free_maps(&list);
}
END_TEST

/* Many callers end the last domain with the last bin, which is past the chromosome's end. */
START_TEST(the_ends_of_a_chromosome_are_no_boundaries)
{
    map_list list = {0};
    giloop_domains *domains;
    set_option("resolution", "5k");
    add_flat(&list, 11);
    add_flat(&list, 12);
    ASSERT_OK(giloop_domains_read(test_ctx, write_text("domains", "1 0 900000\n1 900000 2005000\n"), &domains));
    giloop_table *table = compare_boundaries(&list, 1, domains);
    for (size_t i = 0; i < giloop_table_rows(table); i++)
        ck_assert_double_lt(giloop_table_column(table, "start")[i], giloop_table_column(table, "end")[i]);
    ck_assert_uint_eq(giloop_table_rows(table), 1);
    review(table);
    giloop_domains_free(domains);
    free_maps(&list);
}
END_TEST

static giloop_status try_pair(const giloop_matrix *first, const giloop_matrix *second)
{
    giloop_table *table;
    const giloop_matrix *maps[] = {first, second};
    const giloop_status status = giloop_compare_loops(test_ctx, NULL, maps, 1, 1, NULL, NULL, test_opts, &table);
    ck_assert((status == GILOOP_OK) == (table != NULL));
    giloop_table_free(table);
    return status;
}

/* Whole numbers, as some pipelines store balanced values. */
static giloop_matrix *open_rounded(void)
{
    enum { BINS = 400, COUNT = BINS * 100 };
    static uint32_t rows[COUNT], columns[COUNT];
    static double values[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        rows[i] = i / 100;
        columns[i] = rows[i] + i % 100 < BINS ? rows[i] + i % 100 : rows[i];
        values[i] = i % 3 ? 1000 + i % 97 : 0;
    }
    giloop_matrix *map;
    ASSERT_OK(giloop_matrix_from_arrays(test_ctx, 1, (const char *[]){"1"}, &(int64_t){4000000}, BIN, COUNT, NULL, rows,
                                        columns, values, NULL, &map));
    return map;
}

START_TEST(unfit_maps_are_refused)
{
    map_list list = {0};
    giloop_table *table;
    add_simulated(&list, 4, 1e6, 0);
    add_simulated(&list, 5, 1e5, 0);
    add_share(&list, list.maps[0], constant, &(double){1}, 0.37, false);
    list.maps[list.count++] = open_rounded();
    set_option("threshold", "0");
    ASSERT_FAILS(try_pair(list.maps[0], list.maps[1]), GILOOP_ERR_MISMATCH, "assemblies");
    ASSERT_FAILS(try_pair(list.maps[0], list.maps[2]), GILOOP_ERR_FORMAT, "raw counts");
    ASSERT_FAILS(try_pair(list.maps[0], list.maps[3]), GILOOP_ERR_FORMAT, "no value under");
    ASSERT_FAILS(try_pair(list.maps[0], NULL), GILOOP_ERR_ARGUMENT, "NULL");
    ASSERT_FAILS(giloop_compare_boundaries(test_ctx, NULL, list.maps, 1, 0, NULL, NULL, &table), GILOOP_ERR_ARGUMENT,
                 "each group");
    ASSERT_FAILS(giloop_compare_boundaries(test_ctx, NULL, list.maps, UINT32_MAX, 2, NULL, NULL, &table),
                 GILOOP_ERR_LIMIT, "256");
    set_option("threshold", "1");
    set_option("region", "chr1:0-50000");
    ASSERT_FAILS(try_pair(list.maps[0], list.maps[0]), GILOOP_ERR_MISMATCH, "no loops");

    giloop_matrix *thinned;
    set_option("thin", "0.5");
    set_option("chrom", "chr1");
    ASSERT_OK(giloop_matrix_open(test_ctx, write_text("map", "0 10000 1.5\n0 90000 2.25\n"), test_opts, &thinned));
    list.maps[list.count++] = thinned;
    ASSERT_FAILS(try_pair(list.maps[0], thinned), GILOOP_ERR_FORMAT, "the value 1.5");
    free_maps(&list);
}
END_TEST

START_TEST(the_thread_count_leaves_no_trace)
{
    map_list list = {0};
    giloop_context *alone;
    giloop_table *tables[2];
    for (int i = 0; i < 3; i++) add_simulated(&list, 6, i ? 1e5 : 1e6, 0.2);
    ck_assert(giloop_context_new(1, &alone) == GILOOP_OK);
    ck_assert(giloop_compare_loops(alone, NULL, list.maps, 1, 2, NULL, NULL, NULL, &tables[0]) == GILOOP_OK);
    tables[1] = compare_loops(&list, 1, NULL);
    const char *texts[2];
    for (int i = 0; i < 2; i++) {
        ASSERT_OK(giloop_table_write(test_ctx, tables[i], scratch_path("table")));
        texts[i] = read_file(scratch_path("table"), NULL);
        giloop_table_free(tables[i]);
    }
    ck_assert(strcmp(texts[0], texts[1]) == 0);
    giloop_context_free(alone);
    free_maps(&list);
}
END_TEST

START_TEST(a_ctcf_mutant_has_weaker_loops_and_boundaries)
{
    static const char *const PATHS[] = {"data/maps/train/CH12-wt.mm9.chr19.10kb.txt.gz",
                                        "data/maps/train/CH12-ctcf-mutant.mm9.chr19.10kb.txt.gz"};
    map_list list = {0};
    set_option("chrom", "chr19");
    for (size_t i = 0; i < 2; i++) {
        giloop_matrix *map;
        ASSERT_OK(giloop_matrix_open(test_ctx, shared_path(PATHS[i]), test_opts, &map));
        list.maps[list.count++] = map;
    }
    const outcome seen[] = {review(compare_loops(&list, 1, NULL)), review(compare_boundaries(&list, 1, NULL))};
    for (size_t i = 0; i < 2; i++) {
        ck_assert_double_ge(seen[i].weaker, 15);
        ck_assert_double_ge(seen[i].weaker, 3 * seen[i].stronger);
    }
    assert_parts_agree(list.maps[0], 0.5);
    free_maps(&list);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, disjoint_parts_of_one_map_agree, 0, 2);
    tcase_add_loop_test(tests, overdispersed_replicates_agree, 0, 2);
    tcase_add_test(tests, bias_and_decay_are_no_change);
    tcase_add_test(tests, halved_loops_are_found);
    tcase_add_test(tests, fewer_crossing_contacts_make_a_boundary_stronger);
    tcase_add_test(tests, a_bin_that_one_map_lacks_is_left_out_of_both);
    tcase_add_test(tests, maps_are_compared_at_the_resolution_they_were_opened_at);
    tcase_add_test(tests, the_ends_of_a_chromosome_are_no_boundaries);
    tcase_add_test(tests, unfit_maps_are_refused);
    tcase_add_test(tests, the_thread_count_leaves_no_trace);
    if (have_shared_data()) tcase_add_test(tests, a_ctcf_mutant_has_weaker_loops_and_boundaries);
}
