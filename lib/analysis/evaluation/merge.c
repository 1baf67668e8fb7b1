#include "analysis/evaluation/merge.h"

#include "core/memory.h"

void gil_merge_free(gil_merge *self)
{
    for (int list = 0; list < GIL_MOST_LISTS; list++) {
        free(self->sets[list].items);
        free(self->membership[list]);
    }
    free(self->ranking.items);
    gil_intervals_free(&self->scope.regions);
}

/* Keeps one loop of each matched group, and frees them all to be matched again. */
static void drop_matched(gil_pixel_set *set, uint64_t *membership)
{
    size_t kept = 0;
    for (size_t i = 0; i < set->count; i++) {
        if (!membership[i]) continue;
        membership[kept] = membership[i];
        set->items[kept] = set->items[i];
        set->items[kept++].taken = 0;
    }
    set->count = kept;
}

static giloop_status match_with_earlier(giloop_context *ctx, gil_merge *self, int list)
{
    const gil_pixel_set *set = &self->sets[list];
    GIL_CHECK(gil_pixel_set_rank(ctx, set, &(gil_pixel_set){0}, 0, &self->ranking));
    for (size_t i = 0; i < set->count; i++) {
        const size_t index = self->ranking.items[i].index;
        for (int earlier = 0; earlier < list && self->membership[list][index]; earlier++) {
            const gil_placed *match = gil_pixel_set_take(&self->sets[earlier], &set->items[index], self->scope.reach);
            if (!match) continue;
            self->membership[earlier][match - self->sets[earlier].items] |= self->membership[list][index];
            self->membership[list][index] = 0;
        }
        GIL_CHECK(gil_poll(ctx));
    }
    for (int each = 0; each <= list; each++) drop_matched(&self->sets[each], self->membership[each]);
    return GILOOP_OK;
}

giloop_status gil_merge_lists(giloop_context *ctx, const giloop_labels *const *lists, const gil_settings *settings,
                              gil_merge *self)
{
    GIL_CHECK(gil_scope_open(ctx, GIL_CHOOSING, lists, settings, &self->scope));
    for (int list = 0; lists[list]; list++) {
        GIL_CHECK(gil_pixel_set_list_best(ctx, &self->scope, lists[list], &self->sets[list]));
        GIL_CHECK(GIL_NEW(ctx, self->membership[list], self->sets[list].count));
        for (size_t i = 0; i < self->sets[list].count; i++) self->membership[list][i] = (uint64_t)1 << list;
        if (list) GIL_CHECK(match_with_earlier(ctx, self, list));
    }
    return GILOOP_OK;
}
