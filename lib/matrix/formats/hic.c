/* Juicer .hic, versions 6 to 9: the header, the master index, and the stored vectors. */
#include "matrix/formats/hic.h"

#include "core/random.h"
#include "core/sort.h"

#include <stdio.h>
#include <strings.h>

enum { OLDEST_VERSION = 6, NEWEST_VERSION = 9, WORD_SIZE = 64, NAME_SIZE = 1024, LEAST_ENTRY_BYTES = 16 };

static void close_hic(void *state)
{
    gil_hic *hic = state;
    gil_source_close(&hic->source);
    for (size_t i = 0; i < hic->entry_count; i++) gil_hic_forget_indexes(&hic->entries[i]);
    free(hic->entries);
    free(hic);
}

static void read_attributes(gil_cursor *in, gil_hic *hic)
{
    hic->depth_base = 2;
    for (uint64_t left = gil_cursor_count(in, 4, 2); left && !in->status; left--) {
        char key[WORD_SIZE], value[WORD_SIZE];
        double base;
        gil_cursor_text(in, key, sizeof key);
        gil_cursor_text(in, value, sizeof value);
        if (strcmp(key, "v9-depth-base") == 0 && gil_parse_real(in->ctx, value, &base) && (base > 1 || base < 0))
            hic->depth_base = base;
    }
}

static giloop_status read_chroms(gil_cursor *in, gil_hic *hic, giloop_matrix *matrix)
{
    hic->all_index = INT64_MAX;
    const uint64_t count = gil_cursor_count(in, 4, 1 + hic->length_size);
    for (uint64_t i = 0; i < count; i++) {
        char name[NAME_SIZE];
        gil_cursor_text(in, name, sizeof name);
        const int64_t length = gil_cursor_whole(in, hic->length_size);
        GIL_CHECK(in->status);
        if (strcasecmp(name, "all") == 0 && hic->all_index == INT64_MAX)
            hic->all_index = (int64_t)i;
        else
            GIL_CHECK(gil_chroms_add(in->ctx, &matrix->chroms, name, length));
    }
    return in->status;
}

static giloop_status read_resolutions(gil_cursor *in, giloop_matrix *matrix)
{
    for (uint64_t left = gil_cursor_count(in, 4, 4); left; left--) {
        const int64_t bin_bp = gil_cursor_whole(in, 4);
        GIL_CHECK(in->status);
        GIL_CHECK(gil_matrix_add_resolution(in->ctx, matrix, bin_bp));
    }
    if (in->status || matrix->resolution_count) return in->status;
    return gil_fail(in->ctx, GILOOP_ERR_FORMAT,
                    "%s has no resolution in bp; bins of restriction fragments are not read", matrix->name);
}

/* The matrix's number for a chromosome of the file; -1 for "All". */
static int64_t chrom_of(const gil_hic *hic, int64_t index)
{
    return index == hic->all_index ? -1 : index - (index > hic->all_index);
}

static int compare_entries(const void *first, const void *second)
{
    const gil_hic_entry *a = first, *b = second;
    return a->chrom != b->chrom ? GIL_ORDER(a->chrom, b->chrom) : GIL_ORDER(a->other, b->other);
}

