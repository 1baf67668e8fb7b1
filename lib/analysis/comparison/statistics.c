/* A count is negative binomial about rate x expected. Its size allows both for the variation between replicates and
 * for the counting noise of the background; without the former, the likelihood is the binomial one of the count's
 * share of all the site's contacts. */
#include "analysis/comparison/statistics.h"

#include "core/memory.h"
#include "core/sort.h"
#include "stats/distributions.h"

#include <math.h>

/* Sites of like counts form a class, and share a dispersion. */
enum { LEAST_CLASS = 500, MOST_CLASSES = 10, MOST_STEPS = 100, BISECTIONS = 16, POLL_SITES = 256 };
static const double LEAST_DISPERSION = 1e-6, MOST_DISPERSION = 100;

typedef struct {
    const gil_site_count *items;
    uint32_t count;
} group;

typedef struct {
    size_t index;
    double total, dispersion;
    double scatter;     /* Pearson's statistic within the groups, per degree of freedom. */
    bool shows_scatter; /* It has replicates, and both groups have contacts. */
} site;

/* What is known of a site's scatter before looking at it. */
typedef struct {
    double scatter, degrees;
} prior;

enum { BOTH = 2 };

static group group_of(const gil_count_table *table, size_t index, int which)
{
    const uint32_t first = which == 1 ? table->first_count : 0;
    const uint32_t end = which == 0 ? table->first_count : table->map_count;
    return (group){table->items + index * table->map_count + first, end - first};
}

static gil_site_count total_of(group maps)
{
    gil_site_count sum = {0};
    for (const gil_site_count *t = maps.items; t < maps.items + maps.count; t++)
        sum = (gil_site_count){sum.count + t->count, sum.expected + t->expected, sum.support + t->support};
    return sum;
}

gil_site_count gil_group_total(const gil_count_table *table, size_t index, int which)
{
    return total_of(group_of(table, index, which));
}

static double size_of(const gil_site_count *observed, double dispersion)
{
    return 1 / (1 / observed->support + dispersion);
}

static double plain_rate(group maps)
{
    const gil_site_count sum = total_of(maps);
    return sum.count / sum.expected;
}

/* The likeliest rate. The score is convex and falling, so Newton's steps climb to its root once they are below it. */
static double fit_rate(group maps, double dispersion)
{
    double rate = plain_rate(maps);
    for (int step = 0; rate > 0 && step < MOST_STEPS; step++) {
        double score = 0, slope = 0;
        for (const gil_site_count *t = maps.items; t < maps.items + maps.count; t++) {
            const double size = size_of(t, dispersion), mean = rate * t->expected, share = size / (size + mean);
            score += share * (t->count - mean);
            slope += share * t->expected * (size + t->count) / (size + mean);
        }
        rate = fmax(rate + score / slope, rate / 4);
        if (fabs(score / slope) < 1e-7 * rate) break;
    }
    return rate;
}

static double log_likelihood(group maps, double rate, double dispersion)
{
    double sum = 0;
    for (const gil_site_count *t = maps.items; t < maps.items + maps.count; t++) {
        const double size = size_of(t, dispersion), mean = rate * t->expected;
        sum += (t->count > 0 ? t->count * log(mean) : 0) - (t->count + size) * log1p(mean / size);
    }
    return sum;
}

/* Twice the log of the likelihood ratio of a rate for each group against one for both. The fit weighs replicates more
 * evenly than their sums do; where that turns the direction of the change round, there is no evidence of one. */
static double likelihood_ratio(const gil_count_table *table, size_t index, double dispersion)
{
    double rates[3], likelihoods[3];
    for (int which = 0; which <= BOTH; which++) {
        const group maps = group_of(table, index, which);
        rates[which] = fit_rate(maps, dispersion);
        likelihoods[which] = log_likelihood(maps, rates[which], dispersion);
    }
    const double plain_change = plain_rate(group_of(table, index, 1)) - plain_rate(group_of(table, index, 0));
    return plain_change * (rates[1] - rates[0]) > 0 ? 2 * (likelihoods[0] + likelihoods[1] - likelihoods[BOTH]) : 0;
}

static double degrees_of(const gil_count_table *table)
{
    return table->map_count - 2.0;
}

static double scatter_of(const gil_count_table *table, size_t index, double dispersion)
{
    double sum = 0;
    for (int which = 0; which < BOTH; which++) {
        const group maps = group_of(table, index, which);
        const double rate = fit_rate(maps, dispersion);
        for (const gil_site_count *t = maps.items; rate > 0 && t < maps.items + maps.count; t++) {
            const double mean = rate * t->expected, miss = t->count - mean;
            sum += miss * miss / (mean + mean * mean / size_of(t, dispersion));
        }
    }
    return sum / degrees_of(table);
}

/* `excess` is how far their scatters add up to more than the 1 each that the dispersion should leave. */
static giloop_status try_dispersion(giloop_context *ctx, const gil_count_table *table, site *sites, size_t count,
                                    double dispersion, double *excess)
{
    *excess = 0;
    for (size_t i = 0; i < count; i++) {
        if (i % POLL_SITES == 0) GIL_CHECK(gil_poll(ctx));
        sites[i].dispersion = dispersion;
        sites[i].scatter = scatter_of(table, sites[i].index, dispersion);
        if (sites[i].shows_scatter) *excess += sites[i].scatter - 1;
    }
    return GILOOP_OK;
}

