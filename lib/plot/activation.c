/* A region's contacts beside its class activation maps. */
#include "core/memory.h"
#include "domains/domain_list.h"
#include "domains/view.h"
#include "matrix/matrix.h"
#include "plot/contacts.h"
#include "plot/picture.h"

#include <string.h>

enum {
    CLASSES = 2,
    PANELS = 1 + CLASSES,
    CELLS = GILOOP_CROP_SIDE * GILOOP_CROP_SIDE,
    PANEL_GAP = 20,
    LEAST_SIDE = 70
};

typedef struct {
    gil_label chrom;
    gil_heat panels[PANELS];
} activation;

static double draw(gil_canvas *canvas, const void *content, double top)
{
    static const char *const HEADINGS[PANELS] = {"Map", "Not a domain", "Domain"};
    const activation *self = content;
    const gil_heat *panels = self->panels;
    const gil_axis across = {GIL_POSITIONS, panels->from, panels->to, self->chrom.text},
                   down = gil_axis_downwards(&across);
    const double rough_side = canvas->width / 5, left = GIL_MARGIN + gil_axis_width(canvas, &down, rough_side);
    const double first_bar = gil_colour_bar_width(canvas, &panels[0], rough_side);
    const double last_bar = gil_colour_bar_width(canvas, &panels[CLASSES], rough_side);
    const double room = canvas->width - GIL_MARGIN - left;
    const double abreast = floor((room - first_bar - last_bar - CLASSES * PANEL_GAP) / PANELS);
    const bool is_stacked = abreast < LEAST_SIDE;
    const double side = is_stacked ? floor(room - fmax(first_bar, last_bar)) : abreast;
    gil_box box = {left, top + GIL_LINE_HEIGHT + 2, side, side};
    for (int i = 0; i < PANELS; i++) {
        if (i && is_stacked) box.y += side + GIL_AXIS_HEIGHT + PANEL_GAP;
        if (i && !is_stacked) box.x += side + PANEL_GAP + (i == 1 ? first_bar : 0);
        gil_draw_text(canvas, (gil_text_place){box.x + side / 2, box.y - GIL_TEXT_SIZE, 0.5, side, false}, HEADINGS[i]);
        gil_draw_heat(canvas, &panels[i], &across, box);
        gil_draw_frame(canvas, box, &across, i == 0 || is_stacked ? &down : NULL);
        if (i != 1 || is_stacked) gil_draw_colour_bar(canvas, &panels[i], box);
    }
    gil_legend legend = {left, canvas->width - GIL_MARGIN, left, box.y + side + GIL_AXIS_HEIGHT, GIL_KEY_SIDE};
    return gil_legend_finish(canvas, legend, gil_heat_has_missing(panels, INFINITY));
}

static void clear(void *content)
{
    for (int i = 0; i < PANELS; i++) free(((activation *)content)->panels[i].values);
}

static const gil_picture_kind KIND = {"activation maps", sizeof(activation), 504, draw, clear};

/* The very bins that the network saw. */
static giloop_status read_contacts(giloop_context *ctx, const giloop_matrix *matrix, const gil_settings *settings,
                                   activation *self)
{
    gil_domain_source source;
    gil_shown_stretch stretch;
    giloop_status status;
    GIL_TRY(gil_domain_source_open(ctx, matrix, settings, &source));
    GIL_TRY(gil_stretch_choose(ctx, &source.selection, &stretch));
    const gil_chrom *chrom = &gil_matrix_chroms(matrix)->items[stretch.chrom];
    const int64_t bin_bp = source.bin_bp;
    const gil_domain_view grid = {
        .band = {.bin_bp = source.bin_bp, .bins = (uint32_t)gil_bins_in(chrom->length, source.bin_bp)}};
    const gil_span span = gil_span_of(&grid, stretch.start, source.selection.chosen.items->end);
    self->chrom = gil_label_of(chrom->name);
    stretch = (gil_shown_stretch){stretch.chrom, source.bin_bp, span.start * bin_bp, span.end * bin_bp};
    status = gil_contacts_read(ctx, &source.selection, NULL, stretch, settings, &self->panels[0], NULL);
done:
    gil_domain_source_close(&source);
    return status;
}

/* Both classes share a scale, with white at zero. */
static giloop_status keep_maps(giloop_context *ctx, const float *maps, activation *self)
{
    double reach = 1e-6;
    for (int i = 0; i < CLASSES * CELLS; i++) reach = isfinite(maps[i]) ? fmax(reach, fabsf(maps[i])) : reach;
    for (int i = 0; i < CLASSES; i++) {
        gil_heat *heat = &self->panels[1 + i];
        *heat = (gil_heat){NULL,
                           GILOOP_CROP_SIDE,
                           self->panels->from,
                           self->panels->to,
                           GIL_RAMP_DIVERGING,
                           {GIL_LINEAR, -reach, reach, "Activation"}};
        GIL_CHECK(GIL_NEW(ctx, heat->values, CELLS));
        memcpy(heat->values, maps + i * CELLS, CELLS * sizeof *maps);
    }
    return GILOOP_OK;
}

giloop_status giloop_picture_activation(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                                        const giloop_options *opts, giloop_picture **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, matrix, out);
    const gil_settings *settings = GIL_SETTINGS(opts);
    float maps[CLASSES * CELLS];
    giloop_picture *picture = NULL;
    giloop_status status;
    GIL_TRY(gil_domain_activation(ctx, model, matrix, settings, maps));
    GIL_TRY(gil_picture_new(ctx, &KIND, settings, &picture));
    GIL_TRY(read_contacts(ctx, matrix, settings, picture->content));
    status = keep_maps(ctx, maps, picture->content);
done:
    return gil_picture_hand_over(status, picture, out);
}
