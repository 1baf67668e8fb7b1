/* The test of each site's counts against their backgrounds. doc/comparing.md describes it. */
#ifndef GIL_ANALYSIS_STATISTICS_H
#define GIL_ANALYSIS_STATISTICS_H

#include "core/context.h"

enum { GIL_MOST_SAMPLES = 256 };

/* One site in one map. */
typedef struct {
    double count;
    double expected; /* What the background makes of the count. 0, in every map, at a site that cannot be tested. */
    double support;  /* The contacts that this rests on. */
} gil_site_count;

typedef struct {
    size_t sites;
    uint32_t first_count, map_count; /* The first maps are group 1. */
    gil_site_count *items;           /* Sites x maps. */
    /* With just two maps, or else 0 and NULL: the squared coefficient of variation of a pixel between them, beyond
     * counting noise; and by site, the share of that which is left in its sums of pixels. */
    double pixel_dispersion, *dispersion_shares;
} gil_count_table;

/* The sums over one group, 0 or 1, of a site. */
gil_site_count gil_group_total(const gil_count_table *table, size_t index, int which);

/* Start from zeros, and free `p_values` even when testing fails. */
typedef struct {
    double *p_values; /* NaN at a site that cannot be tested. */
    /* At sites of middling counts: the squared coefficient of variation between replicates or two maps without
     * replicates; and each map's variance over that of counting alone. */
    double dispersion, inflation[GIL_MOST_SAMPLES];
} gil_tests;

giloop_status gil_test_sites(giloop_context *ctx, const gil_count_table *table, gil_tests *tests);

#endif
