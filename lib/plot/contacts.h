/* A stretch of a map as a heat map. */
#ifndef GIL_PLOT_CONTACTS_H
#define GIL_PLOT_CONTACTS_H

#include "matrix/selection.h"
#include "plot/heat.h"

typedef struct {
    uint32_t chrom, bin_bp;
    int64_t start, end;
} gil_shown_stretch;

/* The one stretch that the selection names, cut to its chromosome. It has no bin size yet. */
giloop_status gil_stretch_choose(giloop_context *ctx, const gil_selection *selection, gil_shown_stretch *stretch);
/* Sets the bin size to draw it at. Reads "resolution". */
giloop_status gil_stretch_choose_bin(giloop_context *ctx, const giloop_matrix *matrix, const gil_settings *settings,
                                     gil_shown_stretch *stretch);
/* Reads "show". Free the heat map's values even when this fails. `depth` is NULL, or receives the chromosome's.
 * `fitted` is NULL, or the chromosome's fit, which spares reading the rest where its bins and width will do. */
giloop_status gil_contacts_read(giloop_context *ctx, const gil_selection *selection, const gil_band *fitted,
                                gil_shown_stretch stretch, const gil_settings *settings, gil_heat *heat, double *depth);

#endif
