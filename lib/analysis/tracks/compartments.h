/* giloop_compartments(), for use inside another call. */
#ifndef GIL_ANALYSIS_TRACKS_COMPARTMENTS_H
#define GIL_ANALYSIS_TRACKS_COMPARTMENTS_H

#include "analysis/tracks/decay.h"

#include <giloop/compartments.h>

/* The bin size for a map's compartments where none is asked for. */
uint32_t gil_usual_compartment_bin(const giloop_matrix *matrix);
/* `decay` is NULL, or gains the far distances of the matrices that are read. */
giloop_status gil_compartments(giloop_context *ctx, const giloop_matrix *matrix, const giloop_signal *orientation,
                               const gil_settings *settings, uint32_t bin_bp, gil_decay *decay, giloop_table **track,
                               giloop_table **saddle, giloop_figures **metrics);

#endif
