/* From a picture to pixels or a file. */
#include "core/memory.h"
#include "plot/markup.h"
#include "plot/picture.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <math.h>
#include <png.h>
#include <string.h>
#include <strings.h>

enum { MOST_SIDE = 16384, MOST_PIXELS = 1 << 26, FAST_COMPRESSION = 2 };
static const double METRES_PER_INCH = 0.0254;

typedef struct {
    giloop_context *ctx;
    gil_output *output;
    giloop_status status;
} stream;

/* `scale` is the surface's units to a point. */
static giloop_status draw(giloop_context *ctx, const giloop_picture *picture, cairo_surface_t *surface, int target,
                          double scale, gil_output *svg_text, double *height)
{
    gil_canvas canvas = {ctx, cairo_create(surface), picture->width, target, GILOOP_OK, svg_text, false};
    /* Without hinting, text takes the same room in every format and at every size. */
    cairo_font_options_t *font_options = cairo_font_options_create();
    cairo_font_options_set_hint_style(font_options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(font_options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(font_options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(canvas.cairo, font_options);
    cairo_font_options_destroy(font_options);
    cairo_set_font_face(canvas.cairo, picture->font);
    gil_set_colour(&canvas, GIL_PAPER);
    cairo_paint(canvas.cairo);
    cairo_scale(canvas.cairo, scale, scale);
    const double top = gil_draw_title(&canvas, picture->title.text);
    *height = ceil(picture->kind->draw(&canvas, picture->content, top) + GIL_MARGIN / 2.0);
    const cairo_status_t drawn = cairo_status(canvas.cairo);
    cairo_destroy(canvas.cairo);
    GIL_CHECK(canvas.status);
    GIL_CHECK(gil_cairo_status(ctx, drawn));
    return gil_poll(ctx);
}

static giloop_status measure_height(giloop_context *ctx, const giloop_picture *picture, double *height)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1, 1);
    const giloop_status status = draw(ctx, picture, surface, GIL_MEASURING, 1, NULL, height);
    cairo_surface_destroy(surface);
    return status;
}

static giloop_status check_size(giloop_context *ctx, double width, double height)
{
    if (width < 1 || height < 1) return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "a picture needs at least one pixel");
    if (width <= MOST_SIDE && height <= MOST_SIDE && width * height <= MOST_PIXELS) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_LIMIT, "%.0f x %.0f pixels are past the limit of %d a side or 2^26 in all", width,
                    height, MOST_SIDE);
}

static giloop_status size_in_pixels(giloop_context *ctx, const giloop_picture *picture, const gil_settings *settings,
                                    uint32_t *width, uint32_t *height)
{
    double points;
    GIL_CHECK(measure_height(ctx, picture, &points));
    const double across = round(picture->width * settings->dpi / GIL_POINTS_PER_INCH);
    const double down = ceil(points * across / picture->width);
    GIL_CHECK(check_size(ctx, across, down));
    *width = (uint32_t)across;
    *height = (uint32_t)down;
    return GILOOP_OK;
}

giloop_status giloop_picture_size(giloop_context *ctx, const giloop_picture *picture, const giloop_options *opts,
                                  uint32_t *width, uint32_t *height)
{
    GIL_ENTER(ctx, picture, width, height);
    return size_in_pixels(ctx, picture, GIL_SETTINGS(opts), width, height);
}

/* Release the pixels with free(), even when this fails. */
static giloop_status rasterise(giloop_context *ctx, const giloop_picture *picture, uint32_t width, uint32_t height,
                               gil_colour **pixels)
{
    double points;
    GIL_CHECK(check_size(ctx, width, height));
    GIL_CHECK(measure_height(ctx, picture, &points));
    GIL_CHECK(GIL_NEW_ALIGNED(ctx, *pixels, (size_t)width * height));
    cairo_surface_t *surface = cairo_image_surface_create_for_data((unsigned char *)*pixels, CAIRO_FORMAT_RGB24,
                                                                   (int)width, (int)height, 4 * (int)width);
    const giloop_status status =
        draw(ctx, picture, surface, GIL_RASTER, fmin(width / picture->width, height / points), NULL, &points);
    cairo_surface_destroy(surface);
    return status;
}

giloop_status giloop_picture_rgba(giloop_context *ctx, const giloop_picture *picture, uint32_t width, uint32_t height,
                                  uint8_t *rgba)
{
    GIL_ENTER(ctx, picture, rgba);
    gil_colour *pixels = NULL;
    giloop_status status = rasterise(ctx, picture, width, height, &pixels);
    for (size_t row = 0; status == GILOOP_OK && row < height; row++) {
        for (size_t i = row * width; i < (row + 1) * width; i++)
            memcpy(rgba + 4 * i,
                   (uint8_t[]){(uint8_t)(pixels[i] >> 16), (uint8_t)(pixels[i] >> 8), (uint8_t)pixels[i], 255}, 4);
        status = gil_poll(ctx);
    }
    free(pixels);
    return status;
}

static void stop_png(png_struct *png, const char *)
{
    png_longjmp(png, 1);
}

