#include "domains/networks/compact_inputs.h"

#include "core/memory.h"
#include "core/simd.h"

enum { RINGS = GIL_RINGS, WINDOWS = GIL_BOX_WINDOWS, STRIPE_BP = 50000 };
static const int32_t RING_BP[RINGS] = {50000, 100000, 200000, 400000, 800000, 1600000};
static const int32_t WINDOW_BP[WINDOWS] = {50000, 100000, 200000, 400000, GIL_FLANK_BP};
/* Where the groups of an edge's features start, and those of a span's. */
enum { EDGE_USABLE = 0, EDGE_RINGS = 5, EDGE_LEAN = EDGE_RINGS + 2 * RINGS, EDGE_WINDOWS = EDGE_LEAN + 3 };
enum { SPAN_HALVES = 8, SPAN_CORNERS = 12, SPAN_SIDES = 28 };

/* Each box gets this many imaginary contacts and pixels without enrichment, which steadies a shallow map. */
static const float PRIOR_CONTACTS = 2, PRIOR_PIXELS = 0.1F, OUTLIER = 6;
/* Training adds the noise of maps down to about 15 M cis pairs. Past 1.2 B, depth makes no difference. */
static const double LEAST_DEPTH = 1800, MOST_DEPTH = 1.5e5, NOISY_SHARE = 0.5, GAIN_SPREAD = 0.15;

static int32_t in_bins(const gil_domain_view *view, int32_t bp, int32_t least)
{
    return GIL_MAX((int32_t)((bp + view->nominal_bp / 2) / view->nominal_bp), least);
}

static gil_box_table plan_table(const gil_domain_view *view, gil_box_reach reach, gil_random *random)
{
    gil_box_table self = {view, .stripe = in_bins(view, STRIPE_BP, 1), .rings = {1}, .keep = 1, .gain = 2};
    for (int i = 0; i < RINGS; i++) self.rings[i + 1] = in_bins(view, RING_BP[i], self.rings[i] + 1);
    for (int i = 0; i < WINDOWS; i++) self.windows[i] = in_bins(view, WINDOW_BP[i], i + 2);
    const int32_t flank = self.windows[WINDOWS - 1], pad = reach.has_edges ? self.rings[RINGS] : flank;
    self.first_row = GIL_MAX(reach.first - pad, 0);
    self.rows = (int32_t)GIL_MAX(GIL_MIN(reach.last + pad, (int64_t)view->band.bins) - self.first_row, 0);
    self.width = GIL_MIN(GIL_MAX((int32_t)reach.longest + 2 * flank, pad) + 1, (int32_t)view->band.width);
    if (!random) return self;
    if (view->depth > LEAST_DEPTH && gil_random_uniform(random) < NOISY_SHARE)
        self.keep = (float)pow(LEAST_DEPTH / view->depth, gil_random_uniform(random));
    self.gain *= (float)exp(GAIN_SPREAD * gil_random_normal(random));
    return self;
}

/* Writes the first `count` pixels of a bin's row, each as a box of its own. */
GIL_VECTORISED static void rate_pixels(const gil_band *band, int64_t bin, int32_t count, gil_box_sum *restrict pixels)
{
    const float *counts = band->counts + bin * band->width, *bias = band->bias + bin, *decay = band->expected;
#pragma omp simd
    for (int32_t d = 0; d < count; d++) {
        const float mean = GIL_MAX(bias[0] * bias[d] * decay[d], 1e-6F), most = OUTLIER * (mean + 1);
        const float excess = (counts[d] > most ? most : counts[d]) / mean - 1;
        const bool is_measured = !isnan(counts[d]);
        pixels[d].excess = is_measured ? excess : 0;
        pixels[d].pixels = is_measured ? 1 : 0;
    }
    pixels[0] = (gil_box_sum){0, 0}; /* Many maps lack the diagonal, or fill it with self-ligations. */
}

/* Gives the pixels the variance that they would have at the share `keep` of the depth. */
static void add_noise(const gil_box_table *self, int64_t bin, int32_t count, gil_random *random, gil_box_sum *pixels)
{
    for (int32_t d = 0; d < count; d++) {
        if (!(pixels[d].excess > -1 && pixels[d].pixels > 0)) continue;
        const float mean = GIL_MAX(gil_expected_at(&self->view->band, bin, bin + d), 1e-6F);
        const float variance = (1 / self->keep - 1) * (pixels[d].excess + 1) / mean;
        pixels[d].excess += ((float)gil_random_uniform(random) - 0.5F) * sqrtf(12 * variance);
    }
}

