/* Pictures of averaged maps: pile-ups, and the saddle of compartments. */
#include "core/memory.h"
#include "plot/heat.h"
#include "plot/picture.h"

#include <giloop/compartments.h>

#include <math.h>

static const double LEAST_RATIO = 1.25;

typedef struct {
    gil_heat heat;
    gil_axis across, down;
    gil_label caption;
} aggregate;

static double draw(gil_canvas *canvas, const void *content, double top)
{
    const aggregate *self = content;
    const double rough_side = canvas->width - 90, left = GIL_MARGIN + gil_axis_width(canvas, &self->down, rough_side);
    const double side =
        floor(canvas->width - left - gil_colour_bar_width(canvas, &self->heat, rough_side) - GIL_MARGIN);
    const gil_box box = {left, top + GIL_LINE_HEIGHT + 2, side, side};
    gil_draw_text(canvas, (gil_text_place){left + side / 2, top + 4, 0.5, side + 2 * (left - GIL_MARGIN), false},
                  self->caption.text);
    gil_draw_heat(canvas, &self->heat, &self->across, box);
    gil_draw_frame(canvas, box, &self->across, &self->down);
    gil_draw_colour_bar(canvas, &self->heat, box);
    gil_legend legend = {left, canvas->width - GIL_MARGIN, left, box.y + side + GIL_AXIS_HEIGHT, GIL_KEY_SIDE};
    return gil_legend_finish(canvas, legend, gil_heat_has_missing(&self->heat, INFINITY));
}

static void clear(void *content)
{
    free(((aggregate *)content)->heat.values);
}

static const gil_picture_kind KIND = {"a pile-up or saddle", sizeof(aggregate), 252, draw, clear};

/* Such as ", z = 4.10"; nothing for a metric that is NaN. */
static gil_label metric_text(giloop_context *ctx, const giloop_figures *metrics, const char *name, const char *shown)
{
    const double value = giloop_figures_value(metrics, name);
    return isnan(value) ? gil_label_of("")
                        : gil_label_format(ctx, ", %s = %.*f", shown, fabs(value) < 10 ? 2 : 1, value);
}

static void describe(giloop_context *ctx, const giloop_pileup *pileup, aggregate *self)
{
    const giloop_figures *metrics = giloop_pileup_figures(pileup);
    const double piled = giloop_figures_value(metrics, "piled");
    const bool of_loops = !isnan(giloop_figures_value(metrics, "p2ll_loops"));
    const double reach = giloop_pileup_side(pileup) / 2.0 * giloop_pileup_resolution(pileup);
    self->across = of_loops ? (gil_axis){GIL_POSITIONS, -reach, reach, "From right anchor"}
                            : (gil_axis){GIL_WHOLE_NUMBERS, -1, 2, "Domain lengths from start"};
    self->down = gil_axis_downwards(&self->across);
    if (of_loops) self->down.name = "From left anchor";
    self->caption =
        gil_label_format(ctx, "%.0f %s%s%s%s%s", piled, of_loops ? "loop" : "domain", piled == 1 ? "" : "s",
                         metric_text(ctx, metrics, "p2ll", "P2LL").text, metric_text(ctx, metrics, "z_score", "z").text,
                         metric_text(ctx, metrics, "strength", "strength").text);
}

/* The colours reach as far as the greatest value. The axes are set already. */
static giloop_status fill(giloop_context *ctx, const double *values, size_t side, const gil_settings *settings,
                          aggregate *self)
{
    float *cells;
    GIL_CHECK(GIL_NEW(ctx, cells, side * side));
    double ratio = LEAST_RATIO;
    for (size_t i = 0; i < side * side; i++) {
        cells[i] = (float)values[i];
        ratio = fmax(ratio, values[i]);
    }
    self->heat =
        (gil_heat){cells,           (uint32_t)side,     self->across.from,
                   self->across.to, GIL_RAMP_DIVERGING, {GIL_LOGARITHMIC, 1 / ratio, ratio, "Observed / expected"}};
    return gil_heat_read_limits(ctx, settings, &self->heat);
}

giloop_status gil_picture_pileup(giloop_context *ctx, const giloop_pileup *pileup, const gil_settings *settings,
                                 giloop_picture **out)
{
    giloop_picture *picture = NULL;
    giloop_status status;
    GIL_TRY(gil_picture_new(ctx, &KIND, settings, &picture));
    describe(ctx, pileup, picture->content);
    status = fill(ctx, giloop_pileup_values(pileup), giloop_pileup_side(pileup), settings, picture->content);
done:
    return gil_picture_hand_over(status, picture, out);
}

giloop_status giloop_picture_pileup(giloop_context *ctx, const giloop_pileup *pileup, const giloop_options *opts,
                                    giloop_picture **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, pileup, out);
    return gil_picture_pileup(ctx, pileup, GIL_SETTINGS(opts), out);
}

giloop_status gil_picture_saddle(giloop_context *ctx, const giloop_table *saddle, const giloop_figures *metrics,
                                 const gil_settings *settings, giloop_picture **out)
{
    const double *values = giloop_table_column(saddle, "over_expected");
    if (!values || giloop_table_rows(saddle) != GILOOP_SADDLE_SIDE * GILOOP_SADDLE_SIDE)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "this picture takes the saddle of giloop_compartments()");
    giloop_picture *picture = NULL;
    giloop_status status;
    GIL_TRY(gil_picture_new(ctx, &KIND, settings, &picture));
    aggregate *self = picture->content;
    self->across = (gil_axis){GIL_WHOLE_NUMBERS, 0, 100, "Eigenvector percentile"};
    self->down = gil_axis_downwards(&self->across);
    self->caption = gil_label_format(ctx, "Saddle%s", metric_text(ctx, metrics, "strength", "strength").text);
    status = fill(ctx, values, GILOOP_SADDLE_SIDE, settings, self);
done:
    return gil_picture_hand_over(status, picture, out);
}

giloop_status giloop_picture_saddle(giloop_context *ctx, const giloop_table *saddle, const giloop_figures *metrics,
                                    const giloop_options *opts, giloop_picture **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, saddle, out);
    return gil_picture_saddle(ctx, saddle, metrics, GIL_SETTINGS(opts), out);
}
