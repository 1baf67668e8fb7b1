#include "domains/classification.h"

#include "core/memory.h"
#include "core/metrics.h"
#include "core/sort.h"

enum { RESAMPLES = 1000, TAIL = RESAMPLES / 40 };

static giloop_status classify_class(giloop_context *ctx, const gil_recogniser *recogniser,
                                    const gil_labelled_chrom *item, uint8_t use, bool are_domains,
                                    gil_ranking *predictions)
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
    for (size_t i = 0; i < count; i++) GIL_TRY(gil_ranking_add(ctx, predictions, probabilities[i], are_domains));
    if (are_domains) predictions->true_total += count;
done:
    free(spans);
    free(probabilities);
    return status;
}

giloop_status gil_classify_crops(giloop_context *ctx, const giloop_model *model, const giloop_crops *crops, uint8_t use,
                                 const gil_settings *settings, gil_ranking *predictions)
{
    gil_recogniser recogniser = {0};
    giloop_status status;
    GIL_TRY(gil_recogniser_open(ctx, model, settings, &recogniser));
    gil_progress_begin(ctx, "classifying", 2 * crops->count);
    for (size_t i = 0; i < 2 * crops->count; i++) {
        GIL_TRY(classify_class(ctx, &recogniser, &crops->items[i / 2], use, i % 2 == 0, predictions));
        GIL_TRY(gil_progress_add(ctx, 1));
    }
done:
    gil_recogniser_close(&recogniser);
    return status;
}

