/* The inside of giloop_domains. */
#ifndef GIL_DOMAINS_DOMAIN_LIST_H
#define GIL_DOMAINS_DOMAIN_LIST_H

#include "core/options.h"
#include "genome/chromosomes.h"

#include <giloop/domains.h>

enum { GIL_DOMAIN_TABLES = GILOOP_TRACK + 1 };

/* A row of any of the tables. */
typedef struct {
    uint32_t chrom, level;
    int64_t start, end;
    float score;
    float insulation; /* This and the p-value are NaN except in boundaries. */
    double p_value;
} gil_domain;

typedef struct {
    gil_domain *rows;
    size_t count, capacity;
} gil_domain_table;

struct giloop_domains {
    gil_chroms chroms; /* A length of 0 is unknown. */
    uint32_t bin_bp;   /* 0 unless they were called. */
    bool has_track;
    gil_domain_table tables[GIL_DOMAIN_TABLES];
};

/* Always end with gil_domains_hand_over(), which frees the list unless `status` is GILOOP_OK. */
giloop_status gil_domains_new(giloop_context *ctx, const gil_chroms *chroms, bool lengths_are_exact,
                              giloop_domains **out);
giloop_status gil_domains_hand_over(giloop_status status, giloop_domains *domains, giloop_domains **out);
/* Cuts the row to the chromosome. */
giloop_status gil_domains_add(giloop_context *ctx, giloop_domains *domains, int32_t table, gil_domain row);
/* The domains on one chromosome, named with or without "chr". */
const gil_domain *gil_domains_on(const giloop_domains *domains, const char *chrom, size_t *count);
/* GILOOP_ERR_MISMATCH with "<fault>; <owner> has <its chromosomes>, and the list <its own>". */
giloop_status gil_domains_mismatch(giloop_context *ctx, const char *fault, const char *owner, const gil_chroms *theirs,
                                   const giloop_domains *domains);

/* As the public functions of these names. */
giloop_status gil_domains_write(giloop_context *ctx, const giloop_domains *domains, int32_t table, const char *path);
giloop_status gil_domains_call(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                               const gil_settings *settings, giloop_domains **out);
giloop_status gil_domain_activation(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                                    const gil_settings *settings, float *maps);

#endif
