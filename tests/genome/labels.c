#include "genome/labels.h"
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define ANCHORS "chr1\t100\t200\tchr1\t1000\t1101"
#define LATER_ANCHORS "chr1\t300\t400\tchr1\t5000\t6000"
#define NAMES "chrom1\tstart1\tend1\tchrom2\tstart2\tend2"

static giloop_status read_text(const char *text, giloop_labels **labels)
{
    return giloop_labels_read(test_ctx, write_text("loops", text), test_opts, labels);
}

static void assert_first_score(const char *text, double wanted)
{
    giloop_labels *labels;
    ASSERT_OK(read_text(text, &labels));
    const gil_pair first = labels->pairs[0];
    ck_assert_msg(first.left == 150 && first.right == 1050, "%s", text);
    ck_assert_msg(isnan(wanted) ? isnan(first.score) : first.score == wanted, "%g from %s", first.score, text);
    giloop_labels_free(labels);
}

START_TEST(each_dialect_gives_its_score)
{
    assert_first_score(ANCHORS, NAN);
    assert_first_score(ANCHORS "\t27", 27);
    assert_first_score(ANCHORS "\tloop", NAN);
    assert_first_score(ANCHORS "\tloop 1\t0.5\t+\t-", 0.5);
    assert_first_score(ANCHORS "\t\t0.5", 0.5);
    assert_first_score(ANCHORS "\t0.98\t31.5\n" LATER_ANCHORS "\t1\t7", 0.98);
    assert_first_score(ANCHORS "\t1\t31.5\n" LATER_ANCHORS "\t2\t7", 31.5);
    assert_first_score(
        "#chr1\tx1\tx2\tchr2\ty1\ty2\tname\tscore\tstrand1\tstrand2\tcolor\n" ANCHORS "\t.\t0.7\t.\t.\t0,0,9", 0.7);
    assert_first_score("BIN1_CHR BIN1_START BIN1_END BIN2_CHROMOSOME BIN2_START BIN2_END FDR DETECTION_SCALE\n" ANCHORS
                       "\t0.01\t2",
                       -0.01);
    assert_first_score(
        NAMES "\tbin1\tbin2\tkernel_id\titeration\tscore\tpvalue\tqvalue\n" ANCHORS "\t1\t2\t0\t0\t0.4\t0.1\t0.2", 0.4);
    assert_first_score("#" NAMES "\tname\tscore\tfdrDonut\n# juicer_tools version 2\n" ANCHORS "\t.\t.\t0.02", -0.02);
    assert_first_score(ANCHORS "\t0,255,255\t9\t1\t2\t3\t4\t0.1\t0.2\t0.3\t0.4\t1\t150\t1050\t0", -0.2);
    assert_first_score("chr1 100 1101 a 500 0.5 . 0 chr1 1000 1101 b . chr1 100 200 c .", 0.5);
}
END_TEST

/* One name that is no probability, far down, makes the file plain BEDPE. */
START_TEST(a_long_file_is_read_as_one)
{
    enum { CHROMS = 7, EACH = 9000, COUNT = CHROMS * EACH };
    static char text[64 * COUNT];
    char *to = text;
    for (int i = 0; i < COUNT; i++) {
        const int chrom = i % CHROMS, start = i / CHROMS * 2;
        const double name = _i && i == COUNT - 5000 ? 2 : i / 65536.0;
        to += sprintf(to, "%s%d %d %d chr%d 20000 20000 %.16g %d\n", i < 100 ? "chr" : "", chrom, start, start, chrom,
                      name, i);
        if (i % 1000 == 0) to = stpcpy(to, "# a remark\nchrX 1 2 chrY 3 4 0.5 1\n");
    }
    giloop_labels *labels;
    ASSERT_OK(read_text(text, &labels));
    ck_assert(labels->count == COUNT && labels->chroms.count == CHROMS);
    ck_assert_str_eq(labels->chroms.items[CHROMS - 1].name, "chr6");
    for (int k = 0; k < COUNT; k++) {
        const gil_pair pair = labels->pairs[k];
        const int i = k % EACH * CHROMS + k / EACH;
        if ((int)pair.chrom != k / EACH || pair.left != k % EACH * 2 || pair.score != (_i ? i : i / 65536.0))
            ck_abort_msg("loop %d is wrong", k);
    }
    giloop_labels_free(labels);
}
END_TEST

