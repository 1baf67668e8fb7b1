/* Matching, overlap, choice and distances, worked out by hand and against a naive matcher. */
#include "analysis/evaluation/lists.h"
#include "core/context.h"
#include "core/random.h"

START_TEST(recovery_takes_each_reference_loop_once)
{
    giloop_labels *reference = LIST({0, 10, 20, NAN}, {0, 30, 50, NAN}, {0, 60, 90, NAN}, {1, 10, 20, NAN});
    giloop_labels *calls = LIST({0, 11, 21, 0.9}, {0, 10, 20, 0.8}, {0, 30, 49, 0.7}, {0, 62, 90, 0.6});
    results got;
    ASSERT_OK(giloop_loops_match(test_ctx, calls, reference, NULL, &got.table, &got.metrics));
    ASSERT_COLUMN(got.table, "calls", 1, 3, 4);
    ASSERT_COLUMN(got.table, "threshold", 0.9, 0.7, 0.6);
    ASSERT_COLUMN(got.table, "recall", 1.0 / 3, 2.0 / 3, 2.0 / 3);
    ASSERT_COLUMN(got.table, "precision", 1, 2.0 / 3, 0.5);
    ASSERT_FIGURE(got.metrics, "f1", 4.0 / 7);
    release(&got);

    static const struct {
        const char *tolerance, *top;
        double matched;
    } CASES[] = {{"0", NULL, 1}, {"19k", NULL, 2}, {"20k", NULL, 3}, {"20k", "2", 1}};
    for (size_t i = 0; i < GIL_COUNT(CASES); i++) {
        set_option("tolerance", CASES[i].tolerance);
        set_option("top", CASES[i].top);
        ASSERT_OK(giloop_loops_match(test_ctx, calls, reference, test_opts, NULL, &got.metrics));
        ASSERT_FIGURE(got.metrics, "matched", CASES[i].matched);
        release(&got);
    }

    ASSERT_OK(giloop_loops_match(test_ctx, reference, calls, NULL, NULL, &got.metrics));
    ASSERT_FIGURE(got.metrics, "matched", 2);
    release(&got);
    ASSERT_FAILS(giloop_loops_match(test_ctx, reference, calls, NULL, &got.table, NULL), GILOOP_ERR_FORMAT,
                 "no scores");
    ASSERT_FAILS(giloop_loops_match(test_ctx, reference, calls, test_opts, NULL, NULL), GILOOP_ERR_FORMAT, "no scores");
    set_option("tolerance", "2M");
    ASSERT_FAILS(giloop_loops_match(test_ctx, calls, reference, test_opts, NULL, NULL), GILOOP_ERR_LIMIT, "1 Mb");
    giloop_labels_free(calls);
    giloop_labels_free(reference);
}
END_TEST

START_TEST(three_lists_fill_a_venn_diagram)
{
    /* The first loop is longer than max_distance, which limits nothing here unless it is set. */
    giloop_labels *a = LIST({0, 0, 900, 1}, {0, 10, 20, 1}, {0, 30, 40, 1}, {0, 50, 60, 1});
    giloop_labels *b = LIST({0, 10, 21, 1}, {0, 31, 40, 1}, {0, 70, 80, 1}, {0, 70, 80, 1}, {1, 10, 20, 1});
    giloop_labels *c = LIST({0, 9, 19, 1}, {0, 50, 60, 1}, {0, 71, 80, 1}, {0, 90, 99, 1}, {2, 1, 9, 1}, {2, 5, 9, 1});
    static const char *const NAMES[] = {"a",      "b",       "c",       "only_a",  "only_b",
                                        "only_c", "only_ab", "only_ac", "only_bc", "abc"};
    static const double COUNTS[] = {4, 5, 6, 1, 2, 3, 1, 1, 1, 1};
    giloop_figures *metrics;
    ASSERT_OK(giloop_loops_overlap(test_ctx, a, b, c, NULL, &metrics));
    for (size_t i = 0; i < GIL_COUNT(NAMES); i++) ASSERT_FIGURE(metrics, NAMES[i], COUNTS[i]);
    giloop_figures_free(metrics);

    giloop_labels *elsewhere = LIST({1, 10, 20, 1}), *chosen;
    ASSERT_FAILS(giloop_loops_overlap(test_ctx, a, elsewhere, NULL, NULL, &metrics), GILOOP_ERR_MISMATCH, "has chr2");
    set_option("max_distance", "2M");
    ASSERT_OK(giloop_loops_select(test_ctx, a, b, test_opts, &chosen));
    int64_t left;
    ck_assert_uint_eq(giloop_labels_count(chosen), 1);
    giloop_labels_arrays(chosen, NULL, &left, NULL, NULL);
    ck_assert_int_eq(left, 505000);
    giloop_labels_free(chosen);
    set_option("chrom", "chrX");
    ASSERT_FAILS(giloop_loops_select(test_ctx, a, NULL, test_opts, &chosen), GILOOP_ERR_MISMATCH, "no loop on chrX");
    giloop_labels_free(elsewhere);
    giloop_labels_free(c);
    giloop_labels_free(b);
    giloop_labels_free(a);
}
END_TEST

