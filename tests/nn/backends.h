/* The back ends and precisions that tests loop over. */
#ifndef TESTS_NN_BACKENDS_H
#define TESTS_NN_BACKENDS_H

#include "nn/backends/backend.h"
#include "support/settings.h"

enum { FP32_VARIANTS = 2, ALL_VARIANTS = 3 };

/* Sets the options. False where this build or machine lacks the variant. */
static inline bool choose_variant(int variant, const gil_backend **backend, bool *in_bf16)
{
    set_option("backend", variant == 0 ? "openblas" : "onednn");
    set_option("precision", variant == 2 ? "bf16" : "fp32");
    const giloop_status status = gil_backend_choose(test_ctx, TEST_ARITHMETIC, backend, in_bf16);
    ck_assert(status == GILOOP_OK || (variant > 0 && status == GILOOP_ERR_UNSUPPORTED));
    return status == GILOOP_OK;
}

#endif
