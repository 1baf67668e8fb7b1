/* The third step of loop calling: the network's probability for each pixel, one tile at a time. */
#include "core/memory.h"
#include "core/workers.h"
#include "loops/job.h"
#include "nn/ops/vectors.h"

#include <string.h>

/* For all workspaces together. With a batch of bands, this keeps a call under 2 GB however many workers there are. */
enum { MOST_WORKSPACE_BYTES = 1200 << 20 };
static const float LIKELY_LOGIT = -2;

giloop_status gil_scorer_open(giloop_context *ctx, const gil_graph *graph, const gil_loop_config *config,
                              gil_outputs outputs, uint32_t distance, const gil_settings *settings, gil_scorer *scorer)
{
    return gil_scorer_open_tiles(ctx, graph, config, outputs, config->preset->tiling(distance), settings, scorer);
}

giloop_status gil_scorer_open_tiles(giloop_context *ctx, const gil_graph *graph, const gil_loop_config *config,
                                    gil_outputs outputs, gil_tiling tiling, const gil_settings *settings,
                                    gil_scorer *scorer)
{
    *scorer = (gil_scorer){.config = config, .tiling = tiling};
    return gil_engine_new(ctx, graph, outputs, tiling.height, tiling.width, gil_arithmetic_of(settings),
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

static giloop_status run_tile(giloop_context *ctx, const gil_scorer *scorer, const gil_tile_task *task,
                              gil_workspace *workspace)
{
    const gil_loop_config *config = scorer->config;
    GIL_CHECK(config->preset->fill(ctx, config, task->view, &scorer->tiling, &task->tile, NULL, &workspace->sample));
    return gil_workspace_run(ctx, scorer->engine, workspace);
}

/* Runs a scored tile again, for the ranges' means at the pixels that could be near a threshold. */
static giloop_status average_likely_pixels(giloop_context *ctx, const gil_scorer *scorer, const gil_tile_task *task,
                                           gil_workspace *workspace)
{
    gil_sample *sample = &workspace->sample;
    size_t kept = 0;
    for (size_t i = 0; i < sample->pick_count; i++) {
        bool is_likely = false;
        for (int k = 0; k < GIL_TARGETS; k++) is_likely |= sample->outputs[k] && sample->outputs[k][i] > LIKELY_LOGIT;
        if (is_likely) sample->picks[kept++] = sample->picks[i];
    }
    sample->pick_count = kept;
    workspace->averages_picks = true;
    const giloop_status status = kept ? run_tile(ctx, scorer, task, workspace) : GILOOP_OK;
    workspace->averages_picks = false;
    return status;
}

GIL_VECTORISED static void store_band_tile(const gil_tiling *tiling, const gil_tile_task *task,
                                           const gil_sample *sample, int target)
{
    enum { CHUNK = 256 };
    const size_t width = task->view->band.width, before = tiling->rows_before;
    for (size_t first = 0; first < sample->pick_count; first += CHUNK) {
        const size_t count = GIL_MIN(sample->pick_count - first, CHUNK);
        const float *logits = sample->outputs[target] + first;
        const gil_pick *picks = sample->picks + first;
        float probabilities[CHUNK], *to = task->probabilities[target];
        for (size_t i = 0; i < count; i++) probabilities[i] = gil_fast_sigmoid(logits[i]);
        for (size_t i = 0; i < count; i++) to[(picks[i].y - before) * width + picks[i].x] = probabilities[i];
    }
}

static void add_square_tile(const gil_tiling *tiling, const gil_tile_task *task, const gil_sample *sample, int target)
{
    const float share = task->tile.row == task->tile.column ? 0.5F : 1; /* On the diagonal it holds each pixel twice. */
    for (size_t i = 0; i < sample->pick_count; i++) {
        const gil_place place = gil_tile_place(tiling, &task->tile, sample->picks[i]);
        const int64_t row = place.row - task->tile.row - tiling->rows_before;
        task->probabilities[target][row * task->view->band.width + place.distance] +=
            share * gil_sigmoid(sample->outputs[target][i]);
    }
}

static giloop_status score_tile(giloop_context *ctx, const gil_scorer *scorer, const gil_tile_task *task,
                                gil_workspace *workspace)
{
    const gil_tiling *tiling = &scorer->tiling;
    const gil_band *band = &task->view->band;
    const gil_tile tile = task->tile;
    GIL_CHECK(gil_progress_add(ctx, task->progress));
    if (!gil_tile_pick(tiling, &tile, band, task->wanted, NULL)) return GILOOP_OK;

    GIL_CHECK(gil_workspace_prepare(ctx, scorer->engine, workspace));
    gil_sample *sample = &workspace->sample;
    sample->pick_count = gil_tile_pick(tiling, &tile, band, task->wanted, sample->picks);
    GIL_CHECK(run_tile(ctx, scorer, task, workspace));

    for (int k = 0; k < GIL_TARGETS; k++) {
        if (!task->probabilities[k]) continue;
        if (!gil_all_finite(sample->outputs[k], sample->pick_count))
            return gil_fail(ctx, GILOOP_ERR_NUMERIC, "the model overflows on this map");
        (tiling->in_band ? store_band_tile : add_square_tile)(tiling, task, sample, k);
    }
    return scorer->ranges ? average_likely_pixels(ctx, scorer, task, workspace) : GILOOP_OK;
}

/* Takes tiles until none is left, or one fails. */
static giloop_status score_tiles(giloop_context *ctx, void *job, uint64_t)
{
    scoring_job *self = job;
    gil_workspace workspace = {.ranges = self->scorer->ranges};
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
    return gil_parallel(ctx, scorer->ranges ? 1 : GIL_MIN(affordable, ctx->threads), score_tiles,
                        &(scoring_job){scorer, tasks, 0});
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
    const gil_tiling *tiling = &gil_job_scorer(job, &view->band)->tiling;
    const uint64_t length = (uint64_t)giloop_matrix_chrom_length(job->source.matrix, view->chrom);
    if (view->band.depth == 0) return gil_progress_add(ctx, length);
    GIL_CHECK(gil_probabilities_new(ctx, &view->band, job->target, view->probabilities));
    GIL_CHECK(mark_regions(ctx, &job->source.selection, view));
    const gil_tile_range tiles = {0, gil_tile_count(tiling, &view->band)};
    const gil_tile_task pattern = {.view = view,
                                   .wanted = {view->is_scored, true},
                                   .progress = length / tiles.end,
                                   .probabilities = {view->probabilities[GIL_CTCF], view->probabilities[GIL_DOTS]}};
    return gil_tile_tasks_add(ctx, tasks, tiling, pattern, tiles);
}

giloop_status gil_score_views(giloop_context *ctx, const gil_loop_job *job, gil_view *views, size_t count)
{
    gil_tile_tasks tasks = {0};
    giloop_status status = GILOOP_OK;
    for (const gil_scorer *scorer = job->scorers; scorer < job->scorers + GIL_TILE_SIZES; scorer++) {
        tasks.count = 0;
        for (gil_view *view = views; view < views + count; view++)
            if (gil_job_scorer(job, &view->band) == scorer) GIL_TRY(add_view_tasks(ctx, job, view, &tasks));
        if (tasks.count) GIL_TRY(gil_scorer_run(ctx, scorer, &tasks));
    }
done:
    free(tasks.items);
    return status;
}
