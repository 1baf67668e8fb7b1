/* The networks and the training schedule of Wang et al. (2022). */
#include "loops/networks/paper.h"

#include <stdio.h>
#include <string.h>

enum { LEVELS = 5, EMBEDDING = 16, BATCH = 8, EPOCHS = 50, DECAY_STEPS = 40000 };
static const float DECODER_DROPOUT = 0.3F;

static int32_t dense(gil_builder *builder, int32_t input, int32_t channels, float dropout, const char *branch,
                     const char *name, int index)
{
    gil_layer_spec spec = gil_conv_relu(input, 1, channels);
    spec.dropout = dropout;
    return gil_graph_add_named(builder, spec, "%s.%s%d", branch, name, index);
}

/* Returns the picked 16-vectors. */
static int32_t add_unet(gil_builder *builder, int32_t image, const char *branch)
{
    static const float DROPOUT[LEVELS] = {0, 0.3F, 0.3F, 0.5F, 0.5F};
    int32_t skips[LEVELS], x = gil_graph_add(builder, (gil_layer_spec){.kind = GIL_NOISE, .a = image, .noise = 0.05F});
    for (int level = 0; level < LEVELS; level++) {
        if (level > 0) x = gil_graph_add(builder, (gil_layer_spec){.kind = GIL_MAX_POOL, .a = x});
        for (int k = 0; k < 2; k++)
            x = gil_graph_add_named(builder, gil_conv_relu(x, 3, 32 << level), "%s.down%d.%d", branch, level, k);
        skips[level] = x;
        if (level > 0)
            x = gil_graph_add(builder, (gil_layer_spec){.kind = GIL_COPY, .a = x, .dropout = DROPOUT[level]});
        if (level >= 3) skips[level] = x;
    }
    for (int level = LEVELS - 2; level >= 0; level--) {
        char name[GIL_NAME_SIZE];
        snprintf(name, sizeof name, "%s.up%d", branch, level);
        x = gil_graph_up_conv(builder, x, 32 << level, name);
        x = gil_graph_add(builder, (gil_layer_spec){.kind = GIL_CONCAT, .a = skips[level], .b = x});
        x = gil_graph_add_named(builder, gil_conv_relu(x, 3, 32 << level), "%s.merge%d.0", branch, level);
        gil_layer_spec last = gil_conv_relu(x, 3, level ? 32 << level : EMBEDDING);
        last.relu = level > 0;
        x = gil_graph_add_named(builder, last, "%s.merge%d.1", branch, level);
    }
    return gil_graph_add(builder, (gil_layer_spec){.kind = GIL_PICK, .a = x});
}

static int32_t add_graph_convolutions(gil_builder *builder, int32_t nodes, int32_t adjacency, const char *branch)
{
    gil_layer_spec propagate = {.kind = GIL_PROPAGATE, .b = adjacency}, weigh = {.kind = GIL_CONV, .kernel = 1};
    gil_layer_spec shift = {.kind = GIL_POSITION_BIAS, .kernel = GIL_PAPER_NODES, .relu = 1, .dropout = 0.3F};
    /* Products associate, so each propagates on its narrower side. */
    propagate.a = nodes;
    weigh.a = gil_graph_add(builder, propagate);
    weigh.channels = 1024;
    shift.a = gil_graph_add_named(builder, weigh, "%s.conv0", branch);
    weigh.a = gil_graph_add_named(builder, shift, "%s.conv0.position", branch);
    weigh.channels = 256;
    propagate.a = gil_graph_add_named(builder, weigh, "%s.conv1", branch);
    shift.a = gil_graph_add(builder, propagate);
    shift.dropout = 0;
    return gil_graph_add_named(builder, shift, "%s.conv1.position", branch);
}

