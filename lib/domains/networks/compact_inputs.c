/* The inputs of the compact network: mean enrichments of boxes of the map, each from four corners of a table of running
 * sums. Sizes are in bp, so that one model serves every resolution. Stored models depend on every formula here. */
#include "core/memory.h"
#include "core/simd.h"
#include "domains/networks/compact.h"

enum { RINGS = 6, WINDOWS = 5, CONTRASTS = 2, STRIPE_BP = 50000 };
static const int32_t RING_BP[RINGS] = {50000, 100000, 200000, 400000, 800000, 1600000};
static const int32_t WINDOW_BP[WINDOWS] = {50000, 100000, 200000, 400000, GIL_FLANK_BP};

/* Each box gets this many imaginary contacts and pixels without enrichment, which steadies a shallow map. */
static const float PRIOR_CONTACTS = 2, PRIOR_PIXELS = 0.1F, OUTLIER = 6;
/* Training adds the noise of maps down to about 15 M cis pairs. Past 1.2 B, depth makes no difference. */
static const double LEAST_DEPTH = 1800, MOST_DEPTH = 1.5e5, NOISY_SHARE = 0.5, GAIN_SPREAD = 0.15;

typedef struct {
    float excess, pixels; /* Observed over expected, less 1; and the measured pixels. */
} sum;

/* Rows and columns count from `pad` bins before the tile's first node. */
typedef struct {
    const gil_domain_tile *tile;
    const gil_band *band;
    int32_t nodes, pad, rows, width, flank, stripe, rings[RINGS + 1], windows[WINDOWS];
    float keep, gain;
    sum *table;               /* [r][d]: over the pixels above row r and left of column r + d. */
    float *counts, *expected; /* Of the row in hand. */
    float *priors;            /* By distance, in pixels. */
    float *contrasts; /* For two windows, by row: how much richer the flanks of an edge are than what crosses it. */
} tile_sums;

static int32_t in_bins(const gil_band *band, int32_t bp, int32_t least)
{
    return GIL_MAX((int32_t)((bp + band->bin_bp / 2) / band->bin_bp), least);
}

static tile_sums plan_sums(const gil_domain_tile *tile, const gil_sample *sample, gil_random *random)
{
    const gil_band *band = &tile->view->band;
    tile_sums self = {tile, band, .rings = {1}, .keep = 1, .gain = 2};
    for (int i = 0; i < RINGS; i++) self.rings[i + 1] = in_bins(band, RING_BP[i], self.rings[i] + 1);
    for (int i = 0; i < WINDOWS; i++) self.windows[i] = in_bins(band, WINDOW_BP[i], i + 2);
    self.flank = self.windows[WINDOWS - 1];
    self.stripe = in_bins(band, STRIPE_BP, 1);
    self.pad = self.rings[RINGS];
    /* Only as much is read as the picks need, which is little where they are all edges. */
    uint32_t last = 0, longest = 0;
    for (const gil_pick *pick = sample->picks; pick < sample->picks + sample->pick_count; pick++) {
        last = GIL_MAX(last, pick->y + pick->x);
        longest = GIL_MAX(longest, pick->x);
    }
    self.nodes = (int32_t)GIL_MIN(last + GIL_TILE_MARGIN, tile->height + tile->width);
    self.rows = self.nodes + 2 * self.pad;
    self.width = GIL_MIN(GIL_MAX((int32_t)longest + 2 * self.flank, self.pad) + 1, (int32_t)band->width);
    if (!random) return self;
    if (band->depth > LEAST_DEPTH && gil_random_uniform(random) < NOISY_SHARE)
        self.keep = (float)pow(LEAST_DEPTH / band->depth, gil_random_uniform(random));
    self.gain *= (float)exp(GAIN_SPREAD * gil_random_normal(random));
    return self;
}

static int64_t bin_of(const tile_sums *self, int32_t row)
{
    const int64_t bin = self->tile->first - self->pad + row;
    return self->tile->is_reversed ? self->band->bins - 1 - bin : bin;
}

