/* BGZF is gzip in small blocks that state their sizes, so the workers can inflate many at once. */
#ifndef GIL_IO_BGZF_H
#define GIL_IO_BGZF_H

#include "core/context.h"

enum { GIL_BGZF_BATCH_BYTES = 1 << 21 };

/* Inflates up to GIL_BGZF_BATCH_BYTES from the file's position on, and moves that to the start of a later block. Where
 * `size` is 0, zlib must read the rest: a pipe, another kind of file, damage, and always the last block. */
giloop_status gil_bgzf_inflate(giloop_context *ctx, int descriptor, char *bytes, size_t *size);

/* A whole file ends with an empty block. Fails if this one ends with a full one, which zlib would take for the end. */
giloop_status gil_bgzf_require_end(giloop_context *ctx, int descriptor, const char *path);

#endif
