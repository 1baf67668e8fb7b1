#include "nn/model.h"

#include "core/memory.h"
#include "io/text.h"

#include <math.h>
#include <string.h>

void giloop_model_free(giloop_model *model)
{
    if (!model) return;
    for (size_t i = 0; i < model->property_count; i++) {
        free(model->properties[i].name);
        free(model->properties[i].value);
    }
    free(model->properties);
    gil_graph_free(&model->graph);
    free(model);
}

static gil_property *find_property(const giloop_model *model, const char *name)
{
    for (size_t i = 0; i < model->property_count; i++)
        if (strcmp(model->properties[i].name, name) == 0) return &model->properties[i];
    return NULL;
}

const char *giloop_model_property_name(const giloop_model *model, uint32_t index)
{
    return model && index < model->property_count ? model->properties[index].name : NULL;
}

const char *giloop_model_property(const giloop_model *model, const char *name)
{
    const gil_property *property = model && name ? find_property(model, name) : NULL;
    return property ? property->value : NULL;
}

const char *gil_model_text(const giloop_model *model, const char *name)
{
    const char *value = giloop_model_property(model, name);
    return value ? value : "";
}

giloop_status gil_model_number(giloop_context *ctx, const giloop_model *model, const char *name, double least,
                               double most, double *value)
{
    if (gil_parse_real(ctx, gil_model_text(model, name), value) && *value >= least && *value <= most) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_FORMAT, "the model's %s is \"%s\", not a number from %g to %g", name,
                    gil_model_text(model, name), least, most);
}

giloop_status gil_model_set_text(giloop_context *ctx, giloop_model *model, const char *name, const char *value)
{
    gil_property *property = find_property(model, name);
    if (!property) {
        GIL_CHECK(GIL_RESERVE(ctx, model->properties, model->property_capacity, model->property_count + 1));
        property = &model->properties[model->property_count];
        property->value = NULL;
        GIL_CHECK(GIL_COPY_TEXT(ctx, property->name, name));
        model->property_count++;
    }
    char *copy;
    GIL_CHECK(GIL_COPY_TEXT(ctx, copy, value));
    free(property->value);
    property->value = copy;
    return GILOOP_OK;
}

giloop_status gil_model_back_up(giloop_context *ctx, const giloop_model *model, gil_model_backup *backup)
{
    *backup = (gil_model_backup){0};
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, backup->weights, model->graph.parameters));
    GIL_TRY(GIL_NEW(ctx, backup->properties, 1));
    gil_graph_get_weights(&model->graph, backup->weights);
    for (size_t i = 0; i < model->property_count; i++)
        GIL_TRY(gil_model_set_text(ctx, backup->properties, model->properties[i].name, model->properties[i].value));
    return GILOOP_OK;
done:
    gil_model_settle(NULL, backup, GILOOP_OK);
    return status;
}

giloop_status gil_model_settle(giloop_model *model, gil_model_backup *backup, giloop_status status)
{
    if (status != GILOOP_OK) {
        giloop_model changed = *model;
        changed.graph = (gil_graph){0};
        backup->properties->graph = model->graph;
        *model = *backup->properties;
        *backup->properties = changed;
        gil_graph_set_weights(&model->graph, backup->weights);
    }
    giloop_model_free(backup->properties);
    free(backup->weights);
    return status;
}

giloop_status gil_model_set_number(giloop_context *ctx, giloop_model *model, const char *name, double value)
{
    char text[32];
    gil_format(ctx, text, sizeof text, "%.9g", value);
    return gil_model_set_text(ctx, model, name, text);
}

giloop_status gil_model_require_task(giloop_context *ctx, const giloop_model *model, const char *task)
{
    if (strcmp(gil_model_text(model, "task"), task) == 0) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_MISMATCH, "this model finds %s, not %s", gil_model_text(model, "task"), task);
}

uint64_t giloop_model_parameters(const giloop_model *model, const char *output)
{
    bool needed[GIL_MAX_LAYERS];
    const int32_t layer = model && output && *output ? gil_graph_find(&model->graph, output) : -1;
    return layer < 0 ? 0 : gil_graph_needed(&model->graph, gil_one_output(layer), needed);
}

