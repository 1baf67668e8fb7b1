#include "learn/holdout.h"

/* By position, so that every map of one genome holds out the same stretches. */
enum { HELD_OUT_BP = 5000000, HELD_OUT_PERIOD = 10, HELD_OUT_PHASE = 5 };

giloop_status gil_holdout_read(giloop_context *ctx, const gil_settings *settings, gil_holdout *holdout)
{
    holdout->is_by_position = !*settings->validation;
    if (gil_is(settings->validation, "none")) return GILOOP_OK;
    return gil_intervals_parse(ctx, settings->validation, &holdout->regions);
}

void gil_holdout_assign(const gil_holdout *holdout, const gil_selection *selection, uint32_t chrom,
                        const gil_band *band, uint8_t *uses)
{
    const char *name = gil_matrix_chroms(selection->matrix)->items[chrom].name;
    size_t chosen_count, held_count;
    const gil_interval *chosen = gil_selection_on(selection, chrom, &chosen_count);
    const gil_interval *held = gil_intervals_on(&holdout->regions, name, &held_count);
    const bool is_short =
        holdout->splits_short && (int64_t)band->bins * band->bin_bp < (int64_t)(HELD_OUT_PHASE + 1) * HELD_OUT_BP;
    gil_mark_bins(band, chosen, chosen_count, GIL_TRAINS, uses);
    for (int64_t bin = 0; bin < band->bins; bin++) {
        const int64_t start = bin * band->bin_bp;
        bool is_held = holdout->is_by_position && start / HELD_OUT_BP % HELD_OUT_PERIOD == HELD_OUT_PHASE;
        if (holdout->is_by_position && is_short) is_held = bin * HELD_OUT_PERIOD / band->bins == HELD_OUT_PHASE;
        for (size_t i = 0; i < held_count; i++) is_held |= start < held[i].end && start + band->bin_bp > held[i].start;
        if (is_held && uses[bin]) uses[bin] = GIL_VALIDATES;
    }
}
