/* Judging and calibrating a model on the pixels that a patch set holds out. */
#ifndef GIL_LOOPS_VALIDATION_H
#define GIL_LOOPS_VALIDATION_H

#include "loops/patches.h"

typedef struct {
    gil_graph *graph;
    const gil_recipe *recipe;
    const giloop_patches *patches;
    const gil_settings *settings;
} gil_validation;

/* PR-AUC, as the mean over the outputs that have labels. For a model that can do without motifs, it is also the mean of
 * that with them and that without. */
giloop_status gil_validation_score(giloop_context *ctx, const gil_validation *validation, gil_outputs outputs,
                                   double *score);
/* Platt scaling of the output that learns from lists, folded into its weights. */
giloop_status gil_validation_calibrate(giloop_context *ctx, const gil_validation *validation, gil_outputs outputs);

#endif
