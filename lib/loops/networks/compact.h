/* The compact network: its inputs are cut in compact_inputs.c, and it is described in compact_network.c. */
#ifndef GIL_LOOPS_NETWORKS_COMPACT_H
#define GIL_LOOPS_NETWORKS_COMPACT_H

#include "loops/networks/band_network.h"

enum { GIL_COMPACT_PIXEL_CHANNELS = 8, GIL_COMPACT_NODE_CHANNELS = 16 };

giloop_status gil_compact_fill(giloop_context *ctx, const gil_recipe *recipe, const gil_view *view,
                               const gil_tiling *tiling, const gil_tile *tile, gil_random *random, gil_sample *sample);

#endif
