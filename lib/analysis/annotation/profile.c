/* The density of peaks around loop anchors and domain boundaries. */
#include "analysis/interval_search.h"
#include "analysis/sites.h"
#include "core/memory.h"
#include "core/metrics.h"
#include "domains/domain_list.h"
#include "genome/labels.h"

#include <giloop/annotation.h>

enum { USUAL_STEP_BP = 10000, USUAL_BOUNDARY_BP = 40000, MOST_BINS_A_SIDE = 5000, POLL_SITES = 64 };

/* Peaks, and the bp of chromosome that they were sought in. */
typedef struct {
    double peaks, length;
} peak_count;

typedef struct {
    const gil_chroms *chroms;
    gil_intervals sites, peaks; /* The sites' chromosomes are `chroms`. */
    int64_t reach, flank, step;
    size_t bins_a_side;
    peak_count near, background, *bins;
    double site_count, sites_with_peak, uncut_sites;
} profiler;

/* One chromosome's peaks, and where it is last known to exist. */
typedef struct {
    const gil_interval *peaks;
    size_t count;
    int64_t end;
} chromosome;

static double length_on(const chromosome *chrom, int64_t start, int64_t end)
{
    return (double)GIL_MAX(GIL_MIN(end, chrom->end) - GIL_MAX(start, 0), 0);
}

static size_t add_window(const chromosome *chrom, int64_t start, int64_t end, peak_count *sum)
{
    const size_t found = gil_count_points(chrom->peaks, chrom->count, start, end);
    sum->peaks += (double)found;
    sum->length += length_on(chrom, start, end);
    return found;
}

static void add_to_bins(profiler *self, const chromosome *chrom, int64_t site)
{
    const int64_t bins = 2 * (int64_t)self->bins_a_side + 1;
    const int64_t start = site - bins * self->step / 2, end = start + bins * self->step;
    for (size_t i = gil_first_ending_after(chrom->peaks, chrom->count, start);
         i < chrom->count && chrom->peaks[i].start < end; i++)
        self->bins[(chrom->peaks[i].start - start) / self->step].peaks++;
    const bool is_cut = start < 0 || end > chrom->end;
    self->uncut_sites += !is_cut;
    for (int64_t bin = 0; is_cut && bin < bins; bin++)
        self->bins[bin].length += length_on(chrom, start + bin * self->step, start + (bin + 1) * self->step);
}

static giloop_status add_sites(giloop_context *ctx, profiler *self, const gil_interval *sites, size_t count)
{
    chromosome chrom;
    chrom.peaks = gil_intervals_on(&self->peaks, self->chroms->items[sites->chrom].name, &chrom.count);
    if (!chrom.count) return GILOOP_OK;
    chrom.end = GIL_MAX(chrom.peaks[chrom.count - 1].end, sites[count - 1].end);
    for (size_t i = 0; i < count; i++) {
        const int64_t site = sites[i].start;
        if (i % POLL_SITES == 0) GIL_CHECK(gil_poll(ctx));
        self->site_count++;
        self->sites_with_peak += add_window(&chrom, site - self->reach, site + self->reach, &self->near) > 0;
        add_window(&chrom, site - self->flank, site - self->flank / 2, &self->background);
        add_window(&chrom, site + self->flank / 2, site + self->flank, &self->background);
        if (self->bins) add_to_bins(self, &chrom, site);
    }
    return GILOOP_OK;
}

static double density_of(peak_count sum)
{
    return sum.peaks / sum.length;
}

static giloop_status tabulate(giloop_context *ctx, const profiler *self, giloop_table **profile)
{
    static const char *const NAMES[] = {"offset", "peaks", "enrichment"};
    const double step = (double)self->step;
    double *columns[GIL_COUNT(NAMES)];
    GIL_CHECK(gil_result_new(ctx, 2 * self->bins_a_side + 1, profile));
    GIL_CHECK(gil_result_add_all(ctx, *profile, NAMES, GIL_COUNT(NAMES), columns));
    gil_result_mark_whole(*profile, "offset");
    for (size_t bin = 0; bin <= 2 * self->bins_a_side; bin++) {
        const double density = self->bins[bin].peaks / (self->bins[bin].length + self->uncut_sites * step);
        columns[0][bin] = ((double)bin - (double)self->bins_a_side) * step;
        columns[1][bin] = density * step;
        columns[2][bin] = density / density_of(self->background);
    }
    return GILOOP_OK;
}

static giloop_status summarise(giloop_context *ctx, const profiler *self, giloop_figures **out)
{
    const double near = density_of(self->near), width = 2 * (double)self->reach;
    const double background = density_of(self->background);
    const gil_metric metrics[] = {{"sites", self->site_count},
                                  {"sites_with_peak", self->sites_with_peak / self->site_count},
                                  {"peaks_per_site", near * width},
                                  {"background", background * width},
                                  {"enrichment", near / background}};
    return gil_metrics_new(ctx, metrics, GIL_COUNT(metrics), out);
}

