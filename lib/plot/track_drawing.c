/* Draws what lies below a region's map: arcs, signals, peaks and genes. */
#include "plot/region_drawing.h"

enum { GAP = 5, NAME_HEIGHT = 10, ARC_HEIGHT = 30, SIGNAL_HEIGHT = 26, PEAK_HEIGHT = 7 };
enum { GENE_ROWS = 5, GENE_ROW_HEIGHT = 17, GENE_TEXT_SIZE = 7, EXON_HEIGHT = 5, GENE_GAP = 3, MOST_WIDTH = 2000 };
static const gil_colour GENE_COLOUR = 0x2B3A67;

/* Writes a track's name above it, and returns the box of the rest. */
static gil_box begin_track(gil_canvas *canvas, gil_box room, const char *name, double height)
{
    gil_draw_text(canvas, (gil_text_place){room.x, room.y + GAP + GIL_TEXT_SIZE / 2.0, 0, room.width, false}, name);
    return (gil_box){room.x, room.y + GAP + (*name ? NAME_HEIGHT : 0), room.width, height};
}

static void draw_rule(gil_canvas *canvas, gil_box box, double y)
{
    gil_add_segment(canvas, box.x, y, box.x + box.width, y);
    gil_stroke(canvas, GIL_MISSING, 0.5);
}

/* Half ellipses that hang from their anchors. One length has one depth in all the lists. */
static gil_box draw_arcs(gil_canvas *canvas, const gil_region *region, uint32_t index, const gil_axis *across,
                         gil_box room)
{
    double longest = 1;
    for (const gil_mark_list *each = region->loops.lists; each < region->loops.lists + region->loops.count; each++)
        for (size_t i = 0; i < each->count; i++) longest = fmax(longest, each->marks[i].right - each->marks[i].left);
    const gil_mark_list *list = &region->loops.lists[index];
    const gil_box box = begin_track(canvas, room, list->has_changes ? "Loops" : list->name.text, ARC_HEIGHT);
    draw_rule(canvas, box, box.y);
    for (size_t i = 0; i < list->count && gil_canvas_goes_on(canvas); i++) {
        const gil_mark mark = list->marks[i];
        const double left = gil_x_of(across, box, mark.left), right = gil_x_of(across, box, mark.right);
        /* A Bezier curve reaches three quarters of the way to its control points. */
        const double control = box.y + 4.0 / 3 * box.height * pow((mark.right - mark.left) / longest, 0.7);
        cairo_move_to(canvas->cairo, left, box.y);
        cairo_curve_to(canvas->cairo, left, control, right, control, right, box.y);
        const bool is_faint = list->has_changes && mark.change == GIL_UNDECIDED;
        gil_stroke(canvas, list->has_changes ? gil_change_colour(mark.change) : gil_loop_list_colour(index),
                   is_faint            ? 0.4
                   : list->has_changes ? 1
                                       : 0.7);
    }
    return box;
}

/* The area between zero and the values of one sign. */
static void fill_signal(gil_canvas *canvas, const gil_shown_track *track, const gil_axis *up, gil_box box,
                        bool is_negative, gil_colour colour)
{
    const double zero = gil_y_of(up, box, 0), step = box.width / GIL_SIGNAL_BINS;
    double last = zero;
    cairo_move_to(canvas->cairo, box.x, zero);
    for (int i = 0; i <= GIL_SIGNAL_BINS; i++) {
        const double mean = i < GIL_SIGNAL_BINS && !isnan(track->means[i]) ? track->means[i] : 0;
        const double y = gil_y_of(up, box, is_negative ? fmax(fmin(mean, 0), up->from) : fmin(fmax(mean, 0), up->to));
        if (y == last) continue;
        cairo_line_to(canvas->cairo, box.x + i * step, last);
        cairo_line_to(canvas->cairo, box.x + i * step, last = y);
    }
    gil_set_colour(canvas, colour);
    cairo_fill(canvas->cairo);
}

/* A signal of both signs has the colours of a ratio. Others take turns in the colours of lines. */
static gil_box draw_signal(gil_canvas *canvas, const gil_shown_track *track, uint32_t number, gil_box room)
{
    static const uint32_t ORDER[] = {5, 0, 4, 1, 2, 3};
    const gil_box box = begin_track(canvas, room, track->list.name.text, SIGNAL_HEIGHT);
    const gil_axis up = {GIL_LINEAR, track->low, track->high, NULL};
    if (!gil_canvas_goes_on(canvas)) return box;
    draw_rule(canvas, box, gil_y_of(&up, box, 0));
    if (track->low < 0) fill_signal(canvas, track, &up, box, true, gil_ramp_colour(GIL_RAMP_DIVERGING, 0.12));
    fill_signal(canvas, track, &up, box, false,
                track->low < 0 ? gil_ramp_colour(GIL_RAMP_DIVERGING, 0.85)
                               : gil_line_colour(ORDER[number % GIL_COUNT(ORDER)]));
    gil_draw_range_axis(canvas, &up, box);
    return box;
}

/* At least a hairline wide, and cut to the track. */
static void fill_span(gil_canvas *canvas, const gil_axis *across, gil_box box, gil_mark span, double least_width,
                      gil_colour colour)
{
    if (span.right < across->from || span.left > across->to) return;
    const double left = gil_x_of(across, box, fmax(span.left, across->from)),
                 right = gil_x_of(across, box, fmin(span.right, across->to));
    const double width = fmax(right - left, least_width);
    gil_fill_box(canvas, (gil_box){(left + right - width) / 2, box.y, width, box.height}, colour);
}

