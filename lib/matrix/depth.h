/* How deep a map is, and how long its chromosomes are, found before a bin size is chosen. */
#ifndef GIL_MATRIX_DEPTH_H
#define GIL_MATRIX_DEPTH_H

#include "matrix/band.h"

/* The depth where most contacts lie, as the cis pairs of a human genome. It reads the shortest of the main chromosomes,
 * and goes on to the others while the map seems sparser than `ample`, since a capture may lie on any. */
giloop_status gil_matrix_depth(giloop_context *ctx, const giloop_matrix *matrix, double ample, double *cis_pairs);
/* The mean length of the chromosome that a random base lies on. */
double gil_matrix_usual_length(const giloop_matrix *matrix);

#endif
