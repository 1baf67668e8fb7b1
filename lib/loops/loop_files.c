/* Writing loops and pixels for genome browsers. */
#include "core/memory.h"
#include "core/numerals.h"
#include "core/options.h"
#include "core/sort.h"
#include "core/track_file.h"
#include "loops/prediction.h"
#include "matrix/pixels.h"

#include <math.h>
#include <string.h>

enum { MOST_UCSC_SCORE = 1000, BEDPE_COLUMNS = 17, BATCH_BYTES = 1 << 16, PIECE_ROWS = 1 << 12 };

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

/* BEDPE rows are put together by hand, and written many at a time. Start from zeros, and free `rows.stored`. */
typedef struct {
    gil_output output;
    gil_piece rows;
} sheet;

static giloop_status flush(giloop_context *ctx, gil_output *output, gil_piece *rows)
{
    if (rows->stored_size) GIL_CHECK(gil_output_write(ctx, output, rows->stored, rows->stored_size));
    rows->stored_size = 0;
    return gil_poll(ctx);
}

static char *put_span(char *to, int64_t start, int64_t end)
{
    *to++ = '\t';
    to = gil_put_whole(to, (uint64_t)start);
    *to++ = '\t';
    return gil_put_whole(to, (uint64_t)end);
}

/* A pixel has only the eleven columns that viewers agree on. */
static giloop_status add_row(giloop_context *ctx, gil_piece *rows, const giloop_loops *loops, const gil_loop *loop,
                             bool is_pixel)
{
    const anchor a = anchor_of(loops, loop, 0), b = anchor_of(loops, loop, 1);
    const size_t room = rows->stored_size + 2 * strlen(a.name) + (size_t)BEDPE_COLUMNS * GIL_NUMERAL_SIZE;
    GIL_CHECK(GIL_RESERVE(ctx, rows->stored, rows->stored_capacity, room));
    char *to = put_span(stpcpy((char *)rows->stored + rows->stored_size, a.name), a.start, a.end);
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
    }
    *to++ = '\n';
    rows->stored_size = (size_t)(to - (char *)rows->stored);
    return GILOOP_OK;
}

static giloop_status print_bedpe(giloop_context *ctx, sheet *file, const giloop_loops *loops, line row)
{
    GIL_CHECK(add_row(ctx, &file->rows, loops, row.loop, false));
    return file->rows.stored_size < BATCH_BYTES ? GILOOP_OK : flush(ctx, &file->output, &file->rows);
}

#define SPAN "%s\t%" PRId64 "\t%" PRId64

static giloop_status print_interact(giloop_context *ctx, sheet *file, const giloop_loops *loops, line row)
{
    const anchor a = anchor_of(loops, row.loop, 0), b = anchor_of(loops, row.loop, 1);
    return gil_output_print(ctx, &file->output, SPAN "\t.\t%ld\t%.6g\t.\t0\t" SPAN "\t.\t%c\t" SPAN "\t.\t%c\n", a.name,
                            a.start, b.end, lroundf(row.loop->score * MOST_UCSC_SCORE), row.loop->score, a.name,
                            a.start, a.end, a.strand, b.name, b.start, b.end, b.strand);
}

static giloop_status print_longrange(giloop_context *ctx, sheet *file, const giloop_loops *loops, line row)
{
    const anchor a = anchor_of(loops, row.loop, row.side), b = anchor_of(loops, row.loop, !row.side);
    if (strpbrk(a.name, ",:"))
        return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                        "longrange would split chromosome \"%s\" at its comma or colon; write bedpe or interact",
                        a.name);
    return gil_output_print(ctx, &file->output, SPAN "\t%s:%" PRId64 "-%" PRId64 ",%.6g\n", a.name, a.start, a.end,
                            b.name, b.start, b.end, row.loop->score);
}

typedef struct {
    const char *name, *header[2];
    size_t lines_per_loop;
    giloop_status (*print)(giloop_context *ctx, sheet *file, const giloop_loops *loops, line row);
} layout;

static const layout LAYOUTS[] = {
    {"bedpe", {GIL_BEDPE_HEADER, "\tobserved\texpected\textent_x1\textent_x2\textent_y1\textent_y2\n"}, 1, print_bedpe},
    {"interact",
     {"track type=interact name=\"loops\" description=\"Chromatin loops\" useScore=on visibility=full", "\n"},
     1,
     print_interact},
    {"longrange", {"", ""}, 2, print_longrange}};

