/* Eight threads on the same handles, each with a context of its own. CI runs this under TSan too. */
#include "embedding/scenario.h"
#include "support/support.h"

#include <pthread.h>
#include <sys/stat.h>

enum { THREADS = 8 };

/* Cairo passes freed blocks between threads by atomic operations, which TSan cannot see in code built without it. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*,misc-use-internal-linkage): TSan looks for this name. */
const char *__tsan_default_suppressions(void);
const char *__tsan_default_suppressions(void)
{
    return "called_from_lib:libcairo.so\n";
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl*,misc-use-internal-linkage) */

typedef struct {
    const scenario_inputs *in;
    const char *folder;
    int first_part;
    uint64_t digests[SCENARIO_PARTS];
} runner;

static void *run(void *argument)
{
    runner *self = argument;
    scenario *t = &(scenario){.folder = self->folder};
    REQUIRE(giloop_context_new(2, &t->ctx) == GILOOP_OK);
    for (int i = 0; i < SCENARIO_PARTS; i++) {
        const int part = (self->first_part + i) % SCENARIO_PARTS;
        t->digest = 0;
        scenario_run_part(t, self->in, part);
        self->digests[part] = t->digest;
    }
    /* Opening, writing and closing files, while the others read theirs. */
    scenario_inputs own;
    scenario_open(t, &own);
    scenario_close(&own);
    giloop_context_free(t->ctx);
    return NULL;
}

START_TEST(threads_on_shared_handles_get_what_one_gets_alone)
{
    scenario_inputs in;
    scenario_open(&(scenario){.ctx = test_ctx, .folder = scratch_path(".")}, &in);
    runner runners[THREADS + 1];
    pthread_t threads[THREADS];
    for (int i = 0; i <= THREADS; i++) {
        /* Half start together on handles that nothing has used yet, and the rest at other parts. */
        runners[i] = (runner){&in, scratch_path((char[]){(char)('a' + i), 0}), i % 2 ? i : 0, {0}};
        ck_assert_int_eq(mkdir(runners[i].folder, 0700), 0);
    }
    for (int i = 0; i < THREADS; i++) ck_assert_int_eq(pthread_create(&threads[i], NULL, run, &runners[i]), 0);
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
    run(&runners[THREADS]);
    for (int i = 0; i < THREADS; i++)
        for (int part = 0; part < SCENARIO_PARTS; part++)
            ck_assert_msg(runners[i].digests[part] == runners[THREADS].digests[part], "thread %d, part %d", i, part);
    scenario_close(&in);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, threads_on_shared_handles_get_what_one_gets_alone);
}
