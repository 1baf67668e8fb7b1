/* One contact a line: 4DN .pairs, HiC-Pro's validPairs, Juicer's formats for `pre`, and FitHiC's counts. */
#include "matrix/formats/text_map.h"

/* It divides the bin sizes that loops are called at. */
enum { USUAL_BIN_BP = 5000 };
/* A list with counts may be binned already. That shows in the positions of its first rows, if they are enough. */
enum { ROWS_FOR_BIN_SIZE = 256, LEAST_ROWS_FOR_BIN_SIZE = 16, LEAST_BIN_BP = 100 };
enum { USUAL_PAIR_TYPE = 7, SUPER_SHORT_FIELDS = 4, SHORT_FIELDS = 8, MEDIUM_FIELDS = 11, NODUPS_FIELDS = 16 };
enum { REVERSE_FLAG = 16, LEAST_SURE_POSITION = 1000 };

/* Each position follows its chromosome. */
typedef struct {
    const char *name;
    size_t first, second;
    int64_t origin; /* The position of a bin's first base. */
    size_t value;   /* The field of a count, where that is the row's last; 0 if there is none. */
} dialect;

static const dialect PAIRS = {"pairs", 1, 3, 1, 0}, VALID_PAIRS = {"validPairs", 1, 4, 1, 0},
                     SHORT = {"Juicer short", 1, 5, 0, SHORT_FIELDS}, MEDIUM = {"Juicer medium", 2, 6, 0, 0},
                     SUPER_SHORT = {"chrom and position", 0, 2, 0, SUPER_SHORT_FIELDS};

static bool is_strand(const gil_text_map *map, size_t field)
{
    return field < map->text.field_count && strlen(map->text.fields[field]) == 1 &&
           strchr("+-.", *map->text.fields[field]);
}

static bool is_flag(const gil_text_map *map, size_t field)
{
    const int64_t flag = gil_text_map_peek(map, field);
    return flag == 0 || flag == 1 || flag == REVERSE_FLAG;
}

static bool has_positions(const gil_text_map *map, const dialect *d)
{
    return gil_text_map_peek(map, d->first + 1) >= 0 && gil_text_map_peek(map, d->second + 1) >= 0;
}

/* Every field may be a number, as in a dense table. But no count in so small a table is as large as a position, and
 * two counts are seldom the same. */
static bool has_places(const gil_text_map *map, const dialect *d)
{
    double number;
    if (!has_positions(map, d)) return false;
    if (!gil_text_map_is_value(map, d->second, &number)) return gil_text_map_peek(map, d->first) != 0;
    const bool is_far = gil_text_map_peek(map, d->second + 1) >= LEAST_SURE_POSITION;
    const bool is_cis = strcmp(map->text.fields[d->first], map->text.fields[d->second]) == 0;
    if (d == &SUPER_SHORT) return number > 0 && is_far && is_cis;
    return number > 0 && gil_text_map_peek(map, d->first) != 0 && (is_far || is_cis);
}

/* Each chromosome follows its strand. */
static bool is_juicers(const gil_text_map *map, const dialect *d, size_t least_fields, size_t most_fields)
{
    const size_t count = map->text.field_count;
    return count >= least_fields && count <= most_fields && is_flag(map, d->first - 1) && is_flag(map, d->second - 1) &&
           has_places(map, d);
}

static const dialect *find_dialect(const gil_text_map *map)
{
    if (has_positions(map, &PAIRS) && (map->has_pairs_header || (is_strand(map, 5) && is_strand(map, 6))))
        return &PAIRS;
    if (has_positions(map, &VALID_PAIRS) && is_strand(map, 3) && is_strand(map, 6)) return &VALID_PAIRS;
    if (is_juicers(map, &SHORT, SHORT_FIELDS, NODUPS_FIELDS)) return &SHORT;
    if (is_juicers(map, &MEDIUM, MEDIUM_FIELDS, MEDIUM_FIELDS)) return &MEDIUM;
    const bool is_super_short = map->text.field_count <= SUPER_SHORT_FIELDS + 1 && has_places(map, &SUPER_SHORT);
    return is_super_short ? &SUPER_SHORT : NULL;
}

static bool fits(const gil_text_map *map)
{
    return find_dialect(map) != NULL;
}

/* pairtools marks an unmapped side with "!", and a duplicate with DD. */
static bool is_cis_contact(const gil_text_map *map, const dialect *d)
{
    char *const *fields = map->text.fields;
    const size_t type = map->pair_type_field ? map->pair_type_field : USUAL_PAIR_TYPE;
    if (d == &PAIRS && map->text.field_count > type && strcmp(fields[type], "DD") == 0) return false;
    return strcmp(fields[d->first], fields[d->second]) == 0 && strcmp(fields[d->first], "!") != 0;
}

