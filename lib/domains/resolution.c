#include "domains/resolution.h"

#include "matrix/bin_choice.h"
#include "matrix/depth.h"
#include "matrix/matrix.h"

enum { FINEST_BP = 1000, COARSEST_BP = 50000 };
/* Flies, worms and yeasts have chromosomes up to this length, and no mammal's usual one is so short. */
enum { COMPACT_GENOME_BP = 35000000, COMPACT_NOMINAL_BP = 25000 };

/* Short chromosomes have short domains. A bin size suits chromosomes up to a length, from a depth that is given as the
 * cis pairs of a human genome. The first that suits is taken. */
static const struct {
    uint32_t bin_bp;
    double longest_bp, least_depth;
} SIZES[] = {{1000, 3e6, 3e9}, {2000, 3e6, 3e8}, {5000, COMPACT_GENOME_BP, 3e8}, {10000, INFINITY, 0}};
enum { COARSEST_SIZE = GIL_COUNT(SIZES) - 1 };

uint32_t gil_best_domain_bin(const giloop_matrix *matrix, double cis_pairs)
{
    const double length = gil_matrix_usual_length(matrix);
    size_t size = 0;
    while (length > SIZES[size].longest_bp || cis_pairs < SIZES[size].least_depth) size++;
    /* Stored weights exist only at stored bin sizes. */
    const gil_bin_range range = {FINEST_BP, COARSEST_BP, SIZES[size].bin_bp};
    return gil_best_bin_on_offer(&range, matrix, !*gil_matrix_reading(matrix).balance);
}

giloop_status gil_domain_bin(giloop_context *ctx, const giloop_matrix *matrix, uint32_t asked, uint32_t *bin_bp)
{
    if (!asked && !gil_matrix_asked_bin(matrix)) {
        double depth = 0;
        if (gil_best_domain_bin(matrix, 0) != gil_best_domain_bin(matrix, INFINITY))
            GIL_CHECK(gil_matrix_depth(ctx, matrix, 0, &depth));
        asked = gil_best_domain_bin(matrix, depth);
    }
    return gil_choose_bin(ctx, &(gil_bin_range){FINEST_BP, COARSEST_BP, SIZES[COARSEST_SIZE].bin_bp}, matrix, asked,
                          bin_bp);
}

uint32_t gil_nominal_bin(const giloop_matrix *matrix, uint32_t bin_bp)
{
    const bool is_compact = gil_matrix_usual_length(matrix) <= COMPACT_GENOME_BP;
    return GIL_MAX(bin_bp, (uint32_t)(is_compact ? COMPACT_NOMINAL_BP : GIL_FINEST_NOMINAL_BP));
}

int64_t gil_domain_resolution(const giloop_matrix *matrix, const gil_settings *settings)
{
    const uint32_t asked = (uint32_t)gil_or(settings->resolution, gil_matrix_asked_bin(matrix));
    return gil_or(settings->domain_resolution, asked ? gil_bins_in(GIL_FINEST_NOMINAL_BP, asked) * asked : -1);
}
