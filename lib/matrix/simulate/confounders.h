/* What else real maps hold, and a caller could take for loops. Positions are in bins. */
#ifndef GIL_MATRIX_SIMULATE_CONFOUNDERS_H
#define GIL_MATRIX_SIMULATE_CONFOUNDERS_H

#include "core/context.h"
#include "core/random.h"

/* The words of the option "structures", as bits. */
enum {
    GIL_HAS_DOMAINS = 1 << 0,
    GIL_HAS_LOOPS = 1 << 1,
    GIL_HAS_FINE_LOOPS = 1 << 2,
    GIL_HAS_STRIPES = 1 << 3,
    GIL_HAS_COMPARTMENTS = 1 << 4,
    GIL_HAS_COPIES = 1 << 5,
    GIL_HAS_DELETIONS = 1 << 6,
    GIL_HAS_INVERSIONS = 1 << 7,
    GIL_HAS_DUPLICATIONS = 1 << 8,
    GIL_HAS_REPEATS = 1 << 9,
    GIL_HAS_BAITS = 1 << 10,
    GIL_HAS_HICHIP = 1 << 11,
    GIL_HAS_CAPTURE = 1 << 12
};
giloop_status gil_structures_parse(giloop_context *ctx, const char *list, uint32_t *structures);

/* All of them at one bin. Each is neutral at 0. */
typedef struct {
    float compartment;                /* Two bins' contacts are raised by the exponent of the product of theirs. */
    float extra_copies, extra_pull;   /* Beyond one. Pull is the antibody's, in HiChIP. */
    float lost_share;                 /* Of the reads, which do not map to a repeat. */
    float stripe_heights[2];          /* Along its row, and along its column. */
    uint32_t stripe_ends[2];          /* Distances. */
    int32_t moved_by;                 /* Where it lies on the rearranged homologue, from where it lies on the other. */
    uint32_t tandem_end, tandem_size; /* Of the duplication that it lies in. */
    uint32_t twin;                    /* The later bin to which some of its reads map. */
    float twin_share;
    bool is_deleted, is_bait;
} gil_confounded_bin;

/* Start from zeros, and free `bins` even when drawing fails. */
typedef struct {
    gil_confounded_bin *bins; /* NULL if there are no confounders. */
    uint32_t count;
    float rearranged_share; /* Of the homologues. */
    float bait_gains[3];    /* By the number of baits in a pair. */
} gil_confounders;

giloop_status gil_confounders_draw(giloop_context *ctx, uint32_t structures, uint32_t bins, uint32_t bin_bp,
                                   gil_random random, gil_confounders *confounders);
/* Multiplies the factors of a row's first `width` pixels. `decay` has a value for each distance on the chromosome. */
void gil_confounders_apply(const gil_confounders *confounders, const double *decay, uint32_t row, uint32_t width,
                           double *factors);

#endif
