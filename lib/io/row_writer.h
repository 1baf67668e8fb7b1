/* Rows of text, put together on the workers and written in order. */
#ifndef GIL_IO_ROW_WRITER_H
#define GIL_IO_ROW_WRITER_H

#include "io/output.h"

typedef struct {
    char *bytes;
    size_t size, capacity;
} gil_row_bytes;

/* Appends row `index`, after making room for it with GIL_RESERVE(). */
typedef giloop_status (*gil_row_fn)(giloop_context *ctx, const void *job, size_t index, gil_row_bytes *rows);

giloop_status gil_rows_write(giloop_context *ctx, gil_output *output, size_t count, gil_row_fn put, const void *job);

#endif
