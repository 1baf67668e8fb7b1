/* Signals in memory, and their means in bins. */
#include "genome/signal.h"

#include "core/memory.h"
#include "core/metrics.h"
#include "core/result_table.h"
#include "core/sort.h"
#include "genome/bigwig.h"

#include <math.h>
#include <string.h>

enum { MOST_BINS = 1 << 24, POLL_ROWS = 1 << 16 };

void giloop_signal_free(giloop_signal *signal)
{
    if (!signal) return;
    gil_chroms_free(&signal->chroms);
    free(signal->rows);
    free(signal->bigwig_path);
    free(signal);
}

giloop_status gil_signal_add(giloop_context *ctx, giloop_signal *signal, gil_signal_row row)
{
    gil_chrom *chrom = &signal->chroms.items[row.chrom];
    chrom->length = GIL_MAX(chrom->length, row.end);
    if (!isfinite(row.value) || row.end <= row.start) return GILOOP_OK;
    GIL_CHECK(GIL_RESERVE(ctx, signal->rows, signal->capacity, signal->count + 1));
    signal->rows[signal->count++] = row;
    return signal->count % POLL_ROWS ? GILOOP_OK : gil_poll(ctx);
}

static int by_place(const void *left, const void *right)
{
    const gil_signal_row *a = left, *b = right;
    return a->chrom != b->chrom ? GIL_ORDER(a->chrom, b->chrom) : GIL_ORDER(a->start, b->start);
}

giloop_status gil_signal_finish(giloop_context *ctx, giloop_status status, giloop_signal *signal, const char *source,
                                giloop_signal **out)
{
    GIL_TRY(status);
    GIL_TRY(gil_sort(ctx, signal->rows, signal->count, sizeof *signal->rows, by_place));
    for (size_t i = 1; i < signal->count; i++) {
        const gil_signal_row *row = &signal->rows[i];
        if (row->chrom == row[-1].chrom && row->start < row[-1].end)
            GIL_TRY(gil_fail(ctx, GILOOP_ERR_FORMAT,
                             "two rows of %s overlap at %s:%" PRId64 ", but a signal has one value at each position",
                             source, signal->chroms.items[row->chrom].name, row->start));
    }
    *out = signal;
    signal = NULL;
done:
    giloop_signal_free(signal);
    return status;
}

static giloop_status add_table(giloop_context *ctx, const giloop_table *table, const char *column,
                               giloop_signal *signal)
{
    const char *const names[] = {"chrom", "start", "end", column};
    const int32_t types[] = {GILOOP_COLUMN_WORD, GILOOP_COLUMN_WHOLE, GILOOP_COLUMN_WHOLE};
    const double *cells[GIL_COUNT(names)];
    for (size_t c = 0; c < GIL_COUNT(names); c++) {
        const int32_t type = giloop_table_column_type(table, names[c]);
        cells[c] = giloop_table_column(table, names[c]);
        if (c < GIL_COUNT(types) ? type != types[c] : !cells[c] || type == GILOOP_COLUMN_WORD)
            return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "the table has no column \"%s\" that a track could be made of",
                            names[c]);
    }
    uint32_t chrom = 0;
    for (size_t i = 0; i < table->rows; i++) {
        if (i == 0 || cells[0][i] != cells[0][i - 1])
            GIL_CHECK(gil_chroms_intern(ctx, &signal->chroms, giloop_table_word(table, "chrom", (uint32_t)cells[0][i]),
                                        &chrom));
        const gil_signal_row row = {chrom, (float)cells[3][i], GIL_MAX((int64_t)cells[1][i], 0), (int64_t)cells[2][i]};
        GIL_CHECK(gil_signal_add(ctx, signal, row));
    }
    return GILOOP_OK;
}

giloop_status gil_signal_from_table(giloop_context *ctx, const giloop_table *table, const char *column,
                                    giloop_signal **out)
{
    giloop_signal *signal;
    GIL_CHECK(GIL_NEW(ctx, signal, 1));
    return gil_signal_finish(ctx, add_table(ctx, table, column, signal), signal, "the table", out);
}

