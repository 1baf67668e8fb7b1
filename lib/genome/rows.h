/* Results as tables. Each kind of result describes its rows once, and every way of reading its columns uses that. */
#ifndef GIL_GENOME_ROWS_H
#define GIL_GENOME_ROWS_H

#include "core/result_table.h"
#include "genome/chromosomes.h"

enum { GIL_MOST_ROW_CELLS = 24 };

typedef struct {
    const char *names[GIL_MOST_ROW_CELLS]; /* Of the columns; the rest are NULL. */
    const char *whole;                     /* Those of whole numbers, separated by spaces. */
    void (*fill)(const void *source, size_t row, double *cells);
} gil_row_layout;

typedef struct {
    const gil_row_layout *layout;
    const void *source;
    size_t count;
    const gil_chroms *chroms; /* What the first column indexes; NULL if it holds numbers. */
} gil_rows;

/* `out` is NULL on failure. */
giloop_status gil_rows_table(giloop_context *ctx, gil_rows rows, giloop_table **out);
giloop_status gil_rows_column(giloop_context *ctx, gil_rows rows, const char *name, double *values);

#endif
