/* run_network MODEL OUTPUT BACKEND SIDE BATCH GAMMA: runs a stored network on given inputs, for comparison with
 * PyTorch. Standard input has, for each sample, its inputs by slot and then its targets, as raw floats. Standard output
 * gets each sample's predictions, and then the gradients of the mean loss without dropout or noise. */
#include "core/memory.h"
#include "core/workers.h"
#include "nn/gradients.h"
#include "nn/model.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    gil_training training;
    gil_engine *engine;
    size_t sizes[GIL_MAX_INPUTS], outputs, channels, stride;
    float *samples, *predictions;
} network;

static giloop_status fill(giloop_context *, const gil_training *training, uint64_t index, gil_random *,
                          gil_sample *sample)
{
    const network *self = training->user;
    const float *from = self->samples + index * self->stride;
    for (size_t slot = 0; slot < GIL_MAX_INPUTS; from += self->sizes[slot++])
        if (sample->inputs[slot]) memcpy(sample->inputs[slot], from, self->sizes[slot] * sizeof *from);
    if (sample->targets[0]) memcpy(sample->targets[0], from, self->outputs * sizeof *from);
    sample->pick_count = (size_t)training->height * training->width;
    for (uint32_t i = 0; i < sample->pick_count; i++)
        sample->picks[i] = (gil_pick){i / training->width, i % training->width};
    return GILOOP_OK;
}

static giloop_status predict(giloop_context *ctx, void *job, uint64_t index)
{
    network *self = job;
    const size_t size = self->outputs * self->channels;
    gil_sample *sample;
    GIL_CHECK(gil_engine_sample(ctx, self->engine, &sample));
    GIL_CHECK(fill(ctx, &self->training, index, NULL, sample));
    GIL_CHECK(gil_engine_run(ctx, self->engine));
    memcpy(self->predictions + index * size, sample->outputs[0], size * sizeof(float));
    return GILOOP_OK;
}

static void measure(gil_graph *graph, network *self)
{
    const size_t side = self->training.height;
    const gil_layer *output = &graph->layers[self->training.outputs.layers[0]];
    self->stride = self->outputs = output->space == GIL_SINGLE ? 1 : side * side;
    self->channels = (size_t)output->spec.channels;
    for (gil_layer *layer = graph->layers; layer < graph->layers + graph->count; layer++) {
        layer->spec.dropout = layer->spec.noise = 0;
        if (layer->spec.kind != GIL_INPUT) continue;
        self->sizes[layer->spec.slot] = (layer->space == GIL_GRID ? side : 2) * side * (size_t)layer->spec.channels;
        self->stride += self->sizes[layer->spec.slot];
    }
}

static giloop_status run(giloop_context *ctx, char **argv)
{
    const uint32_t side = (uint32_t)strtoul(argv[4], NULL, 10), batch = (uint32_t)strtoul(argv[5], NULL, 10);
    network self = {{{0}, side, side, batch, {{strtof(argv[6], NULL), 0.5F, 0}}, .fill = fill, .user = &self},
                    .engine = NULL};
    giloop_model *model;
    gil_trainer *trainer = NULL;
    float *gradients;
    size_t count;
    giloop_status status;
    GIL_TRY(giloop_model_load(ctx, argv[1], &model));
    const gil_arithmetic arithmetic = {argv[3], "fp32"};
    self.training.outputs = gil_one_output(gil_graph_find(&model->graph, argv[2]));
    GIL_TRY(gil_engine_new(ctx, &model->graph, self.training.outputs, side, side, arithmetic, &self.engine));
    measure(&model->graph, &self);
    GIL_TRY(GIL_NEW(ctx, self.samples, batch * self.stride));
    GIL_TRY(GIL_NEW(ctx, self.predictions, batch * self.outputs * self.channels));
    if (fread(self.samples, sizeof(float) * self.stride, batch, stdin) != batch)
        GIL_TRY(gil_fail(ctx, GILOOP_ERR_FORMAT, "the input is too short"));
    GIL_TRY(gil_parallel(ctx, batch, predict, &self));
    GIL_TRY(take_gradients(ctx, &model->graph, &self.training, arithmetic, &trainer, &gradients, &count));
    fwrite(self.predictions, sizeof(float) * self.outputs * self.channels, batch, stdout);
    fwrite(gradients, sizeof(float), count, stdout);
done:
    gil_trainer_free(trainer);
    gil_engine_free(self.engine);
    giloop_model_free(model);
    free(self.samples);
    free(self.predictions);
    return status;
}

int main(int argc, char **argv)
{
    giloop_context *ctx = NULL;
    giloop_status status;
    if (argc != 7) return EXIT_FAILURE;
    GIL_TRY(giloop_context_new(0, &ctx));
    status = run(ctx, argv);
done:
    if (status != GILOOP_OK) fprintf(stderr, "%s\n", giloop_context_message(ctx));
    giloop_context_free(ctx);
    return status != GILOOP_OK;
}
