/* From lists and maps to one table: merge the lists, and then count the merged rows in each map. */
#include "analysis/quantification/quantification.h"

#include "analysis/evaluation/merge.h"
#include "core/sort.h"
#include "domains/domain_list.h"
#include "matrix/matrix.h"

enum { MOST_MAPS = 256, NAME_SIZE = 256 };

typedef struct {
    gil_site_kind kind;
    uint32_t list_count, map_count;
    const giloop_labels *lists[GIL_MOST_LISTS + 1]; /* Ends with NULL. */
    const giloop_matrix *const *maps;
    const char *const *list_names, *const *map_names;
    const giloop_genes *genes;
    const giloop_domains *enhancers;
    const gil_settings *settings;
    uint32_t bin_bp;
} request;

typedef struct {
    gil_pair pair;
    uint64_t membership;
} merged_row;

static giloop_status check_names(giloop_context *ctx, const char *const *names, uint32_t count, const char *kind)
{
    for (uint32_t i = 0; names && i < count; i++) {
        if (!names[i] || !*names[i] || strlen(names[i]) > NAME_SIZE / 2)
            return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "the name of %s %" PRIu32 " must have 1 to %d bytes", kind, i + 1,
                            NAME_SIZE / 2);
        for (uint32_t k = 0; k < i; k++)
            if (strcmp(names[k], names[i]) == 0)
                return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "two %ss are named %s; give each a name of its own", kind,
                                names[i]);
    }
    return GILOOP_OK;
}

/* Checks all but the lists themselves, and chooses the bin size. */
static giloop_status open_request(giloop_context *ctx, request *self)
{
    if (!self->list_count) return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "there is no list to quantify");
    if (self->list_count > GIL_MOST_LISTS || self->map_count > MOST_MAPS)
        return gil_fail(ctx, GILOOP_ERR_LIMIT, "there are more than the limit of %d lists or %d maps", GIL_MOST_LISTS,
                        MOST_MAPS);
    GIL_CHECK(check_names(ctx, self->list_names, self->list_count, "list"));
    GIL_CHECK(check_names(ctx, self->map_names, self->map_count, "map"));
    self->bin_bp = (uint32_t)gil_or(self->settings->resolution, GIL_USUAL_ANCHOR_BP);
    if (!self->map_count) return GILOOP_OK;
    GIL_CHECK(gil_require_one_assembly(ctx, self->maps, self->map_count));
    return gil_choose_shared_bin(ctx, &gil_any_bin_size, self->maps, self->map_count, gil_asked_bin(self->settings),
                                 &self->bin_bp);
}

static int by_place(const void *left, const void *right)
{
    const merged_row *a = left, *b = right;
    if (a->pair.chrom != b->pair.chrom) return GIL_ORDER(a->pair.chrom, b->pair.chrom);
    if (a->pair.left != b->pair.left) return GIL_ORDER(a->pair.left, b->pair.left);
    if (a->pair.right != b->pair.right) return GIL_ORDER(a->pair.right, b->pair.right);
    return a->membership != b->membership ? GIL_ORDER(a->membership, b->membership)
                                          : GIL_ORDER(b->pair.score, a->pair.score);
}

/* `rows` and `merged` get the same rows in the same order. Free both even when this fails. */
static giloop_status merge_rows(giloop_context *ctx, const request *self, giloop_labels *rows, merged_row **merged)
{
    gil_settings matching = *self->settings;
    matching.resolution = self->bin_bp;
    gil_merge merge = {};
    size_t count = 0;
    giloop_status status;
    GIL_TRY(gil_merge_lists(ctx, self->lists, &matching, &merge));
    for (uint32_t list = 0; list < self->list_count; list++) count += merge.sets[list].count;
    GIL_TRY(GIL_NEW(ctx, *merged, count));
    for (size_t list = 0, row = 0; list < self->list_count; list++)
        for (size_t i = 0; i < merge.sets[list].count; i++, row++) {
            const gil_placed *item = &merge.sets[list].items[i];
            (*merged)[row] = (merged_row){{item->chrom, item->pair->left, item->pair->right, item->pair->score},
                                          merge.membership[list][i]};
        }
    GIL_TRY(gil_sort(ctx, *merged, count, sizeof **merged, by_place));
    rows->chroms = merge.scope.regions.chroms;
    merge.scope.regions.chroms = (gil_chroms){};
    for (size_t i = 0; i < count; i++) GIL_TRY(gil_labels_add(ctx, rows, (*merged)[i].pair));
done:
    gil_merge_free(&merge);
    return status;
}

