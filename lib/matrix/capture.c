/* Region capture: a map in which a few stretches were enriched, and the rest is the background of that. */
#include "matrix/estimates.h"

#include "core/memory.h"

#include <string.h>

/* Coverage is judged by a running median, so that lone baits and ChIP peaks make no stretch. */
enum { WINDOW = 17, LEAST_CAPTURED_BINS = 30, POLL_BINS = 1 << 14 };
/* A captured bin has this many times the usual coverage, and at least this share of that of the other captured ones. */
static const double LEAST_GAIN = 15, LEAST_SHARE_OF_CAPTURED = 0.15;
/* An amplicon can be as high, so the rest is given up only if it has next to nothing, or is too sparse to call. */
static const double NEARLY_ALL = 0.85, MOST = 0.4, SPARSE_COVERAGE = 150;

/* The median of the values above `least`; 0 if there is none. */
static double median_above(const double *values, size_t count, double least, double *spare)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (values[i] > least) spare[kept++] = values[i];
    return kept ? gil_median(spare, kept) : 0;
}

static giloop_status smooth(giloop_context *ctx, const double *coverage, size_t bins, double *smoothed)
{
    for (size_t bin = 0; bin < bins; bin++) {
        const size_t first = bin - GIL_MIN(bin, (size_t)WINDOW / 2),
                     count = GIL_MIN(bin + WINDOW / 2 + 1, bins) - first;
        double window[WINDOW];
        smoothed[bin] = gil_median(memcpy(window, coverage + first, count * sizeof *window), count);
        if (bin % POLL_BINS == 0) GIL_CHECK(gil_poll(ctx));
    }
    return GILOOP_OK;
}

static double share_above(const double *coverage, const double *judged, size_t bins, double least, uint32_t *count)
{
    double all = 0, above = 0;
    *count = 0;
    for (size_t bin = 0; bin < bins; bin++) {
        all += coverage[bin];
        above += judged[bin] > least ? coverage[bin] : 0;
        *count += judged[bin] > least;
    }
    return above / all;
}

static giloop_status keep_captured(giloop_context *ctx, gil_band *band, double *coverage, uint32_t *captured_bins)
{
    const size_t bins = band->bins;
    double *smoothed = coverage + bins, *spare = smoothed + bins;
    uint32_t count;
    GIL_CHECK(gil_band_coverage(ctx, band, coverage));
    const double usual = median_above(coverage, bins, 0, spare), needed = usual < SPARSE_COVERAGE ? MOST : NEARLY_ALL;
    if (!(share_above(coverage, coverage, bins, LEAST_GAIN * usual, &count) >= needed)) return GILOOP_OK;
    GIL_CHECK(smooth(ctx, coverage, bins, smoothed));
    const double captured = median_above(smoothed, bins, LEAST_GAIN * usual, spare);
    const double least = fmax(LEAST_GAIN * usual, LEAST_SHARE_OF_CAPTURED * captured);
    if (share_above(coverage, smoothed, bins, least, &count) < needed || count < LEAST_CAPTURED_BINS) return GILOOP_OK;
    *captured_bins = count;
    for (size_t bin = 0; bin < bins; bin++) {
        const gil_interval own = {.start = (int64_t)bin * band->bin_bp, .end = (int64_t)(bin + 1) * band->bin_bp};
        if (smoothed[bin] <= least) gil_band_mask(band, &own, 1);
        if (bin % POLL_BINS == 0) GIL_CHECK(gil_poll(ctx));
    }
    return GILOOP_OK;
}

giloop_status gil_band_keep_captured(giloop_context *ctx, gil_band *band, uint32_t *captured_bins)
{
    double *tracks;
    *captured_bins = 0;
    GIL_CHECK(GIL_NEW(ctx, tracks, 3 * (size_t)band->bins));
    const giloop_status status = keep_captured(ctx, band, tracks, captured_bins);
    free(tracks);
    return status;
}
