/* The portable back end: a convolution is one matrix product per cache-sized run of unfolded pixels. */
#include "core/memory.h"
#include "nn/backends/backend.h"
#include "nn/backends/blas_guard.h"
#include "nn/ops/layers.h"

#include <cblas.h>
#include <string.h>

enum { RUN_FLOATS = 1 << 17, LEAST_RUN = 64 };

static size_t taps_of(const gil_conv *conv)
{
    return (size_t)conv->kernel_height * conv->kernel_width;
}

static size_t run_pixels(const gil_conv *conv)
{
    const size_t all = (size_t)conv->height * conv->width;
    if (taps_of(conv) == 1) return all;
    return GIL_MIN(all, GIL_MAX(RUN_FLOATS / (taps_of(conv) * conv->in), (size_t)LEAST_RUN));
}

static giloop_status prepare(giloop_context *ctx, gil_conv *conv)
{
    GIL_CHECK(gil_blas_require_address_space(ctx));
    conv->gradient_size = taps_of(conv) * conv->in * conv->out;
    conv->scratch_bytes = taps_of(conv) == 1 ? 0 : run_pixels(conv) * taps_of(conv) * conv->in * sizeof(float);
    conv->state = gil_aligned(ctx, conv->gradient_size, sizeof(float));
    return conv->state ? GILOOP_OK : GILOOP_ERR_MEMORY;
}

static void release(gil_conv *conv)
{
    free(conv->state);
}

/* [outer, inner, in] to [inner, outer, in]. */
static void swap_axes(const float *from, float *to, size_t outer, size_t inner, size_t in)
{
    for (size_t a = 0; a < outer; a++)
        for (size_t b = 0; b < inner; b++)
            memcpy(to + (b * outer + a) * in, from + (a * inner + b) * in, in * sizeof(float));
}

static giloop_status pack_weights(giloop_context *, gil_conv *conv, const float *weights)
{
    swap_axes(weights, conv->state, taps_of(conv), conv->out, conv->in);
    return GILOOP_OK;
}

static giloop_status unpack_gradient(giloop_context *, const gil_conv *conv, const float *packed, float *gradient)
{
    swap_axes(packed, gradient, conv->out, taps_of(conv), conv->in);
    return GILOOP_OK;
}

/* The part of one kernel row, centred on a pixel, that lies on the image; all in floats. */
typedef struct {
    size_t skipped, length, image_offset;
} overlap;

static overlap overlap_of(const gil_conv *conv, size_t pixel, size_t kernel_row)
{
    const int64_t y = (int64_t)(pixel / conv->width + kernel_row) - (conv->kernel_height - 1) / 2;
    const int64_t x = (int64_t)(pixel % conv->width) - (conv->kernel_width - 1) / 2;
    if (y < 0 || y >= conv->height) return (overlap){0};
    const int64_t first = GIL_MAX(x, 0), end = GIL_MIN(x + conv->kernel_width, (int64_t)conv->width);
    return (overlap){(size_t)(first - x) * conv->in, (size_t)(end - first) * conv->in,
                     (size_t)(y * conv->width + first) * conv->in};
}

static const float *unfold(const gil_conv *conv, const float *image, size_t first, size_t count, float *rows)
{
    if (taps_of(conv) == 1) return image + first * conv->in;
    const size_t row_size = (size_t)conv->kernel_width * conv->in;
    float *row = rows;
    for (size_t pixel = first; pixel < first + count; pixel++)
        for (size_t k = 0; k < conv->kernel_height; k++, row += row_size) {
            const overlap part = overlap_of(conv, pixel, k);
            if (part.length < row_size) memset(row, 0, row_size * sizeof(float));
            memcpy(row + part.skipped, image + part.image_offset, part.length * sizeof(float));
        }
    return rows;
}

static void fold(const gil_conv *conv, const float *row, size_t first, size_t count, float *image)
{
    for (size_t pixel = first; pixel < first + count; pixel++)
        for (size_t k = 0; k < conv->kernel_height; k++, row += (size_t)conv->kernel_width * conv->in) {
            const overlap part = overlap_of(conv, pixel, k);
            gil_accumulate(image + part.image_offset, row + part.skipped, part.length);
        }
}

/* out = a b + kept x out, where all are row-major and each is followed by its stride. */
static void multiply(enum CBLAS_TRANSPOSE a_form, enum CBLAS_TRANSPOSE b_form, int rows, int columns, int depth,
                     const float *a, int a_stride, const float *b, int b_stride, float kept, float *out, int out_stride)
{
    const int usual_threads = gil_blas_begin_call();
    cblas_sgemm(CblasRowMajor, a_form, b_form, rows, columns, depth, 1, a, a_stride, b, b_stride, kept, out,
                out_stride);
    gil_blas_end_call(usual_threads);
}

static giloop_status forward(giloop_context *, const gil_conv *conv, const float *in, const float *bias, float *out,
                             void *scratch)
{
    const size_t all = (size_t)conv->height * conv->width, run = run_pixels(conv);
    const int depth = (int)(taps_of(conv) * conv->in), outputs = (int)conv->out;
    for (size_t first = 0; first < all; first += run) {
        const size_t count = GIL_MIN(run, all - first);
        multiply(CblasNoTrans, CblasTrans, (int)count, outputs, depth, unfold(conv, in, first, count, scratch), depth,
                 conv->state, depth, 0, out + first * conv->out, outputs);
        gil_bias_and_relu(out + first * conv->out, count, conv->out, bias, conv->has_relu);
    }
    return GILOOP_OK;
}

static giloop_status backward(giloop_context *, const gil_conv *conv, const float *in, const float *out_gradient,
                              float *in_gradient, float *weight_gradient, void *scratch)
{
    const size_t all = (size_t)conv->height * conv->width, run = run_pixels(conv);
    const int depth = (int)(taps_of(conv) * conv->in), outputs = (int)conv->out;
    const bool folds = conv->passes_gradient && taps_of(conv) > 1;
    if (folds) memset(in_gradient, 0, all * conv->in * sizeof(float));
    for (size_t first = 0; first < all; first += run) {
        const size_t count = GIL_MIN(run, all - first);
        const float *gradient = out_gradient + first * conv->out;
        multiply(CblasTrans, CblasNoTrans, outputs, depth, (int)count, gradient, outputs,
                 unfold(conv, in, first, count, scratch), depth, first ? 1 : 0, weight_gradient, depth);
        if (conv->passes_gradient)
            multiply(CblasNoTrans, CblasNoTrans, (int)count, depth, outputs, gradient, outputs, conv->state, depth, 0,
                     folds ? scratch : in_gradient, depth);
        if (folds) fold(conv, scratch, first, count, in_gradient);
    }
    return GILOOP_OK;
}

static giloop_status add_product(giloop_context *, const float *square, bool transposed, const float *in, float *out,
                                 size_t side, size_t columns)
{
    multiply(transposed ? CblasTrans : CblasNoTrans, CblasNoTrans, (int)side, (int)columns, (int)side, square,
             (int)side, in, (int)columns, 1, out, (int)columns);
    return GILOOP_OK;
}

const gil_backend gil_openblas_backend = {"OpenBLAS",   gil_blas_acquire, gil_blas_release, prepare,  release,
                                          pack_weights, unpack_gradient,  forward,          backward, add_product};
