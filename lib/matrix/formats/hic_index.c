/* Juicer .hic: finding the blocks of a query. */
#include "matrix/formats/hic.h"

#include <math.h>

enum { INDEX_ENTRY_BYTES = 16 };

static void free_indexes(gil_hic_index *index)
{
    for (gil_hic_index *next; index; index = next) {
        next = index->next;
        free(index->blocks);
        free(index);
    }
}

void gil_hic_forget_indexes(gil_hic_entry *entry)
{
    free_indexes(entry->indexes);
}

static giloop_status read_blocks(gil_cursor *in, size_t count, gil_hic_index *index)
{
    if (count && (index->block_bins < 1 || index->block_columns < 1))
        return gil_fail(in->ctx, GILOOP_ERR_FORMAT, "%s is damaged: its blocks have no size", in->source->name);
    uint8_t *bytes;
    GIL_CHECK(GIL_NEW(in->ctx, index->blocks, count));
    GIL_CHECK(GIL_NEW(in->ctx, bytes, count * INDEX_ENTRY_BYTES));
    gil_cursor_bytes(in, bytes, count * INDEX_ENTRY_BYTES);
    bool is_sound = true;
    for (const uint8_t *at = bytes; at < bytes + count * INDEX_ENTRY_BYTES; at += INDEX_ENTRY_BYTES) {
        int32_t number, size;
        uint64_t position;
        memcpy(&number, at, sizeof number);
        memcpy(&position, at + sizeof number, sizeof position);
        memcpy(&size, at + sizeof number + sizeof position, sizeof size);
        is_sound &= number >= 0;
        if (size) index->blocks[index->count++] = (gil_hic_block){number, position, (uint64_t)size};
    }
    free(bytes);
    if (is_sound || in->status) return in->status;
    return gil_fail(in->ctx, GILOOP_ERR_FORMAT, "%s is damaged: a block has a negative number", in->source->name);
}

/* A matrix that lacks the resolution has no blocks. */
static giloop_status read_index(giloop_context *ctx, const gil_hic *hic, uint64_t position, gil_hic_index *index)
{
    gil_cursor in = {.ctx = ctx, .source = &hic->source, .position = position};
    gil_cursor_whole(&in, 8); /* The two chromosomes. */
    for (uint64_t zooms = gil_cursor_count(&in, 4, INDEX_ENTRY_BYTES); zooms && !in.status; zooms--) {
        char unit[8];
        const bool is_bp = strcmp(gil_cursor_text(&in, unit, sizeof unit), "BP") == 0;
        in.position += 20; /* The zoom's number and statistics. */
        const int64_t bin_bp = gil_cursor_whole(&in, 4);
        index->block_bins = gil_cursor_whole(&in, 4);
        index->block_columns = gil_cursor_whole(&in, 4);
        const uint64_t count = gil_cursor_count(&in, 4, INDEX_ENTRY_BYTES);
        if (is_bp && bin_bp == index->bin_bp) return read_blocks(&in, count, index);
        in.position += count * INDEX_ENTRY_BYTES;
    }
    return in.status;
}

/* Two threads may both add the same index, which does no harm. */
static giloop_status find_index(giloop_context *ctx, const gil_hic *hic, gil_hic_entry *entry, uint32_t bin_bp,
                                const gil_hic_index **found)
{
    for (*found = entry->indexes; *found; *found = (*found)->next)
        if ((*found)->bin_bp == bin_bp) return GILOOP_OK;
    gil_hic_index *index;
    GIL_CHECK(GIL_NEW(ctx, index, 1));
    index->bin_bp = bin_bp;
    const giloop_status status = read_index(ctx, hic, entry->position, index);
    if (status != GILOOP_OK) {
        free_indexes(index);
        return status;
    }
    while (!atomic_compare_exchange_weak(&entry->indexes, &index->next, index)) continue;
    *found = index;
    return GILOOP_OK;
}

static bool touches_band(const gil_hic *hic, const gil_hic_index *index, int64_t number, const gil_query *query)
{
    const int64_t row = number / index->block_columns, column = number % index->block_columns, bins = index->block_bins;
    const int64_t first = query->first_row, last = (int64_t)gil_query_end_row(query) - 1, width = query->width;
    if (hic->version < 9)
        return (llabs(row - column) - 1) * bins + 1 < width && GIL_MIN(row, column) >= first / bins &&
               GIL_MIN(row, column) <= last / bins;
    /* Version 9 numbers its blocks by their distance from the diagonal, and by their pixels' middles along it. The
     * margin absorbs the writer's rounding. */
    const double reach = 1.01 * query->width / M_SQRT2 / (double)bins, base = hic->depth_base;
    return (double)row <= (base < 0 ? reach / -base : log1p(reach) / log(base)) && column >= first / bins &&
           column <= (last + (width - 1) / 2) / bins;
}

giloop_status gil_hic_find_blocks(giloop_context *ctx, const gil_hic *hic, gil_hic_entry *entry, const gil_query *query,
                                  gil_hic_blocks *found)
{
    const gil_hic_index *index;
    GIL_CHECK(find_index(ctx, hic, entry, query->bin_bp, &index));
    for (size_t i = 0; i < index->count; i++) {
        if (entry->chrom == entry->other && !touches_band(hic, index, index->blocks[i].number, query)) continue;
        GIL_CHECK(GIL_RESERVE(ctx, found->items, found->capacity, found->count + 1));
        found->items[found->count++] = index->blocks[i];
    }
    return GILOOP_OK;
}
