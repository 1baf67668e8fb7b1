/* The dots preset: one output for the dots that a map holds, and one for CTCF loops. Its inputs already compare each
 * pixel with its surroundings, so one convolution at full size is enough. Every width is a multiple of 16, every input
 * is bounded, and every activation is a ReLU, which suits 8-bit arithmetic. */
#include "loops/networks/dots.h"

static const gil_band_shape SHAPE = {.pixel_channels = GIL_DOTS_PIXEL_CHANNELS,
                                     .node_channels = GIL_DOTS_NODE_CHANNELS,
                                     .stem_kernel = 1,
                                     .down = {{0, 0}, {32, 0}, {48, 0}, {64, 48}},
                                     .up = {16, 16, 32},
                                     .outputs = {[GIL_CTCF] = "fused", [GIL_DOTS] = "dots"}};
static const double COUNT_CAP = 30;
/* Listed loops are rarer than confirmed pixels, and would otherwise have little effect on the shared layers. */
static const float CTCF_EMPHASIS = 2;

static giloop_status create(giloop_context *ctx, const giloop_features *, const gil_settings *settings,
                            giloop_model *model)
{
    GIL_CHECK(gil_model_set_number(ctx, model, "finest_resolution", 1000));
    GIL_CHECK(gil_model_set_number(ctx, model, "coarsest_resolution", 25000));
    GIL_CHECK(gil_model_set_number(ctx, model, "threshold", 0.4));
    GIL_CHECK(gil_model_set_number(ctx, model, "dots_threshold", 0.4));
    GIL_CHECK(gil_model_set_number(ctx, model, "count_cap", COUNT_CAP));
    return gil_band_network(ctx, &SHAPE, settings, &model->graph);
}

static giloop_status read_config(giloop_context *ctx, const giloop_model *model, gil_loop_config *config)
{
    GIL_CHECK(gil_model_number(ctx, model, "dots_threshold", 0, 1, &config->thresholds[GIL_DOTS]));
    GIL_CHECK(gil_model_number(ctx, model, "count_cap", 1e-3, 1e9, &config->count_cap));
    return gil_band_require_inputs(ctx, &SHAPE, &model->graph);
}

static uint32_t list_stages(bool fusion_is_trained, gil_stage *stages)
{
    const uint32_t count = gil_band_stages(fusion_is_trained, stages);
    for (uint32_t i = 0; i < count; i++) {
        stages[i].training.losses[GIL_DOTS] = stages[i].training.losses[GIL_CTCF];
        stages[i].training.losses[GIL_CTCF].emphasis = CTCF_EMPHASIS;
    }
    return count;
}

const gil_preset gil_dots_preset = {.name = "dots",
                                    .finds_dots = true,
                                    .augments = true,
                                    .is_calibrated = true,
                                    .create = create,
                                    .read = read_config,
                                    .stages = list_stages,
                                    .tiling = gil_band_tiling,
                                    .fill = gil_dots_fill};
