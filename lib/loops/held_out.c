#include "loops/held_out.h"

#include "core/memory.h"

enum { BLOCK_ROWS = 256, WIDE_CORE = 2, WIDE_GAP = 6, WIDE_REACH = 14 };
/* A label rises from 0 to 1 between the faint and the plain values. A dot of the strong fold is surer still. */
static const float FAINT_Z = 1.4F, PLAIN_Z = 2.8F, FAINT_FOLD = 1.2F, PLAIN_FOLD = 1.45F, STRONG_FOLD = 2.3F;
static const float STRONG_SHARE = 0.12F;

static float ramp(float value, float from, float to)
{
    return value <= from ? 0 : value >= to ? 1 : (value - from) / (to - from);
}

static float label_of(float z, float fold)
{
    const float strength = 1 - STRONG_SHARE + STRONG_SHARE * ramp(fold, PLAIN_FOLD, STRONG_FOLD);
    return ramp(z, FAINT_Z, PLAIN_Z) * ramp(fold, FAINT_FOLD, PLAIN_FOLD) * strength;
}

static float smoothed_ratio(const gil_strip *strip, int64_t y, int64_t x)
{
    float observed = 0, expected = 0;
    for (int64_t down = -1; down <= 1; down++)
        for (int64_t across = -1; across <= 1; across++) {
            const int64_t at = (y + down) * strip->stride + x + across - down;
            const float weight = (down ? 1.0F : 2.0F) * (across ? 1.0F : 2.0F);
            observed += weight * strip->observed[at];
            expected += weight * strip->expected[at];
        }
    return strip->expected[y * strip->stride + x] > 0 ? observed / expected : 0;
}

/* Every pixel of a strong dot is confirmed. This keeps the label highest at its centre. */
static float centredness(const gil_strip *whole, int64_t y, int64_t x)
{
    float highest = 0;
    for (int64_t down = -1; down <= 1; down++)
        for (int64_t across = -1; across <= 1; across++)
            highest = fmaxf(highest, smoothed_ratio(whole, y + down, x + across - down));
    const float share = highest > 0 ? smoothed_ratio(whole, y, x) / highest : 0;
    return share * share;
}

void gil_confirm_dots(const gil_strip *held_out, const gil_strip *whole, float *confirmed)
{
    for (int64_t y = 0; y < whole->rows; y++)
        for (int64_t first = 0; first < whole->width; first += GIL_STRIP_RUN) {
            const size_t count = (size_t)GIL_MIN(whole->width - first, (int64_t)GIL_STRIP_RUN);
            gil_surroundings run;
            gil_strip_surroundings(held_out, y, first, count, &run);
            for (size_t k = 0; k < count; k++) {
                float label = 0;
                for (int size = 0; size < GIL_DOT_SIZES; size++)
                    if (run.z[size][k] > FAINT_Z) label = fmaxf(label, label_of(run.z[size][k], run.fold[size][k]));
                *confirmed++ = label > 0 ? label * centredness(whole, y, first + (int64_t)k) : 0;
            }
        }
}

/* Adds up the pixels from `nearest` to `farthest` steps down the rows and back along the columns. */
static void sum_towards_diagonal(const gil_strip *strip, int64_t y, int64_t x, int64_t nearest, int64_t farthest,
                                 float sums[2])
{
    for (int64_t down = nearest; down <= farthest; down++)
        for (int64_t back = nearest; back <= farthest; back++) {
            const int64_t row = y + down, column = x - down - back;
            if (row < 0 || row >= strip->rows || column < 0 || column >= strip->width) continue;
            sums[0] += strip->observed[row * strip->stride + column];
            sums[1] += strip->expected[row * strip->stride + column];
        }
}

float gil_confirm_wide_dot(const gil_strip *held_out, int64_t y, int64_t x)
{
    float core[2] = {0, 0}, inner[2] = {0, 0};
    sum_towards_diagonal(held_out, y, x, -WIDE_CORE, WIDE_CORE, core);
    sum_towards_diagonal(held_out, y, x, WIDE_GAP, WIDE_REACH, inner);
    if (!(core[1] > 0 && inner[1] > 0)) return 0;
    const gil_contrast contrast = gil_contrast_of(core[0], core[1], inner[0], inner[1]);
    return label_of(contrast.z, contrast.fold);
}

giloop_status gil_hold_out_band(giloop_context *ctx, const gil_band *band, double keep, uint64_t seed, gil_band *shown,
                                uint8_t *is_dot)
{
    gil_band rest = *band; /* It borrows the fit: the tests only compare expected values with each other. */
    gil_strip whole = {0}, held_out = {0};
    float *confirmed = NULL;
    giloop_status status;
    GIL_TRY(GIL_NEW_ALIGNED(ctx, rest.counts, gil_band_size(band)));
    GIL_TRY(gil_band_thin(ctx, band, keep, seed, shown));
    for (size_t i = 0; i < gil_band_size(band); i++) {
        const float left = band->counts[i] - shown->counts[i];
        rest.counts[i] = left < 0 ? 0 : left;
    }
    GIL_TRY(gil_strip_new(ctx, BLOCK_ROWS, band->width, &whole));
    GIL_TRY(gil_strip_new(ctx, BLOCK_ROWS, band->width, &held_out));
    GIL_TRY(GIL_NEW(ctx, confirmed, (size_t)BLOCK_ROWS * band->width));
    for (uint32_t first = 0; first < band->bins; first += BLOCK_ROWS) {
        gil_strip_read(&whole, band, first, false);
        gil_strip_read(&held_out, &rest, first, false);
        gil_confirm_dots(&held_out, &whole, confirmed);
        const size_t count = (size_t)GIL_MIN(band->bins - first, (uint32_t)BLOCK_ROWS) * band->width;
        for (size_t i = 0; i < count; i++)
            is_dot[gil_band_row(band, first) + i] = confirmed[i] >= 0.5F && i % band->width >= GIL_NEAREST_CONFIRMED;
        GIL_TRY(gil_poll(ctx));
    }
    status = gil_band_fit(ctx, shown);
done:
    free(rest.counts);
    free(whole.memory);
    free(held_out.memory);
    free(confirmed);
    return status;
}
