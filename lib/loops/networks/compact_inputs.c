/* The pixels and nodes of one tile in the band. Stored models depend on every formula here. */
#include "core/simd.h"
#include "loops/networks/band_network.h"
#include "loops/networks/motif_inputs.h"

enum { PIXEL_CHANNELS = GIL_COMPACT_PIXEL_CHANNELS, NODE_CHANNELS = GIL_COMPACT_NODE_CHANNELS, RUN = 256 };
enum { IS_USABLE, LOG_BIAS, LOG_BIN_SIZE, LOG_DEPTH, IS_SCORED_ROW, FIRST_MOTIF_CHANNEL };

static const double UNTHINNED_SHARE = 0.4, BALANCED_SHARE = 0.15;

/* How this patch reads the map. */
typedef struct {
    const gil_view *view;
    const gil_tile *tile;
    gil_random *random;
    double keep;      /* The chance that a contact survives thinning. */
    float scale;      /* Brings a deep map down to the depth that the network knows. */
    bool is_balanced; /* As if the map had come balanced. */
    gil_motif_reading motifs;
} reading;

static reading choose_reading(const gil_loop_config *config, const gil_view *view, const gil_tile *tile, int64_t nodes,
                              gil_random *random)
{
    reading self = {view, tile, random, .keep = 1};
    const double depth = view->band.depth;
    if (random) {
        if (depth > GIL_LEAST_DEPTH && gil_random_uniform(random) > UNTHINNED_SHARE)
            self.keep = pow(GIL_LEAST_DEPTH / depth, gil_random_uniform(random));
        self.is_balanced = gil_random_uniform(random) < BALANCED_SHARE;
    }
    self.motifs = gil_motif_reading_choose(view, tile, nodes, random);
    self.scale = (float)fmin(config->depth_cap / (depth * self.keep), 1);
    return self;
}

static void fill_node(const reading *self, const gil_tiling *tiling, int64_t node, float *channels)
{
    const gil_band *band = &self->view->band;
    const int64_t bin = gil_tile_bin(self->tile, self->tile->row + node);
    memset(channels, 0, NODE_CHANNELS * sizeof *channels);
    channels[IS_USABLE] = gil_bin_is_usable(band, bin);
    if (gil_bin_is_usable(band, bin) && !self->is_balanced) channels[LOG_BIAS] = 2 * logf(band->bias[bin]);
    channels[LOG_BIN_SIZE] = logf((float)band->bin_bp / GIL_USUAL_BIN_BP);
    channels[LOG_DEPTH] = logf((float)(band->depth * self->keep) * self->scale / 2e4F) / 2;
    channels[IS_SCORED_ROW] = node < tiling->height;
    gil_motif_channels(&self->motifs, node, channels + FIRST_MOTIF_CHANNEL);
}

/* A run of one row, as plain arrays that vectorise. */
typedef struct {
    float is_measured[RUN], observed[RUN], expected[RUN], distance[RUN];
    float between[2][RUN]; /* The weight of the motifs of each strand that an extruding loop has to pass. */
} run;

GIL_VECTORISED static void write_channels(const run *restrict from, size_t count, float *restrict channels)
{
    for (size_t x = 0; x < count; x++) {
        const float measured = from->is_measured[x], observed = from->observed[x], expected = from->expected[x];
        const float residual = sqrtf(observed + 0.375F) - sqrtf(expected + 0.375F);
        float *pixel = channels + x * PIXEL_CHANNELS;
        pixel[0] = measured;
        pixel[1] = measured * (gil_fast_log(1 + observed / expected) - 0.6F);
        pixel[2] = measured * 2 * gil_fast_log((observed + 1) / (expected + 1));
        pixel[3] = measured * 2 * residual / sqrtf(1 + 0.5F * fabsf(residual));
        pixel[4] = measured * 0.5F * gil_fast_log(expected + 0.01F);
        pixel[5] = 0.7F * gil_fast_log(from->distance[x] / 4e5F);
        pixel[6] = 0.6F * gil_fast_log(1 + from->between[0][x]);
        pixel[7] = 0.6F * gil_fast_log(1 + from->between[1][x]);
    }
}

static float thin(const reading *self, float count)
{
    const uint64_t whole = (uint64_t)(fminf(count, 1e9F) + gil_random_uniform(self->random));
    return (float)gil_random_binomial(self->random, whole, self->keep);
}

static void read_pixel(const reading *self, int64_t a, int64_t b, run *to, size_t x)
{
    const gil_band *band = &self->view->band;
    float count = gil_count_at(band, a, b), expected = 1;
    to->is_measured[x] = !isnan(count);
    if (isnan(count)) {
        count = 0;
    } else {
        if (self->keep < 1 && count > 0) count = thin(self, count);
        const float scale = self->is_balanced ? self->scale / (band->bias[a] * band->bias[b]) : self->scale;
        count *= scale;
        expected = GIL_MAX(gil_expected_at(band, a, b) * (float)self->keep * scale, 1e-6F);
    }
    to->observed[x] = GIL_MIN(count, 1e9F);
    to->expected[x] = expected;
}

static void fill_row(const reading *self, const gil_tiling *tiling, int64_t y, const float *weights, float *channels)
{
    const int64_t row = self->tile->row + y, bin = gil_tile_bin(self->tile, row);
    const float bin_bp = (float)self->view->band.bin_bp;
    float between[2] = {0, 0};
    for (int64_t first = 0; first < tiling->width; first += RUN) {
        const size_t count = (size_t)GIL_MIN(tiling->width - first, (int64_t)RUN);
        run pixels;
        for (size_t x = 0; x < count; x++) {
            const int64_t distance = first + (int64_t)x;
            read_pixel(self, bin, gil_tile_bin(self->tile, row + distance), &pixels, x);
            pixels.distance[x] = GIL_MIN(((float)distance + 0.5F) * bin_bp, 1.5F * GIL_TRAINED_DISTANCE_BP);
            for (int strand = 0; strand < 2; strand++) {
                pixels.between[strand][x] = between[strand];
                if (distance > 0) between[strand] += weights[2 * (y + distance) + strand];
            }
        }
        write_channels(&pixels, count, channels + first * PIXEL_CHANNELS);
    }
}

giloop_status gil_compact_fill(giloop_context *, const gil_loop_config *config, const gil_view *view,
                               const gil_tiling *tiling, const gil_tile *tile, gil_random *random, gil_sample *sample)
{
    const int64_t nodes = tiling->height + tiling->width;
    const reading self = choose_reading(config, view, tile, nodes, random);
    float *node_channels = sample->inputs[GIL_BAND_NODES];
    /* Until the nodes are written, their buffer holds the motif weights that every row sums. */
    for (int64_t node = 0; node < nodes; node++)
        for (int strand = 0; strand < 2; strand++)
            node_channels[2 * node + strand] = gil_motif_weight(&self.motifs, node, strand);
    for (int64_t y = 0; y < tiling->height; y++)
        fill_row(&self, tiling, y, node_channels, sample->inputs[GIL_BAND_PIXELS] + y * tiling->width * PIXEL_CHANNELS);
    for (int64_t node = 0; node < nodes; node++) fill_node(&self, tiling, node, node_channels + node * NODE_CHANNELS);
    return GILOOP_OK;
}
