#include "nn/train/trainer.h"

#include "core/memory.h"
#include "core/simd.h"
#include "core/workers.h"
#include "nn/runtime/engine_parts.h"

#include <sched.h>
#include <string.h>
#include <time.h>

enum { YIELDS_BEFORE_SLEEP = 200, SLEEP_NANOSECONDS = 50000 };
static const float FIRST_DECAY = 0.9F, ADAM_EPSILON = 1e-7F;

struct gil_trainer {
    gil_graph *graph;
    gil_training training;
    gil_engine *engine;
    gil_backward_buffers *buffers; /* By worker. */
    float *gradients, *moments;
    size_t parameters, *moment_at;  /* Where each step's tensors start among the moments. */
    double *losses;                 /* By sample. */
    _Atomic uint32_t *next_samples; /* By chain: the sample whose gradients are added next. */
    atomic_bool has_failed;

    /* A sample passes through phases: chain c forward at c, the loss at n, chain c backward at 2n - c. A stage is a
     * run of phases that needs nothing from the other samples; only batch norm ends one. */
    bool has_stages;
    int32_t stage_first, stage_end;
    uint64_t step;
    float learning_rate;
};

void gil_trainer_free(gil_trainer *trainer)
{
    if (!trainer) return;
    for (uint32_t i = 0; trainer->buffers && i < trainer->engine->threads; i++)
        gil_backward_buffers_free(&trainer->buffers[i]);
    gil_engine_free(trainer->engine);
    free(trainer->buffers);
    free(trainer->gradients);
    free(trainer->moments);
    free(trainer->moment_at);
    free(trainer->losses);
    free(trainer->next_samples);
    free(trainer);
}

giloop_status gil_trainer_new(giloop_context *ctx, gil_graph *graph, const gil_training *training,
                              gil_arithmetic arithmetic, gil_trainer **out)
{
    gil_trainer *trainer = *out = NULL;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, trainer, 1));
    trainer->graph = graph;
    trainer->training = *training;
    GIL_TRY(gil_engine_make(ctx, graph, training->outputs, training->height, training->width, training->batch,
                            arithmetic, &trainer->engine));
    const gil_plan *plan = &trainer->engine->plan;
    GIL_TRY(GIL_NEW(ctx, trainer->moment_at, (size_t)plan->step_count));
    for (int32_t i = 0; i < plan->step_count; i++) {
        const gil_layer *layer = plan->steps[i].layer;
        trainer->moment_at[i] = trainer->parameters;
        trainer->parameters += layer->tensors[GIL_WEIGHT].size + layer->tensors[GIL_BIAS].size;
        trainer->has_stages |= layer->spec.kind == GIL_BATCH_NORM;
    }
    if (trainer->parameters == 0) GIL_TRY(gil_fail(ctx, GILOOP_ERR_MISMATCH, "the network has nothing to train"));
    GIL_TRY(GIL_NEW_ALIGNED(ctx, trainer->gradients,
                            trainer->engine->states[plan->step_count - 1].gradient_at[GIL_TRAINED_ROLES]));
    GIL_TRY(GIL_NEW(ctx, trainer->moments, 2 * trainer->parameters));
    GIL_TRY(GIL_NEW(ctx, trainer->losses, training->batch));
    GIL_TRY(GIL_NEW(ctx, trainer->next_samples, (size_t)plan->chain_count));
    GIL_TRY(GIL_NEW(ctx, trainer->buffers, ctx->threads));
    for (uint32_t i = 0; i < ctx->threads; i++) {
        GIL_TRY(gil_poll(ctx));
        GIL_TRY(gil_backward_buffers_new(ctx, trainer->engine, &trainer->buffers[i]));
    }
    *out = trainer;
    trainer = NULL;
done:
    gil_trainer_free(trainer);
    return status;
}

float *gil_trainer_moments(gil_trainer *trainer, size_t *count)
{
    *count = 2 * trainer->parameters;
    return trainer->moments;
}

/* NULL for the loss. */
static const gil_chain *chain_at(const gil_plan *plan, int32_t phase)
{
    if (phase == plan->chain_count) return NULL;
    return &plan->chains[phase < plan->chain_count ? phase : 2 * plan->chain_count - phase];
}

static bool waits_for_batch(const gil_plan *plan, int32_t phase)
{
    const gil_chain *chain = chain_at(plan, phase);
    return chain && plan->steps[chain->first].layer->spec.kind == GIL_BATCH_NORM;
}

