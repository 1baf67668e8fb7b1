/* Writing loops for genome browsers. */
#include "core/memory.h"
#include "core/options.h"
#include "core/sort.h"
#include "core/track_file.h"
#include "loops/loop_list.h"

#include <math.h>
#include <string.h>

enum { MOST_UCSC_SCORE = 1000 };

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

#define SPAN "%s\t%" PRId64 "\t%" PRId64

giloop_status gil_bedpe_print(giloop_context *ctx, gil_output *output, const giloop_loops *loops, const gil_loop *loop)
{
    const anchor a = anchor_of(loops, loop, 0), b = anchor_of(loops, loop, 1);
    return gil_output_print(ctx, output, SPAN "\t" SPAN "\t.\t%.6g\t%c\t%c\t0,0,255", a.name, a.start, a.end, b.name,
                            b.start, b.end, loop->score, a.strand, b.strand);
}

static giloop_status print_bedpe(giloop_context *ctx, gil_output *output, const giloop_loops *loops, line row)
{
    const gil_loop *loop = row.loop;
    GIL_CHECK(gil_bedpe_print(ctx, output, loops, loop));
    return gil_output_print(ctx, output, "\t%.6g\t%.4g\t%" PRId64 "\t%" PRId64 "\t%" PRId64 "\t%" PRId64 "\n",
                            loop->observed, loop->expected, gil_loop_start(loop, loop->first[0]),
                            gil_loop_end(loops, loop, loop->last[0]), gil_loop_start(loop, loop->first[1]),
                            gil_loop_end(loops, loop, loop->last[1]));
}

static giloop_status print_interact(giloop_context *ctx, gil_output *output, const giloop_loops *loops, line row)
{
    const anchor a = anchor_of(loops, row.loop, 0), b = anchor_of(loops, row.loop, 1);
    return gil_output_print(ctx, output, SPAN "\t.\t%ld\t%.6g\t.\t0\t" SPAN "\t.\t%c\t" SPAN "\t.\t%c\n", a.name,
                            a.start, b.end, lroundf(row.loop->score * MOST_UCSC_SCORE), row.loop->score, a.name,
                            a.start, a.end, a.strand, b.name, b.start, b.end, b.strand);
}

static giloop_status print_longrange(giloop_context *ctx, gil_output *output, const giloop_loops *loops, line row)
{
    const anchor a = anchor_of(loops, row.loop, row.side), b = anchor_of(loops, row.loop, !row.side);
    if (strpbrk(a.name, ",:"))
        return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                        "longrange would split chromosome \"%s\" at its comma or colon; write bedpe or interact",
                        a.name);
    return gil_output_print(ctx, output, SPAN "\t%s:%" PRId64 "-%" PRId64 ",%.6g\n", a.name, a.start, a.end, b.name,
                            b.start, b.end, row.loop->score);
}

typedef struct {
    const char *name, *header[2];
    size_t lines_per_loop;
    giloop_status (*print)(giloop_context *ctx, gil_output *output, const giloop_loops *loops, line row);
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
    gil_output output;
    giloop_status status;
    GIL_TRY(gil_track_file_open(ctx, path, &output));
    GIL_TRY(GIL_NEW(ctx, lines, count));
    for (size_t i = 0; i < count; i++) lines[i] = (line){&loops->items[i % loops->count], i >= loops->count};
    /* The list goes by midpoints, which is not by start where bin sizes are mixed. */
    if (chosen != LAYOUTS || gil_path_is_gzip(path)) GIL_TRY(gil_sort(ctx, lines, count, sizeof *lines, by_start));
    GIL_TRY(gil_output_print(ctx, &output, "%s%s", chosen->header[0], chosen->header[1]));
    for (size_t i = 0; i < count; i++) {
        GIL_TRY(chosen->print(ctx, &output, loops, lines[i]));
        GIL_TRY(gil_poll(ctx));
    }
done:
    free(lines);
    return gil_track_file_finish(ctx, path, &output, status);
}

giloop_status giloop_loops_write(giloop_context *ctx, const giloop_loops *loops, const char *path)
{
    return giloop_loops_write_as(ctx, loops, path, NULL);
}
