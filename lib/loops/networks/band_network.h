/* The network on the sheared band that the dots and compact presets share: a small U-Net, coupled to a network on the
 * bins. Bins cost a two-hundredth of what pixels do, so that is where the width is. */
#ifndef GIL_LOOPS_NETWORKS_BAND_NETWORK_H
#define GIL_LOOPS_NETWORKS_BAND_NETWORK_H

#include "loops/preset.h"

enum { GIL_BAND_PIXELS, GIL_BAND_NODES, GIL_BAND_INPUTS };
enum { GIL_BAND_LEVELS = 4 };

/* The widths of the U-Net's 3 x 3 convolutions, by level; 0 leaves one out. */
typedef struct {
    int32_t pixel_channels, node_channels, stem_kernel;
    int32_t down[GIL_BAND_LEVELS][2], up[GIL_BAND_LEVELS - 1];
    const char *outputs[GIL_MAX_OUTPUTS]; /* Their names; NULL past the last. */
} gil_band_shape;

/* Builds the graph, and draws its starting weights. Reads "seed". */
giloop_status gil_band_network(giloop_context *ctx, const gil_band_shape *shape, const gil_settings *settings,
                               gil_graph *graph);
giloop_status gil_band_require_inputs(giloop_context *ctx, const gil_band_shape *shape, const gil_graph *graph);
uint32_t gil_band_stages(bool fusion_is_trained, gil_stage *stages);
gil_tiling gil_band_tiling(uint32_t distance);

/* The compact network: its inputs are cut in compact_inputs.c, and it is described in compact_network.c. */
enum { GIL_COMPACT_PIXEL_CHANNELS = 8, GIL_COMPACT_NODE_CHANNELS = 16 };

giloop_status gil_compact_fill(giloop_context *ctx, const gil_loop_config *config, const gil_view *view,
                               const gil_tiling *tiling, const gil_tile *tile, gil_random *random, gil_sample *sample);

#endif
