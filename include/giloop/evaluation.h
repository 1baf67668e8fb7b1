/** @file
 *  Evaluating any caller's loops or pixels. doc/evaluation.md is the guide.
 *
 *  A row lies in the pixel of its anchors' midpoints, at "resolution" (10 kb if unset). Two rows match if they are at
 *  most "tolerance" apart at both anchors, counted in whole bins: one bin if unset, and at most 1 Mb. Matching is one
 *  to one: from the best score down, and by position among equals, each row takes the nearest that is still free.
 *
 *  Without "region" or "chrom", only the chromosomes that the calls have rows on are evaluated. In the calls that
 * choose from a list, without labels, "min_distance", "max_distance" and "top" limit it only if they are set.
 *
 *  Tables and metrics are yours to release, and NULL on failure. Where a call gives both, NULL declines either. */
#ifndef GILOOP_EVALUATION_H
#define GILOOP_EVALUATION_H

#include <giloop/labels.h>
#include <giloop/table.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Compares scored rows with labels, pixel by pixel. A pixel that is not listed was never called, so its label is a
 *  miss; one that is listed twice has its better score. The metrics are:
 *  - "labels", "scored": distinct pixels of each.
 *  - "pr_auc": average precision.
 *  - "best_f1", and the "threshold", "precision" and "recall" that give it.
 *  - "top", "supported": of the best rows, how many match a label.
 *  - "roc_auc", and the "pixels" that it is taken over: all within the distances evaluated, in each region or else
 *    between a chromosome's first and last anchor in either list. Those not listed tie for last.
 *  @param opts Reads "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom" and "region".
 *  @retval GILOOP_ERR_MISMATCH No label lies in what is evaluated.
 *  @retval GILOOP_ERR_FORMAT   A row of @p scored has no score. */
GILOOP_API giloop_status giloop_loops_evaluate(giloop_context *ctx, const giloop_labels *scored,
                                               const giloop_labels *labels, const giloop_options *opts,
                                               giloop_figures **out);

/** As giloop_loops_evaluate(), with the PR and ROC curves. Rows go from the highest threshold down, and the columns are
 *  "threshold", "calls", "hits", "precision", "recall", "false_positive_rate" and "f1". Of the thresholds that have
 *  the same hits, only the first and the last are listed. The ROC curve starts at (0, 0), and goes straight from the
 *  last row to (1, 1).
 *  @param opts Reads "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom" and "region". */
GILOOP_API giloop_status giloop_loops_curve(giloop_context *ctx, const giloop_labels *scored,
                                            const giloop_labels *labels, const giloop_options *opts,
                                            giloop_table **curve, giloop_figures **metrics);

/** Matches calls with reference loops, such as those of HiCCUPS. Rows of one list in one pixel count once.
 *  @param opts     Reads "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom" and "region". If
 *                  "top" is set, only that many of the best calls count.
 *  @param recovery The recovery curve, which needs scores: a row for each call that matches, and for the last. The best
 *                  "calls", down to the score "threshold", have "matched" reference loops, which is the share "recall"
 *                  of those and "precision" of the calls.
 *  @param metrics  "calls", "reference", "matched", "precision", "recall" and "f1".
 *  @retval GILOOP_ERR_MISMATCH No reference loop lies in what is evaluated. */
GILOOP_API giloop_status giloop_loops_match(giloop_context *ctx, const giloop_labels *calls,
                                            const giloop_labels *reference, const giloop_options *opts,
                                            giloop_table **recovery, giloop_figures **metrics);

/** Tests two models against each other over parts of the genome. Chromosomes are cut every "part_size" bp, and a pixel
 *  lies in the part of its left anchor. The chromosomes that either model has rows on are evaluated.
 *  @param opts    Reads "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom", "region" and
 *                 "part_size".
 *  @param parts   Those that have labels: "chrom", "start", "end", "labels", and the PR-AUC of "first" and "second".
 *  @param metrics Those of giloop_signed_rank_test() on the two PR-AUCs. */
GILOOP_API giloop_status giloop_loops_paired_test(giloop_context *ctx, const giloop_labels *first,
                                                  const giloop_labels *second, const giloop_labels *labels,
                                                  const giloop_options *opts, giloop_table **parts,
                                                  giloop_figures **metrics);

/** Tests two models against each other over replicate runs, by giloop_signed_rank_test() on their PR-AUCs.
 *  @param runs The results of giloop_loops_evaluate(): @p count of the first model, and then as many of the second.
 *  @retval GILOOP_ERR_MISMATCH The runs were not all evaluated on the same number of labels. */
GILOOP_API giloop_status giloop_runs_paired_test(giloop_context *ctx, const giloop_figures *const *runs, uint32_t count,
                                                 giloop_figures **out);

/** Wilcoxon's signed-rank test of @p count pairs of finite numbers, such as two models' PR-AUCs in replicate runs. As
 *  by SciPy's defaults, equal pairs are dropped and tied differences share their ranks; the p-value is exact up to 50
 *  pairs, or 13 with ties or equal pairs, and beyond that normal, without a continuity correction. The metrics are:
 *  - "pairs", "first_wins", "second_wins", "first_mean", "second_mean".
 *  - "statistic": the lesser sum of ranks. "exact": 1 or 0.
 *  - "p_value", two-sided, and "p_first_greater", one-sided. Both are 1 if no pair differs. */
GILOOP_API giloop_status giloop_signed_rank_test(giloop_context *ctx, uint64_t count, const double *first,
                                                 const double *second, giloop_figures **out);

/** The counts of a Venn diagram. The loops of @p b are matched with those of @p a, and then those of @p c with those of
 *  @p a or else with what is left of @p b. The metrics are the totals "a" and "b", and the disjoint parts "only_a",
 *  "only_b" and "only_ab"; with three lists also "c", "only_c", "only_ac", "only_bc" and "abc".
 *  @param c    NULL for two lists.
 *  @param opts Reads "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom" and "region". They apply
 *              to each list.
 *  @retval GILOOP_ERR_MISMATCH A list has rows, but none on a chromosome of @p a. */
GILOOP_API giloop_status giloop_loops_overlap(giloop_context *ctx, const giloop_labels *a, const giloop_labels *b,
                                              const giloop_labels *c, const giloop_options *opts, giloop_figures **out);

/** A copy of the chosen loops, such as the best 300 of one chromosome.
 *  @param without NULL, or a second list: only the loops that giloop_loops_overlap() counts as "only_a" are kept.
 *  @param opts    Reads "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom" and "region".
 *  @param out     Yours to release with giloop_labels_free(). */
GILOOP_API giloop_status giloop_loops_select(giloop_context *ctx, const giloop_labels *loops,
                                             const giloop_labels *without, const giloop_options *opts,
                                             giloop_labels **out);

/** The distribution of the distances between anchors, in bp.
 *  @param opts      Reads "resolution", "tolerance", "top", "min_distance", "max_distance", "chrom", "region" and
 *                   "step".
 *  @param histogram Bins from 0 to "max_distance", at most a million, and a last one without end: "start", "end",
 *                   "loops", their "share" and its "cumulative" sum.
 *  @param metrics   "loops", "mean", "minimum", "lower_quartile", "median", "upper_quartile" and "maximum". */
GILOOP_API giloop_status giloop_loops_distances(giloop_context *ctx, const giloop_labels *loops,
                                                const giloop_options *opts, giloop_table **histogram,
                                                giloop_figures **metrics);

#ifdef __cplusplus
}
#endif
#endif
