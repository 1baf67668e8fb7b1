/* Every back end against the naive definition of a convolution, on seeded shapes. */
#include "core/memory.h"
#include "core/random.h"
#include "core/simd.h"
#include "core/workers.h"
#include "nn/backends.h"

#include <math.h>

enum { INFERENCE, TRAINING, MODES };
enum { SHAPES = 40, GUARD = 32 };
enum { IN, WEIGHTS, BIAS, OUT_GRADIENT, OUT, IN_GRADIENT, WEIGHT_GRADIENT, PACKED, BUFFERS };
static const float GUARD_VALUE = 12345;

typedef struct {
    const gil_backend *backend;
    gil_conv conv;
    size_t sizes[BUFFERS];
    float *buffers[BUFFERS];
    double *expected[BUFFERS], *magnitudes[BUFFERS];
    gil_random random;
} test_case;

static void add_term(test_case *t, int buffer, size_t index, double term)
{
    t->expected[buffer][index] += term;
    t->magnitudes[buffer][index] += fabs(term);
}

static void add_tap(test_case *t, size_t to, size_t from, size_t tap)
{
    const gil_conv *conv = &t->conv;
    for (size_t o = 0; o < conv->out; o++)
        for (size_t i = 0; i < conv->in; i++) {
            const size_t in = from * conv->in + i, out = to * conv->out + o,
                         weight = (tap * conv->out + o) * conv->in + i;
            add_term(t, OUT, out, (double)t->buffers[IN][in] * t->buffers[WEIGHTS][weight]);
            add_term(t, IN_GRADIENT, in, (double)t->buffers[OUT_GRADIENT][out] * t->buffers[WEIGHTS][weight]);
            add_term(t, WEIGHT_GRADIENT, weight, (double)t->buffers[OUT_GRADIENT][out] * t->buffers[IN][in]);
        }
}

static void convolve_naively(test_case *t)
{
    const gil_conv *conv = &t->conv;
    for (size_t pixel = 0; pixel < (size_t)conv->height * conv->width; pixel++)
        for (size_t tap = 0; tap < (size_t)conv->kernel_height * conv->kernel_width; tap++) {
            const size_t y = pixel / conv->width + tap / conv->kernel_width - (conv->kernel_height - 1) / 2;
            const size_t x = pixel % conv->width + tap % conv->kernel_width - (conv->kernel_width - 1) / 2;
            if (y < conv->height && x < conv->width) add_tap(t, pixel, y * conv->width + x, tap);
        }
    for (size_t i = 0; i < t->sizes[OUT]; i++) {
        if (conv->has_bias) add_term(t, OUT, i, t->buffers[BIAS][i % conv->out]);
        if (conv->has_relu) t->expected[OUT][i] = fmax(t->expected[OUT][i], 0);
    }
}

static giloop_status run_backend(giloop_context *ctx, void *job, uint64_t)
{
    test_case *t = job;
    const gil_backend *backend = t->backend;
    gil_conv *conv = &t->conv;
    float **b = t->buffers;
    char *scratch = NULL;
    giloop_status status;
    backend->enter();
    GIL_TRY(backend->prepare(ctx, conv));
    const size_t pixels = (size_t)conv->height * conv->width,
                 weights = (size_t)conv->kernel_height * conv->kernel_width * conv->in * conv->out;
    const size_t sizes[] = {pixels * conv->in,  weights,           conv->out, pixels * conv->out,
                            pixels * conv->out, pixels * conv->in, weights,   conv->gradient_size};
    for (int k = 0; k < BUFFERS; k++) {
        t->sizes[k] = sizes[k];
        GIL_TRY(GIL_NEW(ctx, b[k], sizes[k] + GUARD));
        GIL_TRY(GIL_NEW(ctx, t->expected[k], sizes[k]));
        GIL_TRY(GIL_NEW(ctx, t->magnitudes[k], sizes[k]));
        for (size_t i = 0; i < sizes[k] + GUARD; i++)
            b[k][i] = i < sizes[k] ? (float)gil_random_normal(&t->random) : GUARD_VALUE;
    }
    GIL_TRY(GIL_NEW_ALIGNED(ctx, scratch, conv->scratch_bytes));
    GIL_TRY(backend->pack_weights(ctx, conv, b[WEIGHTS]));
    GIL_TRY(backend->forward(ctx, conv, b[IN], conv->has_bias ? b[BIAS] : NULL, b[OUT], scratch));
    if (!conv->trains) goto done;
    GIL_TRY(backend->backward(ctx, conv, b[IN], b[OUT_GRADIENT], b[IN_GRADIENT], b[PACKED], scratch));
    status = backend->unpack_gradient(ctx, conv, b[PACKED], b[WEIGHT_GRADIENT]);
done:
    backend->leave();
    backend->release(conv);
    free(scratch);
    return status;
}