/* Scores fall with the index. */
static void draw_loops(gil_random *random, loop *loops, size_t count)
{
    for (size_t i = 0; i < count; i++)
        loops[i] = (loop){(uint32_t)i % 2, (double)gil_random_below(random, 15),
                          20.0 + (double)gil_random_below(random, 15), -(double)i};
}

static double naive_matches(const loop *takers, const loop *taken, size_t count, double reach)
{
    bool is_used[MOST_LOOPS] = {0};
    double matches = 0;
    for (size_t i = 0; i < count; i++) {
        double least = INFINITY;
        size_t nearest = 0;
        for (size_t k = 0; k < count; k++) {
            const double down = fabs(taken[k].left - takers[i].left), across = fabs(taken[k].right - takers[i].right);
            const double order = ((down + across) * 100 + taken[k].left) * 100 + taken[k].right;
            if (is_used[k] || taken[k].chrom != takers[i].chrom || fmax(down, across) > reach || order >= least)
                continue;
            least = order;
            nearest = k;
        }
        if (isinf(least)) continue;
        is_used[nearest] = true;
        matches++;
    }
    return matches;
}

START_TEST(matching_agrees_with_a_naive_search)
{
    gil_random random = gil_random_stream(1, (uint64_t)_i);
    const size_t count = 2 + gil_random_below(&random, MOST_LOOPS - 2);
    loop drawn[2][MOST_LOOPS];
    draw_loops(&random, drawn[0], count);
    draw_loops(&random, drawn[1], count);
    giloop_labels *a = make_list(drawn[0], count), *b = make_list(drawn[1], count), *alone;
    giloop_figures *metrics;
    ASSERT_OK(giloop_options_set_i64(test_ctx, test_opts, "tolerance", (int64_t)(_i % 4) * BIN_BP));
    const double matches = naive_matches(drawn[1], drawn[0], count, _i % 4);
    ASSERT_OK(giloop_loops_overlap(test_ctx, a, b, NULL, test_opts, &metrics));
    ASSERT_FIGURE(metrics, "only_ab", matches);
    ASSERT_FIGURE(metrics, "b", (double)count);
    giloop_figures_free(metrics);
    ASSERT_OK(giloop_loops_select(test_ctx, a, b, test_opts, &alone));
    ck_assert_double_eq((double)giloop_labels_count(alone), (double)count - matches);
    ASSERT_OK(giloop_loops_overlap(test_ctx, a, b, b, test_opts, &metrics));
    ASSERT_FIGURE(metrics, "abc", matches);
    ASSERT_FIGURE(metrics, "only_bc", (double)count - matches);
    giloop_figures_free(metrics);
    giloop_labels_free(alone);
    giloop_labels_free(b);
    giloop_labels_free(a);
}
END_TEST

START_TEST(distances_keep_the_longest_loops)
{
    giloop_labels *loops = LIST({0, 0, 1, 0.5}, {0, 0, 100, 0.5}, {0, 5, 104, 0.9}, {1, 0, 500, 0.5});
    results got;
    set_option("step", "1M");
    ASSERT_OK(giloop_loops_distances(test_ctx, loops, test_opts, &got.table, &got.metrics));
    ASSERT_COLUMN(got.table, "end", 1e6, 2e6, INFINITY);
    ASSERT_COLUMN(got.table, "loops", 2, 1, 1);
    ASSERT_COLUMN(got.table, "cumulative", 0.5, 0.75, 1);
    ASSERT_FIGURE(got.metrics, "mean", 1750000);
    ASSERT_FIGURE(got.metrics, "lower_quartile", 745000);
    ASSERT_FIGURE(got.metrics, "median", 995000);
    ASSERT_FIGURE(got.metrics, "maximum", 5e6);
    release(&got);
    set_option("top", "2");
    ASSERT_OK(giloop_loops_distances(test_ctx, loops, test_opts, NULL, &got.metrics));
    ASSERT_FIGURE(got.metrics, "mean", 500000);
    release(&got);
    set_option("step", "1");
    ASSERT_FAILS(giloop_loops_distances(test_ctx, loops, test_opts, &got.table, NULL), GILOOP_ERR_LIMIT, "million");
    giloop_labels_free(loops);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, recovery_takes_each_reference_loop_once);
    tcase_add_test(tests, three_lists_fill_a_venn_diagram);
    tcase_add_loop_test(tests, matching_agrees_with_a_naive_search, 0, 24);
    tcase_add_test(tests, distances_keep_the_longest_loops);
}
