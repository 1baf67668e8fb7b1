/* Rectangles of stored counts, against a dense copy of the whole map. */
#include "fixtures.h"

#include "core/random.h"

enum { BINS = 240, BLOCK_BINS = 20, RECTANGLES = 150, MOST_SIDE = 60 };

static void check_rectangles(const giloop_matrix *matrix, const gil_pixels *pixels, uint32_t factor)
{
    static float dense[BINS][BINS], values[MOST_SIDE * MOST_SIDE];
    memset(dense, 0, sizeof dense);
    for (const gil_pixel *pixel = pixels->items; pixel < pixels->items + pixels->count; pixel++) {
        const uint32_t row = pixel->row / factor, column = pixel->column / factor;
        dense[column][row] = dense[row][column] += (float)pixel->value;
    }
    gil_random random = gil_random_stream(3, factor);
    for (int trial = 0; trial < RECTANGLES; trial++) {
        const uint32_t top = gil_random_below(&random, BINS / factor + 5), rows = gil_random_below(&random, MOST_SIDE),
                       left = gil_random_below(&random, BINS / factor + 5),
                       columns = gil_random_below(&random, MOST_SIDE);
        ASSERT_OK(giloop_matrix_counts(test_ctx, matrix, 0, factor * BIN_BP, top, rows, left, columns, values));
        for (uint32_t i = 0; i < rows; i++)
            for (uint32_t j = 0; j < columns; j++)
                EXPECT(values[i * columns + j] == (top + i < BINS && left + j < BINS ? dense[top + i][left + j] : 0));
    }
}

START_TEST(rectangles_hold_the_stored_counts)
{
    giloop_matrix *simulated = simulated_map(BINS, "300k"), *served;
    const gil_pixels pixels = pixels_of(simulated, 0, BIN_BP);
    served_file *file = hic_of(_i, &pixels, BINS, BLOCK_BINS);
    ASSERT_OK(open_served(file, &served));
    for (uint32_t factor = 1; factor <= 3; factor += 2) {
        check_rectangles(simulated, &pixels, factor);
        check_rectangles(served, &pixels, factor);
    }

    float values[BLOCK_BINS * BLOCK_BINS];
    file->served = 0;
    ASSERT_OK(giloop_matrix_counts(test_ctx, served, 0, BIN_BP, 100, BLOCK_BINS, 100, BLOCK_BINS, values));
    ck_assert_uint_lt(file->served, file->size / 4);
    ASSERT_OK(giloop_matrix_counts(test_ctx, served, 0, BIN_BP, UINT32_MAX, 1, 0, 1, values));
    ck_assert_float_eq(values[0], 0);
    ASSERT_FAILS(giloop_matrix_counts(test_ctx, served, 0, BIN_BP + 1, 0, 1, 0, 1, values), GILOOP_ERR_MISMATCH,
                 "10001");
    ASSERT_FAILS(giloop_matrix_counts(test_ctx, served, 1, BIN_BP, 0, 1, 0, 1, values), GILOOP_ERR_ARGUMENT,
                 "chromosome");
    free(pixels.items);
    giloop_matrix_free(served);
    giloop_matrix_free(simulated);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, rectangles_hold_the_stored_counts, 8, 10);
}
