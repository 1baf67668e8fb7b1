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

#endif
