/* Cutting a band into the tiles that a network takes. */
#ifndef GIL_LOOPS_TILES_H
#define GIL_LOOPS_TILES_H

#include "loops/view.h"
#include "nn/runtime/engine.h"

enum { GIL_LEAST_DISTANCE = 2 };

/* Square tiles lie side by side along their rows. A tile in the band is sheared instead: its x is the distance from
 * the diagonal, so that one tile spans the band and none of it is wasted. */
typedef struct {
    bool in_band;
    uint32_t height, width;
    uint32_t rows_before, rows_after; /* Seen as context, and scored by the neighbouring tile. */
} gil_tiling;

static inline uint32_t gil_own_rows(const gil_tiling *tiling)
{
    return tiling->height - tiling->rows_before - tiling->rows_after;
}

typedef struct {
    int64_t row, column; /* The first bins; equal in the band. They may lie off the chromosome. */
    bool is_reversed;    /* Bin b then stands for bin mirror - b. */
    int64_t mirror;
    bool hides_motifs;
} gil_tile;

static inline int64_t gil_tile_bin(const gil_tile *tile, int64_t bin)
{
    return tile->is_reversed ? tile->mirror - bin : bin;
}

/* A pixel of the upper triangle. */
typedef struct {
    int64_t row, distance;
} gil_place;

static inline gil_place gil_tile_place(const gil_tiling *tiling, const gil_tile *tile, gil_pick pixel)
{
    const int64_t a = gil_tile_bin(tile, tile->row + pixel.y);
    const int64_t b = gil_tile_bin(tile, tile->column + pixel.x + (tiling->in_band ? pixel.y : 0));
    return (gil_place){GIL_MIN(a, b), a < b ? b - a : a - b};
}

uint64_t gil_tile_count(const gil_tiling *tiling, const gil_band *band);
gil_tile gil_tile_at(const gil_tiling *tiling, const gil_band *band, uint64_t index);

/* Tiles first to end - 1. */
typedef struct {
    uint64_t first, end;
} gil_tile_range;

/* Those that score rows `first` to `end` - 1. */
gil_tile_range gil_tiles_over(const gil_tiling *tiling, const gil_band *band, int64_t first, int64_t end);

/* The pixels of interest: those whose two bins both have `mark`. */
typedef struct {
    const uint8_t *marks; /* By bin; NULL for all. */
    uint8_t mark;
} gil_wanted;

/* Lists the tile's own pixels that are wanted and measured, and returns their count. `picks` may be NULL to ask only
 * whether there is any. */
size_t gil_tile_pick(const gil_tiling *tiling, const gil_tile *tile, const gil_band *band, gil_wanted wanted,
                     gil_pick *picks);

#endif
