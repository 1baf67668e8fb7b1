/* The columns of positions that the tables of analyses start with. */
#ifndef GIL_ANALYSIS_COLUMNS_H
#define GIL_ANALYSIS_COLUMNS_H

#include "core/result_table.h"
#include "genome/chromosomes.h"

#include <giloop/labels.h>

/* Adds a column whose words are the names of `chroms`. */
giloop_status gil_add_chrom_column(giloop_context *ctx, giloop_table *table, const char *name, const gil_chroms *chroms,
                                   double **values);
/* A table with a row for each loop: a bin around each anchor, as in BEDPE, and then "distance" and "score". */
giloop_status gil_begin_loop_table(giloop_context *ctx, const giloop_labels *loops, int64_t bin_bp,
                                   giloop_table **table);

#endif
