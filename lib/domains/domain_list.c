#include "domains/domain_list.h"

#include "core/memory.h"
#include "core/sort.h"
#include "genome/intervals.h"
#include "genome/labels.h"
#include "genome/rows.h"
#include "io/track_file.h"

#include <math.h>
#include <string.h>

void giloop_domains_free(giloop_domains *domains)
{
    if (!domains) return;
    gil_chroms_free(&domains->chroms);
    for (size_t table = 0; table < GIL_DOMAIN_TABLES; table++) free(domains->tables[table].rows);
    free(domains);
}

giloop_status gil_domains_new(giloop_context *ctx, const gil_chroms *chroms, bool lengths_are_exact,
                              giloop_domains **out)
{
    GIL_CHECK(GIL_NEW(ctx, *out, 1));
    for (uint32_t i = 0; i < chroms->count; i++) {
        const gil_chrom *chrom = &chroms->items[i];
        GIL_CHECK(gil_chroms_add(ctx, &(*out)->chroms, chrom->name, lengths_are_exact ? chrom->length : 0));
    }
    return GILOOP_OK;
}

giloop_status gil_domains_hand_over(giloop_status status, giloop_domains *domains, giloop_domains **out)
{
    if (status == GILOOP_OK)
        *out = domains;
    else
        giloop_domains_free(domains);
    return status;
}

giloop_status gil_domains_add(giloop_context *ctx, giloop_domains *domains, int32_t table, gil_domain row)
{
    gil_domain_table *list = &domains->tables[table];
    const int64_t length = domains->chroms.items[row.chrom].length;
    row.start = GIL_MAX(row.start, 0);
    if (length) row.end = GIL_MIN(row.end, length);
    if (length && row.start >= length) row.start = length - 1;
    GIL_CHECK(GIL_RESERVE(ctx, list->rows, list->capacity, list->count + 1));
    list->rows[list->count++] = row;
    return GILOOP_OK;
}

const gil_domain *gil_domains_on(const giloop_domains *domains, const char *chrom, size_t *count)
{
    const gil_domain_table *list = &domains->tables[GILOOP_DOMAINS];
    return gil_run_on(&domains->chroms, chrom, list->rows, list->count, sizeof(gil_domain), count);
}

giloop_status gil_domains_mismatch(giloop_context *ctx, const char *fault, const char *owner, const gil_chroms *theirs,
                                   const giloop_domains *domains)
{
    char names[2][GIL_MESSAGE_SIZE / 4];
    if (!domains->tables[GILOOP_DOMAINS].count)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "%s; the list is empty", fault);
    return gil_fail(ctx, GILOOP_ERR_MISMATCH, "%s; %s has %s, and the list has %s", fault, owner,
                    gil_chroms_summary(theirs, names[0], sizeof names[0]),
                    gil_chroms_summary(&domains->chroms, names[1], sizeof names[1]));
}

static int outer_first(const void *first, const void *second)
{
    const gil_domain *a = first, *b = second;
    if (a->chrom != b->chrom) return GIL_ORDER(a->chrom, b->chrom);
    return a->start != b->start ? GIL_ORDER(a->start, b->start) : GIL_ORDER(b->end, a->end);
}

/* A row's level is one more than that of the deepest row that holds it. `reach` has the farthest end at each level so
 * far, which falls from level to level. */
static giloop_status sort_and_level(giloop_context *ctx, gil_domain_table *list)
{
    int64_t *reach;
    GIL_CHECK(gil_sort(ctx, list->rows, list->count, sizeof *list->rows, outer_first));
    GIL_CHECK(GIL_NEW(ctx, reach, list->count));
    for (size_t i = 0, depth = 0; i < list->count; i++) {
        gil_domain *row = &list->rows[i];
        if (i && row->chrom != row[-1].chrom) depth = 0;
        size_t holders = 0;
        for (size_t end = depth; holders < end;) {
            const size_t middle = (holders + end) / 2;
            if (reach[middle] >= row->end)
                holders = middle + 1;
            else
                end = middle;
        }
        if (i && outer_first(row, row - 1) == 0) holders = row[-1].level - 1;
        reach[holders] = row->end;
        depth = GIL_MAX(depth, holders + 1);
        row->level = (uint32_t)holders + 1;
    }
    free(reach);
    return GILOOP_OK;
}

