/* The inside of giloop_browser. */
#ifndef GIL_WINDOWS_BROWSER_H
#define GIL_WINDOWS_BROWSER_H

#include "loops/setup.h"

#include <giloop/windows.h>

/* An engine serves one call at a time and is slow to make, so a browser lends out those that it has. */
typedef struct gil_loan {
    struct gil_loan *next;
    uint32_t threads;
    gil_scorer scorer;
} gil_loan;

struct giloop_browser {
    gil_settings settings;
    giloop_model *bundled_loops, *bundled_domains;
    gil_setup setup;
    const giloop_model *domain_model; /* NULL without domains. */
    uint32_t domain_bin_bp;
    uint64_t loop_model_print, domain_model_print;
    struct gil_lender *lender;
};

/* Keeps the browser alive until one more giloop_browser_free(). */
giloop_browser *gil_browser_hold(const giloop_browser *browser);

/* Return the loan even when borrowing fails. */
giloop_status gil_browser_borrow(giloop_context *ctx, const giloop_browser *browser, gil_loan **loan);
void gil_browser_return(const giloop_browser *browser, gil_loan *loan);

/* `out` is the caller's to free. */
giloop_status gil_browser_call_domains(giloop_context *ctx, const giloop_browser *browser, uint32_t chrom,
                                       giloop_domains **out);

#endif
