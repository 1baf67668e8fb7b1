/* .cool, .mcool and .scool: finding the matrices, their chromosomes and their weights. */
#include "matrix/formats/cooler.h"

#include "core/options.h"

#include <math.h>
#include <stdio.h>

enum { PATH_SIZE = 2048, WORD_SIZE = 64, MOST_NAME_BYTES = 1024 };

void gil_cooler_close_columns(gil_cooler_columns *columns)
{
    const hid_t ids[] = {columns->chrom_offsets.dataset, columns->row_offsets.dataset, columns->ids.dataset,
                         columns->counts.dataset, columns->group};
    for (size_t i = 0; i < GIL_COUNT(ids); i++) gil_h5_close(ids[i]);
    *columns = (gil_cooler_columns){0};
}

giloop_status gil_cooler_open_columns(giloop_context *ctx, const giloop_matrix *matrix, gil_cooler_group *stored)
{
    gil_cooler_columns *columns = &stored->columns;
    if (columns->group) return GILOOP_OK;
    const hid_t group = columns->group = H5Gopen2(((gil_cooler *)matrix->state)->file, stored->path, H5P_DEFAULT);
    giloop_status status;
    GIL_TRY(gil_h5_column_open(ctx, matrix->name, group, "indexes/chrom_offset", &columns->chrom_offsets));
    GIL_TRY(gil_h5_column_open(ctx, matrix->name, group, "indexes/bin1_offset", &columns->row_offsets));
    GIL_TRY(gil_h5_column_open(ctx, matrix->name, group, "pixels/bin2_id", &columns->ids));
    status = gil_h5_column_open(ctx, matrix->name, group, "pixels/count", &columns->counts);
done:
    if (status != GILOOP_OK) gil_cooler_close_columns(columns);
    return status;
}

static void close_cooler(void *state)
{
    gil_cooler *cooler = state;
    gil_h5_enter();
    for (size_t i = 0; i < cooler->group_count; i++) gil_cooler_close_columns(&cooler->groups[i].columns);
    gil_h5_close(cooler->file);
    gil_h5_leave();
    for (size_t i = 0; i < cooler->group_count; i++) free(cooler->groups[i].path);
    free(cooler->groups);
    free(cooler);
}

static giloop_status read_column(giloop_context *ctx, const giloop_matrix *matrix, hid_t group, const char *name,
                                 uint64_t first, uint64_t count, hid_t type, void *values)
{
    gil_h5_column column;
    giloop_status status = gil_h5_column_open(ctx, matrix->name, group, name, &column);
    if (status == GILOOP_OK) status = gil_h5_column_read(ctx, &column, first, count, type, values);
    gil_h5_close(column.dataset);
    return status;
}

/* The column is opened first, which holds the count against the file's size. */
static giloop_status read_starts(giloop_context *ctx, const giloop_matrix *matrix, hid_t group, uint64_t first,
                                 uint64_t count, int64_t **starts)
{
    gil_h5_column column;
    giloop_status status;
    GIL_TRY(gil_h5_column_open(ctx, matrix->name, group, "bins/start", &column));
    GIL_TRY(GIL_NEW(ctx, *starts, GIL_MIN(count, column.length)));
    status = gil_h5_column_read(ctx, &column, first, count, H5T_NATIVE_INT64, *starts);
done:
    gil_h5_close(column.dataset);
    return status;
}

giloop_status gil_cooler_find_span(giloop_context *ctx, const giloop_matrix *matrix, const gil_cooler_columns *columns,
                                   uint32_t chrom, uint32_t bin_bp, gil_cooler_span *span)
{
    int64_t offsets[2] = {0};
    const int64_t bins = gil_bins_in(matrix->chroms.items[chrom].length, bin_bp);
    GIL_CHECK(gil_h5_column_read(ctx, &columns->chrom_offsets, chrom, 2, H5T_NATIVE_INT64, offsets));
    bool fits = offsets[0] >= 0 && offsets[1] >= offsets[0] && offsets[1] - offsets[0] <= bins + 1;
    int64_t stored = fits ? GIL_MIN(offsets[1] - offsets[0], bins) : 0;
    if (stored && stored < bins) {
        GIL_CHECK(read_starts(ctx, matrix, columns->group, (uint64_t)offsets[0], (uint64_t)stored, &span->bins));
        for (int64_t i = 0; fits && i < stored; i++) {
            fits = span->bins[i] >= 0 && span->bins[i] / bin_bp <= bins &&
                   (!i || span->bins[i] / bin_bp > span->bins[i - 1]);
            span->bins[i] /= bin_bp;
        }
        stored -= span->bins[stored - 1] == bins; /* Some writers add a bin past the end. */
    }
    if (!fits)
        return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is damaged: its bins do not fit chromosome %s", matrix->name,
                        matrix->chroms.items[chrom].name);
    span->first = (uint64_t)offsets[0];
    span->end = span->first + (uint64_t)stored;
    return GILOOP_OK;
}

