/* How a list of domains agrees with another, and with peaks. */
#include "core/memory.h"
#include "core/metrics.h"
#include "core/options.h"
#include "core/sort.h"
#include "domains/domain_list.h"
#include "genome/intervals.h"

#include <math.h>

enum { CALLED, OTHER, LISTS, USUAL_BIN_BP = 40000, USUAL_TOLERANCE_BP = 50000 };

/* One chromosome of both lists. */
typedef struct {
    gil_domain *rows[LISTS]; /* Copies, by start and then end. */
    int64_t *points[LISTS];  /* Room for both ends of each row. */
    size_t counts[LISTS];
    gil_intervals chosen;
} pairing;

typedef struct {
    int64_t scale; /* The tolerance, or the bin size. */
    double points[LISTS], rows[LISTS], matches[2], recalled;
} tally;

typedef giloop_status (*tally_fn)(giloop_context *ctx, pairing *lists, tally *sums);

static int by_place(const void *first, const void *second)
{
    const gil_domain *a = first, *b = second;
    return a->start != b->start ? GIL_ORDER(a->start, b->start) : GIL_ORDER(a->end, b->end);
}

static int ascending(const void *first, const void *second)
{
    return GIL_ORDER(*(const int64_t *)first, *(const int64_t *)second);
}

static bool is_within(const gil_intervals *chosen, const char *chrom, const gil_domain *row)
{
    size_t count;
    const gil_interval *regions = gil_intervals_on(chosen, chrom, &count);
    for (size_t i = 0; i < count; i++)
        if (regions[i].start <= row->start && row->end <= regions[i].end) return true;
    return !chosen->count;
}

static giloop_status copy_rows(giloop_context *ctx, const giloop_domains *domains, const char *chrom, int64_t deepest,
                               int list, pairing *lists)
{
    size_t count;
    const gil_domain *rows = gil_domains_on(domains, chrom, &count);
    lists->counts[list] = 0;
    for (size_t i = 0; i < count; i++)
        if (rows[i].level <= deepest && is_within(&lists->chosen, chrom, &rows[i]))
            lists->rows[list][lists->counts[list]++] = rows[i];
    return gil_sort(ctx, lists->rows[list], lists->counts[list], sizeof *rows, by_place);
}

static giloop_status compare(giloop_context *ctx, const giloop_domains *called, const giloop_domains *other,
                             const gil_settings *settings, tally_fn add, tally *sums)
{
    const int64_t deepest = gil_or(settings->max_level, INT64_MAX);
    pairing lists = {.counts = {0}};
    giloop_status status;
    GIL_TRY(gil_intervals_choose(ctx, settings->chrom, settings->region, &lists.chosen));
    for (int list = 0; list < LISTS; list++) {
        const size_t most = (list == CALLED ? called : other)->tables[GILOOP_DOMAINS].count;
        GIL_TRY(GIL_NEW(ctx, lists.rows[list], most));
        GIL_TRY(GIL_NEW(ctx, lists.points[list], 2 * most));
    }
    for (uint32_t chrom = 0; chrom < called->chroms.count; chrom++) {
        const char *name = called->chroms.items[chrom].name;
        GIL_TRY(copy_rows(ctx, called, name, deepest, CALLED, &lists));
        if (!lists.counts[CALLED]) continue;
        GIL_TRY(copy_rows(ctx, other, name, INT64_MAX, OTHER, &lists));
        GIL_TRY(add(ctx, &lists, sums));
    }
    if (sums->points[OTHER] == 0)
        status = gil_domains_mismatch(ctx, "the domains share no chromosome with the reference", "the reference",
                                      &other->chroms, called);
done:
    for (int list = 0; list < LISTS; list++) {
        free(lists.rows[list]);
        free(lists.points[list]);
    }
    gil_intervals_free(&lists.chosen);
    return status;
}

/* Sorts the points, and leaves each once. */
static giloop_status make_distinct(giloop_context *ctx, int64_t *points, size_t *count)
{
    GIL_CHECK(gil_sort(ctx, points, *count, sizeof *points, ascending));
    const size_t all = *count;
    *count = 0;
    for (size_t i = 0; i < all; i++)
        if (!*count || points[i] != points[*count - 1]) points[(*count)++] = points[i];
    return GILOOP_OK;
}

static giloop_status list_ends(giloop_context *ctx, const pairing *lists, int list, int64_t unit, size_t *count)
{
    *count = 2 * lists->counts[list];
    for (size_t i = 0; i < *count; i++) {
        const gil_domain *row = &lists->rows[list][i / 2];
        lists->points[list][i] = (i % 2 ? row->end : row->start) / unit;
    }
    return make_distinct(ctx, lists->points[list], count);
}

/* Ends within the tolerance of a group's first become one, at their mean. Returns the count. */
static size_t merge_close(int64_t *ends, size_t count, int64_t tolerance)
{
    size_t groups = 0;
    for (size_t first = 0, next = 0; first < count; first = next) {
        double offsets = 0;
        for (; next < count && ends[next] - ends[first] <= tolerance; next++)
            offsets += (double)(ends[next] - ends[first]);
        ends[groups++] = ends[first] + (int64_t)(offsets / (double)(next - first));
    }
    return groups;
}

