/* What a build without cairo does. */
#include "support/support.h"

#include <giloop/plot.h>

START_TEST(calls_say_what_is_lacking)
{
    giloop_picture *picture = (void *)&picture;
    ASSERT_FAILS(giloop_picture_curves(test_ctx, GILOOP_CURVES_PR, NULL, &picture), GILOOP_ERR_UNSUPPORTED, "no cairo");
    ck_assert_ptr_null(picture);
    ASSERT_FAILS(giloop_picture_write(test_ctx, picture, NULL, scratch_path("a.png")), GILOOP_ERR_UNSUPPORTED,
                 "no cairo");
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, calls_say_what_is_lacking);
}
