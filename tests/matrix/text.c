/* One small map in every text format, and the ways to get each wrong. */
#include "fixtures.h"

#include "core/random.h"

#include <math.h>
#include <stdio.h>

static const gil_pixel PIXELS[] = {{0, 0, 1}, {0, 2, 2}, {1, 3, 1}};

static const struct {
    const char *format, *text, *option, *value;
} SAME[] = {
    {"Juicer dump", "0\t0\t1\n0\t20000\t2.0\n10000\t30000\t1e0\n", "chrom", "chr1"},
    {"Juicer dump", "\xef\xbb\xbfMy map\r\nx,y,counts\r\n\r\n1e+04, 3e+04, 1\r\n0,0,1\r\n20000,0,2", "chrom", "1"},
    {"Juicer dump", "0 0 1\n0 20000 2\n20000 0 2\n10000 30000 1\n30000 10000 1\n", "chrom", "chr1"},
    {"bg2",
     "chrom1 start1 end1 chrom2 start2 end2 count balanced\nchr1 0 10000 chr1 0 10000 1 0.5\n"
     "chr1 0 10000 chr1 20000 30000 2\nchr1 0 10000 chr2 0 10000 9 1\nchr1 10000 20000 chr1 30000 35000 1 1\n",
     NULL, NULL},
    {"Juicer dump", "Table 1\nSample 2 map\n0 0 1.000\n0.000 20000.000 2.000\n10000 30000 1\n", "chrom", "chr1"},
    {"bg2",
     "chrM 0 900 chrM 0 900 4\nchr1 0 10000 chr1 0 10000 1\nchr1 0 10000 chr1 20000 30000 2\n"
     "chr1 10000 20000 chr1 30000 35000 1\n",
     NULL, NULL},
    {"bg2", "1 1 10000 1 1 10000 1\n1 1 10000 1 20001 30000 2\n1 10001 20000 1 30001 40000 1\n", NULL, NULL},
    {"pairs",
     "## pairs format v1.0\n#chromsize: chr1 35000\n#chromsize: chr2 100\n#columns: readID chr1 pos1 chr2 pos2 strand1 "
     "strand2 mapq pair_type\n"
     "a#1 chr1 1 chr1 10000\nb chr1 10000 chr1 20001\nc chr1 30000 chr1 5\nd chr1 10001 chr1 35000\n"
     "e chr1 5 chr2 5\nf ! 0 ! 0\ng chr1 1 chr1 1 + + 60 DD\nh chrUn 1 chrUn 1\ni chr1 1 chr1 40001\n",
     "resolution", "10k"},
    {"pairs", ". 1 1 1 2 + -\n. 1 9 1 25000 + -\n. 1 9 1 25000 - -\n. 1 15000 1 35000 + +\n", "resolution", "10000"},
    {"validPairs",
     "a chr1 1 + chr1 2 - 300 f1 f2 42 42\nb chr1 9 + chr1 25000 -\nc chr1 25000 + chr1 9 -\n"
     "d chr1 15000 - chr1 35000 +\n",
     "resolution", "10000"},
    {"Juicer short", "0 1 1 0 16 1 9999 1 1\n16 1 0 0 0 1 20000 1 2\n0 1 10000 0 0 1 30000 1 1\n", "resolution",
     "10000"},
    {"Juicer short",
     "0 chr1 1 0 0 chr1 2 1 60 1M A 60 1M A a b\n0 chr1 1 0 0 chr1 20000 1 60 1M A 60 1M A a b\n"
     "0 chr1 1 0 0 chr1 20000 1 9 1M A 9 1M A a b\n0 chr1 10000 0 0 chr1 30000 1 1 1M A 1 1M A a b\n",
     "resolution", "10000"},
    {"dense table", "1\t0\t2\t0\t\n0\t0\t0\t1\t\n2\t0\t0\t0\t\n0\t1\t0\t0\t\n", "resolution", "10000"},
    {"dense table", ",0,1,2,3\n1,0,2,0\n0,0,0,1\n2,0,0,0\n0,1,0,0\n", "resolution", "10000"},
    {"dense table", "0,1,2,3\n1,0,2,0\n0,0,0,1\n2,0,0,0\n0,1,0,0\n", "resolution", "10000"},
    {"dense table", ",0,1,2,3\n0,1,0,2,0\n1,0,0,0,1\n2,2,0,0,0\n3,0,1,0,0\n", "resolution", "10000"},
    {"dense table", "\t0\t1\t2\t3\n0\t1\t0\t2\t0\n1\t0\t0\t0\t1\n2\t2\t0\t0\t0\n3\t0\t1\t0\t0\n", "resolution",
     "10000"},
    {"dense table", "\"V1\" \"V2\" \"V3\" \"V4\"\n\"1\" 1 0 2 0\n\"2\" 0 0 0 1\n\"3\" 2 0 0 0\n\"4\" 0 1 0 0\n",
     "resolution", "10000"},
    {"dense table", "1 0 10000 1 0 2 0\n1 10000 20000 0 0 0 1\n1 20000 30000 2 0 0 0\n1 30000 31000 0 1 0 0\n", NULL,
     NULL},
    {"dense table",
     "1 chr1 0 10000 1 0 2 0\n2 chr1 10000 20000 0 0 0 1\n3 chr1 20000 30000 2 0 0 0\n"
     "4 chr1 30000 31000 0 1 0 0\n",
     NULL, NULL},
    {"dense table",
     "chr1 0 10000 1 1 0 2 0\nchr1 10000 20000 2 0 0 0 1\nchr1 20000 30000 3 2 0 0 0\n"
     "chr1 30000 31000 4 0 1 0 0\n",
     NULL, NULL},
    {"dense table",
     "4x4\ta|g|chr1:1-10001\tb\tc\td\na|g|chr1:1-10001\t1\t0\t2\t0\nb|g|chr1:10001-20001\t0\t0\t0\t1\n"
     "c|g|chr1:20001-30001\t2\t0\t0\t0\nd|g|chr1:30001-32000\t0\t1\t0\t0\n",
     NULL, NULL},
    {"dense table",
     "HiCMatrix (directory=x)\tRegions\tchr1-0\tchr1-10000\tchr1-20000\tchr1-30000\tchr2-0\n"
     "chr1-0\tchr1-0\t1\t0\t2\t0\t7\nchr1-10000\tchr1-10000\t0\t0\t0\t1\t7\n"
     "chr1-20000\tchr1-20000\t2\t0\t0\t0\t7\nchr1-30000\tchr1-30000\t0\t1\t0\t0\t7\n"
     "chr2-0\tchr2-0\t7\t7\t7\t7\t7\n",
     NULL, NULL},
};

