/* What the networks read from giloop_features. */
#ifndef GIL_GENOME_FEATURES_H
#define GIL_GENOME_FEATURES_H

#include "core/options.h"
#include "genome/chromosomes.h"

#include <giloop/features.h>

enum { GIL_KMER_COLUMNS = 64 + 256 };

typedef struct {
    int64_t position; /* Of the motif's middle, in bp. */
    float strength;   /* -log10 p. */
    uint16_t motif;
    bool is_reverse;
} gil_hit;

const gil_settings *gil_features_settings(const giloop_features *features);
/* The chromosomes known. Lengths are exact for a scanned genome, and 0 for a BED of hits. */
const gil_chroms *gil_features_chroms(const giloop_features *features);
/* One chromosome's hits of all motifs, by position; none if the features do not know it. */
const gil_hit *gil_features_hits(const giloop_features *features, const char *chrom, size_t *count);
/* The index of the CTCF motif, or -1. A lone motif of a BED of hits is taken for CTCF, whatever its name. */
int32_t gil_features_ctcf(const giloop_features *features);

/* One line that says what the columns of the table are. Features fit a model when their recipes are equal. */
const char *gil_features_recipe(const giloop_features *features);
uint32_t gil_features_columns(const giloop_features *features);
/* Fills `table`, bins x columns: 3-mer then 4-mer frequencies if the features have them, then, for each motif, the
 * counts of hits with p < 1e-6 on the forward and on the reverse strand. Zeros for an unknown chromosome.
 * GILOOP_ERR_MISMATCH if k-mers were counted in bins that do not divide `bin_bp`. */
giloop_status gil_features_table(giloop_context *ctx, const giloop_features *features, const char *chrom,
                                 uint32_t bin_bp, uint32_t bins, float *table);

/* GILOOP_ERR_MISMATCH where lengths contradict `map_chroms`, or where no chromosome is shared. `lengths_are_exact`
 * is false for a text map, whose lengths are only the end of its last bin. */
giloop_status gil_features_check(giloop_context *ctx, const giloop_features *features, const gil_chroms *map_chroms,
                                 bool lengths_are_exact, uint32_t bin_bp);

#endif
