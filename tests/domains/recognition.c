#include "domains/fixture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SIDE = GILOOP_CROP_SIDE, BIN = 25000, BINS = 480, PERIOD = 24, SIZE = 20 };

static double blocks(uint32_t row, uint32_t column)
{
    if (row >= BINS - 2 * PERIOD || column >= BINS - 2 * PERIOD) return 0;
    return row / PERIOD == column / PERIOD && column % PERIOD < SIZE ? 3 : 1;
}

/* Eighteen domains with a few bins between them, and then 1.2 Mb that was not measured. */
static labelled_map paint_blocks(void)
{
    char bed[1024], *end = bed;
    for (int start = 0; start < BINS - 2 * PERIOD; start += PERIOD)
        end += sprintf(end, "1 %d %d\n", start * BIN, (start + SIZE) * BIN);
    return (labelled_map){paint_map(BINS, blocks), domains_from(bed)};
}

static giloop_crops *gather(const labelled_map *map)
{
    giloop_crops *crops;
    ASSERT_OK(giloop_crops_new(test_ctx, &crops));
    ASSERT_OK(giloop_crops_add(test_ctx, crops, map->matrix, map->truth, test_opts));
    return crops;
}

static giloop_model *new_model(const char *preset)
{
    giloop_model *model;
    set_option("preset", preset);
    ASSERT_OK(giloop_domain_model_new(test_ctx, test_opts, &model));
    return model;
}

START_TEST(non_domains_cover_a_bin_outside_all_domains)
{
    labelled_map map = paint_blocks();
    const char *const ratios[] = {"1", "1.5", "2"};
    set_option("negatives", ratios[_i]);
    set_option("crop_rule", _i == 2 ? "paper" : "measured");
    giloop_crops *crops = gather(&map);
    size_t in_gap = 0;
    ck_assert_uint_eq(giloop_crops_count(crops), 18 * 2 + 9 * (size_t)_i);
    for (uint64_t i = 0; i < giloop_crops_count(crops); i++) {
        int64_t start, end;
        int32_t is_domain;
        ASSERT_OK(giloop_crops_get(test_ctx, crops, i, &start, &end, &is_domain, NULL));
        const bool is_in_gap = start > (BINS - 2 * PERIOD - SIZE / 2) * BIN;
        ck_assert_int_eq(end - start, SIZE * BIN);
        ck_assert_int_eq(is_domain, start % (PERIOD * BIN) == 0 && !is_in_gap);
        in_gap += is_in_gap;
    }
    ck_assert_int_eq(in_gap > 0, _i == 2);
    ASSERT_FAILS(giloop_crops_get(test_ctx, crops, 99, NULL, NULL, NULL, NULL), GILOOP_ERR_ARGUMENT, "no crop 99");
    giloop_domains *elsewhere = domains_from("chr9 0 500000\n");
    ASSERT_FAILS(giloop_crops_add(test_ctx, crops, map.matrix, elsewhere, NULL), GILOOP_ERR_MISMATCH, "list has chr9");
    giloop_domains_free(elsewhere);
    giloop_crops_free(crops);
    labelled_map_free(&map);
}
END_TEST

START_TEST(a_crop_is_the_scaled_upper_triangle)
{
    static float balanced[BINS][208];
    labelled_map map = paint_blocks();
    giloop_crops *crops = gather(&map);
    float image[SIDE][SIDE], peak = 0;
    ASSERT_OK(giloop_crops_get(test_ctx, crops, 2, NULL, NULL, NULL, *image));
    ASSERT_OK(giloop_matrix_band(test_ctx, map.matrix, 0, BIN, 208, GILOOP_BAND_BALANCED, *balanced, NULL, NULL));
    for (int bin = 0; bin < BINS; bin++) peak = fmaxf(peak, balanced[bin][0]);
    /* Enlarged three times, every third pixel lies on the middle of a bin. */
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++) {
            const float value = x < y ? 0 : log2f(1 + balanced[2 * PERIOD + y][x - y]) / log2f(1 + peak);
            const float *row = image[3 * y + 1];
            ck_assert_float_eq_tol(row[3 * x + 1], value, 1e-5);
            if (x) ck_assert_float_eq_tol(row[3 * x], (row[3 * x - 2] + 2 * value) / 3, 1e-5);
        }
    giloop_crops_free(crops);
    labelled_map_free(&map);
}
END_TEST