/* The predictions are sorted, best first. Each counts `copies` times, or once if that is NULL. */
static void measure(const gil_ranking *predictions, const uint32_t *copies, double *measures)
{
    double totals[2] = {0}, accepted[2] = {0}, tied[2] = {0}, ordered_pairs = 0;
    for (size_t i = 0; i < predictions->count; i++) {
        const gil_ranked *item = &predictions->items[i];
        const double weight = copies ? copies[i] : 1;
        tied[item->is_true] += weight;
        if (item->score > 0.5) accepted[item->is_true] += weight;
        if (i + 1 < predictions->count && item[1].score == item->score) continue;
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

giloop_status gil_predictions_measure(giloop_context *ctx, gil_ranking *predictions, double *measures)
{
    if (!predictions->true_total || predictions->true_total == predictions->count)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "a test needs both classes, and has %zu domains and %zu non-domains",
                        predictions->true_total, predictions->count - predictions->true_total);
    GIL_CHECK(gil_ranking_sort(ctx, predictions));
    measure(predictions, NULL, measures);
    return GILOOP_OK;
}

/* A stratified bootstrap: each class is resampled to its own size. */
static void resample(const gil_ranking *predictions, gil_random random, uint32_t *copies)
{
    size_t left[2] = {predictions->count - predictions->true_total, predictions->true_total},
           draws[2] = {left[0], left[1]};
    for (size_t i = 0; i < predictions->count; i++) {
        const bool is_true = predictions->items[i].is_true;
        copies[i] = (uint32_t)gil_random_binomial(&random, draws[is_true], 1 / (double)left[is_true]--);
        draws[is_true] -= copies[i];
    }
}

static int ascending(const void *first, const void *second)
{
    return GIL_ORDER(*(const double *)first, *(const double *)second);
}

giloop_status gil_validate_crops(giloop_context *ctx, const gil_training *training, double *score)
{
    const gil_run *run = gil_run_of(training);
    gil_ranking predictions = {0};
    double measures[GIL_MEASURES] = {0};
    giloop_status status = gil_classify_crops(ctx, run->model, run->task, GIL_VALIDATES, run->settings, &predictions);
    if (status == GILOOP_OK) status = gil_predictions_measure(ctx, &predictions, measures);
    *score = measures[GIL_ROC_AUC];
    free(predictions.items);
    return status;
}

#define WITH_INTERVAL(name) name, name "_low", name "_high"

giloop_status gil_predictions_metrics(giloop_context *ctx, gil_ranking *predictions, uint64_t seed,
                                      giloop_figures **out)
{
    static const char *const NAMES[3 * GIL_MEASURES] = {
        WITH_INTERVAL("precision"),        WITH_INTERVAL("tpr"), WITH_INTERVAL("tnr"),
        WITH_INTERVAL("accuracy"),         WITH_INTERVAL("f1"),  WITH_INTERVAL("roc_auc"),
        WITH_INTERVAL("balanced_accuracy")};
    double measures[GIL_MEASURES], drawn[GIL_MEASURES], (*spread)[RESAMPLES] = NULL;
    uint32_t *copies = NULL;
    giloop_status status;
    GIL_TRY(gil_predictions_measure(ctx, predictions, measures));
    GIL_TRY(GIL_NEW(ctx, spread, GIL_MEASURES));
    GIL_TRY(GIL_NEW(ctx, copies, predictions->count));
    for (uint64_t round = 0; round < RESAMPLES; round++) {
        resample(predictions, gil_random_stream(seed, round), copies);
        measure(predictions, copies, drawn);
        for (size_t i = 0; i < GIL_MEASURES; i++) spread[i][round] = drawn[i];
        GIL_TRY(gil_poll(ctx));
    }
    gil_metric metrics[2 + GIL_COUNT(NAMES)] = {
        {"domains", (double)predictions->true_total},
        {"non_domains", (double)(predictions->count - predictions->true_total)}};
    for (size_t i = 0; i < GIL_MEASURES; i++) {
        qsort(spread[i], RESAMPLES, sizeof(double), ascending);
        const double values[] = {measures[i], spread[i][TAIL], spread[i][RESAMPLES - 1 - TAIL]};
        for (size_t k = 0; k < 3; k++) metrics[2 + 3 * i + k] = (gil_metric){NAMES[3 * i + k], values[k]};
    }
    status = gil_metrics_new(ctx, metrics, GIL_COUNT(metrics), out);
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
    gil_ranking predictions = {0};
    giloop_status status;
    GIL_TRY(gil_classify_crops(ctx, model, crops, GIL_USES, settings, &predictions));
    status = gil_predictions_metrics(ctx, &predictions, (uint64_t)settings->seed, out);
done:
    free(predictions.items);
    return status;
}

/* The probability above which lies the same share of the non-domains as lies below it of the domains. */
static double equal_error_point(const gil_ranking *sorted)
{
    const double shares[] = {1 / (double)(sorted->count - sorted->true_total), 1 / (double)sorted->true_total};
    size_t last = 0;
    for (double accepted = shares[sorted->items->is_true]; accepted < 1 - 1e-9 && last + 2 < sorted->count;)
        accepted += shares[sorted->items[++last].is_true];
    return fmin(fmax((sorted->items[last].score + sorted->items[last + 1].score) / 2, 1e-6), 1 - 1e-6);
}

giloop_status giloop_domain_model_calibrate(giloop_context *ctx, giloop_model *model, const giloop_crops *crops,
                                            const giloop_options *opts)
{
    GIL_ENTER(ctx, model, crops);
    const gil_domain_preset *preset;
    GIL_CHECK(gil_domain_preset_of(ctx, model, &preset));
    float *bias = model->graph.layers[gil_graph_find(&model->graph, GIL_DOMAIN_OUTPUT)].tensors[GIL_BIAS].values;
    if (!bias) return gil_fail(ctx, GILOOP_ERR_MISMATCH, "only an se-fcn or se-resnet model can be calibrated");
    gil_ranking predictions = {0};
    double measures[GIL_MEASURES];
    giloop_status status;
    GIL_TRY(gil_classify_crops(ctx, model, crops, GIL_USES, GIL_SETTINGS(opts), &predictions));
    GIL_TRY(gil_predictions_measure(ctx, &predictions, measures));
    const double point = equal_error_point(&predictions);
    bias[true] -= (float)log(point / (1 - point));
    gil_log(ctx, GILOOP_LOG_INFO, "TPR was %.3f and TNR %.3f; a probability of %.3f is now a half", measures[GIL_TPR],
            measures[GIL_TNR], point);
done:
    free(predictions.items);
    return status;
}