START_TEST(longrange_lists_each_loop_once)
{
    giloop_labels *labels;
    const char *text = "chr1\t100\t200\tchr1:1000-1101,55\nchr1\t300\t400\tchr2:5-9,1\t2\t.\n"
                       "chr1\t1000\t1101\tchr1:100-200,55\nchr1\t5000\t6000\t1:300-400,2.5\n";
    assert_first_score(text, 55);
    ASSERT_OK(read_text(text, &labels));
    ck_assert(labels->count == 2 && labels->pairs[1].left == 350 && labels->pairs[1].score == 2.5);
    giloop_labels_free(labels);
    ASSERT_FAILS(read_text("1 1 2 1:5-6,1\n1 1 2 1:5,1\n", &labels), GILOOP_ERR_FORMAT,
                 "line 2: column 4 has \"1:5,1\"");
}
END_TEST

START_TEST(a_header_puts_the_columns_in_their_places)
{
    assert_first_score("fdr,chr1,chr2,x1,x2,y1,y2\n0.5,chr1,chr1,100,200,1000,1101", -0.5);
    assert_first_score(",chrom1,start1,end1,chrom2,start2,end2\n0,1,100,200,1,1000,1101", NAN);
    assert_first_score(NAMES "\tscore\n1\t" ANCHORS "\t0.5", 0.5);
    set_option("score_column", "1");
    assert_first_score("n\t" NAMES "\n7\t" ANCHORS, 7);
}
END_TEST

START_TEST(the_first_row_does_not_hide_the_score)
{
    const char *texts[] = {NAMES "\tname\tprob\n" LATER_ANCHORS "\ta\tNA\n" ANCHORS "\tb\t0.5",
                           LATER_ANCHORS "\ta\tn/a\n" ANCHORS "\tb\t0.5", LATER_ANCHORS "\tNA\n" ANCHORS "\t0.5"};
    for (size_t i = 0; i < GIL_COUNT(texts); i++) assert_first_score(texts[i], 0.5);
    giloop_labels *labels;
    ASSERT_FAILS(read_text(ANCHORS "\ta\t#DIV/0!\n" ANCHORS "\tb\t0.5", &labels), GILOOP_ERR_FORMAT,
                 "on line 1 it has no number");
    ASSERT_FAILS(read_text(NAMES "\tfdr\n" ANCHORS "\tlow", &labels), GILOOP_ERR_FORMAT,
                 "line 2: the score in column 7");
}
END_TEST

START_TEST(options_override_the_score)
{
    const char *text = NAMES "\tscore\tp-value\n" ANCHORS "\t3\t0.25\t9";
    set_option("score_column", "8");
    assert_first_score(text, -0.25);
    set_option("lower_is_better", "0");
    assert_first_score(text, 0.25);
    set_option("score_column", "9");
    set_option("lower_is_better", "1");
    assert_first_score(text, -9);
    giloop_labels *labels;
    ASSERT_FAILS(read_text(ANCHORS, &labels), GILOOP_ERR_FORMAT, "score_column is 9, but the row has 6 columns");
}
END_TEST

START_TEST(rows_are_put_in_order_and_trans_rows_dropped)
{
    giloop_labels *labels;
    ASSERT_OK(read_text("2 50 50 2 9 9\n1 1 1 2 5 5\n1 7 7 1 8 8\nchr2 3 3 2 4 4\n", &labels));
    size_t count;
    const gil_pair *pairs = gil_labels_on(labels, "chr2", &count);
    ck_assert_uint_eq(giloop_labels_count(labels), 3);
    ck_assert(count == 2 && pairs[0].left == 3 && pairs[1].left == 9 && pairs[1].right == 50);
    gil_labels_on(labels, "chr3", &count);
    ck_assert_uint_eq(count, 0);
    giloop_labels_free(labels);
}
END_TEST

