/* giloop-compare: finds the loops and boundaries that differ between two groups of maps. */
#include "loop_flags.h"
#include "sequence.h"

#include <giloop/comparison.h>

#include <stdlib.h>
#include <string.h>

static const cli_flag FLAGS[] = {{"versus", NULL, "Stands between the two groups; two maps alone need none"},
                                 {"output", "FILE", "BEDPE of the loops, each with its change"},
                                 {"boundaries", "FILE", "BED of the boundaries, each with its change"},
                                 {"loops", "FILE", "Compare the loops of this BEDPE, in place of calling them"},
                                 {"domains", "FILE", "Compare the boundaries of this BED, in place of calling them"},
                                 {"model", "FILE", "A trained loop model, in place of the bundled one"},
                                 SEQUENCE_FLAGS,
                                 {"fdr", "RATE", NULL},
                                 {"resolution", "BP", NULL},
                                 {"chrom", "NAME", NULL},
                                 {"region", "CHR:START-END", NULL},
                                 {"blacklist", "FILE", NULL},
                                 LOOP_FLAGS,
                                 {"min-distance", "BP", NULL},
                                 {"max-distance", "BP", NULL},
                                 CLI_MAP_FLAGS,
                                 CLI_ENGINE_FLAGS,
                                 {0}};
static const cli_program PROGRAM = {
    "giloop-compare",
    "MAP... [--versus] MAP... [-o LOOPS.bedpe] [--boundaries BOUNDARIES.bed] [flags]",
    "Tests which loops and boundaries are stronger or weaker in the second group of maps.",
    FLAGS,
    2,
    256};

typedef struct {
    const giloop_matrix **maps;
    uint32_t first_count, second_count;
} groups;

static groups open_groups(cli *app)
{
    groups all = {calloc((size_t)app->count, sizeof *all.maps), 0, 0};
    int dividers = 0;
    if (!all.maps) cli_fail(app, "out of memory");
    for (int i = 0; i < app->count; i++) {
        dividers += strcmp(app->arguments[i].name, "versus") == 0;
        if (!*app->arguments[i].name) ++*(dividers ? &all.second_count : &all.first_count);
    }
    if (!dividers && all.first_count == 2) all.first_count = all.second_count = 1;
    if (dividers > 1 || !all.first_count || !all.second_count)
        cli_fail(app, "put one --versus between the maps of the two groups");
    for (int i = 0; cli_operand(app, i); i++) {
        giloop_matrix *map;
        cli_check(app, giloop_matrix_open(app->ctx, cli_operand(app, i), app->opts, &map));
        all.maps[i] = map;
    }
    return all;
}

static giloop_table *compare_loops(cli *app, const groups *all)
{
    giloop_model *model = cli_model(app);
    giloop_labels *loops = NULL;
    giloop_table *table;
    if (cli_value(app, "loops")) cli_check(app, giloop_labels_read(app->ctx, cli_value(app, "loops"), NULL, &loops));
    giloop_features *features = open_sequence(app, cli_value(app, "motifs"), cli_value(app, "genome"), model);
    cli_check(app, giloop_compare_loops(app->ctx, model, all->maps, all->first_count, all->second_count, features,
                                        loops, app->opts, &table));
    giloop_features_free(features);
    giloop_labels_free(loops);
    giloop_model_free(model);
    return table;
}

static giloop_table *compare_boundaries(cli *app, const groups *all)
{
    giloop_domains *domains = NULL;
    giloop_table *table;
    if (cli_value(app, "domains")) cli_check(app, giloop_domains_read(app->ctx, cli_value(app, "domains"), &domains));
    cli_check(app, giloop_compare_boundaries(app->ctx, NULL, all->maps, all->first_count, all->second_count, domains,
                                             app->opts, &table));
    giloop_domains_free(domains);
    return table;
}

int main(int argc, char **argv)
{
    cli app;
    cli_start(&app, &PROGRAM, argc, argv);
    const char *boundaries = cli_output(&app, cli_value(&app, "boundaries"));
    const char *loops = cli_output(&app, cli_value(&app, "output"));
    if (cli_value(&app, "domains")) cli_required(&app, "boundaries");
    if (!boundaries) cli_required(&app, "output");
    if (!loops)
        cli_forbid(&app, "--boundaries alone; add -o",
                   "loops model motifs genome matrices target threshold min-ctcf min-fold max-p-value max-fdr");
    const groups all = open_groups(&app);
    if (loops) cli_report(&app, compare_loops(&app, &all), loops, NULL);
    if (boundaries) cli_report(&app, compare_boundaries(&app, &all), boundaries, NULL);
    for (uint32_t i = 0; i < all.first_count + all.second_count; i++) giloop_matrix_free((giloop_matrix *)all.maps[i]);
    free(all.maps);
    return cli_finish(&app);
}
