/* The training driver that loop and domain models share. */
#ifndef GIL_LEARN_TRAINING_H
#define GIL_LEARN_TRAINING_H

#include "core/options.h"
#include "nn/train/fit.h"

static inline gil_arithmetic gil_arithmetic_of(const gil_settings *settings)
{
    return (gil_arithmetic){settings->backend, settings->precision};
}

/* A training example, by reference: a labelled chromosome, and the index of one of its tiles or crops. */
typedef struct {
    const void *chrom;
    uint64_t index;
} gil_example;

typedef struct gil_run gil_run;

/* What one stage samples from: the `user` of its gil_training. An example is listed as many times as its weight. */
typedef struct {
    const gil_run *run;
    gil_example *items;
    size_t count, capacity;
} gil_examples;

/* One call of training. The task sets the first group, `fitting.on_epoch` and its user, and zeroes the rest. */
struct gil_run {
    giloop_model *model;
    const gil_settings *settings;
    void *task; /* For the callbacks. */
    /* Checks the data, lists each stage's examples, and fills in `fitting`. It may also change the model. */
    giloop_status (*prepare)(giloop_context *ctx, gil_run *run);
    /* Records in the model what it was trained on. */
    giloop_status (*finish)(giloop_context *ctx, gil_run *run);

    bool augments;
    gil_fitting fitting;
    gil_examples examples[GIL_MOST_STAGES];
};

const gil_run *gil_run_of(const gil_training *training);
giloop_status gil_examples_add(giloop_context *ctx, gil_examples *examples, gil_example example, size_t weight);
/* The example that sample `index` of a stage takes. Each pass over the list has its own random order. */
gil_example gil_example_at(const gil_training *training, uint64_t index);
/* Applies the option "final_rate_share". A checkpoint's fingerprint must cover the result. */
void gil_set_final_rate(gil_schedule *schedule, const gil_settings *settings);

/* Prepares, fits and finishes. The options of training replace what the preset's stages say. After a failure or a
 * cancel, the model is as it was. */
giloop_status gil_train(giloop_context *ctx, gil_run run);

#endif
