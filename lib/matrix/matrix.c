#include "matrix/matrix.h"

#include "core/options.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { COARSE_BATCH = 1024 };

giloop_status gil_matrix_new(giloop_context *ctx, const char *name, giloop_matrix **matrix)
{
    GIL_CHECK(GIL_NEW(ctx, *matrix, 1));
    return GIL_COPY_TEXT(ctx, (*matrix)->name, name);
}

void giloop_matrix_free(giloop_matrix *matrix)
{
    if (!matrix) return;
    if (matrix->state) matrix->reader->close(matrix->state);
    gil_chroms_free(&matrix->chroms);
    gil_intervals_free(&matrix->measured);
    gil_intervals_free(&matrix->blacklist);
    gil_settings_free(&matrix->opened_with);
    free(matrix->name);
    free(matrix);
}

giloop_status gil_matrix_add_resolution(giloop_context *ctx, giloop_matrix *matrix, int64_t bin_bp)
{
    if (bin_bp < 1 || bin_bp > GIL_MAX_BIN_BP)
        return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s has bins of %" PRId64 " bp, outside 1 to %d", matrix->name, bin_bp,
                        GIL_MAX_BIN_BP);
    uint32_t at = 0;
    while (at < matrix->resolution_count && matrix->resolutions[at] < bin_bp) at++;
    if (at < matrix->resolution_count && matrix->resolutions[at] == bin_bp) return GILOOP_OK;
    if (matrix->resolution_count == GIL_MAX_RESOLUTIONS)
        return gil_fail(ctx, GILOOP_ERR_LIMIT, "%s has more resolutions than the limit of %d", matrix->name,
                        GIL_MAX_RESOLUTIONS);
    for (uint32_t i = matrix->resolution_count++; i > at; i--) matrix->resolutions[i] = matrix->resolutions[i - 1];
    matrix->resolutions[at] = (uint32_t)bin_bp;
    return GILOOP_OK;
}

static giloop_status read_measured(giloop_context *ctx, giloop_matrix *matrix, const char *path)
{
    GIL_CHECK(gil_intervals_read(ctx, path, &matrix->measured));
    for (uint32_t i = 0; i < matrix->measured.chroms.count; i++)
        if (gil_chroms_find(&matrix->chroms, matrix->measured.chroms.items[i].name) >= 0) return GILOOP_OK;
    char names[GIL_MESSAGE_SIZE / 2];
    return gil_fail(ctx, GILOOP_ERR_MISMATCH, "%s has no region on a chromosome of the map, which has %s", path,
                    gil_chroms_summary(&matrix->chroms, names, sizeof names));
}

static giloop_status apply_options(giloop_context *ctx, giloop_matrix *matrix, const gil_settings *settings)
{
    if (!matrix->chroms.count)
        return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s holds no chromosome with cis contacts", matrix->name);
    matrix->asked_bin = gil_asked_bin(settings);
    if (matrix->asked_bin) GIL_CHECK(gil_matrix_require_bin(ctx, matrix, matrix->asked_bin));
    if (*settings->measured) GIL_CHECK(read_measured(ctx, matrix, settings->measured));
    if (*settings->blacklist) GIL_CHECK(gil_intervals_read(ctx, settings->blacklist, &matrix->blacklist));
    return gil_settings_copy(ctx, settings, &matrix->opened_with);
}

giloop_status gil_matrix_finish(giloop_context *ctx, giloop_matrix *matrix, const gil_settings *settings,
                                giloop_status status, giloop_matrix **out)
{
    if (status == GILOOP_OK) status = apply_options(ctx, matrix, settings);
    if (status == GILOOP_OK)
        *out = matrix;
    else
        giloop_matrix_free(matrix);
    return status;
}

giloop_status gil_matrix_select_like(giloop_context *ctx, giloop_matrix *matrix, const giloop_matrix *part)
{
    const gil_intervals *blacklist = &part->blacklist;
    GIL_CHECK(GIL_RESERVE(ctx, matrix->blacklist.items, matrix->blacklist.capacity, blacklist->count));
    for (uint32_t i = 0; i < blacklist->chroms.count; i++)
        GIL_CHECK(gil_chroms_add(ctx, &matrix->blacklist.chroms, blacklist->chroms.items[i].name, 0));
    for (size_t i = 0; i < blacklist->count; i++)
        matrix->blacklist.items[matrix->blacklist.count++] = blacklist->items[i];
    matrix->is_pool = true;
    gil_settings settings = part->opened_with;
    settings.thin = 1;
    settings.balance = "";
    return gil_settings_copy(ctx, &settings, &matrix->opened_with);
}

const char *giloop_matrix_format(const giloop_matrix *matrix)
{
    return matrix ? matrix->format : NULL;
}

uint32_t giloop_matrix_chrom_count(const giloop_matrix *matrix)
{
    return matrix ? matrix->chroms.count : 0;
}

