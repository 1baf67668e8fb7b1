/* Writing loops and pixels for genome browsers. */
#include "core/memory.h"
#include "core/numerals.h"
#include "core/options.h"
#include "core/sort.h"
#include "io/row_writer.h"
#include "io/track_file.h"
#include "loops/prediction.h"

#include <math.h>
#include <string.h>

enum { MOST_UCSC_SCORE = 1000, MOST_COLUMNS = 22, MOST_NAMES = 3 };

/* A line of the file, which begins with the anchor on one side of a loop. */
typedef struct {
    const gil_loop *loop;
    int side;
} line;

typedef struct {
    const char *name;
    int64_t start, end;
    char strand;
} anchor;

static anchor anchor_of(const giloop_loops *loops, const gil_loop *loop, int side)
{
    return (anchor){loops->chroms.items[loop->chrom].name, gil_loop_start(loop, loop->summit[side]),
                    gil_loop_end(loops, loop, loop->summit[side]), "-.+"[loop->strands[side] + 1]};
}

typedef struct {
    const giloop_loops *loops;
    const line *lines;
} listing;

static giloop_status reserve_row(giloop_context *ctx, gil_row_bytes *rows, const char *name)
{
    const size_t needed = rows->size + MOST_NAMES * strlen(name) + (size_t)MOST_COLUMNS * GIL_NUMERAL_SIZE;
    return GIL_RESERVE(ctx, rows->bytes, rows->capacity, needed);
}

static char *put_span(char *to, int64_t start, int64_t end)
{
    *to++ = '\t';
    to = gil_put_whole(to, (uint64_t)start);
    *to++ = '\t';
    return gil_put_whole(to, (uint64_t)end);
}

/* Not as a float, which could not hold the smallest. */
static char *put_probability(giloop_context *ctx, char *to, double value)
{
    return to + gil_format(ctx, to, GIL_NUMERAL_SIZE, "\t%.3g", value);
}

/* A pixel has only the eleven columns that viewers agree on. */
static giloop_status add_row(giloop_context *ctx, gil_row_bytes *rows, const giloop_loops *loops, const gil_loop *loop,
                             bool is_pixel)
{
    const anchor a = anchor_of(loops, loop, 0), b = anchor_of(loops, loop, 1);
    GIL_CHECK(reserve_row(ctx, rows, a.name));
    char *to = put_span(stpcpy(rows->bytes + rows->size, a.name), a.start, a.end);
    to = put_span(stpcpy(stpcpy(to, "\t"), b.name), b.start, b.end);
    to = gil_put_float(ctx, stpcpy(to, "\t.\t"), loop->score, 6);
    const char strands[] = {'\t', a.strand, '\t', b.strand};
    memcpy(to, strands, sizeof strands);
    to = stpcpy(to + sizeof strands, "\t0,0,255");
    if (!is_pixel) {
        to = gil_put_float(ctx, stpcpy(to, "\t"), loop->observed, 6);
        to = gil_put_float(ctx, stpcpy(to, "\t"), loop->expected, 4);
        for (int side = 0; side < 2; side++)
            to = put_span(to, gil_loop_start(loop, loop->first[side]), gil_loop_end(loops, loop, loop->last[side]));
        to = gil_put_float(ctx, stpcpy(to, "\t"), loop->ctcf, 4);
        to = gil_put_float(ctx, stpcpy(to, "\t"), loop->fold, 4);
        to = put_probability(ctx, put_probability(ctx, to, loop->p_value), loop->fdr);
    }
    *to++ = '\n';
    rows->size = (size_t)(to - rows->bytes);
    return GILOOP_OK;
}

static giloop_status format_bedpe(giloop_context *ctx, const void *job, size_t index, gil_row_bytes *rows)
{
    const listing *list = job;
    return add_row(ctx, rows, list->loops, list->lines[index].loop, false);
}

#define SPAN "%s\t%" PRId64 "\t%" PRId64

static giloop_status format_interact(giloop_context *ctx, const void *job, size_t index, gil_row_bytes *rows)
{
    const listing *list = job;
    const gil_loop *loop = list->lines[index].loop;
    const anchor a = anchor_of(list->loops, loop, 0), b = anchor_of(list->loops, loop, 1);
    GIL_CHECK(reserve_row(ctx, rows, a.name));
    rows->size += (size_t)gil_format(ctx, rows->bytes + rows->size, rows->capacity - rows->size,
                                     SPAN "\t.\t%ld\t%.6g\t.\t0\t" SPAN "\t.\t%c\t" SPAN "\t.\t%c\n", a.name, a.start,
                                     b.end, lroundf(loop->score * MOST_UCSC_SCORE), loop->score, a.name, a.start, a.end,
                                     a.strand, b.name, b.start, b.end, b.strand);
    return GILOOP_OK;
}

