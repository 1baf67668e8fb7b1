#include "domains/scorecard.h"

#include "core/memory.h"
#include "core/metrics.h"
#include "domains/preset.h"
#include "genome/sorted.h"

enum { RESAMPLES = 1000, TAIL = RESAMPLES / 40 };

static giloop_status classify_class(giloop_context *ctx, const gil_recogniser *recogniser,
                                    const gil_labelled_chrom *item, uint8_t use, bool are_domains,
                                    gil_ranking *verdicts)
{
    gil_span *spans = NULL;
    float *probabilities = NULL;
    size_t count = 0;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, spans, item->crop_count));
    GIL_TRY(GIL_NEW(ctx, probabilities, item->crop_count));
    for (size_t i = 0; i < item->crop_count; i++)
        if ((i < item->domain_count) == are_domains && (use == GIL_USES || gil_span_use(item, item->crops[i]) == use))
            spans[count++] = item->crops[i];
    GIL_TRY(recogniser->preset->recognise(ctx, recogniser, &item->view, spans, count, probabilities));
    for (size_t i = 0; i < count; i++) GIL_TRY(gil_ranking_add(ctx, verdicts, probabilities[i], are_domains));
    if (are_domains) verdicts->true_total += count;
done:
    free(spans);
    free(probabilities);
    return status;
}

giloop_status gil_classify_crops(giloop_context *ctx, const giloop_model *model, const giloop_crops *crops, uint8_t use,
                                 const gil_settings *settings, gil_ranking *verdicts)
{
    uint32_t longest = GIL_LEAST_DOMAIN_BINS;
    for (size_t i = 0; i < crops->count; i++) longest = GIL_MAX(longest, crops->items[i].view.longest);
    gil_recogniser recogniser = {0};
    giloop_status status;
    GIL_TRY(gil_recogniser_open(ctx, model, longest, settings, &recogniser));
    gil_progress_begin(ctx, "classifying", 2 * crops->count);
    for (size_t i = 0; i < 2 * crops->count; i++) {
        GIL_TRY(classify_class(ctx, &recogniser, &crops->items[i / 2], use, i % 2 == 0, verdicts));
        GIL_TRY(gil_progress_add(ctx, 1));
    }
done:
    gil_recogniser_close(&recogniser);
    return status;
}

/* The verdicts are sorted, best first. Each counts `copies` times, or once if that is NULL. */
static void measure(const gil_ranking *verdicts, const uint32_t *copies, double *measures)
{
    double totals[2] = {0}, accepted[2] = {0}, tied[2] = {0}, ordered_pairs = 0;
    for (size_t i = 0; i < verdicts->count; i++) {
        const gil_ranked *item = &verdicts->items[i];
        const double weight = copies ? copies[i] : 1;
        tied[item->is_true] += weight;
        if (item->score > 0.5) accepted[item->is_true] += weight;
        if (i + 1 < verdicts->count && item[1].score == item->score) continue;
        ordered_pairs += tied[false] * (totals[true] + tied[true] / 2);
        for (int is_true = 0; is_true < 2; is_true++) {
            totals[is_true] += tied[is_true];
            tied[is_true] = 0;
        }
    }
    const double all_accepted = accepted[true] + accepted[false], rejected = totals[false] - accepted[false];
    measures[GIL_PRECISION] = accepted[true] / fmax(all_accepted, 1);
    measures[GIL_TPR] = accepted[true] / totals[true];
    measures[GIL_TNR] = rejected / totals[false];
    measures[GIL_ACCURACY] = (accepted[true] + rejected) / (totals[true] + totals[false]);
    measures[GIL_F1] = 2 * accepted[true] / (all_accepted + totals[true]);
    measures[GIL_ROC_AUC] = ordered_pairs / (totals[true] * totals[false]);
    measures[GIL_BALANCED_ACCURACY] = (measures[GIL_TPR] + measures[GIL_TNR]) / 2;
}

