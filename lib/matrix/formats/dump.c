/* "start1 start2 value", as Juicer's dump and straw write one chromosome. */
#include "matrix/formats/text_map.h"

/* With fewer rows, the positions may share a multiple of the bin size by chance. */
enum { ROWS_TO_TRUST = 32 };
enum { PIXELS_PER_POLL = 1 << 18 };

typedef struct {
    int64_t first, second;
    double value;
} triplet;

/* The pixels so far, in bins of the greatest size that their positions allow. */
typedef struct {
    gil_pixels pixels;
    int64_t origin;       /* The first position. */
    int64_t step;         /* The greatest common divisor of the positions' differences; may be 0. */
    int64_t size, offset; /* Each position is a bin's number times `size`, plus `offset`. */
} grid;

/* The store refuses a number that is cut short here. */
static uint32_t bin_at(const grid *self, int64_t position)
{
    return (uint32_t)GIL_MIN(position / self->size, GIL_MAX_BINS);
}

/* False if the row needs smaller bins. */
static bool place(const grid *self, triplet row, gil_pixel *pixel)
{
    const bool fits = (row.first % self->size == self->offset) & (row.second % self->size == self->offset);
    *pixel = (gil_pixel){bin_at(self, row.first), bin_at(self, row.second), row.value};
    return fits;
}

/* The size at least halves each time, and in most files settles within a few rows. */
static giloop_status refine(giloop_context *ctx, grid *self, int64_t size)
{
    const grid old = *self;
    self->size = size;
    self->offset = self->origin % size;
    for (size_t i = 0; size != old.size && i < self->pixels.count; i++) {
        gil_pixel *pixel = &self->pixels.items[i];
        if (i % PIXELS_PER_POLL == 0) GIL_CHECK(gil_poll(ctx));
        pixel->row = bin_at(self, pixel->row * old.size + old.offset);
        pixel->column = bin_at(self, pixel->column * old.size + old.offset);
    }
    return GILOOP_OK;
}

static giloop_status parse_triplet(gil_text_map *map, const void *, void *record)
{
    triplet *row = record;
    return gil_text_map_triplet(map, &row->first, &row->second, &row->value);
}

static giloop_status take_triplets(gil_text_map *map, void *state, void *records, size_t count)
{
    grid *self = state;
    const triplet *rows = records;
    if (count && !self->pixels.count) self->origin = self->offset = rows->first;
    for (size_t i = 0; i < count; i++) {
        const triplet row = rows[i];
        gil_pixel pixel;
        if (!place(self, row, &pixel)) {
            self->step = gil_common_divisor(row.first - self->origin, self->step);
            self->step = gil_common_divisor(row.second - self->origin, self->step);
            GIL_CHECK(refine(map->ctx, self, self->step));
            place(self, row, &pixel);
        }
        GIL_CHECK(gil_pixels_add(map->ctx, &self->pixels, pixel));
    }
    return GILOOP_OK;
}

/* Differences also give the bin size where positions are 1-based or the bins' middles. */
static giloop_status find_bin_size(gil_text_map *map, const grid *all, int64_t *bin_bp)
{
    const int64_t asked = gil_asked_bin(map->settings);
    *bin_bp = all->step;
    if (all->pixels.count < ROWS_TO_TRUST) {
        *bin_bp = gil_common_divisor(all->step, all->origin);
        if (asked && *bin_bp % asked == 0) *bin_bp = asked;
    }
    if (*bin_bp == 0)
        return gil_fail(map->ctx, GILOOP_ERR_ARGUMENT, "%s does not show its bin size; set the option resolution",
                        map->matrix->name);
    if (*bin_bp == 1)
        return gil_fail(map->ctx, GILOOP_ERR_FORMAT,
                        "%s has positions that are no bin starts in bp; if they are HiC-Pro's bin numbers, set the "
                        "option bins to its BED file",
                        map->matrix->name);
    return GILOOP_OK;
}

static giloop_status read_dump(gil_text_map *map)
{
    static const gil_row_reader READER = {sizeof(triplet), parse_triplet, take_triplets};
    giloop_context *ctx = map->ctx;
    grid all = {.size = GIL_MAX_CHROM_BP + 1};
    int64_t bin_bp;
    int32_t chrom;
    giloop_status status;
    GIL_TRY(gil_text_map_read_rows(map, &READER, &all));
    GIL_TRY(find_bin_size(map, &all, &bin_bp));
    GIL_TRY(refine(ctx, &all, bin_bp));
    GIL_TRY(gil_text_map_named_chrom(map, &chrom));
    GIL_TRY(gil_store_begin(ctx, map->matrix, "Juicer dump", bin_bp));
    GIL_TRY(gil_store_adopt(ctx, map->matrix, (uint32_t)chrom, &all.pixels));
    GIL_TRY(gil_store_end(ctx, map->matrix));
    if (gil_store_repeats(map->matrix))
        status = gil_fail(ctx, GILOOP_ERR_FORMAT, "%s lists a pixel twice; it must hold one map of one chromosome",
                          map->matrix->name);
done:
    free(all.pixels.items);
    return status;
}

const gil_text_format gil_dump_format = {gil_text_map_is_triplet, read_dump};
