#include "fixtures.h"

#include "core/random.h"

#include <giloop/simulate.h>

#include <libdeflate.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { PARTS = 12 };

giloop_matrix *open_map(const char *path)
{
    giloop_matrix *matrix;
    ASSERT_OK(giloop_matrix_open(test_ctx, path, test_opts, &matrix));
    return matrix;
}

giloop_status read_whole_map(const char *path)
{
    giloop_matrix *matrix;
    giloop_status status = giloop_matrix_open(test_ctx, path, test_opts, &matrix);
    for (uint32_t k = 0; status == GILOOP_OK && k < giloop_matrix_chrom_count(matrix); k++)
        status = giloop_matrix_totals(test_ctx, matrix, k, giloop_matrix_default_resolution(matrix), NULL, NULL, NULL);
    giloop_matrix_free(matrix);
    return status;
}

giloop_matrix *simulated_map(uint32_t bins, const char *contacts)
{
    char sizes[64];
    snprintf(sizes, sizeof sizes, "chr1\t%" PRIu64 "\n", (uint64_t)bins * BIN_BP);
    set_option("chrom_sizes", write_text("simulated.sizes", sizes));
    set_option("contacts", contacts);
    giloop_matrix *matrix;
    ASSERT_OK(giloop_simulate(test_ctx, test_opts, &matrix));
    for (uint32_t i = 0; giloop_option_name(i); i++) set_option(giloop_option_name(i), NULL);
    return matrix;
}

giloop_matrix *map_of(uint32_t bins, const gil_pixel *pixels, size_t count)
{
    uint32_t *rows = calloc(count + 1, sizeof *rows), *columns = calloc(count + 1, sizeof *columns);
    double *values = calloc(count + 1, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        rows[i] = pixels[i].row;
        columns[i] = pixels[i].column;
        values[i] = pixels[i].value;
    }
    giloop_matrix *matrix;
    const giloop_status status =
        giloop_matrix_from_arrays(test_ctx, 1, (const char *[]){"chr1"}, (int64_t[]){(int64_t)bins * BIN_BP}, BIN_BP,
                                  count, NULL, rows, columns, values, test_opts, &matrix);
    free(rows);
    free(columns);
    free(values);
    ASSERT_OK(status);
    return matrix;
}

gil_pixels pixels_of(const giloop_matrix *matrix, uint32_t chrom, uint32_t bin_bp)
{
    gil_pixels pixels = {0};
    gil_query query = {.chrom = chrom, .bin_bp = bin_bp, .width = GIL_ALL_DIAGONALS};
    ASSERT_OK(gil_matrix_collect(test_ctx, matrix, &query, &pixels));
    return pixels;
}

const char *write_dump(const char *name, const gil_pixels *pixels)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "w");
    ck_assert_ptr_nonnull(file);
    for (size_t i = pixels->count; i-- > 0;)
        fprintf(file, "%" PRIu32 "\t%" PRIu32 "\t%.17g\n", pixels->items[i].row * BIN_BP,
                pixels->items[i].column * BIN_BP, pixels->items[i].value);
    ck_assert_int_eq(fclose(file), 0);
    return path;
}

gil_band band_of(const giloop_matrix *matrix, uint32_t bin_bp, uint32_t width)
{
    gil_band band;
    ASSERT_OK(gil_band_read(test_ctx, matrix, 0, bin_bp, width, &band));
    return band;
}

gil_band fitted_band_of(const giloop_matrix *matrix, uint32_t width)
{
    gil_band band = band_of(matrix, BIN_BP, width);
    ASSERT_OK(gil_band_fit(test_ctx, &band));
    return band;
}

