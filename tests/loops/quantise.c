/* Loop models in 8 bits. */
#include "loops/fixture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BINS = 400 };

/* By row and column. */
static float *scores_in(const char *precision, const giloop_model *model, const fixture *f)
{
    giloop_prediction *prediction;
    const uint32_t *rows, *columns;
    const float *scores;
    float *dense = calloc((size_t)BINS * BINS, sizeof *dense);
    set_option("precision", precision);
    ASSERT_OK(giloop_predict(test_ctx, model, f->matrix, f->motifs, test_opts, &prediction));
    for (uint64_t i = giloop_prediction_pixels(prediction, 0, &rows, &columns, &scores); i-- > 0;)
        dense[rows[i] * BINS + columns[i]] = scores[i];
    giloop_prediction_free(prediction);
    return dense;
}

/* Rounding moves a middling score by about 0.01, and the worst of a map's by up to 0.08. */
static void assert_close_to_fp32(const giloop_model *model, const fixture *f)
{
    float *exact = scores_in("fp32", model, f), *rounded = scores_in("int8", model, f);
    double largest = 0, sum = 0, likely = 0;
    for (size_t i = 0; i < (size_t)BINS * BINS; i++) {
        largest = fmax(largest, fabsf(rounded[i] - exact[i]));
        sum += exact[i] > 0.1 ? fabsf(rounded[i] - exact[i]) : 0;
        likely += exact[i] > 0.1;
    }
    ck_assert_msg(likely > 20 && largest > 0 && largest < 0.12 && sum / likely < 0.015,
                  "%g at most, and %g over %g pixels", largest, sum / likely, likely);
    free(exact);
    free(rounded);
}

static fixture simulate_map(const char *seed)
{
    return simulate("chr1 4000000\n", "10000", "2M", seed);
}

START_TEST(the_bundled_model_stays_close_to_fp32)
{
    fixture f = simulate_map("1");
    set_option("target", _i ? "ctcf" : "dots");
    assert_close_to_fp32(NULL, &f);
    fixture_free(&f);
}
END_TEST

static const char *text_in(const char *precision, const giloop_model *model, const fixture *f)
{
    set_option("precision", precision);
    return call_text(test_ctx, model, f->matrix, f->motifs);
}

START_TEST(a_model_of_version_1_is_quantised_saved_and_changed)
{
    fixture f = simulate_map("1"), other = simulate_map("2");
    giloop_model *model, *saved;
    ASSERT_OK(giloop_model_load(test_ctx, VERSION1 "bundled-loops.giloop", &model));
    const char *unranged = text_in("int8", model, &f), *exact = text_in("fp32", model, &f);
    ASSERT_OK(giloop_loop_model_quantise(test_ctx, model, other.matrix, other.motifs, NULL));
    ASSERT_OK(giloop_loop_model_quantise(test_ctx, model, f.matrix, f.motifs, NULL));
    assert_close_to_fp32(model, &f);
    const char *ranged = text_in("int8", model, &f);
    ck_assert_str_ne(ranged, unranged);
    ASSERT_OK(giloop_model_save(test_ctx, model, scratch_path("model")));
    ASSERT_OK(giloop_model_load(test_ctx, scratch_path("model"), &saved));
    ck_assert(strcmp(text_in("int8", saved, &f), ranged) == 0 && strcmp(text_in("fp32", saved, &f), exact) == 0);

    /* A change of the weights discards the ranges, however small it is. */
    float bias;
    ASSERT_OK(giloop_model_read_tensor(test_ctx, model, "fused.bias", &bias, 1));
    ASSERT_OK(giloop_model_write_tensor(test_ctx, model, "fused.bias", &(float){bias + 1}, 1));
    ASSERT_OK(giloop_model_save(test_ctx, model, scratch_path("model")));
    giloop_model_free(saved);
    ASSERT_OK(giloop_model_load(test_ctx, scratch_path("model"), &saved));
    ASSERT_OK(giloop_model_write_tensor(test_ctx, saved, "fused.bias", &bias, 1));
    ck_assert(strcmp(text_in("int8", saved, &f), unranged) == 0);
    giloop_model_free(saved);
    giloop_model_free(model);
    fixture_free(&f);
    fixture_free(&other);
}
END_TEST

START_TEST(a_map_with_nothing_to_score_changes_no_range)
{
    fixture f = simulate_map("1"), empty = simulate("chr1 4000000\n", "10000", "10", "1");
    giloop_model *model;
    ASSERT_OK(giloop_loop_model_bundled(test_ctx, &model));
    ASSERT_FAILS(giloop_loop_model_quantise(test_ctx, model, empty.matrix, NULL, NULL), GILOOP_ERR_MISMATCH,
                 "nothing to score");
    ck_assert(strcmp(text_in("int8", model, &f), text_in("int8", NULL, &f)) == 0);
    giloop_model_free(model);
    fixture_free(&f);
    fixture_free(&empty);
}
END_TEST

/* Without its ranges the same model scores a short contig in a tile of the usual size. */
START_TEST(small_tiles_score_a_short_contig_as_the_usual_ones_do)
{
    static const char *const SIZES[] = {"chr1 320000\n", "chr1 330000\n", "chr1 960000\n"};
    fixture f = simulate(SIZES[_i], "10000", "300k", "3");
    giloop_model *model;
    float bias;
    ASSERT_OK(giloop_loop_model_bundled(test_ctx, &model));
    ASSERT_OK(giloop_model_read_tensor(test_ctx, model, "fused.bias", &bias, 1));
    ASSERT_OK(giloop_model_write_tensor(test_ctx, model, "fused.bias", &(float){bias + 1}, 1));
    set_option("min_score", "0");
    float *small = scores_in("fp32", NULL, &f), *usual = scores_in("fp32", model, &f), largest = 0;
    for (size_t i = 0; i < (size_t)BINS * BINS; i++) {
        if ((small[i] > 0) != (usual[i] > 0)) ck_abort_msg("only one of them scored pixel %zu", i);
        largest = fmaxf(largest, fabsf(small[i] - usual[i]));
    }
    ck_assert_msg(largest > 0 && largest < 0.03, "they differ by %g", largest);
    free(small);
    free(usual);
    giloop_model_free(model);
    fixture_free(&f);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_bundled_model_stays_close_to_fp32, 0, 2);
    tcase_add_test(tests, a_model_of_version_1_is_quantised_saved_and_changed);
    tcase_add_loop_test(tests, small_tiles_score_a_short_contig_as_the_usual_ones_do, 0, 3);
    tcase_add_test(tests, a_map_with_nothing_to_score_changes_no_range);
}