static giloop_status read_options(giloop_context *ctx, const gil_settings *settings, double usual_bin_bp,
                                  profiler *self)
{
    self->reach = gil_or(settings->anchor_reach, gil_or(settings->resolution, usual_bin_bp));
    self->flank = settings->flank;
    self->step = gil_or(settings->step, USUAL_STEP_BP);
    self->bins_a_side = (size_t)(self->flank / self->step);
    if (self->flank < 2 * self->reach)
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "flank must be at least twice the anchor_reach of %" PRId64 " bp",
                        self->reach);
    if (self->bins_a_side > MOST_BINS_A_SIDE)
        return gil_fail(ctx, GILOOP_ERR_LIMIT, "a flank holds at most %d steps; raise step", MOST_BINS_A_SIDE);
    return GILOOP_OK;
}

static giloop_status add_ends(giloop_context *ctx, profiler *self, uint32_t chrom, int64_t left, int64_t right)
{
    GIL_CHECK(gil_intervals_add(ctx, &self->sites, (gil_interval){chrom, left, left + 1}));
    return gil_intervals_add(ctx, &self->sites, (gil_interval){chrom, right, right + 1});
}

static giloop_status measure(giloop_context *ctx, profiler *self, const giloop_domains *peaks, giloop_table **profile,
                             giloop_figures **metrics)
{
    GIL_CHECK(gil_intervals_sort(ctx, &self->sites));
    gil_drop_nested(&self->sites);
    GIL_CHECK(gil_peak_midpoints(ctx, peaks, &self->peaks));
    if (profile) GIL_CHECK(GIL_NEW(ctx, self->bins, 2 * self->bins_a_side + 1));
    const gil_interval *sites = self->sites.items;
    for (size_t first = 0, end = 0; first < self->sites.count; first = end) {
        while (end < self->sites.count && sites[end].chrom == sites[first].chrom) end++;
        GIL_CHECK(add_sites(ctx, self, sites + first, end - first));
    }
    if (self->sites.count && self->site_count == 0)
        return gil_no_shared_chrom(ctx, "peaks", &self->peaks.chroms, self->chroms);
    if (profile) GIL_CHECK(tabulate(ctx, self, profile));
    return summarise(ctx, self, metrics);
}

/* One of `loops` and `domains` is NULL. */
static giloop_status make_profile(giloop_context *ctx, const giloop_labels *loops, const giloop_domains *domains,
                                  const giloop_domains *peaks, const gil_settings *settings, giloop_table **profile,
                                  giloop_figures **metrics)
{
    profiler self = {.chroms = loops ? &loops->chroms : &domains->chroms};
    giloop_status status;
    GIL_TRY(read_options(ctx, settings,
                         loops             ? GIL_USUAL_ANCHOR_BP
                         : domains->bin_bp ? domains->bin_bp
                                           : USUAL_BOUNDARY_BP,
                         &self));
    for (size_t i = 0; loops && i < loops->count; i++)
        GIL_TRY(add_ends(ctx, &self, loops->pairs[i].chrom, loops->pairs[i].left, loops->pairs[i].right));
    for (size_t i = 0; domains && i < domains->tables[GILOOP_DOMAINS].count; i++) {
        const gil_domain *row = &domains->tables[GILOOP_DOMAINS].rows[i];
        if (row->level <= gil_or(settings->max_level, INT64_MAX))
            GIL_TRY(add_ends(ctx, &self, row->chrom, row->start, row->end));
    }
    status = measure(ctx, &self, peaks, profile, metrics);
done:
    gil_intervals_free(&self.sites);
    gil_intervals_free(&self.peaks);
    free(self.bins);
    return gil_results_end(status, profile, metrics);
}

giloop_status giloop_loops_peak_profile(giloop_context *ctx, const giloop_labels *loops, const giloop_domains *peaks,
                                        const giloop_options *opts, giloop_table **profile, giloop_figures **metrics)
{
    gil_results_begin(profile, metrics);
    GIL_ENTER(ctx, loops, peaks);
    return make_profile(ctx, loops, NULL, peaks, GIL_SETTINGS(opts), profile, metrics);
}

giloop_status giloop_domains_peak_profile(giloop_context *ctx, const giloop_domains *domains,
                                          const giloop_domains *peaks, const giloop_options *opts,
                                          giloop_table **profile, giloop_figures **metrics)
{
    gil_results_begin(profile, metrics);
    GIL_ENTER(ctx, domains, peaks);
    return make_profile(ctx, NULL, domains, peaks, GIL_SETTINGS(opts), profile, metrics);
}
