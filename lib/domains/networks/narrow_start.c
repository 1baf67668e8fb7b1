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

bool gil_widen(const gil_graph *narrow, gil_graph *wide, uint64_t seed)
{
    size_t cursors[2] = {0};
    for (gil_tensor *to; (to = gil_graph_next_tensor(wide, &cursors[0]));) {
        const gil_tensor *from = gil_graph_next_tensor(narrow, &cursors[1]);
        if (!from || from->rank != to->rank) return false;
        if (to->rank != 4)
            for (size_t k = 0; k < to->size; k++) to->values[k] = from->values[k % from->size];
        else if (from->shape[0] == to->shape[0] && from->shape[1] == to->shape[1] && to->shape[3] % from->shape[3] == 0)
            widen_convolution(from, to, seed + cursors[0]);
        else
            return false;
    }
    return true;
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

static void scale_norms(gil_graph *graph, double factor)
{
    for (gil_layer *layer = graph->layers; layer < graph->layers + graph->count; layer++)
        for (int role = GIL_RUNNING_MEAN; role <= GIL_RUNNING_VARIANCE; role++)
            for (size_t c = 0; c < layer->tensors[role].size; c++) layer->tensors[role].values[c] *= (float)factor;
}

/* Batch norm's running statistics lag the weights by a hundred steps. This measures them afresh, at a rate of 0. */
static giloop_status settle_norms(giloop_context *ctx, gil_graph *graph, gil_fitting fitting)
{
    fitting.stages->schedule.start = 0;
    fitting.stages->epochs = 1;
    fitting.stages->epoch_steps = SETTLING_STEPS;
    fitting.on_epoch = NULL;
    scale_norms(graph, 0);
    GIL_CHECK(gil_fit(ctx, graph, &fitting));
    scale_norms(graph, 1 / (1 - pow(NORM_MOMENTUM, SETTLING_STEPS)));
    return GILOOP_OK;
}

static gil_fitting plan_fitting(const gil_run *run, const gil_graph *narrow)
{
    gil_fitting fitting = run->fitting;
    gil_training training = fitting.stages->training;
    const uint32_t epochs = (uint32_t)run->settings->narrow_epochs;
    training.batch = BATCH;
    training.outputs = gil_one_output(gil_graph_find(narrow, GIL_DOMAIN_OUTPUT));
    training.seed = ~training.seed;
    *fitting.stages =
        (gil_stage){"narrow", training, {LEARNING_RATE, .power = 1}, epochs, epochs, .epoch_steps = EPOCH_STEPS};
    fitting.checkpoint = "";
    return fitting;
}

giloop_status gil_start_narrow(giloop_context *ctx, const gil_domain_preset *preset, const gil_run *run)
{
    if (preset == &gil_domain_compact_preset || run->fitting.refines)
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "narrow_epochs is for an untrained se-fcn or se-resnet model");
    gil_graph narrow = {0};
    gil_builder builder = {ctx, &narrow, GILOOP_OK};
    giloop_status status;
    preset->describe(&builder, NARROWING);
    GIL_TRY(builder.status);
    gil_graph_initialise(&narrow, preset->initialiser, (uint64_t)run->settings->seed);
    start_on_contrast(&narrow);
    gil_fitting fitting = plan_fitting(run, &narrow);
    GIL_TRY(gil_fit(ctx, &narrow, &fitting));
    GIL_TRY(settle_norms(ctx, &narrow, fitting));
    if (!gil_widen(&narrow, &run->model->graph, fitting.stages->training.seed))
        status = gil_fail(ctx, GILOOP_ERR_FORMAT, "the model's layers are not those of its preset");
done:
    gil_graph_free(&narrow);
    return status;
}
