/* Reading, masking and thinning a band. */
#include "matrix/estimates.h"
#include "matrix/matrix.h"
#include "matrix/subnormal.h"

#include "core/random.h"
#include "core/simd.h"
#include "core/workers.h"

#include <math.h>
#include <string.h>

enum { BLOCK_ROWS = 256, MOST_WIDTH = 1 << 20, MOST_BINS_PER_PIXEL = 1000 };
static const uint64_t MOST_PIXELS = (uint64_t)1 << 31;

void gil_band_free(gil_band *band)
{
    free(band->counts);
    free(band->stored_bias);
    free(band->bias);
    free(band->expected);
    free(band->is_lacking);
    free(band->row_checks);
    *band = (gil_band){0};
}

typedef struct {
    const gil_band *band;
    gil_rows_fn task;
    void *job;
} blockwise;

static giloop_status run_block(giloop_context *ctx, void *job, uint64_t block)
{
    const blockwise *self = job;
    const uint32_t first = self->band->first_row + (uint32_t)block * BLOCK_ROWS;
    const uint32_t end = GIL_MIN(first + BLOCK_ROWS, gil_band_end_row(self->band));
    const unsigned usual = gil_keep_subnormals(ctx);
    return gil_restore_flushing(ctx, usual, self->task(ctx, self->job, first, end));
}

giloop_status gil_band_each_block(giloop_context *ctx, const gil_band *band, gil_rows_fn task, void *job)
{
    const uint64_t blocks = (gil_band_end_row(band) - band->first_row + BLOCK_ROWS - 1) / BLOCK_ROWS;
    return gil_parallel(ctx, blocks, run_block, &(blockwise){band, task, job});
}

static void blank_row_from(gil_band *band, size_t row, uint64_t first)
{
    for (uint64_t d = first; d < band->width; d++) band->counts[gil_band_row(band, (int64_t)row) + d] = NAN;
}

typedef struct {
    const giloop_matrix *matrix;
    gil_band *band;
    /* Where pixels add up. Sums of floats are all but exact in doubles, so their order does not show. */
    double *sums;
} filling;

static giloop_status fill(giloop_context *ctx, void *user, const gil_pixel *pixels, size_t count)
{
    const filling *f = user;
    const gil_band band = *f->band;
    for (size_t i = 0; i < count; i++) {
        if (pixels[i].row < band.first_row || pixels[i].row >= gil_band_end_row(&band)) continue;
        double value = pixels[i].value;
        if (value < 0 || value > GIL_MAX_VALUE) {
            if (!isinf(value))
                return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s has the value %g, which is %s for a count of contacts",
                                f->matrix->name, value, value < 0 ? "negative, and so unfit" : "too large");
            value = NAN;
        }
        const size_t at = gil_band_row(&band, pixels[i].row) + (pixels[i].column - pixels[i].row);
        if (f->sums)
            f->sums[at] += (float)value;
        else
            band.counts[at] = (float)value;
    }
    return GILOOP_OK;
}

/* Also has the workers, and not the thread that fills the band, touch its pages first. */
static giloop_status clear_rows(giloop_context *, void *job, uint32_t first, uint32_t end)
{
    gil_band *band = job;
    for (uint32_t row = first; row < end; row++) {
        memset(band->counts + gil_band_row(band, row), 0, band->width * sizeof *band->counts);
        blank_row_from(band, row, band->bins - row);
    }
    return GILOOP_OK;
}

static giloop_status add_sums(giloop_context *, void *job, uint32_t first, uint32_t end)
{
    const filling *f = job;
    for (size_t i = gil_band_row(f->band, first); i < gil_band_row(f->band, end); i++)
        f->band->counts[i] += (float)f->sums[i];
    return GILOOP_OK;
}

static giloop_status read_counts(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, gil_band *band)
{
    filling f = {matrix, band, NULL};
    gil_query query = {.chrom = chrom, .bin_bp = band->bin_bp, .width = band->width, .sink = fill, .user = &f};
    query.first_row = band->first_row;
    query.end_row = band->rows_cut_off ? gil_band_end_row(band) : 0;
    GIL_CHECK(GIL_NEW_ALIGNED(ctx, band->counts, gil_band_size(band)));
    gil_prefer_huge_pages(band->counts, gil_band_size(band) * sizeof *band->counts);
    GIL_CHECK(gil_band_each_block(ctx, band, clear_rows, band));
    if (gil_matrix_pixels_repeat(matrix, band->bin_bp)) GIL_CHECK(GIL_NEW(ctx, f.sums, gil_band_size(band)));
    const unsigned usual = gil_keep_subnormals(ctx);
    giloop_status status = gil_restore_flushing(ctx, usual, gil_matrix_scan(ctx, matrix, &query));
    if (f.sums && status == GILOOP_OK) status = gil_band_each_block(ctx, band, add_sums, &f);
    free(f.sums);
    band->past_end = query.past_end;
    return status;
}

