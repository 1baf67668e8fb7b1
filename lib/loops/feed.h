/* A map, its features and the options that say which parts of it to read, checked against a model. */
#ifndef GIL_LOOPS_FEED_H
#define GIL_LOOPS_FEED_H

#include "loops/preset.h"
#include "matrix/selection.h"

typedef struct {
    const gil_recipe *recipe;
    const giloop_matrix *matrix;
    const giloop_features *features;
    gil_selection selection;
    uint32_t bin_bp;
    uint64_t seed;
    bool tests_pixels; /* Views get their false discovery rates. */
} gil_feed;

/* Reads "chrom", "region", "blacklist" and "seed". Close the feed even when this fails. */
giloop_status gil_feed_open(giloop_context *ctx, const gil_recipe *recipe, const char *models_features,
                            const giloop_matrix *matrix, const giloop_features *features, uint32_t asked_bp,
                            const gil_settings *settings, gil_feed *feed);
void gil_feed_close(gil_feed *feed);
/* Reads and fits the chromosome that each view names, `distance` bins wide. Where band.depth is then 0 there is
 * nothing to see. */
giloop_status gil_feed_views(giloop_context *ctx, const gil_feed *feed, uint32_t distance, gil_view *views,
                             size_t count);
/* Adds the motifs and features alone, to a view that has its fit. */
giloop_status gil_feed_sequence(giloop_context *ctx, const gil_feed *feed, gil_view *view);
/* The share of the contacts that the graph view keeps; 1 if it has no band of its own. */
double gil_feed_graph_share(const gil_feed *feed, const gil_band *band);
/* Diagonals that are read only as the surroundings of the farthest dots; as many as fill the usual tile. */
static inline uint32_t gil_view_margin(const gil_feed *feed)
{
    return feed->recipe->preset->finds_dots ? 7 : 0;
}

/* How far the networks look: as far as they were trained, or to `max_distance_bp` if that is further. In bins. */
uint32_t gil_view_distance(const gil_feed *feed, int64_t max_distance_bp);

#endif
