#include "genome/intervals.h"

#include "core/memory.h"
#include "core/sort.h"
#include "genome/table.h"

#include <math.h>
#include <string.h>
#include <strings.h>

enum { NUMBER_SIZE = 40, BED_NAME = 3 };

void gil_intervals_free(gil_intervals *intervals)
{
    gil_chroms_free(&intervals->chroms);
    free(intervals->items);
    *intervals = (gil_intervals){0};
}

giloop_status gil_intervals_add(giloop_context *ctx, gil_intervals *intervals, gil_interval interval)
{
    GIL_CHECK(GIL_RESERVE(ctx, intervals->items, intervals->capacity, intervals->count + 1));
    intervals->items[intervals->count++] = interval;
    return GILOOP_OK;
}

static int compare_intervals(const void *first, const void *second)
{
    const gil_interval *a = first, *b = second;
    if (a->chrom != b->chrom) return GIL_ORDER(a->chrom, b->chrom);
    return a->start != b->start ? GIL_ORDER(a->start, b->start) : GIL_ORDER(a->end, b->end);
}

giloop_status gil_intervals_sort(giloop_context *ctx, gil_intervals *intervals)
{
    return gil_sort(ctx, intervals->items, intervals->count, sizeof(gil_interval), compare_intervals);
}

static giloop_status intersect(giloop_context *ctx, const gil_intervals *a, const gil_intervals *b, gil_intervals *both)
{
    for (const gil_interval *each = a->items; each < a->items + a->count; each++) {
        const char *name = a->chroms.items[each->chrom].name;
        size_t count;
        const gil_interval *others = gil_intervals_on(b, name, &count);
        for (size_t i = 0; i < count; i++) {
            gil_interval shared = {0, GIL_MAX(each->start, others[i].start), GIL_MIN(each->end, others[i].end)};
            if (shared.start >= shared.end) continue;
            GIL_CHECK(gil_chroms_intern(ctx, &both->chroms, name, &shared.chrom));
            GIL_CHECK(gil_intervals_add(ctx, both, shared));
        }
    }
    if (!both->count) return gil_fail(ctx, GILOOP_ERR_MISMATCH, "no region lies on the chromosomes asked for");
    return gil_intervals_sort(ctx, both);
}

giloop_status gil_intervals_choose(giloop_context *ctx, const char *chroms, const char *regions, gil_intervals *chosen)
{
    if (!*chroms || !*regions) return gil_intervals_parse(ctx, *chroms ? chroms : regions, chosen);
    gil_intervals by_chrom = {0}, by_region = {0};
    giloop_status status;
    GIL_TRY(gil_intervals_parse(ctx, chroms, &by_chrom));
    GIL_TRY(gil_intervals_parse(ctx, regions, &by_region));
    status = intersect(ctx, &by_region, &by_chrom, chosen);
done:
    gil_intervals_free(&by_chrom);
    gil_intervals_free(&by_region);
    return status;
}

const gil_interval *gil_intervals_on(const gil_intervals *intervals, const char *chrom, size_t *count)
{
    return gil_run_on(&intervals->chroms, chrom, intervals->items, intervals->count, sizeof(gil_interval), count);
}

/* Arrowhead writes a domain as BEDPE with equal anchors. Other BEDPE would be read as its left anchors. */
static bool is_loop(const giloop_context *ctx, const gil_table *table)
{
    return strcmp(gil_table_field(table, 0), gil_table_field(table, 3)) == 0 &&
           gil_row_has_position(ctx, &table->text, 4) && gil_row_has_position(ctx, &table->text, 5) &&
           strcmp(gil_table_field(table, 1), gil_table_field(table, 4)) != 0;
}

