/* The image, the graph and the node features of one 64 x 64 tile. */
#include "core/memory.h"
#include "loops/networks/paper.h"

#include <string.h>

enum { SIDE = GIL_PAPER_SIDE, NODES = GIL_PAPER_NODES, HISTOGRAM_BINS = 1 << 14, BINS_PER_UNIT = 1 << 11 };
/* The published 0.996 for both; the graph's counts the two empty blocks of its adjacency. */
static const double IMAGE_QUANTILE = 0.996, GRAPH_QUANTILE = 0.992, LEAST_VARIANCE = 1e-12;

static const gil_band *graph_band(const gil_view *view)
{
    return view->graph_band.counts ? &view->graph_band : &view->band;
}

/* log(1 + O/E); NaN where not measured. */
static float enrichment(const gil_band *band, int64_t a, int64_t b)
{
    const float count = gil_count_at(band, a, b);
    return count > 0 ? log1pf(count / gil_expected_at(band, a, b)) : count;
}

static giloop_status set_clip(giloop_context *ctx, const gil_view *const *views, size_t count, bool of_graph,
                              giloop_model *model)
{
    uint64_t *histogram, total = 0, below = 0;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, histogram, HISTOGRAM_BINS));
    for (size_t v = 0; v < count; v++) {
        const gil_band *band = of_graph ? graph_band(views[v]) : &views[v]->band;
        for (int64_t row = 0; row < band->bins; row++) {
            GIL_TRY(gil_poll(ctx));
            for (int64_t column = row; column < row + band->width; column++) {
                const float value = enrichment(band, row, column);
                if (isnan(value)) continue;
                histogram[(size_t)fminf(value * BINS_PER_UNIT, HISTOGRAM_BINS - 1)]++;
                total++;
            }
        }
    }
    const double wanted = (of_graph ? GRAPH_QUANTILE : IMAGE_QUANTILE) * (double)total;
    size_t bins = 0;
    do below += histogram[bins++];
    while ((double)below < wanted);
    status = gil_model_set_number(ctx, model, of_graph ? "graph_clip" : "image_clip", (double)bins / BINS_PER_UNIT);
done:
    free(histogram);
    return status;
}

/* The first layer starts as if the features were standardised. A few sparse counts
 * would otherwise be lost among their neighbours' in the graph convolutions. */
static giloop_status standardise(giloop_context *ctx, const gil_view *const *views, size_t count, gil_layer *layer)
{
    const gil_tensor *weight = &layer->tensors[GIL_WEIGHT];
    const size_t outputs = weight->shape[2], columns = weight->shape[3];
    for (size_t column = 0; column < columns; column++) {
        double bins = 0, sum = 0, squares = 0;
        GIL_CHECK(gil_poll(ctx));
        for (size_t v = 0; v < count; v++)
            for (size_t bin = 0; bin < views[v]->band.bins; bin++) {
                if (!gil_bin_is_usable(&views[v]->band, (int64_t)bin)) continue;
                const double value = views[v]->features[bin * columns + column];
                bins++;
                sum += value;
                squares += value * value;
            }
        const double mean = sum / bins, variance = squares / bins - mean * mean;
        if (!(variance > LEAST_VARIANCE)) continue;
        const double scale = sqrt((double)(columns + outputs) / (2 * (double)columns) / variance);
        for (size_t out = 0; out < outputs; out++) {
            weight->values[out * columns + column] *= (float)scale;
            layer->tensors[GIL_BIAS].values[out] -= (float)mean * weight->values[out * columns + column];
        }
    }
    return GILOOP_OK;
}

giloop_status gil_paper_adapt(giloop_context *ctx, const gil_view *const *views, size_t count, giloop_model *model)
{
    for (gil_layer *layer = model->graph.layers; layer < model->graph.layers + model->graph.count; layer++)
        if (layer->spec.kind == GIL_CONV && layer->spec.a == GIL_PAPER_FEATURES && layer->spec.bias)
            GIL_CHECK(standardise(ctx, views, count, layer));
    GIL_CHECK(set_clip(ctx, views, count, false, model));
    return set_clip(ctx, views, count, true, model);
}

static void fill_tile(const gil_band *band, const gil_tile *tile, float clip, float *values, size_t stride)
{
    for (size_t y = 0; y < SIDE; y++)
        for (size_t x = 0; x < SIDE; x++) {
            const float value = enrichment(band, gil_tile_bin(tile, tile->row + (int64_t)y),
                                           gil_tile_bin(tile, tile->column + (int64_t)x));
            values[y * stride + x] = value > 0 ? GIL_MIN(value, clip) / clip : 0;
        }
}

/* [[0, X], [X', 0]] with self loops, divided on both sides by the root of the degree. */
static void fill_adjacency(const gil_band *band, const gil_tile *tile, float clip, float (*adjacency)[NODES])
{
    float degrees[NODES], scales[NODES];
    memset(adjacency, 0, NODES * sizeof *adjacency);
    fill_tile(band, tile, clip, adjacency[0] + SIDE, NODES);
    for (size_t node = 0; node < NODES; node++) degrees[node] = 1;
    for (size_t row = 0; row < SIDE; row++)
        for (size_t column = SIDE; column < NODES; column++) {
            degrees[row] += adjacency[row][column];
            degrees[column] += adjacency[row][column];
        }
    for (size_t node = 0; node < NODES; node++) {
        scales[node] = 1 / sqrtf(degrees[node]);
        adjacency[node][node] = 1 / degrees[node];
    }
    for (size_t row = 0; row < SIDE; row++)
        for (size_t column = SIDE; column < NODES; column++)
            adjacency[column][row] = adjacency[row][column] *= scales[row] * scales[column];
}

static void fill_features(const gil_view *view, const gil_tile *tile, size_t columns, float *features)
{
    for (int64_t node = 0; node < NODES; node++, features += columns) {
        const int64_t bin = gil_paper_node_bin(tile, node);
        if (gil_bin_is_usable(&view->band, bin))
            memcpy(features, view->features + (size_t)bin * columns, columns * sizeof *features);
        else
            memset(features, 0, columns * sizeof *features);
    }
}

giloop_status gil_paper_fill(giloop_context *, const gil_loop_config *config, const gil_view *view, const gil_tiling *,
                             const gil_tile *tile, gil_random *, gil_sample *sample)
{
    float *const *inputs = sample->inputs;
    if (inputs[GIL_PAPER_IMAGE]) fill_tile(&view->band, tile, (float)config->image_clip, inputs[GIL_PAPER_IMAGE], SIDE);
    if (inputs[GIL_PAPER_FEATURES]) fill_features(view, tile, config->node_channels, inputs[GIL_PAPER_FEATURES]);
    if (inputs[GIL_PAPER_ADJACENCY])
        fill_adjacency(graph_band(view), tile, (float)config->graph_clip,
                       (float (*)[NODES])inputs[GIL_PAPER_ADJACENCY]);
    return GILOOP_OK;
}
