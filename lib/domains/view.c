#include "domains/view.h"

#include "core/memory.h"
#include "core/simd.h"
#include "domains/resolution.h"
#include "matrix/estimates.h"

#include <giloop/domains.h>

enum { LEAST_BAND_BP = 2000000, LONGEST_SCALED_BINS = 400, SIDE = GILOOP_CROP_SIDE };

giloop_status gil_domain_source_open(giloop_context *ctx, const giloop_matrix *matrix, const gil_settings *settings,
                                     gil_domain_source *source)
{
    *source = (gil_domain_source){0};
    GIL_CHECK(gil_domain_bin(ctx, matrix, gil_asked_bin(settings), &source->bin_bp));
    source->nominal_bp = gil_nominal_bin(matrix, source->bin_bp);
    const int64_t max_size = settings->max_size;
    source->longest = (uint32_t)(max_size / source->bin_bp);
    if (source->bin_bp < GIL_FINEST_NOMINAL_BP)
        source->longest = GIL_MIN(source->longest, (uint32_t)LONGEST_SCALED_BINS);
    if (source->longest < GIL_LEAST_DOMAIN_BINS)
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "max_size is %" PRId64 " bp, under %d bins of %" PRIu32 " bp",
                        max_size, GIL_LEAST_DOMAIN_BINS, source->bin_bp);
    return gil_selection_read(ctx, matrix, settings, &source->selection);
}

void gil_domain_source_close(gil_domain_source *source)
{
    gil_selection_free(&source->selection);
}

GIL_VECTORISED static float row_peak(const float *counts, const float *bias, size_t count, float peak)
{
#pragma omp simd reduction(max : peak)
    for (size_t d = 0; d < count; d++) {
        const float value = counts[d] / (bias[0] * bias[d]);
        peak = value > peak ? value : peak;
    }
    return peak;
}

/* Contacts 50 kb to 1 Mb apart per Mb, all in nominal bp. */
static double nominal_depth(const gil_domain_view *view)
{
    double per_bin = 0;
    for (uint32_t d = 1; d * view->nominal_bp <= 1000000; d++)
        if (d * view->nominal_bp >= 50000) per_bin += view->band.expected[d];
    return per_bin * 1e6 / view->nominal_bp;
}

giloop_status gil_domain_view_read(giloop_context *ctx, const gil_domain_source *source, uint32_t chrom,
                                   gil_domain_view *view)
{
    const gil_band *band = &view->band;
    const uint32_t bin_bp = source->bin_bp, nominal_bp = view->nominal_bp = source->nominal_bp;
    /* From 10 kb up the band is never narrowed for a small genome, because stored checkpoints fingerprint all of it. */
    const uint32_t step_bp = bin_bp < GIL_FINEST_NOMINAL_BP ? nominal_bp : bin_bp;
    const uint32_t width = GIL_MAX(source->longest + 2 * (GIL_FLANK_BP / step_bp + 1), LEAST_BAND_BP / step_bp + 1);
    view->longest = source->longest;
    GIL_CHECK(gil_selection_band(ctx, &source->selection, chrom, bin_bp, width, &view->band));
    GIL_CHECK(gil_band_measure_clumps(ctx, &view->band));
    view->depth = nominal_bp == bin_bp || band->depth == 0 ? band->depth : nominal_depth(view);
    GIL_CHECK(GIL_NEW(ctx, view->usable_before, (size_t)band->bins + 1));
    for (size_t bin = 0; bin < band->bins; bin++) {
        view->usable_before[bin + 1] = view->usable_before[bin] + gil_bin_is_usable(band, (int64_t)bin);
        view->peak = row_peak(band->counts + bin * band->width, band->bias + bin,
                              GIL_MIN(band->width, band->bins - bin), view->peak);
    }
    return GILOOP_OK;
}

void gil_domain_view_free(gil_domain_view *view)
{
    gil_band_free(&view->band);
    free(view->usable_before);
    *view = (gil_domain_view){0};
}

bool gil_span_fits(const gil_domain_view *view, gil_span span)
{
    const int64_t length = (int64_t)span.end - span.start;
    return length >= GIL_LEAST_DOMAIN_BINS && length <= view->longest && span.end <= view->band.bins;
}

bool gil_span_can_be_scored(const gil_domain_view *view, gil_span span)
{
    return gil_span_fits(view, span) &&
           2 * (view->usable_before[span.end] - view->usable_before[span.start]) >= span.end - span.start;
}

gil_span gil_span_of(const gil_domain_view *view, int64_t start, int64_t end)
{
    const int64_t bin_bp = view->band.bin_bp, beyond = (int64_t)view->band.bins + 1;
    return (gil_span){(uint32_t)GIL_MIN((start + bin_bp / 2) / bin_bp, beyond),
                      (uint32_t)GIL_MIN((end + bin_bp / 2) / bin_bp, beyond)};
}

static float log_balanced(const gil_band *band, gil_span span, bool is_reversed, float depth, uint32_t y, uint32_t x)
{
    const uint32_t a = is_reversed ? span.end - 1 - y : span.start + y;
    const uint32_t b = is_reversed ? span.end - 1 - x : span.start + x;
    const float count = y <= x ? gil_count_at(band, a, b) : 0;
    return count > 0 ? gil_fast_log(1 + depth * count / (band->bias[a] * band->bias[b])) : 0;
}

/* The two bins that a row or column of the image lies between, and their shares. */
typedef struct {
    uint32_t bins[2];
    float shares[2];
} blend;

void gil_crop_image(const gil_domain_view *view, gil_span span, bool is_reversed, float depth, float *image)
{
    const uint32_t length = span.end - span.start;
    blend blends[SIDE];
    for (int i = 0; i < SIDE; i++) {
        const double place = fmin(fmax((i + 0.5) * length / SIDE - 0.5, 0), length - 1);
        const uint32_t bin = (uint32_t)place;
        blends[i] = (blend){{bin, GIL_MIN(bin + 1, length - 1)}, {(float)(1 + bin - place), (float)(place - bin)}};
    }
    const float scale = view->peak > 0 ? 1 / log1pf(depth * view->peak) : 0;
    for (const blend *row = blends; row < blends + SIDE; row++)
        for (const blend *column = blends; column < blends + SIDE; column++) {
            float sum = 0;
            for (int corner = 0; corner < 4; corner++)
                sum += row->shares[corner / 2] * column->shares[corner % 2] *
                       log_balanced(&view->band, span, is_reversed, depth, row->bins[corner / 2],
                                    column->bins[corner % 2]);
            *image++ = scale * sum;
        }
}
