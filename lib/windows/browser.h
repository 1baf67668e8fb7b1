/* The inside of giloop_browser. */
#ifndef GIL_WINDOWS_BROWSER_H
#define GIL_WINDOWS_BROWSER_H

#include "loops/job.h"

#include <giloop/windows.h>

struct giloop_browser {
    gil_settings settings;
    giloop_model *bundled_loops, *bundled_domains;
    gil_loop_job job;
    const giloop_model *domain_model; /* NULL without domains. */
    uint32_t domain_bin_bp;
    uint64_t loop_model_fingerprint, domain_model_fingerprint;
    _Atomic size_t further_holders; /* The host and each preparation keep the browser alive. */
};

/* Keeps the browser alive until one more giloop_browser_free(). */
giloop_browser *gil_browser_hold(const giloop_browser *browser);

/* `out` is the caller's to free. */
giloop_status gil_browser_call_domains(giloop_context *ctx, const giloop_browser *browser, uint32_t chrom,
                                       giloop_domains **out);

#endif
