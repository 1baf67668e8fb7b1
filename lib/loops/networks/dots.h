/* The dots preset: its network is in dots_network.c, and its inputs are cut in dots_inputs.c. */
#ifndef GIL_LOOPS_NETWORKS_DOTS_H
#define GIL_LOOPS_NETWORKS_DOTS_H

#include "loops/networks/band_network.h"
#include "loops/networks/motif_inputs.h"
#include "matrix/enrichment.h"

enum { GIL_DOTS_PIXEL_CHANNELS = 16, GIL_DOTS_NODE_CHANNELS = 32 };
/* A dot's score is the chance that this many times as many new contacts would bear it out. */
enum { GIL_FURTHER_SEQUENCING = 3 };

/* A tile's contacts, and what the network is told about them. */
typedef struct {
    gil_strip strip;
    gil_motif_reading motifs; /* Also names the view and the tile. */
    double keep;              /* The share of the map's contacts that the strip holds. */
    gil_random *random;       /* Thins the first diagonals, which the strip lacks, to that share. */
    bool hides_first_diagonals;
    double further;   /* How many times as many contacts are to bear a dot out. */
    bool is_balanced; /* The network sees the contacts as if the map had come balanced. */
} gil_dots_patch;

/* A band's depth in a form that holds for any species and bin size: the contacts expected 20 bins from the diagonal. */
double gil_pixel_depth(const gil_band *band);

/* All of the map's contacts. Free `strip.memory`, even when this fails. */
giloop_status gil_dots_patch_cut(giloop_context *ctx, const gil_view *view, const gil_tiling *tiling,
                                 const gil_tile *tile, gil_random *random, gil_dots_patch *patch);
/* Writes the inputs, and overwrites the strip. */
void gil_dots_patch_show(const gil_loop_config *config, gil_dots_patch *patch, gil_sample *sample);
giloop_status gil_dots_fill(giloop_context *ctx, const gil_loop_config *config, const gil_view *view,
                            const gil_tiling *tiling, const gil_tile *tile, gil_random *random, gil_sample *sample);

#endif
