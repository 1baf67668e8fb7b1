/* The compact domain network. Its nodes are the edges between bins, and pixel (y, x) of a tile is the span from edge y
 * to edge y + x, so all spans share the work done on the nodes. An empty span stands for its edge. */
#ifndef GIL_DOMAINS_NETWORKS_COMPACT_H
#define GIL_DOMAINS_NETWORKS_COMPACT_H

#include "domains/preset.h"

enum { GIL_SPAN_SLOT, GIL_EDGE_SLOT, GIL_MASK_SLOT };
enum { GIL_SPAN_CHANNELS = 40, GIL_EDGE_CHANNELS = 32 };
/* The nodes at each end of a tile that are only context. */
enum { GIL_TILE_MARGIN = 16 };

/* The outputs. Each is a binary classifier, whose logit is its value less that of the first. */
typedef enum {
    GIL_BACKGROUND,
    GIL_IS_NESTED_DOMAIN, /* Within GIL_MATCH_BP of a domain at any level. */
    GIL_IS_OUTER_DOMAIN,  /* Within GIL_MATCH_BP of a domain of a flat list. */
    GIL_IS_NESTED_END,    /* This very edge ends such a domain. */
    GIL_IS_OUTER_END,
    GIL_IS_DOMAIN, /* A domain rather than a non-domain, among GIL_NON_DOMAIN_ODDS times as many of those. */
    GIL_DOMAIN_CLASSES
} gil_domain_class;
enum { GIL_MATCH_BP = 40000, GIL_NON_DOMAIN_ODDS = 16 };

/* A stretch of a chromosome, read from its start or from its end. */
typedef struct {
    const gil_domain_view *view;
    bool is_reversed;
    int64_t first; /* The edge of node 0, counted in the tile's direction. */
    uint32_t height, width;
} gil_domain_tile;

static inline gil_span gil_tile_orient(const gil_domain_tile *tile, gil_span span)
{
    const uint32_t bins = tile->view->band.bins;
    return tile->is_reversed ? (gil_span){bins - span.end, bins - span.start} : span;
}

/* Whether the span, given in the chromosome's direction, is the tile's own; and then its pixel. */
static inline bool gil_tile_holds(const gil_domain_tile *tile, gil_span span, gil_pick *pixel)
{
    const int64_t y = gil_tile_orient(tile, span).start - tile->first;
    *pixel = (gil_pick){(uint32_t)y, span.end - span.start};
    return y >= GIL_TILE_MARGIN && y < tile->height && pixel->x + GIL_TILE_MARGIN <= tile->width;
}

/* Writes the nodes, and the pixels that the sample picks. `random` varies them for training, and is NULL otherwise. */
giloop_status gil_compact_inputs(giloop_context *ctx, const gil_domain_tile *tile, gil_random *random,
                                 gil_sample *sample);

/* Writes GIL_DOMAIN_CLASSES logits for each span, the mean of both directions. The first is 0. */
giloop_status gil_compact_logits(giloop_context *ctx, const gil_recogniser *recogniser, const gil_domain_view *view,
                                 const gil_span *spans, size_t count, float *logits);

extern const gil_stage gil_compact_domain_stage;
bool gil_compact_is_example(const gil_labelled_chrom *item, size_t place);

#endif
