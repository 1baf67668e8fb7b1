#include "core/sort.h"

#include "core/memory.h"
#include "core/workers.h"

#include <string.h>

enum { BLOCK_ITEMS = 1 << 15 };

typedef struct {
    char *from, *to;
    size_t count, size, run;
    gil_compare_fn compare;
} sorting;

static giloop_status sort_block(giloop_context *, void *job, uint64_t index)
{
    const sorting *s = job;
    const size_t first = index * BLOCK_ITEMS;
    qsort(s->from + first * s->size, GIL_MIN(s->count - first, (size_t)BLOCK_ITEMS), s->size, s->compare);
    return GILOOP_OK;
}

static giloop_status merge_runs(giloop_context *ctx, void *job, uint64_t index)
{
    const sorting *s = job;
    const size_t first = 2 * index * s->run, middle = GIL_MIN(first + s->run, s->count);
    const size_t end = GIL_MIN(middle + s->run, s->count);
    for (size_t left = first, right = middle, i = first; i < end; i++) {
        if (i % BLOCK_ITEMS == 0) GIL_CHECK(gil_poll(ctx));
        const bool take_left =
            right == end || (left < middle && s->compare(s->from + left * s->size, s->from + right * s->size) <= 0);
        memcpy(s->to + i * s->size, s->from + (take_left ? left++ : right++) * s->size, s->size);
    }
    return GILOOP_OK;
}

giloop_status gil_sort(giloop_context *ctx, void *items, size_t count, size_t size, gil_compare_fn compare)
{
    sorting s = {.from = items, .count = count, .size = size, .compare = compare};
    size_t ordered = 1;
    while (ordered < count && compare(s.from + (ordered - 1) * size, s.from + ordered * size) <= 0) ordered++;
    if (ordered >= count) return GILOOP_OK;
    if (count <= BLOCK_ITEMS) return sort_block(ctx, &s, 0);

    char *spare = s.to = gil_aligned(ctx, count, size);
    if (!spare) return GILOOP_ERR_MEMORY;
    giloop_status status = gil_parallel(ctx, (count - 1) / BLOCK_ITEMS + 1, sort_block, &s);
    for (s.run = BLOCK_ITEMS; status == GILOOP_OK && s.run < count; s.run *= 2) {
        status = gil_parallel(ctx, (count - 1) / (2 * s.run) + 1, merge_runs, &s);
        char *merged = s.to;
        s.to = s.from;
        s.from = merged;
    }
    if (status == GILOOP_OK && s.from == spare) memcpy(items, spare, count * size);
    free(spare);
    return status;
}
