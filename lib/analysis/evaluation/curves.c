/* Scored pixels against labels: the PR and ROC curves, and their metrics. */
#include "analysis/evaluation/pixel_set.h"
#include "core/metrics.h"
#include "core/options.h"
#include "core/result_table.h"

#include <giloop/evaluation.h>

enum { USUAL_TOP = 200 };

/* The pixels of a square of `bins` on the diagonal that are at the scope's distances. */
static double pixels_in_square(const gil_scope *scope, int64_t bins)
{
    const double longest = (double)(bins - scope->nearest), shortest = (double)GIL_MAX(bins - scope->farthest, 1);
    return longest < shortest ? 0 : (longest + shortest) * (longest - shortest + 1) / 2;
}

static void widen_to_anchors(const gil_pixel_set *set, uint32_t chrom, int64_t *first, int64_t *last)
{
    for (size_t i = gil_pixel_set_seek(set, 0, chrom, 0, 0); i < set->count && set->items[i].chrom == chrom; i++) {
        *first = GIL_MIN(*first, set->items[i].row);
        *last = GIL_MAX(*last, set->items[i].column);
    }
}

/* What a region shares with earlier ones, it shares with the one before it. */
static double count_pixels(const gil_evaluation *self)
{
    const gil_intervals *regions = &self->scope.regions;
    double pixels = 0;
    int64_t previous_last = 0;
    for (size_t i = 0; i < regions->count; i++) {
        const gil_interval *region = &regions->items[i];
        int64_t first = region->start / self->scope.bin_bp, last = (region->end - 1) / self->scope.bin_bp;
        if (region->start == 0 && region->end == GIL_MAX_CHROM_BP) {
            first = GIL_MAX_CHROM_BP;
            last = 0;
            widen_to_anchors(self->calls, region->chrom, &first, &last);
            widen_to_anchors(&self->labels, region->chrom, &first, &last);
        }
        pixels += pixels_in_square(&self->scope, last - first + 1);
        if (i > 0 && region[-1].chrom == region->chrom)
            pixels -= pixels_in_square(&self->scope, previous_last - first + 1);
        previous_last = last;
    }
    return pixels;
}

/* Returns the number of corners, and fills the columns unless they are NULL. */
static size_t trace_corners(const gil_ranking *ranking, double *const *columns)
{
    size_t rows = 0;
    gil_ranking_step last = {0}, step = {0}, next = {0};
    for (bool has_next = gil_ranking_next(ranking, &next); has_next; last = step) {
        step = next;
        has_next = gil_ranking_next(ranking, &next);
        if (rows && has_next && last.hits == next.hits) continue;
        const double calls = (double)step.calls, hits = (double)step.hits, labels = (double)ranking->true_total;
        const double cells[] = {step.threshold,
                                calls,
                                hits,
                                hits / calls,
                                hits / labels,
                                (calls - hits) / ranking->false_total,
                                2 * hits / (calls + labels)};
        for (size_t c = 0; columns && c < GIL_COUNT(cells); c++) columns[c][rows] = cells[c];
        rows++;
    }
    return rows;
}

static giloop_status tabulate(giloop_context *ctx, const gil_ranking *ranking, giloop_table **curve)
{
    static const char *const NAMES[] = {"threshold",           "calls", "hits", "precision", "recall",
                                        "false_positive_rate", "f1"};
    double *columns[GIL_COUNT(NAMES)];
    GIL_CHECK(gil_result_new(ctx, trace_corners(ranking, NULL), curve));
    GIL_CHECK(gil_result_add_all(ctx, *curve, NAMES, GIL_COUNT(NAMES), columns));
    gil_result_mark_whole(*curve, "calls hits");
    GIL_CHECK(gil_poll(ctx));
    trace_corners(ranking, columns);
    return gil_poll(ctx);
}

static giloop_status summarise(giloop_context *ctx, gil_evaluation *self, size_t top, giloop_figures **out)
{
    const gil_ranking_summary summary = gil_ranking_summarise(&self->ranking);
    double supported = 0;
    top = GIL_MIN(top, self->calls->count);
    for (size_t i = 0; i < top; i++) {
        const gil_placed *row = &self->calls->items[self->ranking.items[i].index];
        supported += gil_pixel_set_take(&self->labels, row, self->scope.reach) != NULL;
        GIL_CHECK(gil_poll(ctx));
    }
    const gil_metric metrics[] = {{"labels", (double)self->labels.count},
                                  {"scored", (double)self->calls->count},
                                  {"pr_auc", summary.pr_auc},
                                  {"best_f1", summary.best_f1},
                                  {"threshold", summary.best_threshold},
                                  {"precision", summary.best_precision},
                                  {"recall", summary.best_recall},
                                  {"top", (double)top},
                                  {"supported", supported},
                                  {"roc_auc", summary.roc_auc},
                                  {"pixels", self->ranking.false_total + (double)self->labels.count}};
    return gil_metrics_new(ctx, metrics, GIL_COUNT(metrics), out);
}

static giloop_status evaluate(giloop_context *ctx, const giloop_labels *scored, const giloop_labels *labels,
                              const gil_settings *settings, giloop_table **curve, giloop_figures **metrics)
{
    gil_evaluation self;
    giloop_status status;
    GIL_TRY(gil_evaluation_open(ctx, (const giloop_labels *[]){scored, NULL}, labels, settings, &self));
    GIL_TRY(gil_pixel_set_list(ctx, &self.scope, scored, self.calls));
    GIL_TRY(gil_pixel_set_require_scores(ctx, self.calls));
    GIL_TRY(gil_pixel_set_rank(ctx, self.calls, &self.labels, 0, &self.ranking));
    self.ranking.false_total = count_pixels(&self) - (double)self.labels.count;
    GIL_TRY(gil_poll(ctx));
    if (curve) GIL_TRY(tabulate(ctx, &self.ranking, curve));
    status = summarise(ctx, &self, (size_t)gil_or(settings->top, USUAL_TOP), metrics);
done:
    gil_evaluation_close(&self);
    return gil_results_end(status, curve, metrics);
}

giloop_status giloop_loops_curve(giloop_context *ctx, const giloop_labels *scored, const giloop_labels *labels,
                                 const giloop_options *opts, giloop_table **curve, giloop_figures **metrics)
{
    gil_results_begin(curve, metrics);
    GIL_ENTER(ctx, scored, labels);
    return evaluate(ctx, scored, labels, GIL_SETTINGS(opts), curve, metrics);
}

giloop_status giloop_loops_evaluate(giloop_context *ctx, const giloop_labels *scored, const giloop_labels *labels,
                                    const giloop_options *opts, giloop_figures **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, scored, labels, out);
    return evaluate(ctx, scored, labels, GIL_SETTINGS(opts), NULL, out);
}
