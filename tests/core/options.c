#include "core/options.h"
#include "support/settings.h"

#include <string.h>

START_TEST(unset_options_give_their_defaults)
{
    ck_assert_int_eq(SETTINGS_OF(giloop_predict)->seed, 1);
    ck_assert(!gil_is_set(SETTINGS_OF(giloop_predict)->resolution));
    ck_assert_int_eq(gil_or(SETTINGS_OF(giloop_predict)->resolution, 7), 7);
    ck_assert_str_eq(SETTINGS_OF(giloop_predict)->chrom, "");
    ck_assert_str_eq(giloop_option_default("resolution"), "");
    ck_assert_ptr_null(giloop_option_default("colour"));
}
END_TEST

START_TEST(text_sets_numbers_and_null_restores)
{
    const char *spellings[] = {"25000", "25k", "25kb", "0.025M", "2.5e4"};
    for (size_t i = 0; i < GIL_COUNT(spellings); i++) {
        set_option("resolution", spellings[i]);
        ck_assert_int_eq(SETTINGS_OF(giloop_predict)->resolution, 25000);
        set_option("resolution", NULL);
        ck_assert(!gil_is_set(SETTINGS_OF(giloop_predict)->resolution));
    }
}
END_TEST

START_TEST(text_is_copied)
{
    char name[] = "chr1";
    set_option("chrom", name);
    memset(name, 'x', sizeof name - 1);
    ck_assert(gil_is(SETTINGS_OF(giloop_predict)->chrom, "chr1"));
}
END_TEST

START_TEST(bad_values_change_nothing)
{
    set_option("seed", "5");
    ASSERT_FAILS(giloop_options_set_i64(test_ctx, test_opts, "sead", 1), GILOOP_ERR_ARGUMENT, "no option \"sead\"");
    ASSERT_FAILS(giloop_options_set_i64(test_ctx, test_opts, "seed", -1), GILOOP_ERR_ARGUMENT, "not -1");
    ASSERT_FAILS(giloop_options_set_f64(test_ctx, test_opts, "seed", 1.5), GILOOP_ERR_ARGUMENT, "whole number");
    ASSERT_FAILS(giloop_options_set_string(test_ctx, test_opts, "seed", "nan"), GILOOP_ERR_ARGUMENT, "not nan");
    ASSERT_FAILS(giloop_options_set_string(test_ctx, test_opts, "seed", "5x"), GILOOP_ERR_ARGUMENT, "takes a number");
    ASSERT_FAILS(giloop_options_set_i64(test_ctx, test_opts, "chrom", 1), GILOOP_ERR_ARGUMENT, "takes text");
    ASSERT_FAILS(giloop_options_set_string(test_ctx, test_opts, "motif_strands", "for"), GILOOP_ERR_ARGUMENT,
                 "both|forward");
    ASSERT_FAILS(giloop_options_set_i64(test_ctx, NULL, "seed", 1), GILOOP_ERR_ARGUMENT, "opts is NULL");
    ck_assert_int_eq(SETTINGS_OF(giloop_predict)->seed, 5);
}
END_TEST

START_TEST(every_option_is_unique_and_its_default_changes_nothing)
{
    uint32_t count = 0;
    for (const char *name; (name = giloop_option_name(count)) != NULL; count++) {
        for (uint32_t other = 0; other < count; other++) ck_assert_str_ne(name, giloop_option_name(other));
        ck_assert_str_ne(giloop_option_help(name), "");
        ck_assert_msg(giloop_option_reader(name, 0), "no call reads %s", name);
        set_option(name, giloop_option_default(name));
        for (uint32_t i = 0; giloop_option_reader(name, i); i++) {
            gil_settings given, unset;
            gil_settings_for(giloop_option_reader(name, i), test_opts, &given);
            gil_settings_for(giloop_option_reader(name, i), NULL, &unset);
#define GIL_WHOLE(field, ...) ck_assert_int_eq(given.field, unset.field);
#define GIL_REAL(field, ...) ck_assert(given.field == unset.field || (isnan(given.field) && isnan(unset.field)));
#define GIL_TEXT(field, ...) ck_assert_str_eq(given.field, unset.field);
#include "core/options/all.def"
        }
    }
    ck_assert_uint_gt(count, 0);
}
END_TEST

START_TEST(a_call_sees_only_the_options_that_it_reads)
{
    set_option("strictness", "2");
    ck_assert_double_eq(SETTINGS_OF(giloop_domains_call)->strictness, 2);
    ck_assert_double_eq(SETTINGS_OF(giloop_loops_call)->strictness, 1);
    ck_assert_str_eq(giloop_option_reader("strictness", 0), "giloop_domains_call");
    ck_assert_ptr_null(giloop_option_reader("colour", 0));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, unset_options_give_their_defaults);
    tcase_add_test(tests, text_sets_numbers_and_null_restores);
    tcase_add_test(tests, text_is_copied);
    tcase_add_test(tests, a_call_sees_only_the_options_that_it_reads);
    tcase_add_test(tests, bad_values_change_nothing);
    tcase_add_test(tests, every_option_is_unique_and_its_default_changes_nothing);
}
