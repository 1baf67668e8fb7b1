/* Making loop models, and holding maps and features against what a model records. */
#include "learn/preset.h"
#include "loops/networks/band_network.h"

#include <giloop/loop_training.h>

#include <string.h>

static const gil_preset_table PRESETS = {"loops", {&gil_dots_preset, &gil_compact_preset, &gil_paper_preset}};

giloop_status giloop_loop_model_new(giloop_context *ctx, const giloop_features *features, const giloop_options *opts,
                                    giloop_model **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, out);
    const gil_settings *settings = GIL_SETTINGS(opts);
    const void *found;
    giloop_model *model = NULL;
    giloop_status status;
    GIL_TRY(gil_preset_new_model(ctx, &PRESETS, settings->preset, &found, &model));
    const gil_preset *preset = found;
    if (preset->needs_features && !features)
        GIL_TRY(
            gil_fail(ctx, GILOOP_ERR_ARGUMENT, "the %s preset needs features: motif hits or a genome", preset->name));
    GIL_TRY(preset->create(ctx, features, settings, model));
    *out = model;
    model = NULL;
done:
    giloop_model_free(model);
    return status;
}

giloop_status gil_loop_config_read(giloop_context *ctx, const giloop_model *model, gil_loop_config *config)
{
    const char *features = gil_model_text(model, "features");
    const void *preset;
    GIL_CHECK(gil_preset_of(ctx, &PRESETS, model, &preset));
    *config =
        (gil_loop_config){.preset = preset, .feature_fingerprint = gil_fingerprint(0, features, strlen(features))};
    GIL_CHECK(gil_model_number(ctx, model, "finest_resolution", 1000, 1e6, &config->finest_bp));
    GIL_CHECK(gil_model_number(ctx, model, "coarsest_resolution", config->finest_bp, 1e6, &config->coarsest_bp));
    GIL_CHECK(gil_model_number(ctx, model, "threshold", 0, 1, &config->thresholds[GIL_CTCF]));
    const bool prefers_list = strcmp(gil_model_text(model, "target"), gil_target_name(GIL_CTCF)) == 0;
    config->target = config->preset->finds_dots && !prefers_list ? GIL_DOTS : GIL_CTCF;
    return config->preset->read(ctx, model, config);
}

static giloop_status find_output(giloop_context *ctx, const giloop_model *model, const char *name, int32_t *output)
{
    *output = gil_graph_find(&model->graph, name);
    const gil_layer *layer = *output < 0 ? NULL : &model->graph.layers[*output];
    if (layer && layer->space == GIL_PICKED && layer->spec.kind == GIL_CONV && layer->spec.channels == 1 &&
        layer->spec.bias)
        return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_MISMATCH, "a %s model has no %s branch", gil_model_text(model, "preset"), name);
}

const char *gil_target_name(gil_target target)
{
    return target == GIL_DOTS ? "dots" : "ctcf";
}

giloop_status gil_find_outputs(giloop_context *ctx, const giloop_model *model, const gil_preset *preset,
                               const char *branch, gil_outputs *outputs)
{
    outputs->count = preset->finds_dots ? GIL_TARGETS : 1;
    GIL_CHECK(find_output(ctx, model, branch, &outputs->layers[GIL_CTCF]));
    if (preset->finds_dots) GIL_CHECK(find_output(ctx, model, "dots", &outputs->layers[GIL_DOTS]));
    /* Only the branches of a paper model leave inputs out; the other presets fill theirs without asking. */
    bool needed[GIL_MAX_LAYERS];
    int32_t read = 0;
    gil_graph_needed(&model->graph, *outputs, needed);
    for (int32_t i = 0; i < model->graph.count; i++) read += needed[i] && model->graph.layers[i].spec.kind == GIL_INPUT;
    if (preset->needs_features || read == GIL_BAND_INPUTS) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_FORMAT, "the model does not read every input of its preset");
}

giloop_status gil_loop_config_target(giloop_context *ctx, const gil_loop_config *config, const gil_settings *settings,
                                     gil_target otherwise, gil_target *target)
{
    *target = otherwise;
    for (gil_target named = 0; named < GIL_TARGETS; named++)
        if (gil_is(settings->target, gil_target_name(named))) *target = named;
    if (*target == GIL_CTCF || config->preset->finds_dots) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_MISMATCH, "a %s model has no dots output; it learns only from lists of loops",
                    config->preset->name);
}

giloop_status gil_loop_config_check_features(giloop_context *ctx, const gil_loop_config *config,
                                             const char *models_features, const giloop_features *features,
                                             const giloop_matrix *matrix, uint32_t bin_bp)
{
    if (config->preset->needs_features && (!features || strcmp(gil_features_recipe(features), models_features) != 0 ||
                                           gil_features_columns(features) != config->node_channels))
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the model needs the features \"%.400s\", and was given \"%.400s\"",
                        models_features, features ? gil_features_recipe(features) : "none");
    if (!features) return GILOOP_OK;
    if (!config->preset->needs_features && gil_features_ctcf(features) < 0)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the model reads CTCF motifs, and the features have none: \"%.400s\"",
                        gil_features_recipe(features));
    return gil_features_check(ctx, features, gil_matrix_chroms(matrix), gil_matrix_lengths_are_exact(matrix), bin_bp);
}
