#include "io/output.h"
#include "support/support.h"

#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* `outcome` is how the rest of the writer's job went. */
static giloop_status write_number(const char *path, giloop_status outcome)
{
    gil_output output;
    giloop_status status = gil_output_open(test_ctx, path, &output);
    if (status == GILOOP_OK) status = gil_output_print(test_ctx, &output, "%.1f", 12345.5);
    return gil_output_finish(test_ctx, &output, status == GILOOP_OK ? outcome : status);
}

static void assert_only_file(const char *path, const char *content)
{
    glob_t found;
    ck_assert_int_eq(glob(scratch_path("*"), 0, NULL, &found), 0);
    ck_assert_uint_eq(found.gl_pathc, 1);
    globfree(&found);
    ck_assert_str_eq(read_file(path, NULL), content);
}

START_TEST(success_replaces_the_file_and_keeps_its_mode)
{
    const char *path = write_text("out", "old");
    struct stat file;
    ck_assert_int_eq(chmod(path, 0640), 0);
    ASSERT_OK(write_number(path, GILOOP_OK));
    assert_only_file(path, "12345.5");
    ck_assert_int_eq(stat(path, &file), 0);
    ck_assert_uint_eq(file.st_mode & 0777, 0640);
}
END_TEST

START_TEST(failure_leaves_the_old_file_whole)
{
    const char *path = write_text("out", "old");
    ck_assert_int_eq(write_number(path, GILOOP_ERR_CANCELLED), GILOOP_ERR_CANCELLED);
    ck_assert_int_eq(write_number(scratch_path("new"), GILOOP_ERR_FORMAT), GILOOP_ERR_FORMAT);
    assert_only_file(path, "old");
}
END_TEST

/* Check writes to a file too, so nothing is asserted while the limit holds. */
START_TEST(running_out_of_room_leaves_the_old_file_whole)
{
    const char *path = write_text("out", "old");
    struct rlimit usual;
    ck_assert_int_eq(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    const giloop_status status = write_number(path, GILOOP_OK);
    setrlimit(RLIMIT_FSIZE, &usual);
    ASSERT_FAILS(status, GILOOP_ERR_IO, "File too large");
    assert_only_file(path, "old");
}
END_TEST

START_TEST(a_write_protected_file_stays)
{
    const char *path = write_text("out", "old");
    ck_assert_int_eq(chmod(path, 0444), 0);
    ASSERT_FAILS(write_number(path, GILOOP_OK), GILOOP_ERR_IO, "write-protected");
    assert_only_file(path, "old");
}
END_TEST

START_TEST(a_map_genome_or_model_is_replaced_only_by_its_own_kind)
{
    static const char *const KEPT[] = {"\x89HDF\r\n\x1a\n",       "HIC",
                                       "## pairs format v1.0\n",  ">chr1\nACGT\n",
                                       "GILOOP\r\nmodel",         "0\t5000\t1.5\n",
                                       "chr1 0 10 chr1 10 20 3\n"};
    static const char *const RESULTS[] = {"HIC_scaffold_1\t0\t10\t0.5\n", "1\t0\t10\tdomain1\t1\t.\t1\n",
                                          "1.5 2.5 3.5\n", ""};
    for (size_t i = 0; i < GIL_COUNT(KEPT); i++) {
        const char *path = write_text("out", KEPT[i]);
        ASSERT_FAILS(write_number(path, GILOOP_OK), GILOOP_ERR_IO, "another kind of file");
        assert_only_file(path, KEPT[i]);
        gil_output output;
        ASSERT_OK(gil_output_open(test_ctx, path, &output));
        ASSERT_OK(gil_output_finish(test_ctx, &output, gil_output_print(test_ctx, &output, "%s", KEPT[i])));
    }
    for (size_t i = 0; i < GIL_COUNT(RESULTS); i++) ASSERT_OK(write_number(write_text("out", RESULTS[i]), GILOOP_OK));
}
END_TEST

START_TEST(a_link_stays_a_link)
{
    const char *target = write_text("target", "old"), *link = scratch_path("link");
    ck_assert_int_eq(symlink(target, link), 0);
    ASSERT_OK(write_number(link, GILOOP_OK));
    ck_assert_str_eq(read_file(target, NULL), "12345.5");
}
END_TEST

START_TEST(impossible_paths_are_named)
{
    ASSERT_FAILS(write_number(scratch_path("absent/out"), GILOOP_OK), GILOOP_ERR_IO, "absent/out: No such file");
    ASSERT_FAILS(write_number(scratch_path(""), GILOOP_OK), GILOOP_ERR_IO, "directory");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, success_replaces_the_file_and_keeps_its_mode);
    tcase_add_test(tests, failure_leaves_the_old_file_whole);
    tcase_add_test(tests, running_out_of_room_leaves_the_old_file_whole);
    tcase_add_test(tests, a_write_protected_file_stays);
    tcase_add_test(tests, a_map_genome_or_model_is_replaced_only_by_its_own_kind);
    tcase_add_test(tests, a_link_stays_a_link);
    tcase_add_test(tests, impossible_paths_are_named);
}
