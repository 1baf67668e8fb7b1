/* Reads genes from GTF or BED. Rows are gathered as parts, which are sorted by name and then joined into genes. */
#include "genome/genes.h"

#include "core/memory.h"
#include "core/metrics.h"
#include "core/sort.h"
#include "genome/rows.h"
#include "genome/table.h"

#include <string.h>

/* Columns count from 0. */
enum { BED_NAME = 3, BED_STRAND = 5, BED_BLOCKS = 9, BED_SIZES = 10, BED_STARTS = 11 };
enum { GTF_TYPE = 2, GTF_START = 3, GTF_STRAND = 6, GTF_ATTRIBUTES = 8 };
enum { MOST_NAME_BYTES = 200, LONGEST_INTRON_BP = 2000000, POLL_PARTS = 1 << 14 };

typedef struct {
    uint32_t chrom;
    char strand;
    bool is_exon; /* Or else a whole gene or transcript. */
    int64_t start, end;
    const char *name;
} part;

typedef struct {
    giloop_genes *genes;
    part *parts;
    size_t count, capacity;
    bool is_gtf;
} gene_reader;

void giloop_genes_free(giloop_genes *genes)
{
    if (!genes) return;
    for (size_t i = 0; i < genes->name_count; i++) free(genes->names[i]);
    free(genes->names);
    free(genes->exons);
    free(genes->starts);
    free(genes->items);
    gil_chroms_free(&genes->chroms);
    free(genes);
}

/* A gene's rows come together, so they share one copy of its name. */
static giloop_status keep_name(giloop_context *ctx, giloop_genes *genes, const char *text, size_t length,
                               const char **name)
{
    length = GIL_MIN(length, (size_t)MOST_NAME_BYTES);
    const char *last = genes->name_count ? genes->names[genes->name_count - 1] : NULL;
    if (!last || strncmp(last, text, length) != 0 || last[length]) {
        GIL_CHECK(GIL_RESERVE(ctx, genes->names, genes->name_capacity, genes->name_count + 1));
        GIL_CHECK(GIL_NEW(ctx, genes->names[genes->name_count], length + 1));
        memcpy(genes->names[genes->name_count++], text, length);
    }
    *name = genes->names[genes->name_count - 1];
    return GILOOP_OK;
}

static giloop_status add_part(giloop_context *ctx, gene_reader *reader, part added)
{
    GIL_CHECK(GIL_RESERVE(ctx, reader->parts, reader->capacity, reader->count + 1));
    reader->parts[reader->count++] = added;
    return GILOOP_OK;
}

static giloop_status read_strand(giloop_context *ctx, const gil_table *table, size_t column, char *strand)
{
    const char *field = gil_table_field(table, column);
    *strand = *field;
    if (*field && !field[1] && strchr("+-.", *field)) return GILOOP_OK;
    return gil_text_fail(ctx, &table->text, "column %zu has \"%.40s\", not a strand: +, - or .", column + 1, field);
}

/* Takes the next number of a list such as "10,20,". */
static bool take_listed(const char **list, int64_t *number)
{
    const size_t digits = gil_read_digits(*list, number);
    *list += digits;
    if (!digits || (**list && **list != ',')) return false;
    *list += strspn(*list, ", ");
    return true;
}

static giloop_status take_bed(giloop_context *ctx, gil_table *table, gene_reader *reader, part row)
{
    const char *name = gil_table_field(table, BED_NAME);
    GIL_CHECK(gil_table_span(ctx, table, 1, &row.start, &row.end));
    GIL_CHECK(read_strand(ctx, table, BED_STRAND, &row.strand));
    GIL_CHECK(keep_name(ctx, reader->genes, name, strlen(name), &row.name));
    GIL_CHECK(add_part(ctx, reader, row));
    int64_t blocks;
    /* Other tables also go on after BED's six columns, but have no count here. */
    if (table->text.field_count <= BED_STARTS || !gil_parse_whole(ctx, gil_table_field(table, BED_BLOCKS), &blocks))
        return GILOOP_OK;
    const char *sizes = gil_table_field(table, BED_SIZES), *starts = gil_table_field(table, BED_STARTS);
    for (int64_t i = 0, size, offset; i < blocks; i++) {
        if (!take_listed(&sizes, &size) || !take_listed(&starts, &offset) || offset + size > row.end - row.start)
            return gil_text_fail(ctx, &table->text,
                                 "columns 11 and 12 do not list %" PRId64 " exons that lie inside the gene", blocks);
        GIL_CHECK(add_part(
            ctx, reader, (part){row.chrom, row.strand, true, row.start + offset, row.start + offset + size, row.name}));
    }
    return GILOOP_OK;
}

/* Where the value of `key "value";` or `key=value;` starts; NULL if there is none. In a file whose tabs became spaces,
 * or whose quotes a spreadsheet doubled, the value is the next field. */
