/** @file
 *  Calling and recognising topologically associating domains. The short path is giloop_matrix_open(),
 *  giloop_domains_call() and giloop_domains_write(). Coordinates are in bp, 0-based and half-open.
 *  doc/domains.md is the guide. */
#ifndef GILOOP_DOMAINS_H
#define GILOOP_DOMAINS_H

#include <giloop/matrix.h>
#include <giloop/model.h>
#include <giloop/table.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Called domains, known ones, or any other regions; by chromosome and start, each before those that it holds.
 *  Immutable; threads may share it. */
typedef struct giloop_domains giloop_domains;

/** The model that is compiled into the library, as a start for fine-tuning or to save loading it in every call.
 *  @param out Yours to release with giloop_model_free(). */
GILOOP_API giloop_status giloop_domain_model_bundled(giloop_context *ctx, giloop_model **out);
/** The published SE-FCN, trained on human maps and compiled into the library too. It serves the TADL caller and
 *  activation maps; for finding domains, the other is better and far faster.
 *  @param out Yours to release with giloop_model_free(). */
GILOOP_API giloop_status giloop_domain_model_bundled_se_fcn(giloop_context *ctx, giloop_model **out);

/** Finds domains, their boundaries and a boundary track. The default caller keeps only domains whose ends are
 *  significantly insulated, so a map without structure gives none.
 *  @param model NULL for the bundled one.
 *  @param opts  Reads "chrom", "region", "blacklist", "resolution", "caller", "max_size", "max_level", "strictness",
 *               "backend" and "precision".
 *  @param out   Yours to release with giloop_domains_free(); may outlive the inputs. NULL on failure.
 *  @retval GILOOP_ERR_MISMATCH The model is not one of domains, or the map has no bin size from 1 to 50 kb, or no
 *                              such chromosome. */
GILOOP_API giloop_status giloop_domains_call(giloop_context *ctx, const giloop_model *model,
                                             const giloop_matrix *matrix, const giloop_options *opts,
                                             giloop_domains **out);

/** A copy of @p regions in which each score is the probability that the region is a domain. It is NaN for a region
 *  that is under 3 bins or over "max_size" long, off the map, or less than half measured.
 *  @param model NULL for the bundled one.
 *  @param opts  Reads "chrom", "blacklist", "resolution", "max_size", "backend" and "precision".
 *  @retval GILOOP_ERR_MISMATCH No region lies on a chromosome of the map. */
GILOOP_API giloop_status giloop_domains_classify(giloop_context *ctx, const giloop_model *model,
                                                 const giloop_matrix *matrix, const giloop_domains *regions,
                                                 const giloop_options *opts, giloop_domains **out);

enum { GILOOP_CROP_SIDE = 60 };
/** The class activation maps of one region, by an se-fcn or se-resnet model. The mean of a map, plus the class's
 *  bias, is the class's logit.
 *  @param model NULL for the bundled SE-FCN.
 *  @param opts Reads "region", "blacklist", "resolution", "max_size", "backend" and "precision". "region" must name one
 *              region.
 *  @param maps Receives 2 x GILOOP_CROP_SIDE x GILOOP_CROP_SIDE values, row-major: not a domain, and then a domain. */
GILOOP_API giloop_status giloop_domain_activation(giloop_context *ctx, const giloop_model *model,
                                                  const giloop_matrix *matrix, const giloop_options *opts, float *maps);

/** Reads the first three columns of a BED-like file, such as an Arrowhead list; plain or gzipped. Scores are NaN.
 *  @param out Yours to release with giloop_domains_free(). NULL on failure. */
GILOOP_API giloop_status giloop_domains_read(giloop_context *ctx, const char *path, giloop_domains **out);
/** Copies @p count regions, in any order. Region i lies on chrom_names[chrom[i]], from start[i] to end[i]. */
GILOOP_API giloop_status giloop_domains_from_arrays(giloop_context *ctx, uint32_t chrom_count,
                                                    const char *const *chrom_names, uint64_t count,
                                                    const uint32_t *chrom, const int64_t *start, const int64_t *end,
                                                    giloop_domains **out);
GILOOP_API void giloop_domains_free(giloop_domains *domains); /**< Accepts NULL. */

