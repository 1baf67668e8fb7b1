/* All that loop calling settles before it reads a contact. */
#ifndef GIL_LOOPS_SETUP_H
#define GIL_LOOPS_SETUP_H

#include "loops/feed.h"
#include "loops/loop_list.h"
#include "loops/resolutions.h"
#include "loops/scorer.h"

/* It points into itself, so it must not move. Start from zeros, and close it even when opening fails. */
typedef struct {
    const giloop_model *model;
    gil_recipe recipe;
    gil_feed feed;
    gil_outputs outputs; /* By target. */
    gil_target target;
    uint32_t distance, nearest, farthest; /* In bins: how far the network looks, and what is reported. */
    gil_loop_filter filter;
    bool checks_motifs;
} gil_setup;

/* Reads the feed's and the filter's options, and "target", "branch", "min_distance", "max_distance" and "check_motifs".
 */
giloop_status gil_setup_open(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                             const giloop_features *features, gil_resolution asked, const gil_settings *settings,
                             gil_setup *setup);
void gil_setup_close(gil_setup *setup);
giloop_status gil_setup_scorer(giloop_context *ctx, const gil_setup *setup, const gil_settings *settings,
                               gil_scorer *scorer);

#endif
