/* Pictures of lines, in one panel or two. */
#ifndef GIL_PLOT_CHART_H
#define GIL_PLOT_CHART_H

#include "plot/axis.h"

enum { GIL_MOST_LINES = 24, GIL_MOST_PANELS = 2 };

typedef struct {
    double x, y[GIL_MOST_PANELS]; /* A y that is not finite leaves a gap. */
} gil_point;

typedef struct {
    gil_label name;
    gil_point *points;
    size_t count, capacity;
} gil_line;

/* An end of an axis that is NaN follows the lines. */
typedef struct {
    gil_axis x, y[GIL_MOST_PANELS]; /* A panel without a name is not drawn. */
    bool shows_chance;              /* As a diagonal. */
    bool marks_points;
} gil_chart_style;

typedef struct {
    const gil_chart_style *style;
    gil_line lines[GIL_MOST_LINES];
    uint32_t count;
} gil_chart;

double gil_chart_draw(gil_canvas *canvas, const void *content, double top);

#endif
