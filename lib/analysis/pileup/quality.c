/* The summary of a run, from a sample of its chromosomes. */
#include "analysis/pileup/pile.h"
#include "core/sort.h"
#include "domains/domain_list.h"
#include "domains/resolution.h"
#include "domains/view.h"
#include "loops/job.h"
#include "loops/loop_list.h"
#include "matrix/estimates.h"
#include "matrix/matrix.h"

#include <giloop/quality.h>

enum { SAMPLED_PARTS = 20, MOST_DOMAINS = 200, LONGEST_DOMAIN_BP = 2000000, POLL_ROWS = 256 };
enum { COARSEST_LOOP_BP = 25000 };

typedef struct {
    const giloop_loops *loops; /* One of the two is NULL. */
    const giloop_domains *domains;
    size_t calls;
    uint32_t bin_bp, least_bins; /* The span of the shortest call. */
    gil_selection selection;
    gil_pile pile;
    uint32_t chroms, first_chrom; /* Of the sample. */
    double chosen_bp, usable_bp, contacts, depth_sum;
    int64_t most_bins; /* Of any chosen stretch. */
} run_summary;

typedef struct {
    int64_t length;
    uint32_t chrom;
    bool is_over_budget;
} candidate;

static int best_first(const void *left, const void *right)
{
    const candidate *a = left, *b = right;
    if (a->is_over_budget != b->is_over_budget) return GIL_ORDER(a->is_over_budget, b->is_over_budget);
    if (a->length == b->length) return GIL_ORDER(a->chrom, b->chrom);
    return a->is_over_budget ? GIL_ORDER(a->length, b->length) : GIL_ORDER(b->length, a->length);
}

/* Whether any of the chromosome is chosen. */
static bool add_chosen_length(run_summary *self, uint32_t chrom, int64_t length)
{
    size_t count;
    const gil_interval *regions = gil_selection_on(&self->selection, chrom, &count);
    int64_t reached = 0;
    for (size_t i = 0; i < count; i++) {
        const int64_t end = GIL_MIN(regions[i].end, length);
        self->chosen_bp += (double)GIL_MAX(end - GIL_MAX(regions[i].start, reached), 0);
        self->most_bins = GIL_MAX(self->most_bins, gil_bins_in(end, self->bin_bp) - regions[i].start / self->bin_bp);
        reached = GIL_MAX(reached, end);
    }
    return count > 0;
}

static giloop_status pick_loops(giloop_context *ctx, const run_summary *self, uint32_t chrom, gil_sites *picked)
{
    const giloop_loops *loops = self->loops;
    size_t count;
    const gil_loop *run =
        gil_run_on(&loops->chroms, loops->chroms.items[chrom].name, loops->items, loops->count, sizeof *run, &count);
    for (size_t i = 0; i < count; i++) {
        const gil_loop *loop = &run[i];
        uint32_t bins[2];
        for (int side = 0; side < 2; side++)
            bins[side] = (uint32_t)((gil_loop_start(loop, loop->summit[side]) + loop->bin_bp / 2) / self->bin_bp);
        GIL_CHECK(gil_sites_append(ctx, picked, (gil_site){chrom, bins[0], bins[1]}));
    }
    return GILOOP_OK;
}

static giloop_status pick_domains(giloop_context *ctx, const run_summary *self, uint32_t chrom, gil_sites *picked)
{
    size_t count;
    const gil_domain *rows =
        gil_domains_on(self->domains, giloop_matrix_chrom_name(self->selection.matrix, chrom), &count);
    for (size_t k = 0, taken = GIL_MIN(count, MOST_DOMAINS); k < taken; k++) {
        const gil_domain *row = &rows[k * count / taken];
        const gil_site site = {chrom, (uint32_t)(row->start / self->bin_bp),
                               (uint32_t)gil_bins_in(row->end, self->bin_bp)};
        if (row->end - row->start <= LONGEST_DOMAIN_BP) GIL_CHECK(gil_sites_append(ctx, picked, site));
    }
    return GILOOP_OK;
}

