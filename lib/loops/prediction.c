#include "loops/prediction.h"

#include "core/memory.h"
#include "core/options.h"
#include "genome/rows.h"

#include <string.h>

void gil_pixel_list_free(gil_pixel_list *pixels)
{
    free(pixels->rows);
    free(pixels->columns);
    free(pixels->probabilities);
    *pixels = (gil_pixel_list){0};
}

void giloop_prediction_free(giloop_prediction *prediction)
{
    if (!prediction) return;
    for (uint32_t i = 0; prediction->pixels && i < prediction->peaks->chroms.count; i++)
        gil_pixel_list_free(&prediction->pixels[i]);
    free(prediction->pixels);
    giloop_loops_free(prediction->peaks);
    free(prediction);
}

static giloop_status reserve_pixels(giloop_context *ctx, gil_pixel_list *pixels, size_t more)
{
    GIL_CHECK(GIL_RESERVE(ctx, pixels->rows, pixels->capacities[0], pixels->count + more));
    GIL_CHECK(GIL_RESERVE(ctx, pixels->columns, pixels->capacities[1], pixels->count + more));
    return GIL_RESERVE(ctx, pixels->probabilities, pixels->capacities[2], pixels->count + more);
}

giloop_status gil_pixel_list_append(giloop_context *ctx, gil_pixel_list *pixels, const gil_pixel_list *more)
{
    GIL_CHECK(reserve_pixels(ctx, pixels, more->count));
    memcpy(pixels->rows + pixels->count, more->rows, more->count * sizeof *more->rows);
    memcpy(pixels->columns + pixels->count, more->columns, more->count * sizeof *more->columns);
    memcpy(pixels->probabilities + pixels->count, more->probabilities, more->count * sizeof *more->probabilities);
    pixels->count += more->count;
    return GILOOP_OK;
}

giloop_status gil_pixels_add_row(giloop_context *ctx, gil_pixel_list *pixels, const float *probabilities, uint32_t row,
                                 uint32_t first, uint32_t last, float least)
{
    GIL_CHECK(reserve_pixels(ctx, pixels, (size_t)last + 1));
    for (uint32_t distance = first; distance <= last; distance++) {
        if (probabilities[distance] <= least) continue;
        pixels->rows[pixels->count] = row;
        pixels->columns[pixels->count] = row + distance;
        pixels->probabilities[pixels->count++] = probabilities[distance];
    }
    return GILOOP_OK;
}

uint32_t giloop_prediction_resolution(const giloop_prediction *prediction)
{
    return prediction ? prediction->bin_bp : 0;
}

uint64_t giloop_prediction_pixels(const giloop_prediction *prediction, uint32_t chrom, const uint32_t **rows,
                                  const uint32_t **columns, const float **probabilities)
{
    const bool exists = prediction && chrom < prediction->peaks->chroms.count;
    const gil_pixel_list pixels = exists ? prediction->pixels[chrom] : (gil_pixel_list){0};
    if (rows) *rows = pixels.rows;
    if (columns) *columns = pixels.columns;
    if (probabilities) *probabilities = pixels.probabilities;
    return pixels.count;
}

giloop_status gil_prediction_loops(giloop_context *ctx, const giloop_prediction *prediction,
                                   const gil_settings *settings, giloop_loops **out)
{
    const gil_loop_filter filter = gil_loop_filter_read(settings, prediction->filter);
    const giloop_loops *peaks = prediction->peaks;
    giloop_loops *loops;
    giloop_status status;
    GIL_TRY(gil_loops_new(ctx, &peaks->chroms, true, &loops));
    for (size_t i = 0; i < peaks->count; i++)
        if (gil_loop_passes(&peaks->items[i], &filter)) GIL_TRY(gil_loops_add(ctx, loops, &peaks->items[i]));
    *out = loops;
    loops = NULL;
done:
    giloop_loops_free(loops);
    return status;
}

giloop_status giloop_prediction_loops(giloop_context *ctx, const giloop_prediction *prediction,
                                      const giloop_options *opts, giloop_loops **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, prediction, out);
    return gil_prediction_loops(ctx, prediction, GIL_SETTINGS(opts), out);
}

static void fill_row(const void *source, size_t row, double *cells)
{
    const gil_pixel_list *pixels = source;
    const double values[] = {pixels->rows[row], pixels->columns[row], pixels->probabilities[row]};
    memcpy(cells, values, sizeof values);
}

static const gil_row_layout LAYOUT = {{"row", "column", "score"}, "row column", fill_row};

giloop_status giloop_prediction_table(giloop_context *ctx, const giloop_prediction *prediction, uint32_t chrom,
                                      giloop_table **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, prediction, out);
    if (chrom >= prediction->peaks->chroms.count)
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "the map has no chromosome number %" PRIu32, chrom);
    return gil_rows_table(ctx, (gil_rows){&LAYOUT, &prediction->pixels[chrom], prediction->pixels[chrom].count, NULL},
                          out);
}