static gil_box draw_peaks(gil_canvas *canvas, const gil_mark_list *list, const gil_axis *across, gil_box room)
{
    const gil_box box = begin_track(canvas, room, list->has_changes ? "Boundaries" : list->name.text, PEAK_HEIGHT);
    draw_rule(canvas, box, box.y + box.height / 2);
    for (size_t i = 0; i < list->count && gil_canvas_goes_on(canvas); i++)
        fill_span(canvas, across, box, list->marks[i], list->has_changes ? 2 : 0.5,
                  list->has_changes ? gil_change_colour(list->marks[i].change) : GIL_INK);
    return box;
}

/* Which points of each row of genes are in use. */
typedef struct {
    bool is_taken[GENE_ROWS][MOST_WIDTH + 1];
    int rows;
} gene_rows;

/* Takes the first row that is free from `left` to `right`, in points from the track's start; -1 if none is. */
static int take_row(gene_rows *rows, double left, double right)
{
    const size_t first = (size_t)fmax(left - GENE_GAP / 2.0, 0),
                 count = (size_t)fmin(right + GENE_GAP / 2.0, MOST_WIDTH) - first + 1;
    for (int row = 0; row < GENE_ROWS; row++) {
        if (memchr(rows->is_taken[row] + first, true, count)) continue;
        memset(rows->is_taken[row] + first, true, count);
        rows->rows = GIL_MAX(rows->rows, row + 1);
        return row;
    }
    return -1;
}

/* A line with its exons, and an arrowhead past its 3' end. A gene without exons is a thin bar. */
static void draw_gene(gil_canvas *canvas, const gil_shown_track *track, const gil_shown_gene *gene,
                      const gil_axis *across, gil_box box)
{
    const double middle = box.y + box.height / 2, thickness = gene->exon_count ? 0.6 : 2.5;
    fill_span(canvas, across, (gil_box){box.x, middle - thickness / 2, box.width, thickness},
              (gil_mark){gene->start, .right = gene->end}, 0.5, GENE_COLOUR);
    for (size_t k = 0; k < gene->exon_count; k++)
        fill_span(canvas, across, box, track->list.marks[gene->first_exon + k], 0.3, GENE_COLOUR);
    if (gene->strand == '.') return;
    const double ahead = gene->strand == '+' ? 2 : -2;
    const double end = gil_x_of(across, box, ahead > 0 ? fmin(gene->end, across->to) : fmax(gene->start, across->from));
    gil_add_segment(canvas, end + ahead / 4, middle - 1.6, end + ahead * 1.25, middle);
    cairo_line_to(canvas->cairo, end + ahead / 4, middle + 1.6);
    cairo_fill(canvas->cairo);
}

/* Long genes choose their rows first. One whose name finds no room goes without it, and one that finds none itself
 * shares a last, unnamed row. */
static gil_box draw_genes(gil_canvas *canvas, const gil_shown_track *track, const gil_axis *across, gil_box room)
{
    gil_box box = begin_track(canvas, room, "", EXON_HEIGHT);
    gene_rows rows = {.rows = 1};
    bool overflows = false;
    cairo_set_font_size(canvas->cairo, GENE_TEXT_SIZE);
    for (size_t i = 0; i < track->gene_count; i++) {
        const gil_shown_gene *gene = &track->genes[i];
        const gil_label name = gil_label_of(gene->name);
        const double left = gil_x_of(across, box, fmax(gene->start, across->from)) - box.x;
        const double right = gil_x_of(across, box, fmin(gene->end, across->to)) - box.x;
        const double half = gil_text_width(canvas, name.text) / 2,
                     middle = fmax(fmin((left + right) / 2, box.width - half), half);
        int row = take_row(&rows, fmin(left, middle - half), fmax(right, middle + half));
        const bool is_named = row >= 0;
        if (!is_named) row = take_row(&rows, left, right);
        overflows |= row < 0;
        const double top = box.y + GENE_ROW_HEIGHT * (row < 0 ? GENE_ROWS : row);
        if (!gil_canvas_goes_on(canvas)) continue;
        draw_gene(canvas, track, gene, across, (gil_box){box.x, top, box.width, EXON_HEIGHT});
        canvas->is_italic = true;
        if (is_named)
            gil_draw_text(canvas, (gil_text_place){box.x + middle, top + EXON_HEIGHT + 4.5, 0.5, 0, false}, name.text);
        canvas->is_italic = false;
    }
    cairo_set_font_size(canvas->cairo, GIL_TEXT_SIZE);
    box.height = rows.rows * GENE_ROW_HEIGHT + (overflows ? EXON_HEIGHT : -3);
    return box;
}

double gil_draw_tracks(gil_canvas *canvas, const gil_region *region, const gil_axis *across, gil_box room)
{
    for (uint32_t i = 0; region->shows_arcs && i < region->loops.count; i++) {
        const gil_box box = draw_arcs(canvas, region, i, across, room);
        room.y = box.y + box.height;
    }
    uint32_t signals = 0;
    for (const gil_shown_track *track = region->tracks; track < region->tracks + region->track_count; track++) {
        const gil_box box = track->kind == GIL_SIGNAL_TRACK ? draw_signal(canvas, track, signals, room)
                            : track->kind == GIL_PEAK_TRACK ? draw_peaks(canvas, &track->list, across, room)
                                                            : draw_genes(canvas, track, across, room);
        signals += track->kind == GIL_SIGNAL_TRACK && track->low == 0;
        room.y = box.y + box.height;
    }
    return room.y;
}
