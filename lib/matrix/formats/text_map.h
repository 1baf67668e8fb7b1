/* What the text formats share. */
#ifndef GIL_MATRIX_FORMATS_TEXT_MAP_H
#define GIL_MATRIX_FORMATS_TEXT_MAP_H

#include "core/options.h"
#include "core/simd.h"
#include "matrix/formats/formats.h"
#include "matrix/formats/store.h"

#include <math.h>

typedef struct {
    giloop_context *ctx;
    const gil_settings *settings;
    giloop_matrix *matrix;
    gil_text text;
    bool has_pairs_header;
    size_t pair_type_field; /* By a .pairs header's #columns; 0 without them, and SIZE_MAX if they have none. */
    uint32_t last_chrom;
    uint64_t known_rows, unknown_rows; /* By whether the given lengths list their chromosome. */
} gil_text_map;

/* `fits` judges the current row. `read` starts at that row, begins the store, and reads to the end. */
typedef struct {
    bool (*fits)(const gil_text_map *map);
    giloop_status (*read)(gil_text_map *map);
} gil_text_format;

extern const gil_text_format gil_hicpro_format, gil_dump_format, gil_bg2_format, gil_contacts_format, gil_dense_format;

/* For formats whose rows stand alone. `parse` turns the current row into a record, on any worker, and changes nothing
 * else; of the matrix it may read the bin size. `take` gets the records in order, while their fields still last. */
typedef struct {
    size_t record_size;
    giloop_status (*parse)(gil_text_map *map, const void *state, void *record);
    giloop_status (*take)(gil_text_map *map, void *state, void *records, size_t count);
} gil_row_reader;

/* From the current row to the end. */
giloop_status gil_text_map_read_rows(gil_text_map *map, const gil_row_reader *reader, void *state);

/* The whole number in a field of the current row; -1 if there is none, or it is negative. */
int64_t gil_text_map_peek(const gil_text_map *map, size_t field);
bool gil_is_unmeasured(const char *word);

/* With an empty last cell, which is how pandas writes NaN. */
GIL_INLINE size_t gil_text_map_cells(const gil_text_map *map)
{
    return map->text.field_count + map->text.ends_empty;
}

/* Whether a field is a value: a number, or NA, N/A, NaN or an empty last cell for "not measured". */
GIL_INLINE bool gil_text_map_is_value(const gil_text_map *map, size_t field, double *value)
{
    if (field < map->text.field_count && gil_parse_real(map->ctx, map->text.fields[field], value)) return true;
    *value = NAN;
    return field < map->text.field_count ? gil_is_unmeasured(map->text.fields[field]) : field < gil_text_map_cells(map);
}

/* Whether the row has three fields and starts with two numbers. */
bool gil_text_map_is_triplet(const gil_text_map *map);

giloop_status gil_text_map_refuse_position(gil_text_map *map, size_t field);

/* These fail with a message that names the line. They run for every row, and the field must be there. */
GIL_INLINE giloop_status gil_text_map_position(gil_text_map *map, size_t field, int64_t *position)
{
    const bool is_whole = gil_parse_whole(map->ctx, map->text.fields[field], position);
    return is_whole && (uint64_t)*position <= GIL_MAX_CHROM_BP ? GILOOP_OK : gil_text_map_refuse_position(map, field);
}

GIL_INLINE giloop_status gil_text_map_value(gil_text_map *map, size_t field, double *value)
{
    if (gil_text_map_is_value(map, field, value)) return GILOOP_OK;
    const char *word = map->text.fields[field];
    return gil_text_fail(map->ctx, &map->text, "\"%.40s\" in column %zu is no number%s", word, field + 1,
                         gil_number_hint(word));
}

GIL_INLINE giloop_status gil_text_map_require_fields(gil_text_map *map, size_t least, size_t most)
{
    if (map->text.field_count >= least && map->text.field_count <= most) return GILOOP_OK;
    return gil_text_fail(map->ctx, &map->text, "there are %zu columns, not %zu", map->text.field_count, least);
}

GIL_INLINE giloop_status gil_text_map_triplet(gil_text_map *map, int64_t *first, int64_t *second, double *value)
{
    GIL_CHECK(gil_text_map_require_fields(map, 3 - map->text.ends_empty, 3));
    GIL_CHECK(gil_text_map_position(map, 0, first));
    GIL_CHECK(gil_text_map_position(map, 1, second));
    return gil_text_map_value(map, 2, value);
}

/* Finds or adds a chromosome. Where lengths were given and do not list it, it is -1 and its rows are left out. */
giloop_status gil_text_map_chrom(gil_text_map *map, const char *name, int32_t *chrom);
/* The one chromosome of a file that does not name it: "chrom", or else the only one of "chrom_sizes". */
giloop_status gil_text_map_named_chrom(gil_text_map *map, int32_t *chrom);

/* The bins that a table's rows or a matrix's ids stand for. Starts may be 1-based. */
typedef struct {
    int64_t id, start, end;
    int32_t chrom;
} gil_text_bin;

/* Finds the bin size of bins in their file's order, begins the store, and sets the lengths that were not given. */
giloop_status gil_text_map_begin_bins(gil_text_map *map, const char *format, const gil_text_bin *bins, size_t count);
/* Makes the bin's chromosome long enough for it, unless lengths were given. */
void gil_text_map_reach(gil_text_map *map, const gil_text_bin *bin);
/* Adds to the pixel of two such bins, unless it is trans. */
giloop_status gil_text_map_add(gil_text_map *map, const gil_text_bin *first, const gil_text_bin *second, double value);
/* Whether a bin is one of a fixed size, or the shorter last one. */
bool gil_text_bin_fits(const gil_text_bin *bin, int64_t bin_bp);

int64_t gil_common_divisor(int64_t a, int64_t b);

#endif
