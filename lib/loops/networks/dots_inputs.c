/* The pixels and nodes of one tile for the dots network. Stored models depend on every formula here. */
#include "core/memory.h"
#include "core/simd.h"
#include "loops/networks/dots.h"
#include "nn/ops/vectors.h"

enum { PIXEL_CHANNELS = GIL_DOTS_PIXEL_CHANNELS, NODE_CHANNELS = GIL_DOTS_NODE_CHANNELS, RUN = GIL_STRIP_RUN };
enum { IS_USABLE, LOG_BIAS, LOG_BIN_SIZE, LOG_DEPTH, LOG_FURTHER, FIRST_MOTIF_CHANNEL };
/* The nodes that are rows of the tile also have these. */
enum { IS_ROW = FIRST_MOTIF_CHANNEL + GIL_MOTIF_CHANNELS, FIRST_DIAGONAL_CHANNEL, FIRST_SIDE_CHANNEL = IS_ROW + 8 };
enum { DEPTH_DIAGONAL = 20 };
static const float MOST_INPUT = 4, FARTHEST_BP = 3e6F;

double gil_pixel_depth(const gil_band *band)
{
    return band->expected[GIL_MIN((uint32_t)DEPTH_DIAGONAL, band->width - 1)] * gil_independent_share(band);
}

giloop_status gil_dots_patch_cut(giloop_context *ctx, const gil_view *view, const gil_tiling *tiling,
                                 const gil_tile *tile, gil_random *random, gil_dots_patch *patch)
{
    *patch = (gil_dots_patch){.motifs = gil_motif_reading_choose(view, tile, tiling->height + tiling->width, random),
                              .keep = 1,
                              .further = GIL_FURTHER_SEQUENCING};
    GIL_CHECK(gil_strip_new(ctx, tiling->height, tiling->width, &patch->strip));
    gil_strip_read(&patch->strip, &view->band, gil_tile_bin(tile, tile->row), tile->is_reversed);
    return GILOOP_OK;
}

GIL_INLINE float bounded(float value)
{
    const float raised = GIL_MAX(value, -MOST_INPUT);
    return GIL_MIN(raised, MOST_INPUT);
}

/* Linear near zero, and like a square root far from it. */
GIL_INLINE float softened(float z)
{
    return z / sqrtf(1 + 0.25F * fabsf(z));
}

/* The log of a region's contacts over those that `level` times the expected would give, drawn towards 0. */
GIL_INLINE float log_fold(const gil_surroundings *run, int region, size_t x, float level)
{
    return gil_fast_log((run->observed[region][x] + 2) / (level * run->expected[region][x] + 2));
}

/* What a run of one row is told besides its contacts. */
typedef struct {
    float first_bp, bin_bp;
    const float *passed[2]; /* By strand: the summed motif weights before each pixel's second bin. */
    float passed_at_row[2];
} run_context;