/** Called domains have the chromosomes of their map. Borrowed from @p domains; NULL past the last. */
GILOOP_API const char *giloop_domains_chrom_name(const giloop_domains *domains, uint32_t chrom);
/** The bin size that they were called at; 0 for a list that was not called. */
GILOOP_API uint32_t giloop_domains_resolution(const giloop_domains *domains);

/** The three tables of a call. Other lists have only the first, and TADL makes no track. */
enum {
    GILOOP_DOMAINS = 0,    /**< The score is the probability of the domain. Level 1 is outermost. */
    GILOOP_BOUNDARIES = 1, /**< One bin's width around each end of a domain. The score is its strength, the
                                probability of a boundary within a bin; the level is that of its outermost domain. */
    GILOOP_TRACK = 2       /**< Each measured bin, with the probability of a boundary in it. The level is 0. */
};
GILOOP_API uint64_t giloop_domains_count(const giloop_domains *domains, int32_t table);
/** One of the three, with the columns "chrom", "start", "end", "score", "level", "insulation" and "p_value". The last
 *  two are NaN except for a boundary with measured contacts across it. Its insulation is the log2 of those over the
 *  contacts beside it, so lower is stronger; the p-value tests that ratio. */
GILOOP_API giloop_status giloop_domains_table(giloop_context *ctx, const giloop_domains *domains, int32_t table,
                                              giloop_table **out);
/** Copies one column of giloop_domains_table() into @p values, which holds giloop_domains_count() numbers. */
GILOOP_API giloop_status giloop_domains_column(giloop_context *ctx, const giloop_domains *domains, int32_t table,
                                               const char *name, double *values);
/** Writes domains or boundaries as BED (chrom, start, end, name, score, strand, level), and the track as bedGraph.
 *  Boundaries also have their insulation and p-value. */
GILOOP_API giloop_status giloop_domains_write(giloop_context *ctx, const giloop_domains *domains, int32_t table,
                                              const char *path);
/** The same, but domains and boundaries as the BED6 that UCSC's custom tracks and bedToBigBed take. The score is 1000
 *  times the probability, or 0 for none, and the name ends with the level. */
GILOOP_API giloop_status giloop_domains_write_ucsc(giloop_context *ctx, const giloop_domains *domains, int32_t table,
                                                   const char *path);
/** Writes each domain as both anchors of a BEDPE row, which Juicebox and HiGlass draw as a square. */
GILOOP_API giloop_status giloop_domains_write_bedpe(giloop_context *ctx, const giloop_domains *domains,
                                                    const char *path);

/** Scores any caller's domains on the chromosomes that @p called has rows on. Ends within "tolerance" of each other
 *  count as one boundary, and each boundary or domain is matched once. The metrics are:
 *  - "boundaries", "reference_boundaries", and their "precision", "recall" and "f1".
 *  - "domains", "reference_domains", and "domain_f1", for which both ends must match.
 *  @param opts Reads "chrom", "region", "tolerance" and "max_level". "max_level" applies to @p called. Rows count if
 *              they lie wholly inside the chosen regions.
 *  @param out  Yours to release with giloop_figures_free(). NULL on failure.
 *  @retval GILOOP_ERR_MISMATCH The lists share no chromosome. */
GILOOP_API giloop_status giloop_domains_evaluate(giloop_context *ctx, const giloop_domains *called,
                                                 const giloop_domains *reference, const giloop_options *opts,
                                                 giloop_figures **out);

/** How the ends of domains agree with peaks, such as those of CTCF, on the chromosomes that @p called has rows on.
 *  Both are taken to bins: the bin that an end falls in, and that of a peak's middle. The metrics are:
 *  - "boundary_bins", "peak_bins".
 *  - "exact_matches": boundary bins with a peak; "exact_precision" and "exact_recall".
 *  - "extended_matches", "extended_precision", "extended_recall": the same within one bin.
 *  @param opts Reads "chrom", "region", "resolution" and "max_level". Unset, "resolution" is the one called at, or else
 *              40 kb. */
GILOOP_API giloop_status giloop_domains_match_peaks(giloop_context *ctx, const giloop_domains *called,
                                                    const giloop_domains *peaks, const giloop_options *opts,
                                                    giloop_figures **out);

#ifdef __cplusplus
}
#endif
#endif
