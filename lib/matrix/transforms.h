/* Values that other tools derive from a contact map, and that cannot stand in for it. */
#ifndef GIL_MATRIX_TRANSFORMS_H
#define GIL_MATRIX_TRANSFORMS_H

#include "matrix/band.h"

/* For a band whose values are no multiples of one unit. Refuses logarithms, and observed over expected. */
giloop_status gil_band_refuse_transforms(giloop_context *ctx, const gil_band *band);

#endif
