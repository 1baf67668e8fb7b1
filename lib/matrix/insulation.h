/* The diamond insulation score. */
#ifndef GIL_MATRIX_INSULATION_H
#define GIL_MATRIX_INSULATION_H

#include "matrix/band.h"

/* For each of bins `first` to `end` - 1 of a fitted band: the mean of the contacts, each over its two bins' `divisors`,
 * between the `window` bins that end with it and the `window` that start with it, without diagonals 0 and 1, and within
 * those bins. NaN where the bin is masked or most of the pixels are missing. The band needs 2 * window - 1 diagonals.
 */
giloop_status gil_band_insulation(giloop_context *ctx, const gil_band *band, const float *divisors, uint32_t first,
                                  uint32_t end, uint32_t window, double *scores);

#endif
