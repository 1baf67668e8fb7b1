#include "domains/evidence.h"

#include "core/memory.h"
#include "core/simd.h"
#include "core/workers.h"
#include "stats/distributions.h"

/* Each window takes the pixels up to this far from the diagonal. */
enum { WINDOWS = 4, WIDEST_BP = 400000, BLOCK_EDGES = 1024 };
/* A contig counts as at least this many tests, or an assembly of thousands would give a false domain in many. */
enum { LEAST_TESTS = 2000 };
/* Even without a boundary, a pixel's mean varies by this squared share, so a deep pixel counts for no more contacts
 * than its inverse. A side must be richer by more than LEAST_FOLD. A pixel counts for at most OUTLIER times its mean.
 */
static const float DISPERSION = 0.04F, LEAST_FOLD = 1.05F, OUTLIER = 6;
/* Anscombe's addition to a count, which steadies its square root. */
static const float OFFSET = 0.375F;

enum { CROSSING = GIL_SIDES, PARTS };
enum { OBSERVED, EXPECTED, SUMS };

typedef struct {
    const gil_domain_view *view;
    gil_edge_test *tests;
} edge_job;

/* For each edge of a block, the contacts that cross it and those on each side, over the diagonals so far. */
typedef float block_sums[PARTS][SUMS][BLOCK_EDGES];

/* Running sums along diagonal `d`, over `count` rows from `first`, in independent contacts. */
static void sum_diagonal(const gil_band *band, int64_t first, int64_t count, int64_t d, float *observed,
                         float *expected)
{
    const float share = gil_independent_share(band);
    observed[0] = expected[0] = 0;
    for (int64_t i = 0, row = first; i < count; i++, row++) {
        const float value = row >= 0 && row < band->bins ? band->counts[row * band->width + d] : NAN;
        const float mean = isnan(value) ? 0 : gil_expected_at(band, row, row + d);
        const float weight = share / (1 + DISPERSION * share * mean), most = OUTLIER * (mean + 1);
        observed[i + 1] = observed[i] + (isnan(value) ? 0 : weight * GIL_MIN(value, most));
        expected[i + 1] = expected[i] + weight * mean;
    }
}

/* Of diagonal d, the d pixels in the rows before an edge cross it; the d before those and the d after lie beside it.
 * `running` starts 2 d rows before the first edge. */
GIL_VECTORISED static void add_diagonal(const float *running, int64_t d, int64_t count, int which, block_sums sums)
{
    static const int ORDER[PARTS] = {GIL_UPSTREAM, CROSSING, GIL_DOWNSTREAM};
    for (int part = 0; part < PARTS; part++) {
        const float *from = running + part * d;
        float *to = sums[ORDER[part]][which];
#pragma omp simd
        for (int64_t i = 0; i < count; i++) to[i] += from[i + d] - from[i];
    }
}

/* Observed over expected. A difference of running sums may round to just below 0. */
static float enrichment(block_sums sums, int part, int64_t edge)
{
    return (GIL_MAX(sums[part][OBSERVED][edge], 0) + OFFSET) / sums[part][EXPECTED][edge];
}

/* The square root of a Poisson count has a variance of a quarter, whatever its mean. */
static void test_window(block_sums sums, int64_t count, gil_edge_test *tests)
{
    for (int64_t i = 0; i < count; i++)
        for (int side = 0; side < GIL_SIDES; side++) {
            const float across = sums[CROSSING][EXPECTED][i], beside = sums[side][EXPECTED][i] * LEAST_FOLD;
            if (!(across > 0 && beside > 0)) continue;
            const float low = enrichment(sums, CROSSING, i), high = enrichment(sums, side, i);
            const float z = 2 * (sqrtf(high / LEAST_FOLD) - sqrtf(low)) / sqrtf(1 / across + 1 / beside);
            gil_edge_test *test = &tests[i];
            if (z > test->z[GIL_UPSTREAM] && z > test->z[GIL_DOWNSTREAM]) test->insulation = low / high;
            test->z[side] = GIL_MAX(test->z[side], z);
        }
}

