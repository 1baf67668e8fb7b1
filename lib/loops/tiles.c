#include "loops/tiles.h"

static uint32_t tiles_per_row(const gil_tiling *tiling, const gil_band *band)
{
    return tiling->in_band ? 1 : (tiling->height + band->width - 2) / tiling->width + 1;
}

gil_tile_range gil_tiles_over(const gil_tiling *tiling, const gil_band *band, int64_t first, int64_t end)
{
    const uint64_t rows = gil_own_rows(tiling), across = tiles_per_row(tiling, band);
    return (gil_tile_range){(uint64_t)first / rows * across, ((uint64_t)end + rows - 1) / rows * across};
}

uint64_t gil_tile_count(const gil_tiling *tiling, const gil_band *band)
{
    return gil_tiles_over(tiling, band, 0, band->bins).end;
}

gil_tile gil_tile_at(const gil_tiling *tiling, const gil_band *band, uint64_t index)
{
    const uint32_t across = tiles_per_row(tiling, band);
    const int64_t row = (int64_t)(index / across * gil_own_rows(tiling)) - tiling->rows_before;
    return (gil_tile){.row = row, .column = row + (int64_t)(index % across * tiling->width)};
}

/* The same as the general loop below, for a row that is a row of the band. */
static size_t pick_band_row(const gil_band *band, gil_wanted wanted, int64_t bin, gil_pick last, gil_pick *picks)
{
    const float *counts = band->counts + gil_band_row(band, bin);
    const uint32_t end = (uint32_t)GIL_MIN(GIL_MIN(last.x + 1, band->width), band->bins - bin);
    size_t count = 0;
    for (uint32_t x = GIL_LEAST_DISTANCE; x < end; x++) {
        picks[count] = (gil_pick){last.y, x};
        count += !isnan(counts[x]) & (!wanted.marks || wanted.marks[bin + x] == wanted.mark);
    }
    return count;
}

size_t gil_tile_pick(const gil_tiling *tiling, const gil_tile *tile, const gil_band *band, gil_wanted wanted,
                     gil_pick *picks)
{
    size_t count = 0;
    for (uint32_t y = tiling->rows_before; y < tiling->height - tiling->rows_after; y++) {
        const int64_t bin = gil_tile_bin(tile, tile->row + y);
        if (!gil_bin_is_usable(band, bin) || (wanted.marks && wanted.marks[bin] != wanted.mark)) continue;
        if (picks && tiling->in_band && !tile->is_reversed && gil_band_holds(band, bin, 0)) {
            count += pick_band_row(band, wanted, bin, (gil_pick){y, tiling->width - 1}, picks + count);
            continue;
        }
        for (uint32_t x = 0; x < tiling->width; x++) {
            const gil_place place = gil_tile_place(tiling, tile, (gil_pick){y, x});
            const int64_t column = place.row + place.distance;
            if (place.distance < GIL_LEAST_DISTANCE || isnan(gil_count_at(band, place.row, column))) continue;
            if (wanted.marks && wanted.marks[place.row] != wanted.marks[column]) continue;
            if (!picks) return 1;
            picks[count++] = (gil_pick){y, x};
        }
    }
    return count;
}
