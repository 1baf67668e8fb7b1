#include "analysis/tracks/cis_matrix.h"

#include "analysis/sites.h"
#include "analysis/tracks/product.h"
#include "core/memory.h"
#include "core/simd.h"
#include "stats/lanczos.h"

enum { MOST_VECTORS = 8, POLL_ROWS = 64 };
/* As in cooltools, so that results agree with its own. */
static const double DISTANCE_RATIO = 1.03, CLIPPED_SHARE = 1e-3;

GIL_VECTORISED static void balance_cis_row(float *restrict values, const float *restrict bias, size_t count,
                                           double *restrict sums, float *restrict pixels)
{
    for (size_t d = 0; d < count; d++) {
        const float value = values[d] / (bias[0] * bias[d]);
        values[d] = value;
        sums[d] += value >= 0 ? value : 0;
        pixels[d] += value >= 0 ? 1.0F : 0.0F;
    }
}

/* Far diagonals have few pixels, so they are pooled over a few percent of their distance. Turns the counts of pixels
 * into the inverse of the mean, or NaN where there is no contact. */
static void invert_means(const double *sums, float *pixels, size_t size)
{
    for (size_t from = 0, to; from < size; from = to) {
        to = GIL_MIN(GIL_MAX(from + 1, (size_t)lround((double)from * DISTANCE_RATIO)), size);
        double sum = 0, count = 0;
        for (size_t d = from; d < to; d++) {
            sum += sums[d];
            count += pixels[d];
        }
        for (size_t d = from; d < to; d++) pixels[d] = sum > 0 ? (float)(count / sum) : NAN;
    }
}

giloop_status gil_cis_over_expected(giloop_context *ctx, gil_band *band, uint32_t first, uint32_t end)
{
    double *sums = NULL;
    float *factors = NULL;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, sums, end - first));
    GIL_TRY(GIL_NEW(ctx, factors, end - first));
    for (uint32_t row = first; row < end; row++) {
        if (row % POLL_ROWS == 0) GIL_TRY(gil_poll(ctx));
        balance_cis_row(band->counts + gil_band_row(band, row), band->bias + row, end - row, sums, factors);
    }
    invert_means(sums, factors, end - first);
    for (uint32_t row = first; row < end; row++) {
        float *values = band->counts + gil_band_row(band, row);
        for (size_t d = 0; d < end - row; d++) values[d] *= factors[d];
    }
done:
    free(factors);
    free(sums);
    return status;
}

/* To within 1%, from a histogram of the leading bits: those of positive floats are in the order of their values. */
static giloop_status find_ceiling(giloop_context *ctx, gil_square *self)
{
    enum { DROPPED_BITS = 16, CLASSES = 1 << (32 - DROPPED_BITS), INFINITE_CLASS = 0x7F80 };
    uint32_t *counts, bits;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, counts, CLASSES));
    for (size_t row = 0; row < self->size; row++) {
        if (row % POLL_ROWS == 0) GIL_TRY(gil_poll(ctx));
        const float *values = self->band->counts + gil_band_row(self->band, (int64_t)(self->first + row));
        for (size_t d = GIL_FIRST_DIAGONAL; d < self->size - row; d++) {
            memcpy(&bits, &values[d], sizeof bits);
            counts[bits >> DROPPED_BITS]++;
        }
    }
    double above = 0;
    for (size_t i = 0; i < INFINITE_CLASS; i++) above += counts[i];
    const double clipped = above * CLIPPED_SHARE;
    for (bits = 0; above > clipped; bits++) above -= counts[bits];
    bits <<= DROPPED_BITS;
    memcpy(&self->ceiling, &bits, sizeof bits);
    self->ceiling = fmaxf(self->ceiling, 1); /* A map so sparse that nearly every pixel is empty. */
done:
    free(counts);
    return status;
}

giloop_status gil_cis_eigenvectors(giloop_context *ctx, const gil_band *band, uint32_t first, uint32_t end, int count,
                                   double *vectors)
{
    gil_square part = {band, first, end - first, end - first, .shift = 1};
    double values[MOST_VECTORS];
    giloop_status status;
    GIL_TRY(find_ceiling(ctx, &part));
    GIL_TRY(gil_leading_eigenvectors(ctx, gil_square_multiply, &part, part.size, count, values, vectors));
    for (int k = 0; k < count; k++)
        for (uint32_t i = 0; i < part.size; i++)
            vectors[(size_t)k * part.size + i] *= gil_bin_is_usable(band, first + i) ? sqrt(fabs(values[k])) : NAN;
done:
    free(part.partial);
    return status;
}
