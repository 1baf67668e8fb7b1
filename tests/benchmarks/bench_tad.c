/* Times SE-ResNet on random crops. */
#include "benchmarks/timing.h"
#include "domains/preset.h"

enum { BATCH = 8 };

static giloop_status fill(giloop_context *, const gil_training *, uint64_t index, gil_random *random,
                          gil_sample *sample)
{
    for (int i = 0; i < GILOOP_CROP_SIDE * GILOOP_CROP_SIDE; i++)
        sample->inputs[0][i] = (float)gil_random_uniform(random);
    if (sample->targets[0]) sample->targets[0][0] = (float)(index % 2);
    return GILOOP_OK;
}

giloop_status describe_network(giloop_context *ctx, gil_graph *graph, gil_training *training)
{
    gil_builder builder = {ctx, graph, GILOOP_OK};
    gil_se_resnet_preset.describe(&builder, 1);
    *training = gil_se_resnet_preset.stage->training;
    training->outputs = gil_one_output(gil_graph_find(graph, GIL_DOMAIN_OUTPUT));
    training->batch = BATCH;
    training->fill = fill;
    return builder.status;
}
