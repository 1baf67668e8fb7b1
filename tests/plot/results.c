/* Pictures of pile-ups, curves and activation maps. */
#include "image.h"

#include <giloop/evaluation.h>

#include <giloop/domain_training.h>

#include <math.h>
#include <stdlib.h>

static const char *const CHROM[] = {"chr1"};

static bool is_blue(uint32_t colour)
{
    return (colour & 255) > (colour >> 16) + 100;
}

static bool is_orange(uint32_t colour)
{
    return colour >> 16 > (colour & 255) + 100;
}

static image render_and_free(giloop_picture *picture)
{
    const image result = render(picture);
    giloop_picture_free(picture);
    return result;
}

static giloop_labels *loops_at(uint64_t count, const int64_t *left, const int64_t *right, const double *scores)
{
    giloop_labels *loops;
    ASSERT_OK(giloop_labels_from_arrays(test_ctx, 1, CHROM, count, (uint32_t[4]){0}, left, right, scores, &loops));
    return loops;
}

/* The loop lies 2 bins before the listed left anchor, and 5 after the right one. */
START_TEST(a_pileup_keeps_its_orientation)
{
    giloop_matrix *matrix = test_map();
    giloop_labels *loops = loops_at(1, (int64_t[]){2325000}, (int64_t[]){2855000}, NULL);
    giloop_pileup *pileup;
    giloop_picture *picture;
    ASSERT_OK(giloop_pileup_loops(test_ctx, matrix, loops, NULL, &pileup));
    ASSERT_OK(giloop_picture_pileup(test_ctx, pileup, NULL, &picture));
    const image drawn = render_and_free(picture);
    const frame box = find_frame(drawn, 0);
    ck_assert_double_lt(lightness(colour_in(drawn, box, 15.5 / 21, 8.5 / 21)), 0.38);
    ck_assert_double_gt(lightness(colour_in(drawn, box, 8.5 / 21, 15.5 / 21)), 0.95);
    free(drawn.rgba);
    giloop_pileup_free(pileup);
    giloop_labels_free(loops);
    giloop_matrix_free(matrix);
}

/* Of 4 labels, the calls hit one, miss, miss and hit another. */
static giloop_table *small_curve(bool is_recovery)
{
    const int64_t left[] = {1005000, 2005000, 3005000, 4005000};
    giloop_labels *labels = loops_at(4, left, (int64_t[]){1205000, 2205000, 3205000, 4205000}, NULL);
    giloop_labels *calls = loops_at(4, left, (int64_t[]){1205000, 2505000, 3505000, 4205000}, (double[]){4, 3, 2, 1});
    giloop_table *curve;
    ASSERT_OK((is_recovery ? giloop_loops_match : giloop_loops_curve)(test_ctx, calls, labels, NULL, &curve, NULL));
    giloop_labels_free(calls);
    giloop_labels_free(labels);
    return curve;
}

START_TEST(curves_pass_through_their_points)
{
    /* As shares of the axes, which for recovery end at 4 calls and a half. */
    static const double ON[][2][2] = {[GILOOP_CURVES_PR] = {{0.125, 1}, {0.375, 0.5}},
                                      [GILOOP_CURVES_ROC] = {{0, 0.3}, {0.5, 0.75}},
                                      [GILOOP_CURVES_RECOVERY] = {{0.5, 0.5}, {0.875, 0.75}}};
    giloop_table *curve = small_curve(_i == GILOOP_CURVES_RECOVERY), *other = small_curve(_i != GILOOP_CURVES_RECOVERY);
    giloop_picture *picture;
    ASSERT_OK(giloop_picture_curves(test_ctx, _i, NULL, &picture));
    ASSERT_FAILS(giloop_picture_add_curve(test_ctx, picture, other, NULL), GILOOP_ERR_MISMATCH, "takes the table of");
    ASSERT_OK(giloop_picture_add_curve(test_ctx, picture, curve, "Ours"));
    const image drawn = render(picture);
    const frame box = find_frame(drawn, 0);
    for (int i = 0; i < 2; i++) ck_assert(is_blue(colour_in(drawn, box, ON[_i][i][0], 1 - ON[_i][i][1])));
    ck_assert(!is_blue(colour_in(drawn, box, 0.7, 0.35)));
    for (int line = 1; line < 24; line++) ASSERT_OK(giloop_picture_add_curve(test_ctx, picture, curve, "Another"));
    ASSERT_FAILS(giloop_picture_add_curve(test_ctx, picture, curve, NULL), GILOOP_ERR_LIMIT, "24 lines");
    const image crowded = render_and_free(picture);
    ck_assert_uint_gt(crowded.height, drawn.height);
    free(crowded.rgba);
    free(drawn.rgba);
    giloop_table_free(other);
    giloop_table_free(curve);
}

