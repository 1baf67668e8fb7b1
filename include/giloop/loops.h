/** @file
 *  Calling loops. The short path is giloop_matrix_open(), giloop_loops_call() and giloop_loops_write().
 *  Coordinates are in bp, 0-based and half-open. */
#ifndef GILOOP_LOOPS_H
#define GILOOP_LOOPS_H

#include <giloop/features.h>
#include <giloop/labels.h>
#include <giloop/matrix.h>
#include <giloop/model.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Loops, in the map's order of chromosomes and then by position. Immutable. */
typedef struct giloop_loops giloop_loops;
/** Each pixel's probability of holding a loop, and the peaks among them. Immutable. */
typedef struct giloop_prediction giloop_prediction;

/** The model that is compiled into the library, as a start for fine-tuning or to save loading it in every call.
 *  @param out Yours to release with giloop_model_free(). */
GILOOP_API giloop_status giloop_loop_model_bundled(giloop_context *ctx, giloop_model **out);

/** Lets a dots or compact model run in 8 bits, as the bundled one does: runs it on a map, and keeps the range of each
 *  layer's values in the model. Further calls, on other maps, widen the ranges. Training the model, or writing to one
 * of its tensors, discards them. After a failure the model is as it was.
 *  @param features NULL to run on the map alone.
 *  @param opts     Reads "chrom", "region", "blacklist", "resolution", "check_motifs", "min_distance" and
 *                  "max_distance".
 *  @retval GILOOP_ERR_MISMATCH The model is of another preset, or the map has nothing to score. */
GILOOP_API giloop_status giloop_loop_model_quantise(giloop_context *ctx, giloop_model *model,
                                                    const giloop_matrix *matrix, const giloop_features *features,
                                                    const giloop_options *opts);

/** Finds loops, holding a few chromosomes at a time. Inputs are borrowed for the duration of the call.
 *  @param model    NULL for the bundled one.
 *  @param features NULL to call from the map alone, which a paper model cannot.
 *  @param opts     Reads "chrom", "region", "blacklist", "resolution", "resolutions", "target", "check_motifs",
 *                  "branch", "seed", "min_distance", "max_distance", "threshold", "min_ctcf", "min_fold",
 *                  "max_p_value", "max_fdr", "backend" and "precision".
 *  @param out      Yours to release with giloop_loops_free(); may outlive the inputs. NULL on failure.
 *  @retval GILOOP_ERR_MISMATCH The map has no bin size that the model takes, or no such chromosome; or the features
 *                              fit neither the model nor the map's assembly; or the model lacks the target. */
GILOOP_API giloop_status giloop_loops_call(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                                           const giloop_features *features, const giloop_options *opts,
                                           giloop_loops **out);
GILOOP_API void giloop_loops_free(giloop_loops *loops); /**< Accepts NULL. */
GILOOP_API uint64_t giloop_loops_count(const giloop_loops *loops);
/** The name of its map's chromosome number @p chrom. Borrowed from @p loops; NULL past the last. */
GILOOP_API const char *giloop_loops_chrom_name(const giloop_loops *loops, uint32_t chrom);

/** A row for each loop.
 *  - "chrom": a word, whose index is the chromosome's number in the map.
 *  - "start1", "end1", "start2", "end2": the summit's two bins.
 *  - "score": the probability of a loop here, of the kind that "target" names.
 *  - "observed", "expected": contacts at the summit.
 *  - "strand1", "strand2": 1 or -1 for the strongest CTCF motif within half a bin of the anchor; 0 for none.
 *  - "extent_start1", "extent_end1", "extent_start2", "extent_end2": the box around the pixels of the peak that
 *    reach a quarter of the summit's probability.
 *  - "ctcf": the probability of a CTCF loop within one bin of the summit; for a model that was trained on another list,
 *    of a loop of that kind.
 *  - "fold": the 3 x 3 pixels at the summit over the ring around them, each as observed over expected.
 *  - "p_value", "fdr": of the summit's contacts against its surroundings. The summit was chosen on the same contacts,
 *    so the p-value alone flatters it; the FDR allows for every pixel of the chromosome. doc/loops.md has both. */
