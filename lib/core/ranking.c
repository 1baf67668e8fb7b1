#include "core/ranking.h"

#include "core/memory.h"
#include "core/sort.h"

giloop_status gil_ranking_add(giloop_context *ctx, gil_ranking *ranking, double score, bool is_true)
{
    GIL_CHECK(GIL_RESERVE(ctx, ranking->items, ranking->capacity, ranking->count + 1));
    ranking->items[ranking->count++] = (gil_ranked){score, is_true};
    return GILOOP_OK;
}

static int best_first(const void *left, const void *right)
{
    const double a = ((const gil_ranked *)left)->score, b = ((const gil_ranked *)right)->score;
    return GIL_ORDER(b, a);
}

giloop_status gil_ranking_sort(giloop_context *ctx, gil_ranking *ranking)
{
    return gil_sort(ctx, ranking->items, ranking->count, sizeof *ranking->items, best_first);
}

gil_ranking_summary gil_ranking_summarise(const gil_ranking *ranking)
{
    gil_ranking_summary summary = {0};
    if (!ranking->count || !ranking->true_total) return summary;
    const gil_ranked *items = ranking->items;
    double found = 0, last_recall = 0;
    for (size_t i = 0; i < ranking->count; i++) {
        found += items[i].is_true;
        if (i + 1 < ranking->count && items[i + 1].score == items[i].score) continue;
        const double precision = found / (double)(i + 1), recall = found / (double)ranking->true_total;
        const double f1 = 2 * found / (double)(i + 1 + ranking->true_total);
        summary.pr_auc += (recall - last_recall) * precision;
        last_recall = recall;
        if (f1 > summary.best_f1)
            summary = (gil_ranking_summary){summary.pr_auc, f1, items[i].score, precision, recall};
    }
    return summary;
}
