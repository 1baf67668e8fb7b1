#include "core/ranking.h"

#include "core/memory.h"

#include <string.h>

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS, POLL_ITEMS = 1 << 18 };

giloop_status gil_ranking_add(giloop_context *ctx, gil_ranking *ranking, double score, bool is_true)
{
    if (ranking->count == UINT32_MAX) return gil_fail(ctx, GILOOP_ERR_LIMIT, "cannot rank 2^32 scores or more");
    if (ranking->count == ranking->capacity)
        GIL_CHECK(GIL_RESERVE(ctx, ranking->items, ranking->capacity, ranking->count + 1));
    ranking->items[ranking->count] = (gil_ranked){score, (uint32_t)ranking->count, is_true};
    ranking->count++;
    return GILOOP_OK;
}

/* Of a key that grows as the score falls. */
static size_t digit_of(double score, int shift)
{
    uint64_t bits;
    score += 0.0; /* Turns -0 into 0. */
    memcpy(&bits, &score, sizeof bits);
    return ((bits >> 63 ? bits : bits ^ INT64_MAX) >> shift) % DIGITS;
}

static giloop_status sort_by_digit(giloop_context *ctx, const gil_ranked *from, gil_ranked *to, size_t count, int shift)
{
    uint32_t places[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        if (i % POLL_ITEMS == 0) GIL_CHECK(gil_poll(ctx));
        places[digit_of(from[i].score, shift) + 1]++;
    }
    for (size_t digit = 0; digit < DIGITS; digit++) places[digit + 1] += places[digit];
    for (size_t i = 0; i < count; i++) {
        if (i % POLL_ITEMS == 0) GIL_CHECK(gil_poll(ctx));
        to[places[digit_of(from[i].score, shift)]++] = from[i];
    }
    return GILOOP_OK;
}

/* By radix, since a genome has tens of millions of scored pixels. */
giloop_status gil_ranking_sort(giloop_context *ctx, gil_ranking *ranking)
{
    if (ranking->count < 2) return GILOOP_OK;
    gil_ranked *spare;
    GIL_CHECK(GIL_NEW(ctx, spare, ranking->count));
    giloop_status status = GILOOP_OK;
    for (int shift = 0; shift < 64; shift += 2 * DIGIT_BITS) {
        GIL_TRY(sort_by_digit(ctx, ranking->items, spare, ranking->count, shift));
        GIL_TRY(sort_by_digit(ctx, spare, ranking->items, ranking->count, shift + DIGIT_BITS));
    }
done:
    free(spare);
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
