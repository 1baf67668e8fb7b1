#include "inputs/hic_writer.h"

#include <libdeflate.h>
#include <stdio.h>
#include <string.h>

enum { FOOTER_AT = 8, VECTOR_LENGTH = 4, ROWS_BLOCK = 1 };

static void put(FILE *to, int64_t value, size_t size)
{
    fwrite(&value, size, 1, to);
}

static void put_real(FILE *to, double value, size_t size)
{
    const float narrow = (float)value;
    fwrite(size == sizeof narrow ? (const void *)&narrow : &value, size, 1, to);
}

static void put_text(FILE *to, const char *text)
{
    fwrite(text, strlen(text) + 1, 1, to);
}

/* Each pixel is a row of its own. */
blob hic_block(int version, const gil_pixel *pixels, size_t count)
{
    blob block = {0};
    FILE *to = open_memstream(&block.bytes, &block.size);
    const size_t size = version == 6 || version == 9 ? 4 : 2;
    put(to, (int64_t)count, 4);
    if (version > 6) {
        put(to, 0, 8);
        put(to, 0x010101, version == 9 ? 3 : 1); /* Values are floats, and in version 9 positions are wide. */
        put(to, ROWS_BLOCK, 1);
        put(to, (int64_t)count, size);
    }
    for (size_t i = 0; i < count; i++) {
        const gil_pixel *pixel = &pixels[i];
        put(to, version == 6 ? pixel->row : pixel->column, size);
        if (version > 6) put(to, 1, size);
        put(to, version == 6 ? pixel->column : pixel->row, size);
        put_real(to, pixel->value, 4);
    }
    fclose(to);
    return block;
}

static void put_header(FILE *to, int version, int64_t length, uint32_t bin_bp)
{
    const size_t length_size = version < 9 ? 4 : 8;
    put_text(to, "HIC");
    put(to, version, 4);
    put(to, 0, 8);
    put_text(to, "genome");
    for (int i = 0; version == 9 && i < 2; i++) put(to, 0, 8);
    put(to, 1, 4);
    put_text(to, "v9-depth-base");
    put_text(to, "2");
    put(to, 2, 4);
    put_text(to, "All");
    put(to, 1, length_size);
    put_text(to, "chr1");
    put(to, length, length_size);
    put(to, 1, 4);
    put(to, bin_bp, 4);
    put(to, 0, 4);
}

static void put_deflated(FILE *to, const void *bytes, size_t size)
{
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(1);
    const size_t capacity = libdeflate_zlib_compress_bound(deflater, size);
    void *deflated = malloc(capacity);
    fwrite(deflated, libdeflate_zlib_compress(deflater, bytes, size, deflated, capacity), 1, to);
    free(deflated);
    libdeflate_free_compressor(deflater);
}

static void put_vector(FILE *to, int version)
{
    put(to, VECTOR_LENGTH, version < 9 ? 4 : 8);
    for (int i = 1; i <= VECTOR_LENGTH; i++) put_real(to, i, version < 9 ? 8 : 4);
}

static void put_stored_vectors(FILE *to, int version, uint32_t bin_bp, int64_t weights_at)
{
    for (int is_normalised = 0; is_normalised < 2; is_normalised++) {
        put(to, 1, 4);
        if (is_normalised) put_text(to, "KR");
        put_text(to, "BP");
        put(to, bin_bp, 4);
        put_vector(to, version);
        for (int i = 0; i < 2; i++) put(to, 1, 4); /* One factor, for chromosome 1. */
        put_real(to, 2, version < 9 ? 8 : 4);
    }
    put(to, 1, 4);
    put_text(to, "KR");
    put(to, 1, 4);
    put_text(to, "BP");
    put(to, bin_bp, 4);
    put(to, weights_at, 8);
    put(to, 0, version < 9 ? 4 : 8);
}

blob hic_file(int version, int64_t length, uint32_t bin_bp, const void *block, size_t block_size)
{
    blob file = {0};
    FILE *to = open_memstream(&file.bytes, &file.size);
    put_header(to, version, length, bin_bp);
    const int64_t block_at = ftell(to);
    put_deflated(to, block, block_size);
    const int64_t matrix_at = ftell(to);
    for (int i = 0; i < 3; i++) put(to, 1, 4);
    put_text(to, "BP");
    const int64_t zoom[] = {0, 0, 0, 0, 0, bin_bp, INT32_MAX, 1, 1, 0};
    for (size_t i = 0; i < GIL_COUNT(zoom); i++) put(to, zoom[i], 4);
    put(to, block_at, 8);
    put(to, matrix_at - block_at, 4);
    const int64_t weights_at = ftell(to);
    put_vector(to, version);
    const int64_t footer_at = ftell(to);
    put(to, 0, version < 9 ? 4 : 8);
    put(to, 1, 4);
    put_text(to, "1_1");
    put(to, matrix_at, 8);
    put(to, 0, 4);
    put_stored_vectors(to, version, bin_bp, weights_at);
    fclose(to);
    memcpy(file.bytes + FOOTER_AT, &footer_at, sizeof footer_at);
    return file;
}
