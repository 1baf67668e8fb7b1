/* The inside of giloop_genes. */
#ifndef GIL_GENOME_GENES_H
#define GIL_GENOME_GENES_H

#include "genome/intervals.h"

#include <giloop/tracks.h>

typedef struct {
    uint32_t chrom;
    char strand; /* '+', '-' or '.'. */
    int64_t start, end;
    const char *name;
    size_t first_exon, exon_count;
} gil_gene;

/* Where a transcript starts. */
typedef struct {
    uint32_t chrom;
    int64_t position;
    const char *name; /* Its gene's. */
} gil_start_site;

struct giloop_genes {
    gil_chroms chroms;
    gil_gene *items;        /* By chromosome and start. */
    gil_start_site *starts; /* By chromosome and position. */
    gil_interval *exons;    /* Each gene's lie together, in order, and do not overlap. */
    char **names;           /* Owns the text of the others. */
    size_t count, start_count, exon_count, name_count;
    size_t capacity, start_capacity, exon_capacity, name_capacity;
};

/* Those on one chromosome, named with or without "chr". */
const gil_gene *gil_genes_on(const giloop_genes *genes, const char *chrom, size_t *count);
const gil_start_site *gil_start_sites_on(const giloop_genes *genes, const char *chrom, size_t *count);

static inline int64_t gil_five_prime_end(char strand, int64_t start, int64_t end)
{
    return strand == '-' ? GIL_MAX(end - 1, start) : start;
}

#endif
