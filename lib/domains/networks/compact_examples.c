/* Training samples for the compact network: a tile, some of its edges and spans, and their targets. */
#include "core/memory.h"
#include "domains/networks/compact.h"

#include <string.h>

/* The nodes of a tile are edges, and pixel (y, x) is the span from edge y to edge y + x. The MARGIN nodes at each end
 * are only context. */
enum { HEIGHT = 256, WIDTH = 176, NODES = HEIGHT + WIDTH, MARGIN = 16, OWN_ROWS = HEIGHT - MARGIN };
enum { MOST_SHARED_STARTS = 16 };
/* A span of n bins is sampled with probability ALL_UP_TO / n. Nearly all are near misses of some domain: shifted, cut
 * short, or joined to a neighbour. */
static const double ALL_UP_TO = 5, RECOGNITION_SHARE = 0.35;
static const float MASKED = -1e4F;

typedef struct {
    const gil_labelled_chrom *item;
    bool is_reversed; /* The chromosome is read from its end. */
    int64_t first;    /* The edge of node 0, counted in that direction. */
    gil_random *random;
    gil_sample *sample;
} sample_builder;

/* Converts between the chromosome's direction and the tile's. */
static gil_span orient(const sample_builder *self, gil_span span)
{
    const uint32_t bins = self->item->view.band.bins;
    return self->is_reversed ? (gil_span){bins - span.end, bins - span.start} : span;
}

/* Whether the span, given in the chromosome's direction, is the tile's own; and then its pixel. */
static bool holds(const sample_builder *self, gil_span span, gil_pick *pixel)
{
    const int64_t y = orient(self, span).start - self->first;
    *pixel = (gil_pick){(uint32_t)y, span.end - span.start};
    return y >= MARGIN && y < HEIGHT && pixel->x + MARGIN <= WIDTH;
}

static void add_target(const sample_builder *self, gil_span span, gil_domain_class output, bool is_positive)
{
    gil_sample *sample = self->sample;
    gil_pick pixel;
    if (!holds(self, span, &pixel) || sample->pick_count == (size_t)HEIGHT * WIDTH) return;
    float *mask = sample->inputs[GIL_MASK_SLOT] + ((size_t)pixel.y * WIDTH + pixel.x) * GIL_DOMAIN_CLASSES;
    for (gil_domain_class k = GIL_BACKGROUND; k < GIL_DOMAIN_CLASSES; k++)
        mask[k] = k == GIL_BACKGROUND || k == output ? 0 : MASKED;
    sample->targets[0][sample->pick_count] = is_positive ? output : GIL_BACKGROUND;
    sample->picks[sample->pick_count++] = pixel;
}

static bool is_trainable(const sample_builder *self, gil_span span)
{
    gil_pick pixel;
    return gil_span_can_be_scored(&self->item->view, span) && holds(self, span, &pixel) &&
           gil_span_use(self->item, span) == GIL_TRAINS;
}

/* A label's end goes to one of the two edges beside it, more often to the nearer. */
static void add_edge_targets(const sample_builder *self, gil_domain_class output)
{
    const gil_labelled_chrom *item = self->item;
    const gil_band *band = &item->view.band;
    const int64_t shift = (int64_t)gil_random_below(self->random, band->bin_bp);
    bool is_end[HEIGHT] = {false};
    for (size_t i = 0; i < 2 * item->label_count; i++) {
        const int64_t edge = ((i % 2 ? item->labels[i / 2].end : item->labels[i / 2].start) + shift) / band->bin_bp;
        gil_pick pixel;
        if (edge <= band->bins && holds(self, (gil_span){(uint32_t)edge, (uint32_t)edge}, &pixel))
            is_end[pixel.y] = true;
    }
    for (int64_t y = MARGIN; y < HEIGHT; y++) {
        const int64_t place = self->first + y;
        if (place < 1 || place >= band->bins) continue;
        const gil_span edge = orient(self, (gil_span){(uint32_t)place, (uint32_t)place});
        if (gil_span_use(item, (gil_span){edge.start - 1, edge.start + 1}) == GIL_TRAINS &&
            (gil_bin_is_usable(band, edge.start - 1) || gil_bin_is_usable(band, edge.start)))
            add_target(self, edge, output, is_end[y]);
    }
}

static bool is_near(int64_t position, uint32_t edge, const gil_domain_view *view)
{
    return llabs(position - (int64_t)edge * view->band.bin_bp) * view->nominal_bp <=
           (int64_t)GIL_MATCH_BP * view->band.bin_bp;
}

/* The spans that start at an edge, counted in the tile's direction. */
static void add_span_targets(const sample_builder *self, uint32_t start, gil_domain_class output)
{
    const gil_labelled_chrom *item = self->item;
    const gil_band *band = &item->view.band;
    const bool is_reversed = self->is_reversed;
    const uint32_t edge = orient(self, (gil_span){start, start}).start;
    int64_t far_ends[MOST_SHARED_STARTS];
    size_t count = 0;
    for (const gil_domain *label = item->labels; label < item->labels + item->label_count; label++)
        if (count < MOST_SHARED_STARTS && is_near(is_reversed ? label->end : label->start, edge, &item->view))
            far_ends[count++] = is_reversed ? label->start : label->end;
    for (uint32_t length = GIL_LEAST_DOMAIN_BINS; length < WIDTH && start + length <= band->bins; length++) {
        if (gil_random_uniform(self->random) * length > ALL_UP_TO) continue;
        const gil_span span = orient(self, (gil_span){start, start + length});
        bool matches = false;
        for (size_t i = 0; i < count; i++)
            matches |= is_near(far_ends[i], is_reversed ? span.start : span.end, &item->view);
        if (is_trainable(self, span)) add_target(self, span, output, matches);
    }
}

