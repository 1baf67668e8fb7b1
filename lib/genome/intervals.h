/* Stretches of chromosomes: BED files and "chr:start-end" text. Always bp, 0-based and half-open. */
#ifndef GIL_GENOME_INTERVALS_H
#define GIL_GENOME_INTERVALS_H

#include "genome/chromosomes.h"

typedef struct {
    uint32_t chrom; /* Into the list's own chromosomes. */
    int64_t start, end;
} gil_interval;

/* Sorted by chromosome, start and end. Start from zeros, and free it even when reading fails. */
typedef struct {
    gil_chroms chroms;
    gil_interval *items;
    size_t count, capacity;
} gil_intervals;

void gil_intervals_free(gil_intervals *intervals);
/* Sort the list after the last addition. */
giloop_status gil_intervals_add(giloop_context *ctx, gil_intervals *intervals, gil_interval interval);
giloop_status gil_intervals_sort(giloop_context *ctx, gil_intervals *intervals);
/* The first three columns of a BED-like file; headers, titles and track lines are passed over. */
giloop_status gil_intervals_read(giloop_context *ctx, const char *path, gil_intervals *intervals);
/* The same, but without the rows that TopDom tags as no domain. Of cooltools' insulation table it keeps the middles of
 * the boundaries, as intervals of no length. */
giloop_status gil_intervals_read_domains(giloop_context *ctx, const char *path, gil_intervals *intervals);
/* A list such as "chr1,chr2:1,000,000-2,000,000,chr3:30M-35M". A bare name reaches to GIL_MAX_CHROM_BP.
 * "" gives an empty list. */
giloop_status gil_intervals_parse(giloop_context *ctx, const char *text, gil_intervals *intervals);
/* The one meaning of the options "chrom" and "region": what lies in both, where an empty one stands for everything.
 * The list is empty only if both are. */
giloop_status gil_intervals_choose(giloop_context *ctx, const char *chroms, const char *regions, gil_intervals *chosen);
/* Those on one chromosome, named with or without "chr". */
const gil_interval *gil_intervals_on(const gil_intervals *intervals, const char *chrom, size_t *count);

/* Appends the rows of a "name length" file, such as UCSC's chrom.sizes or a FASTA index. */
giloop_status gil_chroms_read(giloop_context *ctx, const char *path, gil_chroms *chroms);

#endif
