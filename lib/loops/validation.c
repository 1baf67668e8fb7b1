#include "loops/validation.h"

#include "core/memory.h"
#include "core/ranking.h"
#include "loops/scorer.h"

enum { NEWTON_STEPS = 20, LEAST_LABELS_TO_CALIBRATE = 100 };
/* Nearly all pixels lie below this, and leaving them out changes PR-AUC by far less than it can resolve. */
static const float LEAST_RANKED = 1e-4F;

static giloop_status rank_item(giloop_context *ctx, const gil_validation *self, int32_t output,
                               const gil_labelled *item, bool hides_motifs, gil_ranking *ranking)
{
    const gil_band *band = &item->view.band;
    const size_t size = (size_t)band->bins * band->width;
    gil_scoring scoring = {&item->view, {item->uses, GIL_VALIDATES}, hides_motifs, 0, NULL};
    gil_scorer scorer;
    giloop_status status;
    GIL_TRY(gil_scorer_open(ctx, self->graph, self->recipe, output, band->width - 1, self->opts, &scorer));
    GIL_TRY(GIL_NEW(ctx, scoring.probabilities, size));
    GIL_TRY(gil_scorer_run(ctx, &scorer, &scoring, NULL, 0));
    ranking->true_total += item->label_counts[GIL_VALIDATES];
    for (size_t i = 0; i < size; i++)
        if (scoring.probabilities[i] > LEAST_RANKED)
            GIL_TRY(gil_ranking_add(ctx, ranking, scoring.probabilities[i], item->is_loop[i]));
done:
    free(scoring.probabilities);
    gil_scorer_close(&scorer);
    return status;
}

static giloop_status rank(giloop_context *ctx, const gil_validation *self, int32_t output, bool hides_motifs,
                          gil_ranking *ranking)
{
    for (size_t i = 0; i < self->patches->count; i++) {
        const gil_labelled *item = &self->patches->items[i];
        if (item->label_counts[GIL_VALIDATES]) GIL_CHECK(rank_item(ctx, self, output, item, hides_motifs, ranking));
    }
    return GILOOP_OK;
}

static int count_modes(const gil_validation *self)
{
    return self->recipe->preset->needs_features ? 1 : 2;
}

giloop_status gil_validation_score(giloop_context *ctx, const gil_validation *validation, int32_t output, double *score)
{
    giloop_status status = GILOOP_OK;
    *score = 0;
    for (int mode = 0; status == GILOOP_OK && mode < count_modes(validation); mode++) {
        gil_ranking ranking = {0};
        status = rank(ctx, validation, output, mode, &ranking);
        if (status == GILOOP_OK) status = gil_ranking_sort(ctx, &ranking);
        if (status == GILOOP_OK) *score += gil_ranking_summarise(&ranking).pr_auc / count_modes(validation);
        free(ranking.items);
    }
    return status;
}

/* Logistic regression of the labels on the logit. False if it does not settle on a rising line. */
static bool fit_line(const gil_ranking *ranking, double *slope, double *shift)
{
    *slope = 1;
    *shift = 0;
    for (int step = 0; step < NEWTON_STEPS; step++) {
        double error = 0, error_x = 0, weight = 0, weight_x = 0, weight_xx = 0;
        for (const gil_ranked *item = ranking->items; item < ranking->items + ranking->count; item++) {
            const double x = log(item->score / fmax(1 - item->score, 1e-7)), p = 1 / (1 + exp(-*slope * x - *shift));
            error += item->is_true - p;
            error_x += (item->is_true - p) * x;
            weight += p * (1 - p);
            weight_x += p * (1 - p) * x;
            weight_xx += p * (1 - p) * x * x;
        }
        const double determinant = weight * weight_xx - weight_x * weight_x;
        const double slope_step = (weight * error_x - weight_x * error) / determinant;
        const double shift_step = (weight_xx * error - weight_x * error_x) / determinant;
        const double size = fabs(slope_step) + fabs(shift_step);
        *slope += slope_step / fmax(size, 1);
        *shift += shift_step / fmax(size, 1);
        if (size < 1e-4) return *slope > 0;
    }
    return false;
}

giloop_status gil_validation_calibrate(giloop_context *ctx, const gil_validation *validation, int32_t output)
{
    if (giloop_patches_label_count(validation->patches, 1) < LEAST_LABELS_TO_CALIBRATE) return GILOOP_OK;
    gil_ranking ranking = {0};
    giloop_status status = GILOOP_OK;
    for (int mode = 0; mode < count_modes(validation); mode++) GIL_TRY(rank(ctx, validation, output, mode, &ranking));
    double slope, shift;
    if (ranking.count && fit_line(&ranking, &slope, &shift)) {
        gil_tensor *tensors = validation->graph->layers[output].tensors;
        for (size_t i = 0; i < tensors[GIL_WEIGHT].size; i++) tensors[GIL_WEIGHT].values[i] *= (float)slope;
        tensors[GIL_BIAS].values[0] = (float)(slope * tensors[GIL_BIAS].values[0] + shift);
        gil_log(ctx, GILOOP_LOG_INFO, "calibrated on the validation set: logits times %.3f, plus %.3f", slope, shift);
    }
done:
    free(ranking.items);
    return status;
}