giloop_status gil_png_write(giloop_context *ctx, const gil_colour *pixels, uint32_t width, uint32_t height, double dpi,
                            gil_output *output)
{
    const uint32_t density = (uint32_t)lround(dpi / METRES_PER_INCH);
    png_struct *png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, stop_png, stop_png);
    png_info *info = png_create_info_struct(png);
    if (!info || setjmp(png_jmpbuf(png))) { /* NOLINT(cert-err52-cpp): libpng reports errors in no other way. */
        png_destroy_write_struct(&png, &info);
        if (ferror(output->file)) return gil_fail_errno(ctx, "write", output->path);
        return gil_fail(ctx, GILOOP_ERR_MEMORY, "out of memory for libpng");
    }
    png_init_io(png, output->file);
    png_set_IHDR(png, info, width, height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, 0, 0);
    png_set_pHYs(png, info, density, density, PNG_RESOLUTION_METER);
    png_set_compression_level(png, FAST_COMPRESSION);
    png_set_filter(png, 0, PNG_FILTER_UP);
    png_write_info(png, info);
    png_set_bgr(png);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (size_t row = 0; row < height && gil_poll(ctx) == GILOOP_OK; row++) {
        /* The repeated rows of an enlarged map become zeros. Others have few colours, and their differences many. */
        const gil_colour *own = pixels + row * width;
        if (row)
            png_set_filter(png, 0, memcmp(own, own - width, width * sizeof *own) ? PNG_FILTER_NONE : PNG_FILTER_UP);
        png_write_row(png, (const png_byte *)own);
    }
    const giloop_status status = gil_poll(ctx);
    if (status == GILOOP_OK) png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    return status;
}

static giloop_status write_png(giloop_context *ctx, const giloop_picture *picture, const gil_settings *settings,
                               gil_output *output)
{
    uint32_t width, height;
    gil_colour *pixels = NULL;
    giloop_status status;
    GIL_TRY(size_in_pixels(ctx, picture, settings, &width, &height));
    GIL_TRY(rasterise(ctx, picture, width, height, &pixels));
    status = gil_png_write(ctx, pixels, width, height, settings->dpi, output);
done:
    free(pixels);
    return status;
}

static cairo_status_t pass_on(void *user, const unsigned char *bytes, unsigned int size)
{
    stream *to = user;
    if (to->status == GILOOP_OK) to->status = gil_poll(to->ctx);
    if (to->status == GILOOP_OK) to->status = gil_output_write(to->ctx, to->output, bytes, size);
    return to->status ? CAIRO_STATUS_WRITE_ERROR : CAIRO_STATUS_SUCCESS;
}

/* `svg_text` is NULL for a PDF. */
static giloop_status write_vectors(giloop_context *ctx, const giloop_picture *picture, gil_output *svg_text,
                                   gil_output *output)
{
    const bool is_pdf = !svg_text;
    double height;
    GIL_CHECK(measure_height(ctx, picture, &height));
    stream to = {ctx, output, GILOOP_OK};
    cairo_surface_t *surface = (is_pdf ? cairo_pdf_surface_create_for_stream
                                       : cairo_svg_surface_create_for_stream)(pass_on, &to, picture->width, height);
    if (!is_pdf) cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PT);
    giloop_status status = draw(ctx, picture, surface, is_pdf ? GIL_PDF : GIL_SVG, 1, svg_text, &height);
    cairo_surface_finish(surface);
    if (status == GILOOP_OK) status = to.status;
    if (status == GILOOP_OK) status = gil_cairo_status(ctx, cairo_surface_status(surface));
    cairo_surface_destroy(surface);
    return status;
}

/* The text goes before the closing tag of cairo's drawing, and so on top of it. */
static giloop_status join_svg(giloop_context *ctx, const giloop_picture *picture, const gil_memory_file *drawing,
                              const gil_memory_file *text, gil_output *output)
{
    const char *closing = memrchr(drawing->bytes, '<', drawing->size), *family = picture->font_family.text;
    GIL_CHECK(gil_output_write(ctx, output, drawing->bytes, closing ? (size_t)(closing - drawing->bytes) : 0));
    GIL_CHECK(gil_output_print(ctx, output, "<g fill=\"#%06X\" font-family=\"%s", GIL_INK, *family ? "'" : ""));
    GIL_CHECK(gil_write_escaped(ctx, output, family));
    GIL_CHECK(gil_output_print(ctx, output, "%ssans-serif\">\n", *family ? "', " : ""));
    GIL_CHECK(gil_output_write(ctx, output, text->bytes, text->size));
    return gil_output_print(ctx, output, "</g>\n</svg>\n");
}

giloop_status gil_picture_write_svg(giloop_context *ctx, const giloop_picture *picture, gil_output *output)
{
    gil_memory_file drawing, text = {};
    giloop_status status = gil_memory_file_open(ctx, &drawing);
    if (status == GILOOP_OK) status = gil_memory_file_open(ctx, &text);
    if (status == GILOOP_OK) status = write_vectors(ctx, picture, &text.output, &drawing.output);
    status = gil_memory_file_close(ctx, &text, gil_memory_file_close(ctx, &drawing, status));
    if (status == GILOOP_OK) status = join_svg(ctx, picture, &drawing, &text, output);
    free(text.bytes);
    free(drawing.bytes);
    return status;
}

giloop_status giloop_picture_write(giloop_context *ctx, const giloop_picture *picture, const giloop_options *opts,
                                   const char *path)
{
    GIL_ENTER(ctx, picture, path);
    const gil_settings *settings = GIL_SETTINGS(opts);
    const char *format = settings->picture_format, *dot = strrchr(path, '.');
    if (gil_is(settings->picture_format, "auto")) format = dot ? dot + 1 : "";
    const bool is_png = strcasecmp(format, "png") == 0, is_pdf = strcasecmp(format, "pdf") == 0;
    if (!is_png && !is_pdf && strcasecmp(format, "svg") != 0)
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "%s must end in .png, .svg or .pdf, unless picture_format is set",
                        path);
    gil_output output;
    giloop_status status = gil_output_open(ctx, path, &output);
    if (status == GILOOP_OK)
        status = is_png   ? write_png(ctx, picture, settings, &output)
                 : is_pdf ? write_vectors(ctx, picture, NULL, &output)
                          : gil_picture_write_svg(ctx, picture, &output);
    return gil_output_finish(ctx, &output, status);
}
