/* .hic files written here, whole and damaged. */
#include "fixtures.h"

#include "core/random.h"

#include <string.h>

enum { BINS = 120, BLOCK_BINS = 10, VERSION_AT = 4 };

static gil_pixels sample_pixels(void)
{
    giloop_matrix *matrix = simulated_map(BINS, "20k");
    const gil_pixels pixels = pixels_of(matrix, 0, BIN_BP);
    giloop_matrix_free(matrix);
    return pixels;
}

START_TEST(every_version_gives_every_band)
{
    gil_pixels pixels = sample_pixels();
    const served_file *file = hic_of(_i, &pixels, BINS, BLOCK_BINS);
    giloop_matrix *matrix = open_map(write_bytes("no-extension", file->bytes, file->size));
    giloop_matrix *plain = map_of(BINS, pixels.items, pixels.count);
    assert_same_pixels(matrix, 0, pixels.items, pixels.count);
    for (uint32_t width = 1; width < 50; width++) {
        gil_band got = band_of(matrix, BIN_BP, width), wanted = band_of(plain, BIN_BP, width);
        ck_assert_mem_eq(got.counts, wanted.counts, sizeof(float) * BINS * width);
        gil_band_free(&got);
        gil_band_free(&wanted);
    }
    double divisors[BINS];
    ASSERT_FAILS(giloop_matrix_weights(test_ctx, matrix, 0, BIN_BP, "KR", divisors), GILOOP_ERR_MISMATCH,
                 "it has none");
    giloop_matrix_free(matrix);
    giloop_matrix_free(plain);
    free(pixels.items);
}

START_TEST(every_version_gives_every_part)
{
    gil_pixels pixels = sample_pixels();
    giloop_matrix *matrix;
    ASSERT_OK(open_served(hic_of(_i, &pixels, BINS, BLOCK_BINS), &matrix));
    for (uint32_t width = 1; width < 70; width += 4) assert_parts_match(matrix, 0, BIN_BP * (1 + width % 3), width);
    giloop_matrix_free(matrix);
    free(pixels.items);
}

START_TEST(odd_writers_pixels_count_once_or_are_reported)
{
    gil_pixel both[] = {{1, 1, 2}, {1, 30, 5}, {30, 1, 5}, {3, 110, 1}}, lower[] = {{1, 1, 2}, {30, 1, 5}, {110, 3, 1}};
    const gil_pixels pixels = _i ? (gil_pixels){lower, 3, 3} : (gil_pixels){both, 4, 4};
    giloop_matrix *matrix;
    uint64_t past_end;
    ASSERT_OK(open_served(hic_of(8, &pixels, 100, BLOCK_BINS), &matrix));
    assert_same_pixels(matrix, 0, both, 2);
    ASSERT_OK(giloop_matrix_totals(test_ctx, matrix, 0, BIN_BP, NULL, NULL, &past_end));
    ck_assert_uint_eq(past_end, 1);
    giloop_matrix_free(matrix);
}

START_TEST(a_narrow_band_reads_less_and_a_failing_host_is_named)
{
    gil_pixels pixels = sample_pixels();
    served_file *file = hic_of(_i, &pixels, BINS, BLOCK_BINS);
    giloop_matrix *matrix;
    ASSERT_OK(open_served(file, &matrix));
    uint64_t served[2];
    for (int is_wide = 0; is_wide < 2; is_wide++) {
        file->served = 0;
        ASSERT_OK(giloop_matrix_band(test_ctx, matrix, 0, BIN_BP, is_wide ? BINS : 5, 0, NULL, NULL, NULL));
        served[is_wide] = file->served;
    }
    ck_assert_uint_lt(served[0], served[1] * 3 / 4);
    file->is_broken = true;
    ASSERT_FAILS(giloop_matrix_totals(test_ctx, matrix, 0, BIN_BP, NULL, NULL, NULL), GILOOP_ERR_IO, "callback failed");
    giloop_matrix_free(matrix);
    free(pixels.items);
}

START_TEST(damage_is_refused_or_harmless)
{
    gil_pixels pixels = sample_pixels();
    served_file *file = hic_of(_i, &pixels, BINS, BLOCK_BINS);
    const size_t size = file->size;
    giloop_matrix *matrix;
    gil_random random = {(uint64_t)_i};
    int refused = 0;
    for (int round = 0; round < 300; round++) {
        /* The header, the blocks and the indexes in turn. */
        const size_t at = gil_random_below(&random, round % 3 == 0 ? 80 : round % 3 == 1 ? size : 2400);
        uint8_t *byte = &file->bytes[round % 3 == 2 ? size - 1 - at : at], flips = 1 + gil_random_below(&random, 255);
        *byte ^= flips;
        giloop_status status = open_served(file, &matrix);
        if (status == GILOOP_OK) status = giloop_matrix_totals(test_ctx, matrix, 0, BIN_BP, NULL, NULL, NULL);
        EXPECT(status == GILOOP_OK || (status != GILOOP_ERR_MEMORY && *giloop_context_message(test_ctx)));
        refused += status != GILOOP_OK;
        giloop_matrix_free(matrix);
        *byte ^= flips;
    }
    ck_assert_int_gt(refused, 120);
    for (file->size = 0; file->size < size; file->size += file->size < 100 || file->size + 200 > size ? 1 : 97)
        ASSERT_FAILS(open_served(file, &matrix), GILOOP_ERR_FORMAT, "truncated");
    file->size = size;
    set_option("resolution", "25000");
    ASSERT_FAILS(open_served(file, &matrix), GILOOP_ERR_MISMATCH, "it stores 10000 bp");
    file->bytes[VERSION_AT] = 10;
    ASSERT_FAILS(open_served(file, &matrix), GILOOP_ERR_FORMAT, "version 10");
    free(pixels.items);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_version_gives_every_band, 6, 10);
    tcase_add_loop_test(tests, every_version_gives_every_part, 6, 10);
    tcase_add_loop_test(tests, odd_writers_pixels_count_once_or_are_reported, 0, 2);
    tcase_add_loop_test(tests, a_narrow_band_reads_less_and_a_failing_host_is_named, 8, 10);
    tcase_add_loop_test(tests, damage_is_refused_or_harmless, 8, 10);
}
