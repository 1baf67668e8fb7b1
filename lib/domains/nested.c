/* The default caller. It scores every edge, takes the peaks as candidate boundaries, scores every span between two of
 * them, and chooses, among those that the counts support, the nested set with the greatest total gain. */
#include "core/memory.h"
#include "domains/nesting.h"
#include "domains/networks/compact.h"
#include "domains/search.h"

enum { PEAK_REACH_BP = 50000, SMOOTHING_BP = 50000 };
static const float LEAST_STRENGTH = 0.05F;

/* The gain of a domain or boundary is its probability less a cost; doc/domain-model.md says how these were chosen. */
static const float DOMAIN_COST = 0.33F, END_COST = 0.27F, END_WEIGHT = 0.6F;
static const float OUTER_DOMAIN_WEIGHT = 1.5F, OUTER_END_COST = 0.6F, OUTER_END_WEIGHT = 5;

/* A domain's weaker end costs for each unit of z that it falls short of significance. In a deep map the network is
 * seldom misled by noise, so there the shortfall counts less: half at HALVING_DEPTH, about 80 M cis pairs. */
static const double FALSE_DISCOVERY_RATE = 0.05, HALVING_DEPTH = 1e4;
static const float SHORTFALL_COST = 0.9F, MOST_SHORTFALL = 2;
/* The outermost boundaries are picked by the network and by wide insulation together. */
static const float CONTRAST_WEIGHT = 0.2F, MOST_CONTRAST = 4;

typedef struct {
    uint32_t edge;
    float nested, outer; /* The probabilities that a domain of each kind ends near it. */
} candidate;

typedef struct {
    gil_search *search;
    gil_embedding embedding;
    float significant_z;
    gil_span *spans;
    float *logits;
    candidate *candidates;
    size_t count, *first_span;
    float (*span_gain)[GIL_RANKS], (*end_gain)[GIL_RANKS];
    uint32_t *levels;
} finder;

/* The edges that are near enough to a bin that domains may hold for their scores to matter. */
static gil_span stretch_that_matters(const gil_search *search)
{
    const uint32_t bins = search->view->band.bins, *excluded = search->excluded_before;
    const uint32_t reach = (PEAK_REACH_BP + SMOOTHING_BP) / search->view->nominal_bp + GIL_LEAST_DOMAIN_BINS + 1;
    gil_span stretch = {0, bins};
    while (stretch.start < bins && excluded[stretch.start + 1] > excluded[stretch.start]) stretch.start++;
    while (stretch.end > stretch.start && excluded[stretch.end] > excluded[stretch.end - 1]) stretch.end--;
    return (gil_span){stretch.start - GIL_MIN(stretch.start, reach), GIL_MIN(stretch.end + reach, bins)};
}

static giloop_status score_edges(giloop_context *ctx, finder *self)
{
    const gil_search *search = self->search;
    const size_t edges = (size_t)search->view->band.bins + 1;
    const gil_span stretch = stretch_that_matters(search);
    GIL_CHECK(GIL_NEW(ctx, self->spans, edges));
    GIL_CHECK(GIL_NEW(ctx, self->logits, edges * GIL_DOMAIN_CLASSES));
    for (uint32_t edge = 0; edge < edges; edge++) self->spans[edge] = (gil_span){edge, edge};
    for (size_t i = 0; i < edges * GIL_DOMAIN_CLASSES; i++) self->logits[i] = -INFINITY;
    GIL_CHECK(gil_compact_embed(ctx, search->recogniser, search->view, stretch, &self->embedding));
    return gil_compact_logits(ctx, search->recogniser, &self->embedding, self->spans + stretch.start,
                              self->embedding.count, self->logits + (size_t)stretch.start * GIL_DOMAIN_CLASSES);
}

static float probability(const finder *self, size_t span, gil_domain_class output)
{
    return gil_sigmoid(self->logits[span * GIL_DOMAIN_CLASSES + output]);
}

/* Each edge stands for half a bin to either side, and counts by how much of that is within reach. */
static float probability_near(const finder *self, int64_t edge, gil_domain_class output)
{
    const gil_band *band = &self->search->view->band;
    const float reach = (float)GIL_MATCH_BP / (float)self->search->view->nominal_bp + 0.5F;
    float sum = 0;
    for (int64_t other = GIL_MAX(edge - (int64_t)reach, 0); other <= GIL_MIN(edge + (int64_t)reach, band->bins);
         other++)
        sum += fminf(reach - (float)llabs(other - edge), 1) * probability(self, (size_t)other, output);
    return fminf(sum, 1);
}

