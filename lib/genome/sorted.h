/* Long lists in genome order. */
#ifndef GIL_GENOME_SORTED_H
#define GIL_GENOME_SORTED_H

#include "core/sort.h"
#include "genome/chromosomes.h"

/* The run of items on chromosome `name`, in a list sorted by a first member `uint32_t chrom`. */
const void *gil_run_on(const gil_chroms *chroms, const char *name, const void *items, size_t count, size_t size,
                       size_t *run);

#endif
