/* Model files. They hold the layers as well as the weights, so they outlive changes to the presets. */
#include "core/memory.h"
#include "nn/model.h"

#include <string.h>

static const char KIND[] = "model";
enum { FORMAT_VERSION = 1, MAX_PROPERTIES = 1000 };

static_assert(sizeof(gil_layer_spec) == 100, "a change to the stored layer needs a new format version");

/* Name, NUL, value, NUL, and so on. */
static giloop_status add_properties(giloop_context *ctx, const giloop_model *model, gil_archive *archive)
{
    size_t size = 0;
    for (size_t i = 0; i < model->property_count; i++)
        size += strlen(model->properties[i].name) + strlen(gil_model_text(model, model->properties[i].name)) + 2;
    char *text;
    GIL_CHECK(GIL_NEW(ctx, text, size));
    char *end = text;
    for (size_t i = 0; i < model->property_count; i++) {
        const char *name = model->properties[i].name;
        end = stpcpy(stpcpy(end, name) + 1, gil_model_text(model, name)) + 1;
    }
    const giloop_status status = gil_archive_add(ctx, archive, "properties", text, size);
    free(text);
    return status;
}

giloop_status giloop_model_save(giloop_context *ctx, const giloop_model *model, const char *path)
{
    GIL_ENTER(ctx, model, path);
    const gil_graph *graph = &model->graph;
    gil_archive archive = {0};
    gil_layer_spec *specs = NULL;
    giloop_status status;
    GIL_TRY(add_properties(ctx, model, &archive));
    GIL_TRY(GIL_NEW(ctx, specs, (size_t)graph->count));
    for (int32_t i = 0; i < graph->count; i++) specs[i] = graph->layers[i].spec;
    GIL_TRY(gil_archive_add(ctx, &archive, "layers", specs, (size_t)graph->count * sizeof *specs));
    size_t cursor = 0;
    for (const gil_tensor *tensor; (tensor = gil_graph_next_tensor(graph, &cursor));)
        GIL_TRY(gil_archive_add(ctx, &archive, tensor->name, tensor->values, tensor->size * sizeof(float)));
    status = gil_archive_save(ctx, &archive, KIND, FORMAT_VERSION, path);
done:
    free(specs);
    gil_archive_free(&archive);
    return status;
}

static giloop_status read_properties(giloop_context *ctx, const gil_archive *archive, giloop_model *model)
{
    size_t size;
    const char *text = gil_archive_find(archive, "properties", &size);
    for (size_t at = 0; at < size;) {
        const char *name = text + at;
        at += strlen(name) + 1;
        if (at >= size || model->property_count >= MAX_PROPERTIES)
            return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is damaged: its properties cannot be read", archive->source);
        GIL_CHECK(gil_model_set_text(ctx, model, name, text + at));
        at += strlen(text + at) + 1;
    }
    return GILOOP_OK;
}

static giloop_status read_graph(giloop_context *ctx, const gil_archive *archive, gil_graph *graph)
{
    size_t size, cursor = 0;
    const gil_layer_spec *specs = gil_archive_find(archive, "layers", &size);
    if (size == 0 || size % sizeof *specs)
        return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is damaged: it has no list of layers", archive->source);
    gil_builder builder = {ctx, graph, GILOOP_OK};
    graph->file_bytes = archive->size;
    for (size_t i = 0; i < size / sizeof *specs; i++)
        if (gil_graph_add(&builder, specs[i]) < 0)
            return gil_fail(ctx, builder.status, "%s: %s", archive->source, ctx->message);
    for (gil_tensor *tensor; (tensor = gil_graph_next_tensor(graph, &cursor));) {
        GIL_CHECK(gil_archive_read(ctx, archive, tensor->name, tensor->values, tensor->size * sizeof(float)));
        if (!gil_all_finite(tensor->values, tensor->size))
            return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s: tensor %s is not finite", archive->source, tensor->name);
    }
    return GILOOP_OK;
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