static bool is_in_gap(const gil_search *search, int64_t bin)
{
    const gil_band *band = &search->view->band;
    return bin < 0 || bin >= band->bins ||
           (!gil_bin_is_usable(band, bin) && search->excluded_before[bin] != search->excluded_before[bin + 1]);
}

/* Where the map ends, a domain may end too, though no contacts beyond it can show that. */
static bool borders_gap(const gil_search *search, int64_t edge)
{
    return is_in_gap(search, edge - 1) != is_in_gap(search, edge);
}

static float smoothed(const gil_search *search, int64_t edge)
{
    if (borders_gap(search, edge)) return INFINITY;
    const gil_band *band = &search->view->band;
    const float reach = (float)SMOOTHING_BP / (float)search->view->nominal_bp;
    float sum = 0;
    for (int64_t other = GIL_MAX(edge - (int64_t)reach, 0); other <= GIL_MIN(edge + (int64_t)reach, band->bins);
         other++)
        sum += (reach - (float)llabs(other - edge)) * search->densities[other];
    return sum;
}

static bool is_peak(const gil_search *search, int64_t edge)
{
    const gil_band *band = &search->view->band;
    const int64_t reach = GIL_MAX(PEAK_REACH_BP / search->view->nominal_bp, GIL_LEAST_DOMAIN_BINS - 1);
    const float height = smoothed(search, edge);
    for (int64_t other = GIL_MAX(edge - reach, 0); other <= GIL_MIN(edge + reach, band->bins); other++)
        if (other < edge ? smoothed(search, other) >= height : smoothed(search, other) > height) return false;
    return height > 0;
}

static giloop_status find_candidates(giloop_context *ctx, finder *self)
{
    gil_search *search = self->search;
    const gil_band *band = &search->view->band;
    const size_t edges = (size_t)band->bins + 1;
    GIL_CHECK(GIL_NEW(ctx, self->candidates, edges + 2));
    for (uint32_t edge = 0; edge < edges; edge++)
        if (gil_bin_is_usable(band, (int64_t)edge - 1) || gil_bin_is_usable(band, edge))
            search->densities[edge] =
                (probability(self, edge, GIL_IS_NESTED_END) + probability(self, edge, GIL_IS_OUTER_END)) / 2;
        else
            self->logits[edge * GIL_DOMAIN_CLASSES + GIL_IS_NESTED_END] =
                self->logits[edge * GIL_DOMAIN_CLASSES + GIL_IS_OUTER_END] = -INFINITY;
    self->count = 1; /* The first and the last stand for the ends of the line. */
    for (uint32_t edge = 0; edge < edges; edge++) {
        GIL_CHECK(gil_poll(ctx));
        if (!search->densities[edge] || !is_peak(search, edge)) continue;
        const candidate peak = {edge, probability_near(self, edge, GIL_IS_NESTED_END),
                                probability_near(self, edge, GIL_IS_OUTER_END)};
        search->strengths[edge] = fmaxf(peak.nested, peak.outer);
        if (search->strengths[edge] >= LEAST_STRENGTH || borders_gap(search, edge))
            self->candidates[self->count++] = peak;
    }
    self->count++;
    return GILOOP_OK;
}

static giloop_status list_spans(giloop_context *ctx, finder *self)
{
    size_t count = 0, capacity = (size_t)self->search->view->band.bins + 1;
    GIL_CHECK(GIL_NEW(ctx, self->first_span, self->count + 1));
    for (size_t from = 0; from < self->count; from++) {
        for (size_t to = from + 1; from > 0 && to + 1 < self->count; to++) {
            const gil_span span = {self->candidates[from].edge, self->candidates[to].edge};
            if (span.end - span.start > self->search->view->longest) break;
            GIL_CHECK(GIL_RESERVE(ctx, self->spans, capacity, count + 1));
            self->spans[count++] = span;
        }
        self->first_span[from + 1] = count;
    }
    free(self->logits);
    GIL_CHECK(GIL_NEW(ctx, self->logits, count * GIL_DOMAIN_CLASSES));
    return gil_compact_logits(ctx, self->search->recogniser, &self->embedding, self->spans, count, self->logits);
}

