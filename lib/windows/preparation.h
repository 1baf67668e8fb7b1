/* The inside of giloop_preparation. */
#ifndef GIL_WINDOWS_PREPARATION_H
#define GIL_WINDOWS_PREPARATION_H

#include "windows/browser.h"

struct giloop_preparation {
    giloop_browser *browser;
    gil_view view; /* Its bands have their fits, and no counts. */
    giloop_domains *domains;
};

/* GILOOP_ERR_ARGUMENT unless a window can have this side. */
giloop_status gil_require_stretch(giloop_context *ctx, int64_t start, int64_t end);

/* `edges` holds start1, end1, start2 and end2. */
giloop_status gil_window_open(giloop_context *ctx, const giloop_preparation *preparation, const int64_t edges[4],
                              bool is_scored, giloop_window **out);
/* As the public function of this name. */
giloop_status gil_window_probabilities(giloop_context *ctx, const giloop_window *window, float *values);

#endif