static giloop_status take_interval(giloop_context *ctx, gil_table *table, void *reader)
{
    gil_intervals *intervals = reader;
    gil_interval interval;
    if (table->rows == 0 && is_loop(ctx, table))
        return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is BEDPE of loops, but BED of regions is needed", table->text.path);
    GIL_CHECK(gil_table_span(ctx, table, 1, &interval.start, &interval.end));
    GIL_CHECK(gil_table_chrom(ctx, table, 0, &intervals->chroms, &interval.chrom));
    return gil_intervals_add(ctx, intervals, interval);
}

static const char BED_ROW[] = "chrom, start, end";

typedef struct {
    gil_intervals *all;
    size_t tag, is_boundary; /* Columns; the second is 0 if there is none. */
    gil_intervals tagged;    /* Its items are those tagged "domain". */
    bool has_other_tags;     /* Than TopDom's three. */
} domain_reader;

static void find_tags(giloop_context *ctx, const gil_table *table, domain_reader *reader)
{
    const int32_t tag = gil_table_column(table, "tag");
    reader->tag = tag < 0 ? BED_NAME : (size_t)tag;
    for (size_t column = BED_NAME; column < GIL_MOST_NAMED_COLUMNS && !reader->is_boundary; column++) {
        char name[GIL_PLAIN_NAME_SIZE];
        if (strncmp(gil_table_name(table, column, name), "isboundary", strlen("isboundary")) != 0) continue;
        reader->is_boundary = column;
        gil_log(ctx, GILOOP_LOG_INFO, "%s: the boundaries are those of column %zu", table->text.path, column + 1);
    }
}

static giloop_status take_domain(giloop_context *ctx, gil_table *table, void *state)
{
    domain_reader *reader = state;
    if (table->rows == 0) find_tags(ctx, table, reader);
    GIL_CHECK(take_interval(ctx, table, reader->all));
    gil_interval *row = &reader->all->items[reader->all->count - 1];
    if (reader->is_boundary) {
        const char *flag = gil_table_field(table, reader->is_boundary);
        row->start = row->end = (row->start + row->end) / 2;
        reader->all->count -= strcasecmp(flag, "true") != 0 && strcmp(flag, "1") != 0;
        return GILOOP_OK;
    }
    const char *tag = gil_table_field(table, reader->tag);
    if (strcmp(tag, "domain") == 0) return gil_intervals_add(ctx, &reader->tagged, *row);
    reader->has_other_tags |= strcmp(tag, "gap") != 0 && strcmp(tag, "boundary") != 0;
    return GILOOP_OK;
}

giloop_status gil_intervals_read_domains(giloop_context *ctx, const char *path, gil_intervals *intervals)
{
    static const gil_table_format BED = {BED_ROW, 3, gil_row_has_span, .take = take_domain};
    domain_reader reader = {.all = intervals};
    const giloop_status status = gil_table_read_named(ctx, path, &BED, GIL_BED_NAMES, &reader);
    if (reader.tagged.count && !reader.has_other_tags) {
        intervals->count = reader.tagged.count;
        memcpy(intervals->items, reader.tagged.items, intervals->count * sizeof *intervals->items);
    }
    gil_intervals_free(&reader.tagged);
    return status == GILOOP_OK ? gil_intervals_sort(ctx, intervals) : status;
}

giloop_status gil_intervals_read(giloop_context *ctx, const char *path, gil_intervals *intervals)
{
    static const gil_table_format BED = {BED_ROW, 3, gil_row_has_span, .take = take_interval};
    GIL_CHECK(gil_table_read_named(ctx, path, &BED, GIL_BED_NAMES, intervals));
    return gil_intervals_sort(ctx, intervals);
}

/* A comma inside a number has three digits after it, which are not the name of the next chromosome. */
static bool groups_digits(const char *comma)
{
    return strspn(comma + 1, "0123456789") == 3 && comma[4] != ':';
}