static giloop_status count_contacts(giloop_context *ctx, run_summary *self, uint32_t chrom, const gil_band *band)
{
    size_t count;
    const gil_interval *regions = gil_selection_on(&self->selection, chrom, &count);
    const uint32_t width = gil_band_fitted_width(band);
    double usable_bp = 0;
    int64_t row = 0;
    for (size_t i = 0; i < count; i++)
        for (row = GIL_MAX(row, regions[i].start / band->bin_bp);
             row < band->bins && row * band->bin_bp < regions[i].end; row++) {
            if (row % POLL_ROWS == 0) GIL_CHECK(gil_poll(ctx));
            if (!gil_bin_is_usable(band, row)) continue;
            const float *counts = band->counts + gil_band_row(band, row);
            double sum = 0;
#pragma omp simd reduction(+ : sum)
            for (uint32_t d = 0; d < width; d++) sum += counts[d] > 0 ? counts[d] : 0;
            self->contacts += sum;
            usable_bp += band->bin_bp;
        }
    if (usable_bp > 0 && !self->chroms++) self->first_chrom = chrom;
    self->usable_bp += usable_bp;
    self->depth_sum += usable_bp * band->depth;
    return GILOOP_OK;
}

static giloop_status sample_chrom(giloop_context *ctx, run_summary *self, uint32_t chrom)
{
    gil_sites picked = {.bin_bp = self->bin_bp, .are_edges = !self->loops};
    gil_band band = {0};
    giloop_status status;
    GIL_TRY((self->loops ? pick_loops : pick_domains)(ctx, self, chrom, &picked));
    const uint32_t width = gil_pile_band_width(&self->pile, &picked, 0, picked.count);
    GIL_TRY(gil_selection_band(ctx, &self->selection, chrom, self->bin_bp, width, &band));
    status = count_contacts(ctx, self, chrom, &band);
    for (size_t i = 0; status == GILOOP_OK && i < picked.count; i++)
        status = (self->loops ? gil_pile_add_loop : gil_pile_add_domain)(ctx, &self->pile, &band, picked.items[i]);
done:
    gil_band_free(&band);
    free(picked.items);
    return status;
}

/* Chromosomes without usable bins add nothing to the sample, so it is empty only if all of them are. */
static giloop_status take_sample(giloop_context *ctx, run_summary *self)
{
    const gil_chroms *chroms = gil_matrix_chroms(self->selection.matrix);
    const int64_t budget = (int64_t)(gil_selection_length(&self->selection) / SAMPLED_PARTS);
    candidate *order;
    size_t count = 0;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, order, chroms->count));
    for (uint32_t chrom = 0; chrom < chroms->count; chrom++) {
        const int64_t length = chroms->items[chrom].length;
        if (add_chosen_length(self, chrom, length)) order[count++] = (candidate){length, chrom, length > budget};
    }
    GIL_TRY(gil_sort(ctx, order, count, sizeof *order, best_first));
    gil_progress_begin(ctx, "summary", 0);
    for (size_t i = 0; i < count && 2 * SAMPLED_PARTS * self->usable_bp <= self->chosen_bp; i++)
        GIL_TRY(sample_chrom(ctx, self, order[i].chrom));
done:
    free(order);
    return status;
}

static double depth_of(const run_summary *self)
{
    return self->usable_bp > 0 ? self->depth_sum / self->usable_bp : 0;
}

static uint32_t recommend(const run_summary *self)
{
    const giloop_matrix *matrix = self->selection.matrix;
    const double cis_pairs = gil_depth_as_cis_pairs(depth_of(self));
    if (!self->loops) return gil_best_domain_bin(matrix, cis_pairs);
    const gil_bin_range range = {1, GIL_MAX(COARSEST_LOOP_BP, matrix->resolutions[0]),
                                 gil_ideal_loop_bin(matrix, cis_pairs)};
    return gil_best_bin_on_offer(&range, matrix, true);
}