/* A bin lies in a region if its middle does. */
static void blank_unmeasured(gil_band *band, const gil_interval *regions, size_t count)
{
    const int64_t bin_bp = band->bin_bp;
    int64_t end = 0;
    for (size_t row = band->first_row, next = 0; row < gil_band_end_row(band); row++) {
        const int64_t middle = (int64_t)row * bin_bp + bin_bp / 2;
        for (; next < count && regions[next].start <= middle; next++) end = GIL_MAX(end, regions[next].end);
        blank_row_from(band, row, end > middle ? (uint64_t)gil_bins_in(end - middle, band->bin_bp) : 0);
    }
}

GIL_VECTORISED static uint32_t checksum(const float *values, uint32_t count)
{
    uint32_t sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        bits = (bits ^ bits >> 16) * (2 * i + 1) * 0x9e3779b1U;
        sum += values[i] > 0 ? bits ^ bits >> 15 : 0;
    }
    return sum;
}

static giloop_status check_rows(giloop_context *, void *job, uint32_t first, uint32_t end)
{
    gil_band *band = job;
    for (uint32_t row = first; row < end; row++)
        band->row_checks[row - band->first_row] = checksum(band->counts + gil_band_row(band, row), band->width);
    return GILOOP_OK;
}

static giloop_status read_measured(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, gil_band *band)
{
    GIL_CHECK(read_counts(ctx, matrix, chrom, band));
    size_t count;
    const gil_interval *regions = gil_intervals_on(&matrix->measured, matrix->chroms.items[chrom].name, &count);
    if (matrix->measured.count) blank_unmeasured(band, regions, count);
    GIL_CHECK(GIL_NEW(ctx, band->row_checks, gil_band_end_row(band) - band->first_row));
    return gil_band_each_block(ctx, band, check_rows, band);
}

giloop_status gil_band_read_weights(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, gil_band *band)
{
    if (!*matrix->opened_with.balance) return GILOOP_OK;
    const bool inverts = strncmp(matrix->opened_with.balance, "1/", 2) == 0;
    gil_vector_query query = {
        .chrom = chrom, .bin_bp = band->bin_bp, .name = matrix->opened_with.balance + 2 * inverts};
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, query.values, band->bins));
    GIL_TRY(gil_matrix_weights(ctx, matrix, &query));
    uint32_t unusable = 0;
    while (unusable < band->bins && isnan(query.values[unusable])) unusable++;
    band->lacks_weights = unusable == band->bins;
    if (band->lacks_weights) goto done;
    GIL_TRY(GIL_NEW(ctx, band->stored_bias, band->bins));
    for (uint32_t i = 0; i < band->bins; i++) {
        const double divisor = inverts ? 1 / query.values[i] : query.values[i];
        band->stored_bias[i] = divisor < GIL_MAX_VALUE ? (float)divisor : NAN;
    }
    band->weights_check = checksum(band->stored_bias, band->bins);
done:
    free(query.values);
    return status;
}

void gil_band_warn(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, const gil_band *band)
{
    const char *name = matrix->chroms.items[chrom].name;
    if (band->lacks_weights)
        gil_log(ctx, GILOOP_LOG_WARNING, "%s has no usable %s weights at %" PRIu32 " bp; its biases are fitted instead",
                name, matrix->opened_with.balance, band->bin_bp);
    if (band->doubts_weights)
        gil_log(
            ctx, GILOOP_LOG_WARNING,
            "the %s weights make the rows of %s less even, so its biases are fitted instead; 1/NAME inverts weights",
            matrix->opened_with.balance, name);
    if (band->past_end)
        gil_log(ctx, GILOOP_LOG_WARNING,
                "%" PRIu64 " pixels lie past the end of %s and are left out; is the map's assembly right?",
                band->past_end, name);
}

typedef struct {
    gil_band *band;
    double keep;
    uint64_t seed;
} thinning;

