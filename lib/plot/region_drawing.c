/* Lays out a picture of a region: one or two panels of contacts, the tracks below them, the axis and the legend. */
#include "plot/region_drawing.h"

enum { MOTIF_GAP = 3, BAR_SPACING = 16, PANEL_GAP = 6, AXIS_GAP = 5, TRIANGLE_INDENT = 28 };
enum { LEAST_BAR_HEIGHT = 92, MOST_BAR_HEIGHT = 130, NAME_INSET = 3 };

static bool is_triangle(gil_panel panel)
{
    return panel.shape >= GIL_TRIANGLE;
}

void gil_add_panel_outline(gil_canvas *canvas, gil_panel panel)
{
    const gil_box box = panel.box;
    const double right = box.x + box.width, bottom = box.y + box.height;
    if (panel.shape == GIL_UPPER_HALF) {
        gil_add_box(canvas, box);
    } else if (panel.shape == GIL_LOWER_HALF) {
        gil_add_segment(canvas, box.x, box.y, right, bottom);
        cairo_line_to(canvas->cairo, box.x, bottom);
    } else {
        const double base = panel.shape == GIL_TRIANGLE ? bottom : box.y, tip = box.y + bottom - base;
        gil_add_segment(canvas, box.x, base, box.x + box.height, tip);
        cairo_line_to(canvas->cairo, right - box.height, tip);
        cairo_line_to(canvas->cairo, right, base);
    }
    cairo_close_path(canvas->cairo);
}

/* A triangle is the square turned by 45 degrees, so that its diagonal lies along the base. */
static void draw_panel(gil_canvas *canvas, const gil_heat *heat, const gil_axis *across, gil_panel panel)
{
    gil_box square = panel.box;
    cairo_save(canvas->cairo);
    gil_add_panel_outline(canvas, panel);
    cairo_clip(canvas->cairo);
    if (is_triangle(panel)) {
        const double base = square.y + (panel.shape == GIL_TRIANGLE ? square.height : 0);
        cairo_transform(canvas->cairo, &(cairo_matrix_t){0.5, -0.5, 0.5, 0.5, square.x, base});
        square = (gil_box){0, 0, square.width, square.width};
    }
    gil_draw_heat(canvas, heat, across, square);
    cairo_restore(canvas->cairo);
    if (!is_triangle(panel)) return;
    gil_add_panel_outline(canvas, panel);
    gil_stroke(canvas, GIL_MISSING, 0.5);
}

/* In the corner that lies farthest from the diagonal. */
static void draw_name(gil_canvas *canvas, const char *name, gil_panel panel)
{
    const gil_box box = panel.box;
    const double width = fmin(gil_text_width(canvas, name), box.width * (is_triangle(panel) ? 0.4 : 0.7)),
                 inset = is_triangle(panel) ? 0 : NAME_INSET;
    const bool is_low = panel.shape == GIL_LOWER_HALF || panel.shape == GIL_HANGING_TRIANGLE;
    const gil_box plate = {panel.shape == GIL_UPPER_HALF ? box.x + box.width - width - 4 - inset : box.x + inset,
                           is_low ? box.y + box.height - GIL_LINE_HEIGHT - inset : box.y + inset, width + 4,
                           GIL_LINE_HEIGHT};
    if (!*name) return;
    gil_fill_box(canvas, plate, GIL_PAPER);
    gil_draw_text(canvas, (gil_text_place){plate.x + 2, plate.y + plate.height / 2, 0, width + 0.1, false}, name);
}

static gil_panel second_panel(const gil_region *region, gil_panel first)
{
    if (!region->is_stacked && !region->is_triangle) return (gil_panel){GIL_LOWER_HALF, first.box};
    first.box.y += first.box.height + (region->is_stacked ? PANEL_GAP : 1.5);
    if (!region->is_stacked) first.shape = GIL_HANGING_TRIANGLE;
    return first;
}

