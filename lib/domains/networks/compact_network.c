/* The compact network's layers, and running them. Training takes the graph whole. Prediction splits it in two, so that
 * the convolutions run once for each edge, however many spans end there. */
#include "core/memory.h"
#include "core/workers.h"
#include "domains/networks/compact.h"

#include <string.h>

enum { EDGE_WIDTH = 32, SPAN_WIDTH = 64, HEAD_WIDTH = 32 };
/* A run of the convolutions takes NODES edges, of which those within REACH of its ends are only context. */
enum { NODES = 160, REACH = 11, OWN_NODES = NODES - 2 * REACH, BLOCK_EDGES = 8 * OWN_NODES, HEAD_ROWS = 128 };
/* An edge has a vector as the start of a span and as its end, in each direction of the chromosome. */
enum { AS_START, AS_END, ROLES, DIRECTIONS = 2 };
/* The engines of a recogniser. The head takes the sum of the ends' vectors in the slot that is free in prediction. */
enum { CONVOLUTIONS, HEAD, ENDS_SLOT = GIL_MASK_SLOT };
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
    /* In training, a mask leaves each span one class, and the softmax becomes that class's sigmoid. */
    gil_layer_spec masked = {.kind = GIL_ADD, .a = gil_graph_add_named(builder, dense, LOGITS)};
    masked.b = pick_input(builder, GIL_MASK_SLOT, GIL_DOMAIN_CLASSES);
    gil_graph_add_named(builder, masked, GIL_DOMAIN_OUTPUT);
}

/* The inputs that the outputs depend on, as a bit for each slot. */
static int32_t slots_read(const gil_graph *graph, gil_outputs outputs)
{
    bool needed[GIL_MAX_LAYERS];
    gil_graph_needed(graph, outputs, needed);
    int32_t slots = 0;
    for (int32_t i = 0; i < graph->count; i++)
        if (needed[i] && graph->layers[i].spec.kind == GIL_INPUT) slots |= 1 << graph->layers[i].spec.slot;
    return slots;
}

/* Every input must be read: the code that fills them does not check. */
static giloop_status require_reads(giloop_context *ctx, const gil_graph *graph, const char *name, int32_t slot_count)
{
    GIL_CHECK(gil_require_output(ctx, graph, name, GIL_PICKED, GIL_DOMAIN_CLASSES));
    if (slots_read(graph, gil_one_output(gil_graph_find(graph, name))) == (1 << slot_count) - 1) return GILOOP_OK;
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

/* The layers that a pair adds up: one, or two of which neither feeds the other. A count of 0 if they do not fit. */
static gil_outputs vectors_of(const gil_graph *graph, const gil_layer_spec *pair)
{
    const gil_outputs vectors = {pair->a == pair->b ? 1 : ROLES, {pair->a, pair->b}};
    bool needed[GIL_MAX_LAYERS];
    gil_graph_needed(graph, gil_one_output(GIL_MAX(pair->a, pair->b)), needed);
    const bool fits = pair->mode == GIL_SUM && pair->in_band && slots_read(graph, vectors) == 1 << GIL_EDGE_SLOT &&
                      (vectors.count == 1 || !needed[GIL_MIN(pair->a, pair->b)]);
    return fits ? vectors : (gil_outputs){0};
}

static int32_t copy_layer(gil_builder *builder, const gil_layer *layer, const int32_t *copies)
{
    gil_layer_spec spec = layer->spec;
    spec.a = copies[layer->inputs[0]];
    spec.b = copies[layer->inputs[1]];
    const int32_t copy = gil_graph_add(builder, spec);
    for (int role = 0; copy >= 0 && role < GIL_ROLES; role++) {
        const gil_tensor *tensor = &layer->tensors[role];
        if (tensor->values)
            memcpy(builder->graph->layers[copy].tensors[role].values, tensor->values, tensor->size * sizeof(float));
    }
    return copy;
}

/* Copies the layers that work on spans into a graph of their own, whose inputs are rows of spans. Finds the layers that
 * give the ends' vectors. */
static giloop_status cut_head(giloop_context *ctx, const gil_graph *model, gil_graph *head, gil_outputs *vectors)
{
    gil_builder builder = {ctx, head, GILOOP_OK};
    bool needed[GIL_MAX_LAYERS], fits = true;
    int32_t copies[GIL_MAX_LAYERS];
    gil_graph_needed(model, gil_one_output(gil_graph_find(model, LOGITS)), needed);
    for (int32_t i = 0; fits && i < model->count; i++) {
        const gil_layer_spec *spec = &model->layers[i].spec;
        const bool is_pair = spec->kind == GIL_PAIR_PICKED;
        copies[i] = -1;
        if (!needed[i] || model->layers[i].space != GIL_PICKED) continue;
        if (!is_pair && spec->kind != GIL_PICK) {
            copies[i] = copy_layer(&builder, &model->layers[i], copies);
            continue;
        }
        if (is_pair) *vectors = vectors_of(model, spec);
        fits = !gil_has_epilogue(spec) && (is_pair || model->layers[spec->a].spec.kind == GIL_INPUT);
        copies[i] = gil_graph_input(&builder, is_pair ? ENDS_SLOT : GIL_SPAN_SLOT, GIL_GRID, spec->channels);
    }
    GIL_CHECK(builder.status);
    if (fits && vectors->count) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_FORMAT, "the model does not score a span from its features and its two ends");
}

