/* The last step of loop calling: the peaks of the probabilities, searched for in blocks of rows. */
#include "core/memory.h"
#include "core/workers.h"
#include "loops/job.h"

enum { BLOCK_ROWS = 256 };

/* The rows that one task searches, and what it finds. */
typedef struct {
    const gil_view *view;
    uint32_t first, scored_bins;
    giloop_loops peaks;
    gil_pixel_list pixels;
} row_block;

typedef struct {
    const gil_loop_job *job;
    const giloop_prediction *prediction;
    row_block *blocks;
} picking;

/* Reports the pixels whose two bins both overlap a selected region; a peak's neighbours may lie outside it. */
static giloop_status search_block(giloop_context *ctx, void *argument, uint64_t index)
{
    const picking *self = argument;
    const gil_loop_job *job = self->job;
    row_block *block = &self->blocks[index];
    const gil_view *view = block->view;
    const bool keeps_pixels = self->prediction->pixels;
    const gil_peak_search search = {view, job->target, view->probabilities,
                                    keeps_pixels ? gil_score_filter(0) : job->filter};
    for (uint32_t row = block->first; row < GIL_MIN(block->first + BLOCK_ROWS, view->band.bins); row++) {
        if (view->region_ends[row] == row || !gil_bin_is_usable(&view->band, row)) continue;
        block->scored_bins++;
        const uint32_t last = GIL_MIN(job->farthest, view->region_ends[row] - 1 - row);
        const float *probabilities = view->probabilities[job->target] + gil_band_row(&view->band, row);
        GIL_CHECK(gil_find_peaks(ctx, &search, row, job->nearest, last, &block->peaks));
        if (keeps_pixels)
            GIL_CHECK(gil_pixels_add_row(ctx, &block->pixels, probabilities, row, job->nearest, last,
                                         self->prediction->min_score));
    }
    return GILOOP_OK;
}

static giloop_status collect(giloop_context *ctx, row_block *block, giloop_prediction *prediction)
{
    const gil_view *view = block->view;
    const double scored_bp = (double)block->scored_bins * view->band.bin_bp;
    prediction->scored_bp += scored_bp;
    prediction->contacts += scored_bp * view->band.depth;
    for (size_t i = 0; i < block->peaks.count; i++)
        GIL_CHECK(gil_loops_add(ctx, prediction->peaks, &block->peaks.items[i]));
    if (block->pixels.count) GIL_CHECK(gil_pixel_list_append(ctx, &prediction->pixels[view->chrom], &block->pixels));
    return gil_poll(ctx);
}

giloop_status gil_pick_loops(giloop_context *ctx, const gil_loop_job *job, const gil_view *views, size_t count,
                             giloop_prediction *prediction)
{
    picking self = {job, prediction, NULL};
    size_t most_blocks = 0, blocks = 0;
    for (size_t i = 0; i < count; i++) most_blocks += views[i].band.bins / BLOCK_ROWS + 1;
    GIL_CHECK(GIL_NEW(ctx, self.blocks, most_blocks));
    for (const gil_view *view = views; view < views + count; view++)
        for (uint32_t row = 0; view->band.depth > 0 && row < view->band.bins; row += BLOCK_ROWS)
            self.blocks[blocks++] = (row_block){.view = view, .first = row};
    giloop_status status = gil_parallel(ctx, blocks, search_block, &self);
    for (row_block *block = self.blocks; block < self.blocks + blocks; block++) {
        if (status == GILOOP_OK) status = collect(ctx, block, prediction);
        free(block->peaks.items);
        gil_pixel_list_free(&block->pixels);
    }
    free(self.blocks);
    return status;
}
