/* The sum of several maps, such as replicates. */
#include "matrix/matrix.h"

#include <stdio.h>

typedef struct {
    giloop_matrix **parts;
    uint32_t count;
} sum;

static void close_sum(void *state)
{
    sum *s = state;
    for (uint32_t i = 0; i < s->count; i++) giloop_matrix_free(s->parts[i]);
    free(s->parts);
    free(s);
}

static giloop_status scan_sum(giloop_context *ctx, const giloop_matrix *matrix, gil_query *query)
{
    const sum *s = matrix->state;
    for (uint32_t i = 0; i < s->count; i++) {
        const int32_t chrom = gil_chroms_find(&s->parts[i]->chroms, matrix->chroms.items[query->chrom].name);
        if (chrom < 0) continue;
        gil_query own = *query;
        own.chrom = (uint32_t)chrom;
        GIL_CHECK(gil_matrix_scan(ctx, s->parts[i], &own));
        query->past_end = own.past_end;
    }
    return GILOOP_OK;
}

static const gil_reader READER = {.scan = scan_sum, .close = close_sum};

static giloop_status add_chroms(giloop_context *ctx, giloop_matrix *matrix, const giloop_matrix *part)
{
    matrix->lengths_are_exact &= part->lengths_are_exact;
    for (uint32_t k = 0; k < part->chroms.count; k++) {
        const gil_chrom *own = &part->chroms.items[k];
        uint32_t index;
        GIL_CHECK(gil_chroms_intern(ctx, &matrix->chroms, own->name, &index));
        int64_t *length = &matrix->chroms.items[index].length;
        if (matrix->lengths_are_exact && *length && *length != own->length)
            return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                            "chromosome %s has length %" PRId64 " in %s but %" PRId64
                            " before; are the assemblies the same?",
                            own->name, own->length, part->name, *length);
        *length = GIL_MAX(*length, own->length);
    }
    return GILOOP_OK;
}

static giloop_status add_shared_resolutions(giloop_context *ctx, giloop_matrix *matrix, const sum *s)
{
    for (uint32_t i = 0; i < s->count; i++)
        for (uint32_t r = 0; r < s->parts[i]->resolution_count; r++) {
            const uint32_t bin_bp = s->parts[i]->resolutions[r];
            bool is_shared = true;
            for (uint32_t k = 0; k < s->count; k++) is_shared &= gil_matrix_offers(s->parts[k], bin_bp);
            if (is_shared) GIL_CHECK(gil_matrix_add_resolution(ctx, matrix, bin_bp));
        }
    if (s->parts[0]->asked_bin) GIL_CHECK(gil_matrix_add_resolution(ctx, matrix, s->parts[0]->asked_bin));
    if (matrix->resolution_count) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                    "the maps share no resolution; set the option resolution to a multiple of each");
}

giloop_status giloop_matrix_open_sum(giloop_context *ctx, const char *const *paths, uint32_t count,
                                     const giloop_options *opts, giloop_matrix **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, paths, out);
    const gil_settings *settings = GIL_SETTINGS(opts);
    for (uint32_t i = 0; i < GIL_MAX(count, 1); i++)
        if (!count || !paths[i]) return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "paths is empty or holds NULL");
    if (count == 1) return gil_matrix_open(ctx, paths[0], settings, out);
    giloop_matrix *matrix = NULL;
    sum *s;
    giloop_status status;
    GIL_TRY(gil_matrix_new(ctx, "the sum of the maps", &matrix));
    GIL_TRY(GIL_NEW(ctx, s, 1));
    matrix->reader = &READER;
    matrix->state = s;
    matrix->lengths_are_exact = matrix->pixels_repeat = true;
    snprintf(matrix->format, sizeof matrix->format, "sum of %" PRIu32 " maps", count);
    GIL_TRY(GIL_NEW(ctx, s->parts, count));
    s->count = count;
    for (uint32_t i = 0; i < count; i++) {
        GIL_TRY(gil_matrix_open(ctx, paths[i], settings, &s->parts[i]));
        GIL_TRY(add_chroms(ctx, matrix, s->parts[i]));
    }
    status = add_shared_resolutions(ctx, matrix, s);
done:
    return gil_matrix_finish(ctx, matrix, settings, status, out);
}
