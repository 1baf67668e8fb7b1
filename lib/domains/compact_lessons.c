/* Training samples for the compact network: a tile, the spans asked about, and the right answers. */
#include "domains/networks/compact.h"

#include <stdlib.h>
#include <string.h>

enum { HEIGHT = 256, WIDTH = 176, OWN_ROWS = HEIGHT - GIL_TILE_MARGIN, MOST_SHARED_STARTS = 16 };
/* A span of n bins is asked about with chance ALL_UP_TO / n. Nearly all are near misses of some domain: shifted, cut
 * short, or joined to a neighbour. */
static const double ALL_UP_TO = 5, RECOGNITION_SHARE = 0.35;
static const float MASKED = -1e4F;

typedef struct {
    const gil_labelled_chrom *item;
    gil_domain_tile tile;
    gil_random *random;
    gil_sample *sample;
} lesson;

static void ask(const lesson *self, gil_span span, gil_question question, bool answer)
{
    gil_sample *sample = self->sample;
    gil_pick pixel;
    if (!gil_tile_holds(&self->tile, span, &pixel) || sample->pick_count == (size_t)HEIGHT * WIDTH) return;
    float *mask = sample->inputs[GIL_MASK_SLOT] + ((size_t)pixel.y * WIDTH + pixel.x) * GIL_QUESTIONS;
    for (gil_question k = GIL_NO; k < GIL_QUESTIONS; k++) mask[k] = k == GIL_NO || k == question ? 0 : MASKED;
    sample->targets[0][sample->pick_count] = answer ? question : GIL_NO;
    sample->picks[sample->pick_count++] = pixel;
}

static bool is_lesson(const lesson *self, gil_span span)
{
    gil_pick pixel;
    return gil_span_can_be_scored(&self->item->view, span) && gil_tile_holds(&self->tile, span, &pixel) &&
           gil_span_use(self->item, span) == GIL_TRAINS;
}

/* A label's end goes to one of the two edges beside it, more often to the nearer. */
static void ask_about_edges(const lesson *self, gil_question question)
{
    const gil_labelled_chrom *item = self->item;
    const gil_band *band = &item->view.band;
    const int64_t shift = (int64_t)gil_random_below(self->random, band->bin_bp);
    bool is_end[HEIGHT] = {false};
    for (size_t i = 0; i < 2 * item->label_count; i++) {
        const int64_t edge = ((i % 2 ? item->labels[i / 2].end : item->labels[i / 2].start) + shift) / band->bin_bp;
        gil_pick pixel;
        if (edge <= band->bins && gil_tile_holds(&self->tile, (gil_span){(uint32_t)edge, (uint32_t)edge}, &pixel))
            is_end[pixel.y] = true;
    }
    for (int64_t y = GIL_TILE_MARGIN; y < HEIGHT; y++) {
        const int64_t place = self->tile.first + y;
        if (place < 1 || place >= band->bins) continue;
        const gil_span edge = gil_tile_orient(&self->tile, (gil_span){(uint32_t)place, (uint32_t)place});
        if (gil_span_use(item, (gil_span){edge.start - 1, edge.start + 1}) == GIL_TRAINS &&
            (gil_bin_is_usable(band, edge.start - 1) || gil_bin_is_usable(band, edge.start)))
            ask(self, edge, question, is_end[y]);
    }
}

static bool is_near(int64_t position, uint32_t edge, const gil_band *band)
{
    return llabs(position - (int64_t)edge * band->bin_bp) <= GIL_MATCH_BP;
}

/* The spans that start at an edge, counted in the tile's direction. */
static void ask_about_row(const lesson *self, uint32_t start, gil_question question)
{
    const gil_labelled_chrom *item = self->item;
    const gil_band *band = &item->view.band;
    const bool is_reversed = self->tile.is_reversed;
    const uint32_t edge = gil_tile_orient(&self->tile, (gil_span){start, start}).start;
    int64_t far_ends[MOST_SHARED_STARTS];
    size_t count = 0;
    for (const gil_domain *label = item->labels; label < item->labels + item->label_count; label++)
        if (count < MOST_SHARED_STARTS && is_near(is_reversed ? label->end : label->start, edge, band))
            far_ends[count++] = is_reversed ? label->start : label->end;
    for (uint32_t length = GIL_LEAST_DOMAIN_BINS; length < WIDTH && start + length <= band->bins; length++) {
        if (gil_random_uniform(self->random) * length > ALL_UP_TO) continue;
        const gil_span span = gil_tile_orient(&self->tile, (gil_span){start, start + length});
        bool matches = false;
        for (size_t i = 0; i < count; i++) matches |= is_near(far_ends[i], is_reversed ? span.start : span.end, band);
        if (is_lesson(self, span)) ask(self, span, question, matches);
    }
}

