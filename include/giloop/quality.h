/** @file
 *  A short summary of a run: how deep the map is, how well the calls show in it, and why there are none.
 *
 *  So as to cost little, it reads a sample of the chosen chromosomes: the longest that are within a twentieth of
 *  their summed length, or else the shortest, until its usable bins pass a fortieth of the chosen span. Each call
 *  logs its summary, with a warning that explains an empty result, and gives these metrics:
 *  - "calls"; and "resolution", in bp, at which the sample was read.
 *  - "chosen_bp": the span that "chrom" and "region" chose, masked or not.
 *  - "sample_chroms", "sample_bp": the sampled chromosomes that have usable bins in that span, and those bins' length.
 *  - "sample_contacts": the contacts of those bins, up to 2 Mb downstream; other values are scaled to counts.
 *  - "depth", "cis_pairs": of the sample, as giloop_matrix_depth() and giloop_depth_as_cis_pairs() define them.
 *  - "recommended_resolution": a bin size that the map can give; doc/pileups.md has the rule.
 *  - "empty_reason": one of the numbers below.
 *  - "piled": the calls in the sample, of which the pile-up's metrics are. Those are NaN if there is none. */
#ifndef GILOOP_QUALITY_H
#define GILOOP_QUALITY_H

#include <giloop/domains.h>
#include <giloop/loops.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The first that applies. Numbers are permanent. */
enum {
    GILOOP_NOT_EMPTY = 0,
    GILOOP_EMPTY_TOO_SHORT = 1,   /**< No chosen stretch can hold the shortest loop or domain. */
    GILOOP_EMPTY_MASKED = 2,      /**< Every chosen bin is blacklisted, unmeasured or all but empty. */
    GILOOP_EMPTY_TOO_SHALLOW = 3, /**< The map has less than about 12 M cis pairs' depth. */
    GILOOP_EMPTY_THRESHOLD = 4    /**< The map was scored, and nothing reached "threshold" or "strictness". */
};

/** Also gives "centre", "z_score" and "p2ll", as giloop_pileup_loops() does by default.
 *  @param loops Called on @p matrix.
 *  @param opts  Reads "chrom", "region", "blacklist", "resolution" and "min_distance". Give those of the call that
 *               found the loops.
 *  @param out   Yours to release with giloop_figures_free(). NULL on failure. */
GILOOP_API giloop_status giloop_quality_loops(giloop_context *ctx, const giloop_matrix *matrix,
                                              const giloop_loops *loops, const giloop_options *opts,
                                              giloop_figures **out);

/** Also gives "strength", as giloop_pileup_domains() does, of at most 200 evenly spaced domains of up to 2 Mb on each
 *  sampled chromosome.
 *  @param domains Called on @p matrix.
 *  @param opts    Reads "chrom", "region" and "blacklist". Give those of the call that found the domains.
 *  @param out     Yours to release with giloop_figures_free(). NULL on failure. */
GILOOP_API giloop_status giloop_quality_domains(giloop_context *ctx, const giloop_matrix *matrix,
                                                const giloop_domains *domains, const giloop_options *opts,
                                                giloop_figures **out);

#ifdef __cplusplus
}
#endif
#endif