static int by_start(const void *first, const void *second)
{
    const line *a = first, *b = second;
    if (a->loop->chrom != b->loop->chrom) return GIL_ORDER(a->loop->chrom, b->loop->chrom);
    const int order =
        GIL_ORDER(gil_loop_start(a->loop, a->loop->summit[a->side]), gil_loop_start(b->loop, b->loop->summit[b->side]));
    return order ? order : GIL_ORDER(a->loop, b->loop);
}

giloop_status giloop_loops_write_as(giloop_context *ctx, const giloop_loops *loops, const char *path,
                                    const giloop_options *opts)
{
    GIL_ENTER(ctx, loops, path);
    const layout *chosen = LAYOUTS;
    for (size_t i = 0; i < GIL_COUNT(LAYOUTS); i++)
        if (gil_option_is(opts, GIL_OPT_FORMAT, LAYOUTS[i].name)) chosen = &LAYOUTS[i];
    const size_t count = loops->count * chosen->lines_per_loop;
    line *lines = NULL;
    sheet file = {0};
    giloop_status status;
    GIL_TRY(gil_track_file_open(ctx, path, &file.output));
    GIL_TRY(GIL_NEW(ctx, lines, count));
    for (size_t i = 0; i < count; i++) lines[i] = (line){&loops->items[i % loops->count], i >= loops->count};
    /* The list goes by midpoints, which is not by start where bin sizes are mixed. */
    if (chosen != LAYOUTS || gil_path_is_gzip(path)) GIL_TRY(gil_sort(ctx, lines, count, sizeof *lines, by_start));
    GIL_TRY(gil_output_print(ctx, &file.output, "%s%s", chosen->header[0], chosen->header[1]));
    for (size_t i = 0; i < count; i++) {
        GIL_TRY(chosen->print(ctx, &file, loops, lines[i]));
        GIL_TRY(gil_poll(ctx));
    }
    status = flush(ctx, &file.output, &file.rows);
done:
    free(file.rows.stored);
    free(lines);
    return gil_track_file_finish(ctx, path, &file.output, status);
}

giloop_status giloop_loops_write(giloop_context *ctx, const giloop_loops *loops, const char *path)
{
    return giloop_loops_write_as(ctx, loops, path, NULL);
}

typedef struct {
    const giloop_prediction *prediction;
    uint32_t chrom;
    gil_output output;
} pixel_file;

static giloop_status put_pixels(giloop_context *ctx, void *job, uint64_t index, gil_piece *rows)
{
    const pixel_file *file = job;
    const giloop_prediction *prediction = file->prediction;
    const gil_pixel_list *pixels = &prediction->pixels[file->chrom];
    for (size_t i = index * PIECE_ROWS; i < GIL_MIN((index + 1) * PIECE_ROWS, pixels->count); i++) {
        const gil_loop pixel = {
            file->chrom, prediction->bin_bp, {pixels->rows[i], pixels->columns[i]}, .score = pixels->probabilities[i]};
        GIL_CHECK(add_row(ctx, rows, prediction->peaks, &pixel, true));
    }
    return GILOOP_OK;
}

static giloop_status write_pixels(giloop_context *ctx, void *job, uint64_t index, gil_piece *rows)
{
    (void)index;
    return flush(ctx, &((pixel_file *)job)->output, rows);
}

giloop_status giloop_prediction_write(giloop_context *ctx, const giloop_prediction *prediction, const char *path)
{
    GIL_ENTER(ctx, prediction, path);
    pixel_file file = {.prediction = prediction};
    giloop_status status;
    GIL_TRY(gil_track_file_open(ctx, path, &file.output));
    GIL_TRY(gil_output_print(ctx, &file.output, "%s\n", GIL_BEDPE_HEADER));
    for (; file.chrom < prediction->peaks->chroms.count; file.chrom++) {
        const uint64_t pieces = (prediction->pixels[file.chrom].count + PIECE_ROWS - 1) / PIECE_ROWS;
        GIL_TRY(gil_pieces_write(ctx, pieces, put_pixels, write_pixels, &file));
    }
done:
    return gil_track_file_finish(ctx, path, &file.output, status);
}
