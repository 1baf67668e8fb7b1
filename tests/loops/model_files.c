/* Models as files, and their tensors. */
#include "loops/fixture.h"

#include <math.h>
#include <string.h>

static char *bundled_bytes(size_t *size)
{
    giloop_model *model;
    ASSERT_OK(giloop_loop_model_bundled(test_ctx, &model));
    ASSERT_OK(giloop_model_save(test_ctx, model, scratch_path("model")));
    giloop_model_free(model);
    return read_file(scratch_path("model"), size);
}

START_TEST(a_saved_model_calls_the_same_loops_from_a_path_or_memory)
{
    fixture f = simulate("chr1 4000000\n", "10000", "1M", "1");
    size_t size;
    const char *bytes = bundled_bytes(&size);
    giloop_model *model;
    ASSERT_OK(_i ? giloop_model_load(test_ctx, scratch_path("model"), &model)
                 : giloop_model_load_memory(test_ctx, bytes, size, &model));
    ck_assert_str_eq(giloop_model_property(model, "preset"), "dots");
    ck_assert_str_eq(call_text(test_ctx, model, f.matrix, f.motifs), call_text(test_ctx, NULL, f.matrix, f.motifs));
    giloop_model_free(model);
    fixture_free(&f);
}
END_TEST

START_TEST(damaged_and_later_files_are_refused)
{
    enum { VERSION_OFFSET = 20 };
    size_t size;
    char *bytes = bundled_bytes(&size);
    giloop_model *model;
    ASSERT_FAILS(giloop_model_load_memory(test_ctx, bytes, size - 1, &model), GILOOP_ERR_FORMAT, "truncated");
    ASSERT_FAILS(giloop_model_load(test_ctx, write_text("text", "0 0 1\n"), &model), GILOOP_ERR_FORMAT,
                 "not a libgiloop model");
    bytes[size / 2] ^= 1;
    ASSERT_FAILS(giloop_model_load_memory(test_ctx, bytes, size, &model), GILOOP_ERR_FORMAT, "damaged");
    bytes[VERSION_OFFSET] = 9;
    ASSERT_FAILS(giloop_model_load_memory(test_ctx, bytes, size, &model), GILOOP_ERR_FORMAT, "format version 9");
    ck_assert_ptr_null(model);
}
END_TEST

START_TEST(written_tensors_decide_the_prediction)
{
    fixture f = simulate("chr1 1000000\n", "10000", "1M", "1");
    giloop_model *model;
    uint32_t shape[4];
    float zeros[256] = {0}, bias = -2, read = 0;
    ASSERT_OK(giloop_loop_model_bundled(test_ctx, &model));
    ASSERT_OK(giloop_model_tensor_shape(test_ctx, model, "fused.weight", shape));
    ASSERT_OK(giloop_model_write_tensor(test_ctx, model, "fused.weight", zeros, shape[3]));
    ASSERT_OK(giloop_model_write_tensor(test_ctx, model, "fused.bias", &bias, 1));
    ASSERT_FAILS(giloop_model_write_tensor(test_ctx, model, "fused.bias", zeros, 2), GILOOP_ERR_MISMATCH,
                 "1 values, not 2");
    ASSERT_FAILS(giloop_model_write_tensor(test_ctx, model, "fused.bias", &(float){NAN}, 1), GILOOP_ERR_ARGUMENT,
                 "finite");
    ASSERT_FAILS(giloop_model_read_tensor(test_ctx, model, "tail", &read, 1), GILOOP_ERR_ARGUMENT,
                 "no tensor \"tail\"");
    ASSERT_OK(giloop_model_read_tensor(test_ctx, model, "fused.bias", &read, 1));
    ck_assert_float_eq(read, bias);

    giloop_prediction *prediction;
    const uint32_t *rows, *columns;
    const float *probabilities;
    set_option("target", "ctcf");
    ASSERT_OK(giloop_predict(test_ctx, model, f.matrix, NULL, test_opts, &prediction));
    const uint64_t count = giloop_prediction_pixels(prediction, 0, &rows, &columns, &probabilities);
    ck_assert_uint_gt(count, 1000);
    for (uint64_t i = 0; i < count; i++) {
        ck_assert(rows[i] + 3 <= columns[i] && columns[i] < 100);
        ck_assert_float_eq_tol(probabilities[i], 1 / (1 + expf(2)), 1e-6F);
    }
    giloop_prediction_free(prediction);
    giloop_model_free(model);
    fixture_free(&f);
}
END_TEST

static size_t saved_size(const giloop_model *model)
{
    size_t size;
    ASSERT_OK(giloop_model_save(test_ctx, model, scratch_path("model")));
    read_file(scratch_path("model"), &size);
    return size;
}

/* Every finite half-precision number, a tensor at a time, and then a number just beside one. */
START_TEST(tensors_that_fit_half_precision_are_stored_so_without_loss)
{
    enum { COUNT = 3 * 3 * 64 * 48, FINITE_HALVES = 31 << 10 };
    static float values[COUNT], read[COUNT];
    giloop_model *model, *saved;
    ASSERT_OK(giloop_loop_model_bundled(test_ctx, &model));
    ASSERT_OK(giloop_model_write_tensor(test_ctx, model, "fused.bias", values, 1));
    for (int i = 0; i < COUNT; i++) {
        const int bits = (_i % 2 * COUNT + i * 7919 % COUNT) % FINITE_HALVES, exponent = bits >> 10;
        values[i] = (i % 3 ? 1.0F : -1.0F) *
                    (exponent ? ldexpf((float)(1024 + bits % 1024), exponent - 25) : ldexpf((float)bits, -24));
    }
    if (_i == 2) values[5] = nextafterf(1, 2);
    ASSERT_OK(giloop_model_write_tensor(test_ctx, model, "down3.0.weight", values, COUNT));
    const size_t size = saved_size(model);
    ASSERT_OK(giloop_model_load(test_ctx, scratch_path("model"), &saved));
    ASSERT_OK(giloop_model_read_tensor(test_ctx, saved, "down3.0.weight", read, COUNT));
    ck_assert_mem_eq(read, values, sizeof values);
    values[5] = nextafterf(1, 2);
    ASSERT_OK(giloop_model_write_tensor(test_ctx, model, "down3.0.weight", values, COUNT));
    ck_assert((saved_size(model) > size) == (_i < 2));
    giloop_model_free(saved);
    giloop_model_free(model);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_saved_model_calls_the_same_loops_from_a_path_or_memory, 0, 2);
    tcase_add_test(tests, damaged_and_later_files_are_refused);
    tcase_add_loop_test(tests, tensors_that_fit_half_precision_are_stored_so_without_loss, 0, 3);
    tcase_add_test(tests, written_tensors_decide_the_prediction);
}