giloop_status giloop_domains_read(giloop_context *ctx, const char *path, giloop_domains **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, path, out);
    gil_intervals intervals = {0};
    giloop_domains *domains = NULL;
    giloop_status status;
    GIL_TRY(gil_intervals_read_domains(ctx, path, &intervals));
    GIL_TRY(gil_domains_new(ctx, &intervals.chroms, false, &domains));
    for (size_t i = 0; i < intervals.count; i++) {
        const gil_interval *row = &intervals.items[i];
        GIL_TRY(gil_domains_add(ctx, domains, GILOOP_DOMAINS,
                                (gil_domain){row->chrom, 0, row->start, row->end, NAN, NAN, NAN}));
    }
    status = sort_and_level(ctx, &domains->tables[GILOOP_DOMAINS]);
done:
    gil_intervals_free(&intervals);
    return gil_domains_hand_over(status, domains, out);
}

giloop_status giloop_domains_from_arrays(giloop_context *ctx, uint32_t chrom_count, const char *const *chrom_names,
                                         uint64_t count, const uint32_t *chrom, const int64_t *start,
                                         const int64_t *end, giloop_domains **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, out);
    if (count) GIL_ENTER(ctx, chrom_names, chrom, start, end);
    giloop_domains *domains = NULL;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, domains, 1));
    for (uint64_t i = 0; i < count; i++) {
        gil_domain row = {.start = start[i], .end = end[i], .score = NAN, .insulation = NAN, .p_value = NAN};
        if (row.start < 0 || row.end < row.start || row.end > GIL_MAX_CHROM_BP)
            GIL_TRY(gil_fail(ctx, GILOOP_ERR_ARGUMENT, "region %" PRIu64 " runs from %" PRId64 " to %" PRId64, i,
                             row.start, row.end));
        GIL_TRY(gil_chroms_intern_row(ctx, &domains->chroms, chrom_names, chrom_count, chrom, i, &row.chrom));
        GIL_TRY(gil_domains_add(ctx, domains, GILOOP_DOMAINS, row));
    }
    status = sort_and_level(ctx, &domains->tables[GILOOP_DOMAINS]);
done:
    return gil_domains_hand_over(status, domains, out);
}

const char *giloop_domains_chrom_name(const giloop_domains *domains, uint32_t chrom)
{
    return domains && chrom < domains->chroms.count ? domains->chroms.items[chrom].name : NULL;
}

uint32_t giloop_domains_resolution(const giloop_domains *domains)
{
    return domains ? domains->bin_bp : 0;
}

uint64_t giloop_domains_count(const giloop_domains *domains, int32_t table)
{
    return domains && table >= 0 && table < GIL_DOMAIN_TABLES ? domains->tables[table].count : 0;
}

static giloop_status require_table(giloop_context *ctx, int32_t table)
{
    if (table >= 0 && table < GIL_DOMAIN_TABLES) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "domains have no table %" PRId32, table);
}

static void fill_row(const void *source, size_t index, double *cells)
{
    const gil_domain *row = (const gil_domain *)source + index;
    const double values[] = {row->chrom, (double)row->start, (double)row->end, row->score,
                             row->level, row->insulation,    row->p_value};
    memcpy(cells, values, sizeof values);
}

static gil_rows rows_of(const giloop_domains *domains, int32_t table)
{
    static const gil_row_layout LAYOUT = {
        {"chrom", "start", "end", "score", "level", "insulation", "p_value"}, "start end level", fill_row};
    return (gil_rows){&LAYOUT, domains->tables[table].rows, domains->tables[table].count, &domains->chroms};
}

