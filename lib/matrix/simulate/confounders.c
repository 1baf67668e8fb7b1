#include "matrix/simulate/confounders.h"

#include "core/memory.h"

#include <math.h>
#include <string.h>

enum { REARRANGEMENTS = GIL_HAS_DELETIONS | GIL_HAS_INVERSIONS | GIL_HAS_DUPLICATIONS };
enum { LEAST_SEGMENT_BINS = 6, LONGEST_REPEAT_BINS = 8 };
static const double CAPTURED_BP = 4e6, CAPTURE_GAINS[3] = {1, 30, 900};

giloop_status gil_structures_parse(giloop_context *ctx, const char *list, uint32_t *structures)
{
    static const char *const WORDS[] = {"domains", "loops",     "fine-loops", "stripes",      "compartments",
                                        "copies",  "deletions", "inversions", "duplications", "repeats",
                                        "baits",   "hichip",    "capture"};
    *structures = 0;
    for (const char *next = strcmp(list, "none") == 0 ? "" : list; *next;) {
        const size_t length = strcspn(next, ",");
        size_t k = 0;
        while (k < GIL_COUNT(WORDS) && (strlen(WORDS[k]) != length || memcmp(WORDS[k], next, length) != 0)) k++;
        if (k == GIL_COUNT(WORDS))
            return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "the simulator knows no structure \"%.*s\"", (int)length, next);
        *structures |= 1U << k;
        next += length + (next[length] == ',');
    }
    return GILOOP_OK;
}

typedef struct {
    gil_confounders *all;
    gil_random random;
    double bin_bp;
} drawing;

static double log_between(drawing *d, double low, double high)
{
    return gil_random_log_between(&d->random, low, high);
}

static uint32_t draw_bins(drawing *d, double low_bp, double high_bp)
{
    return (uint32_t)fmax(log_between(d, low_bp, high_bp) / d->bin_bp, LEAST_SEGMENT_BINS);
}

static void draw_stripes(drawing *d)
{
    for (uint32_t at = 0; (at += draw_bins(d, 1e5, 1.5e6)) < d->all->count;) {
        const uint64_t side = gil_random_below(&d->random, 2), thickness = gil_random_below(&d->random, 4);
        const float height = (float)log_between(d, 0.5, 3);
        const uint32_t end = draw_bins(d, 1.5e5, 2e6);
        for (uint32_t k = 0; k < GIL_MAX(thickness, 1) && at + k < d->all->count; k++) {
            d->all->bins[at + k].stripe_heights[side] = height;
            d->all->bins[at + k].stripe_ends[side] = side ? end + k : end - k;
        }
    }
}

static void draw_compartments(drawing *d)
{
    const double usual_bp = log_between(d, 1e5, 1e6), strength = log_between(d, 0.45, 0.8);
    for (uint32_t at = 0, segment = 0; at < d->all->count; segment++) {
        const uint32_t size = draw_bins(d, usual_bp / 3, usual_bp * 3), end = GIL_MIN(at + size, d->all->count);
        const double value = (segment % 2 ? strength : -strength) * log_between(d, 0.8, 1.2);
        for (; at < end; at++) d->all->bins[at].compartment = (float)value;
    }
}

static void draw_copies(drawing *d)
{
    for (uint32_t at = 0; at < d->all->count;) {
        const uint32_t size = draw_bins(d, 3e5, 4e6), end = GIL_MIN(at + size, d->all->count);
        const float extra = floorf((float)log_between(d, 1, 10)) - 1;
        for (; at < end; at++) d->all->bins[at].extra_copies = extra;
    }
}

static void draw_rearrangements(drawing *d, uint32_t kinds)
{
    gil_confounded_bin *bins = d->all->bins;
    int32_t deleted = 0;
    d->all->rearranged_share = (float)fmin(log_between(d, 0.25, 1.2), 1);
    for (uint32_t at = 0; at < d->all->count;) {
        const uint32_t start = at + draw_bins(d, 5e5, 3e6), size = draw_bins(d, 1e5, 1.8e6), end = start + size;
        uint32_t kind = 0;
        while (!(kind & kinds)) kind = (uint32_t)GIL_HAS_DELETIONS << gil_random_below(&d->random, 3);
        for (; at < GIL_MIN(end, d->all->count); at++) {
            bins[at].moved_by = -deleted;
            if (at < start || end > d->all->count) continue;
            bins[at].is_deleted = kind == GIL_HAS_DELETIONS;
            if (kind == GIL_HAS_INVERSIONS) bins[at].moved_by += (int32_t)(end - 1 - at) - (int32_t)(at - start);
            if (kind != GIL_HAS_DUPLICATIONS) continue;
            bins[at].tandem_end = end;
            bins[at].tandem_size = size;
        }
        if (kind == GIL_HAS_DELETIONS) deleted += (int32_t)size;
    }
}

