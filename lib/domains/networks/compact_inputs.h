/* The inputs of the compact network: mean enrichments of boxes of the map, each from four corners of a summed-area
 * table. Sizes are in nominal bp, so that one model serves every resolution. Stored models depend on every formula. */
#ifndef GIL_DOMAINS_NETWORKS_COMPACT_INPUTS_H
#define GIL_DOMAINS_NETWORKS_COMPACT_INPUTS_H

#include "core/random.h"
#include "domains/view.h"

enum { GIL_SPAN_CHANNELS = 40, GIL_EDGE_CHANNELS = 32, GIL_CONTRASTS = 2, GIL_RINGS = 6, GIL_BOX_WINDOWS = 5 };

typedef struct {
    float excess, pixels; /* Observed over expected, less 1; and the measured pixels. */
} gil_box_sum;

/* A summed-area table of part of a band. Free `memory` even when making it fails. */
typedef struct {
    const gil_domain_view *view;
    int64_t first_row;
    int32_t rows, width, stripe, rings[GIL_RINGS + 1], windows[GIL_BOX_WINDOWS]; /* Sizes in bins. */
    float keep, gain;   /* Augmentation: the share of the depth that is left, and the scale of the features. */
    float *memory;      /* Holds the next two. */
    float *priors;      /* By distance, in pixels. */
    gil_box_sum *table; /* [r][d]: over the pixels above row r and left of column r + d. */
} gil_box_table;

/* What a table must be able to describe: the edges, and the spans of up to `longest` bins, from `first` to `last`. */
typedef struct {
    int64_t first, last;
    uint32_t longest;
    bool has_edges;
} gil_box_reach;

/* `random` augments the table for training, and is NULL otherwise. */
giloop_status gil_box_table_new(giloop_context *ctx, const gil_domain_view *view, gil_box_reach reach,
                                gil_random *random, gil_box_table *table);

/* Writes the features of `count` edges, and for each its GIL_CONTRASTS measures of how well it insulates. */
void gil_describe_edges(const gil_box_table *table, int64_t first, size_t count, float *features, float *contrasts);
/* `contrasts` starts with those of the span's first edge. An empty span needs neither them nor a table. */
void gil_describe_span(const gil_box_table *self, gil_span span, const float *contrasts, float *to);

/* The same features as seen from the chromosome's other end. Those of an edge need the ones of the edge before it,
 * which must lie just before them. */
void gil_mirror_edge(const float *features, float *mirrored);
void gil_mirror_span(const float *features, float *mirrored);

#endif
