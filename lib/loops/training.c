/* Staged training of a loop model on a patch set. */
#include "core/memory.h"
#include "loops/dots_example.h"
#include "loops/validation.h"

#include <string.h>
#include <unistd.h>

static const double HIDDEN_MOTIFS_SHARE = 0.45;

static gil_tiling tiling_of(const gil_preset *preset, const gil_training *training)
{
    return (gil_tiling){preset->tiling(0).in_band, training->height, training->width, 0, 0};
}

/* Nine labels in ten lie in the first two squares of a row, so augmentation samples those more often. */
static size_t oversampling(const gil_tiling *tiling, const gil_tile *tile)
{
    const int64_t square = (tile->column - tile->row) / tiling->width;
    return tiling->in_band || square > 1 ? 1 : square == 0 ? 8 : 5;
}

static giloop_status list_examples(giloop_context *ctx, const giloop_patches *patches, const gil_tiling *tiling,
                                   gil_examples *examples)
{
    for (const gil_labelled *item = patches->items; item < patches->items + patches->count; item++) {
        const gil_band *band = &item->view.band;
        for (uint64_t index = 0; index < gil_tile_count(tiling, band); index++) {
            const gil_tile tile = gil_tile_at(tiling, band, index);
            const size_t weight = item->weight * (examples->run->augments ? oversampling(tiling, &tile) : 1);
            if (gil_tile_pick(tiling, &tile, band, (gil_wanted){item->uses, GIL_TRAINS}, NULL))
                GIL_CHECK(gil_examples_add(ctx, examples, (gil_example){item, index}, weight));
        }
        GIL_CHECK(gil_poll(ctx));
    }
    return examples->count ? GILOOP_OK : gil_fail(ctx, GILOOP_ERR_MISMATCH, "no patch has a pixel to train on");
}

static void augment(const gil_preset *preset, int64_t height, gil_random *random, gil_tile *tile)
{
    const int64_t shift = (int64_t)gil_random_below(random, (uint64_t)height) - height / 2;
    tile->row += shift;
    tile->column += shift;
    if (preset->needs_features) return; /* Such features cannot be reversed or left out. */
    tile->is_reversed = gil_random_below(random, 2);
    tile->mirror = 2 * tile->row + height - 1;
}

static giloop_status fill(giloop_context *ctx, const gil_training *training, uint64_t index, gil_random *random,
                          gil_sample *sample)
{
    const gil_run *run = gil_run_of(training);
    const gil_loop_config *config = &((const gil_loop_task *)run->task)->config;
    const gil_tiling tiling = tiling_of(config->preset, training);
    const gil_example example = gil_example_at(training, index);
    const gil_labelled *item = example.chrom;
    const gil_band *band = &item->view.band;
    gil_tile tile = gil_tile_at(&tiling, band, example.index);
    if (run->augments) augment(config->preset, tiling.height, random, &tile);
    tile.hides_motifs = gil_random_uniform(random) < HIDDEN_MOTIFS_SHARE;
    sample->pick_count = gil_tile_pick(&tiling, &tile, band, (gil_wanted){item->uses, GIL_TRAINS}, sample->picks);
    if (config->preset->finds_dots)
        return gil_dots_example(ctx, config, item, &tiling, &tile, run->augments, random, sample);
    GIL_CHECK(config->preset->fill(ctx, config, &item->view, &tiling, &tile, run->augments ? random : NULL, sample));
    for (size_t i = 0; i < sample->pick_count; i++) {
        const gil_place place = gil_tile_place(&tiling, &tile, sample->picks[i]);
        sample->targets[GIL_CTCF][i] = item->is_loop[place.row * band->width + place.distance];
    }
    return GILOOP_OK;
}