START_TEST(regions_are_classified_or_left_without_a_score)
{
    labelled_map map = paint_blocks();
    giloop_domains *regions = domains_from("1 0 9000000\n1 600000 1100000\n1 900000 1400000\n1 2000000 2010000\n"
                                           "1 11000000 11500000\n1 90000000 91000000\n5 0 500000\n"),
                   *classified;
    ASSERT_OK(giloop_domains_classify(test_ctx, NULL, map.matrix, regions, NULL, &classified));
    const columns *rows = columns_of(classified, GILOOP_DOMAINS);
    ck_assert(rows->count == 7 && rows->score[1] > 0.9 && rows->score[2] < 0.1);
    for (size_t i = 0; i < rows->count; i++) ck_assert_int_eq(isnan(rows->score[i]) != 0, i != 1 && i != 2);
    giloop_domains_free(classified);
    giloop_domains_free(regions);
    labelled_map_free(&map);
}
END_TEST

START_TEST(activation_maps_average_to_the_logits)
{
    labelled_map map = paint_blocks();
    giloop_model *model = new_model(_i ? "se-resnet" : "se-fcn"), *compact = new_model("compact");
    ck_assert_uint_eq(giloop_model_parameters(model, "classes"), _i ? 2847170 : 568706);
    float maps[2 * SIDE * SIDE];
    ASSERT_FAILS(giloop_domain_activation(test_ctx, model, map.matrix, test_opts, maps), GILOOP_ERR_ARGUMENT,
                 "one region");
    set_option("precision", "fp32");
    set_option("region", "chr1:600k-1100k");
    ASSERT_FAILS(giloop_domain_activation(test_ctx, compact, map.matrix, test_opts, maps), GILOOP_ERR_MISMATCH,
                 "se-fcn");
    ASSERT_OK(giloop_domain_activation(test_ctx, model, map.matrix, test_opts, maps));
    double logit = 0;
    for (int i = 0; i < SIDE * SIDE; i++) logit += (maps[SIDE * SIDE + i] - maps[i]) / (SIDE * SIDE);
    giloop_domains *region = domains_from("chr1 600000 1100000\n"), *classified;
    ASSERT_OK(giloop_domains_classify(test_ctx, model, map.matrix, region, test_opts, &classified));
    const double probability = columns_of(classified, GILOOP_DOMAINS)->score[0];
    ck_assert_double_gt(fabs(logit), 1e-4);
    ck_assert_double_eq_tol(log(probability / (1 - probability)), logit, 1e-5);
    giloop_domains_free(classified);
    giloop_domains_free(region);
    giloop_model_free(compact);
    giloop_model_free(model);
    labelled_map_free(&map);
}
END_TEST

static int32_t keep_score(void *user, const char *, uint32_t, double, double score, double)
{
    *(double *)user = score;
    return 0;
}

START_TEST(a_compact_model_learns_whatever_the_thread_count)
{
    labelled_map map = paint_blocks();
    set_option("validation", "chr1:7.2M-12M");
    set_option("epochs", "1");
    set_option("epoch_steps", "150");
    set_option("batch", "2");
    giloop_crops *crops = gather(&map);
    giloop_model *models[] = {new_model("compact"), new_model("compact")};
    giloop_context *alone;
    double score = 0;
    ASSERT_OK(giloop_context_new(1, &alone));
    ASSERT_OK(giloop_domain_model_train(test_ctx, models[0], crops, test_opts, keep_score, &score));
    ck_assert_int_eq(giloop_domain_model_train(alone, models[1], crops, test_opts, NULL, NULL), GILOOP_OK);
    ck_assert_double_gt(score, 0.85);
    const char *bed = call_bed(test_ctx, models[0], map.matrix);
    ck_assert_ptr_nonnull(strstr(bed, "\t8400000\t"));
    ck_assert(strcmp(bed, call_bed(test_ctx, models[1], map.matrix)) == 0);
    set_option("narrow_epochs", "1");
    ASSERT_FAILS(giloop_domain_model_train(test_ctx, models[0], crops, test_opts, NULL, NULL), GILOOP_ERR_ARGUMENT,
                 "untrained se-fcn");
    giloop_context_free(alone);
    giloop_model_free(models[0]);
    giloop_model_free(models[1]);
    giloop_crops_free(crops);
    labelled_map_free(&map);
}
END_TEST

