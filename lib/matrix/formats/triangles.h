/* Maps that are stored on both sides of the diagonal. */
#ifndef GIL_MATRIX_FORMATS_TRIANGLES_H
#define GIL_MATRIX_FORMATS_TRIANGLES_H

#include "matrix/pixels.h"

/* Moves the sorted pixels of one chromosome into the upper triangle. Triangles that mirror each other count once, and
 * others share the contacts between them, and are added up. */
giloop_status gil_fold_triangles(giloop_context *ctx, gil_pixels *pixels);

#endif
