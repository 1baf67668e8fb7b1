#include "loops/patches.h"

#include "core/memory.h"
#include "genome/labels.h"
#include "loops/held_out.h"
#include "loops/job.h"

/* The widest training tile. */
enum { DOTS_TRAINED_DIAGONALS = 208 };
static const double USUAL_UNLISTED = 0.75;

static void truncate_patches(giloop_patches *patches, size_t count)
{
    while (patches->count > count) {
        gil_labelled *item = &patches->items[--patches->count];
        gil_view_free(&item->view);
        gil_band_free(&item->shown);
        free(item->is_dot);
        free(item->is_loop);
        free(item->uses);
    }
}

void giloop_patches_free(giloop_patches *patches)
{
    if (!patches) return;
    truncate_patches(patches, 0);
    free(patches->items);
    free(patches->features);
    free(patches);
}

giloop_status giloop_patches_new(giloop_context *ctx, const giloop_model *model, giloop_patches **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, model, out);
    giloop_patches *patches = NULL;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, patches, 1));
    GIL_TRY(gil_loop_config_read(ctx, model, &patches->config));
    GIL_TRY(GIL_COPY_TEXT(ctx, patches->features, gil_model_text(model, "features")));
    *out = patches;
    patches = NULL;
done:
    giloop_patches_free(patches);
    return status;
}

uint64_t giloop_patches_label_count(const giloop_patches *patches, int32_t validation)
{
    uint64_t count = 0;
    for (size_t i = 0; patches && i < patches->count; i++)
        count += patches->items[i].label_counts[validation ? GIL_VALIDATES : GIL_TRAINS];
    return count;
}

uint64_t gil_patches_validating(const giloop_patches *patches, gil_target target)
{
    uint64_t count = 0;
    for (size_t i = 0; i < patches->count; i++) count += gil_validating_labels(&patches->items[i], target);
    return count;
}

typedef struct {
    gil_loop_source source;
    const giloop_labels *labels; /* May be NULL. */
    gil_target target;
    float unlisted;
    gil_holdout holdout;
    uint32_t weight;
} addition;

static void place_labels(const gil_pair *pairs, size_t count, gil_labelled *item)
{
    const gil_band *band = &item->view.band;
    for (size_t i = 0; i < count; i++) {
        const int64_t row = pairs[i].left / band->bin_bp, distance = pairs[i].right / band->bin_bp - row;
        if (row < band->bins && distance < band->width) item->is_loop[row * band->width + distance] = 1;
    }
    for (size_t row = 0; row < band->bins; row++)
        for (size_t distance = 0; distance < band->width; distance++) {
            const uint8_t use = gil_pixel_use(item, row, distance);
            item->pixel_counts[use]++;
            item->label_counts[use] += item->is_loop[row * band->width + distance];
        }
}

static giloop_status hold_out_dots(giloop_context *ctx, uint64_t seed, gil_labelled *item)
{
    const gil_band *band = &item->view.band;
    GIL_CHECK(GIL_NEW(ctx, item->is_dot, gil_band_size(band)));
    GIL_CHECK(gil_hold_out_band(ctx, band, GIL_SHOWN_SHARE, seed, &item->shown, item->is_dot));
    for (size_t row = 0; item->shown.depth > 0 && row < band->bins; row++)
        for (size_t distance = 0; distance < band->width; distance++)
            item->held_out_dots +=
                item->is_dot[row * band->width + distance] && gil_pixel_use(item, row, distance) == GIL_VALIDATES;
    return GILOOP_OK;
}

/* Both parts of a scaled value would share its noise, so that noise would seem to be confirmed. */
static giloop_status require_counts(giloop_context *ctx, const char *chrom, const gil_band *band)
{
    if (band->before_fitting.unit == 0 || band->before_fitting.is_rounded) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                    "training without labels needs raw counts, and those of %s are balanced or scaled", chrom);
}

