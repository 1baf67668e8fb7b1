/* The tuned back end, for oneDNN 2.x and 3.x. In bf16 only the factors of products are narrowed: values, sums and
 * gradients stay in fp32. */
#include "core/memory.h"
#include "core/simd.h"
#include "nn/backends/backend.h"
#include "nn/backends/blas_guard.h"

#include <oneapi/dnnl/dnnl.h>
#include <oneapi/dnnl/dnnl_debug.h>
#include <string.h>
#include <sys/mman.h>

/* Declared here because the runtime is oneDNN's, and the compiler may have no omp.h. */
void omp_set_num_threads(int count);

#define DNNL_TRY(call)                         \
    do {                                       \
        result = (call);                       \
        if (result != dnnl_success) goto done; \
    } while (0)

/* A structure in 2.x, and a handle in 3.x. */
typedef dnnl_memory_desc_t layout;
#if DNNL_VERSION_MAJOR >= 3
#define LAYOUT(variable) (variable)
#define describe dnnl_memory_desc_create_with_tag
#define describe_by_strides dnnl_memory_desc_create_with_strides
#define forget dnnl_memory_desc_destroy
#else
#define LAYOUT(variable) (&(variable))
#define describe dnnl_memory_desc_init_by_tag
#define describe_by_strides dnnl_memory_desc_init_by_strides
#define forget(variable) ((void)0)
#endif

enum { FORWARD, TO_INPUT, TO_WEIGHTS, PASSES };
enum { ALIGNMENT = 64, MOST_ARGUMENTS = 5, BF16_CHANNEL_UNIT = 8 };

typedef struct {
    dnnl_primitive_desc_t description;
    dnnl_primitive_t primitive;
} operation;

typedef struct {
    dnnl_engine_t engine;
    operation passes[PASSES];
    operation reorders[PASSES]; /* Between plain weights and each pass's own order. */
    void *weights[TO_WEIGHTS];
    size_t narrow_in, narrow_out; /* Where the bf16 copies lie in the scratch, after oneDNN's own. */
} convolution;

typedef struct {
    int role;
    const void *data;
} argument;

bool gil_onednn_has_bf16(void)
{
    const unsigned wanted = dnnl_cpu_isa_avx512_core_bf16;
    return ((unsigned)dnnl_get_effective_cpu_isa() & wanted) == wanted;
}

/* The count stays with this worker, and keeps OpenMP from starting threads, which would not survive a fork. */
static void enter(void)
{
    omp_set_num_threads(1);
}

static void leave(void)
{
}

static giloop_status report(giloop_context *ctx, dnnl_status_t result)
{
    if (result == dnnl_success) return GILOOP_OK;
    return gil_fail(ctx, result == dnnl_out_of_memory ? GILOOP_ERR_MEMORY : GILOOP_ERR_UNSUPPORTED,
                    "oneDNN failed (%s); option backend=openblas avoids it", dnnl_status2str(result));
}

static const void *layout_of(const operation *op, int role)
{
    return dnnl_primitive_desc_query_md(op->description, dnnl_query_exec_arg_md, role);
}

static size_t bytes_of(const operation *op, int role)
{
    return op->description ? dnnl_memory_desc_get_size(layout_of(op, role)) : 0;
}

