#include "matrix/formats/text_map.h"

#include <strings.h>

enum { MOST_HEADER_ROWS = 10 };
#define STRETCH_BP ((int64_t)1000000000)

typedef struct {
    int64_t bin_bp;
    bool has_contact[GIL_MAX_CHROM_BP / STRETCH_BP + 1];
} stretches;

/* In this order: a dense table is whatever the others are not. */
static const gil_text_format *const FORMATS[] = {&gil_hicpro_format, &gil_dump_format, &gil_bg2_format,
                                                 &gil_contacts_format, &gil_dense_format};

int64_t gil_text_map_peek(const gil_text_map *map, size_t field)
{
    int64_t whole;
    const bool is_whole = field < map->text.field_count && gil_parse_whole(map->ctx, map->text.fields[field], &whole);
    return is_whole && whole >= 0 ? whole : -1;
}

bool gil_is_unmeasured(const char *word)
{
    return strcasecmp(word, "NA") == 0 || strcasecmp(word, "N/A") == 0;
}

bool gil_text_map_is_triplet(const gil_text_map *map)
{
    double value;
    const bool has_three = map->text.field_count == 3 || gil_text_map_cells(map) == 3;
    return has_three && gil_text_map_is_value(map, 0, &value) && gil_text_map_is_value(map, 1, &value);
}

giloop_status gil_text_map_refuse_position(gil_text_map *map, size_t field)
{
    const int64_t position = gil_text_map_peek(map, field);
    if (position > GIL_MAX_CHROM_BP)
        return gil_fail(map->ctx, GILOOP_ERR_LIMIT,
                        "%s line %" PRIu64 ": position %" PRId64 " is past the limit of 2^40 bp", map->text.path,
                        map->text.line_number, position);
    return gil_text_fail(map->ctx, &map->text, "\"%.40s\" in column %zu is no position%s", map->text.fields[field],
                         field + 1, gil_number_hint(map->text.fields[field]));
}

giloop_status gil_text_map_chrom(gil_text_map *map, const char *name, int32_t *chrom)
{
    gil_chroms *chroms = &map->matrix->chroms;
    const bool is_as_before = map->last_chrom < chroms->count && strcmp(chroms->items[map->last_chrom].name, name) == 0;
    *chrom = is_as_before                     ? (int32_t)map->last_chrom
             : map->matrix->lengths_are_exact ? gil_chroms_find(chroms, name)
                                              : gil_chroms_find_spelt(chroms, name);
    if (*chrom < 0 && !map->matrix->lengths_are_exact) {
        GIL_CHECK(gil_chroms_add(map->ctx, chroms, name, 0));
        *chrom = (int32_t)chroms->count - 1;
    }
    map->last_chrom = (uint32_t)*chrom;
    *(*chrom < 0 ? &map->unknown_rows : &map->known_rows) += 1;
    return GILOOP_OK;
}

giloop_status gil_text_map_named_chrom(gil_text_map *map, int32_t *chrom)
{
    const char *name = map->settings->chrom;
    if (!*name && map->matrix->chroms.count == 1) name = map->matrix->chroms.items[0].name;
    if (!*name || strchr(name, ','))
        return gil_fail(map->ctx, GILOOP_ERR_ARGUMENT,
                        "%s does not name its one chromosome; set the option chrom to it", map->matrix->name);
    GIL_CHECK(gil_text_map_chrom(map, name, chrom));
    uint32_t index;
    return gil_chroms_require(map->ctx, &map->matrix->chroms, name, "the list of lengths", &index);
}

