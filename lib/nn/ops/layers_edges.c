/* Layers on nodes, and between nodes and their edges, which are the pixels. */
#include "core/simd.h"
#include "nn/ops/layers.h"

#include <string.h>

GIL_INLINE size_t column_node(const gil_call *call, gil_pick pixel)
{
    return (call->layer->spec.in_band ? pixel.y : call->height) + pixel.x;
}

static void position_bias_forward(const gil_call *call)
{
    gil_copy_layer.forward(call);
    gil_accumulate(call->out, call->layer->tensors[GIL_WEIGHT].values, call->count * call->channels);
}

static void position_bias_backward(const gil_call *call)
{
    gil_copy_layer.backward(call);
    gil_accumulate(call->weight_gradient, call->out_gradient, call->count * call->channels);
}

GIL_VECTORISED static void pair_forward(const gil_call *call)
{
    const size_t channels = call->channels;
    const bool multiplies = call->layer->spec.mode == GIL_PRODUCT;
    float *restrict out = call->out;
    for (size_t p = 0; p < call->count; p++, out += channels) {
        const float *row = call->in[0] + call->pixels[p].y * channels;
        const float *column = call->in[1] + column_node(call, call->pixels[p]) * channels;
        if (multiplies)
            for (size_t c = 0; c < channels; c++) out[c] = row[c] * column[c];
        else
            for (size_t c = 0; c < channels; c++) out[c] = row[c] + column[c];
    }
}

GIL_VECTORISED static void pair_backward(const gil_call *call)
{
    const size_t channels = call->channels;
    const bool multiplies = call->layer->spec.mode == GIL_PRODUCT;
    for (int side = 0; side < 2; side++) {
        const float *gradient = call->out_gradient;
        for (size_t p = 0; call->in_gradient[side] && p < call->count; p++, gradient += channels) {
            const size_t nodes[2] = {call->pixels[p].y, column_node(call, call->pixels[p])};
            const float *other = call->in[!side] + nodes[!side] * channels;
            float *restrict to = call->in_gradient[side] + nodes[side] * channels;
            if (multiplies)
                for (size_t c = 0; c < channels; c++) to[c] += gradient[c] * other[c];
            else
                for (size_t c = 0; c < channels; c++) to[c] += gradient[c];
        }
    }
}

/* Where a pixel's row (side 0) or column (side 1) is collected. */
GIL_INLINE size_t collector(const gil_call *call, gil_pick pixel, int side)
{
    return side ? (column_node(call, pixel) + 1) * call->channels - call->in_channels[0] : pixel.y * call->channels;
}

/* The engine zeroes the output before the first block. */
GIL_VECTORISED static void reduce_forward(const gil_call *call)
{
    const size_t channels = call->in_channels[0];
    const bool sums = call->layer->spec.mode == GIL_SUM;
    const float *in = call->in[0];
    for (size_t p = 0; p < call->count; p++, in += channels)
        for (int side = 0; side < 2; side++) {
            float *restrict node = call->out + collector(call, call->pixels[p], side);
            if (sums)
                for (size_t c = 0; c < channels; c++) node[c] += in[c];
            else
                for (size_t c = 0; c < channels; c++) node[c] = GIL_MAX(node[c], in[c]);
        }
}

GIL_VECTORISED static void reduce_backward(const gil_call *call)
{
    const size_t channels = call->in_channels[0];
    const bool sums = call->layer->spec.mode == GIL_SUM;
    const float *in = call->in[0];
    float *restrict to = call->in_gradient[0];
    for (size_t p = 0; p < call->count; p++, in += channels, to += channels)
        for (int side = 0; side < 2; side++) {
            const size_t at = collector(call, call->pixels[p], side);
            const float *node = call->out + at, *gradient = call->out_gradient + at;
            if (sums)
                for (size_t c = 0; c < channels; c++) to[c] += gradient[c];
            else
                for (size_t c = 0; c < channels; c++) to[c] += gradient[c] * (in[c] == node[c] ? 1.0F : 0.0F);
        }
}

/* Picks come in runs along a row, which move as one. */
static size_t run_length(const gil_call *call, size_t first, size_t *grid_offset)
{
    const gil_pick *pixels = call->pixels + first;
    size_t length = 1;
    while (first + length < call->count && pixels[length].y == pixels->y && pixels[length].x == pixels->x + length)
        length++;
    *grid_offset = (pixels->y * call->width + pixels->x) * call->channels;
    return length;
}

static void pick_forward(const gil_call *call)
{
    for (size_t p = 0, length, offset; p < call->count; p += length) {
        length = run_length(call, p, &offset);
        memcpy(call->out + p * call->channels, call->in[0] + offset, length * call->channels * sizeof(float));
    }
}

static void pick_backward(const gil_call *call)
{
    for (size_t p = 0, length, offset; p < call->count; p += length) {
        length = run_length(call, p, &offset);
        gil_accumulate(call->in_gradient[0] + offset, call->out_gradient + p * call->channels, length * call->channels);
    }
}

const gil_layer_type gil_position_bias_layer = {1, GIL_WHOLE, position_bias_forward, position_bias_backward};
const gil_layer_type gil_pair_layer = {2, GIL_GATHERS_BLOCK, pair_forward, pair_backward};
const gil_layer_type gil_reduce_layer = {1, GIL_SCATTERS_BLOCK, reduce_forward, reduce_backward};
const gil_layer_type gil_pick_layer = {1, GIL_GATHERS_BLOCK, pick_forward, pick_backward};
