/* The values that each channel of each layer took on some inputs. They set the scales of 8-bit inference. */
#ifndef GIL_NN_INT8_RANGES_H
#define GIL_NN_INT8_RANGES_H

#include "nn/graph/graph.h"

/* Starts from zeros, so it always includes 0. The mean is of `count` pixels that matter most: the rounding of the
 * weights is corrected to be unbiased there. */
typedef struct gil_range {
    float least, most, mean, count;
} gil_range;
enum { GIL_RANGE_FLOATS = sizeof(gil_range) / sizeof(float) };

/* Takes in `count` pixels of `channels` values. */
void gil_ranges_widen(gil_range *ranges, const float *values, size_t count, size_t channels);
void gil_ranges_average(gil_range *ranges, const float *pixel, size_t channels);

/* The graph's ranges, by each layer's `first_channel`. NULL if it has none, or if its weights have changed since. */
const gil_range *gil_graph_ranges(const gil_graph *graph);
/* The graph frees them. */
void gil_graph_take_ranges(gil_graph *graph, gil_range *ranges);

#endif
