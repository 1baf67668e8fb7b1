/* From the probabilities of pixels to loops. */
#ifndef GIL_LOOPS_PEAKS_H
#define GIL_LOOPS_PEAKS_H

#include "loops/loop_list.h"
#include "loops/view.h"

/* A peak's score and extent rest on pixels at most this many bins from its summit. */
enum { GIL_PEAK_REACH = 4 };

typedef struct {
    const gil_view *view;
    const float *probabilities; /* Laid out as the band's counts. */
    float least_score;
} gil_peak_search;

/* Adds the peaks whose summits lie in one row, from distance `first` to `last`. A summit is the highest of the 3 x 3
 * pixels around it, so whether it is one never depends on a threshold. */
giloop_status gil_find_peaks(giloop_context *ctx, const gil_peak_search *search, uint32_t row, uint32_t first,
                             uint32_t last, giloop_loops *loops);

#endif