static const char *find_attribute(const gil_table *table, const char *key)
{
    for (size_t column = GTF_ATTRIBUTES; column < table->text.field_count; column++) {
        const char *field = gil_table_field(table, column);
        for (const char *at = strstr(field, key); at; at = strstr(at + 1, key)) {
            const char *value = at + strlen(key);
            if ((at > field && !strchr("; ", at[-1])) || !strchr(" =", *value)) continue;
            value += strspn(value, " =");
            if (!*value) value = gil_table_field(table, column + 1);
            value += *value == '"';
            if (strcspn(value, "\";")) return value;
        }
    }
    return NULL;
}

static giloop_status take_gtf(giloop_context *ctx, gil_table *table, gene_reader *reader, part row)
{
    const char *type = gil_table_field(table, GTF_TYPE);
    GIL_CHECK(gil_table_span(ctx, table, GTF_START, &row.start, &row.end));
    row.start = GIL_MAX(row.start - 1, 0); /* GTF counts from 1. */
    row.is_exon = strcmp(type, "exon") == 0;
    if (!row.is_exon && strcmp(type, "gene") != 0 && strcmp(type, "transcript") != 0) return GILOOP_OK;
    GIL_CHECK(read_strand(ctx, table, GTF_STRAND, &row.strand));
    const char *name = find_attribute(table, "gene_name");
    if (!name) name = find_attribute(table, "gene"); /* NCBI's word. */
    if (!name) name = find_attribute(table, "gene_id");
    if (!name)
        return gil_text_fail(ctx, &table->text,
                             "column 9 has no gene_name or gene_id; if this is GFF3, convert it to GTF");
    GIL_CHECK(keep_name(ctx, reader->genes, name, strcspn(name, "\";"), &row.name));
    return add_part(ctx, reader, row);
}

static bool begins_genes(const giloop_context *ctx, const gil_text *text)
{
    return gil_row_has_span(ctx, text) ||
           (text->field_count > GTF_ATTRIBUTES && gil_row_has_position(ctx, text, GTF_START) &&
            gil_row_has_position(ctx, text, GTF_START + 1));
}

static giloop_status take_row(giloop_context *ctx, gil_table *table, void *state)
{
    gene_reader *reader = state;
    part row = {};
    if (table->rows == 0) reader->is_gtf = !gil_row_has_span(ctx, &table->text);
    GIL_CHECK(gil_table_chrom(ctx, table, 0, &reader->genes->chroms, &row.chrom));
    return (reader->is_gtf ? take_gtf : take_bed)(ctx, table, reader, row);
}

static int by_gene(const part *a, const part *b)
{
    if (a->chrom != b->chrom) return GIL_ORDER(a->chrom, b->chrom);
    return a->strand != b->strand ? GIL_ORDER(a->strand, b->strand) : a->name == b->name ? 0 : strcmp(a->name, b->name);
}

static int by_gene_and_start(const void *left, const void *right)
{
    const part *a = left, *b = right;
    const int order = by_gene(a, b);
    return order ? order : a->start != b->start ? GIL_ORDER(a->start, b->start) : GIL_ORDER(a->is_exon, b->is_exon);
}

static giloop_status add_start_site(giloop_context *ctx, giloop_genes *genes, const gil_gene *gene, int64_t start,
                                    int64_t end)
{
    GIL_CHECK(GIL_RESERVE(ctx, genes->starts, genes->start_capacity, genes->start_count + 1));
    genes->starts[genes->start_count++] =
        (gil_start_site){gene->chrom, gil_five_prime_end(gene->strand, start, end), gene->name};
    return GILOOP_OK;
}

static giloop_status add_exon(giloop_context *ctx, giloop_genes *genes, gil_gene *gene, const part *exon)
{
    GIL_CHECK(GIL_RESERVE(ctx, genes->exons, genes->exon_capacity, genes->exon_count + 1));
    gil_interval *next = &genes->exons[genes->exon_count];
    if (gene->exon_count && exon->start <= next[-1].end) {
        next[-1].end = GIL_MAX(next[-1].end, exon->end);
        return GILOOP_OK;
    }
    *next = (gil_interval){exon->chrom, exon->start, exon->end};
    genes->exon_count++;
    gene->exon_count++;
    return GILOOP_OK;
}

/* Makes a gene of the parts from *next on, and moves past them. Names such as Y_RNA recur along a chromosome, so parts
 * must also overlap; but some files list only exons. */