giloop_status giloop_domains_table(giloop_context *ctx, const giloop_domains *domains, int32_t table,
                                   giloop_table **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, domains, out);
    GIL_CHECK(require_table(ctx, table));
    return gil_rows_table(ctx, rows_of(domains, table), out);
}

giloop_status giloop_domains_column(giloop_context *ctx, const giloop_domains *domains, int32_t table, const char *name,
                                    double *values)
{
    GIL_ENTER(ctx, domains, name);
    GIL_CHECK(require_table(ctx, table));
    return gil_rows_column(ctx, rows_of(domains, table), name, values);
}

typedef enum { AS_BED, AS_BEDPE, AS_UCSC_BED } file_format;

static giloop_status print_row(giloop_context *ctx, gil_output *output, const giloop_domains *domains, int32_t table,
                               file_format format, size_t index)
{
    const gil_domain *row = &domains->tables[table].rows[index];
    const char *chrom = domains->chroms.items[row->chrom].name, *noun = table == GILOOP_DOMAINS ? "domain" : "boundary";
    for (int anchor = 0; anchor < (format == AS_BEDPE ? 2 : 1); anchor++)
        GIL_CHECK(gil_output_print(ctx, output, "%s\t%" PRId64 "\t%" PRId64 "\t", chrom, row->start, row->end));
    if (table == GILOOP_TRACK) return gil_output_print(ctx, output, "%.4f\n", row->score);
    if (format == AS_UCSC_BED)
        return gil_output_print(ctx, output, "%s%zu_level%" PRIu32 "\t%.0f\t.\n", noun, index + 1, row->level,
                                isnan(row->score) ? 0 : 1000 * row->score);
    GIL_CHECK(gil_output_print(ctx, output, "%s%zu\t%.4g\t%s\t%" PRIu32, noun, index + 1, row->score,
                               format == AS_BEDPE ? ".\t.\t255,255,0" : ".", row->level));
    if (table == GILOOP_DOMAINS) return gil_output_print(ctx, output, "\n");
    return gil_output_print(ctx, output, "\t%.3f\t%.3g\n", row->insulation, row->p_value);
}

static giloop_status write_table(giloop_context *ctx, const giloop_domains *domains, int32_t table, file_format format,
                                 const char *path)
{
    GIL_CHECK(require_table(ctx, table));
    if (table == GILOOP_BOUNDARIES && !domains->bin_bp)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "only called domains have boundaries");
    if (table == GILOOP_TRACK && !domains->has_track)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "only the nested caller makes a track");
    gil_output output;
    giloop_status status;
    GIL_TRY(gil_track_file_open(ctx, path, &output));
    if (format == AS_BEDPE) GIL_TRY(gil_output_print(ctx, &output, "%s\tlevel\n", GIL_BEDPE_HEADER));
    for (size_t i = 0; i < domains->tables[table].count; i++) {
        GIL_TRY(print_row(ctx, &output, domains, table, format, i));
        GIL_TRY(gil_poll(ctx));
    }
done:
    return gil_track_file_finish(ctx, path, &output, status);
}

giloop_status gil_domains_write(giloop_context *ctx, const giloop_domains *domains, int32_t table, const char *path)
{
    return write_table(ctx, domains, table, AS_BED, path);
}

giloop_status giloop_domains_write(giloop_context *ctx, const giloop_domains *domains, int32_t table, const char *path)
{
    GIL_ENTER(ctx, domains, path);
    return gil_domains_write(ctx, domains, table, path);
}

giloop_status giloop_domains_write_bedpe(giloop_context *ctx, const giloop_domains *domains, const char *path)
{
    GIL_ENTER(ctx, domains, path);
    return write_table(ctx, domains, GILOOP_DOMAINS, AS_BEDPE, path);
}

giloop_status giloop_domains_write_ucsc(giloop_context *ctx, const giloop_domains *domains, int32_t table,
                                        const char *path)
{
    GIL_ENTER(ctx, domains, path);
    return write_table(ctx, domains, table, AS_UCSC_BED, path);
}