/* Of one bin's pixels, by distance in the tile's direction; `step` is 1 or -1. Returns how many lie on the map. */
GIL_VECTORISED static int32_t gather_row(const tile_sums *self, int64_t bin, int64_t step)
{
    const gil_band *band = self->band;
    if (!gil_bin_is_usable(band, bin)) return 0;
    const int32_t count = (int32_t)GIL_MIN(self->width, step > 0 ? band->bins - bin : bin + 1);
    const int64_t stride = step > 0 ? 1 : 1 - (int64_t)band->width;
    const float *stored = band->counts + bin * band->width, *bias = band->bias + bin, *decay = band->expected;
    float *restrict counts = self->counts, *restrict expected = self->expected;
    for (int32_t d = 0; d < count; d++) counts[d] = stored[d * stride];
    for (int32_t d = 0; d < count; d++) expected[d] = bias[0] * bias[d * step];
#pragma omp simd
    for (int32_t d = 0; d < count; d++) {
        const float wanted = GIL_MAX(expected[d] * decay[d], 1e-6F), most = OUTLIER * (wanted + 1);
        expected[d] = wanted;
        counts[d] = counts[d] > most ? most : counts[d];
    }
    counts[0] = NAN; /* Many maps lack the diagonal, or fill it with self-ligations. */
    return count;
}

static void add_noise(const tile_sums *self, int32_t count, gil_random *random)
{
    const float extra_variance = 1 / self->keep - 1;
    for (float *each = self->counts; each < self->counts + count; each++)
        if (*each >= 0) *each += ((float)gil_random_uniform(random) - 0.5F) * sqrtf(12 * extra_variance * *each);
}

GIL_VECTORISED static void rate_pixels(const tile_sums *self, int32_t count, sum *restrict pixels)
{
    const float *counts = self->counts, *expected = self->expected;
#pragma omp simd
    for (int32_t d = 0; d < count; d++) {
        const bool is_measured = !isnan(counts[d]);
        pixels[d].excess = is_measured ? counts[d] / expected[d] - 1 : 0;
        pixels[d].pixels = is_measured ? 1 : 0;
    }
    memset(pixels + count, 0, (size_t)(self->width - count) * sizeof *pixels);
}

static void sum_row(const tile_sums *self, int32_t row, gil_random *random)
{
    const int32_t width = self->width, count = gather_row(self, bin_of(self, row), self->tile->is_reversed ? -1 : 1);
    const sum *above = self->table + (size_t)row * (size_t)width;
    sum *below = self->table + (size_t)(row + 1) * (size_t)width, along = {0, 0};
    if (self->keep < 1) add_noise(self, count, random);
    rate_pixels(self, count, below);
    for (int32_t d = 0; d < width; d++) {
        const sum rest = above[GIL_MIN(d + 1, width - 1)];
        along = (sum){along.excess + below[d].excess, along.pixels + below[d].pixels};
        below[d] = (sum){rest.excess + along.excess, rest.pixels + along.pixels};
    }
}

static inline sum corner(const tile_sums *self, int32_t row, int32_t column)
{
    row = GIL_MIN(row, column);
    return self->table[(size_t)row * (size_t)self->width + (size_t)GIL_MIN(column - row, self->width - 1)];
}

static inline sum box_sum(const tile_sums *self, int32_t top, int32_t bottom, int32_t left, int32_t right)
{
    const sum a = corner(self, bottom, right), b = corner(self, top, right);
    const sum c = corner(self, bottom, left), d = corner(self, top, left);
    return (sum){(a.excess - b.excess) - (c.excess - d.excess), (a.pixels - b.pixels) - (c.pixels - d.pixels)};
}

