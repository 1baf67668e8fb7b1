/** @file
 *  One call for a new data set: its loops, domains, insulation and compartments, and a page that shows them.
 *  doc/report.md is the guide. */
#ifndef GILOOP_REPORT_H
#define GILOOP_REPORT_H

#include <giloop/features.h>
#include <giloop/matrix.h>
#include <giloop/tracks.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Analyses each of up to 24 maps by itself, with the bundled models, and writes into @p folder, which is made if its
 *  parent exists: NAME.loops.bedpe, NAME.domains.bed, NAME.insulation.bedgraph, NAME.compartments.bedgraph,
 *  NAME.saddle.tsv and NAME.decay.tsv for each map, and then report.html, which needs no other file. A step that a
 * map's bins do not allow is left out, with a warning.
 *  @param names       NULL numbers the maps from 1. In the names of files, bytes other than ASCII letters, digits and
 *                     "+-._" become "_"; the results must differ, and have 1 to 100 bytes.
 *  @param features    NULL, or motifs for calling loops and for the pictures.
 *  @param genes       NULL, or genes for the pictures.
 *  @param orientation NULL, or as for giloop_compartments(). Without it the density of @p genes serves; without either,
 *                     the signs of later maps follow those of the first.
 *  @param opts        Reads "chrom", "region", "blacklist", "resolution", "resolutions", "target", "check_motifs",
 *                     "branch", "seed", "min_distance", "max_distance", "threshold", "min_ctcf", "min_fold",
 *                     "max_p_value", "max_fdr", "backend", "precision", "caller", "max_size", "max_level",
 *                     "strictness", "domain_resolution", "insulation_window", "compartment_resolution", "title" and
 *                     "font". "resolution" is that of the loops.
 *  @retval GILOOP_ERR_UNSUPPORTED This build has no cairo. */
GILOOP_API giloop_status giloop_report_write(giloop_context *ctx, uint32_t map_count, const giloop_matrix *const *maps,
                                             const char *const *names, const giloop_features *features,
                                             const giloop_genes *genes, const giloop_signal *orientation,
                                             const giloop_options *opts, const char *folder);

#ifdef __cplusplus
}
#endif
#endif
