#include "core/result_table.h"

#include "core/memory.h"
#include "core/options.h"

#include <string.h>

/* A tab or a line end would become structure when the table is written. */
static giloop_status copy_cell_text(giloop_context *ctx, const char *text, char **copy)
{
    GIL_CHECK(GIL_COPY_TEXT(ctx, *copy, text));
    for (char *at = strpbrk(*copy, "\t\r\n"); at; at = strpbrk(at, "\t\r\n")) *at = ' ';
    return GILOOP_OK;
}

giloop_status gil_result_new(giloop_context *ctx, size_t rows, giloop_table **out)
{
    GIL_CHECK(GIL_NEW(ctx, *out, 1));
    (*out)->rows = rows;
    return GILOOP_OK;
}

giloop_status gil_result_add(giloop_context *ctx, giloop_table *table, const char *name, double **values)
{
    GIL_CHECK(GIL_RESERVE(ctx, table->columns, table->capacity, table->count + 1));
    gil_column *added = &table->columns[table->count++];
    *added = (gil_column){0};
    GIL_CHECK(copy_cell_text(ctx, name, &added->name));
    GIL_CHECK(GIL_NEW(ctx, added->values, table->rows));
    *values = added->values;
    return GILOOP_OK;
}

giloop_status gil_result_add_all(giloop_context *ctx, giloop_table *table, const char *const *names, size_t count,
                                 double **values)
{
    for (size_t c = 0; c < count; c++) GIL_CHECK(gil_result_add(ctx, table, names[c], &values[c]));
    return GILOOP_OK;
}

giloop_status gil_result_add_word(giloop_context *ctx, giloop_table *table, const char *word)
{
    gil_column *last = &table->columns[table->count - 1];
    last->has_words = true;
    GIL_CHECK(GIL_RESERVE(ctx, last->words, last->word_capacity, last->word_count + 1));
    GIL_CHECK(copy_cell_text(ctx, word, &last->words[last->word_count]));
    last->word_count++;
    return GILOOP_OK;
}

void gil_result_mark_whole(giloop_table *table, const char *names)
{
    for (size_t c = 0; c < table->count; c++)
        table->columns[c].is_whole |= gil_list_has(names, ' ', table->columns[c].name);
}

void giloop_table_free(giloop_table *table)
{
    if (!table) return;
    for (size_t c = 0; c < table->count; c++) {
        const gil_column *each = &table->columns[c];
        for (size_t w = 0; w < each->word_count; w++) free(each->words[w]);
        free(each->words);
        free(each->values);
        free(each->name);
    }
    free(table->columns);
    free(table);
}

uint64_t giloop_table_rows(const giloop_table *table)
{
    return table ? table->rows : 0;
}

const char *giloop_table_column_name(const giloop_table *table, uint32_t index)
{
    return table && index < table->count ? table->columns[index].name : NULL;
}

static const gil_column *find_column(const giloop_table *table, const char *name)
{
    for (size_t c = 0; table && name && c < table->count; c++)
        if (strcmp(table->columns[c].name, name) == 0) return &table->columns[c];
    return NULL;
}

const double *giloop_table_column(const giloop_table *table, const char *name)
{
    const gil_column *found = find_column(table, name);
    return found ? found->values : NULL;
}

const char *giloop_table_word(const giloop_table *table, const char *name, uint32_t index)
{
    const gil_column *found = find_column(table, name);
    return found && index < found->word_count ? found->words[index] : NULL;
}

uint32_t giloop_table_word_count(const giloop_table *table, const char *name)
{
    const gil_column *found = find_column(table, name);
    return found ? (uint32_t)found->word_count : 0;
}

int32_t giloop_table_column_type(const giloop_table *table, const char *name)
{
    const gil_column *found = find_column(table, name);
    if (!found) return GILOOP_COLUMN_NONE;
    return found->has_words ? GILOOP_COLUMN_WORD : found->is_whole ? GILOOP_COLUMN_WHOLE : GILOOP_COLUMN_REAL;
}

static giloop_status require_column(giloop_context *ctx, const giloop_table *table, const char *name,
                                    const void *values, uint64_t count, const gil_column **column)
{
    *column = find_column(table, name);
    if (!*column) return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "the table has no column \"%s\"", name);
    if (count != table->rows)
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "the table has %zu rows, not %" PRIu64, table->rows, count);
    return values || !count ? GILOOP_OK : gil_fail(ctx, GILOOP_ERR_ARGUMENT, "values is NULL");
}

giloop_status giloop_table_read_f64(giloop_context *ctx, const giloop_table *table, const char *name, double *values,
                                    uint64_t count)
{
    GIL_ENTER(ctx, table, name);
    const gil_column *column;
    GIL_CHECK(require_column(ctx, table, name, values, count, &column));
    for (size_t i = 0; i < count; i++) values[i] = column->values[i];
    return GILOOP_OK;
}

giloop_status giloop_table_read_i64(giloop_context *ctx, const giloop_table *table, const char *name, int64_t *values,
                                    uint64_t count)
{
    GIL_ENTER(ctx, table, name);
    const gil_column *column;
    GIL_CHECK(require_column(ctx, table, name, values, count, &column));
    if (!column->is_whole && !column->has_words)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the column \"%s\" holds real numbers", name);
    for (size_t i = 0; i < count; i++) values[i] = (int64_t)column->values[i];
    return GILOOP_OK;
}