static float contrast_at(block_sums sums, int64_t edge)
{
    for (int part = 0; part < PARTS; part++)
        if (!(sums[part][EXPECTED][edge] > 0)) return 0;
    const float sides = sqrtf(enrichment(sums, GIL_UPSTREAM, edge) * enrichment(sums, GIL_DOWNSTREAM, edge));
    return logf(sides / enrichment(sums, CROSSING, edge));
}

static giloop_status test_block(giloop_context *ctx, void *job, uint64_t block)
{
    const edge_job *self = job;
    const gil_band *band = &self->view->band;
    const int64_t first = (int64_t)block * BLOCK_EDGES, count = GIL_MIN(band->bins + 1 - first, BLOCK_EDGES);
    const int64_t widest = WIDEST_BP / self->view->nominal_bp, length = count + 3 * widest + 1;
    gil_edge_test *tests = self->tests + first;
    float *running;
    GIL_CHECK(GIL_NEW(ctx, running, SUMS * (size_t)length + sizeof(block_sums) / sizeof(float)));
    block_sums *sums = (block_sums *)(running + SUMS * length);
    for (int64_t i = 0; i < count; i++) tests[i] = (gil_edge_test){{-INFINITY, -INFINITY}, NAN, 0};
    for (int64_t d = 1, halvings = WINDOWS - 1; d <= widest; d++) {
        sum_diagonal(band, first - 2 * d, count + 3 * d, d, running, running + length);
        for (int which = 0; which < SUMS; which++) add_diagonal(running + which * length, d, count, which, *sums);
        if (d < widest >> halvings) continue;
        test_window(*sums, count, tests);
        halvings--;
    }
    for (int64_t i = 0; i < count; i++) {
        tests[i].insulation = log2f(tests[i].insulation);
        tests[i].contrast = contrast_at(*sums, i);
    }
    free(running);
    return GILOOP_OK;
}

giloop_status gil_test_edges(giloop_context *ctx, const gil_domain_view *view, gil_edge_test *tests)
{
    return gil_parallel(ctx, view->band.bins / BLOCK_EDGES + 1, test_block, &(edge_job){view, tests});
}

static double normal_tail(double z)
{
    return erfc(z / M_SQRT2) / 2;
}

double gil_edge_p_value(const gil_edge_test *test)
{
    if (isnan(test->insulation)) return NAN;
    return fmin(GIL_SIDES * WINDOWS * normal_tail(fmaxf(test->z[0], test->z[1])), 1);
}

/* Benjamini and Hochberg's step-up rule, on a histogram of z so that nothing need be sorted. */
float gil_significant_z(const gil_edge_test *tests, size_t count, double rate)
{
    enum { STEPS_PER_UNIT = 20, STEPS = 8 * STEPS_PER_UNIT };
    size_t histogram[STEPS + 1] = {0}, tested = 0, passed = 0;
    for (size_t i = 0; i < count * GIL_SIDES; i++) {
        const float value = tests[i / GIL_SIDES].z[i % GIL_SIDES];
        tested += value > -INFINITY;
        if (value > 0) histogram[(size_t)fminf(value * STEPS_PER_UNIT, STEPS)]++;
    }
    const double trials = (double)GIL_MAX(tested, (size_t)GIL_SIDES * LEAST_TESTS) * WINDOWS;
    float z = INFINITY;
    for (int step = STEPS; step > 0; step--) {
        passed += histogram[step];
        if (trials * normal_tail((double)step / STEPS_PER_UNIT) <= rate * (double)passed)
            z = (float)step / STEPS_PER_UNIT;
    }
    return z;
}

float gil_usual_contrast(const gil_edge_test *tests, size_t count)
{
    static const float LEAST = 0.05F;
    double squares = 0, measured = 0;
    for (size_t i = 0; i < count; i++) {
        squares += tests[i].contrast * tests[i].contrast;
        measured += !isnan(tests[i].insulation);
    }
    return fmaxf((float)sqrt(squares / fmax(measured, 1)), LEAST);
}
