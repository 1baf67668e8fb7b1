#include "nn/runtime/plan.h"

#include "core/memory.h"

/* A block's values should fit in the L2 cache, yet be enough to repay a call to the back end and its weights. */
enum { BLOCK_FLOATS = 1 << 16, LEAST_BLOCK_PIXELS = 512, LINE_FLOATS = 16 };
/* A model of a few weights could otherwise ask for gigabytes on every worker. */
enum { FREE_FLOATS = 1 << 26, MOST_FLOATS_PER_PIXEL = 2048 };
static const size_t MAX_VALUE_FLOATS = (size_t)1 << 30;

void gil_plan_free(gil_plan *plan)
{
    free(plan->steps);
    free(plan->chains);
    *plan = (gil_plan){0};
}

static size_t round_up(size_t value, size_t unit)
{
    return (value + unit - 1) / unit * unit;
}

static giloop_status size_step(giloop_context *ctx, const gil_plan *plan, gil_step *step)
{
    const gil_layer *layer = step->layer;
    const int32_t level = layer->spec.kind == GIL_MEAN ? plan->steps[step->inputs[0]].layer->level : layer->level;
    step->height = plan->height >> level;
    step->width = plan->width >> level;
    const size_t counts[] = {[GIL_GRID] = step->height * step->width,
                             [GIL_NODES] = plan->height + plan->width,
                             [GIL_PICKED] = plan->pick_capacity,
                             [GIL_SINGLE] = 1};
    step->count = counts[layer->space];

    size_t nodes = step->count;
    if (layer->spec.kind == GIL_POSITION_BIAS) nodes = (size_t)layer->spec.kernel;
    if (layer->spec.kind == GIL_PROPAGATE) nodes = (size_t)plan->steps[step->inputs[1]].layer->spec.channels;
    if (step->height << level != plan->height || step->width << level != plan->width || nodes != step->count)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the network cannot take an input of %zu x %zu", plan->height,
                        plan->width);
    if (step->count > MAX_VALUE_FLOATS / (size_t)layer->spec.channels)
        return gil_fail(ctx, GILOOP_ERR_LIMIT, "an input of %zu x %zu is too large for the network", plan->height,
                        plan->width);
    return GILOOP_OK;
}

static giloop_status list_steps(giloop_context *ctx, const gil_graph *graph, gil_outputs outputs, gil_plan *plan)
{
    bool needed[GIL_MAX_LAYERS];
    int32_t step_of[GIL_MAX_LAYERS];
    gil_graph_needed(graph, outputs, needed);
    for (int32_t i = 0; i < graph->count; i++) {
        if (!needed[i]) continue;
        const gil_layer *layer = &graph->layers[i];
        gil_step *step = &plan->steps[step_of[i] = plan->step_count++];
        *step = (gil_step){.layer = layer, .last_user = -1};
        step->needs_gradient = plan->trains && (layer->tensors[GIL_WEIGHT].values || layer->spec.bias);
        for (int32_t k = 0; k < layer->input_count; k++) {
            step->inputs[k] = step_of[layer->inputs[k]];
            plan->steps[step->inputs[k]].last_user = step_of[i];
            step->needs_gradient |= plan->steps[step->inputs[k]].needs_gradient;
        }
        GIL_CHECK(size_step(ctx, plan, step));
    }
    plan->outputs.count = outputs.count;
    for (int32_t k = 0; k < outputs.count; k++) {
        plan->outputs.layers[k] = step_of[outputs.layers[k]];
        if (plan->steps[plan->outputs.layers[k]].last_user >= 0)
            return gil_fail(ctx, GILOOP_ERR_MISMATCH, "one output of the network feeds another");
    }
    return GILOOP_OK;
}

/* Whole rows, and equal blocks, since a back end prepares one shape for each layer. */
static size_t grid_block(const gil_plan *plan)
{
    size_t rows = GIL_MIN(GIL_MAX(plan->block_pixels / plan->width, 1), plan->height);
    while (plan->height % rows) rows--;
    return rows * plan->width;
}

static size_t block_of(const gil_plan *plan, const gil_layer *layer)
{
    const gil_layer_type *type = gil_layer_type_of(layer->spec.kind);
    if (type->access == GIL_WHOLE || (layer->spec.kind == GIL_CONV && layer->spec.kernel > 1)) return 0;
    if (layer->space == GIL_PICKED) return plan->block_pixels;
    const bool on_full_grid = layer->space == GIL_GRID && layer->level == 0;
    return on_full_grid || type->access == GIL_SCATTERS_BLOCK ? grid_block(plan) : 0;
}

static bool can_join(const gil_plan *plan, const gil_chain *chain, const gil_chain *alone)
{
    if (!alone->block || !chain->block || chain->is_picked != alone->is_picked) return false;
    const gil_step *step = &plan->steps[alone->first];
    if (gil_layer_type_of(step->layer->spec.kind)->access != GIL_GATHERS_BLOCK) return true;
    for (int32_t k = 0; k < step->layer->input_count; k++)
        if (step->inputs[k] >= chain->first) return false; /* It reads all of a value that is not yet whole. */
    return true;
}

