/* Several loop lists as one, matched one to one, with the lists that have each loop. */
#ifndef GIL_ANALYSIS_EVALUATION_MERGE_H
#define GIL_ANALYSIS_EVALUATION_MERGE_H

#include "analysis/evaluation/pixel_set.h"

enum { GIL_MOST_LISTS = 64 };

/* Start from zeros, and free it even when merging fails. */
typedef struct {
    gil_scope scope;
    gil_pixel_set sets[GIL_MOST_LISTS];   /* Of each list, the loops that no earlier list has. */
    uint64_t *membership[GIL_MOST_LISTS]; /* For each of those, a bit for every list that has it. */
    gil_ranking ranking;
} gil_merge;

/* `lists` ends with NULL. They are borrowed. */
giloop_status gil_merge_lists(giloop_context *ctx, const giloop_labels *const *lists, const gil_settings *settings,
                              gil_merge *self);
void gil_merge_free(gil_merge *self);

#endif
