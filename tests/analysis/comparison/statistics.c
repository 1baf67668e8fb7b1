/* The distributions beside SciPy 1.17, and the test on counts drawn from its own model. */
#include "support/support.h"

#include "analysis/comparison/statistics.h"
#include "core/random.h"
#include "stats/distributions.h"

#include <math.h>
#include <stdlib.h>

START_TEST(tails_agree_with_scipy)
{
    /* f.sf(value, 1, degrees) and chi2.sf(value, 1). */
    static const double F[][3] = {{1e-06, 3, 0.999264894969},       {0.5, 1, 0.608173447969},
                                  {2.9, 2.5, 0.205058783724},       {3.1, 40, 0.0859366639929},
                                  {4, 100000, 0.0455029634575},     {2.5, 3e+06, 0.113846403428},
                                  {30, 7.3, 0.000805958365887},     {200, 60, 9.14715886755e-21},
                                  {1000, 5000, 3.07581923792e-200}, {1e+08, 2, 9.99999985e-09}};
    static const double CHI[][2] = {
        {0.01, 0.920344325446}, {3.84, 0.0500435212487}, {50, 1.53745979443e-12}, {1200, 6.09956881481e-263}};
    for (size_t i = 0; i < GIL_COUNT(F); i++) ck_assert_double_eq_tol(gil_f_tail(F[i][0], F[i][1]) / F[i][2], 1, 1e-7);
    for (size_t i = 0; i < GIL_COUNT(CHI); i++)
        ck_assert_double_eq_tol(gil_chi_squared_tail(CHI[i][0]) / CHI[i][1], 1, 1e-10);
    ck_assert(gil_f_tail(0, 3) == 1 && gil_f_tail(INFINITY, 3) == 0 && gil_chi_squared_tail(-1e-9) == 1);
}
END_TEST

START_TEST(rates_agree_with_scipy)
{
    /* false_discovery_control() */
    const double p[] = {0.04, 0.001, 0.03, 0.5, 0.03, 0.012, NAN}, wanted[] = {0.048, 0.006, 0.045, 0.5, 0.045, 0.036};
    double rates[GIL_COUNT(p)];
    ASSERT_OK(gil_adjust_p_values(test_ctx, p, GIL_COUNT(p), rates));
    for (size_t i = 0; i < GIL_COUNT(wanted); i++) ck_assert_double_eq_tol(rates[i], wanted[i], 1e-15);
    ck_assert(isnan(rates[GIL_COUNT(wanted)]));
}
END_TEST

static double p_of_one_site(gil_site_count *items, uint32_t first_count, uint32_t map_count)
{
    gil_tests tests = {0};
    ASSERT_OK(gil_test_sites(test_ctx, &(gil_count_table){1, first_count, map_count, .items = items}, &tests));
    const double p = tests.p_values[0];
    free(tests.p_values);
    return p;
}

START_TEST(without_replicates_it_is_the_g_test_of_a_two_by_two_table)
{
    /* chi2_contingency([[60, 200], [11, 90]], correction=False, lambda_="log-likelihood") */
    gil_site_count pair[] = {{60, 20, 200}, {11, 9, 90}};
    ck_assert_double_eq_tol(p_of_one_site(pair, 1, 2), 0.00617899760113, 1e-9);
}
END_TEST

START_TEST(evidence_against_the_summed_counts_is_none)
{
    /* One deep replicate puts the first group's sum above the second's, though its others lie far below. */
    gil_site_count site[] = {{30000, 10000, 1e5}, {10, 100, 1e3},  {10, 100, 1e3},
                             {10, 100, 1e3},      {200, 100, 1e3}, {200, 100, 1e3}};
    ck_assert_double_eq(p_of_one_site(site, 4, 6), 1);
}
END_TEST

/* Whole loops vary between replicates here, each by its own amount, as they may in life. */
START_TEST(p_values_hold_when_dispersions_differ)
{
    enum { SITES = 4000, MAPS = 5 };
    static const double DEPTHS[MAPS] = {1, 3, 0.5, 0.3, 1};
    gil_count_table table = {SITES, 2, MAPS, .items = calloc((size_t)SITES * MAPS, sizeof(gil_site_count))};
    gil_random random = gil_random_stream(1, 0);
    for (size_t site = 0; site < SITES; site++) {
        const double mean = 40 * exp(1.5 * gil_random_normal(&random));
        const double spread = 0.15 * exp(0.3 * gil_random_normal(&random));
        for (size_t map = 0; map < MAPS; map++) {
            const double support = (double)gil_random_poisson(&random, 4 * mean * DEPTHS[map]) + 0.5;
            const double own = mean * DEPTHS[map] * exp(spread * gil_random_normal(&random));
            table.items[site * MAPS + map] =
                (gil_site_count){(double)gil_random_poisson(&random, own), support / 10, support};
        }
    }
    gil_tests tests = {0};
    ASSERT_OK(gil_test_sites(test_ctx, &table, &tests));
    double under_5_in_100 = 0, under_2_in_1000 = 0;
    for (size_t site = 0; site < SITES; site++) {
        under_5_in_100 += tests.p_values[site] < 0.05;
        under_2_in_1000 += tests.p_values[site] < 0.002;
    }
    ck_assert_double_eq_tol(under_5_in_100 / SITES, 0.05, 0.015);
    ck_assert_double_lt(under_2_in_1000 / SITES, 0.004);
    ck_assert_double_eq_tol(sqrt(tests.dispersion), 0.165, 0.04);
    free(tests.p_values);
    free(table.items);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, tails_agree_with_scipy);
    tcase_add_test(tests, rates_agree_with_scipy);
    tcase_add_test(tests, without_replicates_it_is_the_g_test_of_a_two_by_two_table);
    tcase_add_test(tests, evidence_against_the_summed_counts_is_none);
    tcase_add_test(tests, p_values_hold_when_dispersions_differ);
}
