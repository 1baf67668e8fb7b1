/* How contacts fall with distance, P(s), over a whole map. Near distances come from bands of fine bins, and far ones
 * from the coarse matrices of compartments, so that it takes no reading of its own. */
#ifndef GIL_ANALYSIS_TRACKS_DECAY_H
#define GIL_ANALYSIS_TRACKS_DECAY_H

#include "analysis/tracks/bin_table.h"

enum { GIL_DECAY_STEPS_PER_DECADE = 8, GIL_DECAY_STEPS = 13 * GIL_DECAY_STEPS_PER_DECADE };

typedef struct {
    double contacts, area, distance; /* The area is in Mb squared, and weights the sum of distances. */
} gil_decay_step;

/* Start from zeros. Each pair is [near, far]. */
typedef struct {
    gil_decay_step steps[2][GIL_DECAY_STEPS];
    gil_decay_step shared[2]; /* The distances that both cover, by which the far part is scaled to the near one. */
} gil_decay;

/* Adds one run of a fitted band that still holds counts. */
giloop_status gil_decay_add(giloop_context *ctx, gil_decay *decay, bool is_far, const gil_band *band, gil_bin_run run);
/* A row for each step that has contacts: its mean "distance" in bp, its "contacts", and their "probability" per bp of
 * distance, which integrates to 1. */
giloop_status gil_decay_table(giloop_context *ctx, const gil_decay *decay, giloop_table **out);

#endif
