/* From a map to its domains, or to scores for given regions. */
#include "core/memory.h"
#include "core/workers.h"
#include "domains/search.h"

/* No domain spans this much unmeasured sequence. */
enum { LARGE_GAP_BP = 250000, CHOSEN = 1 };
enum { LEAST_SHARED_BINS = 1024, BATCH_BINS_PER_WORKER = 2048 };

typedef struct {
    gil_domain_source source;
    gil_recogniser recogniser;
    const gil_settings *settings;
    const gil_chroms *chroms;
    bool nests;
    giloop_domains *result;
    double scored_bp, contacts; /* The latter is depth times length. */
} caller;

static giloop_status open_caller(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                                 const gil_settings *settings, caller *self)
{
    *self = (caller){.settings = settings, .chroms = gil_matrix_chroms(matrix)};
    if (model) GIL_CHECK(gil_model_require_task(ctx, model, "domains"));
    GIL_CHECK(gil_domain_source_open(ctx, matrix, settings, &self->source));
    return gil_recogniser_open(ctx, model, settings, &self->recogniser);
}

static giloop_status close_caller(giloop_status status, caller *self, giloop_domains **out)
{
    gil_recogniser_close(&self->recogniser);
    gil_domain_source_close(&self->source);
    return gil_domains_hand_over(status, self->result, out);
}

giloop_status gil_search_add(giloop_context *ctx, gil_search *search, gil_found found)
{
    GIL_CHECK(GIL_RESERVE(ctx, search->found, search->capacity, search->count + 1));
    search->found[search->count++] = found;
    return GILOOP_OK;
}

/* Domains may not hold bins that were not chosen, nor those of large gaps. */
static void count_excluded(const gil_domain_view *view, const uint8_t *chosen, uint32_t *excluded_before)
{
    const gil_band *band = &view->band;
    for (int64_t bin = 0, gap_start = 0, gap_end = 0; bin < band->bins; bin++) {
        if (bin >= gap_end)
            for (gap_start = gap_end = bin; gap_end < band->bins && !gil_bin_is_usable(band, gap_end);) gap_end++;
        const bool is_excluded = !chosen[bin] || (gap_end - gap_start) * view->nominal_bp >= LARGE_GAP_BP;
        excluded_before[bin + 1] = excluded_before[bin] + is_excluded;
    }
}

/* One chromosome's work. A worker cannot log or add to the result, so this is kept until the host's thread does. */
typedef struct {
    uint32_t chrom;
    gil_domain_view view;
    gil_search search;
    uint8_t *chosen;           /* By bin. */
    uint32_t *excluded_before; /* This and the next two are by edge. */
    uint32_t *levels;          /* Of the outermost domain that ends there; 0 for none. */
    gil_edge_test *tests;
} chrom_work;

static void free_work(chrom_work *work)
{
    free(work->search.found);
    free(work->search.strengths);
    free(work->chosen);
    free(work->excluded_before);
    free(work->levels);
    free(work->tests);
    gil_domain_view_free(&work->view);
}

static giloop_status report(giloop_context *ctx, caller *self, const chrom_work *work)
{
    const gil_search *search = &work->search;
    const gil_band *band = &work->view.band;
    const int64_t bin_bp = band->bin_bp, deepest = gil_or(self->settings->max_level, INT64_MAX);
    const uint32_t chrom = work->chrom;
    uint32_t *levels = work->levels;
    for (const gil_found *found = search->found; found < search->found + search->count; found++) {
        if (found->level > deepest) continue;
        const gil_span span = found->span;
        const gil_domain row = {chrom, found->level, span.start * bin_bp, span.end * bin_bp, found->score, NAN, NAN};
        GIL_CHECK(gil_domains_add(ctx, self->result, GILOOP_DOMAINS, row));
        /* The first domain to reach an edge is its outermost. */
        if (!levels[span.start]) levels[span.start] = found->level;
        if (!levels[span.end]) levels[span.end] = found->level;
    }
    for (int64_t edge = 0; edge <= band->bins; edge++) {
        const int64_t start = edge * bin_bp;
        if (levels[edge]) {
            const gil_edge_test *test = &work->tests[edge];
            const gil_domain end = {chrom,
                                    levels[edge],
                                    start - bin_bp / 2,
                                    start + bin_bp / 2,
                                    search->strengths[edge],
                                    test->insulation,
                                    gil_edge_p_value(test)};
            GIL_CHECK(gil_domains_add(ctx, self->result, GILOOP_BOUNDARIES, end));
        }
        if (!gil_bin_is_usable(band, edge) || !work->chosen[edge]) continue;
        self->scored_bp += (double)bin_bp;
        self->contacts += band->depth * (double)bin_bp;
        const float density = (search->densities[edge] + search->densities[edge + 1]) / 2;
        const gil_domain bin = {chrom, 0, start, start + bin_bp, density, NAN, NAN};
        if (self->nests) GIL_CHECK(gil_domains_add(ctx, self->result, GILOOP_TRACK, bin));
    }
    return GILOOP_OK;
}

