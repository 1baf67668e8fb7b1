/* How far apart the anchors of a list's loops lie. */
#include "analysis/evaluation/scope.h"
#include "core/memory.h"
#include "core/metrics.h"
#include "core/options.h"
#include "core/result_table.h"
#include "genome/labels.h"
#include "stats/ranking.h"

#include <giloop/evaluation.h>

#include <math.h>

enum { USUAL_STEP_BP = 50000, MOST_BINS = 1000000, POLL_LOOPS = 1 << 16 };

static giloop_status tabulate(giloop_context *ctx, const gil_ranking *distances, const gil_settings *settings,
                              giloop_table **histogram)
{
    enum { START, END, LOOPS, SHARE, CUMULATIVE };
    static const char *const NAMES[] = {"start", "end", "loops", "share", "cumulative"};
    const double step = gil_or(settings->step, USUAL_STEP_BP), total = (double)distances->count;
    const size_t last = (size_t)ceil((double)gil_max_distance(settings) / step);
    if (last > MOST_BINS)
        return gil_fail(ctx, GILOOP_ERR_LIMIT, "a step of %.0f bp gives over a million bins; raise it", step);
    double *columns[GIL_COUNT(NAMES)], so_far = 0;
    GIL_CHECK(gil_result_new(ctx, last + 1, histogram));
    GIL_CHECK(gil_result_add_all(ctx, *histogram, NAMES, GIL_COUNT(NAMES), columns));
    gil_result_mark_whole(*histogram, "start loops");
    for (size_t i = 0; i < distances->count; i++)
        columns[LOOPS][GIL_MIN((size_t)(distances->items[i].score / step), last)]++;
    for (size_t bin = 0; bin <= last; bin++) {
        so_far += columns[LOOPS][bin];
        columns[START][bin] = (double)bin * step;
        columns[END][bin] = bin < last ? (double)(bin + 1) * step : INFINITY;
        columns[SHARE][bin] = columns[LOOPS][bin] / total;
        columns[CUMULATIVE][bin] = so_far / total;
    }
    return GILOOP_OK;
}

/* Interpolated, as by NumPy and R. */
static double quantile(const gil_ranking *longest_first, double share)
{
    if (!longest_first->count) return NAN;
    const double place = (1 - share) * (double)(longest_first->count - 1);
    const double above = longest_first->items[(size_t)place].score;
    return above + (longest_first->items[(size_t)ceil(place)].score - above) * (place - floor(place));
}

static giloop_status summarise(giloop_context *ctx, const gil_ranking *distances, giloop_figures **out)
{
    double sum = 0;
    for (size_t i = 0; i < distances->count; i++) sum += distances->items[i].score;
    const gil_metric metrics[] = {
        {"loops", (double)distances->count},  {"mean", distances->count ? sum / (double)distances->count : NAN},
        {"minimum", quantile(distances, 0)},  {"lower_quartile", quantile(distances, 0.25)},
        {"median", quantile(distances, 0.5)}, {"upper_quartile", quantile(distances, 0.75)},
        {"maximum", quantile(distances, 1)}};
    return gil_metrics_new(ctx, metrics, GIL_COUNT(metrics), out);
}

giloop_status giloop_loops_distances(giloop_context *ctx, const giloop_labels *loops, const giloop_options *opts,
                                     giloop_table **histogram, giloop_figures **metrics)
{
    gil_results_begin(histogram, metrics);
    GIL_ENTER(ctx, loops);
    const gil_settings *settings = GIL_SETTINGS(opts);
    giloop_labels *chosen;
    GIL_CHECK(gil_loops_select(ctx, loops, NULL, settings, &chosen));
    gil_ranking distances = {0};
    giloop_status status;
    for (size_t i = 0; i < chosen->count; i++) {
        GIL_TRY(gil_ranking_add(ctx, &distances, (double)(chosen->pairs[i].right - chosen->pairs[i].left), false));
        if (i % POLL_LOOPS == 0) GIL_TRY(gil_poll(ctx));
    }
    GIL_TRY(gil_ranking_sort(ctx, &distances));
    if (histogram) GIL_TRY(tabulate(ctx, &distances, settings, histogram));
    GIL_TRY(gil_poll(ctx));
    status = summarise(ctx, &distances, metrics);
done:
    free(distances.items);
    giloop_labels_free(chosen);
    return gil_results_end(status, histogram, metrics);
}