static giloop_status format_longrange(giloop_context *ctx, const void *job, size_t index, gil_row_bytes *rows)
{
    const listing *list = job;
    const line row = list->lines[index];
    const anchor a = anchor_of(list->loops, row.loop, row.side), b = anchor_of(list->loops, row.loop, !row.side);
    if (strpbrk(a.name, ",:"))
        return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                        "longrange would split chromosome \"%s\" at its comma or colon; write bedpe or interact",
                        a.name);
    GIL_CHECK(reserve_row(ctx, rows, a.name));
    rows->size += (size_t)gil_format(ctx, rows->bytes + rows->size, rows->capacity - rows->size,
                                     SPAN "\t%s:%" PRId64 "-%" PRId64 ",%.6g\n", a.name, a.start, a.end, b.name,
                                     b.start, b.end, row.loop->score);
    return GILOOP_OK;
}

typedef struct {
    const char *name, *header[2];
    size_t lines_per_loop;
    gil_row_fn format_row;
} layout;

static const layout LAYOUTS[] = {
    {"bedpe",
     {GIL_BEDPE_HEADER, "\tobserved\texpected\textent_x1\textent_x2\textent_y1\textent_y2\tctcf\tfold\tp_value\tfdr\n"},
     1,
     format_bedpe},
    {"interact",
     {"track type=interact name=\"loops\" description=\"Chromatin loops\" useScore=on visibility=full", "\n"},
     1,
     format_interact},
    {"longrange", {"", ""}, 2, format_longrange}};

static int by_start(const void *first, const void *second)
{
    const line *a = first, *b = second;
    if (a->loop->chrom != b->loop->chrom) return GIL_ORDER(a->loop->chrom, b->loop->chrom);
    const int order =
        GIL_ORDER(gil_loop_start(a->loop, a->loop->summit[a->side]), gil_loop_start(b->loop, b->loop->summit[b->side]));
    return order ? order : GIL_ORDER(a->loop, b->loop);
}

giloop_status gil_loops_write(giloop_context *ctx, const giloop_loops *loops, const char *format, const char *path)
{
    const layout *chosen = LAYOUTS;
    for (size_t i = 0; i < GIL_COUNT(LAYOUTS); i++)
        if (gil_is(format, LAYOUTS[i].name)) chosen = &LAYOUTS[i];
    const size_t count = loops->count * chosen->lines_per_loop;
    line *lines = NULL;
    gil_output output;
    giloop_status status;
    GIL_TRY(gil_track_file_open(ctx, path, &output));
    GIL_TRY(GIL_NEW(ctx, lines, count));
    for (size_t i = 0; i < count; i++) lines[i] = (line){&loops->items[i % loops->count], i >= loops->count};
    /* The list goes by midpoints, which is not by start where bin sizes are mixed. */
    if (chosen != LAYOUTS || gil_path_is_gzip(path)) GIL_TRY(gil_sort(ctx, lines, count, sizeof *lines, by_start));
    GIL_TRY(gil_output_print(ctx, &output, "%s%s", chosen->header[0], chosen->header[1]));
    status = gil_rows_write(ctx, &output, count, chosen->format_row, &(listing){loops, lines});
done:
    free(lines);
    return gil_track_file_finish(ctx, path, &output, status);
}

giloop_status giloop_loops_write_as(giloop_context *ctx, const giloop_loops *loops, const char *path,
                                    const giloop_options *opts)
{
    GIL_ENTER(ctx, loops, path);
    return gil_loops_write(ctx, loops, GIL_SETTINGS(opts)->format, path);
}

giloop_status giloop_loops_write(giloop_context *ctx, const giloop_loops *loops, const char *path)
{
    GIL_ENTER(ctx, loops, path);
    return gil_loops_write(ctx, loops, "bedpe", path);
}

typedef struct {
    const giloop_prediction *prediction;
    uint32_t chrom;
} chrom_pixels;

static giloop_status format_pixel(giloop_context *ctx, const void *job, size_t i, gil_row_bytes *rows)
{
    const chrom_pixels *own = job;
    const giloop_prediction *prediction = own->prediction;
    const gil_pixel_list *pixels = &prediction->pixels[own->chrom];
    const gil_loop pixel = {
        own->chrom, prediction->bin_bp, {pixels->rows[i], pixels->columns[i]}, .score = pixels->probabilities[i]};
    return add_row(ctx, rows, prediction->peaks, &pixel, true);
}

giloop_status giloop_prediction_write(giloop_context *ctx, const giloop_prediction *prediction, const char *path)
{
    GIL_ENTER(ctx, prediction, path);
    gil_output output;
    giloop_status status;
    GIL_TRY(gil_track_file_open(ctx, path, &output));
    GIL_TRY(gil_output_print(ctx, &output, "%s\n", GIL_BEDPE_HEADER));
    for (uint32_t chrom = 0; chrom < prediction->peaks->chroms.count; chrom++) {
        const size_t count = prediction->pixels[chrom].count;
        if (count) GIL_TRY(gil_rows_write(ctx, &output, count, format_pixel, &(chrom_pixels){prediction, chrom}));
    }
done:
    return gil_track_file_finish(ctx, path, &output, status);
}
