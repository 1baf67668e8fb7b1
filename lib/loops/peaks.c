#include "loops/peaks.h"

enum { NEIGHBOURS = 9, SIDE = 2 * GIL_PEAK_REACH + 1 };
static const float LEAST_SUMMIT = 1e-3F, EXTENT_SHARE = 0.25F;

typedef struct {
    int64_t row, column;
} pixel;

static pixel neighbour(pixel centre, int k)
{
    return (pixel){centre.row + k / 3 - 1, centre.column + k % 3 - 1};
}

static bool same_pixel(pixel a, pixel b)
{
    return a.row == b.row && a.column == b.column;
}

static float probability_at(const gil_peak_search *search, pixel at)
{
    const gil_band *band = &search->view->band;
    const int64_t distance = at.column - at.row;
    return gil_band_holds(band, at.row, distance) ? search->probabilities[gil_band_row(band, at.row) + distance] : 0;
}

/* Of equal pixels the first wins, so that a plateau has one summit. */
static pixel highest_around(const gil_peak_search *search, pixel centre)
{
    pixel best = centre;
    float highest = -1;
    for (int k = 0; k < NEIGHBOURS; k++) {
        const float probability = probability_at(search, neighbour(centre, k));
        best = probability > highest ? neighbour(centre, k) : best;
        highest = GIL_MAX(probability, highest);
    }
    return best;
}

/* The chance of a loop at the summit or beside it. A neighbour that leans on a higher peak counts for that one. */
static float score_of(const gil_peak_search *search, pixel summit)
{
    float none = 1;
    for (int k = 0; k < NEIGHBOURS; k++)
        if (same_pixel(highest_around(search, neighbour(summit, k)), summit))
            none *= 1 - probability_at(search, neighbour(summit, k));
    return 1 - none;
}

/* Spreads downhill from the summit. */
static void measure_extent(const gil_peak_search *search, pixel summit, gil_loop *loop)
{
    const float least = EXTENT_SHARE * probability_at(search, summit);
    bool is_reached[SIDE][SIDE] = {{false}};
    pixel queue[SIDE * SIDE] = {summit};
    is_reached[GIL_PEAK_REACH][GIL_PEAK_REACH] = true;
    for (int head = 0, tail = 1; head < tail; head++) {
        const uint32_t bins[2] = {(uint32_t)queue[head].row, (uint32_t)queue[head].column};
        for (int side = 0; side < 2; side++) {
            loop->first[side] = GIL_MIN(loop->first[side], bins[side]);
            loop->last[side] = GIL_MAX(loop->last[side], bins[side]);
        }
        for (int k = 0; k < NEIGHBOURS; k++) {
            const pixel next = neighbour(queue[head], k);
            const int64_t y = next.row - summit.row + GIL_PEAK_REACH, x = next.column - summit.column + GIL_PEAK_REACH;
            if (y < 0 || y >= SIDE || x < 0 || x >= SIDE || is_reached[y][x]) continue;
            const float probability = probability_at(search, next);
            if (probability < least || probability > probability_at(search, queue[head])) continue;
            is_reached[y][x] = true;
            queue[tail++] = next;
        }
    }
}

static int8_t strand_at(const gil_view *view, int64_t anchor)
{
    float best = 0;
    int8_t strand = 0;
    for (int64_t bin = GIL_MAX(anchor - 1, 0); view->motifs && bin <= anchor + 1 && bin < view->band.bins; bin++)
        for (int k = 0; k < 2; k++) {
            const gil_strand_motifs *motifs = &view->motifs[bin].strands[k];
            if (motifs->best <= best || fabsf((float)(bin - anchor) + motifs->offset) > 1) continue;
            best = motifs->best;
            strand = k ? -1 : 1;
        }
    return strand;
}

giloop_status gil_find_peaks(giloop_context *ctx, const gil_peak_search *search, uint32_t row, uint32_t first,
                             uint32_t last, giloop_loops *loops)
{
    const gil_view *view = search->view;
    const float *probabilities = search->probabilities + gil_band_row(&view->band, row);
    const float least_summit = fmaxf(LEAST_SUMMIT, search->least_score / (NEIGHBOURS + 1));
    for (uint32_t distance = first; distance <= last; distance++) {
        const uint32_t column = row + distance;
        const pixel summit = {row, column};
        const float own = probabilities[distance];
        if (own < least_summit || (distance > first && probabilities[distance - 1] >= own) ||
            (distance < last && probabilities[distance + 1] > own) ||
            !same_pixel(highest_around(search, summit), summit))
            continue;
        gil_loop loop = {view->chrom,
                         view->band.bin_bp,
                         {row, column},
                         {row, column},
                         {row, column},
                         score_of(search, summit),
                         gil_count_at(&view->band, row, column),
                         gil_expected_at(&view->band, row, column),
                         {strand_at(view, row), strand_at(view, column)}};
        if (loop.score < search->least_score) continue;
        measure_extent(search, summit, &loop);
        GIL_CHECK(gil_loops_add(ctx, loops, &loop));
    }
    return GILOOP_OK;
}
