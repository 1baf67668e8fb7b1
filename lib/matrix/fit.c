/* Fits counts ~ bias[i] * bias[j] * expected[j - i] to the measured pixels of a band, by Poisson scaling. */
#include "matrix/estimates.h"

#include "core/memory.h"
#include "core/simd.h"
#include "core/workers.h"

#include <math.h>
#include <string.h>

enum { BLOCK_ROWS = 512, IGNORED_DIAGONALS = 2, ROUNDS = 12, ROUNDS_PER_MASKING = 4, NEIGHBOUR_DIAGONALS = 8 };
enum { ROWS_AHEAD = 4, FLOATS_PER_LINE = 16, LANES = 8 };

/* A pixel above OUTLIER * (mean + 1) counts as its mean. Until the first masking it counts as EARLY_WORTH times that,
 * so that the bias of a bin that is wild throughout climbs past MOST_BIAS. */
static const float OUTLIER = 25, EARLY_WORTH = 10;
/* Each bin gets this many imaginary contacts at bias 1, which steadies a shallow map. */
static const double PRIOR_CONTACTS = 2;
/* Relative to the median bin. A faint bin stays if it has FAINT_CONTACTS all the same. */
static const double LEAST_BIAS = 0.02, FAINT_BIAS = 0.1, FAINT_CONTACTS = 30, MOST_BIAS = 20;
/* Empty diagonals are missing from the file if their neighbours promise this many filled pixels. */
static const double PROMISED_PIXELS = 20;
static const double DEPTH_FROM_BP = 5e4, DEPTH_TO_BP = 1e6;
/* The mappable megabases of a human genome, and the share of its cis pairs that depth counts. */
static const double HUMAN_MB = 2850, DEPTH_SHARE = 0.35;

enum { CONTACTS, EXPOSURE, MEASURED, FILLED, DIAGONAL_SUMS };
enum { OBSERVED, PREDICTED, BIN_SUMS };

typedef struct {
    gil_band *band;
    uint32_t first, width; /* The diagonals that biases rest on. */
    uint32_t blocks;
    float *bias;  /* 0 for a masked bin, and for a band's width of bins past the end. */
    float *decay; /* By diagonal. */
    bool is_survey;
    float outlier, worth;
    float *partial; /* For each block, its sums by diagonal and then by bin. */
    size_t partial_size;
    double *by_diagonal[DIAGONAL_SUMS], *by_bin[BIN_SUMS];
    double *spare; /* One per bin. */
} fit;

static size_t block_bins(const fit *f)
{
    return BLOCK_ROWS + (size_t)f->width + LANES;
}

static float *bin_partial(const fit *f, uint64_t block, int which)
{
    return f->partial + block * f->partial_size + DIAGONAL_SUMS * (size_t)f->band->width + which * block_bins(f);
}

static float *diagonal_partial(const fit *f, uint64_t block, int which)
{
    return f->partial + block * f->partial_size + which * (size_t)f->band->width;
}

GIL_INLINE float tamed(float count, float mean, float outlier, float worth)
{
    return count > outlier * (mean + 1) ? worth * mean : count;
}

/* The sums of every diagonal. */
GIL_VECTORISED static void survey_row(const fit *f, uint64_t block, uint32_t row)
{
    const size_t width = f->band->width;
    const float *counts = f->band->counts + row * width, *bias = f->bias + row, *decay = f->decay;
    const float own = *bias, outlier = f->outlier, worth = f->worth;
    float *contacts = diagonal_partial(f, block, CONTACTS), *exposure = diagonal_partial(f, block, EXPOSURE);
    float *measured = diagonal_partial(f, block, MEASURED), *filled = diagonal_partial(f, block, FILLED);
#pragma omp simd
    for (size_t d = 0; d < width; d++) {
        const float product = own * bias[d], weight = counts[d] >= 0 ? product : 0, value = counts[d];
        const float count = tamed(weight > 0 ? value : 0, weight * decay[d], outlier, worth);
        contacts[d] += count;
        exposure[d] += weight;
        measured[d] += weight > 0 ? 1.0F : 0.0F;
        filled[d] += ((weight > 0) & (value > 0)) ? 1.0F : 0.0F;
    }
}

