#include "matrix/formats/triangles.h"

#include <math.h>

enum { POLL_PIXELS = 1 << 16 };
/* Mirrored values may differ by rounding, and a few by accident. */
static const double ROUNDING = 1e-3, MOST_DIFFERING_SHARE = 0.01;

/* Moves to the front those of `mirrors` that `pixels` lacks, and keeps only them if the rest agree. Both are sorted. */
static giloop_status drop_copies(giloop_context *ctx, gil_pixels *mirrors, const gil_pixels *pixels)
{
    size_t lone = 0, differing = 0;
    for (size_t i = 0, next = 0; i < mirrors->count; i++) {
        const gil_pixel mirror = mirrors->items[i];
        const uint64_t key = gil_pixel_key(mirror);
        if (i % POLL_PIXELS == 0) GIL_CHECK(gil_poll(ctx));
        while (next < pixels->count && gil_pixel_key(pixels->items[next]) < key) next++;
        if (next < pixels->count && gil_pixel_key(pixels->items[next]) == key) {
            differing += fabs(pixels->items[next].value - mirror.value) > ROUNDING * fabs(mirror.value);
            continue;
        }
        mirrors->items[i] = mirrors->items[lone];
        mirrors->items[lone++] = mirror;
    }
    if ((double)differing <= MOST_DIFFERING_SHARE * (double)(mirrors->count - lone)) mirrors->count = lone;
    return GILOOP_OK;
}

giloop_status gil_fold_triangles(giloop_context *ctx, gil_pixels *pixels)
{
    size_t kept = 0;
    gil_pixels mirrors = {0};
    giloop_status status;
    for (size_t i = 0; i < pixels->count; i++) {
        const gil_pixel pixel = pixels->items[i];
        if (i % POLL_PIXELS == 0) GIL_TRY(gil_poll(ctx));
        if (pixel.row <= pixel.column)
            pixels->items[kept++] = pixel;
        else
            GIL_TRY(gil_pixels_add(ctx, &mirrors, (gil_pixel){pixel.column, pixel.row, pixel.value}));
    }
    pixels->count = kept;
    GIL_TRY(gil_pixels_merge(ctx, &mirrors));
    GIL_TRY(drop_copies(ctx, &mirrors, pixels));
    GIL_TRY(gil_pixels_append(ctx, pixels, mirrors.items, mirrors.count));
    if (mirrors.count) status = gil_pixels_merge(ctx, pixels);
done:
    free(mirrors.items);
    return status;
}
