/* The parts that analyse and draw. */
#include "embedding/scenario.h"

#include "config.h"

#include <giloop/annotation.h>
#include <giloop/comparison.h>
#include <giloop/plot.h>

#include <stdio.h>
#include <stdlib.h>

static void annotate(scenario *t, const scenario_inputs *in, const giloop_labels *loops)
{
    giloop_states *states;
    giloop_table *table;
    giloop_figures *figures;
    FILE *file = fopen(scenario_path(t, "states.bed"), "w");
    REQUIRE(file && fputs("chr1 0 50000 Promoter\nchr1 200000 300000 Enhancer\n", file) >= 0 && fclose(file) == 0);
    STEP(giloop_states_read(t->ctx, t->path, &states));
    STEP(giloop_loops_annotate(t->ctx, loops, in->motifs, in->domains, states, NULL, &table, &figures));
    scenario_digest_table(t, table), scenario_digest_figures(t, figures);
    STEP(giloop_loops_peak_profile(t->ctx, loops, in->domains, NULL, &table, &figures));
    scenario_digest_table(t, table), scenario_digest_figures(t, figures);
    STEP(giloop_domains_peak_profile(t->ctx, in->domains, in->domains, NULL, &table, &figures));
    scenario_digest_table(t, table), scenario_digest_figures(t, figures);
    giloop_states_free(states);
}

void scenario_judge_lists(scenario *t, const scenario_inputs *in)
{
    enum { SCORED_PER_BIN = 40 };
    const size_t count = (size_t)in->bins * (t->is_large ? SCORED_PER_BIN : 1);
    int64_t *left = calloc(count, sizeof *left), *right = calloc(count, sizeof *right);
    double *score = calloc(count, sizeof *score);
    uint32_t *chrom = calloc(count, sizeof *chrom);
    REQUIRE(left && right && score && chrom);
    for (size_t i = 0; i < count; i++) {
        left[i] = (int64_t)(i % in->bins * in->bin_bp);
        right[i] = left[i] + (int64_t)((8 + i / in->bins) * in->bin_bp);
        score[i] = (double)(i * 7919 % 100003) / 100003;
    }
    giloop_labels *scored, *chosen;
    giloop_table *table;
    giloop_figures *figures;
    scenario_set(t, "part_size=500k");
    STEP(giloop_labels_from_arrays(t->ctx, 1, (const char *[]){"chr1"}, count, chrom, left, right, score, &scored));
    STEP(giloop_loops_curve(t->ctx, scored, in->labels, NULL, &table, &figures));
    scenario_digest_table(t, table), scenario_digest_figures(t, figures);
    STEP(giloop_loops_match(t->ctx, scored, in->labels, NULL, &table, &figures));
    scenario_digest_table(t, table), scenario_digest_figures(t, figures);
    STEP(giloop_loops_paired_test(t->ctx, scored, in->labels, in->labels, t->opts, &table, &figures));
    scenario_digest_table(t, table), scenario_digest_figures(t, figures);
    STEP(giloop_loops_distances(t->ctx, scored, NULL, &table, &figures));
    scenario_digest_table(t, table), scenario_digest_figures(t, figures);
    STEP(giloop_loops_overlap(t->ctx, scored, in->labels, scored, NULL, &figures));
    scenario_digest_figures(t, figures);
    STEP(giloop_loops_select(t->ctx, scored, in->labels, NULL, &chosen));
    annotate(t, in, scored);
    giloop_labels_free(chosen);
    giloop_labels_free(scored);
    free(chrom), free(score), free(right), free(left);
}

static giloop_genes *read_genes(scenario *t)
{
    giloop_genes *genes;
    FILE *file = fopen(scenario_path(t, "genes.bed"), "w");
    REQUIRE(file && fputs("chr1 0 50000 A 0 + 0 0 0 2 5,5 0,90\nchr1 200000 700000 B 0 -\n", file) >= 0 &&
            fclose(file) == 0);
    STEP(giloop_genes_read(t->ctx, t->path, &genes));
    return genes;
}

static void quantify(scenario *t, const scenario_inputs *in, const giloop_genes *genes)
{
    const giloop_matrix *const maps[] = {in->maps[ARRAYS]};
    const giloop_domains *const domains[] = {in->domains};
    giloop_table *table;
    STEP(giloop_quantify_loops(t->ctx, 2, (const giloop_labels *[]){in->labels, in->labels}, NULL, 1, maps, NULL, genes,
                               in->domains, NULL, &table));
    scenario_digest_table(t, table);
    STEP(giloop_quantify_domains(t->ctx, 1, domains, NULL, 1, maps, NULL, NULL, &table));
    scenario_digest_table(t, table);
    STEP(giloop_quantify_boundaries(t->ctx, 1, domains, NULL, 1, maps, NULL, NULL, &table));
    scenario_digest_table(t, table);
}