static giloop_status start(giloop_context *ctx, const gil_graph *model, gil_arithmetic arithmetic,
                           gil_recogniser *recogniser)
{
    gil_graph *head = &recogniser->head;
    gil_outputs *vectors = &recogniser->vectors;
    GIL_CHECK(cut_head(ctx, model, head, vectors));
    recogniser->vector_size = (size_t)model->layers[vectors->layers[0]].spec.channels;
    GIL_CHECK(gil_engine_new(ctx, model, *vectors, NODES - 1, 1, arithmetic, &recogniser->engines[CONVOLUTIONS]));
    return gil_engine_new(ctx, head, gil_one_output(head->count - 1), 1, HEAD_ROWS, arithmetic,
                          &recogniser->engines[HEAD]);
}

static float *vector_of(const gil_embedding *embedding, int64_t edge, bool is_reversed, int role)
{
    const size_t index = (size_t)(((edge - embedding->first) * DIRECTIONS + is_reversed) * ROLES + role);
    return embedding->vectors + index * embedding->vector_size;
}

/* Embeds `count` edges in one direction. `features` are those of the first; REACH + 1 more lie to either side. */
static giloop_status convolve(giloop_context *ctx, const gil_recogniser *recogniser, const float *features,
                              int64_t first, int64_t count, bool is_reversed, const gil_embedding *embedding)
{
    gil_engine *engine = recogniser->engines[CONVOLUTIONS];
    const size_t size = embedding->vector_size;
    gil_sample *sample;
    GIL_CHECK(gil_engine_sample(ctx, engine, &sample));
    float *node = memset(sample->inputs[GIL_EDGE_SLOT], 0, (size_t)NODES * GIL_EDGE_CHANNELS * sizeof *node);
    for (int64_t i = -REACH; i < count + REACH; i++, node += GIL_EDGE_CHANNELS)
        if (is_reversed)
            gil_mirror_edge(features + (count - 1 - i) * GIL_EDGE_CHANNELS, node);
        else
            memcpy(node, features + i * GIL_EDGE_CHANNELS, GIL_EDGE_CHANNELS * sizeof *node);
    GIL_CHECK(gil_engine_run(ctx, engine));
    for (int64_t i = 0; i < count; i++)
        for (int role = 0; role < ROLES; role++)
            memcpy(vector_of(embedding, first + (is_reversed ? count - 1 - i : i), is_reversed, role),
                   sample->outputs[role % recogniser->vectors.count] + (size_t)(REACH + i) * size,
                   size * sizeof(float));
    return GILOOP_OK;
}

typedef struct {
    const gil_recogniser *recogniser;
    const gil_embedding *embedding;
    const gil_span *spans;
    size_t *block_starts; /* Each task scores the spans from its entry to the next. */
    float *logits;
} compact_job;

