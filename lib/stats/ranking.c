#include "stats/ranking.h"

#include "core/memory.h"

#include <math.h>
#include <string.h>

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS, PASSES = 6, POLL_ITEMS = 1 << 18 };

giloop_status gil_ranking_add(giloop_context *ctx, gil_ranking *ranking, double score, bool is_true)
{
    if (ranking->count == UINT32_MAX) return gil_fail(ctx, GILOOP_ERR_LIMIT, "cannot rank 2^32 scores or more");
    GIL_CHECK(GIL_RESERVE(ctx, ranking->items, ranking->capacity, ranking->count + 1));
    ranking->items[ranking->count] = (gil_ranked){score, (uint32_t)ranking->count, is_true};
    ranking->count++;
    return GILOOP_OK;
}

/* Of a key that grows as the score falls. */
static size_t digit_of(double score, int pass)
{
    uint64_t bits;
    score += 0.0; /* Turns -0 into 0. */
    memcpy(&bits, &score, sizeof bits);
    return ((bits >> 63 ? bits : bits ^ INT64_MAX) >> pass * DIGIT_BITS) % DIGITS;
}

/* Where the first item with each digit goes, in each pass. */
static giloop_status find_places(giloop_context *ctx, const gil_ranking *ranking, uint32_t (*places)[DIGITS + 1])
{
    for (size_t i = 0; i < ranking->count; i++) {
        const double score = ranking->items[i].score;
        if (i % POLL_ITEMS == 0) GIL_CHECK(gil_poll(ctx));
        for (int pass = 0; pass < PASSES; pass++) places[pass][digit_of(score, pass) + 1]++;
    }
    for (int pass = 0; pass < PASSES; pass++)
        for (size_t digit = 0; digit < DIGITS; digit++) places[pass][digit + 1] += places[pass][digit];
    return GILOOP_OK;
}

/* By radix, since a genome has tens of millions of scored pixels. */
giloop_status gil_ranking_sort(giloop_context *ctx, gil_ranking *ranking)
{
    if (ranking->count < 2) return GILOOP_OK;
    gil_ranked *lists[] = {ranking->items, NULL};
    uint32_t (*places)[DIGITS + 1] = NULL;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, lists[1], ranking->count));
    GIL_TRY(GIL_NEW(ctx, places, PASSES));
    GIL_TRY(find_places(ctx, ranking, places));
    for (int pass = 0; pass < PASSES; pass++) {
        const gil_ranked *from = lists[pass % 2];
        gil_ranked *to = lists[1 - pass % 2];
        for (size_t i = 0, count = ranking->count; i < count; i++) {
            if (i % POLL_ITEMS == 0) GIL_TRY(gil_poll(ctx));
            to[places[pass][digit_of(from[i].score, pass)]++] = from[i];
        }
    }
done:
    free(places);
    free(lists[1]);
    return status;
}

bool gil_ranking_next(const gil_ranking *ranking, gil_ranking_step *step)
{
    if (step->calls == ranking->count) return false;
    step->threshold = ranking->items[step->calls].score;
    do step->hits += ranking->items[step->calls++].is_true;
    while (step->calls < ranking->count && ranking->items[step->calls].score == step->threshold);
    return true;
}

/* The pairs of a true and a false case that are in order, among the false ones that enter after `last`. */
static double ordered_pairs(const gil_ranking_step *last, double hits, double false_calls)
{
    return (false_calls - (double)(last->calls - last->hits)) * ((double)last->hits + hits) / 2;
}

gil_ranking_summary gil_ranking_summarise(const gil_ranking *ranking)
{
    gil_ranking_summary summary = {0};
    if (!ranking->true_total) return summary;
    const double true_total = (double)ranking->true_total;
    gil_ranking_step last = {0};
    for (gil_ranking_step step = {0}; gil_ranking_next(ranking, &step); last = step) {
        const double hits = (double)step.hits, calls = (double)step.calls;
        summary.roc_auc += ordered_pairs(&last, hits, calls - hits);
        if (step.hits == last.hits) continue;
        const double precision = hits / calls, recall = hits / true_total, f1 = 2 * hits / (calls + true_total);
        summary.pr_auc += (recall - (double)last.hits / true_total) * precision;
        if (f1 > summary.best_f1)
            summary = (gil_ranking_summary){summary.pr_auc, summary.roc_auc, f1, step.threshold, precision, recall};
    }
    summary.roc_auc += ordered_pairs(&last, true_total, ranking->false_total);
    summary.roc_auc /= true_total * ranking->false_total;
    return summary;
}

giloop_status gil_rank_shares(giloop_context *ctx, const double *values, size_t count, double *shares)
{
    gil_ranking ranking = {};
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, ranking.items, count));
    for (size_t i = 0; i < count; i++) {
        if (!isnan(values[i])) ranking.items[ranking.count++] = (gil_ranked){values[i], (uint32_t)i, false};
        shares[i] = NAN;
    }
    GIL_TRY(gil_ranking_sort(ctx, &ranking));
    for (gil_ranking_step last = {}, step = {}; gil_ranking_next(&ranking, &step); last = step)
        for (size_t i = last.calls; i < step.calls; i++)
            shares[ranking.items[i].index] = 1 - (double)(last.calls + step.calls) / (2 * (double)ranking.count);
done:
    free(ranking.items);
    return status;
}