static size_t aligned(size_t bytes)
{
    return (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static dnnl_status_t execute(const convolution *self, const operation *op, const argument *arguments, int count)
{
    dnnl_exec_arg_t bound[MOST_ARGUMENTS] = {{0}};
    dnnl_stream_t stream = NULL;
    dnnl_status_t result;
    int used = 0;
    DNNL_TRY(dnnl_stream_create(&stream, self->engine, dnnl_stream_default_flags));
    for (int i = 0; i < count; i++) {
        if (!arguments[i].data) continue;
        bound[used].arg = arguments[i].role;
        DNNL_TRY(dnnl_memory_create(&bound[used++].memory, layout_of(op, arguments[i].role), self->engine,
                                    (void *)arguments[i].data));
    }
    result = dnnl_primitive_execute(op->primitive, stream, used, bound);
done:
    while (used-- > 0) dnnl_memory_destroy(bound[used].memory);
    dnnl_stream_destroy(stream);
    return result;
}

/* Source, weights, bias and destination, as the pass sees them. */
static dnnl_status_t describe_pass(const gil_conv *conv, int pass, layout layouts[4])
{
    const dnnl_data_type_t factor = conv->in_bf16 ? dnnl_bf16 : dnnl_f32;
    const dnnl_dims_t source = {1, conv->in, conv->height, conv->width};
    const dnnl_dims_t weights = {conv->out, conv->in, conv->kernel_height, conv->kernel_width}, bias = {conv->out};
    const dnnl_dims_t destination = {1, conv->out, conv->height, conv->width};
    dnnl_status_t result;
    DNNL_TRY(describe(&layouts[0], 4, source, pass == TO_INPUT ? dnnl_f32 : factor, dnnl_nhwc));
    DNNL_TRY(describe(&layouts[1], 4, weights, pass == TO_WEIGHTS ? dnnl_f32 : factor, dnnl_format_tag_any));
    DNNL_TRY(describe(&layouts[2], 1, bias, dnnl_f32, dnnl_x));
    DNNL_TRY(describe(&layouts[3], 4, destination, pass == FORWARD ? dnnl_f32 : factor, dnnl_nhwc));
done:
    return result;
}

static dnnl_status_t choose_kernel(const gil_conv *conv, int pass, layout layouts[4], dnnl_primitive_attr_t attributes)
{
    convolution *self = conv->state;
    const dnnl_dims_t strides = {1, 1}, before = {(conv->kernel_height - 1) / 2, (conv->kernel_width - 1) / 2};
    const dnnl_dims_t after = {conv->kernel_height / 2, conv->kernel_width / 2};
    const void *source = LAYOUT(layouts[0]), *weights = LAYOUT(layouts[1]), *destination = LAYOUT(layouts[3]);
    const void *bias = conv->has_bias ? LAYOUT(layouts[2]) : NULL;
    const dnnl_alg_kind_t direct = dnnl_convolution_direct;
    dnnl_primitive_desc_t *chosen = &self->passes[pass].description, hint = self->passes[FORWARD].description;
#if DNNL_VERSION_MAJOR >= 3
    if (pass == FORWARD)
        return dnnl_convolution_forward_primitive_desc_create(chosen, self->engine, dnnl_forward_training, direct,
                                                              source, weights, bias, destination, strides, NULL, before,
                                                              after, attributes);
    if (pass == TO_INPUT)
        return dnnl_convolution_backward_data_primitive_desc_create(
            chosen, self->engine, direct, source, weights, destination, strides, NULL, before, after, hint, attributes);
    return dnnl_convolution_backward_weights_primitive_desc_create(chosen, self->engine, direct, source, weights, NULL,
                                                                   destination, strides, NULL, before, after, hint,
                                                                   attributes);
#else
    dnnl_convolution_desc_t wanted;
    dnnl_status_t result;
    if (pass == FORWARD)
        result = dnnl_convolution_forward_desc_init(&wanted, dnnl_forward_training, direct, source, weights, bias,
                                                    destination, strides, before, after);
    else if (pass == TO_INPUT)
        result = dnnl_convolution_backward_data_desc_init(&wanted, direct, source, weights, destination, strides,
                                                          before, after);
    else
        result = dnnl_convolution_backward_weights_desc_init(&wanted, direct, source, weights, NULL, destination,
                                                             strides, before, after);
    return result != dnnl_success ? result
                                  : dnnl_primitive_desc_create(chosen, &wanted, attributes, self->engine, hint);
#endif
}

static dnnl_status_t append_relu(dnnl_primitive_attr_t attributes)
{
    dnnl_post_ops_t steps = NULL;
    dnnl_status_t result;
    DNNL_TRY(dnnl_post_ops_create(&steps));
#if DNNL_VERSION_MAJOR >= 3
    DNNL_TRY(dnnl_post_ops_append_eltwise(steps, dnnl_eltwise_relu, 0, 0));
#else
    DNNL_TRY(dnnl_post_ops_append_eltwise(steps, 1, dnnl_eltwise_relu, 0, 0));
#endif
    result = dnnl_primitive_attr_set_post_ops(attributes, steps);
done:
    dnnl_post_ops_destroy(steps);
    return result;
}

static dnnl_status_t create_pass(const gil_conv *conv, int pass)
{
    convolution *self = conv->state;
    operation *op = &self->passes[pass], *reorder = &self->reorders[pass];
    const dnnl_dims_t weights = {conv->out, conv->in, conv->kernel_height, conv->kernel_width};
    const dnnl_dim_t tap = (dnnl_dim_t)conv->out * conv->in;
    const dnnl_dims_t strides = {conv->in, 1, tap * conv->kernel_width, tap};
    layout layouts[5];
    memset(layouts, 0, sizeof layouts);
    dnnl_primitive_attr_t attributes = NULL;
    dnnl_status_t result;
    DNNL_TRY(describe_pass(conv, pass, layouts));
    DNNL_TRY(dnnl_primitive_attr_create(&attributes));
    DNNL_TRY(dnnl_primitive_attr_set_scratchpad_mode(attributes, dnnl_scratchpad_mode_user));
    if (pass == FORWARD && conv->has_relu) DNNL_TRY(append_relu(attributes));
    DNNL_TRY(choose_kernel(conv, pass, layouts, attributes));
    DNNL_TRY(dnnl_primitive_create(&op->primitive, op->description));

    DNNL_TRY(describe_by_strides(&layouts[4], 4, weights, dnnl_f32, strides));
    const void *plain = LAYOUT(layouts[4]);
    const void *from = pass == TO_WEIGHTS ? layout_of(op, DNNL_ARG_DIFF_WEIGHTS) : plain;
    const void *to = pass == TO_WEIGHTS ? plain : layout_of(op, DNNL_ARG_WEIGHTS);
    DNNL_TRY(dnnl_reorder_primitive_desc_create(&reorder->description, from, self->engine, to, self->engine, NULL));
    result = dnnl_primitive_create(&reorder->primitive, reorder->description);
done:
    dnnl_primitive_attr_destroy(attributes);
    for (size_t i = 0; i < GIL_COUNT(layouts); i++) forget(layouts[i]);
    return result;
}

/* oneDNN ends the process if it runs out of memory while it generates code, so this first checks that there is enough.
 */
static giloop_status require_memory(giloop_context *ctx)
{
    enum { SET_UP_BYTES = 16 << 20 };
    void *probe = mmap(NULL, SET_UP_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (probe == MAP_FAILED) return gil_fail(ctx, GILOOP_ERR_MEMORY, "out of memory while setting up the network");
    munmap(probe, SET_UP_BYTES);
    return GILOOP_OK;
}

static giloop_status prepare(giloop_context *ctx, gil_conv *conv)
{
    convolution *self;
    GIL_CHECK(GIL_NEW(ctx, self, 1));
    conv->state = self;
    /* oneDNN 2.6 gives wrong bf16 gradients for some odd widths. The layers that read the map and write the logit
     * thereby stay in fp32 too, at little cost. */
    conv->in_bf16 &= conv->in % BF16_CHANNEL_UNIT == 0 && conv->out % BF16_CHANNEL_UNIT == 0;
    GIL_CHECK(require_memory(ctx));
    GIL_CHECK(report(ctx, dnnl_engine_create(&self->engine, dnnl_cpu, 0)));
    const bool wanted[PASSES] = {true, conv->passes_gradient, conv->trains};
    size_t own_scratch = 0;
    for (int pass = 0; pass < PASSES; pass++) {
        if (!wanted[pass]) continue;
        /* oneDNN 2.6 keeps part of a set-up in a static variable: two at once can leave one reading past its weights.
         */
        gil_kernel_setup_begin();
        const dnnl_status_t result = create_pass(conv, pass);
        gil_kernel_setup_end();
        GIL_CHECK(report(ctx, result));
        own_scratch = GIL_MAX(own_scratch, bytes_of(&self->passes[pass], DNNL_ARG_SCRATCHPAD));
        if (pass == TO_WEIGHTS) break;
        self->weights[pass] = gil_aligned(ctx, bytes_of(&self->passes[pass], DNNL_ARG_WEIGHTS), 1);
        if (!self->weights[pass]) return GILOOP_ERR_MEMORY;
    }
    const size_t narrow_pixels = conv->in_bf16 ? (size_t)conv->height * conv->width * sizeof(uint16_t) : 0;
    self->narrow_in = aligned(own_scratch);
    self->narrow_out = self->narrow_in + aligned(narrow_pixels * conv->in);
    conv->scratch_bytes = self->narrow_out + (conv->trains ? aligned(narrow_pixels * conv->out) : 0);
    conv->gradient_size = bytes_of(&self->passes[TO_WEIGHTS], DNNL_ARG_DIFF_WEIGHTS) / sizeof(float);
    return GILOOP_OK;
}

static void release_operation(operation *op)
{
    dnnl_primitive_destroy(op->primitive);
    dnnl_primitive_desc_destroy(op->description);
}

static void release(gil_conv *conv)
{
    convolution *self = conv->state;
    if (!self) return;
    for (int pass = 0; pass < PASSES; pass++) {
        release_operation(&self->passes[pass]);
        release_operation(&self->reorders[pass]);
        if (pass != TO_WEIGHTS) free(self->weights[pass]);
    }
    dnnl_engine_destroy(self->engine);
    free(self);
}

static giloop_status reorder(giloop_context *ctx, const convolution *self, int pass, const void *from, void *to)
{
    const argument arguments[] = {{DNNL_ARG_FROM, from}, {DNNL_ARG_TO, to}};
    return report(ctx, execute(self, &self->reorders[pass], arguments, GIL_COUNT(arguments)));
}

static giloop_status pack_weights(giloop_context *ctx, gil_conv *conv, const float *weights)
{
    const convolution *self = conv->state;
    for (int pass = 0; pass < TO_WEIGHTS; pass++)
        if (self->weights[pass]) GIL_CHECK(reorder(ctx, self, pass, weights, self->weights[pass]));
    return GILOOP_OK;
}

static giloop_status unpack_gradient(giloop_context *ctx, const gil_conv *conv, const float *packed, float *gradient)
{
    return reorder(ctx, conv->state, TO_WEIGHTS, packed, gradient);
}

GIL_VECTORISED static void round_to_bf16(const float *from, uint16_t *restrict to, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, from + i, sizeof bits);
        to[i] = (uint16_t)((bits + 0x8000) >> 16);
    }
}

static const void *as_factor(const gil_conv *conv, const float *values, size_t channels, void *scratch, size_t offset)
{
    if (!conv->in_bf16) return values;
    uint16_t *narrow = (void *)((char *)scratch + offset);
    round_to_bf16(values, narrow, (size_t)conv->height * conv->width * channels);
    return narrow;
}

static giloop_status forward(giloop_context *ctx, const gil_conv *conv, const float *in, const float *bias, float *out,
                             void *scratch)
{
    const convolution *self = conv->state;
    const argument arguments[] = {{DNNL_ARG_SRC, as_factor(conv, in, conv->in, scratch, self->narrow_in)},
                                  {DNNL_ARG_WEIGHTS, self->weights[FORWARD]},
                                  {DNNL_ARG_BIAS, bias},
                                  {DNNL_ARG_DST, out},
                                  {DNNL_ARG_SCRATCHPAD, scratch}};
    return report(ctx, execute(self, &self->passes[FORWARD], arguments, GIL_COUNT(arguments)));
}

static giloop_status backward(giloop_context *ctx, const gil_conv *conv, const float *in, const float *out_gradient,
                              float *in_gradient, float *weight_gradient, void *scratch)
{
    const convolution *self = conv->state;
    const argument gradient = {DNNL_ARG_DIFF_DST, as_factor(conv, out_gradient, conv->out, scratch, self->narrow_out)};
    const argument to_weights[] = {gradient,
                                   {DNNL_ARG_SRC, as_factor(conv, in, conv->in, scratch, self->narrow_in)},
                                   {DNNL_ARG_DIFF_WEIGHTS, weight_gradient},
                                   {DNNL_ARG_SCRATCHPAD, scratch}};
    GIL_CHECK(report(ctx, execute(self, &self->passes[TO_WEIGHTS], to_weights, GIL_COUNT(to_weights))));
    if (!conv->passes_gradient) return GILOOP_OK;
    GIL_CHECK(gil_poll(ctx)); /* Each pass of SE-ResNet's widest layers can take 50 ms. */
    const argument to_input[] = {gradient,
                                 {DNNL_ARG_WEIGHTS, self->weights[TO_INPUT]},
                                 {DNNL_ARG_DIFF_SRC, in_gradient},
                                 {DNNL_ARG_SCRATCHPAD, scratch}};
    return report(ctx, execute(self, &self->passes[TO_INPUT], to_input, GIL_COUNT(to_input)));
}

static giloop_status add_product(giloop_context *ctx, const float *square, bool transposed, const float *in, float *out,
                                 size_t side, size_t columns)
{
    const dnnl_dim_t n = (dnnl_dim_t)side, m = (dnnl_dim_t)columns;
    return report(ctx, dnnl_sgemm(transposed ? 'T' : 'N', 'N', n, m, n, 1, square, n, in, m, 1, out, m));
}

const gil_backend gil_onednn_backend = {"oneDNN",     enter,           leave,   prepare,  release,
                                        pack_weights, unpack_gradient, forward, backward, add_product};
