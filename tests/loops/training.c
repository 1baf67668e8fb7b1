/* Training the presets through the public API. */
#include "loops/fixture.h"

#include <giloop/simulate.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char stages[64];
    double last_score, last_rate;
    uint32_t epochs, cancel_at;
} history;

static int32_t record(void *user, const char *stage, uint32_t epoch, double loss, double score, double rate)
{
    history *seen = user;
    ck_assert(isfinite(loss) && rate > 0);
    if (epoch == 1) stpcpy(stpcpy(strchr(seen->stages, '\0'), stage), " ");
    seen->last_score = score;
    seen->last_rate = rate;
    return ++seen->epochs == seen->cancel_at;
}

static giloop_status train(giloop_context *ctx, giloop_model *model, const fixture *f, history *seen)
{
    giloop_patches *patches;
    ASSERT_OK(giloop_patches_new(test_ctx, model, &patches));
    ASSERT_OK(giloop_patches_add(test_ctx, patches, f->matrix, f->motifs, f->truth, test_opts));
    const giloop_status status = giloop_loop_model_train(ctx, model, patches, test_opts, record, seen);
    giloop_patches_free(patches);
    return status;
}

static giloop_model *new_model(const fixture *f)
{
    giloop_model *model;
    ASSERT_OK(giloop_loop_model_new(test_ctx, f->motifs, test_opts, &model));
    return model;
}

static void shorten_training(const char *epochs, const char *steps)
{
    set_option("epochs", epochs);
    set_option("epoch_steps", steps);
    set_option("batch", "2");
}

/* Frees the model. */
static const char *bytes_of(giloop_model *model, size_t *size)
{
    ASSERT_OK(giloop_model_save(test_ctx, model, scratch_path("model")));
    giloop_model_free(model);
    return read_file(scratch_path("model"), size);
}

START_TEST(a_new_model_learns)
{
    fixture f = simulate("chr1 20000000\nchr2 4000000\n", "10000", _i < 2 ? "5M" : "40M", "1");
    set_option("preset", _i ? "dots" : "compact");
    if (_i == 2) { /* From held-out contacts alone. */
        giloop_labels_free(f.truth);
        f.truth = NULL;
    }
    giloop_model *model = new_model(&f);
    history seen = {0};
    set_option("validation", "chr2");
    set_option("stage", "near");
    shorten_training("1", _i == 1 ? "300" : "150"); /* With two outputs to learn, the start is slower. */
    ASSERT_OK(train(test_ctx, model, &f, &seen));
    ck_assert_double_gt(seen.last_score, 0.02); /* Chance is below 0.005. */
    giloop_model_free(model);
    fixture_free(&f);
}
END_TEST

START_TEST(threads_and_checkpoints_do_not_alter_the_model)
{
    fixture f = simulate("chr1 4000000\n", "10000", "1M", "1");
    giloop_model *whole = new_model(&f), *resumed = new_model(&f);
    history first = {0}, second = {.cancel_at = 3};
    giloop_context *one_thread;
    ck_assert_int_eq(giloop_context_new(1, &one_thread), GILOOP_OK);
    set_option("validation", "chr1:3M-4M");
    shorten_training("2", "2");
    ASSERT_OK(train(test_ctx, whole, &f, &first));
    ck_assert_str_eq(first.stages, "near fused ");

    set_option("checkpoint", scratch_path("checkpoint"));
    ck_assert_int_eq(train(one_thread, resumed, &f, &second), GILOOP_ERR_CANCELLED);
    ck_assert_int_eq(train(one_thread, resumed, &f, &second), GILOOP_OK);
    ck_assert_uint_eq(second.epochs, 4);
    size_t sizes[2];
    const char *bytes[2] = {bytes_of(whole, &sizes[0]), bytes_of(resumed, &sizes[1])};
    ck_assert(sizes[0] == sizes[1] && memcmp(bytes[0], bytes[1], sizes[0]) == 0);
    giloop_context_free(one_thread);
    fixture_free(&f);
}
END_TEST

