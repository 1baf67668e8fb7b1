#include "nn/ops/layers.h"

#include "core/simd.h"

#include <math.h>
#include <string.h>

static const double EPSILON = 1e-3, MOMENTUM = 0.99;

enum { FORWARD, BACKWARD };

typedef struct {
    double mean, variance, inverse_spread;
} moments;

static double *sums_of(const gil_batch_sums *batch, int pass, uint32_t sample, size_t channels)
{
    return batch->sums + ((size_t)pass * batch->batch + sample) * 2 * channels;
}

/* The mean over the batch of one of the sums, added in the samples' order. */
static double batch_mean(const gil_batch_sums *batch, int pass, size_t index, size_t channels, size_t count)
{
    double sum = 0;
    for (uint32_t sample = 0; sample < batch->batch; sample++) sum += sums_of(batch, pass, sample, channels)[index];
    return sum / ((double)count * batch->batch);
}

static moments moments_of(const gil_layer *layer, size_t count, const gil_batch_sums *batch, size_t channel)
{
    const size_t channels = (size_t)layer->spec.channels;
    moments result = {layer->tensors[GIL_RUNNING_MEAN].values[channel],
                      layer->tensors[GIL_RUNNING_VARIANCE].values[channel], 0};
    if (batch->sums) {
        result.mean = batch_mean(batch, FORWARD, channel, channels, count);
        result.variance = batch_mean(batch, FORWARD, channels + channel, channels, count) - result.mean * result.mean;
    }
    result.inverse_spread = 1 / sqrt(fmax(result.variance, 0) + EPSILON);
    return result;
}

/* The sums of a, and of a times b. */
GIL_VECTORISED static void sum_products(const float *a, const float *b, size_t count, size_t channels,
                                        double *restrict sums)
{
    memset(sums, 0, 2 * channels * sizeof *sums);
    for (size_t p = 0; p < count; p++, a += channels, b += channels)
        for (size_t c = 0; c < channels; c++) {
            sums[c] += a[c];
            sums[channels + c] += (double)a[c] * b[c];
        }
}

void gil_batch_norm_measure(const gil_call *call, const gil_batch_sums *batch)
{
    sum_products(call->in[0], call->in[0], call->count, call->channels,
                 sums_of(batch, FORWARD, batch->sample, call->channels));
}

void gil_batch_norm_measure_gradient(const gil_call *call, const gil_batch_sums *batch)
{
    gil_epilogue_backward(call, NULL);
    sum_products(call->out_gradient, call->in[0], call->count, call->channels,
                 sums_of(batch, BACKWARD, batch->sample, call->channels));
}

GIL_VECTORISED static void normalise(const gil_call *call, const float *means, const float *scales)
{
    const size_t channels = call->channels;
    const float *in = call->in[0];
    float *restrict out = call->out;
    for (size_t p = 0; p < call->count; p++, in += channels, out += channels)
        for (size_t c = 0; c < channels; c++) out[c] = (in[c] - means[c]) * scales[c];
}

void gil_batch_norm_forward(const gil_call *call, const gil_batch_sums *batch)
{
    float *means = batch->scratch, *scales = means + call->channels;
    for (size_t c = 0; c < call->channels; c++) {
        const moments channel = moments_of(call->layer, call->count, batch, c);
        means[c] = (float)channel.mean;
        scales[c] = (float)(call->layer->tensors[GIL_WEIGHT].values[c] * channel.inverse_spread);
    }
    normalise(call, means, scales);
}

GIL_VECTORISED static void pass_gradient(const gil_call *call, const float *factors)
{
    const size_t channels = call->channels;
    const float *means = factors, *scales = means + channels, *drifts = scales + channels, *slopes = drifts + channels;
    const float *in = call->in[0], *gradient = call->out_gradient;
    float *restrict to = call->in_gradient[0];
    for (size_t p = 0; p < call->count; p++, in += channels, gradient += channels, to += channels)
        for (size_t c = 0; c < channels; c++)
            to[c] += scales[c] * (gradient[c] - drifts[c] - (in[c] - means[c]) * slopes[c]);
}

void gil_batch_norm_backward(const gil_call *call, const gil_batch_sums *batch, float *bias_gradient)
{
    const size_t channels = call->channels;
    const double *own = sums_of(batch, BACKWARD, batch->sample, channels);
    float *means = batch->scratch, *scales = means + channels, *drifts = scales + channels, *slopes = drifts + channels;
    for (size_t c = 0; c < channels; c++) {
        const moments channel = moments_of(call->layer, call->count, batch, c);
        const double drift = batch_mean(batch, BACKWARD, c, channels, call->count);
        const double covariance =
            batch_mean(batch, BACKWARD, channels + c, channels, call->count) - drift * channel.mean;
        means[c] = (float)channel.mean;
        scales[c] = (float)(call->layer->tensors[GIL_WEIGHT].values[c] * channel.inverse_spread);
        drifts[c] = (float)drift;
        slopes[c] = (float)(covariance * channel.inverse_spread * channel.inverse_spread);
        bias_gradient[c] += (float)own[c];
        call->weight_gradient[c] += (float)((own[channels + c] - own[c] * channel.mean) * channel.inverse_spread);
    }
    if (call->in_gradient[0]) pass_gradient(call, batch->scratch);
}

void gil_batch_norm_track(gil_layer *layer, size_t count, const gil_batch_sums *batch)
{
    const double observations = (double)count * batch->batch, unbiased = observations / fmax(observations - 1, 1);
    float *means = layer->tensors[GIL_RUNNING_MEAN].values, *variances = layer->tensors[GIL_RUNNING_VARIANCE].values;
    for (size_t c = 0; c < (size_t)layer->spec.channels; c++) {
        const moments channel = moments_of(layer, count, batch, c);
        means[c] = (float)(MOMENTUM * means[c] + (1 - MOMENTUM) * channel.mean);
        variances[c] = (float)(MOMENTUM * variances[c] + (1 - MOMENTUM) * channel.variance * unbiased);
    }
}
