/* The inside of giloop_figures. */
#ifndef GIL_CORE_METRICS_H
#define GIL_CORE_METRICS_H

#include "core/context.h"

#include <giloop/table.h>

typedef struct {
    const char *name; /* A literal. */
    double value;
} gil_metric;

/* Does nothing if `out` is NULL. */
giloop_status gil_metrics_new(giloop_context *ctx, const gil_metric *items, size_t count, giloop_figures **out);

/* For calls that give a table and figures, either of which the host may decline with NULL. The first clears them; the
 * second takes them back unless `status` is GILOOP_OK, and returns it. */
void gil_results_begin(giloop_table **table, giloop_figures **figures);
giloop_status gil_results_end(giloop_status status, giloop_table **table, giloop_figures **figures);

#endif
