#include "learn/training.h"

static void apply_settings(gil_stage *stage, const gil_settings *settings)
{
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

giloop_status gil_train(giloop_context *ctx, giloop_model *model, gil_fitting fitting, const gil_settings *settings)
{
    const char *preset = gil_model_text(model, "preset");
    if (*settings->preset && !gil_is(settings->preset, preset))
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the model's preset is %s, not %s", preset, settings->preset);
    for (uint32_t i = 0; i < fitting.stage_count; i++) apply_settings(&fitting.stages[i], settings);
    fitting.checkpoint = settings->checkpoint;
    fitting.arithmetic = gil_arithmetic_of(settings);
    return gil_fit(ctx, &model->graph, &fitting);
}
