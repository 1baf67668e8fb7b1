#include "io/table_file.h"

#include "core/numerals.h"
#include "core/result_table.h"
#include "io/track_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static giloop_status write_whole(giloop_context *ctx, gil_output *output, int64_t value)
{
    char text[1 + GIL_NUMERAL_SIZE] = "-";
    const char *end = gil_put_whole(text + (value < 0), (uint64_t)llabs(value));
    return gil_output_write(ctx, output, text, (size_t)(end - text));
}

static giloop_status write_cell(giloop_context *ctx, gil_output *output, const gil_column *from, size_t row)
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

giloop_status gil_table_write(giloop_context *ctx, const giloop_table *table, const char *path)
{
    gil_output output;
    giloop_status status = gil_track_file_open(ctx, path, &output);
    if (status == GILOOP_OK) status = write_rows(ctx, &output, table);
    return gil_text_file_finish(ctx, path, &output, status);
}

giloop_status giloop_table_write(giloop_context *ctx, const giloop_table *table, const char *path)
{
    GIL_ENTER(ctx, table, path);
    return gil_table_write(ctx, table, path);
}
