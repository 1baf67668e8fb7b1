/** @file
 *  Status codes, and the context that every fallible call takes first. */
#ifndef GILOOP_CONTEXT_H
#define GILOOP_CONTEXT_H

#include <stdint.h>

#if defined(__GNUC__)
#define GILOOP_API __attribute__((visibility("default")))
#else
#define GILOOP_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** Numbers are permanent. Treat an unknown nonzero value as failure. */
typedef int32_t giloop_status;
enum {
    GILOOP_OK = 0,
    GILOOP_ERR_ARGUMENT = 1,    /**< A NULL handle, an unknown name, or a value out of range. */
    GILOOP_ERR_MEMORY = 2,      /**< An allocation failed. */
    GILOOP_ERR_IO = 3,          /**< A file could not be opened, read or written. */
    GILOOP_ERR_FORMAT = 4,      /**< A file is damaged, ambiguous or of another kind. */
    GILOOP_ERR_MISMATCH = 5,    /**< Inputs are valid alone but do not fit each other. */
    GILOOP_ERR_CANCELLED = 6,   /**< The host cancelled the call. Handles stay usable. */
    GILOOP_ERR_UNSUPPORTED = 7, /**< This build or machine lacks what the call needs. */
    GILOOP_ERR_LIMIT = 8,       /**< The input is past a stated limit. */
    GILOOP_ERR_NUMERIC = 9      /**< A computation diverged. */
};

/** Workers, callbacks and the last message. It serves one call at a time. In a forked child it starts new workers. */
typedef struct giloop_context giloop_context;

/** The library's version, such as "0.2.0". */
GILOOP_API const char *giloop_version(void);

/** @param threads Workers to use, at most 1024; 0 for every core that the process may run on.
 *  @param out     Yours to release with giloop_context_free(). NULL on failure. */
GILOOP_API giloop_status giloop_context_new(uint32_t threads, giloop_context **out);
GILOOP_API void giloop_context_free(giloop_context *ctx); /**< Accepts NULL. */
GILOOP_API uint32_t giloop_context_threads(const giloop_context *ctx);

/** Why the last call on @p ctx failed, or "". Borrowed until the next call that takes @p ctx. */
GILOOP_API const char *giloop_context_message(const giloop_context *ctx);

/** Runs on the calling thread, about 50 times a second during long calls. Nonzero cancels the call.
 *  @p stage names the work in hand; @p total is 0 where it is unknown. */
typedef int32_t (*giloop_progress_fn)(void *user, const char *stage, uint64_t done, uint64_t total);
/** @p user must stay valid while @p fn is set. NULL removes the callback. */
GILOOP_API void giloop_context_set_progress(giloop_context *ctx, giloop_progress_fn fn, void *user);

enum { GILOOP_LOG_WARNING = 1, GILOOP_LOG_INFO = 2 };
/** Runs on the calling thread with one finished line, without its line end. */
typedef void (*giloop_log_fn)(void *user, int32_t level, const char *line);
/** @p user must stay valid while @p fn is set. Without a callback the library is silent. */
GILOOP_API void giloop_context_set_log(giloop_context *ctx, giloop_log_fn fn, void *user);

/** Cancel the call now running on @p ctx, if any. Safe from any thread and from a signal handler. A cancel
 *  between calls does nothing; one that must not be missed belongs in the progress callback. */
GILOOP_API void giloop_context_cancel(giloop_context *ctx);

#ifdef __cplusplus
}
#endif
#endif
