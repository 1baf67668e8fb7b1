/* From the probabilities of pixels to loops. */
#include "core/memory.h"
#include "loops/job.h"
#include "matrix/discovery_rates.h"
#include "matrix/enrichment.h"

enum { NEIGHBOURS = 9, SIDE = 2 * GIL_PEAK_REACH + 1 };
static const float LEAST_SUMMITS[GIL_TARGETS] = {[GIL_CTCF] = 1e-3F, [GIL_DOTS] = 1e-2F}, EXTENT_SHARE = 0.25F;

giloop_status gil_probabilities_new(giloop_context *ctx, const gil_band *band, gil_target target,
                                    float *probabilities[GIL_TARGETS])
{
    for (gil_target k = 0; k <= target; k++) {
        GIL_CHECK(GIL_NEW(ctx, probabilities[k], gil_band_size(band)));
        gil_prefer_huge_pages(probabilities[k], gil_band_size(band) * sizeof(float));
    }
    return GILOOP_OK;
}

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

static float target_at(const gil_peak_search *search, gil_target target, pixel at)
{
    const gil_band *band = &search->view->band;
    const int64_t distance = at.column - at.row;
    return gil_band_holds(band, at.row, distance) ? search->probabilities[target][gil_band_row(band, at.row) + distance]
                                                  : 0;
}

static float probability_at(const gil_peak_search *search, pixel at)
{
    return target_at(search, search->target, at);
}

/* Of equal pixels the first wins, so that a plateau has one summit. */
static pixel highest_around(const gil_peak_search *search, pixel centre)
{
    const int64_t reach = search->target == GIL_DOTS ? 2 : 1;
    pixel best = centre;
    float highest = -1;
    for (int64_t row = centre.row - reach; row <= centre.row + reach; row++)
        for (int64_t column = centre.column - reach; column <= centre.column + reach; column++) {
            const float probability = probability_at(search, (pixel){row, column});
            best = probability > highest ? (pixel){row, column} : best;
            highest = GIL_MAX(probability, highest);
        }
    return best;
}

/* The chance of a listed loop at the summit or beside it. Where the peaks are those of such loops, a neighbour that
 * is next to a higher peak counts for that one. */
static float ctcf_around(const gil_peak_search *search, pixel summit)
{
    float none = 1;
    for (int k = 0; k < NEIGHBOURS; k++)
        if (search->target != GIL_CTCF || same_pixel(highest_around(search, neighbour(summit, k)), summit))
            none *= 1 - target_at(search, GIL_CTCF, neighbour(summit, k));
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

static void describe_contacts(const gil_view *view, pixel summit, gil_loop *loop)
{
    const gil_enrichment enrichment = gil_enrichment_at(&view->band, summit.row, summit.column);
    loop->observed = gil_count_at(&view->band, summit.row, summit.column);
    loop->expected = gil_expected_at(&view->band, summit.row, summit.column);
    loop->fold = enrichment.fold;
    loop->p_value = enrichment.p_value;
    loop->fdr = gil_discovery_rate(view->discovery_rates, enrichment.p_value);
}

giloop_status gil_find_peaks(giloop_context *ctx, const gil_peak_search *search, uint32_t row, uint32_t first,
                             uint32_t last, giloop_loops *loops)
{
    const gil_view *view = search->view;
    const bool of_dots = search->target == GIL_DOTS;
    const float *probabilities = search->probabilities[search->target] + gil_band_row(&view->band, row);
    const float threshold = (float)search->filter.threshold;
    const float least_summit = fmaxf(LEAST_SUMMITS[search->target], of_dots ? threshold : threshold / (NEIGHBOURS + 1));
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
                         .strands = {strand_at(view, row), strand_at(view, column)},
                         .ctcf = ctcf_around(search, summit)};
        loop.score = of_dots ? own : loop.ctcf;
        if (loop.score < threshold) continue;
        describe_contacts(view, summit, &loop);
        if (!gil_loop_passes(&loop, &search->filter)) continue;
        measure_extent(search, summit, &loop);
        GIL_CHECK(gil_loops_add(ctx, loops, &loop));
    }
    return GILOOP_OK;
}
