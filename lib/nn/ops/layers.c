/* The table of layers, and the epilogue that they share. */
#include "nn/ops/layers.h"

#include "core/simd.h"

static const gil_layer_type TYPES[GIL_LAYER_KINDS] = {
#define PASSES(name) gil_##name##_forward, gil_##name##_backward
    [GIL_INPUT] = {0, GIL_WHOLE, NULL, NULL},
    [GIL_CONV] = {1, GIL_BLOCKWISE, NULL, NULL},
    [GIL_COPY] = {1, GIL_BLOCKWISE, gil_copy_forward, gil_add_backward},
    [GIL_NOISE] = {1, GIL_BLOCKWISE, gil_copy_forward, gil_add_backward},
    [GIL_ADD] = {2, GIL_BLOCKWISE, PASSES(add)},
    [GIL_CONCAT] = {2, GIL_BLOCKWISE, PASSES(concat)},
    [GIL_ROOT_NORM] = {1, GIL_BLOCKWISE, PASSES(root_norm)},
    [GIL_OUTER] = {2, GIL_BLOCKWISE, PASSES(outer)},
    [GIL_MAX_POOL] = {1, GIL_WHOLE, PASSES(max_pool)},
    [GIL_UPSAMPLE_ADD] = {2, GIL_WHOLE, PASSES(upsample_add)},
    [GIL_SPREAD_TAPS] = {1, GIL_WHOLE, PASSES(spread_taps)},
    [GIL_MEAN] = {1, GIL_WHOLE, PASSES(mean)},
    [GIL_GATE] = {2, GIL_WHOLE, PASSES(gate)},
    [GIL_BATCH_NORM] = {1, GIL_WHOLE, NULL, NULL},
    [GIL_POSITION_BIAS] = {1, GIL_WHOLE, PASSES(position_bias)},
    [GIL_PROPAGATE] = {2, GIL_WHOLE, NULL, NULL},
    [GIL_PAIR] = {2, GIL_GATHERS_BLOCK, PASSES(pair)},
    [GIL_PAIR_PICKED] = {2, GIL_GATHERS_BLOCK, PASSES(pair)},
    [GIL_REDUCE] = {1, GIL_SCATTERS_BLOCK, PASSES(reduce)},
    [GIL_PICK] = {1, GIL_GATHERS_BLOCK, PASSES(pick)},
};

const gil_layer_type *gil_layer_type_of(int32_t kind)
{
    return &TYPES[kind];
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
