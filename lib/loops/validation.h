/* Scoring and calibrating a model on the pixels that a patch set holds out. */
#ifndef GIL_LOOPS_VALIDATION_H
#define GIL_LOOPS_VALIDATION_H

#include "loops/patches.h"

/* The `task` of a gil_run that trains a loop model. */
typedef struct {
    const giloop_patches *patches;
    bool restarts_near; /* Run every stage, though the model has finished the stage "near". */
    gil_loop_config config;
} gil_loop_task;

/* PR-AUC, as the mean over the outputs that have labels. For a model that can do without motifs, it is also the mean of
 * that with them and that without. */
giloop_status gil_validation_score(giloop_context *ctx, const gil_training *training, double *score);
/* Platt scaling of the output that learns from lists, folded into its weights. */
giloop_status gil_validation_calibrate(giloop_context *ctx, const gil_training *training);

#endif
