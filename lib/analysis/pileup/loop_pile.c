/* Aggregate peak analysis. */
#include "analysis/pileup/pile.h"

/* Juicer's 30 bins for a flank of 10. */
enum { LONG_LOOP_FLANKS = 3 };

giloop_status gil_pile_add_loop(giloop_context *ctx, gil_pile *pile, const gil_band *band, gil_site loop)
{
    const int64_t row = loop.first, column = loop.second, flank = pile->side / 2;
    const bool is_long = column - row >= LONG_LOOP_FLANKS * flank;
    bool is_measured = false;
    for (int64_t a = row - flank; a <= row + flank; a++)
        for (int64_t b = GIL_MAX(column - flank, a + GIL_FIRST_DIAGONAL); b <= column + flank; b++) {
            const float count = gil_count_at(band, a, b);
            if (isnan(count)) continue;
            const size_t cell = (size_t)((a - row + flank) * pile->side + b - column + flank);
            const double balanced = count / ((double)band->bias[a] * band->bias[b]);
            gil_mean_add(&pile->cells[cell], balanced / band->expected[b - a]);
            if (is_long) gil_mean_add(&pile->balanced[cell], balanced);
            is_measured = true;
        }
    pile->piled += is_measured;
    pile->long_loops += is_measured && is_long;
    return gil_poll(ctx);
}

static uint32_t corner_size(const gil_pile *pile)
{
    return (pile->side / 2 * 6 + 5) / 10;
}

static double corner_mean(const gil_pile *pile, const gil_mean *cells)
{
    return gil_pile_box(cells, pile->side, pile->side - corner_size(pile), 0, corner_size(pile));
}

double gil_pile_centre(const gil_pile *pile)
{
    return gil_mean_of(pile->cells[pile->side * pile->side / 2]);
}

double gil_pile_z_score(const gil_pile *pile)
{
    const double mean = corner_mean(pile, pile->cells);
    gil_mean squares = {0, -1};
    for (uint32_t row = pile->side - corner_size(pile); row < pile->side; row++)
        for (uint32_t column = 0; column < corner_size(pile); column++) {
            const double deviation = gil_mean_of(pile->cells[row * pile->side + column]) - mean;
            if (!isnan(deviation)) gil_mean_add(&squares, deviation * deviation);
        }
    return squares.sum > 0 ? (gil_pile_centre(pile) - mean) / sqrt(gil_mean_of(squares)) : NAN;
}

double gil_pile_p2ll(const gil_pile *pile)
{
    const double corner = corner_mean(pile, pile->balanced);
    return corner > 0 ? gil_mean_of(pile->balanced[pile->side * pile->side / 2]) / corner : NAN;
}