static void make_tracks(scenario *t, const scenario_inputs *in, const giloop_genes *genes)
{
    giloop_signal *signals[4];
    giloop_table *track, *table;
    giloop_figures *metrics;
    STEP(giloop_genes_table(t->ctx, genes, &table));
    scenario_digest_table(t, table);
    STEP(giloop_signal_gene_density(t->ctx, genes, &signals[0]));
    scenario_write_genome(t, t->is_large ? in->bins * in->bin_bp : 1000);
    STEP(giloop_signal_gc_content(t->ctx, scenario_path(t, "genome.fa"), &signals[1]));
    STEP(giloop_compartments(t->ctx, in->maps[ARRAYS], signals[0], NULL, &track, &table, &metrics));
    scenario_digest_table(t, track), scenario_digest_table(t, table), scenario_digest_figures(t, metrics);
    STEP(giloop_insulation(t->ctx, in->maps[ARRAYS], NULL, &track));
    STEP(giloop_signal_from_table(t->ctx, track, "insulation", &signals[2]));
    STEP(giloop_table_write_track(t->ctx, track, "insulation",
                                  scenario_path(t, GIL_HAVE_BIGWIG ? "track.bw" : "track.bedgraph")));
    STEP(giloop_signal_open(t->ctx, t->path, &signals[3]));
    STEP(giloop_signal_table(t->ctx, signals[3], "chr1", 0, 1000000, 50, &table));
    scenario_digest_table(t, track), scenario_digest_table(t, table);
    for (int i = 0; i < 4; i++) giloop_signal_free(signals[i]);
}

void scenario_compare_maps(scenario *t, const scenario_inputs *in)
{
    const giloop_matrix *const maps[] = {in->maps[HIC], in->maps[SUM]};
    giloop_table *table;
    giloop_pileup *pileups[2];
    scenario_set(t, t->is_large ? "" : "pileup_bins=3 max_size=300k");
    STEP(giloop_compare_loops(t->ctx, NULL, maps, 1, 1, NULL, in->labels, t->opts, &table));
    scenario_digest_table(t, table);
    STEP(giloop_compare_boundaries(t->ctx, in->domain_model, maps, 1, 1, NULL, t->opts, &table));
    scenario_digest_table(t, table);
    STEP(giloop_pileup_loops(t->ctx, in->maps[HIC], in->labels, t->opts, &pileups[0]));
    STEP(giloop_pileup_domains(t->ctx, in->maps[HIC], in->domains, t->opts, &pileups[1]));
    for (int i = 0; i < 2; i++) {
        STEP(giloop_pileup_write(t->ctx, pileups[i], scenario_path(t, "pileup.tsv")));
        scenario_digest_file(t);
        giloop_pileup_free(pileups[i]);
    }
    giloop_genes *genes = read_genes(t);
    quantify(t, in, genes);
    make_tracks(t, in, genes);
    giloop_genes_free(genes);
}

static void draw_pair(scenario *t, const scenario_inputs *in)
{
    giloop_genes *genes = read_genes(t);
    giloop_signal *signal;
    giloop_table *changes;
    giloop_picture *picture;
    FILE *file = fopen(scenario_path(t, "changes.bedpe"), "w");
    REQUIRE(file && fputs("chr1 0 1 chr1 300000 300001 weaker\n", file) >= 0 && fclose(file) == 0);
    STEP(giloop_compare_read(t->ctx, t->path, &changes));
    STEP(giloop_signal_gene_density(t->ctx, genes, &signal));
    STEP(giloop_picture_pair(t->ctx, in->maps[ARRAYS], in->maps[ARRAYS], NULL, NULL, t->opts, &picture));
    STEP(giloop_picture_add_changes(t->ctx, picture, changes, NULL));
    STEP(giloop_picture_add_signal(t->ctx, picture, signal, NULL, NULL));
    STEP(giloop_picture_add_peaks(t->ctx, picture, in->domains, NULL));
    STEP(giloop_picture_add_genes(t->ctx, picture, genes));
    /* A report writes several files, and is too slow to repeat at every point. */
    if (t->is_large)
        STEP(giloop_report_write(t->ctx, 1, (const giloop_matrix *[]){in->maps[HIC]}, NULL, in->motifs, genes, NULL,
                                 NULL, t->folder));
    giloop_picture_free(picture);
    giloop_table_free(changes);
    giloop_signal_free(signal);
    giloop_genes_free(genes);
}

void scenario_draw_pictures(scenario *t, const scenario_inputs *in)
{
    if (!GIL_HAVE_CAIRO) return;
    const uint32_t side = t->is_large ? 4000 : 100;
    uint8_t *rgba = calloc((size_t)side * side, 4);
    REQUIRE(rgba);
    giloop_picture *picture;
    scenario_set(t, t->is_large ? "resolution=10k" : "dpi=20");
    STEP(giloop_picture_region(t->ctx, in->maps[HIC], t->opts, &picture));
    STEP(giloop_picture_add_loops(t->ctx, picture, in->labels, NULL));
    STEP(giloop_picture_add_domains(t->ctx, picture, in->domains, NULL));
    STEP(giloop_picture_add_motifs(t->ctx, picture, in->motifs));
    STEP(giloop_picture_rgba(t->ctx, picture, side, side, rgba));
    scenario_digest(t, rgba, (size_t)side * side * 4);
    const char *const names[] = {"region.png", "region.svg", "region.pdf"};
    for (int i = 0; i < 3; i++) {
        t->subject = names[i];
        STEP(giloop_picture_write(t->ctx, picture, t->opts, scenario_path(t, names[i])));
        if (i == 0) scenario_digest_file(t); /* Cairo dates a PDF, and numbers an SVG's parts from a global count. */
    }
    t->subject = NULL;
    giloop_picture_free(picture);
    free(rgba);
    draw_pair(t, in);
}
