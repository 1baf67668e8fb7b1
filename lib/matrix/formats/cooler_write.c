/* Writes a map's cis pixels as a .cool, one chromosome at a time, with the chunks compressed on the workers. */
#include "matrix/formats/cooler.h"

#include "config.h"
#include "core/pipeline.h"
#include "io/output.h"

#include <errno.h>
#include <fcntl.h>
#include <libdeflate.h>
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK = 1 << 15, LEVEL = 2, COOLER_VERSION = 3, SPARE_BYTES = 1 << 20 };
enum { ROWS, COLUMNS, COUNTS, PIXEL_COLUMNS };

typedef struct {
    struct libdeflate_compressor *deflater;
    uint64_t words[CHUNK];
    uint8_t shuffled[CHUNK * sizeof(uint64_t)];
    uint8_t *stored;
    size_t stored_size, stored_capacity;
} scratch;

typedef struct {
    const giloop_matrix *matrix;
    const char *path;
    uint32_t bin_bp;
    bool is_float, needs_float;
    int descriptor;    /* Of the file that HDF5 writes. */
    uint64_t reserved; /* Its bytes that the disk has room for. */
    hid_t file, datasets[PIXEL_COLUMNS];
    int64_t *chrom_offsets, *row_starts;
    uint32_t chrom;
    gil_pixels pending; /* With genome-wide bin ids. */
    uint64_t written;
    double sum;
    scratch *scratches; /* One for each lane. */
} writer;

static giloop_status check(giloop_context *ctx, const writer *w, bool is_written)
{
    return is_written ? GILOOP_OK : gil_fail(ctx, GILOOP_ERR_IO, "cannot write %s; is the disk full?", w->path);
}

/* After a failed write HDF5 cannot close the file, and crashes the process as it exits. So the room for the next `size`
 * bytes, and for HDF5's own records, is taken first. */
static giloop_status reserve(giloop_context *ctx, writer *w, uint64_t size)
{
    hsize_t used = 0;
    gil_h5_enter();
    if (w->file > 0) H5Fget_filesize(w->file, &used);
    gil_h5_leave();
    if (used + size + SPARE_BYTES <= w->reserved) return GILOOP_OK;
    const uint64_t wanted = used + size + 2 * SPARE_BYTES;
    errno = posix_fallocate(w->descriptor, (off_t)w->reserved, (off_t)(wanted - w->reserved));
    w->reserved = wanted;
    return errno ? gil_fail_errno(ctx, "write", w->path) : GILOOP_OK;
}

/* An empty dataset that can grow. */
static hid_t create_column(const writer *w, const char *name, hid_t type)
{
    const hsize_t none = 0, unlimited = H5S_UNLIMITED, chunk = CHUNK;
    const hid_t space = H5Screate_simple(1, &none, &unlimited);
    const hid_t links = H5Pcreate(H5P_LINK_CREATE), layout = H5Pcreate(H5P_DATASET_CREATE);
    const bool is_ready = H5Pset_create_intermediate_group(links, 1) >= 0 && H5Pset_chunk(layout, 1, &chunk) >= 0 &&
                          H5Pset_shuffle(layout) >= 0 && H5Pset_deflate(layout, LEVEL) >= 0 &&
                          H5Pset_obj_track_times(layout, false) >= 0;
    const hid_t dataset = is_ready ? H5Dcreate2(w->file, name, type, space, links, layout, H5P_DEFAULT) : -1;
    gil_h5_close(layout);
    gil_h5_close(links);
    gil_h5_close(space);
    return dataset;
}

static bool write_column(const writer *w, const char *name, hid_t stored, hid_t given, const void *values,
                         hsize_t count)
{
    const hid_t dataset = create_column(w, name, stored);
    const bool is_written =
        H5Dset_extent(dataset, &count) >= 0 && H5Dwrite(dataset, given, H5S_ALL, H5S_ALL, H5P_DEFAULT, values) >= 0;
    return H5Dclose(dataset) >= 0 && is_written;
}

/* In 32 bits where they fit, as cooler does. */
static giloop_status write_numbers(giloop_context *ctx, writer *w, const char *name, const int64_t *values,
                                   size_t count, bool may_narrow)
{
    for (size_t i = 0; i < count; i++) may_narrow &= values[i] <= INT32_MAX;
    GIL_CHECK(reserve(ctx, w, count * sizeof *values));
    gil_h5_enter();
    const bool is_written =
        write_column(w, name, may_narrow ? H5T_STD_I32LE : H5T_STD_I64LE, H5T_NATIVE_INT64, values, count);
    gil_h5_leave();
    GIL_CHECK(gil_poll(ctx));
    return check(ctx, w, is_written);
}

