/* A matrix whose contacts are drawn from its layouts as they are read. */
#include "matrix/simulate/layout.h"

#include "core/options.h"

#include <giloop/simulate.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { USUAL_BIN_BP = 10000, PIECE_ROWS = 128, SAMPLED_ROWS = 4000, MOST_BINS = 20000000, LEAST_BIN_BP = 500 };

static const double CONTACTS_PER_BP = 0.1;
/* Contacts fall as distance^-NEAR_SLOPE, and by BEND more beyond BEND_BP. Domains steepen both. */
static const double NEAR_SLOPE = 0.82, BEND = 0.32, BEND_BP = 400e3, DIAGONAL_DISTANCE = 0.25;
/* A loop is a Gaussian dot with a wider, fainter skirt. PEAK_SHARE of a dot falls in its best 10 kb pixel. */
static const double SKIRT_BP = 18000, SKIRT_HEIGHT = 0.22, PEAK_SHARE = 0.42, STRIPE_HEIGHT = 0.8;
static const double LOOP_REACH_BP = 50e3;
/* Beyond all features, pixels are drawn in runs over which the decay changes little. */
static const double RUN_GROWTH = 1.25, MOST_SPARSE_MEAN = 0.5;

typedef struct {
    gil_layout *layouts;
    uint32_t count, bin_bp;
    uint32_t near;  /* The diagonals that features reach. */
    double *decay;  /* By diagonal. */
    double *beyond; /* The sum of the decay from `near` up to a diagonal. */
    double scale, noise;
    uint64_t seed;
} simulation;

static void close_simulation(void *state)
{
    simulation *s = state;
    for (uint32_t i = 0; i < s->count; i++) gil_layout_free(&s->layouts[i]);
    free(s->layouts);
    free(s->decay);
    free(s->beyond);
    free(s);
}