START_TEST(all_formats_give_the_same_pixels)
{
    set_option("chrom", "chr1");
    if (SAME[_i].option) set_option(SAME[_i].option, SAME[_i].value);
    giloop_matrix *matrix = open_map(write_text("map", SAME[_i].text));
    uint32_t chrom;
    ck_assert_str_eq(giloop_matrix_format(matrix), SAME[_i].format);
    ck_assert_uint_eq(giloop_matrix_resolution(matrix, 0), BIN_BP);
    ASSERT_OK(giloop_matrix_find_chrom(test_ctx, matrix, "chr1", &chrom));
    assert_same_pixels(matrix, chrom, PIXELS, GIL_COUNT(PIXELS));
    giloop_matrix_free(matrix);
}

START_TEST(hicpro_maps_ids_through_its_bed)
{
    set_option("bins", write_text("bins.bed", "chrM 0 900 7\nchr1 0 10000 10\nchr1 10000 20000 11\n"
                                              "chr1 20000 30000 12\nchr1 30000 30500 13\n"));
    giloop_matrix *matrix = open_map(write_text("map", "7 10 5\n10 10 1\n10 12 2\n12 10 2\n11 13 1\n13 11 1\n"));
    assert_same_pixels(matrix, 1, PIXELS, GIL_COUNT(PIXELS));
    ck_assert_int_eq(giloop_matrix_chrom_length(matrix, 1), 30500);
    giloop_matrix_free(matrix);
    ASSERT_FAILS(read_whole_map(write_text("map", "7 7 1\n8 10 1\n")), GILOOP_ERR_FORMAT, "line 2: bin 8 is not in");
    set_option("bins", write_text("bins.bed", "chr1 0 300 1\nchr1 300 1000 2\nchr1 1000 1200 3\n"));
    ASSERT_FAILS(read_whole_map(write_text("map", "1 2 1\n")), GILOOP_ERR_FORMAT, "variable size");
}

