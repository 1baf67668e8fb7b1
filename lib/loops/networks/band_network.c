#include "loops/networks/band_network.h"

enum { NODE_WIDTH = 48, HEAD_WIDTH = 32, IMAGE_WIDTH = 16, ALIGNMENT = 1 << (GIL_BAND_LEVELS - 1) };

static int32_t join(gil_builder *builder, gil_kind kind, int32_t a, int32_t b, bool relu)
{
    return gil_graph_add(builder, (gil_layer_spec){.kind = kind, .a = a, .b = b, .relu = relu});
}

static int32_t linear(gil_builder *builder, int32_t input, int32_t kernel, int32_t channels, const char *name)
{
    gil_layer_spec spec = gil_conv_relu(input, kernel, channels);
    spec.relu = 0;
    spec.parts = 2;
    return gil_graph_add_named(builder, spec, "%s", name);
}

static int32_t add_node_block(gil_builder *builder, int32_t input, const char *name)
{
    const int32_t own = gil_graph_add_named(builder, gil_conv_relu(input, 3, NODE_WIDTH), "%s.0", name);
    int32_t around = gil_graph_add_named(builder, gil_conv_relu(own, 7, NODE_WIDTH), "%s.1", name);
    around = gil_graph_add_named(builder, gil_conv_relu(around, 7, NODE_WIDTH), "%s.2", name);
    return join(builder, GIL_ADD, own, around, false);
}

static int32_t add_unet(gil_builder *builder, const gil_band_shape *shape, int32_t x)
{
    int32_t skips[GIL_BAND_LEVELS];
    for (int level = 0; level < GIL_BAND_LEVELS; level++) {
        if (level > 0) x = gil_graph_add(builder, (gil_layer_spec){.kind = GIL_MAX_POOL, .a = x});
        for (int k = 0; k < 2; k++)
            if (shape->down[level][k])
                x = gil_graph_add_named(builder, gil_conv_relu(x, 3, shape->down[level][k]), "down%d.%d", level, k);
        skips[level] = x;
    }
    for (int level = GIL_BAND_LEVELS - 2; level >= 0; level--) {
        x = join(builder, GIL_UPSAMPLE_ADD, x, skips[level], false);
        if (shape->up[level]) x = gil_graph_add_named(builder, gil_conv_relu(x, 3, shape->up[level]), "up%d", level);
    }
    return x;
}

giloop_status gil_band_network(giloop_context *ctx, const gil_band_shape *shape, const gil_settings *settings,
                               gil_graph *graph)
{
    gil_builder builder = {ctx, graph, GILOOP_OK}, *b = &builder;
    const int32_t pixels = gil_graph_input(b, GIL_BAND_PIXELS, GIL_GRID, shape->pixel_channels);
    int32_t nodes = gil_graph_input(b, GIL_BAND_NODES, GIL_NODES, shape->node_channels);
    gil_layer_spec pair = {.kind = GIL_PAIR, .in_band = 1};

    nodes = add_node_block(b, nodes, "bins");
    const int32_t stem = linear(b, pixels, shape->stem_kernel, IMAGE_WIDTH, "stem");
    const int32_t anchors = gil_graph_pair_dense(b, nodes, IMAGE_WIDTH, pair, "stem");
    const int32_t image = add_unet(b, shape, join(b, GIL_ADD, stem, anchors, true));

    /* Loops share anchors, so each bin learns the most that the image shows along its row and its column. */
    const int32_t seen =
        gil_graph_add(b, (gil_layer_spec){.kind = GIL_REDUCE, .a = image, .mode = GIL_MAXIMUM, .in_band = 1});
    nodes = add_node_block(b, join(b, GIL_CONCAT, nodes, seen, false), "anchors");

    gil_layer_spec product = {.kind = GIL_PAIR_PICKED, .mode = GIL_PRODUCT, .in_band = 1};
    product.a = linear(b, nodes, 1, IMAGE_WIDTH, "match.row");
    product.b = linear(b, nodes, 1, IMAGE_WIDTH, "match.column");
    pair.kind = GIL_PAIR_PICKED;
    const int32_t sum = gil_graph_pair_dense(b, nodes, HEAD_WIDTH, pair, "head");
    const int32_t picked = gil_graph_add(b, (gil_layer_spec){.kind = GIL_PICK, .a = image});
    int32_t x = join(b, GIL_CONCAT, picked, gil_graph_add(b, product), false);
    x = join(b, GIL_ADD, linear(b, x, 1, HEAD_WIDTH, "head.0"), sum, true);
    x = gil_graph_add_named(b, gil_conv_relu(x, 1, IMAGE_WIDTH), "head.1");
    for (int k = 0; k < GIL_MAX_OUTPUTS && shape->outputs[k]; k++) linear(b, x, 1, 1, shape->outputs[k]);
    GIL_CHECK(builder.status);
    gil_graph_initialise(graph, GIL_HE, (uint64_t)settings->seed);
    return GILOOP_OK;
}

giloop_status gil_band_require_inputs(giloop_context *ctx, const gil_band_shape *shape, const gil_graph *graph)
{
    const gil_input_shape shapes[] = {{GIL_GRID, (uint32_t)shape->pixel_channels},
                                      {GIL_NODES, (uint32_t)shape->node_channels}};
    return gil_require_inputs(ctx, graph, shapes, GIL_COUNT(shapes));
}

/* Most loops are short, so most of the learning is done on a band half as wide. */
uint32_t gil_band_stages(bool, gil_stage *stages)
{
    const gil_training near = {.height = 160,
                               .width = 96,
                               .batch = 4,
                               .losses = {{.gamma = 0, .alpha = 0.5F}},
                               .weight_decay = 0.05F,
                               .second_decay = 0.99F};
    gil_training full = near;
    full.height = 256;
    full.width = 208;
    stages[0] = (gil_stage){"near", near, {3e-3, 3e-5, 1, 0.05, 0}, .epochs = 10, .patience = 10, .epoch_steps = 500};
    stages[1] = (gil_stage){"fused", full, {4e-4, 4e-6, 1, 0.05, 0}, .epochs = 5, .patience = 5, .epoch_steps = 100};
    return 2;
}

/* Small enough to stay in the cache. Tiles of 512 rows take a third longer, for 0.003 of PR-AUC. */
gil_tiling gil_band_tiling(uint32_t distance)
{
    return (gil_tiling){true, 192, (distance + ALIGNMENT) / ALIGNMENT * ALIGNMENT, .rows_before = 8, .rows_after = 16};
}
