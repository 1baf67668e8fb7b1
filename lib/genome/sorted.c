#include "genome/sorted.h"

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
