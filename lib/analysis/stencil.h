/* The pixels that are counted for a loop or boundary, and those of its background. */
#ifndef GIL_ANALYSIS_STENCIL_H
#define GIL_ANALYSIS_STENCIL_H

#include "analysis/sites.h"

/* Jeffreys' prior, added to a background's contacts so that an empty one still gives a finite ratio. */
#define GIL_PRIOR_BACKGROUND 0.5

typedef struct {
    int32_t row, column;
} gil_offset;

/* Pixels relative to a site: first those that are counted, and then their background. A loop's summit is the first. */
typedef struct {
    gil_offset *items;
    size_t counted, count;
    uint32_t reach; /* Added to a site's length, the farthest diagonal. */
} gil_stencil;

typedef struct {
    float count, expected; /* The count is NaN where the pixel is missing. */
} gil_pixel_reading;

/* Free `items`, even when this fails. */
giloop_status gil_stencil_new(giloop_context *ctx, uint32_t bin_bp, bool of_boundaries, gil_stencil *shape);
/* NULL for a pixel that is off the band or too near the diagonal. */
float *gil_stencil_pixel(const gil_band *band, gil_site site, gil_offset step);
/* Reads pixels `first` to `end` - 1 from a fitted band, into the same places of `into`. */
void gil_stencil_read(const gil_band *band, gil_site site, const gil_stencil *shape, size_t first, size_t end,
                      gil_pixel_reading *into);

#endif
