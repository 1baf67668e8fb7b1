/* A chromosome's whole matrix, held as a band with every diagonal, and the steps from its counts to its eigenvectors.
 * Diagonals 0 and 1 take no part. */
#ifndef GIL_ANALYSIS_TRACKS_CIS_MATRIX_H
#define GIL_ANALYSIS_TRACKS_CIS_MATRIX_H

#include "matrix/band.h"

/* Turns the counts between bins `first` and `end` - 1 into observed over expected, in place, by the band's biases. */
giloop_status gil_cis_over_expected(giloop_context *ctx, gil_band *band, uint32_t first, uint32_t end);
/* Of those values less 1, with the top thousandth clipped: `count` x (`end` - `first`), each scaled by the root of its
 * eigenvalue, and NaN at masked bins. */
giloop_status gil_cis_eigenvectors(giloop_context *ctx, const gil_band *band, uint32_t first, uint32_t end, int count,
                                   double *vectors);

#endif
