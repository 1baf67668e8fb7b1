/* "chrom1 start1 end1 chrom2 start2 end2 value", as cooler dumps a map. Further columns are ignored. */
#include "matrix/formats/text_map.h"

enum { FIRST_BIN = 0, SECOND_BIN = 3, VALUE = 6, MOST_FIELDS = 10 };
/* The first rows may all lie in the short last bins of chromosomes. */
enum { ROWS_FOR_BIN_SIZE = 256 };

typedef struct {
    const char *names[2];
    gil_text_bin first, second;
    double value;
    uint64_t line;
} row;

static gil_text_bin peek_bin(const gil_text_map *map, size_t field)
{
    return (gil_text_bin){.start = gil_text_map_peek(map, field + 1), .end = gil_text_map_peek(map, field + 2)};
}

static const gil_text_bin *wider_of(const gil_text_bin *a, const gil_text_bin *b)
{
    return a->end - a->start >= b->end - b->start ? a : b;
}

/* Of a whole bin, whose start may be 1-based. */
static int64_t size_of(const gil_text_bin *bin)
{
    const int64_t width = GIL_MAX(bin->end - bin->start, 1);
    return bin->start % width ? width + 1 : width;
}

/* With numbers for names, a row of Juicer's short format or of a small dense table could pass too. There a strand or
 * a count stands where the second start does, and the widths differ. */
static bool fits(const gil_text_map *map)
{
    const gil_text_bin first = peek_bin(map, FIRST_BIN), second = peek_bin(map, SECOND_BIN);
    double value;
    if (map->text.field_count > MOST_FIELDS || !gil_text_map_is_value(map, VALUE, &value)) return false;
    if (first.start < 0 || second.start < 0 || first.end <= first.start || second.end <= second.start) return false;
    if (!gil_text_map_is_value(map, SECOND_BIN, &value)) return true;
    const int64_t bin_bp = size_of(wider_of(&first, &second));
    return bin_bp > 1 && gil_text_bin_fits(&first, bin_bp) && gil_text_bin_fits(&second, bin_bp) &&
           gil_text_map_peek(map, FIRST_BIN) > 0 && gil_text_map_peek(map, SECOND_BIN) > 0 &&
           (first.end - first.start == second.end - second.start || second.start > 1);
}

static giloop_status parse_bin(gil_text_map *map, size_t field, const char **name, gil_text_bin *bin)
{
    *name = map->text.fields[field];
    GIL_CHECK(gil_text_map_position(map, field + 1, &bin->start));
    return gil_text_map_position(map, field + 2, &bin->end);
}

static giloop_status parse_row(gil_text_map *map, const void *, void *record)
{
    row *r = record;
    r->line = map->text.line_number;
    GIL_CHECK(gil_text_map_require_fields(map, VALUE + !map->text.ends_empty, MOST_FIELDS));
    GIL_CHECK(parse_bin(map, FIRST_BIN, &r->names[0], &r->first));
    GIL_CHECK(parse_bin(map, SECOND_BIN, &r->names[1], &r->second));
    return gil_text_map_value(map, VALUE, &r->value);
}

static giloop_status find_chroms(gil_text_map *map, row *r)
{
    GIL_CHECK(gil_text_map_chrom(map, r->names[0], &r->first.chrom));
    return gil_text_map_chrom(map, r->names[1], &r->second.chrom);
}

static giloop_status add_row(gil_text_map *map, const row *r)
{
    const uint32_t bin_bp = map->matrix->resolutions[0];
    if (!gil_text_bin_fits(&r->first, bin_bp) || !gil_text_bin_fits(&r->second, bin_bp))
        return gil_fail(map->ctx, GILOOP_ERR_FORMAT,
                        "%s line %" PRIu64 ": the bins are of variable size, or these are loops; others have %" PRIu32
                        " bp",
                        map->matrix->name, r->line, bin_bp);
    gil_text_map_reach(map, &r->first);
    gil_text_map_reach(map, &r->second);
    return gil_text_map_add(map, &r->first, &r->second, r->value);
}

static giloop_status take_rows(gil_text_map *map, void *, void *records, size_t count)
{
    row *rows = records;
    for (size_t i = 0; i < count; i++) {
        GIL_CHECK(find_chroms(map, &rows[i]));
        GIL_CHECK(add_row(map, &rows[i]));
    }
    return GILOOP_OK;
}

static giloop_status read_bg2(gil_text_map *map)
{
    static const gil_row_reader READER = {sizeof(row), parse_row, take_rows};
    row rows[ROWS_FOR_BIN_SIZE];
    const gil_text_bin *widest = &rows[0].first;
    size_t count = 0;
    do {
        GIL_CHECK(parse_row(map, NULL, &rows[count]));
        GIL_CHECK(find_chroms(map, &rows[count]));
        GIL_CHECK(gil_text_row(map->ctx, &map->text));
        widest = wider_of(widest, wider_of(&rows[count].first, &rows[count].second));
    } while (++count < ROWS_FOR_BIN_SIZE && map->text.field_count);
    GIL_CHECK(gil_store_begin(map->ctx, map->matrix, "bg2", size_of(widest)));
    for (size_t i = 0; i < count; i++) GIL_CHECK(add_row(map, &rows[i]));
    GIL_CHECK(gil_text_map_read_rows(map, &READER, NULL));
    return gil_store_end(map->ctx, map->matrix);
}

const gil_text_format gil_bg2_format = {fits, read_bg2};
