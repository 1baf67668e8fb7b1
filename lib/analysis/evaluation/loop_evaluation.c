/* Scored pixels or loops against labels. */
#include "core/figures.h"
#include "core/memory.h"
#include "core/options.h"
#include "core/ranking.h"
#include "genome/intervals.h"
#include "genome/labels.h"
#include "genome/sorted.h"

#include <math.h>

enum { USUAL_BIN_BP = 10000 };

typedef struct {
    uint32_t chrom;
    int64_t row, column;
    double score;
    bool is_used;
} pixel;

typedef struct {
    pixel *items;
    size_t count, capacity;
} pixel_list;

typedef struct {
    gil_intervals regions; /* Empty where whole chromosomes are judged. */
    int64_t bin_bp, nearest_bp, farthest_bp;
} scope;

static int by_place(const void *left, const void *right)
{
    const pixel *a = left, *b = right;
    int64_t order = (int64_t)a->chrom - b->chrom;
    if (order == 0) order = a->row - b->row;
    if (order == 0) order = a->column - b->column;
    return (order > 0) - (order < 0);
}

static int best_first(const void *left, const void *right)
{
    const double a = ((const pixel *)left)->score, b = ((const pixel *)right)->score;
    return a != b ? (a < b) - (a > b) : by_place(left, right);
}

static bool is_in_scope(const scope *self, const char *chrom, const gil_pair *pair)
{
    const int64_t distance = (pair->right / self->bin_bp - pair->left / self->bin_bp) * self->bin_bp;
    size_t count;
    const gil_interval *regions = gil_intervals_on(&self->regions, chrom, &count);
    bool is_inside = self->regions.count == 0;
    for (size_t i = 0; i < count; i++) is_inside |= regions[i].start <= pair->left && pair->right < regions[i].end;
    return is_inside && distance >= self->nearest_bp && distance <= self->farthest_bp;
}

/* Distinct pixels, by place. */
static giloop_status list_pixels(giloop_context *ctx, const scope *self, const gil_chroms *chroms,
                                 const giloop_labels *rows, pixel_list *list)
{
    for (uint32_t chrom = 0; chrom < chroms->count; chrom++) {
        size_t count;
        const gil_pair *pairs = gil_labels_on(rows, chroms->items[chrom].name, &count);
        GIL_CHECK(GIL_RESERVE(ctx, list->items, list->capacity, list->count + count));
        for (size_t i = 0; i < count; i++)
            if (is_in_scope(self, chroms->items[chrom].name, &pairs[i]))
                list->items[list->count++] =
                    (pixel){chrom, pairs[i].left / self->bin_bp, pairs[i].right / self->bin_bp, pairs[i].score, false};
        GIL_CHECK(gil_poll(ctx));
    }
    if (list->count == 0) return GILOOP_OK;
    GIL_CHECK(gil_sort(ctx, list->items, list->count, sizeof *list->items, by_place));
    pixel *last = list->items;
    for (const pixel *next = last + 1; next < list->items + list->count; next++)
        if (by_place(last, next) == 0)
            last->score = fmax(last->score, next->score);
        else
            *++last = *next;
    list->count = (size_t)(last - list->items) + 1;
    return GILOOP_OK;
}

static pixel *find(const pixel_list *list, const pixel *wanted)
{
    return bsearch(wanted, list->items, list->count, sizeof *wanted, by_place);
}

/* Takes the nearest label that no better row has taken. */
static bool take_support(const pixel_list *labels, const pixel *row)
{
    static const int STEPS[][2] = {{0, 0}, {-1, 0}, {0, -1}, {0, 1}, {1, 0}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
    for (size_t k = 0; k < GIL_COUNT(STEPS); k++) {
        pixel *label = find(labels, &(pixel){row->chrom, row->row + STEPS[k][0], row->column + STEPS[k][1], 0, false});
        if (!label || label->is_used) continue;
        label->is_used = true;
        return true;
    }
    return false;
}

static giloop_status summarise(giloop_context *ctx, pixel_list *scored, const pixel_list *labels, size_t top,
                               giloop_figures **out)
{
    gil_ranking ranking = {.true_total = labels->count};
    giloop_status status;
    for (size_t i = 0; i < scored->count; i++) {
        if (isnan(scored->items[i].score))
            GIL_TRY(gil_fail(ctx, GILOOP_ERR_FORMAT, "the rows to judge have no scores; name their score_column"));
        GIL_TRY(gil_ranking_add(ctx, &ranking, scored->items[i].score, find(labels, &scored->items[i]) != NULL));
    }
    GIL_TRY(gil_ranking_sort(ctx, &ranking));
    const gil_ranking_summary summary = gil_ranking_summarise(&ranking);
    double supported = 0;
    top = GIL_MIN(top, scored->count);
    GIL_TRY(gil_sort(ctx, scored->items, scored->count, sizeof *scored->items, best_first));
    for (size_t i = 0; i < top; i++) supported += take_support(labels, &scored->items[i]);
    const gil_figure figures[] = {{"labels", (double)labels->count},
                                  {"scored", (double)scored->count},
                                  {"pr_auc", summary.pr_auc},
                                  {"best_f1", summary.best_f1},
                                  {"threshold", summary.best_threshold},
                                  {"precision", summary.best_precision},
                                  {"recall", summary.best_recall},
                                  {"top", (double)top},
                                  {"supported", supported}};
    status = gil_figures_new(ctx, figures, GIL_COUNT(figures), out);
done:
    free(ranking.items);
    return status;
}

giloop_status giloop_loops_evaluate(giloop_context *ctx, const giloop_labels *scored, const giloop_labels *labels,
                                    const giloop_options *opts, giloop_figures **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, scored, labels, out);
    scope self = {.bin_bp = (int64_t)gil_option_or(opts, GIL_OPT_RESOLUTION, USUAL_BIN_BP),
                  .nearest_bp = gil_option_whole(opts, GIL_OPT_MIN_DISTANCE),
                  .farthest_bp = gil_option_whole(opts, GIL_OPT_MAX_DISTANCE)};
    const gil_option chooser = gil_option_is(opts, GIL_OPT_REGION, "") ? GIL_OPT_CHROM : GIL_OPT_REGION;
    pixel_list calls = {0}, truth = {0};
    char judged[GIL_MESSAGE_SIZE / 4], theirs[GIL_MESSAGE_SIZE / 4];
    giloop_status status;
    GIL_TRY(gil_intervals_parse(ctx, gil_option_text(opts, chooser), &self.regions));
    const gil_chroms *chroms = self.regions.count ? &self.regions.chroms : &scored->chroms;
    GIL_TRY(list_pixels(ctx, &self, chroms, scored, &calls));
    GIL_TRY(list_pixels(ctx, &self, chroms, labels, &truth));
    if (truth.count == 0)
        GIL_TRY(gil_fail(ctx, GILOOP_ERR_MISMATCH, "no label lies in what is judged (%s); the labels are on %s",
                         gil_chroms_summary(chroms, judged, sizeof judged),
                         gil_chroms_summary(&labels->chroms, theirs, sizeof theirs)));
    status = summarise(ctx, &calls, &truth, (size_t)gil_option_whole(opts, GIL_OPT_TOP), out);
done:
    free(calls.items);
    free(truth.items);
    gil_intervals_free(&self.regions);
    return status;
}