static uint64_t fingerprint_patches(const giloop_patches *patches, bool augments)
{
    uint64_t fingerprint = augments;
    for (const gil_labelled *item = patches->items; item < patches->items + patches->count; item++) {
        const gil_view *view = &item->view;
        const size_t bins = view->band.bins, pixels = bins * view->band.width;
        fingerprint = gil_fingerprint(fingerprint + item->weight, view->band.counts, pixels * sizeof(float));
        fingerprint =
            gil_fingerprint(fingerprint, view->graph_band.counts, view->graph_band.counts ? pixels * sizeof(float) : 0);
        fingerprint = gil_fingerprint(fingerprint, item->is_loop, pixels);
        fingerprint = gil_fingerprint(fingerprint, item->uses, bins);
        if (patches->config.preset->finds_dots)
            fingerprint = gil_fingerprint(fingerprint + item->target, &item->unlisted, sizeof item->unlisted);
        fingerprint = gil_fingerprint(fingerprint, view->motifs, view->motifs ? bins * sizeof *view->motifs : 0);
        fingerprint = gil_fingerprint(fingerprint, view->features,
                                      view->features ? bins * patches->config.node_channels * sizeof(float) : 0);
    }
    return fingerprint;
}

static double digest_biases(const giloop_patches *patches)
{
    double sum = 0;
    for (const gil_labelled *item = patches->items; item < patches->items + patches->count; item++)
        for (uint32_t bin = 0; bin < item->view.band.bins; bin++)
            if (gil_bin_is_usable(&item->view.band, bin)) sum += fabsf(logf(item->view.band.bias[bin]));
    return sum;
}

/* Fits a new model to its first training set. Without the labels' log-odds as the bias, some runs never converge. */
static giloop_status adapt(giloop_context *ctx, const giloop_patches *patches, giloop_model *model)
{
    double pixels = 0, depth = 0;
    const double labels = fmax((double)giloop_patches_label_count(patches, 0), 1);
    const gil_view **views;
    GIL_CHECK(GIL_NEW(ctx, views, patches->count));
    for (size_t i = 0; i < patches->count; i++) {
        views[i] = &patches->items[i].view;
        pixels += (double)patches->items[i].pixel_counts[GIL_TRAINS];
        depth += (double)patches->items[i].pixel_counts[GIL_TRAINS] * views[i]->band.depth;
    }
    const gil_preset *preset = patches->config.preset;
    const giloop_status status = preset->adapt ? preset->adapt(ctx, views, patches->count, model) : GILOOP_OK;
    free(views);
    GIL_CHECK(status);
    for (gil_layer *layer = model->graph.layers; layer < model->graph.layers + model->graph.count; layer++)
        if (layer->space == GIL_PICKED && layer->tensors[GIL_BIAS].size == 1)
            layer->tensors[GIL_BIAS].values[0] = (float)log(labels / (pixels - labels + 1));
    return gil_model_set_number(ctx, model, "training_depth", round(gil_depth_as_cis_pairs(depth / pixels)));
}

/* Leaves in `fitting` the stages that this run takes. */
static giloop_status choose_stages(giloop_context *ctx, const giloop_model *model, const gil_preset *preset,
                                   const gil_settings *settings, bool restarts_near, gil_fitting *fitting)
{
    const char *only = settings->stage, *last = gil_model_text(model, "last_stage");
    const bool is_trained = strcmp(last, "fused") == 0 || (strcmp(last, "near") == 0 && !*only && !restarts_near);
    const uint32_t count = preset->stages(is_trained, fitting->stages);
    if (!*only && is_trained) only = "fused";
    for (uint32_t i = 0; i < count; i++)
        if (!*only || strcmp(fitting->stages[i].name, only) == 0)
            fitting->stages[fitting->stage_count++] = fitting->stages[i];
    if (fitting->stage_count) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "a %s model has no stage \"%s\"", preset->name, only);
}

static bool trains_dots(const giloop_patches *patches)
{
    for (size_t i = 0; i < patches->count; i++)
        if (patches->items[i].target == GIL_DOTS) return true;
    return false;
}

static giloop_status check_patches(giloop_context *ctx, const gil_loop_config *config, const giloop_patches *patches)
{
    const gil_loop_config *theirs = &patches->config;
    if (config->preset != theirs->preset || config->feature_fingerprint != theirs->feature_fingerprint ||
        config->node_channels != theirs->node_channels || config->finest_bp != theirs->finest_bp ||
        config->graph_depth != theirs->graph_depth)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                        "the patches were gathered for another preset, features or resolution");
    if (giloop_patches_label_count(patches, 0) || trains_dots(patches)) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the patches have no label to train on, outside the validation set");
}

