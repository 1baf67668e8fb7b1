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

/* Each is defined beside its arithmetic, and listed by kind in layers.c. */
extern const gil_layer_type gil_copy_layer, gil_add_layer, gil_concat_layer, gil_root_norm_layer, gil_outer_layer;
extern const gil_layer_type gil_max_pool_layer, gil_upsample_add_layer, gil_spread_taps_layer, gil_mean_layer;
extern const gil_layer_type gil_gate_layer, gil_position_bias_layer, gil_pair_layer, gil_reduce_layer, gil_pick_layer;

/* Batch norm, the one layer that looks across samples. In training each pass has two halves: every sample writes its
 * sums, and once all have, each applies those of the whole batch. */
typedef struct {
    double *sums; /* [forward, backward] x batch x 2 x channels. NULL in prediction. */
    uint32_t batch, sample;
    float *scratch; /* 4 x channels. */
} gil_batch_sums;

void gil_batch_norm_measure(const gil_call *call, const gil_batch_sums *batch);
void gil_batch_norm_forward(const gil_call *call, const gil_batch_sums *batch);
/* Goes back through the epilogue too. */
void gil_batch_norm_measure_gradient(const gil_call *call, const gil_batch_sums *batch);
void gil_batch_norm_backward(const gil_call *call, const gil_batch_sums *batch, float *bias_gradient);
/* Moves the running statistics towards those of the last batch, whose samples had `count` pixels each. */
void gil_batch_norm_track(gil_layer *layer, size_t count, const gil_batch_sums *batch);

#endif