static giloop_status write_names(giloop_context *ctx, writer *w)
{
    const gil_chroms *chroms = &w->matrix->chroms;
    size_t size = 1;
    for (uint32_t i = 0; i < chroms->count; i++) size = GIL_MAX(size, strlen(chroms->items[i].name) + 1);
    GIL_CHECK(reserve(ctx, w, chroms->count * size));
    char *names;
    GIL_CHECK(GIL_NEW(ctx, names, chroms->count * size));
    for (uint32_t i = 0; i < chroms->count; i++)
        memcpy(names + i * size, chroms->items[i].name, strlen(chroms->items[i].name));
    gil_h5_enter();
    const hid_t type = gil_h5_string_type(H5T_C_S1, size);
    const bool is_written = write_column(w, "chroms/name", type, type, names, chroms->count);
    gil_h5_close(type);
    gil_h5_leave();
    free(names);
    return check(ctx, w, is_written);
}

static giloop_status write_tables(giloop_context *ctx, writer *w)
{
    static const char *const NAMES[] = {"bins/chrom", "bins/start", "bins/end"};
    const gil_chroms *chroms = &w->matrix->chroms;
    const size_t bins = (size_t)w->chrom_offsets[chroms->count];
    int64_t *values;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, values, GIL_MAX(bins, chroms->count)));
    for (size_t column = 0; column < GIL_COUNT(NAMES); column++) {
        for (uint32_t k = 0; k < chroms->count; k++)
            for (int64_t id = w->chrom_offsets[k], start = 0; id < w->chrom_offsets[k + 1]; id++, start += w->bin_bp)
                values[id] = column == 0   ? k
                             : column == 1 ? start
                                           : GIL_MIN(start + w->bin_bp, chroms->items[k].length);
        GIL_TRY(write_numbers(ctx, w, NAMES[column], values, bins, true));
    }
    for (uint32_t k = 0; k < chroms->count; k++) values[k] = chroms->items[k].length;
    GIL_TRY(write_numbers(ctx, w, "chroms/length", values, chroms->count, true));
    GIL_TRY(write_names(ctx, w));
    GIL_TRY(write_numbers(ctx, w, "indexes/chrom_offset", w->chrom_offsets, (size_t)chroms->count + 1, false));
    status = write_numbers(ctx, w, "indexes/bin1_offset", w->row_starts, bins + 1, false);
done:
    free(values);
    return status;
}

static bool write_attribute(const writer *w, const char *name, hid_t type, const void *value)
{
    const hid_t space = H5Screate(H5S_SCALAR);
    const hid_t attribute = H5Acreate2(w->file, name, type, space, H5P_DEFAULT, H5P_DEFAULT);
    const bool is_written = H5Awrite(attribute, type, value) >= 0;
    gil_h5_close(attribute);
    gil_h5_close(space);
    return is_written;
}

static bool write_attributes(const writer *w)
{
    static const char *const TEXTS[][2] = {{"format", "HDF5::Cooler"},
                                           {"bin-type", "fixed"},
                                           {"storage-mode", "symmetric-upper"},
                                           {"genome-assembly", "unknown"},
                                           {"generated-by", "libgiloop-" GIL_VERSION}};
    const uint32_t chroms = w->matrix->chroms.count;
    const struct {
        const char *name;
        int64_t value;
    } numbers[] = {{"format-version", COOLER_VERSION},
                   {"bin-size", w->bin_bp},
                   {"nchroms", chroms},
                   {"nbins", w->chrom_offsets[chroms]},
                   {"nnz", (int64_t)w->written}};
    const hid_t text = gil_h5_string_type(H5T_C_S1, H5T_VARIABLE);
    bool is_written = H5Tset_cset(text, H5T_CSET_UTF8) >= 0 && write_attribute(w, "sum", H5T_NATIVE_DOUBLE, &w->sum);
    for (size_t i = 0; i < GIL_COUNT(TEXTS); i++)
        is_written &= write_attribute(w, TEXTS[i][0], text, (const void *)&TEXTS[i][1]);
    for (size_t i = 0; i < GIL_COUNT(numbers); i++)
        is_written &= write_attribute(w, numbers[i].name, H5T_NATIVE_INT64, &numbers[i].value);
    gil_h5_close(text);
    return is_written;
}

