/* Region capture: a map in which a few stretches were enriched, and the rest is the background of that. */
#ifndef GIL_MATRIX_CAPTURE_H
#define GIL_MATRIX_CAPTURE_H

#include "matrix/band.h"

/* If the coverage of an unfitted band shows captured stretches, masks all else and counts their bins; 0 otherwise. The
 * fit would take such stretches for wild bins, and mask them instead. */
giloop_status gil_band_keep_captured(giloop_context *ctx, gil_band *band, uint32_t *captured_bins);

#endif
