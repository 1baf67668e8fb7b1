/** @file
 *  Results: named metrics, and tables of typed columns. Every result can be read as a table, through a call whose name
 *  ends in "_table". Such a table is a copy, yours to release with giloop_table_free(), and NULL on failure. */
#ifndef GILOOP_TABLE_H
#define GILOOP_TABLE_H

#include <giloop/context.h>

#ifdef __cplusplus
extern "C" {
#endif

/** A list of named figures. Immutable. */
typedef struct giloop_figures giloop_figures;

GILOOP_API void giloop_figures_free(giloop_figures *figures); /**< Accepts NULL. */
/** The name of figure @p index, counting from 0; NULL past the last. Later versions may add figures. */
GILOOP_API const char *giloop_figures_name(const giloop_figures *figures, uint32_t index);
/** NaN if there is no figure of that name. */
GILOOP_API double giloop_figures_value(const giloop_figures *figures, const char *name);

/** Immutable; threads may share it. Everything read from it is borrowed while it lives. */
typedef struct giloop_table giloop_table;

GILOOP_API void giloop_table_free(giloop_table *table); /**< Accepts NULL. */
GILOOP_API uint64_t giloop_table_rows(const giloop_table *table);
/** The name of column @p index, counting from 0; NULL past the last. Later versions may add columns at the end. */
GILOOP_API const char *giloop_table_column_name(const giloop_table *table, uint32_t index);
/** A column's giloop_table_rows() numbers; NULL if there is none of that name. In a column of words, such as "chrom",
 *  each number is the index of a word. */
GILOOP_API const double *giloop_table_column(const giloop_table *table, const char *name);
/** Word @p index of a column of words; NULL past the last, and for any other column. */
GILOOP_API const char *giloop_table_word(const giloop_table *table, const char *name, uint32_t index);
/** How many words giloop_table_word() has for a column. */
GILOOP_API uint32_t giloop_table_word_count(const giloop_table *table, const char *name);

enum {
    GILOOP_COLUMN_NONE = 0,  /**< There is no column of that name. */
    GILOOP_COLUMN_REAL = 1,  /**< Real numbers, and NaN where one is missing. */
    GILOOP_COLUMN_WHOLE = 2, /**< Whole numbers, such as positions. */
    GILOOP_COLUMN_WORD = 3   /**< Indices for giloop_table_word(). */
};
GILOOP_API int32_t giloop_table_column_type(const giloop_table *table, const char *name);
/** Copies a column of any type. @p count is the length of @p values, and must be giloop_table_rows(). */
GILOOP_API giloop_status giloop_table_read_f64(giloop_context *ctx, const giloop_table *table, const char *name,
                                               double *values, uint64_t count);
/** As giloop_table_read_f64(), for whole numbers and the indices of words.
 *  @retval GILOOP_ERR_MISMATCH The column holds real numbers. */
GILOOP_API giloop_status giloop_table_read_i64(giloop_context *ctx, const giloop_table *table, const char *name,
                                               int64_t *values, uint64_t count);
/** The metrics as one row, with a column for each. */
GILOOP_API giloop_status giloop_figures_table(giloop_context *ctx, const giloop_figures *figures, giloop_table **out);

/** Writes tab-separated text under one header line, which starts with "#". NaN is written as "nan". A path that
 *  ends in ".gz" is bgzipped, or GILOOP_ERR_UNSUPPORTED in a build without htslib. */
GILOOP_API giloop_status giloop_table_write(giloop_context *ctx, const giloop_table *table, const char *path);

#ifdef __cplusplus
}
#endif
#endif
