/* Motifs of another assembly give worse loops than none, and a BED has no lengths to reveal the mistake. So this tests
 * whether the loops that the map shows without motifs lie at convergent motifs. A map with no loops passes. */
#include "core/memory.h"
#include "core/workers.h"
#include "loops/job.h"

#include <string.h>

/* A sequential test of likelihoods: tiles spread over the chromosome are scored until the answer is plain. */
enum { TILES_AT_ONCE = 2, MOST_TILES = 32, LEAST_DISTANCE_BP = 100000, CONTROL_SHIFTS = 24, FIRST_SHIFT = 4 };
/* Logs of likelihood ratios. Flipping asks for odds of 100 to 1. */
static const double DECISIVE = 10, CONTRADICTS = -2, CONVINCING = 4.6;
static const float LEAST_SCORE = 0.3F;
/* At least this share of real loops have the motifs in their very bins at 10 kb, and fewer in finer bins. */
static const double CONVERGENT_SHARE = 0.2;
static const float STRONG_MOTIF = 5.5F;

static bool is_convergent(const gil_view *view, int64_t left, int64_t right, bool is_flipped)
{
    return left >= 0 && right < view->band.bins && view->motifs[left].strands[is_flipped].best >= STRONG_MOTIF &&
           view->motifs[right].strands[!is_flipped].best >= STRONG_MOTIF;
}

/* The log of how much likelier the motifs around this peak are if they belong to the map than if they do not. A shallow
 * map cannot place a loop to the bin, so each pixel around the summit contributes. */
static double evidence_of(const gil_peak_search *search, const gil_loop *loop, bool is_flipped)
{
    const gil_view *view = search->view;
    const int64_t left = loop->summit[0], right = loop->summit[1], width = view->band.width;
    if (!view->motifs[left].is_known || !view->motifs[right].is_known) return 0;
    double by_chance = 1, mass = 0, convergent_mass = 0;
    for (int64_t shift = FIRST_SHIFT; shift < FIRST_SHIFT + CONTROL_SHIFTS; shift++)
        by_chance += is_convergent(view, left - shift, right - shift, is_flipped) +
                     is_convergent(view, left + shift, right + shift, is_flipped);
    by_chance /= 2 * CONTROL_SHIFTS + 2;
    for (int64_t row = GIL_MAX(left - 1, 0); row <= left + 1; row++)
        for (int64_t column = right - 1; column <= right + 1 && column - row < width; column++) {
            const float probability = search->probabilities[GIL_CTCF][row * width + column - row];
            mass += probability;
            if (is_convergent(view, row, column, is_flipped)) convergent_mass += probability;
        }
    const double caused = CONVERGENT_SHARE * fmin((double)loop->bin_bp / GIL_USUAL_BIN_BP, 1) * loop->score;
    return log(1 - caused + caused * convergent_mass / mass / by_chance);
}

/* The test of one chromosome. Spare workers score tiles in advance, but those reach `probabilities` only in
 * order, so that the result does not depend on the thread count. */
typedef struct {
    gil_view *view;
    const gil_tiling *tiling;
    uint64_t order[MOST_TILES], ordered, scored, counted;
    float *tile_scores; /* The own rows of each tile in the order. */
    float *probabilities;
    double evidence[2]; /* For the strands as given, and flipped. */
} motif_test;

static bool is_undecided(const motif_test *self)
{
    return self->counted < self->ordered && fabs(fmax(self->evidence[0], self->evidence[1])) < DECISIVE;
}

static float *scores_of(const motif_test *self, uint64_t index)
{
    return self->tile_scores + index * gil_own_rows(self->tiling) * self->view->band.width;
}

static giloop_status start_test(giloop_context *ctx, void *job, uint64_t index)
{
    motif_test *self = (motif_test *)job + index;
    const gil_tiling *tiling = self->tiling;
    const gil_band *band = &self->view->band;
    uint64_t *tiles, count = 0;
    GIL_CHECK(GIL_NEW(ctx, tiles, gil_tile_count(tiling, band)));
    for (uint64_t i = 0; i < gil_tile_count(tiling, band); i++) {
        const gil_tile tile = gil_tile_at(tiling, band, i);
        if (gil_tile_pick(tiling, &tile, band, (gil_wanted){0}, NULL)) tiles[count++] = i;
    }
    /* Two assemblies often agree near the start of a chromosome, so the order halves the gaps from the middle out. */
    for (uint64_t parts = 2; self->ordered < GIL_MIN(count, (uint64_t)MOST_TILES); parts *= 2)
        for (uint64_t part = 1; part < parts && self->ordered < MOST_TILES; part += 2) {
            uint64_t *tile = &tiles[count * part / parts];
            if (*tile != UINT64_MAX) self->order[self->ordered++] = *tile;
            *tile = UINT64_MAX;
        }
    free(tiles);
    GIL_CHECK(GIL_NEW(ctx, self->tile_scores, self->ordered * gil_own_rows(tiling) * band->width));
    return GIL_NEW(ctx, self->probabilities, gil_band_size(band));
}

static uint32_t first_row_of(const gil_tiling *tiling, const motif_test *self, uint64_t index)
{
    return (uint32_t)(gil_tile_at(tiling, &self->view->band, self->order[index]).row + tiling->rows_before);
}