giloop_status giloop_signal_from_table(giloop_context *ctx, const giloop_table *table, const char *column,
                                       giloop_signal **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, table, column, out);
    return gil_signal_from_table(ctx, table, column, out);
}

void gil_signal_bins_add(const gil_signal_bins *bins, gil_signal_row row)
{
    const double per_bp = (double)bins->count / (double)(bins->end - bins->start);
    const double from = (double)(GIL_MAX(row.start, bins->start) - bins->start) * per_bp;
    const double to = (double)(GIL_MIN(row.end, bins->end) - bins->start) * per_bp;
    if (!isfinite(row.value) || to <= from) return;
    for (size_t bin = (size_t)from; bin < bins->count && (double)bin < to; bin++) {
        const double share = fmin(to, (double)bin + 1) - fmax(from, (double)bin);
        if (share < 1e-6 * fmin(per_bp, 1)) continue; /* Rounding has carried the row's end over the bin's edge. */
        bins->sums[bin] += share * row.value;
        bins->lengths[bin] += share;
    }
}

giloop_status gil_signal_means(giloop_context *ctx, const giloop_signal *signal, const char *chrom, int64_t start,
                               int64_t end, size_t count, double *means)
{
    gil_signal_bins bins = {start, end, count, memset(means, 0, count * sizeof *means), NULL};
    GIL_CHECK(GIL_NEW(ctx, bins.lengths, count));
    size_t row_count;
    const gil_signal_row *rows =
        gil_run_on(&signal->chroms, chrom, signal->rows, signal->count, sizeof *rows, &row_count);
    for (size_t i = 0; i < row_count && rows[i].start < end; i++)
        if (rows[i].end > start) gil_signal_bins_add(&bins, rows[i]);
    const int32_t own = gil_chroms_find(&signal->chroms, chrom);
    const giloop_status status =
        signal->bigwig_path && own >= 0
            ? gil_bigwig_add_to_bins(ctx, signal->bigwig_path, signal->chroms.items[own].name, &bins)
            : gil_poll(ctx);
    for (size_t bin = 0; bin < count; bin++) means[bin] = bins.lengths[bin] > 0 ? means[bin] / bins.lengths[bin] : NAN;
    free(bins.lengths);
    return status;
}

giloop_status giloop_signal_table(giloop_context *ctx, const giloop_signal *signal, const char *chrom, int64_t start,
                                  int64_t end, uint32_t bins, giloop_table **out)
{
    static const char *const NAMES[] = {"start", "end", "mean"};
    if (out) *out = NULL;
    GIL_ENTER(ctx, signal, chrom, out);
    if (start < 0 || end <= start || end > GIL_MAX_CHROM_BP)
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "%" PRId64 " to %" PRId64 " is no region of a chromosome", start,
                        end);
    if (!bins || bins > MOST_BINS)
        return gil_fail(ctx, GILOOP_ERR_LIMIT, "bins must be from 1 to 2^24, not %" PRIu32, bins);
    uint32_t own;
    double *columns[GIL_COUNT(NAMES)];
    giloop_status status;
    GIL_TRY(gil_chroms_require(ctx, &signal->chroms, chrom, "the signal", &own));
    GIL_TRY(gil_result_new(ctx, bins, out));
    GIL_TRY(gil_result_add_all(ctx, *out, NAMES, GIL_COUNT(NAMES), columns));
    gil_result_mark_whole(*out, "start end");
    for (uint32_t edge = 0; edge < 2; edge++)
        for (uint32_t bin = 0; bin < bins; bin++)
            columns[edge][bin] = (double)start + floor((double)(end - start) * (bin + edge) / bins);
    status = gil_signal_means(ctx, signal, chrom, start, end, bins, columns[2]);
done:
    return gil_results_end(status, out, NULL);
}
