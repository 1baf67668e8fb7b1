/* Steps of gradient descent with Adam. Gradients are summed in the samples' order, whatever the thread count. */
#ifndef GIL_NN_TRAIN_TRAINER_H
#define GIL_NN_TRAIN_TRAINER_H

#include "core/random.h"
#include "nn/runtime/engine.h"
#include "nn/train/loss.h"

typedef struct gil_trainer gil_trainer;
typedef struct gil_training gil_training;

/* Runs on a worker. Sample `index` counts on from step to step; `random` follows from it and the seed. */
typedef giloop_status (*gil_fill_fn)(giloop_context *ctx, const gil_training *training, uint64_t index,
                                     gil_random *random, gil_sample *sample);

struct gil_training {
    gil_outputs outputs;
    uint32_t height, width, batch;
    gil_loss losses[GIL_MAX_OUTPUTS]; /* By output. Their sum is what falls. */
    float l2;                         /* Adds this times the squares of the convolutions' weights to the loss. */
    float weight_decay;               /* Shrinks the same weights by this times the learning rate, as AdamW does. */
    float second_decay;               /* Adam's beta 2. */
    uint64_t seed;
    gil_fill_fn fill;
    void *user;
};

/* The graph must outlive the trainer, which alone may change its weights. Reads "backend" and "precision". */
giloop_status gil_trainer_new(giloop_context *ctx, gil_graph *graph, const gil_training *training,
                              gil_arithmetic arithmetic, gil_trainer **out);
void gil_trainer_free(gil_trainer *trainer);

/* The gradient of the mean loss of batch `step`, which counts from 0. */
giloop_status gil_trainer_gradients(giloop_context *ctx, gil_trainer *trainer, uint64_t step, double *loss);
/* Applies that gradient. */
giloop_status gil_trainer_update(giloop_context *ctx, gil_trainer *trainer, uint64_t step, double learning_rate);
/* Adam's running means of the gradients and then of their squares: for each trained tensor that the outputs need, in
 * order, as many as it has values. Writable, so that training can resume. */
float *gil_trainer_moments(gil_trainer *trainer, size_t *count);

#endif
