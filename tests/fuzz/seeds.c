/* A target whose seeds are refused would fuzz nothing but the refusal. */
#include "fuzz/targets.h"
#include "support/support.h"

START_TEST(every_seed_is_accepted_and_rubbish_is_not)
{
    fuzz_job job;
    fuzz_begin(&job, FUZZ_TARGETS[_i], scratch_path(""));
    job.target->make_seeds(&job);
    ck_assert_int_ge(job.seeds, 4);
    ck_assert_int_ne(fuzz_run(&job, 0, "rubbish", 7), GILOOP_OK);
    fuzz_end(&job);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_seed_is_accepted_and_rubbish_is_not, 0, FUZZ_TARGET_COUNT);
}