const char *giloop_matrix_chrom_name(const giloop_matrix *matrix, uint32_t chrom)
{
    return chrom < giloop_matrix_chrom_count(matrix) ? matrix->chroms.items[chrom].name : NULL;
}

int64_t giloop_matrix_chrom_length(const giloop_matrix *matrix, uint32_t chrom)
{
    return chrom < giloop_matrix_chrom_count(matrix) ? matrix->chroms.items[chrom].length : 0;
}

giloop_status giloop_matrix_find_chrom(giloop_context *ctx, const giloop_matrix *matrix, const char *name,
                                       uint32_t *chrom)
{
    GIL_ENTER(ctx, matrix, name, chrom);
    return gil_chroms_require(ctx, &matrix->chroms, name, "the map", chrom);
}

uint32_t giloop_matrix_resolution_count(const giloop_matrix *matrix)
{
    return matrix ? matrix->resolution_count : 0;
}

uint32_t giloop_matrix_resolution(const giloop_matrix *matrix, uint32_t index)
{
    return index < giloop_matrix_resolution_count(matrix) ? matrix->resolutions[index] : 0;
}

uint32_t giloop_matrix_default_resolution(const giloop_matrix *matrix)
{
    return matrix && matrix->asked_bin ? matrix->asked_bin : giloop_matrix_resolution(matrix, 0);
}

const gil_chroms *gil_matrix_chroms(const giloop_matrix *matrix)
{
    return &matrix->chroms;
}

bool gil_matrix_lengths_are_exact(const giloop_matrix *matrix)
{
    return matrix->lengths_are_exact;
}

gil_reading gil_matrix_reading(const giloop_matrix *matrix)
{
    return (gil_reading){&matrix->measured,        matrix->opened_with.balance,
                         matrix->opened_with.thin, (uint64_t)matrix->opened_with.seed,
                         matrix->signature,        matrix->calls_host};
}

giloop_status gil_matrix_narrow(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom,
                                giloop_matrix **narrow)
{
    GIL_CHECK(GIL_NEW(ctx, *narrow, 1));
    **narrow = *matrix;
    (*narrow)->only = &matrix->chroms.items[chrom];
    return GILOOP_OK;
}

uint32_t gil_matrix_asked_bin(const giloop_matrix *matrix)
{
    return matrix->asked_bin;
}

const uint32_t *gil_matrix_resolutions(const giloop_matrix *matrix, size_t *count)
{
    *count = matrix->resolution_count;
    return matrix->resolutions;
}

uint32_t gil_matrix_stored_bin(const giloop_matrix *matrix, uint32_t bin_bp)
{
    for (uint32_t i = matrix->resolution_count; bin_bp && i-- > 0;)
        if (bin_bp % matrix->resolutions[i] == 0) return matrix->resolutions[i];
    return 0;
}

bool gil_matrix_offers(const giloop_matrix *matrix, uint32_t bin_bp)
{
    return gil_matrix_stored_bin(matrix, bin_bp) != 0;
}

giloop_status gil_matrix_require_bin(giloop_context *ctx, const giloop_matrix *matrix, uint32_t bin_bp)
{
    if (gil_matrix_offers(matrix, bin_bp)) return GILOOP_OK;
    char list[GIL_MESSAGE_SIZE / 2] = "";
    for (size_t i = 0, used = 0; i < matrix->resolution_count && used < sizeof list; i++)
        used += (size_t)snprintf(list + used, sizeof list - used, "%s%" PRIu32, i ? ", " : "", matrix->resolutions[i]);
    return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                    "%s cannot give a resolution of %" PRIu32 " bp; it stores %s bp, and gives multiples of that",
                    matrix->name, bin_bp, list);
}

giloop_status gil_matrix_bins(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, uint32_t bin_bp,
                              uint32_t *bins)
{
    if (chrom >= matrix->chroms.count)
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "there is no chromosome number %" PRIu32 "; the map has %" PRIu32,
                        chrom, matrix->chroms.count);
    const uint32_t stored = gil_matrix_stored_bin(matrix, bin_bp);
    if (!stored) return gil_matrix_require_bin(ctx, matrix, bin_bp);
    const gil_chrom *item = &matrix->chroms.items[chrom];
    if (gil_bins_in(item->length, stored) > GIL_MAX_BINS)
        return gil_fail(ctx, GILOOP_ERR_LIMIT, "chromosome %s has more bins of %" PRIu32 " bp than the limit of %d",
                        item->name, stored, GIL_MAX_BINS);
    *bins = (uint32_t)gil_bins_in(item->length, bin_bp);
    return GILOOP_OK;
}

typedef struct {
    const gil_query *query;
    uint32_t factor;
} coarsening;

