/* giloop-annotate: says what lies at the anchors of loops, or at the boundaries of domains. */
#include "sequence.h"

#include <giloop/annotation.h>

static const cli_flag FLAGS[] = {SEQUENCE_FLAGS,
                                 {"motif-p", "P", NULL},
                                 {"motif-choice", "NAME", NULL},
                                 {"peaks", "FILE", "BED of ChIP-seq peaks"},
                                 {"states", "FILE", "BED of chromatin states, such as ChromHMM's"},
                                 {"output", "FILE", "Table of the loops with their classes"},
                                 {"profile", "FILE", "Table of the peaks around anchors or boundaries"},
                                 {"resolution", "BP", "Bin size of the calls; 10 kb for loops and 40 kb for domains"},
                                 {"anchor-reach", "BP", NULL},
                                 {"flank", "BP", NULL},
                                 {"step", "BP", NULL},
                                 {"top", "N", "Only the best loops of each list"},
                                 {"without", "FILE", "Only the loops that this list lacks"},
                                 {"tolerance", "BP", "Distance within which two loops match; one bin if not given"},
                                 {"chrom", "NAME", NULL},
                                 {"region", "CHR:START-END", NULL},
                                 {"min-distance", "BP", "Only loops at least this long"},
                                 {"max-distance", "BP", "Only loops at most this long"},
                                 {"score-column", "N", NULL},
                                 {"lower-is-better", "0|1", NULL},
                                 {"domains", NULL, "The file is a BED of domains"},
                                 {"max-level", "N", NULL},
                                 {0}};
static const cli_program PROGRAM = {
    "giloop-annotate",
    "LOOPS.bedpe [--motifs HITS.bed] [--peaks PEAKS.bed] [--states STATES.bed] [flags]",
    "   or: giloop-annotate --domains DOMAINS.bed --peaks PEAKS.bed [flags]\n\n"
    "Prints the shares of any caller's loops by CTCF motif orientation, by peaks, and by promoters and enhancers;\n"
    "and the enrichment of peaks at anchors or boundaries.",
    FLAGS,
    1,
    1};

static void annotate_loops(cli *app, const giloop_domains *peaks, const char *profile_path)
{
    cli_forbid(app, "loops; add --domains", "max-level");
    const char *output = cli_output(app, cli_value(app, "output"));
    giloop_labels *all, *without = NULL, *loops;
    giloop_states *states = NULL;
    giloop_table *table = NULL;
    giloop_figures *metrics;
    cli_check(app, giloop_labels_read(app->ctx, cli_operand(app, 0), app->opts, &all));
    if (cli_value(app, "without"))
        cli_check(app, giloop_labels_read(app->ctx, cli_value(app, "without"), NULL, &without));
    cli_check(app, giloop_loops_select(app->ctx, all, without, app->opts, &loops));
    if (cli_value(app, "states")) cli_check(app, giloop_states_read(app->ctx, cli_value(app, "states"), &states));
    giloop_features *motifs = open_sequence(app, cli_value(app, "motifs"), cli_value(app, "genome"), NULL);
    if (!motifs && !peaks && !states) cli_fail(app, "give --motifs, --genome, --peaks or --states");

    cli_check(app, giloop_loops_annotate(app->ctx, loops, motifs, peaks, states, app->opts, output ? &table : NULL,
                                         &metrics));
    cli_report(app, table, output, metrics);
    if (peaks) {
        cli_check(app, giloop_loops_peak_profile(app->ctx, loops, peaks, app->opts, &table, &metrics));
        cli_report(app, table, profile_path, metrics);
    }
    giloop_features_free(motifs);
    giloop_states_free(states);
    giloop_labels_free(loops);
    giloop_labels_free(without);
    giloop_labels_free(all);
}

static void annotate_domains(cli *app, const giloop_domains *peaks, const char *profile_path)
{
    giloop_domains *domains;
    giloop_table *profile;
    giloop_figures *metrics;
    cli_allow_only(app, "--domains", "domains peaks profile resolution anchor-reach flank step max-level");
    cli_required(app, "peaks");
    cli_check(app, giloop_domains_read(app->ctx, cli_operand(app, 0), &domains));
    cli_check(app, giloop_domains_peak_profile(app->ctx, domains, peaks, app->opts, &profile, &metrics));
    cli_report(app, profile, profile_path, metrics);
    giloop_domains_free(domains);
}

int main(int argc, char **argv)
{
    cli app;
    cli_start(&app, &PROGRAM, argc, argv);
    cli_pass_options(&app, "resolution top tolerance min-distance max-distance");
    const char *profile_path = cli_output(&app, cli_value(&app, "profile")), *peak_path = cli_value(&app, "peaks");
    if (profile_path && !peak_path) cli_fail(&app, "--profile needs --peaks");
    giloop_domains *peaks = NULL;
    if (peak_path) cli_check(&app, giloop_domains_read(app.ctx, peak_path, &peaks));
    (cli_value(&app, "domains") ? annotate_domains : annotate_loops)(&app, peaks, profile_path);
    giloop_domains_free(peaks);
    return cli_finish(&app);
}
