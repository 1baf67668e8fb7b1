/* A map as flat arrays. */
#include "genome/rows.h"
#include "matrix/estimates.h"
#include "matrix/matrix.h"
#include "matrix/selection.h"

#include <math.h>
#include <string.h>

struct giloop_pixels {
    uint64_t count;
    uint32_t *rows, *columns;
    double *values;
};

typedef struct {
    uint64_t pixels;
    double sum;
} totals;

static giloop_status add_to_totals(giloop_context *, void *user, const gil_pixel *pixels, size_t count)
{
    totals all = *(totals *)user;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(pixels[i].value)) continue;
        all.pixels++;
        all.sum += pixels[i].value;
    }
    *(totals *)user = all;
    return GILOOP_OK;
}

giloop_status giloop_matrix_totals(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, uint32_t bin_bp,
                                   uint64_t *pixels, double *sum, uint64_t *past_end)
{
    GIL_ENTER(ctx, matrix);
    totals all = {0};
    gil_query query = {chrom, bin_bp, GIL_ALL_DIAGONALS, .sink = add_to_totals, .user = &all};
    if (gil_matrix_pixels_repeat(matrix, bin_bp)) {
        gil_pixels list = {0};
        giloop_status status = gil_matrix_collect(ctx, matrix, &query, &list);
        if (status == GILOOP_OK) status = add_to_totals(ctx, &all, list.items, list.count);
        free(list.items);
        GIL_CHECK(status);
    } else {
        GIL_CHECK(gil_matrix_scan(ctx, matrix, &query));
    }
    if (pixels) *pixels = all.pixels;
    if (sum) *sum = all.sum;
    if (past_end) *past_end = query.past_end;
    return GILOOP_OK;
}

giloop_status giloop_matrix_weights(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, uint32_t bin_bp,
                                    const char *name, double *divisors)
{
    GIL_ENTER(ctx, matrix, name, divisors);
    return gil_matrix_weights(ctx, matrix, &(gil_vector_query){chrom, bin_bp, name, divisors});
}

giloop_status giloop_matrix_expected(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, uint32_t bin_bp,
                                     const char *weights, double *expected)
{
    GIL_ENTER(ctx, matrix, expected);
    return gil_matrix_expected(ctx, matrix, &(gil_vector_query){chrom, bin_bp, weights ? weights : "", expected});
}

static giloop_status split_into_arrays(giloop_context *ctx, const gil_pixels *list, const double *divisors,
                                       const double *expected, giloop_pixels *arrays)
{
    GIL_CHECK(GIL_NEW(ctx, arrays->rows, list->count));
    GIL_CHECK(GIL_NEW(ctx, arrays->columns, list->count));
    GIL_CHECK(GIL_NEW(ctx, arrays->values, list->count));
    arrays->count = list->count;
    for (size_t i = 0; i < list->count; i++) {
        if (i % (1 << 20) == 0) GIL_CHECK(gil_poll(ctx));
        gil_pixel pixel = list->items[i];
        if (divisors) pixel.value /= divisors[pixel.row] * divisors[pixel.column];
        if (expected) pixel.value /= expected[pixel.column - pixel.row];
        arrays->rows[i] = pixel.row;
        arrays->columns[i] = pixel.column;
        arrays->values[i] = pixel.value;
    }
    return GILOOP_OK;
}

giloop_status giloop_matrix_pixels(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, uint32_t bin_bp,
                                   uint32_t width, const double *divisors, const double *expected, giloop_pixels **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, matrix, out);
    gil_query query = {.chrom = chrom, .bin_bp = bin_bp, .width = width ? width : GIL_ALL_DIAGONALS};
    gil_pixels list = {0};
    giloop_pixels *result = NULL;
    giloop_status status;
    GIL_TRY(gil_matrix_collect(ctx, matrix, &query, &list));
    GIL_TRY(GIL_NEW(ctx, result, 1));
    GIL_TRY(split_into_arrays(ctx, &list, divisors, expected, result));
    *out = result;
    result = NULL;
done:
    giloop_pixels_free(result);
    free(list.items);
    return status;
}

void giloop_pixels_free(giloop_pixels *pixels)
{
    if (!pixels) return;
    free(pixels->rows);
    free(pixels->columns);
    free(pixels->values);
    free(pixels);
}

uint64_t giloop_pixels_count(const giloop_pixels *pixels)
{
    return pixels ? pixels->count : 0;
}

const uint32_t *giloop_pixels_rows(const giloop_pixels *pixels)
{
    return pixels ? pixels->rows : NULL;
}

const uint32_t *giloop_pixels_columns(const giloop_pixels *pixels)
{
    return pixels ? pixels->columns : NULL;
}

const double *giloop_pixels_values(const giloop_pixels *pixels)
{
    return pixels ? pixels->values : NULL;
}

giloop_status gil_require_band_kind(giloop_context *ctx, int32_t kind)
{
    if (kind >= GILOOP_BAND_COUNTS && kind <= GILOOP_BAND_OVER_EXPECTED) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "there is no kind of band numbered %" PRId32, kind);
}

static void copy_band(const gil_band *band, int32_t kind, float *values)
{
    for (int64_t row = 0; row < band->bins; row++)
        for (int64_t column = row; column < row + band->width; column++)
            *values++ = gil_value_at(band, kind, row, column);
}

giloop_status giloop_matrix_band(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, uint32_t bin_bp,
                                 uint32_t width, int32_t kind, float *values, float *bias, float *expected)
{
    GIL_ENTER(ctx, matrix);
    GIL_CHECK(gil_require_band_kind(ctx, kind));
    gil_band band;
    giloop_status status;
    GIL_TRY(gil_selection_band(ctx, &(gil_selection){.matrix = matrix}, chrom, bin_bp, width, &band));
    if (values) copy_band(&band, kind, values);
    if (bias) memcpy(bias, band.bias, band.bins * sizeof *bias);
    if (expected) memcpy(expected, band.expected, width * sizeof *expected);
done:
    gil_band_free(&band);
    return status;
}

giloop_status giloop_matrix_depth(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, uint32_t bin_bp,
                                  double *depth)
{
    GIL_ENTER(ctx, matrix, depth);
    GIL_CHECK(gil_matrix_require_bin(ctx, matrix, bin_bp));
    gil_band band;
    const giloop_status status =
        gil_selection_band(ctx, &(gil_selection){.matrix = matrix}, chrom, bin_bp, gil_fitted_width(bin_bp), &band);
    *depth = band.depth;
    gil_band_free(&band);
    return status;
}

double giloop_depth_as_cis_pairs(double depth)
{
    return gil_depth_as_cis_pairs(depth);
}

static void fill_row(const void *source, size_t row, double *cells)
{
    const giloop_pixels *pixels = source;
    const double values[] = {pixels->rows[row], pixels->columns[row], pixels->values[row]};
    memcpy(cells, values, sizeof values);
}

static const gil_row_layout LAYOUT = {{"row", "column", "value"}, "row column", fill_row};

giloop_status giloop_pixels_table(giloop_context *ctx, const giloop_pixels *pixels, giloop_table **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, pixels, out);
    return gil_rows_table(ctx, (gil_rows){&LAYOUT, pixels, pixels->count, NULL}, out);
}
