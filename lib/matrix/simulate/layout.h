/* The truth behind one simulated chromosome. Positions are in bp, and do not depend on the bin size. */
#ifndef GIL_MATRIX_SIMULATE_LAYOUT_H
#define GIL_MATRIX_SIMULATE_LAYOUT_H

#include "matrix/matrix.h"
#include "matrix/simulate/confounders.h"

/* No domain or loop spans more. */
enum { GIL_LONGEST_FEATURE_BP = 3000000 };
enum { GIL_USUAL_DOT_BP = 4500 }; /* The standard deviation of a dot. */
#define GIL_MOST_SIMULATED_BIAS 2.5

typedef struct {
    int64_t start, end;
    float strength; /* The factor on its contacts. */
    uint8_t level;  /* Of a domain. */
    /* Of a loop: whether a stripe runs from that anchor to the loop. */
    bool left_stripe, right_stripe;
    bool lacks_motifs;
    float spread_bp; /* Of a loop's dot. */
} gil_feature;

typedef struct {
    int64_t position;
    float strength; /* -log10 p. */
    bool is_reverse;
} gil_site;

typedef struct {
    gil_feature *items; /* Sorted by start. */
    size_t count, capacity;
} gil_feature_list;

/* Start from zeros, and free it even when drawing fails. */
typedef struct {
    gil_feature_list domains, loops;
    gil_site *sites; /* Sorted. */
    size_t site_count, site_capacity;
    uint32_t bins;
    float *bias; /* 0 in a gap. */
    gil_confounders confounders;
} gil_layout;

giloop_status gil_layout_draw(giloop_context *ctx, int64_t length, uint32_t bin_bp, uint32_t structures,
                              gil_random random, gil_layout *layout);
void gil_layout_free(gil_layout *layout);

/* One layout per chromosome; fails unless the matrix is simulated. */
giloop_status gil_simulated_layouts(giloop_context *ctx, const giloop_matrix *matrix, const gil_layout **layouts);

#endif
