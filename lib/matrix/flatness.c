/* Whether stored weights do what weights are for. Applied the wrong way round, they double the spread of the rows. */
#include "matrix/estimates.h"
#include "matrix/matrix.h"

#include <math.h>

enum { LEAST_BINS = 20 };
/* Weights that were made for the whole genome may leave the rows of a band a little less even than they were. */
static const double MOST_VARIANCE_RATIO = 1.5;

typedef struct {
    double sum, squares;
} moments;

static void add(moments *to, double value)
{
    to->sum += value;
    to->squares += value * value;
}

static double variance(moments of, double count)
{
    return of.squares / count - pow(of.sum / count, 2);
}

giloop_status gil_band_check_weights(giloop_context *ctx, gil_band *band)
{
    double *sums, count = 0;
    moments raw = {0}, balanced = {0};
    GIL_CHECK(GIL_NEW(ctx, sums, band->bins));
    const giloop_status status = gil_band_coverage(ctx, band, sums);
    for (uint32_t i = 0; i < band->bins; i++) {
        if (!(sums[i] > 0 && band->stored_bias[i] > 0)) continue;
        add(&raw, log(sums[i]));
        add(&balanced, log(sums[i] / band->stored_bias[i]));
        count++;
    }
    free(sums);
    band->doubts_weights =
        count >= LEAST_BINS && variance(balanced, count) > MOST_VARIANCE_RATIO * variance(raw, count);
    if (band->doubts_weights) {
        free(band->stored_bias);
        band->stored_bias = NULL;
    }
    return status;
}
