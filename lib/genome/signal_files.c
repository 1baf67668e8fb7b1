/* Reading and writing signals: bedGraph here, and bigWig through genome/bigwig.h. */
#include "core/memory.h"
#include "genome/bigwig.h"
#include "genome/loop_scores.h"
#include "genome/table.h"
#include "io/track_file.h"

#include <float.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum { VALUE_COLUMN = 3, POLL_ROWS = 1024 };

static giloop_status take_row(giloop_context *ctx, gil_table *table, void *reader)
{
    giloop_signal *signal = reader;
    const char *field = gil_table_field(table, VALUE_COLUMN);
    gil_signal_row row;
    double value = NAN;
    GIL_CHECK(gil_table_span(ctx, table, 1, &row.start, &row.end));
    GIL_CHECK(gil_table_chrom(ctx, table, 0, &signal->chroms, &row.chrom));
    if (!gil_score_is_missing(field) && !gil_parse_real(ctx, field, &value))
        return gil_text_fail(ctx, &table->text, "column 4 has \"%.40s\", not a number such as 0.95", field);
    row.value = fabs(value) <= FLT_MAX ? (float)value : NAN;
    return gil_signal_add(ctx, signal, row);
}

static giloop_status read_signal(giloop_context *ctx, const char *path, giloop_signal *signal)
{
    /* Programs such as cooltools leave a missing value empty, and so the row one field short. */
    static const gil_table_format BEDGRAPH = {"bedGraph: chrom, start, end, value", VALUE_COLUMN, gil_row_has_span,
                                              .take = take_row};
    if (gil_is_bigwig(path)) return gil_bigwig_open(ctx, path, signal);
    GIL_CHECK(gil_table_read_named(ctx, path, &BEDGRAPH, GIL_BED_NAMES, signal));
    return signal->count ? GILOOP_OK : gil_fail(ctx, GILOOP_ERR_FORMAT, "%s has no row with a value in column 4", path);
}

giloop_status giloop_signal_open(giloop_context *ctx, const char *path, giloop_signal **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, path, out);
    giloop_signal *signal;
    GIL_CHECK(GIL_NEW(ctx, signal, 1));
    return gil_signal_finish(ctx, read_signal(ctx, path, signal), signal, path, out);
}

static giloop_status write_bedgraph(giloop_context *ctx, const giloop_signal *signal, const char *path)
{
    gil_output output;
    giloop_status status;
    GIL_TRY(gil_track_file_open(ctx, path, &output));
    for (size_t i = 0; i < signal->count; i++) {
        const gil_signal_row *row = &signal->rows[i];
        if (i % POLL_ROWS == 0) GIL_TRY(gil_poll(ctx));
        GIL_TRY(gil_output_print(ctx, &output, "%s\t%" PRId64 "\t%" PRId64 "\t%.6g\n",
                                 signal->chroms.items[row->chrom].name, row->start, row->end, row->value));
    }
done:
    return gil_track_file_finish(ctx, path, &output, status);
}

giloop_status gil_table_write_track(giloop_context *ctx, const giloop_table *table, const char *column,
                                    const char *path)
{
    const char *ending = strrchr(path, '.');
    const bool is_bigwig = ending && (strcasecmp(ending, ".bw") == 0 || strcasecmp(ending, ".bigwig") == 0);
    giloop_signal *signal;
    GIL_CHECK(gil_signal_from_table(ctx, table, column, &signal));
    const giloop_status status = (is_bigwig ? gil_bigwig_write : write_bedgraph)(ctx, signal, path);
    giloop_signal_free(signal);
    return status;
}

giloop_status giloop_table_write_track(giloop_context *ctx, const giloop_table *table, const char *column,
                                       const char *path)
{
    GIL_ENTER(ctx, table, column, path);
    return gil_table_write_track(ctx, table, column, path);
}
