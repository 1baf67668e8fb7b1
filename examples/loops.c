/* giloop-loops: finds the loops of a map. */
#include "loop_flags.h"
#include "sequence.h"
#include "summary.h"

#include <giloop/loops.h>

static const cli_flag FLAGS[] = {
    {"output", "FILE", "The loops, as BEDPE unless --format is given; bgzipped and indexed if it ends in .gz"},
    {"format", "NAME", NULL},
    {"pixels", "FILE", "Also write BEDPE of every scored pixel"},
    {"model", "FILE", "A trained model, in place of the bundled one"},
    {"quantise", NULL, "Call nothing, but write the model with the ranges that let it run in 8 bits on such maps"},
    SEQUENCE_FLAGS,
    {"resolution", "BP", NULL},
    {"resolutions", "LIST", NULL},
    {"chrom", "NAME", NULL},
    {"region", "CHR:START-END", NULL},
    {"blacklist", "FILE", NULL},
    LOOP_FLAGS,
    {"min-distance", "BP", NULL},
    {"max-distance", "BP", NULL},
    {"min-score", "P", NULL},
    {"check-motifs", "0|1", NULL},
    {"branch", "NAME", NULL},
    CLI_MAP_FLAGS,
    CLI_ENGINE_FLAGS,
    {0}};
static const cli_program PROGRAM = {"giloop-loops",
                                    "MAP... -o LOOPS.bedpe [flags]",
                                    "Finds chromatin loops in a Hi-C map, or in the sum of several.",
                                    FLAGS,
                                    1,
                                    CLI_MOST_SUMMED};

static void call_loops(cli *app, const giloop_model *model, const giloop_matrix *matrix,
                       const giloop_features *features, const char *output)
{
    const char *pixels = cli_value(app, "pixels");
    giloop_prediction *prediction = NULL;
    giloop_loops *loops = NULL;
    giloop_figures *quality = NULL;
    if (pixels) {
        cli_check(app, giloop_predict(app->ctx, model, matrix, features, app->opts, &prediction));
        cli_check(app, giloop_prediction_write(app->ctx, prediction, pixels));
        cli_check(app, giloop_prediction_loops(app->ctx, prediction, app->opts, &loops));
    } else {
        cli_check(app, giloop_loops_call(app->ctx, model, matrix, features, app->opts, &loops));
    }
    cli_check(app, giloop_loops_write_as(app->ctx, loops, output, app->opts));
    if (wants_summary(app, giloop_loops_count(loops)))
        cli_check(app, giloop_quality_loops(app->ctx, matrix, loops, app->opts, &quality));
    print_outcome(app, giloop_loops_count(loops), "loops");

    giloop_figures_free(quality);
    giloop_loops_free(loops);
    giloop_prediction_free(prediction);
}

int main(int argc, char **argv)
{
    cli app;
    cli_start(&app, &PROGRAM, argc, argv);
    const char *output = cli_output(&app, cli_required(&app, "output"));
    const bool quantises = cli_value(&app, "quantise") != NULL;
    if (quantises) {
        cli_required(&app, "model");
        cli_forbid(&app, "--quantise",
                   "format pixels resolutions target threshold min-ctcf min-fold max-p-value max-fdr "
                   "min-score branch backend precision");
    }
    cli_output(&app, cli_value(&app, "pixels"));
    giloop_model *model = cli_model(&app);
    giloop_matrix *matrix = cli_summed_maps(&app);
    giloop_features *features = open_sequence(&app, cli_value(&app, "motifs"), cli_value(&app, "genome"), model);
    if (quantises) {
        cli_check(&app, giloop_loop_model_quantise(app.ctx, model, matrix, features, app.opts));
        cli_check(&app, giloop_model_save(app.ctx, model, output));
    } else {
        call_loops(&app, model, matrix, features, output);
    }
    giloop_features_free(features);
    giloop_matrix_free(matrix);
    giloop_model_free(model);
    return cli_finish(&app);
}