/* One row's part in the sums of a round of scaling, by diagonal. */
typedef struct {
    const float *bias, *decay;
    float *contacts, *exposure, *observed, *predicted;
    float own, outlier, worth;
} row_sums;

GIL_INLINE void scale_lanes(const row_sums *row, size_t first, const float *counts, float totals[BIN_SUMS][LANES])
{
#pragma omp simd
    for (size_t k = 0; k < LANES; k++) {
        const size_t d = first + k;
        const float product = row->own * row->bias[d], value = counts[k], weight = value >= 0 ? product : 0;
        const float mean = weight * row->decay[d],
                    count = tamed(weight > 0 ? value : 0, mean, row->outlier, row->worth);
        row->contacts[d] += count;
        row->exposure[d] += weight;
        row->observed[d] += count;
        row->predicted[d] += mean;
        totals[OBSERVED][k] += count;
        totals[PREDICTED][k] += mean;
    }
}

/* The row's totals are added in lanes of a fixed number, so that the fit is the same on every CPU. The last lanes pass
 * the row's end, and add zeros there. */
GIL_VECTORISED static void scale_row(const fit *f, uint64_t block, uint32_t row)
{
    const float *counts = f->band->counts + (size_t)row * f->band->width;
    const row_sums sums = {f->bias + row,
                           f->decay,
                           diagonal_partial(f, block, CONTACTS),
                           diagonal_partial(f, block, EXPOSURE),
                           bin_partial(f, block, OBSERVED) + row % BLOCK_ROWS,
                           bin_partial(f, block, PREDICTED) + row % BLOCK_ROWS,
                           f->bias[row],
                           f->outlier,
                           f->worth};
    const size_t width = f->width, whole = width - (width - f->first) % LANES;
    float totals[BIN_SUMS][LANES] = {{0}}, rest[LANES];
    for (size_t k = 0; k < LANES; k++) rest[k] = whole + k < width ? counts[whole + k] : NAN;
    for (size_t d = f->first; d < whole; d += LANES) scale_lanes(&sums, d, counts + d, totals);
    scale_lanes(&sums, whole, rest, totals);
    for (size_t k = 0; k < LANES; k++) {
        *sums.observed += totals[OBSERVED][k];
        *sums.predicted += totals[PREDICTED][k];
    }
}

static uint32_t block_end(const fit *f, uint64_t block)
{
    return (uint32_t)GIL_MIN((block + 1) * BLOCK_ROWS, f->band->bins);
}

/* The sums wait on memory: the processor does not foresee reads that pass over the end of each row. */
static void prefetch_row(const fit *f, size_t row)
{
    const float *counts = f->band->counts + row * f->band->width;
    for (size_t d = 0; d < (f->is_survey ? f->band->width : f->width); d += FLOATS_PER_LINE)
        __builtin_prefetch(counts + d);
}

static giloop_status sum_block(giloop_context *, void *job, uint64_t block)
{
    const fit *f = job;
    memset(diagonal_partial(f, block, 0), 0, f->partial_size * sizeof *f->partial);
    for (uint32_t row = (uint32_t)block * BLOCK_ROWS; row < block_end(f, block); row++) {
        if (row + ROWS_AHEAD < f->band->bins) prefetch_row(f, row + ROWS_AHEAD);
        if (f->bias[row] > 0) (f->is_survey ? survey_row : scale_row)(f, block, row);
    }
    return GILOOP_OK;
}

