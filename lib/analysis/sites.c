#include "analysis/sites.h"

#include "analysis/interval_search.h"
#include "core/memory.h"
#include "domains/domain_list.h"
#include "domains/view.h"
#include "genome/labels.h"
#include "matrix/matrix.h"

enum { LONGEST_BOUNDARY_BP = 50000, POLL_ROWS = 4096 };

const gil_bin_range gil_any_bin_size = {1, GIL_MAX_BIN_BP, GIL_USUAL_ANCHOR_BP};

giloop_status gil_sites_open(giloop_context *ctx, const giloop_matrix *matrix, const gil_settings *settings,
                             gil_sites *sites)
{
    *sites = (gil_sites){.farthest = GIL_MAX_BINS};
    const uint32_t asked = gil_asked_bin(settings);
    GIL_CHECK(gil_choose_bin(ctx, &gil_any_bin_size, matrix, asked, &sites->bin_bp));
    GIL_CHECK(gil_selection_read(ctx, matrix, settings, &sites->selection));
    gil_drop_nested(&sites->selection.chosen);
    return GILOOP_OK;
}

void gil_sites_free(gil_sites *sites)
{
    gil_selection_free(&sites->selection);
    free(sites->items);
}

giloop_status gil_sites_append(giloop_context *ctx, gil_sites *sites, gil_site site)
{
    GIL_CHECK(GIL_RESERVE(ctx, sites->items, sites->capacity, sites->count + 1));
    sites->items[sites->count++] = site;
    return GILOOP_OK;
}

static giloop_status add_site(giloop_context *ctx, gil_sites *sites, uint32_t chrom, int64_t first, int64_t second)
{
    const int64_t bin_bp = sites->bin_bp;
    const int64_t bins = gil_bins_in(giloop_matrix_chrom_length(sites->selection.matrix, chrom), sites->bin_bp);
    const int64_t last = second - sites->are_edges;
    if (GIL_MIN(first, last) < 0 || last >= GIL_MIN(bins, GIL_MAX_BINS)) return GILOOP_OK;
    if (first >= bins) return GILOOP_OK; /* The chromosome's end is no boundary. */
    if (second - first < sites->nearest || second - first > sites->farthest) return GILOOP_OK;
    size_t count;
    const gil_interval *regions = gil_selection_on(&sites->selection, chrom, &count);
    if (!gil_any_contains(regions, count, (first + 1) * bin_bp - 1, last * bin_bp)) return GILOOP_OK;
    return gil_sites_append(ctx, sites, (gil_site){chrom, (uint32_t)first, (uint32_t)second});
}

static giloop_status require_some(giloop_context *ctx, const gil_sites *sites, const char *kind, size_t listed,
                                  size_t on_map, const gil_chroms *chroms)
{
    char names[2][GIL_MESSAGE_SIZE / 4];
    if (sites->count) return GILOOP_OK;
    if (!listed) return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the list has no %s", kind);
    if (!on_map)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "none of the %s is on the map; the map has %s, and the list has %s",
                        kind, gil_chroms_summary(gil_matrix_chroms(sites->selection.matrix), names[0], sizeof names[0]),
                        gil_chroms_summary(chroms, names[1], sizeof names[1]));
    if (!sites->nearest)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "none of the %s is within the chosen part of the map", kind);
    return gil_fail(ctx, GILOOP_ERR_MISMATCH,
                    "none of the %zu %s is both within the chosen part of the map and %" PRId64 " to %" PRId64
                    " bp long",
                    on_map, kind, sites->nearest * sites->bin_bp, sites->farthest * sites->bin_bp);
}

giloop_status gil_sites_add_loops(giloop_context *ctx, gil_sites *sites, const giloop_labels *loops,
                                  const gil_settings *settings)
{
    const gil_chroms *chroms = gil_matrix_chroms(sites->selection.matrix);
    const uint32_t bin_bp = sites->bin_bp;
    size_t on_map = 0, count;
    sites->nearest = GIL_MAX(gil_bins_in(gil_min_distance(settings, bin_bp), bin_bp), GIL_FIRST_DIAGONAL);
    sites->farthest = gil_max_distance(settings) / bin_bp;
    for (uint32_t chrom = 0; chrom < chroms->count; chrom++, on_map += count) {
        const gil_pair *pairs = gil_labels_on(loops, chroms->items[chrom].name, &count);
        for (size_t i = 0; i < count; i++) {
            if (i % POLL_ROWS == 0) GIL_CHECK(gil_poll(ctx));
            GIL_CHECK(add_site(ctx, sites, chrom, pairs[i].left / bin_bp, pairs[i].right / bin_bp));
        }
    }
    return require_some(ctx, sites, "loops", loops->count, on_map, &loops->chroms);
}

int gil_boundary_edges(const giloop_domains *domains, int64_t start, int64_t end, int64_t bin_bp, int64_t edges[2])
{
    const bool is_boundary =
        !domains->bin_bp && (end - start < GIL_LEAST_DOMAIN_BINS * bin_bp || end - start <= LONGEST_BOUNDARY_BP);
    edges[0] = is_boundary ? (start + end + bin_bp) / (2 * bin_bp) : (start + bin_bp / 2) / bin_bp;
    edges[1] = (end + bin_bp / 2) / bin_bp;
    return is_boundary ? 1 : 2;
}

static giloop_status add_row(giloop_context *ctx, gil_sites *sites, uint32_t chrom, const giloop_domains *domains,
                             const gil_domain *row, bool as_ends)
{
    const int64_t bin_bp = sites->bin_bp;
    if (!as_ends)
        return add_site(ctx, sites, chrom, (row->start + bin_bp / 2) / bin_bp, (row->end + bin_bp / 2) / bin_bp);
    int64_t edges[2];
    for (int i = 0, count = gil_boundary_edges(domains, row->start, row->end, bin_bp, edges); i < count; i++)
        GIL_CHECK(add_site(ctx, sites, chrom, edges[i], edges[i]));
    return GILOOP_OK;
}

static giloop_status add_rows(giloop_context *ctx, gil_sites *sites, const giloop_domains *domains, bool as_ends)
{
    const gil_chroms *chroms = gil_matrix_chroms(sites->selection.matrix);
    size_t on_map = 0, count;
    sites->are_edges = true;
    for (uint32_t chrom = 0; chrom < chroms->count; chrom++, on_map += count) {
        const gil_domain *rows = gil_domains_on(domains, chroms->items[chrom].name, &count);
        for (size_t i = 0; i < count; i++) {
            if (i % POLL_ROWS == 0) GIL_CHECK(gil_poll(ctx));
            GIL_CHECK(add_row(ctx, sites, chrom, domains, &rows[i], as_ends));
        }
    }
    return require_some(ctx, sites, as_ends ? "boundaries" : "domains", domains->tables[GILOOP_DOMAINS].count, on_map,
                        &domains->chroms);
}

giloop_status gil_sites_add_domains(giloop_context *ctx, gil_sites *sites, const giloop_domains *domains,
                                    const gil_settings *settings)
{
    sites->nearest = GIL_LEAST_DOMAIN_BINS;
    sites->farthest = settings->max_size / sites->bin_bp;
    return add_rows(ctx, sites, domains, false);
}

giloop_status gil_sites_add_boundaries(giloop_context *ctx, gil_sites *sites, const giloop_domains *domains)
{
    return add_rows(ctx, sites, domains, true);
}

size_t gil_sites_run(const gil_sites *sites, size_t first)
{
    size_t end = first;
    while (end < sites->count && sites->items[end].chrom == sites->items[first].chrom) end++;
    return end - first;
}
