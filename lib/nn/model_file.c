/* Model files, as doc/model-format.md lays them out. They hold the layers as well as the weights, so they outlive
 * changes to the presets. */
#include "core/memory.h"
#include "io/text.h"
#include "nn/int8/ranges.h"
#include "nn/model.h"

#include <math.h>
#include <string.h>

static const char KIND[] = "model";
enum { FORMAT_VERSION = 2, MAX_PROPERTIES = 1000, TYPE_BYTES = 8 };
static const char F32[TYPE_BYTES] = "f32", F16[TYPE_BYTES] = "f16";

static const char *const KIND_NAMES[GIL_LAYER_KINDS] = {
    "input",         "conv",      "copy",         "noise",       "add",    "concat", "root_norm",
    "outer",         "max_pool",  "upsample_add", "spread_taps", "mean",   "gate",   "batch_norm",
    "position_bias", "propagate", "pair",         "pair_picked", "reduce", "pick"};

#define WHOLE(field) {#field, offsetof(gil_layer_spec, field), false}
#define REAL(field) {#field, offsetof(gil_layer_spec, field), true}
/* In the order in which version 1 stored them, after the name and the kind. */
static const struct {
    const char *name;
    size_t offset;
    bool is_real;
} ATTRIBUTES[] = {WHOLE(a),       WHOLE(b),     WHOLE(channels), WHOLE(kernel), WHOLE(mode),   WHOLE(slot),
                  WHOLE(in_band), WHOLE(parts), WHOLE(bias),     WHOLE(relu),   REAL(dropout), REAL(noise)};
enum { VERSION_1_ATTRIBUTES = 12, VERSION_1_LAYER_BYTES = GIL_NAME_SIZE + 4 * (1 + VERSION_1_ATTRIBUTES) };

/* IEEE 754 half precision, rounded to the nearest; too large a value becomes the largest. */
static uint16_t to_half(float value)
{
    int exponent;
    const float size = fminf(fabsf(value), 65504);
    frexpf(fmaxf(size, 0x1p-14F), &exponent);
    const int bits = ((exponent + 13) << 10) + (int)nearbyintf(ldexpf(size, 11 - exponent));
    return (uint16_t)(bits | (signbit(value) ? 0x8000 : 0));
}

static float from_half(uint16_t bits)
{
    const int exponent = bits >> 10 & 31, fraction = bits & 1023;
    const float size =
        exponent == 31 ? NAN : ldexpf((float)(fraction + (exponent ? 1024 : 0)), GIL_MAX(exponent, 1) - 25);
    return bits & 0x8000 ? -size : size;
}

/* Name, NUL, value, NUL, and so on. */
typedef struct {
    char *bytes;
    size_t size, capacity;
} pair_list;

static giloop_status add_pair(giloop_context *ctx, pair_list *list, const char *name, const char *value)
{
    GIL_CHECK(GIL_RESERVE(ctx, list->bytes, list->capacity, list->size + strlen(name) + strlen(value) + 2));
    list->size = (size_t)(stpcpy(stpcpy(list->bytes + list->size, name) + 1, value) + 1 - list->bytes);
    return GILOOP_OK;
}

static giloop_status add_layer(giloop_context *ctx, pair_list *list, const gil_layer_spec *spec)
{
    GIL_CHECK(add_pair(ctx, list, "layer", KIND_NAMES[spec->kind]));
    if (*spec->name) GIL_CHECK(add_pair(ctx, list, "name", spec->name));
    for (size_t i = 0; i < GIL_COUNT(ATTRIBUTES); i++) {
        const void *field = (const char *)spec + ATTRIBUTES[i].offset;
        const double value = ATTRIBUTES[i].is_real ? (double)*(const float *)field : *(const int32_t *)field;
        char text[32];
        gil_format(ctx, text, sizeof text, "%.10g", value);
        if (value != 0) GIL_CHECK(add_pair(ctx, list, ATTRIBUTES[i].name, text));
    }
    return GILOOP_OK;
}

/* In half precision where that loses nothing. */
static giloop_status add_tensor(giloop_context *ctx, gil_archive *archive, const char *name, const float *values,
                                size_t count)
{
    char *record;
    GIL_CHECK(GIL_NEW(ctx, record, TYPE_BYTES + count * sizeof *values));
    uint16_t *halves = (void *)(record + TYPE_BYTES);
    bool fits_half = true;
    for (size_t i = 0; fits_half && i < count; i++) {
        halves[i] = to_half(values[i]);
        fits_half = from_half(halves[i]) == values[i];
    }
    memcpy(record, fits_half ? F16 : F32, TYPE_BYTES);
    if (!fits_half) memcpy(record + TYPE_BYTES, values, count * sizeof *values);
    const size_t size = TYPE_BYTES + count * (fits_half ? sizeof *halves : sizeof *values);
    const giloop_status status = gil_archive_add(ctx, archive, name, record, size);
    free(record);
    return status;
}

