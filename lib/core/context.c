#include "core/context.h"

#include "config.h"
#include "core/workers.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#if __FINITE_MATH_ONLY__
#error "NaN marks missing values here, so the library cannot be built with -ffast-math or -Ofast"
#endif

static const double REPORT_INTERVAL_SECONDS = 0.01;

const char *giloop_version(void)
{
    return GIL_VERSION;
}

giloop_status giloop_context_new(uint32_t threads, giloop_context **out)
{
    if (!out) return GILOOP_ERR_ARGUMENT;
    *out = NULL;
    if (threads > GIL_MAX_THREADS) return GILOOP_ERR_ARGUMENT;
    giloop_context *ctx = calloc(1, sizeof *ctx);
    if (!ctx) return GILOOP_ERR_MEMORY;
    ctx->root = ctx;
    ctx->stage = "";
    ctx->threads = threads ? threads : gil_allowed_cores();
    ctx->c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!ctx->c_locale) {
        free(ctx);
        return GILOOP_ERR_MEMORY;
    }
    *out = ctx;
    return GILOOP_OK;
}

void giloop_context_free(giloop_context *ctx)
{
    if (!ctx) return;
    gil_workers_free(ctx->workers);
    freelocale(ctx->c_locale);
    free(ctx);
}

uint32_t giloop_context_threads(const giloop_context *ctx)
{
    return ctx ? ctx->threads : 0;
}

const char *giloop_context_message(const giloop_context *ctx)
{
    return ctx ? ctx->message : "the context is NULL";
}

void giloop_context_set_progress(giloop_context *ctx, giloop_progress_fn fn, void *user)
{
    if (!ctx) return;
    ctx->progress = fn;
    ctx->progress_user = user;
}

void giloop_context_set_log(giloop_context *ctx, giloop_log_fn fn, void *user)
{
    if (!ctx) return;
    ctx->log = fn;
    ctx->log_user = user;
}

void giloop_context_cancel(giloop_context *ctx)
{
    if (ctx) atomic_store(&ctx->cancelled, true);
}

void gil_enter(giloop_context *ctx)
{
    ctx->message[0] = '\0';
    atomic_store(&ctx->cancelled, false);
    gil_progress_begin(ctx, "", 0);
}

int gil_vformat(giloop_context *ctx, char *text, size_t size, const char *format, va_list args)
{
    const locale_t hosts = uselocale(ctx->c_locale);
    const int length = vsnprintf(text, size, format, args);
    uselocale(hosts);
    return length;
}

int gil_format(giloop_context *ctx, char *text, size_t size, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const int length = gil_vformat(ctx, text, size, format, args);
    va_end(args);
    return length;
}

/* Names from files end up in messages, which must stay one printable line. */
static void blank_control_characters(char *text)
{
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == '\x7f') *text = ' ';
}

void gil_set_message(giloop_context *ctx, const char *format, ...)
{
    char message[GIL_MESSAGE_SIZE]; /* The old message may be among the arguments. */
    va_list args;
    va_start(args, format);
    gil_vformat(ctx, message, sizeof message, format, args);
    va_end(args);
    blank_control_characters(message);
    memcpy(ctx->message, message, strlen(message) + 1);
}

void gil_set_errno_message(giloop_context *ctx, const char *action, const char *path)
{
    gil_set_message(ctx, "cannot %s %s: %s", action, path, strerror_l(errno, ctx->c_locale));
}

void gil_log(giloop_context *ctx, int32_t level, const char *format, ...)
{
    if (!ctx->log) return;
    char line[GIL_MESSAGE_SIZE];
    va_list args;
    va_start(args, format);
    gil_vformat(ctx, line, sizeof line, format, args);
    va_end(args);
    blank_control_characters(line);
    ctx->log(ctx->log_user, level, line);
}

double gil_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void gil_progress_begin(giloop_context *ctx, const char *stage, uint64_t total)
{
    if (ctx != ctx->root) return;
    ctx->stage = stage;
    ctx->total = total;
    ctx->last_report = 0;
    atomic_store(&ctx->done, 0);
}

giloop_status gil_progress_add(giloop_context *ctx, uint64_t amount)
{
    atomic_fetch_add(&ctx->root->done, amount);
    return gil_poll(ctx);
}

giloop_status gil_poll(giloop_context *ctx)
{
    if (ctx->progress && gil_seconds() - ctx->last_report >= REPORT_INTERVAL_SECONDS) {
        const uint64_t done = atomic_load(&ctx->done);
        if (ctx->progress(ctx->progress_user, ctx->stage, GIL_MIN(done, ctx->total), ctx->total))
            atomic_store(&ctx->cancelled, true);
        ctx->last_report = gil_seconds();
    }
    return atomic_load(&ctx->root->cancelled) ? gil_fail(ctx, GILOOP_ERR_CANCELLED, "cancelled") : GILOOP_OK;
}