/* Tiles are a multiple of 4 wide, and so is `count`. */
GIL_VECTORISED static void write_dot_channels(const gil_surroundings *restrict run, const run_context *context,
                                              size_t count, float *restrict out)
{
    float planes[PIXEL_CHANNELS][RUN];
#pragma omp simd
    for (size_t x = 0; x < count; x++) {
        const float observed = run->observed[GIL_CENTRE][x], expected = run->expected[GIL_CENTRE][x];
        const float measured = expected > 0 ? 1.0F : 0.0F;
        const float ring = (run->observed[GIL_RING][x] + 4) / (run->expected[GIL_RING][x] + 4);
        const float core =
            sqrtf(run->observed[GIL_CENTRE + 1][x] + 0.375F) - sqrtf(ring * run->expected[GIL_CENTRE + 1][x] + 0.375F);
        const float distance = context->first_bp + (float)(int32_t)x * context->bin_bp;
        const float forward = context->passed[0][x] - context->passed_at_row[0];
        const float reverse = context->passed[1][x] - context->passed_at_row[1];
        planes[0][x] = measured;
        planes[1][x] = bounded(measured * (gil_fast_log(1 + observed / (expected + 1e-6F)) - 0.6F));
        planes[2][x] = bounded(2 * gil_fast_log((observed + 1) / (expected + 1)));
        planes[3][x] = bounded(0.8F * softened(2 * (sqrtf(observed + 0.375F) - sqrtf(ring * expected + 0.375F))));
        planes[4][x] = bounded(measured * 0.5F * gil_fast_log(expected + 0.01F));
        planes[5][x] = bounded(0.7F * gil_fast_log(GIL_MIN(distance, FARTHEST_BP) / 4e5F));
        planes[6][x] = bounded(0.6F * gil_fast_log(1 + GIL_MAX(forward, 0)));
        planes[7][x] = bounded(0.6F * gil_fast_log(1 + GIL_MAX(reverse, 0)));
        planes[8][x] = bounded(0.6F * softened(run->z[0][x]));
        planes[9][x] = bounded(0.6F * softened(run->z[1][x]));
        planes[10][x] = bounded(0.6F * softened(2 * core));
        planes[11][x] = bounded(2.5F * log_fold(run, GIL_CENTRE + 1, x, ring));
        planes[12][x] = bounded(1.5F * gil_fast_log(ring));
        planes[13][x] = bounded(3 * log_fold(run, GIL_ROW_ARMS + 1, x, ring));
        planes[14][x] = bounded(3 * log_fold(run, GIL_COLUMN_ARMS + 1, x, ring));
        planes[15][x] = bounded(3 * log_fold(run, GIL_INNER_QUADRANT, x, ring));
    }
    for (size_t x = 0; x < count; x += 4)
        for (size_t c = 0; c < PIXEL_CHANNELS; c += 4)
            gil_transpose_4(&planes[c][x], RUN, out + x * PIXEL_CHANNELS + c, PIXEL_CHANNELS);
}

/* Brings a deep map down to the counts that the network knows, which keeps its lower noise. */
static void scale_strip(const gil_dots_patch *patch, float scale)
{
    const gil_strip *strip = &patch->strip;
    const gil_band *band = &patch->motifs.view->band;
    const gil_tile *tile = patch->motifs.tile;
    for (int64_t y = -GIL_SURROUND_REACH; y < strip->rows + GIL_SURROUND_REACH; y++)
        for (int64_t x = 0; x < strip->width + 2 * GIL_SURROUND_REACH; x++) {
            const int64_t at = y * strip->stride + x;
            float factor = scale;
            if (patch->is_balanced && strip->expected[at] > 0)
                factor /=
                    band->bias[gil_tile_bin(tile, tile->row + y)] * band->bias[gil_tile_bin(tile, tile->row + y + x)];
            strip->observed[at] *= factor;
            strip->expected[at] *= factor;
        }
}

/* `passed` takes two values for each node. */
static void fill_pixels(const gil_dots_patch *patch, float *passed, gil_sample *sample)
{
    const gil_strip *strip = &patch->strip;
    const int64_t nodes = strip->rows + strip->width;
    const float bin_bp = (float)patch->motifs.view->band.bin_bp;
    for (int strand = 0; strand < 2; strand++) {
        float *own = passed + strand * nodes;
        own[0] = 0;
        for (int64_t node = 1; node < nodes; node++)
            own[node] = own[node - 1] + gil_motif_weight(&patch->motifs, node - 1, strand);
    }
    for (int64_t y = 0; y < strip->rows; y++)
        for (int64_t x = 0; x < strip->width; x += RUN) {
            const size_t count = (size_t)GIL_MIN(strip->width - x, (int64_t)RUN);
            const run_context context = {((float)x + 0.5F) * bin_bp,
                                         bin_bp,
                                         {passed + y + x, passed + nodes + y + x},
                                         {passed[y + 1], passed[nodes + y + 1]}};
            gil_surroundings run;
            gil_strip_sums(strip, y, x, count, &run);
            gil_surroundings_score(&run, 0, count);
            float pixels[RUN * PIXEL_CHANNELS];
            write_dot_channels(&run, &context, count, pixels);
            gil_sample_put(sample, GIL_BAND_PIXELS, (size_t)(y * strip->width + x), count, PIXEL_CHANNELS, pixels);
        }
}

static float log_ratio(float observed, float expected)
{
    return gil_fast_log((observed + 2) / (expected + 2));
}

