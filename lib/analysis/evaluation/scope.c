#include "analysis/evaluation/scope.h"

#include "analysis/interval_search.h"
#include "core/memory.h"
#include "core/options.h"

enum { USUAL_BIN_BP = 10000, MOST_TOLERANCE_BP = 1000000 };

static giloop_status take_whole_chroms(giloop_context *ctx, const giloop_labels *const *lists, gil_intervals *regions)
{
    for (; *lists; lists++)
        for (uint32_t i = 0, chrom; i < (*lists)->chroms.count; i++)
            GIL_CHECK(gil_chroms_intern(ctx, &regions->chroms, (*lists)->chroms.items[i].name, &chrom));
    GIL_CHECK(GIL_RESERVE(ctx, regions->items, regions->capacity, regions->chroms.count));
    for (uint32_t chrom = 0; chrom < regions->chroms.count; chrom++)
        regions->items[regions->count++] = (gil_interval){chrom, 0, GIL_MAX_CHROM_BP};
    return GILOOP_OK;
}

giloop_status gil_scope_open(giloop_context *ctx, gil_scope_kind kind, const giloop_labels *const *lists,
                             const gil_settings *settings, gil_scope *scope)
{
    const int64_t bin_bp = gil_or(settings->resolution, USUAL_BIN_BP);
    const int64_t tolerance = gil_or(settings->tolerance, bin_bp);
    *scope =
        (gil_scope){kind, .bin_bp = bin_bp, .farthest = GIL_MAX_CHROM_BP, .reach = tolerance / bin_bp, .top = SIZE_MAX};
    if (kind == GIL_EVALUATING || gil_is_set(settings->min_distance))
        scope->nearest = (gil_min_distance(settings, bin_bp) + bin_bp - 1) / bin_bp;
    if (kind == GIL_EVALUATING || gil_is_set(settings->max_distance))
        scope->farthest = gil_max_distance(settings) / bin_bp;
    if (gil_is_set(settings->top)) scope->top = (size_t)settings->top;
    if (scope->nearest > scope->farthest)
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "no pixel of %" PRId64 " bp lies from min_distance to max_distance",
                        bin_bp);
    if (tolerance > GIL_MAX(bin_bp, MOST_TOLERANCE_BP))
        return gil_fail(ctx, GILOOP_ERR_LIMIT, "the tolerance for loops is at most 1 Mb, not %" PRId64, tolerance);

    GIL_CHECK(gil_intervals_choose(ctx, settings->chrom, settings->region, &scope->regions));
    gil_drop_nested(&scope->regions);
    return scope->regions.count ? GILOOP_OK : take_whole_chroms(ctx, lists, &scope->regions);
}
