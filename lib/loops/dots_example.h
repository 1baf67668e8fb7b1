/* One training example for the dots network: some of a tile's contacts, with labels from the rest and from a list. */
#ifndef GIL_LOOPS_DOTS_EXAMPLE_H
#define GIL_LOOPS_DOTS_EXAMPLE_H

#include "loops/patches.h"

/* Fills the inputs, and both targets of the sample's picks. Without `augments`, only the split of the contacts varies.
 */
giloop_status gil_dots_example(giloop_context *ctx, const gil_loop_config *config, const gil_labelled *item,
                               const gil_tiling *tiling, const gil_tile *tile, bool augments, gil_random *random,
                               gil_sample *sample);

#endif
