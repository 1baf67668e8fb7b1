#include "stats/distributions.h"

#include "core/memory.h"
#include "core/sort.h"

#include <math.h>

enum { MOST_TERMS = 5000 };

double gil_chi_squared_tail(double value)
{
    return erfc(sqrt(fmax(value, 0) / 2));
}

/* lgamma() would write the global `signgam`. */
static double log_gamma(double x)
{
    int sign;
    return lgamma_r(x, &sign);
}

/* The regularised incomplete beta function by its continued fraction (DLMF 8.17.22), which converges quickly for
 * x < (a + 1) / (a + b + 2). `rest` is 1 - x. */
static double incomplete_beta(double a, double b, double x, double rest)
{
    double fraction = 1, numerators = 1, denominators = 0;
    for (int term = 1; term < MOST_TERMS; term++) {
        const double m = floor(term / 2.0);
        const double step = x * (term % 2 ? -(a + m) * (a + b + m) : m * (b - m)) / ((a + term - 1) * (a + term));
        denominators = 1 / (1 + step * denominators);
        numerators = 1 + step / numerators;
        fraction *= numerators * denominators;
        if (term % 2 && fabs(numerators * denominators - 1) < 1e-14) break;
    }
    return exp(a * log(x) + b * log(rest) + log_gamma(a + b) - log_gamma(a) - log_gamma(b)) / (a * fraction);
}

static double beta_below(double a, double b, double x, double rest)
{
    return x < (a + 1) / (a + b + 2) ? incomplete_beta(a, b, x, rest) : 1 - incomplete_beta(b, a, rest, x);
}

double gil_binomial_tail(double successes, double failures, double chance)
{
    if (!(successes > 0 && chance < 1)) return 1;
    return beta_below(successes, failures + 1, chance, 1 - chance);
}

double gil_f_tail(double value, double degrees)
{
    if (!(value > 0)) return 1;
    return beta_below(degrees / 2, 0.5, degrees / (degrees + value), 1 / (1 + degrees / value));
}

typedef struct {
    double p;
    size_t index;
} test;

static int by_p_value(const void *left, const void *right)
{
    return GIL_ORDER(((const test *)left)->p, ((const test *)right)->p);
}

giloop_status gil_adjust_p_values(giloop_context *ctx, const double *p_values, size_t count, double *rates)
{
    test *tests;
    size_t tested = 0;
    GIL_CHECK(GIL_NEW(ctx, tests, count));
    for (size_t i = 0; i < count; i++) {
        rates[i] = NAN;
        if (!isnan(p_values[i])) tests[tested++] = (test){p_values[i], i};
    }
    const giloop_status status = gil_sort(ctx, tests, tested, sizeof *tests, by_p_value);
    double least = 1;
    for (size_t rank = tested; rank > 0; rank--) {
        least = fmin(least, tests[rank - 1].p * ((double)tested / (double)rank));
        rates[tests[rank - 1].index] = least;
    }
    free(tests);
    return status;
}
