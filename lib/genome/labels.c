#include "genome/labels.h"

#include "core/memory.h"
#include "core/sort.h"
#include "genome/rows.h"

#include <math.h>
#include <string.h>

void giloop_labels_free(giloop_labels *labels)
{
    if (!labels) return;
    gil_chroms_free(&labels->chroms);
    free(labels->pairs);
    free(labels);
}

giloop_status gil_labels_add(giloop_context *ctx, giloop_labels *labels, gil_pair pair)
{
    GIL_CHECK(GIL_RESERVE(ctx, labels->pairs, labels->capacity, labels->count + 1));
    labels->pairs[labels->count++] =
        (gil_pair){pair.chrom, GIL_MIN(pair.left, pair.right), GIL_MAX(pair.left, pair.right), pair.score};
    return GILOOP_OK;
}

/* Duplicates go best first and unscored last, so that the order of the rows leaves no trace. */
static int compare_pairs(const void *first, const void *second)
{
    const gil_pair *a = first, *b = second;
    if (a->chrom != b->chrom) return GIL_ORDER(a->chrom, b->chrom);
    if (a->left != b->left) return GIL_ORDER(a->left, b->left);
    if (a->right != b->right) return GIL_ORDER(a->right, b->right);
    if (isnan(a->score) || isnan(b->score)) return GIL_ORDER(isnan(a->score) != 0, isnan(b->score) != 0);
    return GIL_ORDER(b->score, a->score);
}

giloop_status gil_labels_sort(giloop_context *ctx, giloop_labels *labels)
{
    return gil_sort(ctx, labels->pairs, labels->count, sizeof(gil_pair), compare_pairs);
}

const gil_pair *gil_labels_on(const giloop_labels *labels, const char *chrom, size_t *count)
{
    return gil_run_on(&labels->chroms, chrom, labels->pairs, labels->count, sizeof(gil_pair), count);
}

giloop_status giloop_labels_from_arrays(giloop_context *ctx, uint32_t chrom_count, const char *const *chrom_names,
                                        uint64_t count, const uint32_t *chrom, const int64_t *left,
                                        const int64_t *right, const double *score, giloop_labels **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, out);
    if (count) GIL_ENTER(ctx, chrom_names, chrom, left, right);
    giloop_labels *labels;
    GIL_CHECK(GIL_NEW(ctx, labels, 1));
    giloop_status status = GILOOP_OK;
    for (uint64_t i = 0; i < count; i++) {
        gil_pair pair = {.left = left[i], .right = right[i], .score = score ? score[i] : NAN};
        if (GIL_MIN(pair.left, pair.right) < 0 || GIL_MAX(pair.left, pair.right) > GIL_MAX_CHROM_BP)
            GIL_TRY(gil_fail(ctx, GILOOP_ERR_ARGUMENT, "loop %" PRIu64 " has an anchor outside 0 to 2^40 bp", i));
        GIL_TRY(gil_chroms_intern_row(ctx, &labels->chroms, chrom_names, chrom_count, chrom, i, &pair.chrom));
        GIL_TRY(gil_labels_add(ctx, labels, pair));
    }
    GIL_TRY(gil_labels_sort(ctx, labels));
    *out = labels;
    labels = NULL;
done:
    giloop_labels_free(labels);
    return status;
}

uint64_t giloop_labels_count(const giloop_labels *labels)
{
    return labels ? labels->count : 0;
}

uint32_t giloop_labels_chrom_count(const giloop_labels *labels)
{
    return labels ? labels->chroms.count : 0;
}

const char *giloop_labels_chrom_name(const giloop_labels *labels, uint32_t chrom)
{
    return chrom < giloop_labels_chrom_count(labels) ? labels->chroms.items[chrom].name : NULL;
}

void giloop_labels_arrays(const giloop_labels *labels, uint32_t *chrom, int64_t *left, int64_t *right, double *score)
{
    for (uint64_t i = 0; i < giloop_labels_count(labels); i++) {
        if (chrom) chrom[i] = labels->pairs[i].chrom;
        if (left) left[i] = labels->pairs[i].left;
        if (right) right[i] = labels->pairs[i].right;
        if (score) score[i] = labels->pairs[i].score;
    }
}

static void fill_row(const void *source, size_t row, double *cells)
{
    const gil_pair *pair = (const gil_pair *)source + row;
    const double values[] = {pair->chrom, (double)pair->left, (double)pair->right, pair->score};
    memcpy(cells, values, sizeof values);
}

static const gil_row_layout LAYOUT = {{"chrom", "left", "right", "score"}, "left right", fill_row};

giloop_status giloop_labels_table(giloop_context *ctx, const giloop_labels *labels, giloop_table **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, labels, out);
    return gil_rows_table(ctx, (gil_rows){&LAYOUT, labels->pairs, labels->count, &labels->chroms}, out);
}
