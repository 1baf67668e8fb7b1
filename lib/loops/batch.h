/* Calling several chromosomes at once, so that there are tiles enough for every worker. */
#ifndef GIL_LOOPS_BATCH_H
#define GIL_LOOPS_BATCH_H

#include "loops/prediction.h"
#include "loops/setup.h"

typedef struct {
    const gil_setup *setup;
    const gil_scorer *scorer;
    gil_loop_filter filter;
    float least_pixel;
    giloop_prediction *prediction; /* Is added to, as are the two sums. */
    double scored_bp, contacts;
} gil_calling;

/* Calls the selected chromosomes from `*next` on, as many as make a batch, and moves `*next` past them. How they fall
 * into batches does not show in the result. */
giloop_status gil_call_batch(giloop_context *ctx, gil_calling *calling, uint32_t *next);

#endif
