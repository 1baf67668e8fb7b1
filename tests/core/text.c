#include "io/text.h"
#include "core/numerals.h"
#include "core/random.h"
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* Reads the file to its end, and writes its rows as "a|b;c;". */
static giloop_status read_rows(const char *path, bool is_annotation, char *rows)
{
    gil_text text;
    giloop_status status = gil_text_open(test_ctx, path, &text);
    text.is_annotation = is_annotation;
    while (status == GILOOP_OK && (status = gil_text_row(test_ctx, &text)) == GILOOP_OK && text.field_count)
        for (size_t i = 0; rows && i < text.field_count; i++)
            rows = stpcpy(stpcpy(rows, text.fields[i]), i + 1 < text.field_count ? "|" : ";");
    gil_text_close(&text);
    return status;
}

static void assert_rows(const char *path, bool is_annotation, const char *wanted)
{
    char rows[256] = "";
    ASSERT_OK(read_rows(path, is_annotation, rows));
    ck_assert_str_eq(rows, wanted);
}

static const char *append_gzip_member(const char *text)
{
    const char *path = scratch_path("text.gz");
    gzFile file = gzopen(path, "ab");
    ck_assert_int_gt(gzputs(file, text), 0);
    ck_assert_int_eq(gzclose(file), Z_OK);
    return path;
}

START_TEST(every_way_of_saving_gives_the_same_rows)
{
    const char *saved[] = {"a\t1\nb\t2\n",       "a\t1\r\nb\t2\r\n",    "a\t1\rb\t2",         "\ufeffa 1\nb 2",
                           "a,1,,\n,,,\nb, 2\n", "a;1\n\n \t\nb ; 2\n", "\"a\",\"1\"\nb,2\n", "  a   1 \nb \t 2\t\n"};
    for (size_t i = 0; i < 2 * GIL_COUNT(saved); i++) assert_rows(write_text("rows", saved[i / 2]), i % 2, "a|1;b|2;");
    assert_rows(write_text("rows", ""), false, "");
    assert_rows(write_text("rows", "chr1 5 0,0,255\n"), false, "chr1|5|0,0,255;");
}
END_TEST

START_TEST(annotation_keeps_comments_spaces_and_empty_cells)
{
    const char *path = write_text("rows", "#x\ty\na\tb c\t\td\n");
    assert_rows(path, false, "a|b|c|d;");
    assert_rows(path, true, "#x|y;a|b c||d;");
}
END_TEST

/* Some CRLF of these must straddle a refill. */
START_TEST(lines_are_counted_across_refills)
{
    enum { LINES = 300000 };
    static char bytes[3 * LINES];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = "x\r\n"[i % 3];
    gil_text text;
    ASSERT_OK(gil_text_open(test_ctx, write_bytes("lines", bytes, sizeof bytes), &text));
    size_t whole = 0;
    for (char *line; gil_text_line(test_ctx, &text, &line) == GILOOP_OK && line;) whole += strcmp(line, "x") == 0;
    ck_assert_uint_eq(whole, LINES);
    ck_assert_uint_eq(text.line_number, LINES);
    gil_text_close(&text);
}
END_TEST

static uint64_t mix_rows(gil_text *text, uint64_t most, uint64_t mix)
{
    for (uint64_t row = 0; row < most && gil_text_row(test_ctx, text) == GILOOP_OK && text->field_count; row++)
        mix = mix * 31 + text->line_number * 8 + strlen(text->fields[0]) + text->field_count * 1000003;
    return mix;
}

/* Slicing starts after a few rows. Some files have one kind of line end, and some all three, and empty lines. */
START_TEST(slices_give_the_rows_and_line_numbers_of_the_whole)
{
    static const char *const PARTS[] = {"\n", "\r\n", "\r", "a", "bc", "\t", "d\t", "#"};
    static char bytes[1 << 21];
    gil_random random = {(uint64_t)_i};
    for (char *to = bytes; to < bytes + sizeof bytes - 3;) {
        const uint64_t part = gil_random_below(&random, GIL_COUNT(PARTS));
        to = stpcpy(to, PARTS[part < 3 && _i < 3 ? (uint64_t)_i : part]);
    }
    const char *path = write_text("lines", bytes);
    gil_text whole, sliced, slice = {0};
    ASSERT_OK(gil_text_open(test_ctx, path, &whole));
    ASSERT_OK(gil_text_open(test_ctx, path, &sliced));
    uint64_t mix = mix_rows(&sliced, (uint64_t)_i, 0), slices = 0;
    for (bool is_over = false; !is_over; slices++) {
        ASSERT_OK(gil_text_slice(test_ctx, &sliced, &slice, &is_over));
        mix = mix_rows(&slice, UINT64_MAX, mix);
    }
    ck_assert_uint_eq(mix, mix_rows(&whole, UINT64_MAX, 0));
    ck_assert_uint_gt(slices, 4);
    gil_text_close(&whole);
    gil_text_close(&sliced);
    gil_text_close(&slice);
}
END_TEST

