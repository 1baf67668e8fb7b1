#include "core/workers.h"

#include "config.h"
#include "core/memory.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#if defined(__x86_64__)
#include <pmmintrin.h>
#endif

uint32_t gil_allowed_cores(void)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
    return (uint32_t)GIL_MIN(GIL_MAX(cores, 1), GIL_MAX_THREADS);
}

static giloop_status run_task(giloop_context *ctx, gil_task_fn task, void *job, uint64_t index)
{
    GIL_CHECK(gil_poll(ctx));
    return task(ctx, job, index);
}

static giloop_status run_in_turn(giloop_context *ctx, uint64_t count, gil_task_fn task, void *job)
{
    for (uint64_t i = 0; i < count; i++) GIL_CHECK(run_task(ctx, task, job, i));
    return GILOOP_OK;
}

static void become_worker(giloop_context *ctx, giloop_context *host, uint32_t number)
{
    ctx->root = host;
    ctx->worker = number;
    ctx->threads = host->threads;
    ctx->c_locale = host->c_locale;
}

#if GIL_HAVE_THREADS

enum { POLL_NANOSECONDS = 20000000, NANOSECONDS = 1000000000 };

typedef struct {
    giloop_context ctx;
    pthread_t thread;
    struct gil_workers *pool;
} worker;

struct gil_workers {
    pthread_mutex_t lock;
    pthread_cond_t work_posted, work_finished;
    pid_t process; /* A forked child inherits the pool, but none of its threads. */
    worker *members;
    uint32_t started, busy;
    bool stopping;
    gil_task_fn task;
    void *job;
    uint64_t next, count, failed_index;
    giloop_status status;
    char message[GIL_MESSAGE_SIZE];
};

static void *work(void *argument)
{
    worker *self = argument;
    struct gil_workers *pool = self->pool;
#if defined(__x86_64__)
    /* Vanishing gradients would otherwise slow arithmetic many times over. The setting stays with this thread. */
    _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
    _MM_SET_DENORMALS_ZERO_MODE(_MM_DENORMALS_ZERO_ON);
#endif
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        if (pool->next >= pool->count) {
            pthread_cond_wait(&pool->work_posted, &pool->lock);
            continue;
        }
        const uint64_t index = pool->next++;
        pool->busy++;
        pthread_mutex_unlock(&pool->lock);
        const giloop_status status = run_task(&self->ctx, pool->task, pool->job, index);
        pthread_mutex_lock(&pool->lock);
        if (status != GILOOP_OK && index < pool->failed_index) {
            pool->failed_index = index;
            pool->status = status;
            pool->next = pool->count;
            memcpy(pool->message, self->ctx.message, sizeof pool->message);
        }
        if (--pool->busy == 0 && pool->next >= pool->count) pthread_cond_signal(&pool->work_finished);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void stop_threads(struct gil_workers *workers)
{
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    pthread_cond_broadcast(&workers->work_posted);
    pthread_mutex_unlock(&workers->lock);
    for (uint32_t i = 0; i < workers->started; i++) pthread_join(workers->members[i].thread, NULL);
    pthread_cond_destroy(&workers->work_posted);
    pthread_cond_destroy(&workers->work_finished);
    pthread_mutex_destroy(&workers->lock);
}

void gil_workers_free(struct gil_workers *workers)
{
    if (!workers) return;
    if (workers->process == getpid()) stop_threads(workers);
    free(workers->members);
    free(workers);
}

static giloop_status start_workers(giloop_context *ctx)
{
    struct gil_workers *pool = NULL;
    gil_workers_free(ctx->workers);
    ctx->workers = NULL;
    GIL_CHECK(GIL_NEW(ctx, pool, 1));
    pool->process = getpid();
    pool->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    pool->work_posted = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    pool->work_finished = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    giloop_status status = GIL_NEW(ctx, pool->members, ctx->threads);

    /* Workers inherit this mask, so that the host's signals reach only the host's threads. Those that a thread raises
     * itself stay as the host has them: a failed write's, and the faults that crash handlers and runtimes catch. */
    static const int OWN_SIGNALS[] = {SIGPIPE, SIGXFSZ, SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    sigset_t blocked, hosts;
    sigfillset(&blocked);
    for (size_t i = 0; i < GIL_COUNT(OWN_SIGNALS); i++) sigdelset(&blocked, OWN_SIGNALS[i]);
    pthread_sigmask(SIG_BLOCK, &blocked, &hosts);
    while (status == GILOOP_OK && pool->started < ctx->threads) {
        worker *member = &pool->members[pool->started];
        member->pool = pool;
        become_worker(&member->ctx, ctx, pool->started);
        if (pthread_create(&member->thread, NULL, work, member) == 0)
            pool->started++;
        else
            status = gil_fail(ctx, GILOOP_ERR_MEMORY, "cannot start %" PRIu32 " threads; ask for fewer", ctx->threads);
    }
    pthread_sigmask(SIG_SETMASK, &hosts, NULL);

    if (status == GILOOP_OK)
        ctx->workers = pool;
    else
        gil_workers_free(pool);
    return status;
}

static void wait_briefly(struct gil_workers *pool)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += POLL_NANOSECONDS;
    until.tv_sec += until.tv_nsec / NANOSECONDS;
    until.tv_nsec %= NANOSECONDS;
    pthread_cond_timedwait(&pool->work_finished, &pool->lock, &until);
}

giloop_status gil_parallel(giloop_context *ctx, uint64_t count, gil_task_fn task, void *job)
{
    if (ctx != ctx->root) return run_in_turn(ctx, count, task, job);
    GIL_CHECK(gil_poll(ctx));
    if (!ctx->workers || ctx->workers->process != getpid()) GIL_CHECK(start_workers(ctx));

    struct gil_workers *pool = ctx->workers;
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->job = job;
    pool->next = 0;
    pool->count = count;
    pool->failed_index = UINT64_MAX;
    pool->status = GILOOP_OK;
    pthread_cond_broadcast(&pool->work_posted);
    while (pool->busy > 0 || pool->next < pool->count) {
        wait_briefly(pool);
        pthread_mutex_unlock(&pool->lock);
        (void)gil_poll(ctx); /* A cancel reaches the tasks through the flag. */
        pthread_mutex_lock(&pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return pool->status == GILOOP_OK ? gil_poll(ctx) : gil_fail(ctx, pool->status, "%s", pool->message);
}

#else

static int32_t poll_host(void *host, const char *, uint64_t, uint64_t)
{
    return gil_poll(host) != GILOOP_OK;
}

/* The host's thread is the one worker. Nobody else is there to report progress, so the tasks' polls do. */
giloop_status gil_parallel(giloop_context *ctx, uint64_t count, gil_task_fn task, void *job)
{
    if (ctx != ctx->root) return run_in_turn(ctx, count, task, job);
    giloop_context worker = {.progress = ctx->progress ? poll_host : NULL, .progress_user = ctx};
    become_worker(&worker, ctx, 0);
    const giloop_status status = run_in_turn(&worker, count, task, job);
    return status == GILOOP_OK ? gil_poll(ctx) : gil_fail(ctx, status, "%s", worker.message);
}

void gil_workers_free(struct gil_workers *)
{
}

#endif
