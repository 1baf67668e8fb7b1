/* What every picture is drawn with. Lengths are in points, from the top left. */
#ifndef GIL_PLOT_CANVAS_H
#define GIL_PLOT_CANVAS_H

#include "io/output.h"
#include "plot/colour.h"

#include <cairo.h>

enum { GIL_MARGIN = 8, GIL_TEXT_SIZE = 8, GIL_LINE_HEIGHT = 11, GIL_LABEL_SIZE = 512, GIL_POINTS_PER_INCH = 72 };

typedef struct {
    giloop_context *ctx;
    cairo_t *cairo; /* Keeps its first failure, and then draws nothing. */
    double width;
    enum { GIL_MEASURING, GIL_RASTER, GIL_SVG, GIL_PDF } target;
    giloop_status status; /* The first failure that is not cairo's. */
    gil_output *svg_text; /* Where an SVG's <text> elements go, since cairo would write outlines. */
    bool is_italic;
} gil_canvas;

typedef struct {
    double x, y, width, height;
} gil_box;

/* Text that cairo accepts: valid UTF-8 without control characters. */
typedef struct {
    char text[GIL_LABEL_SIZE];
} gil_label;

/* Blanks control characters, replaces bytes that are not UTF-8, and cuts what is too long. NULL is "". */
gil_label gil_label_of(const char *text);
gil_label gil_label_format(giloop_context *ctx, const char *format, ...) GIL_PRINTF(2, 3);

/* Polls, and says whether drawing should go on. */
bool gil_canvas_goes_on(gil_canvas *canvas);

void gil_set_colour(gil_canvas *canvas, gil_colour colour);
/* Strokes the current path, and clears it. */
void gil_stroke(gil_canvas *canvas, gil_colour colour, double width);
void gil_add_segment(gil_canvas *canvas, double x1, double y1, double x2, double y2);
void gil_add_box(gil_canvas *canvas, gil_box box);
void gil_fill_box(gil_canvas *canvas, gil_box box, gil_colour colour);
/* Until cairo_restore(). */
void gil_clip(gil_canvas *canvas, gil_box box);

/* Where text stands: `y` is the middle of its digits, and the share `anchor` of its length lies before `x`. */
typedef struct {
    double x, y, anchor;
    double room;     /* Longer text ends in dots. 0 for any length. */
    bool is_upright; /* It reads from bottom to top, and x and y swap roles. */
} gil_text_place;

double gil_text_width(gil_canvas *canvas, const char *text);
void gil_draw_text(gil_canvas *canvas, gil_text_place place, const char *text);
/* Wraps it over the canvas's width, and returns the y at which the picture goes on. */
double gil_draw_title(gil_canvas *canvas, const char *title);

/* Hands out places in rows from left to right. Start with x = left, and y at the top of the first row. */
typedef struct {
    double left, right, x, y, key_width;
} gil_legend;

enum { GIL_KEY_SIDE = 7 };
/* Writes an entry's text, and returns the box in which to draw its key. */
gil_box gil_legend_add(gil_canvas *canvas, gil_legend *legend, const char *text);
/* Adds the key of missing values, if any are shown, and returns the y at which the legend ends. */
double gil_legend_finish(gil_canvas *canvas, gil_legend legend, bool shows_missing);

#endif
