#include "domains/preset.h"

#include "learn/preset.h"
#include "models/bundled.h"

static const gil_preset_table PRESETS = {"domains",
                                         {&gil_domain_compact_preset, &gil_se_fcn_preset, &gil_se_resnet_preset}};

giloop_status gil_domain_model_new(giloop_context *ctx, const gil_settings *settings, giloop_model **out)
{
    const void *found;
    giloop_model *model = NULL;
    giloop_status status;
    GIL_TRY(gil_preset_new_model(ctx, &PRESETS, settings->preset, &found, &model));
    const gil_domain_preset *preset = found;
    gil_builder builder = {ctx, &model->graph, GILOOP_OK};
    preset->describe(&builder, 1);
    GIL_TRY(builder.status);
    gil_graph_initialise(&model->graph, preset->initialiser, (uint64_t)settings->seed);
    *out = model;
    model = NULL;
done:
    giloop_model_free(model);
    return status;
}

giloop_status giloop_domain_model_new(giloop_context *ctx, const giloop_options *opts, giloop_model **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, out);
    return gil_domain_model_new(ctx, GIL_SETTINGS(opts), out);
}

giloop_status giloop_domain_model_bundled(giloop_context *ctx, giloop_model **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, out);
    return gil_bundled_domain_model(ctx, out);
}

giloop_status giloop_domain_model_bundled_se_fcn(giloop_context *ctx, giloop_model **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, out);
    return gil_bundled_se_fcn_model(ctx, out);
}

giloop_status gil_domain_preset_of(giloop_context *ctx, const giloop_model *model, const gil_domain_preset **preset)
{
    const void *found;
    GIL_CHECK(gil_preset_of(ctx, &PRESETS, model, &found));
    *preset = found;
    return (*preset)->check(ctx, &model->graph);
}

giloop_status gil_require_output(giloop_context *ctx, const gil_graph *graph, const char *name, gil_space space,
                                 int32_t channels)
{
    const int32_t index = gil_graph_find(graph, name);
    const gil_layer *layer = index < 0 ? NULL : &graph->layers[index];
    if (layer && layer->space == space && layer->level == 0 && layer->spec.channels == channels) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_FORMAT, "the model's layer \"%s\" does not fit its preset", name);
}

giloop_status gil_recogniser_open(giloop_context *ctx, const giloop_model *model, const gil_settings *settings,
                                  gil_recogniser *recogniser)
{
    if (!model) GIL_CHECK(gil_bundled_domain_model(ctx, &recogniser->bundled));
    if (!model) model = recogniser->bundled;
    GIL_CHECK(gil_domain_preset_of(ctx, model, &recogniser->preset));
    return recogniser->preset->start(ctx, &model->graph, gil_arithmetic_of(settings), recogniser);
}

void gil_recogniser_close(gil_recogniser *recogniser)
{
    for (size_t i = 0; i < GIL_COUNT(recogniser->engines); i++) gil_engine_free(recogniser->engines[i]);
    gil_graph_free(&recogniser->head);
    giloop_model_free(recogniser->bundled);
}

giloop_status gil_require_finite(giloop_context *ctx, const float *outputs, size_t count)
{
    return gil_all_finite(outputs, count) ? GILOOP_OK
                                          : gil_fail(ctx, GILOOP_ERR_NUMERIC, "the model overflows on this map");
}
