#include "matrix/pixels.h"

#include "core/workers.h"

#include <string.h>

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, POLL_PIXELS = 1 << 20, PIECES_PER_THREAD = 4, MOST_PIECES = 64 };

giloop_status gil_pixels_append(giloop_context *ctx, void *list, const gil_pixel *pixels, size_t count)
{
    gil_pixels *to = list;
    if (!count) return GILOOP_OK;
    GIL_CHECK(GIL_RESERVE(ctx, to->items, to->capacity, to->count + count));
    memcpy(to->items + to->count, pixels, count * sizeof *pixels);
    to->count += count;
    return GILOOP_OK;
}

static giloop_status sort_by_digit(giloop_context *ctx, const gil_pixel *from, size_t count, int shift, gil_pixel *to)
{
    size_t starts[DIGITS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        if (i % POLL_PIXELS == POLL_PIXELS - 1) GIL_CHECK(gil_poll(ctx));
        starts[(gil_pixel_key(from[i]) >> shift) % DIGITS + 1]++;
    }
    for (int digit = 0; digit < DIGITS; digit++) starts[digit + 1] += starts[digit];
    for (size_t i = 0; i < count; i++) {
        if (i % POLL_PIXELS == POLL_PIXELS - 1) GIL_CHECK(gil_poll(ctx));
        to[starts[(gil_pixel_key(from[i]) >> shift) % DIGITS]++] = from[i];
    }
    return GILOOP_OK;
}

/* A radix sort: stable, so that repeats add up in the order given, and open to a cancel. */
static giloop_status sort_pixels(giloop_context *ctx, gil_pixels *list)
{
    uint64_t varying = 0;
    bool is_sorted = true;
    for (size_t i = 1; i < list->count; i++) {
        if (i % POLL_PIXELS == 0) GIL_CHECK(gil_poll(ctx));
        const uint64_t before = gil_pixel_key(list->items[i - 1]), key = gil_pixel_key(list->items[i]);
        varying |= before ^ key;
        is_sorted &= before <= key;
    }
    if (is_sorted) return GILOOP_OK;
    gil_pixel *spare;
    giloop_status status = GIL_NEW(ctx, spare, list->count);
    for (int shift = 0; shift < 64 && status == GILOOP_OK; shift += DIGIT_BITS) {
        if ((varying >> shift) % DIGITS == 0) continue;
        status = sort_by_digit(ctx, list->items, list->count, shift, spare);
        gil_pixel *sorted = spare;
        spare = list->items;
        list->items = sorted;
        list->capacity = list->count;
    }
    free(spare);
    return status;
}

giloop_status gil_pixels_merge(giloop_context *ctx, gil_pixels *list)
{
    GIL_CHECK(sort_pixels(ctx, list));
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (i % POLL_PIXELS == POLL_PIXELS - 1) GIL_CHECK(gil_poll(ctx));
        if (kept && gil_pixel_key(list->items[kept - 1]) == gil_pixel_key(list->items[i]))
            list->items[kept - 1].value += list->items[i].value;
        else
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
    return GILOOP_OK;
}

typedef struct {
    gil_piece_fn fetch, convert, deliver;
    void *job;
    gil_sink_fn sink;
    void *user;
    uint64_t first;
    gil_piece pieces[MOST_PIECES];
} wave;

static giloop_status convert_piece(giloop_context *ctx, void *job, uint64_t index)
{
    wave *w = job;
    w->pieces[index].pixels.count = 0;
    return w->convert(ctx, w->job, w->first + index, &w->pieces[index]);
}

static giloop_status run_wave(giloop_context *ctx, wave *w, uint64_t size)
{
    for (uint64_t i = 0; w->fetch && i < size; i++) GIL_CHECK(w->fetch(ctx, w->job, w->first + i, &w->pieces[i]));
    GIL_CHECK(gil_parallel(ctx, size, convert_piece, w));
    for (uint64_t i = 0; i < size; i++) {
        const gil_pixels *pixels = &w->pieces[i].pixels;
        if (w->deliver) GIL_CHECK(w->deliver(ctx, w->job, w->first + i, &w->pieces[i]));
        if (w->sink) GIL_CHECK(w->sink(ctx, w->user, pixels->items, pixels->count));
        GIL_CHECK(gil_poll(ctx));
    }
    return GILOOP_OK;
}

static giloop_status run_waves(giloop_context *ctx, uint64_t count, wave *w)
{
    const uint64_t most = ctx != ctx->root ? 1 : GIL_MIN(PIECES_PER_THREAD * ctx->threads, (uint32_t)MOST_PIECES);
    giloop_status status = GILOOP_OK;
    for (; w->first < count && status == GILOOP_OK; w->first += most)
        status = run_wave(ctx, w, GIL_MIN(most, count - w->first));
    for (uint64_t i = 0; i < most; i++) {
        free(w->pieces[i].stored);
        free(w->pieces[i].pixels.items);
    }
    return status;
}

giloop_status gil_pieces_write(giloop_context *ctx, uint64_t count, gil_piece_fn encode, gil_piece_fn deliver,
                               void *job)
{
    return run_waves(ctx, count, &(wave){.convert = encode, .deliver = deliver, .job = job});
}

giloop_status gil_pieces_read(giloop_context *ctx, uint64_t count, gil_piece_fn fetch, gil_piece_fn decode, void *job,
                              gil_sink_fn sink, void *user)
{
    return run_waves(ctx, count, &(wave){.fetch = fetch, .convert = decode, .job = job, .sink = sink, .user = user});
}
