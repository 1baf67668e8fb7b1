#include "plot/axis.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TICKS = 16, TICK_LENGTH = 3, TICK_GAP = 2, ROUNDED_STEPS = 8, SPACING_BELOW = 30, SPACING_BESIDE = 24 };
static const double RULE_WIDTH = 0.6, SLACK = 1e-9;

typedef struct {
    size_t count;
    double values[MOST_TICKS], widest;
    char texts[MOST_TICKS][32];
} ticks;

typedef struct {
    double size;
    const char *name;
} unit;

double gil_axis_share(const gil_axis *axis, double value)
{
    if (axis->kind == GIL_LOGARITHMIC) return log(value / axis->from) / log(axis->to / axis->from);
    return (value - axis->from) / (axis->to - axis->from);
}

static double near_share(const gil_axis *axis, double value)
{
    return fmin(fmax(gil_axis_share(axis, value), -8), 8);
}

double gil_x_of(const gil_axis *axis, gil_box box, double value)
{
    return box.x + box.width * near_share(axis, value);
}

double gil_y_of(const gil_axis *axis, gil_box box, double value)
{
    return box.y + box.height * (1 - near_share(axis, value));
}

/* The least of 1, 2 or 5 times a power of ten that reaches `least`. */
static double round_step(const gil_axis *axis, double least)
{
    if (axis->kind == GIL_WHOLE_NUMBERS || axis->kind == GIL_POSITIONS) least = fmax(least, 1);
    const double power = pow(10, floor(log10(least))), digit = least / power - SLACK;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

void gil_axis_round(gil_axis *axis)
{
    if (axis->to - axis->from <= 1e-6 * fabs(axis->to)) axis->to += axis->to != 0 ? fabs(axis->to) / 10 : 1;
    const double step = round_step(axis, (axis->to - axis->from) / ROUNDED_STEPS);
    axis->from = step * floor(axis->from / step + SLACK);
    axis->to = step * ceil(axis->to / step - SLACK);
}

static unit unit_of(double bases)
{
    return bases >= 1e6 ? (unit){1e6, "Mb"} : bases >= 1e3 ? (unit){1e3, "kb"} : (unit){1, "bp"};
}

static unit axis_unit(const gil_axis *axis)
{
    return unit_of(axis->kind == GIL_POSITIONS ? fmax(fabs(axis->from), fabs(axis->to)) : 1);
}

gil_label gil_bases_label(giloop_context *ctx, double bases)
{
    return gil_label_format(ctx, "%g %s", bases / unit_of(bases).size, unit_of(bases).name);
}

/* Such as 5×10⁻⁶. */
static void write_scientific(char *text, int digit, int power)
{
    static const char *const RAISED[] = {"\u2070", "\u00B9", "\u00B2", "\u00B3", "\u2074",
                                         "\u2075", "\u2076", "\u2077", "\u2078", "\u2079"};
    if (digit > 1) text = stpcpy(stpcpy(text, (char[]){(char)('0' + digit), '\0'}), "\u00D7");
    text = stpcpy(text, power < 0 ? "10\u207B" : "10");
    for (int place = abs(power) >= 100 ? 100 : abs(power) >= 10 ? 10 : 1; place; place /= 10)
        text = stpcpy(text, RAISED[abs(power) / place % 10]);
}

/* Negative `decimals` give as many as the number needs. */
static void add_tick(gil_canvas *canvas, ticks *list, double value, double shown, int decimals)
{
    if (list->count == MOST_TICKS) return;
    char *text = list->texts[list->count];
    const bool has_minus = cairo_font_face_get_type(cairo_get_font_face(canvas->cairo)) == CAIRO_FONT_TYPE_FT;
    const char *sign = shown >= 0 ? "" : has_minus ? "\u2212" : "-";
    const double power = shown > 0 ? floor(log10(shown) + SLACK) : 0, digit = shown / pow(10, power);
    if (has_minus && decimals < 0 && (power < -4 || power > 5) && fabs(digit - round(digit)) < SLACK)
        write_scientific(text, (int)lround(digit), (int)power);
    else if (decimals < 0 || decimals > 6 || fabs(shown) >= 1e7)
        gil_format(canvas->ctx, text, sizeof *list->texts, "%s%.7g", sign, fabs(shown));
    else
        gil_format(canvas->ctx, text, sizeof *list->texts, "%s%.*f", sign, decimals, fabs(shown));
    list->values[list->count++] = value;
    list->widest = fmax(list->widest, gil_text_width(canvas, text));
}

static int decimals_of(double step)
{
    return (int)fmax(ceil(-log10(step) - SLACK), 0);
}

static ticks even_ticks(gil_canvas *canvas, const gil_axis *axis, double steps)
{
    const double low = fmin(axis->from, axis->to), high = fmax(axis->from, axis->to), size = axis_unit(axis).size;
    const double step = round_step(axis, (high - low) / steps), first = ceil(low / step - SLACK);
    ticks list = {0};
    for (int i = 0; i < MOST_TICKS && first + i <= high / step + SLACK; i++)
        add_tick(canvas, &list, (first + i) * step, (first + i) * step / size, decimals_of(step / size));
    return list;
}

/* Within each decade as finely as there is room for, or else at powers of ten. A short range is ticked evenly. */
static ticks logarithmic_ticks(gil_canvas *canvas, const gil_axis *axis, double steps)
{
    static const double DIGITS[][7] = {{1, 1.5, 2, 3, 5, 7}, {1, 2, 5}, {1}};
    const double decades = log10(axis->to / axis->from);
    if (decades < 0.5) return even_ticks(canvas, axis, steps);
    const double *digits = DIGITS[6 * decades <= steps + 1 ? 0 : 3 * decades <= steps + 4 ? 1 : 2];
    const int stride = (int)ceil(decades / steps);
    ticks list = {0};
    for (int power = (int)floor(log10(axis->from)); power <= log10(axis->to) + SLACK; power += stride)
        for (const double *digit = digits; *digit != 0; digit++) {
            const double value = *digit * pow(10, power), share = gil_axis_share(axis, value);
            if (share > -SLACK && share < 1 + SLACK) add_tick(canvas, &list, value, value, -1);
        }
    return list;
}

static bool is_crowded(const gil_axis *axis, const ticks *list, double least_share)
{
    for (size_t i = 1; i < list->count; i++)
        if (fabs(gil_axis_share(axis, list->values[i]) - gil_axis_share(axis, list->values[i - 1])) < least_share)
            return true;
    return false;
}

/* As many as there is room for. One tick gives no scale, so the last resort is to number only the outer ones. */
static ticks choose_ticks(gil_canvas *canvas, const gil_axis *axis, double length, bool is_below)
{
    const double room = floor(length / (is_below ? SPACING_BELOW : SPACING_BESIDE));
    ticks finer = {0};
    for (int steps = (int)fmin(fmax(room, 5), 9); steps > 0; steps--) {
        const ticks list = (axis->kind == GIL_LOGARITHMIC ? logarithmic_ticks : even_ticks)(canvas, axis, steps);
        if (list.count < 2 && finer.count > 2) break;
        if (!is_crowded(axis, &list, (is_below ? list.widest + 5 : GIL_TEXT_SIZE + 1) / length)) return list;
        finer = list;
    }
    for (size_t i = 1; i + 1 < finer.count; i++) finer.texts[i][0] = '\0';
    return finer;
}

double gil_axis_width(gil_canvas *canvas, const gil_axis *axis, double height)
{
    return TICK_LENGTH + TICK_GAP + choose_ticks(canvas, axis, height, false).widest +
           (axis->name ? GIL_LINE_HEIGHT + 2 : 0);
}

/* A long name gives way to its unit. */
static void draw_name(gil_canvas *canvas, const gil_axis *axis, gil_text_place place)
{
    if (!axis->name) return;
    if (axis->kind != GIL_POSITIONS) {
        gil_draw_text(canvas, place, axis->name);
        return;
    }
    const gil_label in_unit = gil_label_format(canvas->ctx, " (%s)", axis_unit(axis).name);
    const double unit_width = gil_text_width(canvas, in_unit.text);
    place.room -= unit_width;
    const double joint = (fmin(gil_text_width(canvas, axis->name), place.room) - unit_width) / 2;
    place.x += place.is_upright ? 0 : joint;
    place.y -= place.is_upright ? joint : 0;
    place.anchor = 1;
    gil_draw_text(canvas, place, axis->name);
    gil_draw_text(canvas, (gil_text_place){place.x, place.y, 0, 0, place.is_upright}, in_unit.text);
}

static void draw_below(gil_canvas *canvas, const gil_axis *axis, gil_box box)
{
    const ticks list = choose_ticks(canvas, axis, box.width, true);
    const double edge = box.y + box.height, row = edge + TICK_LENGTH + TICK_GAP + GIL_TEXT_SIZE / 2.0;
    for (size_t i = 0; i < list.count; i++) {
        const double x = gil_x_of(axis, box, list.values[i]);
        gil_add_segment(canvas, x, edge, x, edge + TICK_LENGTH);
        gil_stroke(canvas, GIL_INK, RULE_WIDTH);
        gil_draw_text(canvas, (gil_text_place){x, row, 0.5, 0, false}, list.texts[i]);
    }
    draw_name(canvas, axis,
              (gil_text_place){box.x + box.width / 2, row + GIL_LINE_HEIGHT + 1, 0.5, box.width + 16, false});
}

void gil_draw_side_axis(gil_canvas *canvas, const gil_axis *axis, gil_box box, bool is_left)
{
    const ticks list = choose_ticks(canvas, axis, box.height, false);
    const double edge = is_left ? box.x : box.x + box.width, outwards = is_left ? -1 : 1;
    const double column = edge + outwards * (TICK_LENGTH + TICK_GAP);
    for (size_t i = 0; i < list.count; i++) {
        const double y = gil_y_of(axis, box, list.values[i]);
        gil_add_segment(canvas, edge, y, edge + outwards * TICK_LENGTH, y);
        gil_stroke(canvas, GIL_INK, RULE_WIDTH);
        gil_draw_text(canvas, (gil_text_place){column, y, is_left, 0, false}, list.texts[i]);
    }
    const double x = column + outwards * (list.widest + GIL_TEXT_SIZE);
    draw_name(canvas, axis, (gil_text_place){x, box.y + box.height / 2, 0.5, box.height + 16, true});
}

void gil_draw_range_axis(gil_canvas *canvas, const gil_axis *axis, gil_box box)
{
    const double edge = box.x - 2, bottom = box.y + box.height;
    ticks list = {};
    add_tick(canvas, &list, axis->from, axis->from, -1);
    add_tick(canvas, &list, axis->to, axis->to, -1);
    gil_add_segment(canvas, edge - 2, box.y, edge, box.y);
    cairo_line_to(canvas->cairo, edge, bottom);
    cairo_line_to(canvas->cairo, edge - 2, bottom);
    gil_stroke(canvas, GIL_INK, RULE_WIDTH);
    for (int i = 0; i < 2; i++)
        gil_draw_text(canvas, (gil_text_place){edge - 4, i ? box.y + 2 : bottom - 2, 1, edge - 4, false},
                      list.texts[i]);
}

void gil_draw_grid(gil_canvas *canvas, const gil_axis *x, const gil_axis *y, gil_box box)
{
    const ticks columns = choose_ticks(canvas, x, box.width, true), rows = choose_ticks(canvas, y, box.height, false);
    for (size_t i = 0; i < columns.count; i++) {
        const double at = gil_x_of(x, box, columns.values[i]);
        gil_add_segment(canvas, at, box.y, at, box.y + box.height);
    }
    for (size_t i = 0; i < rows.count; i++) {
        const double at = gil_y_of(y, box, rows.values[i]);
        gil_add_segment(canvas, box.x, at, box.x + box.width, at);
    }
    gil_stroke(canvas, GIL_FAINT, 0.5);
}

void gil_draw_frame(gil_canvas *canvas, gil_box box, const gil_axis *x, const gil_axis *y)
{
    gil_add_box(canvas, box);
    gil_stroke(canvas, GIL_INK, RULE_WIDTH);
    if (x) draw_below(canvas, x, box);
    if (y) gil_draw_side_axis(canvas, y, box, true);
}
