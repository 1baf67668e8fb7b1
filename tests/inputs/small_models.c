#include "inputs/small_models.h"

#include "core/memory.h"
#include "nn/model.h"

#include <math.h>

/* The inputs of the presets, as stored models have them. */
enum { PIXEL_CHANNELS = 8, NODE_CHANNELS = 16, PAPER_NODES = 128, SPAN_CHANNELS = 40, EDGE_CHANNELS = 32, ANSWERS = 6 };
enum { WIDTH = 2 };

static int32_t layer(gil_builder *builder, gil_kind kind, int32_t a, int32_t b)
{
    return gil_graph_add(builder, (gil_layer_spec){.kind = kind, .a = a, .b = b});
}

static int32_t conv(gil_builder *builder, int32_t input, int32_t kernel, int32_t channels, const char *name)
{
    gil_layer_spec spec = gil_conv_relu(input, kernel, channels);
    spec.relu = kernel > 1;
    return gil_graph_add_named(builder, spec, "%s", name);
}

/* Returns the layer that the outputs read. The dots preset has twice the input channels of the compact one. */
static int32_t describe_band(gil_builder *b, int32_t widening)
{
    const int32_t pixels = conv(b, gil_graph_input(b, 0, GIL_GRID, widening * PIXEL_CHANNELS), 1, WIDTH, "pixels");
    const int32_t nodes = conv(b, gil_graph_input(b, 1, GIL_NODES, widening * NODE_CHANNELS), 3, WIDTH, "nodes");
    const int32_t pairs = gil_graph_add(b, (gil_layer_spec){.kind = GIL_PAIR, .a = nodes, .b = nodes, .in_band = 1});
    const int32_t stem = layer(b, GIL_ADD, pixels, pairs);
    const int32_t down = conv(b, layer(b, GIL_MAX_POOL, stem, 0), 3, WIDTH, "down");
    const int32_t image = layer(b, GIL_UPSAMPLE_ADD, down, stem);
    const int32_t seen =
        gil_graph_add(b, (gil_layer_spec){.kind = GIL_REDUCE, .a = image, .mode = GIL_MAXIMUM, .in_band = 1});
    const int32_t match = gil_graph_add(
        b, (gil_layer_spec){.kind = GIL_PAIR_PICKED, .a = seen, .b = seen, .mode = GIL_PRODUCT, .in_band = 1});
    return layer(b, GIL_CONCAT, layer(b, GIL_PICK, image, 0), match);
}

static void describe_compact_loops(gil_builder *b)
{
    conv(b, describe_band(b, 1), 1, 1, "fused");
}

static void describe_dots(gil_builder *b)
{
    const int32_t head = describe_band(b, 2);
    conv(b, head, 1, 1, "fused");
    conv(b, head, 1, 1, "dots");
}

static void describe_paper_loops(gil_builder *b)
{
    int32_t image = gil_graph_input(b, 0, GIL_GRID, 1), nodes = gil_graph_input(b, 1, GIL_NODES, 2);
    const int32_t adjacency = gil_graph_input(b, 2, GIL_NODES, PAPER_NODES);
    image = gil_graph_add(b, (gil_layer_spec){.kind = GIL_NOISE, .a = image, .noise = 0.1F});
    image = layer(b, GIL_PICK, gil_graph_up_conv(b, layer(b, GIL_MAX_POOL, image, 0), WIDTH, "up"), 0);
    nodes = gil_graph_add_named(b, (gil_layer_spec){.kind = GIL_POSITION_BIAS, .a = nodes, .kernel = PAPER_NODES},
                                "position");
    nodes = layer(b, GIL_PROPAGATE, nodes, adjacency);
    const int32_t both = layer(b, GIL_OUTER, image, layer(b, GIL_PAIR_PICKED, nodes, nodes));
    conv(b, layer(b, GIL_COPY, layer(b, GIL_ROOT_NORM, both, 0), 0), 1, 1, "fused");
}

