/* Reads plain gradients out of a trainer, which keeps them in the back end's own order. */
#ifndef TESTS_NN_GRADIENTS_H
#define TESTS_NN_GRADIENTS_H

#include "nn/train/trainer.h"

/* After one step at rate 0, Adam's first moment is a tenth of the gradient and the weights have not moved. The
 * gradients, in the order of gil_trainer_moments(), belong to `*trainer`, which the caller frees. */
static inline giloop_status take_gradients(giloop_context *ctx, gil_graph *graph, const gil_training *training,
                                           gil_arithmetic arithmetic, gil_trainer **trainer, float **gradients,
                                           size_t *count)
{
    double loss;
    GIL_CHECK(gil_trainer_new(ctx, graph, training, arithmetic, trainer));
    GIL_CHECK(gil_trainer_gradients(ctx, *trainer, 0, &loss));
    GIL_CHECK(gil_trainer_update(ctx, *trainer, 0, 0));
    *gradients = gil_trainer_moments(*trainer, count);
    *count /= 2;
    for (size_t i = 0; i < *count; i++) (*gradients)[i] *= 10;
    return GILOOP_OK;
}

#endif
