/* Motifs of another assembly give worse loops than none, and a BED has no lengths to give it away. So the map is
 * asked: do the loops that it shows alone lie at convergent motifs? */
#ifndef GIL_LOOPS_MOTIF_CHECK_H
#define GIL_LOOPS_MOTIF_CHECK_H

#include "loops/setup.h"

/* Sets aside the motifs that a view's map contradicts, flips those of the other strand convention, and logs which views
 * go without. A map that shows no loops contradicts nothing. */
giloop_status gil_review_motifs(giloop_context *ctx, const gil_setup *setup, const gil_scorer *scorer, gil_view *views,
                                size_t count);

#endif
