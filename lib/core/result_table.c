#include "core/result_table.h"

#include "core/memory.h"
#include "core/numerals.h"
#include "core/track_file.h"

#include <math.h>
#include <string.h>

typedef struct {
    char *name;
    double *values;
    char **words;
    size_t word_count, word_capacity;
} column;

struct giloop_table {
    size_t rows, count, capacity;
    column *columns;
};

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
    column *added = &table->columns[table->count++];
    *added = (column){0};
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
    column *last = &table->columns[table->count - 1];
    GIL_CHECK(GIL_RESERVE(ctx, last->words, last->word_capacity, last->word_count + 1));
    GIL_CHECK(copy_cell_text(ctx, word, &last->words[last->word_count]));
    last->word_count++;
    return GILOOP_OK;
}

void giloop_table_free(giloop_table *table)
{
    if (!table) return;
    for (size_t c = 0; c < table->count; c++) {
        const column *each = &table->columns[c];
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

static const column *find_column(const giloop_table *table, const char *name)
{
    for (size_t c = 0; table && name && c < table->count; c++)
        if (strcmp(table->columns[c].name, name) == 0) return &table->columns[c];
    return NULL;
}

const double *giloop_table_column(const giloop_table *table, const char *name)
{
    const column *found = find_column(table, name);
    return found ? found->values : NULL;
}

const char *giloop_table_word(const giloop_table *table, const char *name, uint32_t index)
{
    const column *found = find_column(table, name);
    return found && index < found->word_count ? found->words[index] : NULL;
}

static giloop_status write_whole(giloop_context *ctx, gil_output *output, int64_t value)
{
    char text[1 + GIL_NUMERAL_SIZE] = "-";
    const char *end = gil_put_whole(text + (value < 0), (uint64_t)llabs(value));
    return gil_output_write(ctx, output, text, (size_t)(end - text));
}

static giloop_status write_cell(giloop_context *ctx, gil_output *output, const column *from, size_t row)
{
    const double value = from->values[row];
    const char *word = from->word_count ? from->words[(size_t)value] : isnan(value) ? "nan" : NULL;
    if (word) return gil_output_write(ctx, output, word, strlen(word));
    if (value == floor(value) && fabs(value) < 0x1p53) return write_whole(ctx, output, (int64_t)value);
    return gil_output_print(ctx, output, "%.6g", value);
}

static giloop_status write_rows(giloop_context *ctx, gil_output *output, const giloop_table *table)
{
    for (size_t c = 0; c < table->count; c++)
        GIL_CHECK(gil_output_print(ctx, output, "%c%s", c ? '\t' : '#', table->columns[c].name));
    for (size_t row = 0; row < table->rows; row++) {
        if (row % 1024 == 0) GIL_CHECK(gil_poll(ctx));
        for (size_t c = 0; c < table->count; c++) {
            GIL_CHECK(gil_output_write(ctx, output, c ? "\t" : "\n", 1));
            GIL_CHECK(write_cell(ctx, output, &table->columns[c], row));
        }
    }
    return gil_output_write(ctx, output, "\n", 1);
}

giloop_status giloop_table_write(giloop_context *ctx, const giloop_table *table, const char *path)
{
    GIL_ENTER(ctx, table, path);
    gil_output output;
    giloop_status status = gil_track_file_open(ctx, path, &output);
    if (status == GILOOP_OK) status = write_rows(ctx, &output, table);
    return gil_text_file_finish(ctx, path, &output, status);
}
