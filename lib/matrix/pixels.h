/* Lists of pixels, in bins. */
#ifndef GIL_MATRIX_PIXELS_H
#define GIL_MATRIX_PIXELS_H

#include "core/memory.h"

typedef struct {
    uint32_t row, column;
    double value;
} gil_pixel;

/* Start from zeros; free `items`. */
typedef struct {
    gil_pixel *items;
    size_t count, capacity;
} gil_pixels;

static inline uint64_t gil_pixel_key(gil_pixel pixel)
{
    return (uint64_t)pixel.row << 32 | pixel.column;
}

/* Takes a batch of pixels, which is valid during the call only. */
typedef giloop_status (*gil_sink_fn)(giloop_context *ctx, void *user, const gil_pixel *pixels, size_t count);

/* A sink whose `list` is a gil_pixels. */
giloop_status gil_pixels_append(giloop_context *ctx, void *list, const gil_pixel *pixels, size_t count);

static inline giloop_status gil_pixels_add(giloop_context *ctx, gil_pixels *list, gil_pixel pixel)
{
    GIL_CHECK(GIL_RESERVE(ctx, list->items, list->capacity, list->count + 1));
    list->items[list->count++] = pixel;
    return GILOOP_OK;
}

/* Sorts by row and column, and adds up those that repeat. */
giloop_status gil_pixels_merge(giloop_context *ctx, gil_pixels *list);
/* The same for the pixels from number `first` on, none of which may belong before that. */
giloop_status gil_pixels_merge_from(giloop_context *ctx, gil_pixels *list, size_t first);

/* Adds the pixels of one piece of a map to `pixels`, which is empty. */
typedef giloop_status (*gil_decode_fn)(giloop_context *ctx, void *job, uint64_t number, gil_pixels *pixels);
/* Decodes pieces 0 to count - 1 on the workers, and passes their pixels to `sink` in order. */
giloop_status gil_pixels_stream(giloop_context *ctx, uint64_t count, gil_decode_fn decode, void *job, gil_sink_fn sink,
                                void *user);

#endif