static giloop_status begin_interval_table(giloop_context *ctx, gil_quantified what, giloop_table **table)
{
    const int64_t half = what.kind == GIL_OF_BOUNDARIES ? what.bin_bp / 2 : 0;
    double *chroms, *starts, *ends;
    GIL_CHECK(gil_result_new(ctx, what.rows->count, table));
    GIL_CHECK(gil_add_chrom_column(ctx, *table, "chrom", &what.rows->chroms, &chroms));
    GIL_CHECK(gil_result_add(ctx, *table, "start", &starts));
    GIL_CHECK(gil_result_add(ctx, *table, "end", &ends));
    gil_result_mark_whole(*table, "start end");
    for (size_t i = 0; i < what.rows->count; i++) {
        const gil_pair *row = &what.rows->pairs[i];
        chroms[i] = row->chrom;
        starts[i] = (double)GIL_MAX(row->left - half, 0);
        ends[i] = (double)(row->right + half);
    }
    return GILOOP_OK;
}

static giloop_status add_named_column(giloop_context *ctx, giloop_table *table, const char *prefix,
                                      const char *const *names, uint32_t index, double **values)
{
    char name[NAME_SIZE];
    if (names)
        gil_format(ctx, name, sizeof name, "%s_%s", prefix, names[index]);
    else
        gil_format(ctx, name, sizeof name, "%s_%" PRIu32, prefix, index + 1);
    return gil_result_add(ctx, table, name, values);
}

static giloop_status add_membership(giloop_context *ctx, const request *self, const merged_row *merged,
                                    giloop_table *table)
{
    double *totals, *has;
    GIL_CHECK(gil_result_add(ctx, table, "lists", &totals));
    gil_result_mark_whole(table, "lists");
    for (uint32_t list = 0; list < self->list_count; list++) {
        GIL_CHECK(add_named_column(ctx, table, "in", self->list_names, list, &has));
        table->columns[table->count - 1].is_whole = true;
        for (size_t i = 0; i < table->rows; i++) totals[i] += has[i] = (double)(merged[i].membership >> list & 1);
    }
    return GILOOP_OK;
}

static giloop_status quantify(giloop_context *ctx, const request *self, giloop_table **out)
{
    static const char *const MEASURES[] = {"count", "background", "enrichment"};
    giloop_labels rows = {};
    merged_row *merged = NULL;
    const gil_quantified what = {self->kind, self->bin_bp, &rows};
    giloop_status status;
    GIL_TRY(merge_rows(ctx, self, &rows, &merged));
    GIL_TRY(self->kind == GIL_OF_LOOPS ? gil_begin_loop_table(ctx, &rows, self->bin_bp, out)
                                       : begin_interval_table(ctx, what, out));
    if (self->list_count > 1) GIL_TRY(add_membership(ctx, self, merged, *out));
    if (self->genes)
        GIL_TRY(gil_add_gene_columns(ctx, *out, &rows, self->genes, self->enhancers,
                                     gil_or(self->settings->anchor_reach, self->bin_bp)));
    gil_progress_begin(ctx, "quantifying", rows.count * self->map_count);
    for (uint32_t map = 0; map < self->map_count; map++) {
        double *columns[GIL_COUNT(MEASURES)];
        for (size_t c = 0; c < GIL_COUNT(MEASURES); c++)
            GIL_TRY(add_named_column(ctx, *out, MEASURES[c], self->map_names, map, &columns[c]));
        GIL_TRY(gil_measure_rows(ctx, what, self->maps[map], self->settings, columns));
    }
done:
    free(merged);
    free(rows.pairs);
    gil_chroms_free(&rows.chroms);
    return gil_results_end(status, out, NULL);
}

