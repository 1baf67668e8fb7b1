#include "nn/train/fit.h"

#include "core/memory.h"

#include <libdeflate.h>
#include <string.h>
#include <unistd.h>

static const char KIND[] = "checkpoint";
static const double LEAST_GAIN = 1e-4, DIGEST_ROUNDING = 1e-5;
enum { FORMAT_VERSION = 1 };

/* As stored in a checkpoint. */
typedef struct {
    uint64_t fingerprint;
    uint32_t stage, epochs_done, epochs_without_gain, reserved;
    double best_score;
} position;

typedef struct {
    gil_graph *graph;
    gil_fitting *fitting;
    gil_archive checkpoint; /* Held from reading until its stage has a trainer. */
    position at;
    float *best, *spare;
} fitter;

uint64_t gil_fingerprint(uint64_t fingerprint, const void *bytes, size_t size)
{
    gil_random mixer = gil_random_stream(fingerprint, size ? libdeflate_crc32(0, bytes, size) : 0);
    return gil_random_bits(&mixer);
}

static uint64_t fingerprint_stage(uint64_t fingerprint, const gil_stage *stage)
{
    const double settings[] = {
        stage->training.outputs.layers[0], stage->training.batch, stage->training.width, stage->schedule.start,
        (double)stage->epoch_steps,        stage->epochs,         stage->patience};
    return gil_fingerprint(fingerprint ^ stage->training.seed, settings, sizeof settings);
}

static double rate_at(const gil_stage *stage, uint64_t step)
{
    const gil_schedule *schedule = &stage->schedule;
    const double steps = (double)(schedule->steps ? schedule->steps : stage->epochs * stage->epoch_steps);
    const double climb = schedule->warm_up * steps;
    if ((double)step < climb) return schedule->start * fmin((double)(step + 1) / climb, 1);
    const double left = fmax(1 - ((double)step - climb) / (steps - climb), 0);
    return schedule->end + (schedule->start - schedule->end) * pow(left, schedule->power);
}

static giloop_status save_checkpoint(giloop_context *ctx, const fitter *self, gil_trainer *trainer)
{
    const size_t weight_bytes = self->graph->parameters * sizeof(float);
    size_t moment_count;
    const float *moments = gil_trainer_moments(trainer, &moment_count);
    gil_archive archive = {0};
    giloop_status status;
    gil_graph_get_weights(self->graph, self->spare);
    GIL_TRY(gil_archive_add(ctx, &archive, "position", &self->at, sizeof self->at));
    GIL_TRY(gil_archive_add(ctx, &archive, "bias_digest", &self->fitting->bias_digest, sizeof(double)));
    GIL_TRY(gil_archive_add(ctx, &archive, "weights", self->spare, weight_bytes));
    GIL_TRY(gil_archive_add(ctx, &archive, "best", self->best, weight_bytes));
    GIL_TRY(gil_archive_add(ctx, &archive, "moments", moments, moment_count * sizeof *moments));
    status = gil_archive_save(ctx, &archive, KIND, FORMAT_VERSION, self->fitting->checkpoint);
done:
    gil_archive_free(&archive);
    return status;
}

static giloop_status resume(giloop_context *ctx, fitter *self)
{
    const size_t weight_bytes = self->graph->parameters * sizeof(float);
    position stored;
    GIL_CHECK(gil_archive_load(ctx, self->fitting->checkpoint, KIND, FORMAT_VERSION, &self->checkpoint));
    GIL_CHECK(gil_archive_read(ctx, &self->checkpoint, "position", &stored, sizeof stored));
    size_t size;
    double digest = self->fitting->bias_digest; /* Version 0.1.0 stored none. */
    if (gil_archive_find(&self->checkpoint, "bias_digest", &size))
        GIL_CHECK(gil_archive_read(ctx, &self->checkpoint, "bias_digest", &digest, sizeof digest));
    const bool has_same_biases = fabs(digest - self->fitting->bias_digest) <= DIGEST_ROUNDING * fabs(digest);
    if (stored.fingerprint != self->at.fingerprint || !has_same_biases || stored.stage >= self->fitting->stage_count)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                        "checkpoint %s is of a run with other data, settings or starting weights; name another file",
                        self->fitting->checkpoint);
    GIL_CHECK(gil_archive_read(ctx, &self->checkpoint, "weights", self->spare, weight_bytes));
    GIL_CHECK(gil_archive_read(ctx, &self->checkpoint, "best", self->best, weight_bytes));
    gil_graph_set_weights(self->graph, self->spare);
    self->at = stored;
    gil_log(ctx, GILOOP_LOG_INFO, "resuming stage %s after epoch %" PRIu32, self->fitting->stages[stored.stage].name,
            stored.epochs_done);
    return GILOOP_OK;
}