static giloop_status join_gene(giloop_context *ctx, giloop_genes *genes, const part **next, const part *end)
{
    const part *first = *next, *each = first;
    gil_gene gene = {first->chrom, first->strand, first->start, first->end, first->name, genes->exon_count, 0};
    const int64_t gap = first->is_exon ? LONGEST_INTRON_BP : 0;
    for (; each < end && by_gene(first, each) == 0 && each->start <= gene.end + gap; each++) {
        gene.end = GIL_MAX(gene.end, each->end);
        GIL_CHECK(each->is_exon ? add_exon(ctx, genes, &gene, each)
                                : add_start_site(ctx, genes, &gene, each->start, each->end));
    }
    if (first->is_exon) GIL_CHECK(add_start_site(ctx, genes, &gene, gene.start, gene.end));
    GIL_CHECK(GIL_RESERVE(ctx, genes->items, genes->capacity, genes->count + 1));
    genes->items[genes->count++] = gene;
    *next = each;
    return GILOOP_OK;
}

static int by_start(const void *left, const void *right)
{
    const gil_gene *a = left, *b = right;
    if (a->chrom != b->chrom) return GIL_ORDER(a->chrom, b->chrom);
    return a->start != b->start     ? GIL_ORDER(a->start, b->start)
           : a->strand != b->strand ? GIL_ORDER(a->strand, b->strand)
                                    : strcmp(a->name, b->name);
}

static int by_position(const void *left, const void *right)
{
    const gil_start_site *a = left, *b = right;
    if (a->chrom != b->chrom) return GIL_ORDER(a->chrom, b->chrom);
    return a->position != b->position ? GIL_ORDER(a->position, b->position) : strcmp(a->name, b->name);
}

static giloop_status read_genes(giloop_context *ctx, const char *path, gene_reader *reader)
{
    static const gil_table_format FORMAT = {"GTF, or of BED with chrom, start, end, name, score, strand",
                                            BED_STRAND + 1, begins_genes, .take = take_row};
    giloop_genes *genes = reader->genes;
    GIL_CHECK(gil_table_read(ctx, path, &FORMAT, reader));
    if (!reader->count) return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s has no gene, transcript or exon", path);
    GIL_CHECK(gil_sort(ctx, reader->parts, reader->count, sizeof *reader->parts, by_gene_and_start));
    for (const part *next = reader->parts, *end = next + reader->count; next < end;) {
        if (genes->count % POLL_PARTS == 0) GIL_CHECK(gil_poll(ctx));
        GIL_CHECK(join_gene(ctx, genes, &next, end));
    }
    GIL_CHECK(gil_sort(ctx, genes->items, genes->count, sizeof *genes->items, by_start));
    return gil_sort(ctx, genes->starts, genes->start_count, sizeof *genes->starts, by_position);
}

giloop_status giloop_genes_read(giloop_context *ctx, const char *path, giloop_genes **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, path, out);
    gene_reader reader = {};
    GIL_CHECK(GIL_NEW(ctx, reader.genes, 1));
    const giloop_status status = read_genes(ctx, path, &reader);
    free(reader.parts);
    if (status == GILOOP_OK)
        *out = reader.genes;
    else
        giloop_genes_free(reader.genes);
    return status;
}

const gil_gene *gil_genes_on(const giloop_genes *genes, const char *chrom, size_t *count)
{
    return gil_run_on(&genes->chroms, chrom, genes->items, genes->count, sizeof *genes->items, count);
}

const gil_start_site *gil_start_sites_on(const giloop_genes *genes, const char *chrom, size_t *count)
{
    return gil_run_on(&genes->chroms, chrom, genes->starts, genes->start_count, sizeof *genes->starts, count);
}

static void fill_position(const void *source, size_t row, double *cells)
{
    const gil_gene *gene = (const gil_gene *)source + row;
    cells[0] = gene->chrom;
    cells[1] = (double)gene->start;
    cells[2] = (double)gene->end;
}

giloop_status giloop_genes_table(giloop_context *ctx, const giloop_genes *genes, giloop_table **out)
{
    static const gil_row_layout POSITION = {{"chrom", "start", "end"}, "start end", fill_position};
    static const char STRANDS[] = "+-.";
    if (out) *out = NULL;
    GIL_ENTER(ctx, genes, out);
    double *names, *strands, *exons;
    giloop_status status;
    GIL_TRY(gil_rows_table(ctx, (gil_rows){&POSITION, genes->items, genes->count, &genes->chroms}, out));
    GIL_TRY(gil_result_add(ctx, *out, "name", &names));
    for (size_t i = 0; i < genes->count; i++) GIL_TRY(gil_result_add_word(ctx, *out, genes->items[i].name));
    GIL_TRY(gil_result_add(ctx, *out, "strand", &strands));
    for (const char *strand = STRANDS; *strand; strand++) GIL_TRY(gil_result_add_word(ctx, *out, (char[]){*strand, 0}));
    GIL_TRY(gil_result_add(ctx, *out, "exons", &exons));
    gil_result_mark_whole(*out, "exons");
    for (size_t i = 0; i < genes->count; i++) {
        names[i] = (double)i;
        strands[i] = (double)(strchr(STRANDS, genes->items[i].strand) - STRANDS);
        exons[i] = (double)genes->items[i].exon_count;
    }
done:
    return gil_results_end(status, out, NULL);
}
