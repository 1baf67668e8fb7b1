/* A start for the published networks, which learn slowly on a CPU. A copy an eighth as wide costs about a thirtieth as
 * much to train, and repeating its channels gives the full network the same outputs. */
#include "domains/preset.h"

enum { NARROWING = 8, BATCH = 16, EPOCH_STEPS = 500, SETTLING_STEPS = 64, BRIGHTNESS_ONE_IN = 4, FIRST_GAIN = 4 };
static const double LEARNING_RATE = 2e-3, UNEVENNESS = 0.5, NORM_MOMENTUM = 0.99;

/* The copies of an input share its weight unevenly, in pairs that add up, so that training can tell them apart. */
static void widen_convolution(const gil_tensor *narrow, gil_tensor *wide, uint64_t seed)
{
    const size_t outs = wide->shape[2], ins = wide->shape[3], few_outs = narrow->shape[2], few_ins = narrow->shape[3];
    const size_t copies = ins / few_ins;
    for (size_t k = 0; k < wide->size; k++) {
        const size_t in = k % ins, out = k / ins % outs, tap = k / ins / outs, copy = in / few_ins;
        gil_random random = gil_random_stream(seed, k - copy % 2 * few_ins);
        const double tilt = copies > 1 ? (copy % 2 ? -UNEVENNESS : UNEVENNESS) * gil_random_normal(&random) : 0;
        const float weight = narrow->values[(tap * few_outs + out % few_outs) * few_ins + in % few_ins];
        wide->values[k] = (float)(weight * (1 + tilt) / (double)copies);
    }
}

void gil_widen(const gil_graph *narrow, gil_graph *wide, uint64_t seed)
{
    size_t cursors[2] = {0};
    for (gil_tensor *to; (to = gil_graph_next_tensor(wide, &cursors[0]));) {
        const gil_tensor *from = gil_graph_next_tensor(narrow, &cursors[1]);
        if (to->rank == 4)
            widen_convolution(from, to, seed + cursors[0]);
        else
            for (size_t k = 0; k < to->size; k++) to->values[k] = from->values[k % from->size];
    }
}

/* A domain shows in faint steps on a bright slope, so most of the filters that read the crop start blind to its
 * brightness. They also start large, or batch norm's epsilon would outweigh their output. */
static void start_on_contrast(gil_graph *graph)
{
    gil_layer *first = graph->layers;
    while (first->spec.kind != GIL_CONV) first++;
    const gil_tensor *weight = &first->tensors[GIL_WEIGHT];
    const size_t filters = weight->shape[2], taps = weight->size / filters;
    for (size_t filter = 0; filter < filters; filter++) {
        float *values = weight->values + filter, mean = 0;
        for (size_t k = 0; k < taps && filter % BRIGHTNESS_ONE_IN; k++) mean += values[k * filters] / (float)taps;
        for (size_t k = 0; k < taps; k++) values[k * filters] = (values[k * filters] - mean) * FIRST_GAIN;
    }
}

static giloop_status run_epochs(giloop_context *ctx, gil_trainer *trainer, uint32_t epochs, const gil_fitting *fitting)
{
    for (uint64_t epoch = 0; epoch < epochs; epoch++) {
        double mean_loss = 0, loss, rate = 0;
        gil_progress_begin(ctx, "training", EPOCH_STEPS);
        for (uint64_t step = epoch * EPOCH_STEPS; step < (epoch + 1) * EPOCH_STEPS; step++) {
            rate = LEARNING_RATE * (1 - (double)step / EPOCH_STEPS / epochs);
            GIL_CHECK(gil_trainer_gradients(ctx, trainer, step, &loss));
            GIL_CHECK(gil_trainer_update(ctx, trainer, step, rate));
            GIL_CHECK(gil_progress_add(ctx, 1));
            mean_loss += loss / EPOCH_STEPS;
        }
        if (fitting->on_epoch &&
            fitting->on_epoch(fitting->on_epoch_user, "narrow", (uint32_t)epoch + 1, mean_loss, NAN, rate))
            return gil_fail(ctx, GILOOP_ERR_CANCELLED, "cancelled");
    }
    return GILOOP_OK;
}

static void scale_norms(gil_graph *graph, double factor)
{
    for (gil_layer *layer = graph->layers; layer < graph->layers + graph->count; layer++)
        for (int role = GIL_RUNNING_MEAN; role <= GIL_RUNNING_VARIANCE; role++)
            for (size_t c = 0; c < layer->tensors[role].size; c++) layer->tensors[role].values[c] *= (float)factor;
}

/* Batch norm's running statistics lag the weights by a hundred steps. This measures them afresh, at a rate of 0. */
static giloop_status settle_norms(giloop_context *ctx, gil_trainer *trainer, gil_graph *graph)
{
    scale_norms(graph, 0);
    for (uint64_t step = 0; step < SETTLING_STEPS; step++) {
        double loss;
        GIL_CHECK(gil_trainer_gradients(ctx, trainer, step, &loss));
        GIL_CHECK(gil_trainer_update(ctx, trainer, step, 0));
    }
    scale_norms(graph, 1 / (1 - pow(NORM_MOMENTUM, SETTLING_STEPS)));
    return GILOOP_OK;
}

giloop_status gil_start_narrow(giloop_context *ctx, const gil_domain_preset *preset, const gil_fitting *fitting,
                               const gil_settings *settings, gil_graph *wide)
{
    gil_training training = fitting->stages->training;
    gil_graph narrow = {0};
    gil_builder builders[] = {{ctx, &narrow, GILOOP_OK}, {ctx, wide, GILOOP_OK}};
    gil_trainer *trainer = NULL;
    giloop_status status;
    preset->describe(&builders[0], NARROWING);
    preset->describe(&builders[1], 1);
    GIL_TRY(builders[0].status);
    GIL_TRY(builders[1].status);
    gil_graph_initialise(&narrow, preset->initialiser, training.seed);
    start_on_contrast(&narrow);
    training.batch = BATCH;
    training.outputs = gil_one_output(gil_graph_find(&narrow, GIL_DOMAIN_OUTPUT));
    training.seed = ~training.seed;
    GIL_TRY(gil_trainer_new(ctx, &narrow, &training, gil_arithmetic_of(settings), &trainer));
    GIL_TRY(run_epochs(ctx, trainer, (uint32_t)settings->narrow_epochs, fitting));
    GIL_TRY(settle_norms(ctx, trainer, &narrow));
    gil_widen(&narrow, wide, training.seed);
done:
    gil_trainer_free(trainer);
    gil_graph_free(&narrow);
    return status;
}
