/* Sorting long lists. */
#ifndef GIL_CORE_SORT_H
#define GIL_CORE_SORT_H

#include "core/context.h"

/* For comparators: -1, 0 or 1. */
#define GIL_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

typedef int (*gil_compare_fn)(const void *, const void *);

/* qsort() that uses the workers, can be cancelled, and takes one pass over a list that is already in order. */
giloop_status gil_sort(giloop_context *ctx, void *items, size_t count, size_t size, gil_compare_fn compare);

#endif
