/* The compact preset: one output, which learns a list of known loops. */
#include "loops/networks/band_network.h"

static const gil_band_shape SHAPE = {.pixel_channels = GIL_COMPACT_PIXEL_CHANNELS,
                                     .node_channels = GIL_COMPACT_NODE_CHANNELS,
                                     .stem_kernel = 3,
                                     .down = {{0, 16}, {32, 32}, {48, 48}, {64, 48}},
                                     .up = {16, 16, 32},
                                     .outputs = {"fused"}};
/* About 500 M cis pairs. Deeper maps are scaled to this, which keeps their lower noise. */
static const double DEPTH_CAP = 6e4;

static giloop_status create(giloop_context *ctx, const giloop_features *, const gil_settings *settings,
                            giloop_model *model)
{
    GIL_CHECK(gil_model_set_number(ctx, model, "finest_resolution", 5000));
    GIL_CHECK(gil_model_set_number(ctx, model, "coarsest_resolution", 25000));
    GIL_CHECK(gil_model_set_number(ctx, model, "threshold", 0.4));
    GIL_CHECK(gil_model_set_number(ctx, model, "depth_cap", DEPTH_CAP));
    return gil_band_network(ctx, &SHAPE, settings, &model->graph);
}

static giloop_status read_config(giloop_context *ctx, const giloop_model *model, gil_loop_config *config)
{
    GIL_CHECK(gil_model_number(ctx, model, "depth_cap", 1, 1e12, &config->depth_cap));
    return gil_band_require_inputs(ctx, &SHAPE, &model->graph);
}

const gil_preset gil_compact_preset = {.name = "compact",
                                       .augments = true,
                                       .is_calibrated = true,
                                       .create = create,
                                       .read = read_config,
                                       .stages = gil_band_stages,
                                       .tiling = gil_band_tiling,
                                       .fill = gil_compact_fill};
