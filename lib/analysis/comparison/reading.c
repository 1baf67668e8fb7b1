/* Reads the file of a comparison back, as far as drawing it needs. */
#include "analysis/columns.h"
#include "analysis/comparison/changes.h"
#include "core/memory.h"
#include "core/metrics.h"
#include "genome/table.h"

#include <giloop/comparison.h>

#include <string.h>

enum { SIDE_FIELDS = 3 };

typedef struct {
    uint32_t chrom;
    gil_change change;
    int64_t spans[2][2];
} row;

typedef struct {
    gil_chroms chroms;
    row *rows;
    size_t count, capacity;
    size_t sides; /* 2 for loops, and 1 for boundaries. */
} change_reader;

static gil_change change_named(const char *name)
{
    gil_change change = 0;
    while (change < GIL_CHANGES && strcmp(gil_change_names[change], name) != 0) change++;
    return change;
}

static giloop_status take_row(giloop_context *ctx, gil_table *table, void *state)
{
    change_reader *reader = state;
    if (table->rows == 0) reader->sides = change_named(gil_table_field(table, SIDE_FIELDS)) < GIL_CHANGES ? 1 : 2;
    row added = {.change = change_named(gil_table_field(table, reader->sides * SIDE_FIELDS))};
    if (added.change == GIL_CHANGES)
        return gil_text_fail(ctx, &table->text,
                             "this is no row of a comparison: its name is not stronger, weaker, undecided or untested");
    GIL_CHECK(gil_table_chrom(ctx, table, 0, &reader->chroms, &added.chrom));
    for (size_t side = 0; side < reader->sides; side++)
        GIL_CHECK(gil_table_span(ctx, table, side * SIDE_FIELDS + 1, &added.spans[side][0], &added.spans[side][1]));
    GIL_CHECK(GIL_RESERVE(ctx, reader->rows, reader->capacity, reader->count + 1));
    reader->rows[reader->count++] = added;
    return GILOOP_OK;
}

static giloop_status tabulate(giloop_context *ctx, const change_reader *reader, giloop_table **table)
{
    static const char *const NAMES[][SIDE_FIELDS] = {
        {"chrom", "start", "end"}, {"chr1", "x1", "x2"}, {"chr2", "y1", "y2"}};
    double *columns[SIDE_FIELDS], *changes;
    GIL_CHECK(gil_result_new(ctx, reader->count, table));
    for (size_t side = 0; side < reader->sides; side++) {
        const char *const *names = NAMES[reader->sides - 1 + side];
        GIL_CHECK(gil_add_chrom_column(ctx, *table, names[0], &reader->chroms, columns));
        GIL_CHECK(gil_result_add_all(ctx, *table, names + 1, 2, columns + 1));
        for (size_t i = 0; i < reader->count; i++) {
            columns[0][i] = reader->rows[i].chrom;
            for (int end = 0; end < 2; end++) columns[1 + end][i] = (double)reader->rows[i].spans[side][end];
        }
    }
    gil_result_mark_whole(*table, "start end x1 x2 y1 y2");
    GIL_CHECK(gil_result_add(ctx, *table, "name", &changes));
    for (int change = 0; change < GIL_CHANGES; change++)
        GIL_CHECK(gil_result_add_word(ctx, *table, gil_change_names[change]));
    for (size_t i = 0; i < reader->count; i++) changes[i] = reader->rows[i].change;
    return GILOOP_OK;
}

giloop_status giloop_compare_read(giloop_context *ctx, const char *path, giloop_table **out)
{
    static const gil_table_format FORMAT = {"a comparison's BEDPE or BED", SIDE_FIELDS + 1, gil_row_has_span,
                                            .take = take_row};
    if (out) *out = NULL;
    GIL_ENTER(ctx, path, out);
    change_reader reader = {};
    giloop_status status;
    GIL_TRY(gil_table_read(ctx, path, &FORMAT, &reader));
    if (!reader.count) GIL_TRY(gil_fail(ctx, GILOOP_ERR_FORMAT, "%s has no rows", path));
    status = tabulate(ctx, &reader, out);
done:
    free(reader.rows);
    gil_chroms_free(&reader.chroms);
    return gil_results_end(status, out, NULL);
}
