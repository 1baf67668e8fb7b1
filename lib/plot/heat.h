/* Square heat maps, and their colour bars. */
#ifndef GIL_PLOT_HEAT_H
#define GIL_PLOT_HEAT_H

#include "core/options.h"
#include "plot/axis.h"

typedef struct {
    float *values; /* side x side, row-major from the top left. NaN is missing. Release it with free(). */
    uint32_t side;
    double from, to; /* What the grid covers, on both axes. */
    gil_ramp ramp;
    gil_axis scale; /* Values beyond it take the colour of its end. */
} gil_heat;

/* Lets "colour_min" and "colour_max" replace the ends of the scale. */
giloop_status gil_heat_read_limits(giloop_context *ctx, const gil_settings *settings, gil_heat *heat);
/* Within `farthest` of the diagonal, in the units of its axes. */
bool gil_heat_has_missing(const gil_heat *heat, double farthest);

/* The vertical axis that goes with `across`: as in a matrix, it runs downwards. */
gil_axis gil_axis_downwards(const gil_axis *across);
/* Fills `box`, which shows the part of the grid that `across` spans. */
void gil_draw_heat(gil_canvas *canvas, const gil_heat *heat, const gil_axis *across, gil_box box);

/* The bar stands to the right of `beside`, over its height, and takes this much room. */
double gil_colour_bar_width(gil_canvas *canvas, const gil_heat *heat, double height);
void gil_draw_colour_bar(gil_canvas *canvas, const gil_heat *heat, gil_box beside);

#endif