START_TEST(the_bundled_model_fine_tunes_in_one_stage)
{
    fixture f = simulate("chr1 4000000\n", "10000", "1M", "1");
    giloop_model *model;
    history seen = {0};
    ASSERT_OK(giloop_loop_model_bundled(test_ctx, &model));
    const char *before = call_text(test_ctx, model, f.matrix, NULL);
    set_option("validation", "none");
    shorten_training("1", "2");
    ASSERT_OK(train(test_ctx, model, &f, &seen));
    ck_assert_str_eq(seen.stages, "fused ");
    ck_assert(isnan(seen.last_score));
    ck_assert_str_ne(call_text(test_ctx, model, f.matrix, NULL), before);
    ck_assert_str_eq(call_text(test_ctx, NULL, f.matrix, NULL), before);
    giloop_model_free(model);
    fixture_free(&f);
}
END_TEST

START_TEST(fine_tuning_decides_what_a_model_calls)
{
    fixture f = simulate("chr1 4000000\n", "10000", "2M", "1");
    shorten_training("1", "1");
    set_option("validation", "none");
    for (int has_labels = 0; has_labels < 2; has_labels++) {
        giloop_model *model;
        ASSERT_OK(giloop_loop_model_bundled(test_ctx, &model));
        ASSERT_OK(train(test_ctx, model, &(fixture){f.matrix, NULL, has_labels ? f.truth : NULL}, &(history){0}));
        const char *usual = call_text(test_ctx, model, f.matrix, NULL);
        ck_assert_str_ne(usual, call_text(test_ctx, NULL, f.matrix, NULL));
        set_option("target", has_labels ? "ctcf" : "dots");
        ck_assert_str_eq(usual, call_text(test_ctx, model, f.matrix, NULL));
        set_option("target", NULL);
        giloop_model_free(model);
    }
    fixture_free(&f);
}
END_TEST

START_TEST(learning_without_labels_needs_counts_and_a_dots_output)
{
    enum { BINS = 60 };
    uint32_t rows[BINS * BINS], columns[BINS * BINS], count = 0;
    double values[BINS * BINS];
    for (uint32_t row = 0; row < BINS; row++)
        for (uint32_t column = row; column < BINS; column++) {
            rows[count] = row;
            columns[count] = column;
            values[count++] = (2 + sin(row * column)) / (column - row + 1);
        }
    giloop_matrix *balanced;
    ASSERT_OK(giloop_matrix_from_arrays(test_ctx, 1, (const char *[]){"chr1"}, (int64_t[]){BINS * 10000}, 10000, count,
                                        NULL, rows, columns, values, NULL, &balanced));
    static const struct {
        const char *preset, *target, *cause;
        giloop_status status;
    } CASES[] = {{"dots", NULL, "needs raw counts", GILOOP_ERR_MISMATCH},
                 {"dots", "ctcf", "without labels", GILOOP_ERR_ARGUMENT},
                 {"compact", NULL, "no dots output", GILOOP_ERR_MISMATCH}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        set_option("preset", CASES[i].preset);
        set_option("target", CASES[i].target);
        giloop_model *model = new_model(&(fixture){0});
        giloop_patches *patches;
        ASSERT_OK(giloop_patches_new(test_ctx, model, &patches));
        ASSERT_FAILS(giloop_patches_add(test_ctx, patches, balanced, NULL, NULL, test_opts), CASES[i].status,
                     CASES[i].cause);
        giloop_patches_free(patches);
        giloop_model_free(model);
    }
    giloop_matrix_free(balanced);
}
END_TEST

START_TEST(the_paper_model_has_the_published_sizes)
{
    enum { MOTIFS = 40 }; /* On two strands, and with the k-mers, the published 400 features. */
    char motifs[MOTIFS * 40], *end = motifs;
    for (int k = 0; k < MOTIFS; k++) end += sprintf(end, ">M%d m%d\n9 1\n1 9\n1 1\n1 1\n", k, k);
    fixture f = {0};
    set_option("kmers", "1");
    set_option("preset", "paper");
    ASSERT_OK(giloop_features_scan(test_ctx, write_text("genome", ">1\nACGT\n"), write_text("pfm", motifs), test_opts,
                                   &f.motifs));
    giloop_model *model = new_model(&f);
    ck_assert_uint_eq(giloop_model_parameters(model, "image"), 7756081);
    ck_assert_uint_eq(giloop_model_parameters(model, "graph"), 1647953);
    ck_assert_uint_eq(giloop_model_parameters(model, "fused"), 9682017);
    giloop_model_free(model);
    fixture_free(&f);
}
END_TEST