START_TEST(a_first_row_that_counts_up_stays_in_a_square_table)
{
    set_option("chrom_sizes", write_text("sizes", "chr7\t40000\n"));
    set_option("resolution", "10000");
    giloop_matrix *matrix = open_map(write_text("map", "1 2 3 4\n2 0 0 0\n3 0 0 0\n4 0 0 0\n"));
    ck_assert_str_eq(giloop_matrix_chrom_name(matrix, 0), "chr7");
    assert_same_pixels(matrix, 0, (gil_pixel[]){{0, 0, 1}, {0, 1, 2}, {0, 2, 3}, {0, 3, 4}}, 4);
    giloop_matrix_free(matrix);
}

START_TEST(a_rao_dump_has_its_vectors_beside_it)
{
    double values[4];
    set_option("chrom", "chr1");
    write_text("chr1.SQRTVCnorm", "NaN\r\n2\r\n0.5\r\n4\r\n9\r\n");
    write_text("chr1.RAWexpected", "8\n3\n");
    write_text("chr1.VCnorm", "1\n2 3\n");
    giloop_matrix *matrix = open_map(write_text("chr1.RAWobserved", SAME[0].text));
    ASSERT_OK(giloop_matrix_weights(test_ctx, matrix, 0, BIN_BP, "VC_SQRT", values));
    ck_assert(isnan(values[0]) && values[1] == 2 && values[2] == 0.5 && values[3] == 4);
    ASSERT_OK(giloop_matrix_expected(test_ctx, matrix, 0, BIN_BP, NULL, values));
    ck_assert(values[0] == 8 && values[1] == 3 && values[3] == 3);
    ASSERT_FAILS(giloop_matrix_weights(test_ctx, matrix, 0, BIN_BP, "VC", values), GILOOP_ERR_FORMAT, "line 2");
    ASSERT_FAILS(giloop_matrix_weights(test_ctx, matrix, 0, BIN_BP, "KR", values), GILOOP_ERR_IO, "chr1.KRnorm");
    giloop_matrix_free(matrix);
}

START_TEST(missing_values_mask_and_given_lengths_hold)
{
    set_option("chrom", "chr2");
    set_option("chrom_sizes", write_text("sizes", "1\t500\n2\t25000\n"));
    giloop_matrix *matrix = open_map(write_text("map", "0 0 NaN\n0 10000 NA\n10000 20000 4\n0 30000 1\n"));
    assert_same_pixels(matrix, 1, (gil_pixel[]){{0, 0, NAN}, {0, 1, NAN}, {1, 2, 4}}, 3);
    uint64_t pixels, past_end;
    double sum;
    ASSERT_OK(giloop_matrix_totals(test_ctx, matrix, 1, BIN_BP, &pixels, &sum, &past_end));
    ck_assert(pixels == 1 && sum == 4 && past_end == 1 && gil_matrix_lengths_are_exact(matrix));
    giloop_matrix_free(matrix);
    ASSERT_FAILS(read_whole_map(write_text("map", ". X 1 X 2 + -\n")), GILOOP_ERR_MISMATCH, "none of the chromosomes");
}

