/* The 8-bit kernels in plain C, which define the results of all the others. */
#include "nn/int8/kernels.h"

#include <string.h>

enum { LANES = GIL_INT8_BLOCK * GIL_INT8_QUAD };

static uint8_t to_byte(float value)
{
    const float raised = value > 0 ? value : 0;
    return (uint8_t)GIL_MIN(raised, UINT8_MAX);
}

/* Each output has four sums, one for each place in a quad. */
static void add_panel(const int8_t *restrict weights, const uint8_t *restrict group, int32_t *restrict sums)
{
    int16_t partial[LANES] = {0};
    for (size_t quad = 0; quad < GIL_INT8_GROUP; quad += GIL_INT8_QUAD, weights += LANES) {
        uint8_t repeated[LANES];
        for (size_t i = 0; i < LANES; i += GIL_INT8_QUAD) memcpy(repeated + i, group + quad, GIL_INT8_QUAD);
        for (size_t i = 0; i < LANES; i++) partial[i] = (int16_t)(partial[i] + weights[i] * repeated[i]);
    }
    for (size_t i = 0; i < LANES; i++) sums[i] += partial[i];
}

static void finish_block(const gil_int8_run *run, size_t first, size_t at, const int32_t *sums)
{
    for (size_t k = 0; k < GIL_INT8_BLOCK; k++, sums += GIL_INT8_QUAD) {
        float value = (float)(sums[0] + sums[1] + sums[2] + sums[3]) * run->scales[first + k];
        value += run->offsets[first + k];
        if (run->addends) value += run->addends[at + k];
        if (run->floats)
            run->floats[at + k] = value;
        else
            run->bytes[at + k] = to_byte(value);
    }
}

static void convolve(const gil_int8_conv *conv, const gil_int8_run *run)
{
    const size_t row_bytes = conv->kernel_width * conv->in;
    for (size_t first = 0; first < conv->out; first += GIL_INT8_BLOCK)
        for (size_t x = 0; x < run->count; x++) {
            const int8_t *weights = conv->weights + first * conv->kernel_height * row_bytes;
            int32_t sums[LANES] = {0};
            for (size_t y = 0; y < conv->kernel_height; y++)
                for (size_t at = 0; at < row_bytes; at += GIL_INT8_GROUP, weights += GIL_INT8_PANEL)
                    add_panel(weights, run->in + y * run->in_stride + x * conv->in + at, sums);
            finish_block(run, first, x * conv->out + first, sums);
        }
}

static void quantise(const float *values, size_t count, size_t channels, const float *scales, const float *offsets,
                     uint8_t *restrict bytes)
{
    for (size_t p = 0; p < count; p++, values += channels, bytes += gil_round_up(channels, GIL_INT8_GROUP))
        for (size_t c = 0; c < channels; c++) {
            const float scaled =
                values[c] * scales[c]; /* A statement of its own, which no compiler fuses with the sum. */
            bytes[c] = to_byte(scaled + offsets[c]);
        }
}

const gil_int8_kernels gil_portable_int8_kernels = {"portable C", convolve, quantise};

const gil_int8_kernels *gil_best_int8_kernels(void)
{
    return gil_vector_int8_kernels() ? gil_vector_int8_kernels() : &gil_portable_int8_kernels;
}

#ifndef __x86_64__
const gil_int8_kernels *gil_vector_int8_kernels(void)
{
#ifdef __wasm_simd128__
    return &gil_simd_int8_kernels;
#else
    return NULL;
#endif
}
#endif
