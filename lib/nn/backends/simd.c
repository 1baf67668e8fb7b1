/* Inference with no arithmetic library, on vectors of 128 bits: the back end of WebAssembly. */
#include "core/simd.h"
#include "core/memory.h"
#include "nn/backends/backend.h"

#include <string.h>

/* A block of sums is PIXELS x OUTPUTS. With its weights and inputs it just fits the 16 registers of x86-64. */
enum { LANES = 4, VECTORS = 2, OUTPUTS = LANES * VECTORS, PIXELS = 4 };

typedef float floats __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t bits __attribute__((vector_size(sizeof(floats))));

static size_t round_up(size_t count, size_t step)
{
    return (count + step - 1) / step * step;
}

/* The floats under one row of the kernel, which lie side by side in the image. */
static size_t run_of(const gil_conv *conv)
{
    return (size_t)conv->kernel_width * conv->in;
}

/* The floats in a row of the image, once it is padded for the kernel and to whole blocks. */
static size_t stride_of(const gil_conv *conv)
{
    return (round_up(conv->width, PIXELS) + conv->kernel_width - 1) * conv->in;
}

static giloop_status prepare(giloop_context *ctx, gil_conv *conv)
{
    if (conv->trains) return gil_fail(ctx, GILOOP_ERR_UNSUPPORTED, "the simd back end does not train");
    const size_t weights = conv->kernel_height * run_of(conv) * round_up(conv->out, OUTPUTS);
    conv->scratch_bytes = conv->kernel_height * stride_of(conv) * sizeof(float);
    conv->state = gil_aligned(ctx, weights, sizeof(float));
    if (!conv->state) return GILOOP_ERR_MEMORY;
    memset(conv->state, 0, weights * sizeof(float));
    return GILOOP_OK;
}

static void release(gil_conv *conv)
{
    free(conv->state);
}

/* [tap, out, in] to [block of outputs, tap, in, OUTPUTS]. */
static giloop_status pack_weights(giloop_context *, gil_conv *conv, const float *weights)
{
    float *packed = conv->state;
    const size_t taps = (size_t)conv->kernel_height * conv->kernel_width;
    for (size_t tap = 0; tap < taps; tap++)
        for (size_t o = 0; o < conv->out; o++)
            for (size_t i = 0; i < conv->in; i++)
                packed[((o / OUTPUTS * taps + tap) * conv->in + i) * OUTPUTS + o % OUTPUTS] = *weights++;
    return GILOOP_OK;
}

GIL_INLINE floats relu(floats values)
{
    return (floats)((bits)values & ~(values < 0));
}

GIL_INLINE void add_run(floats sums[PIXELS][VECTORS], const float *in, size_t step, const floats *weights, size_t run)
{
    for (size_t i = 0; i < run; i++)
#pragma GCC unroll 4
        for (size_t p = 0; p < PIXELS; p++)
            for (size_t v = 0; v < VECTORS; v++) sums[p][v] += in[p * step + i] * weights[i * VECTORS + v];
}

/* One row of the output, for the block of outputs from `first`. `ring` holds the padded rows around it. */
static void convolve_row(const gil_conv *conv, const float *ring, size_t y, size_t first, const float *bias, float *out)
{
    const size_t run = run_of(conv), stride = stride_of(conv), outputs = GIL_MIN(conv->out - first, (size_t)OUTPUTS);
    const floats *weights = (const floats *)conv->state + first / LANES * conv->kernel_height * run;
    floats start[VECTORS] = {0};
    if (bias) memcpy(start, bias + first, outputs * sizeof *bias);
    for (size_t x = 0; x < conv->width; x += PIXELS) {
        floats sums[PIXELS][VECTORS], block[PIXELS][VECTORS];
        for (size_t p = 0; p < PIXELS; p++)
            for (size_t v = 0; v < VECTORS; v++) sums[p][v] = start[v];
        for (size_t k = 0; k < conv->kernel_height; k++)
            add_run(sums, ring + (y + k) % conv->kernel_height * stride + x * conv->in, conv->in,
                    weights + k * run * VECTORS, run);
        for (size_t p = 0; p < PIXELS; p++)
            for (size_t v = 0; v < VECTORS; v++) block[p][v] = conv->has_relu ? relu(sums[p][v]) : sums[p][v];
        for (size_t p = 0; p < GIL_MIN(conv->width - x, (size_t)PIXELS); p++) {
            float *to = out + (x + p) * conv->out + first;
            if (outputs == OUTPUTS)
                memcpy(to, block[p], sizeof block[p]);
            else
                for (size_t o = 0; o < outputs; o++) to[o] = block[p][o / LANES][o % LANES];
        }
    }
}

/* Padded row r of the image lies in the scratch at r modulo the kernel's height. */
static giloop_status forward(giloop_context *, const gil_conv *conv, const float *in, const float *bias, float *out,
                             void *scratch)
{
    const size_t stride = stride_of(conv), row_size = (size_t)conv->width * conv->in, height = conv->kernel_height;
    const size_t above = (height - 1) / 2, before = (size_t)(conv->kernel_width - 1) / 2 * conv->in;
    memset(scratch, 0, conv->scratch_bytes);
    for (size_t r = above; r < conv->height + height - 1; r++) {
        float *row = (float *)scratch + r % height * stride + before;
        if (r - above < conv->height)
            memcpy(row, in + (r - above) * row_size, row_size * sizeof *row);
        else
            memset(row, 0, row_size * sizeof *row);
        if (r + 1 < height) continue;
        const size_t y = r + 1 - height;
        for (size_t first = 0; first < conv->out; first += OUTPUTS)
            convolve_row(conv, scratch, y, first, bias, out + y * conv->width * conv->out);
    }
    return GILOOP_OK;
}

static giloop_status add_product(giloop_context *, const float *square, bool transposed, const float *in, float *out,
                                 size_t side, size_t columns)
{
    for (size_t row = 0; row < side; row++)
        for (size_t k = 0; k < side; k++) {
            const float factor = square[transposed ? k * side + row : row * side + k];
#pragma omp simd
            for (size_t column = 0; column < columns; column++)
                out[row * columns + column] += factor * in[k * columns + column];
        }
    return GILOOP_OK;
}

static void need_no_guard(void)
{
}

const gil_backend gil_simd_backend = {.name = "SIMD",
                                      .enter = need_no_guard,
                                      .leave = need_no_guard,
                                      .prepare = prepare,
                                      .release = release,
                                      .pack_weights = pack_weights,
                                      .forward = forward,
                                      .add_product = add_product};
