/* Tail probabilities, and their adjustment for many tests. */
#ifndef GIL_STATS_DISTRIBUTIONS_H
#define GIL_STATS_DISTRIBUTIONS_H

#include "core/context.h"

/* The chance that a chi-squared variable of one degree of freedom exceeds `value`. */
double gil_chi_squared_tail(double value);
/* The same for an F variable of 1 and `degrees` degrees of freedom. */
double gil_f_tail(double value, double degrees);
/* The chance of `successes` or more, in that many trials and `failures` more. The counts need not be whole. */
double gil_binomial_tail(double successes, double failures, double chance);
/* Benjamini and Hochberg's false discovery rates. A NaN is no test, and stays NaN. */
giloop_status gil_adjust_p_values(giloop_context *ctx, const double *p_values, size_t count, double *rates);

#endif
