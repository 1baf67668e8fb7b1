#include "core/memory.h"
#include "core/random.h"
#include "core/workers.h"
#include "nn/int8/dynamic.h"
#include "nn/runtime/engine_parts.h"

#include <stdio.h>
#include <string.h>

enum { LINE_FLOATS = 16 };

void gil_workspace_free(gil_workspace *workspace)
{
    free(workspace->arena);
    free(workspace->scratch);
    free(workspace->sample.picks);
    for (int k = 0; k < GIL_MAX_OUTPUTS; k++) free(workspace->sample.targets[k]);
}

void gil_engine_free(gil_engine *engine)
{
    if (!engine) return;
    for (int32_t i = 0; engine->states && i < engine->plan.step_count; i++) {
        if (engine->states[i].backend) engine->states[i].backend->release(&engine->states[i].conv);
        free(engine->states[i].batch_sums);
    }
    for (uint32_t i = 0; engine->workspaces && i < engine->workspace_count; i++)
        gil_workspace_free(&engine->workspaces[i]);
    free(engine->workspaces);
    free(engine->states);
    free(engine->grid_pixels);
    gil_int8_program_free(engine->program);
    gil_plan_free(&engine->plan);
    free(engine);
}

static giloop_status prepare_step(giloop_context *ctx, void *job, uint64_t index)
{
    const gil_engine *engine = job;
    const gil_step *step = &engine->plan.steps[index];
    const gil_layer *layer = step->layer;
    gil_step_state *state = &engine->states[index];
    if (layer->spec.kind == GIL_BATCH_NORM && engine->batch)
        return GIL_NEW(ctx, state->batch_sums, 4 * (size_t)engine->batch * (size_t)layer->spec.channels);
    if (layer->spec.kind != GIL_CONV) return GILOOP_OK;

    const gil_tensor *weight = &layer->tensors[GIL_WEIGHT];
    const size_t block = engine->plan.chains[step->chain].block;
    const uint32_t height = layer->spec.kernel > 1 && layer->space == GIL_GRID ? (uint32_t)step->height : 1;
    state->conv = (gil_conv){.height = height,
                             .width = (uint32_t)(block ? block : step->count / height),
                             .kernel_height = weight->shape[0],
                             .kernel_width = weight->shape[1],
                             .out = weight->shape[2],
                             .in = weight->shape[3],
                             .has_bias = layer->spec.bias,
                             .has_relu = layer->spec.relu,
                             .in_bf16 = engine->in_bf16,
                             .trains = engine->plan.trains,
                             .passes_gradient = engine->plan.steps[step->inputs[0]].needs_gradient};
    state->backend = engine->in_int8 && gil_suits_int8(&state->conv) ? &gil_dynamic_int8_backend : engine->backend;
    engine->backend->enter();
    giloop_status status = state->backend->prepare(ctx, &state->conv);
    if (status == GILOOP_OK) status = state->backend->pack_weights(ctx, &state->conv, weight->values);
    engine->backend->leave();
    return status;
}

static void size_buffers(gil_engine *engine)
{
    size_t gradients = 0;
    for (int32_t i = 0; i < engine->plan.step_count; i++) {
        const gil_layer *layer = engine->plan.steps[i].layer;
        gil_step_state *state = &engine->states[i];
        for (int role = 0; role < GIL_TRAINED_ROLES; role++) {
            const bool is_packed = role == GIL_WEIGHT && layer->spec.kind == GIL_CONV;
            const size_t size = is_packed ? state->conv.gradient_size : layer->tensors[role].size;
            state->gradient_at[role] = gradients;
            gradients += (size + LINE_FLOATS - 1) / LINE_FLOATS * LINE_FLOATS;
        }
        state->gradient_at[GIL_TRAINED_ROLES] = gradients;
        const size_t norm_bytes = 4 * layer->tensors[GIL_RUNNING_MEAN].size * sizeof(float);
        engine->scratch_bytes = GIL_MAX(engine->scratch_bytes, GIL_MAX(state->conv.scratch_bytes, norm_bytes));
    }
}

