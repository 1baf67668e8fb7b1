/* Curves and paired tests, worked out by hand and against their naive definitions. */
#include "analysis/evaluation/lists.h"
#include "core/random.h"
#include "stats/ranking.h"

START_TEST(curves_list_their_corners)
{
    giloop_labels *labels = LIST({0, 0, 5, NAN}, {0, 1, 9, NAN}, {0, 3, 8, NAN});
    giloop_labels *scored = LIST({0, 0, 5, 0.9}, {0, 0, 6, 0.8}, {0, 0, 7, 0.7}, {0, 1, 9, 0.5}, {0, 2, 9, 0.5});
    results got;
    ASSERT_OK(giloop_loops_curve(test_ctx, scored, labels, NULL, &got.table, &got.metrics));
    ASSERT_COLUMN(got.table, "threshold", 0.9, 0.7, 0.5);
    ASSERT_COLUMN(got.table, "calls", 1, 3, 5);
    ASSERT_COLUMN(got.table, "precision", 1, 1.0 / 3, 0.4);
    ASSERT_COLUMN(got.table, "recall", 1.0 / 3, 1.0 / 3, 2.0 / 3);
    ASSERT_COLUMN(got.table, "f1", 0.5, 1.0 / 3, 0.5);
    /* Ten bins hold 7 + 6 + ... + 1 pixels from three bins out. The labels outrank 25, 22.5 and 11 of the others. */
    ASSERT_FIGURE(got.metrics, "pixels", 28);
    ASSERT_COLUMN(got.table, "false_positive_rate", 0, 2.0 / 25, 3.0 / 25);
    ASSERT_FIGURE(got.metrics, "roc_auc", (25 + 22.5 + 11) / 75);
    release(&got);

    giloop_labels *empty = make_list(NULL, 0);
    ASSERT_FAILS(giloop_loops_curve(test_ctx, empty, labels, NULL, &got.table, NULL), GILOOP_ERR_MISMATCH, "no rows");
    ck_assert_ptr_null(got.table);
    set_option("chrom", "1");
    ASSERT_OK(giloop_loops_curve(test_ctx, empty, labels, test_opts, &got.table, &got.metrics));
    ck_assert_uint_eq(giloop_table_rows(got.table), 0);
    ASSERT_FIGURE(got.metrics, "pr_auc", 0);
    ASSERT_FIGURE(got.metrics, "roc_auc", 0.5);
    release(&got);
    giloop_labels_free(empty);
    giloop_labels_free(scored);
    giloop_labels_free(labels);
}
END_TEST

START_TEST(overlapping_regions_count_each_pixel_once)
{
    enum { SIDE = 28, NEAREST = 3, FARTHEST = 8 };
    static const int REGIONS[][2] = {{0, 12}, {0, 9}, {2, 10}, {6, 18}, {7, 20}, {22, 28}};
    loop all[MOST_LOOPS];
    size_t count = 0;
    double inside = 0;
    for (int row = 0; row < SIDE; row++)
        for (int column = row + 1; column < SIDE; column++) {
            bool is_inside = false;
            for (size_t i = 0; i < GIL_COUNT(REGIONS); i++) is_inside |= REGIONS[i][0] <= row && column < REGIONS[i][1];
            inside += is_inside && column - row >= NEAREST && column - row <= FARTHEST;
            all[count++] = (loop){0, row, column, 1};
        }
    giloop_labels *list = make_list(all, count);
    giloop_figures *metrics;
    set_option("region", "1:70k-200k,1:0-120k,1:0-90k,chr1:20k-100k,1:60k-180k,1:220k-280k");
    set_option("max_distance", "85k");
    ASSERT_OK(giloop_loops_evaluate(test_ctx, list, list, test_opts, &metrics));
    ASSERT_FIGURE(metrics, "scored", inside);
    ASSERT_FIGURE(metrics, "pixels", inside);
    giloop_figures_free(metrics);
    giloop_labels_free(list);
}
END_TEST

START_TEST(ranking_is_stable_for_any_scores)
{
    const double odd[] = {0.0, -0.0, INFINITY, -INFINITY, 5e-324, -5e-324, 1, 1 + 0x1p-52};
    gil_random random = gil_random_stream(1, 1);
    gil_ranking ranking = {0};
    for (int i = 0; i < 5000; i++) {
        const double wide = ldexp(gil_random_uniform(&random) - 0.5, (int)gil_random_below(&random, 2000) - 1000);
        ASSERT_OK(gil_ranking_add(test_ctx, &ranking, i % 2 ? odd[gil_random_below(&random, 8)] : wide, false));
    }
    ASSERT_OK(gil_ranking_sort(test_ctx, &ranking));
    for (const gil_ranked *item = ranking.items + 1; item < ranking.items + ranking.count; item++)
        ck_assert(item[-1].score > item->score || (item[-1].score == item->score && item[-1].index < item->index));
    free(ranking.items);
}
END_TEST

