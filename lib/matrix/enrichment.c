#include "matrix/enrichment.h"

#include "core/memory.h"
#include "stats/distributions.h"

/* Rows are sheared, so the surroundings reach twice as far along them. */
enum { REACH = GIL_SURROUND_REACH, SIDE_MARGIN = 2 * REACH, RUN = GIL_STRIP_RUN, SURROUNDINGS = 4 };
static const float LEAST_EXPECTED = 1e-9F, MOST_CONTACTS = 1e12F, UNOPPOSED = 1e6F;
static const double LEAST_P_VALUE = 1e-300;

static size_t plane_size(int64_t rows, int64_t width)
{
    return (size_t)((rows + 2 * REACH) * (width + 2 * SIDE_MARGIN));
}

static gil_strip strip_over(float *memory, int64_t rows, int64_t width)
{
    const int64_t stride = width + 2 * SIDE_MARGIN;
    float *observed = memory + REACH * stride + SIDE_MARGIN;
    return (gil_strip){rows, width, stride, observed, observed + plane_size(rows, width), memory};
}

giloop_status gil_strip_new(giloop_context *ctx, int64_t rows, int64_t width, gil_strip *strip)
{
    GIL_CHECK(GIL_NEW(ctx, strip->memory, 2 * plane_size(rows, width)));
    *strip = strip_over(strip->memory, rows, width);
    return GILOOP_OK;
}

GIL_INLINE void store_pixel(float count, float mean, float *observed, float *expected)
{
    const float least = GIL_MAX(mean, LEAST_EXPECTED), capped_mean = GIL_MIN(least, MOST_CONTACTS);
    const float capped_count = GIL_MIN(count, MOST_CONTACTS);
    *observed = count >= 0 ? capped_count : 0;
    *expected = count >= 0 ? capped_mean : 0;
}

GIL_VECTORISED static void copy_strip_row(const gil_band *band, int64_t bin, int64_t first, int64_t count,
                                          float *restrict observed, float *restrict expected)
{
    const float *counts = band->counts + gil_band_row(band, bin) + first, *bias = band->bias + bin + first;
    const float *decay = band->expected + first, own = band->bias[bin];
    for (int64_t k = 0; k < count; k++) store_pixel(counts[k], own * bias[k] * decay[k], &observed[k], &expected[k]);
}

/* Column 0 of the strip is the diagonal `shift`. */
static void read_strip(gil_strip *strip, const gil_band *band, int64_t first_bin, bool is_reversed, int64_t shift)
{
    memset(strip->memory, 0, 2 * plane_size(strip->rows, strip->width) * sizeof(float));
    const int64_t first = GIL_MAX(shift - SIDE_MARGIN, (int64_t)GIL_FIRST_TESTED_DIAGONAL);
    const int64_t end = GIL_MIN(shift + strip->width + SIDE_MARGIN, (int64_t)band->width);
    for (int64_t y = -REACH; y < strip->rows + REACH; y++) {
        const int64_t bin = is_reversed ? first_bin - y : first_bin + y, at = y * strip->stride + first - shift;
        const int64_t count = GIL_MIN(end, is_reversed ? bin + 1 : band->bins - bin) - first;
        if (!gil_bin_is_usable(band, bin) || count <= 0) continue;
        float *observed = strip->observed + at, *expected = strip->expected + at;
        if (!is_reversed && gil_band_holds(band, bin, 0)) copy_strip_row(band, bin, first, count, observed, expected);
        for (int64_t k = 0; is_reversed && k < count; k++)
            store_pixel(gil_count_at(band, bin - first - k, bin), gil_expected_at(band, bin - first - k, bin),
                        &observed[k], &expected[k]);
    }
    const float share = gil_independent_share(band);
    for (size_t i = 0; share < 1 && i < 2 * plane_size(strip->rows, strip->width); i++) strip->memory[i] *= share;
}

void gil_strip_read(gil_strip *strip, const gil_band *band, int64_t first_bin, bool is_reversed)
{
    read_strip(strip, band, first_bin, is_reversed, 0);
}

GIL_INLINE float three_around(const float *values)
{
    return values[-1] + values[0] + values[1];
}

GIL_INLINE float both_arms(const float *values)
{
    return three_around(values - 4) + three_around(values + 4);
}

/* First down the columns of the map, and then along its rows. */
GIL_VECTORISED static void sum_regions(const float *restrict pixels, int64_t stride, size_t count,
                                       float (*restrict sums)[RUN])
{
    enum { SPAN = RUN + 2 * REACH };
    float near[SPAN], far[SPAN], all[SPAN], far_below[SPAN], below[SPAN];
    const int64_t down = stride - 1;
    for (size_t k = 0; k < count + 2 * REACH; k++) {
        const float *at = pixels - REACH + k;
        far_below[k] = at[3 * down] + at[4 * down] + at[5 * down];
        below[k] = far_below[k] + at[down] + at[2 * down];
        near[k] = at[-down] + at[0] + at[down];
        far[k] = far_below[k] + at[-3 * down] + at[-4 * down] + at[-5 * down];
        all[k] = near[k] + far[k] + at[-2 * down] + at[2 * down];
    }
    for (size_t x = 0; x < count; x++) {
        const size_t k = x + REACH;
        sums[GIL_CENTRE][x] = pixels[x];
        sums[GIL_CENTRE + 1][x] = three_around(near + k);
        sums[GIL_ROW_ARMS][x] = both_arms(pixels + x);
        sums[GIL_ROW_ARMS + 1][x] = both_arms(near + k);
        sums[GIL_COLUMN_ARMS][x] = far[k];
        sums[GIL_COLUMN_ARMS + 1][x] = three_around(far + k);
        sums[GIL_RING][x] = both_arms(all + k) + three_around(far + k) + far[k - 2] + far[k + 2];
        sums[GIL_INNER_QUADRANT][x] = three_around(below + k - 4) + far_below[k - 2] + far_below[k - 1];
    }
}

