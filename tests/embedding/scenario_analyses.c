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
}
