/* HiC-Pro: "id1 id2 value", with a BED of "chrom start end id" beside it. */
#include "matrix/formats/text_map.h"

#include "core/sort.h"
#include "genome/table.h"

typedef struct {
    gil_text_map *map;
    gil_text_bin *items;
    size_t count, capacity;
} bin_list;

static bool fits(const gil_text_map *map)
{
    return *map->settings->bins && gil_text_map_is_triplet(map);
}

static giloop_status take_bin(giloop_context *ctx, gil_table *table, void *reader)
{
    bin_list *bins = reader;
    GIL_CHECK(GIL_RESERVE(ctx, bins->items, bins->capacity, bins->count + 1));
    gil_text_bin *bin = &bins->items[bins->count++];
    GIL_CHECK(gil_table_span(ctx, table, 1, &bin->start, &bin->end));
    GIL_CHECK(gil_table_position(ctx, table, 3, &bin->id));
    return gil_text_map_chrom(bins->map, gil_table_field(table, 0), &bin->chrom);
}

static giloop_status read_bins(gil_text_map *map, bin_list *bins)
{
    static const gil_table_format BINS = {"chrom, start, end, bin number", 4, gil_row_has_span, .take = take_bin};
    const char *path = map->settings->bins;
    GIL_CHECK(gil_table_read_named(map->ctx, path, &BINS, GIL_BED_NAMES, bins));
    return bins->count ? GILOOP_OK : gil_fail(map->ctx, GILOOP_ERR_FORMAT, "%s lists no bins", path);
}

static int compare_ids(const void *first, const void *second)
{
    return GIL_ORDER(((const gil_text_bin *)first)->id, ((const gil_text_bin *)second)->id);
}

GIL_INLINE giloop_status find_bin(gil_text_map *map, const bin_list *bins, int64_t id, const gil_text_bin **bin)
{
    const uint64_t usual = (uint64_t)(id - bins->items[0].id);
    *bin = usual < bins->count && bins->items[usual].id == id
               ? &bins->items[usual]
               : bsearch(&(gil_text_bin){.id = id}, bins->items, bins->count, sizeof **bin, compare_ids);
    return *bin ? GILOOP_OK
                : gil_text_fail(map->ctx, &map->text, "bin %" PRId64 " is not in %s", id, map->settings->bins);
}

typedef struct {
    const gil_text_bin *first, *second;
    double value;
} entry;

static giloop_status parse_entry(gil_text_map *map, const void *bins, void *record)
{
    entry *parsed = record;
    int64_t first_id, second_id;
    GIL_CHECK(gil_text_map_triplet(map, &first_id, &second_id, &parsed->value));
    GIL_CHECK(find_bin(map, bins, first_id, &parsed->first));
    return find_bin(map, bins, second_id, &parsed->second);
}

static giloop_status take_entries(gil_text_map *map, void *, void *records, size_t count)
{
    const entry *entries = records;
    for (size_t i = 0; i < count; i++)
        GIL_CHECK(gil_text_map_add(map, entries[i].first, entries[i].second, entries[i].value));
    return GILOOP_OK;
}

static giloop_status read_pixels(gil_text_map *map, bin_list *bins)
{
    static const gil_row_reader READER = {sizeof(entry), parse_entry, take_entries};
    GIL_CHECK(read_bins(map, bins));
    GIL_CHECK(gil_sort(map->ctx, bins->items, bins->count, sizeof *bins->items, compare_ids));
    for (size_t i = 1; i < bins->count; i++)
        if (bins->items[i].id == bins->items[i - 1].id)
            return gil_fail(map->ctx, GILOOP_ERR_FORMAT, "%s lists bin %" PRId64 " twice", map->settings->bins,
                            bins->items[i].id);
    GIL_CHECK(gil_text_map_begin_bins(map, "HiC-Pro", bins->items, bins->count));
    GIL_CHECK(gil_text_map_read_rows(map, &READER, bins));
    return gil_store_end(map->ctx, map->matrix);
}

static giloop_status read_hicpro(gil_text_map *map)
{
    bin_list bins = {.map = map};
    const giloop_status status = read_pixels(map, &bins);
    free(bins.items);
    return status;
}

const gil_text_format gil_hicpro_format = {fits, read_hicpro};
