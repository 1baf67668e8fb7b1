/* A stretch of a map as a heat map. */
#ifndef GIL_PLOT_CONTACTS_H
#define GIL_PLOT_CONTACTS_H

#include "matrix/selection.h"
#include "plot/heat.h"

typedef struct {
    uint32_t chrom, bin_bp;
    int64_t start, end;
} gil_stretch;

/* The one stretch that the selection names, cut to its chromosome, with the bin size to draw it at. */
giloop_status gil_stretch_choose(giloop_context *ctx, const gil_selection *selection, const giloop_options *opts,
                                 gil_stretch *stretch);
/* Reads "show". The name of the heat map's scale is a literal. Free its values even when this fails. */
giloop_status gil_contacts_read(giloop_context *ctx, const gil_selection *selection, gil_stretch stretch,
                                const giloop_options *opts, gil_heat *heat);

#endif
