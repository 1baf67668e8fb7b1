/* Which rows of a loop list count, and how near two must be to match. */
#ifndef GIL_ANALYSIS_EVALUATION_SCOPE_H
#define GIL_ANALYSIS_EVALUATION_SCOPE_H

#include "core/options.h"
#include "genome/intervals.h"
#include "genome/labels.h"

/* As giloop/evaluation.h defines their options. In evaluating, rows in one pixel count once. */
typedef enum { GIL_EVALUATING, GIL_CHOOSING } gil_scope_kind;

typedef struct {
    gil_scope_kind kind;
    gil_intervals regions; /* Each chromosome has some, and none lies inside another. */
    int64_t bin_bp;
    int64_t nearest, farthest, reach; /* In bins. */
    size_t top;                       /* SIZE_MAX if unset. */
} gil_scope;

/* Where the options name no chromosome, those of `lists` count; it ends with NULL. Free `regions` even when this fails.
 */
giloop_status gil_scope_open(giloop_context *ctx, gil_scope_kind kind, const giloop_labels *const *lists,
                             const gil_settings *settings, gil_scope *scope);

/* As the public function of this name. */
giloop_status gil_loops_select(giloop_context *ctx, const giloop_labels *loops, const giloop_labels *without,
                               const gil_settings *settings, giloop_labels **out);

#endif
