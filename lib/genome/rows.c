#include "genome/rows.h"

#include <string.h>

giloop_status gil_rows_table(giloop_context *ctx, gil_rows rows, giloop_table **out)
{
    double *columns[GIL_MOST_ROW_CELLS], cells[GIL_MOST_ROW_CELLS];
    size_t width = 0;
    giloop_table *table = NULL;
    giloop_status status;
    GIL_TRY(gil_result_new(ctx, rows.count, &table));
    for (; rows.layout->names[width]; width++) {
        GIL_TRY(gil_result_add(ctx, table, rows.layout->names[width], &columns[width]));
        if (width > 0 || !rows.chroms) continue;
        table->columns->has_words = true;
        for (uint32_t i = 0; i < rows.chroms->count; i++)
            GIL_TRY(gil_result_add_word(ctx, table, rows.chroms->items[i].name));
    }
    gil_result_mark_whole(table, rows.layout->whole);
    for (size_t row = 0; row < rows.count; row++) {
        rows.layout->fill(rows.source, row, cells);
        for (size_t c = 0; c < width; c++) columns[c][row] = cells[c];
    }
    *out = table;
    table = NULL;
done:
    giloop_table_free(table);
    return status;
}

giloop_status gil_rows_column(giloop_context *ctx, gil_rows rows, const char *name, double *values)
{
    const char *const *names = rows.layout->names;
    size_t column = 0;
    while (names[column] && strcmp(names[column], name) != 0) column++;
    if (!names[column]) return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "there is no column \"%s\"", name);
    if (!values && rows.count) return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "values is NULL");
    for (size_t row = 0; row < rows.count; row++) {
        double cells[GIL_MOST_ROW_CELLS];
        rows.layout->fill(rows.source, row, cells);
        values[row] = cells[column];
    }
    return GILOOP_OK;
}
