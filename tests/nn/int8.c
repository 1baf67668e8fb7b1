/* The 8-bit kernels against the definition of a convolution, and 8-bit networks against fp32 ones. meson.build makes
 * one program each for the portable kernels, those of WebAssembly, and this CPU's vector kernels. */
#include "core/random.h"
#include "core/workers.h"
#include "nn/runtime/engine_parts.h"
#include "support/support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SHAPES = 60, GUARD = 32, GUARD_BYTE = 0xa5, HEIGHT = 16, WIDTH = 24, PIXELS = HEIGHT * WIDTH };

static const gil_int8_kernels *kernels(void)
{
    return KERNELS;
}

static float *normal_floats(gil_random *random, size_t count, double spread)
{
    float *values = calloc(count + GUARD, sizeof *values);
    for (size_t i = 0; i < count; i++) values[i] = (float)(spread * gil_random_normal(random));
    return values;
}

static int weight_of(const gil_int8_conv *conv, size_t output, size_t index)
{
    const size_t depth = conv->kernel_height * conv->kernel_width * conv->in;
    return (int)conv->weights[(output / 8 * depth + index / 4 * 4) * 8 + output % 8 * 4 + index % 4];
}

static void check_run(const gil_int8_conv *conv, const gil_int8_run *run, uint64_t seed)
{
    const size_t row = conv->kernel_width * conv->in;
    for (size_t at = 0; at < run->count * conv->out; at++) {
        const size_t x = at / conv->out, output = at % conv->out;
        int64_t sum = 0;
        for (size_t i = 0; i < conv->kernel_height * row; i++)
            sum += (int64_t)weight_of(conv, output, i) * run->in[i / row * run->in_stride + x * conv->in + i % row];
        float value = (float)sum * run->scales[output];
        value += run->offsets[output];
        if (run->addends) value += run->addends[at];
        if (run->floats ? run->floats[at] != value : run->bytes[at] != (uint8_t)fminf(fmaxf(value, 0), 255))
            ck_abort_msg("seed %d: output %zu of pixel %zu is not %g", (int)seed, output, x, value);
    }
    for (size_t i = run->count * conv->out; i < run->count * conv->out + GUARD; i++)
        ck_assert(run->bytes[i] == GUARD_BYTE && (!run->floats || run->floats[i] == 0));
}

/* A third of the cases have weights of one sign and the largest inputs, which would overflow 16 bits first. */
START_TEST(sums_are_exact)
{
    const uint64_t seed = (uint64_t)_i;
    gil_random random = gil_random_stream(11, seed);
    const uint32_t side = 1 + (uint32_t)gil_random_below(&random, 4), in = 1 + (uint32_t)gil_random_below(&random, 50);
    gil_tensor weight = {.shape = {seed % 4 ? side : 1, side, 1 + (uint32_t)gil_random_below(&random, 20), in}};
    const size_t taps = (size_t)weight.shape[0] * side, out = weight.shape[2],
                 count = 1 + gil_random_below(&random, seed % 2 ? 28 : 300);
    weight.values = normal_floats(&random, taps * out * in, 1);
    for (size_t i = 0; seed % 3 == 0 && i < taps * out * in; i++)
        weight.values[i] = copysignf(weight.values[i], seed % 2 ? 1 : -1);
    gil_int8_conv conv;
    ASSERT_OK(gil_int8_conv_make(test_ctx, &weight, NULL, &conv));
    for (size_t i = 0; i < taps * out * in; i++) {
        const size_t output = i / in % out;
        const float rounded = (float)weight_of(&conv, output, i / in / out * conv.in + i % in);
        if (!(fabsf(rounded - weight.values[i] / conv.steps[output]) < 1.7F)) ck_abort_msg("weight %zu is far off", i);
    }
    const size_t stride = (count + side) * conv.in;
    uint8_t *input = malloc(side * stride),
            *bytes = memset(malloc(count * conv.out + GUARD), GUARD_BYTE, count * conv.out + GUARD);
    for (size_t i = 0; i < side * stride; i++) input[i] = seed % 3 ? (uint8_t)gil_random_below(&random, 256) : 255;
    float *scales = normal_floats(&random, conv.out, 0.01), *offsets = normal_floats(&random, conv.out, 100);
    float *addends = normal_floats(&random, count * conv.out, 50),
          *floats = normal_floats(&random, count * conv.out, 1);
    const gil_int8_run run = {
        input, stride, count, scales, offsets, seed % 5 < 2 ? addends : NULL, seed % 7 < 3 ? floats : NULL, bytes};
    kernels()->convolve(&conv, &run);
    check_run(&conv, &run, seed);
    gil_int8_conv_free(&conv);
    void *const owned[] = {weight.values, input, bytes, scales, offsets, addends, floats};
    for (size_t i = 0; i < GIL_COUNT(owned); i++) free(owned[i]);
}
END_TEST

