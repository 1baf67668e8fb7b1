/* The container of everything that the library stores: named byte records in one checksummed zstd frame.
 * doc/model-format.md gives the layout. */
#ifndef GIL_IO_ARCHIVE_H
#define GIL_IO_ARCHIVE_H

#include "core/context.h"

#define GIL_MAX_ARCHIVE_BYTES ((size_t)GIL_MIN((uint64_t)1 << 32, (uint64_t)PTRDIFF_MAX))

/* Start from zeros to write one. Free it even when reading fails. */
typedef struct {
    uint8_t *bytes;
    size_t size, capacity;
    const char *source; /* Borrowed; for messages. */
    uint32_t version;   /* Of the kind's own layout, as read. */
} gil_archive;

void gil_archive_free(gil_archive *archive);

giloop_status gil_archive_add(giloop_context *ctx, gil_archive *archive, const char *name, const void *bytes,
                              size_t size);
/* `kind` is a word of at most 12 letters, such as "model". */
giloop_status gil_archive_save(giloop_context *ctx, const gil_archive *archive, const char *kind, uint32_t version,
                               const char *path);

/* Whether `path` is a file that begins as an archive does. A pipe is not, and loses nothing to the look. */
bool gil_is_archive(const char *path);
/* These refuse another kind, and a version above `newest`. */
giloop_status gil_archive_load(giloop_context *ctx, const char *path, const char *kind, uint32_t newest,
                               gil_archive *archive);
giloop_status gil_archive_parse(giloop_context *ctx, const void *bytes, size_t size, const char *source,
                                const char *kind, uint32_t newest, gil_archive *archive);

/* A record's bytes, aligned to 8 and followed by a NUL; NULL if there is none of that name. */
const void *gil_archive_find(const gil_archive *archive, const char *name, size_t *size);
/* Copies a record that must exist and have exactly `size` bytes. */
giloop_status gil_archive_read(giloop_context *ctx, const gil_archive *archive, const char *name, void *bytes,
                               size_t size);

#endif
