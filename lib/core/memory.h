/* Checked allocation. Release everything with free(). */
#ifndef GIL_CORE_MEMORY_H
#define GIL_CORE_MEMORY_H

#include "core/context.h"

#include <stdlib.h>

/* Real data inflates a few times, or a few dozen. Past this ratio, a file that has grown large is refused. */
enum { GIL_MAX_INFLATION = 200 };

/* Points `pointer` at `count` zeroed elements of its type, and yields a status. */
#define GIL_NEW(ctx, pointer, count) \
    (((pointer) = gil_calloc(ctx, count, sizeof *(pointer))) ? GILOOP_OK : GILOOP_ERR_MEMORY)
/* The same, not zeroed, and aligned to a cache line. */
#define GIL_NEW_ALIGNED(ctx, pointer, count) \
    (((pointer) = gil_aligned(ctx, count, sizeof *(pointer))) ? GILOOP_OK : GILOOP_ERR_MEMORY)
/* Makes room for `needed` elements in a growing array; `capacity` is a size_t. New elements are not zeroed. */
#define GIL_RESERVE(ctx, pointer, capacity, needed)                                       \
    (GIL_HAS_ROOM_(pointer, capacity, needed) ||                                          \
             ((pointer) = gil_grow(ctx, pointer, &(capacity), needed, sizeof *(pointer)), \
              GIL_HAS_ROOM_(pointer, capacity, needed))                                   \
         ? GILOOP_OK                                                                      \
         : GILOOP_ERR_MEMORY)
#define GIL_HAS_ROOM_(pointer, capacity, needed) ((pointer) && (capacity) >= (uint64_t)(needed))
#define GIL_COPY_TEXT(ctx, pointer, text) (((pointer) = gil_strdup(ctx, text)) ? GILOOP_OK : GILOOP_ERR_MEMORY)

/* Counts have 64 bits, so that one from a file is not cut short where size_t has 32.
 * These set the message when they fail. gil_grow() then returns the array as it was. */
void *gil_calloc(giloop_context *ctx, uint64_t count, size_t size);
void *gil_aligned(giloop_context *ctx, uint64_t count, size_t size);
void *gil_grow(giloop_context *ctx, void *array, size_t *capacity, uint64_t needed, size_t size);
char *gil_strdup(giloop_context *ctx, const char *text);

/* For blocks that may add up to gigabytes: in small pages, freeing them would hold up a cancel. */
void gil_prefer_huge_pages(void *memory, size_t size);

#endif
