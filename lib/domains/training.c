/* Training a domain model on a crop set. */
#include "domains/classification.h"

static bool has_both_classes(const giloop_crops *crops, uint8_t use)
{
    return gil_crops_count(crops, use, true) && gil_crops_count(crops, use, false);
}

static gil_stage plan_stage(const gil_domain_preset *preset, gil_run *run)
{
    gil_stage stage = *preset->stage;
    gil_set_final_rate(&stage.schedule, run->settings);
    stage.training.outputs = gil_one_output(gil_graph_find(&run->model->graph, GIL_DOMAIN_OUTPUT));
    stage.training.seed = (uint64_t)run->settings->seed;
    stage.training.user = run->examples;
    if (has_both_classes(run->task, GIL_VALIDATES)) stage.validate = gil_validate_crops;
    return stage;
}

static giloop_status prepare(giloop_context *ctx, gil_run *run)
{
    const giloop_crops *crops = run->task;
    const gil_domain_preset *preset;
    GIL_CHECK(gil_domain_preset_of(ctx, run->model, &preset));
    if (!has_both_classes(crops, GIL_TRAINS))
        return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                        "training needs both classes outside the validation set, and has %zu domains and %zu others",
                        gil_crops_count(crops, GIL_TRAINS, true), gil_crops_count(crops, GIL_TRAINS, false));
    for (const gil_labelled_chrom *item = crops->items; item < crops->items + crops->count; item++) {
        for (size_t index = 0; index < GIL_MAX(item->view.band.bins, item->crop_count); index++)
            if (preset->is_example(item, index))
                GIL_CHECK(gil_examples_add(ctx, run->examples, (gil_example){item, index}, item->weight));
        GIL_CHECK(gil_poll(ctx));
    }
    gil_fitting *fitting = &run->fitting;
    run->augments = gil_or(run->settings->augment, preset->augments) != 0;
    fitting->stages[fitting->stage_count++] = plan_stage(preset, run);
    fitting->data_fingerprint =
        gil_fingerprint(gil_crops_fingerprint(crops) + run->augments, &fitting->stages->schedule.end, sizeof(double));
    fitting->refines = *gil_model_text(run->model, "training_domains");
    return run->settings->narrow_epochs ? gil_start_narrow(ctx, preset, run) : GILOOP_OK;
}

static giloop_status finish(giloop_context *ctx, gil_run *run)
{
    const size_t domains = gil_crops_count(run->task, GIL_TRAINS, true);
    return gil_model_set_number(ctx, run->model, "training_domains", (double)domains);
}

giloop_status gil_domain_model_train(giloop_context *ctx, giloop_model *model, const giloop_crops *crops,
                                     const gil_settings *settings, giloop_epoch_fn on_epoch, void *user)
{
    return gil_train(ctx, (gil_run){model, settings, (void *)crops, prepare, finish,
                                    .fitting = {.on_epoch = on_epoch, .on_epoch_user = user}});
}

giloop_status giloop_domain_model_train(giloop_context *ctx, giloop_model *model, const giloop_crops *crops,
                                        const giloop_options *opts, giloop_epoch_fn on_epoch, void *user)
{
    GIL_ENTER(ctx, model, crops);
    return gil_domain_model_train(ctx, model, crops, GIL_SETTINGS(opts), on_epoch, user);
}
