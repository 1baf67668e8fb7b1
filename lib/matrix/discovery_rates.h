/* False discovery rates of the test of local enrichment, with every measured pixel of a band counted as one test. They
 * therefore do not depend on which pixels a caller picks. */
#ifndef GIL_MATRIX_DISCOVERY_RATES_H
#define GIL_MATRIX_DISCOVERY_RATES_H

#include "matrix/band.h"

/* P-values are rounded up to so many levels, which lie about a tenth apart near 1e-5. */
enum { GIL_P_LEVELS = 1733 };

/* Benjamini and Hochberg's rate at each level. Pixels with a z-score under 2.5 count as p = 1, which errs on the safe
 * side and spares nearly all exact tests. Free `rates`, even when this fails. */
giloop_status gil_discovery_rates(giloop_context *ctx, const gil_band *band, double **rates);
double gil_discovery_rate(const double *rates, double p_value);

#endif