/* Each row has a stream of its own, so a wider band, or a part of one, is thinned alike. */
static giloop_status thin_rows(giloop_context *, void *job, uint32_t first, uint32_t end)
{
    const thinning *t = job;
    for (uint32_t row = first; row < end; row++) {
        gil_random random = gil_random_stream(t->seed, row);
        float *counts = t->band->counts + gil_band_row(t->band, row);
        for (uint32_t d = 0; d < t->band->width; d++) {
            if (!(counts[d] > 0)) continue;
            const double value = GIL_MIN(counts[d], 0x1p53);
            uint64_t contacts = (uint64_t)value;
            if (value > (double)contacts) contacts += gil_random_uniform(&random) < value - (double)contacts;
            counts[d] = (float)gil_random_binomial(&random, contacts, t->keep);
        }
    }
    return GILOOP_OK;
}

static giloop_status thin_in_place(giloop_context *ctx, gil_band *band, double keep, uint64_t seed)
{
    return gil_band_each_block(ctx, band, thin_rows, &(thinning){band, keep, seed});
}

/* From the shortest spelling of the name, so that neither "chr" nor the chromosome's place in the file matters. */
static uint64_t seed_of_chrom(uint64_t seed, const char *name)
{
    for (const char *bare = name; *bare; bare++)
        if (gil_same_chrom(bare, name)) name = bare;
    if (gil_same_chrom(name, "M")) name = "M";
    for (; *name; name++) seed = gil_random_stream(seed, (unsigned char)*name).state;
    return seed;
}

static giloop_status thin_as_asked(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, gil_band *band)
{
    if (matrix->opened_with.thin == 1) return GILOOP_OK;
    return thin_in_place(ctx, band, matrix->opened_with.thin,
                         seed_of_chrom((uint64_t)matrix->opened_with.seed, matrix->chroms.items[chrom].name));
}

/* Ends the scan once the count is down to 0. */
static giloop_status count_down(giloop_context *, void *user, const gil_pixel *, size_t count)
{
    size_t *wanted = user;
    *wanted -= GIL_MIN(*wanted, count);
    return *wanted ? GILOOP_OK : GILOOP_ERR_CANCELLED;
}

/* A band takes its room whatever it holds, so a length that is merely claimed would cost gigabytes. */
static giloop_status require_pixels(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom,
                                    const gil_band *band)
{
    size_t wanted = band->bins / MOST_BINS_PER_PIXEL;
    gil_query query = {
        .chrom = chrom, .bin_bp = band->bin_bp, .width = band->width, .sink = count_down, .user = &wanted};
    const giloop_status status = gil_matrix_scan(ctx, matrix, &query);
    if (!wanted) return gil_poll(ctx);
    GIL_CHECK(status);
    return gil_fail(ctx, GILOOP_ERR_LIMIT,
                    "%s is %" PRId64 " bp long, but has fewer pixels than the limit of one in %d bins; if its length "
                    "is right, leave it out with chrom",
                    matrix->chroms.items[chrom].name, matrix->chroms.items[chrom].length, MOST_BINS_PER_PIXEL);
}

static giloop_status read_band(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, uint32_t bin_bp,
                               uint32_t width, bool is_plain, gil_band *band)
{
    *band = (gil_band){.bin_bp = bin_bp, .width = width};
    GIL_CHECK(gil_matrix_bins(ctx, matrix, chrom, bin_bp, &band->bins));
    const char *name = matrix->chroms.items[chrom].name;
    if (!width) return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "a band needs at least one diagonal");
    if (width > MOST_WIDTH || (uint64_t)band->bins * width > MOST_PIXELS)
        return gil_fail(ctx, GILOOP_ERR_LIMIT,
                        "%" PRIu32 " diagonals of the %" PRIu32 " bins of %s are past the limit of 2^20 diagonals or "
                        "2^31 pixels; use larger bins or a shorter distance",
                        width, band->bins, name);
    if (matrix->chroms.items[chrom].length > INT32_MAX) GIL_CHECK(require_pixels(ctx, matrix, chrom, band));
    if (!is_plain) GIL_CHECK(gil_band_read_weights(ctx, matrix, chrom, band));
    GIL_CHECK(read_measured(ctx, matrix, chrom, band));
    if (band->stored_bias) GIL_CHECK(gil_band_check_weights(ctx, band));
    if (!is_plain) gil_band_warn(ctx, matrix, chrom, band);
    if (matrix->opened_with.thin < 1) GIL_CHECK(gil_band_rescale(ctx, band, &band->before_thinning));
    return thin_as_asked(ctx, matrix, chrom, band);
}

giloop_status gil_band_read(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, uint32_t bin_bp,
                            uint32_t width, gil_band *band)
{
    return read_band(ctx, matrix, chrom, bin_bp, width, false, band);
}

