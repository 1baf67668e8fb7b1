#include "loops/setup.h"

giloop_status gil_setup_open(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                             const giloop_features *features, uint32_t asked_bp, const giloop_options *opts,
                             gil_setup *setup)
{
    setup->model = model;
    GIL_CHECK(gil_recipe_read(ctx, model, &setup->recipe));
    GIL_CHECK(gil_find_output(ctx, model, gil_option_text(opts, GIL_OPT_BRANCH), &setup->output));
    GIL_CHECK(gil_feed_open(ctx, &setup->recipe, gil_model_text(model, "features"), matrix, features, asked_bp, opts,
                            &setup->feed));
    const uint32_t bin_bp = setup->feed.bin_bp;
    const int64_t farthest_bp = gil_option_whole(opts, GIL_OPT_MAX_DISTANCE);
    const int64_t nearest_bp = gil_option_whole(opts, GIL_OPT_MIN_DISTANCE);
    setup->nearest = (uint32_t)GIL_MAX((nearest_bp + bin_bp - 1) / bin_bp, (int64_t)GIL_LEAST_DISTANCE);
    setup->farthest = (uint32_t)(farthest_bp / bin_bp);
    setup->distance = gil_view_distance(bin_bp, farthest_bp);
    setup->threshold = gil_option_or(opts, GIL_OPT_THRESHOLD, setup->recipe.threshold);
    setup->checks_motifs = gil_option_whole(opts, GIL_OPT_CHECK_MOTIFS);
    if (setup->nearest <= setup->farthest) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "max_distance is %" PRId64 ", below the least distance of %" PRId64 " bp",
                    farthest_bp, (int64_t)setup->nearest * bin_bp);
}

void gil_setup_close(gil_setup *setup)
{
    gil_feed_close(&setup->feed);
}

giloop_status gil_setup_scorer(giloop_context *ctx, const gil_setup *setup, const giloop_options *opts,
                               gil_scorer *scorer)
{
    return gil_scorer_open(ctx, &setup->model->graph, &setup->recipe, setup->output, setup->distance, opts, scorer);
}