/* Returns the picked 16-vectors. */
static int32_t add_gcn(gil_builder *builder, int32_t features, int32_t adjacency, const char *branch)
{
    int32_t x = features;
    for (int k = 0; k < 3; k++) x = dense(builder, x, 256 >> k, 0.2F, branch, "embed", k);
    x = add_graph_convolutions(builder, x, adjacency, branch);
    char name[GIL_NAME_SIZE];
    for (int round = 0; round < 3; round++) {
        snprintf(name, sizeof name, "%s.pair%d", branch, round);
        x = gil_graph_pair_dense(builder, x, 384, (gil_layer_spec){.kind = GIL_PAIR, .relu = 1, .dropout = 0.2F}, name);
        x = dense(builder, x, 128, 0.2F, branch, "edge", round);
        x = gil_graph_add(builder, (gil_layer_spec){.kind = GIL_REDUCE, .a = x});
        /* Its inputs are sums of 64 like edges. Left at full size, three rounds saturate the first epochs' logits. */
        gil_layer_spec gather = gil_conv_relu(x, 1, 256);
        gather.dropout = 0.2F;
        gather.parts = GIL_PAPER_SIDE * GIL_PAPER_SIDE;
        x = gil_graph_add_named(builder, gather, "%s.node%d", branch, round);
    }
    snprintf(name, sizeof name, "%s.pair3", branch);
    x = gil_graph_pair_dense(builder, x, 256, (gil_layer_spec){.kind = GIL_PAIR_PICKED, .relu = 1, .dropout = 0.25F},
                             name);
    for (int k = 0; k < 2; k++) x = dense(builder, x, 128 >> k, 0.25F, branch, "last", k);
    gil_layer_spec linear = gil_conv_relu(x, 1, EMBEDDING);
    linear.relu = 0;
    return gil_graph_add_named(builder, linear, "%s.last2", branch);
}

/* `widths` ends with 0. */
static void add_decoder(gil_builder *builder, gil_layer_spec first, const int32_t *widths, const char *output)
{
    first.dropout = DECODER_DROPOUT;
    int32_t x = gil_graph_add(builder, first);
    for (int k = 0; widths[k]; k++) x = dense(builder, x, widths[k], DECODER_DROPOUT, output, "decoder", k);
    gil_layer_spec logit = gil_conv_relu(x, 1, 1);
    logit.relu = 0;
    gil_graph_add_named(builder, logit, "%s", output);
}

/* The fused network has its own copy of each branch, so that fine-tuning it leaves them able to predict alone. */
giloop_status gil_paper_graph(giloop_context *ctx, uint32_t feature_columns, gil_graph *graph)
{
    static const int32_t BRANCH_DECODER[] = {32, 16, 8, 0}, FUSED_DECODER[] = {512, 256, 64, 16, 0};
    gil_builder builder = {ctx, graph, GILOOP_OK};
    const int32_t image = gil_graph_input(&builder, GIL_PAPER_IMAGE, GIL_GRID, 1);
    const int32_t features = gil_graph_input(&builder, GIL_PAPER_FEATURES, GIL_NODES, (int32_t)feature_columns);
    const int32_t adjacency = gil_graph_input(&builder, GIL_PAPER_ADJACENCY, GIL_NODES, GIL_PAPER_NODES);

    gil_layer_spec rectify = {.kind = GIL_COPY, .a = add_unet(&builder, image, "image"), .relu = 1};
    add_decoder(&builder, rectify, BRANCH_DECODER, "image");
    rectify.a = add_gcn(&builder, features, adjacency, "graph");
    add_decoder(&builder, rectify, BRANCH_DECODER, "graph");

    /* The signed root of an outer product is the outer product of the signed roots, and so is its norm. */
    gil_layer_spec root = {.kind = GIL_ROOT_NORM, .a = add_unet(&builder, image, "fused.image")};
    gil_layer_spec outer = {.kind = GIL_OUTER, .a = gil_graph_add(&builder, root)};
    root.a = add_gcn(&builder, features, adjacency, "fused.graph");
    outer.b = gil_graph_add(&builder, root);
    add_decoder(&builder, outer, FUSED_DECODER, "fused");
    return builder.status;
}

int32_t gil_paper_embedding(const gil_graph *graph, const char *branch)
{
    char name[GIL_NAME_SIZE];
    snprintf(name, sizeof name, "%s.conv1.position", strcmp(branch, "fused") == 0 ? "fused.graph" : branch);
    const int32_t layer = gil_graph_find(graph, name);
    return layer >= 0 && graph->layers[layer].space == GIL_NODES ? layer : -1;
}