giloop_status gil_band_read_plain(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, uint32_t bin_bp,
                                  uint32_t width, gil_band *band)
{
    return read_band(ctx, matrix, chrom, bin_bp, width, true, band);
}

void gil_band_mask(gil_band *band, const gil_interval *intervals, size_t count)
{
    for (size_t k = 0; k < count; k++) {
        if (intervals[k].end <= intervals[k].start) continue;
        const int64_t end = GIL_MIN(gil_bins_in(intervals[k].end, band->bin_bp), (int64_t)band->bins);
        for (int64_t bin = GIL_MAX(intervals[k].start, 0) / band->bin_bp; bin < end; bin++) {
            blank_row_from(band, (size_t)bin, 0);
            for (int64_t d = 1; d < band->width && d <= bin; d++) band->counts[(bin - d) * band->width + d] = NAN;
        }
    }
}

static giloop_status copy_counts(giloop_context *ctx, const gil_band *band, gil_band *copy)
{
    GIL_CHECK(GIL_NEW_ALIGNED(ctx, copy->counts, gil_band_size(band)));
    memcpy(copy->counts, band->counts, gil_band_size(band) * sizeof *band->counts);
    return GILOOP_OK;
}

static giloop_status copy_floats(giloop_context *ctx, const float *values, size_t count, float **copy)
{
    GIL_CHECK(GIL_NEW(ctx, *copy, count));
    memcpy(*copy, values, count * sizeof *values);
    return GILOOP_OK;
}

giloop_status gil_band_thin(giloop_context *ctx, const gil_band *band, double keep, uint64_t seed, gil_band *thinned)
{
    *thinned = (gil_band){.bin_bp = band->bin_bp, .bins = band->bins, .width = band->width};
    if (!(keep >= 0 && keep <= 1))
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "the share of contacts to keep is %g, outside 0 to 1", keep);
    GIL_CHECK(copy_counts(ctx, band, thinned));
    if (band->stored_bias) GIL_CHECK(copy_floats(ctx, band->stored_bias, band->bins, &thinned->stored_bias));
    if (!band->expected) GIL_CHECK(gil_band_rescale(ctx, thinned, &thinned->before_thinning));
    return thin_in_place(ctx, thinned, keep, seed);
}

static gil_band part_of(const gil_band *whole, uint32_t first, uint32_t end)
{
    return (gil_band){.bin_bp = whole->bin_bp,
                      .bins = whole->bins,
                      .width = whole->width,
                      .depth = whole->depth,
                      .clump_size = whole->clump_size,
                      .first_row = first,
                      .rows_cut_off = whole->bins - end};
}

/* A bin that was masked before the fit has no bias, so the mask need not be applied again. */
static giloop_status adopt_fit(giloop_context *ctx, const gil_band *whole, gil_band *part)
{
    GIL_CHECK(copy_floats(ctx, whole->bias, whole->bins, &part->bias));
    GIL_CHECK(copy_floats(ctx, whole->expected, whole->width, &part->expected));
    GIL_CHECK(GIL_NEW(ctx, part->is_lacking, whole->width));
    memcpy(part->is_lacking, whole->is_lacking, whole->width);
    GIL_CHECK(gil_band_scale(ctx, part, whole->before_fitting));
    return gil_band_blank(ctx, part);
}

giloop_status gil_band_read_part(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom,
                                 const gil_band *whole, uint32_t first, uint32_t end, gil_band *part)
{
    *part = part_of(whole, first, end);
    if (first == end) return GILOOP_OK;
    GIL_CHECK(read_measured(ctx, matrix, chrom, part));
    if (memcmp(part->row_checks, whole->row_checks + first, (end - first) * sizeof *part->row_checks) != 0)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                        "%s does not hold the contacts that %s was prepared from; prepare it again", matrix->name,
                        matrix->chroms.items[chrom].name);
    GIL_CHECK(gil_band_scale(ctx, part, whole->before_thinning));
    GIL_CHECK(thin_as_asked(ctx, matrix, chrom, part));
    return adopt_fit(ctx, whole, part);
}

giloop_status gil_band_thin_part(giloop_context *ctx, const gil_band *part, double keep, uint64_t seed,
                                 const gil_band *thinned_whole, gil_band *thinned)
{
    *thinned = part_of(thinned_whole, part->first_row, gil_band_end_row(part));
    GIL_CHECK(copy_counts(ctx, part, thinned));
    GIL_CHECK(thin_in_place(ctx, thinned, keep, seed));
    return adopt_fit(ctx, thinned_whole, thinned);
}