static giloop_status run_epoch(giloop_context *ctx, fitter *self, const gil_stage *stage, gil_trainer *trainer)
{
    const uint64_t first = self->at.epochs_done * stage->epoch_steps;
    double mean_loss = 0, rate = 0, score = NAN;
    gil_progress_begin(ctx, "training", stage->epoch_steps);
    for (uint64_t step = first; step < first + stage->epoch_steps; step++) {
        double loss;
        rate = rate_at(stage, step);
        GIL_CHECK(gil_trainer_gradients(ctx, trainer, step, &loss));
        GIL_CHECK(gil_trainer_update(ctx, trainer, step, rate));
        GIL_CHECK(gil_progress_add(ctx, 1));
        mean_loss += loss / (double)stage->epoch_steps;
    }
    if (stage->validate) GIL_CHECK(stage->validate(ctx, &stage->training, &score));

    const bool has_best = stage->validate && (self->at.epochs_done > 0 || self->fitting->refines);
    const bool start_is_best = self->fitting->refines && self->at.epochs_without_gain == self->at.epochs_done;
    const double least_gain = fmax(start_is_best ? self->fitting->least_refinement : 0, LEAST_GAIN);
    const bool has_gained = !has_best || score >= self->at.best_score + least_gain;
    self->at.epochs_done++;
    self->at.epochs_without_gain = has_gained ? 0 : self->at.epochs_without_gain + 1;
    if (has_gained) {
        self->at.best_score = score;
        gil_graph_get_weights(self->graph, self->best);
    }
    if (*self->fitting->checkpoint) GIL_CHECK(save_checkpoint(ctx, self, trainer));
    const gil_fitting *fitting = self->fitting;
    if (fitting->on_epoch &&
        fitting->on_epoch(fitting->on_epoch_user, stage->name, self->at.epochs_done, mean_loss, score, rate))
        return gil_fail(ctx, GILOOP_ERR_CANCELLED, "cancelled");
    return GILOOP_OK;
}

static giloop_status run_stage(giloop_context *ctx, fitter *self, const gil_stage *stage)
{
    gil_trainer *trainer;
    giloop_status status;
    if (stage->begin && self->at.epochs_done == 0) stage->begin(self->graph);
    GIL_TRY(gil_trainer_new(ctx, self->graph, &stage->training, self->fitting->arithmetic, &trainer));
    if (self->checkpoint.bytes) {
        size_t count;
        float *moments = gil_trainer_moments(trainer, &count);
        GIL_TRY(gil_archive_read(ctx, &self->checkpoint, "moments", moments, count * sizeof *moments));
        gil_archive_free(&self->checkpoint);
    }
    if (stage->validate && self->fitting->refines && self->at.epochs_done == 0) {
        GIL_TRY(stage->validate(ctx, &stage->training, &self->at.best_score));
        gil_log(ctx, GILOOP_LOG_INFO, "the starting weights' validation score is %.4f", self->at.best_score);
        gil_graph_get_weights(self->graph, self->best);
    }
    while (self->at.epochs_done < stage->epochs && self->at.epochs_without_gain < stage->patience)
        GIL_TRY(run_epoch(ctx, self, stage, trainer));
    if (!gil_all_finite(self->best, self->graph->parameters))
        GIL_TRY(gil_fail(ctx, GILOOP_ERR_NUMERIC, "training diverged; lower the learning rate"));
    const bool keeps_start = self->at.epochs_without_gain == self->at.epochs_done;
    self->fitting->kept_start = keeps_start && self->fitting->stage_count == 1;
    if (keeps_start)
        gil_log(ctx, GILOOP_LOG_WARNING, "no epoch beat the starting weights' validation score of %.4f, so they stay",
                self->at.best_score);
    gil_graph_set_weights(self->graph, self->best);
    self->at = (position){.fingerprint = self->at.fingerprint, .stage = self->at.stage + 1};
done:
    gil_trainer_free(trainer);
    return status;
}

giloop_status gil_fit(giloop_context *ctx, gil_graph *graph, gil_fitting *fitting)
{
    fitter self = {.graph = graph, .fitting = fitting};
    giloop_status status;
    GIL_TRY(gil_poll(ctx));
    GIL_TRY(GIL_NEW(ctx, self.best, graph->parameters));
    GIL_TRY(GIL_NEW(ctx, self.spare, graph->parameters));
    gil_graph_get_weights(graph, self.spare);
    GIL_TRY(gil_poll(ctx));
    self.at.fingerprint = gil_fingerprint(fitting->data_fingerprint, self.spare, graph->parameters * sizeof(float));
    for (uint32_t i = 0; i < fitting->stage_count; i++)
        self.at.fingerprint = fingerprint_stage(self.at.fingerprint, &fitting->stages[i]);
    if (access(fitting->checkpoint, F_OK) == 0) GIL_TRY(resume(ctx, &self));
    while (self.at.stage < fitting->stage_count) GIL_TRY(run_stage(ctx, &self, &fitting->stages[self.at.stage]));
done:
    gil_archive_free(&self.checkpoint);
    free(self.best);
    free(self.spare);
    return status;
}
