#include "core/result_table.h"
#include "support/support.h"

#include <math.h>

START_TEST(a_table_is_read_by_name_and_written_as_text)
{
    giloop_table *table;
    double *sample, *value;
    ASSERT_OK(gil_result_new(test_ctx, 3, &table));
    ASSERT_OK(gil_result_add(test_ctx, table, "sample", &sample));
    ASSERT_OK(gil_result_add_word(test_ctx, table, "a<b&c"));
    ASSERT_OK(gil_result_add_word(test_ctx, table, "tab\tand\r\nend"));
    ASSERT_OK(gil_result_add(test_ctx, table, "the\tvalue", &value));
    sample[1] = 1;
    value[0] = -3000000001, value[1] = 1.0 / 3, value[2] = -NAN;

    ck_assert_uint_eq(giloop_table_rows(table), 3);
    ck_assert_str_eq(giloop_table_column_name(table, 1), "the value");
    ck_assert_ptr_null(giloop_table_column_name(table, 2));
    ck_assert_ptr_eq(giloop_table_column(table, "sample"), sample);
    ck_assert_ptr_null(giloop_table_column(table, "other"));
    ck_assert_str_eq(giloop_table_word(table, "sample", 0), "a<b&c");
    ck_assert_ptr_null(giloop_table_word(table, "sample", 2));
    ck_assert_ptr_null(giloop_table_word(table, "the value", 0));

    const char *path = scratch_path("table.tsv");
    ASSERT_OK(giloop_table_write(test_ctx, table, path));
    ck_assert_str_eq(read_file(path, NULL),
                     "#sample\tthe value\na<b&c\t-3000000001\ntab and  end\t0.333333\na<b&c\tnan\n");
    giloop_table_free(table);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_table_is_read_by_name_and_written_as_text);
}
