#include "windows/browser.h"

#include "core/memory.h"
#include "domains/domain_list.h"
#include "domains/view.h"
#include "models/bundled.h"
#include "windows/provenance.h"

#include <pthread.h>

enum { FINEST_DOMAIN_BP = 10000 };

struct gil_lender {
    pthread_mutex_t lock;
    gil_loan *idle;
    _Atomic size_t further_holders; /* The host and each preparation hold the browser. */
};

giloop_status gil_browser_borrow(giloop_context *ctx, const giloop_browser *browser, gil_loan **loan)
{
    pthread_mutex_lock(&browser->lender->lock);
    gil_loan **link = &browser->lender->idle;
    while (*link && (*link)->threads < ctx->threads) link = &(*link)->next;
    *loan = *link;
    if (*loan) *link = (*loan)->next;
    pthread_mutex_unlock(&browser->lender->lock);
    if (*loan) return GILOOP_OK;
    GIL_CHECK(GIL_NEW(ctx, *loan, 1));
    (*loan)->threads = ctx->threads;
    return gil_setup_scorer(ctx, &browser->setup, &browser->settings, &(*loan)->scorer);
}

void gil_browser_return(const giloop_browser *browser, gil_loan *loan)
{
    if (!loan || !loan->scorer.engine) {
        free(loan);
        return;
    }
    pthread_mutex_lock(&browser->lender->lock);
    loan->next = browser->lender->idle;
    browser->lender->idle = loan;
    pthread_mutex_unlock(&browser->lender->lock);
}

giloop_browser *gil_browser_hold(const giloop_browser *browser)
{
    browser->lender->further_holders++;
    return (giloop_browser *)browser;
}

void giloop_browser_free(giloop_browser *browser)
{
    if (!browser || (browser->lender && browser->lender->further_holders-- > 0)) return;
    for (gil_loan *loan = browser->lender ? browser->lender->idle : NULL, *next; loan; loan = next) {
        next = loan->next;
        gil_scorer_close(&loan->scorer);
        free(loan);
    }
    if (browser->lender) pthread_mutex_destroy(&browser->lender->lock);
    free(browser->lender);
    gil_setup_close(&browser->setup);
    giloop_model_free(browser->bundled_loops);
    giloop_model_free(browser->bundled_domains);
    gil_settings_free(&browser->settings);
    free(browser);
}

giloop_status gil_browser_call_domains(giloop_context *ctx, const giloop_browser *browser, uint32_t chrom,
                                       giloop_domains **out)
{
    giloop_matrix *narrow;
    GIL_CHECK(gil_matrix_narrow(ctx, browser->setup.feed.matrix, chrom, &narrow));
    gil_settings settings = browser->settings;
    settings.resolution = browser->domain_bin_bp;
    const giloop_status status = gil_domains_call(ctx, browser->domain_model, narrow, &settings, out);
    free(narrow);
    return status;
}

static giloop_status choose_domain_bin(giloop_context *ctx, const giloop_matrix *matrix, giloop_browser *browser)
{
    gil_settings settings = browser->settings;
    const int64_t asked = gil_or(settings.resolution, gil_matrix_asked_bin(matrix));
    settings.resolution =
        gil_or(settings.domain_resolution, asked ? (FINEST_DOMAIN_BP + asked - 1) / asked * asked : -1);
    gil_domain_source source;
    const giloop_status status = gil_domain_source_open(ctx, matrix, &settings, &source);
    browser->domain_bin_bp = source.bin_bp;
    gil_domain_source_close(&source);
    return status;
}

static giloop_status open_browser(giloop_context *ctx, const giloop_model *loop_model, const giloop_model *domain_model,
                                  const giloop_matrix *matrix, const giloop_features *features, giloop_browser *browser)
{
    const gil_settings *settings = &browser->settings;
    GIL_CHECK(GIL_NEW(ctx, browser->lender, 1));
    browser->lender->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    if (settings->with_domains) {
        GIL_CHECK(choose_domain_bin(ctx, matrix, browser));
        if (!domain_model) GIL_CHECK(gil_bundled_domain_model(ctx, &browser->bundled_domains));
        browser->domain_model = domain_model ? domain_model : browser->bundled_domains;
        GIL_CHECK(gil_model_require_task(ctx, browser->domain_model, "domains"));
        browser->domain_model_print = gil_model_print(browser->domain_model);
    }
    if (!loop_model) GIL_CHECK(gil_bundled_loop_model(ctx, &browser->bundled_loops));
    GIL_CHECK(gil_setup_open(ctx, loop_model ? loop_model : browser->bundled_loops, matrix, features,
                             gil_asked_resolution(settings), settings, &browser->setup));
    browser->loop_model_print = gil_model_print(browser->setup.model);
    gil_loan *loan;
    const giloop_status status = gil_browser_borrow(ctx, browser, &loan);
    gil_browser_return(browser, loan);
    return status;
}

giloop_status giloop_browser_new(giloop_context *ctx, const giloop_model *loop_model, const giloop_model *domain_model,
                                 const giloop_matrix *matrix, const giloop_features *features,
                                 const giloop_options *opts, giloop_browser **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, matrix, out);
    const gil_settings *settings = GIL_SETTINGS(opts);
    if (*settings->resolutions)
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "a browser has one resolution; open one for each");
    giloop_browser *browser = NULL;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, browser, 1));
    GIL_TRY(gil_settings_copy(ctx, settings, &browser->settings));
    GIL_TRY(open_browser(ctx, loop_model, domain_model, matrix, features, browser));
    *out = browser;
    browser = NULL;
done:
    giloop_browser_free(browser);
    return status;
}

uint32_t giloop_browser_resolution(const giloop_browser *browser)
{
    return browser ? browser->setup.feed.bin_bp : 0;
}
