#include "learn/training.h"

#include "core/memory.h"

const gil_run *gil_run_of(const gil_training *training)
{
    return ((const gil_examples *)training->user)->run;
}

giloop_status gil_examples_add(giloop_context *ctx, gil_examples *examples, gil_example example, size_t weight)
{
    GIL_CHECK(GIL_RESERVE(ctx, examples->items, examples->capacity, examples->count + weight));
    for (size_t copy = 0; copy < weight; copy++) examples->items[examples->count++] = example;
    return GILOOP_OK;
}

gil_example gil_example_at(const gil_training *training, uint64_t index)
{
    const gil_examples *examples = training->user;
    return examples->items[gil_random_shuffled(training->seed, index, examples->count)];
}

void gil_set_final_rate(gil_schedule *schedule, const gil_settings *settings)
{
    schedule->end = schedule->start * gil_or(settings->final_rate_share, schedule->end / schedule->start);
    if (isnan(settings->final_rate_share)) return;
    schedule->power = 1;
    schedule->steps = 0;
}

/* An epoch is one pass over the examples, unless the preset fixes its steps. Another batch size keeps its samples. */
static void apply_settings(gil_stage *stage, size_t example_count, const gil_settings *settings)
{
    if (!stage->epoch_steps) stage->epoch_steps = (example_count + stage->training.batch - 1) / stage->training.batch;
    const double start = gil_or(settings->learning_rate, stage->schedule.start);
    const int64_t batch = gil_or(settings->batch, stage->training.batch);
    const uint64_t same_samples = (stage->epoch_steps * stage->training.batch + (uint64_t)batch - 1) / (uint64_t)batch;
    stage->schedule.end *= start / stage->schedule.start;
    stage->schedule.start = start;
    stage->training.batch = (uint32_t)batch;
    stage->epoch_steps = (uint64_t)gil_or(settings->epoch_steps, (int64_t)same_samples);
    stage->epochs = (uint32_t)gil_or(settings->epochs, stage->epochs);
    stage->patience = (uint32_t)gil_or(settings->patience, stage->patience);
}

static giloop_status run_steps(giloop_context *ctx, gil_run *run)
{
    gil_fitting *fitting = &run->fitting;
    fitting->checkpoint = run->settings->checkpoint;
    fitting->arithmetic = gil_arithmetic_of(run->settings);
    for (size_t i = 0; i < GIL_MOST_STAGES; i++) run->examples[i].run = run;
    GIL_CHECK(run->prepare(ctx, run));
    for (uint32_t i = 0; i < fitting->stage_count; i++)
        apply_settings(&fitting->stages[i], run->examples[i].count, run->settings);
    GIL_CHECK(gil_fit(ctx, &run->model->graph, fitting));
    return run->finish(ctx, run);
}

giloop_status gil_train(giloop_context *ctx, gil_run run)
{
    const char *preset = gil_model_text(run.model, "preset"), *asked = run.settings->preset;
    if (*asked && !gil_is(asked, preset))
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the model's preset is %s, not %s", preset, asked);
    gil_model_backup backup;
    GIL_CHECK(gil_model_back_up(ctx, run.model, &backup));
    const giloop_status status = run_steps(ctx, &run);
    for (size_t i = 0; i < GIL_MOST_STAGES; i++) free(run.examples[i].items);
    return gil_model_settle(run.model, &backup, status);
}
