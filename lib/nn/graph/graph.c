#include "nn/graph/graph.h"

#include "core/memory.h"
#include "core/random.h"
#include "nn/ops/layers.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

void gil_graph_free(gil_graph *graph)
{
    for (int32_t i = 0; i < graph->count; i++)
        for (int role = 0; role < GIL_ROLES; role++) free(graph->layers[i].tensors[role].values);
    free(graph->layers);
    free(graph->ranges);
    *graph = (gil_graph){0};
}

static bool is_full_grid(const gil_layer *layer)
{
    return layer->space == GIL_GRID && layer->level == 0;
}

/* Sets the layer's space, level and channels from its inputs, which start as a's. False if they do not fit. */
static bool derive_shape(gil_layer *layer, const gil_layer *a, const gil_layer *b)
{
    gil_layer_spec *spec = &layer->spec;
    const int32_t asked = spec->channels;
    const bool same_place = a->space == b->space && a->level == b->level;
    const bool same_width = a->spec.channels == b->spec.channels;
    const bool on_grid = a->space == GIL_GRID, on_nodes = a->space == GIL_NODES;
    layer->space = a->space;
    layer->level = a->level;
    spec->channels = a->spec.channels;
    switch (spec->kind) {
    case GIL_CONV:
        spec->channels = asked;
        return spec->kernel == 1 || (spec->kernel > 1 && spec->kernel <= GIL_MAX_KERNEL && (on_grid || on_nodes));
    case GIL_ADD: return same_place && same_width;
    case GIL_CONCAT: spec->channels += b->spec.channels; return same_place;
    case GIL_OUTER: spec->channels *= b->spec.channels; return same_place;
    case GIL_MAX_POOL: return on_grid && ++layer->level <= GIL_MAX_LEVEL;
    case GIL_UPSAMPLE_ADD: return on_grid && b->space == GIL_GRID && --layer->level == b->level && same_width;
    case GIL_SPREAD_TAPS: spec->channels /= 4; return on_grid && --layer->level >= 0 && a->spec.channels % 4 == 0;
    case GIL_MEAN:
        layer->space = GIL_SINGLE;
        layer->level = 0;
        return on_grid;
    case GIL_GATE: return on_grid && b->space == GIL_SINGLE && same_width;
    case GIL_BATCH_NORM: return (on_grid || on_nodes) && spec->bias;
    case GIL_POSITION_BIAS: return on_nodes && spec->kernel > 0 && spec->kernel <= GIL_MAX_CHANNELS;
    case GIL_PROPAGATE: return on_nodes && same_place && b->spec.kind == GIL_INPUT;
    case GIL_PAIR:
    case GIL_PAIR_PICKED:
        layer->space = spec->kind == GIL_PAIR ? GIL_GRID : GIL_PICKED;
        return on_nodes && same_place && same_width && (spec->mode == GIL_SUM || spec->mode == GIL_PRODUCT);
    case GIL_REDUCE:
        layer->space = GIL_NODES;
        spec->channels *= spec->in_band ? 2 : 1;
        return is_full_grid(a) && (spec->mode == GIL_SUM || spec->mode == GIL_MAXIMUM) && !gil_has_epilogue(spec);
    case GIL_PICK: layer->space = GIL_PICKED; return is_full_grid(a);
    default: return true;
    }
}

static bool connect_layer(const gil_graph *graph, gil_layer *layer)
{
    const gil_layer_spec *spec = &layer->spec;
    if (spec->kind < 0 || spec->kind >= GIL_LAYER_KINDS || !memchr(spec->name, 0, sizeof spec->name)) return false;
    if (!(spec->dropout >= 0 && spec->dropout < 1) || !(spec->noise >= 0) || spec->parts < 0) return false;
    if (*spec->name && gil_graph_find(graph, spec->name) >= 0) return false;
    if (spec->kind == GIL_INPUT) {
        layer->space = spec->mode == GIL_NODES ? GIL_NODES : GIL_GRID;
        for (int32_t i = 0; i < graph->count; i++)
            if (graph->layers[i].spec.kind == GIL_INPUT && graph->layers[i].spec.slot == spec->slot) return false;
        return spec->slot >= 0 && spec->slot < GIL_MAX_INPUTS && !gil_has_epilogue(spec);
    }
    layer->input_count = gil_layer_type_of(spec->kind)->input_count;
    layer->inputs[0] = spec->a;
    layer->inputs[1] = layer->input_count == 2 ? spec->b : spec->a;
    for (int i = 0; i < 2; i++)
        if (layer->inputs[i] < 0 || layer->inputs[i] >= graph->count) return false;
    return derive_shape(layer, &graph->layers[layer->inputs[0]], &graph->layers[layer->inputs[1]]);
}

