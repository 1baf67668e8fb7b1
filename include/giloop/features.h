/** @file
 *  What the sequence says about each place in a genome: oriented motif hits, and optionally k-mer frequencies. */
#ifndef GILOOP_FEATURES_H
#define GILOOP_FEATURES_H

#include <giloop/options.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Hits are kept by position, and so serve maps of any resolution. Immutable; threads may share it.
 *  Every call that makes one leaves it in @p out, yours to release with giloop_features_free(); NULL on failure. */
typedef struct giloop_features giloop_features;

/** Reads motif hits, plain or gzipped: BED with the motif's name, a score and the strand in columns 4 to 6, JASPAR's
 *  genome tracks, or FIMO's table. The score may be -log10 p, p, or JASPAR's -100 log10 p. A file with one motif is
 *  taken for CTCF.
 *  @param opts Reads "motif_p" and "hit_score". Hits weaker than "motif_p" are dropped.
 *  @retval GILOOP_ERR_FORMAT A row is malformed or has no strand, or the scores are not clearly p-values. */
GILOOP_API giloop_status giloop_features_read_hits(giloop_context *ctx, const char *path, const giloop_options *opts,
                                                   giloop_features **out);

/** Finds motif hits in a genome: FASTA (plain, gzip or BGZF) or .2bit. Soft-masked bases count; words with any other
 *  letter do not. Scores and p-values are FIMO's, against the background that "motif_background" names.
 *  @param motif_path JASPAR, .pfm or MEME; at most 4096 motifs of 2 to 64 bp. NULL for the built-in CTCF motif (JASPAR
 *                    MA0139.1, CC BY 4.0), which by default is scored as the bundled model expects.
 *  @param opts Reads "chrom", "motif_p", "motif_background", "motif_strands", "resolution" and "kmers". K-mers are
 *              counted at "resolution" (10 kb if unset), and serve it and its multiples.
 *  @retval GILOOP_ERR_MISMATCH The genome lacks a chromosome that "chrom" names. */
GILOOP_API giloop_status giloop_features_scan(giloop_context *ctx, const char *genome_path, const char *motif_path,
                                              const giloop_options *opts, giloop_features **out);
/** As giloop_features_scan(), but a model's @p recipe, not the option "kmers", says whether to count k-mers.
 *  @param opts Reads "chrom", "motif_p", "motif_background", "motif_strands" and "resolution". */
GILOOP_API giloop_status giloop_features_scan_for(giloop_context *ctx, const char *recipe, const char *genome_path,
                                                  const char *motif_path, const giloop_options *opts,
                                                  giloop_features **out);

/** Copies @p count hits of one motif, which is taken for CTCF. Hit i lies on chrom_names[chrom[i]].
 *  @param position   Of the motif's middle, in bp from 0.
 *  @param strength   -log10 p. Every hit is kept.
 *  @param is_reverse Nonzero for the minus strand. */
GILOOP_API giloop_status giloop_features_from_hits(giloop_context *ctx, uint32_t chrom_count,
                                                   const char *const *chrom_names, uint64_t count,
                                                   const uint32_t *chrom, const int64_t *position,
                                                   const float *strength, const uint8_t *is_reverse,
                                                   giloop_features **out);

/** Stores everything, in a compressed and checksummed file. An old file stays whole if this fails. */
GILOOP_API giloop_status giloop_features_save(giloop_context *ctx, const giloop_features *features, const char *path);
GILOOP_API giloop_status giloop_features_load(giloop_context *ctx, const char *path, giloop_features **out);
/** giloop_features_load() or giloop_features_read_hits(), whichever the file's content calls for.
 *  @param opts Reads "motif_p" and "hit_score". */
GILOOP_API giloop_status giloop_features_open(giloop_context *ctx, const char *path, const giloop_options *opts,
                                              giloop_features **out);
/** Writes BED: chrom, start, end, motif, -log10 p, strand. An old file stays whole if this fails. */
GILOOP_API giloop_status giloop_features_write_hits(giloop_context *ctx, const giloop_features *features,
                                                    const char *path);

GILOOP_API void giloop_features_free(giloop_features *features); /**< Accepts NULL. */

/** What the table's columns are, such as "kmers=3,4 motifs=CTCF,YY1". Like the names below, it is borrowed. */
GILOOP_API const char *giloop_features_recipe(const giloop_features *features);
GILOOP_API uint32_t giloop_features_chrom_count(const giloop_features *features);
GILOOP_API const char *giloop_features_chrom_name(const giloop_features *features, uint32_t chrom); /**< Or NULL. */
/** In bp; 0 unless a genome was scanned. */
GILOOP_API int64_t giloop_features_chrom_length(const giloop_features *features, uint32_t chrom);
/** Motifs are numbered in the byte order of their names. */
GILOOP_API uint32_t giloop_features_motif_count(const giloop_features *features);
GILOOP_API const char *giloop_features_motif_name(const giloop_features *features, uint32_t motif); /**< Or NULL. */

/** The hits on one chromosome, named with or without "chr"; 0 for an unknown one. */
GILOOP_API uint64_t giloop_features_hit_count(const giloop_features *features, const char *chrom);
/** Fills each array that is not NULL with giloop_features_hit_count() values, in order of position. Units are those of
 *  giloop_features_from_hits(). */
GILOOP_API void giloop_features_hits(const giloop_features *features, const char *chrom, int64_t *position,
                                     float *strength, uint8_t *is_reverse, uint32_t *motif);

GILOOP_API uint32_t giloop_features_columns(const giloop_features *features);
/** Fills @p table, row-major, @p bins x giloop_features_columns(), from the start of the chromosome. With k-mers a row
 *  starts with the frequencies of AAA to TTT and of AAAA to TTTT; then each motif has its counts of hits with
 *  p < 1e-6 on the plus and on the minus strand.
 *  @retval GILOOP_ERR_MISMATCH The chromosome is unknown, or k-mers were counted in bins that do not divide @p bin_bp.
 */
GILOOP_API giloop_status giloop_features_table(giloop_context *ctx, const giloop_features *features, const char *chrom,
                                               uint32_t bin_bp, uint32_t bins, float *table);

#ifdef __cplusplus
}
#endif
#endif
