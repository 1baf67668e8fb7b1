/* SE-FCN and SE-ResNet of Yang and Chang (2022), and their class activation maps. */
#include "core/workers.h"
#include "domains/preset.h"
#include "models/bundled.h"

enum { SIDE = GILOOP_CROP_SIDE, PIXELS = SIDE * SIDE, CLASSES = 2, WIDTH = 128, SQUEEZE_RATIO = 16 };
enum { REDRAWS = 10 };
static const double NEAR_MISS_SHARE = 0.65;
static const int32_t KERNELS[] = {8, 5, 3};

static int32_t add_norm(gil_builder *builder, int32_t input, bool relu, int block, const char *name)
{
    const gil_layer_spec norm = {.kind = GIL_BATCH_NORM, .a = input, .bias = 1, .relu = relu};
    return gil_graph_add_named(builder, norm, "block%d.%s.norm", block, name);
}

static int32_t add_conv(gil_builder *builder, int32_t input, int32_t kernel, int32_t width, int block)
{
    gil_layer_spec conv = gil_conv_relu(input, kernel, width);
    conv.relu = 0;
    const char name[] = {'c', 'o', 'n', 'v', (char)('0' + kernel), '\0'};
    return add_norm(builder, gil_graph_add_named(builder, conv, "block%d.%s", block, name), kernel > 1, block, name);
}

static int32_t add_excitation(gil_builder *builder, int32_t input, int32_t width, int block)
{
    gil_layer_spec dense = {.kind = GIL_CONV, .kernel = 1, .channels = GIL_MAX(width / SQUEEZE_RATIO, 1), .relu = 1};
    dense.a = gil_graph_add(builder, (gil_layer_spec){.kind = GIL_MEAN, .a = input});
    dense.a = gil_graph_add_named(builder, dense, "block%d.squeeze", block);
    dense.channels = width;
    dense.relu = 0;
    const int32_t gates = gil_graph_add_named(builder, dense, "block%d.excite", block);
    return gil_graph_add(builder, (gil_layer_spec){.kind = GIL_GATE, .a = input, .b = gates});
}

static void add_head(gil_builder *builder, int32_t features)
{
    gil_layer_spec dense = {.kind = GIL_CONV, .kernel = 1, .channels = CLASSES, .bias = 1};
    dense.a = gil_graph_add(builder, (gil_layer_spec){.kind = GIL_MEAN, .a = features});
    gil_graph_add_named(builder, dense, GIL_DOMAIN_OUTPUT);
}

static void describe_fcn(gil_builder *builder, int32_t narrowing)
{
    int32_t x = gil_graph_input(builder, 0, GIL_GRID, 1);
    for (size_t i = 0; i < GIL_COUNT(KERNELS); i++) {
        x = add_conv(builder, x, KERNELS[i], WIDTH / narrowing, 0);
        if (i == 0) x = add_excitation(builder, x, WIDTH / narrowing, 0);
    }
    add_head(builder, x);
}

static void describe_resnet(gil_builder *builder, int32_t narrowing)
{
    int32_t x = gil_graph_input(builder, 0, GIL_GRID, 1);
    for (int block = 0; block < 3; block++) {
        const int32_t width = (block ? WIDTH : WIDTH / 2) / narrowing;
        int32_t body = x;
        for (size_t i = 0; i < GIL_COUNT(KERNELS); i++) body = add_conv(builder, body, KERNELS[i], width, block);
        body = add_excitation(builder, body, width, block);
        x = block < 2 ? add_conv(builder, x, 1, width, block) : add_norm(builder, x, false, block, "shortcut");
        x = gil_graph_add(builder, (gil_layer_spec){.kind = GIL_ADD, .a = body, .b = x, .relu = 1});
    }
    add_head(builder, x);
}

static giloop_status check(giloop_context *ctx, const gil_graph *graph)
{
    GIL_CHECK(gil_require_output(ctx, graph, GIL_DOMAIN_OUTPUT, GIL_SINGLE, CLASSES));
    return gil_require_inputs(ctx, graph, &(gil_input_shape){GIL_GRID, 1}, 1);
}