static giloop_figures *test_differences(const double *differences, size_t count)
{
    static const double ZEROS[MOST_LOOPS];
    giloop_figures *metrics;
    ASSERT_OK(giloop_signed_rank_test(test_ctx, count, differences, ZEROS, &metrics));
    return metrics;
}

START_TEST(signed_ranks_match_published_values)
{
    /* Darwin's maize, the example in SciPy's manual. */
    static const double MAIZE[] = {6, 8, 14, 16, 23, 24, 28, 29, 41, -48, 49, 56, 60, -67, 75};
    giloop_figures *metrics = test_differences(MAIZE, GIL_COUNT(MAIZE));
    ASSERT_FIGURE(metrics, "statistic", 24);
    ASSERT_FIGURE(metrics, "p_value", 1352.0 / 32768);
    ASSERT_FIGURE(metrics, "p_first_greater", 676.0 / 32768);
    ASSERT_FIGURE(metrics, "second_wins", 2);
    giloop_figures_free(metrics);

    /* Ranks 1.5, 1.5 and 3: three of the eight ways to sign them sum to 4.5 or more. */
    metrics = test_differences((const double[]){0, 1, -1, 2}, 4);
    ASSERT_FIGURE(metrics, "statistic", 1.5);
    ASSERT_FIGURE(metrics, "p_first_greater", 3.0 / 8);
    giloop_figures_free(metrics);

    /* Sixteen tied wins: the sum is 136, against a mean of 68 and a deviation of 17. */
    double same[20] = {0};
    metrics = test_differences(same, 20);
    ASSERT_FIGURE(metrics, "p_value", 1);
    giloop_figures_free(metrics);
    for (int i = 0; i < 16; i++) same[i] = 0.25;
    metrics = test_differences(same, 20);
    ASSERT_FIGURE(metrics, "exact", 0);
    ASSERT_FIGURE(metrics, "p_value", erfc(4 / sqrt(2)));
    giloop_figures_free(metrics);

    same[3] = NAN;
    ASSERT_FAILS(giloop_signed_rank_test(test_ctx, 20, same, same, &metrics), GILOOP_ERR_ARGUMENT, "pair 3");
    ASSERT_FAILS(giloop_signed_rank_test(test_ctx, 0, same, same, &metrics), GILOOP_ERR_ARGUMENT, "no pairs");
}
END_TEST

START_TEST(models_are_paired_by_part)
{
    giloop_labels *labels = LIST({0, 95, 110, NAN}, {0, 300, 310, NAN}, {0, 320, 330, NAN}, {2, 0, 9, NAN});
    giloop_labels *first = LIST({0, 95, 110, 0.1}, {0, 150, 160, 0.9}, {0, 300, 310, 0.5});
    giloop_labels *second = LIST({0, 90, 110, 0.9}, {0, 95, 110, 0.1}, {2, 0, 9, 0.3});
    results got;
    set_option("part_size", "1M");
    ASSERT_OK(giloop_loops_paired_test(test_ctx, first, second, labels, test_opts, &got.table, &got.metrics));
    ASSERT_OK(giloop_table_write(test_ctx, got.table, scratch_path("parts")));
    ck_assert_str_eq(read_file(scratch_path("parts"), NULL), "#chrom\tstart\tend\tlabels\tfirst\tsecond\n"
                                                             "chr1\t0\t1000000\t1\t1\t0.5\n"
                                                             "chr1\t3000000\t4000000\t2\t0.5\t0\n"
                                                             "a<b&\"c\",d\t0\t1000000\t1\t0\t1\n");
    ASSERT_FIGURE(got.metrics, "statistic", 3);
    release(&got);
    ASSERT_OK(giloop_loops_paired_test(test_ctx, first, second, labels, test_opts, NULL, &got.metrics));
    ASSERT_FIGURE(got.metrics, "first_wins", 2);
    release(&got);
    giloop_labels_free(second);
    giloop_labels_free(first);
    giloop_labels_free(labels);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, curves_list_their_corners);
    tcase_add_test(tests, overlapping_regions_count_each_pixel_once);
    tcase_add_test(tests, ranking_is_stable_for_any_scores);
    tcase_add_test(tests, signed_ranks_match_published_values);
    tcase_add_test(tests, models_are_paired_by_part);
}
