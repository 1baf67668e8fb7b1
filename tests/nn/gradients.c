/* The backward pass of every kind of layer against finite differences, in small networks on both back ends. */
#include "nn/gradients.h"
#include "core/memory.h"
#include "nn/backends.h"
#include "nn/model.h"

enum { PIXEL_CHANNELS = 3, NODE_CHANNELS = 2, WIDE = 4, BATCH = 3, DIRECTIONS = 5 };
enum { PIXELS, NODES, ADJACENCY };

typedef struct {
    gil_builder builder;
    uint32_t height, width;
    int32_t grid, other_grid, nodes, other_nodes, adjacency; /* Each but the last follows a layer with weights. */
} bench;

static int32_t conv(bench *b, int32_t input, int32_t kernel, int32_t channels)
{
    const gil_layer_spec spec = {.kind = GIL_CONV, .a = input, .kernel = kernel, .channels = channels, .bias = 1};
    return gil_graph_add_named(&b->builder, spec, "conv%d", b->builder.graph->count);
}

static int32_t add(bench *b, gil_layer_spec spec)
{
    return gil_graph_add_named(&b->builder, spec, "layer%d", b->builder.graph->count);
}

static int32_t apply(bench *b, gil_kind kind, int32_t first, int32_t second)
{
    return add(b, (gil_layer_spec){.kind = kind, .a = first, .b = second});
}

static int32_t pair(bench *b, gil_kind kind, int32_t mode, bool in_band)
{
    return add(b, (gil_layer_spec){.kind = kind, .a = b->nodes, .b = b->other_nodes, .mode = mode, .in_band = in_band});
}

static int32_t reduce(bench *b, int32_t mode, bool in_band)
{
    return add(b, (gil_layer_spec){.kind = GIL_REDUCE, .a = b->grid, .mode = mode, .in_band = in_band});
}

enum { CASES = 24 };

static int32_t build_case(bench *b, int index)
{
    const int32_t grid = b->grid, nodes = (int32_t)(b->height + b->width);
    switch (index) {
    case 0: return conv(b, conv(b, grid, 3, WIDE), 4, WIDE);
    case 1: return conv(b, b->nodes, 5, WIDE);
    case 2: return add(b, (gil_layer_spec){.kind = GIL_COPY, .a = grid, .bias = 1, .relu = 1, .dropout = 0.3F});
    case 3: return add(b, (gil_layer_spec){.kind = GIL_NOISE, .a = grid, .noise = 0.5F, .dropout = 0.2F});
    case 4: return apply(b, GIL_ADD, conv(b, grid, 1, WIDE), apply(b, GIL_ADD, grid, grid));
    case 5: return apply(b, GIL_CONCAT, grid, conv(b, b->other_grid, 3, 3));
    case 6: return apply(b, GIL_ROOT_NORM, add(b, (gil_layer_spec){.kind = GIL_COPY, .a = grid, .bias = 1}), 0);
    case 7: return apply(b, GIL_OUTER, grid, conv(b, b->other_grid, 1, 3));
    case 8: return apply(b, GIL_MAX_POOL, grid, 0);
    case 9: return apply(b, GIL_UPSAMPLE_ADD, apply(b, GIL_MAX_POOL, grid, 0), b->other_grid);
    case 10: return gil_graph_up_conv(&b->builder, apply(b, GIL_MAX_POOL, grid, 0), 3, "up");
    case 11: return apply(b, GIL_MEAN, grid, 0);
    case 12: return apply(b, GIL_GATE, grid, conv(b, apply(b, GIL_MEAN, grid, 0), 1, WIDE));
    case 13: {
        const int32_t first = add(b, (gil_layer_spec){.kind = GIL_BATCH_NORM, .a = grid, .bias = 1, .relu = 1});
        return apply(b, GIL_ADD, grid, add(b, (gil_layer_spec){.kind = GIL_BATCH_NORM, .a = first, .bias = 1}));
    }
    case 14: return add(b, (gil_layer_spec){.kind = GIL_POSITION_BIAS, .a = b->nodes, .kernel = nodes});
    case 15: return apply(b, GIL_PROPAGATE, b->nodes, b->adjacency);
    case 16: return pair(b, GIL_PAIR, GIL_SUM, false);
    case 17: return pair(b, GIL_PAIR, GIL_PRODUCT, true);
    case 18: return pair(b, GIL_PAIR_PICKED, GIL_PRODUCT, false);
    case 19: return apply(b, GIL_ADD, pair(b, GIL_PAIR_PICKED, GIL_SUM, true), apply(b, GIL_PICK, grid, 0));
    case 20: return reduce(b, GIL_SUM, false);
    case 21: return reduce(b, GIL_MAXIMUM, true);
    case 22: b->grid = conv(b, pair(b, GIL_PAIR, GIL_SUM, true), 1, WIDE); return reduce(b, GIL_SUM, true);
    default: return apply(b, GIL_PICK, apply(b, GIL_ADD, conv(b, grid, 3, WIDE), conv(b, grid, 1, WIDE)), 0);
    }
}