/* The log enrichment of rows top to bottom - 1 and columns left to right - 1, above the diagonal. */
static float box(const tile_sums *self, int32_t top, int32_t bottom, int32_t left, int32_t right)
{
    const sum total = box_sum(self, top, bottom, left, right);
    const int32_t distance = GIL_MAX((left + right - top - bottom) / 2, (right - top) / 3);
    const float ratio = 1 + total.excess / (total.pixels + self->priors[GIL_MIN(distance, self->width - 1)]);
    return self->gain * gil_fast_log(GIL_MAX(ratio, 0) + 0.1F);
}

static float triangle(const tile_sums *self, int32_t start, int32_t end)
{
    return box(self, start, end, start, end);
}

/* What a bin touches downstream and upstream, ring by ring; then how one-sided that is, as a share and as a sign. */
static float *describe_directions(const tile_sums *self, int32_t bin, float *to)
{
    float lean = 0, total = 1e-6F;
    for (const int32_t *ring = self->rings; ring < self->rings + RINGS; ring++, to += 2) {
        to[0] = box(self, bin, bin + 1, bin + ring[0], bin + ring[1]);
        to[1] = box(self, bin + 1 - ring[1], bin + 1 - ring[0], bin, bin + 1);
        const float contacts = (float)(ring[1] - ring[0]) * self->band->expected[(ring[0] + ring[1] - 1) / 2];
        lean += contacts * (to[0] - to[1]);
        total += contacts;
    }
    *to++ = lean / total;
    *to++ = lean / (fabsf(lean) + 0.2F * total);
    return to;
}

static void describe_edge(const tile_sums *self, int32_t edge, float *to)
{
    const int32_t middling = self->windows[WINDOWS / 2];
    *to++ = gil_bin_is_usable(self->band, bin_of(self, edge));
    *to++ = box_sum(self, edge - middling, edge, edge, edge + middling).pixels / (float)(middling * middling) - 1;
    *to++ = gil_fast_log((float)self->band->bin_bp / 25000);
    *to++ = gil_fast_log((float)(fmin(self->band->depth * self->keep, MOST_DEPTH) + 1) / 2e4F) / 2;
    *to++ = box(self, edge - 1, edge, edge, edge + 1);
    to = describe_directions(self, edge, to);
    *to++ = box(self, edge - self->windows[0], edge, edge, edge + self->windows[0]);
    for (int i = 1; i < WINDOWS; i++, to += 3) {
        const int32_t window = self->windows[i];
        to[0] = box(self, edge - window, edge, edge, edge + window);
        to[1] = triangle(self, edge - window, edge);
        to[2] = triangle(self, edge, edge + window);
        if (i % 2) self->contrasts[i / 2 * self->rows + edge] = (to[1] + to[2]) / 2 - to[0];
    }
}

static float strongest_edge_inside(const tile_sums *self, int which, int32_t start, int32_t end)
{
    const float *contrasts = self->contrasts + which * self->rows;
    const int32_t clear = self->windows[which + 1], last = end - clear;
    float strongest = 0;
#pragma omp simd reduction(max : strongest)
    for (int32_t edge = start + clear; edge <= last; edge++) strongest = GIL_MAX(strongest, contrasts[edge]);
    return strongest;
}

/* The four boxes that meet at the span's corner. */
static float *describe_corner(const tile_sums *self, int32_t start, int32_t end, int32_t size, float *to)
{
    const int32_t inner = GIL_MAX(GIL_MIN(size, (end - start) / 2), 1), outer = GIL_MIN(inner, self->flank);
    *to++ = box(self, start, start + inner, end - inner, end);
    *to++ = box(self, start - outer, start, end - inner, end);
    *to++ = box(self, start, start + inner, end, end + outer);
    *to++ = box(self, start - outer, start, end, end + outer);
    return to;
}

/* The stripes just inside and outside the span's two sides, over the `reach` bins nearest the corner. */
static float *describe_sides(const tile_sums *self, int32_t start, int32_t end, int32_t size, int32_t reach, float *to)
{
    size = GIL_MAX(GIL_MIN(size, self->flank), 1);
    *to++ = box(self, start, start + size, end - reach, end);
    *to++ = box(self, start - size, start, end - reach, end);
    *to++ = box(self, start, start + reach, end - size, end);
    *to++ = box(self, start, start + reach, end, end + size);
    return to;
}

