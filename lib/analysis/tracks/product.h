/* A square on a band's diagonal as a symmetric matrix, without diagonals 0 and 1, times a vector. */
#ifndef GIL_ANALYSIS_TRACKS_PRODUCT_H
#define GIL_ANALYSIS_TRACKS_PRODUCT_H

#include "matrix/band.h"

/* A value v counts as min(v, ceiling) - shift, and a missing one as 0. Set the first six members, and free `partial`.
 */
typedef struct {
    const gil_band *band;
    uint32_t first, size, width;
    float ceiling, shift;
    const float *vector;
    float *partial; /* By block of rows, so that the order of sums does not depend on the threads. */
} gil_square;

/* `square` is a gil_square. */
giloop_status gil_square_multiply(giloop_context *ctx, void *square, const float *vector, float *product);

#endif
