/* How well scores rank the true cases first, and tests on ranks. */
#ifndef GIL_STATS_RANKING_H
#define GIL_STATS_RANKING_H

#include "core/metrics.h"

typedef struct {
    double score;
    uint32_t index; /* In the order of adding. */
    bool is_true;
} gil_ranked;

/* Start from zeros. */
typedef struct {
    gil_ranked *items;
    size_t count, capacity;
    size_t true_total;  /* The caller counts these; those never added are misses. */
    double false_total; /* Likewise, for roc_auc alone. Cases never added tie for last. */
} gil_ranking;

/* What a threshold lets in. Start from zeros. */
typedef struct {
    double threshold;
    size_t calls, hits;
} gil_ranking_step;

typedef struct {
    double pr_auc; /* Average precision; cases of equal score enter together. */
    double roc_auc;
    double best_f1, best_threshold, best_precision, best_recall;
} gil_ranking_summary;

giloop_status gil_ranking_add(giloop_context *ctx, gil_ranking *ranking, double score, bool is_true);
/* Sorts the items, best first; those of equal score keep their order. */
giloop_status gil_ranking_sort(giloop_context *ctx, gil_ranking *ranking);
/* These take a sorted ranking. The first lowers the threshold to the next score; false after the last. */
bool gil_ranking_next(const gil_ranking *ranking, gil_ranking_step *step);
gil_ranking_summary gil_ranking_summarise(const gil_ranking *ranking);

/* Each value's rank among those that are not NaN, from the least up, as a share strictly between 0 and 1. Ties share
 * their mean rank, and NaN stays. `shares` may be `values`. */
giloop_status gil_rank_shares(giloop_context *ctx, const double *values, size_t count, double *shares);

/* giloop_signed_rank_test(), for use inside another call. */
giloop_status gil_signed_rank_test(giloop_context *ctx, size_t count, const double *first, const double *second,
                                   giloop_figures **out);

#endif