GIL_INLINE int surrounding(int size, int which)
{
    const int regions[SURROUNDINGS] = {GIL_RING, GIL_INNER_QUADRANT, GIL_ROW_ARMS + size, GIL_COLUMN_ARMS + size};
    return regions[which];
}

/* The least z-score is found among their signed squares, which take fewer roots. */
GIL_INLINE void score_size(gil_surroundings *restrict run, int size, size_t first, size_t end)
{
#pragma omp simd
    for (size_t x = first; x < end; x++) {
        const float seen = run->observed[GIL_CENTRE + size][x], due = run->expected[GIL_CENTRE + size][x];
        float least = UNOPPOSED * UNOPPOSED;
#pragma GCC unroll 4
        for (int which = 0; which < SURROUNDINGS; which++) {
            const float seen_around = run->observed[surrounding(size, which)][x];
            const float due_around = run->expected[surrounding(size, which)][x];
            const float gap = sqrtf(seen * due_around) - sqrtf((seen_around + GIL_PRIOR_CONTACTS) * due);
            const float square = gap * fabsf(gap) / (due + due_around + 1e-9F);
            least = ((due_around > 0) & (square < least)) ? square : least;
        }
        const float z = copysignf(2 * sqrtf(fabsf(least)), least);
        run->z[size][x] = ((due > 0) & (run->expected[GIL_RING][x] > 0)) ? z : 0;
    }
}

GIL_VECTORISED static void score_centres(gil_surroundings *run, size_t first, size_t end)
{
    score_size(run, 0, first, end);
    score_size(run, 1, first, end);
}

GIL_VECTORISED static void measure_folds(gil_surroundings *restrict run, size_t count)
{
    for (int size = 0; size < GIL_DOT_SIZES; size++) {
        const float *seen = run->observed[GIL_CENTRE + size], *due = run->expected[GIL_CENTRE + size];
        float *fold = run->fold[size];
        for (size_t x = 0; x < count; x++) fold[x] = ((due[x] > 0) & (run->expected[GIL_RING][x] > 0)) ? UNOPPOSED : 0;
        for (int which = 0; which < SURROUNDINGS; which++) {
            const float *seen_around = run->observed[surrounding(size, which)];
            const float *due_around = run->expected[surrounding(size, which)];
#pragma omp simd
            for (size_t x = 0; x < count; x++) {
                const float own = gil_contrast_of(seen[x], due[x], seen_around[x], due_around[x]).fold;
                fold[x] = ((due[x] > 0) & (due_around[x] > 0) & (own < fold[x])) ? own : fold[x];
            }
        }
    }
}

void gil_strip_sums(const gil_strip *strip, int64_t y, int64_t x, size_t count, gil_surroundings *run)
{
    sum_regions(strip->observed + y * strip->stride + x, strip->stride, count, run->observed);
    sum_regions(strip->expected + y * strip->stride + x, strip->stride, count, run->expected);
}

void gil_surroundings_score(gil_surroundings *run, size_t first, size_t end)
{
    score_centres(run, first, end);
}

void gil_strip_surroundings(const gil_strip *strip, int64_t y, int64_t x, size_t count, gil_surroundings *run)
{
    gil_strip_sums(strip, y, x, count, run);
    score_centres(run, 0, count);
    measure_folds(run, count);
}

double gil_enrichment_p_value(const gil_surroundings *run, size_t index)
{
    double best = 1;
    for (int size = 0; size < GIL_DOT_SIZES && run->expected[GIL_RING][index] > 0; size++) {
        const double seen = run->observed[GIL_CENTRE + size][index], due = run->expected[GIL_CENTRE + size][index];
        double worst = 0;
        for (int which = 0; which < SURROUNDINGS && GIL_DOT_SIZES * worst < best; which++) {
            const int around = surrounding(size, which);
            if (run->expected[around][index] > 0)
                worst = fmax(worst, gil_binomial_tail(seen, run->observed[around][index],
                                                      due / (due + run->expected[around][index])));
        }
        best = fmin(best, GIL_DOT_SIZES * worst);
    }
    return fmax(best, LEAST_P_VALUE);
}

gil_enrichment gil_enrichment_at(const gil_band *band, int64_t row, int64_t column)
{
    float memory[2 * (1 + 2 * REACH) * (1 + 2 * SIDE_MARGIN)];
    gil_strip strip = strip_over(memory, 1, 1);
    gil_surroundings run;
    read_strip(&strip, band, row, false, column - row);
    gil_strip_sums(&strip, 0, 0, 1, &run);
    const gil_contrast contrast = gil_contrast_of(run.observed[GIL_CENTRE + 1][0], run.expected[GIL_CENTRE + 1][0],
                                                  run.observed[GIL_RING][0], run.expected[GIL_RING][0]);
    return (gil_enrichment){contrast.fold, gil_enrichment_p_value(&run, 0)};
}
