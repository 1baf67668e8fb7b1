/* Dots and artefacts that training adds to real contacts. Real maps have too few of either on a flat background. */
#ifndef GIL_LOOPS_PLANTING_H
#define GIL_LOOPS_PLANTING_H

#include "loops/networks/dots.h"

/* What a pixel is marked with, besides the label of a planted dot, which is above 0. */
enum { GIL_UNMARKED = 0, GIL_ARTEFACT = -1 };

/* Both add to a patch that still has all its contacts, so much as to stand out among the share `keep` of them, and mark
 * the pixels: rows x width values. */
void gil_plant_dots(gil_dots_patch *patch, gil_random *random, float *marks);
/* Hot pixels, the short lines that reads from a repeat leave, and the breakpoints of rearrangements. */
void gil_plant_artefacts(gil_dots_patch *patch, gil_random *random, float *marks);

/* Gives some contacts companions nearby, as a map that is pooled from single cells has. */
void gil_clump_contacts(gil_strip *strip, gil_random *random);

#endif