static giloop_status read_master_index(gil_cursor *in, gil_hic *hic, const giloop_matrix *matrix)
{
    size_t capacity = 0;
    gil_cursor_whole(in, hic->length_size);
    for (uint64_t left = gil_cursor_count(in, 4, LEAST_ENTRY_BYTES); left; left--) {
        char key[WORD_SIZE], *rest;
        const int64_t first = strtoll(gil_cursor_text(in, key, sizeof key), &rest, 10);
        const int64_t second = *rest == '_' ? strtoll(rest + 1, &rest, 10) : -1;
        const uint64_t position = (uint64_t)gil_cursor_whole(in, 8);
        gil_cursor_whole(in, 4);
        GIL_CHECK(in->status);
        if (*rest || first < 0 || second < 0 || chrom_of(hic, GIL_MAX(first, second)) >= matrix->chroms.count)
            return gil_fail(in->ctx, GILOOP_ERR_FORMAT, "%s is damaged: its index names no pair of its chromosomes",
                            matrix->name);
        const int64_t chrom = chrom_of(hic, first), other = chrom_of(hic, second);
        if (chrom < 0 || other < chrom) continue;
        GIL_CHECK(GIL_RESERVE(in->ctx, hic->entries, capacity, hic->entry_count + 1));
        hic->entries[hic->entry_count++] = (gil_hic_entry){(uint32_t)chrom, (uint32_t)other, position, NULL};
    }
    if (hic->entry_count) qsort(hic->entries, hic->entry_count, sizeof *hic->entries, compare_entries);
    hic->expected_position = in->position;
    return in->status;
}

/* Reads or skips one expected vector. It is for all chromosomes, each with a factor, and its last value goes on. */
static void read_expected(gil_cursor *in, const giloop_matrix *matrix, const gil_vector_query *wanted)
{
    const gil_hic *hic = matrix->state;
    const uint64_t count = gil_cursor_count(in, hic->length_size, hic->real_size), start = in->position;
    const uint64_t bins =
        wanted ? (uint64_t)gil_bins_in(matrix->chroms.items[wanted->chrom].length, wanted->bin_bp) : 0;
    for (uint64_t d = 0; count && d < bins; d++)
        wanted->values[d] = d < count ? gil_cursor_real(in, hic->real_size) : wanted->values[d - 1];
    in->position = start + count * hic->real_size;
    for (uint64_t left = gil_cursor_count(in, 4, 4 + hic->real_size); left && !in->status; left--) {
        const int64_t chrom = chrom_of(hic, gil_cursor_whole(in, 4));
        const double factor = gil_cursor_real(in, hic->real_size);
        for (uint64_t d = 0; wanted && chrom == wanted->chrom && d < bins; d++) wanted->values[d] /= factor;
    }
}

static bool is_wanted_bin(gil_cursor *in, const gil_vector_query *query)
{
    char unit[WORD_SIZE];
    const bool is_bp = strcmp(gil_cursor_text(in, unit, sizeof unit), "BP") == 0;
    return gil_cursor_whole(in, 4) == (query ? (int64_t)query->bin_bp : -1) && is_bp && query;
}

/* The count of a part of the footer. A file without normalisations may just end. */
static uint64_t optional_count(gil_cursor *in)
{
    return in->position == in->source->size ? 0 : gil_cursor_count(in, 4, 8);
}

/* Walks the raw and then the normalised expected vectors; whether `query`, which may be NULL, was among them. */
static bool walk_expected(gil_cursor *in, const giloop_matrix *matrix, const gil_vector_query *query)
{
    for (int is_normalised = 0; is_normalised < 2; is_normalised++)
        for (uint64_t left = optional_count(in); left && !in->status; left--) {
            char name[WORD_SIZE] = "";
            if (is_normalised) gil_cursor_text(in, name, sizeof name);
            const bool is_wanted = is_wanted_bin(in, query) && strcmp(name, query->name) == 0;
            read_expected(in, matrix, is_wanted ? query : NULL);
            if (is_wanted) return true;
        }
    return false;
}

static giloop_status hic_expected(giloop_context *ctx, const giloop_matrix *matrix, const gil_vector_query *query)
{
    const gil_hic *hic = matrix->state;
    gil_cursor in = {.ctx = ctx, .source = &hic->source, .position = hic->expected_position};
    if (walk_expected(&in, matrix, query) || in.status) return in.status;
    return gil_fail(ctx, GILOOP_ERR_MISMATCH, "%s stores no expected values for %s at %" PRIu32 " bp", matrix->name,
                    *query->name ? query->name : "raw counts", query->bin_bp);
}