/* A bin's contacts with itself and with its two neighbours tell open chromatin, where anchors lie, from closed. */
static void fill_first_diagonals(const gil_dots_patch *patch, float scale, int64_t node, float *channels)
{
    const gil_band *band = &patch->motifs.view->band;
    const gil_tile *tile = patch->motifs.tile;
    scale *= gil_independent_share(band);
    for (int64_t step = -1; step <= 1; step++, channels += 2) {
        const int64_t a = gil_tile_bin(tile, tile->row + node), b = gil_tile_bin(tile, tile->row + node + step);
        float count = gil_count_at(band, a, b);
        if (isnan(count)) continue;
        count = fminf(count, 1e12F);
        if (patch->keep < 1) count = (float)gil_random_binomial(patch->random, (uint64_t)rintf(count), patch->keep);
        channels[0] = 1;
        channels[1] =
            4 * log_ratio(count * scale, fminf(gil_expected_at(band, a, b), 1e12F) * (float)patch->keep * scale);
    }
}

/* An anchor has more contacts on the side that its loops go to. */
static void fill_sides(const gil_strip *strip, int64_t node, float *channels)
{
    static const int64_t EDGES[] = {GIL_FIRST_TESTED_DIAGONAL, 4, 9, 21, 50};
    for (size_t range = 0; range + 1 < GIL_COUNT(EDGES); range++)
        for (int64_t is_before = 0; is_before < 2; is_before++) {
            const int64_t end = GIL_MIN(EDGES[range + 1], is_before ? GIL_MIN(node + 1, strip->width) : strip->width);
            float observed = 0, expected = 0;
            for (int64_t x = EDGES[range]; x < end; x++) {
                observed += strip->observed[(node - is_before * x) * strip->stride + x];
                expected += strip->expected[(node - is_before * x) * strip->stride + x];
            }
            *channels++ = 3 * log_ratio(observed, expected);
        }
}

static void fill_node(const gil_dots_patch *patch, double depth, float scale, int64_t node, float *channels)
{
    const gil_band *band = &patch->motifs.view->band;
    const int64_t bin = gil_tile_bin(patch->motifs.tile, patch->motifs.tile->row + node);
    memset(channels, 0, NODE_CHANNELS * sizeof *channels);
    channels[IS_USABLE] = gil_bin_is_usable(band, bin);
    if (gil_bin_is_usable(band, bin) && !patch->is_balanced) channels[LOG_BIAS] = 2 * logf(band->bias[bin]);
    channels[LOG_BIN_SIZE] = logf((float)band->bin_bp / GIL_USUAL_BIN_BP);
    channels[LOG_DEPTH] = logf((float)depth * scale / 3) / 2;
    channels[LOG_FURTHER] = logf((float)fmin(patch->further / GIL_FURTHER_SEQUENCING, 20)) / 1.5F;
    gil_motif_channels(&patch->motifs, node, channels + FIRST_MOTIF_CHANNEL);
    if (node < patch->strip.rows) {
        channels[IS_ROW] = 1;
        if (!patch->hides_first_diagonals) fill_first_diagonals(patch, scale, node, channels + FIRST_DIAGONAL_CHANNEL);
        fill_sides(&patch->strip, node, channels + FIRST_SIDE_CHANNEL);
    }
    for (int c = 0; c < NODE_CHANNELS; c++) channels[c] = bounded(channels[c]);
}

void gil_dots_patch_show(const gil_loop_config *config, gil_dots_patch *patch, gil_sample *sample)
{
    const double depth = gil_pixel_depth(&patch->motifs.view->band) * patch->keep;
    const double scale = fmin(config->count_cap / depth, 1);
    float *nodes = sample->inputs[GIL_BAND_NODES];
    if (scale < 1 || patch->is_balanced) scale_strip(patch, (float)scale);
    fill_pixels(patch, nodes, sample); /* The nodes' buffer is its scratch. */
    for (int64_t node = 0; node < patch->strip.rows + patch->strip.width; node++)
        fill_node(patch, depth, (float)scale, node, nodes + node * NODE_CHANNELS);
}

giloop_status gil_dots_fill(giloop_context *ctx, const gil_loop_config *config, const gil_view *view,
                            const gil_tiling *tiling, const gil_tile *tile, gil_random *random, gil_sample *sample)
{
    gil_dots_patch patch;
    const giloop_status status = gil_dots_patch_cut(ctx, view, tiling, tile, random, &patch);
    if (status == GILOOP_OK) gil_dots_patch_show(config, &patch, sample);
    free(patch.strip.memory);
    return status;
}
