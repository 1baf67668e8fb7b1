#include "nn/backends/backend.h"

#include "config.h"

giloop_status gil_backend_choose(giloop_context *ctx, const giloop_options *opts, const gil_backend **backend,
                                 bool *in_bf16)
{
    *backend = &gil_openblas_backend;
    *in_bf16 = false;
#if GIL_HAVE_ONEDNN
    if (!gil_option_is(opts, GIL_OPT_BACKEND, "openblas")) {
        *backend = &gil_onednn_backend;
        *in_bf16 = !gil_option_is(opts, GIL_OPT_PRECISION, "fp32") && gil_onednn_has_bf16();
    }
#else
    if (gil_option_is(opts, GIL_OPT_BACKEND, "onednn"))
        return gil_fail(ctx, GILOOP_ERR_UNSUPPORTED, "this libgiloop was built without oneDNN");
#endif
    if (gil_option_is(opts, GIL_OPT_PRECISION, "bf16") && !*in_bf16)
        return gil_fail(ctx, GILOOP_ERR_UNSUPPORTED, "bf16 needs the oneDNN back end and a CPU with AVX-512 BF16");
    return GILOOP_OK;
}