static giloop_status prepare_steps(giloop_context *ctx, gil_engine *engine)
{
    const size_t height = engine->plan.height, width = engine->plan.width;
    GIL_CHECK(GIL_NEW(ctx, engine->states, (size_t)engine->plan.step_count));
    GIL_CHECK(GIL_NEW(ctx, engine->grid_pixels, height * width));
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++) engine->grid_pixels[y * width + x] = (gil_pick){y, x};
    GIL_CHECK(gil_parallel(ctx, (uint64_t)engine->plan.step_count, prepare_step, engine));
    size_buffers(engine);
    return GILOOP_OK;
}

/* Unless a back end or another precision is asked for, a graph with ranges runs in 8 bits wherever that is fast. */
static giloop_status choose_int8(giloop_context *ctx, const gil_graph *graph, gil_arithmetic arithmetic,
                                 gil_engine *engine)
{
    const bool is_open = strcmp(arithmetic.precision, "auto") == 0 && strcmp(arithmetic.backend, "auto") == 0;
    engine->in_int8 = strcmp(arithmetic.precision, "int8") == 0;
    if (engine->plan.trains)
        return engine->in_int8
                   ? gil_fail(ctx, GILOOP_ERR_ARGUMENT, "training needs the precision fp32 or bf16, not int8")
                   : GILOOP_OK;
    const gil_range *ranges =
        engine->in_int8 || (is_open && gil_vector_int8_kernels()) ? gil_graph_ranges(graph) : NULL;
    return ranges ? gil_int8_compile(ctx, &engine->plan, ranges, gil_best_int8_kernels(), &engine->program) : GILOOP_OK;
}

giloop_status gil_engine_make(giloop_context *ctx, const gil_graph *graph, gil_outputs outputs, uint32_t height,
                              uint32_t width, uint32_t batch, gil_arithmetic arithmetic, gil_engine **out)
{
    gil_engine *engine = *out = NULL;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, engine, 1));
    *engine = (gil_engine){.batch = batch, .threads = ctx->threads, .workspace_count = GIL_MAX(ctx->threads, batch)};
    GIL_TRY(gil_backend_choose(ctx, arithmetic, &engine->backend, &engine->in_bf16));
    GIL_TRY(gil_plan_make(ctx, graph, outputs, height, width, batch > 0, &engine->plan));
    GIL_TRY(GIL_NEW(ctx, engine->workspaces, engine->workspace_count));
    GIL_TRY(choose_int8(ctx, graph, arithmetic, engine));
    if (!engine->program) GIL_TRY(prepare_steps(ctx, engine));
    *out = engine;
    engine = NULL;
done:
    gil_engine_free(engine);
    return status;
}

giloop_status gil_engine_new(giloop_context *ctx, const gil_graph *graph, gil_outputs outputs, uint32_t height,
                             uint32_t width, gil_arithmetic arithmetic, gil_engine **out)
{
    return gil_engine_make(ctx, graph, outputs, height, width, 0, arithmetic, out);
}

static size_t arena_floats(const gil_engine *engine)
{
    return engine->program ? engine->program->arena_bytes / sizeof(float) : engine->plan.arena_size;
}

size_t gil_workspace_bytes(const gil_engine *engine)
{
    const gil_plan *plan = &engine->plan;
    return arena_floats(engine) * sizeof(float) + plan->pick_capacity * sizeof(gil_pick) + engine->scratch_bytes;
}

const char *gil_engine_describe(const gil_engine *engine, char *text, size_t size)
{
    if (engine->program || engine->in_int8)
        snprintf(text, size, "%s in int8", gil_best_int8_kernels()->name);
    else
        snprintf(text, size, "%s in %s", engine->backend->name, engine->in_bf16 ? "bf16" : "fp32");
    return text;
}

