#include "analysis/agreement.h"

#include "matrix/matrix.h"

static giloop_status require_same_lengths(giloop_context *ctx, const giloop_matrix *earlier, const giloop_matrix *map)
{
    for (const gil_chrom *chrom = map->chroms.items; chrom < map->chroms.items + map->chroms.count; chrom++) {
        const int32_t other = gil_chroms_find(&earlier->chroms, chrom->name);
        if (other >= 0 && earlier->chroms.items[other].length != chrom->length)
            return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                            "%s is %" PRId64 " bp long in %s but %" PRId64
                            " in an earlier map; are the assemblies the same?",
                            chrom->name, chrom->length, map->name, earlier->chroms.items[other].length);
    }
    return GILOOP_OK;
}

giloop_status gil_require_one_assembly(giloop_context *ctx, const giloop_matrix *const *maps, uint32_t count)
{
    const giloop_matrix *reference = NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (!maps || !maps[i]) return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "maps holds NULL");
        if (!maps[i]->lengths_are_exact) continue;
        if (reference) GIL_CHECK(require_same_lengths(ctx, reference, maps[i]));
        if (!reference) reference = maps[i];
    }
    return GILOOP_OK;
}

giloop_status gil_choose_shared_bin(giloop_context *ctx, const gil_bin_range *range, const giloop_matrix *const *maps,
                                    uint32_t count, uint32_t asked, uint32_t *bin_bp)
{
    for (uint32_t i = 0; i < count; i++) {
        GIL_CHECK(gil_choose_bin(ctx, range, maps[i], asked, bin_bp));
        bool is_shared = true;
        for (uint32_t k = 0; k < count; k++) is_shared &= gil_matrix_offers(maps[k], *bin_bp);
        if (is_shared) return GILOOP_OK;
    }
    return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                    "the maps share no resolution; set the option resolution to a multiple of each");
}

giloop_status gil_no_shared_chrom(giloop_context *ctx, const char *what, const gil_chroms *theirs,
                                  const gil_chroms *wanted)
{
    char present[GIL_MESSAGE_SIZE / 4], missing[GIL_MESSAGE_SIZE / 4];
    return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the %s have no row on %s; they are on %s", what,
                    gil_chroms_summary(wanted, missing, sizeof missing),
                    gil_chroms_summary(theirs, present, sizeof present));
}
