#include "matrix/balance/balance.h"

#include <math.h>
#include <string.h>

enum { POLL_PIXELS = 1 << 20 };

giloop_status gil_balance_begin(giloop_context *ctx, gil_balance *p, size_t bins)
{
    p->bins = bins;
    GIL_CHECK(GIL_NEW(ctx, p->weights, bins));
    GIL_CHECK(GIL_NEW(ctx, p->sums, bins));
    return GIL_NEW(ctx, p->spare, bins);
}

void gil_balance_free(gil_balance *p)
{
    free(p->pixels.items);
    free(p->weights);
    free(p->sums);
    free(p->spare);
}

gil_balance_part gil_balance_whole(const gil_balance *p)
{
    return (gil_balance_part){0, p->bins, 0, p->pixels.count};
}

giloop_status gil_balance_product(giloop_context *ctx, const gil_balance *p, gil_balance_part range,
                                  const double *vector, double *result)
{
    const gil_pixel *pixels = p->pixels.items;
    memset(result + range.first, 0, (range.end - range.first) * sizeof *result);
    for (size_t k = range.first_pixel, polled = k; k < range.end_pixel;) {
        const uint32_t row = pixels[k].row;
        const double own = vector[row];
        double sum = 0;
        for (; k < range.end_pixel && pixels[k].row == row; k++) {
            sum += pixels[k].value * vector[pixels[k].column];
            if (pixels[k].column != row) result[pixels[k].column] += pixels[k].value * own;
        }
        result[row] += sum;
        if (k - polled < POLL_PIXELS) continue;
        GIL_CHECK(gil_poll(ctx));
        polled = k;
    }
    for (size_t i = range.first; i < range.end; i++) result[i] *= p->weights[i];
    return gil_poll(ctx);
}

giloop_status gil_balance_raw_sums(giloop_context *ctx, const gil_balance *p)
{
    for (size_t i = 0; i < p->bins; i++) p->weights[i] = 1;
    return gil_balance_product(ctx, p, gil_balance_whole(p), p->weights, p->sums);
}

giloop_status gil_balance_gather(giloop_context *ctx, const giloop_matrix *matrix, gil_query query, uint32_t offset,
                                 uint32_t first, gil_balance *p)
{
    gil_pixels list = {0};
    giloop_status status = gil_matrix_collect(ctx, matrix, &query, &list);
    if (status == GILOOP_OK)
        status = GIL_RESERVE(ctx, p->pixels.items, p->pixels.capacity, p->pixels.count + list.count);
    for (size_t i = 0; status == GILOOP_OK && i < list.count; i++) {
        const gil_pixel pixel = list.items[i];
        if (i % POLL_PIXELS == 0) status = gil_poll(ctx);
        if (pixel.value < 0 || pixel.column >= p->bins - offset)
            status = gil_fail(ctx, GILOOP_ERR_FORMAT, "%s has a pixel that is negative or lies outside the genome",
                              matrix->name);
        if (pixel.column - pixel.row >= first && pixel.value > 0 && isfinite(pixel.value))
            p->pixels.items[p->pixels.count++] = (gil_pixel){pixel.row + offset, pixel.column + offset, pixel.value};
    }
    free(list.items);
    return status;
}

size_t gil_balance_positive_sums(const gil_balance *p, size_t first, size_t end)
{
    size_t count = 0;
    for (size_t i = first; i < end; i++)
        if (p->sums[i] > 0) p->spare[count++] = p->sums[i];
    return count;
}
