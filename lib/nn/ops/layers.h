/* The arithmetic of each kind of layer. Convolutions and products belong to the back ends. */
#ifndef GIL_NN_OPS_LAYERS_H
#define GIL_NN_OPS_LAYERS_H

#include "nn/graph/graph.h"

typedef struct {
    uint32_t y, x;
} gil_pick;

/* One layer at work on one sample: on all of it, or on a block of its pixels. */
typedef struct {
    const gil_layer *layer;
    size_t count;         /* Pixels or nodes to work on. */
    size_t height, width; /* Of the layer's grid; for a mean, of its input's; for nodes and picks, the sample's. */
    size_t channels, in_channels[2];
    const gil_pick *pixels; /* The block's. */
    const float *in[2];
    float *out;
    bool is_training;
    uint64_t seed;

    /* Backward passes add to these. An input that needs no gradient has NULL. */
    float *in_gradient[2], *weight_gradient;
    float *out_gradient;
} gil_call;

typedef void (*gil_pass)(const gil_call *call);

typedef struct {
    int32_t input_count;
    /* How it can take part in a chain that runs block by block, so that values stay in the cache. */
    enum { GIL_WHOLE, GIL_BLOCKWISE, GIL_GATHERS_BLOCK, GIL_SCATTERS_BLOCK } access;
    gil_pass forward, backward; /* NULL where the engine does the work. */
} gil_layer_type;

const gil_layer_type *gil_layer_type_of(int32_t kind);

bool gil_has_epilogue(const gil_layer_spec *spec);
void gil_bias_and_relu(float *values, size_t count, size_t channels, const float *bias, bool relu);
void gil_dropout(const gil_call *call);
/* Turns out_gradient into the gradient before the epilogue, and adds the bias's share to `bias_gradient`. */
void gil_epilogue_backward(const gil_call *call, float *bias_gradient);
void gil_accumulate(float *restrict sum, const float *restrict term, size_t count);

#define GIL_DECLARE_PASSES(name) \
    void gil_##name##_forward(const gil_call *call), gil_##name##_backward(const gil_call *call)
GIL_DECLARE_PASSES(add);
GIL_DECLARE_PASSES(concat);
GIL_DECLARE_PASSES(root_norm);
GIL_DECLARE_PASSES(outer);
GIL_DECLARE_PASSES(max_pool);
GIL_DECLARE_PASSES(upsample_add);
GIL_DECLARE_PASSES(spread_taps);
GIL_DECLARE_PASSES(mean);
GIL_DECLARE_PASSES(gate);
GIL_DECLARE_PASSES(position_bias);
GIL_DECLARE_PASSES(pair);
GIL_DECLARE_PASSES(reduce);
GIL_DECLARE_PASSES(pick);
void gil_copy_forward(const gil_call *call);

/* Gives a vectorised static function an external name, which not every compiler can do for the function itself. */
#define GIL_EXPORT_PASSES(name)                      \
    void gil_##name##_forward(const gil_call *call)  \
    {                                                \
        name##_forward(call);                        \
    }                                                \
    void gil_##name##_backward(const gil_call *call) \
    {                                                \
        name##_backward(call);                       \
    }

#endif
