/* 8-bit convolutions: unsigned activations times signed weights, summed exactly in integers. Every kernel gives the
 * same bits, so results do not depend on the CPU. */
#ifndef GIL_NN_INT8_KERNELS_H
#define GIL_NN_INT8_KERNELS_H

#include "nn/int8/ranges.h"

/* Inputs come in groups of 16 channels, and outputs in blocks of 8. */
enum { GIL_INT8_GROUP = 16, GIL_INT8_BLOCK = 8, GIL_INT8_QUAD = 4, GIL_INT8_PANEL = GIL_INT8_GROUP * GIL_INT8_BLOCK };

/* A byte b of a channel stands for (b - zero) * step. */
typedef struct {
    float step;
    uint8_t zero;
} gil_int8_scale;

gil_int8_scale gil_int8_scale_of(float least, float most);

/* The weights are panels, by block, kernel row, kernel column and group. A panel is [4 quads][8 outputs][4 channels].
 *
 * Without VNNI, x86 adds byte products in 16 bits. So for each output of a panel, take the first two channels of every
 * quad, or the last two: the positive ones of those 8 weights sum to at most 128, and so do the negative ones. Their
 * products with any bytes then sum within 16 bits, and a kernel widens only once for each panel. */
typedef struct {
    size_t kernel_height, kernel_width, in, out; /* The channels are rounded up to whole groups and blocks. */
    int8_t *weights;
    float *steps; /* By output: the value of a sum of 1. */
} gil_int8_conv;

/* `weight` is [kernel rows, kernel columns, out, in]. `scales` are the input's; NULL stands for steps of 1. Free the
 * convolution even when this fails. */
giloop_status gil_int8_conv_make(giloop_context *ctx, const gil_tensor *weight, const gil_int8_scale *scales,
                                 gil_int8_conv *conv);
void gil_int8_conv_free(gil_int8_conv *conv);
/* The sum of the rounded weights from one input channel to one output, over the kernel's taps. */
int32_t gil_int8_tap_sum(const gil_int8_conv *conv, size_t output, size_t channel);

/* A run of pixels in one row. Each output is sum * scale + offset + addend, in this order and in single precision. */
typedef struct {
    const uint8_t *in; /* The first pixel's first tap. */
    size_t in_stride, count;
    const float *scales, *offsets; /* By output. */
    const float *addends;          /* By pixel and output; may be NULL. */
    float *floats;                 /* If this is NULL, the outputs are clamped, truncated and stored in `bytes`. */
    uint8_t *bytes;
} gil_int8_run;

typedef struct {
    const char *name;
    void (*convolve)(const gil_int8_conv *conv, const gil_int8_run *run);
    /* Stores value * scale + offset, clamped and truncated. Each pixel of `bytes` is padded to whole groups. */
    void (*quantise)(const float *values, size_t count, size_t channels, const float *scales, const float *offsets,
                     uint8_t *bytes);
} gil_int8_kernels;

extern const gil_int8_kernels gil_portable_int8_kernels, gil_simd_int8_kernels;
/* NULL on a CPU that has only the portable ones, which are slower than fp32. */
const gil_int8_kernels *gil_vector_int8_kernels(void);
/* The fastest that this CPU has. */
const gil_int8_kernels *gil_best_int8_kernels(void);

static inline size_t gil_round_up(size_t value, size_t unit)
{
    return (value + unit - 1) / unit * unit;
}

#endif
