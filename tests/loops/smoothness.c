/* The MAD of graph embeddings, against the paper's equations. */
#include "loops/fixture.h"

#include "core/random.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = 64, NODES = 2 * SIDE, CHANNELS = 256, HIDDEN = 1024, BINS = 100 };

static double cosine_distance(const float *a, const float *b)
{
    double product = 0, squares_a = 0, squares_b = 0;
    for (int c = 0; c < CHANNELS; c++) {
        const double x = fmaxf(a[c], 0), y = fmaxf(b[c], 0);
        product += x * y;
        squares_a += x * x;
        squares_b += y * y;
    }
    return 1 - product / sqrt(squares_a * squares_b);
}

static double mad_of(const float *const *embeddings, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < count; j++) sum += i == j ? 0 : cosine_distance(embeddings[i], embeddings[j]) / (count - 1);
    return sum / count;
}

static double figure_of(const giloop_model *model, const fixture *f, const char *name)
{
    giloop_figures *metrics;
    ASSERT_OK(giloop_loop_model_smoothness(test_ctx, model, f->matrix, f->motifs, test_opts, &metrics));
    const double value = giloop_figures_value(metrics, name);
    giloop_figures_free(metrics);
    return value;
}

/* Without weights, the last convolution gives each node its rectified bias. */
START_TEST(known_embeddings_give_the_published_measure)
{
    static float zeros[CHANNELS * HIDDEN], biases[NODES][CHANNELS];
    static const int CORNERS[][2] = {{0, 0}, {0, SIDE}, {SIDE, SIDE}};
    fixture f = simulate("chr1 1000000\n", "10000", "1M", "1");
    giloop_model *model;
    set_option("preset", "paper");
    ASSERT_OK(giloop_loop_model_new(test_ctx, f.motifs, test_opts, &model));
    const double untouched = figure_of(model, &f, "mad");
    gil_random random = {1};
    for (int node = 0; node < NODES; node++)
        for (int c = 0; c < CHANNELS; c++)
            biases[node][c] = (float)(4 * gil_random_uniform(&random) - 2 + node / 100.0);
    ASSERT_OK(giloop_model_write_tensor(test_ctx, model, "graph.conv1.weight", zeros, sizeof zeros / sizeof *zeros));
    ASSERT_OK(
        giloop_model_write_tensor(test_ctx, model, "graph.conv1.position.weight", *biases, (uint64_t)NODES * CHANNELS));

    float bias[BINS];
    ASSERT_OK(giloop_matrix_band(test_ctx, f.matrix, 0, 10000, 201, 0, NULL, bias, NULL));
    const float *all[3 * NODES];
    int count = 0;
    double within = 0;
    for (int patch = 0; patch < 3; patch++) {
        const int first = count;
        for (int node = 0; node < NODES; node++) {
            const int bin = CORNERS[patch][node / SIDE] + node % SIDE;
            if (bin < BINS && !isnan(bias[bin])) all[count++] = biases[node];
        }
        within += mad_of(all + first, count - first) / 3;
    }
    ck_assert_double_eq(figure_of(model, &f, "nodes"), count);
    ck_assert_double_eq_tol(figure_of(model, &f, "patch_mad"), within, 1e-9);
    ck_assert_double_eq_tol(figure_of(model, &f, "mad"), mad_of(all, count), 1e-9);
    ck_assert(untouched > 0 && fabs(untouched - mad_of(all, count)) > 1e-3);

    set_option("region", "chr1:0-500k");
    ck_assert_double_eq(figure_of(model, &f, "patches"), 1);
    const double of_graph = figure_of(model, &f, "mad");
    set_option("branch", "fused");
    ck_assert_double_ne(figure_of(model, &f, "mad"), of_graph);
    giloop_figures *metrics;
    set_option("branch", "image");
    ASSERT_FAILS(giloop_loop_model_smoothness(test_ctx, model, f.matrix, f.motifs, test_opts, &metrics),
                 GILOOP_ERR_MISMATCH, "graph embeddings");
    giloop_model_free(model);
    ASSERT_OK(giloop_loop_model_bundled(test_ctx, &model));
    ASSERT_FAILS(giloop_loop_model_smoothness(test_ctx, model, f.matrix, f.motifs, NULL, &metrics), GILOOP_ERR_MISMATCH,
                 "paper model");
    giloop_model_free(model);
    fixture_free(&f);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, known_embeddings_give_the_published_measure);
}
