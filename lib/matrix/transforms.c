/* Values that other tools derive from a contact map, and that cannot stand in for it. */
#include "matrix/estimates.h"

#include <math.h>

enum { POLL_ROWS = 1024, JUDGED_LOGARITHMS = 1000, MOST_JUDGED_COUNT = 50, JUDGED_ROWS = 256 };
enum { NEAR_FIRST = 2, NEAR_END = 6, LEAST_DIAGONALS = 20, LEAST_FILLED = 5000 };
/* By chance, one value in 25 lies this near to a whole number. */
static const double ROUNDING = 0.02, LEAST_WHOLE_SHARE = 0.98;
/* Real maps fall at least threefold over these distances. */
static const double MOST_FLAT_RATIO = 1.3;

/* Coarsening adds logarithms up, and a product of whole numbers is whole too. */
static bool are_logarithms(const gil_band *band, double base)
{
    const double most = log(MOST_JUDGED_COUNT) / log(base);
    const uint32_t stride = band->bins / JUDGED_ROWS + 1, width = gil_band_fitted_width(band);
    uint64_t judged = 0, whole = 0;
    for (size_t row = 0; row < band->bins && judged < JUDGED_LOGARITHMS; row += stride)
        for (const float *at = band->counts + row * band->width, *end = at + width; at < end; at++) {
            if (!(*at > 0 && *at < most)) continue;
            const double count = pow(base, *at);
            judged++;
            whole += rint(count) > 1 && fabs(count - rint(count)) < ROUNDING;
        }
    return judged >= JUDGED_LOGARITHMS && (double)whole >= LEAST_WHOLE_SHARE * (double)judged;
}

typedef struct {
    double sum;
    uint64_t measured, filled;
} tally;

static void add_values(const float *values, uint32_t first, uint32_t end, tally *sums)
{
    for (uint32_t d = first; d < end; d++) {
        sums->sum += values[d] > 0 ? values[d] : 0;
        sums->measured += values[d] >= 0;
        sums->filled += values[d] > 0;
    }
}

static giloop_status require_decay(giloop_context *ctx, const gil_band *band)
{
    const uint32_t width = GIL_MIN(gil_band_fitted_width(band), band->bins / 2);
    if (width < LEAST_DIAGONALS) return GILOOP_OK;
    tally near = {0}, far = {0};
    for (size_t row = 0; row < band->bins; row++) {
        if (row % POLL_ROWS == 0) GIL_CHECK(gil_poll(ctx));
        add_values(band->counts + row * band->width, NEAR_FIRST, NEAR_END, &near);
        add_values(band->counts + row * band->width, width / 2, width, &far);
    }
    if (far.filled < LEAST_FILLED || !near.filled) return GILOOP_OK;
    const double ratio = near.sum / (double)near.measured / (far.sum / (double)far.measured);
    if (ratio > MOST_FLAT_RATIO || ratio < 1 / MOST_FLAT_RATIO) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_FORMAT,
                    "the map's values do not fall with distance, as if they were observed over expected; give the "
                    "observed contacts, raw or balanced");
}

giloop_status gil_band_refuse_transforms(giloop_context *ctx, const gil_band *band)
{
    if (are_logarithms(band, exp(1)) || are_logarithms(band, 2) || are_logarithms(band, 10))
        return gil_fail(ctx, GILOOP_ERR_FORMAT,
                        "the map's values are logarithms of counts; give the contacts themselves, raw or balanced");
    return require_decay(ctx, band);
}
