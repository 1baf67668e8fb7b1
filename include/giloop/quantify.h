/** @file
 *  The strength of any caller's loops, domains or boundaries in each of several maps. doc/quantifying.md is the guide.
 *
 *  Each call takes from 1 to 64 lists and merges them. A row of a later list is matched, one to one, with a row of an
 *  earlier one whose two ends lie within "tolerance" (one bin if unset); the earlier row's position stands for both.
 *  It takes up to 256 maps of one assembly, or none. They may hold counts or balanced values, and are read one by one.
 *
 *  @p list_names and @p map_names go into the names of columns, and must differ among themselves. NULL numbers the
 * lists or maps from 1. The table has a row for each merged row, by position. After the position come:
 *  - With several lists: how many "lists" have the row, and "in_NAME", 1 or 0, for each.
 *  - For each map: "count_NAME", the contacts; "background_NAME", those that the surroundings lead one to expect; and
 *    "enrichment_NAME", their ratio. They are NaN where the map is masked or lacks the chromosome, and for a row that
 *    spans over 1,000 bins and 2 Mb, unless "max_distance" allows it.
 *
 *  The table is yours to release with giloop_table_free(), and NULL on failure. Unset, "resolution" is the nearest to
 *  10 kb that all the maps can give. GILOOP_ERR_MISMATCH says that the maps do not fit each other or the lists. */
#ifndef GILOOP_QUANTIFY_H
#define GILOOP_QUANTIFY_H

#include <giloop/domains.h>
#include <giloop/labels.h>
#include <giloop/tracks.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Counts within 10 kb of each loop's pixel, against a ring out to 50 kb. The table starts as BEDPE does, with a bin
 *  around each anchor's middle: "chrom1", "start1", "end1", "chrom2", "start2", "end2", "distance" and "score".
 *  @param genes     NULL, or the genes whose start sites are promoters. Adds "genes1" and "genes2", those that start
 *                   within "anchor_reach" of each anchor's middle, separated by commas, or "."; and "regulation", with
 *                   the words of giloop_loops_annotate().
 *  @param enhancers NULL, or peaks, as giloop_domains_read() reads them, that make an anchor without a promoter an
 *                   enhancer. It needs @p genes.
 *  @param opts      Reads "chrom", "region", "blacklist", "resolution", "tolerance", "min_distance", "max_distance" and
 *                   "anchor_reach". */
GILOOP_API giloop_status giloop_quantify_loops(giloop_context *ctx, uint32_t list_count,
                                               const giloop_labels *const *lists, const char *const *list_names,
                                               uint32_t map_count, const giloop_matrix *const *maps,
                                               const char *const *map_names, const giloop_genes *genes,
                                               const giloop_domains *enhancers, const giloop_options *opts,
                                               giloop_table **out);

/** Counts inside each domain, against the contacts that cross one of its ends at the same distances. The table starts
 *  with "chrom", "start" and "end".
 *  @param opts Reads "chrom", "region", "blacklist", "resolution", "tolerance", "min_distance" and "max_distance". */
GILOOP_API giloop_status giloop_quantify_domains(giloop_context *ctx, uint32_t list_count,
                                                 const giloop_domains *const *lists, const char *const *list_names,
                                                 uint32_t map_count, const giloop_matrix *const *maps,
                                                 const char *const *map_names, const giloop_options *opts,
                                                 giloop_table **out);

/** Counts beside each boundary, up to 200 kb apart, against the contacts that cross it at the same distances. Rows give
 *  boundaries as in giloop_compare_boundaries(). The table starts with "chrom", "start" and "end": a bin around each.
 *  @param opts Reads "chrom", "region", "blacklist", "resolution" and "tolerance". */
GILOOP_API giloop_status giloop_quantify_boundaries(giloop_context *ctx, uint32_t list_count,
                                                    const giloop_domains *const *lists, const char *const *list_names,
                                                    uint32_t map_count, const giloop_matrix *const *maps,
                                                    const char *const *map_names, const giloop_options *opts,
                                                    giloop_table **out);

#ifdef __cplusplus
}
#endif
#endif
