/* The parts of gil_band_fit() that stand alone. */
#ifndef GIL_MATRIX_ESTIMATES_H
#define GIL_MATRIX_ESTIMATES_H

#include "matrix/band.h"

/* Leaves room to add up and scale values in single precision. */
#define GIL_MAX_VALUE 1e24

/* How many diagonals the estimates rest on, and how many of those a band has. */
uint32_t gil_fitted_width(uint32_t bin_bp);
uint32_t gil_band_fitted_width(const gil_band *band);
/* Adds each bin's contacts on those diagonals, but for the first two, to `sums`. */
giloop_status gil_band_coverage(giloop_context *ctx, const gil_band *band, double *sums);
/* Divides values that are not counts by the worth of one contact, and says what that was. */
giloop_status gil_band_rescale(giloop_context *ctx, gil_band *band, gil_scaling *scaling);
giloop_status gil_band_scale(giloop_context *ctx, gil_band *band, gil_scaling scaling);
/* Makes NaN of the pixels of masked bins and lacking diagonals. */
giloop_status gil_band_blank(giloop_context *ctx, gil_band *band);
/* If the coverage of an unfitted band shows captured stretches, masks all else and counts their bins; 0 otherwise. The
 * fit would take such stretches for wild bins, and mask them instead. */
giloop_status gil_band_keep_captured(giloop_context *ctx, gil_band *band, uint32_t *captured_bins);
/* Sets the clump size of a fitted band. Only a sparse one can show it: in a deep one, real structure adds as much. */
giloop_status gil_band_measure_clumps(giloop_context *ctx, gil_band *band);
/* For a band whose values are no multiples of one unit. Refuses logarithms, and observed over expected. */
giloop_status gil_band_refuse_transforms(giloop_context *ctx, const gil_band *band);

/* Runs a task for each block of a band's rows, on the workers. */
typedef giloop_status (*gil_rows_fn)(giloop_context *ctx, void *job, uint32_t first, uint32_t end);
giloop_status gil_band_each_block(giloop_context *ctx, const gil_band *band, gil_rows_fn task, void *job);

/* Sets expected[from] to expected[count - 1] from the contacts and exposure (the sum of bias products) of diagonals 0
 * to count - 1: to their ratio where contacts are many, and to a smooth curve where they are few. */
giloop_status gil_decay_fit(giloop_context *ctx, const double *contacts, const double *exposure, uint32_t from,
                            uint32_t count, float *expected);

/* Reorders `values`, of which there is at least one. */
double gil_median(double *values, size_t count);

#endif