/* Each called domain takes the first free one of the reference that matches at both ends. */
static giloop_status match_domains(giloop_context *ctx, const pairing *lists, tally *sums)
{
    gil_domain *first = lists->rows[OTHER], *const end = first + lists->counts[OTHER];
    for (const gil_domain *row = lists->rows[CALLED]; row < lists->rows[CALLED] + lists->counts[CALLED]; row++) {
        while (first < end && (!first->level || first->start < row->start - sums->scale)) first++;
        for (gil_domain *other = first; other < end && other->start <= row->start + sums->scale; other++) {
            if (!other->level || llabs(other->end - row->end) > sums->scale) continue;
            other->level = 0; /* Taken. */
            sums->matches[1]++;
            break;
        }
        GIL_CHECK(gil_poll(ctx));
    }
    return GILOOP_OK;
}

static giloop_status tally_reference(giloop_context *ctx, pairing *lists, tally *sums)
{
    size_t counts[LISTS];
    for (int list = 0; list < LISTS; list++) {
        GIL_CHECK(list_ends(ctx, lists, list, 1, &counts[list]));
        counts[list] = merge_close(lists->points[list], counts[list], sums->scale);
        sums->points[list] += (double)counts[list];
        sums->rows[list] += (double)lists->counts[list];
    }
    const int64_t *called = lists->points[CALLED], *other = lists->points[OTHER];
    for (size_t i = 0, next = 0; i < counts[CALLED]; i++) {
        while (next < counts[OTHER] && other[next] < called[i] - sums->scale) next++;
        if (next == counts[OTHER] || other[next] > called[i] + sums->scale) continue;
        sums->matches[0]++;
        next++;
    }
    return match_domains(ctx, lists, sums);
}

giloop_status giloop_domains_evaluate(giloop_context *ctx, const giloop_domains *called,
                                      const giloop_domains *reference, const giloop_options *opts, giloop_figures **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, called, reference, out);
    const gil_settings *settings = GIL_SETTINGS(opts);
    tally sums = {.scale = gil_or(settings->tolerance, USUAL_TOLERANCE_BP)};
    GIL_CHECK(compare(ctx, called, reference, settings, tally_reference, &sums));
    const gil_metric metrics[] = {{"boundaries", sums.points[CALLED]},
                                  {"reference_boundaries", sums.points[OTHER]},
                                  {"precision", sums.matches[0] / sums.points[CALLED]},
                                  {"recall", sums.matches[0] / sums.points[OTHER]},
                                  {"f1", 2 * sums.matches[0] / (sums.points[CALLED] + sums.points[OTHER])},
                                  {"domains", sums.rows[CALLED]},
                                  {"reference_domains", sums.rows[OTHER]},
                                  {"domain_f1", 2 * sums.matches[1] / (sums.rows[CALLED] + sums.rows[OTHER])}};
    return gil_metrics_new(ctx, metrics, GIL_COUNT(metrics), out);
}

/* The points of `some` that lie within `reach` of one of `others`. */
static double count_near(const int64_t *some, size_t count, const int64_t *others, size_t other_count, int64_t reach)
{
    double near = 0;
    for (size_t i = 0, next = 0; i < count; i++) {
        while (next < other_count && others[next] < some[i] - reach) next++;
        near += next < other_count && others[next] <= some[i] + reach;
    }
    return near;
}

static giloop_status tally_peaks(giloop_context *ctx, pairing *lists, tally *sums)
{
    size_t end_count, peak_count = lists->counts[OTHER];
    int64_t *ends = lists->points[CALLED], *peaks = lists->points[OTHER];
    for (size_t i = 0; i < peak_count; i++)
        peaks[i] = (lists->rows[OTHER][i].start + lists->rows[OTHER][i].end) / 2 / sums->scale;
    GIL_CHECK(make_distinct(ctx, peaks, &peak_count));
    GIL_CHECK(list_ends(ctx, lists, CALLED, sums->scale, &end_count));
    sums->points[CALLED] += (double)end_count;
    sums->points[OTHER] += (double)peak_count;
    for (int reach = 0; reach < 2; reach++)
        sums->matches[reach] += count_near(ends, end_count, peaks, peak_count, reach);
    sums->recalled += count_near(peaks, peak_count, ends, end_count, 1);
    return GILOOP_OK;
}

giloop_status giloop_domains_match_peaks(giloop_context *ctx, const giloop_domains *called, const giloop_domains *peaks,
                                         const giloop_options *opts, giloop_figures **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, called, peaks, out);
    const gil_settings *settings = GIL_SETTINGS(opts);
    tally sums = {.scale = gil_or(settings->resolution, called->bin_bp ? called->bin_bp : USUAL_BIN_BP)};
    GIL_CHECK(compare(ctx, called, peaks, settings, tally_peaks, &sums));
    const gil_metric metrics[] = {{"boundary_bins", sums.points[CALLED]},
                                  {"peak_bins", sums.points[OTHER]},
                                  {"exact_matches", sums.matches[0]},
                                  {"exact_precision", sums.matches[0] / sums.points[CALLED]},
                                  {"exact_recall", sums.matches[0] / sums.points[OTHER]},
                                  {"extended_matches", sums.matches[1]},
                                  {"extended_precision", sums.matches[1] / sums.points[CALLED]},
                                  {"extended_recall", sums.recalled / sums.points[OTHER]}};
    return gil_metrics_new(ctx, metrics, GIL_COUNT(metrics), out);
}