bool are_same(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

void assert_same_pixels(const giloop_matrix *matrix, uint32_t chrom, const gil_pixel *wanted, size_t count)
{
    const gil_pixels got = pixels_of(matrix, chrom, giloop_matrix_default_resolution(matrix));
    ck_assert_uint_eq(got.count, count);
    for (size_t i = 0; i < count; i++)
        EXPECT(gil_pixel_key(got.items[i]) == gil_pixel_key(wanted[i]) &&
               are_same(got.items[i].value, wanted[i].value));
    free(got.items);
}

void assert_same_fit(const gil_band *a, const gil_band *b)
{
    ck_assert(a->bins >= b->bins && a->width == b->width && a->depth == b->depth);
    for (uint32_t d = 0; d < a->width; d++) EXPECT(a->expected[d] == b->expected[d]);
    for (uint32_t i = 0; i < a->bins; i++) EXPECT(are_same(a->bias[i], i < b->bins ? b->bias[i] : NAN));
    for (size_t k = 0; k < (size_t)a->bins * a->width; k++)
        EXPECT(are_same(a->counts[k], k / a->width < b->bins ? b->counts[k] : NAN));
}

void assert_parts_match(const giloop_matrix *matrix, uint32_t chrom, uint32_t bin_bp, uint32_t width)
{
    gil_band whole, part;
    gil_random random = {width};
    ASSERT_OK(gil_band_read(test_ctx, matrix, chrom, bin_bp, width, &whole));
    ASSERT_OK(gil_band_fit(test_ctx, &whole));
    for (int i = 0; i < PARTS; i++) {
        const uint32_t first = i == 0 ? 0 : (uint32_t)gil_random_below(&random, whole.bins);
        const uint32_t end =
            i == 1 ? whole.bins : first + 1 + (uint32_t)gil_random_below(&random, (whole.bins - first) / (1 + i));
        ASSERT_OK(gil_band_read_part(test_ctx, matrix, chrom, &whole, first, end, &part));
        for (size_t k = 0; k < (size_t)(end - first) * width; k++)
            EXPECT(are_same(part.counts[k], whole.counts[(size_t)first * width + k]));
        gil_band_free(&part);
    }
    gil_band_free(&whole);
}

static void put(served_file *to, int64_t value, size_t size)
{
    EXPECT(to->size + size <= HIC_ROOM);
    memcpy(to->bytes + to->size, &value, size);
    to->size += size;
}

static void put_float(served_file *to, double value)
{
    const union {
        float real;
        int32_t bits;
    } word = {(float)value};
    put(to, word.bits, 4);
}

static void put_text(served_file *to, const char *text)
{
    do put(to, *text, 1);
    while (*text++);
}

int64_t hic_block_of(hic_grid grid, gil_pixel pixel)
{
    if (grid.version < 9) return pixel.column / grid.bins * grid.columns + pixel.row / grid.bins;
    const int64_t depth = (int64_t)log2(1 + fabs((double)pixel.column - pixel.row) / sqrt(2) / grid.bins);
    return depth * grid.columns + (pixel.row + pixel.column) / 2 / grid.bins;
}

/* Each pixel is a row of its own. Returns how many the block holds. */
static int64_t encode_block(int version, const gil_pixels *pixels, const int64_t *numbers, int64_t number,
                            served_file *to)
{
    int64_t count = 0;
    for (size_t k = 0; k < pixels->count; k++) count += numbers[k] == number;
    const bool is_float = version == 6 || number % 2;
    const size_t size = version == 6 || (version == 9 && number % 3) ? 4 : 2;
    to->size = 0;
    put(to, count, 4);
    if (version > 6) {
        put(to, 0, 8);
        put(to, is_float, 1);
        if (version == 9) put(to, size == 4 ? 0x101 : 0, 2);
        put(to, 1, 1);
        put(to, count, size);
    }
    for (size_t k = 0; k < pixels->count; k++) {
        const gil_pixel pixel = pixels->items[k];
        if (numbers[k] != number) continue;
        put(to, version == 6 ? pixel.row : pixel.column, size);
        if (version > 6) put(to, 1, size);
        put(to, version == 6 ? pixel.column : pixel.row, size);
        if (is_float)
            put_float(to, pixel.value);
        else
            put(to, (int64_t)pixel.value, 2);
    }
    return count;
}

static void put_header(served_file *file, int version, int64_t bins)
{
    const size_t length_size = version < 9 ? 4 : 8;
    put_text(file, "HIC");
    put(file, version, 4);
    put(file, 0, 8);
    put_text(file, "genome");
    for (int i = 0; version == 9 && i < 2; i++) put(file, 0, 8);
    put(file, 0, 4);
    put(file, 2, 4);
    put_text(file, "All");
    put(file, 1, length_size);
    put_text(file, "chr1");
    put(file, bins * BIN_BP, length_size);
    put(file, 1, 4);
    put(file, BIN_BP, 4);
    put(file, 0, 4);
}

served_file *hic_of(int version, const gil_pixels *pixels, int64_t bins, int64_t block_bins)
{
    static served_file file, block;
    file.size = file.served = file.calls = file.is_broken = 0;
    int64_t reach = bins, *numbers = calloc(pixels->count + 1, sizeof *numbers);
    for (size_t k = 0; k < pixels->count; k++)
        reach = GIL_MAX(reach, GIL_MAX(pixels->items[k].row, pixels->items[k].column));
    const hic_grid grid = {version, block_bins, reach / block_bins + 1};
    const int64_t blocks = grid.columns * grid.columns;
    size_t *starts = calloc((size_t)blocks + 1, sizeof *starts);
    ck_assert(numbers && starts);
    for (size_t k = 0; k < pixels->count; k++) numbers[k] = hic_block_of(grid, pixels->items[k]);
    put_header(&file, version, bins);
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(1);
    for (int64_t number = 0; number < blocks; number++) {
        starts[number] = file.size;
        if (encode_block(version, pixels, numbers, number, &block))
            file.size += libdeflate_zlib_compress(deflater, block.bytes, block.size, file.bytes + file.size,
                                                  HIC_ROOM - file.size);
    }
    libdeflate_free_compressor(deflater);
    starts[blocks] = file.size;
    for (int i = 0; i < 3; i++) put(&file, 1, 4);
    put_text(&file, "BP");
    const int64_t zoom[] = {0, 0, 0, 0, 0, BIN_BP, grid.bins, grid.columns, blocks};
    for (size_t i = 0; i < GIL_COUNT(zoom); i++) put(&file, zoom[i], 4);
    for (int64_t number = 0; number < blocks; number++) {
        put(&file, number, 4);
        put(&file, (int64_t)starts[number], 8);
        put(&file, (int64_t)(starts[number + 1] - starts[number]), 4);
    }
    memcpy(file.bytes + HIC_FOOTER_AT, &(uint64_t){file.size}, 8);
    put(&file, 0, version < 9 ? 4 : 8);
    put(&file, 1, 4);
    put_text(&file, "1_1");
    put(&file, (int64_t)starts[blocks], 8);
    put(&file, 0, 4);
    free(numbers);
    free(starts);
    return &file;
}

static int32_t serve(void *user, uint64_t offset, uint64_t size, void *bytes)
{
    served_file *file = user;
    EXPECT(offset + size <= file->size);
    memcpy(bytes, file->bytes + offset, size);
    file->served += size;
    file->calls++;
    return file->is_broken;
}

giloop_status open_served(served_file *file, giloop_matrix **matrix)
{
    return giloop_matrix_open_callbacks(test_ctx, "served", serve, file, file->size, test_opts, matrix);
}
