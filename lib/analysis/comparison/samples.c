/* Reads the maps of a comparison, and pools them. */
#include "analysis/comparison/comparison.h"
#include "core/random.h"
#include "core/simd.h"
#include "loops/job.h"
#include "matrix/estimates.h"
#include "matrix/matrix.h"

enum { BATCH = 1024, POLL_ROWS = 256, LEAST_JUDGED_PIXELS = 1000 };
/* Counts that are often 0 are also often as small as this. */
static const float SMALL_COUNT = 3;
/* Keeps a few contacts on an all but empty diagonal from setting a bias. */
static const double MOST_WEIGHT = 10;

static giloop_status refuse_values(giloop_context *ctx, const giloop_matrix *map, const char *why, double value)
{
    return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s %s %g, so it is balanced or scaled; comparing needs raw counts",
                    map->name, why, value);
}

static giloop_status require_whole(giloop_context *ctx, void *map, const gil_pixel *pixels, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (pixels[i].value > floor(pixels[i].value)) return refuse_values(ctx, map, "has the value", pixels[i].value);
    return GILOOP_OK;
}

/* The greatest value that is not whole; 0 if there is none. */
GIL_VECTORISED static float fractional_value(const float *values, size_t count)
{
    float found = 0;
#pragma omp simd reduction(max : found)
    for (size_t i = 0; i < count; i++) {
        const float value = values[i] > floorf(values[i]) ? values[i] : 0;
        found = value > found ? value : found;
    }
    return found;
}

giloop_status gil_sample_band(giloop_context *ctx, const gil_samples *samples, uint32_t sample, uint32_t chrom,
                              uint32_t width, gil_band *band)
{
    const giloop_matrix *map = samples->maps[sample];
    const uint32_t own = (uint32_t)gil_chroms_find(&map->chroms, samples->pool->chroms.items[chrom].name);
    /* Thinning makes whole numbers of anything. */
    gil_query stored = {own, samples->bin_bp, width, .sink = require_whole, .user = (void *)map};
    if (map->opened_with.thin < 1) GIL_CHECK(gil_matrix_scan(ctx, map, &stored));
    GIL_CHECK(gil_band_read(ctx, map, own, samples->bin_bp, width, band));
    for (size_t row = 0; row < band->bins; row++) {
        if (row % POLL_ROWS == 0) GIL_CHECK(gil_poll(ctx));
        const float value = fractional_value(band->counts + row * width, width);
        if (value > 0) return refuse_values(ctx, map, "has the value", value);
    }
    return GILOOP_OK;
}

static giloop_status check_scale(giloop_context *ctx, const gil_samples *samples, uint32_t sample, const gil_band *band)
{
    size_t empty = 0, filled = 0;
    float smallest = INFINITY;
    for (size_t row = 0; row < band->bins && smallest > SMALL_COUNT; row++) {
        if (row % POLL_ROWS == 0) GIL_CHECK(gil_poll(ctx));
        for (const float *at = band->counts + row * band->width, *end = at + band->width; at < end; at++) {
            empty += *at == 0;
            filled += *at > 0;
            if (*at > 0) smallest = fminf(smallest, *at);
        }
    }
    if (smallest <= SMALL_COUNT || GIL_MIN(empty, filled) < LEAST_JUDGED_PIXELS) return GILOOP_OK;
    return refuse_values(ctx, samples->maps[sample], "has many empty pixels, but no value under", smallest);
}

GIL_VECTORISED static void weigh_counts(float *counts, const float *weights, size_t width, bool undoes)
{
    for (size_t d = 0; d < width; d++) counts[d] = undoes ? rintf(counts[d] / weights[d]) : counts[d] * weights[d];
}

static giloop_status weigh_diagonals(giloop_context *ctx, gil_band *band, const float *weights, bool undoes)
{
    for (uint32_t row = 0; row < band->bins; row++) {
        if (row % POLL_ROWS == 0) GIL_CHECK(gil_poll(ctx));
        weigh_counts(band->counts + gil_band_row(band, row), weights, gil_band_fitted_width(band), undoes);
    }
    return GILOOP_OK;
}

/* An anchor's bias takes in its loops and stripes, the more so the flatter the decay. So that a difference in decay
 * does not become one in bias, the fit is made again with the diagonals weighted to fall as 1 / distance. */
