/* Small loop lists written in bins, and assertions on results. */
#ifndef TESTS_ANALYSIS_EVALUATION_LISTS_H
#define TESTS_ANALYSIS_EVALUATION_LISTS_H

#include "support/support.h"

#include <giloop/evaluation.h>

#include <math.h>
#include <stdlib.h>

enum { BIN_BP = 10000, MOST_LOOPS = 400 };

typedef struct {
    uint32_t chrom; /* 0 is chr1. */
    double left, right, score;
} loop;

/* Each anchor lies in the middle of its bin. */
static inline giloop_labels *make_list(const loop *loops, size_t count)
{
    static const char *const NAMES[] = {"chr1", "chr2", "a<b&\"c\",d"};
    uint32_t chrom[MOST_LOOPS] = {0};
    int64_t left[MOST_LOOPS] = {0}, right[MOST_LOOPS] = {0};
    double score[MOST_LOOPS] = {0};
    for (size_t i = 0; i < count; i++) {
        chrom[i] = loops[i].chrom;
        left[i] = llround((loops[i].left + 0.5) * BIN_BP);
        right[i] = llround((loops[i].right + 0.5) * BIN_BP);
        score[i] = loops[i].score;
    }
    giloop_labels *list;
    ASSERT_OK(giloop_labels_from_arrays(test_ctx, 3, NAMES, count, chrom, left, right, score, &list));
    return list;
}
#define LIST(...) make_list((const loop[]){__VA_ARGS__}, sizeof((const loop[]){__VA_ARGS__}) / sizeof(loop))

static inline bool is_close(double a, double b)
{
    return a == b || fabs(a - b) < 1e-12 || (isnan(a) && isnan(b));
}

#define ASSERT_FIGURE(metrics, name, wanted)                                                  \
    ck_assert_msg(is_close(giloop_figures_value(metrics, name), wanted), "%s is %.15g", name, \
                  giloop_figures_value(metrics, name))

static inline void assert_column(const giloop_table *table, const char *name, const double *wanted, size_t count)
{
    const double *values = giloop_table_column(table, name);
    ck_assert_uint_eq(giloop_table_rows(table), count);
    for (size_t i = 0; i < count; i++)
        ck_assert_msg(is_close(values[i], wanted[i]), "%s[%zu] is %g", name, i, values[i]);
}
#define ASSERT_COLUMN(table, name, ...) \
    assert_column(table, name, (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

typedef struct {
    giloop_table *table;
    giloop_figures *metrics;
} results;

static inline void release(results *got)
{
    giloop_table_free(got->table);
    giloop_figures_free(got->metrics);
    *got = (results){0};
}

#endif
