/* A square table. Its leading columns, as many as it has columns more than rows, say which bins the rows are. */
#include "matrix/formats/text_map.h"

#include <math.h>

enum {
    MOST_LEADING = 4,
    LEAST_FIELDS = 4,
    LEAST_CELL_BYTES = 2,
    MOST_CELL_BYTES = 32,
    LABEL_SIZE = 256,
    MOST_COLUMNS = 1 << 18,
    CELLS_PER_POLL = 1 << 16
};

typedef struct {
    char *fields[MOST_LEADING];
} row_head;

typedef struct {
    row_head *heads;
    size_t rows, capacity, columns;
    size_t least_leading; /* Past the last column that held no value. */
    gil_pixels cells;     /* The non-zero ones, by row and field. */
    uint64_t measured;    /* Those that are not NaN. */
    /* The first row counts up from 0 or 1. It is a header if the table is square only without it. */
    bool may_have_header, has_header;
} table;

/* A header has labels or nothing where a row has its first value; one of column numbers starts with an empty field. */
static bool fits(const gil_text_map *map)
{
    const size_t count = map->text.field_count;
    double value;
    if (count < LEAST_FIELDS || !*map->text.fields[0]) return false;
    for (size_t field = GIL_MIN(count - 1, (size_t)MOST_LEADING); field < count; field++)
        if (!gil_text_map_is_value(map, field, &value)) return false;
    return true;
}

static bool numbers_columns(const gil_text_map *map)
{
    const int64_t first = gil_text_map_peek(map, 0);
    for (size_t field = 0; field < map->text.field_count; field++)
        if (gil_text_map_peek(map, field) != first + (int64_t)field) return false;
    return first == 0 || first == 1;
}

static giloop_status read_row(gil_text_map *map, table *t)
{
    if (t->may_have_header && t->rows == 1 && map->text.field_count == t->columns + 1) {
        t->columns++;
        t->has_header = true;
    }
    GIL_CHECK(gil_text_map_require_fields(map, t->columns, t->columns));
    t->has_header |= t->may_have_header && t->rows == t->columns;
    if (t->rows == t->columns + t->has_header)
        return gil_text_fail(map->ctx, &map->text,
                             "this table of numbers has more rows than columns, so it is no dense map");
    /* A shallow map is nearly all zeros, so its rows may inflate freely, and what is kept of them is checked instead.
     */
    map->text.free_inflation += t->columns * MOST_CELL_BYTES;
    GIL_CHECK(gil_text_check_inflation(map->ctx, &map->text, t->measured * LEAST_CELL_BYTES));
    GIL_CHECK(GIL_RESERVE(map->ctx, t->heads, t->capacity, t->rows + 1));
    row_head *head = &t->heads[t->rows++];
    *head = (row_head){0};
    for (size_t field = 0; field < t->columns; field++) {
        double value;
        const char *text = map->text.fields[field];
        if (field >= MOST_LEADING && text[0] == '0' && !text[1]) continue; /* As most are. */
        if (field < MOST_LEADING) GIL_CHECK(GIL_COPY_TEXT(map->ctx, head->fields[field], text));
        if (field < MOST_LEADING && !gil_text_map_is_value(map, field, &value)) {
            t->least_leading = GIL_MAX(t->least_leading, field + 1);
            continue;
        }
        GIL_CHECK(gil_text_map_value(map, field, &value));
        const gil_pixel cell = {(uint32_t)t->rows - 1, (uint32_t)field, value};
        if (value != 0) GIL_CHECK(gil_pixels_add(map->ctx, &t->cells, cell));
        t->measured += value != 0 && !isnan(value);
    }
    return GILOOP_OK;
}

static bool is_position(const gil_text_map *map, const char *field, int64_t *position)
{
    return gil_parse_whole(map->ctx, field, position) && *position >= 0;
}

/* "bin12|hg19|chr1:40001-80000" or "chr1-40000". Leaves the chromosome's name in `label`. */
static bool parse_label(const gil_text_map *map, const char *field, char label[LABEL_SIZE], gil_text_bin *bin)
{
    const char *bar = strrchr(field, '|');
    gil_format(map->ctx, label, LABEL_SIZE, "%s", bar ? bar + 1 : field);
    char *dash = strrchr(label, '-'), *colon = strrchr(label, ':');
    if (!dash || !is_position(map, dash + 1, &bin->end)) return false;
    *dash = '\0';
    bin->start = bin->end++;
    if (!colon || colon > dash) return true;
    *colon = '\0';
    bin->end--;
    return is_position(map, colon + 1, &bin->start);
}