static giloop_status start(giloop_context *ctx, const gil_graph *graph, gil_arithmetic arithmetic,
                           gil_recogniser *recogniser)
{
    const gil_outputs logits = gil_one_output(gil_graph_find(graph, GIL_DOMAIN_OUTPUT));
    return gil_engine_new(ctx, graph, logits, SIDE, SIDE, arithmetic, recogniser->engines);
}

typedef struct {
    gil_engine *engine;
    const gil_domain_view *view;
    const gil_span *spans;
    float *results;
    const float *class_weights; /* For activation maps. */
} crop_job;

static giloop_status run_crop(giloop_context *ctx, const crop_job *job, uint64_t index, size_t count,
                              const float **output)
{
    gil_sample *sample;
    GIL_CHECK(gil_engine_sample(ctx, job->engine, &sample));
    gil_crop_image(job->view, job->spans[index], false, 1, sample->inputs[0]);
    GIL_CHECK(gil_engine_run(ctx, job->engine));
    *output = sample->outputs[0];
    return gil_require_finite(ctx, *output, count);
}

static giloop_status recognise_crop(giloop_context *ctx, void *job, uint64_t index)
{
    const float *logits;
    GIL_CHECK(run_crop(ctx, job, index, CLASSES, &logits));
    ((crop_job *)job)->results[index] = gil_sigmoid(logits[1] - logits[0]);
    return GILOOP_OK;
}

static giloop_status recognise(giloop_context *ctx, const gil_recogniser *recogniser, const gil_domain_view *view,
                               const gil_span *spans, size_t count, float *probabilities)
{
    return gil_parallel(ctx, count, recognise_crop,
                        &(crop_job){recogniser->engines[0], view, spans, probabilities, NULL});
}

static bool is_example(const gil_labelled_chrom *item, size_t crop)
{
    return crop < item->crop_count && gil_span_use(item, item->crops[crop]) == GIL_TRAINS;
}

/* Moves each end by up to a fiftieth of the length. */
static gil_span jitter(gil_span span, gil_random *random)
{
    const double most = (span.end - span.start) / 50.0;
    span.start += (uint32_t)lround(most * (2 * gil_random_uniform(random) - 1));
    span.end += (uint32_t)lround(most * (2 * gil_random_uniform(random) - 1));
    return span;
}

/* A near miss has a domain's size, and the end of another well inside it. Where domains abut, few bins lie outside
 * them all, and a network would overfit those. */
static gil_span draw_near_miss(const gil_labelled_chrom *item, gil_random *random)
{
    const gil_span sized = item->crops[gil_random_below(random, item->domain_count)];
    const gil_span cut = item->crops[gil_random_below(random, item->domain_count)];
    const uint32_t length = sized.end - sized.start, edge = gil_random_below(random, 2) ? cut.start : cut.end;
    const uint32_t start = edge - (uint32_t)lround(length * (0.15 + 0.7 * gil_random_uniform(random)));
    return (gil_span){start, start + length};
}

static gil_span augment(const gil_labelled_chrom *item, size_t crop, gil_random *random)
{
    for (int i = 0; i < REDRAWS; i++) {
        gil_span span;
        if (crop < item->domain_count)
            span = jitter(item->crops[crop], random);
        else if (!item->labels_nest && gil_random_uniform(random) < NEAR_MISS_SHARE)
            span = draw_near_miss(item, random);
        else if (!gil_draw_non_domain(item, random, &span))
            continue;
        if (gil_span_fits(&item->view, span) && gil_span_use(item, span) == GIL_TRAINS) return span;
    }
    return item->crops[crop];
}

static giloop_status fill(giloop_context *, const gil_training *training, uint64_t index, gil_random *random,
                          gil_sample *sample)
{
    const gil_example example = gil_example_at(training, index);
    const gil_labelled_chrom *item = example.chrom;
    gil_span span = item->crops[example.index];
    bool is_reversed = false;
    float depth = 1;
    if (gil_run_of(training)->augments) {
        span = augment(item, example.index, random);
        is_reversed = gil_random_below(random, 2);
        depth = (float)exp(gil_random_normal(random));
    }
    gil_crop_image(&item->view, span, is_reversed, depth, sample->inputs[0]);
    sample->targets[0][0] = example.index < item->domain_count;
    return GILOOP_OK;
}

static const gil_stage STAGE = {"domains",
                                {.height = SIDE, .width = SIDE, .batch = 48, .second_decay = 0.999F, .fill = fill},
                                {1e-3, 1e-3, 1, 0, 0},
                                .epochs = 400,
                                .patience = 400};

