/* Workers flush subnormal floats to zero. Until a map's values are scaled they may be that small, and must come out
 * alike on a worker and on the host's thread. */
#ifndef GIL_MATRIX_SUBNORMAL_H
#define GIL_MATRIX_SUBNORMAL_H

#include "core/context.h"

#if defined(__x86_64__)
#include <pmmintrin.h>
#endif

/* Stops a worker from flushing, and returns what to restore. The host's thread keeps its own settings. */
static inline unsigned gil_keep_subnormals(const giloop_context *ctx)
{
#if defined(__x86_64__)
    const unsigned usual = _mm_getcsr();
    if (ctx != ctx->root) _mm_setcsr(usual & ~(_MM_FLUSH_ZERO_MASK | _MM_DENORMALS_ZERO_MASK));
    return usual;
#else
    (void)ctx;
    return 0;
#endif
}

/* Passes `status` on. */
static inline giloop_status gil_restore_flushing(const giloop_context *ctx, unsigned usual, giloop_status status)
{
#if defined(__x86_64__)
    if (ctx != ctx->root) _mm_setcsr(usual);
#else
    (void)ctx, (void)usual;
#endif
    return status;
}

#endif
