#include "image.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DARK = 110, LONG_LINE = 150 };

giloop_matrix *test_map(void)
{
    const size_t room = (size_t)MAP_BINS * MAP_BINS / 2 + MAP_BINS;
    uint32_t *rows = calloc(room, sizeof *rows), *columns = calloc(room, sizeof *columns);
    double *values = calloc(room, sizeof *values);
    ck_assert(rows && columns && values);
    size_t count = 0;
    for (int row = 0; row < MAP_BINS; row++)
        for (int column = row; column < MAP_BINS; column++) {
            if (row == EMPTY_BIN || column == EMPTY_BIN) continue;
            rows[count] = (uint32_t)row;
            columns[count] = (uint32_t)column;
            values[count++] =
                round(1000.0 / (column - row + 1) * (1 + 7 * exp(-hypot(row - LOOP_LEFT, column - LOOP_RIGHT))));
        }
    giloop_matrix *matrix;
    ASSERT_OK(giloop_matrix_from_arrays(test_ctx, 1, (const char *[]){"chr1"},
                                        (int64_t[]){(int64_t)MAP_BINS * MAP_BIN_BP}, MAP_BIN_BP, count, NULL, rows,
                                        columns, values, NULL, &matrix));
    free(rows);
    free(columns);
    free(values);
    return matrix;
}

image render(const giloop_picture *picture)
{
    image result;
    ASSERT_OK(giloop_picture_size(test_ctx, picture, test_opts, &result.width, &result.height));
    result.rgba = malloc(4 * (size_t)result.width * result.height);
    ASSERT_OK(giloop_picture_rgba(test_ctx, picture, result.width, result.height, result.rgba));
    return result;
}

uint32_t colour_at(image of, double x, double y)
{
    const uint8_t *pixel = of.rgba + 4 * ((size_t)y * of.width + (size_t)x);
    return (uint32_t)pixel[0] << 16 | (uint32_t)pixel[1] << 8 | pixel[2];
}

uint32_t colour_in(image of, frame box, double across, double down)
{
    return colour_at(of, box.left + across * (box.right - box.left), box.top + down * (box.bottom - box.top));
}

static bool is_dark(image of, uint32_t x, uint32_t y)
{
    const uint32_t colour = colour_at(of, x, y);
    return colour >> 16 < DARK && (colour >> 8 & 255) < DARK;
}

/* Unlike the blue of a line. */
static bool is_ink(image of, uint32_t x, uint32_t y)
{
    return is_dark(of, x, y) && (colour_at(of, x, y) & 255) < DARK;
}

static bool is_line(image of, uint32_t left, uint32_t right, uint32_t y)
{
    while (left < right && is_dark(of, left, y)) left++;
    return left == right;
}

frame find_frame(image of, double after)
{
    for (uint32_t x = (uint32_t)after; x < of.width; x++)
        for (uint32_t y = 0, run = 0; y < of.height; y++) {
            run = is_ink(of, x, y) ? run + 1 : 0;
            if (run < LONG_LINE) continue;
            const uint32_t top = y + 1 - run;
            uint32_t right = x, bottom = y;
            while (is_dark(of, right + 1, top + 1)) right++;
            while (!is_line(of, x + 3, right - 3, bottom))
                if (++bottom == of.height) ck_abort_msg("the frame has no lower side");
            return (frame){x + 1.2, top + 1.2, right - 0.2, bottom + 1.2};
        }
    ck_abort_msg("the picture has no frame");
    return (frame){0};
}

change find_change(image before, image after, frame box)
{
    change found = {0, INFINITY, INFINITY, 0, 0, 0};
    for (int y = (int)box.top; y < box.bottom; y++)
        for (int x = (int)box.left; x < box.right; x++)
            if (colour_at(before, x, y) != colour_at(after, x, y))
                found = (change){found.count + 1,          fmin(found.left, x),       fmin(found.top, y),
                                 fmax(found.right, x + 1), fmax(found.bottom, y + 1), found.mean_x + x + 0.5};
    found.mean_x /= (double)found.count;
    return found;
}

void linear_rgb(uint32_t colour, double rgb[3])
{
    for (int i = 0; i < 3; i++) {
        const double encoded = (colour >> (16 - 8 * i) & 255) / 255.0;
        rgb[i] = encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
    }
}

void oklab(const double rgb[3], double lab[3])
{
    const double l = cbrt(0.4122214708 * rgb[0] + 0.5363325363 * rgb[1] + 0.0514459929 * rgb[2]);
    const double m = cbrt(0.2119034982 * rgb[0] + 0.6806995451 * rgb[1] + 0.1073969566 * rgb[2]);
    const double s = cbrt(0.0883024619 * rgb[0] + 0.2817188376 * rgb[1] + 0.6299787005 * rgb[2]);
    lab[0] = 0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s;
    lab[1] = 1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s;
    lab[2] = 0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s;
}

double lightness(uint32_t colour)
{
    double rgb[3], lab[3];
    linear_rgb(colour, rgb);
    oklab(rgb, lab);
    return lab[0];
}
