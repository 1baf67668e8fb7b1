/* Layers that change the size of the grid, or look at all of it. */
#include "core/simd.h"
#include "nn/ops/layers.h"

#include <math.h>
#include <string.h>

/* Where corner `k` of the 2 x 2 square under pixel (y, x) starts in the larger grid. */
GIL_INLINE size_t corner(const gil_call *call, size_t y, size_t x, size_t k)
{
    return ((2 * y + k / 2) * 2 * call->width + 2 * x + k % 2) * call->channels;
}

GIL_VECTORISED static void max_pool_forward(const gil_call *call)
{
    const size_t channels = call->channels;
    float *restrict out = call->out;
    for (size_t y = 0; y < call->height; y++)
        for (size_t x = 0; x < call->width; x++, out += channels) {
            const float *top = call->in[0] + corner(call, y, x, 0), *low = call->in[0] + corner(call, y, x, 2);
            for (size_t c = 0; c < channels; c++) {
                const float left = GIL_MAX(top[c], low[c]), right = GIL_MAX(top[channels + c], low[channels + c]);
                out[c] = GIL_MAX(left, right);
            }
        }
}

/* The first of equal corners takes the gradient, as in PyTorch. */
GIL_VECTORISED static void max_pool_backward(const gil_call *call)
{
    const size_t channels = call->channels;
    const float *out = call->out, *gradient = call->out_gradient;
    for (size_t y = 0; y < call->height; y++)
        for (size_t x = 0; x < call->width; x++, out += channels, gradient += channels) {
            const size_t upper = corner(call, y, x, 0), lower = corner(call, y, x, 2);
            const float *top = call->in[0] + upper, *low = call->in[0] + lower;
            float *to_top = call->in_gradient[0] + upper, *to_low = call->in_gradient[0] + lower;
#pragma omp simd
            for (size_t c = 0; c < channels; c++) {
                const float all = gradient[c], largest = out[c];
                const float first = top[c] == largest ? all : 0;
                const float second = top[channels + c] == largest ? all - first : 0;
                const float third = low[c] == largest ? all - first - second : 0;
                to_top[c] += first;
                to_top[channels + c] += second;
                to_low[c] += third;
                to_low[channels + c] += all - first - second - third;
            }
        }
}

/* The pixel of the smaller grid that (y, x) was enlarged from. */
GIL_INLINE size_t parent(const gil_call *call, size_t y, size_t x)
{
    return y / 2 * (call->width / 2) + x / 2;
}

GIL_VECTORISED static void upsample_add_forward(const gil_call *call)
{
    const size_t channels = call->channels;
    const float *skip = call->in[1];
    float *restrict out = call->out;
    for (size_t y = 0; y < call->height; y++)
        for (size_t x = 0; x < call->width; x++, out += channels, skip += channels) {
            const float *small = call->in[0] + parent(call, y, x) * channels;
            for (size_t c = 0; c < channels; c++) out[c] = small[c] + skip[c];
        }
}

GIL_VECTORISED static void upsample_add_backward(const gil_call *call)
{
    const size_t channels = call->channels;
    const float *gradient = call->out_gradient;
    if (call->in_gradient[1]) gil_accumulate(call->in_gradient[1], gradient, call->count * channels);
    for (size_t y = 0; call->in_gradient[0] && y < call->height; y++)
        for (size_t x = 0; x < call->width; x++, gradient += channels) {
            float *restrict to = call->in_gradient[0] + parent(call, y, x) * channels;
            for (size_t c = 0; c < channels; c++) to[c] += gradient[c];
        }
}

/* Where tap `k` of pixel (y, x) lies among the products; false where the tap falls on the padding. */
GIL_INLINE bool find_tap(const gil_call *call, size_t y, size_t x, size_t k, size_t *offset)
{
    *offset = (parent(call, y + k / 2, x + k % 2) * 4 + k) * call->channels;
    return y + k / 2 < call->height && x + k % 2 < call->width;
}

