/* From a plan to an 8-bit program: the types of its values, their scales, their places, and the rounded weights. */
#include "core/memory.h"
#include "core/workers.h"
#include "nn/int8/program.h"

#include <math.h>

enum { CACHE_LINE = 64, SPARE_BYTES = 16 << 20 };

/* One channel of one layer. Those that must share a scale form a tree, whose root has the range of them all. */
typedef struct {
    size_t parent;
    float least, most;
} channel_class;

typedef struct {
    gil_int8_program *program;
    const gil_range *ranges;
    channel_class *classes;
} compiler;

void gil_int8_program_free(gil_int8_program *program)
{
    if (!program) return;
    for (int32_t i = 0; program->steps && i < program->plan->step_count; i++) {
        free(program->steps[i].kept);
        free(program->steps[i].scales);
        free(program->steps[i].factors);
        free(program->steps[i].offsets);
        gil_int8_conv_free(&program->steps[i].conv);
    }
    free(program->steps);
    free(program);
}

static const gil_layer *layer_of(const gil_int8_program *program, int32_t step)
{
    return program->plan->steps[step].layer;
}

static size_t channels_of(const gil_int8_program *program, int32_t step)
{
    return (size_t)layer_of(program, step)->spec.channels;
}

static bool has_one_reader(const gil_plan *plan, int32_t step)
{
    int32_t readers = 0;
    for (const gil_step *other = plan->steps + step; other < plan->steps + plan->step_count; other++)
        for (int32_t k = 0; k < other->layer->input_count; k++) readers += other->inputs[k] == step;
    return readers == 1;
}

/* Moves a convolution, and the pair that is added to it, into the sum's own step. */
static bool fuse_sum(gil_int8_program *program, int32_t sum)
{
    const int32_t *inputs = program->plan->steps[sum].inputs;
    const bool pair_is_first = program->steps[inputs[0]].type == GIL_FUSED;
    const int32_t conv = inputs[pair_is_first], pair = inputs[!pair_is_first];
    if (program->steps[conv].type != GIL_FLOATS || program->steps[pair].type != GIL_FUSED ||
        layer_of(program, pair)->spec.kind == GIL_CONV || !has_one_reader(program->plan, conv) ||
        !has_one_reader(program->plan, pair))
        return false;
    program->steps[conv].type = GIL_FUSED;
    program->steps[sum].source = program->steps[conv].source;
    program->steps[sum].pair = pair;
    return !layer_of(program, sum)->spec.bias;
}

/* Whether the step can run in 8 bits, given the types of those before it. */
static bool choose_type(gil_int8_program *program, int32_t index)
{
    const gil_step *step = &program->plan->steps[index];
    const gil_layer_spec *spec = &step->layer->spec;
    gil_int8_step *own = &program->steps[index];
    own->source = own->pair = -1;
    if (spec->kind == GIL_INPUT) return true;
    const int32_t a = step->inputs[0], b = step->inputs[step->layer->input_count - 1];
    const bool reads_bytes = program->steps[a].type == GIL_BYTES && program->steps[b].type == GIL_BYTES;
    const bool is_plain = !spec->bias && !spec->relu && channels_of(program, a) % GIL_INT8_GROUP == 0 &&
                          channels_of(program, b) % GIL_INT8_GROUP == 0;
    switch (spec->kind) {
    case GIL_CONV:
        own->source = a;
        own->type = spec->relu ? GIL_BYTES : GIL_FLOATS;
        return reads_bytes && (!spec->relu || spec->channels % GIL_INT8_GROUP == 0);
    case GIL_PAIR:
    case GIL_PAIR_PICKED:
        own->type = spec->mode == GIL_SUM ? GIL_FUSED : GIL_BYTES;
        return is_plain && spec->in_band && program->steps[a].type == GIL_FLOATS &&
               program->steps[b].type == GIL_FLOATS && has_one_reader(program->plan, a) &&
               has_one_reader(program->plan, b);
    case GIL_ADD: return reads_bytes ? is_plain : fuse_sum(program, index);
    case GIL_REDUCE: return reads_bytes && is_plain && spec->in_band && spec->mode == GIL_MAXIMUM;
    case GIL_CONCAT:
    case GIL_MAX_POOL:
    case GIL_UPSAMPLE_ADD:
    case GIL_PICK: return reads_bytes && is_plain;
    default: return false;
    }
}

