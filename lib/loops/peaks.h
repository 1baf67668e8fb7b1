/* From the probabilities of pixels to loops. */
#ifndef GIL_LOOPS_PEAKS_H
#define GIL_LOOPS_PEAKS_H

#include "loops/loop_list.h"
#include "loops/preset.h"

/* A peak's score and extent rest on probabilities at most this many bins from its summit. */
enum { GIL_PEAK_REACH = 4 };

/* Zeros, laid out as the band's counts, for each target that the peaks of `target` need. Free them even on failure. */
giloop_status gil_probabilities_new(giloop_context *ctx, const gil_band *band, gil_target target,
                                    float *probabilities[GIL_TARGETS]);

typedef struct {
    const gil_view *view;
    gil_target target;
    float *const *probabilities; /* By target. */
    gil_loop_filter filter;
} gil_peak_search;

/* Adds the peaks whose summits lie in one row, from distance `first` to `last`. A summit is the highest of the pixels
 * around it, 3 x 3 or for dots 5 x 5, so whether it is one never depends on a threshold. */
giloop_status gil_find_peaks(giloop_context *ctx, const gil_peak_search *search, uint32_t row, uint32_t first,
                             uint32_t last, giloop_loops *loops);

#endif
