/* The inside of giloop_model: a graph, and the named properties that its users need. */
#ifndef GIL_NN_MODEL_H
#define GIL_NN_MODEL_H

#include "io/archive.h"
#include "nn/graph/graph.h"

#include <giloop/model.h>

typedef struct {
    char *name, *value;
} gil_property;

struct giloop_model {
    gil_graph graph;
    gil_property *properties;
    size_t property_count, property_capacity;
};

const char *gil_model_text(const giloop_model *model, const char *name); /* "" if there is none. */
/* GILOOP_ERR_FORMAT unless the property is a number within the bounds. */
giloop_status gil_model_number(giloop_context *ctx, const giloop_model *model, const char *name, double least,
                               double most, double *value);
giloop_status gil_model_set_text(giloop_context *ctx, giloop_model *model, const char *name, const char *value);
giloop_status gil_model_set_number(giloop_context *ctx, giloop_model *model, const char *name, double value);
/* What a call may change in a model, kept so that a failure can put it back. */
typedef struct {
    float *weights;
    giloop_model *properties;
} gil_model_backup;
giloop_status gil_model_back_up(giloop_context *ctx, const giloop_model *model, gil_model_backup *backup);
/* Restores the model unless `status` is GILOOP_OK, frees the backup, and yields `status`. */
giloop_status gil_model_settle(giloop_model *model, gil_model_backup *backup, giloop_status status);
/* GILOOP_ERR_MISMATCH unless the property "task" is `task`, such as "loops". */
giloop_status gil_model_require_task(giloop_context *ctx, const giloop_model *model, const char *task);
/* GILOOP_ERR_FORMAT unless the graph's inputs, by slot, are these and no others. */
typedef struct {
    gil_space space;
    uint32_t channels;
} gil_input_shape;
giloop_status gil_require_inputs(giloop_context *ctx, const gil_graph *graph, const gil_input_shape *shapes,
                                 int32_t count);

/* Walks the tensors in order, from a cursor of 0; NULL after the last. */
gil_tensor *gil_graph_next_tensor(const gil_graph *graph, size_t *cursor);
bool gil_all_finite(const float *values, size_t count);
/* Every value of every tensor, in order: graph->parameters floats. */
void gil_graph_get_weights(const gil_graph *graph, float *weights);
void gil_graph_set_weights(gil_graph *graph, const float *weights);

giloop_status gil_model_parse(giloop_context *ctx, const void *bytes, size_t size, const char *source,
                              giloop_model **out);

#endif