static void start_bench(bench *b, gil_graph *graph)
{
    b->builder = (gil_builder){test_ctx, graph, GILOOP_OK};
    const int32_t pixels = gil_graph_input(&b->builder, PIXELS, GIL_GRID, PIXEL_CHANNELS);
    const int32_t nodes = gil_graph_input(&b->builder, NODES, GIL_NODES, NODE_CHANNELS);
    b->adjacency = gil_graph_input(&b->builder, ADJACENCY, GIL_NODES, (int32_t)(b->height + b->width));
    b->nodes = conv(b, nodes, 1, WIDE);
    b->other_nodes = conv(b, nodes, 1, WIDE);
    b->other_grid = conv(b, pixels, 1, WIDE);
    b->grid = conv(b, pixels, 1, WIDE);
}

static giloop_status fill(giloop_context *, const gil_training *training, uint64_t, gil_random *random,
                          gil_sample *sample)
{
    const gil_layer *output = training->user;
    const size_t pixels = (size_t)training->height * training->width, nodes = training->height + training->width;
    const size_t sizes[] = {pixels * PIXEL_CHANNELS, nodes * NODE_CHANNELS, nodes * nodes};
    for (size_t slot = 0; slot < GIL_COUNT(sizes); slot++)
        for (size_t i = 0; sample->inputs[slot] && i < sizes[slot]; i++)
            sample->inputs[slot][i] = (float)gil_random_normal(random) / (slot == ADJACENCY ? 8 : 1);
    sample->pick_count = 0;
    for (uint32_t i = 0; i < pixels; i++)
        if (gil_random_below(random, 10))
            sample->picks[sample->pick_count++] = (gil_pick){i / training->width, i % training->width};
    const size_t counts[] = {[GIL_GRID] = pixels >> (2 * output->level),
                             [GIL_NODES] = nodes,
                             [GIL_PICKED] = sample->pick_count,
                             [GIL_SINGLE] = 1};
    for (int32_t k = 0; k < training->outputs.count; k++)
        for (size_t i = 0; i < counts[output->space]; i++) sample->targets[k][i] = (float)gil_random_below(random, 2);
    return GILOOP_OK;
}

static double loss_at(gil_graph *graph, const gil_training *training, const gil_tensor *tensor, const float *direction,
                      float distance)
{
    float *kept;
    gil_trainer *trainer;
    double loss = NAN;
    ASSERT_OK(GIL_NEW(test_ctx, kept, graph->parameters));
    gil_graph_get_weights(graph, kept);
    for (size_t i = 0; i < tensor->size; i++) tensor->values[i] += distance * direction[i];
    ASSERT_OK(gil_trainer_new(test_ctx, graph, training, TEST_ARITHMETIC, &trainer));
    ASSERT_OK(gil_trainer_gradients(test_ctx, trainer, 0, &loss));
    gil_trainer_free(trainer);
    gil_graph_set_weights(graph, kept);
    free(kept);
    return loss;
}

/* A step that crosses a ReLU's or a maximum's kink spoils its difference, so most directions must agree, not all. */
static void check_tensor(gil_graph *graph, const gil_training *training, const gil_tensor *tensor,
                         const float *gradient, gil_random *random)
{
    static const float STEP = 2e-3F;
    float *direction;
    int agreeing = 0;
    ASSERT_OK(GIL_NEW(test_ctx, direction, tensor->size));
    for (int attempt = 0; attempt < DIRECTIONS && 2 * agreeing < DIRECTIONS; attempt++) {
        double slope = 0, squares = 0;
        for (size_t i = 0; i < tensor->size; i++) {
            direction[i] = (gil_random_below(random, 2) ? 1.0F : -1.0F) / sqrtf((float)tensor->size);
            slope += (double)direction[i] * gradient[i];
            squares += (double)gradient[i] * gradient[i];
        }
        const double ahead = loss_at(graph, training, tensor, direction, STEP);
        const double behind = loss_at(graph, training, tensor, direction, -STEP);
        const double rounding = 1e-7 * ahead / STEP;
        agreeing +=
            fabs((ahead - behind) / (2 * STEP) - slope) <= 0.02 * sqrt(squares / (double)tensor->size) + rounding;
    }
    ck_assert_msg(2 * agreeing > DIRECTIONS, "%s: only %d directions agree", tensor->name, agreeing);
    free(direction);
}

