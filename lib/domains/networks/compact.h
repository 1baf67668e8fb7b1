/* The compact domain network. Convolutions along the chromosome give each edge between two bins a vector; dense layers
 * then score a span from its own features and the vectors of its two ends. An empty span stands for its edge. */
#ifndef GIL_DOMAINS_NETWORKS_COMPACT_H
#define GIL_DOMAINS_NETWORKS_COMPACT_H

#include "domains/networks/compact_inputs.h"
#include "domains/preset.h"

enum { GIL_SPAN_SLOT, GIL_EDGE_SLOT, GIL_MASK_SLOT };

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

/* What the convolutions make of a stretch of edges. Start from zeros, and free `memory` even after a failure. */
typedef struct {
    const gil_domain_view *view;
    uint32_t first, count;
    size_t vector_size;
    float *memory, *contrasts, *vectors;
} gil_embedding;

/* Embeds every edge from the start of `stretch` to its end. */
giloop_status gil_compact_embed(giloop_context *ctx, const gil_recogniser *recogniser, const gil_domain_view *view,
                                gil_span stretch, gil_embedding *embedding);
/* Writes GIL_DOMAIN_CLASSES logits for each span, the mean of both directions of the chromosome; the first is 0. The
 * spans lie in the embedded stretch, and are scored fastest in order of start. */
giloop_status gil_compact_logits(giloop_context *ctx, const gil_recogniser *recogniser, const gil_embedding *embedding,
                                 const gil_span *spans, size_t count, float *logits);

extern const gil_stage gil_compact_domain_stage;
bool gil_compact_is_example(const gil_labelled_chrom *item, size_t first);

#endif
