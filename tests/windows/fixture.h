/* A whole run over one chromosome, to hold windows against. */
#ifndef TESTS_WINDOWS_FIXTURE_H
#define TESTS_WINDOWS_FIXTURE_H

#include "loops/fixture.h"
#include "matrix/fixtures.h"

#include <giloop/windows.h>

typedef struct {
    uint32_t chrom;
    gil_band band;
    uint32_t farthest;    /* The band is wider, for the surroundings of the last pixels. */
    float *probabilities; /* Laid out as the band's counts. */
    giloop_loops *loops;
} whole_run;

/* With the test's options. */
whole_run run_whole(const giloop_model *model, const giloop_matrix *matrix, const giloop_features *features,
                    uint32_t chrom);
void whole_run_free(whole_run *whole);
giloop_browser *browser_of(const giloop_model *model, const giloop_matrix *matrix, const giloop_features *features);

/* The window from edges[0] to [1] and from [2] to [3] has the run's values and loops. Returns the count of its loops.
 * Any thread may call it. */
uint64_t assert_window_matches(giloop_context *ctx, const giloop_preparation *preparation, const whole_run *whole,
                               const int64_t edges[4]);

#endif
