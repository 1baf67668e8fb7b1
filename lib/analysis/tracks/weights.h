/* The balancing that tracks rest on. It is cooler's, so that they agree with those of cooltools. */
#ifndef GIL_ANALYSIS_TRACKS_WEIGHTS_H
#define GIL_ANALYSIS_TRACKS_WEIGHTS_H

#include "matrix/band.h"

/* Fills `divisors`, one for each bin of a fitted band, and NaN for a masked one. They are the weights that "balance"
 * names; else a cooler's "weight"; else those of iterative correction over the whole chromosome. That takes
 * `width` diagonals from the band, and reads the rest from the map. */
giloop_status gil_track_divisors(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, const gil_band *band,
                                 uint32_t width, float *divisors);

#endif