static uint32_t one_of(gil_random *random, const uint32_t *values, size_t count)
{
    return values[gil_random_below(random, count)];
}

static void check_shape(const gil_backend *backend, bool in_bf16, bool trains, uint64_t seed)
{
    static const uint32_t SIDES[] = {1, 2, 5, 12, 37}, CHANNELS[] = {1, 3, 8, 16, 21, 24, 40, 48},
                          KERNELS[] = {1, 2, 3, 5, 8};
    test_case t = {.backend = backend, .random = gil_random_stream(7, seed)};
    gil_conv *conv = &t.conv;
    *conv = (gil_conv){
        .has_bias = seed & 1, .has_relu = seed & 2, .in_bf16 = in_bf16, .trains = trains, .passes_gradient = trains};
    conv->height = one_of(&t.random, SIDES, GIL_COUNT(SIDES) - 1);
    conv->width = one_of(&t.random, SIDES, GIL_COUNT(SIDES));
    conv->in = one_of(&t.random, CHANNELS, GIL_COUNT(CHANNELS));
    conv->out = one_of(&t.random, CHANNELS, GIL_COUNT(CHANNELS));
    conv->kernel_width = one_of(&t.random, KERNELS, GIL_COUNT(KERNELS));
    conv->kernel_height = seed % 3 ? conv->kernel_width : 1;
    ASSERT_OK(gil_parallel(test_ctx, 1, run_backend, &t));
    convolve_naively(&t);

    /* Relative to the terms' summed sizes: bf16 rounds both factors to 2^-8, and fp32 sums lose a few 2^-24. */
    const double tolerance = in_bf16 ? 0x1p-7 : 1e-5;
    for (int k = 0; k < BUFFERS; k++) {
        for (size_t i = 0; k >= OUT && k <= (trains ? WEIGHT_GRADIENT : OUT) && i < t.sizes[k]; i++)
            if (!(fabs(t.buffers[k][i] - t.expected[k][i]) <= tolerance * t.magnitudes[k][i]))
                ck_abort_msg("%s, seed %d, %ux%u, %u to %u, kernel %ux%u: buffer %d[%zu] is %g, not %g", backend->name,
                             (int)seed, conv->height, conv->width, conv->in, conv->out, conv->kernel_height,
                             conv->kernel_width, k, i, t.buffers[k][i], t.expected[k][i]);
        for (size_t i = 0; i < GUARD; i++) ck_assert_float_eq(t.buffers[k][t.sizes[k] + i], GUARD_VALUE);
        free(t.buffers[k]);
        free(t.expected[k]);
        free(t.magnitudes[k]);
    }
}

START_TEST(convolutions_match_their_definition)
{
    const gil_backend *backend;
    bool in_bf16;
    choose_variant(&backend, &in_bf16);
    if (_i == TRAINING && !backend->backward) {
        ASSERT_FAILS(backend->prepare(test_ctx, &(gil_conv){.trains = true}), GILOOP_ERR_UNSUPPORTED, "does not train");
        return;
    }
    for (uint64_t seed = 0; seed < SHAPES; seed++) check_shape(backend, in_bf16, _i == TRAINING, seed);
}
END_TEST

START_TEST(the_portable_back_end_refuses_bf16)
{
    const gil_backend *backend;
    bool in_bf16;
    set_option("backend", "openblas");
    set_option("precision", "bf16");
    ASSERT_FAILS(gil_backend_choose(test_ctx, TEST_ARITHMETIC, &backend, &in_bf16), GILOOP_ERR_UNSUPPORTED,
                 "bf16 needs");
}
END_TEST

START_TEST(the_fast_logarithm_is_close)
{
    for (int step = -3000; step <= 3000; step++) {
        const float value = expf((float)step / 100);
        ck_assert_float_eq_tol(gil_fast_log(value), logf(value), 5e-6F);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    if (!has_variant()) return;
    tcase_add_loop_test(tests, convolutions_match_their_definition, 0, MODES);
    tcase_add_test(tests, the_portable_back_end_refuses_bf16);
    tcase_add_test(tests, the_fast_logarithm_is_close);
}