static giloop_status add_tiles_evidence(giloop_context *ctx, motif_test *self, uint64_t end)
{
    const gil_tiling *tiling = self->tiling;
    const gil_band *band = &self->view->band;
    const gil_peak_search search = {self->view, GIL_CTCF, &self->probabilities, gil_score_filter(LEAST_SCORE)};
    const uint32_t nearest = GIL_MAX(LEAST_DISTANCE_BP / band->bin_bp, (uint32_t)GIL_LEAST_DISTANCE);
    for (uint64_t index = self->counted; index < end; index++) {
        const uint32_t top = first_row_of(tiling, self, index), rows = GIL_MIN(gil_own_rows(tiling), band->bins - top);
        memcpy(self->probabilities + gil_band_row(band, top), scores_of(self, index),
               sizeof(float) * rows * band->width);
    }
    giloop_loops loops = {0};
    giloop_status status = GILOOP_OK;
    for (; self->counted < end; self->counted++) {
        const uint32_t top = first_row_of(tiling, self, self->counted);
        for (uint32_t row = top; row < GIL_MIN(top + gil_own_rows(tiling), band->bins); row++)
            GIL_TRY(gil_find_peaks(ctx, &search, row, nearest, band->width - 1, &loops));
    }
    for (size_t i = 0; i < loops.count; i++)
        for (int way = 0; way < 2; way++) self->evidence[way] += evidence_of(&search, &loops.items[i], way);
done:
    free(loops.items);
    return status;
}

static giloop_status add_evidence(giloop_context *ctx, void *job, uint64_t index)
{
    motif_test *self = (motif_test *)job + index;
    while (is_undecided(self) && self->counted < self->scored)
        GIL_CHECK(add_tiles_evidence(ctx, self, GIL_MIN(self->counted + TILES_AT_ONCE, self->ordered)));
    return GILOOP_OK;
}

/* Lists the next tiles of every undecided test: as many as keep the workers busy. */
static giloop_status list_round(giloop_context *ctx, motif_test *tests, size_t count, gil_tile_tasks *tasks)
{
    size_t undecided = 0;
    for (size_t i = 0; i < count; i++) undecided += is_undecided(&tests[i]);
    tasks->count = 0;
    for (motif_test *self = tests; undecided && self < tests + count; self++) {
        if (!is_undecided(self)) continue;
        const uint64_t tiles = GIL_MAX(ctx->threads / TILES_AT_ONCE / undecided, 1) * TILES_AT_ONCE;
        GIL_CHECK(GIL_RESERVE(ctx, tasks->items, tasks->capacity, tasks->count + tiles));
        for (; self->scored < GIL_MIN(self->counted + tiles, self->ordered); self->scored++) {
            gil_tile tile = gil_tile_at(self->tiling, &self->view->band, self->order[self->scored]);
            tile.hides_motifs = true;
            tasks->items[tasks->count++] = (gil_tile_task){
                .view = self->view, .tile = tile, .probabilities = {[GIL_CTCF] = scores_of(self, self->scored)}};
        }
    }
    return GILOOP_OK;
}

static giloop_status test_motifs(giloop_context *ctx, const gil_scorer *scorer, gil_view *views, size_t count)
{
    motif_test *tests = NULL;
    size_t tested = 0;
    gil_tile_tasks tasks = {0};
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, tests, count));
    for (size_t i = 0; i < count; i++)
        if (views[i].motifs && views[i].band.depth >= GIL_LEAST_DEPTH)
            tests[tested++] = (motif_test){.view = &views[i], .tiling = &scorer->tiling};
    GIL_TRY(gil_parallel(ctx, tested, start_test, tests));
    for (;;) {
        GIL_TRY(list_round(ctx, tests, tested, &tasks));
        if (!tasks.count) break;
        GIL_TRY(gil_scorer_run(ctx, scorer, &tasks));
        GIL_TRY(gil_parallel(ctx, tested, add_evidence, tests));
    }
done:
    for (size_t i = 0; i < tested; i++) {
        const double *evidence = tests[i].evidence;
        gil_view *view = tests[i].view;
        view->flips_motifs = evidence[1] > 0 && evidence[1] > evidence[0] + CONVINCING;
        view->doubts_motifs = !view->flips_motifs && evidence[0] < CONTRADICTS;
        free(tests[i].tile_scores);
        free(tests[i].probabilities);
    }
    free(tests);
    free(tasks.items);
    return status;
}

giloop_status gil_check_motifs(giloop_context *ctx, const gil_loop_job *job, gil_view *views, size_t count)
{
    const giloop_features *features = job->source.features;
    const bool needs_features = job->config.preset->needs_features;
    if (!features) return GILOOP_OK;
    if (!needs_features && job->checks_motifs) GIL_CHECK(test_motifs(ctx, job->scorers, views, count));
    for (gil_view *view = views; view < views + count; view++) {
        const char *name = giloop_matrix_chrom_name(job->source.matrix, view->chrom);
        if (view->band.depth == 0) continue;
        if (needs_features && gil_chroms_find(gil_features_chroms(features), name) < 0)
            gil_log(ctx, GILOOP_LOG_WARNING, "the features do not cover %s, so its nodes hold zeros", name);
        if (!needs_features && !view->motifs)
            gil_log(ctx, GILOOP_LOG_WARNING, "%s has no motifs, so it is called from the map alone", name);
        if (view->flips_motifs) {
            gil_log(ctx, GILOOP_LOG_INFO, "the loops of %s lie at divergent motifs, so their strands are flipped",
                    name);
            free(view->motifs);
            view->motifs = NULL;
            GIL_CHECK(gil_view_bin_motifs(ctx, features, name, view));
        }
        if (!view->doubts_motifs) continue;
        gil_log(ctx, GILOOP_LOG_WARNING,
                "the loops of %s do not lie at the motifs, so it is called from the map alone; are they of another "
                "assembly?",
                name);
        free(view->motifs);
        view->motifs = NULL;
    }
    return GILOOP_OK;
}