giloop_status giloop_quantify_loops(giloop_context *ctx, uint32_t list_count, const giloop_labels *const *lists,
                                    const char *const *list_names, uint32_t map_count, const giloop_matrix *const *maps,
                                    const char *const *map_names, const giloop_genes *genes,
                                    const giloop_domains *enhancers, const giloop_options *opts, giloop_table **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, lists, out);
    request self = {GIL_OF_LOOPS, list_count, map_count,          {}, maps, list_names, map_names,
                    genes,        enhancers,  GIL_SETTINGS(opts), 0};
    if (enhancers && !genes)
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "enhancers need genes, to tell them from promoters");
    GIL_CHECK(open_request(ctx, &self));
    for (uint32_t i = 0; i < list_count; i++) {
        if (!lists[i]) return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "lists holds NULL");
        self.lists[i] = lists[i];
    }
    return quantify(ctx, &self, out);
}

/* Domains and boundaries are merged as loops are, by their two ends. Neighbouring domains give their boundary once. */
static giloop_status list_as_pairs(giloop_context *ctx, const request *self, const giloop_domains *domains,
                                   giloop_labels *pairs)
{
    if (!domains) return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "lists holds NULL");
    const gil_domain_table *list = &domains->tables[GILOOP_DOMAINS];
    uint32_t chrom = 0;
    for (size_t i = 0; i < list->count; i++) {
        const gil_domain *row = &list->rows[i];
        if (i == 0 || row[-1].chrom != row->chrom)
            GIL_CHECK(gil_chroms_intern(ctx, &pairs->chroms, domains->chroms.items[row->chrom].name, &chrom));
        int64_t edges[2];
        const int edge_count = self->kind == GIL_OF_BOUNDARIES
                                   ? gil_boundary_edges(domains, row->start, row->end, self->bin_bp, edges)
                                   : 0;
        if (!edge_count) GIL_CHECK(gil_labels_add(ctx, pairs, (gil_pair){chrom, row->start, row->end, NAN}));
        for (int k = 0; k < edge_count; k++)
            GIL_CHECK(
                gil_labels_add(ctx, pairs, (gil_pair){chrom, edges[k] * self->bin_bp, edges[k] * self->bin_bp, NAN}));
    }
    GIL_CHECK(gil_labels_sort(ctx, pairs));
    if (self->kind != GIL_OF_BOUNDARIES) return GILOOP_OK;
    size_t kept = 0;
    for (const gil_pair *each = pairs->pairs; each < pairs->pairs + pairs->count; each++)
        if (!kept || each->chrom != pairs->pairs[kept - 1].chrom || each->left != pairs->pairs[kept - 1].left)
            pairs->pairs[kept++] = *each;
    pairs->count = kept;
    return GILOOP_OK;
}

static giloop_status quantify_intervals(giloop_context *ctx, request self, const giloop_domains *const *lists,
                                        giloop_table **out)
{
    giloop_labels pairs[GIL_MOST_LISTS] = {};
    giloop_status status;
    GIL_TRY(open_request(ctx, &self));
    for (uint32_t i = 0; i < self.list_count; i++) {
        GIL_TRY(list_as_pairs(ctx, &self, lists[i], &pairs[i]));
        self.lists[i] = &pairs[i];
    }
    status = quantify(ctx, &self, out);
done:
    for (size_t i = 0; i < GIL_MOST_LISTS; i++) {
        free(pairs[i].pairs);
        gil_chroms_free(&pairs[i].chroms);
    }
    return status;
}

giloop_status giloop_quantify_domains(giloop_context *ctx, uint32_t list_count, const giloop_domains *const *lists,
                                      const char *const *list_names, uint32_t map_count,
                                      const giloop_matrix *const *maps, const char *const *map_names,
                                      const giloop_options *opts, giloop_table **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, lists, out);
    const request self = {GIL_OF_DOMAINS, list_count, map_count, {},
                          maps,           list_names, map_names, .settings = GIL_SETTINGS(opts)};
    return quantify_intervals(ctx, self, lists, out);
}

giloop_status giloop_quantify_boundaries(giloop_context *ctx, uint32_t list_count, const giloop_domains *const *lists,
                                         const char *const *list_names, uint32_t map_count,
                                         const giloop_matrix *const *maps, const char *const *map_names,
                                         const giloop_options *opts, giloop_table **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, lists, out);
    const request self = {
        GIL_OF_BOUNDARIES, list_count, map_count, {}, maps, list_names, map_names, .settings = GIL_SETTINGS(opts)};
    return quantify_intervals(ctx, self, lists, out);
}
