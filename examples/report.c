/* giloop-report: the loops, domains, insulation and compartments of each map, and one page that shows them. */
#include "loop_flags.h"
#include "names.h"
#include "orientation.h"
#include "sequence.h"

#include <giloop/report.h>

static const cli_flag FLAGS[] = {
    {"output", "DIR", "The folder for report.html and the tables; it is made if need be"},
    NAME_FLAG,
    {"title", "TEXT", "Title of the page"},
    SEQUENCE_FLAGS,
    {"genes", "FILE", "GTF or BED12, for the pictures; without --orient or --genome, they also tell A from B"},
    ORIENT_FLAG,
    {"resolution", "BP", "Bin size of loops, insulation and pile-ups; suitable ones are chosen if not given"},
    {"domain-resolution", "BP", "Bin size of domains; unset, --resolution, coarsened to 10 kb if finer"},
    {"compartment-resolution", "BP", NULL},
    {"insulation-window", "BP", NULL},
    {"chrom", "NAME", NULL},
    {"region", "CHR:START-END", NULL},
    {"blacklist", "FILE", NULL},
    LOOP_FLAGS,
    {"min-distance", "BP", NULL},
    {"max-distance", "BP", NULL},
    {"strictness", "FACTOR", NULL},
    {"font", "FILE", NULL},
    CLI_MAP_FLAGS,
    CLI_ENGINE_FLAGS,
    {0}};
static const cli_program PROGRAM = {
    "giloop-report",
    "MAP... -o DIR [flags]",
    "Writes each map's loops, domains, insulation and compartments, and one page with their depth, distance decay,\n"
    "pile-ups, best loci, settings and methods. A --genome gives both motifs and GC content.",
    FLAGS,
    1,
    MOST_NAMED_MAPS};

int main(int argc, char **argv)
{
    static named_maps all;
    cli app;
    cli_start(&app, &PROGRAM, argc, argv);
    cli_pass_options(&app, "title resolution domain-resolution");
    check_names(&app, (const char *[]){NULL});
    const char *folder = cli_required(&app, "output");
    open_named_maps(&app, 0, &all);
    giloop_genes *genes = read_genes(&app);
    giloop_features *features = open_sequence(&app, cli_value(&app, "motifs"), cli_value(&app, "genome"), NULL);
    giloop_signal *orientation = open_orientation(&app);
    cli_check(&app, giloop_report_write(app.ctx, all.count, all.maps, all.names, features, genes, orientation, app.opts,
                                        folder));
    cli_clear_bar(&app);
    if (!cli_value(&app, "quiet")) fprintf(stderr, "the report is %s/report.html\n", folder);
    giloop_signal_free(orientation);
    giloop_features_free(features);
    giloop_genes_free(genes);
    close_named_maps(&all);
    return cli_finish(&app);
}