static void apply_loss(gil_trainer *trainer, gil_workspace *workspace)
{
    const gil_plan *plan = &trainer->engine->plan;
    const gil_sample *sample = &workspace->sample;
    trainer->losses[workspace->index] = 0;
    for (int32_t k = 0; k < plan->outputs.count; k++) {
        const gil_step *output = &plan->steps[plan->outputs.layers[k]];
        if (output->layer->space == GIL_PICKED)
            for (size_t i = sample->pick_count; i < output->count; i++) sample->targets[k][i] = -1;
        trainer->losses[workspace->index] +=
            gil_loss_apply(&trainer->training.losses[k], sample->outputs[k], sample->targets[k], output->count,
                           (size_t)output->layer->spec.channels, 1 / (float)trainer->training.batch,
                           workspace->arena + output->gradient);
    }
}

/* Tasks start in order and take equally long, so the wait for the sample before is short unless the machine is busy. */
static giloop_status add_in_order(giloop_context *ctx, gil_trainer *trainer, const gil_chain *chain, uint32_t sample)
{
    size_t count;
    float *sum = trainer->gradients + gil_chain_gradients(trainer->engine, chain, &count);
    _Atomic uint32_t *next = &trainer->next_samples[chain - trainer->engine->plan.chains];
    if (count == 0) return GILOOP_OK;
    for (uint32_t attempt = 0; atomic_load(next) != sample; attempt++) {
        if (atomic_load(&trainer->has_failed)) return gil_fail(ctx, GILOOP_ERR_CANCELLED, "another sample failed");
        GIL_CHECK(gil_poll(ctx));
        if (attempt < YIELDS_BEFORE_SLEEP)
            sched_yield();
        else
            nanosleep(&(struct timespec){.tv_nsec = SLEEP_NANOSECONDS}, NULL);
    }
    if (sample == 0)
        memcpy(sum, trainer->buffers[ctx->worker].gradients, count * sizeof *sum);
    else
        gil_accumulate(sum, trainer->buffers[ctx->worker].gradients, count);
    atomic_store(next, sample + 1);
    return GILOOP_OK;
}

static giloop_status run_phases(giloop_context *ctx, gil_trainer *trainer, gil_workspace *workspace)
{
    const gil_engine *engine = trainer->engine;
    const int32_t loss_phase = engine->plan.chain_count;
    for (int32_t phase = trainer->stage_first; phase < trainer->stage_end; phase++) {
        const gil_chain *chain = chain_at(&engine->plan, phase);
        if (!chain) {
            apply_loss(trainer, workspace);
        } else if (phase < loss_phase) {
            GIL_CHECK(gil_chain_forward(ctx, engine, workspace, chain));
        } else {
            GIL_CHECK(gil_chain_backward(ctx, engine, workspace, chain, &trainer->buffers[ctx->worker]));
            GIL_CHECK(add_in_order(ctx, trainer, chain, workspace->index));
        }
    }
    if (trainer->stage_end > 2 * loss_phase) return GILOOP_OK;
    const int32_t norm = chain_at(&engine->plan, trainer->stage_end)->first;
    const gil_call call = gil_step_call(engine, workspace, norm, 0);
    const gil_batch_sums batch = gil_step_batch(engine, workspace, norm);
    (trainer->stage_end < loss_phase ? gil_batch_norm_measure : gil_batch_norm_measure_gradient)(&call, &batch);
    return GILOOP_OK;
}

static giloop_status start_sample(giloop_context *ctx, const gil_trainer *trainer, gil_workspace *workspace,
                                  uint32_t sample)
{
    const gil_training *training = &trainer->training;
    const uint64_t index = trainer->step * training->batch + sample;
    gil_random random = gil_random_stream(training->seed, index);
    workspace->index = sample;
    workspace->seed = gil_random_bits(&random);
    GIL_CHECK(training->fill(ctx, training, index, &random, &workspace->sample));
    gil_workspace_pad_picks(trainer->engine, workspace);
    return GILOOP_OK;
}

static giloop_status run_stage(giloop_context *ctx, void *job, uint64_t sample)
{
    gil_trainer *trainer = job;
    gil_workspace *workspace = &trainer->engine->workspaces[trainer->has_stages ? sample : ctx->worker];
    giloop_status status;
    trainer->engine->backend->enter();
    GIL_TRY(gil_workspace_prepare(ctx, trainer->engine, workspace));
    if (trainer->stage_first == 0) GIL_TRY(start_sample(ctx, trainer, workspace, (uint32_t)sample));
    status = run_phases(ctx, trainer, workspace);
done:
    trainer->engine->backend->leave();
    if (status != GILOOP_OK) atomic_store(&trainer->has_failed, true);
    return status;
}

