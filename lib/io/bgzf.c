#include "io/bgzf.h"

#include "core/memory.h"
#include "core/workers.h"

#include <libdeflate.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HEADER_BYTES = 18, TRAILER_BYTES = 8, BLOCK_BYTES = 1 << 16, BLOCKS = GIL_BGZF_BATCH_BYTES / BLOCK_BYTES };
enum { READ_BYTES = GIL_BGZF_BATCH_BYTES / 4 };

typedef struct {
    uint8_t *stored;
    char *plain;
    size_t count, stored_starts[BLOCKS + 1], plain_starts[BLOCKS + 1];
    bool is_sound[BLOCKS];
} batch;

static size_t little_endian(const uint8_t *bytes, size_t count)
{
    size_t number = 0;
    while (count--) number = number << 8 | bytes[count];
    return number;
}

/* Between the two parts lie a time and two bytes that mean nothing here. */
static bool is_header(const uint8_t *bytes)
{
    return memcmp(bytes, "\x1f\x8b\x08\x04", 4) == 0 && memcmp(bytes + 10, "\x06\0BC\x02\0", 6) == 0;
}

static void find_blocks(batch *self, size_t stored_size)
{
    for (size_t start = 0; self->count < BLOCKS; self->count++) {
        const size_t size = little_endian(self->stored + start + HEADER_BYTES - 2, 2) + 1;
        start += size;
        if (size < HEADER_BYTES + TRAILER_BYTES || start + HEADER_BYTES > stored_size) return;
        const size_t plain_size = little_endian(self->stored + start - 4, 4);
        if (plain_size > BLOCK_BYTES || !is_header(self->stored + start)) return;
        self->stored_starts[self->count + 1] = start;
        self->plain_starts[self->count + 1] = self->plain_starts[self->count] + plain_size;
    }
}

static giloop_status inflate_block(giloop_context *ctx, void *job, uint64_t index)
{
    batch *self = job;
    const size_t *stored = self->stored_starts + index, *plain = self->plain_starts + index;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater) return gil_fail(ctx, GILOOP_ERR_MEMORY, "out of memory while inflating a file");
    size_t used = 0;
    const enum libdeflate_result result =
        libdeflate_gzip_decompress_ex(inflater, self->stored + stored[0], stored[1] - stored[0], self->plain + plain[0],
                                      plain[1] - plain[0], &used, NULL);
    self->is_sound[index] = result == LIBDEFLATE_SUCCESS && used == stored[1] - stored[0];
    libdeflate_free_decompressor(inflater);
    return GILOOP_OK;
}

giloop_status gil_bgzf_inflate(giloop_context *ctx, int descriptor, char *bytes, size_t *size)
{
    uint8_t header[HEADER_BYTES];
    const off_t position = lseek(descriptor, 0, SEEK_CUR);
    *size = 0;
    if (pread(descriptor, header, sizeof header, position) != HEADER_BYTES || !is_header(header)) return GILOOP_OK;
    batch self = {.plain = bytes};
    GIL_CHECK(GIL_NEW_ALIGNED(ctx, self.stored, READ_BYTES));
    const ssize_t got = pread(descriptor, self.stored, READ_BYTES, position);
    if (got >= HEADER_BYTES) find_blocks(&self, (size_t)got);
    const giloop_status status = gil_parallel(ctx, self.count, inflate_block, &self);
    size_t sound = 0;
    while (sound < self.count && self.is_sound[sound]) sound++;
    if (lseek(descriptor, position + (off_t)self.stored_starts[sound], SEEK_SET) >= 0) *size = self.plain_starts[sound];
    free(self.stored);
    return status;
}

static bool ends_with_full_block(const uint8_t *tail, size_t size)
{
    for (size_t start = 0; start + HEADER_BYTES + TRAILER_BYTES <= size; start++)
        if (is_header(tail + start) && start + little_endian(tail + start + HEADER_BYTES - 2, 2) + 1 == size)
            return little_endian(tail + size - 4, 4) > 0;
    return false;
}

giloop_status gil_bgzf_require_end(giloop_context *ctx, int descriptor, const char *path)
{
    uint8_t header[HEADER_BYTES], *tail;
    struct stat file;
    if (pread(descriptor, header, sizeof header, 0) != HEADER_BYTES || !is_header(header) || fstat(descriptor, &file))
        return GILOOP_OK;
    GIL_CHECK(GIL_NEW_ALIGNED(ctx, tail, BLOCK_BYTES));
    const ssize_t got = pread(descriptor, tail, BLOCK_BYTES, GIL_MAX(file.st_size - BLOCK_BYTES, 0));
    const bool is_cut = got > 0 && ends_with_full_block(tail, (size_t)got);
    free(tail);
    return is_cut ? gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is truncated: bgzip's end-of-file block is missing", path)
                  : GILOOP_OK;
}
