/* giloop-simulate: makes a map whose loops and domains are known. */
#include "cli.h"

#include <giloop/simulate.h>

static const cli_flag FLAGS[] = {{"output", "FILE", "The map, as a .cool"},
                                 {"loops", "FILE", "Also write BEDPE of the planted loops"},
                                 {"domains", "FILE", "Also write BED of the planted domains"},
                                 {"motifs", "FILE", "Also write BED of the CTCF motifs"},
                                 {"chrom-sizes", "FILE", NULL},
                                 {"resolution", "BP", NULL},
                                 {"contacts", "N", NULL},
                                 {"structures", "LIST", NULL},
                                 {"seed", "N", NULL},
                                 {"replicate", "N", NULL},
                                 {"dispersion", "X", NULL},
                                 {0}};
static const cli_program PROGRAM = {"giloop-simulate",
                                    "-o MAP.cool [flags]",
                                    "Simulates a Hi-C map with known loops; by default 50 Mb in bins of 10 kb.",
                                    FLAGS,
                                    0,
                                    0};

int main(int argc, char **argv)
{
    cli app;
    cli_start(&app, &PROGRAM, argc, argv);
    const char *output = cli_output(&app, cli_required(&app, "output"));
    const char *loops = cli_output(&app, cli_value(&app, "loops"));
    const char *domains = cli_output(&app, cli_value(&app, "domains"));
    const char *motifs = cli_output(&app, cli_value(&app, "motifs"));

    giloop_matrix *matrix;
    cli_check(&app, giloop_simulate(app.ctx, app.opts, &matrix));
    if (loops) cli_check(&app, giloop_simulate_write_loops(app.ctx, matrix, loops));
    if (domains) cli_check(&app, giloop_simulate_write_domains(app.ctx, matrix, domains));
    if (motifs) cli_check(&app, giloop_simulate_write_motifs(app.ctx, matrix, motifs));
    cli_check(&app, giloop_matrix_write_cooler(app.ctx, matrix, giloop_matrix_default_resolution(matrix), output));
    giloop_matrix_free(matrix);
    return cli_finish(&app);
}