START_TEST(the_paper_model_trains_in_three_stages_and_each_branch_predicts)
{
    fixture f = simulate("chr1 640000\n", "10000", "300k", "2");
    history seen = {0};
    set_option("preset", "paper");
    set_option("graph_depth", "100M");
    giloop_model *model = new_model(&f);
    shorten_training("1", "1");
    ASSERT_OK(train(test_ctx, model, &f, &seen));
    ck_assert_str_eq(seen.stages, "image graph fused ");
    ck_assert_str_ne(giloop_model_property(model, "image_clip"), giloop_model_property(model, "graph_clip"));

    /* The fused network starts from the branches, and one step of Adam at 1e-4 moves a weight by no more than that. */
    float alone[32], fused[32];
    ASSERT_OK(giloop_model_read_tensor(test_ctx, model, "image.down0.0.bias", alone, 32));
    ASSERT_OK(giloop_model_read_tensor(test_ctx, model, "fused.image.down0.0.bias", fused, 32));
    for (int i = 0; i < 32; i++) ck_assert_float_eq_tol(alone[i], fused[i], 1.01e-4F);

    static const char *const BRANCHES[] = {"image", "graph", "fused"};
    float last = 0;
    set_option("min_score", "0");
    for (int i = 0; i < 3; i++) {
        set_option("branch", BRANCHES[i]);
        giloop_prediction *prediction;
        const float *probabilities;
        ASSERT_OK(giloop_predict(test_ctx, model, f.matrix, f.motifs, test_opts, &prediction));
        ck_assert_uint_gt(giloop_prediction_pixels(prediction, 0, NULL, NULL, &probabilities), 1000);
        ck_assert(probabilities[0] < 0.5F && probabilities[0] != last);
        last = probabilities[0];
        giloop_prediction_free(prediction);
    }

    giloop_loops *loops;
    giloop_features *two_motifs;
    ASSERT_OK(giloop_features_open(test_ctx, write_text("hits", "chr1 5 24 CTCF 7 +\nchr1 90 109 YY1 7 -\n"), NULL,
                                   &two_motifs));
    ASSERT_FAILS(giloop_loops_call(test_ctx, model, f.matrix, two_motifs, NULL, &loops), GILOOP_ERR_MISMATCH,
                 "given \"motifs=CTCF,YY1");
    ASSERT_FAILS(giloop_loops_call(test_ctx, model, f.matrix, NULL, NULL, &loops), GILOOP_ERR_MISMATCH, "given \"none");
    set_option("resolution", "20000");
    ASSERT_FAILS(giloop_loops_call(test_ctx, model, f.matrix, f.motifs, test_opts, &loops), GILOOP_ERR_MISMATCH,
                 "of 10000 bp");
    giloop_features_free(two_motifs);
    giloop_model_free(model);
    fixture_free(&f);
}
END_TEST

/* The paper's own schedule takes 40,000 steps, however short the run. */
START_TEST(the_rate_falls_to_its_final_share)
{
    fixture f = simulate("chr1 1000000\n", "10000", "1M", "1");
    set_option("preset", "paper");
    set_option("stage", "graph");
    set_option("validation", "none");
    set_option("learning_rate", "0.001");
    set_option("final_rate_share", "0.2");
    set_option("checkpoint", scratch_path("checkpoint"));
    shorten_training("1", "2");
    giloop_model *model = new_model(&f), *other = new_model(&f);
    history seen = {0};
    ASSERT_OK(train(test_ctx, model, &f, &seen));
    ck_assert_double_eq_tol(seen.last_rate, 0.0006, 1e-9); /* The second of two steps starts halfway. */
    set_option("final_rate_share", "0.5");
    ASSERT_FAILS(train(test_ctx, other, &f, &seen), GILOOP_ERR_MISMATCH, "other data, settings");
    giloop_model_free(model), giloop_model_free(other);
    fixture_free(&f);
}
END_TEST

