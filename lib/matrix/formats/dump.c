/* "start1 start2 value", as Juicer's dump and straw write one chromosome. */
#include "matrix/formats/text_map.h"

/* With fewer rows, the positions may share a multiple of the bin size by chance. */
enum { ROWS_TO_TRUST = 32 };
enum { ROWS_PER_POLL = 1 << 16 };

typedef struct {
    int64_t first, second;
    double value;
} triplet;

typedef struct {
    triplet *items;
    size_t count, capacity;
    int64_t step; /* The greatest common divisor of the positions' differences. */
} triplets;

static giloop_status read_triplets(gil_text_map *map, triplets *all)
{
    while (map->text.field_count) {
        GIL_CHECK(GIL_RESERVE(map->ctx, all->items, all->capacity, all->count + 1));
        triplet *row = &all->items[all->count++];
        GIL_CHECK(gil_text_map_triplet(map, &row->first, &row->second, &row->value));
        all->step = gil_common_divisor(row->first - all->items[0].first, all->step);
        all->step = gil_common_divisor(row->second - row->first, all->step);
        GIL_CHECK(gil_text_row(map->ctx, &map->text));
    }
    return GILOOP_OK;
}

/* Differences also give the bin size where positions are 1-based or the bins' middles. */
static giloop_status find_bin_size(gil_text_map *map, const triplets *all, int64_t *bin_bp)
{
    const int64_t asked = gil_option_whole(map->opts, GIL_OPT_RESOLUTION);
    *bin_bp = all->step;
    if (all->count && all->count < ROWS_TO_TRUST) {
        *bin_bp = gil_common_divisor(all->step, all->items[0].first);
        if (asked && *bin_bp % asked == 0) *bin_bp = asked;
    }
    if (*bin_bp == 0)
        return gil_fail(map->ctx, GILOOP_ERR_ARGUMENT, "%s does not show its bin size; set the option resolution",
                        map->matrix->name);
    if (*bin_bp == 1)
        return gil_fail(map->ctx, GILOOP_ERR_FORMAT,
                        "%s has positions that are no bin starts in bp; if they are HiC-Pro's bin numbers, set the "
                        "option bins to its BED file",
                        map->matrix->name);
    return GILOOP_OK;
}

static giloop_status read_dump(gil_text_map *map)
{
    giloop_context *ctx = map->ctx;
    triplets all = {0};
    int64_t bin_bp;
    int32_t chrom;
    giloop_status status;
    GIL_TRY(read_triplets(map, &all));
    GIL_TRY(find_bin_size(map, &all, &bin_bp));
    GIL_TRY(gil_text_map_named_chrom(map, &chrom));
    GIL_TRY(gil_store_begin(ctx, map->matrix, "Juicer dump", bin_bp));
    for (size_t i = 0; i < all.count; i++) {
        const triplet *row = &all.items[i];
        if (i % ROWS_PER_POLL == 0) GIL_TRY(gil_poll(ctx));
        GIL_TRY(
            gil_store_add(ctx, map->matrix, (uint32_t)chrom, row->first / bin_bp, row->second / bin_bp, row->value));
    }
    GIL_TRY(gil_store_end(ctx, map->matrix));
    if (gil_store_repeats(map->matrix))
        status = gil_fail(ctx, GILOOP_ERR_FORMAT, "%s lists a pixel twice; it must hold one map of one chromosome",
                          map->matrix->name);
done:
    free(all.items);
    return status;
}

const gil_text_format gil_dump_format = {gil_text_map_is_triplet, read_dump};
