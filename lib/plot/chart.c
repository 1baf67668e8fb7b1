#include "plot/chart.h"

#include <math.h>

enum { X = -1, PANEL_GAP = 12, RIGHT_ROOM = 8, KEY_WIDTH = 16, MOST_MARKED_POINTS = 40, LEAST_PANEL_WIDTH = 150 };
static const double LINE_WIDTH = 1.2, POINT_RADIUS = 1.5;
/* An axis that would span more than this ratio is logarithmic, or a first epoch's loss would flatten the rest. */
static const double WIDE_RATIO = 20, LOG_MARGIN = 1.2;
static const double LEAST_MOVE = 0.15; /* Shorter ones do not show, and a curve may have millions. */

/* Of a panel's y, or of X. */
static gil_axis fit_axis(const gil_chart *chart, int panel)
{
    gil_axis axis = panel == X ? chart->style->x : chart->style->y[panel];
    double low = INFINITY, high = -INFINITY;
    for (const gil_line *line = chart->lines; line < chart->lines + chart->count; line++)
        for (size_t i = 0; i < line->count; i++) {
            const double value = panel == X ? line->points[i].x : line->points[i].y[panel];
            if (!isfinite(value)) continue;
            low = fmin(low, value);
            high = fmax(high, value);
        }
    if (isnan(axis.from) && low > 0 && high > WIDE_RATIO * low)
        return (gil_axis){GIL_LOGARITHMIC, low / LOG_MARGIN, high * LOG_MARGIN, axis.name};
    if (isnan(axis.from)) axis.from = low <= high ? low : 0;
    if (isnan(axis.to)) axis.to = low <= high ? high : 1;
    gil_axis_round(&axis);
    return axis;
}

/* Dashes tell lines apart once the colours repeat. */
static void stroke_line(gil_canvas *canvas, uint32_t index)
{
    static const double DASHES[][2] = {{0, 0}, {4, 2}, {1.2, 1.5}, {8, 2}};
    const uint32_t round = index / GIL_LINE_COLOURS;
    cairo_set_dash(canvas->cairo, DASHES[round], round ? 2 : 0, 0);
    gil_stroke(canvas, gil_line_colour(index), LINE_WIDTH);
    cairo_set_dash(canvas->cairo, NULL, 0, 0);
}

static void draw_line(gil_canvas *canvas, const gil_chart *chart, uint32_t index, int panel, const gil_axis axes[2],
                      gil_box box)
{
    const gil_line *line = &chart->lines[index];
    double last_x = NAN, last_y = NAN;
    for (size_t i = 0; i < line->count; i++) {
        const gil_point *point = &line->points[i];
        const double x = gil_x_of(&axes[0], box, point->x), y = gil_y_of(&axes[1], box, point->y[panel]);
        if (!isfinite(point->y[panel])) {
            cairo_new_sub_path(canvas->cairo);
        } else if (!(hypot(x - last_x, y - last_y) < LEAST_MOVE) || i + 1 == line->count) {
            cairo_line_to(canvas->cairo, x, y);
            last_x = x;
            last_y = y;
        }
    }
    stroke_line(canvas, index);
    for (size_t i = 0; chart->style->marks_points && line->count <= MOST_MARKED_POINTS && i < line->count; i++) {
        const gil_point *point = &line->points[i];
        if (!isfinite(point->y[panel])) continue;
        cairo_arc(canvas->cairo, gil_x_of(&axes[0], box, point->x), gil_y_of(&axes[1], box, point->y[panel]),
                  POINT_RADIUS, 0, 2 * M_PI);
        cairo_fill(canvas->cairo);
    }
}

static bool has_points(const gil_chart *chart, int panel)
{
    for (const gil_line *line = chart->lines; line < chart->lines + chart->count; line++)
        for (size_t i = 0; i < line->count; i++)
            if (isfinite(line->points[i].y[panel])) return true;
    return false;
}

/* `room` includes the vertical axis. Returns the x of the frame. */
static double draw_panel(gil_canvas *canvas, const gil_chart *chart, int panel, gil_box room)
{
    const gil_axis axes[] = {fit_axis(chart, X), fit_axis(chart, panel)};
    const double indent = gil_axis_width(canvas, &axes[1], room.height);
    const gil_box box = {room.x + indent, room.y, room.width - indent, room.height};
    if (canvas->target == GIL_MEASURING) return box.x;
    if (has_points(chart, panel))
        gil_draw_grid(canvas, &axes[0], &axes[1], box);
    else
        gil_draw_text(canvas, (gil_text_place){box.x + box.width / 2, box.y + box.height / 2, 0.5, 0, false},
                      "No data");
    if (chart->style->shows_chance && has_points(chart, panel)) {
        gil_add_segment(canvas, box.x, box.y + box.height, box.x + box.width, box.y);
        gil_stroke(canvas, GIL_MISSING, 0.8);
    }
    gil_draw_frame(canvas, box, &axes[0], &axes[1]);
    cairo_set_line_join(canvas->cairo, CAIRO_LINE_JOIN_ROUND);
    /* The first line is on top. */
    for (uint32_t i = chart->count; i-- > 0 && gil_canvas_goes_on(canvas);)
        draw_line(canvas, chart, i, panel, axes, box);
    cairo_set_line_join(canvas->cairo, CAIRO_LINE_JOIN_MITER);
    return box.x;
}

double gil_chart_draw(gil_canvas *canvas, const void *content, double top)
{
    const gil_chart *chart = content;
    const int panels = chart->style->y[1].name ? 2 : 1;
    const double whole = canvas->width - 2 * GIL_MARGIN - RIGHT_ROOM, half = (whole - PANEL_GAP) / 2;
    const bool is_abreast = panels == 2 && half >= LEAST_PANEL_WIDTH;
    const double width = is_abreast ? half : whole;
    gil_box room = {GIL_MARGIN, top + 2, width, floor((width - 32) * (panels == 2 ? 0.75 : 0.9))};
    const double left = draw_panel(canvas, chart, 0, room);
    if (panels == 2) {
        room.x += is_abreast ? width + PANEL_GAP : 0;
        room.y += is_abreast ? 0 : room.height + GIL_AXIS_HEIGHT + PANEL_GAP / 2.0;
        draw_panel(canvas, chart, 1, room);
    }
    gil_legend legend = {left, canvas->width - GIL_MARGIN, left, room.y + room.height + GIL_AXIS_HEIGHT + 2, KEY_WIDTH};
    for (uint32_t i = 0; i < chart->count; i++) {
        if (!*chart->lines[i].name.text) continue;
        const gil_box key = gil_legend_add(canvas, &legend, chart->lines[i].name.text);
        gil_add_segment(canvas, key.x, key.y + key.height / 2, key.x + key.width, key.y + key.height / 2);
        stroke_line(canvas, i);
    }
    return gil_legend_finish(canvas, legend, false);
}