const gil_domain_preset gil_se_fcn_preset = {"se-fcn", false, &STAGE,    GIL_GLOROT, describe_fcn,
                                             check,    start, recognise, is_example};
const gil_domain_preset gil_se_resnet_preset = {"se-resnet", false, &STAGE,    GIL_GLOROT, describe_resnet,
                                                check,       start, recognise, is_example};

static giloop_status activate(giloop_context *ctx, void *job, uint64_t index)
{
    const crop_job *self = job;
    const float *features;
    GIL_CHECK(run_crop(ctx, self, index, (size_t)PIXELS * WIDTH, &features));
    for (size_t i = 0; i < (size_t)CLASSES * PIXELS; i++) {
        const float *weights = self->class_weights + i / PIXELS * WIDTH, *pixel = features + i % PIXELS * WIDTH;
        self->results[i] = 0;
        for (size_t c = 0; c < WIDTH; c++) self->results[i] += weights[c] * pixel[c];
    }
    return GILOOP_OK;
}

/* The layer under the head's pooling; -1 unless the graph ends as the published ones do. */
static int32_t pooled_features(const gil_graph *graph, const gil_layer *head)
{
    if (head->spec.kind != GIL_CONV || graph->layers[head->spec.a].spec.kind != GIL_MEAN) return -1;
    const int32_t index = graph->layers[head->spec.a].spec.a;
    return graph->layers[index].spec.channels == WIDTH && graph->layers[index].level == 0 ? index : -1;
}

static giloop_status read_region(giloop_context *ctx, const gil_domain_source *source, gil_domain_view *view,
                                 gil_span *span)
{
    const gil_intervals *regions = &source->selection.chosen;
    if (regions->count != 1) return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "an activation map needs exactly one region");
    const int32_t chrom = gil_chroms_find(gil_matrix_chroms(source->selection.matrix), regions->chroms.items->name);
    GIL_CHECK(gil_domain_view_read(ctx, source, (uint32_t)chrom, view));
    *span = gil_span_of(view, regions->items->start, regions->items->end);
    if (gil_span_can_be_scored(view, *span)) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                    "the region must lie on the map, be from %d bins to max_size long, and be half measured",
                    GIL_LEAST_DOMAIN_BINS);
}

static giloop_status activation_maps(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                                     const gil_settings *settings, float *maps)
{
    const gil_domain_preset *preset;
    GIL_CHECK(gil_domain_preset_of(ctx, model, &preset));
    const gil_layer *head = &model->graph.layers[gil_graph_find(&model->graph, GIL_DOMAIN_OUTPUT)];
    const int32_t features = pooled_features(&model->graph, head);
    if (features < 0) return gil_fail(ctx, GILOOP_ERR_MISMATCH, "activation maps need an se-fcn or se-resnet model");
    gil_domain_source source;
    gil_domain_view view = {0};
    gil_span span;
    crop_job job = {NULL, &view, &span, maps, head->tensors[GIL_WEIGHT].values};
    giloop_status status;
    GIL_TRY(gil_domain_source_open(ctx, matrix, settings, &source));
    GIL_TRY(read_region(ctx, &source, &view, &span));
    GIL_TRY(gil_engine_new(ctx, &model->graph, gil_one_output(features), SIDE, SIDE, gil_arithmetic_of(settings),
                           &job.engine));
    status = gil_parallel(ctx, 1, activate, &job);
done:
    gil_engine_free(job.engine);
    gil_domain_view_free(&view);
    gil_domain_source_close(&source);
    return status;
}

giloop_status gil_domain_activation(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                                    const gil_settings *settings, float *maps)
{
    giloop_model *bundled = NULL;
    if (!model) GIL_CHECK(gil_bundled_se_fcn_model(ctx, &bundled));
    const giloop_status status = activation_maps(ctx, model ? model : bundled, matrix, settings, maps);
    giloop_model_free(bundled);
    return status;
}

giloop_status giloop_domain_activation(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                                       const giloop_options *opts, float *maps)
{
    GIL_ENTER(ctx, matrix, maps);
    return gil_domain_activation(ctx, model, matrix, GIL_SETTINGS(opts), maps);
}
