/* Random access to the bytes of a file, or of whatever a host's callback reads, and little-endian parsing of them. */
#ifndef GIL_MATRIX_FORMATS_SOURCE_H
#define GIL_MATRIX_FORMATS_SOURCE_H

#include "core/context.h"

#include <giloop/matrix.h>

#include <string.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied from files as they lie");

typedef struct {
    const char *name; /* Borrowed; for messages. */
    uint64_t size;
    giloop_read_fn read; /* NULL for a file. */
    void *user;
    int descriptor;
} gil_source;

giloop_status gil_source_open(giloop_context *ctx, const char *path, gil_source *source);
void gil_source_close(gil_source *source);
/* Fails, as a truncated file, unless all `size` bytes are there. */
giloop_status gil_source_check(giloop_context *ctx, const gil_source *source, uint64_t offset, uint64_t size);
giloop_status gil_source_read(giloop_context *ctx, const gil_source *source, uint64_t offset, uint64_t size,
                              void *bytes);

enum { GIL_CURSOR_BYTES = 1 << 14 };

/* Reads field after field. After a failure `status` keeps it and everything reads as zero, so check it once at the
 * end and in the condition of each loop. Assign to `position` to seek. */
typedef struct {
    giloop_context *ctx;
    const gil_source *source;
    uint64_t position;
    giloop_status status;
    uint64_t buffer_start, buffer_size;
    uint8_t buffer[GIL_CURSOR_BYTES];
} gil_cursor;

/* However many they are, the bytes take at most one read. */
void gil_cursor_bytes(gil_cursor *cursor, void *bytes, size_t size);
/* A signed number of 4 or 8 bytes. */
int64_t gil_cursor_whole(gil_cursor *cursor, size_t size);
double gil_cursor_real(gil_cursor *cursor, size_t size);
/* A number of `size` bytes that counts the items to follow; fails unless there is room for that many. */
uint64_t gil_cursor_count(gil_cursor *cursor, size_t size, size_t least_item_size);
/* A string up to its NUL, cut short to fit `text`, which is returned. */
const char *gil_cursor_text(gil_cursor *cursor, char *text, size_t size);

#endif