static void describe_compact_domains(gil_builder *b)
{
    const int32_t spans = layer(b, GIL_PICK, gil_graph_input(b, 0, GIL_GRID, SPAN_CHANNELS), 0);
    const int32_t edges = conv(b, gil_graph_input(b, 1, GIL_NODES, EDGE_CHANNELS), 1, WIDTH, "edges");
    const int32_t ends =
        gil_graph_add(b, (gil_layer_spec){.kind = GIL_PAIR_PICKED, .a = edges, .b = edges, .in_band = 1});
    const int32_t answers = conv(b, layer(b, GIL_ADD, conv(b, spans, 1, WIDTH, "spans"), ends), 1, ANSWERS, "answers");
    const int32_t mask = layer(b, GIL_PICK, gil_graph_input(b, 2, GIL_GRID, ANSWERS), 0);
    gil_graph_add_named(b, (gil_layer_spec){.kind = GIL_ADD, .a = answers, .b = mask}, "classes");
}

static void describe_se_fcn(gil_builder *b)
{
    int32_t x = conv(b, gil_graph_input(b, 0, GIL_GRID, 1), 3, WIDTH, "conv");
    x = gil_graph_add_named(b, (gil_layer_spec){.kind = GIL_BATCH_NORM, .a = x, .bias = 1}, "norm");
    x = layer(b, GIL_GATE, x, layer(b, GIL_MEAN, x, 0));
    conv(b, layer(b, GIL_MEAN, x, 0), 1, 2, "classes");
}

giloop_status small_model(giloop_context *ctx, small_kind kind, giloop_model **model)
{
    static const struct {
        void (*describe)(gil_builder *builder);
        const char *task, *preset;
    } KINDS[] = {{describe_compact_loops, "loops", "compact"},
                 {describe_paper_loops, "loops", "paper"},
                 {describe_dots, "loops", "dots"},
                 {describe_compact_domains, "domains", "compact"},
                 {describe_se_fcn, "domains", "se-fcn"}};
    static const char *const OF_LOOPS[][2] = {{"finest_resolution", "5000"}, {"coarsest_resolution", "25000"},
                                              {"threshold", "0.5"},          {"depth_cap", "60000"},
                                              {"image_clip", "1"},           {"graph_clip", "1"},
                                              {"graph_depth", "0"},          {"features", "motifs=CTCF"},
                                              {"dots_threshold", "0.5"},     {"count_cap", "30"}};
    GIL_CHECK(GIL_NEW(ctx, *model, 1));
    GIL_CHECK(gil_model_set_text(ctx, *model, "task", KINDS[kind].task));
    GIL_CHECK(gil_model_set_text(ctx, *model, "preset", KINDS[kind].preset));
    for (size_t i = 0; kind < SMALL_COMPACT_DOMAINS && i < GIL_COUNT(OF_LOOPS); i++)
        GIL_CHECK(gil_model_set_text(ctx, *model, OF_LOOPS[i][0], OF_LOOPS[i][1]));
    gil_builder builder = {ctx, &(*model)->graph, GILOOP_OK};
    KINDS[kind].describe(&builder);
    gil_graph_initialise(&(*model)->graph, GIL_GLOROT, 1);
    return builder.status;
}

giloop_status small_map(giloop_context *ctx, giloop_matrix **matrix)
{
    uint32_t rows[SMALL_BINS * SMALL_BINS], columns[SMALL_BINS * SMALL_BINS], count = 0;
    double values[SMALL_BINS * SMALL_BINS];
    for (uint32_t row = 0; row < SMALL_BINS; row++)
        for (uint32_t column = row; column < SMALL_BINS; column++) {
            const double enrichment = row == 5 && column == 19 ? 8 : row / 20 == column / 20 ? 2 : 1;
            rows[count] = row;
            columns[count] = column;
            values[count++] = round(enrichment * 300 / (column - row + 1));
        }
    return giloop_matrix_from_arrays(ctx, 1, (const char *[]){"chr1"}, (int64_t[]){SMALL_BINS * SMALL_BIN_BP},
                                     SMALL_BIN_BP, count, NULL, rows, columns, values, NULL, matrix);
}

giloop_status small_motifs(giloop_context *ctx, giloop_features **motifs)
{
    return giloop_features_from_hits(ctx, 1, (const char *[]){"chr1"}, 2, (uint32_t[]){0, 0},
                                     (int64_t[]){130000, 490000}, (float[]){7, 8}, (uint8_t[]){0, 1}, motifs);
}
