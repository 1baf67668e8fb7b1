/* One chromosome's contacts near the diagonal, and what is estimated from them alone. */
#ifndef GIL_MATRIX_BAND_H
#define GIL_MATRIX_BAND_H

#include "genome/intervals.h"

#include <giloop/matrix.h>

#include <math.h>

/* How values were brought to the scale of counts. */
typedef struct {
    double unit;     /* The worth of one contact; 0 where they were counts already. */
    bool is_rounded; /* They were counts times a constant. */
} gil_scaling;

/* Start from zeros, and free it even when a call fails. */
typedef struct {
    uint32_t bin_bp, bins, width;
    float clump_size; /* The contacts that count as one independent contact; 0 if each does, or it was not measured. */
    float *counts;    /* Pixel (i, i + d) is counts[i * width + d]. NaN: not measured, or past the end. */
    float *stored_bias; /* The file's weights, if "balance" asked for them; gil_band_fit() then fits no others. */

    /* Set by gil_band_fit(): pixel (i, i + d) is expected to hold bias[i] * bias[i + d] * expected[d]. */
    float *bias;     /* Per bin, centred on 1. NaN for a masked bin, all of whose pixels are NaN too. */
    float *expected; /* Per diagonal; always positive and finite. */
    double depth;    /* Contacts 50 kb to 1 Mb apart, per Mb of usable bins; 0 if no bin is usable. */

    /* With the fit, all that it takes to treat some rows as the whole was treated. */
    uint8_t *is_lacking; /* Per diagonal. */
    gil_scaling before_thinning, before_fitting;
    uint32_t *row_checks; /* Checksums of the rows as they were read; 0 for a row without contacts. */
    uint32_t weights_check;

    /* Both are 0, except in a part of a band, whose counts start at `first_row`. Its fit is that of the whole. */
    uint32_t first_row, rows_cut_off;

    /* What gil_band_warn() tells. */
    bool lacks_weights, doubts_weights;
    uint64_t past_end;
} gil_band;

void gil_band_free(gil_band *band);

/* Reads diagonals 0 to width - 1 at `bin_bp`, coarsening a stored resolution that divides it. */
giloop_status gil_band_read(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, uint32_t bin_bp,
                            uint32_t width, gil_band *band);
/* The same, without stored weights and without warnings. */
giloop_status gil_band_read_plain(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, uint32_t bin_bp,
                                  uint32_t width, gil_band *band);
/* Drops the stored weights if they make the rows less even than they were. */
giloop_status gil_band_check_weights(giloop_context *ctx, gil_band *band);
/* Logs what was amiss in reading. gil_band_read() does so itself, unless it runs on a worker. */
void gil_band_warn(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, const gil_band *band);
/* Masks every bin that overlaps an interval. Call it before gil_band_fit(). */
void gil_band_mask(gil_band *band, const gil_interval *intervals, size_t count);
/* Masks unusable bins, brings values that are not counts to the scale of counts, and sets bias, expected and depth.
 * Diagonals that the map wholly lacks become NaN. Bias, depth and the first 2 Mb of expected rest on the first 2 Mb
 * (and 16 diagonals), so a band wider than that gives the same ones. */
giloop_status gil_band_fit(giloop_context *ctx, gil_band *band);
/* An unfitted copy in which each contact stays with chance `keep`. Fractions of a count are rounded at random. */
giloop_status gil_band_thin(giloop_context *ctx, const gil_band *band, double keep, uint64_t seed, gil_band *thinned);

/* Rows `first` to `end` - 1 of the fitted band `whole`, to the bit. The counts of `whole` are not needed.
 * GILOOP_ERR_MISMATCH if the map no longer holds the rows that `whole` was read from. */
giloop_status gil_band_read_part(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom,
                                 const gil_band *whole, uint32_t first, uint32_t end, gil_band *part);
/* The same rows of `thinned_whole`, which gil_band_thin() and gil_band_fit() made of that part's whole. */
giloop_status gil_band_thin_part(giloop_context *ctx, const gil_band *part, double keep, uint64_t seed,
                                 const gil_band *thinned_whole, gil_band *thinned);
