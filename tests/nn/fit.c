/* Adam, schedules, early stopping and checkpoints, on a network small enough to reason about. */
#include "nn/train/fit.h"
#include "nn/runtime/plan.h"
#include "support/settings.h"

#include <string.h>

enum { SIDE = 4, WIDE = 3, MOST_WEIGHTS = 64, MOST_EPOCHS = 16 };

typedef struct {
    gil_graph graph;
    gil_fitting fitting;
    const double *scores; /* What validation answers, epoch by epoch. */
    uint32_t epochs_seen, cancel_at, validations;
    bool refines;
    double losses[MOST_EPOCHS], rates[MOST_EPOCHS];
    float weights[MOST_EPOCHS][MOST_WEIGHTS], final[MOST_WEIGHTS];
} run;

static giloop_status fill(giloop_context *, const gil_training *, uint64_t, gil_random *random, gil_sample *sample)
{
    for (int i = 0; i < SIDE * SIDE; i++) {
        sample->inputs[0][i] = (float)gil_random_normal(random);
        sample->targets[0][i] = sample->inputs[0][i] > 0.5F;
    }
    return GILOOP_OK;
}

static giloop_status validate(giloop_context *, const gil_training *training, double *score)
{
    run *r = training->user;
    *score = r->scores[r->validations++];
    return GILOOP_OK;
}

static int32_t record(void *user, const char *, uint32_t, double loss, double, double rate)
{
    run *r = user;
    r->losses[r->epochs_seen] = loss;
    r->rates[r->epochs_seen] = rate;
    gil_graph_get_weights(&r->graph, r->weights[r->epochs_seen]);
    return ++r->epochs_seen == r->cancel_at;
}

static giloop_status do_nothing(giloop_context *, gil_run *)
{
    return GILOOP_OK;
}

static giloop_status train(giloop_context *ctx, run *r, uint32_t stage_count)
{
    gil_builder b = {ctx, &r->graph, GILOOP_OK};
    int32_t x = gil_graph_add_named(&b, gil_conv_relu(gil_graph_input(&b, 0, GIL_GRID, 1), 3, WIDE), "first");
    x = gil_graph_add_named(&b, (gil_layer_spec){.kind = GIL_BATCH_NORM, .a = x, .bias = 1, .dropout = 0.1F}, "norm");
    x = gil_graph_add_named(&b, (gil_layer_spec){.kind = GIL_CONV, .a = x, .kernel = 1, .channels = 1, .bias = 1},
                            "out");
    ck_assert_int_eq(b.status, GILOOP_OK);
    gil_graph_initialise(&r->graph, GIL_HE, 1);
    const gil_training training = {gil_one_output(x), SIDE, SIDE, 5, {{.alpha = 0.5F}}, 1e-4F, 0, 0.999F, 1, fill, r};
    for (uint32_t i = 0; i < stage_count; i++)
        r->fitting.stages[i] = (gil_stage){"stage",
                                           training,
                                           {0.05, 0.01, 2, 0, 80},
                                           .epochs = 6,
                                           .patience = 2,
                                           .epoch_steps = 20,
                                           .validate = r->scores ? validate : NULL};
    giloop_model model = {.graph = r->graph};
    r->fitting.stage_count = stage_count;
    r->fitting.refines = r->refines;
    r->fitting.on_epoch = record;
    r->fitting.on_epoch_user = r;
    const gil_settings *settings = SETTINGS_OF(giloop_loop_model_train);
    const giloop_status status =
        gil_train(ctx, (gil_run){&model, settings, NULL, do_nothing, do_nothing, .fitting = r->fitting});
    gil_graph_get_weights(&r->graph, r->final);
    gil_graph_free(&r->graph);
    return status;
}

START_TEST(the_loss_falls_as_the_rate_follows_its_schedule)
{
    run r = {0};
    ASSERT_OK(train(test_ctx, &r, 1));
    ck_assert_uint_eq(r.epochs_seen, 6);
    ck_assert_double_lt(r.losses[5], r.losses[0] / 2);
    ck_assert_double_eq_tol(r.rates[1], 0.01 + 0.04 * pow(1 - 39.0 / 80, 2), 1e-12);
    ck_assert_double_eq_tol(r.rates[5], 0.01, 1e-12);
}
END_TEST

