/* Times the fused paper network on random patches, every pixel of each. */
#include "benchmarks/timing.h"
#include "loops/networks/paper.h"

enum { SIDE = GIL_PAPER_SIDE, NODES = GIL_PAPER_NODES, FEATURES = 400, BATCH = 8 };

static giloop_status fill(giloop_context *, const gil_training *, uint64_t, gil_random *random, gil_sample *sample)
{
    const size_t sizes[] = {SIDE * SIDE, NODES * FEATURES, NODES * NODES};
    for (size_t slot = 0; slot < GIL_COUNT(sizes); slot++)
        for (size_t i = 0; i < sizes[slot]; i++)
            sample->inputs[slot][i] = (float)gil_random_uniform(random) / (slot == GIL_PAPER_ADJACENCY ? SIDE : 1);
    sample->pick_count = SIDE * SIDE;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        sample->picks[i] = (gil_pick){i / SIDE, i % SIDE};
        if (sample->targets[0]) sample->targets[0][i] = i % 500 == 0;
    }
    return GILOOP_OK;
}

giloop_status describe_network(giloop_context *ctx, gil_graph *graph, gil_training *training)
{
    GIL_CHECK(gil_paper_graph(ctx, FEATURES, graph));
    *training = (gil_training){gil_one_output(gil_graph_find(graph, "fused")),
                               SIDE,
                               SIDE,
                               BATCH,
                               {{1.2F, 0.5F, 0}},
                               1e-4F,
                               0,
                               0.999F,
                               1,
                               fill,
                               NULL};
    return GILOOP_OK;
}
