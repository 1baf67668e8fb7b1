/* The bin size at which domains are called. */
#ifndef GIL_DOMAINS_RESOLUTION_H
#define GIL_DOMAINS_RESOLUTION_H

#include "core/options.h"
#include "matrix/band.h"

enum { GIL_FINEST_NOMINAL_BP = 10000 };

/* Of the sizes that the map can give, the best at this depth; 0 if all are too coarse. */
uint32_t gil_best_domain_bin(const giloop_matrix *matrix, double cis_pairs);
/* `asked`, or the size asked for when the map was opened, or else the best for the map's depth and chromosomes. */
giloop_status gil_domain_bin(giloop_context *ctx, const giloop_matrix *matrix, uint32_t asked, uint32_t *bin_bp);
/* The "resolution" to call domains at, beside loops: "domain_resolution", or else the one that is asked for, coarsened
 * to what domains need; -1 if neither is set. */
int64_t gil_domain_resolution(const giloop_matrix *matrix, const gil_settings *settings);
/* The size that the networks take such bins to have; see gil_domain_view. */
uint32_t gil_nominal_bin(const giloop_matrix *matrix, uint32_t bin_bp);

#endif