/* With a list, a chromosome that has no label is left out: it was more likely not assayed than free of loops. */
static giloop_status add_chrom(giloop_context *ctx, giloop_patches *patches, const addition *self, uint32_t chrom)
{
    const char *name = gil_matrix_chroms(self->source.matrix)->items[chrom].name;
    size_t pair_count = 0, chosen_count;
    const gil_pair *pairs = self->labels ? gil_labels_on(self->labels, name, &pair_count) : NULL;
    gil_selection_on(&self->source.selection, chrom, &chosen_count);
    if ((self->labels && !pair_count) || !chosen_count) return GILOOP_OK;

    GIL_CHECK(GIL_RESERVE(ctx, patches->items, patches->capacity, patches->count + 1));
    gil_labelled *item = &patches->items[patches->count++];
    *item = (gil_labelled){.view.chrom = chrom,
                           .target = self->target,
                           .has_list = self->labels,
                           .unlisted = self->unlisted,
                           .weight = self->weight};
    const gil_band *band = &item->view.band;
    const uint32_t distance =
        patches->config.preset->finds_dots ? DOTS_TRAINED_DIAGONALS - 1 : gil_view_distance(&self->source, 0);
    GIL_CHECK(gil_read_and_fit(ctx, &self->source, distance, &item->view));
    if (band->depth > 0) {
        if (!self->labels) GIL_CHECK(require_counts(ctx, name, band));
        GIL_CHECK(GIL_NEW(ctx, item->uses, band->bins));
        GIL_CHECK(GIL_NEW(ctx, item->is_loop, (size_t)band->bins * band->width));
        gil_holdout_assign(&self->holdout, &self->source.selection, chrom, band, item->uses);
        place_labels(pairs, pair_count, item);
    }
    const uint64_t *counts = self->labels ? item->label_counts : item->pixel_counts;
    if (counts[GIL_TRAINS] + counts[GIL_VALIDATES] == 0) {
        truncate_patches(patches, patches->count - 1);
        return GILOOP_OK;
    }
    if (item->target == GIL_DOTS && item->pixel_counts[GIL_VALIDATES])
        GIL_CHECK(hold_out_dots(ctx, self->source.seed, item));
    gil_log(ctx, GILOOP_LOG_INFO,
            "%s at %" PRIu32 " bp, as deep as %.0f M cis pairs: %" PRIu64 " %s to train on, %" PRIu64 " to validate",
            name, band->bin_bp, gil_depth_as_cis_pairs(band->depth) / 1e6, counts[GIL_TRAINS],
            self->labels ? "labels" : "pixels", counts[GIL_VALIDATES]);
    return GILOOP_OK;
}

typedef struct {
    double observed, expected;
} contact_sums;

static void add_pixel(const gil_band *band, int64_t row, int64_t distance, contact_sums *sums)
{
    const float count = row >= 0 && row + distance < band->bins ? gil_count_at(band, row, row + distance) : NAN;
    if (isnan(count)) return;
    /* Each label counts alike, or those beside the diagonal would decide alone. */
    const double expected = gil_expected_at(band, row, row + distance), weight = 1 / (expected + 1);
    sums->observed += weight * count;
    sums->expected += weight * expected;
}

enum { NEAREST_SHIFT = 2, FIRST_BACKGROUND_SHIFT = 4, LAST_SHIFT = 9, SHIFTS = 2 * LAST_SHIFT + 1 };

/* Sums the labels' pixels when moved along the diagonal by each shift from -LAST_SHIFT up, and counts the labels. */
static giloop_status sum_shifted_labels(giloop_context *ctx, const gil_labelled *items, size_t count,
                                        contact_sums *sums, size_t *labels)
{
    for (const gil_labelled *item = items; item < items + count; item++) {
        const gil_band *band = &item->view.band;
        for (size_t at = 0; at < gil_band_size(band); at++) {
            if (!item->is_loop[at]) continue;
            const int64_t row = (int64_t)(at / band->width), distance = (int64_t)(at % band->width);
            for (int64_t i = 0; i < SHIFTS; i++) add_pixel(band, row + i - LAST_SHIFT, distance, &sums[i]);
            ++*labels;
        }
        GIL_CHECK(gil_poll(ctx));
    }
    return GILOOP_OK;
}

