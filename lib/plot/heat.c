#include "plot/heat.h"

#include "plot/markup.h"
#include "plot/picture.h"

#include <math.h>
#include <stdlib.h>

/* Readers of SVG and PDF may blur an image as they enlarge it, so theirs is enlarged beforehand. */
enum { SHADES = 256, VECTOR_IMAGE_SIDE = 1000, BAR_GAP = 8, BAR_WIDTH = 7 };
/* A PDF can be cancelled only between its images, so a large map goes in strips. They overlap, lest seams show. */
enum { STRIP_CELLS = 450 * 450, STRIP_OVERLAP = 8 };

giloop_status gil_heat_read_limits(giloop_context *ctx, const gil_settings *settings, gil_heat *heat)
{
    gil_axis *scale = &heat->scale;
    scale->from = gil_or(settings->colour_min, scale->from);
    scale->to = gil_or(settings->colour_max, scale->to);
    /* A ratio's white stays at 1 unless both ends are given. */
    if (heat->ramp == GIL_RAMP_DIVERGING && !gil_is_set(settings->colour_min)) scale->from = 1 / scale->to;
    if (heat->ramp == GIL_RAMP_DIVERGING && !gil_is_set(settings->colour_max)) scale->to = 1 / scale->from;
    if (scale->from < scale->to) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "the colours would run from %g to %g; set colour_min below colour_max",
                    scale->from, scale->to);
}

bool gil_heat_has_missing(const gil_heat *heat, double farthest)
{
    const double cells = farthest * heat->side / (heat->to - heat->from);
    for (size_t row = 0; row < heat->side; row++)
        for (size_t column = 0; column < heat->side; column++)
            if (isnan(heat->values[row * heat->side + column]) && fabs((double)row - (double)column) <= cells)
                return true;
    return false;
}

gil_axis gil_axis_downwards(const gil_axis *across)
{
    return (gil_axis){across->kind, across->to, across->from, across->name};
}

static void fill_shades(gil_ramp ramp, gil_colour shades[SHADES])
{
    for (int i = 0; i < SHADES; i++) shades[i] = gil_ramp_colour(ramp, i / (SHADES - 1.0));
}

static void paint_image(gil_canvas *canvas, cairo_surface_t *image, gil_box box)
{
    cairo_t *cairo = canvas->cairo;
    cairo_save(cairo);
    cairo_translate(cairo, box.x, box.y);
    cairo_scale(cairo, box.width / GIL_MAX(cairo_image_surface_get_width(image), 1),
                box.height / GIL_MAX(cairo_image_surface_get_height(image), 1));
    cairo_set_source_surface(cairo, image, 0, 0);
    double cell = 1, rise = 0;
    cairo_user_to_device_distance(cairo, &cell, &rise);
    const bool must_shrink = canvas->target == GIL_RASTER && hypot(cell, rise) < 1;
    cairo_pattern_set_filter(cairo_get_source(cairo), must_shrink ? CAIRO_FILTER_GOOD : CAIRO_FILTER_NEAREST);
    cairo_paint(cairo);
    cairo_restore(cairo);
}

/* cairo copies a PNG that comes with an image into an SVG. Its own packing is slower, and cannot be cancelled. */
static giloop_status attach_png(giloop_context *ctx, cairo_surface_t *image)
{
    gil_memory_file png;
    giloop_status status = gil_memory_file_open(ctx, &png);
    if (status == GILOOP_OK)
        status = gil_png_write(ctx, (void *)cairo_image_surface_get_data(image),
                               (uint32_t)cairo_image_surface_get_width(image),
                               (uint32_t)cairo_image_surface_get_height(image), GIL_POINTS_PER_INCH, &png.output);
    status = gil_memory_file_close(ctx, &png, status);
    if (status == GILOOP_OK)
        status =
            gil_cairo_status(ctx, cairo_surface_set_mime_data(image, CAIRO_MIME_TYPE_PNG, (unsigned char *)png.bytes,
                                                              png.size, free, png.bytes));
    if (status != GILOOP_OK) free(png.bytes);
    return status;
}

/* Rows `first` to `end` - 1 of the grid, the whole of which covers `whole`. */
static void paint_rows(gil_canvas *canvas, const gil_heat *heat, const gil_colour *shades, size_t first, size_t end,
                       gil_box whole)
{
    const size_t side = heat->side, zoom = canvas->target == GIL_RASTER ? 1 : (VECTOR_IMAGE_SIDE + side - 1) / side;
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)(side * zoom), (int)((end - first) * zoom));
    gil_colour *pixels = (void *)cairo_image_surface_get_data(image);
    for (size_t row = 0; pixels && row < end - first && gil_canvas_goes_on(canvas); row++)
        for (size_t column = 0; column < side; column++) {
            const float value = heat->values[(first + row) * side + column];
            const double share = value > heat->scale.from ? fmin(gil_axis_share(&heat->scale, value), 1) : 0;
            const gil_colour colour = isnan(value) ? GIL_MISSING : shades[lround(share * (SHADES - 1))];
            for (size_t y = row * zoom; y < (row + 1) * zoom; y++)
                for (size_t x = column * zoom; x < (column + 1) * zoom; x++) pixels[y * side * zoom + x] = colour;
        }
    cairo_surface_mark_dirty(image);
    if (pixels && canvas->target == GIL_SVG && gil_canvas_goes_on(canvas))
        canvas->status = attach_png(canvas->ctx, image);
    const double cell = whole.height / (double)side;
    if (gil_canvas_goes_on(canvas))
        paint_image(canvas, image,
                    (gil_box){whole.x, whole.y + (double)first * cell, whole.width, (double)(end - first) * cell});
    cairo_surface_destroy(image);
}

void gil_draw_heat(gil_canvas *canvas, const gil_heat *heat, const gil_axis *across, gil_box box)
{
    if (canvas->target == GIL_MEASURING) return;
    gil_colour shades[SHADES];
    fill_shades(heat->ramp, shades);
    const double start = gil_axis_share(across, heat->from), extent = gil_axis_share(across, heat->to) - start;
    const gil_box whole = {box.x + start * box.width, box.y + start * box.height, extent * box.width,
                           extent * box.height};
    const size_t strip = canvas->target == GIL_PDF ? STRIP_CELLS / heat->side : heat->side;
    gil_clip(canvas, box);
    for (size_t first = 0; first < heat->side; first += strip)
        paint_rows(canvas, heat, shades, first, GIL_MIN(first + strip + STRIP_OVERLAP, heat->side), whole);
    cairo_restore(canvas->cairo);
}

double gil_colour_bar_width(gil_canvas *canvas, const gil_heat *heat, double height)
{
    return BAR_GAP + BAR_WIDTH + gil_axis_width(canvas, &heat->scale, height);
}

void gil_draw_colour_bar(gil_canvas *canvas, const gil_heat *heat, gil_box beside)
{
    if (canvas->target == GIL_MEASURING) return;
    const gil_box bar = {beside.x + beside.width + BAR_GAP, beside.y, BAR_WIDTH, beside.height};
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, BAR_WIDTH, SHADES);
    gil_colour shades[SHADES], *pixels = (void *)cairo_image_surface_get_data(image);
    fill_shades(heat->ramp, shades);
    for (int i = 0; pixels && i < BAR_WIDTH * SHADES; i++) pixels[i] = shades[SHADES - 1 - i / BAR_WIDTH];
    cairo_surface_mark_dirty(image);
    paint_image(canvas, image, bar);
    cairo_surface_destroy(image);
    gil_draw_frame(canvas, bar, NULL, NULL);
    gil_draw_side_axis(canvas, &heat->scale, bar, false);
}
