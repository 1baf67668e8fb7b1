/* A simulated map with its truth, and ways to look at what is called on it. */
#ifndef TESTS_LOOPS_FIXTURE_H
#define TESTS_LOOPS_FIXTURE_H

#include "support/support.h"

#include <giloop/evaluation.h>
#include <giloop/loop_training.h>

typedef struct {
    giloop_matrix *matrix;
    giloop_features *motifs;
    giloop_labels *truth;
} fixture;

/* `sizes` is the text of a chrom.sizes file. */
fixture simulate(const char *sizes, const char *resolution, const char *contacts, const char *seed);
fixture simulate_with(const char *structures, const char *sizes, const char *resolution, const char *contacts,
                      const char *seed);
void fixture_free(fixture *f);

/* The BEDPE that a call with test_opts writes. */
const char *call_text(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                      const giloop_features *features);
size_t count_rows(const char *bedpe);
/* A metric of giloop_loops_evaluate() with test_opts. */
double judge(const char *bedpe, const giloop_labels *truth, const char *metric);

#endif
