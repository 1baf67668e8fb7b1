/* The second step of loop calling: each chromosome's biases, expected counts and sequence features. */
#include "core/memory.h"
#include "core/workers.h"
#include "loops/job.h"
#include "matrix/discovery_rates.h"
#include "matrix/estimates.h"

/* The workers share the fit of a chromosome that is long, and a sixth of its batch. Others go to one worker each. */
enum { LEAST_SHARED_BINS = 1024, SHARED_FIT_PARTS = 6 };

double gil_graph_view_share(const gil_loop_source *source, const gil_band *band)
{
    const double share = source->config->graph_depth / gil_depth_as_cis_pairs(band->depth);
    return share > 0 && share < 1 ? share : 1;
}

giloop_status gil_view_add_sequence(giloop_context *ctx, const gil_loop_source *source, gil_view *view)
{
    const gil_band *band = &view->band;
    const char *name = giloop_matrix_chrom_name(source->matrix, view->chrom);
    if (band->depth == 0) return GILOOP_OK;
    if (!view->doubts_motifs) GIL_CHECK(gil_view_bin_motifs(ctx, source->features, name, view));
    if (!source->config->preset->needs_features) return GILOOP_OK;
    GIL_CHECK(GIL_NEW(ctx, view->features, (size_t)band->bins * source->config->node_channels));
    return gil_features_table(ctx, source->features, name, band->bin_bp, band->bins, view->features);
}

static giloop_status fit_bands(giloop_context *ctx, const gil_loop_source *source, gil_view *view)
{
    if (source->config->preset->finds_dots) GIL_CHECK(gil_band_keep_captured(ctx, &view->band, &view->captured_bins));
    GIL_CHECK(gil_band_fit(ctx, &view->band));
    if (source->tests_pixels && view->band.depth > 0) {
        GIL_CHECK(gil_band_measure_clumps(ctx, &view->band));
        GIL_CHECK(gil_discovery_rates(ctx, &view->band, &view->discovery_rates));
    }
    const double share = gil_graph_view_share(source, &view->band);
    if (share == 1) return GILOOP_OK;
    GIL_CHECK(gil_band_thin(ctx, &view->band, share, source->seed, &view->graph_band));
    return gil_band_fit(ctx, &view->graph_band);
}

typedef struct {
    const gil_loop_source *source;
    gil_view *views;
} fitting;

static giloop_status finish_view(giloop_context *ctx, void *job, uint64_t index)
{
    const fitting *self = job;
    gil_view *view = &self->views[index];
    if (!view->band.bias) GIL_CHECK(fit_bands(ctx, self->source, view));
    return gil_view_add_sequence(ctx, self->source, view);
}

giloop_status gil_fit_views(giloop_context *ctx, const gil_loop_source *source, gil_view *views, size_t count)
{
    size_t bins = 0;
    for (size_t i = 0; i < count; i++) bins += views[i].band.bins;
    for (gil_view *view = views; view < views + count; view++)
        if (view->band.bins >= GIL_MAX(bins / SHARED_FIT_PARTS, LEAST_SHARED_BINS))
            GIL_CHECK(fit_bands(ctx, source, view));
    GIL_CHECK(gil_parallel(ctx, count, finish_view, &(fitting){source, views}));
    for (const gil_view *view = views; view < views + count; view++)
        if (view->captured_bins)
            gil_log(ctx, GILOOP_LOG_INFO, "%.2f Mb of %s seem to have been captured; the rest is left out",
                    view->captured_bins * (source->bin_bp / 1e6),
                    giloop_matrix_chrom_name(source->matrix, view->chrom));
    return GILOOP_OK;
}
