/* The leading eigenvectors of a large symmetric matrix, which is known only by its products with vectors. */
#ifndef GIL_STATS_LANCZOS_H
#define GIL_STATS_LANCZOS_H

#include "core/context.h"

typedef giloop_status (*gil_product_fn)(giloop_context *ctx, void *matrix, const float *vector, float *product);

/* Finds the `count` eigenvalues of greatest magnitude, in that order, and their unit vectors, `count` x `size`.
 * Where the matrix has fewer that are not 0, the rest are all zeros. */
giloop_status gil_leading_eigenvectors(giloop_context *ctx, gil_product_fn multiply, void *matrix, size_t size,
                                       int count, double *values, double *vectors);

#endif
