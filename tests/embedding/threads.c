/* Eight threads on the same handles, each with a context of its own. CI runs this under TSan too. */
#include "embedding/tour.h"
#include "support/support.h"

#include <pthread.h>
#include <sys/stat.h>

enum { THREADS = 8 };

/* Cairo passes freed blocks between threads by atomic operations, which TSan cannot see in code built without it. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): TSan chooses this name. */
const char *__tsan_default_suppressions(void);
const char *__tsan_default_suppressions(void)
{
    return "called_from_lib:libcairo.so\n";
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

typedef struct {
    const tour_inputs *in;
    const char *folder;
    int first_leg;
    uint64_t digests[TOUR_LEGS];
} walker;

static void *walk(void *argument)
{
    walker *self = argument;
    tour *t = &(tour){.folder = self->folder};
    REQUIRE(giloop_context_new(2, &t->ctx) == GILOOP_OK);
    for (int i = 0; i < TOUR_LEGS; i++) {
        const int leg = (self->first_leg + i) % TOUR_LEGS;
        t->digest = 0;
        tour_walk(t, self->in, leg);
        self->digests[leg] = t->digest;
    }
    /* Opening, writing and closing files, while the others read theirs. */
    tour_inputs own;
    tour_open(t, &own);
    tour_close(&own);
    giloop_context_free(t->ctx);
    return NULL;
}

START_TEST(threads_on_shared_handles_get_what_one_gets_alone)
{
    tour_inputs in;
    tour_open(&(tour){.ctx = test_ctx, .folder = scratch_path(".")}, &in);
    walker walkers[THREADS + 1];
    pthread_t threads[THREADS];
    for (int i = 0; i <= THREADS; i++) {
        /* Half start together on handles that nothing has used yet, and the rest at other legs. */
        walkers[i] = (walker){&in, scratch_path((char[]){(char)('a' + i), 0}), i % 2 ? i : 0, {0}};
        ck_assert_int_eq(mkdir(walkers[i].folder, 0700), 0);
    }
    for (int i = 0; i < THREADS; i++) ck_assert_int_eq(pthread_create(&threads[i], NULL, walk, &walkers[i]), 0);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    walk(&walkers[THREADS]);
    for (int i = 0; i < THREADS; i++)
        for (int leg = 0; leg < TOUR_LEGS; leg++)
            ck_assert_msg(walkers[i].digests[leg] == walkers[THREADS].digests[leg], "thread %d, leg %d", i, leg);
    tour_close(&in);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, threads_on_shared_handles_get_what_one_gets_alone);
}