static bool choose_types(gil_int8_program *program)
{
    const gil_plan *plan = program->plan;
    for (int32_t i = 0; i < plan->step_count; i++)
        if (!choose_type(program, i)) return false;
    for (int32_t k = 0; k < plan->outputs.count; k++) {
        const int32_t output = plan->outputs.layers[k];
        if (program->steps[output].type != GIL_FLOATS || layer_of(program, output)->space != GIL_PICKED) return false;
    }
    return true;
}

static channel_class *class_of(const compiler *self, int32_t step, size_t channel)
{
    size_t at = layer_of(self->program, step)->first_channel + channel;
    while (self->classes[at].parent != at) at = self->classes[at].parent;
    return &self->classes[at];
}

static void share_scale(const compiler *self, channel_class *a, channel_class *b)
{
    a->parent = (size_t)(b - self->classes);
    b->least = GIL_MIN(a->least, b->least);
    b->most = GIL_MAX(a->most, b->most);
}

static void share_scales(const compiler *self, int32_t index)
{
    const gil_step *step = &self->program->plan->steps[index];
    const int32_t kind = step->layer->spec.kind;
    if (self->program->steps[index].source >= 0 || kind == GIL_PAIR || kind == GIL_PAIR_PICKED) return;
    for (int32_t k = 0; k < step->layer->input_count; k++) {
        const size_t width = channels_of(self->program, step->inputs[k]);
        const size_t first = kind == GIL_CONCAT && k > 0 ? channels_of(self->program, step->inputs[0]) : 0;
        for (size_t c = 0; c < (kind == GIL_REDUCE ? 2 * width : width); c++)
            share_scale(self, class_of(self, index, first + c), class_of(self, step->inputs[k], c % width));
    }
}

/* The nodes of a pair are stored in the units of the step that reads them, which then has no scale to apply. */
static void pass_scales_to_nodes(gil_int8_program *program, int32_t index)
{
    const gil_int8_step *own = &program->steps[index];
    const int32_t kind = layer_of(program, index)->spec.kind;
    const bool is_product = own->type == GIL_BYTES && (kind == GIL_PAIR || kind == GIL_PAIR_PICKED);
    if (!is_product && own->pair < 0) return;
    const int32_t *nodes = program->plan->steps[is_product ? index : own->pair].inputs;
    for (int k = 0; k < (is_product ? 1 : 2); k++)
        for (size_t c = 0; c < own->channels; c++) program->steps[nodes[k]].scales[c].step = own->scales[c].step;
}

/* False if bytes that are added, or compared with zero, can be negative. */
static bool set_scales(const compiler *self, int32_t index)
{
    gil_int8_step *own = &self->program->steps[index];
    const gil_layer_spec *spec = &layer_of(self->program, index)->spec;
    bool has_sign = false;
    for (size_t c = 0; c < own->channels; c++) {
        const channel_class *class =
            c < (size_t)spec->channels && own->type == GIL_BYTES ? class_of(self, index, own->kept[c]) : NULL;
        own->scales[c] = class ? gil_int8_scale_of(class->least, class->most) : (gil_int8_scale){1, 0};
        own->factors[c] = 1 / own->scales[c].step;
        own->offsets[c] = own->type == GIL_BYTES ? (float)own->scales[c].zero + 0.5F : 0; /* Kernels truncate. */
        has_sign |= own->scales[c].zero > 0;
    }
    pass_scales_to_nodes(self->program, index);
    const bool adds_bytes = spec->kind == GIL_UPSAMPLE_ADD || (spec->kind == GIL_ADD && own->pair < 0);
    return !has_sign || !(spec->relu || adds_bytes || spec->kind == GIL_REDUCE);
}

