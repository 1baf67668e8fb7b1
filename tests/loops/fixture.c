#include "loops/fixture.h"

#include <giloop/simulate.h>

#include <string.h>

fixture simulate(const char *sizes, const char *resolution, const char *contacts, const char *seed)
{
    return simulate_with(NULL, sizes, resolution, contacts, seed);
}

fixture simulate_with(const char *structures, const char *sizes, const char *resolution, const char *contacts,
                      const char *seed)
{
    const char *const settings[][2] = {{"chrom_sizes", write_text("sizes", sizes)},
                                       {"resolution", resolution},
                                       {"contacts", contacts},
                                       {"seed", seed},
                                       {"structures", structures}};
    giloop_options *opts;
    fixture f;
    ASSERT_OK(giloop_options_new(test_ctx, &opts));
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        ASSERT_OK(giloop_options_set_string(test_ctx, opts, settings[i][0], settings[i][1]));
    ASSERT_OK(giloop_simulate(test_ctx, opts, &f.matrix));
    ASSERT_OK(giloop_simulate_write_motifs(test_ctx, f.matrix, scratch_path("motifs")));
    ASSERT_OK(giloop_features_open(test_ctx, scratch_path("motifs"), NULL, &f.motifs));
    ASSERT_OK(giloop_simulate_write_loops(test_ctx, f.matrix, scratch_path("truth")));
    ASSERT_OK(giloop_labels_read(test_ctx, scratch_path("truth"), NULL, &f.truth));
    giloop_options_free(opts);
    return f;
}

void fixture_free(fixture *f)
{
    giloop_matrix_free(f->matrix);
    giloop_features_free(f->motifs);
    giloop_labels_free(f->truth);
}

const char *call_text(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                      const giloop_features *features)
{
    giloop_loops *loops;
    ck_assert_msg(giloop_loops_call(ctx, model, matrix, features, test_opts, &loops) == GILOOP_OK, "%s",
                  giloop_context_message(ctx));
    ASSERT_OK(giloop_loops_write(test_ctx, loops, scratch_path("loops")));
    giloop_loops_free(loops);
    return read_file(scratch_path("loops"), NULL);
}

size_t count_rows(const char *bedpe)
{
    size_t lines = 0;
    for (; (bedpe = strchr(bedpe, '\n')) != NULL; bedpe++) lines++;
    return lines - 1;
}

double judge(const char *bedpe, const giloop_labels *truth, const char *metric)
{
    giloop_labels *scored;
    giloop_figures *metrics;
    ASSERT_OK(giloop_labels_read(test_ctx, write_text("judged", bedpe), NULL, &scored));
    ASSERT_OK(giloop_loops_evaluate(test_ctx, scored, truth, test_opts, &metrics));
    const double value = giloop_figures_value(metrics, metric);
    giloop_figures_free(metrics);
    giloop_labels_free(scored);
    return value;
}
