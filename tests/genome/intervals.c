#include "genome/intervals.h"
#include "core/random.h"
#include "core/sort.h"
#include "support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_SIZE = 256 };
typedef giloop_status (*intervals_fn)(giloop_context *, const char *, gil_intervals *);

/* Writes the intervals as "name:start-end ". */
static giloop_status list(intervals_fn make, const char *source, char text[TEXT_SIZE])
{
    gil_intervals intervals = {0};
    const giloop_status status = make(test_ctx, source, &intervals);
    *text = '\0';
    for (uint32_t chrom = 0; status == GILOOP_OK && chrom < intervals.chroms.count; chrom++) {
        size_t count;
        const char *name = intervals.chroms.items[chrom].name;
        const gil_interval *on = gil_intervals_on(&intervals, name, &count);
        for (size_t i = 0; i < count; i++)
            text += sprintf(text, "%s:%" PRId64 "-%" PRId64 " ", name, on[i].start, on[i].end);
    }
    gil_intervals_free(&intervals);
    return status;
}

START_TEST(titles_and_headers_are_passed_over)
{
    const char *tops[] = {"", "chrom\tstart\tend\n", "# made today\n#chr\tx1\tx2\n",
                          "Table 1: gaps of 2024\n\nV1,V2,V3\n", "track name=\"a b\"\nbrowser position chr1:1-9\n"};
    for (size_t i = 0; i < GIL_COUNT(tops); i++) {
        char file[TEXT_SIZE], text[TEXT_SIZE];
        snprintf(file, sizeof file, "%schr2\t50\t60\tx y\nchr1\t1e+03\t2000\n\n2\t5\t9\n", tops[i]);
        ASSERT_OK(list(gil_intervals_read, write_text("a.bed", file), text));
        ck_assert_str_eq(text, "chr2:5-9 chr2:50-60 chr1:1000-2000 ");
    }
}
END_TEST

START_TEST(a_header_puts_the_columns_in_their_places)
{
    const char *files[] = {"end;start;chrom\n900;100;2\n",
                           ",chrom,start,end\n0,2,100,900\n",
                           "\"chr\" \"start\" \"end\"\n\"1\" 2 100 900\n",
                           "\tchrom\tstart\tend\n0\t2\t100\t900\n",
                           "#bin\tchrom\tchromStart\tchromEnd\n585\t2\t100\t900\n",
                           "chr\tfrom.id\tfrom.coord\tto.id\tto.coord\ttag\n2\t3\t100\t7\t900\tdomain\n",
                           "# columns: chrom start end\n2 100 900 1000\nTOTAL 100 900\n",
                           "chrom start end\n2 100 900 1000\n"};
    char text[TEXT_SIZE];
    for (size_t i = 0; i < GIL_COUNT(files); i++) {
        ASSERT_OK(list(gil_intervals_read, write_text("a.bed", files[i]), text));
        ck_assert_msg(strcmp(text, "2:100-900 ") == 0, "%s from %s", text, files[i]);
    }
}
END_TEST

START_TEST(concatenated_and_empty_files_are_read)
{
    char text[TEXT_SIZE];
    ASSERT_OK(list(gil_intervals_read, write_text("a.bed", "chr start end\nX 1 2\nchr start end\nX 3 4\n"), text));
    ck_assert_str_eq(text, "X:1-2 X:3-4 ");
    ASSERT_OK(list(gil_intervals_read, write_text("a.bed", "chr start end\n"), text));
    ck_assert_str_eq(text, "");
}
END_TEST

START_TEST(malformed_rows_are_named)
{
    const char *cases[][2] = {{"X 1 2\nX 3\n", "line 2: this is not a row of chrom, start, end"},
                              {"X 3 1,000\n", "line 1: column 3 has \"1,000\""},
                              {"X 1 2x\nX 3 4\n", "line 1: this is not a row"},
                              {"X 1.000 2.000\n", "without thousands separators"},
                              {"chr1 ? ?\nchr1 3 4\n", "line 1: this is not a row"},
                              {"X -1 2\n", "line 1: column 2"},
                              {"X 9 2\n", "start 9 lies after end 2"},
                              {"# a remark\nsome other\nkind of file\n", "line 2: this is not a row"}};
    char text[TEXT_SIZE];
    for (size_t i = 0; i < GIL_COUNT(cases); i++)
        ASSERT_FAILS(list(gil_intervals_read, write_text("a.bed", cases[i][0]), text), GILOOP_ERR_FORMAT, cases[i][1]);
}
END_TEST