START_TEST(gzip_members_join_and_every_truncation_is_refused)
{
    size_t size;
    const char *bytes = read_file(append_gzip_member("a 1\nb"), &size);
    assert_rows(append_gzip_member("b 2\n"), false, "a|1;bb|2;");
    for (size_t kept = 2; kept < size; kept++)
        ASSERT_FAILS(read_rows(write_bytes("cut.gz", bytes, kept), false, NULL), GILOOP_ERR_FORMAT, "truncated");
}
END_TEST

/* A blank before each line changes no row, and keeps it from being taken in one pass. */
START_TEST(plain_rows_split_as_padded_ones_do)
{
    static const char *const PARTS[] = {"a", "12", "chr1_random", "\xc3\xa9", "\t", "\t", "\t",
                                        " ", ",",  ";",           "\"",       "#",  "!"};
    static char plain[1 << 18], padded[1 << 18], rows[2][1 << 19];
    gil_random random = {1};
    for (char *to = plain, *also = padded; also < padded + sizeof padded / 2;) {
        also = stpcpy(also, " ");
        for (uint64_t left = gil_random_below(&random, 7) + 1; left--;) {
            const char *part =
                left ? PARTS[gil_random_below(&random, GIL_COUNT(PARTS))] : &"\r\n"[gil_random_below(&random, 2)];
            to = stpcpy(to, part);
            also = stpcpy(also, part);
        }
    }
    for (int is_annotation = 0; is_annotation < 2; is_annotation++) {
        ASSERT_OK(read_rows(write_text("plain", plain), is_annotation, rows[0]));
        ASSERT_OK(read_rows(write_text("padded", padded), is_annotation, rows[1]));
        ck_assert(strcmp(rows[0], rows[1]) == 0);
    }
}
END_TEST

/* zlib writes the member, with room for BGZF's field, which gives its size. */
static size_t put_bgzf_block(uint8_t *to, char *text, unsigned size)
{
    gz_header header = {.extra = (uint8_t[]){'B', 'C', 2, 0, 0, 0}, .extra_len = 6};
    z_stream stream = {.next_in = (uint8_t *)text, .avail_in = size, .next_out = to, .avail_out = 1 << 16};
    ck_assert(deflateInit2(&stream, 1, Z_DEFLATED, 31, 8, 0) == Z_OK && deflateSetHeader(&stream, &header) == Z_OK);
    ck_assert(deflate(&stream, Z_FINISH) == Z_STREAM_END && deflateEnd(&stream) == Z_OK);
    to[16] = (uint8_t)(stream.total_out - 1);
    to[17] = (uint8_t)((stream.total_out - 1) >> 8);
    return stream.total_out;
}

START_TEST(bgzf_gives_its_text_and_damage_is_refused)
{
    enum { BLOCKS = 100, BLOCK = 777 };
    static char text[2 * BLOCKS * BLOCK], rows[2][sizeof text];
    static uint8_t packed[sizeof text];
    size_t size = 0, length = 0;
    for (int row = 0; length < (size_t)BLOCKS * BLOCK; row++)
        length += (size_t)sprintf(text + length, "chr1\t%d\n", row);
    for (size_t first = 0; first < length; first += BLOCK) {
        size += put_bgzf_block(packed + size, text + first, (unsigned)GIL_MIN(length - first, (size_t)BLOCK));
        if (first == (size_t)BLOCK * 70)
            size += put_bgzf_block(packed + size, text, 0); /* As where files were joined. */
    }
    ASSERT_FAILS(read_rows(write_bytes("cut.gz", packed, size), false, NULL), GILOOP_ERR_FORMAT, "end-of-file block");
    size += put_bgzf_block(packed + size, text, 0);
    ASSERT_OK(read_rows(write_text("plain", text), false, rows[0]));
    for (size_t padding = 0; padding <= 40; padding += 40) {
        ASSERT_OK(read_rows(write_bytes("text.gz", packed, size + 40 - padding), false, rows[1]));
        ck_assert(strcmp(rows[0], rows[1]) == 0);
    }
    ASSERT_OK(read_rows(append_gzip_member("last 1\n"), false, rows[1]));
    ck_assert_str_eq(rows[1] + strlen(rows[0]), "last|1;");

    ASSERT_FAILS(read_rows(write_bytes("cut.gz", packed, size - 1), false, NULL), GILOOP_ERR_FORMAT, "truncated");
    packed[put_bgzf_block(packed, text, BLOCK) - 8] ^= 1;
    ASSERT_FAILS(read_rows(write_bytes("bad.gz", packed, size), false, NULL), GILOOP_ERR_FORMAT, "damaged");
}
END_TEST

