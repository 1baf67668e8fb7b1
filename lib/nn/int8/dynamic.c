#include "nn/int8/dynamic.h"

#include "core/memory.h"
#include "core/simd.h"
#include "nn/ops/layers.h"

#include <math.h>

/* The pixels of a run, whose inputs stay in the cache while each block of outputs passes over them. */
enum { LEAST_PIXELS = 16, RUN_PIXELS = 64 };

typedef struct {
    gil_int8_conv conv;
    int32_t *weight_sums; /* By output. */
} convolution;

bool gil_suits_int8(const gil_conv *conv)
{
    return conv->in % GIL_INT8_GROUP == 0 && conv->out % GIL_INT8_GROUP == 0 &&
           (size_t)conv->height * conv->width >= LEAST_PIXELS;
}

static size_t padded_stride(const gil_conv *conv)
{
    return ((size_t)conv->width + conv->kernel_width - 1) * conv->in;
}

/* The scratch holds factors and offsets for the inputs and for the outputs, and then the padded input. */
static size_t scratch_floats(const gil_conv *conv)
{
    return 2 * ((size_t)conv->in + conv->out);
}

static giloop_status prepare(giloop_context *ctx, gil_conv *conv)
{
    convolution *self;
    GIL_CHECK(GIL_NEW(ctx, self, 1));
    conv->state = self;
    conv->scratch_bytes =
        scratch_floats(conv) * sizeof(float) + (conv->height + conv->kernel_height - 1) * padded_stride(conv);
    return GIL_NEW(ctx, self->weight_sums, conv->out);
}

static void release(gil_conv *conv)
{
    convolution *self = conv->state;
    if (!self) return;
    gil_int8_conv_free(&self->conv);
    free(self->weight_sums);
    free(self);
}

static giloop_status pack_weights(giloop_context *ctx, gil_conv *conv, const float *weights)
{
    convolution *self = conv->state;
    const gil_tensor weight = {.shape = {conv->kernel_height, conv->kernel_width, conv->out, conv->in},
                               .values = (float *)weights};
    GIL_CHECK(gil_int8_conv_make(ctx, &weight, NULL, &self->conv));
    for (size_t o = 0; o < conv->out; o++)
        for (size_t c = 0; c < conv->in; c++) self->weight_sums[o] += gil_int8_tap_sum(&self->conv, o, c);
    return GILOOP_OK;
}

/* The step is NaN if a value is not finite, so that the outputs show it. */
GIL_VECTORISED static gil_int8_scale measure_int8_scale(const float *values, size_t count)
{
    float least = 0, most = 0, fault = 0;
#pragma omp simd reduction(min : least) reduction(max : most) reduction(+ : fault)
    for (size_t i = 0; i < count; i++) {
        least = GIL_MIN(least, values[i]);
        most = GIL_MAX(most, values[i]);
        fault += 0 * values[i];
    }
    return fault == 0 ? gil_int8_scale_of(least, most) : (gil_int8_scale){NAN, 0};
}

static giloop_status forward(giloop_context *, const gil_conv *conv, const float *in, const float *bias, float *out,
                             void *scratch)
{
    const convolution *self = conv->state;
    const gil_int8_kernels *kernels = gil_best_int8_kernels();
    const size_t height = conv->height, width = conv->width, stride = padded_stride(conv);
    const gil_int8_scale scale = measure_int8_scale(in, height * width * conv->in);
    float *in_factors = scratch, *in_offsets = in_factors + conv->in, *factors = in_offsets + conv->in,
          *offsets = factors + conv->out;
    uint8_t *padded = (uint8_t *)(in_factors + scratch_floats(conv));
    for (size_t c = 0; c < conv->in; c++) {
        in_factors[c] = 1 / scale.step;
        in_offsets[c] = (float)scale.zero + 0.5F;
    }
    for (size_t o = 0; o < conv->out; o++) {
        factors[o] = self->conv.steps[o] * scale.step;
        offsets[o] = (bias ? bias[o] : 0) - factors[o] * (float)scale.zero * (float)self->weight_sums[o];
    }
    if (conv->kernel_width > 1) memset(padded, scale.zero, (height + conv->kernel_height - 1) * stride);
    uint8_t *origin = padded + (conv->kernel_height - 1) / 2 * stride + (size_t)(conv->kernel_width - 1) / 2 * conv->in;
    for (size_t y = 0; y < height; y++)
        kernels->quantise(in + y * width * conv->in, width, conv->in, in_factors, in_offsets, origin + y * stride);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x += RUN_PIXELS) {
            const gil_int8_run run = {.in = padded + y * stride + x * conv->in,
                                      .in_stride = stride,
                                      .count = GIL_MIN(width - x, RUN_PIXELS),
                                      .scales = factors,
                                      .offsets = offsets,
                                      .floats = out + (y * width + x) * conv->out};
            kernels->convolve(&self->conv, &run);
            gil_bias_and_relu(run.floats, run.count, conv->out, NULL, conv->has_relu);
        }
    return GILOOP_OK;
}

const gil_backend gil_dynamic_int8_backend = {
    .name = "int8", .prepare = prepare, .release = release, .pack_weights = pack_weights, .forward = forward};