static void read_weights(gil_cursor *in, const giloop_matrix *matrix, const gil_vector_query *query)
{
    const gil_hic *hic = matrix->state;
    const uint64_t count = gil_cursor_count(in, hic->length_size, hic->real_size);
    const uint64_t bins = (uint64_t)gil_bins_in(matrix->chroms.items[query->chrom].length, query->bin_bp);
    for (uint64_t i = 0; i < GIL_MIN(count, bins); i++) query->values[i] = gil_cursor_real(in, hic->real_size);
}

static giloop_status hic_weights(giloop_context *ctx, const giloop_matrix *matrix, const gil_vector_query *query)
{
    const gil_hic *hic = matrix->state;
    gil_cursor in = {.ctx = ctx, .source = &hic->source, .position = hic->expected_position};
    gil_name_list names = {0};
    bool is_known = false;
    walk_expected(&in, matrix, NULL);
    for (uint64_t left = optional_count(&in); left && !in.status; left--) {
        char name[WORD_SIZE];
        const bool is_named = strcmp(gil_cursor_text(&in, name, sizeof name), query->name) == 0;
        const int64_t chrom = chrom_of(hic, gil_cursor_whole(&in, 4));
        const bool is_wanted = is_wanted_bin(&in, query) && is_named && chrom == query->chrom;
        const uint64_t position = (uint64_t)gil_cursor_whole(&in, 8);
        gil_cursor_whole(&in, hic->length_size);
        gil_name_list_add(&names, name);
        is_known |= is_named;
        if (!is_wanted) continue;
        in.position = position;
        read_weights(&in, matrix, query);
        break;
    }
    return is_known || in.status ? in.status : gil_fail_weights(ctx, matrix, query->name, &names);
}

static const gil_reader READER = {
    .has_trans = true, .scan = gil_hic_scan, .weights = hic_weights, .expected = hic_expected, .close = close_hic};

giloop_status gil_hic_open(giloop_context *ctx, gil_source source, giloop_matrix *matrix)
{
    gil_hic *hic;
    if (GIL_NEW(ctx, hic, 1) != GILOOP_OK) {
        gil_source_close(&source);
        return GILOOP_ERR_MEMORY;
    }
    hic->source = source;
    matrix->reader = &READER;
    matrix->state = hic;
    matrix->lengths_are_exact = true;
    matrix->calls_host = source.read != NULL;

    gil_cursor in = {.ctx = ctx, .source = &hic->source};
    char word[WORD_SIZE];
    const int64_t magic = gil_cursor_whole(&in, 4);
    hic->version = (int32_t)gil_cursor_whole(&in, 4);
    GIL_CHECK(in.status);
    if (memcmp(&magic, "HIC", 4) != 0) return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is no .hic file", matrix->name);
    if (hic->version < OLDEST_VERSION || hic->version > NEWEST_VERSION)
        return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is .hic version %" PRId32 "; versions %d to %d are read",
                        matrix->name, hic->version, OLDEST_VERSION, NEWEST_VERSION);
    snprintf(matrix->format, sizeof matrix->format, "hic version %" PRId32, hic->version);
    hic->length_size = hic->version < 9 ? 4 : 8;
    hic->real_size = hic->version < 9 ? 8 : 4;

    const uint64_t footer = (uint64_t)gil_cursor_whole(&in, 8);
    gil_cursor_text(&in, word, sizeof word); /* The genome's name. */
    if (hic->version >= 9) in.position += 16;
    read_attributes(&in, hic);
    GIL_CHECK(read_chroms(&in, hic, matrix));
    GIL_CHECK(read_resolutions(&in, matrix));
    if (footer < in.position)
        return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is damaged or was never finished: it has no index", matrix->name);
    in.position = footer;
    GIL_CHECK(read_master_index(&in, hic, matrix));
    /* Where each matrix lies depends on how all before it were compressed. */
    matrix->signature = gil_random_stream(footer, source.size).state;
    for (size_t i = 0; i < hic->entry_count; i++)
        matrix->signature = gil_random_stream(matrix->signature, hic->entries[i].position).state;
    return GILOOP_OK;
}
