/* A preset is a network's architecture and training recipe, under a name that its models record. */
#ifndef GIL_LEARN_PRESET_H
#define GIL_LEARN_PRESET_H

#include "nn/model.h"

/* The presets of one task, the default first. Each is a struct of the task's own, whose first member is its name. */
typedef struct {
    const char *task;
    const void *presets[3];
} gil_preset_table;

/* Finds a preset by name, "" meaning the default, and makes a model that records it but has no layers yet. The caller
 * frees the model, also after a failure. */
giloop_status gil_preset_new_model(giloop_context *ctx, const gil_preset_table *table, const char *name,
                                   const void **preset, giloop_model **model);
/* Finds the preset of an existing model. */
giloop_status gil_preset_of(giloop_context *ctx, const gil_preset_table *table, const giloop_model *model,
                            const void **preset);

#endif