START_TEST(gradients_match_finite_differences)
{
    const gil_backend *backend;
    bool in_bf16, needed[GIL_MAX_LAYERS];
    choose_variant(&backend, &in_bf16);
    const int index = _i;
    gil_graph graph = {0};
    /* The larger grid takes more than one block, in chains on the grid and on picks alike. */
    const bool is_large = index == 2 || index == 4 || index >= 16;
    bench b = {.height = is_large ? 62 : 6, .width = is_large ? 80 : 4};
    start_bench(&b, &graph);
    const int32_t shared = build_case(&b, index), output = conv(&b, shared, 1, index % 2 ? 2 : 1);
    gil_outputs outputs = gil_one_output(output);
    if (index % 3 != 0) outputs.layers[outputs.count++] = conv(&b, shared, 1, 1);
    ASSERT_OK(b.builder.status);
    gil_graph_initialise(&graph, GIL_GLOROT, 3);
    /* The root has no slope at zero, so its inputs are kept well away, on either side. */
    for (size_t c = 0; index == 6 && c < WIDE; c++)
        graph.layers[output - 2].tensors[GIL_BIAS].values[c] = c % 2 ? 6 : -6;

    const gil_training training = {.outputs = outputs,
                                   .height = b.height,
                                   .width = b.width,
                                   .batch = BATCH,
                                   .losses = {{index % 4 ? 1.2F : 0, .alpha = 0.3F}, {.alpha = 0.6F, .emphasis = 0.5F}},
                                   .second_decay = 0.999F,
                                   .seed = 5,
                                   .fill = fill,
                                   .user = &graph.layers[output]};
    gil_trainer *trainer;
    float *gradients = NULL;
    size_t count = 0;
    gil_random random = {11};
    ASSERT_OK(take_gradients(test_ctx, &graph, &training, TEST_ARITHMETIC, &trainer, &gradients, &count));
    ck_assert_uint_eq(gil_graph_needed(&graph, outputs, needed), count);
    for (int32_t i = 0; i < graph.count; i++)
        for (int role = 0; needed[i] && role < GIL_TRAINED_ROLES; role++) {
            const gil_tensor *tensor = &graph.layers[i].tensors[role];
            if (tensor->size) check_tensor(&graph, &training, tensor, gradients, &random);
            gradients += tensor->size;
        }
    gil_trainer_free(trainer);
    gil_graph_free(&graph);
}
END_TEST

START_TEST(the_cases_cover_every_kind_of_layer)
{
    bool is_covered[GIL_LAYER_KINDS] = {false};
    for (int index = 0; index < CASES; index++) {
        gil_graph graph = {0};
        bench b = {.height = 4, .width = 4};
        start_bench(&b, &graph);
        build_case(&b, index);
        for (int32_t i = 0; i < graph.count; i++) is_covered[graph.layers[i].spec.kind] = true;
        gil_graph_free(&graph);
    }
    for (int kind = 0; kind < GIL_LAYER_KINDS; kind++) ck_assert_msg(is_covered[kind], "kind %d has no case", kind);
}
END_TEST

START_TEST(losses_have_their_textbook_values)
{
    const float logits[] = {0.7F, -1.5F, 100}, targets[] = {1, 0, -1};
    const double p = 1 / (1 + exp(-0.7)), q = 1 / (1 + exp(1.5));
    float gradient[3];
    ck_assert_double_eq_tol(gil_loss_apply(&(gil_loss){1.2F, 0.25F, 0}, logits, targets, 3, 1, 1, gradient),
                            -0.25 * pow(1 - p, 1.2) * log(p) - 0.75 * pow(q, 1.2) * log(1 - q), 1e-6);
    ck_assert_float_eq(gradient[2], 0);
    ck_assert_double_eq_tol(gil_loss_apply(&(gil_loss){0}, logits, targets, 1, 2, 1, gradient),
                            -log(exp(-1.5) / (exp(0.7) + exp(-1.5))), 1e-6);
}
END_TEST

START_TEST(dropout_removes_its_share_and_keeps_the_mean)
{
    enum { COUNT = 1 << 16 };
    const gil_layer layer = {.spec.dropout = 0.3F};
    gil_call call = {.layer = &layer, .count = COUNT, .channels = 1, .seed = gil_random_stream(1, 2).state};
    ASSERT_OK(GIL_NEW(test_ctx, call.out, COUNT));
    for (size_t i = 0; i < COUNT; i++) call.out[i] = 1;
    gil_dropout(&call);
    double mean = 0, both_dropped = 0;
    for (size_t i = 0; i < COUNT; i++) {
        mean += call.out[i] / COUNT;
        both_dropped += (double)(call.out[i] == 0 && call.out[(i + 1) % COUNT] == 0) / COUNT;
    }
    ck_assert_double_eq_tol(mean, 1, 0.01);
    ck_assert_double_eq_tol(both_dropped, 0.09, 0.005);
    free(call.out);
}
END_TEST

void add_tests(TCase *tests)
{
    if (!has_variant()) return;
    tcase_add_loop_test(tests, gradients_match_finite_differences, 0, CASES);
    tcase_add_test(tests, the_cases_cover_every_kind_of_layer);
    tcase_add_test(tests, losses_have_their_textbook_values);
    tcase_add_test(tests, dropout_removes_its_share_and_keeps_the_mean);
}
