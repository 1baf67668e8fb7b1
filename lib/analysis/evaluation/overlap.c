/* What two or three loop lists share, and what one has alone. */
#include "analysis/evaluation/merge.h"
#include "core/memory.h"
#include "core/metrics.h"

#include <giloop/evaluation.h>

enum { MOST_LISTS = 3, A = 1, B = 2, C = 4, TWO_LIST_METRICS = 5 };

/* Lists that name their chromosomes differently would otherwise just seem to share nothing. */
static giloop_status require_shared_chrom(giloop_context *ctx, const gil_chroms *wanted, const giloop_labels *list)
{
    if (!wanted->count || !list->count || gil_chroms_share(wanted, &list->chroms)) return GILOOP_OK;
    char ours[GIL_MESSAGE_SIZE / 4], theirs[GIL_MESSAGE_SIZE / 4];
    return gil_fail(ctx, GILOOP_ERR_MISMATCH, "a list has no loop on %s; it has %s",
                    gil_chroms_summary(wanted, ours, sizeof ours),
                    gil_chroms_summary(&list->chroms, theirs, sizeof theirs));
}

/* `lists` ends with NULL. */
static giloop_status merge_checked(giloop_context *ctx, const giloop_labels *const *lists, const gil_settings *settings,
                                   gil_merge *self)
{
    GIL_CHECK(gil_merge_lists(ctx, lists, settings, self));
    for (int list = 0; lists[list]; list++)
        GIL_CHECK(require_shared_chrom(ctx, list ? &lists[0]->chroms : &self->scope.regions.chroms, lists[list]));
    return GILOOP_OK;
}

static giloop_status summarise(giloop_context *ctx, const gil_merge *self, bool has_three, giloop_figures **out)
{
    double parts[1 << MOST_LISTS] = {0};
    for (int list = 0; list < MOST_LISTS; list++)
        for (size_t i = 0; i < self->sets[list].count; i++) parts[self->membership[list][i]]++;
    const gil_metric metrics[] = {{"a", parts[A] + parts[A | B] + parts[A | C] + parts[A | B | C]},
                                  {"b", parts[B] + parts[A | B] + parts[B | C] + parts[A | B | C]},
                                  {"only_a", parts[A]},
                                  {"only_b", parts[B]},
                                  {"only_ab", parts[A | B]},
                                  {"c", parts[C] + parts[A | C] + parts[B | C] + parts[A | B | C]},
                                  {"only_c", parts[C]},
                                  {"only_ac", parts[A | C]},
                                  {"only_bc", parts[B | C]},
                                  {"abc", parts[A | B | C]}};
    return gil_metrics_new(ctx, metrics, has_three ? GIL_COUNT(metrics) : TWO_LIST_METRICS, out);
}

giloop_status giloop_loops_overlap(giloop_context *ctx, const giloop_labels *a, const giloop_labels *b,
                                   const giloop_labels *c, const giloop_options *opts, giloop_figures **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, a, b, out);
    gil_merge self = {};
    giloop_status status = merge_checked(ctx, (const giloop_labels *[]){a, b, c, NULL}, GIL_SETTINGS(opts), &self);
    if (status == GILOOP_OK) status = summarise(ctx, &self, c != NULL, out);
    gil_merge_free(&self);
    return status;
}

giloop_status gil_loops_select(giloop_context *ctx, const giloop_labels *loops, const giloop_labels *without,
                               const gil_settings *settings, giloop_labels **out)
{
    gil_merge self = {};
    giloop_labels *chosen = NULL;
    giloop_status status;
    GIL_TRY(merge_checked(ctx, (const giloop_labels *[]){loops, without, NULL}, settings, &self));
    GIL_TRY(GIL_NEW(ctx, chosen, 1));
    for (size_t i = 0; i < self.sets[0].count; i++) {
        if (self.membership[0][i] != A) continue;
        gil_pair pair = *self.sets[0].items[i].pair;
        GIL_TRY(gil_chroms_intern(ctx, &chosen->chroms, loops->chroms.items[pair.chrom].name, &pair.chrom));
        GIL_TRY(gil_labels_add(ctx, chosen, pair));
        GIL_TRY(gil_poll(ctx));
    }
    GIL_TRY(gil_labels_sort(ctx, chosen));
    GIL_TRY(gil_poll(ctx));
    *out = chosen;
    chosen = NULL;
done:
    giloop_labels_free(chosen);
    gil_merge_free(&self);
    return status;
}

giloop_status giloop_loops_select(giloop_context *ctx, const giloop_labels *loops, const giloop_labels *without,
                                  const giloop_options *opts, giloop_labels **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, loops, out);
    return gil_loops_select(ctx, loops, without, GIL_SETTINGS(opts), out);
}
