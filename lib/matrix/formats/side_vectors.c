/* The vectors that Rao et al. 2014 keep beside NAME.RAWobserved, one value a line: NAME.KRnorm, NAME.KRexpected, and
 * the same for VC and SQRTVC. Weights are divisors. */
#include "matrix/formats/formats.h"

#include <limits.h>

static giloop_status read_values(giloop_context *ctx, gil_text *text, double *values, uint32_t most, uint32_t *count)
{
    for (*count = 0; *count < most; ++*count) {
        GIL_CHECK(gil_text_row(ctx, text));
        if (!text->field_count) break;
        if (text->field_count > 1 || !gil_parse_real(ctx, text->fields[0], &values[*count]))
            return gil_text_fail(ctx, text, "this is not one number");
    }
    return *count ? GILOOP_OK : gil_fail(ctx, GILOOP_ERR_FORMAT, "%s holds no numbers", text->path);
}

static giloop_status read_vector(giloop_context *ctx, const giloop_matrix *matrix, const gil_vector_query *query,
                                 bool is_expected)
{
    const char *suffix = strstr(matrix->name, ".RAWobserved");
    if (!suffix)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "%s stores no %s", matrix->name,
                        is_expected ? "expected values" : "weights");
    const char *name = !*query->name ? "RAW" : strcmp(query->name, "VC_SQRT") == 0 ? "SQRTVC" : query->name;
    char path[PATH_MAX];
    gil_format(ctx, path, sizeof path, "%.*s.%s%s", (int)(suffix - matrix->name), matrix->name, name,
               is_expected ? "expected" : "norm");
    const uint32_t bins = (uint32_t)gil_bins_in(matrix->chroms.items[query->chrom].length, query->bin_bp);
    uint32_t count = 0;
    gil_text text;
    giloop_status status = gil_text_open(ctx, path, &text);
    if (status == GILOOP_OK) status = read_values(ctx, &text, query->values, bins, &count);
    gil_text_close(&text);
    for (uint32_t d = count; status == GILOOP_OK && is_expected && d < bins; d++)
        query->values[d] = query->values[d - 1];
    return status;
}

giloop_status gil_side_weights(giloop_context *ctx, const giloop_matrix *matrix, const gil_vector_query *query)
{
    return read_vector(ctx, matrix, query, false);
}

giloop_status gil_side_expected(giloop_context *ctx, const giloop_matrix *matrix, const gil_vector_query *query)
{
    return read_vector(ctx, matrix, query, true);
}