static void add_recognition_targets(const sample_builder *self)
{
    const gil_labelled_chrom *item = self->item;
    if (!item->outside_count) return;
    for (size_t i = 0; i < item->domain_count; i++) {
        if (is_trainable(self, item->crops[i])) add_target(self, item->crops[i], GIL_IS_DOMAIN, true);
        for (int draw = 0; draw < GIL_NON_DOMAIN_ODDS; draw++) {
            gil_span span;
            if (gil_draw_non_domain(item, self->random, &span) && is_trainable(self, span))
                add_target(self, span, GIL_IS_DOMAIN, false);
        }
    }
}

/* Labels that nest train the inner levels, and flat ones the outermost. Where a set has one kind, it trains both. */
static bool trains_inner_levels(const giloop_crops *crops, const gil_labelled_chrom *item, gil_random *random)
{
    for (size_t i = 0; i < crops->count; i++)
        if (crops->items[i].labels_nest != item->labels_nest) return item->labels_nest;
    return gil_random_below(random, 2);
}

/* Writes the nodes, and the pixels that the sample picks. */
static giloop_status write_inputs(giloop_context *ctx, const sample_builder *self, gil_random *random)
{
    const gil_domain_view *view = &self->item->view;
    gil_sample *sample = self->sample;
    /* In the chromosome's direction, with the one more that mirroring needs. */
    const int64_t first = self->is_reversed ? view->band.bins - self->first - NODES : self->first - 1;
    gil_box_table table;
    float *edges = NULL, contrasts[(NODES + 1) * GIL_CONTRASTS];
    giloop_status status;
    GIL_TRY(gil_box_table_new(ctx, view, (gil_box_reach){first, first + NODES + 1, WIDTH, true}, random, &table));
    GIL_TRY(GIL_NEW(ctx, edges, (size_t)(NODES + 1) * GIL_EDGE_CHANNELS));
    gil_describe_edges(&table, first, NODES + 1, edges, contrasts);
    float *nodes =
        memcpy(sample->inputs[GIL_EDGE_SLOT], edges + GIL_EDGE_CHANNELS, sizeof(float[NODES][GIL_EDGE_CHANNELS]));
    for (size_t node = 0; self->is_reversed && node < NODES; node++)
        gil_mirror_edge(edges + (NODES - node) * GIL_EDGE_CHANNELS, nodes + node * GIL_EDGE_CHANNELS);
    gil_describe_span(&table, (gil_span){0, 0}, NULL, sample->inputs[GIL_SPAN_SLOT]); /* This pixel pads the picks. */
    for (const gil_pick *pick = sample->picks; pick < sample->picks + sample->pick_count; pick++) {
        const uint32_t start = (uint32_t)(self->first + pick->y);
        const gil_span span = orient(self, (gil_span){start, start + pick->x});
        float *features = sample->inputs[GIL_SPAN_SLOT] + ((size_t)pick->y * WIDTH + pick->x) * GIL_SPAN_CHANNELS;
        gil_describe_span(&table, span, contrasts + (span.start - first) * GIL_CONTRASTS, features);
        if (self->is_reversed) gil_mirror_span(features, features);
    }
done:
    free(table.memory);
    free(edges);
    return status;
}

static giloop_status fill(giloop_context *ctx, const gil_training *training, uint64_t index, gil_random *random,
                          gil_sample *sample)
{
    const gil_run *run = gil_run_of(training);
    const gil_example example = gil_example_at(training, index);
    const gil_labelled_chrom *item = example.chrom;
    const gil_domain_view *view = &item->view;
    sample_builder self = {item, false, (int64_t)example.index, random, sample};
    if (run->augments) {
        self.first += (int64_t)gil_random_below(random, OWN_ROWS) - OWN_ROWS / 2;
        self.is_reversed = gil_random_below(random, 2);
        if (self.is_reversed) self.first = view->band.bins - self.first - OWN_ROWS;
    }
    self.first -= MARGIN;

    const bool nests = trains_inner_levels(run->task, item, random);
    sample->pick_count = 0;
    memset(sample->inputs[GIL_MASK_SLOT], 0,
           GIL_DOMAIN_CLASSES * sizeof(float)); /* Of the pixel that pads the picks. */
    add_edge_targets(&self, nests ? GIL_IS_NESTED_END : GIL_IS_OUTER_END);
    if (gil_random_uniform(random) < RECOGNITION_SHARE)
        add_recognition_targets(&self);
    else
        for (int64_t start = GIL_MAX(self.first + MARGIN, 0); start < GIL_MIN(self.first + HEIGHT, view->band.bins);
             start++)
            add_span_targets(&self, (uint32_t)start, nests ? GIL_IS_NESTED_DOMAIN : GIL_IS_OUTER_DOMAIN);
    return write_inputs(ctx, &self, run->augments ? random : NULL);
}

bool gil_compact_is_example(const gil_labelled_chrom *item, size_t first)
{
    const gil_band *band = &item->view.band;
    for (size_t bin = first; first % OWN_ROWS == 0 && bin < GIL_MIN(first + OWN_ROWS, band->bins); bin++)
        if (item->uses[bin] == GIL_TRAINS && gil_bin_is_usable(band, (int64_t)bin)) return true;
    return false;
}

const gil_stage gil_compact_domain_stage = {
    "domains",
    {.height = HEIGHT, .width = WIDTH, .batch = 4, .weight_decay = 0.1F, .second_decay = 0.99F, .fill = fill},
    {4e-3, 4e-5, 1, 0.05, 0},
    .epochs = 10,
    .patience = 10,
    .epoch_steps = 250};
