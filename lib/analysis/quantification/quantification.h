/* The steps of quantifying, which add columns to one table. */
#ifndef GIL_ANALYSIS_QUANTIFICATION_H
#define GIL_ANALYSIS_QUANTIFICATION_H

#include "analysis/sites.h"
#include "genome/labels.h"

#include <giloop/quantify.h>

typedef enum { GIL_OF_LOOPS, GIL_OF_DOMAINS, GIL_OF_BOUNDARIES } gil_site_kind;

/* The rows of the table. A domain's pair is its two ends, and a boundary's is its position twice. */
typedef struct {
    gil_site_kind kind;
    uint32_t bin_bp;
    const giloop_labels *rows;
} gil_quantified;

/* Fills one map's count, background and enrichment. Reads "max_distance" and "blacklist". */
giloop_status gil_measure_rows(giloop_context *ctx, gil_quantified what, const giloop_matrix *map,
                               const gil_settings *settings, double *const columns[3]);
/* Adds "genes1", "genes2" and "regulation". `enhancers` may be NULL. */
giloop_status gil_add_gene_columns(giloop_context *ctx, giloop_table *table, const giloop_labels *loops,
                                   const giloop_genes *genes, const giloop_domains *enhancers, int64_t reach);

#endif