static giloop_status search_chrom(giloop_context *ctx, const caller *self, chrom_work *work)
{
    const gil_domain_view *view = &work->view;
    GIL_CHECK(gil_domain_view_read(ctx, &self->source, work->chrom, &work->view));
    if (view->depth == 0) return gil_progress_add(ctx, view->band.bins);
    const size_t edges = (size_t)view->band.bins + 1;
    GIL_CHECK(GIL_NEW(ctx, work->chosen, edges));
    GIL_CHECK(GIL_NEW(ctx, work->excluded_before, edges));
    GIL_CHECK(GIL_NEW(ctx, work->levels, edges));
    GIL_CHECK(GIL_NEW(ctx, work->tests, edges));
    gil_search *search = &work->search;
    *search = (gil_search){&self->recogniser, view, work->excluded_before, work->tests,
                           .strictness = self->settings->strictness};
    GIL_CHECK(GIL_NEW(ctx, search->strengths, 2 * edges));
    search->densities = search->strengths + edges;
    size_t region_count;
    const gil_interval *regions = gil_selection_on(&self->source.selection, work->chrom, &region_count);
    gil_mark_bins(&view->band, regions, region_count, CHOSEN, work->chosen);
    count_excluded(view, work->chosen, work->excluded_before);
    GIL_CHECK(gil_test_edges(ctx, view, work->tests));
    return (self->nests ? gil_search_nested : gil_search_tadl)(ctx, search);
}

/* One long chromosome, whose steps the workers share, or several short ones, of which each takes one at a time. */
typedef struct {
    const caller *owner;
    chrom_work *items;
    size_t count, capacity;
    bool is_of_short;
} batch;

static giloop_status search_item(giloop_context *ctx, void *job, uint64_t index)
{
    const batch *self = job;
    return search_chrom(ctx, self->owner, &self->items[index]);
}

static giloop_status gather_batch(giloop_context *ctx, const caller *self, uint32_t *next, batch *chroms)
{
    const bool calls_host = gil_matrix_reading(self->source.selection.matrix).calls_host;
    for (int64_t total = 0; *next < self->chroms->count && total < BATCH_BINS_PER_WORKER * (int64_t)ctx->threads;
         ++*next) {
        const int64_t length = self->chroms->items[*next].length, bins = length / self->source.bin_bp;
        size_t region_count;
        gil_selection_on(&self->source.selection, *next, &region_count);
        if (!region_count) continue;
        if (length <= (int64_t)GIL_LEAST_DOMAIN_BINS * self->source.bin_bp) { /* It has no edge to end a domain at. */
            GIL_CHECK(gil_progress_add(ctx, (uint64_t)bins));
            continue;
        }
        const bool is_short = bins < LEAST_SHARED_BINS && !calls_host;
        if (chroms->count && !(is_short && chroms->is_of_short)) break;
        GIL_CHECK(GIL_RESERVE(ctx, chroms->items, chroms->capacity, chroms->count + 1));
        chroms->items[chroms->count++] = (chrom_work){.chrom = *next};
        chroms->is_of_short = is_short;
        total += bins;
    }
    return GILOOP_OK;
}

static giloop_status call_batch(giloop_context *ctx, caller *self, uint32_t *next)
{
    batch chroms = {.owner = self};
    giloop_status status;
    GIL_TRY(gather_batch(ctx, self, next, &chroms));
    const bool is_on_workers = chroms.count > 1;
    if (is_on_workers)
        GIL_TRY(gil_parallel(ctx, chroms.count, search_item, &chroms));
    else if (chroms.count)
        GIL_TRY(search_chrom(ctx, self, chroms.items));
    for (size_t i = 0; i < chroms.count; i++) {
        const chrom_work *work = &chroms.items[i];
        if (is_on_workers) gil_band_warn(ctx, self->source.selection.matrix, work->chrom, &work->view.band);
        if (work->view.depth > 0) GIL_TRY(report(ctx, self, work));
    }
done:
    for (size_t i = 0; i < chroms.count; i++) free_work(&chroms.items[i]);
    free(chroms.items);
    return status;
}

