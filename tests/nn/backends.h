/* The back end and precision under test. meson.build makes one program for each, so that one which this build or
 * machine lacks is reported as skipped. */
#ifndef TESTS_NN_BACKENDS_H
#define TESTS_NN_BACKENDS_H

#include "nn/backends/backend.h"
#include "support/settings.h"

static inline bool has_variant(void)
{
    giloop_context ctx = {.c_locale = LC_GLOBAL_LOCALE};
    const gil_backend *backend;
    bool in_bf16;
    return gil_backend_choose(&ctx, (gil_arithmetic){BACKEND, PRECISION}, &backend, &in_bf16) == GILOOP_OK;
}

/* Also sets the options. */
static inline void choose_variant(const gil_backend **backend, bool *in_bf16)
{
    set_option("backend", BACKEND);
    set_option("precision", PRECISION);
    ASSERT_OK(gil_backend_choose(test_ctx, TEST_ARITHMETIC, backend, in_bf16));
}

#endif
