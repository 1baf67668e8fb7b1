/* A stream of pieces, converted on the workers while others are fetched and delivered. */
#ifndef GIL_CORE_PIPELINE_H
#define GIL_CORE_PIPELINE_H

#include "core/context.h"

/* The steps that run one at a time leave no work for more. */
enum { GIL_MOST_LANES = 32 };
/* Gives a lane's state cache lines of its own. The heap does not align so far. */
#define GIL_APART alignas(128)

typedef struct {
    uint64_t number; /* Counts from 0. */
    uint32_t lane;   /* Below GIL_MOST_LANES; indexes the state that a piece keeps through its three steps. */
} gil_piece;

/* `fetch` and `deliver` each take one piece at a time, in order, but may run beside each other. `fetch` may be NULL;
 * it sets `is_over` when there is no piece left. */
typedef struct {
    giloop_status (*fetch)(giloop_context *ctx, void *job, gil_piece piece, bool *is_over);
    giloop_status (*convert)(giloop_context *ctx, void *job, gil_piece piece);
    giloop_status (*deliver)(giloop_context *ctx, void *job, gil_piece piece);
} gil_pipeline;

/* Runs at most `count` pieces; a single one stays on the calling thread. The status and message are those of the
 * earliest piece that failed. */
giloop_status gil_pipeline_run(giloop_context *ctx, const gil_pipeline *steps, void *job, uint64_t count);

#endif