/* Blocks are of fixed size and are added in order, so neither threads nor trailing empty bins alter a sum. */
static giloop_status sum_band(giloop_context *ctx, fit *f, bool is_survey)
{
    f->is_survey = is_survey;
    GIL_CHECK(gil_parallel(ctx, f->blocks, sum_block, f));
    for (int which = 0; which < DIAGONAL_SUMS; which++) {
        double *sums = memset(f->by_diagonal[which], 0, f->band->width * sizeof *sums);
        for (uint32_t block = 0; block < f->blocks; block++) {
            const float *part = diagonal_partial(f, block, which);
            for (uint32_t d = 0; d < f->band->width; d++) sums[d] += part[d];
        }
    }
    for (int which = 0; which < BIN_SUMS && !is_survey; which++) {
        double *sums = memset(f->by_bin[which], 0, f->band->bins * sizeof *sums);
        for (size_t block = 0; block < f->blocks; block++) {
            const float *part = bin_partial(f, block, which);
            const size_t start = block * BLOCK_ROWS, count = GIL_MIN(block_bins(f), f->band->bins - start);
            for (size_t i = 0; i < count; i++) sums[start + i] += part[i];
        }
    }
    return GILOOP_OK;
}

/* The median bias of the usable bins; 0 if there is none. */
static double median_bias(const fit *f)
{
    size_t count = 0;
    for (uint32_t i = 0; i < f->band->bins; i++)
        if (f->bias[i] > 0) f->spare[count++] = f->bias[i];
    return count ? gil_median(f->spare, count) : 0;
}

static bool centre_biases(fit *f)
{
    const double median = median_bias(f);
    for (uint32_t i = 0; median > 0 && i < f->band->bins; i++) f->bias[i] = (float)(f->bias[i] / median);
    for (uint32_t d = 0; d < f->band->width; d++) f->decay[d] = (float)(f->decay[d] * median * median);
    return median > 0;
}

/* Gives each bin with contacts, but no more than `most`, its first bias. Whether there is one. */
static bool start_biases(fit *f, double most)
{
    const float *stored = f->band->stored_bias;
    for (uint32_t i = 0; i < f->band->bins; i++) {
        const double observed = f->by_bin[OBSERVED][i];
        f->bias[i] = observed <= 0 || observed > most ? 0 : !stored ? 1 : stored[i] > 0 ? stored[i] : 0;
    }
    return centre_biases(f);
}

static double median_coverage(const fit *f)
{
    size_t count = 0;
    for (uint32_t i = 0; i < f->band->bins; i++)
        if (f->by_bin[OBSERVED][i] > 0) f->spare[count++] = f->by_bin[OBSERVED][i];
    return count ? gil_median(f->spare, count) : 0;
}

/* The filled pixels that the diagonals beside an empty run, `start` to `end` - 1, lead one to expect in it. */
static double promised_pixels(const fit *f, uint32_t start, uint32_t end)
{
    const double *measured = f->by_diagonal[MEASURED], *filled = f->by_diagonal[FILLED];
    const uint32_t from = start ? start - GIL_MIN(start, (uint32_t)NEIGHBOUR_DIAGONALS) : end;
    const uint32_t to = start ? start : GIL_MIN(end + 1, f->band->width);
    double beside = 0, beside_filled = 0, inside = 0;
    for (uint32_t d = from; d < to; d++) {
        beside += measured[d];
        beside_filled += filled[d];
    }
    /* Only as far as the decay with distance does not matter much. */
    for (uint32_t d = start; d < end && d <= start + start / 4; d++) inside += measured[d];
    return beside > 0 ? inside * beside_filled / beside : 0;
}

static void blank_lacking_diagonals(fit *f)
{
    const uint32_t width = f->band->width;
    for (uint32_t start = 0, end; start < width; start = end + 1) {
        for (end = start; end < width && f->by_diagonal[FILLED][end] == 0;) end++;
        if (end == start || promised_pixels(f, start, end) < PROMISED_PIXELS) continue;
        memset(f->band->is_lacking + start, true, end - start);
        for (size_t row = 0; row < f->band->bins; row++)
            for (uint32_t d = start; d < end; d++) f->band->counts[row * width + d] = NAN;
    }
}

static double diagonal_mean(const fit *f, uint32_t d)
{
    const double exposure = f->by_diagonal[EXPOSURE][d];
    return exposure > 0 ? f->by_diagonal[CONTACTS][d] / exposure : 0;
}

