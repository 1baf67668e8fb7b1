/* From a map and a list to a giloop_pileup, one chromosome at a time. */
#include "analysis/pileup/pile.h"
#include "core/memory.h"
#include "io/track_file.h"
#include "matrix/estimates.h"

struct giloop_pileup {
    uint32_t side, bin_bp;
    double *values;
    giloop_figures *metrics;
};

giloop_status gil_pile_new(giloop_context *ctx, uint32_t side, gil_pile *pile)
{
    *pile = (gil_pile){.side = side};
    GIL_CHECK(GIL_NEW(ctx, pile->cells, 2 * (size_t)side * side));
    pile->balanced = pile->cells + (size_t)side * side;
    return GILOOP_OK;
}

double gil_pile_box(const gil_mean *cells, uint32_t side, uint32_t row, uint32_t column, uint32_t size)
{
    gil_mean box = {0};
    for (size_t i = row; i < row + size; i++)
        for (size_t j = column; j < column + size; j++)
            if (cells[i * side + j].weight > 0) gil_mean_add(&box, gil_mean_of(cells[i * side + j]));
    return gil_mean_of(box);
}

uint32_t gil_pile_band_width(const gil_pile *pile, const gil_sites *sites, size_t first, size_t count)
{
    uint64_t width = gil_fitted_width(sites->bin_bp);
    for (size_t i = first; i < first + count; i++) {
        const uint64_t length = sites->items[i].second - sites->items[i].first;
        width = GIL_MAX(width, sites->are_edges ? 3 * length : length + pile->side);
    }
    return (uint32_t)width;
}

static giloop_status pile_chrom(giloop_context *ctx, const gil_sites *sites, size_t first, size_t count, gil_pile *pile)
{
    const gil_site *run = sites->items + first;
    const uint32_t width = gil_pile_band_width(pile, sites, first, count);
    gil_band band = {0};
    giloop_status status;
    GIL_TRY(gil_selection_band(ctx, &sites->selection, run->chrom, sites->bin_bp, width, &band));
    for (size_t i = 0; i < count; i++) {
        GIL_TRY((sites->are_edges ? gil_pile_add_domain : gil_pile_add_loop)(ctx, pile, &band, run[i]));
        GIL_TRY(gil_progress_add(ctx, 1));
    }
done:
    gil_band_free(&band);
    return status;
}

static giloop_status pile_up(giloop_context *ctx, const gil_sites *sites, uint32_t side, gil_pile *pile)
{
    GIL_CHECK(gil_pile_new(ctx, side, pile));
    gil_progress_begin(ctx, "piling up", sites->count);
    for (size_t first = 0, count; first < sites->count; first += count) {
        count = gil_sites_run(sites, first);
        GIL_CHECK(pile_chrom(ctx, sites, first, count, pile));
    }
    if (pile->piled) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the map is masked or unmeasured at all %zu %s", sites->count,
                    sites->are_edges ? "domains" : "loops");
}

size_t gil_pile_metrics(const gil_pile *pile, bool of_domains, gil_metric *metrics)
{
    metrics[0] = (gil_metric){"piled", (double)pile->piled};
    if (of_domains) {
        metrics[1] = (gil_metric){"strength", gil_pile_strength(pile)};
        return 2;
    }
    metrics[1] = (gil_metric){"centre", gil_pile_centre(pile)};
    metrics[2] = (gil_metric){"z_score", gil_pile_z_score(pile)};
    metrics[3] = (gil_metric){"p2ll", gil_pile_p2ll(pile)};
    return 4;
}

giloop_status gil_pileup_new(giloop_context *ctx, const gil_pile *pile, const gil_sites *sites, uint64_t listed,
                             giloop_pileup **out)
{
    const size_t cells = (size_t)pile->side * pile->side;
    gil_metric metrics[2 + GIL_MOST_PILE_METRICS] = {{"listed", (double)listed}};
    size_t count = 1 + gil_pile_metrics(pile, sites->are_edges, metrics + 1);
    if (!sites->are_edges) metrics[count++] = (gil_metric){"p2ll_loops", (double)pile->long_loops};
    giloop_pileup *result = NULL;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, result, 1));
    *result = (giloop_pileup){.side = pile->side, .bin_bp = sites->bin_bp};
    GIL_TRY(GIL_NEW(ctx, result->values, cells));
    for (size_t i = 0; i < cells; i++) result->values[i] = gil_mean_of(pile->cells[i]);
    GIL_TRY(gil_metrics_new(ctx, metrics, count, &result->metrics));
    *out = result;
    result = NULL;
done:
    giloop_pileup_free(result);
    return status;
}

/* One of `loops` and `domains` is NULL. */
static giloop_status make_pileup(giloop_context *ctx, const giloop_matrix *matrix, const giloop_labels *loops,
                                 const giloop_domains *domains, const gil_settings *settings, giloop_pileup **out)
{
    gil_sites sites;
    gil_pile pile = {0};
    giloop_status status;
    GIL_TRY(gil_sites_open(ctx, matrix, settings, &sites));
    GIL_TRY(loops ? gil_sites_add_loops(ctx, &sites, loops, settings)
                  : gil_sites_add_domains(ctx, &sites, domains, settings));
    GIL_TRY(pile_up(ctx, &sites, loops ? 2 * (uint32_t)settings->pileup_bins + 1 : GIL_DOMAIN_PILE_SIDE, &pile));
    status = gil_pileup_new(ctx, &pile, &sites,
                            loops ? giloop_labels_count(loops) : giloop_domains_count(domains, GILOOP_DOMAINS), out);
done:
    free(pile.cells);
    gil_sites_free(&sites);
    return status;
}

giloop_status giloop_pileup_loops(giloop_context *ctx, const giloop_matrix *matrix, const giloop_labels *loops,
                                  const giloop_options *opts, giloop_pileup **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, matrix, loops, out);
    return make_pileup(ctx, matrix, loops, NULL, GIL_SETTINGS(opts), out);
}

giloop_status giloop_pileup_domains(giloop_context *ctx, const giloop_matrix *matrix, const giloop_domains *domains,
                                    const giloop_options *opts, giloop_pileup **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, matrix, domains, out);
    return make_pileup(ctx, matrix, NULL, domains, GIL_SETTINGS(opts), out);
}

void giloop_pileup_free(giloop_pileup *pileup)
{
    if (!pileup) return;
    giloop_figures_free(pileup->metrics);
    free(pileup->values);
    free(pileup);
}

uint32_t giloop_pileup_side(const giloop_pileup *pileup)
{
    return pileup ? pileup->side : 0;
}

uint32_t giloop_pileup_resolution(const giloop_pileup *pileup)
{
    return pileup ? pileup->bin_bp : 0;
}

const double *giloop_pileup_values(const giloop_pileup *pileup)
{
    return pileup ? pileup->values : NULL;
}

const giloop_figures *giloop_pileup_figures(const giloop_pileup *pileup)
{
    return pileup ? pileup->metrics : NULL;
}

giloop_status giloop_pileup_write(giloop_context *ctx, const giloop_pileup *pileup, const char *path)
{
    GIL_ENTER(ctx, pileup, path);
    gil_output output;
    giloop_status status = gil_track_file_open(ctx, path, &output);
    for (uint32_t i = 0; status == GILOOP_OK && i < pileup->side * pileup->side; i++)
        status = gil_output_print(ctx, &output, "%.6g%c", pileup->values[i], (i + 1) % pileup->side ? '\t' : '\n');
    return gil_text_file_finish(ctx, path, &output, status);
}
