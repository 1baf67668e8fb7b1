#include "plot/png.h"

#include "core/memory.h"

#include <arpa/inet.h>
#include <math.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { CHANNELS = 3, TRUE_COLOUR = 2, FILTER_NONE = 0, FILTER_UP = 2, PER_METRE = 1, LEVEL = 2, CHUNK_BYTES = 1 << 16 };
static const double METRES_PER_INCH = 0.0254;

static giloop_status write_chunk(giloop_context *ctx, gil_output *output, const char *type, const void *bytes,
                                 size_t size)
{
    const uint32_t length = htonl((uint32_t)size);
    const uint32_t sum = htonl((uint32_t)crc32(crc32(0, (const Bytef *)type, 4), bytes, (uInt)size));
    GIL_CHECK(gil_output_write(ctx, output, &length, 4));
    GIL_CHECK(gil_output_write(ctx, output, type, 4));
    GIL_CHECK(gil_output_write(ctx, output, bytes, size));
    return gil_output_write(ctx, output, &sum, 4);
}

static giloop_status write_head(giloop_context *ctx, gil_output *output, uint32_t width, uint32_t height, double dpi)
{
    const uint32_t density = htonl((uint32_t)lround(dpi / METRES_PER_INCH));
    const struct {
        uint32_t across, down;
        uint8_t rest[5];
    } header = {htonl(width), htonl(height), {8, TRUE_COLOUR}}, physical = {density, density, {PER_METRE}};
    GIL_CHECK(gil_output_write(ctx, output, "\x89PNG\r\n\x1A\n", 8));
    GIL_CHECK(write_chunk(ctx, output, "IHDR", &header, 13));
    return write_chunk(ctx, output, "pHYs", &physical, 9);
}

/* The repeated rows of an enlarged map become zeros. Others stay as they are: a map has few colours, and their
 * differences many. */
static void filter_row(const gil_colour *pixels, uint32_t width, uint32_t row, uint8_t *line)
{
    const gil_colour *own = pixels + (size_t)row * width;
    const bool repeats = row && memcmp(own, own - width, width * sizeof *own) == 0;
    *line++ = repeats ? FILTER_UP : FILTER_NONE;
    for (size_t x = 0; x < width; x++)
        for (int shift = 16; shift >= 0; shift -= 8) *line++ = repeats ? 0 : (uint8_t)(own[x] >> shift);
}

giloop_status gil_png_write(giloop_context *ctx, const gil_colour *pixels, uint32_t width, uint32_t height, double dpi,
                            gil_output *output)
{
    const uInt line_size = 1 + CHANNELS * width;
    z_stream deflation = {0};
    uint8_t *chunk = NULL;
    giloop_status status;
    if (deflateInit(&deflation, LEVEL) != Z_OK) return gil_fail(ctx, GILOOP_ERR_MEMORY, "out of memory for zlib");
    GIL_TRY(GIL_NEW(ctx, chunk, (size_t)CHUNK_BYTES + line_size));
    GIL_TRY(write_head(ctx, output, width, height, dpi));
    deflation.next_out = chunk;
    deflation.avail_out = CHUNK_BYTES;
    for (uint32_t row = 0; row < height; row++) {
        GIL_TRY(gil_poll(ctx));
        filter_row(pixels, width, row, chunk + CHUNK_BYTES);
        deflation.next_in = chunk + CHUNK_BYTES;
        deflation.avail_in = line_size;
        for (bool is_full = true; is_full;) {
            const bool is_over = deflate(&deflation, row + 1 < height ? Z_NO_FLUSH : Z_FINISH) == Z_STREAM_END;
            is_full = !deflation.avail_out && !is_over;
            if (!is_full && !is_over) break;
            GIL_TRY(write_chunk(ctx, output, "IDAT", chunk, CHUNK_BYTES - deflation.avail_out));
            deflation.next_out = chunk;
            deflation.avail_out = CHUNK_BYTES;
        }
    }
    status = write_chunk(ctx, output, "IEND", "", 0);
done:
    deflateEnd(&deflation);
    free(chunk);
    return status;
}