GIL_VECTORISED static void spread_taps_forward(const gil_call *call)
{
    const size_t channels = call->channels;
    const float *products = call->in[0];
    float *restrict out = memset(call->out, 0, call->count * channels * sizeof(float));
    for (size_t y = 0; y < call->height; y++)
        for (size_t x = 0; x < call->width; x++, out += channels)
            for (size_t k = 0, offset; k < 4; k++)
                if (find_tap(call, y, x, k, &offset))
                    for (size_t c = 0; c < channels; c++) out[c] += products[offset + c];
}

GIL_VECTORISED static void spread_taps_backward(const gil_call *call)
{
    const size_t channels = call->channels;
    const float *gradient = call->out_gradient;
    float *restrict to = call->in_gradient[0];
    for (size_t y = 0; y < call->height; y++)
        for (size_t x = 0; x < call->width; x++, gradient += channels)
            for (size_t k = 0, offset; k < 4; k++)
                if (find_tap(call, y, x, k, &offset))
                    for (size_t c = 0; c < channels; c++) to[offset + c] += gradient[c];
}

static void mean_forward(const gil_call *call)
{
    const size_t pixels = call->height * call->width, channels = call->channels;
    memset(call->out, 0, channels * sizeof(float));
    for (size_t p = 0; p < pixels; p++) gil_accumulate(call->out, call->in[0] + p * channels, channels);
    for (size_t c = 0; c < channels; c++) call->out[c] /= (float)pixels;
}

GIL_VECTORISED static void mean_backward(const gil_call *call)
{
    const size_t pixels = call->height * call->width, channels = call->channels;
    const float share = 1 / (float)pixels, *gradient = call->out_gradient;
    float *restrict to = call->in_gradient[0];
    for (size_t p = 0; p < pixels; p++)
        for (size_t c = 0; c < channels; c++) to[p * channels + c] += gradient[c] * share;
}

/* Gates are worked out a group at a time, so that they fit on the stack. */
enum { GATE_GROUP = 256 };

static size_t open_gates(const gil_call *call, size_t first, float gates[GATE_GROUP])
{
    const size_t count = GIL_MIN(call->channels - first, (size_t)GATE_GROUP);
    for (size_t c = 0; c < count; c++) gates[c] = 1 / (1 + expf(-call->in[1][first + c]));
    return count;
}

GIL_VECTORISED static void gate_forward(const gil_call *call)
{
    for (size_t first = 0; first < call->channels; first += GATE_GROUP) {
        float gates[GATE_GROUP];
        const size_t count = open_gates(call, first, gates);
        for (size_t p = 0; p < call->count; p++) {
            const float *in = call->in[0] + p * call->channels + first;
            float *restrict out = call->out + p * call->channels + first;
            for (size_t c = 0; c < count; c++) out[c] = in[c] * gates[c];
        }
    }
}

GIL_VECTORISED static void gate_backward(const gil_call *call)
{
    for (size_t first = 0; first < call->channels; first += GATE_GROUP) {
        float gates[GATE_GROUP], sums[GATE_GROUP] = {0};
        const size_t count = open_gates(call, first, gates);
        for (size_t p = 0, at = first; p < call->count; p++, at += call->channels) {
            const float *in = call->in[0] + at, *gradient = call->out_gradient + at;
            for (size_t c = 0; c < count; c++) sums[c] += gradient[c] * in[c];
            if (!call->in_gradient[0]) continue;
            float *restrict to = call->in_gradient[0] + at;
            for (size_t c = 0; c < count; c++) to[c] += gradient[c] * gates[c];
        }
        for (size_t c = 0; call->in_gradient[1] && c < count; c++)
            call->in_gradient[1][first + c] += sums[c] * gates[c] * (1 - gates[c]);
    }
}

const gil_layer_type gil_max_pool_layer = {1, GIL_WHOLE, max_pool_forward, max_pool_backward};
const gil_layer_type gil_upsample_add_layer = {2, GIL_WHOLE, upsample_add_forward, upsample_add_backward};
const gil_layer_type gil_spread_taps_layer = {1, GIL_WHOLE, spread_taps_forward, spread_taps_backward};
const gil_layer_type gil_mean_layer = {1, GIL_WHOLE, mean_forward, mean_backward};
const gil_layer_type gil_gate_layer = {2, GIL_WHOLE, gate_forward, gate_backward};