static giloop_status call(giloop_context *ctx, caller *self)
{
    const gil_selection *selection = &self->source.selection;
    const gil_domain_preset *preset = self->recogniser.preset;
    const bool is_compact = preset == &gil_domain_compact_preset;
    char engine[32];
    if (!is_compact && gil_is(self->settings->caller, "nested"))
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the nested caller needs a compact model, not %s", preset->name);
    self->nests = is_compact && !gil_is(self->settings->caller, "tadl");
    GIL_CHECK(gil_domains_new(ctx, self->chroms, gil_matrix_lengths_are_exact(selection->matrix), &self->result));
    self->result->bin_bp = self->source.bin_bp;
    self->result->has_track = self->nests;
    gil_log(ctx, GILOOP_LOG_INFO, "calling domains at %" PRIu32 " bp with the %s model and the %s caller (%s)",
            self->source.bin_bp, preset->name, self->nests ? "nested" : "TADL",
            gil_engine_describe(self->recogniser.engines[0], engine, sizeof engine));
    gil_progress_begin(ctx, "domains", gil_selection_length(selection) / self->source.bin_bp);
    for (uint32_t next = 0; next < self->chroms->count;) GIL_CHECK(call_batch(ctx, self, &next));
    if (self->scored_bp > 0)
        gil_log(ctx, GILOOP_LOG_INFO, "scored %.1f Mb", self->scored_bp / 1e6);
    else
        gil_log(ctx, GILOOP_LOG_WARNING, "nothing was scored: no bin here has enough contacts 50 kb to 1 Mb away");
    if (self->contacts < GIL_LEAST_DEPTH * self->scored_bp)
        gil_log(ctx, GILOOP_LOG_WARNING, "the map is too shallow %s",
                self->nests ? "to show any but its strongest domains" : "for TADL, whose domains may be noise");
    return GILOOP_OK;
}

giloop_status gil_domains_call(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                               const gil_settings *settings, giloop_domains **out)
{
    caller self;
    giloop_status status = open_caller(ctx, model, matrix, settings, &self);
    if (status == GILOOP_OK) status = call(ctx, &self);
    return close_caller(status, &self, out);
}

giloop_status giloop_domains_call(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                                  const giloop_options *opts, giloop_domains **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, matrix, out);
    return gil_domains_call(ctx, model, matrix, GIL_SETTINGS(opts), out);
}

static giloop_status classify_rows(giloop_context *ctx, const caller *self, uint32_t chrom, gil_domain *rows,
                                   size_t count)
{
    gil_domain_view view = {0};
    gil_span *spans = NULL;
    float *probabilities = NULL;
    size_t scored = 0;
    giloop_status status;
    GIL_TRY(gil_domain_view_read(ctx, &self->source, chrom, &view));
    GIL_TRY(GIL_NEW(ctx, spans, count));
    GIL_TRY(GIL_NEW(ctx, probabilities, count));
    for (size_t i = 0; i < count; i++) {
        spans[scored] = gil_span_of(&view, rows[i].start, rows[i].end);
        if (gil_span_can_be_scored(&view, spans[scored])) rows[i].score = 0, scored++;
    }
    GIL_TRY(self->recogniser.preset->recognise(ctx, &self->recogniser, &view, spans, scored, probabilities));
    for (size_t i = 0, next = 0; i < count; i++)
        if (!isnan(rows[i].score)) rows[i].score = probabilities[next++];
done:
    free(spans);
    free(probabilities);
    gil_domain_view_free(&view);
    return status;
}

static giloop_status classify(giloop_context *ctx, caller *self, const giloop_domains *regions)
{
    const gil_domain_table *given = &regions->tables[GILOOP_DOMAINS];
    GIL_CHECK(gil_domains_new(ctx, &regions->chroms, false, &self->result));
    for (size_t i = 0; i < given->count; i++) {
        gil_domain row = given->rows[i];
        row.score = NAN;
        GIL_CHECK(gil_domains_add(ctx, self->result, GILOOP_DOMAINS, row));
    }
    gil_domain *rows = self->result->tables[GILOOP_DOMAINS].rows;
    size_t on_map = 0, unscored = 0;
    gil_progress_begin(ctx, "classifying", given->count);
    for (size_t first = 0, count; first < given->count; first += count) {
        const char *name = regions->chroms.items[rows[first].chrom].name;
        const int32_t chrom = gil_chroms_find(self->chroms, name);
        size_t chosen = 0;
        gil_domains_on(regions, name, &count);
        if (chrom >= 0) gil_selection_on(&self->source.selection, (uint32_t)chrom, &chosen);
        if (chosen) GIL_CHECK(classify_rows(ctx, self, (uint32_t)chrom, rows + first, count));
        on_map += chosen;
        GIL_CHECK(gil_progress_add(ctx, count));
    }
    if (!on_map) return gil_domains_mismatch(ctx, "no region is on the map", "the map", self->chroms, regions);
    for (size_t i = 0; i < given->count; i++) unscored += isnan(rows[i].score) != 0;
    if (unscored)
        gil_log(
            ctx, GILOOP_LOG_WARNING,
            "%zu of %zu regions have no score: they are off the map, mostly unmeasured, under %d bins or over max_size",
            unscored, given->count, GIL_LEAST_DOMAIN_BINS);
    return GILOOP_OK;
}

giloop_status giloop_domains_classify(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                                      const giloop_domains *regions, const giloop_options *opts, giloop_domains **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, matrix, regions, out);
    caller self;
    giloop_status status = open_caller(ctx, model, matrix, GIL_SETTINGS(opts), &self);
    if (status == GILOOP_OK) status = classify(ctx, &self, regions);
    return close_caller(status, &self, out);
}
