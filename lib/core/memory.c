#include "core/memory.h"

#include <string.h>
#include <sys/mman.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 1 << 21 };

static void *checked(giloop_context *ctx, void *memory, uint64_t count, size_t size)
{
    if (!memory) gil_set_message(ctx, "out of memory: %.0f bytes were needed", (double)count * (double)size);
    return memory;
}

static bool fits(uint64_t count, size_t size)
{
    return count <= (PTRDIFF_MAX - CACHE_LINE) / size;
}

void *gil_calloc(giloop_context *ctx, uint64_t count, size_t size)
{
    return checked(ctx, fits(count, size) ? calloc(GIL_MAX(count, 1), size) : NULL, count, size);
}

void *gil_aligned(giloop_context *ctx, uint64_t count, size_t size)
{
    void *memory = fits(count, size) ? aligned_alloc(CACHE_LINE, (count * size / CACHE_LINE + 1) * CACHE_LINE) : NULL;
    return checked(ctx, memory, count, size);
}

void gil_prefer_huge_pages(void *memory, size_t size)
{
#ifdef MADV_HUGEPAGE
    const size_t lead = -(uintptr_t)memory % HUGE_PAGE;
    if (size >= lead + HUGE_PAGE)
        (void)madvise((char *)memory + lead, (size - lead) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
}

void *gil_grow(giloop_context *ctx, void *array, size_t *capacity, uint64_t needed, size_t size)
{
    const uint64_t wanted = GIL_MAX(needed, *capacity + *capacity / 2 + 16);
    void *grown = checked(ctx, fits(wanted, size) ? realloc(array, wanted * size) : NULL, wanted, size);
    if (!grown) return array;
    *capacity = wanted;
    return grown;
}

char *gil_strdup(giloop_context *ctx, const char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = gil_calloc(ctx, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}