/* The first feature that could reach a row. */
static size_t first_in_reach(const gil_feature_list *list, double position)
{
    size_t low = 0, high = list->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if ((double)list->items[middle].start < position - GIL_LONGEST_FEATURE_BP)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The mean height over a bin of a Gaussian that is scaled to hold 10 kb. */
static double bell(const simulation *s, int64_t bin, int64_t centre, double spread)
{
    const double from = (double)(bin * s->bin_bp - centre) / (M_SQRT2 * spread);
    return (erf(from + s->bin_bp / (M_SQRT2 * spread)) - erf(from)) / 2 * USUAL_BIN_BP / s->bin_bp;
}

static double skirt(const simulation *s, int64_t bin, int64_t centre)
{
    return bell(s, bin, centre, SKIRT_BP) * SKIRT_BP * sqrt(2 * M_PI) / USUAL_BIN_BP;
}

static void add_loop(const simulation *s, const gil_feature *loop, int64_t row, int64_t width, double *factors)
{
    const int64_t reach = (int64_t)(LOOP_REACH_BP / s->bin_bp) + 1;
    const int64_t left = loop->start / s->bin_bp, right = loop->end / s->bin_bp;
    const bool is_at_anchor = llabs(row - left) <= reach, is_in_stripe = loop->right_stripe && row >= left;
    if (!is_at_anchor && !is_in_stripe) return;
    const double dot = bell(s, row, loop->start, loop->spread_bp), halo = SKIRT_HEIGHT * skirt(s, row, loop->start);
    const double stripe_height = STRIPE_HEIGHT * (loop->spread_bp / (double)GIL_USUAL_DOT_BP);
    for (int64_t column = GIL_MAX(right - reach, row); column <= right + reach && column - row < width; column++) {
        const double across = bell(s, column, loop->end, loop->spread_bp);
        factors[column - row] +=
            (loop->strength - 1) * (dot * across / PEAK_SHARE + halo * skirt(s, column, loop->end));
        if (is_in_stripe) factors[column - row] += stripe_height * across;
    }
    for (int64_t d = 0; loop->left_stripe && d <= right - row && d < width; d++) factors[d] += stripe_height * dot;
}

/* The means of the first `width` pixels of a row; at most `near`. */
static void near_means(const simulation *s, const gil_layout *layout, uint32_t row, uint32_t width, double *means)
{
    const double middle = (row + 0.5) * s->bin_bp;
    for (uint32_t d = 0; d < width; d++) means[d] = 1;
    const gil_feature_list *loops = &layout->loops, *domains = &layout->domains;
    for (size_t i = first_in_reach(loops, middle); i < loops->count; i++) {
        if ((double)loops->items[i].start > middle + LOOP_REACH_BP + 2.0 * s->bin_bp) break;
        add_loop(s, &loops->items[i], row, width, means);
    }
    for (size_t i = first_in_reach(domains, middle); i < domains->count; i++) {
        if ((double)domains->items[i].start > middle) break;
        const double inside = ((double)domains->items[i].end - middle) / s->bin_bp;
        for (uint32_t d = 0; d < width && d < inside; d++) means[d] *= domains->items[i].strength;
    }
    gil_confounders_apply(&layout->confounders, s->decay, row, width, means);
    for (uint32_t d = 0; d < width; d++) means[d] *= s->scale * layout->bias[row] * layout->bias[row + d] * s->decay[d];
}

typedef struct {
    const simulation *s;
    const gil_layout *layout;
    gil_query *query;
    double *means; /* `near` for each worker. */
    uint32_t end_row;
} drawing;

/* The pixels must have room for one more. */
static void count_contacts(gil_pixels *pixels, uint32_t row, uint32_t column, uint64_t contacts)
{
    const gil_pixel pixel = {row, column, (double)contacts};
    if (!contacts) return;
    if (pixels->count && gil_pixel_key(pixels->items[pixels->count - 1]) == gil_pixel_key(pixel))
        pixels->items[pixels->count - 1].value += pixel.value;
    else
        pixels->items[pixels->count++] = pixel;
}

/* Compartments alone reach beyond the near diagonals. */
static double compartment_factor(const gil_confounders *confounders, uint32_t row, uint32_t column)
{
    const gil_confounded_bin *bins = confounders->bins;
    return bins && bins[row].compartment != 0 ? expf(bins[row].compartment * bins[column].compartment) : 1;
}

/* Where contacts are sparse, it steps from one candidate to the next at the run's highest rate, and keeps its share. */
static void draw_run(const drawing *job, uint32_t row, uint32_t from, uint32_t to, gil_random *random,
                     gil_pixels *pixels)
{
    const float *bias = job->layout->bias + row;
    const gil_confounders *confounders = &job->layout->confounders;
    const double affinity = confounders->bins ? fabsf(confounders->bins[row].compartment) : 0; /* None reaches 1. */
    const double *decay = job->s->decay, own = job->s->scale * bias[0];
    const double most = GIL_MOST_SIMULATED_BIAS * decay[from] * exp(affinity);
    if (own * most > MOST_SPARSE_MEAN) {
        for (uint32_t d = from; d < to; d++)
            count_contacts(
                pixels, row, row + d,
                gil_random_poisson(random, own * bias[d] * decay[d] * compartment_factor(confounders, row, row + d)));
        return;
    }
    const double step = 1 / (own * most);
    double at = from - step * log(1 - gil_random_uniform(random));
    while (at < to) {
        const uint32_t d = (uint32_t)at;
        count_contacts(pixels, row, row + d,
                       gil_random_uniform(random) * most <
                           bias[d] * decay[d] * compartment_factor(confounders, row, row + d));
        at -= step * log(1 - gil_random_uniform(random));
    }
}

/* Each row has a stream of its own and is drawn outwards, so that a band is the near part of the whole map. */
static giloop_status draw_row(giloop_context *ctx, const drawing *job, uint32_t row, gil_pixels *pixels)
{
    const simulation *s = job->s;
    const uint32_t width = GIL_MIN(job->query->width, job->layout->bins - row), near = GIL_MIN(width, s->near);
    GIL_CHECK(GIL_RESERVE(ctx, pixels->items, pixels->capacity, pixels->count + width));
    gil_random random = gil_random_stream(s->seed, (uint64_t)job->query->chrom << 32 | row);
    double *means = job->means + (size_t)ctx->worker * s->near;
    near_means(s, job->layout, row, near, means);
    for (uint32_t d = 0; d < near; d++) {
        if (s->noise > 0) means[d] *= exp(s->noise * (gil_random_normal(&random) - s->noise / 2));
        count_contacts(pixels, row, row + d, gil_random_poisson(&random, means[d]));
    }
    for (uint32_t from = near, to; from < width; from = to) {
        to = GIL_MIN((uint32_t)(from * RUN_GROWTH) + 1, width);
        draw_run(job, row, from, to, &random, pixels);
    }
    return gil_poll(ctx);
}

static giloop_status draw_piece(giloop_context *ctx, void *user, uint64_t index, gil_pixels *pixels)
{
    const drawing *job = user;
    const uint64_t first = job->query->first_row + index * PIECE_ROWS;
    for (uint64_t row = first; row < GIL_MIN(first + PIECE_ROWS, job->end_row); row++)
        if (job->layout->bias[row] > 0) GIL_CHECK(draw_row(ctx, job, (uint32_t)row, pixels));
    return GILOOP_OK;
}

static giloop_status scan_simulation(giloop_context *ctx, const giloop_matrix *matrix, gil_query *query)
{
    const simulation *s = matrix->state;
    drawing job = {s, &s->layouts[query->chrom], query, NULL,
                   GIL_MIN(s->layouts[query->chrom].bins, gil_query_end_row(query))};
    GIL_CHECK(GIL_NEW(ctx, job.means, (size_t)ctx->threads * s->near));
    const uint64_t pieces = (job.end_row - query->first_row + PIECE_ROWS - 1) / PIECE_ROWS;
    const giloop_status status = gil_pixels_stream(ctx, pieces, draw_piece, &job, query->sink, query->user);
    free(job.means);
    return status;
}

static const gil_reader READER = {.scan = scan_simulation, .close = close_simulation};

giloop_status gil_simulated_layouts(giloop_context *ctx, const giloop_matrix *matrix, const gil_layout **layouts)
{
    if (matrix->reader != &READER) return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "%s is not simulated", matrix->name);
    *layouts = ((const simulation *)matrix->state)->layouts;
    return GILOOP_OK;
}

