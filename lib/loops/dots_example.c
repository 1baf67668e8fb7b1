#include "loops/dots_example.h"

#include "core/memory.h"
#include "loops/held_out.h"
#include "loops/planting.h"

#include <string.h>

/* In finer bins a loop may be wider than the surroundings. */
enum { FINE_BIN_BP = 5000 };
static const float IGNORED = -1;

/* The shares of the examples that are so treated. */
static const double WHOLE_SHARE = 0.25, SPARSE_SHARE = 0.13;
static const double BALANCED_SHARE = 0.12, CLUMPED_SHARE = 0.35, HIDDEN_DIAGONALS_SHARE = 0.1;
/* By target. What is planted makes false anchors, which mislead the ctcf output. */
static const double PLANTED_SHARES[GIL_TARGETS] = {[GIL_CTCF] = 0.15, [GIL_DOTS] = 0.6};
static const double ARTEFACT_SHARES[GIL_TARGETS] = {[GIL_CTCF] = 0.2, [GIL_DOTS] = 0.4};
/* As gil_pixel_depth() counts them. The least is about 0.5 M cis pairs on a human genome at 10 kb. */
static const double LEAST_DEPTH = 0.01, SPARSE_DEPTH = 0.6;
static const double MOST_KEPT = 0.7, LEAST_KEPT = 0.02;

typedef struct {
    const gil_labelled *item;
    const gil_tiling *tiling;
    gil_dots_patch patch;
    gil_strip whole, held_out;
    float *confirmed, *marks; /* Rows x width. */
} example;

static bool happens(gil_random *random, double chance)
{
    return gil_random_uniform(random) < chance;
}

static double choose_keep(const gil_labelled *item, gil_random *random)
{
    const double depth = gil_pixel_depth(&item->view.band);
    if (item->target == GIL_CTCF && happens(random, WHOLE_SHARE)) return 1;
    const double sparse = fmin(SPARSE_DEPTH / depth, MOST_KEPT / 2);
    if (happens(random, SPARSE_SHARE)) return gil_random_log_between(random, fmin(LEAST_DEPTH / depth, sparse), sparse);
    return gil_random_log_between(random, fmax(sparse, LEAST_KEPT), MOST_KEPT);
}

/* Leaves the share `keep` in the patch. Fractions of a count are rounded at random. */
static void split_contacts(example *self, gil_random *random)
{
    const gil_strip *shown = &self->patch.strip;
    const int64_t size = shown->expected - shown->observed, first = shown->memory - shown->observed;
    for (int64_t i = first; i < first + size; i++) {
        const float count = self->whole.observed[i] = shown->observed[i];
        self->whole.expected[i] = self->held_out.expected[i] = shown->expected[i];
        shown->expected[i] *= (float)self->patch.keep;
        if (count == 0) continue;
        const uint64_t contacts = (uint64_t)(count == rintf(count) ? count : count + gil_random_uniform(random));
        const uint64_t kept = gil_random_binomial(random, contacts, self->patch.keep);
        shown->observed[i] = (float)kept;
        self->held_out.observed[i] = (float)(contacts - kept);
    }
}

/* The label of a pixel that lies on or beside a listed loop; negative if it does not. */
static float label_if_listed(const example *self, gil_pick pixel, gil_place place, float confirmed)
{
    const gil_band *band = &self->item->view.band;
    const bool is_fine = band->bin_bp < FINE_BIN_BP;
    const int64_t reach = is_fine ? 2 : 1;
    float label = -1;
    for (int64_t down = -reach; down <= reach; down++)
        for (int64_t across = -reach; across <= reach; across++) {
            const int64_t row = place.row + down, distance = place.distance + across - down;
            if (!gil_band_holds(band, row, distance) || !self->item->is_loop[row * band->width + distance]) continue;
            const float nearness = expf(-0.25F * (float)(down * down + across * across));
            const float wide = is_fine ? nearness * gil_confirm_wide_dot(&self->held_out, pixel.y, pixel.x) : 0;
            label = fmaxf(label, fmaxf(confirmed, wide));
        }
    return label;
}

