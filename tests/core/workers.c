#include "core/workers.h"
#include "support/support.h"

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TASKS = 1000, INNER_TASKS = 10, MILLISECOND = 1000 };

static giloop_status count_visit(giloop_context *ctx, void *job, uint64_t index)
{
    ((atomic_int *)job)[index]++;
    return ctx->worker < ctx->threads ? GILOOP_OK : gil_fail(ctx, GILOOP_ERR_ARGUMENT, "no such worker");
}

static giloop_status visit_several(giloop_context *ctx, void *job, uint64_t index)
{
    return gil_parallel(ctx, INNER_TASKS, count_visit, (atomic_int *)job + index * INNER_TASKS);
}

START_TEST(each_task_runs_once_also_when_nested)
{
    atomic_int visits[TASKS] = {0};
    ASSERT_OK(gil_parallel(test_ctx, 0, count_visit, NULL));
    ASSERT_OK(gil_parallel(test_ctx, TASKS, count_visit, visits));
    ASSERT_OK(gil_parallel(test_ctx, TASKS / INNER_TASKS, visit_several, visits));
    for (int i = 0; i < TASKS; i++) ck_assert_int_eq(visits[i], 2);
}
END_TEST

/* Task 5 fails only after task 6 has. */
static giloop_status fail_out_of_order(giloop_context *ctx, void *job, uint64_t index)
{
    atomic_int *started = job;
    (*started)++;
    if (index < 5) return GILOOP_OK;
    while (*started < 7) usleep(MILLISECOND);
    if (index == 5) usleep(20 * MILLISECOND);
    return gil_fail(ctx, index == 5 ? GILOOP_ERR_FORMAT : GILOOP_ERR_IO, "task %" PRIu64, index);
}

START_TEST(the_lowest_failure_is_reported_and_no_more_tasks_start)
{
    atomic_int started = 0, visits[TASKS] = {0};
    ASSERT_FAILS(gil_parallel(test_ctx, TASKS, fail_out_of_order, &started), GILOOP_ERR_FORMAT, "task 5");
    ck_assert_int_eq(started, 7);
    ASSERT_OK(gil_parallel(test_ctx, TASKS, count_visit, visits));
}
END_TEST

static giloop_status run_until_cancelled(giloop_context *ctx, void *, uint64_t)
{
    for (;; usleep(MILLISECOND)) GIL_CHECK(gil_progress_add(ctx, 1));
}

static int32_t cancel_after_some_work(void *host, const char *stage, uint64_t done, uint64_t total)
{
    ck_assert(pthread_equal(*(pthread_t *)host, pthread_self()));
    ck_assert_str_eq(stage, "waiting");
    ck_assert_uint_eq(total, TASKS);
    return done > 0;
}

START_TEST(the_callback_runs_on_the_host_and_cancels)
{
    pthread_t host = pthread_self();
    giloop_context_set_progress(test_ctx, cancel_after_some_work, &host);
    gil_progress_begin(test_ctx, "waiting", TASKS);
    ASSERT_FAILS(gil_parallel(test_ctx, TASKS, run_until_cancelled, NULL), GILOOP_ERR_CANCELLED, "cancelled");

    atomic_int visits[TASKS] = {0};
    giloop_context_set_progress(test_ctx, NULL, NULL);
    gil_enter(test_ctx);
    ASSERT_OK(gil_parallel(test_ctx, TASKS, count_visit, visits));
}
END_TEST

static void *cancel_soon(void *ctx)
{
    usleep(10 * MILLISECOND);
    giloop_context_cancel(ctx);
    return NULL;
}

START_TEST(another_thread_can_cancel)
{
    pthread_t other;
    ck_assert_int_eq(pthread_create(&other, NULL, cancel_soon, test_ctx), 0);
    ASSERT_FAILS(gil_parallel(test_ctx, TASKS, run_until_cancelled, NULL), GILOOP_ERR_CANCELLED, "cancelled");
    pthread_join(other, NULL);
}
END_TEST

START_TEST(a_cancel_ends_with_the_next_public_call)
{
    giloop_context_cancel(test_ctx);
    ck_assert_int_eq(gil_poll(test_ctx), GILOOP_ERR_CANCELLED);
    ASSERT_OK(giloop_options_set_i64(test_ctx, test_opts, "seed", 1));
    ASSERT_OK(gil_poll(test_ctx));
}
END_TEST

START_TEST(a_forked_child_can_free_or_use_its_parents_context)
{
    atomic_int visits[TASKS] = {0};
    ASSERT_OK(gil_parallel(test_ctx, TASKS, count_visit, visits));
    const pid_t child = fork();
    if (child == 0) {
        alarm(60);
        const bool works = !_i || (gil_parallel(test_ctx, TASKS, count_visit, visits) == GILOOP_OK && *visits == 2);
        giloop_context_free(test_ctx);
        _exit(!works);
    }
    int status = -1;
    ck_assert(waitpid(child, &status, 0) == child && status == 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_forked_child_can_free_or_use_its_parents_context, 0, 2);
    tcase_add_test(tests, each_task_runs_once_also_when_nested);
    tcase_add_test(tests, the_lowest_failure_is_reported_and_no_more_tasks_start);
    tcase_add_test(tests, the_callback_runs_on_the_host_and_cancels);
    tcase_add_test(tests, another_thread_can_cancel);
    tcase_add_test(tests, a_cancel_ends_with_the_next_public_call);
}
