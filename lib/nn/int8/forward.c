/* Running an 8-bit program on one sample. */
#include "core/simd.h"
#include "nn/int8/program.h"

enum { GROUP = GIL_INT8_GROUP };
typedef uint8_t byte_group __attribute__((vector_size(GROUP), aligned(1), may_alias));

/* One step at work on pixels `x` to `x` + `count` - 1 of row `y`. */
typedef struct {
    const gil_int8_program *program;
    uint8_t *arena;
    const gil_step *step;
    const gil_int8_step *own;
    size_t y, x, count;
} row_call;

static void *pixel_at(const row_call *call, const gil_int8_step *value, size_t y, size_t x)
{
    const size_t pixel_bytes = value->channels * (value->type == GIL_BYTES ? 1 : sizeof(float));
    return call->arena + value->origin + (value->height > 1 ? y : 0) * value->stride + x * pixel_bytes;
}

static const gil_int8_step *input_of(const row_call *call, const gil_step *step, int k)
{
    return &call->program->steps[step->inputs[k]];
}

GIL_INLINE byte_group larger(byte_group a, byte_group b)
{
#ifdef __clang__
    return __builtin_elementwise_max(a, b); /* It would run the loop below byte by byte. */
#else
    for (int i = 0; i < GROUP; i++) a[i] = GIL_MAX(a[i], b[i]);
    return a;
#endif
}

GIL_INLINE byte_group saturated_sum(byte_group a, byte_group b)
{
    return a + ~larger(a, ~b); /* That is, a + min(255 - a, b). */
}

static void convolve_row(const row_call *call)
{
    const gil_int8_step *own = call->own, *source = &call->program->steps[own->source];
    const size_t before =
        (own->conv.kernel_height - 1) / 2 * source->stride + (own->conv.kernel_width - 1) / 2 * source->channels;
    void *out = pixel_at(call, own, call->y, call->x);
    gil_int8_run run = {.in = (uint8_t *)pixel_at(call, source, call->y, call->x) - before,
                        .in_stride = source->stride,
                        .count = call->count,
                        .scales = own->factors,
                        .offsets = own->offsets,
                        .floats = own->type == GIL_FLOATS ? out : NULL,
                        .bytes = out};
    if (own->pair >= 0) {
        const gil_step *pair = &call->program->plan->steps[own->pair];
        const float *row_node = pixel_at(call, input_of(call, pair, 0), 0, call->y);
        float *offsets = (void *)(call->arena + call->program->row_offsets);
        for (size_t c = 0; c < own->channels; c++) offsets[c] = own->offsets[c] + row_node[c];
        run.offsets = offsets;
        run.addends = pixel_at(call, input_of(call, pair, 1), 0, call->y + call->x);
    }
    call->program->kernels->convolve(&own->conv, &run);
}

static void quantise_values(const row_call *call, const float *values)
{
    const gil_int8_step *own = call->own;
    call->program->kernels->quantise(values, call->count, (size_t)call->step->layer->spec.channels, own->factors,
                                     own->offsets, pixel_at(call, own, call->y, call->x));
}

static void quantise_row(const row_call *call)
{
    const float *values = (void *)(call->arena + call->own->float_copy);
    quantise_values(call, values + call->y * call->own->width * (size_t)call->step->layer->spec.channels);
}

void gil_int8_put(gil_sample *sample, int32_t slot, size_t first, size_t count, const float *values)
{
    const gil_int8_program *program = sample->program;
    const gil_step *steps = program->plan->steps;
    const size_t width = program->plan->width;
    int32_t i = 0;
    while (steps[i].layer->spec.kind != GIL_INPUT || steps[i].layer->spec.slot != slot) i++;
    quantise_values(
        &(row_call){program, sample->arena, &steps[i], &program->steps[i], first / width, first % width, count},
        values);
    sample->was_put[slot] = true;
}

