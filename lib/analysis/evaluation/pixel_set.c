#include "analysis/evaluation/pixel_set.h"

#include "analysis/interval_search.h"
#include "core/memory.h"
#include "core/sort.h"

#include <math.h>

enum { POLL_ROWS = 1 << 10 };

static int by_place(const gil_placed *a, const gil_placed *b)
{
    if (a->chrom != b->chrom) return GIL_ORDER(a->chrom, b->chrom);
    return a->row != b->row ? GIL_ORDER(a->row, b->row) : GIL_ORDER(a->column, b->column);
}

static int by_place_and_pair(const void *first, const void *second)
{
    const gil_placed *a = first, *b = second;
    const int order = by_place(a, b);
    return order ? order : GIL_ORDER(a->pair, b->pair);
}

static void keep_best_of_each_pixel(gil_pixel_set *set)
{
    gil_placed *last = set->items;
    for (const gil_placed *next = last + 1; next < set->items + set->count; next++)
        if (by_place(last, next) != 0)
            *++last = *next;
        else if (next->pair->score > last->pair->score || isnan(last->pair->score))
            *last = *next;
    set->count = (size_t)(last - set->items) + 1;
}

giloop_status gil_pixel_set_list(giloop_context *ctx, const gil_scope *scope, const giloop_labels *rows,
                                 gil_pixel_set *set)
{
    set->has_open_direction = rows->has_open_direction;
    for (uint32_t chrom = 0; chrom < scope->regions.chroms.count; chrom++) {
        const char *name = scope->regions.chroms.items[chrom].name;
        size_t count, region_count;
        const gil_pair *pairs = gil_labels_on(rows, name, &count);
        const gil_interval *regions = gil_intervals_on(&scope->regions, name, &region_count);
        GIL_CHECK(GIL_RESERVE(ctx, set->items, set->capacity, set->count + count));
        for (size_t i = 0; i < count; i++) {
            if (i % POLL_ROWS == 0) GIL_CHECK(gil_poll(ctx));
            const int64_t row = pairs[i].left / scope->bin_bp, column = pairs[i].right / scope->bin_bp;
            if (column - row >= scope->nearest && column - row <= scope->farthest &&
                gil_any_contains(regions, region_count, pairs[i].left, pairs[i].right))
                set->items[set->count++] = (gil_placed){chrom, 0, row, column, &pairs[i]};
        }
    }
    GIL_CHECK(gil_sort(ctx, set->items, set->count, sizeof *set->items, by_place_and_pair));
    GIL_CHECK(gil_poll(ctx));
    if (set->count && scope->kind == GIL_EVALUATING) keep_best_of_each_pixel(set);
    return gil_poll(ctx);
}

giloop_status gil_evaluation_open(giloop_context *ctx, const giloop_labels *const *calls, const giloop_labels *labels,
                                  const gil_settings *settings, gil_evaluation *self)
{
    *self = (gil_evaluation){};
    gil_scope *scope = &self->scope;
    GIL_CHECK(gil_scope_open(ctx, GIL_EVALUATING, calls, settings, scope));
    GIL_CHECK(gil_pixel_set_list(ctx, scope, labels, &self->labels));
    self->ranking.true_total = self->labels.count;
    if (self->labels.count) return GILOOP_OK;
    if (!scope->regions.count)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "there are no rows to judge; name a chrom to judge an empty list on");
    char judged[GIL_MESSAGE_SIZE / 4], theirs[GIL_MESSAGE_SIZE / 4];
    return gil_fail(ctx, GILOOP_ERR_MISMATCH, "no label lies in what is judged (%s); the labels are on %s",
                    gil_chroms_summary(&scope->regions.chroms, judged, sizeof judged),
                    gil_chroms_summary(&labels->chroms, theirs, sizeof theirs));
}

void gil_evaluation_close(gil_evaluation *self)
{
    free(self->ranking.items);
    free(self->calls[0].items);
    free(self->calls[1].items);
    free(self->labels.items);
    gil_intervals_free(&self->scope.regions);
}

