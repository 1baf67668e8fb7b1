#include "core/memory.h"
#include "core/workers.h"
#include "domains/networks/compact.h"

#include <string.h>

enum { EDGE_WIDTH = 32, SPAN_WIDTH = 64, HEAD_WIDTH = 32, TILE_ROWS = 512 };
static const float DROPOUT = 0.1F;
static const char LOGITS[] = "answers";

static int32_t add(gil_builder *builder, int32_t a, int32_t b, bool relu)
{
    return gil_graph_add(builder, (gil_layer_spec){.kind = GIL_ADD, .a = a, .b = b, .relu = relu});
}

static int32_t pick_input(gil_builder *builder, int32_t slot, int32_t channels)
{
    return gil_graph_add(builder,
                         (gil_layer_spec){.kind = GIL_PICK, .a = gil_graph_input(builder, slot, GIL_GRID, channels)});
}

static int32_t add_edge_layers(gil_builder *builder)
{
    int32_t x = gil_graph_input(builder, GIL_EDGE_SLOT, GIL_NODES, GIL_EDGE_CHANNELS);
    x = gil_graph_add_named(builder, gil_conv_relu(x, 3, EDGE_WIDTH), "edges");
    for (int32_t block = 0; block < 2; block++) {
        gil_layer_spec conv = gil_conv_relu(x, 5 + 2 * block, EDGE_WIDTH);
        conv.dropout = DROPOUT;
        conv.a = gil_graph_add_named(builder, conv, "edges%d.0", (int)block);
        conv.parts = 4;
        x = add(builder, x, gil_graph_add_named(builder, conv, "edges%d.1", (int)block), false);
    }
    return x;
}

static void describe(gil_builder *builder, int32_t)
{
    const gil_layer_spec pair = {.kind = GIL_PAIR_PICKED, .in_band = 1};
    const int32_t ends = gil_graph_pair_dense(builder, add_edge_layers(builder), SPAN_WIDTH, pair, "ends");
    gil_layer_spec dense = {.kind = GIL_CONV, .kernel = 1, .channels = SPAN_WIDTH, .parts = 2};
    dense.a = pick_input(builder, GIL_SPAN_SLOT, GIL_SPAN_CHANNELS);
    const int32_t spans = add(builder, gil_graph_add_named(builder, dense, "spans"), ends, true);
    dense = (gil_layer_spec){.kind = GIL_CONV, .kernel = 1, .channels = GIL_DOMAIN_CLASSES, .parts = 4, .bias = 1};
    dense.a = gil_graph_add_named(builder, gil_conv_relu(spans, 1, HEAD_WIDTH), "head");
    /* In training, a mask leaves each pixel one class, and the softmax becomes that class's sigmoid. */
    gil_layer_spec masked = {.kind = GIL_ADD, .a = gil_graph_add_named(builder, dense, LOGITS)};
    masked.b = pick_input(builder, GIL_MASK_SLOT, GIL_DOMAIN_CLASSES);
    gil_graph_add_named(builder, masked, GIL_DOMAIN_OUTPUT);
}

/* Every input must be read: the code that fills them does not check. */
static giloop_status require_reads(giloop_context *ctx, const gil_graph *graph, const char *name, int32_t slots)
{
    bool needed[GIL_MAX_LAYERS];
    GIL_CHECK(gil_require_output(ctx, graph, name, GIL_PICKED, GIL_DOMAIN_CLASSES));
    gil_graph_needed(graph, gil_one_output(gil_graph_find(graph, name)), needed);
    int32_t read = 0;
    for (int32_t i = 0; i < graph->count; i++) {
        const gil_layer_spec *spec = &graph->layers[i].spec;
        if (needed[i] && spec->kind == GIL_INPUT) read |= 1 << spec->slot;
    }
    if (read == (1 << slots) - 1) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_FORMAT, "the model's layer \"%s\" does not read its preset's inputs", name);
}

