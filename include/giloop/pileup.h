/** @file
 *  Pile-ups: a map averaged around any caller's loops or domains. doc/pileups.md is the guide. */
#ifndef GILOOP_PILEUP_H
#define GILOOP_PILEUP_H

#include <giloop/domains.h>
#include <giloop/labels.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A square of mean observed over expected, with its metrics. Immutable; threads may share it. */
typedef struct giloop_pileup giloop_pileup;

/** Aggregate peak analysis. Each loop's window is centred on the pixel of its anchors' midpoints. Rows run along the
 *  left anchor and columns along the right one, so the last row's first cell is nearest to the map's diagonal.
 *  Masked and unmeasured pixels, and those under 2 bins from the diagonal, are left out of the means. The metrics are:
 *  - "listed": loops in the list. "piled": those that were chosen and have a measured pixel in their window.
 *  - "centre": the value of the central cell.
 *  - "z_score": the centre less the mean of the lower left corner, over that corner's sample standard deviation.
 *    The corner's side is 0.6 of the flank: 6 cells by default.
 *  - "p2ll": Juicer's ratio of the centre to that corner's mean. As there, it is of balanced contacts, not divided by
 *    expected, and of loops at least 3 flanks long. "p2ll_loops" counts those; without any it is NaN.
 *  @param opts Reads "chrom", "region", "blacklist", "resolution", "pileup_bins", "min_distance" and "max_distance".
 *              Unset, "resolution" is the nearest to 10 kb.
 *  @param out  Yours to release with giloop_pileup_free(); may outlive the inputs. NULL on failure.
 *  @retval GILOOP_ERR_MISMATCH No loop can be piled up; the message says why. */
GILOOP_API giloop_status giloop_pileup_loops(giloop_context *ctx, const giloop_matrix *matrix,
                                             const giloop_labels *loops, const giloop_options *opts,
                                             giloop_pileup **out);

/** Aggregate domains. Each domain, with its own length to either side, is rescaled by area to 90 x 90 cells, of which
 *  it fills cells 30 to 59. The square is symmetric, and each domain weighs the same. The metrics are:
 *  - "listed", "piled": as for loops. A domain needs 3 bins.
 *  - "strength": the mean inside the domain, over the mean between the domain and its two neighbouring stretches.
 *  @param opts Reads "chrom", "region", "blacklist", "resolution" and "max_size". Unset, "resolution" is the nearest to
 *              10 kb.
 *  @param out  Yours to release with giloop_pileup_free(); may outlive the inputs. NULL on failure.
 *  @retval GILOOP_ERR_MISMATCH No domain can be piled up; the message says why. */
GILOOP_API giloop_status giloop_pileup_domains(giloop_context *ctx, const giloop_matrix *matrix,
                                               const giloop_domains *domains, const giloop_options *opts,
                                               giloop_pileup **out);

GILOOP_API void giloop_pileup_free(giloop_pileup *pileup); /**< Accepts NULL. */
/** Cells along each side. */
GILOOP_API uint32_t giloop_pileup_side(const giloop_pileup *pileup);
/** The bin size in bp at which the map was read. For loops it is also the size of a cell. */
GILOOP_API uint32_t giloop_pileup_resolution(const giloop_pileup *pileup);
/** Side x side values, row-major; NaN in a cell that no measured pixel fell in. Borrowed from @p pileup. */
GILOOP_API const double *giloop_pileup_values(const giloop_pileup *pileup);
/** Borrowed from @p pileup. */
GILOOP_API const giloop_figures *giloop_pileup_figures(const giloop_pileup *pileup);
/** Writes the values as tab-separated rows, without a header. NaN is written as "nan". */
GILOOP_API giloop_status giloop_pileup_write(giloop_context *ctx, const giloop_pileup *pileup, const char *path);

#ifdef __cplusplus
}
#endif
#endif