static giloop_status tabulate_decay(giloop_context *ctx, simulation *s, uint32_t longest)
{
    GIL_CHECK(GIL_NEW(ctx, s->decay, longest));
    GIL_CHECK(GIL_NEW(ctx, s->beyond, (size_t)longest + 1));
    for (uint32_t d = 0; d < longest; d++) {
        const double bp = GIL_MAX(d, DIAGONAL_DISTANCE) * s->bin_bp;
        s->decay[d] = pow(bp, -NEAR_SLOPE) * pow(1 + bp * bp / (BEND_BP * BEND_BP), -BEND / 2);
        s->beyond[d + 1] = s->beyond[d] + (d >= s->near ? s->decay[d] : 0);
    }
    return GILOOP_OK;
}

/* The contacts expected at a scale of 1. Rows are sampled, and each stands for its share of the bias. */
static double expected_contacts(const simulation *s, const gil_layout *layout, uint32_t stride, double *means)
{
    double all_bias = 0, sampled_bias = 0, near = 0, far = 0;
    for (uint32_t row = 0; row < layout->bins; row++) {
        all_bias += layout->bias[row];
        far += layout->bias[row] * s->beyond[layout->bins - row];
        if (row % stride) continue;
        const uint32_t width = GIL_MIN(layout->bins - row, s->near);
        near_means(s, layout, row, width, means);
        for (uint32_t d = 0; d < width; d++) near += means[d];
        sampled_bias += layout->bias[row];
    }
    return sampled_bias > 0 ? (near / sampled_bias + far / layout->bins) * all_bias : 0;
}

