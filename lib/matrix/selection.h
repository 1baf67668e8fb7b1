/* The parts of a map that a call works on: the options "chrom", "region" and "blacklist". */
#ifndef GIL_MATRIX_SELECTION_H
#define GIL_MATRIX_SELECTION_H

#include "core/options.h"
#include "matrix/band.h"

typedef struct {
    const giloop_matrix *matrix;
    gil_intervals chosen;    /* Empty for everything. */
    gil_intervals blacklist; /* Empty if it is the map's. */
} gil_selection;

/* Unset options are as the map was opened with. A name that the map lacks is an error. Free the selection even when
 * this fails. */
giloop_status gil_selection_read(giloop_context *ctx, const giloop_matrix *matrix, const gil_settings *settings,
                                 gil_selection *selection);
void gil_selection_free(gil_selection *selection);

const gil_intervals *gil_selection_blacklist(const gil_selection *selection);
/* The chosen stretches of a chromosome, in order of start; none if it is left out. */
const gil_interval *gil_selection_on(const gil_selection *selection, uint32_t chrom, size_t *count);
/* The summed length of the chromosomes that have one. */
uint64_t gil_selection_length(const gil_selection *selection);
/* The whole chromosome's band, with the blacklist masked, and fitted. */
giloop_status gil_selection_band(giloop_context *ctx, const gil_selection *selection, uint32_t chrom, uint32_t bin_bp,
                                 uint32_t width, gil_band *band);
/* The same, but not yet fitted. */
giloop_status gil_selection_counts(giloop_context *ctx, const gil_selection *selection, uint32_t chrom, uint32_t bin_bp,
                                   uint32_t width, gil_band *band);
/* Sets `value` in `marks` for every bin that overlaps one of the intervals. */
void gil_mark_bins(const gil_band *band, const gil_interval *intervals, size_t count, uint8_t value, uint8_t *marks);

#endif
