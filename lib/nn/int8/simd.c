/* The 8-bit kernels on vectors of 128 bits, for WebAssembly. Its one exact product of integers takes 16-bit pairs, so
 * weights and inputs are widened first, and a pair is channels 0 and 2 of a quad, or 1 and 3. */
#include "core/simd.h"
#include "nn/int8/kernels.h"

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

typedef int32_t ints __attribute__((vector_size(16)));
typedef int16_t shorts __attribute__((vector_size(16)));
typedef uint16_t byte_pairs __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));

/* The sums of PIXELS pixels, with their weights and inputs, just fit the registers of x86-64. */
enum { LANES = 4, VECTORS = GIL_INT8_BLOCK / LANES, PIXELS = 4, GROUP_PAIRS = GIL_INT8_GROUP / 2 };
/* Room on the stack, in pairs. A convolution with more than MOST_DEPTH to each sum is left to the plain kernel.
 */
enum { MOST_DEPTH = 1024, MOST_INPUTS = 2 * PIXELS * MOST_DEPTH };

/* Each lane gets the sum of its two products. */
GIL_INLINE ints multiply_pairs(ints a, ints b)
{
#ifdef __wasm_simd128__
    return wasm_i32x4_dot_i16x8(a, b);
#else
    const shorts x = (shorts)a, y = (shorts)b;
    return (ints){x[0] * y[0] + x[1] * y[1], x[2] * y[2] + x[3] * y[3], x[4] * y[4] + x[5] * y[5],
                  x[6] * y[6] + x[7] * y[7]};
#endif
}

/* Stores a block of outputs, clamped and truncated. */
GIL_INLINE void store_bytes(const floats values[VECTORS], uint8_t *bytes)
{
#ifdef __wasm_simd128__
    const v128_t both = wasm_i16x8_narrow_i32x4(wasm_i32x4_trunc_sat_f32x4((v128_t)values[0]),
                                                wasm_i32x4_trunc_sat_f32x4((v128_t)values[1]));
    wasm_v128_store64_lane(bytes, wasm_u8x16_narrow_i16x8(both, both), 0);
#else
    for (size_t k = 0; k < GIL_INT8_BLOCK; k++) {
        const float value = values[k / LANES][k % LANES];
        bytes[k] = value > 0 ? (uint8_t)GIL_MIN(value, UINT8_MAX) : 0;
    }
#endif
}

GIL_INLINE floats load_floats(const float *values)
{
    floats vector;
    memcpy(&vector, values, sizeof vector);
    return vector;
}

/* A group becomes the even pairs of its quads, and then the odd ones. */
static void widen_inputs(const uint8_t *bytes, size_t size, int32_t *pairs)
{
    for (size_t at = 0; at < size; at += GIL_INT8_GROUP) {
        byte_pairs group;
        memcpy(&group, bytes + at, sizeof group);
        const byte_pairs halves[] = {group & UINT8_MAX, group >> 8};
        memcpy(pairs + at / 2, halves, sizeof halves);
    }
}

/* A panel likewise, with a block of outputs for each pair. */
static void widen_weights(const int8_t *weights, size_t depth, ints *pairs)
{
    for (size_t at = 0; at < depth; at += GROUP_PAIRS, pairs += (size_t)GROUP_PAIRS * VECTORS)
        for (size_t k = 0; k < GROUP_PAIRS * VECTORS / 2; k++, weights += sizeof(byte_pairs)) {
            byte_pairs quads;
            memcpy(&quads, weights, sizeof quads);
            pairs[k] = (ints)((shorts)(quads << 8) >> 8);
            pairs[k + GROUP_PAIRS * VECTORS / 2] = (ints)((shorts)quads >> 8);
        }
}

