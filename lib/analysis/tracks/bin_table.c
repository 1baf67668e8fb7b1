#include "analysis/tracks/bin_table.h"

#include "matrix/matrix.h"

enum { MOST_ROWS = 100000000 };

static giloop_status list_runs(giloop_context *ctx, gil_bin_table *self, size_t *rows)
{
    const giloop_matrix *matrix = self->selection.matrix;
    for (uint32_t chrom = 0; chrom < matrix->chroms.count; chrom++) {
        size_t count;
        const gil_interval *regions = gil_selection_on(&self->selection, chrom, &count);
        uint32_t bins = 0, reached = 0;
        if (count) GIL_CHECK(gil_matrix_bins(ctx, matrix, chrom, self->bin_bp, &bins));
        for (size_t i = 0; i < count; i++) {
            const int64_t first = GIL_MAX(regions[i].start / self->bin_bp, reached);
            const int64_t end = GIL_MIN(gil_bins_in(regions[i].end, self->bin_bp), bins);
            if (end <= first) continue;
            GIL_CHECK(GIL_RESERVE(ctx, self->runs, self->capacity, self->count + 1));
            self->runs[self->count++] = (gil_bin_run){chrom, (uint32_t)first, (uint32_t)end, *rows};
            *rows += (size_t)(end - first);
            reached = (uint32_t)end;
        }
    }
    if (*rows <= MOST_ROWS) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_LIMIT, "a track of %zu bins is past the limit of %d; use larger bins", *rows,
                    MOST_ROWS);
}

giloop_status gil_bin_table_open(giloop_context *ctx, const giloop_matrix *matrix, const gil_settings *settings,
                                 uint32_t bin_bp, const char *const *names, gil_bin_table *self)
{
    *self = (gil_bin_table){.bin_bp = bin_bp};
    size_t rows = 0;
    double *chroms, *starts, *ends;
    GIL_CHECK(gil_selection_read(ctx, matrix, settings, &self->selection));
    GIL_CHECK(list_runs(ctx, self, &rows));
    GIL_CHECK(gil_result_new(ctx, rows, &self->table));
    GIL_CHECK(gil_add_chrom_column(ctx, self->table, "chrom", &matrix->chroms, &chroms));
    GIL_CHECK(gil_result_add(ctx, self->table, "start", &starts));
    GIL_CHECK(gil_result_add(ctx, self->table, "end", &ends));
    gil_result_mark_whole(self->table, "start end");
    for (const gil_bin_run *run = self->runs; run < self->runs + self->count; run++)
        for (size_t bin = run->first, row = run->row; bin < run->end; bin++, row++) {
            chroms[row] = run->chrom;
            starts[row] = (double)bin * bin_bp;
            ends[row] = fmin(starts[row] + bin_bp, (double)matrix->chroms.items[run->chrom].length);
        }
    for (size_t c = 0; names[c]; c++) {
        GIL_CHECK(gil_result_add(ctx, self->table, names[c], &self->columns[c]));
        for (size_t row = 0; row < rows; row++) self->columns[c][row] = NAN;
    }
    return gil_poll(ctx);
}

giloop_status gil_bin_table_close(gil_bin_table *self, giloop_status status, giloop_table **out)
{
    if (status == GILOOP_OK && out)
        *out = self->table;
    else
        giloop_table_free(self->table);
    free(self->runs);
    gil_selection_free(&self->selection);
    return status;
}

size_t gil_runs_on_chrom(const gil_bin_table *self, size_t first)
{
    size_t end = first;
    while (end < self->count && self->runs[end].chrom == self->runs[first].chrom) end++;
    return end - first;
}
