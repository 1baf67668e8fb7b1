/* Counts each site, and its background, in each map. */
#include "analysis/comparison/comparison.h"
#include "analysis/stencil.h"
#include "matrix/estimates.h"
#include "matrix/matrix.h"

enum { LEAST_COPIED_CONTACTS = 1000, LEAST_SHARING_PIXELS = 4 };

typedef struct {
    const gil_samples *samples;
    const gil_sites *sites;
    gil_stencil shape;
    gil_count_table *table;
    double excess, exposure; /* Their ratio estimates the pixel dispersion of two maps without replicates. */
} counter;

/* `readings` is sites x pixels. No loop is part of another's background, lest its change be taken for the other's. */
static giloop_status read_sites(giloop_context *ctx, const counter *self, const gil_site *run, size_t count,
                                gil_band *band, gil_pixel_reading *readings)
{
    const gil_stencil *shape = &self->shape;
    for (size_t i = 0; i < count; i++) {
        gil_stencil_read(band, run[i], shape, 0, shape->counted, readings + i * shape->count);
        GIL_CHECK(gil_poll(ctx));
    }
    for (size_t i = 0; i < count && !self->sites->are_edges; i++)
        for (size_t k = 0; k < shape->counted; k++) {
            float *pixel = gil_stencil_pixel(band, run[i], shape->items[k]);
            if (pixel) *pixel = NAN;
        }
    for (size_t i = 0; i < count; i++) {
        gil_stencil_read(band, run[i], shape, shape->counted, shape->count, readings + i * shape->count);
        GIL_CHECK(gil_progress_add(ctx, 1));
    }
    return GILOOP_OK;
}

static giloop_status read_sample(giloop_context *ctx, const counter *self, uint32_t sample, const gil_site *run,
                                 size_t count, gil_pixel_reading *readings)
{
    const gil_selection *selection = &self->sites->selection;
    uint32_t width = gil_fitted_width(self->sites->bin_bp);
    for (size_t i = 0; i < count; i++) width = GIL_MAX(width, run[i].second - run[i].first + self->shape.reach + 1);
    size_t masked_count;
    const gil_interval *masked = gil_intervals_on(gil_selection_blacklist(selection),
                                                  selection->matrix->chroms.items[run->chrom].name, &masked_count);
    gil_band band = {0};
    giloop_status status;
    GIL_TRY(gil_sample_band(ctx, self->samples, sample, run->chrom, width, &band));
    gil_band_mask(&band, masked, masked_count);
    GIL_TRY(gil_sample_fit(ctx, self->samples, sample, &band));
    status = read_sites(ctx, self, run, count, &band, readings);
done:
    gil_band_free(&band);
    return status;
}

/* The pixels of one part of a stencil that every map measured. */
typedef struct {
    size_t pixels;
    double counts[GIL_MOST_SAMPLES], expected[GIL_MOST_SAMPLES];
} part;

/* One map's readings lie `stride` before the next one's. A summit is sharp, so a map whose biases favour its top would
 * seem to have a stronger loop; each pixel's expected values are therefore weighted by its enrichment in all the maps
 * together. */
static void add_up(const gil_pixel_reading *readings, size_t count, size_t stride, uint32_t maps, part *sum)
{
    double weighted[GIL_MOST_SAMPLES], all_counts = 0, all_expected = 0;
    sum->pixels = 0;
    for (uint32_t map = 0; map < maps; map++) sum->counts[map] = sum->expected[map] = weighted[map] = 0;
    for (const gil_pixel_reading *pixel = readings; pixel < readings + count; pixel++) {
        double pooled = 0, pooled_expected = 0;
        for (uint32_t map = 0; map < maps; map++) {
            pooled += pixel[map * stride].count;
            pooled_expected += pixel[map * stride].expected;
        }
        if (isnan(pooled)) continue;
        for (uint32_t map = 0; map < maps; map++) {
            sum->counts[map] += pixel[map * stride].count;
            sum->expected[map] += pixel[map * stride].expected;
            weighted[map] += pixel[map * stride].expected * pooled / pooled_expected;
        }
        sum->pixels++;
        all_counts += pooled;
        all_expected += pooled_expected;
    }
    for (uint32_t map = 0; all_counts > 0 && map < maps; map++)
        sum->expected[map] = weighted[map] * all_expected / all_counts;
}

static void count_site(const counter *self, const gil_pixel_reading *readings, size_t stride, gil_site_count *table)
{
    const uint32_t maps = self->samples->count;
    const gil_stencil *shape = &self->shape;
    part summit, counted, background;
    add_up(readings, 1, stride, maps, &summit);
    add_up(readings, shape->counted, stride, maps, &counted);
    add_up(readings + shape->counted, shape->count - shape->counted, stride, maps, &background);
    const bool is_seen =
        self->sites->are_edges ? 2 * (counted.pixels + background.pixels) >= shape->count : summit.pixels > 0;
    for (uint32_t map = 0; map < maps; map++) {
        const double support = background.counts[map] + GIL_PRIOR_BACKGROUND;
        const double level = is_seen && background.pixels ? support / background.expected[map] : 0;
        table[map] = (gil_site_count){counted.counts[map], level * counted.expected[map], support};
    }
}

