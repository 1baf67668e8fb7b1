/* Aggregate domains. */
#include "analysis/pileup/pile.h"

#include <string.h>

enum { SIDE = GIL_DOMAIN_PILE_SIDE, THIRD = SIDE / 3, POLL_ROWS = 32 };

/* Along one axis, in units in which a bin is SIDE long and a cell `span`. */
static double overlap(int64_t bin, int64_t cell, int64_t span)
{
    return (double)(GIL_MIN((bin + 1) * SIDE, (cell + 1) * span) - GIL_MAX(bin * SIDE, cell * span));
}

/* Row `bin` of the window that starts at `origin`, above the diagonal, rescaled to SIDE cells. */
static void rescale_row(const gil_band *band, int64_t origin, int64_t span, int64_t bin, gil_mean *cells)
{
    const int64_t row = origin + bin, first = bin + GIL_FIRST_DIAGONAL;
    for (int64_t column = first, cell = first * SIDE / span; column < span; column++) {
        const float count = gil_count_at(band, row, origin + column);
        if (isnan(count)) continue;
        const double ratio = count / gil_expected_at(band, row, origin + column);
        while ((cell + 1) * span <= column * SIDE) cell++;
        for (int64_t at = cell; at * span < (column + 1) * SIDE; at++) {
            const double weight = overlap(column, at, span);
            cells[at].sum += weight * ratio;
            cells[at].weight += weight;
        }
    }
}

giloop_status gil_pile_add_domain(giloop_context *ctx, gil_pile *pile, const gil_band *band, gil_site domain)
{
    const int64_t length = domain.second - domain.first, span = 3 * length, origin = domain.first - length;
    gil_mean *upper = memset(pile->balanced, 0, sizeof *upper * SIDE * SIDE);
    for (int64_t bin = 0; bin < span; bin++) {
        if (bin % POLL_ROWS == 0) GIL_CHECK(gil_poll(ctx));
        if (!gil_bin_is_usable(band, origin + bin)) continue;
        gil_mean row[SIDE] = {{0}};
        rescale_row(band, origin, span, bin, row);
        for (int64_t cell = bin * SIDE / span; cell * span < (bin + 1) * SIDE; cell++) {
            const double weight = overlap(bin, cell, span);
            for (int64_t column = cell; column < SIDE; column++) {
                upper[cell * SIDE + column].sum += weight * row[column].sum;
                upper[cell * SIDE + column].weight += weight * row[column].weight;
            }
        }
    }
    bool is_measured = false;
    for (size_t row = 0; row < SIDE; row++)
        for (size_t column = row; column < SIDE; column++) {
            if (upper[row * SIDE + column].weight == 0) continue;
            gil_mean_add(&pile->cells[row * SIDE + column], gil_mean_of(upper[row * SIDE + column]));
            pile->cells[column * SIDE + row] = pile->cells[row * SIDE + column];
            is_measured = true;
        }
    pile->piled += is_measured;
    return GILOOP_OK;
}

double gil_pile_strength(const gil_pile *pile)
{
    const double beside =
        gil_pile_box(pile->cells, SIDE, 0, THIRD, THIRD) + gil_pile_box(pile->cells, SIDE, THIRD, 2 * THIRD, THIRD);
    return beside > 0 ? 2 * gil_pile_box(pile->cells, SIDE, THIRD, THIRD, THIRD) / beside : NAN;
}
