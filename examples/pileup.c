/* giloop-pileup: averages a map around loops or domains. */
#include "cli.h"

#include <giloop/pileup.h>

#include <stdio.h>

static const cli_flag FLAGS[] = {{"loops", "FILE", "BEDPE of any caller's loops"},
                                 {"domains", "FILE", "BED of any caller's domains"},
                                 {"output", "FILE", "Write the square of mean observed over expected"},
                                 {"resolution", "BP", NULL},
                                 {"pileup-bins", "N", NULL},
                                 {"chrom", "NAME", NULL},
                                 {"region", "CHR:START-END", NULL},
                                 {"blacklist", "FILE", NULL},
                                 {"min-distance", "BP", NULL},
                                 {"max-distance", "BP", NULL},
                                 {"max-size", "BP", NULL},
                                 CLI_MAP_FLAGS,
                                 {0}};
static const cli_program PROGRAM = {"giloop-pileup",
                                    "MAP --loops LOOPS.bedpe | --domains DOMAINS.bed [flags]",
                                    "Prints the metrics of an aggregate peak analysis, or of aggregate domains.",
                                    FLAGS,
                                    1,
                                    1};

int main(int argc, char **argv)
{
    cli app;
    cli_start(&app, &PROGRAM, argc, argv);
    const char *output = cli_output(&app, cli_value(&app, "output"));
    const char *loop_path = cli_value(&app, "loops"), *domain_path = cli_value(&app, "domains");
    if (!loop_path == !domain_path) cli_fail(&app, "give either --loops or --domains");
    giloop_labels *loops = NULL;
    giloop_domains *domains = NULL;
    giloop_matrix *matrix;
    giloop_pileup *pileup;

    cli_check(&app, loop_path ? giloop_labels_read(app.ctx, loop_path, app.opts, &loops)
                              : giloop_domains_read(app.ctx, domain_path, &domains));
    cli_check(&app, giloop_matrix_open(app.ctx, cli_operand(&app, 0), app.opts, &matrix));
    cli_check(&app, loops ? giloop_pileup_loops(app.ctx, matrix, loops, app.opts, &pileup)
                          : giloop_pileup_domains(app.ctx, matrix, domains, app.opts, &pileup));
    if (output) cli_check(&app, giloop_pileup_write(app.ctx, pileup, output));
    cli_clear_bar(&app);
    printf("resolution\t%u\n", (unsigned)giloop_pileup_resolution(pileup));
    cli_print_figures(&app, giloop_pileup_figures(pileup));

    giloop_pileup_free(pileup);
    giloop_matrix_free(matrix);
    giloop_domains_free(domains);
    giloop_labels_free(loops);
    return cli_finish(&app);
}
