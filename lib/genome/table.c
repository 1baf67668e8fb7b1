#include "genome/table.h"

#include "core/memory.h"
#include "core/pipeline.h"

#include <string.h>
#include <strings.h>

enum { MOST_TITLE_ROWS = 100, MOST_CHROM_NUMBER = 99 };

/* TopDom's are from.coord and to.coord. */
const char *const GIL_BED_NAMES[] = {"|chrom|chr|chromosome|seqnames|", "|start|chromstart|fromcoord|",
                                     "|end|chromend|stop|tocoord|", NULL};

/* What was passed over on the way to the data. */
typedef struct {
    uint64_t titles, first_title_line;
    uint64_t numeric_line; /* Of the last title that starts as data does. */
    size_t numeric_width;
} preamble;

static const char *plain_name(const char *name, char plain[GIL_PLAIN_NAME_SIZE])
{
    size_t length = 0;
    for (; *name && length + 1 < GIL_PLAIN_NAME_SIZE; name++) {
        const char c = *name >= 'A' && *name <= 'Z' ? (char)(*name - 'A' + 'a') : *name;
        if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9')) plain[length++] = c;
    }
    plain[length] = '\0';
    return plain;
}

const char *gil_table_field(const gil_table *table, size_t column)
{
    return column < table->text.field_count ? table->text.fields[column] : "";
}

int32_t gil_table_place(const gil_table *table, size_t file_column)
{
    for (size_t i = 0; i < table->order_count; i++)
        if (table->order[i] == file_column) return (int32_t)i;
    return table->order_count ? -1 : (int32_t)file_column;
}

int32_t gil_table_column(const gil_table *table, const char *name)
{
    const char *header = table->header;
    char plain[GIL_PLAIN_NAME_SIZE];
    for (size_t i = 0; i < table->header_count; i++, header += strlen(header) + 1)
        if (strcmp(plain_name(header, plain), name) == 0) return gil_table_place(table, i + table->has_row_names);
    return -1;
}

const char *gil_table_name(const gil_table *table, size_t column, char plain[GIL_PLAIN_NAME_SIZE])
{
    const char *header = table->header;
    for (size_t i = 0; i < table->header_count; i++, header += strlen(header) + 1)
        if (gil_table_place(table, i + table->has_row_names) == (int32_t)column) return plain_name(header, plain);
    return plain_name("", plain);
}

bool gil_row_has_number(const giloop_context *ctx, const gil_text *text, size_t column)
{
    double value;
    return column < text->field_count && gil_parse_real(ctx, text->fields[column], &value);
}

/* Digits in groups count, so that they are refused by name and not taken for a title. */
bool gil_row_has_position(const giloop_context *ctx, const gil_text *text, size_t column)
{
    return gil_row_has_number(ctx, text, column) ||
           (column < text->field_count && gil_has_digit_groups(text->fields[column]));
}

bool gil_row_has_span(const giloop_context *ctx, const gil_text *text)
{
    return gil_row_has_position(ctx, text, 1) && gil_row_has_position(ctx, text, 2);
}

/* A spreadsheet's row of totals is one too. */
static bool is_remark(const gil_text *text)
{
    const char *first = text->fields[0];
    return *first == '#' || (*first == 't' && strcmp(first, "track") == 0) ||
           (*first == 'b' && strcmp(first, "browser") == 0) ||
           ((*first | ' ') == 't' && strcasecmp(first, "total") == 0);
}

/* Every dialect calls one of its columns a start, x1, s1 or from.coord. */
static bool names_columns(const gil_text *text)
{
    char plain[GIL_PLAIN_NAME_SIZE];
    for (size_t i = 0; i < GIL_MIN(text->field_count, (size_t)GIL_MOST_NAMED_COLUMNS); i++)
        if (strstr(plain_name(text->fields[i], plain), "start") || strcmp(plain, "x1") == 0 ||
            strcmp(plain, "s1") == 0 || strcmp(plain, "fromcoord") == 0)
            return text->field_count > 1;
    return false;
}

static giloop_status keep_header(giloop_context *ctx, gil_table *table)
{
    const gil_text *text = &table->text;
    size_t first = strcmp(text->fields[0], "#") == 0;
    const char *colon = strrchr(text->fields[first], ':'); /* As in "# columns: chrom start end". */
    first += colon && !colon[1];
    if (text->field_count - first < table->header_count) return GILOOP_OK;
    size_t size = 0;
    for (size_t i = first; i < text->field_count; i++) size += strlen(text->fields[i]) + 1;
    free(table->header);
    GIL_CHECK(GIL_NEW(ctx, table->header, size));
    char *cursor = table->header;
    for (size_t i = first; i < text->field_count; i++) cursor = stpcpy(cursor, text->fields[i]) + 1;
    table->header_count = text->field_count - first;
    return GILOOP_OK;
}

