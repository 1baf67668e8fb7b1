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

uint64_t gil_model_fingerprint(const giloop_model *model);

giloop_status gil_provenance_add(giloop_context *ctx, const giloop_preparation *preparation, gil_archive *archive);
/* GILOOP_ERR_MISMATCH, with the cause, unless the archive was made as the preparation's browser would make it. */
giloop_status gil_provenance_check_settings(giloop_context *ctx, const giloop_preparation *preparation,
                                            const gil_archive *archive);
/* The same for the features and the map, once the preparation has its fit and its sequence. */
giloop_status gil_provenance_check_data(giloop_context *ctx, const giloop_preparation *preparation,
                                        const gil_archive *archive);

#endif