static void draw_repeats(drawing *d)
{
    gil_confounded_bin *bins = d->all->bins;
    for (uint32_t at = 0; (at += draw_bins(d, 2e5, 1.5e6)) < d->all->count;) {
        const uint32_t length = (uint32_t)log_between(d, 1, LONGEST_REPEAT_BINS + 1);
        const uint32_t twin = at + length + draw_bins(d, 6e4, 2e6);
        const bool is_inverted = gil_random_below(&d->random, 2);
        const double share = log_between(d, 0.02, 0.5);
        for (uint32_t k = 0; k < length && twin + length <= d->all->count; k++) {
            gil_confounded_bin *own = &bins[at + k];
            own->twin = is_inverted ? twin + length - 1 - k : twin + k;
            own->twin_share = (float)(share * log_between(d, 0.4, 1));
            own->lost_share = 1 - (float)log_between(d, 0.15, 0.7);
            bins[own->twin].lost_share = 1 - (float)log_between(d, 0.15, 0.7);
        }
    }
}

static void draw_baits(drawing *d)
{
    const double share = log_between(d, 0.02, 0.12), gain = log_between(d, 6, 50);
    d->all->bait_gains[1] = (float)gain;
    d->all->bait_gains[2] = (float)(gain * log_between(d, 2, gain));
    for (uint32_t at = 0; at < d->all->count; at++) d->all->bins[at].is_bait = gil_random_uniform(&d->random) < share;
}

static void draw_pulls(drawing *d)
{
    const double share = log_between(d, 0.03, 0.15), usual = log_between(d, 3, 12);
    for (uint32_t at = 0; at < d->all->count; at++)
        if (gil_random_uniform(&d->random) < share)
            d->all->bins[at].extra_pull = (float)(usual * exp(0.6 * gil_random_normal(&d->random)));
}

/* Baits tile the middle of the chromosome. */
static void place_capture(drawing *d)
{
    const uint32_t size = (uint32_t)fmin(CAPTURED_BP / d->bin_bp, d->all->count / 4.0);
    for (int k = 0; k < 3; k++) d->all->bait_gains[k] = (float)CAPTURE_GAINS[k];
    for (uint32_t k = 0; k < size; k++) d->all->bins[(d->all->count - size) / 2 + k].is_bait = true;
}

giloop_status gil_confounders_draw(giloop_context *ctx, uint32_t structures, uint32_t bins, uint32_t bin_bp,
                                   gil_random random, gil_confounders *confounders)
{
    if (structures < GIL_HAS_STRIPES) return GILOOP_OK;
    *confounders = (gil_confounders){.count = bins, .bait_gains = {1, 1, 1}};
    GIL_CHECK(GIL_NEW(ctx, confounders->bins, bins));
    drawing d = {confounders, random, bin_bp};
    if (structures & GIL_HAS_STRIPES) draw_stripes(&d);
    if (structures & GIL_HAS_COMPARTMENTS) draw_compartments(&d);
    if (structures & GIL_HAS_COPIES) draw_copies(&d);
    if (structures & REARRANGEMENTS) draw_rearrangements(&d, structures & REARRANGEMENTS);
    if (structures & GIL_HAS_REPEATS) draw_repeats(&d);
    if (structures & GIL_HAS_BAITS) draw_baits(&d);
    if (structures & GIL_HAS_HICHIP) draw_pulls(&d);
    if (structures & GIL_HAS_CAPTURE) place_capture(&d);
    return gil_poll(ctx);
}

/* The contacts of two bins on the rearranged homologue. */
static double rearranged_contacts(const gil_confounded_bin *a, const gil_confounded_bin *b, const double *decay,
                                  uint32_t row, uint32_t distance)
{
    if (a->is_deleted || b->is_deleted) return 0;
    const double moved = decay[llabs((int64_t)distance + b->moved_by - a->moved_by)];
    return row + distance < a->tandem_end ? 2 * moved + decay[a->tandem_size - distance] : moved;
}

/* A read that maps to the wrong copy of a repeat carries its neighbours' contacts there. */
static double mismapped_contacts(const gil_confounded_bin *bins, const double *decay, uint32_t row, uint32_t column)
{
    double contacts = bins[row].twin_share * decay[llabs((int64_t)column - bins[row].twin)];
    for (uint32_t other = row - GIL_MIN(row, 2); other <= GIL_MIN(row + 2, column); other++)
        if (other != row && bins[other].twin == column)
            contacts += bins[other].twin_share * decay[llabs((int64_t)row - other)];
    return contacts;
}

void gil_confounders_apply(const gil_confounders *confounders, const double *decay, uint32_t row, uint32_t width,
                           double *factors)
{
    if (!confounders->bins) return;
    const gil_confounded_bin *a = &confounders->bins[row];
    const double share = confounders->rearranged_share;
    for (uint32_t d = 0; d < width; d++) {
        const gil_confounded_bin *b = a + d;
        double factor = factors[d] * (1 - share + share * rearranged_contacts(a, b, decay, row, d) / decay[d]);
        factor *=
            1 + (d < a->stripe_ends[0] ? a->stripe_heights[0] : 0) + (d < b->stripe_ends[1] ? b->stripe_heights[1] : 0);
        factor *= expf(a->compartment * b->compartment) * (1 + fminf(a->extra_copies, b->extra_copies));
        factor += mismapped_contacts(confounders->bins, decay, row, row + d) / decay[d];
        factor *= (1 - a->lost_share) * (1 - b->lost_share) * (1 + (a->extra_pull + b->extra_pull) / 2);
        factors[d] = factor * confounders->bait_gains[a->is_bait + b->is_bait];
    }
}