GILOOP_API giloop_status giloop_loops_table(giloop_context *ctx, const giloop_loops *loops, giloop_table **out);
/** Copies one column of giloop_loops_table() into @p values, which holds giloop_loops_count() numbers. */
GILOOP_API giloop_status giloop_loops_column(giloop_context *ctx, const giloop_loops *loops, const char *name,
                                             double *values);
/** The loops as the list that evaluation, annotation, pile-ups and training take: each summit's midpoints and score.
 *  @param out Yours to release with giloop_labels_free(); may outlive @p loops. NULL on failure. */
GILOOP_API giloop_status giloop_loops_as_labels(giloop_context *ctx, const giloop_loops *loops, giloop_labels **out);
/** Writes BEDPE that Juicebox, IGV and HiGlass load, with the score in column 8. A path that ends in ".gz" is
 *  bgzipped, and gets a tabix index beside it: PATH.tbi, or PATH.csi for positions past 2^29 bp.
 *  @retval GILOOP_ERR_UNSUPPORTED The path ends in ".gz", and this build has no htslib. */
GILOOP_API giloop_status giloop_loops_write(giloop_context *ctx, const giloop_loops *loops, const char *path);
/** As giloop_loops_write(), in the layout that the option "format" names: "bedpe", UCSC's "interact", or WashU's
 *  "longrange".
 *  @param opts Reads "format".
 *  @retval GILOOP_ERR_MISMATCH Longrange cannot name a chromosome that has a comma or a colon. */
GILOOP_API giloop_status giloop_loops_write_as(giloop_context *ctx, const giloop_loops *loops, const char *path,
                                               const giloop_options *opts);

/** As giloop_loops_call(), at one resolution, but keeps every pixel above "min_score" and every peak.
 *  @param opts Reads "chrom", "region", "blacklist", "resolution", "resolutions", "target", "check_motifs", "branch",
 *              "seed", "min_distance", "max_distance", "threshold", "min_ctcf", "min_fold", "max_p_value", "max_fdr",
 *              "backend", "precision" and "min_score".
 *  @param out Yours to release with giloop_prediction_free(). NULL on failure. */
GILOOP_API giloop_status giloop_predict(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                                        const giloop_features *features, const giloop_options *opts,
                                        giloop_prediction **out);
GILOOP_API void giloop_prediction_free(giloop_prediction *prediction); /**< Accepts NULL. */
GILOOP_API uint32_t giloop_prediction_resolution(const giloop_prediction *prediction);
/** The peaks that pass the filters of giloop_loops_call(); those unset are as giloop_predict() had them. A lower
 *  threshold only ever adds loops.
 *  @param opts Reads "threshold", "min_ctcf", "min_fold", "max_p_value" and "max_fdr". */
GILOOP_API giloop_status giloop_prediction_loops(giloop_context *ctx, const giloop_prediction *prediction,
                                                 const giloop_options *opts, giloop_loops **out);
/** The pixels of the map's chromosome @p chrom, by row and then column. The arrays are borrowed while the prediction
 *  lives; @p rows and @p columns are bins. Returns their length. */
GILOOP_API uint64_t giloop_prediction_pixels(const giloop_prediction *prediction, uint32_t chrom, const uint32_t **rows,
                                             const uint32_t **columns, const float **probabilities);
/** The same pixels as a table of "row", "column" and "score". */
GILOOP_API giloop_status giloop_prediction_table(giloop_context *ctx, const giloop_prediction *prediction,
                                                 uint32_t chrom, giloop_table **out);
/** Writes the pixels as BEDPE, with the probability in column 8. */
GILOOP_API giloop_status giloop_prediction_write(giloop_context *ctx, const giloop_prediction *prediction,
                                                 const char *path);

#ifdef __cplusplus
}
#endif
#endif