static void multiply_pair_row(const row_call *call)
{
    const float *row_node = pixel_at(call, input_of(call, call->step, 0), 0, call->y);
    const float *column_nodes = pixel_at(call, input_of(call, call->step, 1), 0, call->y + call->x);
    call->program->kernels->quantise(column_nodes, call->count, call->own->channels, row_node, call->own->offsets,
                                     pixel_at(call, call->own, call->y, call->x));
}

/* `shift` is 1 if the first input has half the size, and otherwise 0. */
static void add_row(const row_call *call, int shift)
{
    const size_t groups = call->own->channels / GROUP, count = call->count;
    const byte_group *a = pixel_at(call, input_of(call, call->step, 0), call->y >> shift, call->x);
    const byte_group *b = pixel_at(call, input_of(call, call->step, 1), call->y, call->x);
    byte_group *out = pixel_at(call, call->own, call->y, call->x);
    for (size_t g = 0; g < groups; g++)
        for (size_t x = 0; x < count; x++)
            out[x * groups + g] = saturated_sum(a[(x >> shift) * groups + g], b[x * groups + g]);
}

static void max_pool_row(const row_call *call)
{
    const size_t groups = call->own->channels / GROUP, end = call->count * groups;
    const byte_group *top = pixel_at(call, input_of(call, call->step, 0), 2 * call->y, 0);
    const byte_group *low = pixel_at(call, input_of(call, call->step, 0), 2 * call->y + 1, 0);
    byte_group *out = pixel_at(call, call->own, call->y, 0);
    for (size_t g = 0; g < groups; g++)
        for (size_t to = g, from = g; to < end; to += groups, from += 2 * groups)
            out[to] = larger(larger(top[from], top[from + groups]), larger(low[from], low[from + groups]));
}

/* Also picks, which have one input. */
static void concat_row(const row_call *call)
{
    const size_t out_groups = call->own->channels / GROUP, count = call->count;
    byte_group *out = pixel_at(call, call->own, call->y, call->x);
    for (int k = 0; k < call->step->layer->input_count; k++) {
        const size_t groups = input_of(call, call->step, k)->channels / GROUP;
        const byte_group *in = pixel_at(call, input_of(call, call->step, k), call->y, call->x);
        for (size_t g = 0; g < groups; g++, out++)
            for (size_t x = 0; x < count; x++) out[x * out_groups] = in[x * groups + g];
    }
}

/* Each node gets the maximum over its row, and then that over its column. */
static void reduce_grid(const row_call *call)
{
    const gil_int8_step *grid = input_of(call, call->step, 0);
    const size_t groups = grid->channels / GROUP, width = grid->width;
    memset(pixel_at(call, call->own, 0, 0), 0, call->count * call->own->channels);
    for (size_t y = 0; y < grid->height; y++) {
        const byte_group *in = pixel_at(call, grid, y, 0);
        byte_group *nodes = pixel_at(call, call->own, 0, y);
        for (size_t g = 0; g < groups; g++) {
            byte_group most = {0}, *column = nodes + groups + g;
            for (size_t x = 0; x < width; x++) {
                const byte_group pixel = in[x * groups + g];
                most = larger(most, pixel);
                column[2 * x * groups] = larger(column[2 * x * groups], pixel);
            }
            nodes[g] = most;
        }
    }
}

static void run_row(const row_call *call)
{
    if (call->own->type == GIL_FUSED) return;
    switch (call->own->source >= 0 ? GIL_CONV : call->step->layer->spec.kind) {
    case GIL_CONV: convolve_row(call); break;
    case GIL_INPUT: quantise_row(call); break;
    case GIL_PAIR:
    case GIL_PAIR_PICKED: multiply_pair_row(call); break;
    case GIL_ADD: add_row(call, 0); break;
    case GIL_UPSAMPLE_ADD: add_row(call, 1); break;
    case GIL_MAX_POOL: max_pool_row(call); break;
    case GIL_REDUCE: reduce_grid(call); break;
    default: concat_row(call);
    }
}