START_TEST(malformed_rows_are_named)
{
    giloop_labels *labels;
    ASSERT_FAILS(read_text(ANCHORS "\nchr1\t5\t6\tchr1\t7", &labels), GILOOP_ERR_FORMAT, "line 2: this is not a row");
    ASSERT_FAILS(read_text(ANCHORS "\t1\n" ANCHORS "\thigh", &labels), GILOOP_ERR_FORMAT,
                 "line 2: the score in column 7");
    ASSERT_FAILS(read_text(ANCHORS "\t.\t0,95", &labels), GILOOP_ERR_FORMAT, "\"0,95\"");
    ASSERT_FAILS(read_text("chr1\t5\t6\tCTCF\t7\t+", &labels), GILOOP_ERR_FORMAT, "column 6 has \"+\"");
    ck_assert_ptr_null(labels);
}
END_TEST

START_TEST(arrays_go_in_and_come_back_sorted)
{
    const char *names[] = {"chrA", "chrB"};
    uint32_t chrom[] = {1, 0, 1};
    int64_t left[] = {90, 5, 1}, right[] = {20, 6, 2};
    double score[] = {0.1, 0.2, 0.3};
    giloop_labels *labels;
    ASSERT_FAILS(giloop_labels_from_arrays(test_ctx, 1, names, 3, chrom, left, right, NULL, &labels),
                 GILOOP_ERR_ARGUMENT, "row 0 is on chromosome 1");
    ASSERT_FAILS(giloop_labels_from_arrays(test_ctx, 2, names, 3, chrom, NULL, right, NULL, &labels),
                 GILOOP_ERR_ARGUMENT, "left is NULL");
    ASSERT_OK(giloop_labels_from_arrays(test_ctx, 2, names, 3, chrom, left, right, score, &labels));
    giloop_labels_arrays(labels, chrom, left, right, score);
    ck_assert_str_eq(giloop_labels_chrom_name(labels, chrom[1]), "chrB");
    ck_assert(left[0] == 1 && left[1] == 20 && right[1] == 90 && score[1] == 0.1 && score[2] == 0.2);
    ck_assert_ptr_null(giloop_labels_chrom_name(labels, 2));
    giloop_labels_free(labels);
}
END_TEST

START_TEST(real_lists_are_read)
{
    const struct {
        const char *path;
        uint64_t count;
        double first_score;
    } files[] = {{"formats/files/bedpe/hiccups_24col.bedpe", 5, -2.46e-09},
                 {"formats/files/bedpe/hiccups_20col_padded.tsv", 2, -2.2190811e-9},
                 {"formats/files/bedpe/chiapet_clusters_7col.txt", 30, 5},
                 {"formats/files/bedpe/ucsc_interact.txt", 4, 0.624}};
    for (size_t i = 0; i < GIL_COUNT(files); i++) {
        giloop_labels *labels;
        ASSERT_OK(giloop_labels_read(test_ctx, shared_path(files[i].path), NULL, &labels));
        ck_assert_uint_eq(labels->count, files[i].count);
        ck_assert_double_eq(labels->pairs[0].score, files[i].first_score);
        giloop_labels_free(labels);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_dialect_gives_its_score);
    tcase_add_loop_test(tests, a_long_file_is_read_as_one, 0, 2);
    tcase_add_test(tests, longrange_lists_each_loop_once);
    tcase_add_test(tests, a_header_puts_the_columns_in_their_places);
    tcase_add_test(tests, the_first_row_does_not_hide_the_score);
    tcase_add_test(tests, options_override_the_score);
    tcase_add_test(tests, rows_are_put_in_order_and_trans_rows_dropped);
    tcase_add_test(tests, malformed_rows_are_named);
    tcase_add_test(tests, arrays_go_in_and_come_back_sorted);
    if (!have_shared_data()) return;
    tcase_add_test(tests, real_lists_are_read);
}
