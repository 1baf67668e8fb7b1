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

/* One piece of a file on its way to or from pixels. Its buffers are kept for a later piece. */
typedef struct {
    uint8_t *stored;
    size_t stored_size, stored_capacity;
    gil_pixels pixels;
} gil_piece;

typedef giloop_status (*gil_piece_fn)(giloop_context *ctx, void *job, uint64_t index, gil_piece *piece);

/* Takes pieces 0 to count - 1 through `fetch` (unless NULL) and `decode`, and passes their pixels to `sink`. Only
 * `decode` runs on the workers; the other two run on the calling thread, in order. */
giloop_status gil_pieces_read(giloop_context *ctx, uint64_t count, gil_piece_fn fetch, gil_piece_fn decode, void *job,
                              gil_sink_fn sink, void *user);
/* The other way: `encode` runs on the workers, and `deliver` on the calling thread, in order. */
giloop_status gil_pieces_write(giloop_context *ctx, uint64_t count, gil_piece_fn encode, gil_piece_fn deliver,
                               void *job);

#endif
