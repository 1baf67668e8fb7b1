/* One contact a line: 4DN .pairs, HiC-Pro's validPairs, and Juicer's short and merged_nodups. */
#include "matrix/formats/text_map.h"

/* It divides the bin sizes that loops are called at. */
enum { USUAL_BIN_BP = 5000 };
enum { PAIR_TYPE = 7, SHORT_FIELDS = 8, NODUPS_FIELDS = 16, REVERSE_FLAG = 16, LEAST_SURE_POSITION = 1000 };

/* Each position follows its chromosome. */
typedef struct {
    const char *name;
    size_t first, second;
    int64_t origin; /* The position of a bin's first base. */
} dialect;

static const dialect PAIRS = {"pairs", 1, 3, 1}, VALID_PAIRS = {"validPairs", 1, 4, 1},
                     SHORT = {"Juicer short", 1, 5, 0};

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

/* All its fields may be numbers, as in a dense table; but no count beside a 0 is as large as a position. */
static bool is_short(const gil_text_map *map)
{
    const size_t count = map->text.field_count;
    if (count < SHORT_FIELDS || count > NODUPS_FIELDS || !is_flag(map, 0) || !is_flag(map, 4)) return false;
    double number;
    return has_positions(map, &SHORT) && gil_text_map_peek(map, SHORT.first) != 0 &&
           (!gil_text_map_is_value(map, SHORT.second, &number) ||
            (number > 0 && gil_text_map_peek(map, SHORT.second + 1) >= LEAST_SURE_POSITION));
}

static const dialect *find_dialect(const gil_text_map *map)
{
    if (has_positions(map, &PAIRS) && (map->has_pairs_header || (is_strand(map, 5) && is_strand(map, 6))))
        return &PAIRS;
    if (has_positions(map, &VALID_PAIRS) && is_strand(map, 3) && is_strand(map, 6)) return &VALID_PAIRS;
    return is_short(map) ? &SHORT : NULL;
}

static bool fits(const gil_text_map *map)
{
    return find_dialect(map) != NULL;
}

/* pairtools marks an unmapped side with "!", and a duplicate with DD. */
static bool is_cis_contact(const gil_text_map *map, const dialect *d)
{
    char *const *fields = map->text.fields;
    if (d == &PAIRS && map->text.field_count > PAIR_TYPE && strcmp(fields[PAIR_TYPE], "DD") == 0) return false;
    return strcmp(fields[d->first], fields[d->second]) == 0 && strcmp(fields[d->first], "!") != 0;
}

typedef struct {
    const char *chrom; /* NULL if it is left out. */
    int64_t row, column;
    double value;
} contact;

static giloop_status parse_contact(gil_text_map *map, const void *state, void *record)
{
    const dialect *d = *(const dialect *const *)state;
    const int64_t bin_bp = map->matrix->resolutions[0];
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
    const bool has_value = d == &SHORT && map->text.field_count == SHORT_FIELDS + 1;
    return has_value ? gil_text_map_value(map, SHORT_FIELDS, &parsed->value) : GILOOP_OK;
}

static giloop_status take_contacts(gil_text_map *map, void *state, void *records, size_t count)
{
    (void)state;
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

static giloop_status read_contacts(gil_text_map *map)
{
    static const gil_row_reader READER = {sizeof(contact), parse_contact, take_contacts};
    const dialect *d = find_dialect(map);
    const int64_t bin_bp = (int64_t)gil_option_or(map->opts, GIL_OPT_RESOLUTION, USUAL_BIN_BP);
    GIL_CHECK(gil_store_begin(map->ctx, map->matrix, d->name, bin_bp));
    GIL_CHECK(gil_text_map_read_rows(map, &READER, &d));
    return gil_store_end(map->ctx, map->matrix);
}

const gil_text_format gil_contacts_format = {fits, read_contacts};