/* As where files were concatenated. */
static bool repeats_header(const gil_table *table)
{
    if (table->header_count < 2 || table->header_count != table->text.field_count) return false;
    const char *name = table->header;
    for (size_t i = 1; i < table->header_count; i++) /* The first may have had a # before it. */
        if (strcmp(name += strlen(name) + 1, table->text.fields[i]) != 0) return false;
    return true;
}

static giloop_status refuse_line(giloop_context *ctx, const char *path, uint64_t line, const gil_table_format *format)
{
    return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s line %" PRIu64 ": this is not a row of %s", path, line, format->row);
}

static bool is_chrom_name(const char *word)
{
    return strncmp(word, "chr", 3) == 0 && word[3] && !word[3 + strspn(word + 3, "0123456789")];
}

static void note_title(const giloop_context *ctx, const gil_text *text, preamble *seen)
{
    if (seen->titles++ == 0) seen->first_title_line = text->line_number;
    if (gil_row_has_number(ctx, text, 1) || gil_row_has_number(ctx, text, 2) || is_chrom_name(text->fields[0])) {
        seen->numeric_line = text->line_number;
        seen->numeric_width = text->field_count;
    }
}

/* The first column of the header that has one of `names`; header_count if there is none. */
static size_t find_named(const gil_table *table, const char *names)
{
    size_t i = 0;
    for (const char *header = table->header; i < table->header_count; i++, header += strlen(header) + 1) {
        char plain[GIL_PLAIN_NAME_SIZE], word[GIL_PLAIN_NAME_SIZE + 2];
        stpcpy(stpcpy(stpcpy(word, "|"), plain_name(header, plain)), "|");
        if (strstr(names, word)) break;
    }
    return i;
}

/* The row is one field longer than the header, and has a number and then a chromosome where that has no such two. */
static bool starts_with_row_name(const giloop_context *ctx, const gil_table *table)
{
    const gil_text *text = &table->text;
    int64_t number;
    return text->field_count == table->header_count + 1 && gil_row_has_number(ctx, text, 0) &&
           (!gil_parse_whole(ctx, text->fields[1], &number) || (number >= 1 && number <= MOST_CHROM_NUMBER));
}

/* Sets the order if the header has the format's columns out of place, and the current row bears that out. The other
 * columns follow, from the chromosome's on; one with no name is dropped. */
static void find_order(const giloop_context *ctx, gil_table *table)
{
    const char *const *names = table->names;
    const size_t width = table->header_count, shift = width && starts_with_row_name(ctx, table);
    if (!names || width > GIL_MOST_NAMED_COLUMNS || table->text.field_count > width + shift) return;
    bool is_placed[GIL_MOST_NAMED_COLUMNS] = {false}, moves = shift;
    size_t count = 0;
    for (; names[count]; count++) {
        const size_t column = find_named(table, names[count]);
        if (column == width || (count % 3 && !gil_row_has_position(ctx, &table->text, column + shift))) return;
        table->order[count] = column + shift;
        is_placed[column] = true;
        moves |= column != count;
    }
    for (size_t i = 0; i < width; i++) {
        const size_t column = (table->order[0] - shift + i) % width;
        if (!is_placed[column] && (column || *table->header)) table->order[count++] = column + shift;
    }
    table->order_count = moves ? count : 0;
    table->has_row_names = shift;
}

static giloop_status reorder(giloop_context *ctx, gil_table *table)
{
    gil_text *text = &table->text;
    char *fields[GIL_MOST_NAMED_COLUMNS], *empty = strchr(text->fields[0], '\0');
    for (size_t i = 0; i < table->order_count; i++)
        fields[i] = table->order[i] < text->field_count ? text->fields[table->order[i]] : empty;
    GIL_CHECK(GIL_RESERVE(ctx, text->fields, text->field_capacity, table->order_count));
    text->field_count = table->order_count;
    memcpy(text->fields, fields, table->order_count * sizeof *fields);
    return GILOOP_OK;
}

/* Stops on the first row of data, or at the end of a file that has none. */
static giloop_status find_data(giloop_context *ctx, gil_table *table, const gil_table_format *format)
{
    gil_text *text = &table->text;
    preamble seen = {0};
    while (seen.titles <= MOST_TITLE_ROWS) {
        GIL_CHECK(gil_text_row(ctx, text));
        if (text->field_count == 0) break;
        if (!is_remark(text)) find_order(ctx, table);
        if (table->order_count ||
            (!is_remark(text) && text->field_count >= format->least_fields && format->begins(ctx, text))) {
            /* A "title" with the shape of the data is a damaged first row. */
            if (seen.numeric_width == text->field_count) return refuse_line(ctx, text->path, seen.numeric_line, format);
            return GILOOP_OK;
        }
        if (names_columns(text))
            GIL_CHECK(keep_header(ctx, table));
        else if (!is_remark(text))
            note_title(ctx, text, &seen);
    }
    return seen.titles ? refuse_line(ctx, text->path, seen.first_title_line, format) : GILOOP_OK;
}