START_TEST(regions_are_parsed)
{
    const char *cases[][2] = {
        {"", ""},
        {"chr2:1,000,000-2,000,000,chr3:30M-35.5Mb", "chr2:1000000-2000000 chr3:30000000-35500000 "},
        {"HLA-A*01:01:01:02N,HLA-B*07:02:1,000-2,000", "HLA-A*01:01:01:02N:0-1099511627776 HLA-B*07:02:1000-2000 "},
        {"1:1-5,000,200:3-4, X ", "1:1-5000 200:3-4 X:0-1099511627776 "}};
    const char *bad[] = {"chr1:5",     "chr1:9-5", ":1-2",       "chr1:a-b",
                         "chr1:1-2-3", "chr1:-5",  "chr1:1.5-7", "chr1:1-1e30"};
    char text[TEXT_SIZE];
    for (size_t i = 0; i < GIL_COUNT(cases); i++) {
        ASSERT_OK(list(gil_intervals_parse, cases[i][0], text));
        ck_assert_str_eq(text, cases[i][1]);
    }
    for (size_t i = 0; i < GIL_COUNT(bad); i++)
        ASSERT_FAILS(list(gil_intervals_parse, bad[i], text), GILOOP_ERR_ARGUMENT, bad[i]);
}
END_TEST

START_TEST(sizes_are_read_and_found_by_any_spelling)
{
    gil_chroms chroms = {0};
    uint32_t index;
    ASSERT_OK(gil_chroms_read(test_ctx, write_text("sizes", "Table 1 sizes\nname,size\nchr1,5000000000\nMT,16569\n"),
                              &chroms));
    ASSERT_OK(gil_chroms_read(test_ctx, write_text("fai", "2L\t700\t4\t60\t61\n"), &chroms));
    ck_assert_int_eq(chroms.items[0].length, 5000000000);
    ck_assert_int_eq(gil_chroms_find(&chroms, "1"), 0);
    ck_assert_int_eq(gil_chroms_find(&chroms, "chrM"), 1);
    ck_assert_int_eq(gil_chroms_find(&chroms, "chr2L"), 2);
    ASSERT_FAILS(gil_chroms_require(test_ctx, &chroms, "2", "the map", &index), GILOOP_ERR_MISMATCH,
                 "it has chr1, MT, 2L");
    ASSERT_FAILS(gil_chroms_read(test_ctx, write_text("twice", "\nMT 5\n"), &chroms), GILOOP_ERR_FORMAT,
                 "line 2: chromosome MT is listed twice");
    ASSERT_FAILS(gil_chroms_read(test_ctx, write_text("bed", "Y 0 5\n"), &chroms), GILOOP_ERR_FORMAT,
                 "length in column 2 is 0");
    ASSERT_FAILS(gil_chroms_read(test_ctx, write_text("empty", ""), &chroms), GILOOP_ERR_FORMAT, "lists no chromosome");
    gil_chroms_free(&chroms);
}
END_TEST

static int compare_numbers(const void *a, const void *b)
{
    return GIL_ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

START_TEST(sorting_agrees_with_qsort)
{
    static uint32_t ours[170001], theirs[GIL_COUNT(ours)];
    const size_t counts[] = {0, 1, 100, 32769, 70000, GIL_COUNT(ours)};
    gil_random random = gil_random_stream(1, 0);
    for (size_t c = 0; c < GIL_COUNT(counts); c++) {
        for (size_t i = 0; i < counts[c]; i++) ours[i] = theirs[i] = (uint32_t)gil_random_below(&random, 50000);
        ASSERT_OK(gil_sort(test_ctx, ours, counts[c], sizeof *ours, compare_numbers));
        qsort(theirs, counts[c], sizeof *theirs, compare_numbers);
        ck_assert(memcmp(ours, theirs, sizeof ours) == 0);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, titles_and_headers_are_passed_over);
    tcase_add_test(tests, a_header_puts_the_columns_in_their_places);
    tcase_add_test(tests, concatenated_and_empty_files_are_read);
    tcase_add_test(tests, malformed_rows_are_named);
    tcase_add_test(tests, regions_are_parsed);
    tcase_add_test(tests, sizes_are_read_and_found_by_any_spelling);
    tcase_add_test(tests, sorting_agrees_with_qsort);
}