START_TEST(floats_are_clamped_and_truncated)
{
    enum { COUNT = 7, MOST_CHANNELS = 48 };
    const size_t channels = 8 * (size_t)_i, stored = gil_round_up(channels, GIL_INT8_GROUP);
    gil_random random = gil_random_stream(12, channels);
    float *values = normal_floats(&random, COUNT * channels, 100), *scales = normal_floats(&random, channels, 2);
    float *offsets = normal_floats(&random, channels, 100);
    uint8_t bytes[COUNT * MOST_CHANNELS];
    kernels()->quantise(values, COUNT, channels, scales, offsets, bytes);
    for (size_t i = 0; i < COUNT * channels; i++) {
        const float scaled = values[i] * scales[i % channels];
        ck_assert_uint_eq(bytes[i / channels * stored + i % channels],
                          (uint8_t)fminf(fmaxf(scaled + offsets[i % channels], 0), 255));
    }
    free(values);
    free(scales);
    free(offsets);
}
END_TEST

static int32_t join(gil_builder *builder, gil_kind kind, int32_t a, int32_t b)
{
    return gil_graph_add(
        builder,
        (gil_layer_spec){.kind = kind, .a = a, .b = b, .in_band = 1, .mode = kind == GIL_REDUCE ? GIL_MAXIMUM : 0});
}

static int32_t conv(gil_builder *builder, int32_t input, int32_t kernel, int32_t channels, bool relu)
{
    gil_layer_spec spec = gil_conv_relu(input, kernel, channels);
    spec.relu = relu;
    return gil_graph_add_named(builder, spec, "conv%d", (int)builder->graph->count);
}

static int32_t add_pair(gil_builder *builder, int32_t to, int32_t nodes, gil_kind kind, const char *name)
{
    const int32_t pair = gil_graph_pair_dense(builder, nodes, 16, (gil_layer_spec){.kind = kind, .in_band = 1}, name);
    return gil_graph_add(builder, (gil_layer_spec){.kind = GIL_ADD, .a = to, .b = pair, .relu = 1});
}

/* Every layer that a program can have, with even and odd kernels on inputs that can be negative. With seed 2,
 * most channels of one layer are dead. */
static gil_graph make_graph(uint64_t seed)
{
    gil_graph graph = {0};
    gil_builder builder = {test_ctx, &graph, GILOOP_OK}, *b = &builder;
    const int32_t pixels = gil_graph_input(b, 0, GIL_GRID, seed % 2 ? 5 : 16);
    int32_t nodes = conv(b, gil_graph_input(b, 1, GIL_NODES, 16), 3, 16, true);
    nodes = join(b, GIL_ADD, nodes, conv(b, nodes, 4, 16, true));
    const int32_t stem = add_pair(b, conv(b, pixels, 1 + (int32_t)seed, 16, false), nodes, GIL_PAIR, "stem");
    const int32_t small = conv(b, conv(b, join(b, GIL_MAX_POOL, stem, 0), 3, 32, true), 3, 16, true);
    const int32_t image = conv(b, join(b, GIL_UPSAMPLE_ADD, small, stem), 3, 16, true);
    nodes = join(b, GIL_CONCAT, nodes, join(b, GIL_REDUCE, image, 0));
    const gil_layer_spec product = {.kind = GIL_PAIR_PICKED, .mode = GIL_PRODUCT, .in_band = 1};
    const int32_t matches = gil_graph_pair_dense(b, nodes, 16, product, "match");
    const int32_t picked = join(b, GIL_CONCAT, join(b, GIL_PICK, image, 0), matches);
    conv(b, add_pair(b, conv(b, picked, 1, 16, false), nodes, GIL_PAIR_PICKED, "head"), 1, 3, false);
    ASSERT_OK(builder.status);
    gil_graph_initialise(&graph, GIL_HE, seed);
    for (size_t c = 0; c < 32; c++)
        graph.layers[small - 1].tensors[GIL_BIAS].values[c] = seed == 2 && c % 3 ? -100 : 0.1F;
    return graph;
}