giloop_status gil_verdicts_measure(giloop_context *ctx, gil_ranking *verdicts, double *measures)
{
    if (!verdicts->true_total || verdicts->true_total == verdicts->count)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "a test needs both classes, and has %zu domains and %zu non-domains",
                        verdicts->true_total, verdicts->count - verdicts->true_total);
    GIL_CHECK(gil_ranking_sort(ctx, verdicts));
    measure(verdicts, NULL, measures);
    return GILOOP_OK;
}

/* Draws each verdict's stand-in from its own class, so that both keep their size. */
static void resample(const gil_ranking *verdicts, gil_random random, uint32_t *copies)
{
    size_t left[2] = {verdicts->count - verdicts->true_total, verdicts->true_total}, draws[2] = {left[0], left[1]};
    for (size_t i = 0; i < verdicts->count; i++) {
        const bool is_true = verdicts->items[i].is_true;
        copies[i] = (uint32_t)gil_random_binomial(&random, draws[is_true], 1 / (double)left[is_true]--);
        draws[is_true] -= copies[i];
    }
}

static int ascending(const void *first, const void *second)
{
    return GIL_ORDER(*(const double *)first, *(const double *)second);
}

#define WITH_INTERVAL(name) name, name "_low", name "_high"

giloop_status gil_verdicts_metrics(giloop_context *ctx, gil_ranking *verdicts, uint64_t seed, giloop_figures **out)
{
    static const char *const NAMES[3 * GIL_MEASURES] = {
        WITH_INTERVAL("precision"),        WITH_INTERVAL("tpr"), WITH_INTERVAL("tnr"),
        WITH_INTERVAL("accuracy"),         WITH_INTERVAL("f1"),  WITH_INTERVAL("roc_auc"),
        WITH_INTERVAL("balanced_accuracy")};
    double measures[GIL_MEASURES], drawn[GIL_MEASURES], (*spread)[RESAMPLES] = NULL;
    uint32_t *copies = NULL;
    giloop_status status;
    GIL_TRY(gil_verdicts_measure(ctx, verdicts, measures));
    GIL_TRY(GIL_NEW(ctx, spread, GIL_MEASURES));
    GIL_TRY(GIL_NEW(ctx, copies, verdicts->count));
    for (uint64_t round = 0; round < RESAMPLES; round++) {
        resample(verdicts, gil_random_stream(seed, round), copies);
        measure(verdicts, copies, drawn);
        for (size_t i = 0; i < GIL_MEASURES; i++) spread[i][round] = drawn[i];
        GIL_TRY(gil_poll(ctx));
    }
    gil_metric figures[2 + GIL_COUNT(NAMES)] = {{"domains", (double)verdicts->true_total},
                                                {"non_domains", (double)(verdicts->count - verdicts->true_total)}};
    for (size_t i = 0; i < GIL_MEASURES; i++) {
        qsort(spread[i], RESAMPLES, sizeof(double), ascending);
        const double values[] = {measures[i], spread[i][TAIL], spread[i][RESAMPLES - 1 - TAIL]};
        for (size_t k = 0; k < 3; k++) figures[2 + 3 * i + k] = (gil_metric){NAMES[3 * i + k], values[k]};
    }
    status = gil_metrics_new(ctx, figures, GIL_COUNT(figures), out);
done:
    free(spread);
    free(copies);
    return status;
}

giloop_status giloop_domain_model_test(giloop_context *ctx, const giloop_model *model, const giloop_crops *crops,
                                       const giloop_options *opts, giloop_figures **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, crops, out);
    const gil_settings *settings = GIL_SETTINGS(opts);
    gil_ranking verdicts = {0};
    giloop_status status;
    GIL_TRY(gil_classify_crops(ctx, model, crops, GIL_USES, settings, &verdicts));
    status = gil_verdicts_metrics(ctx, &verdicts, (uint64_t)settings->seed, out);
done:
    free(verdicts.items);
    return status;
}
