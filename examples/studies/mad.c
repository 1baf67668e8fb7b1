/* giloop-mad: how far a paper model's graph branch smooths its nodes. */
#include "../sequence.h"

#include <giloop/loop_training.h>

static const cli_flag FLAGS[] = {{"model", "FILE", "A paper model"}, SEQUENCE_FLAGS, {"chrom", "NAME", NULL},
                                 {"region", "CHR:START-END", NULL},  CLI_MAP_FLAGS,  {0}};
static const cli_program PROGRAM = {"giloop-mad",
                                    "MAP --model FILE --motifs FILE [flags]",
                                    "Prints the mean average distance (MAD) of a model's graph embeddings on a map.",
                                    FLAGS,
                                    1,
                                    1};

int main(int argc, char **argv)
{
    cli app;
    cli_start(&app, &PROGRAM, argc, argv);
    giloop_model *model;
    giloop_matrix *matrix;
    giloop_figures *figures;
    cli_check(&app, giloop_model_load(app.ctx, cli_required(&app, "model"), &model));
    cli_check(&app, giloop_matrix_open(app.ctx, cli_operand(&app, 0), app.opts, &matrix));
    giloop_features *features = open_sequence(&app, cli_value(&app, "motifs"), cli_value(&app, "genome"), model);
    cli_check(&app, giloop_loop_model_smoothness(app.ctx, model, matrix, features, app.opts, &figures));
    cli_report(&app, NULL, NULL, figures);
    giloop_features_free(features);
    giloop_matrix_free(matrix);
    giloop_model_free(model);
    return cli_finish(&app);
}