static uint64_t word_of(const writer *w, gil_pixel pixel, uint64_t column)
{
    if (column != COUNTS) return column == ROWS ? pixel.row : pixel.column;
    if (!w->is_float) return (uint64_t)(int64_t)pixel.value;
    uint64_t bits;
    memcpy(&bits, &pixel.value, sizeof bits);
    return bits;
}

static giloop_status compress_chunk(giloop_context *ctx, void *job, gil_piece piece)
{
    const writer *w = job;
    scratch *own = &w->scratches[piece.lane];
    const size_t column = piece.number % PIXEL_COLUMNS, first = piece.number / PIXEL_COLUMNS * CHUNK;
    const size_t size = column == COUNTS && !w->is_float ? sizeof(int32_t) : sizeof(int64_t);
    for (size_t i = 0; i < CHUNK; i++)
        own->words[i] = first + i < w->pending.count ? word_of(w, w->pending.items[first + i], column) : 0;
    for (size_t byte = 0; byte < size; byte++)
        for (size_t i = 0; i < CHUNK; i++) own->shuffled[byte * CHUNK + i] = (uint8_t)(own->words[i] >> 8 * byte);
    if (!own->deflater) own->deflater = libdeflate_alloc_compressor(LEVEL);
    if (!own->deflater) return gil_fail(ctx, GILOOP_ERR_MEMORY, "out of memory while writing %s", w->path);
    const size_t bound = libdeflate_zlib_compress_bound(own->deflater, size * CHUNK);
    GIL_CHECK(GIL_RESERVE(ctx, own->stored, own->stored_capacity, bound));
    own->stored_size = libdeflate_zlib_compress(own->deflater, own->shuffled, size * CHUNK, own->stored, bound);
    return GILOOP_OK;
}

static giloop_status write_chunk(giloop_context *ctx, void *job, gil_piece piece)
{
    writer *w = job;
    const scratch *own = &w->scratches[piece.lane];
    GIL_CHECK(reserve(ctx, w, own->stored_size));
    const hid_t dataset = w->datasets[piece.number % PIXEL_COLUMNS];
    const hsize_t first = w->written + piece.number / PIXEL_COLUMNS * CHUNK;
    const hsize_t end = GIL_MIN(first + CHUNK, w->written + w->pending.count);
    gil_h5_enter();
    const bool is_written = H5Dset_extent(dataset, &end) >= 0 &&
                            H5Dwrite_chunk(dataset, H5P_DEFAULT, 0, &first, own->stored_size, own->stored) >= 0;
    gil_h5_leave();
    return check(ctx, w, is_written);
}

/* Writes the first `count` pending pixels, which fill whole chunks unless they are the last. */
static giloop_status flush(giloop_context *ctx, writer *w, size_t count)
{
    static const gil_pipeline STEPS = {NULL, compress_chunk, write_chunk};
    if (!count) return GILOOP_OK;
    GIL_CHECK(gil_pipeline_run(ctx, &STEPS, w, (count + CHUNK - 1) / CHUNK * PIXEL_COLUMNS));
    for (size_t i = 0; i < count; i++) w->row_starts[w->pending.items[i].row + 1]++;
    w->written += count;
    w->pending.count -= count;
    memmove(w->pending.items, w->pending.items + count, w->pending.count * sizeof(gil_pixel));
    return GILOOP_OK;
}

static giloop_status collect(giloop_context *ctx, void *user, const gil_pixel *pixels, size_t count)
{
    writer *w = user;
    GIL_CHECK(gil_pixels_append(ctx, &w->pending, pixels, count));
    for (size_t i = w->pending.count - count; i < w->pending.count; i++) {
        gil_pixel *pixel = &w->pending.items[i];
        pixel->row += (uint32_t)w->chrom_offsets[w->chrom];
        pixel->column += (uint32_t)w->chrom_offsets[w->chrom];
        if (isfinite(pixel->value)) w->sum += pixel->value;
    }
    return GILOOP_OK;
}

static bool holds_counts(const gil_pixels *pixels)
{
    for (size_t i = 0; i < pixels->count; i++) {
        const double value = pixels->items[i].value;
        if (!(fabs(value) <= INT32_MAX) || value != (int32_t)value) return false;
    }
    return true;
}

