/* Wilcoxon's signed-rank test, with SciPy's choice between the exact and the normal p-value. */
#include "stats/ranking.h"

#include <giloop/evaluation.h>

#include <math.h>
#include <stdlib.h>

enum { MOST_EXACT = 50, MOST_EXACT_WITH_TIES = 13, MOST_DOUBLED_SUM = MOST_EXACT * (MOST_EXACT + 1) };

typedef struct {
    double wins, winning_ranks, tie_term;
    double p_greater, p_less;
} outcome;

/* The mean rank of the differences that enter in `step`, doubled to make it whole. The smallest has rank 1. */
static size_t doubled_rank(const gil_ranking *differences, const gil_ranking_step *last, const gil_ranking_step *step)
{
    return 2 * differences->count - last->calls - step->calls + 1;
}

static outcome sum_ranks(const gil_ranking *differences)
{
    outcome result = {0};
    for (gil_ranking_step last = {0}, step = {0}; gil_ranking_next(differences, &step); last = step) {
        const double tied = (double)(step.calls - last.calls), wins = (double)(step.hits - last.hits);
        result.wins += wins;
        result.winning_ranks += wins * (double)doubled_rank(differences, &last, &step) / 2;
        result.tie_term += tied * tied * tied - tied;
    }
    return result;
}

/* Over every way of giving signs to the ranks. */
static void take_exact_p(const gil_ranking *differences, outcome *result)
{
    double chances[MOST_DOUBLED_SUM + 1] = {1};
    for (gil_ranking_step last = {0}, step = {0}; gil_ranking_next(differences, &step); last = step) {
        const size_t rank = doubled_rank(differences, &last, &step);
        for (size_t i = last.calls; i < step.calls; i++)
            for (size_t sum = GIL_COUNT(chances); sum-- > 0;)
                chances[sum] = (chances[sum] + (sum >= rank ? chances[sum - rank] : 0)) / 2;
    }
    for (size_t sum = 0; sum < GIL_COUNT(chances); sum++) {
        if ((double)sum >= 2 * result->winning_ranks) result->p_greater += chances[sum];
        if ((double)sum <= 2 * result->winning_ranks) result->p_less += chances[sum];
    }
}

static void take_normal_p(double n, outcome *result)
{
    const double variance = (n * (n + 1) * (2 * n + 1) - result->tie_term / 2) / 24;
    const double scaled = (result->winning_ranks - n * (n + 1) / 4) / sqrt(2 * variance);
    result->p_greater = erfc(scaled) / 2;
    result->p_less = erfc(-scaled) / 2;
}

static giloop_status summarise(giloop_context *ctx, const gil_ranking *differences, size_t pairs, const double *sums,
                               giloop_figures **out)
{
    outcome result = sum_ranks(differences);
    const double n = (double)differences->count;
    const bool is_plain = differences->count == pairs && result.tie_term == 0;
    const bool is_exact = n == 0 || pairs <= (is_plain ? MOST_EXACT : MOST_EXACT_WITH_TIES);
    if (is_exact)
        take_exact_p(differences, &result);
    else
        take_normal_p(n, &result);
    const gil_metric metrics[] = {{"pairs", (double)pairs},
                                  {"first_wins", result.wins},
                                  {"second_wins", n - result.wins},
                                  {"first_mean", sums[0] / (double)pairs},
                                  {"second_mean", sums[1] / (double)pairs},
                                  {"statistic", fmin(result.winning_ranks, n * (n + 1) / 2 - result.winning_ranks)},
                                  {"exact", is_exact},
                                  {"p_value", fmin(2 * fmin(result.p_greater, result.p_less), 1)},
                                  {"p_first_greater", result.p_greater}};
    return gil_metrics_new(ctx, metrics, GIL_COUNT(metrics), out);
}

giloop_status gil_signed_rank_test(giloop_context *ctx, size_t count, const double *first, const double *second,
                                   giloop_figures **out)
{
    if (!count) return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "there are no pairs to test");
    gil_ranking differences = {0};
    double sums[2] = {0};
    giloop_status status;
    for (size_t i = 0; i < count; i++) {
        const double difference = first[i] - second[i];
        if (!isfinite(difference))
            GIL_TRY(gil_fail(ctx, GILOOP_ERR_ARGUMENT, "pair %zu is %g and %g; both must be finite", i, first[i],
                             second[i]));
        if (difference != 0) GIL_TRY(gil_ranking_add(ctx, &differences, fabs(difference), difference > 0));
        sums[0] += first[i];
        sums[1] += second[i];
    }
    GIL_TRY(gil_ranking_sort(ctx, &differences));
    status = summarise(ctx, &differences, count, sums, out);
done:
    free(differences.items);
    return status;
}

giloop_status giloop_signed_rank_test(giloop_context *ctx, uint64_t count, const double *first, const double *second,
                                      giloop_figures **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, first, second, out);
    return gil_signed_rank_test(ctx, count, first, second, out);
}
