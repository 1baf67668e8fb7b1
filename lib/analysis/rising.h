/* Lists of intervals whose ends rise with their starts, so that one bisection finds what lies at a place. */
#ifndef GIL_ANALYSIS_RISING_H
#define GIL_ANALYSIS_RISING_H

#include "genome/intervals.h"

/* Makes one of a list that is sorted by start, by dropping each interval that lies inside another. */
void gil_drop_nested(gil_intervals *intervals);

/* These take one chromosome's intervals. The first gives the index of the first that ends after `position`. */
size_t gil_rising_from(const gil_interval *items, size_t count, int64_t position);
/* Whether one overlaps the stretch from `start` to `end`. */
bool gil_rising_touch(const gil_interval *items, size_t count, int64_t start, int64_t end);

/* Whether one starts by `left`, and ends after `right`. */
static inline bool gil_rising_hold(const gil_interval *items, size_t count, int64_t left, int64_t right)
{
    return gil_rising_touch(items, count, right, left + 1);
}

#endif