giloop_status gil_trainer_gradients(giloop_context *ctx, gil_trainer *trainer, uint64_t step, double *loss)
{
    const gil_plan *plan = &trainer->engine->plan;
    const int32_t end = 2 * plan->chain_count + 1;
    trainer->step = step;
    atomic_store(&trainer->has_failed, false);
    for (int32_t i = 0; i < plan->chain_count; i++) atomic_store(&trainer->next_samples[i], 0);
    for (trainer->stage_first = 0; trainer->stage_first < end; trainer->stage_first = trainer->stage_end) {
        trainer->stage_end = trainer->stage_first + 1;
        while (trainer->stage_end < end && !waits_for_batch(plan, trainer->stage_end)) trainer->stage_end++;
        GIL_CHECK(gil_parallel(ctx, trainer->training.batch, run_stage, trainer));
    }
    *loss = 0;
    for (uint32_t i = 0; i < trainer->training.batch; i++) *loss += trainer->losses[i] / trainer->training.batch;
    if (!isfinite(*loss))
        return gil_fail(ctx, GILOOP_ERR_NUMERIC, "training diverged at step %" PRIu64 "; lower the learning rate",
                        step);
    return GILOOP_OK;
}

GIL_VECTORISED static void adam(const gil_trainer *trainer, bool is_regularised, size_t count,
                                const float *restrict gradients, float *restrict weights, float *restrict means)
{
    const gil_training *training = &trainer->training;
    const float second = training->second_decay, steps = (float)(trainer->step + 1);
    const float rate = trainer->learning_rate * sqrtf(1 - powf(second, steps)) / (1 - powf(FIRST_DECAY, steps));
    const float pull = is_regularised ? 2 * training->l2 : 0;
    const float keep = is_regularised ? 1 - trainer->learning_rate * training->weight_decay : 1;
    float *squares = means + trainer->parameters;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const float gradient = gradients[i] + pull * weights[i];
        means[i] = FIRST_DECAY * means[i] + (1 - FIRST_DECAY) * gradient;
        squares[i] = second * squares[i] + (1 - second) * gradient * gradient;
        weights[i] = keep * weights[i] - rate * means[i] / (sqrtf(squares[i]) + ADAM_EPSILON);
    }
}

static giloop_status update_step(giloop_context *ctx, void *job, uint64_t index)
{
    const gil_trainer *trainer = job;
    const gil_backend *backend = trainer->engine->backend;
    const gil_step *step = &trainer->engine->plan.steps[index];
    gil_step_state *state = &trainer->engine->states[index];
    gil_layer *layer = &trainer->graph->layers[step->layer - trainer->graph->layers];
    const gil_tensor *weight = &layer->tensors[GIL_WEIGHT], *bias = &layer->tensors[GIL_BIAS];
    const float *gradient = trainer->gradients + state->gradient_at[GIL_WEIGHT];
    float *means = trainer->moments + trainer->moment_at[index], *plain = trainer->buffers[ctx->worker].spare_weights;

    adam(trainer, false, bias->size, trainer->gradients + state->gradient_at[GIL_BIAS], bias->values,
         means + weight->size);
    if (state->batch_sums)
        gil_batch_norm_track(layer, step->count,
                             &(gil_batch_sums){state->batch_sums, trainer->training.batch, 0, NULL});
    if (layer->spec.kind != GIL_CONV) {
        adam(trainer, false, weight->size, gradient, weight->values, means);
        return GILOOP_OK;
    }
    backend->enter();
    giloop_status status = backend->unpack_gradient(ctx, &state->conv, gradient, plain);
    if (status == GILOOP_OK) {
        adam(trainer, true, weight->size, plain, weight->values, means);
        status = backend->pack_weights(ctx, &state->conv, weight->values);
    }
    backend->leave();
    return status;
}

giloop_status gil_trainer_update(giloop_context *ctx, gil_trainer *trainer, uint64_t step, double learning_rate)
{
    trainer->step = step;
    trainer->learning_rate = (float)learning_rate;
    return gil_parallel(ctx, (uint64_t)trainer->engine->plan.step_count, update_step, trainer);
}