giloop_status giloop_model_save(giloop_context *ctx, const giloop_model *model, const char *path)
{
    GIL_ENTER(ctx, model, path);
    const gil_graph *graph = &model->graph;
    gil_archive archive = {0};
    pair_list list = {0};
    giloop_status status;
    for (size_t i = 0; i < model->property_count; i++)
        GIL_TRY(add_pair(ctx, &list, model->properties[i].name, gil_model_text(model, model->properties[i].name)));
    GIL_TRY(gil_archive_add(ctx, &archive, "properties", list.bytes, list.size));
    list.size = 0;
    for (int32_t i = 0; i < graph->count; i++) GIL_TRY(add_layer(ctx, &list, &graph->layers[i].spec));
    GIL_TRY(gil_archive_add(ctx, &archive, "layers", list.bytes, list.size));
    size_t cursor = 0;
    for (const gil_tensor *tensor; (tensor = gil_graph_next_tensor(graph, &cursor));)
        GIL_TRY(add_tensor(ctx, &archive, tensor->name, tensor->values, tensor->size));
    if (gil_graph_ranges(graph))
        GIL_TRY(add_tensor(ctx, &archive, "ranges", (const float *)graph->ranges, graph->channels * GIL_RANGE_FLOATS));
    status = gil_archive_save(ctx, &archive, KIND, FORMAT_VERSION, path);
done:
    free(list.bytes);
    gil_archive_free(&archive);
    return status;
}

static giloop_status damaged(giloop_context *ctx, const gil_archive *archive, const char *part)
{
    return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is damaged: its %s cannot be read", archive->source, part);
}

/* Steps over a name and its value, and returns the value; NULL if the record ends first. A NUL follows every record. */
static const char *take_value(const char *text, size_t size, size_t *at)
{
    *at += strlen(text + *at) + 1;
    if (*at >= size) return NULL;
    const char *value = text + *at;
    *at += strlen(value) + 1;
    return value;
}

static giloop_status read_properties(giloop_context *ctx, const gil_archive *archive, giloop_model *model)
{
    size_t size;
    const char *text = gil_archive_find(archive, "properties", &size);
    for (size_t at = 0; at < size;) {
        const char *name = text + at, *value = take_value(text, size, &at);
        if (!value || model->property_count >= MAX_PROPERTIES) return damaged(ctx, archive, "properties");
        GIL_CHECK(gil_model_set_text(ctx, model, name, value));
    }
    return GILOOP_OK;
}

static bool set_attribute(giloop_context *ctx, const char *name, const char *value, gil_layer_spec *spec)
{
    if (strcmp(name, "layer") == 0) {
        while (spec->kind < GIL_LAYER_KINDS && strcmp(KIND_NAMES[spec->kind], value) != 0) spec->kind++;
        return spec->kind < GIL_LAYER_KINDS;
    }
    if (strcmp(name, "name") == 0) return memccpy(spec->name, value, 0, sizeof spec->name) != NULL;
    double number;
    if (!gil_parse_real(ctx, value, &number) || !(fabs(number) <= INT32_MAX)) return false;
    for (size_t i = 0; i < GIL_COUNT(ATTRIBUTES); i++) {
        if (strcmp(ATTRIBUTES[i].name, name) != 0) continue;
        void *field = (char *)spec + ATTRIBUTES[i].offset;
        if (ATTRIBUTES[i].is_real)
            *(float *)field = (float)number;
        else
            *(int32_t *)field = (int32_t)number;
        return ATTRIBUTES[i].is_real || number == trunc(number);
    }
    return false;
}

