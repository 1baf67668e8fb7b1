#include "matrix/simulate/layout.h"

#include "core/sort.h"

#include <math.h>

enum { MOST_LEVEL = 3, MOST_ANCHORS = 64 };

static const double DOMAIN_BP = 850e3, LEAST_DOMAIN_BP = 120e3, SPLIT_CHANCE = 0.7;
static const double GAP_SPACING_BP = 25e6, GAP_BP = 100e3, CENTROMERE_SHARE = 0.025, GAP_MARGIN_BP = 40e3;
static const double INNER_ANCHOR_SPACING_BP = 260e3, DECOY_SPACING_BP = 45e3;
static const double CORNER_CHANCE = 0.6, INNER_CHANCE = 0.4, INNER_REACH_BP = 700e3, STRIPE_CHANCE = 0.1;
static const double LEAST_LOOP_BP = 60e3, MOST_LOOP_BP = 1.9e6, LEAST_ANCHOR_SPACING_BP = 30e3;
static const double FINE_SPACING_BP = 70e3, LEAST_FINE_BP = 10e3, MOST_FINE_BP = 200e3, FINE_EXCESS = 5;
static const double BIAS_SPREAD = 0.3, FAINT_BIN_CHANCE = 0.02;

typedef struct {
    giloop_context *ctx;
    gil_layout *layout;
    gil_random random;
    gil_site anchors[MOST_ANCHORS]; /* Of the outermost domain in hand. */
    size_t anchor_count;
} drawing;

void gil_layout_free(gil_layout *layout)
{
    free(layout->domains.items);
    free(layout->loops.items);
    free(layout->sites);
    free(layout->bias);
    free(layout->confounders.bins);
}

static double between(drawing *d, double low, double high)
{
    return gil_random_between(&d->random, low, high);
}

static bool happens(drawing *d, double chance)
{
    return gil_random_uniform(&d->random) < chance;
}

static double log_normal(drawing *d, double median, double spread)
{
    return median * exp(spread * gil_random_normal(&d->random));
}

static double exponential(drawing *d, double mean)
{
    return -mean * log(1 - gil_random_uniform(&d->random));
}

static giloop_status add_feature(drawing *d, gil_feature_list *list, gil_feature feature)
{
    GIL_CHECK(GIL_RESERVE(d->ctx, list->items, list->capacity, list->count + 1));
    list->items[list->count++] = feature;
    return GILOOP_OK;
}

static giloop_status add_site(drawing *d, int64_t position, bool is_reverse, double mean_excess)
{
    gil_layout *layout = d->layout;
    GIL_CHECK(GIL_RESERVE(d->ctx, layout->sites, layout->site_capacity, layout->site_count + 1));
    const double strength = 5 + exponential(d, mean_excess);
    layout->sites[layout->site_count++] = (gil_site){position, (float)GIL_MIN(strength, 11), is_reverse};
    return GILOOP_OK;
}

/* Anchors of one strand keep their distance, so that no two loops merge into one dot. */
static giloop_status add_anchor(drawing *d, int64_t position, bool is_reverse)
{
    for (size_t i = 0; i < d->anchor_count; i++)
        if (d->anchors[i].is_reverse == is_reverse &&
            (double)llabs(d->anchors[i].position - position) < LEAST_ANCHOR_SPACING_BP)
            return GILOOP_OK;
    if (d->anchor_count == MOST_ANCHORS) return GILOOP_OK;
    d->anchors[d->anchor_count++] = (gil_site){position, 0, is_reverse};
    return add_site(d, position, is_reverse, 1.4);
}

/* Splits domains as they are appended, so that their parts are split in turn. */
static giloop_status add_nested_domains(drawing *d, int64_t start, int64_t end)
{
    gil_feature_list *domains = &d->layout->domains;
    GIL_CHECK(add_feature(d, domains, (gil_feature){.start = start, .end = end, .level = 1}));
    for (size_t i = domains->count - 1; i < domains->count; i++) {
        domains->items[i].strength =
            (float)(domains->items[i].level == 1 ? between(d, 1.6, 2.4) : between(d, 1.2, 1.6));
        const gil_feature whole = domains->items[i];
        GIL_CHECK(add_anchor(d, whole.start, false));
        GIL_CHECK(add_anchor(d, whole.end, true));
        const double slack = (double)(whole.end - whole.start) - 2 * LEAST_DOMAIN_BP;
        if (whole.level == MOST_LEVEL || slack < LEAST_DOMAIN_BP || !happens(d, SPLIT_CHANCE)) continue;
        const int64_t cut = whole.start + (int64_t)(LEAST_DOMAIN_BP + between(d, 0, slack));
        const uint8_t level = whole.level + 1;
        GIL_CHECK(add_feature(d, domains, (gil_feature){.start = whole.start, .end = cut, .level = level}));
        GIL_CHECK(add_feature(d, domains, (gil_feature){.start = cut, .end = whole.end, .level = level}));
    }
    return GILOOP_OK;
}