/* How a pixel's contacts divide between two maps is binomial, unless the maps vary by more than counting noise. Each
 * part of a site has its own odds, so that a change of the site is not taken for such noise. Returns the share of a
 * pixel's dispersion that is left in the part's sum. */
static double add_scatter(counter *self, const gil_pixel_reading *first, const gil_pixel_reading *second, size_t count)
{
    double counts[2] = {0}, expected[2] = {0}, pairs = 0;
    for (size_t k = 0; k < count; k++) {
        if (isnan(first[k].count + second[k].count)) continue;
        counts[0] += first[k].count;
        counts[1] += second[k].count;
        expected[0] += first[k].expected;
        expected[1] += second[k].expected;
    }
    const double all = counts[0] + counts[1];
    for (size_t k = 0; k < count; k++) {
        const double total = first[k].count + second[k].count;
        if (!(total > 1)) continue;
        pairs += total * (total - 1);
        if (counts[0] == 0 || counts[1] == 0 || total > all / LEAST_SHARING_PIXELS) continue;
        const double own = first[k].expected * counts[0] / expected[0];
        const double chance = own / (own + second[k].expected * counts[1] / expected[1]);
        const double miss = first[k].count - total * chance, variance = chance * (1 - chance);
        self->excess += miss * miss / total / (1 - total / all) - variance;
        self->exposure += 2 * (total - 1) * variance * variance;
    }
    return all > 1 ? pairs / (all * (all - 1)) : 1;
}

static giloop_status count_chrom(giloop_context *ctx, counter *self, size_t first, size_t count)
{
    const uint32_t maps = self->samples->count;
    const size_t stride = count * self->shape.count;
    gil_pixel_reading *readings;
    giloop_status status;
    GIL_TRY(GIL_NEW_ALIGNED(ctx, readings, maps * stride));
    for (uint32_t map = 0; map < maps; map++)
        GIL_TRY(read_sample(ctx, self, map, self->sites->items + first, count, readings + map * stride));
    for (size_t i = 0; i < count; i++) {
        count_site(self, readings + i * self->shape.count, stride, self->table->items + (first + i) * maps);
        const gil_pixel_reading *own = readings + i * self->shape.count, *rest = own + self->shape.counted;
        if (maps == 2)
            self->table->dispersion_shares[first + i] =
                add_scatter(self, own, own + stride, self->shape.counted) +
                add_scatter(self, rest, rest + stride, self->shape.count - self->shape.counted);
        GIL_TRY(gil_poll(ctx));
    }
done:
    free(readings);
    return status;
}

static bool are_copies(const gil_count_table *table, uint32_t a, uint32_t b)
{
    double contacts = 0;
    for (size_t site = 0; site < table->sites; site++) {
        const gil_site_count *row = table->items + site * table->map_count;
        if (row[a].count != row[b].count || row[a].support != row[b].support) return false;
        contacts += row[a].count + row[a].support - GIL_PRIOR_BACKGROUND;
    }
    return contacts >= LEAST_COPIED_CONTACTS;
}

/* A copy would pass for a replicate that shows no variation. */
static giloop_status refuse_copies(giloop_context *ctx, const gil_samples *samples, const gil_count_table *table)
{
    for (uint32_t b = 1; b < samples->count; b++)
        for (uint32_t a = b < samples->first_count ? 0 : samples->first_count; a < b; a++)
            if (are_copies(table, a, b))
                return gil_fail(ctx, GILOOP_ERR_MISMATCH, "%s has the same counts as %s, so it is no replicate of it",
                                samples->maps[b]->name, samples->maps[a]->name);
    return GILOOP_OK;
}

giloop_status gil_count_sites(giloop_context *ctx, const gil_samples *samples, const gil_sites *sites,
                              gil_count_table *table)
{
    counter self = {samples, sites, .table = table};
    *table = (gil_count_table){sites->count, samples->first_count, .map_count = samples->count};
    giloop_status status;
    GIL_TRY(gil_stencil_new(ctx, sites->bin_bp, sites->are_edges, &self.shape));
    GIL_TRY(GIL_NEW(ctx, table->items, sites->count * samples->count));
    if (samples->count == 2) GIL_TRY(GIL_NEW(ctx, table->dispersion_shares, sites->count));
    gil_progress_begin(ctx, "comparing", sites->count * samples->count);
    for (size_t first = 0, count; first < sites->count; first += count) {
        count = gil_sites_run(sites, first);
        GIL_TRY(count_chrom(ctx, &self, first, count));
    }
    /* The chance varies less than its odds do. For gamma noise this undoes that exactly. */
    const double slope = self.excess > 0 ? fmin(self.excess / self.exposure, 1) : 0;
    table->pixel_dispersion = slope / (1 - slope / 2);
    status = refuse_copies(ctx, samples, table);
done:
    free(self.shape.items);
    return status;
}
