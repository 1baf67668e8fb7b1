/* Held-out contacts as labels: a dot is real if contacts that the network did not see confirm it. */
#ifndef GIL_LOOPS_HELD_OUT_H
#define GIL_LOOPS_HELD_OUT_H

#include "matrix/enrichment.h"

/* Nearer than this, a pixel has no surroundings towards the diagonal, so a domain's corner would pass for a dot. */
enum { GIL_NEAREST_CONFIRMED = 6 };

/* Writes how well `held_out` confirms a dot that is centred on each pixel, from 0 to 1: rows x width values. `whole`
 * has all the contacts, which place the centres. */
void gil_confirm_dots(const gil_strip *held_out, const gil_strip *whole, float *confirmed);
/* The same for one dot that is known to lie here, and may be wider than the usual surroundings. */
float gil_confirm_wide_dot(const gil_strip *held_out, int64_t y, int64_t x);

/* Splits a fitted band's contacts into the fitted band `shown` and the rest. Marks, laid out as the counts, the pixels
 * at which the rest confirms a dot. */
giloop_status gil_hold_out_band(giloop_context *ctx, const gil_band *band, double keep, uint64_t seed, gil_band *shown,
                                uint8_t *is_dot);

#endif
