#include "loops/validation.h"

#include "core/memory.h"
#include "loops/score.h"
#include "stats/ranking.h"

enum { NEWTON_STEPS = 20, LEAST_LABELS_TO_CALIBRATE = 100, MOST_MODES = 2 };
/* Nearly all pixels lie below this, and leaving them out changes PR-AUC by far less than it can resolve. */
static const float LEAST_RANKED = 1e-4F;

/* The modes are with motifs and without. */
static int count_modes(const gil_loop_task *task)
{
    return task->config.preset->needs_features ? 1 : MOST_MODES;
}

/* Adds one chromosome's held-out pixels to the ranking of each mode. */
static giloop_status rank_item(giloop_context *ctx, const gil_training *training, const gil_labelled *item,
                               gil_ranking *rankings)
{
    const gil_run *run = gil_run_of(training);
    const gil_loop_task *task = run->task;
    const uint8_t *is_true = item->target == GIL_DOTS ? item->is_dot : item->is_loop;
    gil_view view = item->view;
    if (item->target == GIL_DOTS) view.band = item->shown;
    const size_t size = gil_band_size(&view.band);
    gil_scorer scorer;
    gil_tile_tasks tasks = {0};
    float *probabilities = NULL;
    giloop_status status;
    GIL_TRY(gil_scorer_open(ctx, &run->model->graph, &task->config, training->outputs, view.band.width - 1,
                            run->settings, &scorer));
    GIL_TRY(GIL_NEW(ctx, probabilities, size * (size_t)count_modes(task)));
    const gil_tile_range tiles = {0, gil_tile_count(&scorer.tiling, &view.band)};
    for (int mode = 0; mode < count_modes(task); mode++) {
        gil_tile_task pattern = {.view = &view, .wanted = {item->uses, GIL_VALIDATES}, .tile = {.hides_motifs = mode}};
        pattern.probabilities[item->target] = probabilities + mode * size;
        GIL_TRY(gil_tile_tasks_add(ctx, &tasks, &scorer.tiling, pattern, tiles));
    }
    GIL_TRY(gil_scorer_run(ctx, &scorer, &tasks));
    for (int mode = 0; mode < count_modes(task); mode++) {
        const float *scores = probabilities + mode * size;
        rankings[mode].true_total += gil_validating_labels(item, item->target);
        for (size_t i = 0; i < size; i++)
            if (scores[i] > LEAST_RANKED) GIL_TRY(gil_ranking_add(ctx, &rankings[mode], scores[i], is_true[i]));
    }
done:
    gil_scorer_close(&scorer);
    free(tasks.items);
    free(probabilities);
    return status;
}

static giloop_status rank(giloop_context *ctx, const gil_training *training, gil_target target, gil_ranking *rankings)
{
    const giloop_patches *patches = ((const gil_loop_task *)gil_run_of(training)->task)->patches;
    for (const gil_labelled *item = patches->items; item < patches->items + patches->count; item++)
        if (gil_validating_labels(item, target)) GIL_CHECK(rank_item(ctx, training, item, rankings));
    return GILOOP_OK;
}

giloop_status gil_validation_score(giloop_context *ctx, const gil_training *training, double *score)
{
    const gil_loop_task *task = gil_run_of(training)->task;
    gil_ranking rankings[GIL_TARGETS][MOST_MODES] = {};
    double scores[GIL_TARGETS] = {0}, count = 0;
    giloop_status status = GILOOP_OK;
    for (gil_target target = 0; target < GIL_TARGETS; target++) {
        if (!gil_patches_validating(task->patches, target)) continue;
        GIL_TRY(rank(ctx, training, target, rankings[target]));
        for (int mode = 0; mode < count_modes(task); mode++) {
            GIL_TRY(gil_ranking_sort(ctx, &rankings[target][mode]));
            scores[target] += gil_ranking_summarise(&rankings[target][mode]).pr_auc / count_modes(task);
        }
        count++;
    }
    if (count > 1)
        gil_log(ctx, GILOOP_LOG_INFO, "PR-AUC is %.4f for dots and %.4f for ctcf", scores[GIL_DOTS], scores[GIL_CTCF]);
    *score = (scores[GIL_CTCF] + scores[GIL_DOTS]) / count;
done:
    for (gil_target target = 0; target < GIL_TARGETS; target++)
        for (int mode = 0; mode < MOST_MODES; mode++) free(rankings[target][mode].items);
    return status;
}

/* Logistic regression of the labels on the logit. False unless it converges to a positive slope. */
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

giloop_status gil_validation_calibrate(giloop_context *ctx, const gil_training *training)
{
    const gil_run *run = gil_run_of(training);
    const gil_loop_task *task = run->task;
    if (gil_patches_validating(task->patches, GIL_CTCF) < LEAST_LABELS_TO_CALIBRATE) return GILOOP_OK;
    gil_ranking rankings[MOST_MODES] = {{0}}, *all = &rankings[0];
    giloop_status status;
    GIL_TRY(rank(ctx, training, GIL_CTCF, rankings));
    for (size_t i = 0; i < rankings[1].count; i++)
        GIL_TRY(gil_ranking_add(ctx, all, rankings[1].items[i].score, rankings[1].items[i].is_true));
    double slope, shift;
    if (all->count && fit_line(all, &slope, &shift)) {
        gil_tensor *tensors = run->model->graph.layers[training->outputs.layers[GIL_CTCF]].tensors;
        for (size_t i = 0; i < tensors[GIL_WEIGHT].size; i++) tensors[GIL_WEIGHT].values[i] *= (float)slope;
        tensors[GIL_BIAS].values[0] = (float)(slope * tensors[GIL_BIAS].values[0] + shift);
        gil_log(ctx, GILOOP_LOG_INFO, "calibrated on the validation set: logits times %.3f, plus %.3f", slope, shift);
    }
done:
    for (int mode = 0; mode < MOST_MODES; mode++) free(rankings[mode].items);
    return status;
}
