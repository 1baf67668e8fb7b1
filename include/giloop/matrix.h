/** @file
 *  Contact maps: opening them, and reading them back as flat arrays. doc/maps.md describes the formats.
 *
 *  Chromosomes are numbered from 0 in the map's order. Bin i covers bp i * bin_bp to (i + 1) * bin_bp, 0-based and
 *  half-open, so a chromosome has ceil(length / bin_bp) bins. A call that takes @p bin_bp accepts any multiple of a
 *  stored resolution, and adds the stored bins up. */
#ifndef GILOOP_MATRIX_H
#define GILOOP_MATRIX_H

#include <giloop/options.h>
#include <giloop/table.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Immutable; threads may share it. A binary file stays open, and is read one chromosome at a time, on demand. */
typedef struct giloop_matrix giloop_matrix;

/** Open a map. Its format is found from its content.
 *  @param path A file, or a cooler URI such as "a.mcool::/resolutions/10000".
 *  @param opts Reads "resolution", "measured", "balance", "thin", "seed", "chrom", "region", "blacklist",
 *              "chrom_sizes", "bins" and "pool". The map must be able to give "resolution". With "measured", a pixel is
 *              missing unless both its bins lie in one of those regions. "chrom" also names a text map that does not
 *              name its chromosome, and "chrom_sizes" gives a text map exact lengths.
 *  @param out  Yours to release with giloop_matrix_free(). NULL on failure.
 *  @retval GILOOP_ERR_MISMATCH The map cannot give "resolution"; the message lists what it stores. */
GILOOP_API giloop_status giloop_matrix_open(giloop_context *ctx, const char *path, const giloop_options *opts,
                                            giloop_matrix **out);

/** Fills @p bytes with exactly @p size bytes from @p offset and returns 0, or returns a code of its own, such as an
 *  HTTP status, which the message repeats. It must be safe to call from any thread, and from several at once. */
typedef int32_t (*giloop_read_fn)(void *user, uint64_t offset, uint64_t size, void *bytes);
/** As giloop_matrix_open(), for a .hic file of @p size bytes that the host reads, such as by HTTP ranges.
 *  @param name Stands for the file in messages.
 *  @param user Must stay valid until the matrix is freed.
 *  @param opts Reads "resolution", "measured", "balance", "thin", "seed", "chrom", "region" and "blacklist". */
GILOOP_API giloop_status giloop_matrix_open_callbacks(giloop_context *ctx, const char *name, giloop_read_fn read,
                                                      void *user, uint64_t size, const giloop_options *opts,
                                                      giloop_matrix **out);

/** The sum of @p count maps of one assembly, such as replicates. Each is opened as by giloop_matrix_open(), and
 *  chromosomes are matched by name. Give raw counts: values are added as they are.
 *  @param opts Reads "resolution", "measured", "balance", "thin", "seed", "chrom", "region", "blacklist",
 *              "chrom_sizes", "bins" and "pool". */
GILOOP_API giloop_status giloop_matrix_open_sum(giloop_context *ctx, const char *const *paths, uint32_t count,
                                                const giloop_options *opts, giloop_matrix **out);

/** A map from a copy of the host's cis pixels, in any order. Pixel k lies on chromosome chroms[k], in its bins rows[k]
 *  and columns[k]. Pixels that repeat add up. One below the diagonal counts only if its mirror image is not given, so
 *  either triangle or both will do. A NaN value means "not measured".
 *  @param lengths In bp, one for each of the @p names.
 *  @param chroms  May be NULL if there is one chromosome.
 *  @param opts    Reads "resolution", "measured", "balance", "thin", "seed", "chrom", "region" and "blacklist". */
GILOOP_API giloop_status giloop_matrix_from_arrays(giloop_context *ctx, uint32_t chrom_count, const char *const *names,
                                                   const int64_t *lengths, uint32_t bin_bp, uint64_t count,
                                                   const uint32_t *chroms, const uint32_t *rows,
                                                   const uint32_t *columns, const double *values,
                                                   const giloop_options *opts, giloop_matrix **out);

GILOOP_API void giloop_matrix_free(giloop_matrix *matrix); /**< Accepts NULL. */

/** A few words, such as "hic version 9". Strings are borrowed from the matrix. */
GILOOP_API const char *giloop_matrix_format(const giloop_matrix *matrix);
GILOOP_API uint32_t giloop_matrix_chrom_count(const giloop_matrix *matrix);
/** NULL past the last chromosome. */
GILOOP_API const char *giloop_matrix_chrom_name(const giloop_matrix *matrix, uint32_t chrom);
/** In bp. Where a text map does not state it, the end of its last bin. 0 past the last chromosome. */
GILOOP_API int64_t giloop_matrix_chrom_length(const giloop_matrix *matrix, uint32_t chrom);
/** Finds a name, with or without "chr".
 *  @retval GILOOP_ERR_MISMATCH There is none; the message lists the map's names. */
GILOOP_API giloop_status giloop_matrix_find_chrom(giloop_context *ctx, const giloop_matrix *matrix, const char *name,
                                                  uint32_t *chrom);
GILOOP_API uint32_t giloop_matrix_resolution_count(const giloop_matrix *matrix);
/** A stored bin size in bp, finest first; 0 past the last. */
GILOOP_API uint32_t giloop_matrix_resolution(const giloop_matrix *matrix, uint32_t index);
/** The "resolution" that the map was opened with, else its finest. */
GILOOP_API uint32_t giloop_matrix_default_resolution(const giloop_matrix *matrix);

/* The map as loop calling sees it. "measured", "balance", "thin" and "blacklist" apply to these calls. */

