/* Maps with known domains, and ways to look at lists of domains. */
#ifndef TESTS_DOMAINS_FIXTURE_H
#define TESTS_DOMAINS_FIXTURE_H

#include "support/support.h"

#include <giloop/giloop.h>

typedef struct {
    giloop_matrix *matrix;
    giloop_domains *truth;
} labelled_map;

/* `sizes` is the text of a chrom.sizes file. */
labelled_map simulate_domains(const char *sizes, const char *resolution, const char *contacts, const char *seed);
void labelled_map_free(labelled_map *map);

/* "chr1", at 25 kb: a plain decay with distance, times what `enrichment` says of each pixel. */
giloop_matrix *paint_map(uint32_t bins, double (*enrichment)(uint32_t row, uint32_t column));
giloop_domains *domains_from(const char *bed);

typedef struct {
    size_t count;
    double chrom[4096], start[4096], end[4096], score[4096], level[4096], insulation[4096], p_value[4096];
} columns;
/* Valid until the next call for the same table. */
const columns *columns_of(const giloop_domains *domains, int32_t table);
/* The BED that a call with test_opts writes. */
const char *call_bed(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix);
/* Frees the metrics. */
double take_metric(giloop_figures *metrics, const char *name);

#endif