static giloop_status prepare_stage(giloop_context *ctx, const gil_run *run, gil_examples *examples, gil_stage *stage)
{
    const gil_loop_task *task = run->task;
    gil_training *training = &stage->training;
    const gil_tiling tiling = tiling_of(task->config.preset, training);
    gil_set_final_rate(&stage->schedule, run->settings);
    training->seed = gil_fingerprint((uint64_t)run->settings->seed, stage->name, strlen(stage->name));
    training->fill = fill;
    training->user = examples;
    const char *output = gil_graph_find(&run->model->graph, stage->name) >= 0 ? stage->name : "fused";
    GIL_CHECK(list_examples(ctx, task->patches, &tiling, examples));
    return gil_find_outputs(ctx, run->model, task->config.preset, output, &training->outputs);
}

static giloop_status prepare(giloop_context *ctx, gil_run *run)
{
    gil_loop_task *task = run->task;
    const giloop_patches *patches = task->patches;
    gil_fitting *fitting = &run->fitting;
    GIL_CHECK(gil_loop_config_read(ctx, run->model, &task->config));
    GIL_CHECK(check_patches(ctx, &task->config, patches));
    const bool is_trained = *gil_model_text(run->model, "training_depth");
    const uint64_t held_out = gil_patches_validating(patches, GIL_CTCF) + gil_patches_validating(patches, GIL_DOTS);
    run->augments = gil_or(run->settings->augment, task->config.preset->augments) != 0;
    fitting->data_fingerprint = fingerprint_patches(patches, run->augments);
    const double final_share = run->settings->final_rate_share;
    if (!isnan(final_share))
        fitting->data_fingerprint = gil_fingerprint(fitting->data_fingerprint, &final_share, sizeof final_share);
    fitting->bias_digest = digest_biases(patches);
    fitting->refines = is_trained && !*run->settings->stage;
    fitting->least_refinement = 1 / fmax((double)held_out, 1); /* The most that one label can change PR-AUC. */
    if (!held_out)
        gil_log(ctx, GILOOP_LOG_WARNING, "no label is held out to validate on: every epoch runs, and the last is kept");
    if (fitting->refines && !held_out && !patches->declines_validation && access(fitting->checkpoint, F_OK) != 0)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                        "no label is held out, so nothing could show that fine-tuning helps; name regions with "
                        "labels as the validation, or set that to none to keep the last epoch unchecked");
    GIL_CHECK(choose_stages(ctx, run->model, task->config.preset, run->settings, task->restarts_near, fitting));
    if (!is_trained) GIL_CHECK(adapt(ctx, patches, run->model));
    for (uint32_t i = 0; i < fitting->stage_count; i++) {
        GIL_CHECK(prepare_stage(ctx, run, &run->examples[i], &fitting->stages[i]));
        if (held_out) fitting->stages[i].validate = gil_validation_score;
    }
    return gil_loop_config_read(ctx, run->model, &task->config); /* adapt() may have changed it. */
}

static giloop_status finish(giloop_context *ctx, gil_run *run)
{
    const gil_loop_task *task = run->task;
    const gil_stage *last = &run->fitting.stages[run->fitting.stage_count - 1];
    const char *target = gil_target_name(trains_dots(task->patches) ? GIL_DOTS : GIL_CTCF);
    if (run->fitting.kept_start) return GILOOP_OK;
    GIL_CHECK(gil_model_set_text(ctx, run->model, "last_stage", last->name));
    if (task->config.preset->finds_dots) GIL_CHECK(gil_model_set_text(ctx, run->model, "target", target));
    return task->config.preset->is_calibrated ? gil_validation_calibrate(ctx, &last->training) : GILOOP_OK;
}

giloop_status giloop_loop_model_train(giloop_context *ctx, giloop_model *model, const giloop_patches *patches,
                                      const giloop_options *opts, giloop_epoch_fn on_epoch, void *user)
{
    GIL_ENTER(ctx, model, patches);
    gil_loop_task task = {.patches = patches};
    const gil_run run = {
        model, GIL_SETTINGS(opts), &task, prepare, finish, .fitting = {.on_epoch = on_epoch, .on_epoch_user = user}};
    const giloop_status status = gil_train(ctx, run);
    /* A checkpoint that version 0.1.0 wrote from a model of the stage "near" is of a run of every stage. */
    task.restarts_near = status == GILOOP_ERR_MISMATCH && *run.settings->checkpoint &&
                         gil_is(gil_model_text(model, "last_stage"), "near");
    return task.restarts_near ? gil_train(ctx, run) : status;
}
