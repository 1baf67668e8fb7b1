/* Draws a region's loops, domains and motifs, and their keys. On one square map they keep above the diagonal, so that
 * the map shows bare below it. */
#include "plot/region_drawing.h"

#include <stdlib.h>

static const double KEY_RADIUS = 2.8, LOOP_LINE = 0.9, DOMAIN_LINE = 0.7, HALO = 0.6;
static const double HALO_SCALE = 0.7; /* Smaller markers lie too close for halos. */
/* In units of -log10 p: hits this strong, and no stronger, have the least and the full height. */
static const double WEAK_HIT = 5, STRONG_HIT = 8;

typedef struct {
    double x, y;
} point;

/* Cool and dark colours come first: they stand out on a warm map. */
static gil_colour mark_colour(uint32_t list, bool is_domain)
{
    static const uint32_t LOOPS[GIL_LINE_COLOURS] = {0, 5, 2, 3, 4, 1}, DOMAINS[GIL_LINE_COLOURS] = {2, 5, 0, 3, 4, 1};
    return gil_line_colour((is_domain ? DOMAINS : LOOPS)[list]);
}

gil_colour gil_loop_list_colour(uint32_t list)
{
    return mark_colour(list, false);
}

gil_colour gil_change_colour(gil_change change)
{
    gil_colour colour = 0;
    for (const char *channel = gil_change_colours[change]; channel; channel = strchr(channel + 1, ','))
        colour = colour << 8 | (gil_colour)strtoul(channel + (*channel == ','), NULL, 10);
    return colour;
}

/* Where the pixel of two positions lies. */
static point place_of(const gil_axis *across, gil_panel panel, double left, double right)
{
    const gil_box box = panel.box;
    const double a = gil_x_of(across, box, left) - box.x, b = gil_x_of(across, box, right) - box.x;
    if (panel.shape == GIL_UPPER_HALF) return (point){box.x + b, box.y + a};
    if (panel.shape == GIL_LOWER_HALF) return (point){box.x + a, box.y + b};
    return (point){box.x + (a + b) / 2,
                   panel.shape == GIL_TRIANGLE ? box.y + box.height - (b - a) / 2 : box.y + (b - a) / 2};
}

/* Open shapes, so that the pixel shows: a circle, a square, a diamond, two triangles and a hexagon. */
static void add_marker(gil_canvas *canvas, uint32_t list, double x, double y, double radius)
{
    static const struct {
        int corners;
        double turn, reach;
    } SHAPES[GIL_LINE_COLOURS] = {{0, 0, 1},      {4, 0.125, 1.5}, {4, 0, 1.45},
                                  {3, 0.75, 1.6}, {3, 0.25, 1.6},  {6, 0, 1.3}};
    cairo_new_sub_path(canvas->cairo);
    if (!SHAPES[list].corners) cairo_arc(canvas->cairo, x, y, radius, 0, 2 * M_PI);
    for (int i = 0; i < SHAPES[list].corners; i++) {
        const double angle = 2 * M_PI * (SHAPES[list].turn + (double)i / SHAPES[list].corners);
        const double reach = radius * SHAPES[list].reach;
        cairo_line_to(canvas->cairo, x + reach * cos(angle), y + reach * sin(angle));
    }
    cairo_close_path(canvas->cairo);
}

/* 1 up to 5 Mb. Over a longer region marks shrink, or they would bury the diagonal. */
static double mark_scale(const gil_axis *across)
{
    return fmin(fmax(sqrt(5e6 / (across->to - across->from)), 0.3), 1);
}

/* Markers are first drawn wider in white, so that they show on dark pixels too. */
static void draw_loops(gil_canvas *canvas, const gil_region *region, const gil_axis *across, gil_panel panel,
                       bool is_halo)
{
    const double scale = mark_scale(across),
                 cell = panel.box.width * region->stretch.bin_bp / (across->to - across->from);
    const double radius = fmax(KEY_RADIUS * scale * scale, fmin(fmax(0.9 * cell, 0.6), 12));
    for (uint32_t k = 0; k < region->loops.count; k++) {
        const gil_mark_list *list = &region->loops.lists[k];
        const gil_colour own = mark_colour(k, false);
        for (size_t i = 0; i < list->count && gil_canvas_goes_on(canvas); i++) {
            const gil_mark mark = list->marks[i];
            const point at = place_of(across, panel, mark.left, mark.right);
            const double weight = !list->has_changes ? 1 : mark.change == GIL_UNDECIDED ? 0.55 : 1.25;
            add_marker(canvas, k, at.x, at.y, radius);
            gil_stroke(canvas,
                       is_halo             ? GIL_PAPER
                       : list->has_changes ? gil_change_colour(mark.change)
                                           : own,
                       (LOOP_LINE + is_halo * HALO) * scale * weight);
        }
    }
}

/* Later lists are dashed, so that an edge that two lists share shows both. */
static void stroke_outline(gil_canvas *canvas, uint32_t list, gil_colour colour, double width)
{
    cairo_set_dash(canvas->cairo, (double[]){3.0 / GIL_MAX(list, 1), 1.5}, list ? 2 : 0, 0);
    gil_stroke(canvas, colour, width);
    cairo_set_dash(canvas->cairo, NULL, 0, 0);
}

static void draw_domains(gil_canvas *canvas, const gil_region *region, const gil_axis *across, gil_panel panel)
{
    for (uint32_t k = 0; k < region->domains.count; k++) {
        const gil_mark_list *list = &region->domains.lists[k];
        const gil_colour colour = mark_colour(k, true);
        for (size_t i = 0; i < list->count && gil_canvas_goes_on(canvas); i++) {
            const double ends[] = {list->marks[i].left, list->marks[i].right};
            for (int corner = 0; corner < 3; corner++) {
                const point at = place_of(across, panel, ends[corner > 1], ends[corner > 0]);
                cairo_line_to(canvas->cairo, at.x, at.y);
            }
            stroke_outline(canvas, k, colour, DOMAIN_LINE * mark_scale(across));
        }
    }
}