/* Returns the y at which the lower bar ends. */
static double draw_colour_bars(gil_canvas *canvas, const gil_heat *contacts, const gil_heat *probabilities,
                               gil_box maps)
{
    const double shared = probabilities ? (maps.height - BAR_SPACING) / 2
                                        : fmin(maps.height, fmax((maps.height - BAR_SPACING) / 2, MOST_BAR_HEIGHT));
    const gil_box upper = {maps.x, maps.y, maps.width,
                           fmax(shared, probabilities ? maps.width / 2 - BAR_SPACING : LEAST_BAR_HEIGHT)};
    const gil_box lower = {maps.x, maps.y + upper.height + BAR_SPACING, maps.width, upper.height};
    gil_draw_colour_bar(canvas, contacts, upper);
    if (probabilities) gil_draw_colour_bar(canvas, probabilities, lower);
    return (probabilities ? lower : upper).y + upper.height;
}

double gil_region_draw(gil_canvas *canvas, const void *content, double top)
{
    const gil_region *region = content;
    const gil_label chrom = gil_label_of(region->chrom);
    const gil_axis across = {GIL_POSITIONS, (double)region->stretch.start, (double)region->stretch.end, chrom.text};
    const gil_axis down = gil_axis_downwards(&across);
    const gil_heat *probabilities = region->second.values && !region->is_pair ? &region->second : NULL;
    gil_heat contacts = region->contacts;
    const gil_label scale_name = gil_label_format(canvas->ctx, "%s, %s", contacts.scale.name,
                                                  gil_bases_label(canvas->ctx, region->stretch.bin_bp).text);
    contacts.scale.name = scale_name.text;

    const double rough_side = canvas->width - 100;
    const double left =
        GIL_MARGIN + (region->is_triangle ? TRIANGLE_INDENT : gil_axis_width(canvas, &down, rough_side));
    const double bar_width = fmax(gil_colour_bar_width(canvas, &contacts, rough_side / 2),
                                  probabilities ? gil_colour_bar_width(canvas, probabilities, rough_side / 2) : 0);
    const double side = floor(canvas->width - left - bar_width - GIL_MARGIN);
    const bool has_motifs_above = region->motifs && !region->is_triangle;
    const double height = region->is_triangle
                              ? fmax(side / 2 * fmin(region->farthest / (across.to - across.from), 1), GIL_LINE_HEIGHT)
                              : side;
    gil_panel panels[2] = {{region->is_triangle ? GIL_TRIANGLE : GIL_UPPER_HALF,
                            {left, top + (has_motifs_above ? GIL_MOTIF_TRACK_HEIGHT + MOTIF_GAP : 0), side, height}}};
    panels[1] = region->second.values ? second_panel(region, panels[0]) : panels[0];

    const int panel_count = region->second.values ? 2 : 1;
    for (int i = 0; i < panel_count; i++) draw_panel(canvas, i ? &region->second : &contacts, &across, panels[i]);
    for (int i = 0; i < (probabilities ? 1 : panel_count); i++) {
        gil_draw_marks(canvas, region, &across, panels[i]);
        draw_name(canvas, region->names[i].text, panels[i]);
        if (panels[i].shape == GIL_UPPER_HALF) gil_draw_frame(canvas, panels[i].box, NULL, &down);
    }
    const double maps_end = panels[1].box.y + height;
    const double bars_end = draw_colour_bars(canvas, &contacts, probabilities,
                                             (gil_box){left, panels->box.y, side, maps_end - panels->box.y});

    double y = maps_end;
    if (region->motifs)
        gil_draw_motifs(canvas, region, &across,
                        (gil_box){left, has_motifs_above ? top : y + MOTIF_GAP, side, GIL_MOTIF_TRACK_HEIGHT});
    if (region->motifs && !has_motifs_above) y += MOTIF_GAP + GIL_MOTIF_TRACK_HEIGHT;
    y = gil_draw_tracks(canvas, region, &across, (gil_box){left, y, side, 0});
    if (y > maps_end || panels[1].shape == GIL_HANGING_TRIANGLE) y += AXIS_GAP;
    gil_draw_frame(canvas, (gil_box){left, y, side, 0}, &across, NULL);

    gil_legend legend = {left, canvas->width - GIL_MARGIN, left, fmax(y + GIL_AXIS_HEIGHT, bars_end + 4) + 2,
                         GIL_KEY_SIDE};
    gil_legend_add_marks(canvas, region, &legend);
    return gil_legend_finish(canvas, legend,
                             gil_heat_has_missing(&contacts, region->farthest) ||
                                 gil_heat_has_missing(&region->second, region->farthest));
}
