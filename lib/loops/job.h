/* Loop calling: what a job settles before it reads a contact, and the steps that call.c runs on each batch of
 * chromosomes. Each step is in the file of its name: read.c, fit.c, score.c and pick.c. */
#ifndef GIL_LOOPS_JOB_H
#define GIL_LOOPS_JOB_H

#include "loops/prediction.h"
#include "loops/score.h"
#include "matrix/selection.h"

/* The bin sizes at which loops are called. */
enum { GIL_MOST_RESOLUTIONS = 8 };

typedef struct {
    uint32_t bin_bp;  /* 0 leaves the choice open. */
    int64_t reach_bp; /* Loops that are longer are left to coarser bins; 0 if none are. */
} gil_resolution;

static inline gil_resolution gil_asked_resolution(const gil_settings *settings)
{
    return (gil_resolution){.bin_bp = gil_asked_bin(settings)};
}

/* The best single bin size for a map of that depth, whether or not the map can give it. */
uint32_t gil_ideal_loop_bin(const giloop_matrix *matrix, double cis_pairs);
/* `asked`, or the size asked for when the map was opened, or else the best for the map's depth and chromosomes. */
giloop_status gil_loop_bin(giloop_context *ctx, const gil_loop_config *config, const giloop_matrix *matrix,
                           uint32_t asked, uint32_t *bin_bp);
/* Those of the option "resolutions", finest first; without it, the one of "resolution". */
giloop_status gil_loop_resolutions(giloop_context *ctx, const gil_loop_config *config, const giloop_matrix *matrix,
                                   const gil_settings *settings, gil_resolution *list, size_t *count);

/* A map, its sequence features and the selected parts of it, checked against a model. Training shares this part. */
typedef struct {
    const gil_loop_config *config;
    const giloop_matrix *matrix;
    const giloop_features *features;
    gil_selection selection;
    uint32_t bin_bp;
    uint64_t seed;
    bool tests_pixels; /* Whether the fit includes false discovery rates. */
} gil_loop_source;

/* Close the source even when this fails. */
giloop_status gil_loop_source_open(giloop_context *ctx, const gil_loop_config *config, const char *models_features,
                                   const giloop_matrix *matrix, const giloop_features *features, uint32_t asked_bp,
                                   const gil_settings *settings, gil_loop_source *source);
void gil_loop_source_close(gil_loop_source *source);
/* How far the networks look, in bins: as far as they were trained, or to `max_distance_bp` if that is further. */
uint32_t gil_view_distance(const gil_loop_source *source, int64_t max_distance_bp);
/* The diagonals that are read only as the surroundings of the farthest dots. */
uint32_t gil_view_margin(const gil_loop_source *source);

enum { GIL_TILE_SIZES = 3 };

/* It points into itself, so it must not move. Start from zeros, and close it even when opening fails. */
typedef struct {
    const giloop_model *model;
    gil_loop_config config;
    gil_loop_source source;
    gil_scorer scorers[GIL_TILE_SIZES]; /* The first has the usual tiles. The others, if open, are for short contigs. */
    gil_target target;
    uint32_t distance, nearest, farthest; /* In bins: how far the network looks, and what is reported. */
    gil_loop_filter filter;
    bool checks_motifs, has_small_tiles;
} gil_loop_job;

giloop_status gil_loop_job_open(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix,
                                const giloop_features *features, gil_resolution asked, const gil_settings *settings,
                                gil_loop_job *job);
void gil_loop_job_close(gil_loop_job *job);
/* The one with the smallest tiles that hold the band. */
const gil_scorer *gil_job_scorer(const gil_loop_job *job, const gil_band *band);
/* Runs the steps below on every selected chromosome. */
giloop_status gil_loop_job_run(giloop_context *ctx, const gil_loop_job *job, const gil_settings *settings,
                               bool keeps_pixels, giloop_prediction **out);

/* Reads the contacts of the chromosome that each view names, up to `distance` bins from the diagonal. */
giloop_status gil_read_views(giloop_context *ctx, const gil_loop_source *source, uint32_t distance, gil_view *views,
                             size_t count);
/* Fits biases and expected counts, and adds the sequence. Where band.depth is then 0 there is nothing to score. */
giloop_status gil_fit_views(giloop_context *ctx, const gil_loop_source *source, gil_view *views, size_t count);
/* Drops the motifs that a view's map contradicts, and flips those of the other strand convention. */
giloop_status gil_check_motifs(giloop_context *ctx, const gil_loop_job *job, gil_view *views, size_t count);
/* Gives the pixels of the selected regions their probabilities. */
giloop_status gil_score_views(giloop_context *ctx, const gil_loop_job *job, gil_view *views, size_t count);
/* Adds the peaks of the probabilities to the prediction, and the pixels too if it keeps them. */
giloop_status gil_pick_loops(giloop_context *ctx, const gil_loop_job *job, const gil_view *views, size_t count,
                             giloop_prediction *prediction);

/* The first two steps, for one view. */
giloop_status gil_read_and_fit(giloop_context *ctx, const gil_loop_source *source, uint32_t distance, gil_view *view);
/* Adds the motifs and features to a view that has its fit. */
giloop_status gil_view_add_sequence(giloop_context *ctx, const gil_loop_source *source, gil_view *view);
/* The share of the contacts that a paper model's graph view keeps; 1 if it has no band of its own. */
double gil_graph_view_share(const gil_loop_source *source, const gil_band *band);

/* A peak's score and extent rest on probabilities at most this many bins from its summit. */
enum { GIL_PEAK_REACH = 4 };

/* Zeros, laid out as the band's counts, for each target that the peaks of `target` need. Free them even on failure. */
giloop_status gil_probabilities_new(giloop_context *ctx, const gil_band *band, gil_target target,
                                    float *probabilities[GIL_TARGETS]);

typedef struct {
    const gil_view *view;
    gil_target target;
    float *const *probabilities; /* By target. */
    gil_loop_filter filter;
} gil_peak_search;

/* Adds the peaks whose summits lie in one row, from distance `first` to `last`. A summit is the highest of the pixels
 * around it, 3 x 3 or for dots 5 x 5, so whether it is one never depends on a threshold. */
giloop_status gil_find_peaks(giloop_context *ctx, const gil_peak_search *search, uint32_t row, uint32_t first,
                             uint32_t last, giloop_loops *loops);

#endif