static void describe_span(const tile_sums *self, int32_t start, int32_t end, float *to)
{
    const int32_t length = end - start, half = length / 2, flank = GIL_MIN(length, self->flank);
    memset(to, 0, GIL_SPAN_CHANNELS * sizeof *to);
    *to++ = length == 0;
    if (length == 0) return;
    *to++ = gil_fast_log((float)length * (float)self->band->bin_bp / 5e5F);
    *to++ = 3 / (float)length;
    *to++ = 2 * box_sum(self, start, end, start, end).pixels / (float)(length * length) - 1;
    *to++ = gil_fast_log(self->priors[GIL_MIN(length, self->width - 1)]) / 2;
    for (int which = 0; which < CONTRASTS; which++) *to++ = strongest_edge_inside(self, which, start, end);
    *to++ = triangle(self, start, end);
    *to++ = triangle(self, start, start + half);
    *to++ = triangle(self, end - half, end);
    *to++ = box(self, start - flank, start, start, end);
    *to++ = box(self, start, end, end, end + flank);
    const int32_t sizes[] = {(self->stripe + 1) / 2, self->stripe + 1, length / 4, half};
    for (size_t i = 0; i < GIL_COUNT(sizes); i++) to = describe_corner(self, start, end, sizes[i], to);
    to = describe_sides(self, start, end, self->stripe, length, to);
    to = describe_sides(self, start, end, self->stripe, half, to);
    describe_sides(self, start, end, length / 4, length, to);
}

static void describe_tile(const tile_sums *self, gil_random *random, gil_sample *sample)
{
    const gil_domain_tile *tile = self->tile;
    for (int32_t d = 0; d < self->width; d++)
        self->priors[d] = PRIOR_PIXELS + PRIOR_CONTACTS / GIL_MAX(self->band->expected[d] * self->keep, 1e-6F);
    memset(self->table, 0, (size_t)self->width * sizeof *self->table);
    for (int32_t row = 0; row < self->rows; row++) sum_row(self, row, random);
    float *edge = sample->inputs[GIL_EDGE_SLOT];
    for (int32_t node = 0; node < self->nodes; node++, edge += GIL_EDGE_CHANNELS)
        describe_edge(self, self->pad + node, edge);
    memset(edge, 0, (tile->height + tile->width - (size_t)self->nodes) * GIL_EDGE_CHANNELS * sizeof *edge);
    describe_span(self, 0, 0, sample->inputs[GIL_SPAN_SLOT]); /* The engine pads the picks with this pixel. */
    for (const gil_pick *pick = sample->picks; pick < sample->picks + sample->pick_count; pick++)
        describe_span(self, self->pad + (int32_t)pick->y, self->pad + (int32_t)(pick->y + pick->x),
                      sample->inputs[GIL_SPAN_SLOT] + ((size_t)pick->y * tile->width + pick->x) * GIL_SPAN_CHANNELS);
}

giloop_status gil_compact_inputs(giloop_context *ctx, const gil_domain_tile *tile, gil_random *random,
                                 gil_sample *sample)
{
    tile_sums self = plan_sums(tile, sample, random);
    giloop_status status;
    GIL_TRY(GIL_NEW_ALIGNED(ctx, self.table, (size_t)(self.rows + 1) * (size_t)self.width));
    GIL_TRY(GIL_NEW(ctx, self.priors, 3 * (size_t)self.width));
    self.counts = self.priors + self.width;
    self.expected = self.counts + self.width;
    GIL_TRY(GIL_NEW(ctx, self.contrasts, (size_t)self.rows * CONTRASTS));
    describe_tile(&self, random, sample);
done:
    free(self.table);
    free(self.priors);
    free(self.contrasts);
    return status;
}
