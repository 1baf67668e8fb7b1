#include "matrix/bin_choice.h"

#include <string.h>

static bool takes(const gil_bin_range *range, double bin_bp)
{
    return bin_bp >= range->finest_bp && bin_bp <= range->coarsest_bp;
}

uint32_t gil_best_bin_on_offer(const gil_bin_range *range, const giloop_matrix *matrix, bool coarsens)
{
    size_t count;
    const uint32_t *stored = gil_matrix_resolutions(matrix, &count);
    const double ideal = fmin(fmax(range->ideal_bp, range->finest_bp), range->coarsest_bp);
    double best = 0;
    for (size_t i = 0; i < count; i++)
        for (int rounded_up = 0; rounded_up < 2; rounded_up++) {
            const double size = (coarsens ? floor(ideal / stored[i]) + rounded_up : 1) * stored[i];
            if (takes(range, size) && (best == 0 || fabs(log(size / ideal)) < fabs(log(best / ideal)))) best = size;
        }
    return (uint32_t)best;
}

giloop_status gil_choose_bin(giloop_context *ctx, const gil_bin_range *range, const giloop_matrix *matrix,
                             uint32_t asked, uint32_t *bin_bp)
{
    size_t count;
    const uint32_t *stored = gil_matrix_resolutions(matrix, &count);
    if (!asked) asked = gil_matrix_asked_bin(matrix);
    *bin_bp = asked ? asked : gil_best_bin_on_offer(range, matrix, true);
    if (takes(range, *bin_bp)) return gil_matrix_require_bin(ctx, matrix, *bin_bp);

    char sizes[64];
    gil_format(ctx, sizes, sizeof sizes, "%.0f to %.0f", range->finest_bp, range->coarsest_bp);
    if (range->finest_bp == range->coarsest_bp) sizes[strcspn(sizes, " ")] = '\0';
    return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the model takes a resolution of %s bp, and %s %" PRIu32 " bp", sizes,
                    asked ? "not" : "the map's finest is", asked ? asked : stored[0]);
}
