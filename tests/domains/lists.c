#include "domains/fixture.h"

START_TEST(a_list_is_sorted_levelled_and_written)
{
    giloop_domains *domains = domains_from("\xEF\xBB\xBF"
                                           "chrom start end\r\nchr1 20 30\r\nchr2 5 9\r\nchr1 10 50\r\nchr1 10 30\r\n"
                                           "\r\nchr1 40 70\r\nchr1 40 70\r\nchr1 45 50\r\n");
    ASSERT_OK(giloop_domains_write(test_ctx, domains, GILOOP_DOMAINS, scratch_path("out")));
    ck_assert_str_eq(read_file(scratch_path("out"), NULL),
                     "chr1\t10\t50\tdomain1\tnan\t.\t1\nchr1\t10\t30\tdomain2\tnan\t.\t2\n"
                     "chr1\t20\t30\tdomain3\tnan\t.\t3\nchr1\t40\t70\tdomain4\tnan\t.\t1\n"
                     "chr1\t40\t70\tdomain5\tnan\t.\t1\nchr1\t45\t50\tdomain6\tnan\t.\t2\n"
                     "chr2\t5\t9\tdomain7\tnan\t.\t1\n");
    ck_assert_str_eq(giloop_domains_chrom_name(domains, 1), "chr2");
    double values[7];
    ASSERT_FAILS(giloop_domains_column(test_ctx, domains, GILOOP_DOMAINS, "size", values), GILOOP_ERR_ARGUMENT, "size");
    ASSERT_FAILS(giloop_domains_write(test_ctx, domains, 3, "out"), GILOOP_ERR_ARGUMENT, "no table 3");
    ASSERT_FAILS(giloop_domains_write(test_ctx, domains, GILOOP_TRACK, "out"), GILOOP_ERR_MISMATCH, "track");
    giloop_domains_free(domains);
}
END_TEST

START_TEST(arrays_make_a_list)
{
    const char *const names[] = {"X"};
    const uint32_t chroms[] = {0, 0};
    const int64_t starts[] = {300, 100}, ends[] = {400, 500};
    giloop_domains *domains;
    ASSERT_FAILS(giloop_domains_from_arrays(test_ctx, 1, names, 2, chroms, ends, starts, &domains), GILOOP_ERR_ARGUMENT,
                 "region 0 runs from 400 to 300");
    ASSERT_OK(giloop_domains_from_arrays(test_ctx, 1, names, 2, chroms, starts, ends, &domains));
    ASSERT_OK(giloop_domains_write_bedpe(test_ctx, domains, scratch_path("out")));
    ck_assert_str_eq(read_file(scratch_path("out"), NULL),
                     "#chr1\tx1\tx2\tchr2\ty1\ty2\tname\tscore\tstrand1\tstrand2\tcolor\tlevel\n"
                     "X\t100\t500\tX\t100\t500\tdomain1\tnan\t.\t.\t255,255,0\t1\n"
                     "X\t300\t400\tX\t300\t400\tdomain2\tnan\t.\t.\t255,255,0\t2\n");
    giloop_domains_free(domains);
}
END_TEST

START_TEST(boundaries_and_domains_are_matched_once)
{
    /* Boundaries 100, 202, 300, 500 and 110, 200, 310, 400, 900. The second chromosome is not scored. */
    giloop_domains *called = domains_from("chr1 100 200\nchr1 204 300\nchr1 100 300\nchr1 300 500\n");
    giloop_domains *known = domains_from("1 110 200\n1 200 310\n1 400 900\n2 0 100\n");
    giloop_figures *metrics;
    set_option("tolerance", "10");
    ASSERT_OK(giloop_domains_evaluate(test_ctx, called, known, test_opts, &metrics));
    ck_assert_double_eq(giloop_figures_value(metrics, "precision"), 3.0 / 4);
    ck_assert_double_eq(giloop_figures_value(metrics, "recall"), 3.0 / 5);
    ck_assert_double_eq(take_metric(metrics, "domain_f1"), 4.0 / 7);
    set_option("max_level", "1");
    set_option("region", "chr1:0-350");
    ASSERT_OK(giloop_domains_evaluate(test_ctx, called, known, test_opts, &metrics));
    ck_assert_double_eq(take_metric(metrics, "f1"), 4.0 / 5);
    giloop_domains_free(known);
    known = domains_from("chr7 1 2\n");
    ASSERT_FAILS(giloop_domains_evaluate(test_ctx, called, known, NULL, &metrics), GILOOP_ERR_MISMATCH, "chr7");
    giloop_domains_free(known);
    giloop_domains_free(called);
}
END_TEST

START_TEST(peaks_match_exactly_or_within_a_bin)
{
    /* Boundary bins 1, 5 and 9; peak bins 1, 4, 6 and 12. */
    giloop_domains *called = domains_from("chr1 100 500\nchr1 500 900\n");
    giloop_domains *peaks = domains_from("chr1 90 130\nchr1 150 160\nchr1 400 410\nchr1 650 660\nchr1 1200 1210\n");
    giloop_figures *metrics;
    set_option("resolution", "100");
    ASSERT_OK(giloop_domains_match_peaks(test_ctx, called, peaks, test_opts, &metrics));
    ck_assert_double_eq(giloop_figures_value(metrics, "exact_precision"), 1.0 / 3);
    ck_assert_double_eq(giloop_figures_value(metrics, "exact_recall"), 1.0 / 4);
    ck_assert_double_eq(giloop_figures_value(metrics, "extended_precision"), 2.0 / 3);
    ck_assert_double_eq(take_metric(metrics, "extended_recall"), 3.0 / 4);
    giloop_domains_free(peaks);
    giloop_domains_free(called);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_list_is_sorted_levelled_and_written);
    tcase_add_test(tests, arrays_make_a_list);
    tcase_add_test(tests, boundaries_and_domains_are_matched_once);
    tcase_add_test(tests, peaks_match_exactly_or_within_a_bin);
}