START_TEST(patches_split_by_region_and_refuse_foreign_labels)
{
    fixture f = simulate("chr1 3000000\n", "10000", "3M", "1");
    giloop_model *model = new_model(&f);
    giloop_patches *patches;
    giloop_labels *foreign, *four;
    ASSERT_OK(giloop_patches_new(test_ctx, model, &patches));
    ASSERT_OK(giloop_labels_read(test_ctx, write_text("foreign", "2L 0 9 2L 90000 90009\n"), NULL, &foreign));
    ASSERT_FAILS(giloop_patches_add(test_ctx, patches, f.matrix, NULL, foreign, NULL), GILOOP_ERR_MISMATCH,
                 "labels are on 2L");
    ASSERT_FAILS(giloop_loop_model_train(test_ctx, model, patches, NULL, NULL, NULL), GILOOP_ERR_MISMATCH,
                 "no label to train");

    /* One on each side of the split, one across it, and one too near the diagonal. */
    ASSERT_OK(giloop_labels_from_arrays(test_ctx, 1, (const char *[]){"1"}, 4, (uint32_t[4]){0},
                                        (int64_t[]){300000, 2200000, 1800000, 500000},
                                        (int64_t[]){600000, 2500000, 2300000, 510000}, NULL, &four));
    set_option("validation", "chr1:2M-3M");
    ASSERT_OK(giloop_patches_add(test_ctx, patches, f.matrix, NULL, four, test_opts));
    ck_assert_uint_eq(giloop_patches_label_count(patches, 0), 1);
    ck_assert_uint_eq(giloop_patches_label_count(patches, 1), 1);
    set_option("stage", "image");
    ASSERT_FAILS(giloop_loop_model_train(test_ctx, model, patches, test_opts, NULL, NULL), GILOOP_ERR_ARGUMENT,
                 "no stage");
    giloop_labels_free(four);
    giloop_labels_free(foreign);
    giloop_patches_free(patches);
    giloop_model_free(model);
    fixture_free(&f);
}
END_TEST

/* A third of the labels are right, so together they are enriched; the rest lie three bins off. */
START_TEST(labels_beside_the_enrichment_are_refused)
{
    enum { MOST = 400 };
    fixture f = simulate("chr1 40000000\n", "10000", "20M", "1");
    int64_t anchors[2][MOST];
    size_t count = 0;
    ASSERT_OK(giloop_simulate_write_loops(test_ctx, f.matrix, scratch_path("loops")));
    for (const char *line = read_file(scratch_path("loops"), NULL); *line && count < MOST;
         line = strchr(line, '\n') + 1) {
        if (*line == '#') continue;
        char *rest;
        const int64_t shift = count % 3 ? 30000 : 0;
        anchors[0][count] = strtoll(strchr(line, '\t'), &rest, 10) + shift;
        anchors[1][count++] = strtoll(strchr(strstr(rest, "chr1"), '\t'), NULL, 10) + shift;
    }
    giloop_labels *shifted;
    giloop_patches *patches;
    giloop_model *model = new_model(&f);
    ASSERT_OK(giloop_labels_from_arrays(test_ctx, 1, (const char *[]){"chr1"}, count, (uint32_t[MOST]){0}, anchors[0],
                                        anchors[1], NULL, &shifted));
    ASSERT_OK(giloop_patches_new(test_ctx, model, &patches));
    ASSERT_FAILS(giloop_patches_add(test_ctx, patches, f.matrix, NULL, shifted, NULL), GILOOP_ERR_MISMATCH,
                 "lie 30000 bp beside");
    ASSERT_OK(giloop_patches_add(test_ctx, patches, f.matrix, NULL, f.truth, NULL));
    giloop_labels_free(shifted);
    giloop_patches_free(patches);
    giloop_model_free(model);
    fixture_free(&f);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_new_model_learns, 0, 3);
    tcase_add_test(tests, fine_tuning_decides_what_a_model_calls);
    tcase_add_test(tests, learning_without_labels_needs_counts_and_a_dots_output);
    tcase_add_test(tests, threads_and_checkpoints_do_not_alter_the_model);
    tcase_add_test(tests, the_bundled_model_fine_tunes_in_one_stage);
    tcase_add_test(tests, the_paper_model_has_the_published_sizes);
    tcase_add_test(tests, the_paper_model_trains_in_three_stages_and_each_branch_predicts);
    tcase_add_test(tests, labels_beside_the_enrichment_are_refused);
    tcase_add_test(tests, the_rate_falls_to_its_final_share);
    tcase_add_test(tests, patches_split_by_region_and_refuse_foreign_labels);
}