/* Reads the layer that starts at `*at`, and moves past it. */
static giloop_status read_layer(giloop_context *ctx, const gil_archive *archive, const char *text, size_t size,
                                size_t *at, gil_layer_spec *spec)
{
    if (archive->version < 2) {
        if (size - *at < VERSION_1_LAYER_BYTES) return damaged(ctx, archive, "list of layers");
        const char *numbers = text + *at + GIL_NAME_SIZE;
        memcpy(spec->name, text + *at, GIL_NAME_SIZE);
        memcpy(&spec->kind, numbers, 4);
        for (size_t i = 0; i < VERSION_1_ATTRIBUTES; i++)
            memcpy((char *)spec + ATTRIBUTES[i].offset, numbers + 4 * (i + 1), 4);
        *at += VERSION_1_LAYER_BYTES;
        return GILOOP_OK;
    }
    if (strcmp(text + *at, "layer") != 0) return damaged(ctx, archive, "list of layers");
    do {
        const char *name = text + *at, *value = take_value(text, size, at);
        if (!value) return damaged(ctx, archive, "list of layers");
        if (!set_attribute(ctx, name, value, spec))
            return gil_fail(ctx, GILOOP_ERR_FORMAT,
                            "%s is damaged, or of a later libgiloop: a layer has %.48s \"%.48s\"", archive->source,
                            name, value);
    } while (*at < size && strcmp(text + *at, "layer") != 0);
    return GILOOP_OK;
}

static giloop_status read_tensor(giloop_context *ctx, const gil_archive *archive, const char *name, float *values,
                                 size_t count)
{
    size_t size;
    const char *record = gil_archive_find(archive, name, &size);
    if (archive->version < 2) {
        GIL_CHECK(gil_archive_read(ctx, archive, name, values, count * sizeof *values));
    } else if (size == TYPE_BYTES + count * sizeof *values && memcmp(record, F32, TYPE_BYTES) == 0) {
        memcpy(values, record + TYPE_BYTES, count * sizeof *values);
    } else if (size == TYPE_BYTES + count * sizeof(uint16_t) && memcmp(record, F16, TYPE_BYTES) == 0) {
        const uint16_t *halves = (const void *)(record + TYPE_BYTES);
        for (size_t i = 0; i < count; i++) values[i] = from_half(halves[i]);
    } else {
        return damaged(ctx, archive, name);
    }
    if (gil_all_finite(values, count)) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s: tensor %s is not finite", archive->source, name);
}

static giloop_status read_graph(giloop_context *ctx, const gil_archive *archive, gil_graph *graph)
{
    size_t size, cursor = 0;
    const char *text = gil_archive_find(archive, "layers", &size);
    if (size == 0) return damaged(ctx, archive, "list of layers");
    gil_builder builder = {ctx, graph, GILOOP_OK};
    graph->stored_parameters = archive->size / (archive->version < 2 ? sizeof(float) : sizeof(uint16_t));
    for (size_t at = 0; at < size;) {
        gil_layer_spec spec = {0};
        GIL_CHECK(read_layer(ctx, archive, text, size, &at, &spec));
        if (gil_graph_add(&builder, spec) < 0)
            return gil_fail(ctx, builder.status, "%s: %s", archive->source, ctx->message);
    }
    for (gil_tensor *tensor; (tensor = gil_graph_next_tensor(graph, &cursor));)
        GIL_CHECK(read_tensor(ctx, archive, tensor->name, tensor->values, tensor->size));
    if (!gil_archive_find(archive, "ranges", &size)) return GILOOP_OK;
    if (size < graph->channels) return damaged(ctx, archive, "ranges");
    gil_range *ranges;
    GIL_CHECK(GIL_NEW(ctx, ranges, graph->channels));
    gil_graph_take_ranges(graph, ranges);
    return read_tensor(ctx, archive, "ranges", (float *)ranges, graph->channels * GIL_RANGE_FLOATS);
}

/* Takes over the archive, and the status of reading it. */
static giloop_status read_model(giloop_context *ctx, gil_archive *archive, giloop_status status, giloop_model **out)
{
    giloop_model *model = NULL;
    if (status != GILOOP_OK) goto done;
    GIL_TRY(GIL_NEW(ctx, model, 1));
    GIL_TRY(read_properties(ctx, archive, model));
    GIL_TRY(read_graph(ctx, archive, &model->graph));
    *out = model;
    model = NULL;
done:
    giloop_model_free(model);
    gil_archive_free(archive);
    return status;
}

giloop_status giloop_model_load(giloop_context *ctx, const char *path, giloop_model **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, path, out);
    gil_archive archive;
    return read_model(ctx, &archive, gil_archive_load(ctx, path, KIND, FORMAT_VERSION, &archive), out);
}

giloop_status gil_model_parse(giloop_context *ctx, const void *bytes, size_t size, const char *source,
                              giloop_model **out)
{
    gil_archive archive;
    return read_model(ctx, &archive, gil_archive_parse(ctx, bytes, size, source, KIND, FORMAT_VERSION, &archive), out);
}

giloop_status giloop_model_load_memory(giloop_context *ctx, const void *bytes, uint64_t size, giloop_model **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, bytes, out);
    return gil_model_parse(ctx, bytes, size, "the model in memory", out);
}
