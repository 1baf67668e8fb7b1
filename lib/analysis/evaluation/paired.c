/* Two models' PR-AUCs in parts of the genome or in replicate runs, tested against each other. */
#include "analysis/evaluation/pixel_set.h"
#include "analysis/sites.h"
#include "core/memory.h"

#include <giloop/evaluation.h>

enum { MODELS = 2 };
enum { START, END, LABELS, FIRST_MODEL };

/* A view of the pixels in the part that holds `place`. */
static gil_pixel_set part_of(const gil_pixel_set *set, const gil_placed *place, int64_t part_bins)
{
    const int64_t row = place->row - place->row % part_bins;
    const size_t first = gil_pixel_set_seek(set, 0, place->chrom, row, 0);
    const size_t end = gil_pixel_set_seek(set, first, place->chrom, row + part_bins, 0);
    return (gil_pixel_set){.items = set->items + first, .count = end - first};
}

static giloop_status evaluate_parts(giloop_context *ctx, gil_evaluation *self, int64_t part_bins, giloop_table **table)
{
    static const char *const NAMES[] = {"start", "end", "labels", "first", "second"};
    double *chroms, *columns[GIL_COUNT(NAMES)];
    size_t rows = 0;
    for (size_t i = 0; i < self->labels.count; i += part_of(&self->labels, &self->labels.items[i], part_bins).count)
        rows++;
    GIL_CHECK(gil_result_new(ctx, rows, table));
    GIL_CHECK(gil_add_chrom_column(ctx, *table, "chrom", &self->scope.regions.chroms, &chroms));
    GIL_CHECK(gil_result_add_all(ctx, *table, NAMES, GIL_COUNT(NAMES), columns));
    gil_result_mark_whole(*table, "start end labels");
    for (size_t i = 0, row = 0; i < self->labels.count; row++) {
        const gil_placed *place = &self->labels.items[i];
        const gil_pixel_set labels = part_of(&self->labels, place, part_bins);
        const int64_t start = (place->row - place->row % part_bins) * self->scope.bin_bp;
        chroms[row] = place->chrom;
        columns[START][row] = (double)start;
        columns[END][row] = (double)(start + part_bins * self->scope.bin_bp);
        columns[LABELS][row] = (double)labels.count;
        self->ranking.true_total = labels.count;
        for (int model = 0; model < MODELS; model++) {
            const gil_pixel_set scored = part_of(&self->calls[model], place, part_bins);
            GIL_CHECK(gil_pixel_set_rank(ctx, &scored, &labels, 0, &self->ranking));
            columns[FIRST_MODEL + model][row] = gil_ranking_summarise(&self->ranking).pr_auc;
        }
        i += labels.count;
    }
    return GILOOP_OK;
}

giloop_status giloop_loops_paired_test(giloop_context *ctx, const giloop_labels *first, const giloop_labels *second,
                                       const giloop_labels *labels, const giloop_options *opts, giloop_table **parts,
                                       giloop_figures **metrics)
{
    gil_results_begin(parts, metrics);
    GIL_ENTER(ctx, first, second, labels);
    const gil_settings *settings = GIL_SETTINGS(opts);
    const giloop_labels *const models[] = {first, second, NULL};
    gil_evaluation self;
    giloop_table *declined = NULL, **table = parts ? parts : &declined;
    giloop_status status;
    GIL_TRY(gil_evaluation_open(ctx, models, labels, settings, &self));
    for (int model = 0; model < MODELS; model++) {
        GIL_TRY(gil_pixel_set_list(ctx, &self.scope, models[model], &self.calls[model]));
        GIL_TRY(gil_pixel_set_require_scores(ctx, &self.calls[model]));
    }
    GIL_TRY(evaluate_parts(ctx, &self, GIL_MAX(settings->part_size / self.scope.bin_bp, 1), table));
    status = gil_signed_rank_test(ctx, giloop_table_rows(*table), giloop_table_column(*table, "first"),
                                  giloop_table_column(*table, "second"), metrics);
done:
    gil_evaluation_close(&self);
    giloop_table_free(declined);
    return gil_results_end(status, parts, metrics);
}

giloop_status giloop_runs_paired_test(giloop_context *ctx, const giloop_figures *const *runs, uint32_t count,
                                      giloop_figures **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, runs, out);
    double *areas;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, areas, 2 * (size_t)count));
    for (size_t i = 0; i < 2 * (size_t)count; i++) {
        areas[i] = giloop_figures_value(runs[i], "pr_auc");
        if (giloop_figures_value(runs[i], "labels") != giloop_figures_value(runs[0], "labels"))
            GIL_TRY(gil_fail(ctx, GILOOP_ERR_MISMATCH,
                             "run %zu covers other chromosomes than run 1; name them with chrom", i + 1));
    }
    status = gil_signed_rank_test(ctx, count, areas, areas + count, out);
done:
    free(areas);
    return status;
}
