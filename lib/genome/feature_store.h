/* The inside of giloop_features, for the code that builds and stores them. */
#ifndef GIL_GENOME_FEATURE_STORE_H
#define GIL_GENOME_FEATURE_STORE_H

#include "core/options.h"
#include "genome/features.h"
#include "genome/motifs.h"

enum { GIL_TRIMERS = 64, GIL_WIDEST_HIT = 1000 };
/* A recipe is the first of these if there are k-mers, then the second, then the motifs' names. */
#define GIL_RECIPE_KMERS "kmers=3,4 "
#define GIL_RECIPE_MOTIFS "motifs="

typedef struct {
    char *name;
    uint32_t width; /* In bp. */
} gil_motif_label;

/* What is known of one chromosome. */
typedef struct {
    gil_hit *hits;
    size_t count, capacity;
    uint16_t *kmers; /* Counts, bins x GIL_KMER_COLUMNS. */
    size_t kmer_bins, kmer_capacity;
} gil_track;

struct giloop_features {
    gil_chroms chroms;
    gil_track *tracks; /* One for each chromosome, once finished. */
    size_t track_count, track_capacity;
    gil_motif_label *motifs;
    uint16_t *motifs_by_name;
    uint32_t motif_count;
    int32_t ctcf;
    uint32_t kmer_bp; /* 0 without k-mers. */
    char *recipe;
    gil_settings made_with; /* Zeros unless hits were read or scanned for. */
};

giloop_status gil_features_new(giloop_context *ctx, giloop_features **features);
/* Finds the name, or appends it. */
giloop_status gil_features_motif(giloop_context *ctx, giloop_features *features, const char *name, uint32_t width,
                                 uint16_t *motif);
/* The pointer holds until the next call. */
giloop_status gil_features_track(giloop_context *ctx, giloop_features *features, uint32_t chrom, gil_track **track);
giloop_status gil_track_add(giloop_context *ctx, gil_track *track, gil_hit hit);
void gil_track_free(gil_track *track);
bool gil_hit_is_sound(const giloop_features *features, gil_hit hit);
/* Ends every way of building. If `status` is GILOOP_OK, puts motifs and hits in order and hands the features to `out`;
 * otherwise frees them. Returns the status of the whole. */
giloop_status gil_features_finish(giloop_context *ctx, giloop_features *features, giloop_status status,
                                  giloop_features **out);

giloop_status gil_features_read_hits(giloop_context *ctx, const char *path, const gil_settings *settings,
                                     giloop_features **out);

/* How surely a name stands for the CTCF motif that the models know, JASPAR's MA0139. */
typedef enum { GIL_NOT_CTCF, GIL_OTHER_CTCF_MATRIX, GIL_CTCF_BY_NAME, GIL_CTCF_MATRIX } gil_ctcf_match;
gil_ctcf_match gil_match_ctcf(const char *motif_name);
/* Takes the only motif of a list of hits for CTCF. */
void gil_features_assume_ctcf(giloop_features *features);

#endif