void gil_draw_marks(gil_canvas *canvas, const gil_region *region, const gil_axis *across, gil_panel panel)
{
    cairo_save(canvas->cairo);
    gil_add_panel_outline(canvas, panel);
    cairo_clip(canvas->cairo);
    draw_domains(canvas, region, across, panel);
    if (mark_scale(across) > HALO_SCALE) draw_loops(canvas, region, across, panel, true);
    draw_loops(canvas, region, across, panel, false);
    cairo_restore(canvas->cairo);
}

/* Centred on x and y. */
static void draw_arrowhead(gil_canvas *canvas, double x, double y, double length, double height, bool is_reverse)
{
    const double ahead = (is_reverse ? -length : length) / 2;
    gil_add_segment(canvas, x - ahead, y - height / 2, x + ahead, y);
    cairo_line_to(canvas->cairo, x - ahead, y + height / 2);
    cairo_fill(canvas->cairo);
}

static gil_colour strand_colour(bool is_reverse)
{
    return gil_line_colour(is_reverse ? 1 : 0);
}

/* Forward hits lie in the upper row. Stronger hits are larger. */
void gil_draw_motifs(gil_canvas *canvas, const gil_region *region, const gil_axis *across, gil_box box)
{
    const gil_colour colours[] = {strand_colour(false), strand_colour(true)};
    const double scale = mark_scale(across), middle = box.y + box.height / 2;
    gil_draw_text(canvas, (gil_text_place){box.x - 5, middle, 1, 0, false}, "CTCF");
    gil_add_segment(canvas, box.x, middle, box.x + box.width, middle);
    gil_stroke(canvas, GIL_MISSING, 0.5);
    for (size_t i = 0; i < region->motif_count && gil_canvas_goes_on(canvas); i++) {
        const gil_hit hit = region->motifs[i];
        const double size = 0.4 + 0.6 * fmin(fmax((hit.strength - WEAK_HIT) / (STRONG_HIT - WEAK_HIT), 0), 1);
        gil_set_colour(canvas, colours[hit.is_reverse]);
        draw_arrowhead(canvas, gil_x_of(across, box, (double)hit.position), middle + (hit.is_reverse ? 5 : -5),
                       6 * size * scale * scale, 8 * size, hit.is_reverse);
    }
}

static gil_box add_entry(gil_canvas *canvas, gil_legend *legend, const gil_mark_list *list)
{
    return gil_legend_add(canvas, legend, gil_label_format(canvas->ctx, "%s (%zu)", list->name.text, list->count).text);
}

static void add_change_entries(gil_canvas *canvas, gil_legend *legend, const gil_mark_list *list, uint32_t shape)
{
    static const char *const TEXTS[] = {
        [GIL_STRONGER] = "Stronger", [GIL_WEAKER] = "Weaker", [GIL_UNDECIDED] = "No clear change"};
    static const gil_change ORDER[] = {GIL_STRONGER, GIL_WEAKER, GIL_UNDECIDED};
    for (size_t k = 0; k < GIL_COUNT(ORDER); k++) {
        const char *group = ORDER[k] == GIL_UNDECIDED ? "" : list->name.text;
        const gil_box key = gil_legend_add(
            canvas, legend, gil_label_format(canvas->ctx, "%s%s%s", TEXTS[ORDER[k]], *group ? " in " : "", group).text);
        add_marker(canvas, shape, key.x + key.width / 2, key.y + key.height / 2, KEY_RADIUS);
        gil_stroke(canvas, gil_change_colour(ORDER[k]), LOOP_LINE);
    }
}

void gil_legend_add_marks(gil_canvas *canvas, const gil_region *region, gil_legend *legend)
{
    bool has_change_keys = false;
    for (uint32_t k = 0; k < region->loops.count; k++) {
        if (region->loops.lists[k].has_changes) {
            add_change_entries(canvas, legend, &region->loops.lists[k], k);
            has_change_keys = true;
            continue;
        }
        const gil_box key = add_entry(canvas, legend, &region->loops.lists[k]);
        add_marker(canvas, k, key.x + key.width / 2, key.y + key.height / 2, KEY_RADIUS);
        gil_stroke(canvas, mark_colour(k, false), LOOP_LINE);
    }
    for (uint32_t k = 0; k < region->domains.count; k++) {
        const gil_box key = add_entry(canvas, legend, &region->domains.lists[k]);
        gil_add_segment(canvas, key.x, key.y, key.x + key.width, key.y);
        cairo_rel_line_to(canvas->cairo, 0, key.height);
        stroke_outline(canvas, k, mark_colour(k, true), DOMAIN_LINE);
    }
    for (uint32_t k = 0; k < region->track_count && !has_change_keys; k++) {
        has_change_keys = region->tracks[k].list.has_changes;
        if (has_change_keys) add_change_entries(canvas, legend, &region->tracks[k].list, 0);
    }
    for (int is_reverse = 0; region->motifs && is_reverse < 2; is_reverse++) {
        const gil_box key = gil_legend_add(canvas, legend, is_reverse ? "Reverse" : "Forward");
        gil_set_colour(canvas, strand_colour(is_reverse));
        draw_arrowhead(canvas, key.x + key.width / 2, key.y + key.height / 2, 5, key.height, is_reverse);
    }
}
