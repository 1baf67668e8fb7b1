/* The default caller. It scores every edge, takes the peaks as candidate boundaries, scores every span between two of
 * them, and chooses the nested set with the greatest total gain. */
#include "core/memory.h"
#include "domains/nesting.h"
#include "domains/networks/compact.h"
#include "domains/search.h"

enum { PEAK_REACH_BP = 50000, SMOOTHING_BP = 50000 };
static const float LEAST_STRENGTH = 0.05F;

/* The gain of a domain or boundary is its probability less a cost; doc/domain-model.md says how these were chosen. */
static const float DOMAIN_COST = 0.33F, END_COST = 0.33F, END_WEIGHT = 0.6F;
static const float OUTER_DOMAIN_WEIGHT = 1.5F, OUTER_END_COST = 0.37F, OUTER_END_WEIGHT = 5;

typedef struct {
    uint32_t edge;
    float nested, outer; /* The probabilities that a domain of each kind ends near it. */
} candidate;

typedef struct {
    gil_search *search;
    gil_span *spans;
    float *logits;
    candidate *candidates;
    size_t count, *first_span;
    float (*span_gain)[GIL_RANKS], (*end_gain)[GIL_RANKS];
    uint32_t *levels;
} finder;

/* Whether a bin that domains may hold is near enough for the span's scores to matter. */
static bool matters(const gil_search *search, gil_span span)
{
    const gil_band *band = &search->view->band;
    const uint32_t reach = (PEAK_REACH_BP + SMOOTHING_BP) / band->bin_bp + GIL_LEAST_DOMAIN_BINS + 1;
    const uint32_t start = span.start - GIL_MIN(span.start, reach), end = GIL_MIN(span.end + reach, band->bins);
    return search->excluded_before[end] - search->excluded_before[start] < end - start;
}

/* Only the spans from the first that matters to the last are scored. */
static giloop_status score_spans(giloop_context *ctx, finder *self, size_t count)
{
    free(self->logits);
    GIL_CHECK(GIL_NEW(ctx, self->logits, count * GIL_DOMAIN_CLASSES));
    for (size_t i = 0; i < count * GIL_DOMAIN_CLASSES; i++) self->logits[i] = -INFINITY;
    size_t first = 0;
    while (first < count && !matters(self->search, self->spans[first])) first++;
    while (count > first && !matters(self->search, self->spans[count - 1])) count--;
    return gil_compact_logits(ctx, self->search->recogniser, self->search->view, self->spans + first, count - first,
                              self->logits + first * GIL_DOMAIN_CLASSES);
}

static float probability(const finder *self, size_t span, gil_domain_class output)
{
    return gil_sigmoid(self->logits[span * GIL_DOMAIN_CLASSES + output]);
}

/* Each edge stands for half a bin to either side, and counts by how much of that is within reach. */
static float probability_near(const finder *self, int64_t edge, gil_domain_class output)
{
    const gil_band *band = &self->search->view->band;
    const float reach = (float)GIL_MATCH_BP / (float)band->bin_bp + 0.5F;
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
    const float reach = (float)SMOOTHING_BP / (float)band->bin_bp;
    float sum = 0;
    for (int64_t other = GIL_MAX(edge - (int64_t)reach, 0); other <= GIL_MIN(edge + (int64_t)reach, band->bins);
         other++)
        sum += (reach - (float)llabs(other - edge)) * search->densities[other];
    return sum;
}

static bool is_peak(const gil_search *search, int64_t edge)
{
    const gil_band *band = &search->view->band;
    const int64_t reach = GIL_MAX(PEAK_REACH_BP / band->bin_bp, GIL_LEAST_DOMAIN_BINS - 1);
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
    GIL_CHECK(GIL_NEW(ctx, self->spans, edges));
    GIL_CHECK(GIL_NEW(ctx, self->candidates, edges + 2));
    for (uint32_t edge = 0; edge < edges; edge++) self->spans[edge] = (gil_span){edge, edge};
    GIL_CHECK(score_spans(ctx, self, edges));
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
    return score_spans(ctx, self, count);
}

static giloop_status compute_gains(giloop_context *ctx, finder *self)
{
    const float strictness = (float)self->search->strictness;
    const size_t span_count = self->first_span[self->count];
    GIL_CHECK(GIL_NEW(ctx, self->span_gain, span_count));
    GIL_CHECK(GIL_NEW(ctx, self->end_gain, self->count));
    for (size_t i = 0; i < span_count; i++) {
        const float nested = gil_search_allows(self->search, self->spans[i])
                                 ? probability(self, i, GIL_IS_NESTED_DOMAIN) - strictness * DOMAIN_COST
                                 : -INFINITY;
        self->span_gain[i][GIL_INNER_RANK] = nested;
        self->span_gain[i][GIL_OUTER_RANK] = nested + OUTER_DOMAIN_WEIGHT * probability(self, i, GIL_IS_OUTER_DOMAIN);
    }
    for (size_t i = 0; i < self->count; i++) {
        const candidate *end = &self->candidates[i];
        const float nested = END_WEIGHT * (end->nested - strictness * END_COST);
        self->end_gain[i][GIL_INNER_RANK] = nested;
        self->end_gain[i][GIL_OUTER_RANK] = nested + OUTER_END_WEIGHT * (end->outer - strictness * OUTER_END_COST);
        if (borders_gap(self->search, end->edge))
            for (int rank = 0; rank < GIL_RANKS; rank++) self->end_gain[i][rank] = fmaxf(self->end_gain[i][rank], 0);
    }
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
    GIL_TRY(find_candidates(ctx, &self));
    GIL_TRY(list_spans(ctx, &self));
    GIL_TRY(compute_gains(ctx, &self));
    GIL_TRY(choose(ctx, &self));
    status = gil_progress_add(ctx, search->view->band.bins);
done:
    free(self.spans);
    free(self.logits);
    free(self.candidates);
    free(self.first_span);
    free(self.span_gain);
    free(self.end_gain);
    free(self.levels);
    return status;
}