static void copy_outputs(const row_call *call, const gil_sample *sample, size_t first, size_t end)
{
    const size_t channels = (size_t)call->step->layer->spec.channels, stored = call->own->channels;
    const float *row = pixel_at(call, call->own, 0, 0);
    float *outputs = (void *)(call->arena + call->own->float_copy);
    const gil_pick *picks = sample->picks;
    for (size_t c = 0; c < channels; c++)
        for (size_t i = first; i < end; i++) outputs[i * channels + c] = row[picks[i].x * stored + c];
}

/* Runs the picks from `first` on that move along one row, with the pixels between them, and returns their end. */
static size_t run_picks(const gil_sample *sample, size_t first)
{
    const gil_int8_program *program = sample->program;
    const gil_pick *picks = sample->picks;
    size_t end = first + 1;
    while (end < sample->pick_count && picks[end].y == picks[first].y && picks[end].x >= picks[end - 1].x) end++;
    for (int32_t i = 0; i < program->plan->step_count; i++) {
        const row_call call = {program,
                               sample->arena,
                               &program->plan->steps[i],
                               &program->steps[i],
                               picks[first].y,
                               picks[first].x,
                               picks[end - 1].x - picks[first].x + 1};
        if (call.step->layer->space != GIL_PICKED) continue;
        run_row(&call);
        if (call.step->last_user < 0) copy_outputs(&call, sample, first, end);
    }
    return end;
}

giloop_status gil_int8_forward(giloop_context *ctx, gil_sample *sample)
{
    const gil_int8_program *program = sample->program;
    for (int32_t i = 0; i < program->plan->step_count; i++) {
        row_call call = {program, sample->arena,          &program->plan->steps[i], &program->steps[i], 0,
                         0,       program->steps[i].width};
        const gil_layer *layer = call.step->layer;
        if (layer->space == GIL_PICKED || (layer->spec.kind == GIL_INPUT && sample->was_put[layer->spec.slot]))
            continue;
        for (; call.y < call.own->height; call.y++) run_row(&call);
        GIL_CHECK(gil_poll(ctx));
    }
    memset(sample->was_put, 0, sizeof sample->was_put);
    for (size_t next = 0; next < sample->pick_count;) next = run_picks(sample, next);
    return GILOOP_OK;
}

/* A border holds the byte that stands for zero. */
static void fill_border(const gil_int8_step *value, uint8_t *arena)
{
    const size_t width = value->width + 2 * value->border_columns;
    byte_group *corner = (void *)(arena + value->start), *pixel = corner;
    const size_t groups = value->channels / GROUP;
    for (size_t c = 0; c < value->channels; c++) arena[value->start + c] = value->scales[c].zero;
    for (size_t y = 0; y < value->height + 2 * value->border_rows; y++)
        for (size_t x = 0; x < width; x++, pixel += groups) {
            if (x == value->border_columns && y - value->border_rows < value->height) {
                x += value->width;
                pixel += value->width * groups;
            }
            for (size_t g = 0; g < groups; g++) pixel[g] = corner[g];
        }
}

void gil_int8_attach(const gil_int8_program *program, uint8_t *arena, gil_sample *sample)
{
    const gil_plan *plan = program->plan;
    sample->program = program;
    sample->arena = arena;
    for (int32_t i = 0; i < plan->step_count; i++) {
        const gil_layer_spec *spec = &plan->steps[i].layer->spec;
        if (program->steps[i].border_columns) fill_border(&program->steps[i], arena);
        if (spec->kind == GIL_INPUT) sample->inputs[spec->slot] = (void *)(arena + program->steps[i].float_copy);
    }
    for (int32_t k = 0; k < plan->outputs.count; k++)
        sample->outputs[k] = (void *)(arena + program->steps[plan->outputs.layers[k]].float_copy);
}
