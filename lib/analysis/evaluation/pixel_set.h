/* A loop list as pixels, which can be ranked, and matched one to one. */
#ifndef GIL_ANALYSIS_EVALUATION_PIXEL_SET_H
#define GIL_ANALYSIS_EVALUATION_PIXEL_SET_H

#include "analysis/evaluation/scope.h"
#include "stats/ranking.h"

typedef struct {
    uint32_t chrom; /* Into the scope's. */
    uint32_t taken; /* In the first of the rows that share a pixel: how many of them are matched. */
    int64_t row, column;
    const gil_pair *pair;
} gil_placed;

/* Sorted by place. Start from zeros, and free() the items. */
typedef struct {
    gil_placed *items;
    size_t count, capacity;
    bool has_open_direction;
} gil_pixel_set;

giloop_status gil_pixel_set_list(giloop_context *ctx, const gil_scope *scope, const giloop_labels *rows,
                                 gil_pixel_set *set);
/* The same, but only the scope's top rows. */
giloop_status gil_pixel_set_list_best(giloop_context *ctx, const gil_scope *scope, const giloop_labels *rows,
                                      gil_pixel_set *set);
/* GILOOP_ERR_FORMAT if no row has one, or it is not known which end is the better. */
giloop_status gil_pixel_set_require_scores(giloop_context *ctx, const gil_pixel_set *set);

/* Known loops, and the calls of one or two models to hold against them. */
typedef struct {
    gil_scope scope;
    gil_pixel_set labels, calls[2];
    gil_ranking ranking;
} gil_evaluation;

/* Lists the labels, of which there must be some. `calls` ends with NULL. Close it even when opening fails. */
giloop_status gil_evaluation_open(giloop_context *ctx, const giloop_labels *const *calls, const giloop_labels *labels,
                                  const gil_settings *settings, gil_evaluation *self);
void gil_evaluation_close(gil_evaluation *self);

/* The index of the first item at or after a place, searching on from `from`. */
size_t gil_pixel_set_seek(const gil_pixel_set *set, size_t from, uint32_t chrom, int64_t row, int64_t column);
/* Refills and sorts `ranking`. An item is true if `others` has a free one within `reach`; one without a score is last.
 */
giloop_status gil_pixel_set_rank(giloop_context *ctx, const gil_pixel_set *set, const gil_pixel_set *others,
                                 int64_t reach, gil_ranking *ranking);
/* Takes the nearest free item within `reach` bins of `place`; NULL if there is none. */
const gil_placed *gil_pixel_set_take(gil_pixel_set *set, const gil_placed *place, int64_t reach);

#endif
