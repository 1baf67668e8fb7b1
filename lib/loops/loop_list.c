#include "loops/loop_list.h"

#include "core/memory.h"
#include "genome/rows.h"

#include <string.h>

void giloop_loops_free(giloop_loops *loops)
{
    if (!loops) return;
    gil_chroms_free(&loops->chroms);
    free(loops->items);
    free(loops);
}

giloop_status gil_loops_new(giloop_context *ctx, const gil_chroms *chroms, bool lengths_are_exact, giloop_loops **out)
{
    giloop_loops *loops = *out = NULL;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, loops, 1));
    for (const gil_chrom *chrom = chroms->items; chrom < chroms->items + chroms->count; chrom++)
        GIL_TRY(gil_chroms_add(ctx, &loops->chroms, chrom->name, lengths_are_exact ? chrom->length : 0));
    *out = loops;
    loops = NULL;
done:
    giloop_loops_free(loops);
    return status;
}

giloop_status gil_loops_add(giloop_context *ctx, giloop_loops *loops, const gil_loop *loop)
{
    GIL_CHECK(GIL_RESERVE(ctx, loops->items, loops->capacity, loops->count + 1));
    loops->items[loops->count++] = *loop;
    return GILOOP_OK;
}

gil_loop_filter gil_loop_filter_read(const gil_settings *settings, gil_loop_filter usual)
{
    return (gil_loop_filter){gil_or(settings->threshold, usual.threshold), gil_or(settings->min_ctcf, usual.min_ctcf),
                             gil_or(settings->min_fold, usual.min_fold),
                             gil_or(settings->max_p_value, usual.max_p_value),
                             gil_or(settings->max_fdr, usual.max_fdr)};
}

bool gil_loop_passes(const gil_loop *loop, const gil_loop_filter *filter)
{
    return loop->score >= (float)filter->threshold && loop->ctcf >= (float)filter->min_ctcf &&
           loop->fold >= (float)filter->min_fold && loop->p_value <= filter->max_p_value &&
           loop->fdr <= filter->max_fdr;
}

const char *giloop_loops_chrom_name(const giloop_loops *loops, uint32_t chrom)
{
    return loops && chrom < loops->chroms.count ? loops->chroms.items[chrom].name : NULL;
}

uint64_t giloop_loops_count(const giloop_loops *loops)
{
    return loops ? loops->count : 0;
}

static int64_t middle_of(const gil_loop *loop, int side)
{
    return gil_loop_start(loop, loop->summit[side]) + loop->bin_bp / 2;
}

static int by_position(const void *left, const void *right)
{
    const gil_loop *a = left, *b = right;
    int64_t order = (int64_t)a->chrom - b->chrom;
    for (int side = 0; order == 0 && side < 2; side++) order = middle_of(a, side) - middle_of(b, side);
    return (order > 0) - (order < 0);
}

giloop_status gil_loops_merge(giloop_context *ctx, giloop_loops *loops, const giloop_loops *coarser)
{
    const size_t finer_count = loops->count;
    size_t first = 0;
    for (size_t i = 0; i < coarser->count; i++) {
        const gil_loop *loop = &coarser->items[i], *finer = loops->items;
        const int64_t reach = (int64_t)loop->bin_bp * 3 / 2;
        while (first < finer_count &&
               (finer[first].chrom < loop->chrom ||
                (finer[first].chrom == loop->chrom && middle_of(&finer[first], 0) < middle_of(loop, 0) - reach)))
            first++;
        bool is_known = false;
        for (size_t k = first;
             k < finer_count && finer[k].chrom == loop->chrom && middle_of(&finer[k], 0) <= middle_of(loop, 0) + reach;
             k++)
            is_known |= llabs(middle_of(&finer[k], 1) - middle_of(loop, 1)) <= reach;
        if (!is_known) GIL_CHECK(gil_loops_add(ctx, loops, loop));
    }
    if (loops->count > finer_count) qsort(loops->items, loops->count, sizeof *loops->items, by_position);
    return GILOOP_OK;
}

static void fill_row(const void *source, size_t row, double *cells)
{
    const giloop_loops *loops = source;
    const gil_loop *loop = &loops->items[row];
    const double values[] = {loop->chrom,
                             (double)gil_loop_start(loop, loop->summit[0]),
                             (double)gil_loop_end(loops, loop, loop->summit[0]),
                             (double)gil_loop_start(loop, loop->summit[1]),
                             (double)gil_loop_end(loops, loop, loop->summit[1]),
                             loop->score,
                             loop->strands[0],
                             loop->strands[1],
                             loop->observed,
                             loop->expected,
                             (double)gil_loop_start(loop, loop->first[0]),
                             (double)gil_loop_end(loops, loop, loop->last[0]),
                             (double)gil_loop_start(loop, loop->first[1]),
                             (double)gil_loop_end(loops, loop, loop->last[1]),
                             loop->ctcf,
                             loop->fold,
                             loop->p_value,
                             loop->fdr};
    memcpy(cells, values, sizeof values);
}

static const gil_row_layout LAYOUT = {
    {"chrom", "start1", "end1", "start2", "end2", "score", "strand1", "strand2", "observed", "expected",
     "extent_start1", "extent_end1", "extent_start2", "extent_end2", "ctcf", "fold", "p_value", "fdr"},
    "start1 end1 start2 end2 strand1 strand2 extent_start1 extent_end1 extent_start2 extent_end2",
    fill_row};

giloop_status giloop_loops_table(giloop_context *ctx, const giloop_loops *loops, giloop_table **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, loops, out);
    return gil_rows_table(ctx, (gil_rows){&LAYOUT, loops, loops->count, &loops->chroms}, out);
}

giloop_status giloop_loops_column(giloop_context *ctx, const giloop_loops *loops, const char *name, double *values)
{
    GIL_ENTER(ctx, loops, name);
    return gil_rows_column(ctx, (gil_rows){&LAYOUT, loops, loops->count, NULL}, name, values);
}

giloop_status gil_loops_as_labels(giloop_context *ctx, const giloop_loops *loops, giloop_labels **out)
{
    giloop_labels *labels;
    GIL_CHECK(GIL_NEW(ctx, labels, 1));
    giloop_status status;
    for (size_t i = 0; i < loops->count; i++) {
        const gil_loop *loop = &loops->items[i];
        gil_pair pair = {
            .left = (gil_loop_start(loop, loop->summit[0]) + gil_loop_end(loops, loop, loop->summit[0])) / 2,
            .right = (gil_loop_start(loop, loop->summit[1]) + gil_loop_end(loops, loop, loop->summit[1])) / 2,
            .score = loop->score};
        GIL_TRY(gil_chroms_intern(ctx, &labels->chroms, loops->chroms.items[loop->chrom].name, &pair.chrom));
        GIL_TRY(gil_labels_add(ctx, labels, pair));
    }
    GIL_TRY(gil_labels_sort(ctx, labels));
    *out = labels;
    labels = NULL;
done:
    giloop_labels_free(labels);
    return status;
}

giloop_status giloop_loops_as_labels(giloop_context *ctx, const giloop_loops *loops, giloop_labels **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, loops, out);
    return gil_loops_as_labels(ctx, loops, out);
}