static void copy_branches(gil_graph *graph)
{
    static const char PREFIX[] = "fused.";
    for (gil_layer *layer = graph->layers; layer < graph->layers + graph->count; layer++) {
        if (strncmp(layer->spec.name, PREFIX, strlen(PREFIX)) != 0) continue;
        const int32_t twin = gil_graph_find(graph, layer->spec.name + strlen(PREFIX));
        for (int role = 0; twin >= 0 && role < GIL_ROLES; role++) {
            const gil_tensor *from = &graph->layers[twin].tensors[role];
            if (from->values && from->size == layer->tensors[role].size)
                memcpy(layer->tensors[role].values, from->values, from->size * sizeof(float));
        }
    }
}

static uint32_t list_stages(bool fusion_is_trained, gil_stage *stages)
{
    const gil_training training = {.height = GIL_PAPER_SIDE,
                                   .width = GIL_PAPER_SIDE,
                                   .batch = BATCH,
                                   .losses = {{.gamma = 1.2F, .alpha = 0.5F}},
                                   .l2 = 1e-4F,
                                   .second_decay = 0.999F};
    stages[0] = (gil_stage){"image", training, {1e-3, 5e-5, 2, 0, DECAY_STEPS}, EPOCHS, .patience = 5};
    stages[1] = (gil_stage){"graph", training, {5e-4, 1e-5, 3, 0, DECAY_STEPS}, EPOCHS, .patience = 7};
    stages[2] = (gil_stage){"fused", training, {1e-4, 1e-4, 1, 0, DECAY_STEPS}, EPOCHS, .patience = 5};
    if (!fusion_is_trained) stages[2].begin = copy_branches;
    return 3;
}

static giloop_status create(giloop_context *ctx, const giloop_features *features, const gil_settings *settings,
                            giloop_model *model)
{
    const double bin_bp = gil_or(settings->resolution, GIL_USUAL_BIN_BP);
    GIL_CHECK(gil_model_set_number(ctx, model, "finest_resolution", bin_bp));
    GIL_CHECK(gil_model_set_number(ctx, model, "coarsest_resolution", bin_bp));
    GIL_CHECK(gil_model_set_number(ctx, model, "threshold", 0.48));
    GIL_CHECK(gil_model_set_number(ctx, model, "image_clip", 1));
    GIL_CHECK(gil_model_set_number(ctx, model, "graph_clip", 1));
    GIL_CHECK(gil_model_set_number(ctx, model, "graph_depth", settings->graph_depth));
    GIL_CHECK(gil_model_set_text(ctx, model, "features", gil_features_recipe(features)));
    GIL_CHECK(gil_paper_graph(ctx, gil_features_columns(features), &model->graph));
    gil_graph_initialise(&model->graph, GIL_GLOROT, (uint64_t)settings->seed);
    return GILOOP_OK;
}

static giloop_status read_config(giloop_context *ctx, const giloop_model *model, gil_loop_config *config)
{
    const gil_graph *graph = &model->graph;
    GIL_CHECK(gil_model_number(ctx, model, "image_clip", 1e-6, 100, &config->image_clip));
    GIL_CHECK(gil_model_number(ctx, model, "graph_clip", 1e-6, 100, &config->graph_clip));
    GIL_CHECK(gil_model_number(ctx, model, "graph_depth", 0, 1e12, &config->graph_depth));
    if (graph->count > GIL_PAPER_FEATURES)
        config->node_channels = (uint32_t)graph->layers[GIL_PAPER_FEATURES].spec.channels;
    const gil_input_shape shapes[] = {{GIL_GRID, 1}, {GIL_NODES, config->node_channels}, {GIL_NODES, GIL_PAPER_NODES}};
    return gil_require_inputs(ctx, graph, shapes, GIL_COUNT(shapes));
}

static gil_tiling tiling(uint32_t)
{
    return (gil_tiling){.height = GIL_PAPER_SIDE, .width = GIL_PAPER_SIDE};
}

const gil_preset gil_paper_preset = {.name = "paper",
                                     .needs_features = true,
                                     .create = create,
                                     .read = read_config,
                                     .stages = list_stages,
                                     .adapt = gil_paper_adapt,
                                     .tiling = tiling,
                                     .fill = gil_paper_fill};
