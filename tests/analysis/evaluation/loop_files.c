/* The layouts that browsers load, plain and bgzipped. htslib's own reader is the oracle of the index. */
#include "config.h"
#include "core/result_table.h"
#include "loops/loop_list.h"
#include "support/support.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The coarse loop starts before the fine one, though its middle comes after. */
static const gil_loop MIXED[] = {
    {0, 5000, {21, 60}, {21, 59}, {22, 60}, 0.75F, 9, 2.5F, {1, -1}, 0.5F, 3.25F, 1e-200, 2e-195},
    {0, 25000, {4, 19}, {4, 19}, {4, 19}, 0.4567F, 30, 10, {0, 1}, 0, 1.5F, 0.01, 1}};

static giloop_loops *make_loops(const char *chrom, int64_t length, const gil_loop *items, size_t count)
{
    gil_chroms chroms = {0};
    giloop_loops *loops;
    ASSERT_OK(gil_chroms_add(test_ctx, &chroms, chrom, length));
    ASSERT_OK(gil_chroms_add(test_ctx, &chroms, "bare", length));
    ASSERT_OK(gil_chroms_add(test_ctx, &chroms, "last", length));
    ASSERT_OK(gil_loops_new(test_ctx, &chroms, true, &loops));
    for (size_t i = 0; i < count; i++) ASSERT_OK(gil_loops_add(test_ctx, loops, &items[i]));
    gil_chroms_free(&chroms);
    return loops;
}

static const char *written(const giloop_loops *loops, const char *format)
{
    set_option("format", format);
    ASSERT_OK(giloop_loops_write_as(test_ctx, loops, scratch_path(format), test_opts));
    return read_file(scratch_path(format), NULL);
}

