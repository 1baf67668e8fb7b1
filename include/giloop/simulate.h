/** @file
 *  Simulated maps with known loops, domains and CTCF motifs. doc/maps.md describes the model. */
#ifndef GILOOP_SIMULATE_H
#define GILOOP_SIMULATE_H

#include <giloop/matrix.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A simulated cis map. It holds only its truth: contacts are drawn when they are read, the same ones each time.
 *  @param opts Reads "resolution", "measured", "balance", "thin", "seed", "chrom", "region", "blacklist",
 *              "chrom_sizes", "contacts", "structures", "replicate" and "dispersion". Unset, there are two chromosomes
 *              of 30 and 20 Mb, in bins of 10 kb.
 *  @param out  Yours to release with giloop_matrix_free(). NULL on failure. */
GILOOP_API giloop_status giloop_simulate(giloop_context *ctx, const giloop_options *opts, giloop_matrix **out);

/** The planted loops as BEDPE, one bin per anchor. Column 8 is the strength: about the enrichment of a 10 kb pixel.
 *  @retval GILOOP_ERR_ARGUMENT The map does not come from giloop_simulate(); likewise below. */
GILOOP_API giloop_status giloop_simulate_write_loops(giloop_context *ctx, const giloop_matrix *matrix,
                                                     const char *path);
/** The domains as BED: chrom, start, end, name, enrichment, strand, nesting level (1 is outermost). */
GILOOP_API giloop_status giloop_simulate_write_domains(giloop_context *ctx, const giloop_matrix *matrix,
                                                       const char *path);
/** The motifs, at anchors and elsewhere, as BED: chrom, start, end, CTCF, -log10 p, strand. */
GILOOP_API giloop_status giloop_simulate_write_motifs(giloop_context *ctx, const giloop_matrix *matrix,
                                                      const char *path);

#ifdef __cplusplus
}
#endif
#endif