START_TEST(adams_first_step_moves_each_weight_by_the_rate)
{
    run still = {0}, moved = {0};
    set_option("epochs", "1");
    set_option("epoch_steps", "1");
    ASSERT_OK(train(test_ctx, &still, 0));
    ASSERT_OK(train(test_ctx, &moved, 1));
    for (int i = 0; i < 9 * WIDE; i++) ck_assert_float_eq_tol(fabsf(moved.final[i] - still.final[i]), 0.05F, 1e-3F);
}
END_TEST

START_TEST(early_stopping_keeps_the_best_weights)
{
    run r = {.scores = (const double[]){0.1, 0.3, 0.2, 0.30005, 0.9, 0.9}};
    ASSERT_OK(train(test_ctx, &r, 1));
    ck_assert_uint_eq(r.epochs_seen, 4);
    ck_assert_mem_eq(r.final, r.weights[1], sizeof r.final);
    ck_assert_mem_ne(r.final, r.weights[3], sizeof r.final);
}
END_TEST

START_TEST(refining_keeps_the_start_unless_an_epoch_beats_it)
{
    run start = {0}, worse = {.scores = (const double[]){0.5, 0.3, 0.4}, .refines = true};
    run better = {.scores = (const double[]){0.5, 0.3, 0.6, 0.1, 0.1}, .refines = true};
    ASSERT_OK(train(test_ctx, &start, 0));
    ASSERT_OK(train(test_ctx, &worse, 1));
    ASSERT_OK(train(test_ctx, &better, 1));
    ck_assert_mem_eq(worse.final, start.final, sizeof start.final);
    ck_assert_mem_eq(better.final, better.weights[1], sizeof start.final);
}
END_TEST

START_TEST(a_checkpoint_resumes_to_the_same_weights)
{
    static const double SCORES[] = {0.1, 0.3, 0.2, 0.2, 0.5, 0.4, 0.6, 0.1, 0.1};
    run untrained = {0}, whole = {.scores = SCORES}, cut = {.scores = SCORES, .cancel_at = (uint32_t)_i};
    ASSERT_OK(train(test_ctx, &untrained, 0));
    ASSERT_OK(train(test_ctx, &whole, 2));
    set_option("checkpoint", scratch_path("checkpoint"));
    ASSERT_FAILS(train(test_ctx, &cut, 2), GILOOP_ERR_CANCELLED, "cancelled");
    ck_assert_mem_eq(cut.final, untrained.final, sizeof cut.final);
    ASSERT_OK(train(test_ctx, &cut, 2));
    ck_assert_uint_eq(cut.epochs_seen, GIL_COUNT(SCORES));
    ck_assert_mem_eq(cut.final, whole.final, sizeof cut.final);
    set_option("batch", "4");
    ASSERT_FAILS(train(test_ctx, &cut, 2), GILOOP_ERR_MISMATCH, "other data, settings");
}
END_TEST

START_TEST(the_thread_count_does_not_alter_the_weights)
{
    run two = {0}, other = {0};
    giloop_context *ctx;
    ck_assert_int_eq(giloop_context_new(_i ? 7 : 1, &ctx), GILOOP_OK);
    ASSERT_OK(train(test_ctx, &two, 1));
    ck_assert_int_eq(train(ctx, &other, 1), GILOOP_OK);
    ck_assert_mem_eq(two.final, other.final, sizeof two.final);
    giloop_context_free(ctx);
}
END_TEST

START_TEST(a_small_model_cannot_ask_for_gigabytes)
{
    gil_graph graph = {0};
    gil_builder builder = {test_ctx, &graph, GILOOP_OK};
    const int32_t wide =
        gil_graph_add_named(&builder, gil_conv_relu(gil_graph_input(&builder, 0, GIL_GRID, 1), 3, 1 << 14), "wide");
    gil_plan plan;
    ASSERT_FAILS(gil_plan_make(test_ctx, &graph, gil_one_output(wide), 192, 208, false, &plan), GILOOP_ERR_LIMIT,
                 "2048 values");
    gil_plan_free(&plan);
    gil_graph_free(&graph);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, refining_keeps_the_start_unless_an_epoch_beats_it);
    tcase_add_test(tests, a_small_model_cannot_ask_for_gigabytes);
    tcase_add_test(tests, the_loss_falls_as_the_rate_follows_its_schedule);
    tcase_add_test(tests, adams_first_step_moves_each_weight_by_the_rate);
    tcase_add_test(tests, early_stopping_keeps_the_best_weights);
    tcase_add_loop_test(tests, a_checkpoint_resumes_to_the_same_weights, 2, 8);
    tcase_add_loop_test(tests, the_thread_count_does_not_alter_the_weights, 0, 2);
}
