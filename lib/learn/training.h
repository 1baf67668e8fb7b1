/* What loop and domain training share. */
#ifndef GIL_LEARN_TRAINING_H
#define GIL_LEARN_TRAINING_H

#include "core/options.h"
#include "nn/train/fit.h"

static inline gil_arithmetic gil_arithmetic_of(const gil_settings *settings)
{
    return (gil_arithmetic){settings->backend, settings->precision};
}

/* Fits the model, after the options of training have replaced what the stages of its preset say. */
giloop_status gil_train(giloop_context *ctx, giloop_model *model, gil_fitting fitting, const gil_settings *settings);

#endif
