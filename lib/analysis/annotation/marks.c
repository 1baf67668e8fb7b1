#include "analysis/annotation/marks.h"

#include "domains/domain_list.h"

giloop_status gil_marks_of_peaks(giloop_context *ctx, const giloop_domains *peaks, gil_intervals *marks)
{
    const gil_domain_table *list = &peaks->tables[GILOOP_DOMAINS];
    for (size_t i = 0; i < list->count; i++) {
        const gil_domain *peak = &list->rows[i];
        if (i == 0 || peak[-1].chrom != peak->chrom)
            GIL_CHECK(gil_chroms_add(ctx, &marks->chroms, peaks->chroms.items[peak->chrom].name, 0));
        const int64_t middle = (peak->start + peak->end) / 2;
        GIL_CHECK(gil_intervals_add(ctx, marks, (gil_interval){marks->chroms.count - 1, middle, middle + 1}));
    }
    return gil_intervals_sort(ctx, marks);
}

size_t gil_marks_within(const gil_interval *marks, size_t count, int64_t start, int64_t end)
{
    return gil_rising_from(marks, count, end) - gil_rising_from(marks, count, start);
}

giloop_status gil_marks_mismatch(giloop_context *ctx, const char *what, const gil_chroms *theirs,
                                 const gil_chroms *wanted)
{
    char present[GIL_MESSAGE_SIZE / 4], missing[GIL_MESSAGE_SIZE / 4];
    return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the %s have no row on %s; they are on %s", what,
                    gil_chroms_summary(wanted, missing, sizeof missing),
                    gil_chroms_summary(theirs, present, sizeof present));
}
