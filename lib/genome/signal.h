/* The inside of giloop_signal. */
#ifndef GIL_GENOME_SIGNAL_H
#define GIL_GENOME_SIGNAL_H

#include "genome/chromosomes.h"

#include <giloop/tracks.h>

typedef struct {
    uint32_t chrom;
    float value;
    int64_t start, end;
} gil_signal_row;

struct giloop_signal {
    gil_chroms chroms;    /* A length is the stated one, or else where the last row ends. */
    gil_signal_row *rows; /* In order; they are finite, and do not overlap. */
    size_t count, capacity;
    char *bigwig_path; /* If it is set, the rows are in that file. */
};

/* Always end with gil_signal_finish(). It sorts the rows and hands the signal over, or frees it on any failure.
 * `source` names it in messages. */
giloop_status gil_signal_add(giloop_context *ctx, giloop_signal *signal, gil_signal_row row);
giloop_status gil_signal_finish(giloop_context *ctx, giloop_status status, giloop_signal *signal, const char *source,
                                giloop_signal **out);

/* Equal bins from `start` to `end`, and what has been added to them. */
typedef struct {
    int64_t start, end;
    size_t count;
    double *sums, *lengths;
} gil_signal_bins;

void gil_signal_bins_add(const gil_signal_bins *bins, gil_signal_row row);
/* The means in `count` equal bins; NaN where there is no value, as on a chromosome that the signal lacks. */
giloop_status gil_signal_means(giloop_context *ctx, const giloop_signal *signal, const char *chrom, int64_t start,
                               int64_t end, size_t count, double *means);

/* As the public functions of these names. */
giloop_status gil_signal_from_table(giloop_context *ctx, const giloop_table *table, const char *column,
                                    giloop_signal **out);
giloop_status gil_signal_gene_density(giloop_context *ctx, const giloop_genes *genes, giloop_signal **out);
giloop_status gil_table_write_track(giloop_context *ctx, const giloop_table *table, const char *column,
                                    const char *path);

#endif
