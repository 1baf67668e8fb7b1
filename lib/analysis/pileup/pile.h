/* Running sums of a map around loops or domains. */
#ifndef GIL_ANALYSIS_PILE_H
#define GIL_ANALYSIS_PILE_H

#include "analysis/sites.h"
#include "core/metrics.h"

#include <giloop/pileup.h>

enum { GIL_DOMAIN_PILE_SIDE = 90, GIL_LOOP_PILE_SIDE = 21, GIL_MOST_PILE_METRICS = 4 };

typedef struct {
    double sum, weight;
} gil_mean;

/* Start from zeros, and free `cells` even when a call fails. */
typedef struct {
    uint32_t side;
    gil_mean *cells;    /* Observed over expected. */
    gil_mean *balanced; /* For loops: the contacts of the long ones. For domains: scratch. Lies in `cells`. */
    size_t piled, long_loops;
} gil_pile;

giloop_status gil_pile_new(giloop_context *ctx, uint32_t side, gil_pile *pile);
/* The mean of the cells that have one, in a square from (row, column); NaN if none has. */
double gil_pile_box(const gil_mean *cells, uint32_t side, uint32_t row, uint32_t column, uint32_t size);

/* The diagonals that the windows of some sites need. The next two calls take a fitted band of that width. */
uint32_t gil_pile_band_width(const gil_pile *pile, const gil_sites *sites, size_t first, size_t count);
giloop_status gil_pile_add_loop(giloop_context *ctx, gil_pile *pile, const gil_band *band, gil_site loop);
giloop_status gil_pile_add_domain(giloop_context *ctx, gil_pile *pile, const gil_band *band, gil_site domain);

/* giloop/pileup.h defines these. */
double gil_pile_centre(const gil_pile *pile);
double gil_pile_z_score(const gil_pile *pile);
double gil_pile_p2ll(const gil_pile *pile);
double gil_pile_strength(const gil_pile *pile);
/* Writes those that apply, and returns their number. */
size_t gil_pile_metrics(const gil_pile *pile, bool of_domains, gil_metric *metrics);

/* The public form of a finished pile of `sites`, which were chosen from `listed` rows. */
giloop_status gil_pileup_new(giloop_context *ctx, const gil_pile *pile, const gil_sites *sites, uint64_t listed,
                             giloop_pileup **out);

static inline double gil_mean_of(gil_mean mean)
{
    return mean.weight > 0 ? mean.sum / mean.weight : NAN;
}

static inline void gil_mean_add(gil_mean *mean, double value)
{
    mean->sum += value;
    mean->weight++;
}

#endif