typedef struct {
    const char *chrom; /* NULL if it is left out. */
    int64_t row, column;
    double value;
} contact;

typedef struct {
    const dialect *dialect;
    int64_t bin_bp;
} reading;

static bool has_value(const gil_text_map *map, const dialect *d)
{
    return d->value && map->text.field_count == d->value + 1;
}

static giloop_status parse_contact(gil_text_map *map, const void *state, void *record)
{
    const dialect *d = ((const reading *)state)->dialect;
    const int64_t bin_bp = ((const reading *)state)->bin_bp;
    contact *parsed = record;
    int64_t first, second;
    *parsed = (contact){.value = 1};
    GIL_CHECK(gil_text_map_require_fields(map, d->second + 2, SIZE_MAX));
    if (!is_cis_contact(map, d)) return GILOOP_OK;
    GIL_CHECK(gil_text_map_position(map, d->first + 1, &first));
    GIL_CHECK(gil_text_map_position(map, d->second + 1, &second));
    parsed->chrom = map->text.fields[d->first];
    parsed->row = GIL_MAX(GIL_MIN(first, second) - d->origin, 0) / bin_bp;
    parsed->column = GIL_MAX(GIL_MAX(first, second) - d->origin, 0) / bin_bp;
    return has_value(map, d) ? gil_text_map_value(map, d->value, &parsed->value) : GILOOP_OK;
}

static giloop_status take_contacts(gil_text_map *map, void *, void *records, size_t count)
{
    const contact *contacts = records;
    for (size_t i = 0; i < count; i++) {
        const contact *each = &contacts[i];
        int32_t chrom = -1;
        if (each->chrom) GIL_CHECK(gil_text_map_chrom(map, each->chrom, &chrom));
        if (chrom >= 0)
            GIL_CHECK(gil_store_add(map->ctx, map->matrix, (uint32_t)chrom, each->row, each->column, each->value));
    }
    return GILOOP_OK;
}

typedef struct {
    int32_t chrom;
    contact in_bp;
} early_row;

static giloop_status read_early_rows(gil_text_map *map, const dialect *d, early_row *rows, size_t *count)
{
    while (*count < ROWS_FOR_BIN_SIZE && map->text.field_count && has_value(map, d)) {
        early_row *row = &rows[*count];
        row->chrom = -1;
        GIL_CHECK(parse_contact(map, &(reading){d, 1}, &row->in_bp));
        if (row->in_bp.chrom) GIL_CHECK(gil_text_map_chrom(map, row->in_bp.chrom, &row->chrom));
        *count += row->chrom >= 0;
        GIL_CHECK(gil_text_row(map->ctx, &map->text));
    }
    return GILOOP_OK;
}

static int64_t choose_bin_size(const gil_text_map *map, const early_row *rows, size_t count)
{
    int64_t step = 0;
    for (size_t i = 0; i < count; i++) {
        step = gil_common_divisor(rows[i].in_bp.row - rows->in_bp.row, step);
        step = gil_common_divisor(rows[i].in_bp.column - rows->in_bp.row, step);
    }
    if (count >= LEAST_ROWS_FOR_BIN_SIZE && step >= LEAST_BIN_BP) return step;
    return gil_or(map->settings->resolution, USUAL_BIN_BP);
}

static giloop_status read_contacts(gil_text_map *map)
{
    static const gil_row_reader READER = {sizeof(contact), parse_contact, take_contacts};
    reading self = {find_dialect(map), 0};
    if (!self.dialect) return gil_text_fail(map->ctx, &map->text, "this is no contact");
    early_row rows[ROWS_FOR_BIN_SIZE];
    size_t count = 0;
    GIL_CHECK(read_early_rows(map, self.dialect, rows, &count));
    self.bin_bp = choose_bin_size(map, rows, count);
    GIL_CHECK(gil_store_begin(map->ctx, map->matrix, self.dialect->name, self.bin_bp));
    for (const early_row *row = rows; row < rows + count; row++)
        GIL_CHECK(gil_store_add(map->ctx, map->matrix, (uint32_t)row->chrom, row->in_bp.row / self.bin_bp,
                                row->in_bp.column / self.bin_bp, row->in_bp.value));
    GIL_CHECK(gil_text_map_read_rows(map, &READER, &self));
    return gil_store_end(map->ctx, map->matrix);
}

const gil_text_format gil_contacts_format = {fits, read_contacts};