static bool is_divisive(hid_t group, hid_t column, const char *name)
{
    double flag;
    if (gil_h5_number(column, "divisive_weights", &flag)) return flag != 0;
    char writer[WORD_SIZE];
    static const char OLD_WRITER[] = "hic2cool-0.";
    if (gil_h5_text(group, "generated-by", writer, sizeof writer) &&
        strncmp(writer, OLD_WRITER, strlen(OLD_WRITER)) == 0 && strtol(writer + strlen(OLD_WRITER), NULL, 10) < 5)
        return false;
    if (strncmp(name, "GW_", 3) == 0 || strncmp(name, "INTER_", 6) == 0) name = strchr(name, '_') + 1;
    static const char *const JUICER_NAMES[] = {"KR", "VC", "VC_SQRT", "SCALE"};
    for (size_t i = 0; i < GIL_COUNT(JUICER_NAMES); i++)
        if (strcmp(name, JUICER_NAMES[i]) == 0) return true;
    return false;
}

static bool is_coordinate(const char *name)
{
    return strcmp(name, "chrom") == 0 || strcmp(name, "start") == 0 || strcmp(name, "end") == 0;
}

static herr_t list_weights(hid_t, const char *name, const H5L_info_t *, void *names)
{
    if (!is_coordinate(name)) gil_name_list_add(names, name);
    return 0;
}

static giloop_status read_weights(giloop_context *ctx, const giloop_matrix *matrix, const gil_cooler_columns *columns,
                                  hid_t bins, const gil_vector_query *query, gil_cooler_span *span)
{
    if (!*query->name || is_coordinate(query->name) || H5Lexists(bins, query->name, H5P_DEFAULT) <= 0) {
        gil_name_list names = {0};
        H5Literate(bins, H5_INDEX_NAME, H5_ITER_INC, NULL, list_weights, &names);
        return gil_fail_weights(ctx, matrix, query->name, &names);
    }
    GIL_CHECK(gil_cooler_find_span(ctx, matrix, columns, query->chrom, query->bin_bp, span));
    const uint64_t count = span->end - span->first;
    if (!count) return GILOOP_OK;
    double *values = query->values;
    GIL_CHECK(read_column(ctx, matrix, bins, query->name, span->first, count, H5T_NATIVE_DOUBLE, values));
    const hid_t column = H5Dopen2(bins, query->name, H5P_DEFAULT);
    if (!is_divisive(columns->group, column, query->name))
        for (uint64_t i = 0; i < count; i++) values[i] = 1 / values[i];
    gil_h5_close(column);
    for (uint64_t i = count; span->bins && i-- > 0;) { /* To their own bins, which lie no earlier. */
        const double value = values[i];
        values[i] = NAN;
        values[gil_span_bin(span, i)] = value;
    }
    return GILOOP_OK;
}

static giloop_status cooler_weights(giloop_context *ctx, const giloop_matrix *matrix, const gil_vector_query *query)
{
    const gil_cooler *cooler = matrix->state;
    if (matrix->pixels_repeat)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "%s stores no weights for its cells pooled", matrix->name);
    gil_cooler_group *stored = cooler->groups;
    while (stored->bin_bp != query->bin_bp) stored++;
    gil_h5_enter();
    giloop_status status = gil_cooler_open_columns(ctx, matrix, stored);
    const hid_t bins = H5Gopen2(stored->columns.group, "bins", H5P_DEFAULT);
    gil_cooler_span span = {0};
    if (status == GILOOP_OK) status = read_weights(ctx, matrix, &stored->columns, bins, query, &span);
    free(span.bins);
    gil_h5_close(bins);
    gil_h5_leave();
    return status;
}