static const struct {
    const char *text, *chrom, *cause;
    giloop_status status;
} BAD[] = {
    {"", "1", "holds no contacts", GILOOP_ERR_FORMAT},
    {"<html>\n<body>Not found</body>\n", "1", "no contact map in a known format", GILOOP_ERR_FORMAT},
    {"0 5000 1\n", NULL, "set the option chrom", GILOOP_ERR_ARGUMENT},
    {"0 0 1\n", "1", "set the option resolution", GILOOP_ERR_ARGUMENT},
    {"1 2 1\n2 2 1\n", "1", "set the option bins", GILOOP_ERR_FORMAT},
    {"0 0\n0 5000 1\n", "1", "line 1: these 2 columns are no header", GILOOP_ERR_FORMAT},
    {"0 5000 1\n5000 5000\n", "1", "line 2: there are 2 columns", GILOOP_ERR_FORMAT},
    {"0 5000 1\n0 -5000 1\n", "1", "line 2: \"-5000\" in column 2 is no position", GILOOP_ERR_FORMAT},
    {"0 5000 1\n0\t0\t1,5\n", "1", "\"1,5\" in column 3 is no number", GILOOP_ERR_FORMAT},
    {"0 5000 1\n0 5000 2\n", "1", "lists a pixel twice", GILOOP_ERR_FORMAT},
    {"0 5000 1\n0 5000000000000000 1\n", "1", "line 2: position 5000000000000000 is past the limit", GILOOP_ERR_LIMIT},
    {"0 5000 1\n0 100000000000 1\n", "1", "has no contact from 1 to 2 Gb", GILOOP_ERR_FORMAT},
    {"0 0 1\n0 10.000 1\n", "1", "line 2: \"10.000\" in column 2 is no position; save numbers without",
     GILOOP_ERR_FORMAT},
    {"r\tchr1\t1,500\tchr1\t2,500\t+\t-\n", NULL, "without thousands separators", GILOOP_ERR_FORMAT},
    {"x y n\n? 0 2\n0 5000 1\n", "1", "line 2: this is no header, and no sound row as line 3 is", GILOOP_ERR_FORMAT},
    {"a chr1 ? chr1 9 + -\nb chr1 5 chr1 9 + -\n", NULL, "line 1: this is no header", GILOOP_ERR_FORMAT},
    {"a 0 10 a ? 10 1\na 10 20 a 10 20 1\n", NULL, "line 1: this is no header", GILOOP_ERR_FORMAT},
    {"0 chr1 ? 0 16 chr1 9 1\n0 chr1 5 0 16 chr1 9 1\n", NULL, "line 1: this is no header", GILOOP_ERR_FORMAT},
    {"a 0 10 a 0 10 1\na 10 30 a 10 30 1\n", NULL, "line 2: the bins are of variable size", GILOOP_ERR_FORMAT},
    {"1 2 3 4\n1 2 3 4\n1 2 3 4\n1 2 3 4\n", "1", "set the option resolution", GILOOP_ERR_ARGUMENT},
    {"1 2 3 4\n1 2 3 4\n1 2 3 4\n", "1", "3 rows and 4 columns", GILOOP_ERR_FORMAT},
    {"1 2 3 4 5 6\n", "1", "no square table", GILOOP_ERR_FORMAT},
    {". 1 1 1 2 + -\n. 1 1\n", NULL, "line 2: there are 3 columns", GILOOP_ERR_FORMAT},
};

START_TEST(bad_files_name_their_fault)
{
    set_option("chrom", BAD[_i].chrom);
    ASSERT_FAILS(read_whole_map(write_text("map", BAD[_i].text)), BAD[_i].status, BAD[_i].cause);
}

START_TEST(a_dump_cannot_be_made_finer_and_a_missing_file_is_named)
{
    gil_pixel items[40];
    for (uint32_t i = 0; i < GIL_COUNT(items); i++) items[i] = (gil_pixel){i, 2 * i, 1};
    const char *path = write_dump("map", &(gil_pixels){items, GIL_COUNT(items), 0});
    set_option("chrom", "chr1");
    set_option("resolution", "5000");
    ASSERT_FAILS(read_whole_map(path), GILOOP_ERR_MISMATCH, "it stores 10000 bp");
    ASSERT_FAILS(read_whole_map(scratch_path("map::/group")), GILOOP_ERR_FORMAT, "no cooler file");
    ASSERT_FAILS(read_whole_map(scratch_path("absent")), GILOOP_ERR_IO, "absent: No such file");
}

