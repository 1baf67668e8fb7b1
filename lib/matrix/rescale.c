/* Finds what one contact is worth in a map whose values are not counts. */
#include "matrix/estimates.h"
#include "matrix/subnormal.h"

#include "core/memory.h"
#include "core/simd.h"

#include <math.h>

enum { GROUP_ROWS = 16, POLL_ROWS = 1024, LEAST_LATTICE_PIXELS = 1000 };

/* Whole numbers that all lie above this were scaled up. */
static const float MOST_SMALLEST_COUNT = 65536;
static const float LATTICE_TOLERANCE = 1e-3F;
/* A smoothed map has no noise to measure; it is taken to be this deep, in contacts per far pixel. */
static const double MOST_FAR_CONTACTS = 1000;

typedef struct {
    float smallest;
    uint64_t filled, off_lattice;
    uint32_t end; /* Past the last bin with a contact. */
} census;

/* Counts the positive values, and those among them that are no multiple of 1 / scale. */
GIL_VECTORISED static void count_row(const float *values, uint32_t count, float scale, float tolerance, uint32_t row,
                                     census *sum)
{
    float smallest = sum->smallest;
    uint32_t filled = 0, off_lattice = 0, reach = 0;
#pragma omp simd reduction(min : smallest) reduction(+ : filled, off_lattice) reduction(max : reach)
    for (uint32_t d = 0; d < count; d++) {
        const float value = values[d], units = value * scale, positive = value > 0 ? value : INFINITY;
        const uint32_t here = value > 0 ? d + 1 : 0;
        smallest = positive < smallest ? positive : smallest;
        reach = here > reach ? here : reach;
        filled += value > 0;
        off_lattice += fabsf(units - rintf(units)) > tolerance * sqrtf(units);
    }
    *sum = (census){smallest, sum->filled + filled, sum->off_lattice + off_lattice,
                    GIL_MAX(sum->end, reach ? row + reach : 0)};
}

static giloop_status take_census(giloop_context *ctx, const gil_band *band, float scale, float tolerance, census *sum)
{
    *sum = (census){.smallest = INFINITY};
    for (uint32_t i = 0; i < band->bins; i++) {
        if (i % POLL_ROWS == 0) GIL_CHECK(gil_poll(ctx));
        count_row(band->counts + (size_t)i * band->width, gil_band_fitted_width(band), scale, tolerance, i, sum);
    }
    return GILOOP_OK;
}

/* For Poisson counts times a unit, the contrast a - b - c + d of a 2 x 2 square has variance unit * (a + b + c + d).
 * The contrast is blind to the slope of the map and to stripes. Returns the unit, or 0 for no contacts. */
static double noise_in_rows(const gil_band *band, uint32_t first, uint32_t end)
{
    const uint32_t width = gil_band_fitted_width(band);
    double squares = 0, total = 0, pixels = 0;
    for (uint32_t i = first; i < GIL_MIN(first + GROUP_ROWS, end - 1); i += 2) {
        const float *upper = band->counts + (size_t)i * band->width, *lower = upper + band->width;
        for (uint32_t d = GIL_MAX(width / 2, 1); d + 1 < width && i + d + 1 < end; d++) {
            const double along = (double)upper[d] + lower[d], across = (double)upper[d + 1] + lower[d - 1];
            if (!(along + across > 0)) continue;
            squares += (along - across) * (along - across);
            total += along + across;
            pixels += 4;
        }
    }
    return total > 0 ? GIL_MAX(squares / total, total / pixels / MOST_FAR_CONTACTS) : 0;
}

/* The median over groups of rows, which a few poorly covered bins with huge weights do not move. */
static giloop_status unit_from_noise(giloop_context *ctx, const gil_band *band, const census *seen, double *unit)
{
    double *units;
    size_t count = 0;
    giloop_status status = GIL_NEW(ctx, units, seen->end / GROUP_ROWS + 1);
    for (uint32_t i = 0; status == GILOOP_OK && i < seen->end; i += GROUP_ROWS) {
        units[count] = noise_in_rows(band, i, seen->end);
        count += units[count] > 0;
        status = gil_poll(ctx);
    }
    *unit = count ? gil_median(units, count) : seen->smallest;
    free(units);
    return status;
}

typedef struct {
    gil_band *band;
    gil_scaling scaling;
} scaling_job;

static giloop_status scale_rows(giloop_context *, void *job, uint32_t first, uint32_t end)
{
    const scaling_job *self = job;
    float *values = self->band->counts;
    for (size_t i = gil_band_row(self->band, first); i < gil_band_row(self->band, end); i++) {
        const double units = values[i] / self->scaling.unit, contacts = units > GIL_MAX_VALUE ? GIL_MAX_VALUE : units;
        values[i] = (float)(self->scaling.is_rounded ? rint(contacts) : contacts);
    }
    return GILOOP_OK;
}

giloop_status gil_band_scale(giloop_context *ctx, gil_band *band, gil_scaling scaling)
{
    return scaling.unit > 0 ? gil_band_each_block(ctx, band, scale_rows, &(scaling_job){band, scaling}) : GILOOP_OK;
}

static giloop_status rescale(giloop_context *ctx, gil_band *band, gil_scaling *scaling)
{
    census whole, multiples;
    GIL_CHECK(take_census(ctx, band, 1, 0, &whole));
    const bool is_whole = !whole.off_lattice && whole.smallest <= MOST_SMALLEST_COUNT;
    if (!whole.filled || (is_whole && (whole.smallest == 1 || whole.filled < LEAST_LATTICE_PIXELS))) return GILOOP_OK;

    /* Counts times a constant are all multiples of the smallest, and can be had back exactly. */
    GIL_CHECK(take_census(ctx, band, 1 / whole.smallest, LATTICE_TOLERANCE, &multiples));
    const bool is_lattice = !multiples.off_lattice;
    if (is_whole && !is_lattice) return GILOOP_OK;
    *scaling = (gil_scaling){whole.smallest, is_lattice};
    if (!is_lattice) GIL_CHECK(gil_band_refuse_transforms(ctx, band));
    if (!is_lattice) GIL_CHECK(unit_from_noise(ctx, band, &whole, &scaling->unit));
    return gil_band_scale(ctx, band, *scaling);
}

giloop_status gil_band_rescale(giloop_context *ctx, gil_band *band, gil_scaling *scaling)
{
    const unsigned usual = gil_keep_subnormals(ctx);
    return gil_restore_flushing(ctx, usual, rescale(ctx, band, scaling));
}