static giloop_status offer_loop(drawing *d, size_t first_domain, int64_t left, int64_t right)
{
    const gil_feature_list *domains = &d->layout->domains;
    const double span = (double)(right - left);
    bool is_corner = false;
    for (size_t i = first_domain; i < domains->count; i++)
        is_corner |= domains->items[i].start == left && domains->items[i].end == right;
    if (span < LEAST_LOOP_BP || span > MOST_LOOP_BP) return GILOOP_OK;
    if (!happens(d, is_corner ? CORNER_CHANCE : INNER_CHANCE * exp(-span / INNER_REACH_BP))) return GILOOP_OK;
    /* Real loops stand out more the further they reach, as the background falls faster than they do. */
    const double excess = log_normal(d, 1.7 * pow(span / 300e3, 0.3), 0.45);
    gil_feature loop = {.start = left, .end = right, .strength = (float)(1 + excess), .spread_bp = GIL_USUAL_DOT_BP};
    loop.left_stripe = happens(d, STRIPE_CHANCE);
    loop.right_stripe = happens(d, STRIPE_CHANCE);
    return add_feature(d, &d->layout->loops, loop);
}

static giloop_status add_outer_domain(drawing *d, int64_t start, int64_t end)
{
    const size_t first_domain = d->layout->domains.count;
    d->anchor_count = 0;
    GIL_CHECK(add_nested_domains(d, start, end));
    for (int64_t at = start; (at += (int64_t)exponential(d, INNER_ANCHOR_SPACING_BP)) < end;)
        GIL_CHECK(add_anchor(d, at, happens(d, 0.5)));
    for (size_t left = 0; left < d->anchor_count; left++)
        for (size_t right = 0; right < d->anchor_count; right++)
            if (!d->anchors[left].is_reverse && d->anchors[right].is_reverse)
                GIL_CHECK(offer_loop(d, first_domain, d->anchors[left].position, d->anchors[right].position));
    return gil_poll(d->ctx);
}

/* A stretch between two gaps. */
static giloop_status fill_stretch(drawing *d, int64_t start, int64_t end)
{
    start += (int64_t)GAP_MARGIN_BP;
    end -= (int64_t)GAP_MARGIN_BP;
    for (int64_t at = start; (at += (int64_t)exponential(d, DECOY_SPACING_BP)) < end;)
        GIL_CHECK(add_site(d, at, happens(d, 0.5), 0.6));
    while ((double)(end - start) >= LEAST_DOMAIN_BP) {
        const double drawn = log_normal(d, DOMAIN_BP, 0.5);
        const int64_t size = (int64_t)GIL_MIN(GIL_MAX(drawn, LEAST_DOMAIN_BP), GIL_LONGEST_FEATURE_BP);
        const int64_t stop = GIL_MIN(start + size, end);
        GIL_CHECK(add_outer_domain(d, start, stop));
        start = stop + (int64_t)(happens(d, 0.3) ? exponential(d, 100e3) : 0);
    }
    return GILOOP_OK;
}

/* Coverage is skewed: a few bins are faint, and none is very high. Larger bins average it out. */
static void draw_biases(drawing *d, uint32_t bin_bp)
{
    const double spread = BIAS_SPREAD * GIL_MIN(pow(1e4 / bin_bp, 0.25), 1.5);
    for (uint32_t i = 0; i < d->layout->bins; i++) {
        double bias = log_normal(d, 1, spread);
        if (happens(d, FAINT_BIN_CHANCE)) bias *= between(d, 0.1, 0.5);
        d->layout->bias[i] = (float)GIL_MIN(bias, GIL_MOST_SIMULATED_BIAS);
    }
}

