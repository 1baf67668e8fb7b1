#include "io/row_writer.h"

#include "core/pipeline.h"

#include <stdlib.h>

enum { PIECE_ROWS = 1 << 11 };

typedef struct {
    gil_output *output;
    size_t count;
    gil_row_fn put;
    const void *job;
    gil_row_bytes pieces[GIL_MOST_LANES];
} writing;

static giloop_status put_rows(giloop_context *ctx, void *job, gil_piece piece)
{
    writing *self = job;
    const size_t first = (size_t)piece.number * PIECE_ROWS, end = GIL_MIN(first + PIECE_ROWS, self->count);
    gil_row_bytes rows = self->pieces[piece.lane]; /* A copy, since the lanes share cache lines. */
    giloop_status status = GILOOP_OK;
    rows.size = 0;
    for (size_t i = first; i < end && status == GILOOP_OK; i++) status = self->put(ctx, self->job, i, &rows);
    self->pieces[piece.lane] = rows;
    return status;
}

static giloop_status write_piece(giloop_context *ctx, void *job, gil_piece piece)
{
    const writing *self = job;
    return gil_output_write(ctx, self->output, self->pieces[piece.lane].bytes, self->pieces[piece.lane].size);
}

giloop_status gil_rows_write(giloop_context *ctx, gil_output *output, size_t count, gil_row_fn put, const void *job)
{
    static const gil_pipeline STEPS = {NULL, put_rows, write_piece};
    writing self = {output, count, .put = put, .job = job};
    const giloop_status status = gil_pipeline_run(ctx, &STEPS, &self, (count + PIECE_ROWS - 1) / PIECE_ROWS);
    for (size_t lane = 0; lane < GIL_MOST_LANES; lane++) free(self.pieces[lane].bytes);
    return status;
}
