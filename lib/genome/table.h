/* The rows of BED-like files, with their titles, headers, comments and track lines set aside. */
#ifndef GIL_GENOME_TABLE_H
#define GIL_GENOME_TABLE_H

#include "genome/chromosomes.h"
#include "io/text.h"

typedef struct gil_table gil_table;

enum { GIL_MOST_NAMED_COLUMNS = 64, GIL_PLAIN_NAME_SIZE = 32 };
/* What headers call a chromosome, a start and an end, for gil_table_read_named(). */
extern const char *const GIL_BED_NAMES[];

typedef struct {
    const char *row;     /* What a row is, for messages, such as "chrom, start, end". */
    size_t least_fields; /* Of a row of data. */
    /* Tells the first row of data, which has `least_fields` or more, from the titles above it. */
    bool (*begins)(const giloop_context *ctx, const gil_text *text);
    giloop_status (*take)(giloop_context *ctx, gil_table *table, void *reader);
    /* Optional, for long files. The rows after the first then reach take() on the workers, where it must keep each
     * lane's results apart. This adds those of one lane to the whole, in the file's order. */
    giloop_status (*join)(giloop_context *ctx, void *reader, uint32_t lane);
} gil_table_format;

struct gil_table {
    gil_text text;
    uint64_t rows; /* Of data, before the current one; for formats that join, only whether there were any. */
    uint32_t lane;
    char *header; /* The column names, each followed by a NUL. */
    size_t header_count;
    uint32_t last_chrom;
    const char *const *names;
    size_t order[GIL_MOST_NAMED_COLUMNS], order_count; /* The file's column behind each field; none if they agree. */
    bool has_row_names;                                /* A first column that the header leaves out, as R's does. */
};

/* Hands each row of data to format->take(). A file with a header at most, and no data, is not an error. */
giloop_status gil_table_read(giloop_context *ctx, const char *path, const gil_table_format *format, void *reader);
/* The same, given the names of the leading columns, each as "|name|other name|", and then NULL. Where a header has them
 * all, but elsewhere, rows reach take() with them moved to the front. */
giloop_status gil_table_read_named(giloop_context *ctx, const char *path, const gil_table_format *format,
                                   const char *const *names, void *reader);

/* Columns count from 0. "" past the end of the row. */
const char *gil_table_field(const gil_table *table, size_t column);
/* The column of a name given in lower case without punctuation: "pvalue" finds "P-value". -1 if there is none. */
int32_t gil_table_column(const gil_table *table, const char *name);
/* The other way round; "" if the column has no name. Returns `plain`. */
const char *gil_table_name(const gil_table *table, size_t column, char plain[GIL_PLAIN_NAME_SIZE]);
/* Where a column of the file has been moved to; -1 if it was dropped. */
int32_t gil_table_place(const gil_table *table, size_t file_column);
/* Interns the name in `column`. One table serves one list of chromosomes. */
giloop_status gil_table_chrom(giloop_context *ctx, gil_table *table, size_t column, gil_chroms *chroms,
                              uint32_t *chrom);
/* A whole number of bp, from 0 to GIL_MAX_CHROM_BP. */
giloop_status gil_table_position(giloop_context *ctx, const gil_table *table, size_t column, int64_t *position);
/* The positions in `column` and the next, which must be in order. */
giloop_status gil_table_span(giloop_context *ctx, const gil_table *table, size_t column, int64_t *start, int64_t *end);

/* For formats' `begins`: `column` is there and holds a number, or a position; the row starts "chrom start end". */
bool gil_row_has_number(const giloop_context *ctx, const gil_text *text, size_t column);
bool gil_row_has_position(const giloop_context *ctx, const gil_text *text, size_t column);
bool gil_row_has_span(const giloop_context *ctx, const gil_text *text);

#endif
