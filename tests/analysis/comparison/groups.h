/* Maps to compare, and what is looked at in a result. */
#ifndef TESTS_COMPARISON_GROUPS_H
#define TESTS_COMPARISON_GROUPS_H

#include "support/support.h"

#include <giloop/comparison.h>

enum { BIN = 10000, MOST_MAPS = 6 };

typedef struct {
    const giloop_matrix *maps[MOST_MAPS];
    uint32_t count;
} map_list;

void free_maps(map_list *list);
/* One chromosome, "chr1". Maps of one length have the same loops and domains. */
void add_simulated(map_list *list, int megabases, double contacts_per_mb, double dispersion);

/* The chance that a contact stays. */
typedef double (*chance_fn)(const void *user, uint32_t row, uint32_t column);
/* Adds a map of the contacts that stay, times `scale`, up to 2.2 Mb apart; and if `adds_rest`, one of all the others.
 */
void add_share(map_list *list, const giloop_matrix *source, chance_fn chance, const void *user, double scale,
               bool adds_rest);

typedef struct {
    double tested, stronger, weaker;
    double nominal;   /* The share with p under 0.05. */
    double increased; /* The share whose fold change is above 1. */
} outcome;

/* Also checks that no row contradicts its counts. Frees the table. */
outcome review(giloop_table *table);
/* With test_opts. */
giloop_table *compare_loops(const map_list *list, uint32_t first_count, const giloop_labels *loops);
giloop_table *compare_boundaries(const map_list *list, uint32_t first_count, const giloop_domains *domains);
const char *word_at(const giloop_table *table, const char *column, size_t row);

#endif
