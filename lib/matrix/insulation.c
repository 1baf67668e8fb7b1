#include "matrix/insulation.h"

#include "core/memory.h"

enum { FIRST_DIAGONAL = 2, POLL_ROWS = 256 };

typedef struct {
    double sum, pixels;
} total;

/* The diamond of bin `row` + k holds this row's diagonals k to k + window - 1, so running sums serve them all. */
static void add_row(const gil_band *band, const float *divisors, uint32_t row, uint32_t end, uint32_t window,
                    total *before, total *diamonds)
{
    const float *counts = band->counts + gil_band_row(band, row);
    for (uint32_t d = 0; d < 2 * window - 1; d++) {
        const float value = d >= FIRST_DIAGONAL && row + d < end ? counts[d] / divisors[row] / divisors[row + d] : NAN;
        before[d + 1] = isnan(value) ? before[d] : (total){before[d].sum + value, before[d].pixels + 1};
    }
    for (uint32_t k = 0; k < GIL_MIN(window, end - row); k++) {
        diamonds[k].sum += before[k + window].sum - before[k].sum;
        diamonds[k].pixels += before[k + window].pixels - before[k].pixels;
    }
}

giloop_status gil_band_insulation(giloop_context *ctx, const gil_band *band, const float *divisors, uint32_t first,
                                  uint32_t end, uint32_t window, double *scores)
{
    const double least_pixels = ((double)window * window - 3) / 2;
    total *diamonds;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, diamonds, (size_t)(end - first) + 2 * (size_t)window));
    for (uint32_t row = first; row < end; row++) {
        if (row % POLL_ROWS == 0) GIL_TRY(gil_poll(ctx));
        total *own = &diamonds[row - first];
        add_row(band, divisors, row, end, window, diamonds + (end - first), own);
        scores[row - first] = divisors[row] > 0 && own->pixels >= least_pixels ? own->sum / own->pixels : NAN;
    }
done:
    free(diamonds);
    return status;
}
