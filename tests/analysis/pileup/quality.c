/* The summary of a run. */
#include "loops/fixture.h"

#include <giloop/pileup.h>
#include <giloop/quality.h>

#include <stdio.h>
#include <string.h>

static char last_warning[1024];

static void keep_warning(void *, int32_t level, const char *line)
{
    if (level == GILOOP_LOG_WARNING) snprintf(last_warning, sizeof last_warning, "%s", line);
}

START_TEST(figures_are_those_of_the_sampled_chromosome)
{
    /* Only "c" is both within a twentieth of the whole and over a fortieth. */
    fixture f = simulate("a 40000000\nb 200000\nc 2200000\nd 3000000", "10kb", "5M", "1");
    giloop_loops *loops;
    giloop_labels *labels;
    giloop_figures *metrics;
    giloop_pileup *pileup;
    double depth, total;
    set_option("threshold", "0.1");
    ASSERT_OK(giloop_loops_call(test_ctx, NULL, f.matrix, NULL, test_opts, &loops));
    ASSERT_OK(giloop_quality_loops(test_ctx, f.matrix, loops, test_opts, &metrics));
    ck_assert_double_eq(giloop_figures_value(metrics, "calls"), (double)giloop_loops_count(loops));
    ck_assert_double_eq(giloop_figures_value(metrics, "chosen_bp"), 45400000);
    ck_assert_double_eq(giloop_figures_value(metrics, "sample_chroms"), 1);
    ck_assert_double_eq_tol(giloop_figures_value(metrics, "sample_bp"), 2100000, 100001);
    ck_assert_double_eq(giloop_figures_value(metrics, "empty_reason"), GILOOP_NOT_EMPTY);
    ASSERT_OK(giloop_matrix_depth(test_ctx, f.matrix, 2, 10000, &depth));
    ck_assert_double_eq_tol(giloop_figures_value(metrics, "depth"), depth, 1e-6);
    ASSERT_OK(giloop_matrix_totals(test_ctx, f.matrix, 2, 10000, NULL, &total, NULL));
    ck_assert_double_eq_tol(giloop_figures_value(metrics, "sample_contacts"), total, total / 100);

    set_option("chrom", "c");
    ASSERT_OK(giloop_loops_as_labels(test_ctx, loops, &labels));
    ASSERT_OK(giloop_pileup_loops(test_ctx, f.matrix, labels, test_opts, &pileup));
    static const char *const SHARED[] = {"piled", "centre", "z_score", "p2ll"};
    for (size_t i = 0; i < sizeof SHARED / sizeof *SHARED; i++)
        ck_assert_double_eq(giloop_figures_value(metrics, SHARED[i]),
                            giloop_figures_value(giloop_pileup_figures(pileup), SHARED[i]));

    fixture other = simulate("a 1000000", "10kb", "1k", "1");
    giloop_figures_free(metrics);
    ASSERT_FAILS(giloop_quality_loops(test_ctx, other.matrix, loops, NULL, &metrics), GILOOP_ERR_MISMATCH, "not made");
    giloop_pileup_free(pileup);
    giloop_labels_free(labels);
    giloop_loops_free(loops);
    fixture_free(&other);
    fixture_free(&f);
}
END_TEST

static double summarise(bool of_loops, const char *resolution, const char *contacts, const char *metric)
{
    fixture f = simulate("a 3000000\nb 1000000", resolution, contacts, "1");
    giloop_loops *loops = NULL;
    giloop_domains *domains = NULL;
    giloop_figures *metrics;
    giloop_context_set_log(test_ctx, keep_warning, NULL);
    ASSERT_OK(of_loops ? giloop_loops_call(test_ctx, NULL, f.matrix, NULL, test_opts, &loops)
                       : giloop_domains_call(test_ctx, NULL, f.matrix, test_opts, &domains));
    *last_warning = '\0';
    ASSERT_OK(of_loops ? giloop_quality_loops(test_ctx, f.matrix, loops, test_opts, &metrics)
                       : giloop_quality_domains(test_ctx, f.matrix, domains, test_opts, &metrics));
    const double value = giloop_figures_value(metrics, metric);
    giloop_figures_free(metrics);
    giloop_domains_free(domains);
    giloop_loops_free(loops);
    fixture_free(&f);
    return value;
}

static void assert_reason(bool of_loops, const char *contacts, int reason, const char *words)
{
    ck_assert_double_eq(summarise(of_loops, "10kb", contacts, "empty_reason"), reason);
    ck_assert_msg(strstr(last_warning, words), "%s", last_warning);
}

START_TEST(an_empty_result_has_its_reason)
{
    const bool of_loops = _i;
    set_option("threshold", "1");
    set_option("strictness", "10");
    set_option("region", "a:1000000-1020000");
    assert_reason(of_loops, "400k", GILOOP_EMPTY_TOO_SHORT, "too short");
    set_option("region", "a:1000000-1050000");
    assert_reason(of_loops, "400k", GILOOP_EMPTY_THRESHOLD, of_loops ? "threshold" : "strictness");
    assert_reason(of_loops, "8k", GILOOP_EMPTY_TOO_SHALLOW, "too shallow");
    set_option("blacklist", write_text("blacklist", "a 900000 1100000\n"));
    assert_reason(of_loops, "400k", GILOOP_EMPTY_MASKED, "blacklisted");
}
END_TEST

START_TEST(a_masked_chromosome_does_not_stand_for_the_map)
{
    set_option("threshold", "1");
    set_option("blacklist", write_text("blacklist", "b 0 1000000\n"));
    assert_reason(true, "400k", GILOOP_EMPTY_THRESHOLD, "threshold");
}
END_TEST

START_TEST(the_recommended_resolution_follows_depth_and_what_the_map_gives)
{
    ck_assert_double_eq(summarise(true, "5kb", "400k", "recommended_resolution"), 10000);
    ck_assert_double_eq(summarise(true, "5kb", "4M", "recommended_resolution"), 5000);
    ck_assert_double_eq(summarise(true, "25kb", "4M", "recommended_resolution"), 25000);
    ck_assert_double_eq(summarise(false, "10kb", "8k", "recommended_resolution"), 10000);
    ck_assert_double_gt(summarise(false, "10kb", "1M", "strength"), 1.2);
    ck_assert_str_eq(last_warning, "");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, figures_are_those_of_the_sampled_chromosome);
    tcase_add_loop_test(tests, an_empty_result_has_its_reason, 0, 2);
    tcase_add_test(tests, a_masked_chromosome_does_not_stand_for_the_map);
    tcase_add_test(tests, the_recommended_resolution_follows_depth_and_what_the_map_gives);
}