static giloop_status fit_class(giloop_context *ctx, const gil_count_table *table, site *sites, size_t count)
{
    double excess, low = LEAST_DISPERSION, high = MOST_DISPERSION;
    GIL_CHECK(try_dispersion(ctx, table, sites, count, 0, &excess));
    for (int step = excess > 0 ? BISECTIONS : 0; step > 0; step--) {
        const double middle = sqrt(low * high);
        GIL_CHECK(try_dispersion(ctx, table, sites, count, middle, &excess));
        *(excess > 0 ? &low : &high) = middle;
    }
    return GILOOP_OK;
}

/* Matches the mean and variance of the scatters to those of a scaled F distribution. Sites whose true scatters differ
 * give the prior few degrees of freedom; and it never has more than the other sites have between them. */
static prior fit_prior(const site *sites, size_t count, double degrees)
{
    double used = 0, sum = 0, squares = 0;
    for (const site *each = sites; each < sites + count; each++) {
        if (!each->shows_scatter) continue;
        used++;
        sum += each->scatter;
        squares += each->scatter * each->scatter;
    }
    if (used < 2 || !(sum > 0)) return (prior){1, 0};
    const double mean = sum / used, spread = (squares - sum * mean) / (used - 1) / (mean * mean);
    const double inverse = fmax(spread * degrees - 2, 0) / (2 * degrees - 4 + 4 * fmax(spread * degrees, 2));
    return (prior){fmax(mean, 1) * (1 - 2 * inverse), 1 / (inverse + 1 / (degrees * (used - 1)))};
}

/* Replicates that happen to agree closely never make a result surer than counting noise alone allows. */
static double p_value(const gil_count_table *table, const site *each, prior shared)
{
    const double counting = gil_chi_squared_tail(likelihood_ratio(table, each->index, 0)), own = degrees_of(table);
    if (own == 0 && table->pixel_dispersion == 0) return counting;
    if (own == 0) {
        const double dispersion = table->pixel_dispersion * table->dispersion_shares[each->index];
        return fmax(counting, gil_chi_squared_tail(likelihood_ratio(table, each->index, dispersion)));
    }
    const double own_scatter = each->shows_scatter ? each->scatter : fmax(each->scatter, 1);
    const double degrees = shared.degrees + own;
    const double scatter = (shared.degrees * shared.scatter + own * own_scatter) / degrees;
    return fmax(counting, gil_f_tail(likelihood_ratio(table, each->index, each->dispersion) / scatter, degrees));
}

static int by_total(const void *left, const void *right)
{
    const site *a = left, *b = right;
    return a->total != b->total ? GIL_ORDER(a->total, b->total) : GIL_ORDER(a->index, b->index);
}

/* From the middle fifth of the sites, which are in order of their counts. */
static void describe_middle(const gil_count_table *table, const site *sites, size_t count, gil_tests *tests)
{
    const size_t first = count * 2 / 5, end = count - first;
    for (uint32_t map = 0; map < table->map_count; map++) tests->inflation[map] = 1;
    for (size_t i = first; i < end; i++) {
        const group maps = group_of(table, sites[i].index, BOTH);
        const double share = sites[i].dispersion / (double)(end - first), rate = plain_rate(maps);
        tests->dispersion += share;
        for (uint32_t map = 0; map < maps.count; map++) {
            const double mean = rate * maps.items[map].expected;
            tests->inflation[map] += share * mean / (1 + mean / maps.items[map].support);
        }
    }
}

giloop_status gil_test_sites(giloop_context *ctx, const gil_count_table *table, gil_tests *tests)
{
    const bool has_replicates = degrees_of(table) > 0;
    site *sites;
    size_t count = 0;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, sites, table->sites));
    GIL_TRY(GIL_NEW(ctx, tests->p_values, table->sites));
    for (size_t i = 0; i < table->sites; i++) {
        const gil_site_count first = gil_group_total(table, i, 0), second = gil_group_total(table, i, 1);
        tests->p_values[i] = NAN;
        if (first.expected > 0)
            sites[count++] = (site){i, first.count + second.count,
                                    .shows_scatter = has_replicates && first.count > 0 && second.count > 0};
    }
    GIL_TRY(gil_sort(ctx, sites, count, sizeof *sites, by_total));
    const size_t classes = GIL_MIN(GIL_MAX(count / LEAST_CLASS, 1), MOST_CLASSES);
    for (size_t k = 0; has_replicates && k < classes; k++) {
        const size_t first = k * count / classes;
        GIL_TRY(fit_class(ctx, table, sites + first, (k + 1) * count / classes - first));
    }
    const prior shared = fit_prior(sites, count, degrees_of(table));
    for (size_t i = 0; i < count; i++) {
        if (i % POLL_SITES == 0) GIL_TRY(gil_poll(ctx));
        tests->p_values[sites[i].index] = p_value(table, &sites[i], shared);
    }
    for (size_t i = 0; table->pixel_dispersion > 0 && i < count; i++)
        sites[i].dispersion = table->pixel_dispersion * table->dispersion_shares[sites[i].index];
    describe_middle(table, sites, count, tests);
done:
    free(sites);
    return status;
}