static void form_chains(gil_plan *plan)
{
    for (int32_t i = 0; i < plan->step_count; i++) {
        const gil_layer *layer = plan->steps[i].layer;
        const gil_chain alone = {i, i + 1, block_of(plan, layer), layer->space == GIL_PICKED};
        if (i > 0 && can_join(plan, &plan->chains[plan->chain_count - 1], &alone))
            plan->chains[plan->chain_count - 1].end++;
        else
            plan->chains[plan->chain_count++] = alone;
        plan->steps[i].chain = plan->chain_count - 1;
    }
    for (gil_step *step = plan->steps; step < plan->steps + plan->step_count; step++)
        step->stays_in_chain = step->last_user >= 0 && plan->steps[step->last_user].chain == step->chain;
}

/* A part of the arena, in use from one phase to another. Chain c runs forward at phase c, the loss comes at
 * phase n, and chain c runs backward at phase 2n - c. */
typedef struct {
    size_t offset, size;
    int32_t from, until;
} allocation;

/* First fit among the `count` allocations so far, which are kept in order of offset. */
static size_t place(gil_plan *plan, allocation *allocations, int32_t count, allocation wanted)
{
    wanted.size = round_up(wanted.size, LINE_FLOATS);
    for (const allocation *other = allocations; other < allocations + count; other++) {
        if (other->until < wanted.from || other->from > wanted.until) continue;
        if (other->offset >= wanted.offset + wanted.size) break;
        wanted.offset = GIL_MAX(wanted.offset, other->offset + other->size);
    }
    for (; count > 0 && allocations[count - 1].offset > wanted.offset; count--)
        allocations[count] = allocations[count - 1];
    allocations[count] = wanted;
    plan->arena_size = GIL_MAX(plan->arena_size, wanted.offset + wanted.size);
    return wanted.offset;
}

static void lay_out(gil_plan *plan, allocation *allocations)
{
    const int32_t loss_phase = plan->chain_count;
    int32_t count = 0;
    for (gil_step *step = plan->steps; step < plan->steps + plan->step_count; step++) {
        const size_t channels = (size_t)step->layer->spec.channels, whole = step->count * channels;
        const size_t least = step->stays_in_chain ? plan->chains[step->chain].block * channels : whole;
        const int32_t made = step->layer->spec.kind == GIL_INPUT ? 0 : step->chain;
        const int32_t last_read = step->last_user < 0 ? loss_phase : plan->steps[step->last_user].chain;
        const int32_t backward_at = 2 * loss_phase - step->chain;
        step->value =
            place(plan, allocations, count++,
                  plan->trains ? (allocation){0, whole, made, backward_at} : (allocation){0, least, made, last_read});
        if (step->needs_gradient)
            step->gradient =
                place(plan, allocations, count++, (allocation){0, least, 2 * loss_phase - last_read, backward_at});
    }
}

giloop_status gil_plan_make(giloop_context *ctx, const gil_graph *graph, gil_outputs outputs, uint32_t height,
                            uint32_t width, bool trains, gil_plan *plan)
{
    const size_t pixels = (size_t)height * width;
    *plan = (gil_plan){.trains = trains, .height = height, .width = width};
    int32_t first = graph->count, last = -1;
    for (int32_t k = 0; k < outputs.count; k++) {
        first = GIL_MIN(first, outputs.layers[k]);
        last = GIL_MAX(last, outputs.layers[k]);
    }
    if (pixels == 0 || first < 0 || last < 0 || last >= graph->count)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the network has no such output, or its input is empty");
    size_t widest = LINE_FLOATS;
    for (const gil_layer *layer = graph->layers; layer <= graph->layers + last; layer++)
        if (layer->space == GIL_PICKED || (layer->space == GIL_GRID && layer->level == 0))
            widest = GIL_MAX(widest, (size_t)layer->spec.channels);
    plan->block_pixels = GIL_MIN(GIL_MAX(BLOCK_FLOATS / widest, (size_t)LEAST_BLOCK_PIXELS), pixels);
    plan->pick_capacity = round_up(pixels, plan->block_pixels);
    GIL_CHECK(GIL_NEW(ctx, plan->steps, (size_t)graph->count));
    GIL_CHECK(GIL_NEW(ctx, plan->chains, (size_t)graph->count));
    GIL_CHECK(list_steps(ctx, graph, outputs, plan));
    form_chains(plan);
    allocation *allocations;
    GIL_CHECK(GIL_NEW(ctx, allocations, 2 * (size_t)graph->count));
    lay_out(plan, allocations);
    free(allocations);
    if (trains || plan->arena_size <= FREE_FLOATS || plan->arena_size / pixels <= MOST_FLOATS_PER_PIXEL)
        return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_LIMIT, "the network holds more than the limit of %d values for each pixel",
                    MOST_FLOATS_PER_PIXEL);
}
