/** @file
 *  Tracks that are computed from a map: the insulation score, and the eigenvector of A and B compartments.
 *  doc/compartments.md gives the methods.
 *
 *  Both are balanced as for cooltools: by the weights that "balance" names; else by a cooler's "weight" at that bin
 * size; else by iterative correction of each chromosome.
 *
 *  Each track is a table with a row for each bin of the chosen regions, which starts with "chrom", "start" and "end".
 *  Values are NaN where the map is masked. giloop_table_write_track() writes a column as bedGraph or bigWig. Tables and
 *  metrics are yours to release, and NULL on failure. */
#ifndef GILOOP_COMPARTMENTS_H
#define GILOOP_COMPARTMENTS_H

#include <giloop/matrix.h>
#include <giloop/tracks.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The diamond insulation score, as cooltools defines it.
 *  - "insulation": log2 of the mean balanced contacts across the bin, within "insulation_window" to either side, over
 *    the median of that in its chromosome or region. Boundaries are minima.
 *  - "boundary_strength": at a local minimum, its prominence; NaN elsewhere.
 *  @param opts Reads "chrom", "region", "blacklist", "resolution" and "insulation_window". Unset, "resolution" is the
 *              nearest to 10 kb. */
GILOOP_API giloop_status giloop_insulation(giloop_context *ctx, const giloop_matrix *matrix, const giloop_options *opts,
                                           giloop_table **out);

enum { GILOOP_SADDLE_SIDE = 25 };

/** The leading eigenvectors of observed over expected, in each chromosome or chosen region by itself.
 *  @param orientation NULL, or a signal that is higher in the A compartment, such as GC content or gene density.
 *                     Without one, the sign in each chromosome is arbitrary.
 *  @param opts        Reads "chrom", "region", "blacklist" and "resolution". Unset, "resolution" is the nearest to 100
 *                     kb; to 25 kb if no chromosome reaches 50 Mb, and to 10 kb if none reaches 10 Mb. It is coarser
 *                     where one passes 500 Mb.
 *  @param track       NULL declines it. "E1", "E2" and "E3", each scaled by the root of its eigenvalue and signed to
 *                     rise with @p orientation. "compartment" is E1, unless another follows @p orientation far better.
 *  @param saddle      NULL declines it. Each region's bins are ranked by "compartment" into GILOOP_SADDLE_SIDE equal
 *                     groups, from B to A. There is a row for each pair of groups: their numbers "row" and "column",
 *                     the "over_expected" mean of their "pixels", and the number of those.
 *  @param metrics     NULL declines them. "resolution"; the "bins" that have a value; "strength", the mean of AA and
 *                     BB over that of AB in the saddle's outer fifths, and those means "aa", "bb" and "ab"; and the
 *                     mean rank "correlation" with @p orientation.
 *  @retval GILOOP_ERR_MISMATCH No region has 10 usable bins, or @p orientation has none of the chromosomes.
 *  @retval GILOOP_ERR_LIMIT    A chromosome has over 12,500 bins. */
GILOOP_API giloop_status giloop_compartments(giloop_context *ctx, const giloop_matrix *matrix,
                                             const giloop_signal *orientation, const giloop_options *opts,
                                             giloop_table **track, giloop_table **saddle, giloop_figures **metrics);

#ifdef __cplusplus
}
#endif
#endif
