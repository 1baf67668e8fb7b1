/* Running a model over the tiles of a chromosome. */
#ifndef GIL_LOOPS_SCORE_H
#define GIL_LOOPS_SCORE_H

#include "loops/preset.h"

/* Ready for any chromosome of one bin size, and for several threads at once. Close it even when opening fails. */
typedef struct {
    const gil_loop_config *config;
    gil_tiling tiling;
    gil_engine *engine;
    struct gil_range *ranges; /* If set, one worker scores every tile, and widens these. */
} gil_scorer;

giloop_status gil_scorer_open(giloop_context *ctx, const gil_graph *graph, const gil_loop_config *config,
                              gil_outputs outputs, uint32_t distance, const gil_settings *settings, gil_scorer *scorer);
/* The same with other tiles than the preset's own. */
giloop_status gil_scorer_open_tiles(giloop_context *ctx, const gil_graph *graph, const gil_loop_config *config,
                                    gil_outputs outputs, gil_tiling tiling, const gil_settings *settings,
                                    gil_scorer *scorer);
void gil_scorer_close(gil_scorer *scorer);

/* One tile's work. */
typedef struct {
    const gil_view *view;
    gil_wanted wanted;
    gil_tile tile;
    uint64_t progress;
    /* By target, NULL where unwanted: the band's rows from the tile's first own one. Start from zeros. */
    float *probabilities[GIL_TARGETS];
} gil_tile_task;

/* Start from zeros; free `items`. */
typedef struct {
    gil_tile_task *items;
    size_t count, capacity;
} gil_tile_tasks;

/* Adds a copy of `pattern` for each tile. Its probabilities are laid out as the band's counts. Of its tile, only
 * `hides_motifs` is read. */
giloop_status gil_tile_tasks_add(giloop_context *ctx, gil_tile_tasks *tasks, const gil_tiling *tiling,
                                 gil_tile_task pattern, gil_tile_range tiles);
giloop_status gil_scorer_run(giloop_context *ctx, const gil_scorer *scorer, const gil_tile_tasks *tasks);

#endif
