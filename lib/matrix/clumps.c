/* Pooled nuclei, and libraries with duplicates, have contacts that come in clumps. Such a map is noisier than its
 * counts suggest, and every clump would pass for a dot. */
#include "matrix/estimates.h"

#include "core/memory.h"

enum { BLOCK = 4, SQUARE = 2 * BLOCK, GROUP_ROWS = 32 * SQUARE, LEAST_CONTACTS = 50 };
/* Of a far block; and the ratio that chance and real structure stay below. */
static const double MOST_EXPECTED = 4, LEAST_CLUMP = 1.5;

/* The variance of the contrast of 2 x 2 blocks over their contacts, which is 1 for independent ones. 0 for too few. */
static double clump_in_rows(const gil_band *band, int64_t first, int64_t width)
{
    double squares = 0, contacts = 0;
    for (int64_t top = first; top < first + GROUP_ROWS; top += SQUARE)
        for (int64_t left = top + width / 2; left + SQUARE <= top + width; left += SQUARE) {
            double contrast = 0;
            for (int64_t y = 0; y < SQUARE; y++)
                for (int64_t x = 0; x < SQUARE; x++) {
                    const float count = gil_count_at(band, top + y, left + x);
                    if (isnan(count)) continue;
                    const double excess = count - gil_expected_at(band, top + y, left + x);
                    contrast += y / BLOCK == x / BLOCK ? excess : -excess;
                    contacts += count;
                }
            squares += contrast * contrast;
        }
    return contacts >= LEAST_CONTACTS ? squares / contacts : 0;
}

/* The median over groups of rows, which a few repeats do not move. */
giloop_status gil_band_measure_clumps(giloop_context *ctx, gil_band *band)
{
    uint32_t width = gil_band_fitted_width(band);
    while (width > 1 && band->is_lacking[width - 1]) width--;
    if (band->expected[width / 2] * BLOCK * BLOCK > MOST_EXPECTED) return GILOOP_OK;
    double *sizes;
    size_t count = 0;
    giloop_status status = GIL_NEW(ctx, sizes, band->bins / GROUP_ROWS + 1);
    for (uint32_t first = 0; status == GILOOP_OK && first < band->bins; first += GROUP_ROWS) {
        sizes[count] = clump_in_rows(band, first, width);
        count += sizes[count] > 0;
        status = gil_poll(ctx);
    }
    const double size = count ? gil_median(sizes, count) : 0;
    band->clump_size = size >= LEAST_CLUMP ? (float)size : 0;
    free(sizes);
    return status;
}
