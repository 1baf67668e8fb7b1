#include "plot/canvas.h"

#include "plot/markup.h"

#include <math.h>
#include <string.h>

enum { TITLE_SIZE = 10, TITLE_LINE_HEIGHT = 13, TITLE_LINES = 3, KEY_GAP = 3, ENTRY_GAP = 10 };
static const char DOTS[] = "...", REPLACEMENT[] = "\xEF\xBF\xBD";
static const double DIGIT_HEIGHT = 0.72; /* Of the font's size. */
static const double SLANT = 0.2;

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* The bytes of the character at `text`; 0 for what cairo refuses, which includes Unicode's noncharacters. */
static size_t decode(const char *text, uint32_t *code)
{
    static const uint32_t LEAST[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char first = (unsigned char)*text;
    const size_t length = first < 0x80   ? 1
                          : first < 0xC0 ? 0
                          : first < 0xE0 ? 2
                          : first < 0xF0 ? 3
                          : first < 0xF8 ? 4
                                         : 0;
    *code = length > 1 ? first & (0x7FU >> length) : first;
    for (size_t i = 1; i < length; i++) {
        if (!continues_character(text[i])) return 0;
        *code = *code << 6 | ((unsigned char)text[i] & 0x3FU);
    }
    const bool is_reserved =
        (*code >= 0xD800 && *code <= 0xDFFF) || (*code >= 0xFDD0 && *code <= 0xFDEF) || (*code & 0xFFFE) == 0xFFFE;
    return *code < LEAST[length] || *code > 0x10FFFF || is_reserved ? 0 : length;
}

gil_label gil_label_of(const char *text)
{
    gil_label label = {""};
    for (size_t used = 0; text && *text;) {
        uint32_t code;
        const size_t length = decode(text, &code);
        const bool is_control = length && (code < 0x20 || (code >= 0x7F && code < 0xA0));
        const size_t size = is_control ? 1 : length ? length : strlen(REPLACEMENT);
        if (used + size + sizeof DOTS > sizeof label.text) {
            memcpy(label.text + used, DOTS, sizeof DOTS);
            break;
        }
        memcpy(label.text + used, is_control ? " " : length ? text : REPLACEMENT, size);
        used += size;
        text += length ? length : 1;
    }
    return label;
}

gil_label gil_label_format(giloop_context *ctx, const char *format, ...)
{
    char text[2 * GIL_LABEL_SIZE];
    va_list args;
    va_start(args, format);
    gil_vformat(ctx, text, sizeof text, format, args);
    va_end(args);
    return gil_label_of(text);
}

bool gil_canvas_goes_on(gil_canvas *canvas)
{
    if (canvas->status == GILOOP_OK) canvas->status = gil_poll(canvas->ctx);
    return canvas->status == GILOOP_OK && canvas->target != GIL_MEASURING;
}

void gil_set_colour(gil_canvas *canvas, gil_colour colour)
{
    cairo_set_source_rgb(canvas->cairo, (colour >> 16 & 255) / 255.0, (colour >> 8 & 255) / 255.0,
                         (colour & 255) / 255.0);
}

void gil_stroke(gil_canvas *canvas, gil_colour colour, double width)
{
    gil_set_colour(canvas, colour);
    cairo_set_line_width(canvas->cairo, width);
    if (canvas->target != GIL_MEASURING) cairo_stroke(canvas->cairo);
    cairo_new_path(canvas->cairo);
}

void gil_add_segment(gil_canvas *canvas, double x1, double y1, double x2, double y2)
{
    cairo_move_to(canvas->cairo, x1, y1);
    cairo_line_to(canvas->cairo, x2, y2);
}

void gil_add_box(gil_canvas *canvas, gil_box box)
{
    cairo_rectangle(canvas->cairo, box.x, box.y, box.width, box.height);
}

void gil_fill_box(gil_canvas *canvas, gil_box box, gil_colour colour)
{
    gil_set_colour(canvas, colour);
    gil_add_box(canvas, box);
    cairo_fill(canvas->cairo);
}

void gil_clip(gil_canvas *canvas, gil_box box)
{
    cairo_save(canvas->cairo);
    gil_add_box(canvas, box);
    cairo_clip(canvas->cairo);
}

double gil_text_width(gil_canvas *canvas, const char *text)
{
    cairo_text_extents_t extents;
    cairo_text_extents(canvas->cairo, text, &extents);
    return extents.x_advance;
}

/* Drops whole characters from the end until the rest fits. */
static void cut_to_fit(gil_canvas *canvas, char *text, double room)
{
    for (size_t length = strlen(text); length && gil_text_width(canvas, text) > room; text[length] = '\0')
        for (length--; length && continues_character(text[length]);) length--;
}

/* The anchor is kept, so that text stays in place in a viewer that has another font. */
static giloop_status write_svg_text(gil_canvas *canvas, gil_text_place place, double size, const char *text)
{
    giloop_context *ctx = canvas->ctx;
    const double drop = size * DIGIT_HEIGHT / 2, x = place.x + (place.is_upright ? drop : 0),
                 y = place.y + (place.is_upright ? 0 : drop);
    GIL_CHECK(gil_output_print(ctx, canvas->svg_text,
                               "<text x=\"%.2f\" y=\"%.2f\" font-size=\"%g\" text-anchor=\"%s\"%s", x, y, size,
                               place.anchor == 0   ? "start"
                               : place.anchor == 1 ? "end"
                                                   : "middle",
                               canvas->is_italic ? " font-style=\"italic\"" : ""));
    if (place.is_upright)
        GIL_CHECK(gil_output_print(ctx, canvas->svg_text, " transform=\"rotate(-90 %.2f %.2f)\"", x, y));
    GIL_CHECK(gil_output_print(ctx, canvas->svg_text, " xml:space=\"preserve\">"));
    GIL_CHECK(gil_write_escaped(ctx, canvas->svg_text, text));
    return gil_output_print(ctx, canvas->svg_text, "</text>\n");
}

void gil_draw_text(gil_canvas *canvas, gil_text_place place, const char *text)
{
    if (canvas->target == GIL_MEASURING || !*text) return;
    cairo_t *cairo = canvas->cairo;
    gil_label shown = gil_label_of(text);
    if (place.room > 0 && gil_text_width(canvas, shown.text) > place.room) {
        cut_to_fit(canvas, shown.text, place.room - gil_text_width(canvas, DOTS));
        shown = gil_label_format(canvas->ctx, "%s%s", shown.text, DOTS);
    }
    cairo_matrix_t font;
    cairo_get_font_matrix(cairo, &font);
    if (canvas->target == GIL_SVG) {
        if (canvas->status == GILOOP_OK) canvas->status = write_svg_text(canvas, place, font.yy, shown.text);
        return;
    }
    const double before = place.anchor * gil_text_width(canvas, shown.text);
    cairo_save(cairo);
    cairo_translate(cairo, place.x, place.y);
    if (place.is_upright) cairo_transform(cairo, &(cairo_matrix_t){0, -1, 1, 0, 0, 0});
    if (canvas->is_italic) cairo_transform(cairo, &(cairo_matrix_t){1, 0, -SLANT, 1, 0, 0});
    cairo_move_to(cairo, -before, font.yy * DIGIT_HEIGHT / 2);
    gil_set_colour(canvas, GIL_INK);
    cairo_show_text(cairo, shown.text);
    cairo_new_path(cairo);
    cairo_restore(cairo);
}

double gil_draw_title(gil_canvas *canvas, const char *title)
{
    const double room = canvas->width - 2 * GIL_MARGIN;
    double y = GIL_MARGIN;
    cairo_set_font_size(canvas->cairo, TITLE_SIZE);
    title += strspn(title, " ");
    for (int line = 1; line <= TITLE_LINES && *title; line++) {
        gil_label part = gil_label_of(title);
        if (line < TITLE_LINES) cut_to_fit(canvas, part.text, room);
        char *space = strrchr(part.text, ' ');
        const char next = title[strnlen(title, strlen(part.text))];
        if (space && next && next != ' ') *space = '\0';
        gil_draw_text(canvas, (gil_text_place){canvas->width / 2, y + TITLE_SIZE / 2.0, 0.5, room, false}, part.text);
        title += strnlen(title, strlen(part.text));
        title += strspn(title, " ");
        y += TITLE_LINE_HEIGHT;
    }
    cairo_set_font_size(canvas->cairo, GIL_TEXT_SIZE);
    return y + 3;
}

gil_box gil_legend_add(gil_canvas *canvas, gil_legend *legend, const char *text)
{
    const double indent = legend->key_width + KEY_GAP, width = indent + gil_text_width(canvas, text);
    if (legend->x > legend->left && legend->x + width > legend->right) {
        legend->x = legend->left;
        legend->y += GIL_LINE_HEIGHT;
    }
    const double x = legend->x, middle = legend->y + GIL_LINE_HEIGHT / 2.0;
    gil_draw_text(canvas, (gil_text_place){x + indent, middle, 0, legend->right - x - indent, false}, text);
    legend->x += width + ENTRY_GAP;
    return (gil_box){x, middle - GIL_KEY_SIDE / 2.0, legend->key_width, GIL_KEY_SIDE};
}

double gil_legend_finish(gil_canvas *canvas, gil_legend legend, bool shows_missing)
{
    if (shows_missing) gil_fill_box(canvas, gil_legend_add(canvas, &legend, "No data"), GIL_MISSING);
    return legend.y + (legend.x > legend.left ? GIL_LINE_HEIGHT : 0);
}
