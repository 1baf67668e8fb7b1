#include "nn/train/loss.h"

#include <string.h>

/* -(1 - p)^gamma log p, where p is the sigmoid of `logit`, and its slope. */
static float focal(float logit, float gamma, float *slope)
{
    const float tail = expf(-fabsf(logit)), log_p = fminf(logit, 0) - log1pf(tail);
    const float p = (logit < 0 ? tail : 1) / (1 + tail), miss = (logit < 0 ? 1 : tail) / (1 + tail);
    const float focus = gamma > 0 ? expf(gamma * (log_p - logit)) : 1;
    *slope = focus * (gamma * p * log_p - miss);
    return -focus * log_p;
}

static float binary(const gil_loss *loss, float logit, float target, float *gradient)
{
    const float weights[2] = {target * loss->alpha, (1 - target) * (1 - loss->alpha)};
    float sum = 0;
    for (int side = 0; side < 2; side++) {
        if (weights[side] == 0) continue;
        const float sign = side ? -1 : 1;
        float slope;
        sum += weights[side] * focal(sign * logit, loss->gamma, &slope);
        *gradient += weights[side] * sign * slope;
    }
    return sum;
}

static float categorical(const float *logits, size_t channels, size_t target, float *gradient)
{
    float largest = logits[0], sum = 0;
    for (size_t c = 1; c < channels; c++) largest = fmaxf(largest, logits[c]);
    for (size_t c = 0; c < channels; c++) sum += gradient[c] = expf(logits[c] - largest);
    for (size_t c = 0; c < channels; c++) gradient[c] = gradient[c] / sum - (c == target ? 1.0F : 0.0F);
    return logf(sum) + largest - logits[target];
}

double gil_loss_apply(const gil_loss *loss, const float *logits, const float *targets, size_t count, size_t channels,
                      float scale, float *gradient)
{
    const float weight = 1 + loss->emphasis;
    double sum = 0;
    memset(gradient, 0, count * channels * sizeof *gradient);
    for (size_t i = 0; i < count; i++, logits += channels, gradient += channels) {
        if (targets[i] < 0) continue;
        sum += channels == 1 ? binary(loss, *logits, targets[i], gradient)
                             : categorical(logits, channels, (size_t)targets[i], gradient);
        for (size_t c = 0; c < channels; c++) gradient[c] *= weight * scale;
    }
    return weight * sum;
}
