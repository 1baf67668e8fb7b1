/* The steps of a comparison: pool the maps, count each site in each, test (statistics.h), and tabulate. */
#ifndef GIL_ANALYSIS_COMPARISON_H
#define GIL_ANALYSIS_COMPARISON_H

#include "analysis/comparison/statistics.h"
#include "analysis/sites.h"
#include "loops/preset.h"

/* It must not move while it is open. Free `pool` even when opening fails. */
typedef struct {
    const giloop_matrix *const *maps;
    uint32_t first_count, count, bin_bp;
    /* Their sum, at `bin_bp`, on the chromosomes that all have. A pixel that one did not measure is NaN. */
    giloop_matrix *pool;
    double shares[GIL_MOST_SAMPLES]; /* Of each map's contacts, drawn at random, that enter the pool; at first 1. */
    uint64_t seed;
} gil_samples;

/* Reads "resolution" and "seed". `caller` is the loop model's config if loops are to be called on the pool, else NULL.
 */
giloop_status gil_samples_open(giloop_context *ctx, const giloop_matrix *const *maps, uint32_t first_count,
                               uint32_t second_count, const gil_loop_config *caller, const gil_settings *settings,
                               gil_samples *samples);
/* One map's unfitted band of the pool's chromosome `chrom`. Values that are not whole are refused. */
giloop_status gil_sample_band(giloop_context *ctx, const gil_samples *samples, uint32_t sample, uint32_t chrom,
                              uint32_t width, gil_band *band);
/* gil_band_fit(), with biases that do not depend on the decay. Whole numbers that were scaled up are refused. */
giloop_status gil_sample_fit(giloop_context *ctx, const gil_samples *samples, uint32_t sample, gil_band *band);

/* The sites lie on the pool: loops, or boundaries whose two edges are one. Free the arrays even when this fails. */
giloop_status gil_count_sites(giloop_context *ctx, const gil_samples *samples, const gil_sites *sites,
                              gil_count_table *table);
/* Names the sites that change at an FDR of at most `most_fdr`. */
giloop_status gil_comparison_table(giloop_context *ctx, const gil_sites *sites, const gil_count_table *site_counts,
                                   const gil_tests *tests, double most_fdr, giloop_table **out);

#endif