static image training(const char *log)
{
    giloop_picture *picture;
    ASSERT_OK(giloop_picture_curves(test_ctx, GILOOP_CURVES_TRAINING, NULL, &picture));
    ASSERT_FAILS(giloop_picture_add_training(test_ctx, picture, write_text("bad", "a\t1\t9\t9\nb\tone\t2\t3\n"), NULL),
                 GILOOP_ERR_FORMAT, "line 2");
    ASSERT_OK(giloop_picture_add_training(test_ctx, picture, write_text("log", log), NULL));
    return render_and_free(picture);
}

START_TEST(training_has_a_line_for_each_stage)
{
    const image clean = training(
        "#stage\tepoch\tloss\tvalidation\na\t1\t8\t0\na\t2\t6\t0.4\na\t4\t0\t0.8\nb\t1\t2\tnan\nb\t2\t2\tnan\n");
    const frame loss = find_frame(clean, 0), score = find_frame(clean, loss.right + 4);
    ck_assert(is_blue(colour_in(clean, loss, 0.5, 0.25)) && is_blue(colour_in(clean, score, 0.5, 0.5)));
    ck_assert(is_orange(colour_in(clean, loss, 0.375, 0.75)));
    const image resumed = training("stage,epoch,loss,validation\r\na,1,8,0\r\na,2,70,5\r\n\r\n#stage\r\na,2,6,0.4\r\na,"
                                   "4,0,0.8\r\nb,1,2,nan\r\nb,2,2,nan");
    ck_assert_uint_eq(find_change(clean, resumed, (frame){0, 0, clean.width, clean.height}).count, 0);
    free(resumed.rgba);
    free(clean.rgba);
}

START_TEST(odd_logs_still_have_axes)
{
    static const char *const LOGS[] = {"", "a 1 5 nan\n", "a 1 inf -inf\n", "a 1 1e308 -1e308\na 2 1e-320 0\n",
                                       "a 500000000 1e99 -3\na 1000000000 1e-99 -3\n"};
    const image drawn = training(LOGS[_i]);
    const frame loss = find_frame(drawn, 0);
    ck_assert_double_gt(loss.right - loss.left, drawn.width / 4.0);
    free(drawn.rgba);
}

START_TEST(activation_maps_show_their_values)
{
    enum { SIDE = GILOOP_CROP_SIDE, CELLS = SIDE * SIDE };
    static float maps[2 * CELLS];
    giloop_matrix *matrix = test_map();
    giloop_model *model;
    giloop_picture *picture;
    set_option("preset", "se-fcn");
    set_option("region", "chr1:2203000-3397000");
    ASSERT_OK(giloop_domain_model_new(test_ctx, test_opts, &model));
    ASSERT_OK(giloop_domain_activation(test_ctx, model, matrix, test_opts, maps));
    ASSERT_OK(giloop_picture_activation(test_ctx, model, matrix, test_opts, &picture));
    const image drawn = render_and_free(picture);
    const frame map = find_frame(drawn, 0), bar = find_frame(drawn, map.right + 4);
    ck_assert_uint_eq(colour_in(drawn, map, (EMPTY_BIN + 0.5 - 220) / 120, 0.3), MISSING);
    double reach = 0;
    for (int i = 0; i < 2 * CELLS; i++) reach = fmax(reach, fabsf(maps[i]));
    frame panel = bar;
    for (int k = 0; k < 2; k++) {
        panel = find_frame(drawn, panel.right + 4);
        for (int row = 1; row < SIDE - 1; row += 3)
            for (int column = 1; column < SIDE - 1; column += 3) {
                const double value = maps[k * CELLS + row * SIDE + column];
                const uint32_t colour = colour_in(drawn, panel, (column + 0.5) / SIDE, (row + 0.5) / SIDE);
                ck_assert_double_eq_tol(lightness(colour), 1 - 0.64 * fabs(value) / reach, 0.01);
                if (fabs(value) > reach / 10) ck_assert((colour >> 16 > (colour & 255)) == (value > 0));
            }
    }
    free(drawn.rgba);
    giloop_model_free(model);
    giloop_matrix_free(matrix);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_pileup_keeps_its_orientation);
    tcase_add_loop_test(tests, curves_pass_through_their_points, GILOOP_CURVES_PR, GILOOP_CURVES_RECOVERY + 1);
    tcase_add_test(tests, training_has_a_line_for_each_stage);
    tcase_add_loop_test(tests, odd_logs_still_have_axes, 0, 5);
    tcase_add_test(tests, activation_maps_show_their_values);
}