/* A mean far above both its neighbours' is one wild pixel's doing, and would hide that pixel from the outlier rule. */
static void start_decay(fit *f)
{
    for (uint32_t d = 0; d < f->band->width; d++) {
        const double before = d ? diagonal_mean(f, d - 1) : 0;
        const double after = d + 1 != f->width && d + 1 < f->band->width ? diagonal_mean(f, d + 1) : 0;
        const double beside = GIL_MAX(before, after), mean = diagonal_mean(f, d);
        f->decay[d] = (float)(mean > OUTLIER * beside && d ? beside : mean);
    }
}

/* Each end of a pixel takes half of the correction, and the part common to all bins is left to the decay. */
static void update_biases(fit *f)
{
    const double *observed = f->by_bin[OBSERVED], *predicted = f->by_bin[PREDICTED];
    double all_observed = 0, all_predicted = 0;
    for (uint32_t i = 0; i < f->band->bins; i++) {
        all_observed += observed[i];
        all_predicted += predicted[i];
    }
    const double common = all_predicted > 0 ? all_observed / all_predicted : 1;
    for (uint32_t i = 0; i < f->band->bins; i++) {
        const double ratio = (observed[i] + PRIOR_CONTACTS) / (common * predicted[i] + PRIOR_CONTACTS * f->bias[i]);
        f->bias[i] = observed[i] > 0 ? f->bias[i] * (float)sqrt(ratio) : 0;
    }
}

static void mask_extreme_bins(fit *f)
{
    centre_biases(f);
    for (uint32_t i = 0; i < f->band->bins; i++) {
        const double observed = f->by_bin[OBSERVED][i];
        const double coverage = f->bias[i] * observed / (observed + PRIOR_CONTACTS);
        if (coverage < (observed < FAINT_CONTACTS ? FAINT_BIAS : LEAST_BIAS) || f->bias[i] > MOST_BIAS) f->bias[i] = 0;
    }
}

static giloop_status scale_biases(giloop_context *ctx, fit *f)
{
    for (int round = 1; round <= ROUNDS; round++) {
        f->worth = round <= ROUNDS_PER_MASKING ? EARLY_WORTH : 1;
        GIL_CHECK(sum_band(ctx, f, false));
        update_biases(f);
        for (uint32_t d = f->first; d < f->width; d++) f->decay[d] = (float)diagonal_mean(f, d);
        if (round % ROUNDS_PER_MASKING == 0 && round < ROUNDS) mask_extreme_bins(f);
    }
    return GILOOP_OK;
}

/* Diagonal d stands for distances within half a bin of d bins, so depth agrees between resolutions. */
/* Fewer show nothing, and scoring them would take most of the time on an assembly of many contigs. */
static const double LEAST_CONTACTS = 50;

static double measure_depth(const fit *f)
{
    const double bin_bp = f->band->bin_bp, *measured = f->by_diagonal[MEASURED];
    double per_bin = 0, contacts = 0;
    for (uint32_t d = 0; d < f->width; d++) {
        contacts += f->by_diagonal[CONTACTS][d];
        const double from = GIL_MAX((d - 0.5) * bin_bp, DEPTH_FROM_BP), to = GIL_MIN((d + 0.5) * bin_bp, DEPTH_TO_BP);
        const double share = GIL_MAX(to - from, 0) / (d ? bin_bp : bin_bp / 2);
        per_bin += share * (measured[d] > 0 ? f->by_diagonal[CONTACTS][d] / measured[d] : f->band->expected[d]);
    }
    return contacts < LEAST_CONTACTS ? 0 : per_bin * 1e6 / bin_bp;
}

double gil_depth_as_cis_pairs(double depth)
{
    return depth * HUMAN_MB / DEPTH_SHARE;
}

GIL_VECTORISED static void blank_row(float *restrict counts, const float *restrict bias,
                                     const uint8_t *restrict is_lacking, size_t width)
{
    for (size_t d = 0; d < width; d++) counts[d] = ((bias[0] * bias[d] > 0) & !is_lacking[d]) ? counts[d] : NAN;
}