GIL_INLINE void finish_pixel(const gil_int8_run *run, size_t first, size_t at, const ints sums[VECTORS])
{
    floats values[VECTORS];
    for (size_t v = 0; v < VECTORS; v++) {
        values[v] = __builtin_convertvector(sums[v], floats) * load_floats(run->scales + first + v * LANES);
        values[v] += load_floats(run->offsets + first + v * LANES);
        if (run->addends) values[v] += load_floats(run->addends + at + v * LANES);
    }
    if (run->floats)
        memcpy(run->floats + at, values, sizeof values);
    else
        store_bytes(values, run->bytes + at);
}

/* The widened inputs of some pixels of a run, in rows that are padded to whole multiples of PIXELS. */
typedef struct {
    size_t start, count, stride;
    const int32_t *pairs;
} stretch;

static void convolve_block(gil_int8_conv conv, gil_int8_run run, stretch in, size_t first, const ints *weights)
{
    const size_t step = conv.in / 2, row_pairs = conv.kernel_width * step;
    for (size_t x = 0; x < in.count; x += PIXELS) {
        ints sums[PIXELS][VECTORS] = {};
        const ints *weight = weights;
        for (size_t y = 0; y < conv.kernel_height; y++) {
            const int32_t *row = in.pairs + y * in.stride + x * step;
            for (size_t i = 0; i < row_pairs; i++, weight += VECTORS)
                for (size_t p = 0; p < PIXELS; p++)
                    for (size_t v = 0; v < VECTORS; v++)
                        sums[p][v] += multiply_pairs((ints){} + row[p * step + i], weight[v]);
        }
#pragma GCC unroll 4
        for (size_t p = 0; p < PIXELS; p++)
            if (x + p < in.count) finish_pixel(&run, first, (in.start + x + p) * conv.out + first, sums[p]);
    }
}

static void convolve(const gil_int8_conv *conv, const gil_int8_run *run)
{
    const size_t step = conv->in / 2, margin = conv->kernel_width - 1;
    const size_t depth = conv->kernel_height * conv->kernel_width * step;
    if (depth > MOST_DEPTH) {
        gil_portable_int8_kernels.convolve(conv, run);
        return;
    }
    int32_t inputs[MOST_INPUTS];
    ints weights[MOST_DEPTH * VECTORS];
    const size_t most = (MOST_INPUTS / (conv->kernel_height * step) - margin) / PIXELS * PIXELS;
    for (stretch in = {.pairs = inputs}; in.start < run->count; in.start += most) {
        in.count = GIL_MIN(run->count - in.start, most);
        in.stride = (gil_round_up(in.count, PIXELS) + margin) * step;
        const size_t filled = (in.count + margin) * step;
        for (size_t y = 0; y < conv->kernel_height; y++) {
            widen_inputs(run->in + y * run->in_stride + in.start * conv->in, 2 * filled, inputs + y * in.stride);
            memset(inputs + y * in.stride + filled, 0, (in.stride - filled) * sizeof *inputs);
        }
        for (size_t first = 0; first < conv->out; first += GIL_INT8_BLOCK) {
            widen_weights(conv->weights + first * 2 * depth, depth, weights);
            convolve_block(*conv, *run, in, first, weights);
        }
    }
}

static void quantise(const float *values, size_t count, size_t channels, const float *scales, const float *offsets,
                     uint8_t *bytes)
{
    if (channels % GIL_INT8_GROUP) {
        gil_portable_int8_kernels.quantise(values, count, channels, scales, offsets, bytes);
        return;
    }
    for (size_t p = 0; p < count; p++)
        for (size_t c = 0; c < channels; c += GIL_INT8_BLOCK, values += GIL_INT8_BLOCK, bytes += GIL_INT8_BLOCK) {
            floats block[VECTORS];
            for (size_t v = 0; v < VECTORS; v++) {
                block[v] = load_floats(values + v * LANES) * load_floats(scales + c + v * LANES);
                block[v] += load_floats(offsets + c + v * LANES);
            }
            store_bytes(block, bytes);
        }
}

const gil_int8_kernels gil_simd_int8_kernels = {"SIMD", convolve, quantise};
