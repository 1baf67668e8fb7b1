/* Running a model over the tiles of a chromosome. */
#ifndef GIL_LOOPS_SCORER_H
#define GIL_LOOPS_SCORER_H

#include "loops/preset.h"

/* Ready for any chromosome of one bin size. Close it even when opening fails. */
typedef struct {
    const gil_recipe *recipe;
    gil_tiling tiling;
    gil_engine *engine;
    uint32_t lanes; /* The most tiles in hand at once. */
} gil_scorer;

giloop_status gil_scorer_open(giloop_context *ctx, const gil_graph *graph, const gil_recipe *recipe,
                              gil_outputs outputs, uint32_t distance, const gil_settings *settings, gil_scorer *scorer);
void gil_scorer_close(gil_scorer *scorer);

/* One tile's work. */
typedef struct {
    const gil_view *view;
    gil_wanted wanted;
    gil_tile tile;
    uint64_t progress;
    /* By target, NULL where unwanted: the band's rows from the tile's first own one. Pixels are added to, so start from
     * zeros. */
    float *probabilities[GIL_TARGETS];
} gil_scoring;

/* Start from zeros; free `items`. */
typedef struct {
    gil_scoring *items;
    size_t count, capacity;
} gil_scorings;

/* Adds tiles after a pattern, whose probabilities are laid out as the band's counts. Of its tile, only `hides_motifs`
 * is read. */
giloop_status gil_scorings_add(giloop_context *ctx, gil_scorings *scorings, const gil_tiling *tiling,
                               gil_scoring pattern, gil_tile_range tiles);
giloop_status gil_scorer_run(giloop_context *ctx, const gil_scorer *scorer, const gil_scorings *scorings);

#endif
