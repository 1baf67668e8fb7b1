#ifndef GIL_STATS_SIGNED_RANK_H
#define GIL_STATS_SIGNED_RANK_H

#include "core/metrics.h"

/* giloop_signed_rank_test(), for use inside another call. */
giloop_status gil_signed_rank_test(giloop_context *ctx, size_t count, const double *first, const double *second,
                                   giloop_figures **out);

#endif