static giloop_status check(giloop_context *ctx, const gil_graph *graph)
{
    const gil_input_shape shapes[] = {
        {GIL_GRID, GIL_SPAN_CHANNELS}, {GIL_NODES, GIL_EDGE_CHANNELS}, {GIL_GRID, GIL_DOMAIN_CLASSES}};
    GIL_CHECK(gil_require_inputs(ctx, graph, shapes, GIL_COUNT(shapes)));
    GIL_CHECK(require_reads(ctx, graph, LOGITS, GIL_MASK_SLOT));
    return require_reads(ctx, graph, GIL_DOMAIN_OUTPUT, GIL_COUNT(shapes));
}

typedef struct {
    gil_engine *engine;
    gil_domain_tile tile; /* The first. */
    const gil_span *spans;
    size_t count;
    float *logits;
} logit_job;

/* Scores the tile's spans from *next on, until its picks are full: a list may repeat a span without end. */
static giloop_status score_some(giloop_context *ctx, const logit_job *self, const gil_domain_tile *tile, size_t *next)
{
    gil_sample *sample;
    gil_pick pixel;
    const size_t first = *next;
    GIL_CHECK(gil_engine_sample(ctx, self->engine, &sample));
    for (sample->pick_count = 0; *next < self->count && sample->pick_count < (size_t)tile->height * tile->width;
         ++*next)
        if (gil_tile_holds(tile, self->spans[*next], &pixel)) sample->picks[sample->pick_count++] = pixel;
    if (!sample->pick_count) return GILOOP_OK;
    GIL_CHECK(gil_compact_inputs(ctx, tile, NULL, sample));
    GIL_CHECK(gil_engine_run(ctx, self->engine));
    GIL_CHECK(gil_require_finite(ctx, sample->outputs[0], sample->pick_count * GIL_DOMAIN_CLASSES));
    const float *output = sample->outputs[0];
    for (size_t i = first; i < *next; i++) {
        if (!gil_tile_holds(tile, self->spans[i], &pixel)) continue;
        for (size_t k = 0; k < GIL_DOMAIN_CLASSES; k++)
            self->logits[i * GIL_DOMAIN_CLASSES + k] += (output[k] - *output) / 2;
        output += GIL_DOMAIN_CLASSES;
    }
    return GILOOP_OK;
}

static giloop_status score_tile(giloop_context *ctx, void *job, uint64_t index)
{
    const logit_job *self = job;
    gil_domain_tile tile = self->tile;
    tile.first += (int64_t)index * (TILE_ROWS - GIL_TILE_MARGIN);
    for (size_t next = 0; next < self->count;) GIL_CHECK(score_some(ctx, self, &tile, &next));
    return GILOOP_OK;
}

giloop_status gil_compact_logits(giloop_context *ctx, const gil_recogniser *recogniser, const gil_domain_view *view,
                                 const gil_span *spans, size_t count, float *logits)
{
    logit_job self = {recogniser->engine,
                      {view, false, -GIL_TILE_MARGIN, TILE_ROWS, recogniser->width},
                      spans,
                      count,
                      memset(logits, 0, count * GIL_DOMAIN_CLASSES * sizeof *logits)};
    const uint64_t tiles = view->band.bins / (TILE_ROWS - GIL_TILE_MARGIN) + 1;
    GIL_CHECK(gil_parallel(ctx, tiles, score_tile, &self));
    self.tile.is_reversed = true;
    return gil_parallel(ctx, tiles, score_tile, &self);
}

static giloop_status recognise(giloop_context *ctx, const gil_recogniser *recogniser, const gil_domain_view *view,
                               const gil_span *spans, size_t count, float *probabilities)
{
    float *logits;
    GIL_CHECK(GIL_NEW(ctx, logits, count * GIL_DOMAIN_CLASSES));
    const giloop_status status = gil_compact_logits(ctx, recogniser, view, spans, count, logits);
    for (size_t i = 0; i < count; i++)
        if (gil_span_can_be_scored(view, spans[i]))
            probabilities[i] = gil_sigmoid(logits[i * GIL_DOMAIN_CLASSES + GIL_IS_DOMAIN] + logf(GIL_NON_DOMAIN_ODDS));
        else
            probabilities[i] = 0; /* The network is never trained on gaps. */
    free(logits);
    return status;
}

const gil_domain_preset gil_domain_compact_preset = {
    "compact", true,      &gil_compact_domain_stage, LOGITS, TILE_ROWS, 0, GIL_HE, describe,
    check,     recognise, gil_compact_is_example};