typedef struct {
    const gil_graph *graph;
    gil_engine *engine;
    gil_range *ranges;
    float outputs[3 * PIXELS];
} network_run;

/* The picks have gaps, and some come out of order. */
static giloop_status run_network(giloop_context *ctx, void *job, uint64_t)
{
    network_run *self = job;
    gil_workspace workspace = {.ranges = self->ranges, .averages_picks = true};
    gil_random random = gil_random_stream(13, 0);
    gil_sample *sample = &workspace.sample;
    giloop_status status;
    GIL_TRY(gil_workspace_prepare(ctx, self->engine, &workspace));
    for (int32_t i = 0; i < PIXELS * self->graph->layers[0].spec.channels; i++)
        sample->inputs[0][i] = (float)gil_random_normal(&random);
    const size_t channels = (size_t)self->graph->layers[0].spec.channels;
    for (size_t first = 0; sample->program && channels == 5 && first < PIXELS; first += WIDTH / 2) {
        gil_sample_put(sample, 0, first, WIDTH / 2, channels, sample->inputs[0] + first * channels);
        sample->inputs[0][first * channels] = 100; /* Has no effect any more. */
    }
    for (int32_t i = 0; i < (HEIGHT + WIDTH) * 16; i++) sample->inputs[1][i] = (float)gil_random_normal(&random);
    for (uint32_t i = 0; i < PIXELS; i++)
        if (gil_random_below(&random, 5)) sample->picks[sample->pick_count++] = (gil_pick){i / WIDTH, (i + 5) % WIDTH};
    GIL_TRY(gil_workspace_run(ctx, self->engine, &workspace));
    memcpy(self->outputs, sample->outputs[0], 3 * sample->pick_count * sizeof(float));
done:
    gil_workspace_free(&workspace);
    return status;
}

static network_run run_in(const gil_graph *graph, const char *precision, gil_range *ranges)
{
    network_run run = {graph, .ranges = ranges};
    ASSERT_OK(gil_engine_new(test_ctx, graph, gil_one_output(graph->count - 1), HEIGHT, WIDTH,
                             (gil_arithmetic){"auto", precision}, &run.engine));
    if (run.engine->program) run.engine->program->kernels = kernels();
    ck_assert_int_eq(run.engine->program != NULL, graph->ranges != NULL);
    ASSERT_OK(gil_parallel(test_ctx, 1, run_network, &run));
    gil_engine_free(run.engine);
    return run;
}

static double relative_error(const network_run *run, const network_run *exact)
{
    double errors = 0, squares = 0;
    for (size_t i = 0; i < GIL_COUNT(run->outputs); i++) {
        errors += pow(run->outputs[i] - exact->outputs[i], 2);
        squares += pow(exact->outputs[i], 2);
    }
    return sqrt(errors / squares);
}

/* Each of about ten layers adds an error of 1 or 2%. A misplaced pixel or channel gives tens of percent. */
START_TEST(networks_follow_fp32_with_ranges_or_without)
{
    gil_graph graph = make_graph((uint64_t)_i);
    gil_range *ranges = calloc(graph.channels, sizeof *ranges);
    const network_run exact = run_in(&graph, "fp32", ranges), dynamic = run_in(&graph, "int8", NULL);
    gil_graph_take_ranges(&graph, ranges);
    const network_run compiled = run_in(&graph, "int8", NULL);
    const double errors[] = {relative_error(&dynamic, &exact), relative_error(&compiled, &exact)};
    for (int k = 0; k < 2; k++)
        ck_assert_msg(errors[k] > 1e-3 && errors[k] < 0.08, "errors of %g and %g", errors[0], errors[1]);
    gil_graph_free(&graph);
}
END_TEST

void add_tests(TCase *tests)
{
    if (!kernels()) return;
    tcase_add_loop_test(tests, sums_are_exact, 0, SHAPES);
    tcase_add_loop_test(tests, floats_are_clamped_and_truncated, 1, 7);
    tcase_add_loop_test(tests, networks_follow_fp32_with_ranges_or_without, 0, 3);
}
