#include "analysis/columns.h"

#include "genome/labels.h"

giloop_status gil_add_chrom_column(giloop_context *ctx, giloop_table *table, const char *name, const gil_chroms *chroms,
                                   double **values)
{
    GIL_CHECK(gil_result_add(ctx, table, name, values));
    for (uint32_t i = 0; i < chroms->count; i++) GIL_CHECK(gil_result_add_word(ctx, table, chroms->items[i].name));
    return GILOOP_OK;
}

static giloop_status add_anchors(giloop_context *ctx, giloop_table *table, const giloop_labels *loops, int side,
                                 int64_t bin_bp)
{
    static const char *const NAMES[][3] = {{"chrom1", "start1", "end1"}, {"chrom2", "start2", "end2"}};
    double *columns[3];
    GIL_CHECK(gil_add_chrom_column(ctx, table, NAMES[side][0], &loops->chroms, &columns[0]));
    GIL_CHECK(gil_result_add_all(ctx, table, NAMES[side] + 1, 2, columns + 1));
    for (size_t i = 0; i < loops->count; i++) {
        const int64_t middle = side ? loops->pairs[i].right : loops->pairs[i].left, half = GIL_MIN(bin_bp / 2, middle);
        columns[0][i] = loops->pairs[i].chrom;
        columns[1][i] = (double)(middle - half);
        columns[2][i] = (double)(middle + half + bin_bp % 2);
    }
    return gil_poll(ctx);
}

giloop_status gil_begin_loop_table(giloop_context *ctx, const giloop_labels *loops, int64_t bin_bp,
                                   giloop_table **table)
{
    double *distances, *scores;
    GIL_CHECK(gil_result_new(ctx, loops->count, table));
    for (int side = 0; side < 2; side++) GIL_CHECK(add_anchors(ctx, *table, loops, side, bin_bp));
    GIL_CHECK(gil_result_add(ctx, *table, "distance", &distances));
    GIL_CHECK(gil_result_add(ctx, *table, "score", &scores));
    gil_result_mark_whole(*table, "start1 end1 start2 end2 distance");
    for (size_t i = 0; i < loops->count; i++) {
        distances[i] = (double)(loops->pairs[i].right - loops->pairs[i].left);
        scores[i] = loops->pairs[i].score;
    }
    return GILOOP_OK;
}