static void sum_row(const gil_box_table *self, int32_t row, gil_random *random)
{
    const gil_band *band = &self->view->band;
    const int64_t bin = self->first_row + row;
    const int32_t width = self->width, count = gil_bin_is_usable(band, bin) ? GIL_MIN(width, band->bins - bin) : 0;
    const gil_box_sum *above = self->table + (size_t)row * (size_t)width;
    gil_box_sum *below = self->table + (size_t)(row + 1) * (size_t)width, along = {0, 0};
    if (count) rate_pixels(band, bin, count, below);
    if (self->keep < 1) add_noise(self, bin, count, random, below);
    memset(below + count, 0, (size_t)(width - count) * sizeof *below);
    for (int32_t d = 0; d < width; d++) {
        const gil_box_sum rest = above[d + (d + 1 < width)];
        along = (gil_box_sum){along.excess + below[d].excess, along.pixels + below[d].pixels};
        below[d] = (gil_box_sum){rest.excess + along.excess, rest.pixels + along.pixels};
    }
}

giloop_status gil_box_table_new(giloop_context *ctx, const gil_domain_view *view, gil_box_reach reach,
                                gil_random *random, gil_box_table *table)
{
    *table = plan_table(view, reach, random);
    const size_t width = (size_t)table->width;
    GIL_CHECK(GIL_NEW_ALIGNED(ctx, table->memory, width * (2 * (size_t)table->rows + 3)));
    table->priors = table->memory;
    table->table = memset(table->priors + width, 0, width * sizeof *table->table);
    for (size_t d = 0; d < width; d++)
        table->priors[d] = PRIOR_PIXELS + PRIOR_CONTACTS / GIL_MAX(view->band.expected[d] * table->keep, 1e-6F);
    for (int32_t row = 0; row < table->rows; row++) sum_row(table, row, random);
    return GILOOP_OK;
}

/* Rows and columns count from the table's first row. Those beyond the table lie off the chromosome. */
static inline gil_box_sum corner(const gil_box_table *self, int32_t row, int32_t column)
{
    row = GIL_MIN(GIL_MAX(GIL_MIN(row, column), 0), self->rows);
    return self->table[row * self->width + GIL_MIN(GIL_MAX(column - row, 0), self->width - 1)];
}

static inline gil_box_sum box_sum(const gil_box_table *self, int32_t top, int32_t bottom, int32_t left, int32_t right)
{
    const gil_box_sum a = corner(self, bottom, right), b = corner(self, top, right);
    const gil_box_sum c = corner(self, bottom, left), d = corner(self, top, left);
    return (gil_box_sum){(a.excess - b.excess) - (c.excess - d.excess), (a.pixels - b.pixels) - (c.pixels - d.pixels)};
}

/* The log enrichment of rows top to bottom - 1 and columns left to right - 1, above the diagonal. */
static float box(const gil_box_table *self, int32_t top, int32_t bottom, int32_t left, int32_t right)
{
    const gil_box_sum total = box_sum(self, top, bottom, left, right);
    const int32_t distance = GIL_MAX((left + right - top - bottom) / 2, (right - top) / 3);
    const float ratio = 1 + total.excess / (total.pixels + self->priors[GIL_MIN(distance, self->width - 1)]);
    return self->gain * gil_fast_log(GIL_MAX(ratio, 0) + 0.1F);
}

static float triangle(const gil_box_table *self, int32_t start, int32_t end)
{
    return box(self, start, end, start, end);
}

/* What a bin touches downstream and upstream, ring by ring; then how one-sided that is, as a share and as a sign. */
static float *describe_directions(const gil_box_table *self, int32_t bin, float *to)
{
    float lean = 0, total = 1e-6F;
    for (const int32_t *ring = self->rings; ring < self->rings + RINGS; ring++, to += 2) {
        to[0] = box(self, bin, bin + 1, bin + ring[0], bin + ring[1]);
        to[1] = box(self, bin + 1 - ring[1], bin + 1 - ring[0], bin, bin + 1);
        const float contacts = (float)(ring[1] - ring[0]) * self->view->band.expected[(ring[0] + ring[1] - 1) / 2];
        lean += contacts * (to[0] - to[1]);
        total += contacts;
    }
    *to++ = lean / total;
    *to++ = lean / (fabsf(lean) + 0.2F * total);
    return to;
}

static void describe_edge(const gil_box_table *self, int32_t edge, float *to, float *contrasts)
{
    const gil_domain_view *view = self->view;
    const int32_t middling = self->windows[WINDOWS / 2];
    *to++ = gil_bin_is_usable(&view->band, self->first_row + edge);
    *to++ = box_sum(self, edge - middling, edge, edge, edge + middling).pixels / (float)(middling * middling) - 1;
    *to++ = gil_fast_log((float)view->nominal_bp / 25000);
    *to++ = gil_fast_log((float)(fmin(view->depth * self->keep, MOST_DEPTH) + 1) / 2e4F) / 2;
    *to++ = box(self, edge - 1, edge, edge, edge + 1);
    to = describe_directions(self, edge, to);
    *to++ = box(self, edge - self->windows[0], edge, edge, edge + self->windows[0]);
    for (int i = 1; i < WINDOWS; i++, to += 3) {
        const int32_t window = self->windows[i];
        to[0] = box(self, edge - window, edge, edge, edge + window);
        to[1] = triangle(self, edge - window, edge);
        to[2] = triangle(self, edge, edge + window);
        if (i % 2) contrasts[i / 2] = (to[1] + to[2]) / 2 - to[0];
    }
}

