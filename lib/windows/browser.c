#include "core/memory.h"
#include "domains/domain_list.h"
#include "domains/resolution.h"
#include "domains/view.h"
#include "models/bundled.h"
#include "windows/preparation.h"

giloop_browser *gil_browser_hold(const giloop_browser *browser)
{
    giloop_browser *held = (giloop_browser *)browser;
    held->further_holders++;
    return held;
}

void giloop_browser_free(giloop_browser *browser)
{
    if (!browser || browser->further_holders-- > 0) return;
    gil_loop_job_close(&browser->job);
    giloop_model_free(browser->bundled_loops);
    giloop_model_free(browser->bundled_domains);
    gil_settings_free(&browser->settings);
    free(browser);
}

giloop_status gil_browser_call_domains(giloop_context *ctx, const giloop_browser *browser, uint32_t chrom,
                                       giloop_domains **out)
{
    giloop_matrix *narrow;
    GIL_CHECK(gil_matrix_narrow(ctx, browser->job.source.matrix, chrom, &narrow));
    gil_settings settings = browser->settings;
    settings.resolution = browser->domain_bin_bp;
    const giloop_status status = gil_domains_call(ctx, browser->domain_model, narrow, &settings, out);
    free(narrow);
    return status;
}

static giloop_status choose_domain_bin(giloop_context *ctx, const giloop_matrix *matrix, giloop_browser *browser)
{
    gil_settings settings = browser->settings;
    settings.resolution = gil_domain_resolution(matrix, &settings);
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
    if (settings->with_domains) {
        GIL_CHECK(choose_domain_bin(ctx, matrix, browser));
        if (!domain_model) GIL_CHECK(gil_bundled_domain_model(ctx, &browser->bundled_domains));
        browser->domain_model = domain_model ? domain_model : browser->bundled_domains;
        GIL_CHECK(gil_model_require_task(ctx, browser->domain_model, "domains"));
        browser->domain_model_fingerprint = gil_model_fingerprint(browser->domain_model);
    }
    if (!loop_model) GIL_CHECK(gil_bundled_loop_model(ctx, &browser->bundled_loops));
    GIL_CHECK(gil_loop_job_open(ctx, loop_model ? loop_model : browser->bundled_loops, matrix, features,
                                gil_asked_resolution(settings), settings, &browser->job));
    browser->loop_model_fingerprint = gil_model_fingerprint(browser->job.model);
    return GILOOP_OK;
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
    return browser ? browser->job.source.bin_bp : 0;
}
