/* The two ways to find the domains of one chromosome. */
#ifndef GIL_DOMAINS_SEARCH_H
#define GIL_DOMAINS_SEARCH_H

#include "domains/evidence.h"
#include "domains/preset.h"

typedef struct {
    gil_span span;
    uint32_t level;
    float score;
} gil_found;

typedef struct {
    const gil_recogniser *recogniser;
    const gil_domain_view *view;
    const uint32_t *excluded_before; /* By edge: the bins that no domain may hold. */
    const gil_edge_test *tests;      /* By edge. */
    double strictness;

    gil_found *found; /* By start, each before those that it holds. */
    size_t count, capacity;
    float *strengths; /* By edge, for the ends of what was found. */
    float *densities; /* By edge: the chance that a boundary lies at this very one. TADL leaves it alone. */
} gil_search;

static inline bool gil_search_allows(const gil_search *search, gil_span span)
{
    return gil_span_can_be_scored(search->view, span) &&
           search->excluded_before[span.start] == search->excluded_before[span.end];
}

giloop_status gil_search_add(giloop_context *ctx, gil_search *search, gil_found found);

/* Each reports the chromosome's bins as progress. The first needs a compact model. */
giloop_status gil_search_nested(giloop_context *ctx, gil_search *search);
giloop_status gil_search_tadl(giloop_context *ctx, gil_search *search);

#endif
