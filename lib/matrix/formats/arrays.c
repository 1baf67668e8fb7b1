/* A map from the host's arrays. */
#include "matrix/formats/store.h"

enum { POLL_PIXELS = 1 << 20 };

giloop_status giloop_matrix_from_arrays(giloop_context *ctx, uint32_t chrom_count, const char *const *names,
                                        const int64_t *lengths, uint32_t bin_bp, uint64_t count, const uint32_t *chroms,
                                        const uint32_t *rows, const uint32_t *columns, const double *values,
                                        const giloop_options *opts, giloop_matrix **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, names, lengths, out);
    if (count && !(rows && columns && values && (chroms || chrom_count == 1)))
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "one of chroms, rows, columns and values is NULL");
    if (!bin_bp) return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "bin_bp is 0");
    giloop_matrix *matrix = NULL;
    giloop_status status;
    GIL_TRY(gil_matrix_new(ctx, "the map", &matrix));
    matrix->lengths_are_exact = true;
    GIL_TRY(gil_store_begin(ctx, matrix, "arrays", bin_bp));
    for (uint32_t k = 0; k < chrom_count; k++)
        GIL_TRY(gil_chroms_add(ctx, &matrix->chroms, names[k] ? names[k] : "", lengths[k]));
    for (uint64_t i = 0; i < count; i++) {
        const uint32_t chrom = chroms ? chroms[i] : 0;
        if (chrom >= chrom_count || GIL_MAX(rows[i], columns[i]) >= gil_bins_in(lengths[chrom], bin_bp))
            GIL_TRY(gil_fail(ctx, GILOOP_ERR_ARGUMENT,
                             "pixel %" PRIu64 " lies outside its chromosome; bins are counted from 0 in each", i));
        if (i % POLL_PIXELS == 0) GIL_TRY(gil_poll(ctx));
        GIL_TRY(gil_store_add(ctx, matrix, chrom, rows[i], columns[i], values[i]));
    }
    status = gil_store_end(ctx, matrix);
done:
    return gil_matrix_finish(ctx, matrix, GIL_SETTINGS(opts), status, out);
}
