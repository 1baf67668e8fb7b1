/* Losses on logits, summed over a sample. */
#ifndef GIL_NN_TRAIN_LOSS_H
#define GIL_NN_TRAIN_LOSS_H

#include <math.h>
#include <stddef.h>

/* One logit: focal loss against a target from 0 to 1; gamma 0 makes it a weighted cross-entropy.
 * Several logits: softmax cross-entropy against a class index. A negative target leaves that output out. */
typedef struct {
    float gamma, alpha;
    float emphasis; /* Among several outputs, this one's loss counts 1 + emphasis times. */
} gil_loss;

/* Returns the loss, and writes `scale` times its gradient. */
double gil_loss_apply(const gil_loss *loss, const float *logits, const float *targets, size_t count, size_t channels,
                      float scale, float *gradient);

static inline float gil_sigmoid(float logit)
{
    return 1 / (1 + expf(-logit));
}

#endif