/* The weights between the channels that are stored. */
static giloop_status gather_weights(giloop_context *ctx, const gil_tensor *all, const gil_int8_step *source,
                                    const gil_int8_step *own, gil_tensor *kept)
{
    const size_t taps = (size_t)all->shape[0] * all->shape[1], out = GIL_MIN(own->channels, all->shape[2]);
    const size_t in = GIL_MIN(source->channels, all->shape[3]);
    *kept = (gil_tensor){.shape = {all->shape[0], all->shape[1], (uint32_t)out, (uint32_t)in}};
    GIL_CHECK(GIL_NEW(ctx, kept->values, taps * out * in));
    float *to = kept->values;
    for (size_t tap = 0; tap < taps; tap++)
        for (size_t o = 0; o < out; o++)
            for (size_t c = 0; c < in; c++)
                *to++ = all->values[(tap * all->shape[2] + own->kept[o]) * all->shape[3] + source->kept[c]];
    return GILOOP_OK;
}

/* The offsets also cancel what the rounding of the weights does to the mean input. */
static void set_offsets(const compiler *self, const gil_layer *layer, const gil_tensor *weight, gil_int8_step *own)
{
    const gil_int8_step *source = &self->program->steps[own->source];
    const gil_range *ranges = self->ranges + layer_of(self->program, own->source)->first_channel;
    const size_t taps = (size_t)weight->shape[0] * weight->shape[1], out = weight->shape[2], in = weight->shape[3];
    for (size_t o = 0; o < out; o++) {
        double bias = layer->spec.bias ? layer->tensors[GIL_BIAS].values[own->kept[o]] : 0;
        for (size_t c = 0; c < in; c++) {
            const double mean = ranges[source->kept[c]].mean,
                         mean_byte = source->scales[c].zero + mean / source->scales[c].step;
            for (size_t tap = 0; tap < taps; tap++) bias += weight->values[(tap * out + o) * in + c] * mean;
            bias -= (double)own->conv.steps[o] * gil_int8_tap_sum(&own->conv, o, c) * mean_byte;
        }
        own->factors[o] = own->conv.steps[o] / own->scales[o].step;
        own->offsets[o] += (float)(bias / own->scales[o].step);
    }
}

static giloop_status compile_conv(giloop_context *ctx, void *job, uint64_t index)
{
    const compiler *self = job;
    gil_int8_step *own = &self->program->steps[index];
    if (own->source < 0 || own->type == GIL_FUSED) return GILOOP_OK;
    const int32_t *inputs = self->program->plan->steps[index].inputs;
    const gil_layer *layer = layer_of(self->program, own->pair < 0 ? (int32_t)index : inputs[inputs[0] == own->pair]);
    const gil_int8_step *source = &self->program->steps[own->source];
    gil_tensor weight;
    giloop_status status;
    GIL_TRY(gather_weights(ctx, &layer->tensors[GIL_WEIGHT], source, own, &weight));
    GIL_TRY(gil_int8_conv_make(ctx, &weight, source->scales, &own->conv));
    set_offsets(self, layer, &weight, own);
done:
    free(weight.values);
    return status;
}

/* Training leaves many ReLUs dead. Between two convolutions, whole groups of channels that were always 0 are left out.
 */
static giloop_status keep_channels(giloop_context *ctx, const compiler *self, int32_t index)
{
    const gil_plan *plan = self->program->plan;
    const gil_step *step = &plan->steps[index];
    const gil_range *ranges = self->ranges + step->layer->first_channel;
    gil_int8_step *own = &self->program->steps[index];
    const size_t all = own->channels;
    size_t spare = 0;
    GIL_CHECK(GIL_NEW(ctx, own->kept, all));
    if (step->layer->spec.kind == GIL_CONV && own->type == GIL_BYTES && has_one_reader(plan, index) &&
        layer_of(self->program, step->last_user)->spec.kind == GIL_CONV)
        for (size_t c = 0; c < all; c++) spare += ranges[c].most == 0;
    spare = GIL_MIN(spare, all - 1) / GIL_INT8_GROUP * GIL_INT8_GROUP;
    own->channels = 0;
    for (size_t c = 0; c < all; c++)
        if (spare && ranges[c].most == 0)
            spare--;
        else
            own->kept[own->channels++] = c;
    return GILOOP_OK;
}

static size_t reserve(gil_int8_program *program, size_t bytes)
{
    const size_t start = program->arena_bytes;
    program->arena_bytes += gil_round_up(bytes, CACHE_LINE);
    return start;
}

