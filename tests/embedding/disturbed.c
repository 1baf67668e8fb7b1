/* Disturbs each call of the scenario at each point in turn. It must say so, leave no file behind, and in the end give
 * the results of an undisturbed scenario from the same handles. Under ASan this also shows that no path out leaks. */
#include "embedding/disturbed.h"

#include "config.h"
#include "embedding/scenario.h"

#include <dirent.h>
#include <stdatomic.h>
#include <string.h>

static atomic_long until_disturbance = -1;
static long disturbances, files_before;

bool is_disturbed_now(void)
{
    return atomic_fetch_sub(&until_disturbance, 1) == 0;
}

static long count_files(const char *path)
{
    long count = 0;
    DIR *folder = opendir(path);
    ck_assert_ptr_nonnull(folder);
    while (readdir(folder)) count++;
    closedir(folder);
    return count;
}

static void prepare(scenario *t, long attempt)
{
    if (attempt == 0) files_before = count_files(t->folder);
    begin_attempt();
    until_disturbance = attempt;
}

static bool is_settled(scenario *t, const char *call, giloop_status status, long attempt)
{
    if (atomic_exchange(&until_disturbance, -1) >= 0) return true;
    const char *message = giloop_context_message(t->ctx);
    ck_assert_msg(status == DISTURBED_STATUS && strstr(message, DISTURBED_CAUSE), "%s, at point %ld: status %d, %s",
                  call, attempt, status, message);
    ck_assert_msg(count_files(t->folder) == files_before, "%s, at point %ld, left a file", call, attempt);
    disturbances++;
    return false;
}

/* Part -1 is the opening of the inputs. */
static uint64_t take_part(int part, bool is_disturbed)
{
    scenario calm = {.ctx = test_ctx, .folder = scratch_path(".")}, t = calm;
    if (is_disturbed) {
        /* With one worker, every attempt meets the same points in the same order. */
        ck_assert_int_eq(giloop_context_new(1, &t.ctx), GILOOP_OK);
        t.prepare = prepare;
        t.is_settled = is_settled;
    }
    scenario_inputs in;
    scenario_open(part < 0 ? &t : &calm, &in);
    if (part >= 0) scenario_run_part(&t, &in, part);
    scenario_close(&in);
    if (is_disturbed) giloop_context_free(t.ctx);
    return t.digest;
}

START_TEST(a_disturbed_call_says_so_and_leaves_the_handles_as_they_were)
{
    const uint64_t digest = take_part(_i, true);
    ck_assert(disturbances > 5 || (digest == 0 && !GIL_HAVE_CAIRO));
    ck_assert_uint_eq(digest, take_part(_i, false));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_disturbed_call_says_so_and_leaves_the_handles_as_they_were, -1, SCENARIO_PARTS);
}
