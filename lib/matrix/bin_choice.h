/* The bin size at which a model reads a map. */
#ifndef GIL_MATRIX_BIN_CHOICE_H
#define GIL_MATRIX_BIN_CHOICE_H

#include "matrix/band.h"

typedef struct {
    double finest_bp, coarsest_bp, ideal_bp;
} gil_bin_range;

/* Of the stored bin sizes, and their multiples if it `coarsens`, the nearest to the ideal; 0 if none is in range. */
uint32_t gil_best_bin_on_offer(const gil_bin_range *range, const giloop_matrix *matrix, bool coarsens);
/* `asked`, or the size asked for when the map was opened, or else the best on offer. */
giloop_status gil_choose_bin(giloop_context *ctx, const gil_bin_range *range, const giloop_matrix *matrix,
                             uint32_t asked, uint32_t *bin_bp);

#endif
