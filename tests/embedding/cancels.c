/* Cancels at each of the library's polls in turn. Of a loop's many polls, only the first few are tried. */
#include "core/context.h"
#include "embedding/disturbed.h"

#include <execinfo.h>

const giloop_status DISTURBED_STATUS = GILOOP_ERR_CANCELLED;
const char *const DISTURBED_CAUSE = "cancelled";

enum { VISITS_TRIED = 3, PLACE_BITS = 16, MOST_FRAMES = 32 };

static atomic_int visits[1 << PLACE_BITS];
static _Atomic uint64_t hosts_place;

void begin_attempt(void)
{
    for (size_t i = 0; i < GIL_COUNT(visits); i++) atomic_store_explicit(&visits[i], 0, memory_order_relaxed);
}

/* A place is a call stack. A worker's continues that of the host's thread. */
static void cancel_if_due(giloop_context *ctx)
{
    void *frames[MOST_FRAMES];
    uint64_t place = ctx == ctx->root ? 0 : hosts_place;
    for (int i = backtrace(frames, MOST_FRAMES); i-- > 0;) place = (place ^ (uintptr_t)frames[i]) * 0x9e3779b97f4a7c15U;
    if (ctx == ctx->root) hosts_place = place;
    if (visits[place >> (64 - PLACE_BITS)]++ < VISITS_TRIED && is_disturbed_now()) giloop_context_cancel(ctx->root);
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,misc-use-internal-linkage): for the linker. */
giloop_status __real_gil_poll(giloop_context *ctx), __wrap_gil_poll(giloop_context *ctx);
giloop_status __real_gil_progress_add(giloop_context *ctx, uint64_t amount),
    __wrap_gil_progress_add(giloop_context *ctx, uint64_t amount);

giloop_status __wrap_gil_poll(giloop_context *ctx)
{
    cancel_if_due(ctx);
    return __real_gil_poll(ctx);
}

giloop_status __wrap_gil_progress_add(giloop_context *ctx, uint64_t amount)
{
    cancel_if_due(ctx);
    return __real_gil_progress_add(ctx, amount);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,misc-use-internal-linkage) */