static giloop_status read_chrom_names(giloop_context *ctx, giloop_matrix *matrix, const gil_h5_column *column,
                                      const int64_t *lengths)
{
    const hid_t stored = H5Dget_type(column->dataset);
    const bool is_variable = H5Tis_variable_str(stored) > 0;
    const size_t size = is_variable ? sizeof(char *) : GIL_MIN(column->element_size, (size_t)MOST_NAME_BYTES) + 1;
    const hid_t type = gil_h5_string_type(stored, is_variable ? H5T_VARIABLE : size);
    gil_h5_close(stored);
    void *names = gil_calloc(ctx, column->length, size);
    giloop_status status = names ? gil_h5_column_read(ctx, column, 0, column->length, type, names) : GILOOP_ERR_MEMORY;
    for (uint64_t i = 0; names && i < column->length; i++) {
        char *name = is_variable ? ((char **)names)[i] : (char *)names + i * size;
        if (status == GILOOP_OK) status = gil_chroms_add(ctx, &matrix->chroms, name ? name : "", lengths[i]);
        if (is_variable) H5free_memory(name);
    }
    free(names);
    gil_h5_close(type);
    return status;
}

static giloop_status read_chroms(giloop_context *ctx, giloop_matrix *matrix, hid_t group)
{
    gil_h5_column names;
    int64_t *lengths = NULL;
    giloop_status status;
    GIL_TRY(gil_h5_column_open(ctx, matrix->name, group, "chroms/name", &names));
    if (names.length > GIL_MAX_CHROMS)
        GIL_TRY(gil_fail(ctx, GILOOP_ERR_LIMIT, "%s has more chromosomes than the limit of %d", matrix->name,
                         GIL_MAX_CHROMS));
    GIL_TRY(GIL_NEW(ctx, lengths, names.length));
    GIL_TRY(read_column(ctx, matrix, group, "chroms/length", 0, names.length, H5T_NATIVE_INT64, lengths));
    status = read_chrom_names(ctx, matrix, &names, lengths);
done:
    free(lengths);
    gil_h5_close(names.dataset);
    return status;
}

static bool has(hid_t group, const char *name)
{
    return H5Lexists(group, name, H5P_DEFAULT) > 0;
}

static bool is_matrix(hid_t group)
{
    return has(group, "chroms") && has(group, "bins") && has(group, "pixels") && has(group, "indexes");
}

static bool fits_in_one_bin(hid_t group)
{
    double bins, chroms;
    return gil_h5_number(group, "nbins", &bins) && gil_h5_number(group, "nchroms", &chroms) && bins == chroms;
}

/* cooler calls its bins variable where each chromosome has only one; in an .mcool the group's name then tells. */
static bool find_bin_size(const giloop_context *ctx, hid_t group, const char *path, double *bin_bp)
{
    static const char FOLDER[] = "resolutions/";
    char word[WORD_SIZE];
    const char *level = strstr(path, FOLDER);
    return gil_h5_number(group, "bin-size", bin_bp) ||
           (gil_h5_text(group, "bin-size", word, sizeof word) && gil_parse_real(ctx, word, bin_bp)) ||
           (level && fits_in_one_bin(group) && gil_parse_real(ctx, level + strlen(FOLDER), bin_bp));
}

static giloop_status add_group(giloop_context *ctx, giloop_matrix *matrix, hid_t group, const char *path)
{
    gil_cooler *cooler = matrix->state;
    double bin_bp = 0;
    if (!find_bin_size(ctx, group, path, &bin_bp))
        return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s has bins of variable size; bin its contacts at one fixed size",
                        matrix->name);
    GIL_CHECK(gil_matrix_add_resolution(ctx, matrix, fabs(bin_bp) < 0x1p53 ? (int64_t)bin_bp : 0));
    if (!cooler->group_count) GIL_CHECK(read_chroms(ctx, matrix, group));
    GIL_CHECK(GIL_RESERVE(ctx, cooler->groups, cooler->group_capacity, cooler->group_count + 1));
    gil_cooler_group *added = &cooler->groups[cooler->group_count];
    char mode[WORD_SIZE];
    *added = (gil_cooler_group){.bin_bp = (uint32_t)bin_bp};
    added->is_square = gil_h5_text(group, "storage-mode", mode, sizeof mode) && strcmp(mode, "square") == 0;
    GIL_CHECK(GIL_COPY_TEXT(ctx, added->path, path));
    cooler->group_count++;
    return GILOOP_OK;
}

