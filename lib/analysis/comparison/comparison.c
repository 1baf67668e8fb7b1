/* From two groups of maps to one list of sites, and on to its table. */
#include "analysis/comparison/comparison.h"
#include "core/memory.h"
#include "core/sort.h"
#include "domains/domain_list.h"
#include "loops/prediction.h"
#include "models/bundled.h"

#include <giloop/comparison.h>

/* Groups whose noise differs by less than this are pooled as they are. */
static const double LIKE_NOISE = 1.1;
/* Of the usual threshold. A dot that one group lacks is only half as strong in the pool. */
static const double POOLED_DOTS_SHARE = 0.4;

typedef struct comparison {
    giloop_status (*list_sites)(giloop_context *ctx, struct comparison *self);
    const giloop_model *model;
    const giloop_features *features;
    const giloop_labels *loops;
    const giloop_domains *domains;
    const gil_settings *settings;
    const gil_loop_config *caller; /* Of the loop model, if loops are called. */
    gil_samples samples;
    gil_sites sites;
    gil_count_table site_counts;
    gil_tests tests;
} comparison;

#define NO_CALLS "the maps together show no %s; give a list of them to compare"

static giloop_status list_loops(giloop_context *ctx, comparison *self)
{
    if (self->loops) return gil_sites_add_loops(ctx, &self->sites, self->loops, self->settings);
    giloop_loops *called = NULL;
    giloop_labels *summits = NULL;
    gil_settings calling = *self->settings;
    gil_target target;
    giloop_status status;
    GIL_TRY(gil_loop_config_target(ctx, self->caller, &calling, self->caller->target, &target));
    if (target == GIL_DOTS)
        calling.threshold = gil_or(calling.threshold, POOLED_DOTS_SHARE * self->caller->thresholds[GIL_DOTS]);
    GIL_TRY(gil_loops_call(ctx, self->model, self->samples.pool, self->features, &calling, &called));
    if (!giloop_loops_count(called)) GIL_TRY(gil_fail(ctx, GILOOP_ERR_MISMATCH, NO_CALLS, "loops"));
    GIL_TRY(gil_loops_as_labels(ctx, called, &summits));
    status = gil_sites_add_loops(ctx, &self->sites, summits, self->settings);
done:
    giloop_labels_free(summits);
    giloop_loops_free(called);
    return status;
}

static giloop_status list_boundaries(giloop_context *ctx, comparison *self)
{
    if (self->domains) return gil_sites_add_boundaries(ctx, &self->sites, self->domains);
    giloop_domains *called = NULL;
    giloop_status status;
    GIL_TRY(gil_domains_call(ctx, self->model, self->samples.pool, self->settings, &called));
    if (!giloop_domains_count(called, GILOOP_DOMAINS)) GIL_TRY(gil_fail(ctx, GILOOP_ERR_MISMATCH, NO_CALLS, "domains"));
    status = gil_sites_add_boundaries(ctx, &self->sites, called);
done:
    giloop_domains_free(called);
    return status;
}

static int by_place(const void *left, const void *right)
{
    const gil_site *a = left, *b = right;
    if (a->chrom != b->chrom) return GIL_ORDER(a->chrom, b->chrom);
    return a->first != b->first ? GIL_ORDER(a->first, b->first) : GIL_ORDER(a->second, b->second);
}

static giloop_status keep_distinct(giloop_context *ctx, gil_sites *sites)
{
    GIL_CHECK(gil_sort(ctx, sites->items, sites->count, sizeof *sites->items, by_place));
    size_t kept = 0;
    for (size_t i = 0; i < sites->count; i++)
        if (!kept || by_place(&sites->items[kept - 1], &sites->items[i])) sites->items[kept++] = sites->items[i];
    sites->count = kept;
    return GILOOP_OK;
}

