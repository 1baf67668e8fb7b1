/* The table of layers, and the epilogue that they share. */
#include "nn/ops/layers.h"

#include "core/simd.h"

static const gil_layer_type *const TYPES[GIL_LAYER_KINDS] = {
    [GIL_INPUT] = &(const gil_layer_type){0, GIL_WHOLE, NULL, NULL},
    [GIL_CONV] = &(const gil_layer_type){1, GIL_BLOCKWISE, NULL, NULL},
    [GIL_COPY] = &gil_copy_layer,
    [GIL_NOISE] = &gil_copy_layer,
    [GIL_ADD] = &gil_add_layer,
    [GIL_CONCAT] = &gil_concat_layer,
    [GIL_ROOT_NORM] = &gil_root_norm_layer,
    [GIL_OUTER] = &gil_outer_layer,
    [GIL_MAX_POOL] = &gil_max_pool_layer,
    [GIL_UPSAMPLE_ADD] = &gil_upsample_add_layer,
    [GIL_SPREAD_TAPS] = &gil_spread_taps_layer,
    [GIL_MEAN] = &gil_mean_layer,
    [GIL_GATE] = &gil_gate_layer,
    [GIL_BATCH_NORM] = &(const gil_layer_type){1, GIL_WHOLE, NULL, NULL},
    [GIL_POSITION_BIAS] = &gil_position_bias_layer,
    [GIL_PROPAGATE] = &(const gil_layer_type){2, GIL_WHOLE, NULL, NULL},
    [GIL_PAIR] = &gil_pair_layer,
    [GIL_PAIR_PICKED] = &gil_pair_layer,
    [GIL_REDUCE] = &gil_reduce_layer,
    [GIL_PICK] = &gil_pick_layer,
};

const gil_layer_type *gil_layer_type_of(int32_t kind)
{
    return TYPES[kind];
}

bool gil_has_epilogue(const gil_layer_spec *spec)
{
    return spec->bias || spec->relu || spec->dropout > 0;
}

GIL_VECTORISED static void accumulate(float *restrict sum, const float *restrict term, size_t count)
{
    for (size_t i = 0; i < count; i++) sum[i] += term[i];
}

void gil_accumulate(float *restrict sum, const float *restrict term, size_t count)
{
    accumulate(sum, term, count);
}

GIL_VECTORISED static void bias_and_relu(float *restrict values, size_t count, size_t channels,
                                         const float *restrict bias, bool relu)
{
    for (size_t p = 0; bias && p < count; p++)
        for (size_t c = 0; c < channels; c++) values[p * channels + c] += bias[c];
    for (size_t i = 0; relu && i < count * channels; i++) values[i] = values[i] < 0 ? 0 : values[i];
}

void gil_bias_and_relu(float *values, size_t count, size_t channels, const float *bias, bool relu)
{
    bias_and_relu(values, count, channels, bias, relu);
}

/* A hash of the element's index takes the place of a generator's state, so that the loop vectorises. */
GIL_VECTORISED static void drop_values(float *values, uint32_t count, float rate, uint64_t seed)
{
    const uint32_t offset = (uint32_t)seed, salt = (uint32_t)(seed >> 32), cut = (uint32_t)(rate * 0x1p32);
    const float scale = 1 / (1 - rate);
    for (size_t i = 0; i < count; i++) {
        uint32_t hash = ((uint32_t)i + offset) * 0x9e3779b1U;
        hash = (hash ^ (hash >> 16) ^ salt) * 0x7feb352dU;
        hash = (hash ^ (hash >> 15)) * 0x846ca68bU;
        values[i] = hash < cut ? 0 : values[i] * scale;
    }
}

void gil_dropout(const gil_call *call)
{
    drop_values(call->out, (uint32_t)(call->count * call->channels), call->layer->spec.dropout, call->seed);
}

/* An output of zero marks what ReLU or dropout removed, so no mask is kept. */
GIL_VECTORISED static void epilogue_backward(const gil_call *call, float *restrict bias_gradient)
{
    const gil_layer_spec *spec = &call->layer->spec;
    const size_t count = call->count, channels = call->channels;
    const float scale = 1 / (1 - spec->dropout), *restrict out = call->out;
    float *restrict gradient = call->out_gradient;
    if (spec->relu || spec->dropout > 0)
        for (size_t i = 0; i < count * channels; i++) gradient[i] *= out[i] != 0 ? scale : 0;
    for (size_t p = 0; bias_gradient && p < count; p++)
        for (size_t c = 0; c < channels; c++) bias_gradient[c] += gradient[p * channels + c];
}

void gil_epilogue_backward(const gil_call *call, float *bias_gradient)
{
    epilogue_backward(call, bias_gradient);
}