static int32_t empty_reason(const run_summary *self)
{
    if (self->calls) return GILOOP_NOT_EMPTY;
    if (self->most_bins < self->least_bins) return GILOOP_EMPTY_TOO_SHORT;
    if (!self->chroms) return GILOOP_EMPTY_MASKED;
    return depth_of(self) < GIL_LEAST_DEPTH ? GILOOP_EMPTY_TOO_SHALLOW : GILOOP_EMPTY_THRESHOLD;
}

static void explain_emptiness(giloop_context *ctx, const run_summary *self)
{
    const char *kind = self->loops ? "loops" : "domains";
    const int32_t reason = empty_reason(self);
    if (reason == GILOOP_EMPTY_TOO_SHORT)
        gil_log(ctx, GILOOP_LOG_WARNING,
                "no %s: the longest chosen stretch is too short, with %" PRId64 " bins of the %" PRIu32 " needed", kind,
                self->most_bins, self->least_bins);
    if (reason == GILOOP_EMPTY_MASKED)
        gil_log(ctx, GILOOP_LOG_WARNING, "no %s: every chosen bin is masked, being %sunmeasured or all but empty", kind,
                gil_selection_blacklist(&self->selection)->count ? "blacklisted, " : "");
    if (reason == GILOOP_EMPTY_TOO_SHALLOW)
        gil_log(ctx, GILOOP_LOG_WARNING,
                "no %s: the map is too shallow, at %.2g M cis pairs where %.0f M are needed; add its replicates up",
                kind, gil_depth_as_cis_pairs(depth_of(self)) / 1e6, gil_depth_as_cis_pairs(GIL_LEAST_DEPTH) / 1e6);
    if (reason == GILOOP_EMPTY_THRESHOLD)
        gil_log(ctx, GILOOP_LOG_WARNING, "no %s: the map is deep enough, but none is clear enough; try a lower %s",
                kind, self->loops ? "threshold" : "strictness");
}

static void log_summary(giloop_context *ctx, const run_summary *self)
{
    const giloop_matrix *matrix = self->selection.matrix;
    const gil_pile *pile = &self->pile;
    char others[48] = "";
    gil_log(ctx, GILOOP_LOG_INFO, "map: %s (%s), %.1f Mb chosen", matrix->name, matrix->format, self->chosen_bp / 1e6);
    explain_emptiness(ctx, self);
    if (!self->chroms) return;
    if (self->chroms > 1) gil_format(ctx, others, sizeof others, " and %" PRIu32 " more", self->chroms - 1);
    gil_log(ctx, GILOOP_LOG_INFO,
            "sample: %.1f Mb of %s%s, with %.0f contacts within 2 Mb, as deep as %.0f M cis pairs",
            self->usable_bp / 1e6, giloop_matrix_chrom_name(matrix, self->first_chrom), others, self->contacts,
            gil_depth_as_cis_pairs(depth_of(self)) / 1e6);
    if (pile->piled && self->loops)
        gil_log(ctx, GILOOP_LOG_INFO, "pile-up of its %zu loops: centre %.2f times expected, z-score %.1f, P2LL %.2f",
                pile->piled, gil_pile_centre(pile), gil_pile_z_score(pile), gil_pile_p2ll(pile));
    if (pile->piled && self->domains)
        gil_log(ctx, GILOOP_LOG_INFO, "pile-up of %zu of its domains: %.2f times the contacts inside as beside",
                pile->piled, gil_pile_strength(pile));
    gil_log(ctx, GILOOP_LOG_INFO, "resolution: %" PRIu32 " bp; recommended for this map: %" PRIu32 " bp", self->bin_bp,
            recommend(self));
}

