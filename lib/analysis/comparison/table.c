/* The table of a comparison. */
#include "analysis/comparison/changes.h"
#include "analysis/comparison/comparison.h"
#include "core/memory.h"
#include "stats/distributions.h"

const char *const gil_change_names[] = {"undecided", "stronger", "weaker", "untested", NULL};
const char *const gil_change_colours[] = {"128,128,128", "213,94,0", "0,114,178", "208,208,208", NULL};
static const char *const EVIDENCE[] = {"exploratory", "replicated", NULL};
static const char *const NO_STRAND[] = {".", NULL};
static const double MOST_SCORE = 300, FOLD_PRIOR = 0.5;

enum { CHROM, START1, END1, START2, END2, VERDICT, SCORE, STRAND, IS_REPLICATED, FOLD, P, FDR };
enum { COUNT = FDR + 1, BACKGROUND = COUNT + 2, MATCHED = BACKGROUND + 2, CELLS = MATCHED + 2 };

typedef struct {
    const char *name;
    int cell;
    const char *const *words;
} column;

static const column BEDPE[] = {{"chr1", CHROM, NULL},
                               {"x1", START1, NULL},
                               {"x2", END1, NULL},
                               {"chr2", CHROM, NULL},
                               {"y1", START2, NULL},
                               {"y2", END2, NULL},
                               {"name", VERDICT, gil_change_names},
                               {"score", SCORE, NULL},
                               {"strand1", STRAND, NO_STRAND},
                               {"strand2", STRAND, NO_STRAND},
                               {"color", VERDICT, gil_change_colours},
                               {0}};
static const column BED[] = {{"chrom", CHROM, NULL},
                             {"start", START1, NULL},
                             {"end", END1, NULL},
                             {"name", VERDICT, gil_change_names},
                             {"score", SCORE, NULL},
                             {"strand", STRAND, NO_STRAND},
                             {"thickStart", START1, NULL},
                             {"thickEnd", END1, NULL},
                             {"itemRgb", VERDICT, gil_change_colours},
                             {0}};
static const column RESULTS[] = {{"evidence", IS_REPLICATED, EVIDENCE},
                                 {"log2_fold", FOLD, NULL},
                                 {"p", P, NULL},
                                 {"fdr", FDR, NULL},
                                 {"count1", COUNT, NULL},
                                 {"count2", COUNT + 1, NULL},
                                 {"background1", BACKGROUND, NULL},
                                 {"background2", BACKGROUND + 1, NULL},
                                 {"matched1", MATCHED, NULL},
                                 {"matched2", MATCHED + 1, NULL},
                                 {0}};

/* A boundary is one bin's width around its edge. */
static void fill_place(const gil_sites *sites, gil_site site, double *cells)
{
    const giloop_matrix *pool = sites->selection.matrix;
    const int64_t bin_bp = sites->bin_bp, shift = sites->are_edges ? bin_bp / 2 : 0;
    const int64_t limit = gil_matrix_lengths_are_exact(pool) ? giloop_matrix_chrom_length(pool, site.chrom) : INT64_MAX;
    cells[CHROM] = site.chrom;
    cells[START1] = (double)(site.first * bin_bp - shift);
    cells[END1] = (double)GIL_MIN((site.first + 1) * bin_bp - shift, limit);
    cells[START2] = (double)(site.second * bin_bp);
    cells[END2] = (double)GIL_MIN((site.second + 1) * bin_bp, limit);
}

static void fill_result(const gil_count_table *site_counts, size_t site, double p, double fdr, double most_fdr,
                        double *cells)
{
    const gil_site_count totals[2] = {gil_group_total(site_counts, site, 0), gil_group_total(site_counts, site, 1)};
    cells[IS_REPLICATED] = site_counts->map_count > 2;
    cells[VERDICT] = GIL_UNTESTED;
    for (int cell = FOLD; cell < CELLS; cell++) cells[cell] = NAN;
    if (isnan(p)) return;
    for (int group = 0; group < 2; group++) {
        cells[COUNT + group] = totals[group].count;
        cells[BACKGROUND + group] = totals[group].expected;
        cells[MATCHED + group] = totals[group].count * fmin(totals[1 - group].expected / totals[group].expected, 1);
    }
    cells[FOLD] = log2((cells[MATCHED + 1] + FOLD_PRIOR) / (cells[MATCHED] + FOLD_PRIOR));
    cells[P] = p;
    cells[FDR] = fdr;
    cells[SCORE] = fmin(fabs(log10(fdr)), MOST_SCORE);
    cells[VERDICT] = fdr > most_fdr || cells[FOLD] == 0 ? GIL_UNDECIDED : cells[FOLD] > 0 ? GIL_STRONGER : GIL_WEAKER;
}

