/* Counting each site, and its background, in each map. */
#ifndef GIL_ANALYSIS_TALLY_H
#define GIL_ANALYSIS_TALLY_H

#include "analysis/comparison/samples.h"
#include "analysis/comparison/statistics.h"
#include "analysis/sites.h"

/* The sites lie on the pool: loops, or boundaries whose two edges are one. Free the arrays even when this fails. */
giloop_status gil_tally_sites(giloop_context *ctx, const gil_samples *samples, const gil_sites *sites,
                              gil_tallies *tallies);

#endif