static giloop_status add_tensor(gil_builder *builder, gil_layer *layer, gil_role role, gil_tensor tensor)
{
    static const char *const SUFFIXES[] = {"weight", "bias", "running_mean", "running_variance"};
    tensor.size = 1;
    for (uint32_t i = 0; i < tensor.rank; i++) tensor.size *= tensor.shape[i];
    if (!*layer->spec.name) return gil_fail(builder->ctx, GILOOP_ERR_FORMAT, "a layer with weights has no name");
    builder->graph->parameters += tensor.size;
    if (builder->graph->parameters > GIL_MAX_PARAMETERS)
        return gil_fail(builder->ctx, GILOOP_ERR_LIMIT, "the network has more than the limit of %d parameters",
                        GIL_MAX_PARAMETERS);
    if (builder->graph->stored_parameters && builder->graph->parameters > builder->graph->stored_parameters)
        return gil_fail(builder->ctx, GILOOP_ERR_FORMAT, "the layers need more weights than the file holds");
    snprintf(tensor.name, sizeof tensor.name, "%.*s.%s", GIL_NAME_SIZE - 2, layer->spec.name, SUFFIXES[role]);
    GIL_CHECK(GIL_NEW(builder->ctx, tensor.values, tensor.size));
    layer->tensors[role] = tensor;
    return GILOOP_OK;
}

static giloop_status add_tensors(gil_builder *builder, gil_layer *layer)
{
    const gil_layer_spec *spec = &layer->spec;
    const uint32_t out = (uint32_t)spec->channels, kernel = (uint32_t)spec->kernel;
    const gil_tensor vector = {.rank = 1, .shape = {out}};
    if (spec->kind == GIL_CONV) {
        const uint32_t in = (uint32_t)builder->graph->layers[spec->a].spec.channels;
        const gil_tensor weight = {.rank = 4, .shape = {layer->space == GIL_GRID ? kernel : 1, kernel, out, in}};
        GIL_CHECK(add_tensor(builder, layer, GIL_WEIGHT, weight));
    } else if (spec->kind == GIL_POSITION_BIAS) {
        GIL_CHECK(add_tensor(builder, layer, GIL_WEIGHT, (gil_tensor){.rank = 2, .shape = {kernel, out}}));
    } else if (spec->kind == GIL_BATCH_NORM) {
        GIL_CHECK(add_tensor(builder, layer, GIL_WEIGHT, vector));
        GIL_CHECK(add_tensor(builder, layer, GIL_RUNNING_MEAN, vector));
        GIL_CHECK(add_tensor(builder, layer, GIL_RUNNING_VARIANCE, vector));
    }
    return spec->bias ? add_tensor(builder, layer, GIL_BIAS, vector) : GILOOP_OK;
}

static giloop_status append(gil_builder *builder, gil_layer layer)
{
    gil_graph *graph = builder->graph;
    if (graph->count >= GIL_MAX_LAYERS)
        return gil_fail(builder->ctx, GILOOP_ERR_LIMIT, "the network has more than %d layers", GIL_MAX_LAYERS);
    if (!connect_layer(graph, &layer) || layer.spec.channels < 1 || layer.spec.channels > GIL_MAX_CHANNELS)
        return gil_fail(builder->ctx, GILOOP_ERR_FORMAT, "layer %" PRId32 " (%.*s) does not fit the network",
                        graph->count, GIL_NAME_SIZE, layer.spec.name);
    GIL_CHECK(GIL_RESERVE(builder->ctx, graph->layers, graph->capacity, (size_t)graph->count + 1));
    layer.first_channel = graph->channels;
    graph->channels += (size_t)layer.spec.channels;
    graph->layers[graph->count] = layer;
    return add_tensors(builder, &graph->layers[graph->count++]);
}

