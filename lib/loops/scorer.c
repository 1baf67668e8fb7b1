#include "loops/scorer.h"

#include "core/memory.h"
#include "core/workers.h"

/* With a batch of bands, this keeps a call under 2 GB however many workers there are. */
enum { MOST_LANE_BYTES = 1200 << 20 };

giloop_status gil_scorer_open(giloop_context *ctx, const gil_graph *graph, const gil_recipe *recipe,
                              gil_outputs outputs, uint32_t distance, const gil_settings *settings, gil_scorer *scorer)
{
    *scorer = (gil_scorer){.recipe = recipe, .tiling = recipe->preset->tiling(distance)};
    GIL_CHECK(gil_engine_new(ctx, graph, outputs, scorer->tiling.height, scorer->tiling.width,
                             gil_arithmetic_of(settings), &scorer->engine));
    const size_t lane_bytes = gil_engine_worker_bytes(scorer->engine);
    scorer->lanes = (uint32_t)GIL_MIN(GIL_MAX(MOST_LANE_BYTES / lane_bytes, 1), ctx->threads);
    return GILOOP_OK;
}

void gil_scorer_close(gil_scorer *scorer)
{
    gil_engine_free(scorer->engine);
    scorer->engine = NULL;
}

giloop_status gil_scorings_add(giloop_context *ctx, gil_scorings *scorings, const gil_tiling *tiling,
                               gil_scoring pattern, gil_tile_range tiles)
{
    const gil_band *band = &pattern.view->band;
    GIL_CHECK(GIL_RESERVE(ctx, scorings->items, scorings->capacity, scorings->count + (tiles.end - tiles.first)));
    for (uint64_t index = tiles.first; index < tiles.end; index++) {
        gil_scoring *scoring = &scorings->items[scorings->count++];
        *scoring = pattern;
        scoring->tile = gil_tile_at(tiling, band, index);
        scoring->tile.hides_motifs = pattern.tile.hides_motifs;
        for (int k = 0; k < GIL_TARGETS; k++)
            if (pattern.probabilities[k])
                scoring->probabilities[k] += gil_band_row(band, scoring->tile.row + tiling->rows_before);
    }
    return GILOOP_OK;
}

typedef struct {
    const gil_scorer *scorer;
    const gil_scorings *scorings;
    _Atomic size_t next;
} scoring_job;

static giloop_status score_tile(giloop_context *ctx, const scoring_job *self, const gil_scoring *scoring)
{
    const gil_recipe *recipe = self->scorer->recipe;
    const gil_tiling *tiling = &self->scorer->tiling;
    const gil_band *band = &scoring->view->band;
    const gil_tile tile = scoring->tile;
    GIL_CHECK(gil_progress_add(ctx, scoring->progress));
    if (!gil_tile_pick(tiling, &tile, band, scoring->wanted, NULL)) return GILOOP_OK;

    gil_sample *sample;
    GIL_CHECK(gil_engine_sample(ctx, self->scorer->engine, &sample));
    sample->pick_count = gil_tile_pick(tiling, &tile, band, scoring->wanted, sample->picks);
    GIL_CHECK(recipe->preset->fill(ctx, recipe, scoring->view, tiling, &tile, NULL, sample));
    GIL_CHECK(gil_engine_run(ctx, self->scorer->engine));

    /* A square on the diagonal holds each pixel twice. */
    const float share = !tiling->in_band && tile.row == tile.column ? 0.5F : 1;
    for (int k = 0; k < GIL_TARGETS; k++) {
        if (!scoring->probabilities[k]) continue;
        if (!gil_all_finite(sample->outputs[k], sample->pick_count))
            return gil_fail(ctx, GILOOP_ERR_NUMERIC, "the model overflows on this map");
        for (size_t i = 0; i < sample->pick_count; i++) {
            const gil_place place = gil_tile_place(tiling, &tile, sample->picks[i]);
            const int64_t row = place.row - tile.row - tiling->rows_before;
            scoring->probabilities[k][row * band->width + place.distance] += share * gil_sigmoid(sample->outputs[k][i]);
        }
    }
    return GILOOP_OK;
}

/* The engine gives each worker number buffers of its own. Under the lane's number, any worker uses the first few. */
static giloop_status run_lane(giloop_context *ctx, void *job, uint64_t lane)
{
    scoring_job *self = job;
    const uint32_t worker = ctx->worker;
    giloop_status status = GILOOP_OK;
    ctx->worker = (uint32_t)lane;
    for (size_t index; status == GILOOP_OK && (index = self->next++) < self->scorings->count;)
        status = score_tile(ctx, self, &self->scorings->items[index]);
    ctx->worker = worker;
    self->next = self->scorings->count;
    return status;
}

giloop_status gil_scorer_run(giloop_context *ctx, const gil_scorer *scorer, const gil_scorings *scorings)
{
    const size_t lanes = GIL_MIN(scorer->lanes, ctx->threads);
    return gil_parallel(ctx, GIL_MIN(lanes, scorings->count), run_lane, &(scoring_job){scorer, scorings, 0});
}
