/* The inside of giloop_loops. */
#ifndef GIL_LOOPS_LOOP_LIST_H
#define GIL_LOOPS_LOOP_LIST_H

#include "core/options.h"
#include "genome/labels.h"

#include <giloop/loops.h>

/* Pairs are [left anchor, right anchor]. */
typedef struct {
    uint32_t chrom, bin_bp;
    uint32_t summit[2], first[2], last[2]; /* Bins; the extent includes its last. */
    float score, observed, expected;
    int8_t strands[2];
    float ctcf, fold;
    double p_value, fdr;
} gil_loop;

/* What a loop must reach to be listed. */
typedef struct {
    double threshold, min_ctcf, min_fold, max_p_value, max_fdr;
} gil_loop_filter;

/* Lets through every loop of that score. */
static inline gil_loop_filter gil_score_filter(double threshold)
{
    return (gil_loop_filter){.threshold = threshold, .max_p_value = 1, .max_fdr = 1};
}

/* Reads the options of the same names; those that are unset stay as in `usual`. */
gil_loop_filter gil_loop_filter_read(const gil_settings *settings, gil_loop_filter usual);
bool gil_loop_passes(const gil_loop *loop, const gil_loop_filter *filter);

struct giloop_loops {
    gil_chroms chroms; /* The map's; a length is 0 where the map does not state it. */
    gil_loop *items;
    size_t count, capacity;
};

/* Where one of a loop's bins starts and ends, in bp. */
static inline int64_t gil_loop_start(const gil_loop *loop, uint32_t bin)
{
    return (int64_t)bin * loop->bin_bp;
}

static inline int64_t gil_loop_end(const giloop_loops *loops, const gil_loop *loop, uint32_t bin)
{
    const int64_t end = gil_loop_start(loop, bin) + loop->bin_bp, length = loops->chroms.items[loop->chrom].length;
    return length ? GIL_MIN(end, length) : end;
}

giloop_status gil_loops_new(giloop_context *ctx, const gil_chroms *chroms, bool lengths_are_exact, giloop_loops **out);
giloop_status gil_loops_add(giloop_context *ctx, giloop_loops *loops, const gil_loop *loop);
/* Adds those of `coarser` that no loop of `loops` lies within one of their bins of. */
giloop_status gil_loops_merge(giloop_context *ctx, giloop_loops *loops, const giloop_loops *coarser);

/* As the public functions of these names. */
giloop_status gil_loops_as_labels(giloop_context *ctx, const giloop_loops *loops, giloop_labels **out);
giloop_status gil_loops_write(giloop_context *ctx, const giloop_loops *loops, const char *format, const char *path);

#endif
