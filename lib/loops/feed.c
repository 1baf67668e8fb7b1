#include "loops/feed.h"

#include "core/memory.h"
#include "core/workers.h"
#include "loops/resolutions.h"
#include "matrix/capture.h"
#include "matrix/clumps.h"
#include "matrix/discovery_rates.h"

/* The workers share the reading of a chromosome of this many bins, and its fit if it is a sixth of all those in hand.
 * Others they take whole, which spares waking them all for each short step. */
enum { LEAST_SHARED_BINS = 1024, SHARED_FIT_PARTS = 6 };

giloop_status gil_feed_open(giloop_context *ctx, const gil_recipe *recipe, const char *models_features,
                            const giloop_matrix *matrix, const giloop_features *features, uint32_t asked_bp,
                            const gil_settings *settings, gil_feed *feed)
{
    *feed = (gil_feed){recipe, matrix, features, .seed = (uint64_t)settings->seed};
    GIL_CHECK(gil_selection_read(ctx, matrix, settings, &feed->selection));
    if (features) GIL_CHECK(gil_settings_require_same(ctx, GIL_OF_FEATURES, settings, gil_features_settings(features)));
    GIL_CHECK(gil_loop_bin(ctx, recipe, matrix, asked_bp, &feed->bin_bp));
    return gil_recipe_check_features(ctx, recipe, models_features, features, matrix, feed->bin_bp);
}

void gil_feed_close(gil_feed *feed)
{
    gil_selection_free(&feed->selection);
}

uint32_t gil_view_distance(const gil_feed *feed, int64_t max_distance_bp)
{
    const uint32_t asked = (uint32_t)(max_distance_bp / feed->bin_bp), trained = GIL_TRAINED_DISTANCE_BP / feed->bin_bp;
    if (!feed->recipe->preset->finds_dots) return GIL_MAX(asked, trained);
    return GIL_MAX(asked, GIL_MIN(trained, (uint32_t)GIL_USUAL_DIAGONALS)) + gil_view_margin(feed);
}

double gil_feed_graph_share(const gil_feed *feed, const gil_band *band)
{
    const double share = feed->recipe->graph_depth / gil_depth_as_cis_pairs(band->depth);
    return share > 0 && share < 1 ? share : 1;
}

giloop_status gil_feed_sequence(giloop_context *ctx, const gil_feed *feed, gil_view *view)
{
    const gil_band *band = &view->band;
    const char *name = giloop_matrix_chrom_name(feed->matrix, view->chrom);
    if (band->depth == 0) return GILOOP_OK;
    if (!view->doubts_motifs) GIL_CHECK(gil_view_bin_motifs(ctx, feed->features, name, view));
    if (!feed->recipe->preset->needs_features) return GILOOP_OK;
    GIL_CHECK(GIL_NEW(ctx, view->features, (size_t)band->bins * feed->recipe->node_channels));
    return gil_features_table(ctx, feed->features, name, band->bin_bp, band->bins, view->features);
}

typedef struct {
    const gil_feed *feed;
    uint32_t distance;
    gil_view *views;
} reading;

static giloop_status read_counts(giloop_context *ctx, const reading *self, gil_view *view)
{
    const gil_feed *feed = self->feed;
    return gil_selection_counts(ctx, &feed->selection, view->chrom, feed->bin_bp, self->distance + 1, &view->band);
}

static giloop_status fit_bands(giloop_context *ctx, const gil_feed *feed, gil_view *view)
{
    if (feed->recipe->preset->finds_dots) GIL_CHECK(gil_band_keep_captured(ctx, &view->band, &view->captured_bins));
    GIL_CHECK(gil_band_fit(ctx, &view->band));
    if (feed->tests_pixels && view->band.depth > 0) {
        GIL_CHECK(gil_band_measure_clumps(ctx, &view->band));
        GIL_CHECK(gil_discovery_rates(ctx, &view->band, &view->discovery_rates));
    }
    const double share = gil_feed_graph_share(feed, &view->band);
    if (share == 1) return GILOOP_OK;
    GIL_CHECK(gil_band_thin(ctx, &view->band, share, feed->seed, &view->graph_band));
    return gil_band_fit(ctx, &view->graph_band);
}

static bool is_for_one_worker(const gil_feed *feed, const gil_view *view)
{
    return giloop_matrix_chrom_length(feed->matrix, view->chrom) / feed->bin_bp < LEAST_SHARED_BINS &&
           !gil_matrix_reading(feed->matrix).calls_host;
}

static giloop_status finish_view(giloop_context *ctx, void *job, uint64_t index)
{
    const reading *self = job;
    gil_view *view = &self->views[index];
    if (is_for_one_worker(self->feed, view)) GIL_CHECK(read_counts(ctx, self, view));
    if (!view->band.bias) GIL_CHECK(fit_bands(ctx, self->feed, view));
    return gil_feed_sequence(ctx, self->feed, view);
}

giloop_status gil_feed_views(giloop_context *ctx, const gil_feed *feed, uint32_t distance, gil_view *views,
                             size_t count)
{
    reading self = {feed, distance, views};
    int64_t length = 0;
    for (size_t i = 0; i < count; i++) length += giloop_matrix_chrom_length(feed->matrix, views[i].chrom);
    for (gil_view *view = views; view < views + count; view++) {
        if (is_for_one_worker(feed, view)) continue;
        GIL_CHECK(read_counts(ctx, &self, view));
        if (giloop_matrix_chrom_length(feed->matrix, view->chrom) >= length / SHARED_FIT_PARTS)
            GIL_CHECK(fit_bands(ctx, feed, view));
    }
    GIL_CHECK(gil_parallel(ctx, count, finish_view, &self));
    for (const gil_view *view = views; view < views + count; view++) {
        if (is_for_one_worker(feed, view)) gil_band_warn(ctx, feed->matrix, view->chrom, &view->band);
        if (view->captured_bins)
            gil_log(ctx, GILOOP_LOG_INFO, "%.2f Mb of %s seem to have been captured; the rest is left out",
                    view->captured_bins * (feed->bin_bp / 1e6), giloop_matrix_chrom_name(feed->matrix, view->chrom));
    }
    return GILOOP_OK;
}
