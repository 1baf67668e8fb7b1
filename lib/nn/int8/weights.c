/* Rounding a convolution's weights to 8 bits. */
#include "core/memory.h"
#include "nn/int8/kernels.h"

#include <math.h>

enum { MOST_WEIGHT = 127, MOST_LANE_SUM = 128 };
static const float LEAST_STEP = 1e-12F, STEP_GROWTH = 1.01F, CARRIED_ERROR = 0.6F;

gil_int8_scale gil_int8_scale_of(float least, float most)
{
    const float below = fmaxf(-least, 0), step = fmaxf(below / UINT8_MAX + fmaxf(most, 0) / UINT8_MAX, LEAST_STEP);
    return (gil_int8_scale){step, (uint8_t)fminf(roundf(below / step), UINT8_MAX)};
}

void gil_int8_conv_free(gil_int8_conv *conv)
{
    free(conv->weights);
    free(conv->steps);
}

static size_t depth_of(const gil_int8_conv *conv)
{
    return conv->kernel_height * conv->kernel_width * conv->in;
}

/* `index` counts through the taps, and through the channels of each. */
static int8_t *weight_at(const gil_int8_conv *conv, size_t output, size_t index)
{
    const size_t quad = (output / GIL_INT8_BLOCK * depth_of(conv) + index) / GIL_INT8_QUAD;
    return conv->weights + (quad * GIL_INT8_BLOCK + output % GIL_INT8_BLOCK) * GIL_INT8_QUAD + index % GIL_INT8_QUAD;
}

int32_t gil_int8_tap_sum(const gil_int8_conv *conv, size_t output, size_t channel)
{
    int32_t sum = 0;
    for (size_t index = channel; index < depth_of(conv); index += conv->in) sum += *weight_at(conv, output, index);
    return sum;
}

/* The largest sum of weights of one sign that share a 16-bit lane. */
static float largest_lane_sum(const float *weights, size_t depth)
{
    float largest = 0;
    for (const float *group = weights; group < weights + depth; group += GIL_INT8_GROUP) {
        float positive[GIL_INT8_QUAD] = {0}, negative[GIL_INT8_QUAD] = {0};
        for (const float *quad = group; quad < group + GIL_INT8_GROUP; quad += GIL_INT8_QUAD)
            for (size_t k = 0; k < GIL_INT8_QUAD; k++) {
                positive[k] += GIL_MAX(quad[k], 0);
                negative[k] -= GIL_MIN(quad[k], 0);
            }
        for (size_t k = 0; k < GIL_INT8_QUAD; k += 2) {
            const float sum = GIL_MAX(positive[k] + positive[k + 1], negative[k] + negative[k + 1]);
            largest = GIL_MAX(largest, sum);
        }
    }
    return largest;
}

/* Neighbouring pixels are alike, so each tap makes up for part of the rounding error of the one before it. */
static void round_weights(const gil_int8_conv *conv, const float *exact, float step, float *rounded)
{
    for (size_t c = 0; c < conv->in; c++) {
        float error = 0;
        for (size_t y = 0; y < conv->kernel_height; y++)
            for (size_t x = 0; x < conv->kernel_width; x++) {
                const size_t at = (y * conv->kernel_width + (y % 2 ? conv->kernel_width - 1 - x : x)) * conv->in + c;
                const float wanted = exact[at] / step + CARRIED_ERROR * error;
                rounded[at] = fminf(fmaxf(nearbyintf(wanted), -MOST_WEIGHT), MOST_WEIGHT);
                error = wanted - rounded[at];
            }
    }
}

/* Takes the finest step at which no lane can overflow. */
static giloop_status round_output(giloop_context *ctx, const float *exact, size_t output, float *rounded,
                                  gil_int8_conv *conv)
{
    const size_t depth = depth_of(conv);
    const float largest = largest_lane_sum(exact, depth);
    if (!isfinite(largest)) return gil_fail(ctx, GILOOP_ERR_NUMERIC, "the model's weights overflow in 8 bits");
    float step = fmaxf(largest / MOST_LANE_SUM, LEAST_STEP * LEAST_STEP);
    round_weights(conv, exact, step, rounded);
    while (largest_lane_sum(rounded, depth) > MOST_LANE_SUM) {
        step *= STEP_GROWTH;
        round_weights(conv, exact, step, rounded);
    }
    conv->steps[output] = step;
    for (size_t index = 0; index < depth; index++) *weight_at(conv, output, index) = (int8_t)rounded[index];
    return GILOOP_OK;
}

giloop_status gil_int8_conv_make(giloop_context *ctx, const gil_tensor *weight, const gil_int8_scale *scales,
                                 gil_int8_conv *conv)
{
    const size_t taps = (size_t)weight->shape[0] * weight->shape[1], out = weight->shape[2], in = weight->shape[3];
    *conv = (gil_int8_conv){.kernel_height = weight->shape[0],
                            .kernel_width = weight->shape[1],
                            .in = gil_round_up(in, GIL_INT8_GROUP),
                            .out = gil_round_up(out, GIL_INT8_BLOCK)};
    const size_t depth = depth_of(conv);
    float *exact = NULL;
    giloop_status status;
    GIL_TRY(GIL_NEW_ALIGNED(ctx, conv->weights, conv->out * depth));
    GIL_TRY(GIL_NEW(ctx, conv->steps, conv->out));
    GIL_TRY(GIL_NEW(ctx, exact, 2 * depth));
    for (size_t output = 0; output < conv->out; output++) {
        for (size_t tap = 0; tap < taps; tap++)
            for (size_t c = 0; c < in; c++)
                exact[tap * conv->in + c] =
                    output < out ? weight->values[(tap * out + output) * in + c] * (scales ? scales[c].step : 1) : 0;
        GIL_TRY(round_output(ctx, exact, output, exact + depth, conv));
    }
done:
    free(exact);
    return status;
}
