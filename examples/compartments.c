/* giloop-compartments: the eigenvector of A and B compartments, its saddle, and the insulation score. */
#include "orientation.h"

#include <giloop/compartments.h>
#include <giloop/plot.h>

#include <string.h>
#include <strings.h>

static const cli_flag FLAGS[] = {
    {"output", "FILE", "The eigenvector: bedGraph, or by its ending .bw, or .tsv for a table with E1 to E3"},
    {"saddle", "FILE", "The saddle: a table, or by its ending a .png, .svg or .pdf"},
    {"insulation", "FILE", "The insulation score: bedGraph, .bw, or .tsv with the strengths of its minima"},
    {"genome", "FILE", "FASTA or .2bit, to orient the eigenvector by GC content"},
    {"genes", "FILE", "GTF or BED12, to orient it by the density of genes"},
    ORIENT_FLAG,
    {"resolution", "BP", "Bin size of the eigenvector, about 100 kb if not given; or of --insulation, if that is all"},
    {"insulation-resolution", "BP", "Bin size of the insulation score; about 10 kb if not given"},
    {"insulation-window", "BP", NULL},
    {"chrom", "NAME", NULL},
    {"region", "CHR:START-END", "Regions, such as arms, to analyse each by itself; separated by commas"},
    {"blacklist", "FILE", NULL},
    {"title", "TEXT", NULL},
    CLI_MAP_FLAGS,
    {0}};
static const cli_program PROGRAM = {
    "giloop-compartments",
    "MAP [-o EIGENVECTOR.bedgraph] [--saddle FILE] [--insulation INSULATION.bedgraph] [flags]",
    "Finds A and B compartments, and prints their strength; or computes the insulation score; or both.",
    FLAGS,
    1,
    1};

static bool ends_in(const char *path, const char *ending)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, ending) == 0;
}

/* Frees the table. */
static void write_track(cli *app, giloop_table *table, const char *column, const char *path)
{
    if (path)
        cli_check(app, ends_in(path, ".tsv") ? giloop_table_write(app->ctx, table, path)
                                             : giloop_table_write_track(app->ctx, table, column, path));
    giloop_table_free(table);
}

static void find_compartments(cli *app, const giloop_matrix *matrix, const char *output, const char *saddle_path)
{
    giloop_signal *orientation = open_orientation(app);
    giloop_genes *genes = read_genes(app);
    giloop_table *track, *saddle;
    giloop_figures *metrics;
    giloop_picture *picture = NULL;
    if (genes) cli_check(app, giloop_signal_gene_density(app->ctx, genes, &orientation));
    cli_check(app, giloop_compartments(app->ctx, matrix, orientation, app->opts, &track, &saddle, &metrics));
    write_track(app, track, "compartment", output);
    if (saddle_path && (ends_in(saddle_path, ".png") || ends_in(saddle_path, ".svg") || ends_in(saddle_path, ".pdf"))) {
        cli_check(app, giloop_picture_saddle(app->ctx, saddle, metrics, app->opts, &picture));
        cli_check(app, giloop_picture_write(app->ctx, picture, app->opts, saddle_path));
    }
    cli_report(app, saddle, picture ? NULL : saddle_path, metrics);
    giloop_picture_free(picture);
    giloop_genes_free(genes);
    giloop_signal_free(orientation);
}

int main(int argc, char **argv)
{
    cli app;
    cli_start(&app, &PROGRAM, argc, argv);
    cli_pass_options(&app, "region");
    const char *output = cli_output(&app, cli_value(&app, "output")),
               *saddle = cli_output(&app, cli_value(&app, "saddle"));
    const char *insulation = cli_output(&app, cli_value(&app, "insulation"));
    const char *resolution = cli_value(&app, "resolution"), *fine = cli_value(&app, "insulation-resolution");
    const bool finds_compartments = output || saddle || !insulation;
    if (!!cli_value(&app, "genome") + !!cli_value(&app, "genes") + !!cli_value(&app, "orient") > 1)
        cli_fail(&app, "give only one of --genome, --genes and --orient");
    if (!insulation) cli_forbid(&app, "a run without --insulation", "insulation-resolution insulation-window");
    if (!finds_compartments) cli_forbid(&app, "--insulation alone; add -o", "genome genes orient title");
    if (!finds_compartments && !fine) fine = resolution;

    /* The bin size that a map is opened with would hold for both tracks. */
    giloop_matrix *matrix;
    cli_set_option(&app, "resolution", !insulation ? resolution : finds_compartments ? NULL : fine);
    cli_check(&app, giloop_matrix_open(app.ctx, cli_operand(&app, 0), app.opts, &matrix));
    if (insulation) {
        giloop_table *table;
        cli_set_option(&app, "resolution", fine);
        cli_check(&app, giloop_insulation(app.ctx, matrix, app.opts, &table));
        write_track(&app, table, "insulation", insulation);
    }
    cli_set_option(&app, "resolution", resolution);
    if (finds_compartments) find_compartments(&app, matrix, output, saddle);
    giloop_matrix_free(matrix);
    return cli_finish(&app);
}