/* From the current row on, until the table has `most`. */
static giloop_status take_rows(giloop_context *ctx, gil_table *table, const gil_table_format *format, void *reader,
                               uint64_t most)
{
    gil_text *text = &table->text;
    while (text->field_count) {
        if (!is_remark(text) && !repeats_header(table)) {
            if (table->order_count) GIL_CHECK(reorder(ctx, table));
            if (text->field_count < format->least_fields)
                return refuse_line(ctx, text->path, text->line_number, format);
            GIL_CHECK(format->take(ctx, table, reader));
            if (++table->rows == most) break;
        }
        GIL_CHECK(gil_text_row(ctx, text));
    }
    return GILOOP_OK;
}

typedef struct {
    gil_text *text;
    const gil_table_format *format;
    void *reader;
    struct {
        GIL_APART gil_table table;
    } lanes[GIL_MOST_LANES];
} slicing;

static giloop_status fetch_slice(giloop_context *ctx, void *job, gil_piece piece, bool *is_over)
{
    slicing *self = job;
    return gil_text_slice(ctx, self->text, &self->lanes[piece.lane].table.text, is_over);
}

static giloop_status take_slice(giloop_context *ctx, void *job, gil_piece piece)
{
    slicing *self = job;
    gil_table *table = &self->lanes[piece.lane].table;
    GIL_CHECK(gil_text_row(ctx, &table->text));
    return take_rows(ctx, table, self->format, self->reader, UINT64_MAX);
}

static giloop_status join_slice(giloop_context *ctx, void *job, gil_piece piece)
{
    const slicing *self = job;
    return self->format->join(ctx, self->reader, piece.lane);
}

static giloop_status read_table(giloop_context *ctx, gil_table *table, const gil_table_format *format, void *reader)
{
    static const gil_pipeline STEPS = {fetch_slice, take_slice, join_slice};
    table->text.is_annotation = true;
    GIL_CHECK(find_data(ctx, table, format));
    GIL_CHECK(take_rows(ctx, table, format, reader, format->join ? 1 : UINT64_MAX));
    if (!format->join) return GILOOP_OK;
    GIL_CHECK(format->join(ctx, reader, 0));
    slicing self = {&table->text, format, .reader = reader};
    for (uint32_t lane = 0; lane < GIL_MOST_LANES; lane++) {
        gil_table *own = &self.lanes[lane].table;
        *own = *table;
        own->text = (gil_text){0};
        own->lane = lane;
    }
    const giloop_status status = gil_pipeline_run(ctx, &STEPS, &self, UINT64_MAX);
    for (uint32_t lane = 0; lane < GIL_MOST_LANES; lane++) gil_text_close(&self.lanes[lane].table.text);
    return status;
}

giloop_status gil_table_read(giloop_context *ctx, const char *path, const gil_table_format *format, void *reader)
{
    return gil_table_read_named(ctx, path, format, NULL, reader);
}

giloop_status gil_table_read_named(giloop_context *ctx, const char *path, const gil_table_format *format,
                                   const char *const *names, void *reader)
{
    gil_table table = {.names = names};
    giloop_status status = gil_text_open(ctx, path, &table.text);
    if (status == GILOOP_OK) status = read_table(ctx, &table, format, reader);
    gil_text_close(&table.text);
    free(table.header);
    return status;
}

giloop_status gil_table_chrom(giloop_context *ctx, gil_table *table, size_t column, gil_chroms *chroms, uint32_t *chrom)
{
    const char *name = gil_table_field(table, column);
    if (!*name) return gil_text_fail(ctx, &table->text, "column %zu names no chromosome", column + 1);
    if (table->last_chrom >= chroms->count || strcmp(chroms->items[table->last_chrom].name, name) != 0)
        GIL_CHECK(gil_chroms_intern(ctx, chroms, name, &table->last_chrom));
    *chrom = table->last_chrom;
    return GILOOP_OK;
}

giloop_status gil_table_position(giloop_context *ctx, const gil_table *table, size_t column, int64_t *position)
{
    const char *field = gil_table_field(table, column);
    if (gil_parse_whole(ctx, field, position) && *position >= 0 && *position <= GIL_MAX_CHROM_BP) return GILOOP_OK;
    return gil_text_fail(ctx, &table->text, "column %zu has \"%.40s\", not a whole number of bp from 0 to 2^40%s",
                         (column < table->order_count ? table->order[column] : column) + 1, field,
                         gil_number_hint(field));
}

giloop_status gil_table_span(giloop_context *ctx, const gil_table *table, size_t column, int64_t *start, int64_t *end)
{
    GIL_CHECK(gil_table_position(ctx, table, column, start));
    GIL_CHECK(gil_table_position(ctx, table, column + 1, end));
    if (*start <= *end) return GILOOP_OK;
    return gil_text_fail(ctx, &table->text, "start %" PRId64 " lies after end %" PRId64, *start, *end);
}