/* One end must be significantly insulated from outside, and the other nearly so, unless the map ends there. */
static float evidence_cost(const finder *self, gil_span span)
{
    const gil_search *search = self->search;
    const float start = search->tests[span.start].z[GIL_DOWNSTREAM], end = search->tests[span.end].z[GIL_UPSTREAM];
    if (fmaxf(start, end) < self->significant_z) return INFINITY;
    if (borders_gap(search, start < end ? span.start : span.end)) return 0;
    const float weight = (float)(HALVING_DEPTH / (HALVING_DEPTH + search->view->depth));
    const float shortfall = weight * fmaxf(self->significant_z - fminf(start, end), 0);
    return shortfall > MOST_SHORTFALL ? INFINITY : SHORTFALL_COST * shortfall;
}

static void compute_end_gain(const finder *self, const candidate *end, float usual_contrast, float *gain)
{
    const float strictness = (float)self->search->strictness;
    const float contrast = fminf(self->search->tests[end->edge].contrast / usual_contrast, MOST_CONTRAST);
    const float outer = end->outer + CONTRAST_WEIGHT * contrast;
    gain[GIL_INNER_RANK] = END_WEIGHT * (end->nested - strictness * END_COST);
    gain[GIL_OUTER_RANK] = gain[GIL_INNER_RANK] + OUTER_END_WEIGHT * (outer - strictness * OUTER_END_COST);
    if (borders_gap(self->search, end->edge))
        for (int rank = 0; rank < GIL_RANKS; rank++) gain[rank] = fmaxf(gain[rank], 0);
}

static giloop_status compute_gains(giloop_context *ctx, finder *self)
{
    const gil_search *search = self->search;
    const size_t span_count = self->first_span[self->count];
    GIL_CHECK(GIL_NEW(ctx, self->span_gain, span_count));
    GIL_CHECK(GIL_NEW(ctx, self->end_gain, self->count));
    for (size_t i = 0; i < span_count; i++) {
        const float cost = (float)search->strictness * DOMAIN_COST + evidence_cost(self, self->spans[i]);
        const float nested =
            gil_search_allows(search, self->spans[i]) ? probability(self, i, GIL_IS_NESTED_DOMAIN) - cost : -INFINITY;
        self->span_gain[i][GIL_INNER_RANK] = nested;
        self->span_gain[i][GIL_OUTER_RANK] = nested + OUTER_DOMAIN_WEIGHT * probability(self, i, GIL_IS_OUTER_DOMAIN);
    }
    const float usual_contrast = gil_usual_contrast(search->tests, (size_t)search->view->band.bins + 1);
    for (size_t i = 1; i + 1 < self->count; i++)
        compute_end_gain(self, &self->candidates[i], usual_contrast, self->end_gain[i]);
    return GILOOP_OK;
}

static giloop_status choose(giloop_context *ctx, finder *self)
{
    const gil_nesting problem = {self->count, self->first_span, self->span_gain, self->end_gain};
    GIL_CHECK(GIL_NEW(ctx, self->levels, self->first_span[self->count]));
    GIL_CHECK(gil_nest(ctx, &problem, self->levels));
    for (size_t from = 0; from < self->count; from++)
        for (size_t i = self->first_span[from + 1]; i-- > self->first_span[from];) {
            const float score =
                fmaxf(probability(self, i, GIL_IS_NESTED_DOMAIN), probability(self, i, GIL_IS_OUTER_DOMAIN));
            if (self->levels[i])
                GIL_CHECK(gil_search_add(ctx, self->search, (gil_found){self->spans[i], self->levels[i], score}));
        }
    return GILOOP_OK;
}

giloop_status gil_search_nested(giloop_context *ctx, gil_search *search)
{
    finder self = {.search = search};
    giloop_status status;
    self.significant_z = gil_significant_z(search->tests, (size_t)search->view->band.bins + 1, FALSE_DISCOVERY_RATE);
    GIL_TRY(score_edges(ctx, &self));
    GIL_TRY(find_candidates(ctx, &self));
    if (self.significant_z < INFINITY) {
        GIL_TRY(list_spans(ctx, &self));
        GIL_TRY(compute_gains(ctx, &self));
        GIL_TRY(choose(ctx, &self));
    }
    status = gil_progress_add(ctx, search->view->band.bins);
done:
    free(self.embedding.memory);
    free(self.spans);
    free(self.logits);
    free(self.candidates);
    free(self.first_span);
    free(self.span_gain);
    free(self.end_gain);
    free(self.levels);
    return status;
}