/* Of four leading columns, the bin's number is the first or the last: the first if the last two are start and end. */
static size_t chrom_column(const gil_text_map *map, const table *t, size_t leading)
{
    int64_t third, fourth;
    char *const *last = t->heads[t->rows - 1].fields;
    return leading == MOST_LEADING && is_position(map, last[2], &third) && is_position(map, last[3], &fourth) &&
           fourth > third;
}

static giloop_status read_leading_columns(gil_text_map *map, const table *t, size_t leading, gil_text_bin *bins)
{
    const size_t chrom = chrom_column(map, t, leading);
    for (size_t i = 0; i < t->rows; i++) {
        char *const *fields = t->heads[i].fields;
        char label[LABEL_SIZE];
        if (leading < 3 ? !parse_label(map, fields[0], label, &bins[i])
                        : !is_position(map, fields[chrom + 1], &bins[i].start) ||
                              !is_position(map, fields[chrom + 2], &bins[i].end))
            return gil_fail(map->ctx, GILOOP_ERR_FORMAT,
                            "%s has %zu rows and %zu columns, but row %zu does not start with its bin's position",
                            map->matrix->name, t->rows, t->columns, i + 1);
        GIL_CHECK(gil_text_map_chrom(map, leading < 3 ? label : fields[chrom], &bins[i].chrom));
    }
    return GILOOP_OK;
}

/* As pandas and R write a table with its index. */
static bool has_row_numbers(const gil_text_map *map, const table *t)
{
    int64_t first = 0, number;
    for (size_t i = 0; i < t->rows; i++) {
        if (!is_position(map, t->heads[i].fields[0], i ? &number : &first)) return false;
        if (i && number != first + (int64_t)i) return false;
    }
    return first <= 1;
}

static giloop_status number_rows(gil_text_map *map, const table *t, gil_text_bin *bins)
{
    const int64_t bin_bp = gil_asked_bin(map->settings);
    int32_t chrom;
    GIL_CHECK(gil_text_map_named_chrom(map, &chrom));
    if (!bin_bp)
        return gil_fail(map->ctx, GILOOP_ERR_ARGUMENT, "%s does not show its bin size; set the option resolution",
                        map->matrix->name);
    for (int64_t i = 0; i < (int64_t)t->rows; i++) bins[i] = (gil_text_bin){i, i * bin_bp, (i + 1) * bin_bp, chrom};
    return GILOOP_OK;
}

static giloop_status store_table(gil_text_map *map, const table *t)
{
    const size_t leading = t->columns - t->rows;
    if (!t->rows || leading > MOST_LEADING || leading < t->least_leading)
        return gil_fail(
            map->ctx, GILOOP_ERR_FORMAT,
            "%s is no square table of numbers after up to 4 leading columns: it has %zu rows and %zu columns",
            map->matrix->name, t->rows, t->columns);
    gil_text_bin *bins;
    giloop_status status;
    GIL_TRY(GIL_NEW(map->ctx, bins, t->rows));
    const bool is_bare = leading == 0 || (leading == 1 && has_row_numbers(map, t));
    GIL_TRY(is_bare ? number_rows(map, t, bins) : read_leading_columns(map, t, leading, bins));
    GIL_TRY(gil_text_map_begin_bins(map, "dense table", bins, t->rows));
    for (size_t i = 0; i < t->cells.count; i++) {
        const gil_pixel cell = t->cells.items[i];
        if (i % CELLS_PER_POLL == 0) GIL_TRY(gil_poll(map->ctx));
        if (cell.column >= leading && cell.row >= t->has_header)
            GIL_TRY(gil_text_map_add(map, &bins[cell.row - t->has_header], &bins[cell.column - leading], cell.value));
    }
    status = gil_store_end(map->ctx, map->matrix);
done:
    free(bins);
    return status;
}

static giloop_status read_dense(gil_text_map *map)
{
    if (map->text.field_count > MOST_COLUMNS)
        return gil_fail(map->ctx, GILOOP_ERR_LIMIT, "%s has more columns than the limit of %d", map->matrix->name,
                        MOST_COLUMNS);
    table t = {.columns = map->text.field_count, .may_have_header = numbers_columns(map)};
    giloop_status status;
    while (map->text.field_count) {
        GIL_TRY(read_row(map, &t));
        GIL_TRY(gil_text_row(map->ctx, &map->text));
    }
    table body = t;
    body.heads += t.has_header;
    body.rows -= t.has_header;
    status = store_table(map, &body);
done:
    for (size_t i = 0; i < t.rows; i++)
        for (size_t field = 0; field < MOST_LEADING; field++) free(t.heads[i].fields[field]);
    free(t.heads);
    free(t.cells.items);
    return status;
}

const gil_text_format gil_dense_format = {fits, read_dense};
