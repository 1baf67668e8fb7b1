/* Two models' PR-AUCs in each part of the genome, tested against each other. */
#include "analysis/evaluation/pixel_set.h"
#include "core/options.h"
#include "core/result_table.h"
#include "stats/signed_rank.h"

#include <giloop/evaluation.h>

#include <stdlib.h>

enum { MODELS = 2 };
enum { START, END, LABELS, FIRST_MODEL };
static const char *const NAMES[] = {"start", "end", "labels", "first", "second"};

typedef struct {
    gil_scope scope;
    gil_pixel_set models[MODELS], labels;
    int64_t part_bins;
    gil_ranking ranking;
    double *chroms, *columns[GIL_COUNT(NAMES)];
} pairing;

/* A view of the pixels in the part that holds `place`. */
static gil_pixel_set part_of(const pairing *self, const gil_pixel_set *set, const gil_placed *place)
{
    const int64_t row = place->row - place->row % self->part_bins;
    const size_t first = gil_pixel_set_seek(set, 0, place->chrom, row, 0);
    const size_t end = gil_pixel_set_seek(set, first, place->chrom, row + self->part_bins, 0);
    return (gil_pixel_set){.items = set->items + first, .count = end - first};
}

static giloop_status new_table(giloop_context *ctx, pairing *self, giloop_table **table)
{
    size_t rows = 0;
    for (size_t i = 0; i < self->labels.count; i += part_of(self, &self->labels, &self->labels.items[i]).count) rows++;
    GIL_CHECK(gil_result_new(ctx, rows, table));
    GIL_CHECK(gil_result_add(ctx, *table, "chrom", &self->chroms));
    for (uint32_t chrom = 0; chrom < self->scope.regions.chroms.count; chrom++)
        GIL_CHECK(gil_result_add_word(ctx, *table, self->scope.regions.chroms.items[chrom].name));
    return gil_result_add_all(ctx, *table, NAMES, GIL_COUNT(NAMES), self->columns);
}

static giloop_status judge_parts(giloop_context *ctx, pairing *self)
{
    for (size_t i = 0, row = 0; i < self->labels.count; row++) {
        const gil_placed *place = &self->labels.items[i];
        const gil_pixel_set labels = part_of(self, &self->labels, place);
        const int64_t start = (place->row - place->row % self->part_bins) * self->scope.bin_bp;
        self->chroms[row] = place->chrom;
        self->columns[START][row] = (double)start;
        self->columns[END][row] = (double)(start + self->part_bins * self->scope.bin_bp);
        self->columns[LABELS][row] = (double)labels.count;
        self->ranking.true_total = labels.count;
        for (int model = 0; model < MODELS; model++) {
            const gil_pixel_set scored = part_of(self, &self->models[model], place);
            GIL_CHECK(gil_pixel_set_rank(ctx, &scored, &labels, 0, &self->ranking));
            self->columns[FIRST_MODEL + model][row] = gil_ranking_summarise(&self->ranking).pr_auc;
        }
        i += labels.count;
    }
    return GILOOP_OK;
}

giloop_status giloop_loops_paired_test(giloop_context *ctx, const giloop_labels *first, const giloop_labels *second,
                                       const giloop_labels *labels, const giloop_options *opts, giloop_table **parts,
                                       giloop_figures **figures)
{
    gil_results_begin(parts, figures);
    GIL_ENTER(ctx, first, second, labels);
    const gil_settings *settings = GIL_SETTINGS(opts);
    const giloop_labels *const models[] = {first, second, NULL};
    pairing self = {.ranking = {0}};
    giloop_table *declined = NULL, **table = parts ? parts : &declined;
    giloop_status status;
    GIL_TRY(gil_scope_open(ctx, GIL_JUDGING, models, settings, &self.scope));
    GIL_TRY(gil_pixel_set_list_labels(ctx, &self.scope, labels, &self.labels));
    for (int model = 0; model < MODELS; model++) {
        GIL_TRY(gil_pixel_set_list(ctx, &self.scope, models[model], &self.models[model]));
        GIL_TRY(gil_pixel_set_require_scores(ctx, &self.models[model]));
    }
    self.part_bins = GIL_MAX(settings->part_size / self.scope.bin_bp, 1);
    GIL_TRY(new_table(ctx, &self, table));
    GIL_TRY(judge_parts(ctx, &self));
    status = gil_signed_rank_test(ctx, giloop_table_rows(*table), self.columns[FIRST_MODEL],
                                  self.columns[FIRST_MODEL + 1], figures);
done:
    for (int model = 0; model < MODELS; model++) free(self.models[model].items);
    free(self.labels.items);
    free(self.ranking.items);
    gil_scope_close(&self.scope);
    giloop_table_free(declined);
    return gil_results_end(status, parts, figures);
}