static giloop_status add_columns(giloop_context *ctx, const gil_sites *sites, const column *columns,
                                 const double *cells, giloop_table *table)
{
    const gil_chroms *chroms = gil_matrix_chroms(sites->selection.matrix);
    for (const column *each = columns; each->name; each++) {
        double *values;
        GIL_CHECK(each->cell == CHROM ? gil_add_chrom_column(ctx, table, each->name, chroms, &values)
                                      : gil_result_add(ctx, table, each->name, &values));
        for (size_t i = 0; i < sites->count; i++) values[i] = cells[i * CELLS + each->cell];
        for (size_t k = 0; each->words && each->words[k]; k++)
            GIL_CHECK(gil_result_add_word(ctx, table, each->words[k]));
        GIL_CHECK(gil_poll(ctx));
    }
    return GILOOP_OK;
}

static giloop_status summarise(giloop_context *ctx, const gil_sites *sites, const double *cells, double most_fdr,
                               double dispersion)
{
    const char *kind = sites->are_edges ? "boundaries" : "loops";
    size_t counts[GIL_CHANGES] = {0};
    for (size_t i = 0; i < sites->count; i++) counts[(size_t)cells[i * CELLS + VERDICT]]++;
    if (counts[GIL_UNTESTED] == sites->count)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "none of the %zu %s is measured in all the maps", sites->count, kind);
    gil_log(ctx, GILOOP_LOG_INFO,
            "%zu %s at %" PRIu32 " bp: %zu stronger and %zu weaker in the second group at FDR %g, %zu untested",
            sites->count, kind, sites->bin_bp, counts[GIL_STRONGER], counts[GIL_WEAKER], most_fdr,
            counts[GIL_UNTESTED]);
    gil_log(ctx, GILOOP_LOG_INFO, "%s vary by %.1f%% beyond counting noise",
            cells[IS_REPLICATED] != 0 ? "replicates" : "the two maps", 100 * sqrt(dispersion));
    if (cells[IS_REPLICATED] == 0)
        gil_log(ctx, GILOOP_LOG_WARNING,
                "without replicates the result is exploratory: it allows for the noise of pixels, but not for how "
                "whole loops and boundaries vary between cultures");
    return GILOOP_OK;
}

giloop_status gil_comparison_table(giloop_context *ctx, const gil_sites *sites, const gil_count_table *site_counts,
                                   const gil_tests *tests, double most_fdr, giloop_table **out)
{
    double *cells = NULL, *rates = NULL;
    giloop_table *table = NULL;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, cells, sites->count * CELLS));
    GIL_TRY(GIL_NEW(ctx, rates, sites->count));
    GIL_TRY(gil_adjust_p_values(ctx, tests->p_values, sites->count, rates));
    for (size_t i = 0; i < sites->count; i++) {
        fill_place(sites, sites->items[i], cells + i * CELLS);
        fill_result(site_counts, i, tests->p_values[i], rates[i], most_fdr, cells + i * CELLS);
        GIL_TRY(gil_poll(ctx));
    }
    GIL_TRY(summarise(ctx, sites, cells, most_fdr, tests->dispersion));
    GIL_TRY(gil_result_new(ctx, sites->count, &table));
    GIL_TRY(add_columns(ctx, sites, sites->are_edges ? BED : BEDPE, cells, table));
    GIL_TRY(add_columns(ctx, sites, RESULTS, cells, table));
    gil_result_mark_whole(table, "x1 x2 y1 y2 start end thickStart thickEnd");
    *out = table;
    table = NULL;
done:
    giloop_table_free(table);
    free(rates);
    free(cells);
    return status;
}
