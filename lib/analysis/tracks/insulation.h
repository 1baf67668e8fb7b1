/* The steps of giloop_insulation(), for a caller that reads the bands itself. */
#ifndef GIL_ANALYSIS_TRACKS_INSULATION_H
#define GIL_ANALYSIS_TRACKS_INSULATION_H

#include "analysis/tracks/bin_table.h"

typedef struct {
    gil_bin_table bins;
    uint32_t window; /* In bins. */
    uint32_t width;  /* The diagonals that a band needs. */
} gil_insulation;

/* "insulation_window" in bins. */
giloop_status gil_insulation_window(giloop_context *ctx, const gil_settings *settings, uint32_t bin_bp,
                                    uint32_t *window);
/* Reads that and the selection's options. Close `bins` even when this fails. */
giloop_status gil_insulation_open(giloop_context *ctx, const giloop_matrix *matrix, const gil_settings *settings,
                                  uint32_t bin_bp, gil_insulation *self);
/* Fills the rows of one chromosome, whose runs start at number `first`, from its fitted band. */
giloop_status gil_insulation_fill(giloop_context *ctx, const gil_insulation *self, size_t first, const gil_band *band);

#endif
