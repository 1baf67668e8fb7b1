/* Failure, logging and progress, as the library's own code uses them. */
#ifndef GIL_CORE_CONTEXT_H
#define GIL_CORE_CONTEXT_H

#include <giloop/context.h>

#include <inttypes.h>
#include <locale.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stddef.h>

#define GIL_PRINTF(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#define GIL_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define GIL_MIN(a, b) ((a) < (b) ? (a) : (b))
#define GIL_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Pass a failure up: by returning, or by way of the function's `status` and its `done` label. */
#define GIL_CHECK(call)                             \
    do {                                            \
        const giloop_status checked_ = (call);      \
        if (checked_ != GILOOP_OK) return checked_; \
    } while (0)
#define GIL_TRY(call)                       \
    do {                                    \
        status = (call);                    \
        if (status != GILOOP_OK) goto done; \
    } while (0)

enum { GIL_MESSAGE_SIZE = 1024 };

/* Each worker has a context of its own under the host's, so that tasks can fail like any other code. */
struct giloop_context {
    giloop_context *root; /* Itself, for the host's context. */
    uint32_t worker;      /* Below `threads`: indexes per-worker scratch. 0 on the host's thread. */
    uint32_t threads;
    locale_t c_locale;
    struct gil_workers *workers;
    giloop_progress_fn progress;
    void *progress_user;
    giloop_log_fn log;
    void *log_user;
    const char *stage;
    uint64_t total;
    double last_report;
    _Atomic uint64_t done;
    atomic_bool cancelled;
    char message[GIL_MESSAGE_SIZE];
};

/* Opens every public call, and only those: it clears the message and any earlier cancel.
 * GIL_ENTER(ctx, matrix, out) also returns GILOOP_ERR_ARGUMENT, naming the pointer, if one is NULL. */
#define GIL_ENTER(ctx, ...)                                           \
    do {                                                              \
        if (!(ctx)) return GILOOP_ERR_ARGUMENT;                       \
        gil_enter(ctx);                                               \
        GIL_REQUIRE_(ctx, __VA_ARGS__, ctx, ctx, ctx, ctx, ctx, ctx); \
    } while (0)
#define GIL_REQUIRE_(ctx, a, b, c, d, e, f, ...) \
    GIL_PRESENT_(ctx, a)                         \
    GIL_PRESENT_(ctx, b) GIL_PRESENT_(ctx, c) GIL_PRESENT_(ctx, d) GIL_PRESENT_(ctx, e) GIL_PRESENT_(ctx, f)(void) 0
#define GIL_PRESENT_(ctx, pointer) \
    if (!(pointer)) return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "%s is NULL", #pointer);
void gil_enter(giloop_context *ctx);

/* Sets the message and yields the status. A macro, so that static analysis sees which status. */
#define gil_fail(ctx, status, ...) (gil_set_message((ctx), __VA_ARGS__), (giloop_status)(status))
void gil_set_message(giloop_context *ctx, const char *format, ...) GIL_PRINTF(2, 3);
/* GILOOP_ERR_IO with "cannot <action> <path>: <errno's text>". */
#define gil_fail_errno(ctx, action, path) (gil_set_errno_message(ctx, action, path), (giloop_status)GILOOP_ERR_IO)
void gil_set_errno_message(giloop_context *ctx, const char *action, const char *path);

/* For the host's thread only: callbacks never run on a worker. */
void gil_log(giloop_context *ctx, int32_t level, const char *format, ...) GIL_PRINTF(3, 4);

/* snprintf in the C locale. */
int gil_format(giloop_context *ctx, char *text, size_t size, const char *format, ...) GIL_PRINTF(4, 5);
int gil_vformat(giloop_context *ctx, char *text, size_t size, const char *format, va_list args) GIL_PRINTF(4, 0);

/* Starts a stage of progress; `stage` is a literal. Only the outermost loop of a call does this. */
void gil_progress_begin(giloop_context *ctx, const char *stage, uint64_t total);
/* Counts work done, from any thread, and polls. */
giloop_status gil_progress_add(giloop_context *ctx, uint64_t amount);
/* Where a cancel takes effect. Long serial loops call it every few milliseconds; gil_parallel() does so itself. */
giloop_status gil_poll(giloop_context *ctx);

double gil_seconds(void);

#endif