typedef struct {
    giloop_context *ctx;
    giloop_matrix *matrix;
    const char *parent;
    gil_name_list paths;
    giloop_status status;
} search;

static herr_t add_child(hid_t parent, const char *name, const H5L_info_t *, void *user)
{
    search *s = user;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", strcmp(s->parent, "/") == 0 ? "" : s->parent, name);
    const hid_t group = H5Gopen2(parent, name, H5P_DEFAULT);
    if (is_matrix(group)) {
        s->status = add_group(s->ctx, s->matrix, group, path);
        gil_name_list_add(&s->paths, path);
    }
    gil_h5_close(group);
    return s->status != GILOOP_OK;
}

/* The matrices one level below `group`, or below its "resolutions" or "cells". */
static giloop_status add_children(giloop_context *ctx, giloop_matrix *matrix, hid_t group, const char *path, bool pool)
{
    const char *folder = has(group, "resolutions") ? "resolutions" : has(group, "cells") ? "cells" : NULL;
    char parent[PATH_SIZE];
    snprintf(parent, sizeof parent, "%s%s%s", path, folder && path[strlen(path) - 1] != '/' ? "/" : "",
             folder ? folder : "");
    search s = {.ctx = ctx, .matrix = matrix, .parent = parent};
    H5Literate_by_name(group, folder ? folder : ".", H5_INDEX_NAME, H5_ITER_INC, NULL, add_child, &s, H5P_DEFAULT);
    GIL_CHECK(s.status);
    const size_t count = ((const gil_cooler *)matrix->state)->group_count;
    if (!count && has(group, "matrix") && has(group, "intervals"))
        return gil_fail(ctx, GILOOP_ERR_UNSUPPORTED,
                        "%s is in HiCExplorer's h5 format; convert it with hicConvertFormat --inputFormat h5 "
                        "--outputFormat cool",
                        matrix->name);
    if (!count) return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is an HDF5 file, but holds no cooler matrix", matrix->name);
    matrix->pixels_repeat = count > matrix->resolution_count;
    if (matrix->pixels_repeat && !(pool && matrix->resolution_count == 1))
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT,
                        "%s holds %zu matrices; set the option pool to add them up, or name one after \"::\": %s",
                        matrix->name, count, s.paths.text);
    return GILOOP_OK;
}

static giloop_status find_matrices(giloop_context *ctx, giloop_matrix *matrix, const char *path, bool pool)
{
    const gil_cooler *cooler = matrix->state;
    if (cooler->file < 0) {
        GIL_CHECK(gil_h5_blame_surroundings(ctx, matrix->name));
        return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is truncated or damaged: HDF5 cannot open it", matrix->name);
    }
    const hid_t group = H5Gopen2(cooler->file, path, H5P_DEFAULT);
    const giloop_status status =
        group < 0          ? gil_fail(ctx, GILOOP_ERR_MISMATCH, "%s: the file has no group %s", matrix->name, path)
        : is_matrix(group) ? add_group(ctx, matrix, group, path)
                           : add_children(ctx, matrix, group, path, pool);
    gil_h5_close(group);
    return status;
}

static const gil_reader READER = {
    .has_trans = true, .scan = gil_cooler_scan, .weights = cooler_weights, .close = close_cooler};

giloop_status gil_cooler_open(giloop_context *ctx, const char *path, const char *group, const gil_settings *settings,
                              giloop_matrix *matrix)
{
    gil_cooler *cooler;
    GIL_CHECK(GIL_NEW(ctx, cooler, 1));
    matrix->reader = &READER;
    matrix->state = cooler;
    matrix->lengths_are_exact = true;
    snprintf(matrix->format, sizeof matrix->format, "cooler");
    gil_h5_enter();
    cooler->file = H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT);
    const giloop_status status = find_matrices(ctx, matrix, *group ? group : "/", settings->pool);
    gil_h5_leave();
    return status;
}
