#include "genome/chromosomes.h"

#include "core/memory.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { NAMES_IN_SUMMARY = 8, ROWS_PER_POLL = 1 << 16 };

static const char *bare_name(const char *name)
{
    if (strncasecmp(name, "chr", 3) == 0 && name[3]) name += 3;
    return strcmp(name, "MT") == 0 ? "M" : name;
}

bool gil_same_chrom(const char *a, const char *b)
{
    return strcmp(bare_name(a), bare_name(b)) == 0;
}

/* Not tolower(), which follows the host's locale. */
static unsigned char in_lower_case(char c)
{
    return (unsigned char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static bool differ_only_in_case(const char *a, const char *b)
{
    for (a = bare_name(a), b = bare_name(b); *a && in_lower_case(*a) == in_lower_case(*b); a++) b++;
    return *a == *b;
}

/* FNV-1a of the bare name, so that all spellings probe the same slots. */
static size_t first_slot(const gil_chroms *chroms, const char *name)
{
    uint32_t hash = 2166136261U;
    for (name = bare_name(name); *name; name++) hash = (hash ^ in_lower_case(*name)) * 16777619U;
    return hash % chroms->slot_count;
}

static void index_name(gil_chroms *chroms, uint32_t index)
{
    size_t slot = first_slot(chroms, chroms->items[index].name);
    while (chroms->slots[slot]) slot = (slot + 1) % chroms->slot_count;
    chroms->slots[slot] = index + 1;
}

void gil_chroms_free(gil_chroms *chroms)
{
    for (uint32_t i = 0; i < chroms->count; i++) free(chroms->items[i].name);
    free(chroms->items);
    free(chroms->slots);
    *chroms = (gil_chroms){0};
}

int32_t gil_chroms_find_spelt(const gil_chroms *chroms, const char *name)
{
    int32_t alias = -1;
    if (!chroms->count) return alias;
    for (size_t slot = first_slot(chroms, name); chroms->slots[slot]; slot = (slot + 1) % chroms->slot_count) {
        const int32_t index = (int32_t)chroms->slots[slot] - 1;
        if (strcmp(chroms->items[index].name, name) == 0) return index;
        if (alias < 0 && gil_same_chrom(chroms->items[index].name, name)) alias = index;
    }
    return alias;
}

int32_t gil_chroms_find(const gil_chroms *chroms, const char *name)
{
    int32_t found = gil_chroms_find_spelt(chroms, name);
    if (found >= 0 || !chroms->count) return found;
    for (size_t slot = first_slot(chroms, name); chroms->slots[slot]; slot = (slot + 1) % chroms->slot_count) {
        const int32_t index = (int32_t)chroms->slots[slot] - 1;
        if (!differ_only_in_case(chroms->items[index].name, name)) continue;
        if (found >= 0) return -1;
        found = index;
    }
    return found;
}

giloop_status gil_chroms_add(giloop_context *ctx, gil_chroms *chroms, const char *name, int64_t length)
{
    if (chroms->count >= GIL_MAX_CHROMS)
        return gil_fail(ctx, GILOOP_ERR_LIMIT, "there are more chromosomes than the limit of %d", GIL_MAX_CHROMS);
    if (length < 0 || length > GIL_MAX_CHROM_BP)
        return gil_fail(ctx, GILOOP_ERR_LIMIT, "chromosome %s has length %" PRId64 ", outside 0 to 2^40", name, length);
    /* Names are written into tables, where a tab or a line end would become structure. */
    if (!*name || name[strcspn(name, "\t\r\n")])
        return gil_fail(ctx, GILOOP_ERR_FORMAT, "chromosome name \"%s\" is empty or has a tab or line end", name);
    const int32_t twin = gil_chroms_find_spelt(chroms, name);
    if (twin >= 0 && strcmp(chroms->items[twin].name, name) == 0)
        return gil_fail(ctx, GILOOP_ERR_FORMAT, "chromosome %s is listed twice", name);

    GIL_CHECK(GIL_RESERVE(ctx, chroms->items, chroms->capacity, chroms->count + 1));
    if (chroms->slot_count < 2 * chroms->capacity) {
        uint32_t *slots;
        GIL_CHECK(GIL_NEW(ctx, slots, 2 * chroms->capacity + 1));
        free(chroms->slots);
        chroms->slots = slots;
        chroms->slot_count = 2 * chroms->capacity + 1;
        for (uint32_t i = 0; i < chroms->count; i++) index_name(chroms, i);
    }
    chroms->items[chroms->count].length = length;
    GIL_CHECK(GIL_COPY_TEXT(ctx, chroms->items[chroms->count].name, name));
    index_name(chroms, chroms->count++);
    return GILOOP_OK;
}

giloop_status gil_chroms_intern(giloop_context *ctx, gil_chroms *chroms, const char *name, uint32_t *index)
{
    const int32_t found = gil_chroms_find_spelt(chroms, name);
    *index = found >= 0 ? (uint32_t)found : chroms->count;
    return found >= 0 ? GILOOP_OK : gil_chroms_add(ctx, chroms, name, 0);
}

giloop_status gil_chroms_intern_row(giloop_context *ctx, gil_chroms *chroms, const char *const *names,
                                    uint32_t name_count, const uint32_t *rows, uint64_t row, uint32_t *index)
{
    if (row % ROWS_PER_POLL == 0) GIL_CHECK(gil_poll(ctx));
    if (rows[row] >= name_count || !names[rows[row]])
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "row %" PRIu64 " is on chromosome %" PRIu32 ", which has no name",
                        row, rows[row]);
    return gil_chroms_intern(ctx, chroms, names[rows[row]], index);
}

const char *gil_chroms_summary(const gil_chroms *chroms, char *text, size_t size)
{
    snprintf(text, size, "none");
    size_t used = 0;
    for (uint32_t i = 0; i < GIL_MIN(chroms->count, (uint32_t)NAMES_IN_SUMMARY) && used < size; i++)
        used += (size_t)snprintf(text + used, size - used, "%s%s", i ? ", " : "", chroms->items[i].name);
    if (chroms->count > NAMES_IN_SUMMARY && used < size)
        snprintf(text + used, size - used, " and %" PRIu32 " more", chroms->count - NAMES_IN_SUMMARY);
    return text;
}

giloop_status gil_chroms_require(giloop_context *ctx, const gil_chroms *chroms, const char *name, const char *owner,
                                 uint32_t *index)
{
    const int32_t found = gil_chroms_find(chroms, name);
    char names[GIL_MESSAGE_SIZE / 2];
    if (found < 0)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "%s has no chromosome %s; it has %s", owner, name,
                        gil_chroms_summary(chroms, names, sizeof names));
    *index = (uint32_t)found;
    return GILOOP_OK;
}

bool gil_chroms_share(const gil_chroms *some, const gil_chroms *others)
{
    for (uint32_t i = 0; i < some->count; i++)
        if (gil_chroms_find(others, some->items[i].name) >= 0) return true;
    return false;
}

static size_t first_from(const char *items, size_t count, size_t size, uint32_t chrom)
{
    size_t low = 0, high = count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (*(const uint32_t *)(items + middle * size) < chrom)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const void *gil_run_on(const gil_chroms *chroms, const char *name, const void *items, size_t count, size_t size,
                       size_t *run)
{
    const int32_t chrom = gil_chroms_find(chroms, name);
    *run = 0;
    if (chrom < 0 || count == 0) return items;
    const size_t first = first_from(items, count, size, (uint32_t)chrom);
    *run = first_from(items, count, size, (uint32_t)chrom + 1) - first;
    return (const char *)items + first * size;
}
