/* Staged training of a loop model on a patch set. */
#include "core/memory.h"
#include "loops/dots_example.h"
#include "loops/validation.h"

#include <string.h>
#include <unistd.h>

static const double HIDDEN_MOTIFS_SHARE = 0.45;

typedef struct {
    const gil_labelled *item;
    gil_tile tile;
} patch;

/* What one stage draws from. */
typedef struct {
    const gil_validation *run;
    gil_tiling tiling;
    bool augments;
    patch *patches;
    size_t count, capacity;
} deck;

/* Nine labels in ten lie in the first two squares of a row, so augmentation shows those more often. */
static size_t emphasis(const deck *self, const gil_tile *tile)
{
    if (!self->augments || self->tiling.in_band) return 1;
    const int64_t square = (tile->column - tile->row) / self->tiling.width;
    return square == 0 ? 8 : square == 1 ? 5 : 1;
}

static giloop_status gather(giloop_context *ctx, const giloop_patches *patches, deck *self)
{
    for (const gil_labelled *item = patches->items; item < patches->items + patches->count; item++) {
        const gil_band *band = &item->view.band;
        for (uint64_t index = 0; index < gil_tile_count(&self->tiling, band); index++) {
            const gil_tile tile = gil_tile_at(&self->tiling, band, index);
            if (!gil_tile_pick(&self->tiling, &tile, band, (gil_wanted){item->uses, GIL_TRAINS}, NULL)) continue;
            const size_t copies = item->weight * emphasis(self, &tile);
            GIL_CHECK(GIL_RESERVE(ctx, self->patches, self->capacity, self->count + copies));
            for (size_t copy = 0; copy < copies; copy++) self->patches[self->count++] = (patch){item, tile};
        }
        GIL_CHECK(gil_poll(ctx));
    }
    return GILOOP_OK;
}

static gil_tile vary(const deck *self, gil_tile tile, gil_random *random)
{
    const int64_t height = self->tiling.height,
                  shift = (int64_t)gil_random_below(random, (uint64_t)height) - height / 2;
    tile.row += shift;
    tile.column += shift;
    if (self->run->recipe->preset->needs_features) return tile; /* Such features cannot be reversed or left out. */
    tile.is_reversed = gil_random_below(random, 2);
    tile.mirror = 2 * tile.row + height - 1;
    return tile;
}

static giloop_status fill(giloop_context *ctx, const gil_training *training, uint64_t index, gil_random *random,
                          gil_sample *sample)
{
    const deck *self = training->user;
    const gil_recipe *recipe = self->run->recipe;
    const patch *drawn = &self->patches[gil_random_deal(training->seed, index, self->count)];
    const gil_band *band = &drawn->item->view.band;
    gil_tile tile = self->augments ? vary(self, drawn->tile, random) : drawn->tile;
    tile.hides_motifs = gil_random_uniform(random) < HIDDEN_MOTIFS_SHARE;
    sample->pick_count =
        gil_tile_pick(&self->tiling, &tile, band, (gil_wanted){drawn->item->uses, GIL_TRAINS}, sample->picks);
    if (recipe->preset->finds_dots)
        return gil_dots_example(ctx, recipe, drawn->item, &self->tiling, &tile, self->augments, random, sample);
    GIL_CHECK(recipe->preset->fill(ctx, recipe, &drawn->item->view, &self->tiling, &tile,
                                   self->augments ? random : NULL, sample));
    for (size_t i = 0; i < sample->pick_count; i++) {
        const gil_place place = gil_tile_place(&self->tiling, &tile, sample->picks[i]);
        sample->targets[GIL_CTCF][i] = drawn->item->is_loop[place.row * band->width + place.distance];
    }
    return GILOOP_OK;
}

static giloop_status validate(giloop_context *ctx, const gil_training *training, double *score)
{
    return gil_validation_score(ctx, ((const deck *)training->user)->run, training->outputs, score);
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
        if (patches->recipe.preset->finds_dots)
            fingerprint = gil_fingerprint(fingerprint + item->target, &item->unlisted, sizeof item->unlisted);
        fingerprint = gil_fingerprint(fingerprint, view->motifs, view->motifs ? bins * sizeof *view->motifs : 0);
        fingerprint = gil_fingerprint(fingerprint, view->features,
                                      view->features ? bins * patches->recipe.node_channels * sizeof(float) : 0);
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

/* What a model takes from its first training set. Starting at the labels' log-odds keeps runs from never converging. */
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
    const gil_preset *preset = patches->recipe.preset;
    const giloop_status status = preset->adapt ? preset->adapt(ctx, views, patches->count, model) : GILOOP_OK;
    free(views);
    GIL_CHECK(status);
    for (gil_layer *layer = model->graph.layers; layer < model->graph.layers + model->graph.count; layer++)
        if (layer->space == GIL_PICKED && layer->tensors[GIL_BIAS].size == 1)
            layer->tensors[GIL_BIAS].values[0] = (float)log(labels / (pixels - labels + 1));
    return gil_model_set_number(ctx, model, "training_depth", round(gil_depth_as_cis_pairs(depth / pixels)));
}

/* Leaves in `stages` those that this run takes. */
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

static bool validates(const giloop_patches *patches)
{
    return gil_patches_validating(patches, GIL_CTCF) || gil_patches_validating(patches, GIL_DOTS);
}

static bool teaches_dots(const giloop_patches *patches)
{
    for (size_t i = 0; i < patches->count; i++)
        if (patches->items[i].target == GIL_DOTS) return true;
    return false;
}

