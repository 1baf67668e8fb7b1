#include "analysis/interval_search.h"

#include "domains/domain_list.h"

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

giloop_status gil_peak_midpoints(giloop_context *ctx, const giloop_domains *peaks, gil_intervals *midpoints)
{
    const gil_domain_table *list = &peaks->tables[GILOOP_DOMAINS];
    for (size_t i = 0; i < list->count; i++) {
        const gil_domain *peak = &list->rows[i];
        if (i == 0 || peak[-1].chrom != peak->chrom)
            GIL_CHECK(gil_chroms_add(ctx, &midpoints->chroms, peaks->chroms.items[peak->chrom].name, 0));
        const int64_t middle = (peak->start + peak->end) / 2;
        GIL_CHECK(gil_intervals_add(ctx, midpoints, (gil_interval){midpoints->chroms.count - 1, middle, middle + 1}));
    }
    return gil_intervals_sort(ctx, midpoints);
}

size_t gil_first_ending_after(const gil_interval *items, size_t count, int64_t position)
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

bool gil_any_overlaps(const gil_interval *items, size_t count, int64_t start, int64_t end)
{
    const size_t first = gil_first_ending_after(items, count, start);
    return first < count && items[first].start < end;
}

bool gil_any_contains(const gil_interval *items, size_t count, int64_t left, int64_t right)
{
    return gil_any_overlaps(items, count, right, left + 1);
}

size_t gil_count_points(const gil_interval *items, size_t count, int64_t start, int64_t end)
{
    return gil_first_ending_after(items, count, end) - gil_first_ending_after(items, count, start);
}