/* Blocks start at fixed places, so that rounding does not depend on the stretch. */
static giloop_status embed_block(giloop_context *ctx, void *job, uint64_t index)
{
    enum { MARGIN = REACH + 1 };
    const compact_job *self = job;
    const gil_embedding *embedding = self->embedding;
    const int64_t start = (embedding->first / BLOCK_EDGES + (int64_t)index) * BLOCK_EDGES;
    const int64_t first = GIL_MAX(start, embedding->first);
    const int64_t count = GIL_MIN(start + BLOCK_EDGES, embedding->first + embedding->count) - first;
    const size_t described = (size_t)(count + 2 * MARGIN);
    const gil_box_reach reach = {start - MARGIN, first + count + MARGIN, .has_edges = true};
    gil_box_table table;
    float *features = NULL;
    giloop_status status;
    GIL_TRY(gil_box_table_new(ctx, embedding->view, reach, NULL, &table));
    GIL_TRY(GIL_NEW_ALIGNED(ctx, features, described * (GIL_EDGE_CHANNELS + GIL_CONTRASTS)));
    float *contrasts = features + described * GIL_EDGE_CHANNELS;
    gil_describe_edges(&table, first - MARGIN, described, features, contrasts);
    memcpy(embedding->contrasts + (first - embedding->first) * GIL_CONTRASTS, contrasts + MARGIN * GIL_CONTRASTS,
           (size_t)count * GIL_CONTRASTS * sizeof *contrasts);
    for (int64_t at = 0; at < count; at += OWN_NODES)
        for (int direction = 0; direction < DIRECTIONS; direction++)
            GIL_TRY(convolve(ctx, self->recogniser, features + (MARGIN + at) * GIL_EDGE_CHANNELS, first + at,
                             GIL_MIN(count - at, OWN_NODES), direction, embedding));
done:
    free(table.memory);
    free(features);
    return status;
}

giloop_status gil_compact_embed(giloop_context *ctx, const gil_recogniser *recogniser, const gil_domain_view *view,
                                gil_span stretch, gil_embedding *embedding)
{
    const size_t count = stretch.end - stretch.start + 1;
    *embedding = (gil_embedding){view, stretch.start, (uint32_t)count, .vector_size = recogniser->vector_size};
    const size_t edge_floats = (size_t)DIRECTIONS * ROLES * recogniser->vector_size;
    GIL_CHECK(GIL_NEW_ALIGNED(ctx, embedding->memory, count * (edge_floats + GIL_CONTRASTS)));
    gil_prefer_huge_pages(embedding->memory, count * edge_floats * sizeof(float));
    embedding->vectors = embedding->memory;
    embedding->contrasts = embedding->memory + count * edge_floats;
    compact_job job = {recogniser, .embedding = embedding};
    return gil_parallel(ctx, stretch.end / BLOCK_EDGES - stretch.start / BLOCK_EDGES + 1, embed_block, &job);
}

/* Writes one span's two rows of the head's inputs, one for each direction. */
static void fill_rows(const gil_embedding *embedding, const gil_box_table *table, gil_span span,
                      float *restrict features, float *restrict ends)
{
    gil_describe_span(table, span, embedding->contrasts + (size_t)(span.start - embedding->first) * GIL_CONTRASTS,
                      features);
    gil_mirror_span(features, features + GIL_SPAN_CHANNELS);
    for (int is_reversed = 0; is_reversed < DIRECTIONS; is_reversed++) {
        const float *start = vector_of(embedding, is_reversed ? span.end : span.start, is_reversed, AS_START);
        const float *end = vector_of(embedding, is_reversed ? span.start : span.end, is_reversed, AS_END);
        for (size_t c = 0; c < embedding->vector_size; c++) *ends++ = start[c] + end[c];
    }
}