static giloop_status prepare_stage(giloop_context *ctx, const giloop_model *model, deck *cards, gil_stage *stage)
{
    const gil_validation *run = cards->run;
    gil_training *training = &stage->training;
    cards->tiling = (gil_tiling){run->recipe->preset->tiling(0).in_band, training->height, training->width, 0, 0};
    GIL_CHECK(gather(ctx, run->patches, cards));
    if (!cards->count) return gil_fail(ctx, GILOOP_ERR_MISMATCH, "no patch has a pixel to train on");
    const char *output = gil_graph_find(run->graph, stage->name) >= 0 ? stage->name : "fused";
    GIL_CHECK(gil_find_outputs(ctx, model, run->recipe->preset, output, &training->outputs));
    training->seed = gil_fingerprint((uint64_t)run->settings->seed, stage->name, strlen(stage->name));
    training->fill = fill;
    training->user = cards;
    if (!stage->epoch_steps) stage->epoch_steps = (cards->count + training->batch - 1) / training->batch;
    if (validates(run->patches)) stage->validate = validate;
    return GILOOP_OK;
}

static giloop_status check_patches(giloop_context *ctx, const gil_recipe *recipe, const giloop_patches *patches)
{
    const gil_recipe *theirs = &patches->recipe;
    if (recipe->preset != theirs->preset || recipe->feature_fingerprint != theirs->feature_fingerprint ||
        recipe->node_channels != theirs->node_channels || recipe->finest_bp != theirs->finest_bp ||
        recipe->graph_depth != theirs->graph_depth)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                        "the patches were gathered for another preset, features or resolution");
    if (!giloop_patches_label_count(patches, 0) && !teaches_dots(patches))
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the patches have no label to train on, outside the validation set");
    if (!validates(patches))
        gil_log(ctx, GILOOP_LOG_WARNING, "no label is held out to validate on: every epoch runs, and the last is kept");
    return GILOOP_OK;
}

static giloop_status train(giloop_context *ctx, giloop_model *model, const giloop_patches *patches,
                           const gil_settings *settings, bool restarts_near, giloop_epoch_fn on_epoch, void *user)
{
    gil_recipe recipe;
    GIL_CHECK(gil_recipe_read(ctx, model, &recipe));
    GIL_CHECK(check_patches(ctx, &recipe, patches));
    const bool augments = gil_or(settings->augment, recipe.preset->augments) != 0;
    gil_stage stages[GIL_MAX_STAGES];
    bool keeps_start = false;
    const bool is_trained = *gil_model_text(model, "training_depth");
    const bool refines = is_trained && !*settings->stage;
    gil_fitting fitting = {stages, 0,       fingerprint_patches(patches, augments), on_epoch,
                           user,   refines, .bias_digest = digest_biases(patches),  .keeps_start = &keeps_start};
    const uint64_t validating = gil_patches_validating(patches, GIL_CTCF) + gil_patches_validating(patches, GIL_DOTS);
    fitting.least_refinement = 1 / fmax((double)validating, 1); /* What a single label can be worth. */
    if (refines && !validating && !patches->declines_validation && access(settings->checkpoint, F_OK) != 0)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                        "no label is held out, so nothing could show that fine-tuning helps; name regions with "
                        "labels as the validation, or set that to none to keep the last epoch unchecked");
    GIL_CHECK(choose_stages(ctx, model, recipe.preset, settings, restarts_near, &fitting));
    if (!is_trained) {
        GIL_CHECK(adapt(ctx, patches, model));
        GIL_CHECK(gil_recipe_read(ctx, model, &recipe));
    }

    const gil_validation run = {&model->graph, &recipe, patches, settings};
    const gil_stage *last = &stages[fitting.stage_count - 1];
    deck decks[GIL_MAX_STAGES] = {{0}};
    giloop_status status;
    for (uint32_t i = 0; i < fitting.stage_count; i++) {
        decks[i] = (deck){.run = &run, .augments = augments};
        GIL_TRY(prepare_stage(ctx, model, &decks[i], &stages[i]));
    }
    GIL_TRY(gil_train(ctx, model, fitting, settings));
    if (keeps_start) goto done;
    GIL_TRY(gil_model_set_text(ctx, model, "last_stage", last->name));
    if (recipe.preset->finds_dots)
        GIL_TRY(gil_model_set_text(ctx, model, "target", gil_target_name(teaches_dots(patches) ? GIL_DOTS : GIL_CTCF)));
    if (recipe.preset->is_calibrated) status = gil_validation_calibrate(ctx, &run, last->training.outputs);
done:
    for (size_t i = 0; i < GIL_COUNT(decks); i++) free(decks[i].patches);
    return status;
}

giloop_status giloop_loop_model_train(giloop_context *ctx, giloop_model *model, const giloop_patches *patches,
                                      const giloop_options *opts, giloop_epoch_fn on_epoch, void *user)
{
    GIL_ENTER(ctx, model, patches);
    const gil_settings *settings = GIL_SETTINGS(opts);
    gil_model_backup backup;
    GIL_CHECK(gil_model_back_up(ctx, model, &backup));
    giloop_status status = train(ctx, model, patches, settings, false, on_epoch, user);
    /* From such a model, the checkpoints of version 0.1.0 are of a run of every stage. */
    if (status == GILOOP_ERR_MISMATCH && *settings->checkpoint &&
        strcmp(gil_model_text(model, "last_stage"), "near") == 0)
        status = train(ctx, model, patches, settings, true, on_epoch, user);
    return gil_model_settle(model, &backup, status);
}
