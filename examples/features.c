/* giloop-features: scans a genome for motifs and k-mers. */
#include "cli.h"

#include <giloop/features.h>

#include <inttypes.h>
#include <stdio.h>

static const cli_flag FLAGS[] = {{"output", "FILE", "Save the features here"},
                                 {"bed", "FILE", "Write BED of the motif hits"},
                                 {"matrices", "FILE", "Motifs in JASPAR or MEME format; CTCF if not given"},
                                 {"chrom", "NAME", NULL},
                                 {"motif-p", "P", NULL},
                                 {"motif-background", "NAME", NULL},
                                 {"motif-strands", "WHICH", NULL},
                                 {"kmers", NULL, NULL},
                                 {"resolution", "BP", NULL},
                                 {0}};
static const cli_program PROGRAM = {"giloop-features",
                                    "GENOME -o FILE [--bed HITS.bed] [flags]",
                                    "Scans a FASTA or .2bit genome once, for use with any map of that assembly.",
                                    FLAGS,
                                    1,
                                    1};

int main(int argc, char **argv)
{
    cli app;
    cli_start(&app, &PROGRAM, argc, argv);
    const char *bed = cli_output(&app, cli_value(&app, "bed"));
    const char *output = cli_output(&app, bed ? cli_value(&app, "output") : cli_required(&app, "output"));

    giloop_features *features;
    cli_check(&app,
              giloop_features_scan(app.ctx, cli_operand(&app, 0), cli_value(&app, "matrices"), app.opts, &features));
    if (output) cli_check(&app, giloop_features_save(app.ctx, features, output));
    if (bed) cli_check(&app, giloop_features_write_hits(app.ctx, features, bed));

    uint64_t hits = 0;
    for (uint32_t i = 0; i < giloop_features_chrom_count(features); i++)
        hits += giloop_features_hit_count(features, giloop_features_chrom_name(features, i));
    cli_clear_bar(&app);
    if (!cli_value(&app, "quiet"))
        fprintf(stderr, "sequences: %" PRIu32 ", motifs: %" PRIu32 ", hits: %" PRIu64 "\n",
                giloop_features_chrom_count(features), giloop_features_motif_count(features), hits);
    giloop_features_free(features);
    return cli_finish(&app);
}