static size_t count_files(void)
{
    glob_t found;
    const size_t count = glob(scratch_path("*"), 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

START_TEST(layouts_follow_their_specs)
{
    giloop_loops *loops = make_loops("c", 490000, MIXED, 2);
    ck_assert_str_eq(strchr(written(loops, "bedpe"), '\n'),
                     "\nc\t105000\t110000\tc\t300000\t305000\t.\t0.75\t+\t-\t0,0,255\t9\t2.5"
                     "\t105000\t115000\t295000\t305000\t0.5\t3.25\t1e-200\t2e-195\n"
                     "c\t100000\t125000\tc\t475000\t490000\t.\t0.4567\t.\t+\t0,0,255\t30\t10"
                     "\t100000\t125000\t475000\t490000\t0\t1.5\t0.01\t1\n");
    const char *interact = written(loops, "interact");
    ck_assert_ptr_eq(strstr(interact, "track type=interact name=\""), interact);
    ck_assert_str_eq(strchr(interact, '\n'),
                     "\nc\t100000\t490000\t.\t457\t0.4567\t.\t0\tc\t100000\t125000\t.\t.\tc\t475000\t490000\t.\t+\n"
                     "c\t105000\t305000\t.\t750\t0.75\t.\t0\tc\t105000\t110000\t.\t+\tc\t300000\t305000\t.\t-\n");
    ck_assert_str_eq(written(loops, "longrange"), "c\t100000\t125000\tc:475000-490000,0.4567\n"
                                                  "c\t105000\t110000\tc:300000-305000,0.75\n"
                                                  "c\t300000\t305000\tc:105000-110000,0.75\n"
                                                  "c\t475000\t490000\tc:100000-125000,0.4567\n");
    giloop_loops_free(loops);
}
END_TEST

static void assert_reads_back(const giloop_loops *loops, const char *path)
{
    giloop_labels *direct, *read;
    ASSERT_OK(giloop_loops_as_labels(test_ctx, loops, &direct));
    ASSERT_OK(giloop_labels_read(test_ctx, path, NULL, &read));
    ck_assert_uint_eq(read->count, loops->count);
    ck_assert_uint_eq(direct->count, loops->count);
    ck_assert_uint_eq(read->chroms.count, direct->chroms.count);
    ck_assert_str_eq(read->chroms.items[0].name, direct->chroms.items[0].name);
    for (size_t i = 0; i < read->count; i++) {
        const gil_pair *a = &read->pairs[i], *b = &direct->pairs[i];
        ck_assert(a->chrom == b->chrom && a->left == b->left && a->right == b->right);
        ck_assert_double_eq_tol(a->score, b->score, 1e-6);
    }
    giloop_labels_free(read);
    giloop_labels_free(direct);
}

START_TEST(odd_chromosome_names_stay_text)
{
    static const char *const NAMES[] = {"a<b&c", "it's\"x\"y", "%s%n", "a,b"};
    giloop_loops *loops = make_loops(NAMES[_i], 490000, MIXED, 2);
    if (strchr(NAMES[_i], ',')) {
        set_option("format", "longrange");
        ASSERT_FAILS(giloop_loops_write_as(test_ctx, loops, scratch_path("x"), test_opts), GILOOP_ERR_MISMATCH,
                     "comma");
        ck_assert_uint_eq(count_files(), 0);
    } else {
        const char *longrange = written(loops, "longrange");
        ck_assert_ptr_eq(strstr(longrange, NAMES[_i]), longrange);
    }
    written(loops, "bedpe");
    assert_reads_back(loops, scratch_path("bedpe"));
    written(loops, "interact");
    assert_reads_back(loops, scratch_path("interact"));
    giloop_loops_free(loops);
}
END_TEST

#if GIL_HAVE_HTSLIB
#include <htslib/bgzf.h>
#include <htslib/tbx.h>

/* The rows that the index finds, against a scan of the plain text. */
static void assert_query(const char *path, const char *plain, const char *chrom, int64_t start, int64_t end)
{
    size_t wanted = 0, found = 0;
    for (const char *row = plain; *row; row = strchr(row, '\n') + 1) {
        if (strncmp(row, chrom, strlen(chrom)) != 0) continue;
        char *cursor;
        const int64_t first = strtoll(row + strlen(chrom), &cursor, 10);
        wanted += first < end && strtoll(cursor, NULL, 10) > start;
    }
    htsFile *file = hts_open(path, "r");
    tbx_t *index = tbx_index_load(path);
    ck_assert(file && index);
    ck_assert_int_eq(bgzf_check_EOF(file->fp.bgzf), 1);
    hts_itr_t *rows = tbx_itr_queryi(index, tbx_name2id(index, chrom), start, end);
    kstring_t row = {0};
    while (tbx_itr_next(file, index, rows, &row) >= 0) found++;
    ck_assert_uint_gt(wanted, 0);
    ck_assert_uint_eq(found, wanted);
    free(row.s);
    tbx_itr_destroy(rows);
    tbx_destroy(index);
    hts_close(file);
}

START_TEST(bgzipped_files_answer_queries)
{
    enum { EACH = 3000, SPACING_BINS = 8, BIN_BP = 10000 };
    const char *format = (const char *[]){"bedpe", "interact", "longrange"}[_i], *path = scratch_path("loops.gz");
    giloop_loops *loops = make_loops("c<&", 0, MIXED, 2);
    for (uint32_t i = 0; i < 2 * EACH; i++) {
        const uint32_t left = 100 + i % EACH * SPACING_BINS;
        ASSERT_OK(
            gil_loops_add(test_ctx, loops, &(gil_loop){i / EACH * 2, BIN_BP, {left, left + 5 + i % 90}, .score = 1}));
    }
    const char *plain = written(loops, format);
    ASSERT_OK(giloop_loops_write_as(test_ctx, loops, path, test_opts));
    assert_query(path, plain, "c<&", 0, 101000);
    for (int64_t start = 1000000; start < (int64_t)EACH * SPACING_BINS * BIN_BP; start += 23456789) {
        assert_query(path, plain, "c<&", start, start + 30000000);
        assert_query(path, plain, "last", start, start + 200000);
    }
    struct stat file, index;
    ck_assert(stat(path, &file) == 0 && stat(scratch_path("loops.gz.tbi"), &index) == 0);
    ck_assert(index.st_mtime > file.st_mtime ||
              (index.st_mtime == file.st_mtime && index.st_mtim.tv_nsec >= file.st_mtim.tv_nsec));
    if (_i < 2) assert_reads_back(loops, path);
    ck_assert_uint_eq(count_files(), 3);
    giloop_loops_free(loops);
}
END_TEST

START_TEST(no_stale_index_is_left)
{
    const char *path = scratch_path("loops.bedpe.gz");
    giloop_loops *loops = make_loops("wheat", 0, NULL, 0);
    ASSERT_OK(giloop_loops_write(test_ctx, loops, path));
    ck_assert_int_eq(access(scratch_path("loops.bedpe.gz.tbi"), F_OK), 0);

    ASSERT_OK(gil_loops_add(test_ctx, loops, &(gil_loop){0, 10000, {80000, 80010}, .score = 1}));
    ASSERT_OK(giloop_loops_write(test_ctx, loops, path));
    ck_assert_int_eq(access(scratch_path("loops.bedpe.gz.csi"), F_OK), 0);
    ck_assert_uint_eq(count_files(), 2);
    assert_query(path, "wheat\t800000000\t800010000\n", "wheat", 799000000, 801000000);

    ASSERT_OK(gil_loops_add(test_ctx, loops, &(gil_loop){0, 10000, {500000, 500010}, .score = 1}));
    ASSERT_OK(giloop_loops_write(test_ctx, loops, path));
    ck_assert_uint_eq(count_files(), 1);
    assert_reads_back(loops, path);
    giloop_loops_free(loops);
}
END_TEST

START_TEST(a_failed_index_keeps_the_old_file)
{
    const char *path = write_text("loops.gz", "old");
    giloop_loops *loops = make_loops("c", 0, MIXED, 2);
    ck_assert_int_eq(mkdir(scratch_path("loops.gz.tbi"), 0777), 0);
    ASSERT_FAILS(giloop_loops_write(test_ctx, loops, path), GILOOP_ERR_IO, "loops.gz.tbi");
    ck_assert_str_eq(read_file(path, NULL), "old");
    ck_assert_uint_eq(count_files(), 2);
    giloop_loops_free(loops);
}
END_TEST

/* To htslib, this name would be a URL that holds its own data. */
START_TEST(a_name_like_a_url_is_a_file)
{
    char *before = getcwd(NULL, 0);
    ck_assert_ptr_nonnull(before);
    giloop_loops *loops = make_loops("c", 0, MIXED, 2);
    ck_assert_int_eq(chdir(scratch_path("")), 0);
    ASSERT_OK(giloop_loops_write(test_ctx, loops, "data:,x.gz"));
    ck_assert_int_eq(chdir(before), 0);
    assert_query(scratch_path("data:,x.gz"), "c\t105000\t110000\nc\t100000\t125000\n", "c", 0, 200000);
    giloop_loops_free(loops);
    free(before);
}
END_TEST
#endif

START_TEST(a_gz_path_never_holds_plain_text)
{
    giloop_loops *loops = make_loops("c", 0, MIXED, 2);
    giloop_table *table;
    double *values;
    ASSERT_OK(gil_result_new(test_ctx, 1, &table));
    ASSERT_OK(gil_result_add(test_ctx, table, "x", &values));
    const char *paths[] = {scratch_path("loops.bedpe.GZ"), scratch_path("table.gz")};
    for (int i = 0; i < 2; i++) {
        const giloop_status status =
            i ? giloop_table_write(test_ctx, table, paths[i]) : giloop_loops_write(test_ctx, loops, paths[i]);
        if (GIL_HAVE_HTSLIB)
            ck_assert(status == GILOOP_OK && memcmp(read_file(paths[i], NULL), "\x1f\x8b", 2) == 0);
        else
            ASSERT_FAILS(status, GILOOP_ERR_UNSUPPORTED, "htslib");
    }
    ck_assert_uint_eq(count_files(), GIL_HAVE_HTSLIB ? 3 : 0);
    giloop_table_free(table);
    giloop_loops_free(loops);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, layouts_follow_their_specs);
    tcase_add_loop_test(tests, odd_chromosome_names_stay_text, 0, 4);
    tcase_add_test(tests, a_gz_path_never_holds_plain_text);
#if GIL_HAVE_HTSLIB
    tcase_add_loop_test(tests, bgzipped_files_answer_queries, 0, 3);
    tcase_add_test(tests, no_stale_index_is_left);
    tcase_add_test(tests, a_failed_index_keeps_the_old_file);
    tcase_add_test(tests, a_name_like_a_url_is_a_file);
#endif
}
