/* Binary search in lists of intervals of which none lies inside another, so that ends are in order as starts are. */
#ifndef GIL_ANALYSIS_INTERVAL_SEARCH_H
#define GIL_ANALYSIS_INTERVAL_SEARCH_H

#include "genome/intervals.h"

#include <giloop/domains.h>

/* Makes such a list of one that is sorted by start. */
void gil_drop_nested(gil_intervals *intervals);
/* Makes such a list of the middle bp of each peak. */
giloop_status gil_peak_midpoints(giloop_context *ctx, const giloop_domains *peaks, gil_intervals *midpoints);

/* These take one chromosome's intervals. The first gives the index of the first that ends after `position`. */
size_t gil_first_ending_after(const gil_interval *items, size_t count, int64_t position);
bool gil_any_overlaps(const gil_interval *items, size_t count, int64_t start, int64_t end);
/* Whether one interval has both positions. */
bool gil_any_contains(const gil_interval *items, size_t count, int64_t left, int64_t right);
/* For intervals of one bp. */
size_t gil_count_points(const gil_interval *items, size_t count, int64_t start, int64_t end);

#endif
