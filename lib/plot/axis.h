/* Axes: where a value lies, and the ticks and name beside a box. */
#ifndef GIL_PLOT_AXIS_H
#define GIL_PLOT_AXIS_H

#include "plot/canvas.h"

typedef enum {
    GIL_LINEAR,
    GIL_WHOLE_NUMBERS,
    GIL_LOGARITHMIC,
    GIL_POSITIONS /* The name gains a unit: bp, kb or Mb. */
} gil_axis_kind;

/* `from` lies at the left or the bottom, and may be the greater. */
typedef struct {
    gil_axis_kind kind;
    double from, to;
    const char *name;
} gil_axis;

/* The room that an axis takes below its box. */
enum { GIL_AXIS_HEIGHT = 27 };

/* 0 at `from` and 1 at `to`. */
double gil_axis_share(const gil_axis *axis, double value);
/* Held within reach of the box, because cairo's coordinates have 24 bits. */
double gil_x_of(const gil_axis *axis, gil_box box, double value);
double gil_y_of(const gil_axis *axis, gil_box box, double value);

/* Widens an increasing axis that is not logarithmic to round numbers. */
void gil_axis_round(gil_axis *axis);
/* The room that an axis takes to the left or right of a box of about this height. */
double gil_axis_width(gil_canvas *canvas, const gil_axis *axis, double height);
void gil_draw_side_axis(gil_canvas *canvas, const gil_axis *axis, gil_box box, bool is_left);
/* To the left of a low box, with numbers at its two ends only. */
void gil_draw_range_axis(gil_canvas *canvas, const gil_axis *axis, gil_box box);
void gil_draw_grid(gil_canvas *canvas, const gil_axis *x, const gil_axis *y, gil_box box);
/* With the axes below it and to its left, each of which may be NULL. */
void gil_draw_frame(gil_canvas *canvas, gil_box box, const gil_axis *x, const gil_axis *y);

/* Such as "25 kb". */
gil_label gil_bases_label(giloop_context *ctx, double bases);

#endif
