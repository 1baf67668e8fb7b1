#include "analysis/tracks/weights.h"

#include "analysis/sites.h"
#include "analysis/tracks/product.h"
#include "matrix/estimates.h"
#include "matrix/matrix.h"

enum { MOST_ROUNDS = 60, MOST_DEVIATIONS = 5 };
static const double BALANCED_VARIANCE = 1e-5;

/* The contacts beyond a band would take too much memory to keep, so each bin's are summed once. It has so many far
 * partners that their first weights serve as well as their last. */
typedef struct {
    uint32_t width;
    const float *weights;
    double *plain, *weighted; /* Each bin's far contacts; and the same, each times its partner's weight. */
    double near;              /* The sum of those within the band, as stored. */
} far_contacts;

static giloop_status add_far_contacts(giloop_context *, void *user, const gil_pixel *pixels, size_t count)
{
    far_contacts *far = user;
    const float *weights = far->weights;
    double near = 0;
    for (const gil_pixel *pixel = pixels; pixel < pixels + count; pixel++) {
        const uint32_t row = pixel->row, column = pixel->column;
        const double value = pixel->value;
        if (column - row < GIL_FIRST_DIAGONAL ||
            !(weights[row] * weights[column] > 0 && value > 0 && value <= GIL_MAX_VALUE))
            continue;
        if (column - row < far->width) {
            near += value;
            continue;
        }
        far->plain[row] += value;
        far->plain[column] += value;
        far->weighted[row] += value * weights[column];
        far->weighted[column] += value * weights[row];
    }
    far->near += near;
    return GILOOP_OK;
}

/* The least coverage that is within MOST_DEVIATIONS of the median, in logarithms. */
static double least_coverage(const float *sums, size_t size, double *spare)
{
    size_t count = 0;
    for (size_t i = 0; i < size; i++)
        if (sums[i] > 0) spare[count++] = logf(sums[i]);
    if (!count) return INFINITY;
    const double centre = gil_median(spare, count);
    for (size_t i = 0; i < count; i++) spare[i] = fabs(spare[i] - centre);
    /* In a map that is balanced already, bins hardly differ, and none is faint. */
    return fmin(exp(centre - MOST_DEVIATIONS * gil_median(spare, count)), 0.9 * exp(centre));
}

/* Each end of a pixel takes half of the correction, which converges far sooner than the whole. Returns the variance of
 * the balanced row sums, relative to their mean. */
static double correct_weights(float *weights, const float *sums, size_t size)
{
    double total = 0, count = 0, squares = 0;
    for (size_t i = 0; i < size; i++) {
        total += weights[i] * sums[i];
        count += weights[i] * sums[i] > 0;
    }
    for (size_t i = 0; i < size; i++) {
        const double ratio = weights[i] * sums[i] * count / total;
        squares += ratio > 0 ? (ratio - 1) * (ratio - 1) : 0;
        weights[i] = ratio > 0 ? (float)(weights[i] / sqrt(ratio)) : 0;
    }
    return count > 0 ? squares / count : 0;
}

/* Of the contacts of all the bins, so that the far sums can follow the weights as they move together. */
static double mean_weight(const float *weights, const double *contacts, size_t size)
{
    double sum = 0, total = 0;
    for (size_t i = 0; i < size; i++) {
        sum += weights[i] * contacts[i];
        total += contacts[i];
    }
    return total > 0 ? sum / total : 1;
}

/* `spare` holds three numbers for each bin. The weights are made in `divisors`. */
static giloop_status correct_iteratively(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom,
                                         const gil_band *band, uint32_t width, double *spare, float *divisors)
{
    const size_t size = band->bins;
    gil_square near = {band, 0, band->bins, width, INFINITY, .shift = 0};
    float *weights = divisors, *sums;
    far_contacts far = {width, weights, spare + size, spare + 2 * size, 0};
    gil_query query = {chrom, band->bin_bp, GIL_ALL_DIAGONALS, .sink = add_far_contacts, .user = &far};
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, sums, size));
    for (size_t i = 0; i < size; i++) weights[i] = 1;
    GIL_TRY(gil_square_multiply(ctx, &near, weights, sums));
    for (size_t i = 0; i < size; i++) weights[i] = sums[i] > 0 ? 1 / band->bias[i] : 0;
    if (width < band->bins) GIL_TRY(gil_matrix_scan(ctx, matrix, &query));
    double unit = 0; /* The band's values may be thinned or rescaled from the stored ones. */
    for (size_t i = 0; far.near > 0 && i < size; i++) unit += sums[i] / (2 * far.near);
    const double first_mean = mean_weight(weights, far.plain, size);
    for (size_t i = 0; i < size; i++) sums[i] += (float)(unit * far.plain[i]);
    const double least = least_coverage(sums, size, spare);
    for (size_t i = 0; i < size; i++) weights[i] = sums[i] >= least ? weights[i] : 0;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        GIL_TRY(gil_square_multiply(ctx, &near, weights, sums));
        const double scale = unit * mean_weight(weights, far.plain, size) / first_mean;
        for (size_t i = 0; i < size; i++) sums[i] += (float)(scale * far.weighted[i]);
        if (correct_weights(weights, sums, size) < BALANCED_VARIANCE) break;
    }
    for (size_t i = 0; i < size; i++) divisors[i] = weights[i] > 0 ? 1 / weights[i] : NAN;
done:
    free(near.partial);
    free(sums);
    return status;
}

giloop_status gil_track_divisors(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, const gil_band *band,
                                 uint32_t width, float *divisors)
{
    if (band->stored_bias) {
        memcpy(divisors, band->bias, band->bins * sizeof *divisors);
        return GILOOP_OK;
    }
    gil_vector_query stored = {chrom, band->bin_bp, "weight", NULL};
    GIL_CHECK(GIL_NEW(ctx, stored.values, 3 * (size_t)band->bins));
    giloop_status status =
        *matrix->opened_with.balance ? GILOOP_ERR_MISMATCH : gil_matrix_weights(ctx, matrix, &stored);
    size_t known = 0;
    for (uint32_t i = 0; status == GILOOP_OK && i < band->bins; i++) {
        divisors[i] = gil_bin_is_usable(band, i) && stored.values[i] < GIL_MAX_VALUE ? (float)stored.values[i] : NAN;
        known += divisors[i] > 0;
    }
    if (status == GILOOP_ERR_MISMATCH || (status == GILOOP_OK && !known)) {
        ctx->message[0] = '\0';
        status = correct_iteratively(ctx, matrix, chrom, band, width, stored.values, divisors);
    }
    free(stored.values);
    return status;
}
