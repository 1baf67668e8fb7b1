#include "analysis/stencil.h"

#include "core/memory.h"

enum { PEAK_BP = 10000, RING_BP = 50000, LEAST_RING = 3, INSULATION_BP = 200000, LEAST_INSULATION = 4 };
enum { FINEST_BIN_BP = 1000 };

/* A square around the summit, which comes first; and, past a margin of one bin, a square ring. */
static giloop_status loop_stencil(giloop_context *ctx, int32_t bin_bp, gil_stencil *shape)
{
    const int32_t peak = (PEAK_BP + bin_bp / 2) / bin_bp, ring = GIL_MAX(RING_BP / bin_bp, peak + LEAST_RING);
    *shape = (gil_stencil){.counted = (size_t)(2 * peak + 1) * (2 * peak + 1), .reach = 2 * (uint32_t)ring};
    shape->count = shape->counted;
    GIL_CHECK(GIL_NEW(ctx, shape->items, (size_t)(2 * ring + 1) * (2 * ring + 1)));
    size_t counted = 1;
    for (int32_t row = -ring; row <= ring; row++)
        for (int32_t column = -ring; column <= ring; column++) {
            const int32_t away = GIL_MAX(abs(row), abs(column));
            if (away > 0 && away <= peak) shape->items[counted++] = (gil_offset){row, column};
            if (away > peak + 1) shape->items[shape->count++] = (gil_offset){row, column};
        }
    return GILOOP_OK;
}

/* On each diagonal, the pixels that cross the edge, and as many to either side of them. */
static giloop_status boundary_stencil(giloop_context *ctx, int32_t bin_bp, gil_stencil *shape)
{
    const int32_t reach = GIL_MAX(INSULATION_BP / bin_bp, LEAST_INSULATION);
    const size_t crossing = (size_t)(reach + GIL_FIRST_DIAGONAL) * (reach - GIL_FIRST_DIAGONAL + 1) / 2;
    *shape = (gil_stencil){.count = 2 * crossing, .reach = (uint32_t)reach};
    GIL_CHECK(GIL_NEW(ctx, shape->items, 3 * crossing));
    for (int32_t d = GIL_FIRST_DIAGONAL; d <= reach; d++)
        for (int32_t row = -2 * d; row < d; row++)
            shape->items[row < 0 && row + d >= 0 ? shape->count++ : shape->counted++] = (gil_offset){row, row + d};
    return GILOOP_OK;
}

giloop_status gil_stencil_new(giloop_context *ctx, uint32_t bin_bp, bool of_boundaries, gil_stencil *shape)
{
    if (bin_bp < FINEST_BIN_BP)
        return gil_fail(ctx, GILOOP_ERR_LIMIT,
                        "bins of %" PRIu32 " bp are finer than the limit of %d for comparing and quantifying", bin_bp,
                        FINEST_BIN_BP);
    return (of_boundaries ? boundary_stencil : loop_stencil)(ctx, (int32_t)bin_bp, shape);
}

float *gil_stencil_pixel(const gil_band *band, gil_site site, gil_offset step)
{
    const int64_t row = (int64_t)site.first + step.row, column = (int64_t)site.second + step.column;
    if (row < 0 || column - row < GIL_FIRST_DIAGONAL || column >= band->bins) return NULL;
    return &band->counts[row * band->width + column - row];
}

void gil_stencil_read(const gil_band *band, gil_site site, const gil_stencil *shape, size_t first, size_t end,
                      gil_pixel_reading *into)
{
    for (size_t k = first; k < end; k++) {
        const gil_offset step = shape->items[k];
        const float *pixel = gil_stencil_pixel(band, site, step);
        into[k] = (gil_pixel_reading){pixel ? *pixel : NAN, 0};
        if (!isnan(into[k].count))
            into[k].expected =
                gil_expected_at(band, (int64_t)site.first + step.row, (int64_t)site.second + step.column);
    }
}