static giloop_status refit_at_standard_decay(giloop_context *ctx, gil_band *band)
{
    const uint32_t width = gil_band_fitted_width(band);
    double own = 0, standard = 0;
    float *weights;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, weights, width));
    for (uint32_t d = GIL_FIRST_DIAGONAL; d < width; d++) {
        own += band->expected[d];
        standard += 1.0 / d;
    }
    for (uint32_t d = 0; d < width; d++)
        weights[d] = d < GIL_FIRST_DIAGONAL ? 1 : (float)fmin(own / standard / d / band->expected[d], MOST_WEIGHT);
    GIL_TRY(weigh_diagonals(ctx, band, weights, false));
    GIL_TRY(gil_band_fit(ctx, band));
    GIL_TRY(weigh_diagonals(ctx, band, weights, true));
    for (uint32_t d = 0; d < width; d++) band->expected[d] /= weights[d];
done:
    free(weights);
    return status;
}

giloop_status gil_sample_fit(giloop_context *ctx, const gil_samples *samples, uint32_t sample, gil_band *band)
{
    GIL_CHECK(gil_band_fit(ctx, band));
    GIL_CHECK(check_scale(ctx, samples, sample, band));
    return refit_at_standard_decay(ctx, band);
}

static giloop_status add_band(giloop_context *ctx, const gil_band *band, size_t bins, float *sums)
{
    for (size_t row = 0; row < bins; row++) {
        if (row % POLL_ROWS == 0) GIL_CHECK(gil_poll(ctx));
        for (size_t at = row * band->width; at < (row + 1) * band->width; at++) sums[at] += band->counts[at];
    }
    return GILOOP_OK;
}

static giloop_status send_sums(giloop_context *ctx, const float *sums, uint32_t bins, uint32_t width, gil_query *query)
{
    gil_pixel batch[BATCH];
    size_t count = 0;
    for (uint32_t row = 0; row < bins; row++) {
        if (row % POLL_ROWS == 0) GIL_CHECK(gil_poll(ctx));
        for (uint32_t d = 0; d < GIL_MIN(width, bins - row); d++) {
            batch[count] = (gil_pixel){row, row + d, sums[(size_t)row * width + d]};
            count += batch[count].value != 0;
            if (count < BATCH) continue;
            GIL_CHECK(query->sink(ctx, query->user, batch, count));
            count = 0;
        }
    }
    return query->sink(ctx, query->user, batch, count);
}

static giloop_status read_share(giloop_context *ctx, const gil_samples *samples, uint32_t sample, uint32_t chrom,
                                uint32_t width, gil_band *band)
{
    if (samples->shares[sample] == 1) return gil_sample_band(ctx, samples, sample, chrom, width, band);
    const uint64_t seed = gil_random_stream(samples->seed, (uint64_t)sample << 32 | chrom).state;
    gil_band whole = {0};
    giloop_status status = gil_sample_band(ctx, samples, sample, chrom, width, &whole);
    if (status == GILOOP_OK) status = gil_band_thin(ctx, &whole, samples->shares[sample], seed, band);
    gil_band_free(&whole);
    return status;
}

/* By way of bands, so that each map's own "measured" and "thin" apply. */
static giloop_status scan_pool(giloop_context *ctx, const giloop_matrix *pool, gil_query *query)
{
    const gil_samples *samples = pool->state;
    const uint32_t bins = (uint32_t)gil_bins_in(pool->chroms.items[query->chrom].length, samples->bin_bp);
    const uint32_t width = GIL_MIN(query->width, bins);
    gil_band sum = {0}, band = {0};
    giloop_status status;
    GIL_TRY(read_share(ctx, samples, 0, query->chrom, width, &sum));
    for (uint32_t i = 1; i < samples->count; i++) {
        GIL_TRY(read_share(ctx, samples, i, query->chrom, width, &band));
        GIL_TRY(add_band(ctx, &band, bins, sum.counts));
        gil_band_free(&band);
    }
    status = send_sums(ctx, sum.counts, bins, width, query);
done:
    gil_band_free(&band);
    gil_band_free(&sum);
    return status;
}

static void leave_open(void *)
{
}

static const gil_reader POOL_READER = {.scan = scan_pool, .close = leave_open};

