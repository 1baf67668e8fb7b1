/* One chromosome as the networks see it. */
#ifndef GIL_LOOPS_VIEW_H
#define GIL_LOOPS_VIEW_H

#include "genome/features.h"
#include "matrix/band.h"

/* What a network predicts, and the place of that among its outputs. Every network has the first: the loops of the lists
 * that it learnt from, which for the bundled one are CTCF's. */
typedef enum { GIL_CTCF, GIL_DOTS, GIL_TARGETS } gil_target;

/* The strongest CTCF motifs of one strand in one bin. */
typedef struct {
    float best, second; /* -log10 p; 0 for none. */
    float offset;       /* Of the best from the bin's middle: -0.5 to 0.5. */
    float weight;       /* Of all, each counting by its strength. */
} gil_strand_motifs;

typedef struct {
    gil_strand_motifs strands[2]; /* Forward, reverse. */
    bool is_known;                /* False where the sequence seems to be missing. */
} gil_bin_motifs;

/* Start from zeros, and free it even when a call fails. */
typedef struct {
    uint32_t chrom;
    gil_band band;
    gil_band graph_band;    /* Thinned, for a paper model of mixed depth; else empty. */
    float *features;        /* For a paper model: bins x columns. */
    gil_bin_motifs *motifs; /* By bin; NULL without CTCF motifs, or if they are doubted. */
    bool doubts_motifs;
    bool flips_motifs;       /* Their strands are those of the reverse complement of JASPAR's matrix. */
    uint32_t captured_bins;  /* If only those of a capture are left unmasked; else 0. */
    double *discovery_rates; /* By level of p-value; NULL in training, and where nothing is seen. */

    /* Set by scoring. */
    float *probabilities[GIL_TARGETS]; /* Laid out as the band's counts; NULL for a target that is not needed. */
    uint32_t *region_ends; /* For each bin, the last end of a selected region that it lies in; else the bin itself. */
    uint8_t *is_scored;    /* For each bin: whether it is within a peak's reach of a selected region. */
} gil_view;

void gil_view_free(gil_view *view);
giloop_status gil_view_bin_motifs(giloop_context *ctx, const giloop_features *features, const char *chrom,
                                  gil_view *view);

#endif