void gil_describe_edges(const gil_box_table *table, int64_t first, size_t count, float *features, float *contrasts)
{
    for (size_t i = 0; i < count; i++)
        describe_edge(table, (int32_t)(first + (int64_t)i - table->first_row), features + i * GIL_EDGE_CHANNELS,
                      contrasts + i * GIL_CONTRASTS);
}

static float strongest_edge_inside(const gil_box_table *self, const float *contrasts, int which, int32_t length)
{
    const int32_t clear = self->windows[which + 1];
    float strongest = 0;
#pragma omp simd reduction(max : strongest)
    for (int32_t edge = clear; edge <= length - clear; edge++)
        strongest = GIL_MAX(strongest, contrasts[edge * GIL_CONTRASTS + which]);
    return strongest;
}

/* The four boxes that meet at the span's corner. */
static float *describe_corner(const gil_box_table *self, int32_t start, int32_t end, int32_t size, float *to)
{
    const int32_t inner = GIL_MAX(GIL_MIN(size, (end - start) / 2), 1),
                  outer = GIL_MIN(inner, self->windows[WINDOWS - 1]);
    *to++ = box(self, start, start + inner, end - inner, end);
    *to++ = box(self, start - outer, start, end - inner, end);
    *to++ = box(self, start, start + inner, end, end + outer);
    *to++ = box(self, start - outer, start, end, end + outer);
    return to;
}

/* The stripes just inside and outside the span's two sides, over the `reach` bins nearest the corner. */
static float *describe_sides(const gil_box_table *self, int32_t start, int32_t end, int32_t size, int32_t reach,
                             float *to)
{
    size = GIL_MAX(GIL_MIN(size, self->windows[WINDOWS - 1]), 1);
    *to++ = box(self, start, start + size, end - reach, end);
    *to++ = box(self, start - size, start, end - reach, end);
    *to++ = box(self, start, start + reach, end - size, end);
    *to++ = box(self, start, start + reach, end, end + size);
    return to;
}

void gil_describe_span(const gil_box_table *self, gil_span span, const float *contrasts, float *to)
{
    const int32_t length = (int32_t)(span.end - span.start), half = length / 2;
    memset(to, 0, GIL_SPAN_CHANNELS * sizeof *to);
    *to++ = length == 0;
    if (length == 0) return;
    const int32_t start = (int32_t)(span.start - self->first_row), end = start + length;
    const int32_t flank = GIL_MIN(length, self->windows[WINDOWS - 1]);
    *to++ = gil_fast_log((float)length * (float)self->view->nominal_bp / 5e5F);
    *to++ = 3 / (float)length;
    *to++ = 2 * box_sum(self, start, end, start, end).pixels / (float)(length * length) - 1;
    *to++ = gil_fast_log(self->priors[GIL_MIN(length, self->width - 1)]) / 2;
    for (int which = 0; which < GIL_CONTRASTS; which++) *to++ = strongest_edge_inside(self, contrasts, which, length);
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

static void swap(float *values, int a, int b)
{
    const float first = values[a];
    values[a] = values[b];
    values[b] = first;
}

/* An edge also describes the bin after it, which in the other direction is the bin before. */
void gil_mirror_edge(const float *features, float *mirrored)
{
    const float *before = features - GIL_EDGE_CHANNELS;
    memcpy(mirrored, features, GIL_EDGE_CHANNELS * sizeof *mirrored);
    mirrored[EDGE_USABLE] = before[EDGE_USABLE];
    for (int i = 0; i < 2 * RINGS; i++) mirrored[EDGE_RINGS + i] = before[EDGE_RINGS + (i ^ 1)];
    for (int i = EDGE_LEAN; i < EDGE_LEAN + 2; i++) mirrored[i] = -before[i];
    for (int i = EDGE_WINDOWS; i < GIL_EDGE_CHANNELS; i += 3) swap(mirrored, i + 1, i + 2);
}

void gil_mirror_span(const float *features, float *mirrored)
{
    memmove(mirrored, features, GIL_SPAN_CHANNELS * sizeof *mirrored);
    for (int i = SPAN_HALVES; i < SPAN_CORNERS; i += 2) swap(mirrored, i, i + 1);
    for (int i = SPAN_CORNERS; i < SPAN_SIDES; i += 4) swap(mirrored, i + 1, i + 2);
    for (int i = SPAN_SIDES; i < GIL_SPAN_CHANNELS; i += 4) {
        swap(mirrored, i, i + 2);
        swap(mirrored, i + 1, i + 3);
    }
}