static void ask_to_recognise(const lesson *self)
{
    const gil_labelled_chrom *item = self->item;
    if (!item->outside_count) return;
    for (size_t i = 0; i < item->domain_count; i++) {
        if (is_lesson(self, item->crops[i])) ask(self, item->crops[i], GIL_IS_DOMAIN, true);
        for (int draw = 0; draw < GIL_NON_DOMAIN_ODDS; draw++) {
            gil_span span;
            if (gil_draw_non_domain(item, self->random, &span) && is_lesson(self, span))
                ask(self, span, GIL_IS_DOMAIN, false);
        }
    }
}

/* Labels that nest teach the inner levels, and flat ones the outermost. Where a set has one kind, it teaches both. */
static bool teaches_nesting(const giloop_crops *crops, const gil_labelled_chrom *item, gil_random *random)
{
    for (size_t i = 0; i < crops->count; i++)
        if (crops->items[i].labels_nest != item->labels_nest) return item->labels_nest;
    return gil_random_below(random, 2);
}

static giloop_status fill(giloop_context *ctx, const gil_training *training, uint64_t index, gil_random *random,
                          gil_sample *sample)
{
    const gil_lessons *lessons = training->user;
    const gil_card *card = &lessons->cards[gil_random_deal(training->seed, index, lessons->count)];
    const gil_domain_view *view = &card->item->view;
    lesson self = {card->item, {view, false, (int64_t)card->place, HEIGHT, WIDTH}, random, sample};
    if (lessons->augments) {
        self.tile.first += (int64_t)gil_random_below(random, OWN_ROWS) - OWN_ROWS / 2;
        self.tile.is_reversed = gil_random_below(random, 2);
        if (self.tile.is_reversed) self.tile.first = view->band.bins - self.tile.first - OWN_ROWS;
    }
    self.tile.first -= GIL_TILE_MARGIN;

    const bool nests = teaches_nesting(lessons->crops, card->item, random);
    sample->pick_count = 0;
    memset(sample->inputs[GIL_MASK_SLOT], 0, GIL_QUESTIONS * sizeof(float)); /* Of the pixel that pads the picks. */
    ask_about_edges(&self, nests ? GIL_IS_NESTED_END : GIL_IS_OUTER_END);
    if (gil_random_uniform(random) < RECOGNITION_SHARE)
        ask_to_recognise(&self);
    else
        for (int64_t start = GIL_MAX(self.tile.first + GIL_TILE_MARGIN, 0);
             start < GIL_MIN(self.tile.first + HEIGHT, view->band.bins); start++)
            ask_about_row(&self, (uint32_t)start, nests ? GIL_IS_NESTED_DOMAIN : GIL_IS_OUTER_DOMAIN);
    return gil_compact_inputs(ctx, &self.tile, lessons->augments ? random : NULL, sample);
}

bool gil_compact_teaches(const gil_labelled_chrom *item, size_t place)
{
    const gil_band *band = &item->view.band;
    for (size_t bin = place; place % OWN_ROWS == 0 && bin < GIL_MIN(place + OWN_ROWS, band->bins); bin++)
        if (item->uses[bin] == GIL_TRAINS && gil_bin_is_usable(band, (int64_t)bin)) return true;
    return false;
}

gil_stage gil_compact_domain_stage(void)
{
    const gil_training training = {
        .height = HEIGHT, .width = WIDTH, .batch = 4, .weight_decay = 0.1F, .second_decay = 0.99F, .fill = fill};
    return (gil_stage){"domains", training, {4e-3, 4e-5, 1, 0.05, 0}, .epochs = 10, .patience = 10, .epoch_steps = 250};
}