/* The first 100,000 rows lie on every sixth bin, and the next on every third. Positions are the bins' middles. */
START_TEST(a_dump_that_shows_its_bin_size_late_is_read_whole)
{
    enum { COUNT = 200002 };
    static gil_pixel wanted[COUNT];
    static char text[32 * COUNT];
    char *to = text;
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t gap = i < COUNT / 2 ? 6 : i + 1 < COUNT ? 3 : 1, row = i / 50 * 6;
        wanted[i] = (gil_pixel){row, row + i % 50 * 6 + gap, i % 7 + 1};
        to += sprintf(to, "%u\t%u\t%g\n", row * BIN_BP + 5000, wanted[i].column * BIN_BP + 5000, wanted[i].value);
    }
    set_option("chrom", "chr1");
    giloop_matrix *matrix = open_map(write_text("map", text));
    ck_assert_uint_eq(giloop_matrix_resolution(matrix, 0), BIN_BP);
    assert_same_pixels(matrix, 0, wanted, COUNT);
    giloop_matrix_free(matrix);
}

START_TEST(the_first_fault_of_a_long_file_is_the_one_named)
{
    enum { COUNT = 200000 };
    static char text[32 * COUNT];
    char *to = text;
    for (uint32_t line = 1; line <= COUNT; line++)
        to += sprintf(to, "r chr1 %u chr1 %s + -\r\n", line, line >= 123456 && line % 4 == 0 ? "?" : "77");
    ASSERT_FAILS(read_whole_map(write_text("map", text)), GILOOP_ERR_FORMAT, "line 123456: \"?\" in column 5");
}

/* Rows ascend, are shuffled, or ascend but for a few; in bins that take one pass of the sort, or two. */
START_TEST(long_lists_in_any_order_add_up_as_a_dense_square_does)
{
    enum { SIDE = 500, COUNT = 300000 };
    static double square[SIDE][SIDE];
    static gil_pixel given[COUNT], wanted[SIDE * SIDE];
    const uint32_t stride = _i < 3 ? 1 : 1000;
    gil_random random = {1};
    memset(square, 0, sizeof square);
    for (uint32_t i = 0; i < COUNT; i++) {
        const bool is_astray = _i % 3 == 1 || (_i % 3 == 2 && i % 100000 == 99999);
        const uint32_t row = is_astray ? (uint32_t)gil_random_below(&random, SIDE) : i / (COUNT / SIDE);
        const uint32_t column = (uint32_t)gil_random_below(&random, SIDE);
        given[i] = (gil_pixel){row * stride, column * stride, 1 + gil_random_uniform(&random)};
        square[row][column] += given[i].value;
    }
    size_t count = 0;
    for (uint32_t row = 0; row < SIDE; row++)
        for (uint32_t column = row; column < SIDE; column++) {
            const double value = square[row][column] + (row == column ? 0 : square[column][row]);
            if (value > 0) wanted[count++] = (gil_pixel){row * stride, column * stride, value};
        }
    giloop_matrix *matrix = map_of(SIDE * stride, given, COUNT);
    assert_same_pixels(matrix, 0, wanted, count);
    giloop_matrix_free(matrix);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, all_formats_give_the_same_pixels, 0, GIL_COUNT(SAME));
    tcase_add_loop_test(tests, long_lists_in_any_order_add_up_as_a_dense_square_does, 0, 6);
    tcase_add_test(tests, a_dump_that_shows_its_bin_size_late_is_read_whole);
    tcase_add_test(tests, the_first_fault_of_a_long_file_is_the_one_named);
    tcase_add_test(tests, hicpro_maps_ids_through_its_bed);
    tcase_add_test(tests, a_first_row_that_counts_up_stays_in_a_square_table);
    tcase_add_test(tests, a_rao_dump_has_its_vectors_beside_it);
    tcase_add_test(tests, missing_values_mask_and_given_lengths_hold);
    tcase_add_loop_test(tests, bad_files_name_their_fault, 0, GIL_COUNT(BAD));
    tcase_add_test(tests, a_dump_cannot_be_made_finer_and_a_missing_file_is_named);
}