static bool parse_position(const giloop_context *ctx, char **cursor, int64_t *position)
{
    char number[NUMBER_SIZE];
    size_t length = 0;
    char *at = *cursor + strspn(*cursor, " ");
    for (; *at && *at != '-' && (*at != ',' || groups_digits(at)); at++) {
        if (length + 1 == sizeof number) return false;
        if (*at != ',' && *at != ' ') number[length++] = *at;
    }
    number[length] = '\0';
    *cursor = at;
    double value;
    if (!gil_parse_quantity(ctx, number, &value) || !(value <= (double)GIL_MAX_CHROM_BP) || value != floor(value))
        return false;
    *position = (int64_t)value;
    return true;
}

static bool parse_range(const giloop_context *ctx, char **cursor, gil_interval *interval)
{
    if (!parse_position(ctx, cursor, &interval->start) || **cursor != '-') return false;
    ++*cursor;
    return parse_position(ctx, cursor, &interval->end) && **cursor != '-' && interval->start < interval->end;
}

/* GRCh38 names its HLA contigs as alleles, such as HLA-A*01:01:01:02N, whose colons begin no range. */
static char *end_of_name(char *name)
{
    char *end = name + strcspn(name, ",:");
    const bool is_allele = memchr(name, '*', (size_t)(end - name));
    for (char *next; is_allele && *end == ':'; end = next) {
        next = end + 1 + strcspn(end + 1, ",:-");
        if (*next == '-' || (*next == ',' && groups_digits(next))) break;
    }
    return end;
}

/* Cuts up `cursor`, a copy of `text`. */
static giloop_status parse_list(giloop_context *ctx, const char *text, char *cursor, gil_intervals *intervals)
{
    while (*(cursor += strspn(cursor, ", "))) {
        char *name = cursor, *name_end = end_of_name(cursor);
        gil_interval interval = {.end = GIL_MAX_CHROM_BP};
        cursor = name_end + (*name_end != '\0');
        if (name_end == name || (*name_end == ':' && !parse_range(ctx, &cursor, &interval)))
            return gil_fail(ctx, GILOOP_ERR_ARGUMENT,
                            "\"%s\" is not a region: write CHROM or CHROM:START-END, with START below END", text);
        while (name_end[-1] == ' ') name_end--;
        *name_end = '\0';
        GIL_CHECK(gil_chroms_intern(ctx, &intervals->chroms, name, &interval.chrom));
        GIL_CHECK(gil_intervals_add(ctx, intervals, interval));
    }
    return gil_intervals_sort(ctx, intervals);
}

giloop_status gil_intervals_parse(giloop_context *ctx, const char *text, gil_intervals *intervals)
{
    char *copy;
    GIL_CHECK(GIL_COPY_TEXT(ctx, copy, text));
    const giloop_status status = parse_list(ctx, text, copy, intervals);
    free(copy);
    return status;
}

/* Nothing but numbers or a path follows the length, whereas a title such as "Table 1 of sizes" goes on in words. */
static bool begins_sizes(const giloop_context *ctx, const gil_text *text)
{
    return gil_row_has_position(ctx, text, 1) &&
           (text->field_count == 2 || gil_row_has_number(ctx, text, 2) || strchr(text->fields[2], '/'));
}

static giloop_status take_size(giloop_context *ctx, gil_table *table, void *reader)
{
    int64_t length;
    GIL_CHECK(gil_table_position(ctx, table, 1, &length));
    if (length == 0) return gil_text_fail(ctx, &table->text, "the length in column 2 is 0");
    const giloop_status status = gil_chroms_add(ctx, reader, gil_table_field(table, 0), length);
    return status == GILOOP_ERR_FORMAT ? gil_text_fail(ctx, &table->text, "%s", ctx->message) : status;
}

giloop_status gil_chroms_read(giloop_context *ctx, const char *path, gil_chroms *chroms)
{
    static const gil_table_format SIZES = {"name and length", 2, begins_sizes, .take = take_size};
    const uint32_t before = chroms->count;
    GIL_CHECK(gil_table_read(ctx, path, &SIZES, chroms));
    return chroms->count > before ? GILOOP_OK : gil_fail(ctx, GILOOP_ERR_FORMAT, "%s lists no chromosome", path);
}