static void clear_tests(comparison *self)
{
    free(self->site_counts.items);
    free(self->site_counts.dispersion_shares);
    free(self->tests.p_values);
    self->sites.count = 0;
    self->site_counts = (gil_count_table){0};
    self->tests = (gil_tests){0};
}

static giloop_status list_and_test(giloop_context *ctx, comparison *self)
{
    clear_tests(self);
    GIL_CHECK(gil_poll(ctx));
    GIL_CHECK(self->list_sites(ctx, self));
    GIL_CHECK(keep_distinct(ctx, &self->sites));
    GIL_CHECK(gil_count_sites(ctx, &self->samples, &self->sites, &self->site_counts));
    return gil_test_sites(ctx, &self->site_counts, &self->tests);
}

/* Calling picks up chance highs. A map's relative excess at a site moves the pool by the map's inflation, which grows
 * with depth where replicates vary; so the deeper group would seem the stronger. Shares that undo the inflation leave
 * the pool uncorrelated with the difference between the groups. Returns whether they are needed. */
static bool even_out_pool(gil_samples *samples, const double *inflation)
{
    double least = INFINITY, means[2] = {0};
    for (uint32_t i = 0; i < samples->count; i++) {
        const bool is_second = i >= samples->first_count;
        means[is_second] += inflation[i] / (is_second ? samples->count - samples->first_count : samples->first_count);
        least = fmin(least, inflation[i]);
    }
    if (fmax(means[0], means[1]) <= LIKE_NOISE * fmin(means[0], means[1])) return false;
    for (uint32_t i = 0; i < samples->count; i++) samples->shares[i] = least / inflation[i];
    return true;
}

static giloop_status compare(giloop_context *ctx, comparison *self, const giloop_matrix *const *maps,
                             uint32_t first_count, uint32_t second_count, giloop_table **out)
{
    giloop_status status;
    GIL_TRY(gil_samples_open(ctx, maps, first_count, second_count, self->caller, self->settings, &self->samples));
    GIL_TRY(gil_sites_open(ctx, self->samples.pool, self->settings, &self->sites));
    GIL_TRY(list_and_test(ctx, self));
    if (!self->loops && !self->domains && even_out_pool(&self->samples, self->tests.inflation)) {
        gil_log(ctx, GILOOP_LOG_INFO, "calling again with less of the deeper maps, whose noise would favour them");
        GIL_TRY(list_and_test(ctx, self));
    }
    status = gil_comparison_table(ctx, &self->sites, &self->site_counts, &self->tests, self->settings->fdr, out);
done:
    clear_tests(self);
    gil_sites_free(&self->sites);
    giloop_matrix_free(self->samples.pool);
    return status;
}

giloop_status giloop_compare_loops(giloop_context *ctx, const giloop_model *model, const giloop_matrix *const *maps,
                                   uint32_t first_count, uint32_t second_count, const giloop_features *features,
                                   const giloop_labels *loops, const giloop_options *opts, giloop_table **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, maps, out);
    giloop_model *bundled = NULL;
    gil_loop_config config;
    giloop_status status;
    if (!loops && !model) GIL_TRY(gil_bundled_loop_model(ctx, &bundled));
    comparison self = {list_loops, model ? model : bundled,        features,
                       loops,      .settings = GIL_SETTINGS(opts), .caller = loops ? NULL : &config};
    if (!loops) GIL_TRY(gil_loop_config_read(ctx, self.model, &config));
    status = compare(ctx, &self, maps, first_count, second_count, out);
done:
    giloop_model_free(bundled);
    return status;
}

giloop_status giloop_compare_boundaries(giloop_context *ctx, const giloop_model *model,
                                        const giloop_matrix *const *maps, uint32_t first_count, uint32_t second_count,
                                        const giloop_domains *domains, const giloop_options *opts, giloop_table **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, maps, out);
    comparison self = {list_boundaries, model, .domains = domains, .settings = GIL_SETTINGS(opts)};
    return compare(ctx, &self, maps, first_count, second_count, out);
}
