#include "matrix/formats/store.h"

#include "matrix/formats/formats.h"
#include "matrix/formats/triangles.h"

#include <math.h>
#include <stdio.h>

enum { BATCH = 1024, LEAST_TO_MERGE = 1 << 16 };

typedef struct {
    gil_pixels pixels;
    size_t merged, next_merge; /* How many there were after the last merge, and will be at the next. */
    uint32_t least_new_row;    /* Of those added since. */
    bool has_lower_triangle;
    uint64_t past_end;
} shelf;

typedef struct {
    shelf *shelves; /* By chromosome; the last chromosomes may have none. */
    size_t count, capacity;
    uint64_t repeats;
} store;

static void close_store(void *state)
{
    store *s = state;
    for (size_t i = 0; i < s->count; i++) free(s->shelves[i].pixels.items);
    free(s->shelves);
    free(s);
}

static size_t count_before_row(const shelf *own, uint32_t row)
{
    size_t low = 0, high = own->merged;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (own->pixels.items[middle].row < row)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static giloop_status pass_band(giloop_context *ctx, const gil_query *query, const gil_pixel *pixels, size_t count)
{
    gil_pixel batch[BATCH];
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        batch[kept] = pixels[i];
        kept += pixels[i].column - pixels[i].row < query->width;
    }
    return query->sink(ctx, query->user, batch, kept);
}

static giloop_status scan_store(giloop_context *ctx, const giloop_matrix *matrix, gil_query *query)
{
    const store *s = matrix->state;
    if (query->chrom >= s->count) return GILOOP_OK;
    const shelf *own = &s->shelves[query->chrom];
    query->past_end += own->past_end;
    const size_t end = count_before_row(own, gil_query_end_row(query));
    for (size_t first = count_before_row(own, query->first_row); first < end; first += BATCH) {
        const gil_pixel *pixels = own->pixels.items + first;
        const size_t count = GIL_MIN((size_t)BATCH, end - first);
        GIL_CHECK(query->width == GIL_ALL_DIAGONALS ? query->sink(ctx, query->user, pixels, count)
                                                    : pass_band(ctx, query, pixels, count));
        GIL_CHECK(gil_poll(ctx));
    }
    return GILOOP_OK;
}

static const gil_reader READER = {
    .scan = scan_store, .weights = gil_side_weights, .expected = gil_side_expected, .close = close_store};

giloop_status gil_store_begin(giloop_context *ctx, giloop_matrix *matrix, const char *format, int64_t bin_bp)
{
    store *s;
    GIL_CHECK(GIL_NEW(ctx, s, 1));
    matrix->reader = &READER;
    matrix->state = s;
    snprintf(matrix->format, sizeof matrix->format, "%s", format);
    return gil_matrix_add_resolution(ctx, matrix, bin_bp);
}

/* Most files go by rows, and then only the last few need sorting. Otherwise the waits between merges double. */
static giloop_status merge(giloop_context *ctx, store *s, shelf *own)
{
    const size_t before = own->pixels.count, settled = count_before_row(own, own->least_new_row);
    const size_t disturbed = own->merged - settled;
    GIL_CHECK(gil_pixels_merge_from(ctx, &own->pixels, settled));
    own->merged = own->pixels.count;
    own->next_merge = own->merged + disturbed + LEAST_TO_MERGE;
    own->least_new_row = UINT32_MAX;
    s->repeats += before - own->merged;
    return GILOOP_OK;
}

static giloop_status add_shelves(giloop_context *ctx, store *s, uint32_t chrom)
{
    GIL_CHECK(GIL_RESERVE(ctx, s->shelves, s->capacity, (size_t)chrom + 1));
    while (chrom >= s->count) s->shelves[s->count++] = (shelf){0};
    return GILOOP_OK;
}