int64_t gil_common_divisor(int64_t a, int64_t b)
{
    while (b) {
        const int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return llabs(a);
}

bool gil_text_bin_fits(const gil_text_bin *bin, int64_t bin_bp)
{
    return bin_bp > 0 && bin->start % bin_bp <= 1 && bin->start <= bin->end && bin->end - bin->start <= bin_bp;
}

void gil_text_map_reach(gil_text_map *map, const gil_text_bin *bin)
{
    if (map->matrix->lengths_are_exact) return;
    int64_t *length = &map->matrix->chroms.items[bin->chrom].length;
    *length = GIL_MAX(*length, bin->end);
}

giloop_status gil_text_map_begin_bins(gil_text_map *map, const char *format, const gil_text_bin *bins, size_t count)
{
    int64_t step = 0, widest = 0;
    for (size_t i = 0; i < count; i++) {
        if (i && bins[i].chrom == bins[i - 1].chrom && bins[i].chrom >= 0)
            step = gil_common_divisor(bins[i].start - bins[i - 1].start, step);
        widest = GIL_MAX(widest, bins[i].end - bins[i].start);
    }
    const int64_t bin_bp = step ? step : widest;
    for (size_t i = 0; i < count; i++) {
        if (bins[i].chrom < 0) continue;
        if (!gil_text_bin_fits(&bins[i], bin_bp) || bins[i].end > GIL_MAX_CHROM_BP)
            return gil_fail(map->ctx, GILOOP_ERR_FORMAT,
                            "%s has bins of variable size, or that do not start at multiples of their size",
                            map->matrix->name);
        gil_text_map_reach(map, &bins[i]);
    }
    return gil_store_begin(map->ctx, map->matrix, format, bin_bp);
}

giloop_status gil_text_map_add(gil_text_map *map, const gil_text_bin *first, const gil_text_bin *second, double value)
{
    if (first->chrom < 0 || first->chrom != second->chrom) return GILOOP_OK;
    const int64_t bin_bp = map->matrix->resolutions[0];
    return gil_store_add(map->ctx, map->matrix, (uint32_t)first->chrom, first->start / bin_bp, second->start / bin_bp,
                         value);
}

static size_t find_pair_type(const gil_text *columns)
{
    for (size_t i = 1; i < columns->field_count; i++)
        if (strcmp(columns->fields[i], "pair_type") == 0) return i - 1;
    return SIZE_MAX;
}

/* Reads up to the first row that is no comment, taking lengths from a .pairs header unless they were given. */
static giloop_status read_header(gil_text_map *map)
{
    gil_text *text = &map->text;
    const bool has_lengths = map->matrix->lengths_are_exact;
    text->keeps_comments = true;
    for (;;) {
        GIL_CHECK(gil_text_row(map->ctx, text));
        if (!text->field_count || *text->fields[0] != '#') break;
        map->has_pairs_header |= text->field_count > 1 && strcmp(text->fields[1], "pairs") == 0;
        if (strcmp(text->fields[0], "#columns:") == 0) map->pair_type_field = find_pair_type(text);
        if (has_lengths || strcmp(text->fields[0], "#chromsize:") != 0) continue;
        int64_t length;
        GIL_CHECK(gil_text_map_require_fields(map, 3, 3));
        GIL_CHECK(gil_text_map_position(map, 2, &length));
        GIL_CHECK(gil_chroms_add(map->ctx, &map->matrix->chroms, text->fields[1], length));
        map->matrix->lengths_are_exact = true;
    }
    text->keeps_comments = false;
    return GILOOP_OK;
}

/* What tells a title or a header from a damaged row. */
typedef struct {
    uint64_t line;
    size_t fields, numbers;
    bool has_strand, starts_empty;
} row_shape;

static row_shape shape_of(const gil_text_map *map)
{
    const gil_text *text = &map->text;
    row_shape shape = {text->line_number, text->field_count, .starts_empty = !*text->fields[0]};
    for (size_t i = 0; i < text->field_count; i++) {
        double value;
        shape.numbers += gil_text_map_is_value(map, i, &value);
        shape.has_strand |= strcmp(text->fields[i], "+") == 0 || strcmp(text->fields[i], "-") == 0;
    }
    return shape;
}

static bool resembles(row_shape row, row_shape data)
{
    return row.fields + 1 >= data.fields && row.fields <= data.fields + 1 && 2 * row.numbers >= data.numbers &&
           (row.numbers > 1 || (row.has_strand && data.has_strand));
}

static giloop_status read_as(gil_text_map *map, const gil_text_format *format, const row_shape *skipped, size_t count)
{
    const row_shape data = shape_of(map);
    for (size_t i = 0; i < count; i++) {
        const bool numbers_columns = format == &gil_dense_format && skipped[i].starts_empty;
        if (resembles(skipped[i], data) && !numbers_columns)
            return gil_fail(map->ctx, GILOOP_ERR_FORMAT,
                            "%s line %" PRIu64 ": this is no header, and no sound row as line %" PRIu64 " is",
                            map->matrix->name, skipped[i].line, data.line);
    }
    return format->read(map);
}

/* The hint for the row's first field that has one. */
static const char *hint_for_row(const gil_text *text)
{
    const char *hint = "";
    for (size_t i = 0; i < text->field_count && !*hint; i++) hint = gil_number_hint(text->fields[i]);
    return hint;
}

/* pandas and R number the rows, and leave that column without a name. The numbers go if the rest is then no dense
 * table. */
static void drop_row_numbers(gil_text_map *map, row_shape header)
{
    gil_text *text = &map->text;
    const size_t named = header.fields - header.starts_empty;
    if (header.numbers || gil_text_map_peek(map, 0) < 0 || gil_text_map_cells(map) != named + 1) return;
    gil_text_map rest = *map;
    rest.text.fields++;
    rest.text.field_count--;
    for (size_t i = 0; rest.text.field_count && FORMATS[i] != &gil_dense_format; i++)
        text->drops_first_field |= FORMATS[i]->fits(&rest);
    if (text->drops_first_field) gil_text_drop_first_field(text);
}

static giloop_status read_rows(gil_text_map *map)
{
    row_shape skipped[MOST_HEADER_ROWS + 1];
    const char *hint = "";
    if (!map->text.field_count) return gil_fail(map->ctx, GILOOP_ERR_FORMAT, "%s holds no contacts", map->matrix->name);
    for (size_t row = 0; row < GIL_COUNT(skipped) && map->text.field_count; row++) {
        if (row) drop_row_numbers(map, skipped[row - 1]);
        for (size_t i = 0; i < GIL_COUNT(FORMATS); i++)
            if (FORMATS[i]->fits(map)) return read_as(map, FORMATS[i], skipped, row);
        hint = hint_for_row(&map->text);
        if (gil_text_map_peek(map, 0) >= 0 && gil_text_map_peek(map, 1) >= 0)
            return gil_text_fail(map->ctx, &map->text,
                                 "these %zu columns are no header, and no known format has them%s",
                                 map->text.field_count, hint);
        skipped[row] = shape_of(map);
        GIL_CHECK(gil_text_row(map->ctx, &map->text));
    }
    return gil_fail(map->ctx, GILOOP_ERR_FORMAT,
                    "%s is no contact map in a known format: .hic, cooler, Juicer dump, dense table, pairs, Juicer "
                    "contacts, validPairs, FitHiC, HiC-Pro or bg2%s",
                    map->matrix->name, hint);
}

static giloop_status check_unknown_rows(const gil_text_map *map)
{
    char names[GIL_MESSAGE_SIZE / 2];
    if (!map->unknown_rows) return GILOOP_OK;
    if (!map->known_rows)
        return gil_fail(map->ctx, GILOOP_ERR_MISMATCH, "%s has none of the chromosomes whose lengths were given: %s",
                        map->matrix->name, gil_chroms_summary(&map->matrix->chroms, names, sizeof names));
    gil_log(map->ctx, GILOOP_LOG_WARNING,
            "%s has %" PRIu64 " rows on chromosomes with no length given; they are left out", map->matrix->name,
            map->unknown_rows);
    return GILOOP_OK;
}

static giloop_status mark_stretches(giloop_context *, void *user, const gil_pixel *pixels, size_t count)
{
    stretches *seen = user;
    for (size_t i = 0; i < count; i++)
        seen->has_contact[pixels[i].row * seen->bin_bp / STRETCH_BP] =
            seen->has_contact[pixels[i].column * seen->bin_bp / STRETCH_BP] = true;
    return GILOOP_OK;
}

/* One wrong position would otherwise make a chromosome, and with it every band, huge. */
static giloop_status check_lengths(giloop_context *ctx, const giloop_matrix *matrix)
{
    for (uint32_t k = 0; !matrix->lengths_are_exact && k < matrix->chroms.count; k++) {
        const gil_chrom *chrom = &matrix->chroms.items[k];
        if (chrom->length <= 2 * STRETCH_BP) continue;
        stretches seen = {.bin_bp = matrix->resolutions[0]};
        gil_query query = {.chrom = k,
                           .bin_bp = matrix->resolutions[0],
                           .width = GIL_ALL_DIAGONALS,
                           .sink = mark_stretches,
                           .user = &seen};
        GIL_CHECK(gil_matrix_scan(ctx, matrix, &query));
        for (int64_t i = 0; i < chrom->length / STRETCH_BP; i++)
            if (!seen.has_contact[i])
                return gil_fail(ctx, GILOOP_ERR_FORMAT,
                                "%s: %s reaches to %" PRId64 " bp, but has no contact from %" PRId64 " to %" PRId64
                                " Gb; if no position is wrong, give its length in chrom_sizes",
                                matrix->name, chrom->name, chrom->length, i, i + 1);
    }
    return GILOOP_OK;
}

giloop_status gil_text_map_open(giloop_context *ctx, const char *path, const gil_settings *settings,
                                giloop_matrix *matrix)
{
    gil_text_map map = {.ctx = ctx, .settings = settings, .matrix = matrix};
    const char *sizes = settings->chrom_sizes;
    giloop_status status;
    matrix->lengths_are_exact = *sizes != '\0';
    if (*sizes) GIL_TRY(gil_chroms_read(ctx, sizes, &matrix->chroms));
    GIL_TRY(gil_text_open(ctx, path, &map.text));
    GIL_TRY(read_header(&map));
    GIL_TRY(read_rows(&map));
    GIL_TRY(check_lengths(ctx, matrix));
    GIL_TRY(gil_store_refuse_digit_groups(ctx, matrix));
    status = check_unknown_rows(&map);
done:
    gil_text_close(&map.text);
    return status;
}
