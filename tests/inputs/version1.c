/* Files of format version 1, as this library saved them: those of small_models.c, the loop model that 0.1.0 bundled,
 * and a scan of two short sequences. They must go on loading and giving what they gave then. Never save them again; a
 * new version gets new files. */
#include "inputs/small_models.h"
#include "support/support.h"

#include <math.h>

/* Back ends and CPUs differ in the order of their sums. */
static bool agree(double score, double stored)
{
    return fabs(score - stored) < 2e-4 * stored;
}

static giloop_model *load_model(const char *path)
{
    giloop_model *model;
    ASSERT_OK(giloop_model_load(test_ctx, path, &model));
    set_option("precision", "fp32");
    return model;
}

START_TEST(loop_models_score_the_same)
{
    static const struct {
        const char *path;
        double at_dot, mean;
    } STORED[] = {{VERSION1 "compact-loops.giloop", 0.305163, 0.379789},
                  {VERSION1 "paper-loops.giloop", 0.583171, 0.604545},
                  {VERSION1 "dots-loops.giloop", 0.99972, 0.741338},
                  {VERSION1 "bundled-loops.giloop", 0.996816, 0.00659073}};
    giloop_model *model = load_model(STORED[_i].path);
    giloop_matrix *matrix;
    giloop_features *motifs;
    giloop_prediction *prediction;
    ASSERT_OK(small_map(test_ctx, &matrix));
    ASSERT_OK(small_motifs(test_ctx, &motifs));
    set_option("check_motifs", "0");
    set_option("min_score", "0");
    ASSERT_OK(giloop_predict(test_ctx, model, matrix, motifs, test_opts, &prediction));
    const uint32_t *rows, *columns;
    const float *scores;
    const uint64_t count = giloop_prediction_pixels(prediction, 0, &rows, &columns, &scores);
    double at_dot = NAN, mean = 0;
    for (uint64_t i = 0; i < count; i++) {
        mean += scores[i] / (double)count;
        if (rows[i] == 5 && columns[i] == 19) at_dot = scores[i];
    }
    ck_assert_msg(agree(at_dot, STORED[_i].at_dot) && agree(mean, STORED[_i].mean), "%.6g, %.6g", at_dot, mean);
    giloop_prediction_free(prediction);
    giloop_features_free(motifs);
    giloop_matrix_free(matrix);
    giloop_model_free(model);
}
END_TEST

START_TEST(domain_models_score_the_same)
{
    static const struct {
        const char *path;
        double scores[2];
    } STORED[] = {{VERSION1 "compact-domains.giloop", {0.743847, 0.890576}},
                  {VERSION1 "se-fcn.giloop", {0.539871, 0.527667}}};
    giloop_model *model = load_model(STORED[_i].path);
    giloop_matrix *matrix;
    giloop_domains *regions, *scored;
    double scores[2];
    ASSERT_OK(small_map(test_ctx, &matrix));
    ASSERT_OK(giloop_domains_from_arrays(test_ctx, 1, (const char *[]){"chr1"}, 2, (uint32_t[]){0, 0},
                                         (int64_t[]){0, 400000}, (int64_t[]){500000, 600000}, &regions));
    ASSERT_OK(giloop_domains_classify(test_ctx, model, matrix, regions, test_opts, &scored));
    ASSERT_OK(giloop_domains_column(test_ctx, scored, GILOOP_DOMAINS, "score", scores));
    for (int i = 0; i < 2; i++)
        ck_assert_msg(agree(scores[i], STORED[_i].scores[i]), "%.6f, %.6f", scores[0], scores[1]);
    giloop_domains_free(scored);
    giloop_domains_free(regions);
    giloop_matrix_free(matrix);
    giloop_model_free(model);
}
END_TEST

/* chr1 is AATGGCCACCAGGGGGCGCTAAA, and chr2 has the same motif on the other strand. */
START_TEST(features_hold_the_same)
{
    enum { AAA = 0, GGG = 42, COLUMNS = 322 };
    giloop_features *features;
    float row[COLUMNS];
    ASSERT_OK(giloop_features_load(test_ctx, VERSION1 "features.giloop", &features));
    ck_assert_str_eq(giloop_features_recipe(features), "kmers=3,4 motifs=CTCF");
    ck_assert_int_eq(giloop_features_chrom_length(features, 0), 23);
    ASSERT_OK(giloop_features_table(test_ctx, features, "chr1", 10000, 1, row));
    ck_assert(row[AAA] == 1 / 21.0F && row[GGG] == 3 / 21.0F && row[COLUMNS - 2] == 1 && row[COLUMNS - 1] == 0);
    ASSERT_OK(giloop_features_write_hits(test_ctx, features, scratch_path("hits")));
    ck_assert_str_eq(read_file(scratch_path("hits"), NULL),
                     "chr1\t2\t21\tCTCF\t10.4628\t+\nchr2\t4\t23\tCTCF\t10.4628\t-\n");
    giloop_features_free(features);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, loop_models_score_the_same, 0, 4);
    tcase_add_loop_test(tests, domain_models_score_the_same, 0, 2);
    tcase_add_test(tests, features_hold_the_same);
}
