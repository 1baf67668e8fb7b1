#include "learn/preset.h"

#include "core/memory.h"

#include <string.h>

static const char *name_of(const void *preset)
{
    return *(const char *const *)preset;
}

static const void *find(const gil_preset_table *table, const char *name)
{
    for (size_t i = 0; i < GIL_COUNT(table->presets); i++)
        if (strcmp(name_of(table->presets[i]), name) == 0) return table->presets[i];
    return NULL;
}

giloop_status gil_preset_new_model(giloop_context *ctx, const gil_preset_table *table, const char *name,
                                   const void **preset, giloop_model **model)
{
    *preset = find(table, *name ? name : name_of(table->presets[0]));
    if (!*preset)
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "the presets for %s are %s, %s and %s, not \"%s\"", table->task,
                        name_of(table->presets[0]), name_of(table->presets[1]), name_of(table->presets[2]), name);
    GIL_CHECK(GIL_NEW(ctx, *model, 1));
    GIL_CHECK(gil_model_set_text(ctx, *model, "task", table->task));
    return gil_model_set_text(ctx, *model, "preset", name_of(*preset));
}

giloop_status gil_preset_of(giloop_context *ctx, const gil_preset_table *table, const giloop_model *model,
                            const void **preset)
{
    GIL_CHECK(gil_model_require_task(ctx, model, table->task));
    const char *name = gil_model_text(model, "preset");
    *preset = find(table, name);
    if (*preset) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_FORMAT, "the model's preset \"%s\" is unknown to this libgiloop", name);
}