static giloop_status run_head(giloop_context *ctx, const compact_job *self, const gil_box_table *table, size_t first,
                              size_t count)
{
    gil_engine *engine = self->recogniser->engines[HEAD];
    const size_t vector_size = self->embedding->vector_size;
    gil_sample *sample;
    GIL_CHECK(gil_engine_sample(ctx, engine, &sample));
    float *features = sample->inputs[GIL_SPAN_SLOT], *ends = sample->inputs[ENDS_SLOT];
    if (DIRECTIONS * count < HEAD_ROWS) {
        memset(features, 0, (size_t)HEAD_ROWS * GIL_SPAN_CHANNELS * sizeof *features);
        memset(ends, 0, (size_t)HEAD_ROWS * vector_size * sizeof *ends);
    }
    for (size_t i = 0; i < count; i++)
        fill_rows(self->embedding, table, self->spans[first + i], features + DIRECTIONS * i * GIL_SPAN_CHANNELS,
                  ends + DIRECTIONS * i * vector_size);
    GIL_CHECK(gil_engine_run(ctx, engine));
    GIL_CHECK(gil_require_finite(ctx, sample->outputs[0], DIRECTIONS * count * GIL_DOMAIN_CLASSES));
    float *logits = self->logits + first * GIL_DOMAIN_CLASSES;
    for (size_t i = 0; i < count; i++) {
        const float *forward = sample->outputs[0] + DIRECTIONS * i * GIL_DOMAIN_CLASSES;
        const float *reversed = forward + GIL_DOMAIN_CLASSES;
        for (size_t k = 0; k < GIL_DOMAIN_CLASSES; k++)
            *logits++ = (forward[k] - *forward + reversed[k] - *reversed) / DIRECTIONS;
    }
    return gil_poll(ctx);
}

static giloop_status score_block(giloop_context *ctx, void *job, uint64_t index)
{
    enum { SPANS_PER_RUN = HEAD_ROWS / DIRECTIONS };
    const compact_job *self = job;
    const size_t first = self->block_starts[index], end = self->block_starts[index + 1];
    gil_box_reach reach = {.first = self->spans[first].start};
    for (const gil_span *span = self->spans + first; span < self->spans + end; span++) {
        reach.first = GIL_MIN(reach.first, span->start);
        reach.last = GIL_MAX(reach.last, span->end);
        reach.longest = GIL_MAX(reach.longest, span->end - span->start);
    }
    gil_box_table table = {0};
    giloop_status status =
        reach.longest ? gil_box_table_new(ctx, self->embedding->view, reach, NULL, &table) : GILOOP_OK;
    for (size_t at = first; status == GILOOP_OK && at < end; at += SPANS_PER_RUN)
        status = run_head(ctx, self, &table, at, GIL_MIN(end - at, (size_t)SPANS_PER_RUN));
    free(table.memory);
    return status;
}

giloop_status gil_compact_logits(giloop_context *ctx, const gil_recogniser *recogniser, const gil_embedding *embedding,
                                 const gil_span *spans, size_t count, float *logits)
{
    compact_job job = {recogniser, embedding, spans, .logits = logits};
    size_t blocks = 0;
    GIL_CHECK(GIL_NEW(ctx, job.block_starts, count + 1));
    for (size_t i = 0; i < count; i++)
        if (!i || spans[i].start / BLOCK_EDGES != spans[i - 1].start / BLOCK_EDGES) job.block_starts[blocks++] = i;
    job.block_starts[blocks] = count;
    const giloop_status status = gil_parallel(ctx, blocks, score_block, &job);
    free(job.block_starts);
    return status;
}

static giloop_status recognise(giloop_context *ctx, const gil_recogniser *recogniser, const gil_domain_view *view,
                               const gil_span *spans, size_t count, float *probabilities)
{
    if (!count) return GILOOP_OK;
    gil_span stretch = *spans;
    for (size_t i = 1; i < count; i++)
        stretch = (gil_span){GIL_MIN(stretch.start, spans[i].start), GIL_MAX(stretch.end, spans[i].end)};
    gil_embedding embedding;
    float *logits = NULL;
    giloop_status status;
    GIL_TRY(gil_compact_embed(ctx, recogniser, view, stretch, &embedding));
    GIL_TRY(GIL_NEW(ctx, logits, count * GIL_DOMAIN_CLASSES));
    GIL_TRY(gil_compact_logits(ctx, recogniser, &embedding, spans, count, logits));
    for (size_t i = 0; i < count; i++)
        if (gil_span_can_be_scored(view, spans[i]))
            probabilities[i] = gil_sigmoid(logits[i * GIL_DOMAIN_CLASSES + GIL_IS_DOMAIN] + logf(GIL_NON_DOMAIN_ODDS));
        else
            probabilities[i] = 0; /* The network is never trained on gaps. */
done:
    free(embedding.memory);
    free(logits);
    return status;
}

const gil_domain_preset gil_domain_compact_preset = {
    "compact", true, &gil_compact_domain_stage, GIL_HE, describe, check, start, recognise, gil_compact_is_example};
