#include "nn/int8/ranges.h"

#include "nn/model.h"
#include "nn/train/fit.h"

#include <stdlib.h>

void gil_ranges_widen(gil_range *ranges, const float *values, size_t count, size_t channels)
{
    for (size_t p = 0; p < count; p++, values += channels)
        for (size_t c = 0; c < channels; c++) {
            ranges[c].least = GIL_MIN(ranges[c].least, values[c]);
            ranges[c].most = GIL_MAX(ranges[c].most, values[c]);
        }
}

void gil_ranges_average(gil_range *ranges, const float *pixel, size_t channels)
{
    for (size_t c = 0; c < channels; c++) ranges[c].mean += (pixel[c] - ranges[c].mean) / ++ranges[c].count;
}

static uint64_t fingerprint_weights(const gil_graph *graph)
{
    uint64_t fingerprint = 0;
    size_t cursor = 0;
    for (const gil_tensor *tensor; (tensor = gil_graph_next_tensor(graph, &cursor));)
        fingerprint = gil_fingerprint(fingerprint, tensor->values, tensor->size * sizeof *tensor->values);
    return fingerprint;
}

const gil_range *gil_graph_ranges(const gil_graph *graph)
{
    return graph->ranges && graph->ranged_weights == fingerprint_weights(graph) ? graph->ranges : NULL;
}

void gil_graph_take_ranges(gil_graph *graph, gil_range *ranges)
{
    free(graph->ranges);
    graph->ranges = ranges;
    graph->ranged_weights = fingerprint_weights(graph);
}