static giloop_status blank_rows(giloop_context *, void *job, uint32_t first, uint32_t end)
{
    gil_band *band = job;
    for (uint32_t row = first; row < end; row++)
        blank_row(band->counts + gil_band_row(band, row), band->bias + row, band->is_lacking,
                  GIL_MIN(band->width, band->bins - row));
    return GILOOP_OK;
}

giloop_status gil_band_blank(giloop_context *ctx, gil_band *band)
{
    return gil_band_each_block(ctx, band, blank_rows, band);
}

static giloop_status run_fit(giloop_context *ctx, fit *f)
{
    gil_band *band = f->band;
    for (uint32_t i = 0; i < band->bins; i++) f->bias[i] = 1;
    GIL_CHECK(sum_band(ctx, f, false));
    /* Wild bins must not shape the first decay, by which they are found out. */
    if (start_biases(f, MOST_BIAS * median_coverage(f))) {
        GIL_CHECK(sum_band(ctx, f, true));
        blank_lacking_diagonals(f);
        start_biases(f, INFINITY);
        start_decay(f);
        f->outlier = OUTLIER;
        if (!band->stored_bias) GIL_CHECK(scale_biases(ctx, f));
    }
    const bool is_usable = centre_biases(f);
    GIL_CHECK(sum_band(ctx, f, true));
    const double *contacts = f->by_diagonal[CONTACTS], *exposure = f->by_diagonal[EXPOSURE];
    GIL_CHECK(gil_decay_fit(ctx, contacts, exposure, 0, f->width, band->expected));
    GIL_CHECK(gil_decay_fit(ctx, contacts, exposure, f->width, band->width, band->expected));
    band->depth = is_usable ? measure_depth(f) : 0;
    for (uint32_t i = 0; i < band->bins; i++) band->bias[i] = f->bias[i] > 0 ? f->bias[i] : NAN;
    return gil_band_blank(ctx, band);
}

giloop_status gil_band_fit(giloop_context *ctx, gil_band *band)
{
    fit f = {.band = band, .width = gil_band_fitted_width(band), .outlier = INFINITY, .worth = 1};
    f.first = GIL_MIN((uint32_t)IGNORED_DIAGONALS, f.width - 1);
    f.blocks = (band->bins + BLOCK_ROWS - 1) / BLOCK_ROWS;
    f.partial_size = DIAGONAL_SUMS * (size_t)band->width + BIN_SUMS * block_bins(&f);
    giloop_status status = GILOOP_OK;
    if (!band->expected) GIL_TRY(gil_band_rescale(ctx, band, &band->before_fitting));
    if (!band->expected) GIL_TRY(GIL_NEW(ctx, band->expected, band->width));
    if (!band->bias) GIL_TRY(GIL_NEW(ctx, band->bias, band->bins));
    if (!band->is_lacking) GIL_TRY(GIL_NEW(ctx, band->is_lacking, band->width));
    GIL_TRY(GIL_NEW(ctx, f.bias, (size_t)band->bins + band->width + LANES));
    GIL_TRY(GIL_NEW(ctx, f.decay, band->width + LANES));
    GIL_TRY(GIL_NEW(ctx, f.spare, band->bins));
    GIL_TRY(GIL_NEW_ALIGNED(ctx, f.partial, f.blocks * f.partial_size));
    for (int i = 0; i < DIAGONAL_SUMS; i++) GIL_TRY(GIL_NEW(ctx, f.by_diagonal[i], band->width));
    for (int i = 0; i < BIN_SUMS; i++) GIL_TRY(GIL_NEW(ctx, f.by_bin[i], band->bins));
    status = run_fit(ctx, &f);
done:
    for (int i = 0; i < DIAGONAL_SUMS; i++) free(f.by_diagonal[i]);
    for (int i = 0; i < BIN_SUMS; i++) free(f.by_bin[i]);
    free(f.partial);
    free(f.spare);
    free(f.decay);
    free(f.bias);
    return status;
}