/* Stops early, with `needs_float` set, at a value that its type of count cannot hold. */
static giloop_status write_contents(giloop_context *ctx, writer *w)
{
    const uint32_t chroms = w->matrix->chroms.count;
    const size_t bins = (size_t)w->chrom_offsets[chroms];
    memset(w->row_starts, 0, (bins + 1) * sizeof *w->row_starts);
    w->sum = 0;
    w->written = w->pending.count = 0;
    gil_progress_begin(ctx, "writing", bins);
    for (w->chrom = 0; w->chrom < chroms; w->chrom++) {
        gil_query query = {w->chrom, w->bin_bp, GIL_ALL_DIAGONALS, .sink = collect, .user = w};
        GIL_CHECK(gil_matrix_scan(ctx, w->matrix, &query));
        GIL_CHECK(gil_pixels_merge(ctx, &w->pending));
        w->needs_float = !w->is_float && !holds_counts(&w->pending);
        if (w->needs_float) return GILOOP_OK;
        GIL_CHECK(flush(ctx, w, w->pending.count / CHUNK * CHUNK));
        GIL_CHECK(gil_progress_add(ctx, (uint64_t)(w->chrom_offsets[w->chrom + 1] - w->chrom_offsets[w->chrom])));
    }
    GIL_CHECK(flush(ctx, w, w->pending.count));
    for (size_t i = 0; i < bins; i++) w->row_starts[i + 1] += w->row_starts[i];
    return write_tables(ctx, w);
}

static giloop_status write_file(giloop_context *ctx, writer *w, const char *temporary_path)
{
    w->file = H5I_INVALID_HID;
    w->reserved = 0;
    GIL_CHECK(reserve(ctx, w, 0));
    w->reserved = 0; /* Creating empties the file. */
    gil_h5_enter();
    w->file = H5Fcreate(temporary_path, H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    giloop_status status = w->file < 0 ? gil_h5_blame_surroundings(ctx, w->path) : GILOOP_OK;
    w->datasets[ROWS] = create_column(w, "pixels/bin1_id", H5T_STD_I64LE);
    w->datasets[COLUMNS] = create_column(w, "pixels/bin2_id", H5T_STD_I64LE);
    w->datasets[COUNTS] = create_column(w, "pixels/count", w->is_float ? H5T_IEEE_F64LE : H5T_STD_I32LE);
    gil_h5_leave();
    if (status == GILOOP_OK) status = check(ctx, w, w->datasets[COUNTS] >= 0);
    if (status == GILOOP_OK) status = reserve(ctx, w, 0);
    if (status == GILOOP_OK) status = write_contents(ctx, w);
    hsize_t size = 0;
    gil_h5_enter();
    bool is_written = status == GILOOP_OK && write_attributes(w);
    for (int i = 0; i < PIXEL_COLUMNS; i++) is_written &= H5Dclose(w->datasets[i]) >= 0;
    is_written &= H5Fflush(w->file, H5F_SCOPE_LOCAL) >= 0 && H5Fget_filesize(w->file, &size) >= 0;
    is_written &= H5Fclose(w->file) >= 0;
    gil_h5_leave();
    GIL_CHECK(status);
    struct stat file; /* Gives back the room that is left over. */
    return check(ctx, w,
                 is_written && fstat(w->descriptor, &file) == 0 &&
                     ftruncate(w->descriptor, GIL_MIN(file.st_size, (off_t)size)) == 0);
}

giloop_status gil_cooler_write(giloop_context *ctx, const giloop_matrix *matrix, uint32_t bin_bp, const char *path)
{
    writer w = {.matrix = matrix, .path = path, .bin_bp = bin_bp};
    gil_output output = {0};
    giloop_status status;
    GIL_TRY(gil_matrix_offsets(ctx, matrix, bin_bp, &w.chrom_offsets));
    GIL_TRY(GIL_NEW(ctx, w.row_starts, (size_t)w.chrom_offsets[matrix->chroms.count] + 1));
    GIL_TRY(GIL_NEW(ctx, w.scratches, ctx->threads));
    GIL_TRY(gil_output_open(ctx, path, &output));
    if (!output.temporary_path)
        GIL_TRY(gil_fail(ctx, GILOOP_ERR_ARGUMENT, "a .cool needs a regular file, and %s is none", path));
    w.descriptor = fileno(output.file);
    GIL_TRY(write_file(ctx, &w, output.temporary_path));
    w.is_float = w.needs_float;
    if (w.is_float) status = write_file(ctx, &w, output.temporary_path);
done:
    for (uint32_t i = 0; w.scratches && i < ctx->threads; i++) {
        libdeflate_free_compressor(w.scratches[i].deflater);
        free(w.scratches[i].stored);
    }
    free(w.scratches);
    free(w.pending.items);
    free(w.row_starts);
    free(w.chrom_offsets);
    return gil_output_finish(ctx, &output, status);
}
