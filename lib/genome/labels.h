/* Known loops: the inside of giloop_labels. */
#ifndef GIL_GENOME_LABELS_H
#define GIL_GENOME_LABELS_H

#include "genome/chromosomes.h"

#include <giloop/labels.h>

typedef struct {
    uint32_t chrom;
    int64_t left, right; /* The anchors' midpoints, (start + end) / 2, in bp; left <= right. */
    double score;        /* NaN where the file has none. */
} gil_pair;

struct giloop_labels {
    gil_chroms chroms;
    gil_pair *pairs; /* Cis only; sorted by chromosome, left and right. */
    size_t count, capacity;
    bool has_open_direction; /* Its scores may be probabilities or p-values. */
};

/* Those on one chromosome, named with or without "chr". */
const gil_pair *gil_labels_on(const giloop_labels *labels, const char *chrom, size_t *count);

/* For building a list: add each loop, its anchors in either order, and then sort. */
giloop_status gil_labels_add(giloop_context *ctx, giloop_labels *labels, gil_pair pair);
giloop_status gil_labels_sort(giloop_context *ctx, giloop_labels *labels);

/* The leading columns of the BEDPE that Juicebox, IGV and HiGlass all load. */
static const char GIL_BEDPE_HEADER[] = "#chr1\tx1\tx2\tchr2\ty1\ty2\tname\tscore\tstrand1\tstrand2\tcolor";

#endif
