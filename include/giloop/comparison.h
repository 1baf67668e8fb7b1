/** @file
 *  Which loops and boundaries differ between two samples, or two groups of replicates. doc/comparing.md gives the
 *  method and its limits.
 *
 *  Both calls take @p maps, which holds the @p first_count maps of group 1 and then the @p second_count of group 2:
 *  raw counts of one assembly, at most 256 in all. Only the chromosomes that all have are compared. The result has a
 *  row for each loop or boundary, by position, and giloop_table_write() makes of it a file that viewers load. It has:
 *  - "name": the word "stronger" or "weaker", for group 2 against group 1, where the FDR is at most the option "fdr";
 *    else "undecided", or "untested" where a map is masked. An untested row has NaN from "log2_fold" on.
 *  - "score": -log10 of the FDR, from 0 to 300.
 *  - "evidence": the word "replicated"; or "exploratory" if each group is one map. The p-value then allows
 *    for the noise of single pixels, estimated from the two maps, but not for biological variation.
 *  - "log2_fold": log2 of (matched2 + 0.5) / (matched1 + 0.5).
 *  - "p", "fdr": the two-sided p-value, and its adjustment by Benjamini and Hochberg.
 *  - "count1", "count2": each group's contacts.
 *  - "background1", "background2": the contacts that its local background leads one to expect there.
 *  - "matched1", "matched2": the counts, scaled to the smaller of the two backgrounds. */
#ifndef GILOOP_COMPARISON_H
#define GILOOP_COMPARISON_H

#include <giloop/domains.h>
#include <giloop/loops.h>
#include <giloop/table.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Compares the contacts within 10 kb of each loop's summit, against those around it. The table starts with BEDPE's
 *  columns: "chr1", "x1", "x2", "chr2", "y1", "y2", "name", "score", "strand1", "strand2" and "color".
 *  @param loops    NULL to call them on all the maps together, which favours neither group. A list that was called
 *                  on the maps of one group is biased towards that group. Loops that share a pixel count once.
 *  @param model    As for giloop_loops_call(), as is @p features. Both may be NULL, and are unused with @p loops.
 *  @param opts     Reads "chrom", "region", "blacklist", "fdr", "resolution", "resolutions", "target", "check_motifs",
 *                  "branch", "seed", "min_distance", "max_distance", "threshold", "min_ctcf", "min_fold",
 *                  "max_p_value", "max_fdr", "backend" and "precision". Unset, "resolution" is as loop calling chooses,
 *                  or with @p loops the nearest to 10 kb; and "threshold" for dots is 0.4 times the model's.
 *  @param out      Yours to release with giloop_table_free(); may outlive the inputs. NULL on failure.
 *  @retval GILOOP_ERR_FORMAT   A map's values are not raw counts.
 *  @retval GILOOP_ERR_MISMATCH The maps do not fit each other, two replicates are copies, or no loop can be tested. */
GILOOP_API giloop_status giloop_compare_loops(giloop_context *ctx, const giloop_model *model,
                                              const giloop_matrix *const *maps, uint32_t first_count,
                                              uint32_t second_count, const giloop_features *features,
                                              const giloop_labels *loops, const giloop_options *opts,
                                              giloop_table **out);

/** Compares insulation: the contacts beside each boundary, against those that cross it at the same distances, up to
 *  200 kb. So the counts are those beside it, and a stronger boundary has fewer crossing. The table starts with BED's
 *  columns: "chrom", "start", "end", "name", "score", "strand", "thickStart", "thickEnd" and "itemRgb".
 *  @param domains NULL to call them on all the maps together. Each end of a row, unless it is the chromosome's,
 *                 is a boundary; but in a list that was read, a row under 3 bins long, or no longer than 50 kb,
 *                 is itself one.
 *  @param model   As for giloop_domains_call(). It may be NULL, and is unused with @p domains.
 *  @param opts    Reads "chrom", "region", "blacklist", "fdr", "resolution", "seed", "caller", "max_size", "max_level",
 *                 "strictness", "backend" and "precision".
 *  @param out     Yours to release with giloop_table_free(). NULL on failure, as for giloop_compare_loops(). */
GILOOP_API giloop_status giloop_compare_boundaries(giloop_context *ctx, const giloop_model *model,
                                                   const giloop_matrix *const *maps, uint32_t first_count,
                                                   uint32_t second_count, const giloop_domains *domains,
                                                   const giloop_options *opts, giloop_table **out);

/** Reads a file that was written from one of these tables, for giloop_picture_add_changes(). The result has the columns
 *  up to "name".
 *  @param out Yours to release with giloop_table_free(). NULL on failure.
 *  @retval GILOOP_ERR_FORMAT The file is another kind of list, or has no rows. */
GILOOP_API giloop_status giloop_compare_read(giloop_context *ctx, const char *path, giloop_table **out);

#ifdef __cplusplus
}
#endif
#endif
