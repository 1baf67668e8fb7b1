/* The CTCF motifs of a tile's bins, as the networks on the band read them. Stored models depend on every formula. */
#ifndef GIL_LOOPS_NETWORKS_MOTIF_INPUTS_H
#define GIL_LOOPS_NETWORKS_MOTIF_INPUTS_H

#include "core/random.h"
#include "loops/tiles.h"

enum { GIL_MOTIF_CHANNELS = 11 };

typedef struct {
    const gil_view *view;
    const gil_tile *tile;
    gil_random *random;
    bool rescores;
    int64_t known_from, known_to; /* Motifs are hidden outside these nodes. */
} gil_motif_reading;

/* `random` varies the motifs for training; it is NULL otherwise. */
gil_motif_reading gil_motif_reading_choose(const gil_view *view, const gil_tile *tile, int64_t nodes,
                                           gil_random *random);
/* How hard it is for an extruding loop to pass the motifs on one strand of a node. */
float gil_motif_weight(const gil_motif_reading *reading, int64_t node, int strand);
/* The channels must start as zeros. */
void gil_motif_channels(const gil_motif_reading *reading, int64_t node, float *channels);

#endif
