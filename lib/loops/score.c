/* The third step of loop calling: the network's probability for each pixel, one tile at a time. */
#include "core/memory.h"
#include "core/workers.h"
#include "loops/job.h"

#include <string.h>

/* For all workspaces together. With a batch of bands, this keeps a call under 2 GB however many workers there are. */
enum { MOST_WORKSPACE_BYTES = 1200 << 20 };

giloop_status gil_scorer_open(giloop_context *ctx, const gil_graph *graph, const gil_loop_config *config,
                              gil_outputs outputs, uint32_t distance, const gil_settings *settings, gil_scorer *scorer)
{
    *scorer = (gil_scorer){.config = config, .tiling = config->preset->tiling(distance)};
    return gil_engine_new(ctx, graph, outputs, scorer->tiling.height, scorer->tiling.width, gil_arithmetic_of(settings),
                          &scorer->engine);
}

void gil_scorer_close(gil_scorer *scorer)
{
    gil_engine_free(scorer->engine);
    scorer->engine = NULL;
}

giloop_status gil_tile_tasks_add(giloop_context *ctx, gil_tile_tasks *tasks, const gil_tiling *tiling,
                                 gil_tile_task pattern, gil_tile_range tiles)
{
    const gil_band *band = &pattern.view->band;
    GIL_CHECK(GIL_RESERVE(ctx, tasks->items, tasks->capacity, tasks->count + (tiles.end - tiles.first)));
    for (uint64_t index = tiles.first; index < tiles.end; index++) {
        gil_tile_task *task = &tasks->items[tasks->count++];
        *task = pattern;
        task->tile = gil_tile_at(tiling, band, index);
        task->tile.hides_motifs = pattern.tile.hides_motifs;
        for (int k = 0; k < GIL_TARGETS; k++)
            if (pattern.probabilities[k])
                task->probabilities[k] += gil_band_row(band, task->tile.row + tiling->rows_before);
    }
    return GILOOP_OK;
}

typedef struct {
    const gil_scorer *scorer;
    const gil_tile_tasks *tasks;
    _Atomic size_t next;
} scoring_job;

static giloop_status score_tile(giloop_context *ctx, const gil_scorer *scorer, const gil_tile_task *task,
                                gil_workspace *workspace)
{
    const gil_loop_config *config = scorer->config;
    const gil_tiling *tiling = &scorer->tiling;
    const gil_band *band = &task->view->band;
    const gil_tile tile = task->tile;
    GIL_CHECK(gil_progress_add(ctx, task->progress));
    if (!gil_tile_pick(tiling, &tile, band, task->wanted, NULL)) return GILOOP_OK;

    GIL_CHECK(gil_workspace_prepare(ctx, scorer->engine, workspace));
    gil_sample *sample = &workspace->sample;
    sample->pick_count = gil_tile_pick(tiling, &tile, band, task->wanted, sample->picks);
    GIL_CHECK(config->preset->fill(ctx, config, task->view, tiling, &tile, NULL, sample));
    GIL_CHECK(gil_workspace_run(ctx, scorer->engine, workspace));

    /* A square on the diagonal holds each pixel twice. */
    const float share = !tiling->in_band && tile.row == tile.column ? 0.5F : 1;
    for (int k = 0; k < GIL_TARGETS; k++) {
        if (!task->probabilities[k]) continue;
        if (!gil_all_finite(sample->outputs[k], sample->pick_count))
            return gil_fail(ctx, GILOOP_ERR_NUMERIC, "the model overflows on this map");
        for (size_t i = 0; i < sample->pick_count; i++) {
            const gil_place place = gil_tile_place(tiling, &tile, sample->picks[i]);
            const int64_t row = place.row - tile.row - tiling->rows_before;
            task->probabilities[k][row * band->width + place.distance] += share * gil_sigmoid(sample->outputs[k][i]);
        }
    }
    return GILOOP_OK;
}

/* Takes tiles until none is left, or one fails. */
static giloop_status score_tiles(giloop_context *ctx, void *job, uint64_t)
{
    scoring_job *self = job;
    gil_workspace workspace = {0};
    giloop_status status = GILOOP_OK;
    for (size_t index; status == GILOOP_OK && (index = self->next++) < self->tasks->count;)
        status = score_tile(ctx, self->scorer, &self->tasks->items[index], &workspace);
    self->next = self->tasks->count;
    gil_workspace_free(&workspace);
    return status;
}

giloop_status gil_scorer_run(giloop_context *ctx, const gil_scorer *scorer, const gil_tile_tasks *tasks)
{
    const size_t affordable = GIL_MAX(MOST_WORKSPACE_BYTES / gil_workspace_bytes(scorer->engine), 1);
    return gil_parallel(ctx, GIL_MIN(affordable, ctx->threads), score_tiles, &(scoring_job){scorer, tasks, 0});
}

static giloop_status mark_regions(giloop_context *ctx, const gil_selection *selection, gil_view *view)
{
    const gil_band *band = &view->band;
    GIL_CHECK(GIL_NEW(ctx, view->is_scored, band->bins));
    GIL_CHECK(GIL_NEW(ctx, view->region_ends, band->bins));
    size_t count;
    const gil_interval *regions = gil_selection_on(selection, view->chrom, &count);
    for (int64_t bin = 0, next = 0, end = 0; bin < band->bins; bin++) {
        for (; (size_t)next < count && regions[next].start / band->bin_bp <= bin; next++)
            end = GIL_MAX(GIL_MIN((regions[next].end - 1) / band->bin_bp + 1, band->bins), end);
        view->region_ends[bin] = (uint32_t)GIL_MAX(end, bin);
        const int64_t from = GIL_MAX(bin - GIL_PEAK_REACH, 0), to = GIL_MIN(bin + GIL_PEAK_REACH + 1, band->bins);
        if (end > bin) memset(view->is_scored + from, true, (size_t)(to - from));
    }
    return GILOOP_OK;
}

static giloop_status add_view_tasks(giloop_context *ctx, const gil_loop_job *job, gil_view *view, gil_tile_tasks *tasks)
{
    const uint64_t length = (uint64_t)giloop_matrix_chrom_length(job->source.matrix, view->chrom);
    if (view->band.depth == 0) return gil_progress_add(ctx, length);
    GIL_CHECK(gil_probabilities_new(ctx, &view->band, job->target, view->probabilities));
    GIL_CHECK(mark_regions(ctx, &job->source.selection, view));
    const gil_tile_range tiles = {0, gil_tile_count(&job->scorer.tiling, &view->band)};
    const gil_tile_task pattern = {.view = view,
                                   .wanted = {view->is_scored, true},
                                   .progress = length / tiles.end,
                                   .probabilities = {view->probabilities[GIL_CTCF], view->probabilities[GIL_DOTS]}};
    return gil_tile_tasks_add(ctx, tasks, &job->scorer.tiling, pattern, tiles);
}

giloop_status gil_score_views(giloop_context *ctx, const gil_loop_job *job, gil_view *views, size_t count)
{
    gil_tile_tasks tasks = {0};
    giloop_status status;
    for (size_t i = 0; i < count; i++) GIL_TRY(add_view_tasks(ctx, job, &views[i], &tasks));
    status = gil_scorer_run(ctx, &job->scorer, &tasks);
done:
    free(tasks.items);
    return status;
}
