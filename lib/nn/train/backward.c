/* The backward pass of one sample through one chain. */
#include "core/memory.h"
#include "nn/runtime/engine_parts.h"

#include <string.h>

size_t gil_chain_gradients(const gil_engine *engine, const gil_chain *chain, size_t *count)
{
    const size_t first = engine->states[chain->first].gradient_at[GIL_WEIGHT];
    *count = engine->states[chain->end - 1].gradient_at[GIL_TRAINED_ROLES] - first;
    return first;
}

giloop_status gil_backward_buffers_new(giloop_context *ctx, const gil_engine *engine, gil_backward_buffers *buffers)
{
    size_t gradients = 0, weights = 0, input = 0;
    for (int32_t i = 0; i < engine->plan.step_count; i++) {
        const gil_conv *conv = &engine->states[i].conv;
        size_t count;
        gil_chain_gradients(engine, &engine->plan.chains[engine->plan.steps[i].chain], &count);
        gradients = GIL_MAX(gradients, count);
        weights = GIL_MAX(weights, conv->gradient_size);
        input = GIL_MAX(input, (size_t)conv->height * conv->width * conv->in);
    }
    GIL_CHECK(GIL_NEW_ALIGNED(ctx, buffers->gradients, gradients));
    memset(buffers->gradients, 0, gradients * sizeof(float)); /* The padding between tensors is summed too. */
    GIL_CHECK(GIL_NEW_ALIGNED(ctx, buffers->spare_weights, weights));
    return GIL_NEW_ALIGNED(ctx, buffers->spare_input, input);
}

void gil_backward_buffers_free(gil_backward_buffers *buffers)
{
    free(buffers->gradients);
    free(buffers->spare_weights);
    free(buffers->spare_input);
}

/* The last reader of a value is the first to write its gradient. */
static bool starts_gradient(const gil_plan *plan, int32_t step, int32_t input)
{
    return plan->steps[plan->steps[step].inputs[input]].last_user == step;
}

static void clear_input_gradients(const gil_plan *plan, int32_t step, const gil_call *call, size_t first)
{
    const gil_step *own = &plan->steps[step];
    const int access = gil_layer_type_of(call->layer->spec.kind)->access;
    const bool by_block = plan->chains[own->chain].block && access != GIL_GATHERS_BLOCK;
    for (int32_t k = 0; k < call->layer->input_count; k++) {
        if (!call->in_gradient[k] || !starts_gradient(plan, step, k) || (!by_block && first > 0)) continue;
        const size_t count = by_block ? call->count : plan->steps[own->inputs[k]].count;
        memset(call->in_gradient[k], 0, count * call->in_channels[k] * sizeof(float));
    }
}

/* Back ends overwrite, so what must be added goes through the spare buffers. */
static giloop_status conv_backward(giloop_context *ctx, const gil_engine *engine, const gil_workspace *workspace,
                                   int32_t step, const gil_call *call, size_t first,
                                   const gil_backward_buffers *buffers)
{
    const gil_conv *conv = &engine->states[step].conv;
    const bool adds_to_input = call->in_gradient[0] && !starts_gradient(&engine->plan, step, 0);
    GIL_CHECK(engine->backend->backward(ctx, conv, call->in[0], call->out_gradient,
                                        adds_to_input ? buffers->spare_input : call->in_gradient[0],
                                        first ? buffers->spare_weights : call->weight_gradient, workspace->scratch));
    if (adds_to_input) gil_accumulate(call->in_gradient[0], buffers->spare_input, call->count * conv->in);
    if (first) gil_accumulate(call->weight_gradient, buffers->spare_weights, conv->gradient_size);
    return GILOOP_OK;
}

static float *tensor_gradient(const gil_engine *engine, int32_t step, gil_role role,
                              const gil_backward_buffers *buffers)
{
    size_t count;
    const size_t first = gil_chain_gradients(engine, &engine->plan.chains[engine->plan.steps[step].chain], &count);
    return buffers->gradients + (engine->states[step].gradient_at[role] - first);
}

static giloop_status step_backward(giloop_context *ctx, const gil_engine *engine, const gil_workspace *workspace,
                                   int32_t step, size_t first, const gil_backward_buffers *buffers)
{
    gil_call call = gil_step_call(engine, workspace, step, first);
    const int32_t kind = call.layer->spec.kind;
    const gil_tensor *tensors = call.layer->tensors;
    float *bias_gradient = tensor_gradient(engine, step, GIL_BIAS, buffers);
    call.weight_gradient = tensor_gradient(engine, step, GIL_WEIGHT, buffers);
    if (first == 0) memset(bias_gradient, 0, tensors[GIL_BIAS].size * sizeof(float));
    if (kind != GIL_BATCH_NORM) gil_epilogue_backward(&call, tensors[GIL_BIAS].values ? bias_gradient : NULL);
    if (kind == GIL_CONV) return conv_backward(ctx, engine, workspace, step, &call, first, buffers);

    memset(call.weight_gradient, 0, tensors[GIL_WEIGHT].size * sizeof(float));
    clear_input_gradients(&engine->plan, step, &call, first);
    if (kind == GIL_BATCH_NORM) {
        const gil_batch_sums batch = gil_step_batch(engine, workspace, step);
        gil_batch_norm_backward(&call, &batch, bias_gradient);
    } else if (call.in_gradient[0] || call.in_gradient[1] || tensors[GIL_WEIGHT].values) {
        if (kind == GIL_PROPAGATE)
            return engine->backend->add_product(ctx, call.in[1], true, call.out_gradient, call.in_gradient[0],
                                                call.count, call.channels);
        gil_layer_type_of(kind)->backward(&call);
    }
    return GILOOP_OK;
}

giloop_status gil_chain_backward(giloop_context *ctx, const gil_engine *engine, gil_workspace *workspace,
                                 const gil_chain *chain, const gil_backward_buffers *buffers)
{
    size_t stride;
    const size_t extent = gil_chain_extent(engine, workspace, chain, &stride);
    for (size_t first = 0; first < extent; first += stride)
        for (int32_t step = chain->end; step-- > chain->first;)
            if (engine->plan.steps[step].needs_gradient)
                GIL_CHECK(step_backward(ctx, engine, workspace, step, first, buffers));
    return gil_poll(ctx);
}
