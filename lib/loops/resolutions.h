/* The bin sizes at which loops are called. */
#ifndef GIL_LOOPS_RESOLUTIONS_H
#define GIL_LOOPS_RESOLUTIONS_H

#include "loops/preset.h"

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
giloop_status gil_loop_bin(giloop_context *ctx, const gil_recipe *recipe, const giloop_matrix *matrix, uint32_t asked,
                           uint32_t *bin_bp);
/* Those of the option "resolutions", finest first; without it, the one of "resolution". */
giloop_status gil_loop_resolutions(giloop_context *ctx, const gil_recipe *recipe, const giloop_matrix *matrix,
                                   const gil_settings *settings, gil_resolution *list, size_t *count);

#endif
