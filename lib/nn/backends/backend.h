/* The heavy arithmetic, behind one table. Every call is single-threaded and made on a worker. */
#ifndef GIL_NN_BACKENDS_BACKEND_H
#define GIL_NN_BACKENDS_BACKEND_H

#include "core/context.h"

/* The back end and the precision to compute with, as the options of those names spell them. */
typedef struct {
    const char *backend, *precision;
} gil_arithmetic;

/* A convolution of one shape, with its weights packed in the back end's own order. Threads share it. */
typedef struct {
    uint32_t height, width, in, out, kernel_height, kernel_width;
    bool has_bias, has_relu, in_bf16, trains, passes_gradient;

    /* Set by prepare(). */
    size_t scratch_bytes;
    size_t gradient_size; /* Floats in a weight gradient, whose order is the back end's own. */
    void *state;
} gil_conv;

typedef struct {
    const char *name;
    /* Around each task's use of the rest. */
    void (*enter)(void);
    void (*leave)(void);

    giloop_status (*prepare)(giloop_context *ctx, gil_conv *conv);
    void (*release)(gil_conv *conv); /* Also after a failed prepare(), and on any thread. */
    giloop_status (*pack_weights)(giloop_context *ctx, gil_conv *conv, const float *weights);
    giloop_status (*unpack_gradient)(giloop_context *ctx, const gil_conv *conv, const float *packed, float *gradient);
    giloop_status (*forward)(giloop_context *ctx, const gil_conv *conv, const float *in, const float *bias, float *out,
                             void *scratch);
    /* Overwrites both gradients. `in_gradient` is used only if the convolution passes one. */
    giloop_status (*backward)(giloop_context *ctx, const gil_conv *conv, const float *in, const float *out_gradient,
                              float *in_gradient, float *weight_gradient, void *scratch);
    /* out += square * in, or its transpose * in; `square` is side x side, and the others side x columns. */
    giloop_status (*add_product)(giloop_context *ctx, const float *square, bool transposed, const float *in, float *out,
                                 size_t side, size_t columns);
} gil_backend;

extern const gil_backend gil_openblas_backend, gil_onednn_backend, gil_simd_backend;
bool gil_onednn_has_bf16(void);

giloop_status gil_backend_choose(giloop_context *ctx, gil_arithmetic arithmetic, const gil_backend **backend,
                                 bool *in_bf16);

#endif
