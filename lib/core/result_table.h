/* Making a giloop_table. Tabs and line ends in names and words become spaces. */
#ifndef GIL_CORE_RESULT_TABLE_H
#define GIL_CORE_RESULT_TABLE_H

#include "core/context.h"

#include <giloop/table.h>

typedef struct {
    char *name;
    double *values; /* Whole numbers and the indices of words fit exactly. */
    bool is_whole, has_words;
    char **words;
    size_t word_count, word_capacity;
} gil_column;

struct giloop_table {
    size_t rows, count, capacity;
    gil_column *columns;
};

giloop_status gil_result_new(giloop_context *ctx, size_t rows, giloop_table **out);
/* Adds a column of zeros, and points `values` at it for the caller to fill. The name is copied. */
giloop_status gil_result_add(giloop_context *ctx, giloop_table *table, const char *name, double **values);
/* The same for `count` columns. */
giloop_status gil_result_add_all(giloop_context *ctx, giloop_table *table, const char *const *names, size_t count,
                                 double **values);
/* Appends a copy of `word` to the words of the last column, whose values then index them. */
giloop_status gil_result_add_word(giloop_context *ctx, giloop_table *table, const char *word);
/* Makes the columns of these names, separated by spaces, columns of whole numbers. They must hold no NaN. */
void gil_result_mark_whole(giloop_table *table, const char *names);

#endif