int32_t gil_graph_add(gil_builder *builder, gil_layer_spec spec)
{
    if (builder->status == GILOOP_OK) builder->status = append(builder, (gil_layer){.spec = spec});
    return builder->status == GILOOP_OK ? builder->graph->count - 1 : -1;
}

int32_t gil_graph_add_named(gil_builder *builder, gil_layer_spec spec, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vsnprintf(spec.name, sizeof spec.name, format, args);
    va_end(args);
    return gil_graph_add(builder, spec);
}

int32_t gil_graph_input(gil_builder *builder, int32_t slot, gil_space space, int32_t channels)
{
    return gil_graph_add(builder,
                         (gil_layer_spec){.kind = GIL_INPUT, .slot = slot, .mode = space, .channels = channels});
}

gil_layer_spec gil_conv_relu(int32_t input, int32_t kernel, int32_t channels)
{
    return (gil_layer_spec){.kind = GIL_CONV, .a = input, .kernel = kernel, .channels = channels, .bias = 1, .relu = 1};
}

int32_t gil_graph_up_conv(gil_builder *builder, int32_t input, int32_t channels, const char *name)
{
    const gil_layer_spec taps = {.kind = GIL_CONV, .a = input, .kernel = 1, .channels = 4 * channels, .parts = 4};
    const int32_t products = gil_graph_add_named(builder, taps, "%s.taps", name);
    return gil_graph_add_named(builder, (gil_layer_spec){.kind = GIL_SPREAD_TAPS, .a = products, .bias = 1, .relu = 1},
                               "%s", name);
}

int32_t gil_graph_pair_dense(gil_builder *builder, int32_t nodes, int32_t channels, gil_layer_spec pair,
                             const char *name)
{
    gil_layer_spec half = {.kind = GIL_CONV, .a = nodes, .kernel = 1, .channels = channels, .parts = 2};
    pair.b = gil_graph_add_named(builder, half, "%s.column", name);
    half.bias = 1;
    pair.a = gil_graph_add_named(builder, half, "%s.row", name);
    return gil_graph_add(builder, pair);
}

int32_t gil_graph_find(const gil_graph *graph, const char *name)
{
    for (int32_t i = 0; i < graph->count; i++)
        if (strcmp(graph->layers[i].spec.name, name) == 0) return i;
    return -1;
}

size_t gil_graph_needed(const gil_graph *graph, gil_outputs outputs, bool *needed)
{
    size_t parameters = 0;
    for (int32_t i = 0; i < graph->count; i++) needed[i] = false;
    for (int32_t k = 0; k < outputs.count; k++) needed[outputs.layers[k]] = true;
    for (int32_t i = graph->count; i-- > 0;) {
        const gil_layer *layer = &graph->layers[i];
        if (!needed[i]) continue;
        for (int32_t k = 0; k < layer->input_count; k++) needed[layer->inputs[k]] = true;
        parameters += layer->tensors[GIL_WEIGHT].size + layer->tensors[GIL_BIAS].size;
    }
    return parameters;
}

static void draw_weights(gil_layer *layer, gil_initialiser initialiser, gil_random random)
{
    gil_tensor *weight = &layer->tensors[GIL_WEIGHT];
    const double taps = (double)weight->shape[0] * weight->shape[1];
    const double fan_in = taps * weight->shape[3] * GIL_MAX(layer->spec.parts, 1), fan_out = taps * weight->shape[2];
    const double gain = layer->spec.relu ? 6 : 3;
    const double limit = sqrt(initialiser == GIL_GLOROT ? 6 / (fan_in + fan_out) : gain / fan_in);
    for (size_t k = 0; k < weight->size; k++)
        weight->values[k] = (float)((2 * gil_random_uniform(&random) - 1) * limit);
}

void gil_graph_initialise(gil_graph *graph, gil_initialiser initialiser, uint64_t seed)
{
    for (int32_t i = 0; i < graph->count; i++) {
        gil_layer *layer = &graph->layers[i];
        if (layer->spec.kind == GIL_CONV) draw_weights(layer, initialiser, gil_random_stream(seed, (uint64_t)i));
        for (size_t c = 0; c < layer->tensors[GIL_RUNNING_VARIANCE].size; c++)
            layer->tensors[GIL_WEIGHT].values[c] = layer->tensors[GIL_RUNNING_VARIANCE].values[c] = 1;
    }
}
