/* Cross-validation, within one crop set and between two. */
#include "core/memory.h"
#include "core/metrics.h"
#include "domains/classification.h"

enum { MOST_SETS = 2 };

typedef struct {
    const giloop_crops *sets[MOST_SETS];
    size_t count;
    giloop_crops folded[MOST_SETS];                /* They borrow all but `uses` from the sets. */
    gil_ranking predictions[MOST_SETS][MOST_SETS]; /* By the set trained on, and then the set classified. */
} cross_validation;

static void cross_validation_free(cross_validation *self)
{
    for (size_t set = 0; set < self->count; set++) {
        for (size_t i = 0; i < self->folded[set].count; i++) free(self->folded[set].items[i].uses);
        free(self->folded[set].items);
        for (size_t other = 0; other < self->count; other++) free(self->predictions[set][other].items);
    }
}

static giloop_status borrow(giloop_context *ctx, const giloop_crops *crops, giloop_crops *copy)
{
    GIL_CHECK(GIL_NEW(ctx, copy->items, crops->count));
    while (copy->count < crops->count) {
        gil_labelled_chrom *item = &copy->items[copy->count];
        *item = crops->items[copy->count++];
        GIL_CHECK(GIL_NEW(ctx, item->uses, item->view.band.bins));
    }
    return GILOOP_OK;
}

/* The stretch in bp that the domains of all maps cover on a chromosome. */
static gil_interval labelled_stretch(const cross_validation *self, const char *chrom)
{
    gil_interval stretch = {.start = GIL_MAX_CHROM_BP};
    for (size_t set = 0; set < self->count; set++)
        for (size_t k = 0; k < self->sets[set]->count; k++) {
            const gil_labelled_chrom *item = &self->sets[set]->items[k];
            const int64_t bin_bp = item->view.band.bin_bp;
            if (!gil_same_chrom(item->chrom, chrom)) continue;
            stretch.start = GIL_MIN(stretch.start, item->crops[0].start * bin_bp);
            for (size_t i = 0; i < item->domain_count; i++)
                stretch.end = GIL_MAX(stretch.end, item->crops[i].end * bin_bp);
        }
    return stretch;
}

/* Bins wholly in the fold get `inside`, and those wholly out of it `outside`; maps differ in their bins. */
static void mark_fold(cross_validation *self, size_t set, int64_t fold, int64_t folds, uint8_t inside, uint8_t outside)
{
    for (size_t i = 0; i < self->folded[set].count; i++) {
        gil_labelled_chrom *item = &self->folded[set].items[i];
        const gil_interval stretch = labelled_stretch(self, item->chrom);
        const int64_t length = stretch.end - stretch.start, bin_bp = item->view.band.bin_bp;
        const int64_t from = fold ? stretch.start + length * fold / folds : 0;
        const int64_t to = fold + 1 < folds ? stretch.start + length * (fold + 1) / folds : GIL_MAX_CHROM_BP;
        for (int64_t bin = 0; bin < item->view.band.bins; bin++) {
            const int64_t start = bin * bin_bp, end = start + bin_bp;
            item->uses[bin] = GIL_UNUSED;
            if (self->sets[set]->items[i].uses[bin] == GIL_UNUSED) continue;
            if (start >= from && end <= to) item->uses[bin] = inside;
            if (end <= from || start >= to) item->uses[bin] = outside;
        }
    }
}

/* Training does not see the fold at all, so that it cannot choose the epoch. */
static giloop_status run_fold(giloop_context *ctx, cross_validation *self, size_t set, int64_t fold,
                              const gil_settings *settings)
{
    const int64_t folds = settings->folds;
    giloop_model *model = NULL;
    giloop_status status;
    gil_log(ctx, GILOOP_LOG_INFO, "fold %" PRId64 " of %" PRId64, fold + 1, folds);
    mark_fold(self, set, fold, folds, GIL_UNUSED, GIL_TRAINS);
    GIL_TRY(gil_domain_model_new(ctx, settings, &model));
    GIL_TRY(gil_domain_model_train(ctx, model, &self->folded[set], settings, NULL, NULL));
    for (size_t other = 0; other < self->count; other++) {
        mark_fold(self, other, fold, folds, GIL_VALIDATES, GIL_UNUSED);
        GIL_TRY(gil_classify_crops(ctx, model, &self->folded[other], GIL_VALIDATES, settings,
                                   &self->predictions[set][other]));
    }
done:
    giloop_model_free(model);
    return status;
}

static giloop_status run_folds(giloop_context *ctx, cross_validation *self, const gil_settings *settings)
{
    if (*settings->checkpoint)
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "cross-validation trains several models, and takes no checkpoint");
    for (size_t set = 0; set < self->count; set++) GIL_CHECK(borrow(ctx, self->sets[set], &self->folded[set]));
    for (size_t set = 0; set < self->count; set++)
        for (int64_t fold = 0; fold < settings->folds; fold++) GIL_CHECK(run_fold(ctx, self, set, fold, settings));
    return GILOOP_OK;
}

giloop_status giloop_crops_cross_validate(giloop_context *ctx, const giloop_crops *crops, const giloop_options *opts,
                                          giloop_figures **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, crops, out);
    const gil_settings *settings = GIL_SETTINGS(opts);
    cross_validation self = {{crops}, .count = 1};
    giloop_status status;
    GIL_TRY(run_folds(ctx, &self, settings));
    status = gil_predictions_metrics(ctx, &self.predictions[0][0], (uint64_t)settings->seed, out);
done:
    cross_validation_free(&self);
    return status;
}

giloop_status giloop_crops_exchange(giloop_context *ctx, const giloop_crops *first, const giloop_crops *second,
                                    const giloop_options *opts, giloop_figures **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, first, second, out);
    cross_validation self = {{first, second}, .count = 2};
    gil_metric metrics[] = {{"first_on_first", 0},
                            {"first_on_second", 0},
                            {"second_on_first", 0},
                            {"second_on_second", 0},
                            {"conservation", NAN}};
    giloop_status status;
    GIL_TRY(run_folds(ctx, &self, GIL_SETTINGS(opts)));
    for (size_t i = 0; i < 4; i++) {
        double measures[GIL_MEASURES];
        GIL_TRY(gil_predictions_measure(ctx, &self.predictions[i / 2][i % 2], measures));
        metrics[i].value = measures[GIL_BALANCED_ACCURACY];
    }
    const double own_gain = metrics[0].value + metrics[3].value - 1;
    if (own_gain > 0) metrics[4].value = (metrics[1].value + metrics[2].value - 1) / own_gain;
    status = gil_metrics_new(ctx, metrics, GIL_COUNT(metrics), out);
done:
    cross_validation_free(&self);
    return status;
}
