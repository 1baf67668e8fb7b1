/* Layers in which each pixel stands alone. */
#include "core/random.h"
#include "core/simd.h"
#include "nn/ops/layers.h"

#include <math.h>
#include <string.h>

/* Bounds the root's slope at zero, as the published 1e-9 does under the root of the product. */
static const float ROOT_EPSILON = 1e-8F;
static const float NORM_EPSILON = 1e-24F;

static void copy_forward(const gil_call *call)
{
    const size_t size = call->count * call->channels;
    const float noise = call->is_training ? call->layer->spec.noise : 0;
    memcpy(call->out, call->in[0], size * sizeof(float));
    gil_random random = {call->seed};
    for (size_t i = 0; noise > 0 && i < size; i++) call->out[i] += noise * (float)gil_random_normal(&random);
}

GIL_VECTORISED static void add_forward(const gil_call *call)
{
    const float *a = call->in[0], *b = call->in[1];
    float *restrict out = call->out;
    for (size_t i = 0, size = call->count * call->channels; i < size; i++) out[i] = a[i] + b[i];
}

static void add_backward(const gil_call *call)
{
    for (int k = 0; k < 2; k++)
        if (call->in_gradient[k])
            gil_accumulate(call->in_gradient[k], call->out_gradient, call->count * call->channels);
}

GIL_VECTORISED static void concat_forward(const gil_call *call)
{
    for (size_t k = 0, first = 0; k < 2; first += call->in_channels[k++]) {
        const size_t width = call->in_channels[k];
        for (size_t p = 0; p < call->count; p++)
            memcpy(call->out + p * call->channels + first, call->in[k] + p * width, width * sizeof(float));
    }
}

GIL_VECTORISED static void concat_backward(const gil_call *call)
{
    for (size_t k = 0, first = 0; k < 2; first += call->in_channels[k++]) {
        const size_t width = call->in_channels[k], channels = call->channels;
        const float *from = call->out_gradient + first;
        float *restrict to = call->in_gradient[k];
        for (size_t p = 0; to && p < call->count; p++)
            for (size_t c = 0; c < width; c++) to[p * width + c] += from[p * channels + c];
    }
}

/* The length of the signed roots is the root of the L1 norm. */
GIL_INLINE float inverse_root_length(const float *values, size_t count)
{
    float sum = NORM_EPSILON;
#pragma omp simd reduction(+ : sum)
    for (size_t c = 0; c < count; c++) sum += fabsf(values[c]);
    return 1 / sqrtf(sum);
}

GIL_VECTORISED static void root_norm_forward(const gil_call *call)
{
    const size_t channels = call->channels;
    for (size_t p = 0; p < call->count; p++) {
        const float *in = call->in[0] + p * channels, scale = inverse_root_length(in, channels);
        float *restrict out = call->out + p * channels;
        for (size_t c = 0; c < channels; c++) out[c] = copysignf(sqrtf(fabsf(in[c])), in[c]) * scale;
    }
}

GIL_VECTORISED static void root_norm_backward(const gil_call *call)
{
    const size_t channels = call->channels;
    for (size_t p = 0; p < call->count; p++) {
        const float *in = call->in[0] + p * channels, *gradient = call->out_gradient + p * channels;
        const float scale = inverse_root_length(in, channels);
        float *restrict to = call->in_gradient[0] + p * channels, along = 0;
#pragma omp simd reduction(+ : along)
        for (size_t c = 0; c < channels; c++) along += gradient[c] * copysignf(sqrtf(fabsf(in[c])), in[c]) * scale;
        for (size_t c = 0; c < channels; c++)
            to[c] +=
                0.5F * scale * (gradient[c] / sqrtf(fabsf(in[c]) + ROOT_EPSILON) - copysignf(scale, in[c]) * along);
    }
}

GIL_VECTORISED static void outer_forward(const gil_call *call)
{
    const size_t rows = call->in_channels[0], columns = call->in_channels[1];
    float *restrict out = call->out;
    for (size_t p = 0; p < call->count; p++) {
        const float *a = call->in[0] + p * rows, *b = call->in[1] + p * columns;
        for (size_t i = 0; i < rows; i++, out += columns)
            for (size_t j = 0; j < columns; j++) out[j] = a[i] * b[j];
    }
}

GIL_VECTORISED static void outer_backward(const gil_call *call)
{
    const size_t rows = call->in_channels[0], columns = call->in_channels[1];
    const float *gradient = call->out_gradient;
    for (size_t p = 0; p < call->count; p++) {
        const float *a = call->in[0] + p * rows, *b = call->in[1] + p * columns;
        for (size_t i = 0; i < rows; i++, gradient += columns) {
            float sum = 0;
#pragma omp simd reduction(+ : sum)
            for (size_t j = 0; j < columns; j++) sum += gradient[j] * b[j];
            if (call->in_gradient[0]) call->in_gradient[0][p * rows + i] += sum;
            if (!call->in_gradient[1]) continue;
            float *restrict to = call->in_gradient[1] + p * columns;
            for (size_t j = 0; j < columns; j++) to[j] += gradient[j] * a[i];
        }
    }
}

const gil_layer_type gil_copy_layer = {1, GIL_BLOCKWISE, copy_forward, add_backward};
const gil_layer_type gil_add_layer = {2, GIL_BLOCKWISE, add_forward, add_backward};
const gil_layer_type gil_concat_layer = {2, GIL_BLOCKWISE, concat_forward, concat_backward};
const gil_layer_type gil_root_norm_layer = {1, GIL_BLOCKWISE, root_norm_forward, root_norm_backward};
const gil_layer_type gil_outer_layer = {2, GIL_BLOCKWISE, outer_forward, outer_backward};
