/* bigWig files. The one module that calls libBigWig; without it, its calls fail and say so. */
#ifndef GIL_GENOME_BIGWIG_H
#define GIL_GENOME_BIGWIG_H

#include "genome/signal.h"

/* By the first bytes of a regular file. */
bool gil_is_bigwig(const char *path);
/* Checks the header and both indexes, and appends the file's chromosomes. libBigWig trusts every number in those, and
 * prints where it cannot read one, so it sees only files that pass. */
giloop_status gil_bigwig_check(giloop_context *ctx, const char *path, gil_chroms *chroms);

typedef struct {
    uint32_t chrom; /* The file's own id. */
    uint32_t start, end;
} gil_bigwig_range;

/* Checks the blocks of values that overlap the range. libBigWig would read past the end of a damaged one. */
giloop_status gil_bigwig_check_blocks(giloop_context *ctx, const char *path, gil_bigwig_range range);

/* Sets the chromosomes and the path of an empty signal. */
giloop_status gil_bigwig_open(giloop_context *ctx, const char *path, giloop_signal *signal);
/* `chrom` is spelt as in the file. */
giloop_status gil_bigwig_add_to_bins(giloop_context *ctx, const char *path, const char *chrom,
                                     const gil_signal_bins *bins);
giloop_status gil_bigwig_write(giloop_context *ctx, const giloop_signal *signal, const char *path);

#endif
