#include "loops/view.h"

#include "core/memory.h"

/* Mammals have a motif about every 25 kb, so a stretch this long without one has no sequence. */
enum { LONGEST_EMPTY_BP = 400000, KNOWN_AROUND_HIT_BP = 20000 };
static const float WEAKEST_HIT = 5, STRONGEST_HIT = 12;

void gil_view_free(gil_view *view)
{
    gil_band_free(&view->band);
    gil_band_free(&view->graph_band);
    free(view->features);
    free(view->motifs);
    free(view->discovery_rates);
    for (int k = 0; k < GIL_TARGETS; k++) free(view->probabilities[k]);
    free(view->region_ends);
    free(view->is_scored);
    *view = (gil_view){0};
}

static void add_hit(gil_strand_motifs *strand, float strength, float offset)
{
    strand->weight += (strength - 4.5F) * (strength - 4.5F) / 8;
    strand->second = fmaxf(strand->second, fminf(strand->best, strength));
    if (strength > strand->best) strand->offset = offset;
    strand->best = fmaxf(strand->best, strength);
}

static void mark_known(gil_view *view, int64_t start, int64_t end)
{
    const int64_t last = GIL_MIN(end / view->band.bin_bp, (int64_t)view->band.bins - 1);
    for (int64_t bin = GIL_MAX(start, 0) / view->band.bin_bp; bin <= last; bin++) view->motifs[bin].is_known = true;
}

giloop_status gil_view_bin_motifs(giloop_context *ctx, const giloop_features *features, const char *chrom,
                                  gil_view *view)
{
    size_t count = 0;
    const gil_hit *hits = features ? gil_features_hits(features, chrom, &count) : NULL;
    if (count == 0) return GILOOP_OK;
    GIL_CHECK(GIL_NEW(ctx, view->motifs, view->band.bins));
    const int32_t ctcf = gil_features_ctcf(features);
    const int64_t bin_bp = view->band.bin_bp;
    int64_t last = -LONGEST_EMPTY_BP;
    for (const gil_hit *hit = hits; hit < hits + count; hit++) {
        if (hit->motif != ctcf || hit->strength < WEAKEST_HIT) continue;
        const int64_t position = hit->position, bin = position / bin_bp;
        mark_known(view, position - last < LONGEST_EMPTY_BP ? last : position - KNOWN_AROUND_HIT_BP,
                   position + KNOWN_AROUND_HIT_BP);
        last = position;
        if (bin < view->band.bins)
            add_hit(&view->motifs[bin].strands[hit->is_reverse != view->flips_motifs],
                    fminf(hit->strength, STRONGEST_HIT), (float)(position % bin_bp) / (float)bin_bp - 0.5F);
    }
    return GILOOP_OK;
}
