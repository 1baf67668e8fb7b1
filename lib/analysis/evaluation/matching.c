/* Calls against reference loops, one to one: the recovery curve and its metrics. */
#include "analysis/evaluation/pixel_set.h"
#include "core/metrics.h"
#include "core/result_table.h"

#include <giloop/evaluation.h>

/* Leaves true only the calls that found a reference loop still free, and counts them. */
static giloop_status match(giloop_context *ctx, const gil_pixel_set *calls, gil_pixel_set *reference, int64_t reach,
                           gil_ranking *ranking, size_t *matched)
{
    GIL_CHECK(gil_pixel_set_rank(ctx, calls, reference, reach, ranking));
    for (size_t i = 0; i < ranking->count; i++) {
        gil_ranked *call = &ranking->items[i];
        if (!call->is_true) continue;
        call->is_true = gil_pixel_set_take(reference, &calls->items[call->index], reach) != NULL;
        *matched += call->is_true;
        GIL_CHECK(gil_poll(ctx));
    }
    return GILOOP_OK;
}

static giloop_status tabulate(giloop_context *ctx, const gil_ranking *ranking, size_t matched, giloop_table **recovery)
{
    static const char *const NAMES[] = {"calls", "threshold", "matched", "recall", "precision"};
    double *columns[GIL_COUNT(NAMES)], hits = 0;
    const bool ends_in_miss = ranking->count && !ranking->items[ranking->count - 1].is_true;
    GIL_CHECK(gil_result_new(ctx, matched + ends_in_miss, recovery));
    GIL_CHECK(gil_result_add_all(ctx, *recovery, NAMES, GIL_COUNT(NAMES), columns));
    gil_result_mark_whole(*recovery, "calls matched");
    for (size_t calls = 1, row = 0; calls <= ranking->count; calls++) {
        const gil_ranked *call = &ranking->items[calls - 1];
        if (!call->is_true && calls < ranking->count) continue;
        hits += call->is_true;
        const double cells[] = {(double)calls, call->score, hits, hits / (double)ranking->true_total,
                                hits / (double)calls};
        for (size_t c = 0; c < GIL_COUNT(cells); c++) columns[c][row] = cells[c];
        row++;
    }
    return GILOOP_OK;
}

static giloop_status summarise(giloop_context *ctx, double calls, double known, double matched, giloop_figures **out)
{
    const gil_metric metrics[] = {{"calls", calls},
                                  {"reference", known},
                                  {"matched", matched},
                                  {"precision", matched / GIL_MAX(calls, 1)},
                                  {"recall", matched / known},
                                  {"f1", 2 * matched / (calls + known)}};
    return gil_metrics_new(ctx, metrics, GIL_COUNT(metrics), out);
}

giloop_status giloop_loops_match(giloop_context *ctx, const giloop_labels *calls, const giloop_labels *reference,
                                 const giloop_options *opts, giloop_table **recovery, giloop_figures **metrics)
{
    gil_results_begin(recovery, metrics);
    GIL_ENTER(ctx, calls, reference);
    gil_evaluation self;
    size_t matched = 0;
    giloop_status status;
    GIL_TRY(gil_evaluation_open(ctx, (const giloop_labels *[]){calls, NULL}, reference, GIL_SETTINGS(opts), &self));
    GIL_TRY(gil_pixel_set_list_best(ctx, &self.scope, calls, self.calls));
    if (recovery) GIL_TRY(gil_pixel_set_require_scores(ctx, self.calls));
    GIL_TRY(match(ctx, self.calls, &self.labels, self.scope.reach, &self.ranking, &matched));
    if (recovery) GIL_TRY(tabulate(ctx, &self.ranking, matched, recovery));
    status = summarise(ctx, (double)self.calls->count, (double)self.labels.count, (double)matched, metrics);
done:
    gil_evaluation_close(&self);
    return gil_results_end(status, recovery, metrics);
}
