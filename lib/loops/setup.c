#include "loops/setup.h"

giloop_status gil_setup_open(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                             const giloop_features *features, gil_resolution asked, const gil_settings *settings,
                             gil_setup *setup)
{
    setup->model = model;
    GIL_CHECK(gil_recipe_read(ctx, model, &setup->recipe));
    GIL_CHECK(gil_find_outputs(ctx, model, setup->recipe.preset, *settings->branch ? settings->branch : "fused",
                               &setup->outputs));
    GIL_CHECK(gil_recipe_target(ctx, &setup->recipe, settings, setup->recipe.target, &setup->target));
    GIL_CHECK(gil_feed_open(ctx, &setup->recipe, gil_model_text(model, "features"), matrix, features, asked.bin_bp,
                            settings, &setup->feed));
    const uint32_t bin_bp = setup->feed.bin_bp;
    int64_t farthest_bp = gil_max_distance(settings);
    if (asked.reach_bp) farthest_bp = GIL_MIN(farthest_bp, asked.reach_bp);
    const int64_t nearest_bp = gil_min_distance(settings, bin_bp);
    setup->nearest = (uint32_t)GIL_MAX((nearest_bp + bin_bp - 1) / bin_bp, (int64_t)GIL_LEAST_DISTANCE);
    setup->farthest = (uint32_t)(farthest_bp / bin_bp);
    setup->distance = gil_view_distance(&setup->feed, farthest_bp);
    setup->filter = gil_loop_filter_read(settings, gil_score_filter(setup->recipe.thresholds[setup->target]));
    setup->feed.tests_pixels = true;
    setup->checks_motifs = settings->check_motifs;
    if (setup->nearest <= setup->farthest) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "max_distance is %" PRId64 ", below the least distance of %" PRId64 " bp",
                    farthest_bp, (int64_t)setup->nearest * bin_bp);
}

void gil_setup_close(gil_setup *setup)
{
    gil_feed_close(&setup->feed);
}

giloop_status gil_setup_scorer(giloop_context *ctx, const gil_setup *setup, const gil_settings *settings,
                               gil_scorer *scorer)
{
    return gil_scorer_open(ctx, &setup->model->graph, &setup->recipe, setup->outputs, setup->distance, settings,
                           scorer);
}