static float dot_label(const example *self, gil_pick pixel, gil_place place)
{
    const size_t at = (size_t)pixel.y * self->tiling->width + pixel.x;
    const float mark = self->marks[at], confirmed = self->confirmed[at];
    if (mark != GIL_UNMARKED) return fmaxf(mark, 0);
    if (confirmed == 0 && self->item->view.band.bin_bp >= FINE_BIN_BP) return 0;
    const gil_labelled *item = self->item;
    const float listed = item->has_list ? label_if_listed(self, pixel, place, confirmed) : -1;
    if (listed >= 0) return listed;
    if (place.distance < GIL_NEAREST_CONFIRMED) return 0;
    /* A dot that a list lacks needs more evidence: a faint one is then more likely chance. */
    return item->unlisted * confirmed * (item->has_list ? confirmed : 1);
}

static void write_targets(const example *self, gil_sample *sample)
{
    const gil_labelled *item = self->item;
    for (size_t i = 0; i < sample->pick_count; i++) {
        const gil_pick pixel = sample->picks[i];
        const gil_place place = gil_tile_place(self->tiling, self->patch.motifs.tile, pixel);
        const bool is_planted = self->marks[(size_t)pixel.y * self->tiling->width + pixel.x] > 0;
        const float is_listed = item->is_loop[place.row * item->view.band.width + place.distance];
        sample->targets[GIL_CTCF][i] = item->target == GIL_CTCF && !is_planted ? is_listed : IGNORED;
        sample->targets[GIL_DOTS][i] = self->patch.keep < 1 ? dot_label(self, pixel, place) : IGNORED;
    }
}

static giloop_status hold_out(giloop_context *ctx, example *self, bool augments, gil_random *random)
{
    gil_dots_patch *patch = &self->patch;
    patch->further = (1 - patch->keep) / patch->keep;
    if (augments && happens(random, PLANTED_SHARES[self->item->target])) gil_plant_dots(patch, random, self->marks);
    if (augments && happens(random, ARTEFACT_SHARES[self->item->target]))
        gil_plant_artefacts(patch, random, self->marks);
    GIL_CHECK(gil_strip_new(ctx, patch->strip.rows, patch->strip.width, &self->whole));
    GIL_CHECK(gil_strip_new(ctx, patch->strip.rows, patch->strip.width, &self->held_out));
    split_contacts(self, random);
    gil_confirm_dots(&self->held_out, &self->whole, self->confirmed);
    const bool is_sparse = gil_pixel_depth(&self->item->view.band) * patch->keep < SPARSE_DEPTH;
    if (augments && is_sparse && happens(random, CLUMPED_SHARE)) gil_clump_contacts(&patch->strip, random);
    return GILOOP_OK;
}

giloop_status gil_dots_example(giloop_context *ctx, const gil_loop_config *config, const gil_labelled *item,
                               const gil_tiling *tiling, const gil_tile *tile, bool augments, gil_random *random,
                               gil_sample *sample)
{
    const size_t pixels = (size_t)tiling->height * tiling->width;
    example self = {.item = item, .tiling = tiling};
    giloop_status status;
    GIL_TRY(gil_dots_patch_cut(ctx, &item->view, tiling, tile, augments ? random : NULL, &self.patch));
    GIL_TRY(GIL_NEW(ctx, self.confirmed, pixels));
    GIL_TRY(GIL_NEW(ctx, self.marks, pixels));
    self.patch.keep = augments ? choose_keep(item, random) : item->target == GIL_CTCF ? 1 : GIL_SHOWN_SHARE;
    self.patch.is_balanced = augments && happens(random, BALANCED_SHARE);
    self.patch.hides_first_diagonals = augments && happens(random, HIDDEN_DIAGONALS_SHARE);
    self.patch.random = random;
    if (self.patch.keep < 1) GIL_TRY(hold_out(ctx, &self, augments, random));
    write_targets(&self, sample);
    gil_dots_patch_show(config, &self.patch, sample);
done:
    free(self.patch.strip.memory);
    free(self.whole.memory);
    free(self.held_out.memory);
    free(self.confirmed);
    free(self.marks);
    return status;
}
