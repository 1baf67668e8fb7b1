/* The published GILoop: its inputs are cut in paper_inputs.c, and its network is in paper_network.c. */
#ifndef GIL_LOOPS_NETWORKS_PAPER_H
#define GIL_LOOPS_NETWORKS_PAPER_H

#include "loops/preset.h"

enum { GIL_PAPER_SIDE = 64, GIL_PAPER_NODES = 2 * GIL_PAPER_SIDE };
enum { GIL_PAPER_IMAGE, GIL_PAPER_FEATURES, GIL_PAPER_ADJACENCY };

/* The outputs are "image", "graph" and "fused". */
giloop_status gil_paper_graph(giloop_context *ctx, uint32_t feature_columns, gil_graph *graph);
/* The last graph convolution of the "graph" or the "fused" branch; -1 if there is none. */
int32_t gil_paper_embedding(const gil_graph *graph, const char *branch);

static inline int64_t gil_paper_node_bin(const gil_tile *tile, int64_t node)
{
    return node < GIL_PAPER_SIDE ? tile->row + node : tile->column + node - GIL_PAPER_SIDE;
}

giloop_status gil_paper_adapt(giloop_context *ctx, const gil_view *const *views, size_t count, giloop_model *model);
giloop_status gil_paper_fill(giloop_context *ctx, const gil_loop_config *config, const gil_view *view,
                             const gil_tiling *tiling, const gil_tile *tile, gil_random *random, gil_sample *sample);

#endif
