#include "analysis/rising.h"

void gil_drop_nested(gil_intervals *intervals)
{
    size_t kept = 0;
    for (size_t i = 0; i < intervals->count; i++) {
        const gil_interval next = intervals->items[i];
        if (kept && intervals->items[kept - 1].chrom == next.chrom) {
            if (next.end <= intervals->items[kept - 1].end) continue;
            kept -= next.start == intervals->items[kept - 1].start;
        }
        intervals->items[kept++] = next;
    }
    intervals->count = kept;
}

size_t gil_rising_from(const gil_interval *items, size_t count, int64_t position)
{
    size_t first = 0;
    while (first < count) {
        const size_t middle = first + (count - first) / 2;
        if (items[middle].end <= position)
            first = middle + 1;
        else
            count = middle;
    }
    return first;
}

bool gil_rising_touch(const gil_interval *items, size_t count, int64_t start, int64_t end)
{
    const size_t first = gil_rising_from(items, count, start);
    return first < count && items[first].start < end;
}