/* Labels of another assembly would ruin a model. Real ones hold more contacts than their copies a few bins along. */
static giloop_status require_enrichment(giloop_context *ctx, const gil_labelled *items, size_t count)
{
    enum { LEAST_EXPECTED = 50, LEAST_LABELS = 30 };
    static const double LEAST_FOLD = 1.1;
    contact_sums sums[SHIFTS] = {}, background = {0};
    size_t labels = 0;
    GIL_CHECK(sum_shifted_labels(ctx, items, count, sums, &labels));
    const contact_sums own = sums[LAST_SHIFT];
    double best_ratio = 0;
    int best_shift = 0;
    for (int shift = -LAST_SHIFT; shift <= LAST_SHIFT; shift++) {
        const contact_sums copies = sums[shift + LAST_SHIFT];
        if (abs(shift) >= FIRST_BACKGROUND_SHIFT)
            background = (contact_sums){background.observed + copies.observed, background.expected + copies.expected};
        if (abs(shift) < NEAREST_SHIFT || copies.observed <= best_ratio * copies.expected) continue;
        best_ratio = copies.observed / copies.expected;
        best_shift = abs(shift);
    }
    if (own.expected < LEAST_EXPECTED || background.observed == 0) return GILOOP_OK;
    const double ratio = own.observed / own.expected, fold = ratio / (background.observed / background.expected);
    if (fold < LEAST_FOLD)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                        "the labels show no enrichment on this map: they hold %.2f times the contacts beside them; are "
                        "they of its assembly and cell type?",
                        fold);
    if (labels < LEAST_LABELS || best_ratio <= LEAST_FOLD * ratio) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                    "the labels lie %" PRId64 " bp beside the map's enrichment; are they of its assembly?",
                    (int64_t)best_shift * items->view.band.bin_bp);
}

giloop_status giloop_patches_add(giloop_context *ctx, giloop_patches *patches, const giloop_matrix *matrix,
                                 const giloop_features *features, const giloop_labels *labels,
                                 const giloop_options *opts)
{
    GIL_ENTER(ctx, patches, matrix);
    const gil_settings *settings = GIL_SETTINGS(opts);
    const size_t before = patches->count;
    const gil_chroms *chroms = gil_matrix_chroms(matrix);
    addition self = {.labels = labels, .weight = (uint32_t)settings->weight};
    self.unlisted = (float)gil_or(settings->unlisted, labels ? USUAL_UNLISTED : 1);
    GIL_CHECK(gil_loop_config_target(ctx, &patches->config, settings, labels ? GIL_CTCF : GIL_DOTS, &self.target));
    if (!labels && self.target == GIL_CTCF)
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "the ctcf output cannot learn without labels");
    giloop_status status;
    GIL_TRY(gil_loop_source_open(ctx, &patches->config, patches->features, matrix, features, gil_asked_bin(settings),
                                 settings, &self.source));
    GIL_TRY(gil_holdout_read(ctx, settings, &self.holdout));
    self.holdout.splits_short = patches->config.preset->finds_dots;
    gil_progress_begin(ctx, "reading", chroms->count);
    for (uint32_t chrom = 0; chrom < chroms->count; chrom++) {
        GIL_TRY(add_chrom(ctx, patches, &self, chrom));
        GIL_TRY(gil_progress_add(ctx, 1));
    }
    char maps[GIL_MESSAGE_SIZE / 4], theirs[GIL_MESSAGE_SIZE / 4];
    if (patches->count == before && !labels)
        status = gil_fail(ctx, GILOOP_ERR_MISMATCH, "the map has too few contacts to train on");
    else if (patches->count == before)
        status = gil_fail(ctx, GILOOP_ERR_MISMATCH,
                          "no label lies on a measured pixel of the map, which has %s; the labels are on %s",
                          gil_chroms_summary(chroms, maps, sizeof maps),
                          gil_chroms_summary(&labels->chroms, theirs, sizeof theirs));
    else if (labels)
        status = require_enrichment(ctx, patches->items + before, patches->count - before);
    patches->declines_validation |= status == GILOOP_OK && gil_is(settings->validation, "none");
done:
    if (status != GILOOP_OK) truncate_patches(patches, before);
    gil_intervals_free(&self.holdout.regions);
    gil_loop_source_close(&self.source);
    return status;
}