static giloop_status make_metrics(giloop_context *ctx, const run_summary *self, giloop_figures **out)
{
    gil_metric metrics[16] = {{"calls", (double)self->calls},
                              {"resolution", self->bin_bp},
                              {"chosen_bp", self->chosen_bp},
                              {"sample_chroms", self->chroms},
                              {"sample_bp", self->usable_bp},
                              {"sample_contacts", self->contacts},
                              {"depth", depth_of(self)},
                              {"cis_pairs", gil_depth_as_cis_pairs(depth_of(self))},
                              {"recommended_resolution", recommend(self)},
                              {"empty_reason", empty_reason(self)}};
    size_t count = 0;
    while (metrics[count].name) count++;
    count += gil_pile_metrics(&self->pile, !self->loops, metrics + count);
    return gil_metrics_new(ctx, metrics, count, out);
}

static giloop_status summarise(giloop_context *ctx, run_summary *self, const giloop_matrix *matrix,
                               const gil_settings *settings, giloop_figures **out)
{
    /* The run itself has already warned of whatever is amiss in reading. */
    const giloop_log_fn log = ctx->log;
    ctx->log = NULL;
    giloop_status status = gil_selection_read(ctx, matrix, settings, &self->selection);
    if (status == GILOOP_OK)
        status = gil_pile_new(ctx, self->loops ? GIL_LOOP_PILE_SIDE : GIL_DOMAIN_PILE_SIDE, &self->pile);
    if (status == GILOOP_OK) status = take_sample(ctx, self);
    ctx->log = log;
    if (status == GILOOP_OK) status = make_metrics(ctx, self, out);
    if (status == GILOOP_OK) log_summary(ctx, self);
    free(self->pile.cells);
    gil_selection_free(&self->selection);
    return status;
}

static giloop_status require_same_map(giloop_context *ctx, const giloop_matrix *matrix, const gil_chroms *called_on)
{
    bool is_same = called_on->count == matrix->chroms.count;
    for (uint32_t i = 0; is_same && i < called_on->count; i++)
        is_same = gil_same_chrom(called_on->items[i].name, matrix->chroms.items[i].name);
    return is_same ? GILOOP_OK : gil_fail(ctx, GILOOP_ERR_MISMATCH, "the calls were not made on %s", matrix->name);
}

giloop_status giloop_quality_loops(giloop_context *ctx, const giloop_matrix *matrix, const giloop_loops *loops,
                                   const giloop_options *opts, giloop_figures **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, matrix, loops, out);
    const gil_settings *settings = GIL_SETTINGS(opts);
    GIL_CHECK(require_same_map(ctx, matrix, &loops->chroms));
    run_summary self = {loops, .calls = loops->count};
    /* Of loops that were merged over resolutions, the coarsest bins hold every summit. */
    for (size_t i = 0; i < loops->count; i++) self.bin_bp = GIL_MAX(self.bin_bp, loops->items[i].bin_bp);
    const uint32_t asked = self.bin_bp ? self.bin_bp : gil_asked_bin(settings);
    GIL_CHECK(gil_choose_bin(ctx, &gil_any_bin_size, matrix, asked, &self.bin_bp));
    const int64_t nearest = gil_bins_in(gil_min_distance(settings, self.bin_bp), self.bin_bp);
    self.least_bins = (uint32_t)GIL_MAX(nearest, GIL_FIRST_DIAGONAL) + 1;
    return summarise(ctx, &self, matrix, settings, out);
}

giloop_status giloop_quality_domains(giloop_context *ctx, const giloop_matrix *matrix, const giloop_domains *domains,
                                     const giloop_options *opts, giloop_figures **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, matrix, domains, out);
    if (!domains->bin_bp) return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the domains are a list, and were not called");
    GIL_CHECK(require_same_map(ctx, matrix, &domains->chroms));
    run_summary self = {NULL, domains, domains->tables[GILOOP_DOMAINS].count, domains->bin_bp,
                        .least_bins = GIL_LEAST_DOMAIN_BINS};
    return summarise(ctx, &self, matrix, GIL_SETTINGS(opts), out);
}
