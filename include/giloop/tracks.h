/** @file
 *  Genes, and signals such as ChIP-seq coverage: what is drawn beside a map, names a loop's anchors, and tells the A
 *  compartment from B. Coordinates are in bp, 0-based and half-open. doc/tracks.md is the guide. */
#ifndef GILOOP_TRACKS_H
#define GILOOP_TRACKS_H

#include <giloop/table.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Genes, each with the exons and start sites of all its transcripts. Immutable; threads may share it. */
typedef struct giloop_genes giloop_genes;

/** Reads GTF, or BED of 6 or 12 columns; plain or gzipped. Rows of one name and strand that overlap become one gene.
 *  @param out Yours to release with giloop_genes_free(). NULL on failure.
 *  @retval GILOOP_ERR_FORMAT A row is malformed, and the message names its line; or the file has no gene. */
GILOOP_API giloop_status giloop_genes_read(giloop_context *ctx, const char *path, giloop_genes **out);
GILOOP_API void giloop_genes_free(giloop_genes *genes); /**< Accepts NULL. */
/** A row for each gene, by position: "chrom", "start", "end", "name", "strand" (+, - or .) and its number of "exons".
 */
GILOOP_API giloop_status giloop_genes_table(giloop_context *ctx, const giloop_genes *genes, giloop_table **out);

/** A number at each position of a genome, or none. Immutable; threads may share it. The calls that make one leave it
 *  in @p out, yours to release with giloop_signal_free(); NULL on failure. */
typedef struct giloop_signal giloop_signal;

/** Opens bigWig, which must then stay in place, or reads bedGraph, plain or gzipped, into memory. It goes by content.
 *  @retval GILOOP_ERR_FORMAT      The file is malformed or cut short, or two rows overlap.
 *  @retval GILOOP_ERR_UNSUPPORTED It is bigWig, and this build has no libBigWig. */
GILOOP_API giloop_status giloop_signal_open(giloop_context *ctx, const char *path, giloop_signal **out);
/** One column of a table that has "chrom", "start" and "end", such as that of giloop_insulation(). */
GILOOP_API giloop_status giloop_signal_from_table(giloop_context *ctx, const giloop_table *table, const char *column,
                                                  giloop_signal **out);
/** The share of G and C among the known bases of each 5 kb of a genome: FASTA, plain or gzipped, or .2bit. */
GILOOP_API giloop_status giloop_signal_gc_content(giloop_context *ctx, const char *genome_path, giloop_signal **out);
/** The number of genes that start in each 5 kb. */
GILOOP_API giloop_status giloop_signal_gene_density(giloop_context *ctx, const giloop_genes *genes,
                                                    giloop_signal **out);
GILOOP_API void giloop_signal_free(giloop_signal *signal); /**< Accepts NULL. */

/** The signal from @p start to @p end in @p bins equal bins, at most 2^24: their "start", "end" and "mean". The mean is
 *  over the positions that have a value, and NaN if none has.
 *  @retval GILOOP_ERR_MISMATCH The signal has no such chromosome. */
GILOOP_API giloop_status giloop_signal_table(giloop_context *ctx, const giloop_signal *signal, const char *chrom,
                                             int64_t start, int64_t end, uint32_t bins, giloop_table **out);

/** Writes one column of a table that has "chrom", "start" and "end", without its NaN rows. A path that ends in ".bw" or
 *  ".bigWig" gets bigWig, and any other bedGraph, which is bgzipped and indexed if the path ends in ".gz".
 *  @retval GILOOP_ERR_UNSUPPORTED This build lacks libBigWig or htslib, and the path asks for it. */
GILOOP_API giloop_status giloop_table_write_track(giloop_context *ctx, const giloop_table *table, const char *column,
                                                  const char *path);

#ifdef __cplusplus
}
#endif
#endif
