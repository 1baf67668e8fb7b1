/* Gathers the lines of PR, ROC, recovery, decay and training curves. */
#include "core/memory.h"
#include "io/text.h"
#include "plot/chart.h"
#include "plot/picture.h"

#include <math.h>
#include <string.h>

enum { STAGE, EPOCH, LOSS, SCORE, LOG_FIELDS, MOST_EPOCHS = 1000000000 };
static const double MOST_VALUE = 1e100; /* Leaves room to round an axis. */

static const gil_chart_style STYLES[] = {
    [GILOOP_CURVES_PR] = {{GIL_LINEAR, 0, 1, "Recall"}, {{GIL_LINEAR, 0, 1, "Precision"}}, false, false},
    [GILOOP_CURVES_ROC] = {{GIL_LINEAR, 0, 1, "False positive rate"},
                           {{GIL_LINEAR, 0, 1, "True positive rate"}},
                           true,
                           false},
    [GILOOP_CURVES_RECOVERY] = {{GIL_WHOLE_NUMBERS, 0, NAN, "Best calls"},
                                {{GIL_LINEAR, 0, NAN, "Share of reference recovered"}},
                                false,
                                false},
    [GILOOP_CURVES_TRAINING] = {{GIL_WHOLE_NUMBERS, 0, NAN, "Epoch"},
                                {{GIL_LINEAR, NAN, NAN, "Training loss"}, {GIL_LINEAR, NAN, NAN, "Validation score"}},
                                false,
                                true}};
static const char *const COLUMNS[][2] = {[GILOOP_CURVES_PR] = {"recall", "precision"},
                                         [GILOOP_CURVES_ROC] = {"false_positive_rate", "recall"},
                                         [GILOOP_CURVES_RECOVERY] = {"calls", "recall"}};
/* A recovery table has "recall", "precision" and "calls" too. */
static const char *const DISTINCTIVE_COLUMN[] = {"hits", "hits", "matched"};

static void drop_lines_from(gil_chart *chart, uint32_t first)
{
    while (chart->count > first) free(chart->lines[--chart->count].points);
}

static void clear(void *content)
{
    drop_lines_from(content, 0);
}

static const gil_picture_kind CURVES = {"PR, ROC or recovery curves", sizeof(gil_chart), 252, gil_chart_draw, clear};
static const gil_picture_kind TRAINING = {"training curves", sizeof(gil_chart), 432, gil_chart_draw, clear};

giloop_status giloop_picture_curves(giloop_context *ctx, int32_t kind, const giloop_options *opts, giloop_picture **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, out);
    if (kind < 0 || kind >= (int32_t)GIL_COUNT(STYLES))
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "there is no kind of curves numbered %" PRId32, kind);
    giloop_picture *picture = NULL;
    const giloop_status status =
        gil_picture_new(ctx, kind == GILOOP_CURVES_TRAINING ? &TRAINING : &CURVES, GIL_SETTINGS(opts), &picture);
    if (status == GILOOP_OK) ((gil_chart *)picture->content)->style = &STYLES[kind];
    return gil_picture_hand_over(status, picture, out);
}

static giloop_status add_line(giloop_context *ctx, gil_chart *chart, gil_label name, gil_line **line)
{
    if (chart->count == GIL_MOST_LINES)
        return gil_fail(ctx, GILOOP_ERR_LIMIT, "a picture takes at most %d lines", GIL_MOST_LINES);
    *line = &chart->lines[chart->count++];
    **line = (gil_line){.name = name};
    return GILOOP_OK;
}

static giloop_status add_point(giloop_context *ctx, gil_line *line, double x, double y, double second_y)
{
    GIL_CHECK(GIL_RESERVE(ctx, line->points, line->capacity, line->count + 1));
    line->points[line->count++] = (gil_point){x, {y, second_y}};
    return GILOOP_OK;
}

/* PR goes in steps and ROC straight, so that the area under each is the reported one. */
static giloop_status trace(giloop_context *ctx, ptrdiff_t kind, const double *x, const double *y, size_t rows,
                           gil_line *line)
{
    if (kind != GILOOP_CURVES_PR) GIL_CHECK(add_point(ctx, line, 0, 0, NAN));
    for (size_t i = 0; i < rows; i++) {
        if (kind == GILOOP_CURVES_PR) GIL_CHECK(add_point(ctx, line, i ? x[i - 1] : 0, y[i], NAN));
        if (kind == GILOOP_CURVES_RECOVERY) GIL_CHECK(add_point(ctx, line, x[i] - 1, i ? y[i - 1] : 0, NAN));
        GIL_CHECK(add_point(ctx, line, x[i], y[i], NAN));
    }
    return kind == GILOOP_CURVES_ROC ? add_point(ctx, line, 1, 1, NAN) : GILOOP_OK;
}