/* Sets `stored_bias` and `weights_check` alone, in a band that has its size. */
giloop_status gil_band_read_weights(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, gil_band *band);

/* About 12 M cis pairs: as far as training thins a map. Below it, noise passes for loops. */
enum { GIL_LEAST_DEPTH = 1500 };
/* The cis pairs of a human genome sequenced to this depth: the usual way to state one. */
double gil_depth_as_cis_pairs(double depth);

const gil_chroms *gil_matrix_chroms(const giloop_matrix *matrix);
bool gil_matrix_lengths_are_exact(const giloop_matrix *matrix);
/* The bin size that "resolution" asked for when the map was opened; 0 if none was. */
uint32_t gil_matrix_asked_bin(const giloop_matrix *matrix);
/* What a band depends on besides the pixels, and how those are come by. */
typedef struct {
    const gil_intervals *measured;
    const char *balance;
    double keep;
    uint64_t seed;
    uint64_t signature; /* Of the file's index, where that alone tells one map from another; else 0. */
    bool calls_host;    /* Its callback is best kept on the host's own thread. */
} gil_reading;
gil_reading gil_matrix_reading(const giloop_matrix *matrix);
/* Checks that the map has the chromosome and offers the bin size. */
giloop_status gil_matrix_bins(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, uint32_t bin_bp,
                              uint32_t *bins);
/* The same map, of which every selection takes only one chromosome. It borrows from `matrix`; release it with free().
 */
giloop_status gil_matrix_narrow(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom,
                                giloop_matrix **narrow);
/* Whether gil_band_read() can give this bin size. */
bool gil_matrix_offers(const giloop_matrix *matrix, uint32_t bin_bp);
/* The same as a status, whose message lists the stored resolutions. */
giloop_status gil_matrix_require_bin(giloop_context *ctx, const giloop_matrix *matrix, uint32_t bin_bp);
/* The stored resolutions, finest first; at least one. */
const uint32_t *gil_matrix_resolutions(const giloop_matrix *matrix, size_t *count);

static inline bool gil_bin_is_usable(const gil_band *band, int64_t bin)
{
    return bin >= 0 && bin < band->bins && !isnan(band->bias[bin]);
}

static inline uint32_t gil_band_end_row(const gil_band *band)
{
    return band->bins - band->rows_cut_off;
}

static inline size_t gil_band_size(const gil_band *band)
{
    return (size_t)(gil_band_end_row(band) - band->first_row) * band->width;
}

/* Where a row starts, in the counts and in anything laid out as they are. */
static inline size_t gil_band_row(const gil_band *band, int64_t row)
{
    return (size_t)(row - band->first_row) * band->width;
}

static inline bool gil_band_holds(const gil_band *band, int64_t row, int64_t distance)
{
    return row >= band->first_row && row < gil_band_end_row(band) && distance >= 0 && distance < band->width;
}

static inline float gil_independent_share(const gil_band *band)
{
    return band->clump_size > 1 ? 1 / band->clump_size : 1;
}

/* NaN where there is no measured pixel. The bins may come in either order. */
static inline float gil_count_at(const gil_band *band, int64_t a, int64_t b)
{
    const int64_t row = GIL_MIN(a, b), distance = GIL_MAX(a, b) - row;
    return gil_band_holds(band, row, distance) ? band->counts[gil_band_row(band, row) + distance] : NAN;
}

static inline float gil_expected_at(const gil_band *band, int64_t a, int64_t b)
{
    return band->bias[a] * band->bias[b] * band->expected[a < b ? b - a : a - b];
}

giloop_status gil_require_band_kind(giloop_context *ctx, int32_t kind);
/* A pixel of the band, with row <= column, as a GILOOP_BAND_ kind. */
static inline float gil_value_at(const gil_band *band, int32_t kind, int64_t row, int64_t column)
{
    const float count = band->counts[gil_band_row(band, row) + (column - row)];
    if (kind == GILOOP_BAND_COUNTS || column >= band->bins) return count;
    return count /
           (kind == GILOOP_BAND_BALANCED ? band->bias[row] * band->bias[column] : gil_expected_at(band, row, column));
}

#endif
