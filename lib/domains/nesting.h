/* Chooses, by dynamic programming, the nested set of intervals with the greatest total gain. */
#ifndef GIL_DOMAINS_NESTING_H
#define GIL_DOMAINS_NESTING_H

#include "core/context.h"

/* A gain has one value for the outermost level, and one for the others. */
enum { GIL_OUTER_RANK, GIL_INNER_RANK, GIL_RANKS };

/* Points on a line, and intervals between them. Those from point a reach a + 1, a + 2 and so on, and are numbered from
 * first_interval[a]. The first and last points stand for the line's ends, and no interval touches them. */
typedef struct {
    size_t point_count;
    const size_t *first_interval;      /* One more than there are points. */
    float (*interval_gain)[GIL_RANKS]; /* -INFINITY forbids. */
    float (*point_gain)[GIL_RANKS];    /* Counted once, at the rank of the outermost interval that ends there. */
} gil_nesting;

/* Sets, for each interval, its level from 1, or 0 if it is left out. Two chosen intervals never cross. */
giloop_status gil_nest(giloop_context *ctx, const gil_nesting *problem, uint32_t *levels);

#endif
