/** @file
 *  Lists of known loops: labels to train on, or another caller's results to judge. */
#ifndef GILOOP_LABELS_H
#define GILOOP_LABELS_H

#include <giloop/options.h>
#include <giloop/table.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Loops within chromosomes, each as the midpoints of its anchors (bp, 0-based, left <= right) and a score, sorted by
 *  chromosome, left and right. Immutable; threads may share it. */
typedef struct giloop_labels giloop_labels;

/** Reads BEDPE in any common dialect, UCSC interact or WashU longrange; plain or gzipped. Rows that join two
 *  chromosomes are dropped. Higher scores are better: an FDR or p-value is negated. The score is NaN where the file has
 * none.
 *  @param opts Reads "score_column" and "lower_is_better". doc/features.md says how the column is found without them.
 *  @param out  Yours to release with giloop_labels_free(). NULL on failure.
 *  @retval GILOOP_ERR_FORMAT A row is malformed; the message names its line. */
GILOOP_API giloop_status giloop_labels_read(giloop_context *ctx, const char *path, const giloop_options *opts,
                                            giloop_labels **out);

/** Copies @p count loops. Loop i lies on chrom_names[chrom[i]] and joins left[i] to right[i], in either order.
 *  @param score NULL for no scores. */
GILOOP_API giloop_status giloop_labels_from_arrays(giloop_context *ctx, uint32_t chrom_count,
                                                   const char *const *chrom_names, uint64_t count,
                                                   const uint32_t *chrom, const int64_t *left, const int64_t *right,
                                                   const double *score, giloop_labels **out);

GILOOP_API void giloop_labels_free(giloop_labels *labels); /**< Accepts NULL. */

GILOOP_API uint64_t giloop_labels_count(const giloop_labels *labels);
/** The chromosomes that have loops, in the order first met. */
GILOOP_API uint32_t giloop_labels_chrom_count(const giloop_labels *labels);
/** Borrowed from @p labels; NULL past the last. */
GILOOP_API const char *giloop_labels_chrom_name(const giloop_labels *labels, uint32_t chrom);
/** A row for each loop, with the columns "chrom", "left", "right" and "score". */
GILOOP_API giloop_status giloop_labels_table(giloop_context *ctx, const giloop_labels *labels, giloop_table **out);
/** Fills each array that is not NULL with giloop_labels_count() values. */
GILOOP_API void giloop_labels_arrays(const giloop_labels *labels, uint32_t *chrom, int64_t *left, int64_t *right,
                                     double *score);

#ifdef __cplusplus
}
#endif
#endif
