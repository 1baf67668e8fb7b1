/* Training a domain model on a crop set. */
#include "core/memory.h"
#include "domains/preset.h"
#include "domains/scorecard.h"

static giloop_status deal(giloop_context *ctx, const gil_domain_preset *preset, gil_lessons *lessons)
{
    const giloop_crops *crops = lessons->crops;
    for (const gil_labelled_chrom *item = crops->items; item < crops->items + crops->count; item++) {
        for (size_t place = 0; place < GIL_MAX(item->view.band.bins, item->crop_count); place++) {
            if (!preset->teaches(item, place)) continue;
            GIL_CHECK(GIL_RESERVE(ctx, lessons->cards, lessons->capacity, lessons->count + item->weight));
            for (uint32_t copy = 0; copy < item->weight; copy++)
                lessons->cards[lessons->count++] = (gil_card){item, place};
        }
        GIL_CHECK(gil_poll(ctx));
    }
    return GILOOP_OK;
}

static giloop_status validate(giloop_context *ctx, const gil_training *training, double *score)
{
    const gil_lessons *lessons = training->user;
    gil_ranking verdicts = {0};
    double measures[GIL_MEASURES];
    giloop_status status;
    GIL_TRY(gil_classify_crops(ctx, lessons->model, lessons->crops, GIL_VALIDATES, lessons->settings, &verdicts));
    GIL_TRY(gil_verdicts_measure(ctx, &verdicts, measures));
    *score = measures[GIL_ROC_AUC];
done:
    free(verdicts.items);
    return status;
}

static bool has_both_classes(const giloop_crops *crops, uint8_t use)
{
    return gil_crops_count(crops, use, true) && gil_crops_count(crops, use, false);
}

static gil_stage plan_stage(const gil_domain_preset *preset, gil_lessons *lessons)
{
    gil_stage stage = preset->stage();
    const double left = stage.schedule.end / stage.schedule.start;
    stage.schedule.end = stage.schedule.start * gil_or(lessons->settings->final_rate_share, left);
    stage.training.outputs = gil_one_output(gil_graph_find(&lessons->model->graph, GIL_DOMAIN_OUTPUT));
    stage.training.seed = (uint64_t)lessons->settings->seed;
    stage.training.user = lessons;
    if (!stage.epoch_steps) stage.epoch_steps = (lessons->count + stage.training.batch - 1) / stage.training.batch;
    if (has_both_classes(lessons->crops, GIL_VALIDATES)) stage.validate = validate;
    return stage;
}

/* The model takes the widened weights only if all goes well. */
static giloop_status fit_from_narrow(giloop_context *ctx, const gil_domain_preset *preset, const gil_fitting *fitting,
                                     const gil_settings *settings, giloop_model *model)
{
    if (preset == &gil_domain_compact_preset || *gil_model_text(model, "training_domains"))
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "narrow_epochs is for an untrained se-fcn or se-resnet model");
    gil_graph wide = {0};
    float *weights[2] = {NULL, NULL};
    giloop_status status;
    GIL_TRY(gil_start_narrow(ctx, preset, fitting, settings, &wide));
    if (wide.parameters != model->graph.parameters)
        GIL_TRY(gil_fail(ctx, GILOOP_ERR_FORMAT, "the model's layers are not those of its preset"));
    for (int i = 0; i < 2; i++) {
        GIL_TRY(GIL_NEW(ctx, weights[i], wide.parameters));
        gil_graph_get_weights(i ? &wide : &model->graph, weights[i]);
    }
    gil_graph_set_weights(&model->graph, weights[1]);
    status = gil_train(ctx, model, *fitting, settings);
    if (status != GILOOP_OK) gil_graph_set_weights(&model->graph, weights[0]);
done:
    free(weights[0]);
    free(weights[1]);
    gil_graph_free(&wide);
    return status;
}

giloop_status gil_domain_model_train(giloop_context *ctx, giloop_model *model, const giloop_crops *crops,
                                     const gil_settings *settings, giloop_epoch_fn on_epoch, void *user)
{
    const gil_domain_preset *preset;
    GIL_CHECK(gil_domain_preset_of(ctx, model, &preset));
    if (!has_both_classes(crops, GIL_TRAINS))
        return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                        "training needs both classes outside the validation set, and has %zu domains and %zu others",
                        gil_crops_count(crops, GIL_TRAINS, true), gil_crops_count(crops, GIL_TRAINS, false));
    const bool augments = gil_or(settings->augment, preset->augments) != 0;
    gil_lessons lessons = {model, crops, settings, .augments = augments};
    giloop_status status;
    GIL_TRY(deal(ctx, preset, &lessons));
    gil_stage stage = plan_stage(preset, &lessons);
    const uint64_t fingerprint =
        gil_fingerprint(gil_crops_fingerprint(crops) + augments, &stage.schedule.end, sizeof stage.schedule.end);
    const gil_fitting fitting = {&stage,   1,    fingerprint,
                                 on_epoch, user, .refines = *gil_model_text(model, "training_domains")};
    if (settings->narrow_epochs)
        GIL_TRY(fit_from_narrow(ctx, preset, &fitting, settings, model));
    else
        GIL_TRY(gil_train(ctx, model, fitting, settings));
    status = gil_model_set_number(ctx, model, "training_domains", (double)gil_crops_count(crops, GIL_TRAINS, true));
done:
    free(lessons.cards);
    return status;
}

giloop_status giloop_domain_model_train(giloop_context *ctx, giloop_model *model, const giloop_crops *crops,
                                        const giloop_options *opts, giloop_epoch_fn on_epoch, void *user)
{
    GIL_ENTER(ctx, model, crops);
    gil_model_backup backup;
    GIL_CHECK(gil_model_back_up(ctx, model, &backup));
    return gil_model_settle(model, &backup,
                            gil_domain_model_train(ctx, model, crops, GIL_SETTINGS(opts), on_epoch, user));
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
    gil_ranking verdicts = {0};
    double measures[GIL_MEASURES];
    giloop_status status;
    GIL_TRY(gil_classify_crops(ctx, model, crops, GIL_USES, GIL_SETTINGS(opts), &verdicts));
    GIL_TRY(gil_verdicts_measure(ctx, &verdicts, measures));
    const double point = equal_error_point(&verdicts);
    bias[true] -= (float)log(point / (1 - point));
    gil_log(ctx, GILOOP_LOG_INFO, "TPR was %.3f and TNR %.3f; a probability of %.3f is now a half", measures[GIL_TPR],
            measures[GIL_TNR], point);
done:
    free(verdicts.items);
    return status;
}