giloop_status gil_store_add(giloop_context *ctx, giloop_matrix *matrix, uint32_t chrom, int64_t row, int64_t column,
                            double value)
{
    store *s = matrix->state;
    if (chrom >= s->count) GIL_CHECK(add_shelves(ctx, s, chrom));
    shelf *own = &s->shelves[chrom];
    gil_chrom *item = &matrix->chroms.items[chrom];
    const int64_t last = GIL_MAX(row, column), bin_bp = matrix->resolutions[0];
    if (last >= GIL_MAX_BINS || last * bin_bp >= GIL_MAX_CHROM_BP)
        return gil_fail(ctx, GILOOP_ERR_LIMIT, "%s: chromosome %s is longer than the limit of %d bins or 2^40 bp",
                        matrix->name, item->name, GIL_MAX_BINS);
    if (last * bin_bp >= item->length) {
        own->past_end += matrix->lengths_are_exact;
        if (matrix->lengths_are_exact) return GILOOP_OK;
        item->length = (last + 1) * bin_bp;
    }
    /* Merging now and then keeps a list of single contacts as small as its pixels. */
    if (own->pixels.count >= own->next_merge) GIL_CHECK(merge(ctx, s, own));
    own->least_new_row = GIL_MIN(own->least_new_row, (uint32_t)row);
    own->has_lower_triangle |= row > column;
    return gil_pixels_add(ctx, &own->pixels, (gil_pixel){(uint32_t)row, (uint32_t)column, value});
}

/* The shelf fills no faster than the list is read, so they can share its memory. */
giloop_status gil_store_adopt(giloop_context *ctx, giloop_matrix *matrix, uint32_t chrom, gil_pixels *pixels)
{
    store *s = matrix->state;
    const gil_pixels given = *pixels;
    GIL_CHECK(add_shelves(ctx, s, chrom));
    s->shelves[chrom].pixels = (gil_pixels){given.items, 0, given.capacity};
    *pixels = (gil_pixels){0};
    for (size_t i = 0; i < given.count; i++) {
        if (i % LEAST_TO_MERGE == 0) GIL_CHECK(gil_poll(ctx));
        GIL_CHECK(gil_store_add(ctx, matrix, chrom, given.items[i].row, given.items[i].column, given.items[i].value));
    }
    return GILOOP_OK;
}

giloop_status gil_store_end(giloop_context *ctx, giloop_matrix *matrix)
{
    store *s = matrix->state;
    for (size_t i = 0; i < s->count; i++) {
        shelf *own = &s->shelves[i];
        GIL_CHECK(merge(ctx, s, own));
        if (own->has_lower_triangle) GIL_CHECK(gil_fold_triangles(ctx, &own->pixels));
        own->merged = own->pixels.count;
    }
    return GILOOP_OK;
}

/* The counts of such a file are whole and reach the hundreds, and where they should be greatest they have decimals. */
giloop_status gil_store_refuse_digit_groups(giloop_context *ctx, const giloop_matrix *matrix)
{
    enum { GROUP = 1000, LEAST_PIXELS = 100, LEAST_TOP_COUNT = 100 };
    const store *s = matrix->state;
    if (!s->count) return GILOOP_OK;
    double pixels[2] = {0}, distances[2] = {0}, top = 0, example = 0; /* By whether the value has decimals. */
    for (const shelf *own = s->shelves; own < s->shelves + s->count; own++)
        for (size_t i = 0; i < own->pixels.count; i++) {
            if (i % LEAST_TO_MERGE == 0) GIL_CHECK(gil_poll(ctx));
            const gil_pixel pixel = own->pixels.items[i];
            const bool has_decimals = pixel.value > floor(pixel.value);
            if (pixel.value >= GROUP) return GILOOP_OK;
            if (has_decimals && (pixel.value < 1 || fabs(remainder(pixel.value * GROUP, 1)) > 1e-6)) return GILOOP_OK;
            pixels[has_decimals]++;
            distances[has_decimals] += pixel.column - pixel.row;
            if (has_decimals) example = pixel.value;
            if (pixel.value > top) top = pixel.value;
        }
    if (pixels[1] == 0 || pixels[0] < fmax(pixels[1], LEAST_PIXELS) || top < LEAST_TOP_COUNT) return GILOOP_OK;
    if (2 * distances[1] / pixels[1] > distances[0] / pixels[0]) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_FORMAT,
                    "%s has whole counts, but values such as %.3f near the diagonal; save numbers without thousands "
                    "separators",
                    matrix->name, example);
}

uint64_t gil_store_repeats(const giloop_matrix *matrix)
{
    return ((const store *)matrix->state)->repeats;
}
