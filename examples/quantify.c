/* giloop-quantify: merges lists of loops, domains or boundaries, and measures each row in every map. */
#include "names.h"
#include "orientation.h"

#include <giloop/quantify.h>

enum { MOST_LISTS = 64 };

static const cli_flag FLAGS[] = {
    {"output", "FILE", "The table; standard output if not given"},
    {"kind", "NAME", "What the lists hold: loops (the default), domains or boundaries"},
    {"list", "FILE...", "Another list, to merge with the first; may be repeated"},
    NAME_FLAG,
    {"genes", "FILE", "GTF or BED12, to name the genes that start at each anchor and class the loops"},
    {"enhancers", "FILE", "BED of peaks, such as H3K27ac's, that make an anchor without a promoter an enhancer"},
    {"anchor-reach", "BP", NULL},
    {"tolerance", "BP", "Distance within which rows of two lists are one; one bin if not given"},
    {"resolution", "BP", NULL},
    {"chrom", "NAME", NULL},
    {"region", "CHR:START-END", NULL},
    {"blacklist", "FILE", NULL},
    {"min-distance", "BP", "Leave out shorter rows"},
    {"max-distance", "BP",
     "Leave out longer rows; if not given, those over 2 Mb and 1,000 bins are listed without counts"},
    {"score-column", "N", NULL},
    {"lower-is-better", "0|1", NULL},
    CLI_MAP_FLAGS,
    {0}};
static const cli_program PROGRAM = {
    "giloop-quantify",
    "LIST [MAP...] [--list LIST]... [-o TABLE.tsv] [flags]",
    "Gives each of any caller's loops, domains or boundaries a row, with its count, background and enrichment in\n"
    "every map. Several lists are merged into one, and the table says which had each row.",
    FLAGS,
    1,
    CLI_ANY_NUMBER};

typedef struct {
    uint32_t count;
    const giloop_labels *loops[MOST_LISTS];
    const giloop_domains *intervals[MOST_LISTS];
    const char *names[MOST_LISTS];
    file_name texts[MOST_LISTS];
} named_lists;

static void read_list(cli *app, int index, bool of_loops, named_lists *all)
{
    const char *path = app->arguments[index].value;
    giloop_labels *loops = NULL;
    giloop_domains *intervals = NULL;
    if (all->count == MOST_LISTS) cli_fail(app, "there are more lists than the limit of %d", MOST_LISTS);
    const giloop_status status = of_loops ? giloop_labels_read(app->ctx, path, app->opts, &loops)
                                          : giloop_domains_read(app->ctx, path, &intervals);
    if (of_loops && status == GILOOP_ERR_FORMAT && !cli_value(app, "kind"))
        cli_fail(app, "%s; for a BED, give --kind domains or --kind boundaries", giloop_context_message(app->ctx));
    cli_check(app, status);
    all->loops[all->count] = loops;
    all->intervals[all->count] = intervals;
    all->texts[all->count] = name_of(app, index);
    all->names[all->count] = all->texts[all->count].text;
    all->count++;
}

static giloop_table *quantify_loops(cli *app, const named_lists *lists, const named_maps *maps)
{
    giloop_genes *genes = read_genes(app);
    giloop_domains *enhancers = NULL;
    giloop_table *table;
    if (cli_value(app, "enhancers"))
        cli_check(app, giloop_domains_read(app->ctx, cli_value(app, "enhancers"), &enhancers));
    cli_check(app, giloop_quantify_loops(app->ctx, lists->count, lists->loops, lists->names, maps->count, maps->maps,
                                         maps->names, genes, enhancers, app->opts, &table));
    giloop_domains_free(enhancers);
    giloop_genes_free(genes);
    return table;
}

int main(int argc, char **argv)
{
    static named_lists lists;
    static named_maps maps;
    cli app;
    cli_start(&app, &PROGRAM, argc, argv);
    cli_pass_options(&app, "tolerance min-distance max-distance");
    check_names(&app, (const char *[]){"list", NULL});
    const char *output = cli_output(&app, cli_value(&app, "output")), *kind = cli_value(&app, "kind");
    const bool of_loops = !kind || strcmp(kind, "loops") == 0, of_domains = kind && strcmp(kind, "domains") == 0;
    if (!of_loops && !of_domains && strcmp(kind, "boundaries") != 0)
        cli_fail(&app, "--kind takes loops, domains or boundaries, not \"%s\"", kind);
    if (!of_loops) cli_forbid(&app, "this --kind", "genes enhancers anchor-reach score-column lower-is-better");
    if (!of_loops && !of_domains) cli_forbid(&app, "this --kind", "min-distance max-distance");

    int first = 0;
    while (!is_flag(&app, first, "")) first++;
    read_list(&app, first, of_loops, &lists);
    for (int i = 0; i < app.count; i++)
        if (is_flag(&app, i, "list")) read_list(&app, i, of_loops, &lists);
    open_named_maps(&app, 1, &maps);
    giloop_table *table = of_loops ? quantify_loops(&app, &lists, &maps) : NULL;
    if (!of_loops)
        cli_check(&app, (of_domains ? giloop_quantify_domains
                                    : giloop_quantify_boundaries)(app.ctx, lists.count, lists.intervals, lists.names,
                                                                  maps.count, maps.maps, maps.names, app.opts, &table));
    cli_clear_bar(&app);
    cli_report(&app, table, output ? output : "/dev/stdout", NULL);
    close_named_maps(&maps);
    for (uint32_t i = 0; i < lists.count; i++) {
        giloop_labels_free((giloop_labels *)lists.loops[i]);
        giloop_domains_free((giloop_domains *)lists.intervals[i]);
    }
    return cli_finish(&app);
}
