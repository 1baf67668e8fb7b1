#include "loops/batch.h"

#include "core/memory.h"
#include "core/workers.h"
#include "loops/motif_check.h"
#include "loops/peaks.h"

#include <string.h>

/* A batch holds about 12 bytes for each pixel. A worker's share is some 30 tiles. */
enum { PIXELS_PER_WORKER = 1 << 20, MOST_PIXELS = 1 << 25, STRETCH_ROWS = 256, CHOSEN = 1 };

/* What belongs to each view. */
typedef struct {
    float *probabilities[GIL_TARGETS];
    uint8_t *marks;       /* The bins to score: those of the regions, and a peak's reach around them. */
    uint32_t *chosen_end; /* For each bin, the last end of a region that it lies in; the bin itself if there is none. */
} sheet;

/* Rows that one task searches, and what it finds. */
typedef struct {
    size_t view;
    uint32_t first, end, scored_bins;
    giloop_loops peaks;
    gil_pixel_list pixels;
} stretch;

typedef struct {
    gil_calling *calling;
    gil_view *views;
    sheet *sheets;
    size_t count, capacity;
    gil_scorings scorings;
    stretch *stretches;
    size_t stretch_count, stretch_capacity;
} batch;

static giloop_status gather(giloop_context *ctx, batch *self, uint32_t *next)
{
    const gil_setup *setup = self->calling->setup;
    const gil_chroms *chroms = gil_matrix_chroms(setup->feed.matrix);
    const int64_t room = GIL_MIN((int64_t)ctx->threads * PIXELS_PER_WORKER, (int64_t)MOST_PIXELS);
    for (int64_t pixels = 0; *next < chroms->count; ++*next) {
        size_t region_count;
        gil_selection_on(&setup->feed.selection, *next, &region_count);
        if (!region_count) continue;
        const int64_t length = chroms->items[*next].length, rows = length / setup->feed.bin_bp;
        if (length <= (int64_t)setup->nearest * setup->feed.bin_bp) { /* No two bins are far enough apart. */
            GIL_CHECK(gil_progress_add(ctx, (uint64_t)length));
            continue;
        }
        pixels += GIL_MAX(rows, (int64_t)self->calling->scorer->tiling.height) * (setup->distance + 1);
        if (self->count && pixels > room) break;
        GIL_CHECK(GIL_RESERVE(ctx, self->views, self->capacity, self->count + 1));
        self->views[self->count++] = (gil_view){.chrom = *next};
    }
    return GIL_NEW(ctx, self->sheets, self->count);
}

static giloop_status lay_sheet(giloop_context *ctx, void *job, uint64_t index)
{
    const batch *self = job;
    const gil_band *band = &self->views[index].band;
    sheet *own = &self->sheets[index];
    if (band->depth == 0) return GILOOP_OK;
    GIL_CHECK(gil_probabilities_new(ctx, band, self->calling->setup->target, own->probabilities));
    GIL_CHECK(GIL_NEW(ctx, own->marks, band->bins));
    GIL_CHECK(GIL_NEW(ctx, own->chosen_end, band->bins));
    size_t count;
    const gil_interval *regions =
        gil_selection_on(&self->calling->setup->feed.selection, self->views[index].chrom, &count);
    for (uint32_t bin = 0, next = 0, end = 0; bin < band->bins; bin++) {
        for (; next < count && regions[next].start / band->bin_bp <= bin; next++)
            end = (uint32_t)GIL_MAX(GIL_MIN((regions[next].end - 1) / band->bin_bp + 1, (int64_t)band->bins),
                                    (int64_t)end);
        own->chosen_end[bin] = GIL_MAX(end, bin);
    }
    for (int64_t bin = 0; bin < band->bins; bin++) {
        const int64_t first = GIL_MAX(bin - GIL_PEAK_REACH, 0), end = GIL_MIN(bin + GIL_PEAK_REACH + 1, band->bins);
        if (own->chosen_end[bin] > bin) memset(own->marks + first, CHOSEN, (size_t)(end - first));
    }
    return GILOOP_OK;
}