static giloop_status choose_bin(giloop_context *ctx, const gil_loop_config *caller, const gil_settings *settings,
                                gil_samples *samples)
{
    const uint32_t asked = gil_asked_bin(settings);
    gil_bin_range range = gil_any_bin_size;
    for (uint32_t i = 0; caller && i < samples->count; i++) { /* The pool is at least as deep as any of the maps. */
        uint32_t own;
        GIL_CHECK(gil_loop_bin(ctx, caller, samples->maps[i], asked, &own));
        if (i == 0 || own < range.ideal_bp) range.ideal_bp = own;
    }
    return gil_choose_shared_bin(ctx, &range, samples->maps, samples->count, asked, &samples->bin_bp);
}

/* Adds a chromosome of the first map if all have it. Where lengths are not stated, the shortest holds. */
static giloop_status share_chrom(giloop_context *ctx, gil_samples *samples, const gil_chrom *chrom)
{
    int64_t length = chrom->length;
    for (uint32_t i = 0; i < samples->count; i++) {
        const giloop_matrix *map = samples->maps[i];
        const int32_t own = gil_chroms_find(&map->chroms, chrom->name);
        if (own < 0) return GILOOP_OK;
        length = GIL_MIN(length, map->chroms.items[own].length);
    }
    return gil_chroms_add(ctx, &samples->pool->chroms, chrom->name, length);
}

static giloop_status share_chroms(giloop_context *ctx, gil_samples *samples)
{
    const gil_chroms *first = &samples->maps[0]->chroms, *shared = &samples->pool->chroms;
    char names[GIL_MESSAGE_SIZE / 2];
    for (uint32_t i = 0; i < first->count; i++) GIL_CHECK(share_chrom(ctx, samples, &first->items[i]));
    if (!shared->count)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "no chromosome is in all the maps; the first has %s",
                        gil_chroms_summary(first, names, sizeof names));
    samples->pool->lengths_are_exact = true;
    for (uint32_t i = 0; i < samples->count; i++) {
        const giloop_matrix *map = samples->maps[i];
        samples->pool->lengths_are_exact &= map->lengths_are_exact;
        if (map->chroms.count > shared->count)
            gil_log(ctx, GILOOP_LOG_WARNING, "%" PRIu32 " chromosomes of %s are not in all the maps, and are left out",
                    map->chroms.count - shared->count, map->name);
    }
    return GILOOP_OK;
}

giloop_status gil_samples_open(giloop_context *ctx, const giloop_matrix *const *maps, uint32_t first_count,
                               uint32_t second_count, const gil_loop_config *caller, const gil_settings *settings,
                               gil_samples *samples)
{
    *samples = (gil_samples){maps, first_count, .count = first_count + second_count};
    if (!first_count || !second_count) return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "each group needs at least one map");
    if ((uint64_t)first_count + second_count > GIL_MOST_SAMPLES)
        return gil_fail(ctx, GILOOP_ERR_LIMIT, "there are more maps than the limit of %d", GIL_MOST_SAMPLES);
    GIL_CHECK(gil_require_one_assembly(ctx, maps, samples->count));
    for (uint32_t i = 0; i < samples->count; i++) samples->shares[i] = 1;
    /* The maps may have been opened differently, such as only the deeper one thinned. */
    giloop_status agreement = GILOOP_ERR_MISMATCH;
    for (uint32_t i = 0; i < samples->count && agreement != GILOOP_OK; i++)
        agreement = gil_settings_require_same(ctx, GIL_OF_MAPS, settings, &maps[i]->opened_with);
    GIL_CHECK(agreement);
    ctx->message[0] = '\0';
    samples->seed = (uint64_t)settings->seed;
    GIL_CHECK(choose_bin(ctx, caller, settings, samples));
    GIL_CHECK(gil_matrix_new(ctx, "the pool of the maps", &samples->pool));
    giloop_matrix *pool = samples->pool;
    pool->reader = &POOL_READER;
    pool->state = samples;
    for (uint32_t i = 0; i < samples->count; i++) pool->calls_host |= maps[i]->calls_host;
    GIL_CHECK(gil_matrix_add_resolution(ctx, pool, samples->bin_bp));
    GIL_CHECK(share_chroms(ctx, samples));
    GIL_CHECK(gil_matrix_select_like(ctx, pool, maps[0]));
    pool->asked_bin = samples->bin_bp; /* Or a finer pool would be read at 10 kb, and the maps not. */
    return GILOOP_OK;
}