static giloop_status fill_chromosome(drawing *d, int64_t length, uint32_t bin_bp)
{
    const int64_t centromere = (int64_t)((double)length * between(d, 0.25, 0.6));
    for (int64_t start = 0; start < length;) {
        int64_t end = start + 1 + (int64_t)exponential(d, GAP_SPACING_BP), gap = (int64_t)log_normal(d, GAP_BP, 0.5);
        if (start < centromere && end >= centromere) {
            end = centromere;
            gap = (int64_t)((double)length * CENTROMERE_SHARE);
        }
        end = GIL_MIN(end, length);
        GIL_CHECK(fill_stretch(d, start, end));
        start = end + gap;
        for (int64_t i = gil_bins_in(end, bin_bp); i < GIL_MIN(start / bin_bp, d->layout->bins); i++)
            d->layout->bias[i] = 0;
    }
    return GILOOP_OK;
}

/* As Micro-C shows them: CTCF's dots are sharper, and short, small ones join promoters and enhancers. */
static giloop_status add_fine_loops(drawing *d, int64_t length, uint32_t bin_bp)
{
    gil_feature_list *loops = &d->layout->loops;
    for (gil_feature *loop = loops->items; loop < loops->items + loops->count; loop++) {
        loop->spread_bp = (float)gil_random_log_between(&d->random, 1200, GIL_USUAL_DOT_BP);
        loop->strength = 1 + (loop->strength - 1) * loop->spread_bp / GIL_USUAL_DOT_BP;
    }
    for (int64_t at = 0; (at += (int64_t)(LEAST_FINE_BP + exponential(d, FINE_SPACING_BP))) < length;) {
        gil_feature loop = {.start = at, .lacks_motifs = true};
        loop.end = at + (int64_t)gil_random_log_between(&d->random, LEAST_FINE_BP, MOST_FINE_BP);
        loop.spread_bp = (float)gil_random_log_between(&d->random, 600, 1800);
        /* The height at its very centre, as the factor on a 10 kb pixel. */
        loop.strength = (float)(1 + log_normal(d, FINE_EXCESS, 0.5) * 2.64e-8 * loop.spread_bp * loop.spread_bp);
        if (loop.end < length && d->layout->bias[at / bin_bp] > 0 && d->layout->bias[loop.end / bin_bp] > 0)
            GIL_CHECK(add_feature(d, loops, loop));
    }
    return gil_poll(d->ctx);
}

static int compare_features(const void *first, const void *second)
{
    const gil_feature *a = first, *b = second;
    return a->start != b->start ? GIL_ORDER(a->start, b->start) : GIL_ORDER(a->end, b->end);
}

static int compare_sites(const void *first, const void *second)
{
    const gil_site *a = first, *b = second;
    return a->position != b->position ? GIL_ORDER(a->position, b->position) : GIL_ORDER(a->is_reverse, b->is_reverse);
}

giloop_status gil_layout_draw(giloop_context *ctx, int64_t length, uint32_t bin_bp, uint32_t structures,
                              gil_random random, gil_layout *layout)
{
    const gil_random for_structure = {gil_random_bits(&random)};
    drawing d = {.ctx = ctx, .layout = layout, .random = random};
    layout->bins = (uint32_t)gil_bins_in(length, bin_bp);
    GIL_CHECK(GIL_NEW(ctx, layout->bias, layout->bins));
    draw_biases(&d, bin_bp);
    d.random = for_structure;
    GIL_CHECK(fill_chromosome(&d, length, bin_bp));
    if (!(structures & GIL_HAS_DOMAINS)) layout->domains.count = 0;
    if (!(structures & GIL_HAS_LOOPS)) layout->loops.count = 0;
    GIL_CHECK(gil_confounders_draw(ctx, structures, layout->bins, bin_bp, gil_random_stream(d.random.state, 0),
                                   &layout->confounders));
    if (structures & GIL_HAS_FINE_LOOPS) GIL_CHECK(add_fine_loops(&d, length, bin_bp));
    GIL_CHECK(gil_sort(ctx, layout->domains.items, layout->domains.count, sizeof(gil_feature), compare_features));
    GIL_CHECK(gil_sort(ctx, layout->loops.items, layout->loops.count, sizeof(gil_feature), compare_features));
    return gil_sort(ctx, layout->sites, layout->site_count, sizeof(gil_site), compare_sites);
}
