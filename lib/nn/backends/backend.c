#include "nn/backends/backend.h"

#include "config.h"

#include <string.h>

giloop_status gil_backend_choose(giloop_context *ctx, gil_arithmetic arithmetic, const gil_backend **backend,
                                 bool *in_bf16)
{
    *backend = &gil_simd_backend;
    *in_bf16 = false;
#if GIL_HAVE_OPENBLAS
    if (strcmp(arithmetic.backend, "simd") != 0) *backend = &gil_openblas_backend;
#else
    if (strcmp(arithmetic.backend, "openblas") == 0)
        return gil_fail(ctx, GILOOP_ERR_UNSUPPORTED, "this libgiloop was built without OpenBLAS");
#endif
#if GIL_HAVE_ONEDNN
    if (strcmp(arithmetic.backend, "auto") == 0 || strcmp(arithmetic.backend, "onednn") == 0) {
        *backend = &gil_onednn_backend;
        *in_bf16 = strcmp(arithmetic.precision, "fp32") != 0 && strcmp(arithmetic.precision, "int8") != 0 &&
                   gil_onednn_has_bf16();
    }
#else
    if (strcmp(arithmetic.backend, "onednn") == 0)
        return gil_fail(ctx, GILOOP_ERR_UNSUPPORTED, "this libgiloop was built without oneDNN");
#endif
    if (strcmp(arithmetic.precision, "bf16") == 0 && !*in_bf16)
        return gil_fail(ctx, GILOOP_ERR_UNSUPPORTED, "bf16 needs the oneDNN back end and a CPU with AVX-512 BF16");
    return GILOOP_OK;
}
