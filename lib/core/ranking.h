/* How well scores rank the true cases first. */
#ifndef GIL_CORE_RANKING_H
#define GIL_CORE_RANKING_H

#include "core/context.h"

typedef struct {
    double score;
    bool is_true;
} gil_ranked;

/* Start from zeros. */
typedef struct {
    gil_ranked *items;
    size_t count, capacity;
    size_t true_total; /* The caller counts these; those never added are misses. */
} gil_ranking;

typedef struct {
    double pr_auc; /* Average precision; cases of equal score enter together. */
    double best_f1, best_threshold, best_precision, best_recall;
} gil_ranking_summary;

giloop_status gil_ranking_add(giloop_context *ctx, gil_ranking *ranking, double score, bool is_true);
/* Sorts the items, best first. */
giloop_status gil_ranking_sort(giloop_context *ctx, gil_ranking *ranking);
/* Of a sorted ranking. */
gil_ranking_summary gil_ranking_summarise(const gil_ranking *ranking);

#endif
