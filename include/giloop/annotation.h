/** @file
 *  What lies at the anchors of any caller's loops, and at domain boundaries: CTCF motifs, ChIP-seq peaks, promoters and
 *  enhancers. doc/evaluation.md is the guide.
 *
 *  Something is at an anchor if it lies within "anchor_reach" of its middle. Unset, that is one bin of "resolution"
 *  (10 kb if unset), and so the anchor's own bin and half a bin to each side. Motifs and peaks lie at their middles.
 *  Chromosomes that an annotation has no row on are unknown, and take no part in its metrics.
 *
 *  Tables and metrics are yours to release, and NULL on failure; NULL declines either. */
#ifndef GILOOP_ANNOTATION_H
#define GILOOP_ANNOTATION_H

#include <giloop/domains.h>
#include <giloop/evaluation.h>
#include <giloop/features.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The promoters and enhancers of a genome. Immutable; threads may share it. */
typedef struct giloop_states giloop_states;

/** Reads a chromatin-state BED, such as ChromHMM's, plain or gzipped. The name in column 4 is a promoter if it holds
 *  "tss" or "prom" in any case, or is "PF"; else an enhancer if it holds "enh", or is "E" or "WE".
 *  @param out Yours to release with giloop_states_free(). NULL on failure.
 *  @retval GILOOP_ERR_FORMAT A row is malformed, or no state is either, as where they are only numbered. */
GILOOP_API giloop_status giloop_states_read(giloop_context *ctx, const char *path, giloop_states **out);
GILOOP_API void giloop_states_free(giloop_states *states); /**< Accepts NULL. */

/** Classes each loop by its anchors. Each annotation may be NULL, and then has no columns or metrics.
 *  @param motifs  Gives "strand1" and "strand2" (+, - or .), those of the CTCF motifs that "motif_choice" picks; and
 *                 "orientation": convergent, tandem, divergent, single_motif or no_motif.
 *  @param peaks   As giloop_domains_read() reads them. Gives the counts "peaks1" and "peaks2"; and "bound":
 *                 peak_at_both, peak_at_one or no_peak.
 *  @param states  Gives "state1" and "state2" (P, E or N; a promoter hides an enhancer); and "regulation":
 *                 promoter_promoter, promoter_enhancer, enhancer_enhancer, promoter_none, enhancer_none or none_none.
 *  @param opts    Reads "resolution", "anchor_reach" and "motif_choice".
 *  @param table   A row for each loop, in the list's order. It starts as BEDPE does, with a bin around each anchor's
 *                 middle: "chrom1", "start1", "end1", "chrom2", "start2", "end2", "distance" and "score". On an unknown
 *                 chromosome, words are "unknown" and counts NaN.
 *  @param metrics "loops"; the known ones, as "motif_loops", "peak_loops" and "state_loops"; and each class's share of
 *                 those, under its name.
 *  @retval GILOOP_ERR_MISMATCH An annotation has none of the loops' chromosomes, or no motif is CTCF's. */
GILOOP_API giloop_status giloop_loops_annotate(giloop_context *ctx, const giloop_labels *loops,
                                               const giloop_features *motifs, const giloop_domains *peaks,
                                               const giloop_states *states, const giloop_options *opts,
                                               giloop_table **table, giloop_figures **metrics);

/** The density of peaks around the distinct anchors, or sites. What lies before a chromosome's start, or past its last
 *  site and peak, is not counted as empty.
 *  @param opts    Reads "resolution", "anchor_reach", "flank" and "step". "flank" is at least twice the reach.
 *  @param profile At most 10,001 bins of "step" bp: the "offset" of each one's middle, its "peaks" for each site, and
 *                 their "enrichment" over the background, which is the outer half of both flanks.
 *  @param metrics "sites"; the share of "sites_with_peak"; the "peaks_per_site" within the reach, the "background" in
 *                 an equal length, and their ratio, the "enrichment".
 *  @retval GILOOP_ERR_MISMATCH The peaks have none of the loops' chromosomes. */
GILOOP_API giloop_status giloop_loops_peak_profile(giloop_context *ctx, const giloop_labels *loops,
                                                   const giloop_domains *peaks, const giloop_options *opts,
                                                   giloop_table **profile, giloop_figures **metrics);
/** The same around the distinct ends of domains, down to "max_level". Unset, "resolution" is the one that they were
 *  called at, or else 40 kb.
 *  @param opts Reads "resolution", "anchor_reach", "flank", "step" and "max_level". */
GILOOP_API giloop_status giloop_domains_peak_profile(giloop_context *ctx, const giloop_domains *domains,
                                                     const giloop_domains *peaks, const giloop_options *opts,
                                                     giloop_table **profile, giloop_figures **metrics);

#ifdef __cplusplus
}
#endif
#endif
