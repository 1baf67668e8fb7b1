/* Pooled nuclei, and libraries with duplicates, have contacts that come in clumps. Such a map is noisier than its
 * counts suggest, and every clump would pass for a dot. */
#ifndef GIL_MATRIX_CLUMPS_H
#define GIL_MATRIX_CLUMPS_H

#include "matrix/band.h"

/* Sets the clump size of a fitted band. Only a sparse one can show it: in a deep one, real structure adds as much. */
giloop_status gil_band_measure_clumps(giloop_context *ctx, gil_band *band);

#endif
