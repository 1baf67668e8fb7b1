/* The metrics of a ranking, worked out by hand. */
#include "loops/fixture.h"

#include <math.h>

static const char LABELS[] = "1 0 10000 1 100000 110000\n"
                             "1 2000 4000 1 102000 104000\n" /* The same pixel again. */
                             "1 200000 210000 1 300000 310000\n"
                             "1 400000 410000 1 500000 510000\n"
                             "1 600000 610000 1 900000 910000\n"
                             "2 0 10000 2 100000 110000\n";
/* A hit; a hit tied with a miss; two rows beside one label; and a row too near the diagonal. */
static const char SCORED[] = "chr1 0 10000 chr1 100000 110000 . 0.9\n"
                             "chr1 200000 210000 chr1 300000 310000 . 0.5\n"
                             "chr1 700000 710000 chr1 800000 810000 . 0.5\n"
                             "chr1 410000 420000 chr1 500000 510000 . 0.4\n"
                             "chr1 390000 400000 chr1 510000 520000 . 0.3\n"
                             "chr1 0 10000 chr1 10000 20000 . 1\n";

START_TEST(figures_have_their_definitions)
{
    giloop_labels *labels;
    ASSERT_OK(giloop_labels_read(test_ctx, write_text("labels", LABELS), NULL, &labels));
    ck_assert_double_eq(judge(SCORED, labels, "labels"), 4);
    ck_assert_double_eq(judge(SCORED, labels, "scored"), 5);
    ck_assert_double_eq_tol(judge(SCORED, labels, "pr_auc"), (1 + 2.0 / 3) / 4, 1e-12);
    ck_assert_double_eq_tol(judge(SCORED, labels, "best_f1"), 4.0 / 7, 1e-12);
    ck_assert_double_eq(judge(SCORED, labels, "threshold"), 0.5);
    ck_assert_double_eq(judge(SCORED, labels, "supported"), 3);
    ck_assert(isnan(judge(SCORED, labels, "beauty")));
    set_option("chrom", "1,2");
    ck_assert_double_eq(judge(SCORED, labels, "labels"), 5);
    set_option("region", "chr1:0-350000");
    ck_assert_double_eq(judge(SCORED, labels, "pr_auc"), 1);

    giloop_figures *figures;
    ASSERT_FAILS(giloop_loops_evaluate(test_ctx, labels, labels, test_opts, &figures), GILOOP_ERR_FORMAT, "no scores");
    set_option("chrom", NULL);
    set_option("region", "chr3");
    ASSERT_FAILS(giloop_loops_evaluate(test_ctx, labels, labels, test_opts, &figures), GILOOP_ERR_MISMATCH, "(chr3)");
    giloop_labels_free(labels);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, figures_have_their_definitions);
}