START_TEST(numbers_are_read_and_written_as_by_the_c_library)
{
    static const float EDGES[] = {0,         1,    0.5F, 2.5F,   0.125F,  1e-4F, 9.9999995e-5F,
                                  999999.5F, 1e6F, -1,   1e-30F, INFINITY};
    gil_random random = {1};
    for (size_t i = 0; i < 100000; i++) {
        const int digits = (int)(i % 9) + 1;
        const float value = i / 9 < GIL_COUNT(EDGES) ? EDGES[i / 9] : (float)exp(45 * gil_random_uniform(&random) - 28);
        const uint64_t whole = gil_random_stream(1, i).state >> i % 64;
        char ours[2 * GIL_NUMERAL_SIZE], theirs[sizeof ours];
        double read;
        *gil_put_float(test_ctx, stpcpy(gil_put_whole(ours, whole), " "), value, digits) = '\0';
        snprintf(theirs, sizeof theirs, "%" PRIu64 " %.*g", whole, digits, value);
        if (strcmp(ours, theirs) != 0) ck_abort_msg("wrote %s, not %s", ours, theirs);
        snprintf(theirs, sizeof theirs, "%.*g", (int)(i % 17) + 1, value);
        if (!gil_parse_real(test_ctx, theirs, &read) || read != strtod(theirs, NULL))
            ck_abort_msg("misread %s", theirs);
    }
}
END_TEST

START_TEST(long_lines_are_read_up_to_the_limit)
{
    const size_t allowed = GIL_MAX_LINE_BYTES, refused = (size_t)GIL_MAX_LINE_BYTES + 1;
    char *bytes = malloc(refused + 1), *line;
    ck_assert_ptr_nonnull(bytes);
    memset(bytes, 'x', refused);
    gil_text text;
    ASSERT_OK(gil_text_open(test_ctx, write_bytes("long", bytes, allowed), &text));
    ASSERT_OK(gil_text_line(test_ctx, &text, &line));
    ck_assert_uint_eq(strlen(line), allowed);
    gil_text_close(&text);
    bytes[refused] = '\n';
    ASSERT_FAILS(read_rows(write_bytes("long", bytes, refused + 1), false, NULL), GILOOP_ERR_LIMIT, "line 1 is longer");
    free(bytes);
}
END_TEST

START_TEST(what_is_not_a_text_file_is_refused)
{
    ASSERT_FAILS(read_rows(write_bytes("utf16", "a\nb\0\n", 5), false, NULL), GILOOP_ERR_FORMAT,
                 "line 2: this is not UTF-8");
    ASSERT_FAILS(read_rows(scratch_path("absent"), false, NULL), GILOOP_ERR_IO, "No such file");
    ASSERT_FAILS(read_rows(scratch_path(""), false, NULL), GILOOP_ERR_IO, "directory");
}
END_TEST

START_TEST(numbers_take_the_whole_field)
{
    int64_t whole;
    double real;
    ck_assert(gil_parse_whole(test_ctx, "1e+06", &whole) && whole == 1000000);
    ck_assert(gil_parse_whole(test_ctx, "1234567890123456", &whole) && whole == 1234567890123456);
    ck_assert(gil_parse_real(test_ctx, "-0.25", &real) && real == -0.25);
    ck_assert(gil_parse_quantity(test_ctx, "1.1Mb", &real) && real == 1100000);
    const char *bad[] = {"", "1.5", "12a", "1,000", "1.000", "nan", "1e30", "1.0e-", "10.0e-x"};
    for (size_t i = 0; i < GIL_COUNT(bad); i++) ck_assert_msg(!gil_parse_whole(test_ctx, bad[i], &whole), "%s", bad[i]);
    ck_assert(!gil_parse_quantity(test_ctx, "5kbp", &real));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_way_of_saving_gives_the_same_rows);
    tcase_add_test(tests, annotation_keeps_comments_spaces_and_empty_cells);
    tcase_add_test(tests, lines_are_counted_across_refills);
    tcase_add_loop_test(tests, slices_give_the_rows_and_line_numbers_of_the_whole, 0, 12);
    tcase_add_test(tests, gzip_members_join_and_every_truncation_is_refused);
    tcase_add_test(tests, plain_rows_split_as_padded_ones_do);
    tcase_add_test(tests, bgzf_gives_its_text_and_damage_is_refused);
    tcase_add_test(tests, numbers_are_read_and_written_as_by_the_c_library);
    tcase_add_test(tests, long_lines_are_read_up_to_the_limit);
    tcase_add_test(tests, what_is_not_a_text_file_is_refused);
    tcase_add_test(tests, numbers_take_the_whole_field);
}