static giloop_status list_work(giloop_context *ctx, batch *self, size_t index)
{
    const gil_view *view = &self->views[index];
    const gil_tiling *tiling = &self->calling->scorer->tiling;
    const uint64_t length = (uint64_t)giloop_matrix_chrom_length(self->calling->setup->feed.matrix, view->chrom);
    if (view->band.depth == 0) return gil_progress_add(ctx, length);
    const gil_tile_range tiles = {0, gil_tile_count(tiling, &view->band)};
    const gil_scoring scoring = {
        .view = view,
        .wanted = {self->sheets[index].marks, CHOSEN},
        .progress = length / tiles.end,
        .probabilities = {self->sheets[index].probabilities[GIL_CTCF], self->sheets[index].probabilities[GIL_DOTS]}};
    for (uint32_t row = 0; row < view->band.bins; row += STRETCH_ROWS) {
        GIL_CHECK(GIL_RESERVE(ctx, self->stretches, self->stretch_capacity, self->stretch_count + 1));
        self->stretches[self->stretch_count++] =
            (stretch){.view = index, .first = row, .end = GIL_MIN(row + STRETCH_ROWS, view->band.bins)};
    }
    return gil_scorings_add(ctx, &self->scorings, tiling, scoring, tiles);
}

/* Reports the pixels whose two bins both overlap a region; a peak's neighbours may lie outside it. */
static giloop_status search_stretch(giloop_context *ctx, void *job, uint64_t index)
{
    const batch *self = job;
    const gil_calling *calling = self->calling;
    stretch *own = &self->stretches[index];
    const sheet *scores = &self->sheets[own->view];
    const gil_peak_search search = {&self->views[own->view], calling->setup->target, scores->probabilities,
                                    calling->filter};
    const gil_band *band = &search.view->band;
    for (uint32_t row = own->first; row < own->end; row++) {
        if (scores->chosen_end[row] == row || !gil_bin_is_usable(band, row)) continue;
        own->scored_bins++;
        const uint32_t first = calling->setup->nearest;
        const uint32_t last = GIL_MIN(calling->setup->farthest, scores->chosen_end[row] - 1 - row);
        GIL_CHECK(gil_find_peaks(ctx, &search, row, first, last, &own->peaks));
        if (calling->prediction->pixels)
            GIL_CHECK(gil_pixels_add_row(ctx, &own->pixels,
                                         scores->probabilities[search.target] + gil_band_row(band, row), row, first,
                                         last, calling->least_pixel));
    }
    return GILOOP_OK;
}

static giloop_status report(giloop_context *ctx, batch *self, stretch *found)
{
    gil_calling *calling = self->calling;
    const gil_view *view = &self->views[found->view];
    const double scored_bp = (double)found->scored_bins * view->band.bin_bp;
    calling->scored_bp += scored_bp;
    calling->contacts += scored_bp * view->band.depth;
    for (size_t i = 0; i < found->peaks.count; i++)
        GIL_CHECK(gil_loops_add(ctx, calling->prediction->peaks, &found->peaks.items[i]));
    if (found->pixels.count)
        GIL_CHECK(gil_pixel_list_append(ctx, &calling->prediction->pixels[view->chrom], &found->pixels));
    gil_pixel_list_free(&found->pixels);
    return gil_poll(ctx);
}

/* Giving back a genome's pages takes long enough to share out. */
static giloop_status release(giloop_context *, void *job, uint64_t index)
{
    const batch *self = job;
    sheet *own = &self->sheets[index];
    gil_view_free(&self->views[index]);
    for (int k = 0; k < GIL_TARGETS; k++) free(own->probabilities[k]);
    free(own->marks);
    free(own->chosen_end);
    *own = (sheet){0};
    return GILOOP_OK;
}

static void free_batch(batch *self)
{
    for (size_t i = 0; i < self->stretch_count; i++) {
        free(self->stretches[i].peaks.items);
        gil_pixel_list_free(&self->stretches[i].pixels);
    }
    for (size_t i = 0; self->sheets && i < self->count; i++) release(NULL, self, i);
    free(self->stretches);
    free(self->scorings.items);
    free(self->sheets);
    free(self->views);
}

giloop_status gil_call_batch(giloop_context *ctx, gil_calling *calling, uint32_t *next)
{
    const gil_setup *setup = calling->setup;
    batch self = {.calling = calling};
    giloop_status status;
    GIL_TRY(gather(ctx, &self, next));
    if (!self.count) goto done;
    GIL_TRY(gil_feed_views(ctx, &setup->feed, setup->distance, self.views, self.count));
    GIL_TRY(gil_review_motifs(ctx, setup, calling->scorer, self.views, self.count));
    GIL_TRY(gil_parallel(ctx, self.count, lay_sheet, &self));
    for (size_t i = 0; i < self.count; i++) GIL_TRY(list_work(ctx, &self, i));
    GIL_TRY(gil_scorer_run(ctx, calling->scorer, &self.scorings));
    GIL_TRY(gil_parallel(ctx, self.stretch_count, search_stretch, &self));
    for (size_t i = 0; i < self.stretch_count; i++) GIL_TRY(report(ctx, &self, &self.stretches[i]));
    status = gil_parallel(ctx, self.count, release, &self);
done:
    free_batch(&self);
    return status;
}