enum {
    GILOOP_BAND_COUNTS = 0,       /**< Values that were not counts are brought to the scale of counts. */
    GILOOP_BAND_BALANCED = 1,     /**< Counts over the biases of their two bins. */
    GILOOP_BAND_OVER_EXPECTED = 2 /**< Those over the expected value of their diagonal. */
};
/** Diagonals 0 to @p width - 1 of a chromosome, with the fit counts(i, i + d) ~ bias[i] * bias[i + d] * expected[d].
 *  Each of the three arrays may be NULL.
 *  @param values   bins x width: pixel (i, i + d) is values[i * width + d]. NaN where missing, masked or past the end.
 *  @param bias     One per bin, with median 1; NaN for a masked bin.
 *  @param expected One per diagonal. */
GILOOP_API giloop_status giloop_matrix_band(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom,
                                            uint32_t bin_bp, uint32_t width, int32_t kind, float *values, float *bias,
                                            float *expected);
/** Contacts 50 kb to 1 Mb apart, per Mb of the chromosome's usable bins; 0 if it has none. */
GILOOP_API giloop_status giloop_matrix_depth(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom,
                                             uint32_t bin_bp, double *depth);
/** Roughly the cis pairs of a human genome sequenced to this depth. */
GILOOP_API double giloop_depth_as_cis_pairs(double depth);

/* The map as it is stored. Weights are always divisors here: a balanced value is count / (w[i] * w[j]). */

/** A chromosome's stored pixels with row <= column, and their sum; NaN pixels are left out. Outputs may be NULL.
 *  @param past_end Stored pixels beyond the chromosome's length, which no call reads. */
GILOOP_API giloop_status giloop_matrix_totals(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom,
                                              uint32_t bin_bp, uint64_t *pixels, double *sum, uint64_t *past_end);
/** Fills @p values, @p rows x @p columns and row-major, with the stored values of a rectangle of bins on either side of
 *  the diagonal; 0 where none is stored. Only the rows under it are read, so a browser can draw it at once. */
GILOOP_API giloop_status giloop_matrix_counts(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom,
                                              uint32_t bin_bp, uint32_t first_row, uint32_t rows, uint32_t first_column,
                                              uint32_t columns, float *values);
/** Stored weights, such as "weight" or "KR", of a stored resolution; multiplicative ones are inverted.
 *  @param divisors One per bin; NaN for a masked bin, and throughout if the file lacks them for this chromosome.
 *  @retval GILOOP_ERR_MISMATCH The file has no weights of that name; the message lists those it has. */
GILOOP_API giloop_status giloop_matrix_weights(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom,
                                               uint32_t bin_bp, const char *name, double *divisors);
/** The expected values that a .hic file or a Rao dump has for the named @p weights, or for raw counts if that is NULL.
 *  @param expected One per diagonal, as many as there are bins. */
GILOOP_API giloop_status giloop_matrix_expected(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom,
                                                uint32_t bin_bp, const char *weights, double *expected);

typedef struct giloop_pixels giloop_pixels;
/** A chromosome's stored pixels with 0 <= column - row < @p width (0 for all), sorted by row and column.
 *  @param divisors NULL, or one per bin, to balance the values by.
 *  @param expected NULL, or one per diagonal read, to divide the values by.
 *  @param out      Yours to release with giloop_pixels_free(); may outlive the matrix. NULL on failure. */
GILOOP_API giloop_status giloop_matrix_pixels(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom,
                                              uint32_t bin_bp, uint32_t width, const double *divisors,
                                              const double *expected, giloop_pixels **out);
GILOOP_API void giloop_pixels_free(giloop_pixels *pixels); /**< Accepts NULL. */
GILOOP_API uint64_t giloop_pixels_count(const giloop_pixels *pixels);
/** A row for each pixel, with the columns "row", "column" and "value". */
GILOOP_API giloop_status giloop_pixels_table(giloop_context *ctx, const giloop_pixels *pixels, giloop_table **out);
/** The three arrays are borrowed from @p pixels. */
GILOOP_API const uint32_t *giloop_pixels_rows(const giloop_pixels *pixels);
GILOOP_API const uint32_t *giloop_pixels_columns(const giloop_pixels *pixels);
GILOOP_API const double *giloop_pixels_values(const giloop_pixels *pixels);

/** Juicer's KR vector: rows of equal sum over all cis pixels, and the total unchanged. As in Juicer, the faintest bins
 *  are left out if it does not converge with them.
 *  @param divisors One per bin; NaN for a bin left out.
 *  @retval GILOOP_ERR_NUMERIC It does not converge even without the faintest tenth. */
GILOOP_API giloop_status giloop_matrix_balance_kr(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom,
                                                  uint32_t bin_bp, double *divisors);
/** ICE with cooler's default settings: balanced rows sum to about 1. It holds every pixel in memory, at 16 bytes each,
 *  and logs a warning if 200 rounds do not converge.
 *  @param cis_only Nonzero balances each chromosome alone. Zero needs a stored resolution of a .hic or cooler file.
 *  @param divisors One per bin of every chromosome in turn: the reciprocals of cooler's weights. NaN where masked. */
GILOOP_API giloop_status giloop_matrix_balance_ice(giloop_context *ctx, const giloop_matrix *matrix, uint32_t bin_bp,
                                                   int32_t cis_only, double *divisors);

/** Writes the cis pixels as a .cool, without weights. It holds one chromosome in memory at a time.
 *  @retval GILOOP_ERR_UNSUPPORTED This build has no HDF5. */
GILOOP_API giloop_status giloop_matrix_write_cooler(giloop_context *ctx, const giloop_matrix *matrix, uint32_t bin_bp,
                                                    const char *path);

#ifdef __cplusplus
}
#endif
#endif