giloop_status gil_workspace_prepare(giloop_context *ctx, const gil_engine *engine, gil_workspace *workspace)
{
    const gil_plan *plan = &engine->plan;
    if (!workspace->scratch) workspace->scratch = gil_aligned(ctx, engine->scratch_bytes, 1);
    if (!workspace->scratch) return GILOOP_ERR_MEMORY;
    gil_sample *sample = &workspace->sample;
    if (!sample->picks) GIL_CHECK(GIL_NEW(ctx, sample->picks, plan->pick_capacity));
    for (int32_t k = 0; plan->trains && k < plan->outputs.count; k++)
        if (!sample->targets[k])
            GIL_CHECK(GIL_NEW(ctx, sample->targets[k], plan->steps[plan->outputs.layers[k]].count));
    if (workspace->arena) return GILOOP_OK;
    GIL_CHECK(GIL_NEW_ALIGNED(ctx, workspace->arena, arena_floats(engine)));
    if (engine->program) {
        gil_int8_attach(engine->program, (uint8_t *)workspace->arena, sample);
        return GILOOP_OK;
    }
    if (plan->trains) gil_prefer_huge_pages(workspace->arena, plan->arena_size * sizeof(float));
    for (const gil_step *step = plan->steps; step < plan->steps + plan->step_count; step++)
        if (step->layer->spec.kind == GIL_INPUT)
            sample->inputs[step->layer->spec.slot] = workspace->arena + step->value;
    for (int32_t k = 0; k < plan->outputs.count; k++)
        sample->outputs[k] = workspace->arena + plan->steps[plan->outputs.layers[k]].value;
    return GILOOP_OK;
}

size_t gil_chain_extent(const gil_engine *engine, const gil_workspace *workspace, const gil_chain *chain,
                        size_t *stride)
{
    *stride = GIL_MAX(chain->block, 1);
    if (!chain->block) return 1;
    /* One block even for no picks, so that the backward pass always writes its gradients. */
    return chain->is_picked ? GIL_MAX(workspace->sample.pick_count, 1) : engine->plan.height * engine->plan.width;
}

void gil_workspace_pad_picks(const gil_engine *engine, gil_workspace *workspace)
{
    const size_t count = workspace->sample.pick_count;
    memset(workspace->sample.picks + count, 0, (engine->plan.pick_capacity - count) * sizeof(gil_pick));
}

gil_call gil_step_call(const gil_engine *engine, const gil_workspace *workspace, int32_t step, size_t first)
{
    const gil_plan *plan = &engine->plan;
    const gil_step *own = &plan->steps[step];
    const gil_chain *chain = &plan->chains[own->chain];
    const gil_layer_type *type = gil_layer_type_of(own->layer->spec.kind);
    gil_call call = {.layer = own->layer,
                     .count = chain->block ? chain->block : own->count,
                     .height = own->height,
                     .width = own->width,
                     .channels = (size_t)own->layer->spec.channels,
                     .pixels = (chain->is_picked ? workspace->sample.picks : engine->grid_pixels) + first,
                     .is_training = plan->trains,
                     .seed = gil_random_stream(workspace->seed, first * GIL_MAX_LAYERS + (size_t)step).state};
    for (int32_t k = -1; k < 0 || k < own->layer->input_count; k++) { /* -1 stands for the output. */
        const gil_step *operand = k < 0 ? own : &plan->steps[own->inputs[k]];
        const bool is_whole = type->access == (k < 0 ? GIL_SCATTERS_BLOCK : GIL_GATHERS_BLOCK);
        const size_t channels = (size_t)operand->layer->spec.channels, skipped = is_whole ? 0 : first * channels;
        float *value = workspace->arena + operand->value + (operand->stays_in_chain && !plan->trains ? 0 : skipped);
        float *gradient = workspace->arena + operand->gradient + (operand->stays_in_chain ? 0 : skipped);
        if (k < 0) {
            call.out = value;
            call.out_gradient = gradient;
        } else {
            call.in[k] = value;
            call.in_channels[k] = channels;
            call.in_gradient[k] = operand->needs_gradient ? gradient : NULL;
        }
    }
    return call;
}

gil_batch_sums gil_step_batch(const gil_engine *engine, const gil_workspace *workspace, int32_t step)
{
    return (gil_batch_sums){engine->states[step].batch_sums, engine->batch, workspace->index, workspace->scratch};
}