giloop_status gil_pixel_set_require_scores(giloop_context *ctx, const gil_pixel_set *set)
{
    if (set->has_open_direction)
        return gil_fail(ctx, GILOOP_ERR_FORMAT,
                        "the scores to rank could be probabilities or p-values, and no header says which; set "
                        "lower_is_better to 0 or 1");
    size_t unscored = 0;
    for (size_t i = 0; i < set->count; i++) unscored += isnan(set->items[i].pair->score) != 0;
    if (unscored && unscored < set->count)
        gil_log(ctx, GILOOP_LOG_WARNING, "%zu of the %zu rows have no scores, and rank last", unscored, set->count);
    if (!unscored || unscored < set->count) return gil_poll(ctx);
    return gil_fail(ctx, GILOOP_ERR_FORMAT, "the %zu rows to rank have no scores; name their score_column", unscored);
}

giloop_status gil_pixel_set_list_best(giloop_context *ctx, const gil_scope *scope, const giloop_labels *rows,
                                      gil_pixel_set *set)
{
    GIL_CHECK(gil_pixel_set_list(ctx, scope, rows, set));
    if (set->count <= scope->top) return GILOOP_OK;
    GIL_CHECK(gil_pixel_set_require_scores(ctx, set));
    gil_ranking ranking = {0};
    const giloop_status status = gil_pixel_set_rank(ctx, set, &(gil_pixel_set){0}, 0, &ranking);
    if (status == GILOOP_OK) {
        const gil_ranked last = ranking.items[scope->top - 1];
        set->count = 0;
        for (size_t i = 0; i < ranking.count; i++) {
            const double own = set->items[i].pair->score, score = isnan(own) ? -INFINITY : own;
            if (score > last.score || (score == last.score && i <= last.index))
                set->items[set->count++] = set->items[i];
        }
    }
    free(ranking.items);
    return status;
}

/* Gallops first, since the place is mostly close by. */
size_t gil_pixel_set_seek(const gil_pixel_set *set, size_t from, uint32_t chrom, int64_t row, int64_t column)
{
    const gil_placed wanted = {chrom, .row = row, .column = column};
    size_t end = from;
    for (size_t stride = 1; end < set->count && by_place(&set->items[end], &wanted) < 0; stride *= 2) {
        from = end + 1;
        end = GIL_MIN(end + stride, set->count);
    }
    while (from < end) {
        const size_t middle = from + (end - from) / 2;
        if (by_place(&set->items[middle], &wanted) < 0)
            from = middle + 1;
        else
            end = middle;
    }
    return from;
}

/* The first of the rows in the nearest pixel that has a free one. None before `from` is within reach. */
static gil_placed *nearest_free(const gil_pixel_set *set, size_t from, const gil_placed *place, int64_t reach)
{
    gil_placed *nearest = NULL;
    int64_t least = INT64_MAX, row = place->row - reach, column = place->column - reach;
    while ((from = gil_pixel_set_seek(set, from, place->chrom, row, column)) < set->count) {
        gil_placed *item = &set->items[from];
        if (item->chrom != place->chrom || item->row > place->row + GIL_MIN(reach, least)) break;
        const int64_t across = item->column - place->column, distance = llabs(item->row - place->row) + llabs(across);
        row = item->row + (across >= reach);
        column = across >= reach || across < -reach ? place->column - reach : item->column + 1;
        if (llabs(across) > reach || distance >= least) continue;
        if (from + item->taken == set->count || by_place(item, item + item->taken) != 0) continue;
        nearest = item;
        least = distance;
    }
    return nearest;
}

giloop_status gil_pixel_set_rank(giloop_context *ctx, const gil_pixel_set *set, const gil_pixel_set *others,
                                 int64_t reach, gil_ranking *ranking)
{
    ranking->count = 0;
    GIL_CHECK(GIL_RESERVE(ctx, ranking->items, ranking->capacity, set->count));
    for (size_t i = 0, from = 0; i < set->count; i++) {
        if (i % POLL_ROWS == 0) GIL_CHECK(gil_poll(ctx));
        const gil_placed *item = &set->items[i];
        const double score = isnan(item->pair->score) ? -INFINITY : item->pair->score;
        from = gil_pixel_set_seek(others, from, item->chrom, item->row - reach, item->column - reach);
        GIL_CHECK(gil_ranking_add(ctx, ranking, score, nearest_free(others, from, item, reach) != NULL));
    }
    return gil_ranking_sort(ctx, ranking);
}

const gil_placed *gil_pixel_set_take(gil_pixel_set *set, const gil_placed *place, int64_t reach)
{
    gil_placed *first = nearest_free(set, 0, place, reach);
    return first ? first + first->taken++ : NULL;
}