static giloop_status set_scale(giloop_context *ctx, simulation *s, double contacts, int64_t bins)
{
    double *means, expected = 0;
    giloop_status status = GIL_NEW(ctx, means, s->near);
    s->scale = 1;
    for (uint32_t i = 0; i < s->count && status == GILOOP_OK; i++) {
        expected += expected_contacts(s, &s->layouts[i], (uint32_t)(bins / SAMPLED_ROWS + 1), means);
        status = gil_poll(ctx);
    }
    s->scale = expected > 0 ? contacts / expected : 0;
    free(means);
    return status;
}

static giloop_status name_chroms(giloop_context *ctx, const gil_settings *settings, gil_chroms *chroms)
{
    const char *sizes = settings->chrom_sizes;
    if (*sizes) return gil_chroms_read(ctx, sizes, chroms);
    GIL_CHECK(gil_chroms_add(ctx, chroms, "chr1", 30000000));
    return gil_chroms_add(ctx, chroms, "chr2", 20000000);
}

static giloop_status simulate(giloop_context *ctx, const gil_settings *settings, giloop_matrix *matrix)
{
    simulation *s;
    GIL_CHECK(GIL_NEW(ctx, s, 1));
    matrix->reader = &READER;
    matrix->state = s;
    matrix->lengths_are_exact = true;
    snprintf(matrix->format, sizeof matrix->format, "simulation");
    const uint64_t seed = (uint64_t)settings->seed;
    s->seed = gil_random_stream(~seed, (uint64_t)settings->replicate).state;
    s->noise = sqrt(log1p(settings->dispersion));
    s->bin_bp = (uint32_t)gil_or(settings->resolution, USUAL_BIN_BP);
    s->near = GIL_LONGEST_FEATURE_BP / s->bin_bp + 1;
    uint32_t structures;
    GIL_CHECK(gil_structures_parse(ctx, settings->structures, &structures));
    GIL_CHECK(gil_matrix_add_resolution(ctx, matrix, s->bin_bp));
    GIL_CHECK(name_chroms(ctx, settings, &matrix->chroms));

    const gil_chrom *chroms = matrix->chroms.items;
    int64_t length = 0, bins = 0, longest = 0;
    for (uint32_t i = 0; i < matrix->chroms.count; i++) {
        length += chroms[i].length;
        bins += gil_bins_in(chroms[i].length, s->bin_bp);
        longest = GIL_MAX(longest, gil_bins_in(chroms[i].length, s->bin_bp));
    }
    if (s->bin_bp < LEAST_BIN_BP || bins > MOST_BINS || length > (int64_t)MOST_BINS * USUAL_BIN_BP)
        return gil_fail(ctx, GILOOP_ERR_LIMIT, "a simulation is limited to 200 Gb, in %d bins of at least %d bp",
                        MOST_BINS, LEAST_BIN_BP);
    GIL_CHECK(GIL_NEW(ctx, s->layouts, matrix->chroms.count));
    s->count = matrix->chroms.count;
    for (uint32_t i = 0; i < s->count; i++)
        GIL_CHECK(
            gil_layout_draw(ctx, chroms[i].length, s->bin_bp, structures, gil_random_stream(seed, i), &s->layouts[i]));
    GIL_CHECK(tabulate_decay(ctx, s, (uint32_t)longest));
    return set_scale(ctx, s, gil_or(settings->contacts, CONTACTS_PER_BP * (double)length), bins);
}

giloop_status giloop_simulate(giloop_context *ctx, const giloop_options *opts, giloop_matrix **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, out);
    const gil_settings *settings = GIL_SETTINGS(opts);
    giloop_matrix *matrix = NULL;
    giloop_status status = gil_matrix_new(ctx, "the simulated map", &matrix);
    if (status == GILOOP_OK) status = simulate(ctx, settings, matrix);
    return gil_matrix_finish(ctx, matrix, settings, status, out);
}