giloop_status giloop_picture_add_curve(giloop_context *ctx, giloop_picture *picture, const giloop_table *curve,
                                       const char *name)
{
    GIL_ENTER(ctx, picture, curve);
    GIL_CHECK(gil_picture_require(ctx, picture, &CURVES));
    gil_chart *chart = picture->content;
    const ptrdiff_t kind = chart->style - STYLES;
    const double *x = giloop_table_column(curve, COLUMNS[kind][0]), *y = giloop_table_column(curve, COLUMNS[kind][1]);
    if (!x || !y || !giloop_table_column(curve, DISTINCTIVE_COLUMN[kind]))
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "this picture takes the table of %s",
                        kind == GILOOP_CURVES_RECOVERY ? "giloop_loops_match()" : "giloop_loops_curve()");
    gil_line *line;
    GIL_CHECK(add_line(ctx, chart, gil_label_of(name), &line));
    const giloop_status status = trace(ctx, kind, x, y, giloop_table_rows(curve), line);
    if (status != GILOOP_OK) drop_lines_from(chart, chart->count - 1);
    return status;
}

giloop_status gil_picture_decay(giloop_context *ctx, uint32_t count, const giloop_table *const *tables,
                                const char *const *names, const gil_settings *settings, giloop_picture **out)
{
    static const gil_chart_style DECAY = {
        {GIL_LINEAR, NAN, NAN, "Distance (Mb)"}, {{GIL_LINEAR, NAN, NAN, "Contact probability per bp"}}, false, false};
    giloop_picture *picture = NULL;
    giloop_status status;
    GIL_TRY(gil_picture_new(ctx, &CURVES, settings, &picture));
    gil_chart *chart = picture->content;
    chart->style = &DECAY;
    for (uint32_t k = 0; k < count; k++) {
        const double *x = giloop_table_column(tables[k], "distance"),
                     *y = giloop_table_column(tables[k], "probability");
        gil_line *line;
        GIL_TRY(add_line(ctx, chart, gil_label_of(names[k]), &line));
        for (size_t i = 0; i < giloop_table_rows(tables[k]); i++) GIL_TRY(add_point(ctx, line, x[i] / 1e6, y[i], NAN));
    }
done:
    return gil_picture_hand_over(status, picture, out);
}

static bool parse_value(const giloop_context *ctx, const char *field, double *value)
{
    if (!gil_parse_real(ctx, field, value)) return false;
    if (fabs(*value) > MOST_VALUE) *value = NAN;
    if (fabs(*value) < 1 / MOST_VALUE) *value = 0;
    return true;
}

/* The lines from `first` on are this run's. */
static giloop_status add_epoch(giloop_context *ctx, const gil_text *log, const char *run, gil_chart *chart,
                               uint32_t first)
{
    int64_t epoch;
    double loss, score;
    if (log->field_count < LOG_FIELDS || !gil_parse_whole(ctx, log->fields[EPOCH], &epoch) || epoch < 0 ||
        epoch > MOST_EPOCHS || !parse_value(ctx, log->fields[LOSS], &loss) ||
        !parse_value(ctx, log->fields[SCORE], &score))
        return gil_text_fail(ctx, log, "this is not a row of stage, epoch, loss and validation score");
    const gil_label name = gil_label_format(ctx, "%.200s%s%s", run, *run ? ": " : "", log->fields[STAGE]);
    gil_line *line = chart->lines + first;
    while (line < chart->lines + chart->count && strcmp(line->name.text, name.text) != 0) line++;
    if (line == chart->lines + chart->count) GIL_CHECK(add_line(ctx, chart, name, &line));
    while (line->count && line->points[line->count - 1].x >= (double)epoch) line->count--;
    return add_point(ctx, line, (double)epoch, loss, score);
}

static bool is_header(const gil_text *log)
{
    return log->field_count > EPOCH && strcmp(log->fields[EPOCH], "epoch") == 0;
}

giloop_status giloop_picture_add_training(giloop_context *ctx, giloop_picture *picture, const char *log_path,
                                          const char *name)
{
    GIL_ENTER(ctx, picture, log_path);
    GIL_CHECK(gil_picture_require(ctx, picture, &TRAINING));
    gil_chart *chart = picture->content;
    const uint32_t first = chart->count;
    gil_text log;
    giloop_status status;
    GIL_TRY(gil_text_open(ctx, log_path, &log));
    GIL_TRY(gil_text_row(ctx, &log));
    while (log.field_count) {
        if (!is_header(&log)) GIL_TRY(add_epoch(ctx, &log, name ? name : "", chart, first));
        GIL_TRY(gil_text_row(ctx, &log));
    }
done:
    gil_text_close(&log);
    if (status != GILOOP_OK) drop_lines_from(chart, first);
    return status;
}
