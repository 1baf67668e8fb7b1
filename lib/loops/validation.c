#include "loops/validation.h"

#include "core/memory.h"
#include "loops/scorer.h"
#include "stats/ranking.h"

enum { NEWTON_STEPS = 20, LEAST_LABELS_TO_CALIBRATE = 100, MOST_MODES = 2 };
/* Nearly all pixels lie below this, and leaving them out changes PR-AUC by far less than it can resolve. */
static const float LEAST_RANKED = 1e-4F;

static int count_modes(const gil_validation *self)
{
    return self->recipe->preset->needs_features ? 1 : MOST_MODES;
}

/* The modes are with motifs and without; both are scored in one go. */
static giloop_status rank_item(giloop_context *ctx, const gil_validation *self, const gil_scorer *scorer,
                               const gil_labelled *item, gil_ranking *rankings)
{
    const bool of_dots = item->target == GIL_DOTS;
    const uint8_t *is_true = of_dots ? item->is_dot : item->is_loop;
    gil_view view = item->view;
    if (of_dots) view.band = item->shown;
    const size_t size = gil_band_size(&view.band);
    const gil_tile_range tiles = {0, gil_tile_count(&scorer->tiling, &view.band)};
    gil_scorings scorings = {0};
    float *probabilities;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, probabilities, size * (size_t)count_modes(self)));
    for (int mode = 0; mode < count_modes(self); mode++) {
        gil_scoring scoring = {.view = &view, .wanted = {item->uses, GIL_VALIDATES}, .tile = {.hides_motifs = mode}};
        scoring.probabilities[item->target] = probabilities + mode * size;
        GIL_TRY(gil_scorings_add(ctx, &scorings, &scorer->tiling, scoring, tiles));
    }
    GIL_TRY(gil_scorer_run(ctx, scorer, &scorings));
    for (int mode = 0; mode < count_modes(self); mode++) {
        const float *scores = probabilities + mode * size;
        rankings[mode].true_total += gil_validating_labels(item, item->target);
        for (size_t i = 0; i < size; i++)
            if (scores[i] > LEAST_RANKED) GIL_TRY(gil_ranking_add(ctx, &rankings[mode], scores[i], is_true[i]));
    }
done:
    free(scorings.items);
    free(probabilities);
    return status;
}

static bool validates_at(const gil_labelled *item, gil_target target, uint32_t width)
{
    return gil_validating_labels(item, target) && item->view.band.width == width;
}

/* An engine serves one width of band, so the items are taken by width. */
static giloop_status rank(giloop_context *ctx, const gil_validation *self, gil_outputs outputs, gil_target target,
                          gil_ranking *rankings)
{
    const gil_labelled *items = self->patches->items, *end = items + self->patches->count;
    for (const gil_labelled *first = items; first < end; first++) {
        const uint32_t width = first->view.band.width;
        const gil_labelled *item = items;
        while (item < end && !validates_at(item, target, width)) item++;
        if (item != first) continue;
        gil_scorer scorer;
        giloop_status status =
            gil_scorer_open(ctx, self->graph, self->recipe, outputs, width - 1, self->settings, &scorer);
        for (; status == GILOOP_OK && item < end; item++)
            if (validates_at(item, target, width)) status = rank_item(ctx, self, &scorer, item, rankings);
        gil_scorer_close(&scorer);
        GIL_CHECK(status);
    }
    return GILOOP_OK;
}

static giloop_status score_target(giloop_context *ctx, const gil_validation *self, gil_outputs outputs,
                                  gil_target target, double *score)
{
    gil_ranking rankings[MOST_MODES] = {{0}};
    giloop_status status;
    *score = 0;
    GIL_TRY(rank(ctx, self, outputs, target, rankings));
    for (int mode = 0; mode < count_modes(self); mode++) {
        GIL_TRY(gil_ranking_sort(ctx, &rankings[mode]));
        *score += gil_ranking_summarise(&rankings[mode]).pr_auc / count_modes(self);
    }
done:
    for (int mode = 0; mode < MOST_MODES; mode++) free(rankings[mode].items);
    return status;
}

giloop_status gil_validation_score(giloop_context *ctx, const gil_validation *validation, gil_outputs outputs,
                                   double *score)
{
    double scores[GIL_TARGETS] = {0}, count = 0;
    for (gil_target target = 0; target < GIL_TARGETS; target++) {
        if (!gil_patches_validating(validation->patches, target)) continue;
        GIL_CHECK(score_target(ctx, validation, outputs, target, &scores[target]));
        count++;
    }
    if (count > 1)
        gil_log(ctx, GILOOP_LOG_INFO, "PR-AUC is %.4f for dots and %.4f for ctcf", scores[GIL_DOTS], scores[GIL_CTCF]);
    *score = (scores[GIL_CTCF] + scores[GIL_DOTS]) / count;
    return GILOOP_OK;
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

giloop_status gil_validation_calibrate(giloop_context *ctx, const gil_validation *validation, gil_outputs outputs)
{
    if (gil_patches_validating(validation->patches, GIL_CTCF) < LEAST_LABELS_TO_CALIBRATE) return GILOOP_OK;
    gil_ranking rankings[MOST_MODES] = {{0}}, *all = &rankings[0];
    giloop_status status;
    GIL_TRY(rank(ctx, validation, outputs, GIL_CTCF, rankings));
    for (size_t i = 0; i < rankings[1].count; i++)
        GIL_TRY(gil_ranking_add(ctx, all, rankings[1].items[i].score, rankings[1].items[i].is_true));
    double slope, shift;
    if (all->count && fit_line(all, &slope, &shift)) {
        gil_tensor *tensors = validation->graph->layers[outputs.layers[GIL_CTCF]].tensors;
        for (size_t i = 0; i < tensors[GIL_WEIGHT].size; i++) tensors[GIL_WEIGHT].values[i] *= (float)slope;
        tensors[GIL_BIAS].values[0] = (float)(slope * tensors[GIL_BIAS].values[0] + shift);
        gil_log(ctx, GILOOP_LOG_INFO, "calibrated on the validation set: logits times %.3f, plus %.3f", slope, shift);
    }
done:
    for (int mode = 0; mode < MOST_MODES; mode++) free(rankings[mode].items);
    return status;
}