START_TEST(a_published_model_takes_a_step_and_is_calibrated)
{
    labelled_map map = paint_blocks();
    set_option("validation", "chr1");
    set_option("epochs", "1");
    set_option("epoch_steps", "1");
    set_option("batch", "2");
    set_option("augment", "1");
    giloop_crops *held_out = gather(&map);
    set_option("validation", "none");
    giloop_crops *crops = gather(&map);
    giloop_model *model = new_model("se-fcn");
    float before[2 * 128], after[2 * 128];
    ASSERT_OK(giloop_model_read_tensor(test_ctx, model, "classes.weight", before, 256));
    ASSERT_FAILS(giloop_domain_model_train(test_ctx, model, held_out, test_opts, NULL, NULL), GILOOP_ERR_MISMATCH,
                 "0 domains");
    ASSERT_OK(giloop_domain_model_train(test_ctx, model, crops, test_opts, NULL, NULL));
    ASSERT_OK(giloop_model_read_tensor(test_ctx, model, "classes.weight", after, 256));
    ck_assert_float_eq_tol(fabsf(after[0] - before[0]), 1e-3F, 1e-4F); /* Adam's first step is the learning rate. */
    giloop_figures *metrics;
    set_option("region", "chr1:0-2.4M");
    giloop_crops *few = gather(&map);
    ASSERT_OK(giloop_domain_model_calibrate(test_ctx, model, few, NULL));
    ASSERT_OK(giloop_domain_model_test(test_ctx, model, few, NULL, &metrics));
    const double tpr = giloop_figures_value(metrics, "tpr");
    ck_assert_double_eq(tpr, take_metric(metrics, "tnr"));
    giloop_crops_free(few);
    giloop_model_free(model);
    giloop_crops_free(crops);
    giloop_crops_free(held_out);
    labelled_map_free(&map);
}
END_TEST

START_TEST(folds_leave_out_only_the_crops_that_cross_them)
{
    labelled_map map = paint_blocks();
    giloop_crops *crops = gather(&map);
    giloop_figures *metrics;
    set_option("folds", "2");
    set_option("epochs", "1");
    set_option("epoch_steps", "2");
    ASSERT_OK(giloop_crops_cross_validate(test_ctx, crops, test_opts, &metrics));
    const int64_t cut = (17 * PERIOD + SIZE) * BIN / 2;
    double whole[2] = {0};
    for (uint64_t i = 0; i < giloop_crops_count(crops); i++) {
        int64_t start, end;
        int32_t is_domain;
        ASSERT_OK(giloop_crops_get(test_ctx, crops, i, &start, &end, &is_domain, NULL));
        whole[is_domain] += end <= cut || start >= cut;
    }
    ck_assert_double_eq(giloop_figures_value(metrics, "domains"), whole[1]);
    ck_assert_double_eq(giloop_figures_value(metrics, "non_domains"), whole[0]);
    const double own = take_metric(metrics, "balanced_accuracy");
    ASSERT_OK(giloop_crops_exchange(test_ctx, crops, crops, test_opts, &metrics));
    ck_assert_double_eq(giloop_figures_value(metrics, "first_on_first"), own);
    ck_assert_double_eq(take_metric(metrics, "second_on_first"), own);
    giloop_crops_free(crops);
    labelled_map_free(&map);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, non_domains_cover_a_bin_outside_all_domains, 0, 3);
    tcase_add_test(tests, a_crop_is_the_scaled_upper_triangle);
    tcase_add_test(tests, regions_are_classified_or_left_without_a_score);
    tcase_add_loop_test(tests, activation_maps_average_to_the_logits, 0, 2);
    tcase_add_test(tests, a_compact_model_learns_whatever_the_thread_count);
    tcase_add_test(tests, a_published_model_takes_a_step_and_is_calibrated);
    tcase_add_test(tests, folds_leave_out_only_the_crops_that_cross_them);
}