static void measure_ranges(const gil_workspace *workspace, const gil_step *step, const gil_call *call, size_t first)
{
    const bool is_reduction = step->layer->spec.kind == GIL_REDUCE; /* It is whole after its last block. */
    if (is_reduction && first + call->count < step->height * step->width) return;
    const size_t start = is_reduction ? 0 : first, count = is_reduction ? step->count : call->count;
    const gil_layer *layer = call->layer;
    gil_range *ranges = workspace->ranges + layer->first_channel;
    gil_ranges_widen(ranges, call->out, count, call->channels);
    for (size_t i = 0; workspace->averages_picks && i < workspace->sample.pick_count; i++) {
        const gil_pick pick = workspace->sample.picks[i];
        const size_t places[] = {[GIL_GRID] = (pick.y >> layer->level) * call->width + (pick.x >> layer->level),
                                 [GIL_NODES] = pick.y + i % 2 * pick.x, /* Its row and its column, in turn. */
                                 [GIL_PICKED] = i,
                                 [GIL_SINGLE] = 0};
        const size_t place = places[layer->space] - start;
        if (place < count) gil_ranges_average(ranges, call->out + place * call->channels, call->channels);
    }
}

static giloop_status step_forward(giloop_context *ctx, const gil_engine *engine, const gil_workspace *workspace,
                                  int32_t step, size_t first)
{
    const gil_call call = gil_step_call(engine, workspace, step, first);
    const gil_layer_spec *spec = &call.layer->spec;
    const float *bias = call.layer->tensors[GIL_BIAS].values;
    const gil_step *own = &engine->plan.steps[step];
    if (first == 0 && (spec->kind == GIL_REDUCE || spec->kind == GIL_PROPAGATE))
        memset(workspace->arena + own->value, 0, own->count * call.channels * sizeof(float));

    if (spec->kind == GIL_CONV) {
        GIL_CHECK(engine->states[step].backend->forward(ctx, &engine->states[step].conv, call.in[0], bias, call.out,
                                                        workspace->scratch));
    } else if (spec->kind == GIL_PROPAGATE) {
        GIL_CHECK(
            engine->backend->add_product(ctx, call.in[1], false, call.in[0], call.out, call.count, call.channels));
    } else if (spec->kind == GIL_BATCH_NORM) {
        const gil_batch_sums batch = gil_step_batch(engine, workspace, step);
        gil_batch_norm_forward(&call, &batch);
    } else if (spec->kind != GIL_INPUT) {
        gil_layer_type_of(spec->kind)->forward(&call);
    }
    if (spec->kind != GIL_CONV) gil_bias_and_relu(call.out, call.count, call.channels, bias, spec->relu);
    if (call.is_training && spec->dropout > 0) gil_dropout(&call);
    if (workspace->ranges) measure_ranges(workspace, own, &call, first);
    return GILOOP_OK;
}

giloop_status gil_chain_forward(giloop_context *ctx, const gil_engine *engine, gil_workspace *workspace,
                                const gil_chain *chain)
{
    size_t stride;
    const size_t extent = gil_chain_extent(engine, workspace, chain, &stride);
    for (size_t first = 0; first < extent; first += stride)
        for (int32_t step = chain->first; step < chain->end; step++)
            GIL_CHECK(step_forward(ctx, engine, workspace, step, first));
    return gil_poll(ctx);
}

giloop_status gil_workspace_run(giloop_context *ctx, const gil_engine *engine, gil_workspace *workspace)
{
    if (engine->program) return gil_int8_forward(ctx, &workspace->sample);
    giloop_status status = GILOOP_OK;
    gil_workspace_pad_picks(engine, workspace);
    engine->backend->enter();
    for (int32_t i = 0; status == GILOOP_OK && i < engine->plan.chain_count; i++)
        status = gil_chain_forward(ctx, engine, workspace, &engine->plan.chains[i]);
    engine->backend->leave();
    return status;
}

void gil_sample_put(gil_sample *sample, int32_t slot, size_t first, size_t count, size_t channels, const float *values)
{
    if (sample->program)
        gil_int8_put(sample, slot, first, count, values);
    else
        memcpy(sample->inputs[slot] + first * channels, values, count * channels * sizeof *values);
}

giloop_status gil_engine_sample(giloop_context *ctx, gil_engine *engine, gil_sample **sample)
{
    *sample = &engine->workspaces[ctx->worker].sample;
    return gil_workspace_prepare(ctx, engine, &engine->workspaces[ctx->worker]);
}

giloop_status gil_engine_run(giloop_context *ctx, gil_engine *engine)
{
    return gil_workspace_run(ctx, engine, &engine->workspaces[ctx->worker]);
}
