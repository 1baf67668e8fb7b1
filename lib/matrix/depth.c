#include "matrix/depth.h"

#include "core/memory.h"
#include "core/sort.h"
#include "matrix/estimates.h"
#include "matrix/matrix.h"

enum { FINEST_BP = 10000, COARSEST_BP = 25000, REACH_BP = 1000000, MAIN_PARTS = 8, MOST_CHROMS = 100 };
static const double ENOUGH_CONTACTS = 1e5;

typedef struct {
    int64_t order;
    uint32_t chrom;
} candidate;

static int by_order(const void *first, const void *second)
{
    return GIL_ORDER(((const candidate *)first)->order, ((const candidate *)second)->order);
}

/* The main chromosomes from the shortest up, and then the others from the longest down. */
static giloop_status list_candidates(giloop_context *ctx, const gil_chroms *chroms, candidate *list)
{
    int64_t longest = 0;
    for (uint32_t i = 0; i < chroms->count; i++) longest = GIL_MAX(longest, chroms->items[i].length);
    for (uint32_t i = 0; i < chroms->count; i++) {
        const int64_t length = chroms->items[i].length;
        list[i] = (candidate){length >= longest / MAIN_PARTS ? length : 2 * longest - length, i};
    }
    return gil_sort(ctx, list, chroms->count, sizeof *list, by_order);
}

static uint32_t cheapest_bin(const giloop_matrix *matrix)
{
    uint32_t stored = matrix->resolutions[0];
    for (uint32_t i = 0; i < matrix->resolution_count; i++)
        if (matrix->resolutions[i] <= COARSEST_BP) stored = matrix->resolutions[i];
    return (uint32_t)gil_bins_in(FINEST_BP, stored) * stored;
}

typedef struct {
    double contacts, weighted_depth;
} sums;

static giloop_status add_chrom(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom, sums *total)
{
    const uint32_t bin_bp = cheapest_bin(matrix);
    gil_band band;
    uint32_t captured_bins;
    giloop_status status;
    GIL_TRY(gil_band_read_plain(ctx, matrix, chrom, bin_bp, REACH_BP / bin_bp + 2, &band));
    GIL_TRY(gil_band_keep_captured(ctx, &band, &captured_bins));
    GIL_TRY(gil_band_fit(ctx, &band));
    for (uint32_t bin = 0; bin < band.bins; bin++) {
        const double contacts = gil_bin_is_usable(&band, bin) ? band.depth * bin_bp / 1e6 : 0;
        total->contacts += contacts;
        total->weighted_depth += contacts * band.depth;
    }
done:
    gil_band_free(&band);
    return status;
}

giloop_status gil_matrix_depth(giloop_context *ctx, const giloop_matrix *matrix, double ample, double *cis_pairs)
{
    candidate *list;
    sums total = {0};
    giloop_status status;
    *cis_pairs = 0;
    GIL_TRY(GIL_NEW(ctx, list, matrix->chroms.count));
    GIL_TRY(list_candidates(ctx, &matrix->chroms, list));
    for (uint32_t i = 0; i < GIL_MIN(matrix->chroms.count, (uint32_t)MOST_CHROMS); i++) {
        GIL_TRY(add_chrom(ctx, matrix, list[i].chrom, &total));
        if (total.contacts > 0) *cis_pairs = gil_depth_as_cis_pairs(total.weighted_depth / total.contacts);
        if (total.contacts >= ENOUGH_CONTACTS && *cis_pairs >= ample) break;
    }
done:
    free(list);
    return status;
}

double gil_matrix_usual_length(const giloop_matrix *matrix)
{
    double sum = 0, squares = 0;
    for (uint32_t i = 0; i < matrix->chroms.count; i++) {
        const double length = (double)matrix->chroms.items[i].length;
        sum += length;
        squares += length * length;
    }
    return squares / sum;
}