static giloop_status coarsen(giloop_context *ctx, void *user, const gil_pixel *pixels, size_t count)
{
    const coarsening *c = user;
    gil_pixel batch[COARSE_BATCH];
    const double share =
        1.0 / c->factor; /* Of the middle of a bin, the product is as exact as a division, and faster. */
    for (size_t i = 0; i < count;) {
        size_t kept = 0;
        for (; i < count && kept < COARSE_BATCH; i++) {
            batch[kept] = (gil_pixel){(uint32_t)((pixels[i].row + 0.5) * share),
                                      (uint32_t)((pixels[i].column + 0.5) * share), pixels[i].value};
            kept += batch[kept].column - batch[kept].row < c->query->width;
        }
        GIL_CHECK(c->query->sink(ctx, c->query->user, batch, kept));
    }
    return GILOOP_OK;
}

giloop_status gil_matrix_scan(giloop_context *ctx, const giloop_matrix *matrix, gil_query *query)
{
    uint32_t bins;
    GIL_CHECK(gil_matrix_bins(ctx, matrix, query->chrom, query->bin_bp, &bins));
    const uint32_t stored = gil_matrix_stored_bin(matrix, query->bin_bp);
    if (stored == query->bin_bp) return matrix->reader->scan(ctx, matrix, query);
    if (!stored) return gil_matrix_require_bin(ctx, matrix, query->bin_bp);
    coarsening c = {query, query->bin_bp / stored};
    const uint32_t width = (uint32_t)GIL_MIN((uint64_t)query->width * c.factor, GIL_ALL_DIAGONALS);
    gil_query fine = {.chrom = query->chrom, .bin_bp = stored, .width = width, .sink = coarsen, .user = &c};
    fine.first_row = query->first_row * c.factor;
    fine.end_row = (uint32_t)GIL_MIN((uint64_t)query->end_row * c.factor, (uint64_t)GIL_MAX_BINS);
    GIL_CHECK(matrix->reader->scan(ctx, matrix, &fine));
    query->past_end += fine.past_end;
    return GILOOP_OK;
}

bool gil_matrix_pixels_repeat(const giloop_matrix *matrix, uint32_t bin_bp)
{
    return matrix->pixels_repeat || gil_matrix_stored_bin(matrix, bin_bp) != bin_bp;
}

giloop_status gil_matrix_collect(giloop_context *ctx, const giloop_matrix *matrix, gil_query *query, gil_pixels *list)
{
    query->sink = gil_pixels_append;
    query->user = list;
    GIL_CHECK(gil_matrix_scan(ctx, matrix, query));
    return gil_pixels_merge(ctx, list);
}

giloop_status gil_matrix_offsets(giloop_context *ctx, const giloop_matrix *matrix, uint32_t bin_bp, int64_t **offsets)
{
    GIL_CHECK(GIL_NEW(ctx, *offsets, (size_t)matrix->chroms.count + 1));
    for (uint32_t k = 0; k < matrix->chroms.count; k++) {
        uint32_t bins = 0;
        GIL_CHECK(gil_matrix_bins(ctx, matrix, k, bin_bp, &bins));
        (*offsets)[k + 1] = (*offsets)[k] + bins;
    }
    if ((*offsets)[matrix->chroms.count] <= GIL_MAX_BINS) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_LIMIT, "%s has more bins than the limit of %d", matrix->name, GIL_MAX_BINS);
}

static giloop_status read_vector(giloop_context *ctx, const giloop_matrix *matrix, const gil_vector_query *query,
                                 bool is_expected)
{
    const char *what = is_expected ? "expected values" : "weights";
    uint32_t bins = 0;
    GIL_CHECK(gil_matrix_bins(ctx, matrix, query->chrom, query->bin_bp, &bins));
    if (!(is_expected ? matrix->reader->expected : matrix->reader->weights))
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "%s stores no %s", matrix->name, what);
    if (gil_matrix_stored_bin(matrix, query->bin_bp) != query->bin_bp)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "%s stores no %s at %" PRIu32 " bp, which is made by coarsening",
                        matrix->name, what, query->bin_bp);
    for (uint32_t i = 0; i < bins; i++) query->values[i] = NAN;
    GIL_CHECK((is_expected ? matrix->reader->expected : matrix->reader->weights)(ctx, matrix, query));
    for (uint32_t i = 0; i < bins; i++)
        if (!(query->values[i] > 0 && isfinite(query->values[i]))) query->values[i] = NAN;
    return GILOOP_OK;
}

giloop_status gil_matrix_weights(giloop_context *ctx, const giloop_matrix *matrix, const gil_vector_query *query)
{
    return read_vector(ctx, matrix, query, false);
}

giloop_status gil_matrix_expected(giloop_context *ctx, const giloop_matrix *matrix, const gil_vector_query *query)
{
    return read_vector(ctx, matrix, query, true);
}