static void shape_values(gil_int8_program *program)
{
    for (int32_t i = 0; i < program->plan->step_count; i++) {
        const gil_step *step = &program->plan->steps[i];
        gil_int8_step *own = &program->steps[i];
        own->height = step->layer->space == GIL_GRID ? step->height : 1;
        own->width = step->layer->space == GIL_NODES ? step->count : step->width;
        own->channels = gil_round_up(channels_of(program, i), own->type == GIL_BYTES ? GIL_INT8_GROUP : GIL_INT8_BLOCK);
        if (step->layer->spec.kind != GIL_CONV) continue;
        gil_int8_step *source = &program->steps[own->source];
        const uint32_t *kernel = step->layer->tensors[GIL_WEIGHT].shape;
        source->border_rows = GIL_MAX(source->border_rows, kernel[0] / 2);
        source->border_columns = GIL_MAX(source->border_columns, kernel[1] / 2);
    }
}

/* Values do not share places, so that their borders are written only once. False if that takes far more than floats. */
static bool place_values(gil_int8_program *program)
{
    const gil_plan *plan = program->plan;
    size_t widest = 0;
    for (int32_t i = 0; i < plan->step_count; i++) {
        const gil_step *step = &plan->steps[i];
        gil_int8_step *own = &program->steps[i];
        if (own->type == GIL_FUSED) continue;
        const size_t pixel_bytes = own->channels * (own->type == GIL_BYTES ? 1 : sizeof(float));
        own->stride = (own->width + 2 * own->border_columns) * pixel_bytes;
        own->start = reserve(program, (own->height + 2 * own->border_rows) * own->stride);
        own->origin = own->start + own->border_rows * own->stride + own->border_columns * pixel_bytes;
        if (step->layer->spec.kind == GIL_INPUT || step->last_user < 0)
            own->float_copy = reserve(program, step->count * channels_of(program, i) * sizeof(float));
        widest = GIL_MAX(widest, own->channels);
        if (program->arena_bytes > 2 * plan->arena_size * sizeof(float) + SPARE_BYTES) return false;
    }
    program->row_offsets = reserve(program, widest * sizeof(float));
    return true;
}

static giloop_status compile(giloop_context *ctx, compiler *self, bool *is_possible)
{
    gil_int8_program *program = self->program;
    const int32_t count = program->plan->step_count;
    if (!choose_types(program)) return GILOOP_OK;
    shape_values(program);
    for (int32_t i = 0; i < count; i++) GIL_CHECK(keep_channels(ctx, self, i));
    if (!place_values(program)) return GILOOP_OK;
    const size_t channels = layer_of(program, count - 1)->first_channel + channels_of(program, count - 1);
    GIL_CHECK(GIL_NEW(ctx, self->classes, channels));
    for (size_t c = 0; c < channels; c++)
        self->classes[c] = (channel_class){c, self->ranges[c].least, self->ranges[c].most};
    for (int32_t i = 0; i < count; i++) share_scales(self, i);
    for (int32_t i = 0; i < count; i++) {
        gil_int8_step *own = &program->steps[i];
        GIL_CHECK(GIL_NEW(ctx, own->scales, own->channels));
        GIL_CHECK(GIL_NEW(ctx, own->factors, own->channels));
        GIL_CHECK(GIL_NEW(ctx, own->offsets, own->channels));
        if (!set_scales(self, i)) return GILOOP_OK;
    }
    *is_possible = true;
    return gil_parallel(ctx, (uint64_t)count, compile_conv, self);
}

giloop_status gil_int8_compile(giloop_context *ctx, const gil_plan *plan, const gil_range *ranges,
                               const gil_int8_kernels *kernels, gil_int8_program **out)
{
    compiler self = {.ranges = ranges};
    bool is_possible = false;
    giloop_status status;
    *out = NULL;
    GIL_TRY(GIL_NEW(ctx, self.program, 1));
    *self.program = (gil_int8_program){.plan = plan, .kernels = kernels};
    GIL_TRY(GIL_NEW(ctx, self.program->steps, (size_t)plan->step_count));
    GIL_TRY(compile(ctx, &self, &is_possible));
    if (!is_possible) goto done;
    *out = self.program;
    self.program = NULL;
done:
    gil_int8_program_free(self.program);
    free(self.classes);
    return status;
}
