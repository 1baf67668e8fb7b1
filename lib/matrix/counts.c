/* A rectangle of stored counts. It needs no fit, so a browser can draw it before it has read the chromosome. */
#include "matrix/matrix.h"

#include <string.h>

typedef struct {
    uint32_t first_row, rows, first_column, columns;
    float *values;
} rectangle;

static void add_at(const rectangle *area, int64_t row, int64_t column, double value)
{
    row -= area->first_row;
    column -= area->first_column;
    if (row >= 0 && row < area->rows && column >= 0 && column < area->columns)
        area->values[row * area->columns + column] += (float)value;
}

static giloop_status add_pixels(giloop_context *, void *area, const gil_pixel *pixels, size_t count)
{
    for (const gil_pixel *pixel = pixels; pixel < pixels + count; pixel++) {
        add_at(area, pixel->row, pixel->column, pixel->value);
        if (pixel->row != pixel->column) add_at(area, pixel->column, pixel->row, pixel->value);
    }
    return GILOOP_OK;
}

giloop_status giloop_matrix_counts(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, uint32_t bin_bp,
                                   uint32_t first_row, uint32_t rows, uint32_t first_column, uint32_t columns,
                                   float *values)
{
    GIL_ENTER(ctx, matrix, values);
    uint32_t bins;
    GIL_CHECK(gil_matrix_bins(ctx, matrix, chrom, bin_bp, &bins));
    GIL_CHECK(gil_matrix_require_bin(ctx, matrix, bin_bp));
    memset(values, 0, (size_t)rows * columns * sizeof *values);
    const int64_t end_row = GIL_MIN((int64_t)first_row + rows, bins),
                  end_column = GIL_MIN((int64_t)first_column + columns, bins);
    if (first_row >= end_row || first_column >= end_column) return GILOOP_OK;
    rectangle area = {first_row, rows, first_column, columns, values};
    gil_query query = {.chrom = chrom,
                       .bin_bp = bin_bp,
                       .width = (uint32_t)GIL_MAX(end_column - first_row, end_row - first_column),
                       .sink = add_pixels,
                       .user = &area,
                       .first_row = GIL_MIN(first_row, first_column),
                       .end_row = (uint32_t)GIL_MIN(end_row, end_column)};
    return gil_matrix_scan(ctx, matrix, &query);
}