gil_tensor *gil_graph_next_tensor(const gil_graph *graph, size_t *cursor)
{
    while (*cursor < (size_t)graph->count * GIL_ROLES) {
        gil_tensor *tensor = &graph->layers[*cursor / GIL_ROLES].tensors[*cursor % GIL_ROLES];
        ++*cursor;
        if (tensor->values) return tensor;
    }
    return NULL;
}

void gil_graph_get_weights(const gil_graph *graph, float *weights)
{
    size_t cursor = 0;
    for (const gil_tensor *tensor; (tensor = gil_graph_next_tensor(graph, &cursor)); weights += tensor->size)
        memcpy(weights, tensor->values, tensor->size * sizeof *weights);
}

void gil_graph_set_weights(gil_graph *graph, const float *weights)
{
    size_t cursor = 0;
    for (gil_tensor *tensor; (tensor = gil_graph_next_tensor(graph, &cursor)); weights += tensor->size)
        memcpy(tensor->values, weights, tensor->size * sizeof *weights);
}

const char *giloop_model_tensor_name(const giloop_model *model, uint32_t index)
{
    size_t cursor = 0;
    for (const gil_tensor *tensor; model && (tensor = gil_graph_next_tensor(&model->graph, &cursor));)
        if (index-- == 0) return tensor->name;
    return NULL;
}

static giloop_status find_tensor(giloop_context *ctx, const giloop_model *model, const char *name, gil_tensor **tensor)
{
    for (size_t cursor = 0; (*tensor = gil_graph_next_tensor(&model->graph, &cursor));)
        if (strcmp((*tensor)->name, name) == 0) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "the model has no tensor \"%s\"", name);
}

giloop_status giloop_model_tensor_shape(giloop_context *ctx, const giloop_model *model, const char *name,
                                        uint32_t *shape)
{
    GIL_ENTER(ctx, model, name, shape);
    gil_tensor *tensor;
    GIL_CHECK(find_tensor(ctx, model, name, &tensor));
    for (uint32_t i = 0; i < GIL_COUNT(tensor->shape); i++) shape[i] = i < tensor->rank ? tensor->shape[i] : 1;
    return GILOOP_OK;
}

static giloop_status require_size(giloop_context *ctx, const gil_tensor *tensor, uint64_t count)
{
    if (count == tensor->size) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_MISMATCH, "tensor %s has %zu values, not %" PRIu64, tensor->name, tensor->size,
                    count);
}

giloop_status giloop_model_read_tensor(giloop_context *ctx, const giloop_model *model, const char *name, float *values,
                                       uint64_t count)
{
    GIL_ENTER(ctx, model, name, values);
    gil_tensor *tensor;
    GIL_CHECK(find_tensor(ctx, model, name, &tensor));
    GIL_CHECK(require_size(ctx, tensor, count));
    memcpy(values, tensor->values, tensor->size * sizeof *values);
    return GILOOP_OK;
}

bool gil_all_finite(const float *values, size_t count)
{
    int faults = 0;
    for (size_t i = 0; i < count; i++) faults |= !isfinite(values[i]);
    return !faults;
}

giloop_status giloop_model_write_tensor(giloop_context *ctx, giloop_model *model, const char *name, const float *values,
                                        uint64_t count)
{
    GIL_ENTER(ctx, model, name, values);
    gil_tensor *tensor;
    GIL_CHECK(find_tensor(ctx, model, name, &tensor));
    GIL_CHECK(require_size(ctx, tensor, count));
    if (!gil_all_finite(values, tensor->size))
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "a value for tensor %s is not finite", name);
    memcpy(tensor->values, values, tensor->size * sizeof *values);
    return GILOOP_OK;
}

giloop_status gil_require_inputs(giloop_context *ctx, const gil_graph *graph, const gil_input_shape *shapes,
                                 int32_t count)
{
    for (const gil_layer *layer = graph->layers; layer < graph->layers + graph->count; layer++) {
        const int32_t slot = layer->spec.slot;
        if (layer->spec.kind == GIL_INPUT && (slot >= count || layer->space != shapes[slot].space ||
                                              (uint32_t)layer->spec.channels != shapes[slot].channels))
            return gil_fail(ctx, GILOOP_ERR_FORMAT, "the model's input %" PRId32 " does not fit its preset", slot);
    }
    return GILOOP_OK;
}
