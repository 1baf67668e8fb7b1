/* Lays out and draws a picture of a region. Marks keep above the diagonal, so that the map shows bare below it. */
#include "plot/region.h"

enum { TRACK_HEIGHT = 20, TRACK_GAP = 3, BAR_SPACING = 16 };
static const double KEY_RADIUS = 2.8, LOOP_LINE = 0.9, DOMAIN_LINE = 0.7, HALO = 0.6;
static const double HALO_SCALE = 0.7; /* Smaller markers lie too close for halos. */
/* In units of -log10 p: hits this strong, and no stronger, have the least and the full height. */
static const double WEAK_HIT = 5, STRONG_HIT = 8;

/* Cool and dark colours come first: they stand out on a warm map. */
static gil_colour mark_colour(uint32_t list, bool is_domain)
{
    static const uint32_t LOOPS[GIL_LINE_COLOURS] = {0, 5, 2, 3, 4, 1}, DOMAINS[GIL_LINE_COLOURS] = {2, 5, 0, 3, 4, 1};
    return gil_line_colour((is_domain ? DOMAINS : LOOPS)[list]);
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
static void draw_loops(gil_canvas *canvas, const gil_region *region, const gil_axis *across, gil_box box, bool is_halo)
{
    const gil_axis down = gil_axis_downwards(across);
    const double scale = mark_scale(across), cell = box.width * region->stretch.bin_bp / (across->to - across->from);
    const double radius = fmax(KEY_RADIUS * scale * scale, fmin(fmax(0.9 * cell, 0.6), 12));
    for (uint32_t k = 0; k < region->loops.count; k++) {
        const gil_mark_list *list = &region->loops.lists[k];
        const gil_colour colour = is_halo ? GIL_PAPER : mark_colour(k, false);
        for (size_t i = 0; i < list->count && gil_canvas_goes_on(canvas); i++) {
            add_marker(canvas, k, gil_x_of(across, box, list->marks[i].right),
                       gil_y_of(&down, box, list->marks[i].left), radius);
            gil_stroke(canvas, colour, (LOOP_LINE + is_halo * HALO) * scale);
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

static void draw_domains(gil_canvas *canvas, const gil_region *region, const gil_axis *across, gil_box box)
{
    const gil_axis down = gil_axis_downwards(across);
    for (uint32_t k = 0; k < region->domains.count; k++) {
        const gil_mark_list *list = &region->domains.lists[k];
        const gil_colour colour = mark_colour(k, true);
        for (size_t i = 0; i < list->count && gil_canvas_goes_on(canvas); i++) {
            const gil_mark mark = list->marks[i];
            const double top = gil_y_of(&down, box, mark.left), right = gil_x_of(across, box, mark.right);
            gil_add_segment(canvas, gil_x_of(across, box, mark.left), top, right, top);
            cairo_line_to(canvas->cairo, right, gil_y_of(&down, box, mark.right));
            stroke_outline(canvas, k, colour, DOMAIN_LINE * mark_scale(across));
        }
    }
}

static void draw_marks(gil_canvas *canvas, const gil_region *region, const gil_axis *across, gil_box box)
{
    gil_clip(canvas, box);
    draw_domains(canvas, region, across, box);
    if (mark_scale(across) > HALO_SCALE) draw_loops(canvas, region, across, box, true);
    draw_loops(canvas, region, across, box, false);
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
static void draw_motifs(gil_canvas *canvas, const gil_region *region, const gil_axis *across, gil_box box)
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

static void draw_probabilities(gil_canvas *canvas, const gil_heat *heat, const gil_axis *across, gil_box box)
{
    cairo_save(canvas->cairo);
    gil_add_segment(canvas, box.x, box.y, box.x + box.width, box.y + box.height);
    cairo_line_to(canvas->cairo, box.x, box.y + box.height);
    cairo_clip(canvas->cairo);
    gil_draw_heat(canvas, heat, across, box);
    cairo_restore(canvas->cairo);
}

static gil_box add_entry(gil_canvas *canvas, gil_legend *legend, const gil_mark_list *list)
{
    return gil_legend_add(canvas, legend, gil_label_format(canvas->ctx, "%s (%zu)", list->name.text, list->count).text);
}

static double draw_legend(gil_canvas *canvas, const gil_region *region, gil_legend legend)
{
    for (uint32_t k = 0; k < region->loops.count; k++) {
        const gil_box key = add_entry(canvas, &legend, &region->loops.lists[k]);
        add_marker(canvas, k, key.x + key.width / 2, key.y + key.height / 2, KEY_RADIUS);
        gil_stroke(canvas, mark_colour(k, false), LOOP_LINE);
    }
    for (uint32_t k = 0; k < region->domains.count; k++) {
        const gil_box key = add_entry(canvas, &legend, &region->domains.lists[k]);
        gil_add_segment(canvas, key.x, key.y, key.x + key.width, key.y);
        cairo_rel_line_to(canvas->cairo, 0, key.height);
        stroke_outline(canvas, k, mark_colour(k, true), DOMAIN_LINE);
    }
    for (int is_reverse = 0; region->motifs && is_reverse < 2; is_reverse++) {
        const gil_box key = gil_legend_add(canvas, &legend, is_reverse ? "Reverse" : "Forward");
        gil_set_colour(canvas, strand_colour(is_reverse));
        draw_arrowhead(canvas, key.x + key.width / 2, key.y + key.height / 2, 5, key.height, is_reverse);
    }
    return gil_legend_finish(canvas, legend,
                             gil_heat_has_missing(&region->contacts) || gil_heat_has_missing(&region->probabilities));
}

double gil_region_draw(gil_canvas *canvas, const void *content, double top)
{
    const gil_region *region = content;
    const gil_label chrom = gil_label_of(region->chrom);
    const gil_axis across = {GIL_POSITIONS, (double)region->stretch.start, (double)region->stretch.end, chrom.text};
    const gil_axis down = gil_axis_downwards(&across);
    const bool has_probabilities = region->probabilities.values != NULL;
    gil_heat contacts = region->contacts;
    const gil_label scale_name = gil_label_format(canvas->ctx, "%s, %s", contacts.scale.name,
                                                  gil_bases_label(canvas->ctx, region->stretch.bin_bp).text);
    contacts.scale.name = scale_name.text;

    const double rough_side = canvas->width - 100, left = GIL_MARGIN + gil_axis_width(canvas, &down, rough_side);
    const double bar_width =
        fmax(gil_colour_bar_width(canvas, &contacts, rough_side / 2),
             has_probabilities ? gil_colour_bar_width(canvas, &region->probabilities, rough_side / 2) : 0);
    const double side = floor(canvas->width - left - bar_width - GIL_MARGIN);
    const gil_box box = {left, top + (region->motifs ? TRACK_HEIGHT + TRACK_GAP : 0), side, side};
    const double bar_height = fmax((side - BAR_SPACING) / 2, has_probabilities ? 0 : fmin(side, 130));

    if (region->motifs) draw_motifs(canvas, region, &across, (gil_box){left, top, side, TRACK_HEIGHT});
    gil_draw_heat(canvas, &contacts, &across, box);
    gil_draw_colour_bar(canvas, &contacts, (gil_box){left, box.y, side, bar_height});
    if (has_probabilities) {
        draw_probabilities(canvas, &region->probabilities, &across, box);
        gil_draw_colour_bar(canvas, &region->probabilities,
                            (gil_box){left, box.y + side - bar_height, side, bar_height});
    }
    draw_marks(canvas, region, &across, box);
    gil_draw_frame(canvas, box, &across, &down);
    return draw_legend(
        canvas, region,
        (gil_legend){left, canvas->width - GIL_MARGIN, left, box.y + side + GIL_AXIS_HEIGHT + 2, GIL_KEY_SIDE});
}
