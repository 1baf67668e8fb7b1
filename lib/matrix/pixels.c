#include "matrix/pixels.h"

#include "core/pipeline.h"

#include <string.h>

enum { DIGIT_BITS = 15, NARROW_DIGIT_BITS = 8, FEW_PIXELS = 1 << 13 };
enum { POLL_PIXELS = 1 << 18 };

giloop_status gil_pixels_append(giloop_context *ctx, void *list, const gil_pixel *pixels, size_t count)
{
    gil_pixels *to = list;
    if (!count) return GILOOP_OK;
    GIL_CHECK(GIL_RESERVE(ctx, to->items, to->capacity, to->count + count));
    memcpy(to->items + to->count, pixels, count * sizeof *pixels);
    to->count += count;
    return GILOOP_OK;
}

/* Where a list's pixels lie, and how far they are in order. */
typedef struct {
    uint32_t first_row, last_row, first_column, last_column;
    bool keys_ascend, is_merged;
} survey;

static giloop_status survey_pixels(giloop_context *ctx, const gil_pixel *pixels, size_t count, survey *out)
{
    survey s = {pixels->row, pixels->row, pixels->column, pixels->column, true, true};
    for (size_t i = 1; i < count; i++) {
        if (i % POLL_PIXELS == 0) GIL_CHECK(gil_poll(ctx));
        const gil_pixel before = pixels[i - 1], pixel = pixels[i];
        s.first_row = GIL_MIN(s.first_row, pixel.row);
        s.last_row = GIL_MAX(s.last_row, pixel.row);
        s.first_column = GIL_MIN(s.first_column, pixel.column);
        s.last_column = GIL_MAX(s.last_column, pixel.column);
        s.keys_ascend &= gil_pixel_key(before) <= gil_pixel_key(pixel);
        s.is_merged &= gil_pixel_key(before) < gil_pixel_key(pixel);
    }
    *out = s;
    return GILOOP_OK;
}

/* One pass of the sort: by some bits of a key's distance from the least. */
typedef struct {
    uint64_t least, mask;
    int shift;
} digit;

static size_t digit_of(digit d, gil_pixel pixel)
{
    return (gil_pixel_key(pixel) - d.least) >> d.shift & d.mask;
}

static giloop_status sort_by_digit(giloop_context *ctx, const gil_pixel *from, size_t count, digit d, size_t *starts,
                                   gil_pixel *to)
{
    memset(starts, 0, (d.mask + 2) * sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        if (i % POLL_PIXELS == POLL_PIXELS - 1) GIL_CHECK(gil_poll(ctx));
        starts[digit_of(d, from[i]) + 1]++;
    }
    for (size_t i = 0; i <= d.mask; i++) starts[i + 1] += starts[i];
    for (size_t i = 0; i < count; i++) {
        if (i % POLL_PIXELS == POLL_PIXELS - 1) GIL_CHECK(gil_poll(ctx));
        to[starts[digit_of(d, from[i])]++] = from[i];
    }
    return GILOOP_OK;
}

/* A radix sort: stable, so that repeats add up in the order given, and open to a cancel. Contacts crowd the diagonal,
 * so even a wide digit writes to few places at a time. `sorted` is then either `pixels` or `spare`. */
static giloop_status sort_pixels(giloop_context *ctx, gil_pixel *pixels, size_t count, survey s, gil_pixel *spare,
                                 gil_pixel **sorted)
{
    const uint32_t spans[] = {s.last_column - s.first_column, s.last_row - s.first_row};
    const int most_bits = count < FEW_PIXELS ? NARROW_DIGIT_BITS : DIGIT_BITS;
    size_t *starts;
    giloop_status status = GIL_NEW_ALIGNED(ctx, starts, ((size_t)1 << most_bits) + 1);
    for (int half = 0; half < 2; half++)
        for (int done = 0, left = spans[half] ? 32 - __builtin_clz(spans[half]) : 0; left && status == GILOOP_OK;) {
            const int bits = GIL_MIN(left, most_bits);
            const digit d = {gil_pixel_key((gil_pixel){s.first_row, s.first_column, 0}), (1U << bits) - 1,
                             32 * half + done};
            status = sort_by_digit(ctx, pixels, count, d, starts, spare);
            *sorted = spare;
            spare = pixels;
            pixels = *sorted;
            done += bits;
            left -= bits;
        }
    free(starts);
    return status;
}

/* Into the list from pixel `first` on, which may be where they are. */
static giloop_status add_up_repeats(giloop_context *ctx, const gil_pixel *sorted, gil_pixels *list, size_t first)
{
    const size_t count = list->count - first;
    gil_pixel *last = list->items + first;
    *last = *sorted;
    for (size_t i = 1; i < count; i++) {
        if (i % POLL_PIXELS == 0) GIL_CHECK(gil_poll(ctx));
        if (gil_pixel_key(*last) == gil_pixel_key(sorted[i]))
            last->value += sorted[i].value;
        else
            *++last = sorted[i];
    }
    list->count = (size_t)(last - list->items) + 1;
    return GILOOP_OK;
}

giloop_status gil_pixels_merge_from(giloop_context *ctx, gil_pixels *list, size_t first)
{
    const size_t count = list->count - first;
    if (count < 2) return GILOOP_OK;
    gil_pixel *pixels = list->items + first, *sorted = pixels, *spare = NULL;
    survey s;
    giloop_status status;
    GIL_TRY(survey_pixels(ctx, pixels, count, &s));
    if (!s.keys_ascend) {
        GIL_TRY(GIL_NEW_ALIGNED(ctx, spare, count));
        GIL_TRY(sort_pixels(ctx, pixels, count, s, spare, &sorted));
    }
    if (!s.is_merged) status = add_up_repeats(ctx, sorted, list, first);
done:
    free(spare);
    return status;
}

giloop_status gil_pixels_merge(giloop_context *ctx, gil_pixels *list)
{
    return gil_pixels_merge_from(ctx, list, 0);
}

typedef struct {
    gil_decode_fn decode;
    void *job;
    gil_sink_fn sink;
    void *user;
    struct {
        GIL_APART gil_pixels pixels;
    } lanes[GIL_MOST_LANES];
} stream;

static giloop_status decode_piece(giloop_context *ctx, void *job, gil_piece piece)
{
    stream *self = job;
    self->lanes[piece.lane].pixels.count = 0;
    return self->decode(ctx, self->job, piece.number, &self->lanes[piece.lane].pixels);
}

static giloop_status sink_piece(giloop_context *ctx, void *job, gil_piece piece)
{
    const stream *self = job;
    return self->sink(ctx, self->user, self->lanes[piece.lane].pixels.items, self->lanes[piece.lane].pixels.count);
}

giloop_status gil_pixels_stream(giloop_context *ctx, uint64_t count, gil_decode_fn decode, void *job, gil_sink_fn sink,
                                void *user)
{
    static const gil_pipeline STEPS = {NULL, decode_piece, sink_piece};
    stream self = {decode, job, sink, .user = user};
    const giloop_status status = gil_pipeline_run(ctx, &STEPS, &self, count);
    for (size_t lane = 0; lane < GIL_MOST_LANES; lane++) free(self.lanes[lane].pixels.items);
    return status;
}
