#include "io/archive.h"
#include "core/random.h"
#include "support/support.h"

#include <string.h>

static const double NUMBERS[] = {1.5, -2, 1e300};

static const char *save(gil_archive *archive, uint32_t version)
{
    const char *path = scratch_path("archive");
    ASSERT_OK(gil_archive_add(test_ctx, archive, "word", "odd", 3));
    ASSERT_OK(gil_archive_add(test_ctx, archive, "nothing", NULL, 0));
    ASSERT_OK(gil_archive_add(test_ctx, archive, "numbers", NUMBERS, sizeof NUMBERS));
    ASSERT_OK(gil_archive_save(test_ctx, archive, "sample", version, path));
    gil_archive_free(archive);
    return path;
}

static void assert_records(const gil_archive *archive)
{
    size_t size;
    ck_assert_str_eq(gil_archive_find(archive, "word", &size), "odd");
    ck_assert(gil_archive_find(archive, "nothing", &size) && size == 0);
    ck_assert_ptr_null(gil_archive_find(archive, "absent", &size));
    ck_assert_uint_eq((uintptr_t)gil_archive_find(archive, "numbers", &size) % 8, 0);
    double numbers[GIL_COUNT(NUMBERS)] = {0};
    ASSERT_OK(gil_archive_read(test_ctx, archive, "numbers", numbers, sizeof numbers));
    for (size_t i = 0; i < GIL_COUNT(NUMBERS); i++) ck_assert_double_eq(numbers[i], NUMBERS[i]);
}

static giloop_status parse(const char *bytes, size_t size, const char *kind)
{
    gil_archive archive;
    const giloop_status status = gil_archive_parse(test_ctx, bytes, size, "the bytes", kind, 1, &archive);
    if (status == GILOOP_OK) assert_records(&archive);
    gil_archive_free(&archive);
    return status;
}

START_TEST(records_come_back)
{
    static uint64_t noise[400000], copy[GIL_COUNT(noise)];
    gil_random random = gil_random_stream(1, 0);
    for (size_t i = 0; i < GIL_COUNT(noise); i++) noise[i] = gil_random_bits(&random);
    gil_archive archive = {0};
    ASSERT_OK(gil_archive_add(test_ctx, &archive, "noise", noise, sizeof noise));
    const char *path = save(&archive, 2);
    ck_assert(gil_is_archive(path));
    ASSERT_OK(gil_archive_load(test_ctx, path, "sample", 3, &archive));
    ck_assert_uint_eq(archive.version, 2);
    assert_records(&archive);
    ASSERT_OK(gil_archive_read(test_ctx, &archive, "noise", copy, sizeof copy));
    ck_assert(memcmp(copy, noise, sizeof noise) == 0);
    ASSERT_FAILS(gil_archive_read(test_ctx, &archive, "noise", copy, 8), GILOOP_ERR_FORMAT, "\"noise\" of 8 bytes");
    gil_archive_free(&archive);
}
END_TEST

START_TEST(other_kinds_and_newer_versions_are_refused)
{
    size_t size;
    const char *bytes = read_file(save(&(gil_archive){0}, 2), &size);
    ASSERT_FAILS(parse(bytes, size, "model"), GILOOP_ERR_FORMAT, "a sample file, not a model file");
    ASSERT_FAILS(parse(bytes, size, "sample"), GILOOP_ERR_FORMAT, "format version 2");
    ck_assert(!gil_is_archive(write_text("text", "chr1 100 200\n")));
}
END_TEST

START_TEST(every_truncation_is_refused)
{
    size_t size;
    const char *bytes = read_file(save(&(gil_archive){0}, 1), &size);
    for (size_t kept = 0; kept < size; kept++)
        ASSERT_FAILS(parse(bytes, kept, "sample"), GILOOP_ERR_FORMAT, kept < 24 ? "not a libgiloop" : "truncated");
}
END_TEST

START_TEST(every_flipped_bit_is_refused_or_harmless)
{
    size_t size;
    char *bytes = read_file(save(&(gil_archive){0}, 1), &size);
    for (size_t bit = 0; bit < 8 * size; bit++) {
        bytes[bit / 8] ^= (char)(1 << bit % 8);
        const giloop_status status = parse(bytes, size, "sample");
        if (status != GILOOP_OK) ASSERT_FAILS(status, GILOOP_ERR_FORMAT, "the bytes");
        bytes[bit / 8] ^= (char)(1 << bit % 8);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, records_come_back);
    tcase_add_test(tests, other_kinds_and_newer_versions_are_refused);
    tcase_add_test(tests, every_truncation_is_refused);
    tcase_add_test(tests, every_flipped_bit_is_refused_or_harmless);
}
