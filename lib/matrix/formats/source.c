#include "matrix/formats/source.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

giloop_status gil_source_open(giloop_context *ctx, const char *path, gil_source *source)
{
    *source = (gil_source){.name = path, .descriptor = open(path, O_RDONLY | O_CLOEXEC)};
    struct stat file;
    if (source->descriptor < 0 || fstat(source->descriptor, &file) != 0) {
        const giloop_status status = gil_fail_errno(ctx, "open", path);
        gil_source_close(source);
        return status;
    }
    source->size = (uint64_t)file.st_size;
    return GILOOP_OK;
}

void gil_source_close(gil_source *source)
{
    if (!source->read && source->descriptor >= 0) close(source->descriptor);
    source->descriptor = -1;
}

static giloop_status fail_truncated(giloop_context *ctx, const gil_source *source)
{
    return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is truncated or damaged: it refers to data past its end", source->name);
}

giloop_status gil_source_check(giloop_context *ctx, const gil_source *source, uint64_t offset, uint64_t size)
{
    return offset <= source->size && size <= source->size - offset ? GILOOP_OK : fail_truncated(ctx, source);
}

giloop_status gil_source_read(giloop_context *ctx, const gil_source *source, uint64_t offset, uint64_t size,
                              void *bytes)
{
    GIL_CHECK(gil_source_check(ctx, source, offset, size));
    const int32_t code = source->read && size ? source->read(source->user, offset, size, bytes) : 0;
    if (code != 0)
        return gil_fail(ctx, GILOOP_ERR_IO, "cannot read %s: the callback failed with %" PRId32 " at byte %" PRIu64,
                        source->name, code, offset);
    for (uint64_t done = 0; !source->read && done < size;) {
        const ssize_t got = pread(source->descriptor, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (got < 0 && errno != EINTR) return gil_fail_errno(ctx, "read", source->name);
        if (got == 0) return fail_truncated(ctx, source);
        if (got > 0) done += (uint64_t)got;
    }
    return gil_poll(ctx);
}

void gil_cursor_bytes(gil_cursor *cursor, void *bytes, size_t size)
{
    if (cursor->status == GILOOP_OK)
        cursor->status = gil_source_check(cursor->ctx, cursor->source, cursor->position, size);
    if (cursor->status != GILOOP_OK) return;
    if (size > sizeof cursor->buffer) {
        cursor->status = gil_source_read(cursor->ctx, cursor->source, cursor->position, size, bytes);
        cursor->position += size;
        return;
    }
    if (cursor->position < cursor->buffer_start ||
        cursor->position + size > cursor->buffer_start + cursor->buffer_size) {
        cursor->buffer_start = cursor->position;
        cursor->buffer_size = GIL_MIN(cursor->source->size - cursor->position, sizeof cursor->buffer);
        cursor->status =
            gil_source_read(cursor->ctx, cursor->source, cursor->position, cursor->buffer_size, cursor->buffer);
        if (cursor->status != GILOOP_OK) return;
    }
    memcpy(bytes, cursor->buffer + (cursor->position - cursor->buffer_start), size);
    cursor->position += size;
}

int64_t gil_cursor_whole(gil_cursor *cursor, size_t size)
{
    int32_t narrow = 0;
    int64_t wide = 0;
    gil_cursor_bytes(cursor, size == sizeof wide ? (void *)&wide : &narrow, size);
    return size == sizeof wide ? wide : narrow;
}

double gil_cursor_real(gil_cursor *cursor, size_t size)
{
    float narrow = 0;
    double wide = 0;
    gil_cursor_bytes(cursor, size == sizeof wide ? (void *)&wide : &narrow, size);
    return size == sizeof wide ? wide : narrow;
}

uint64_t gil_cursor_count(gil_cursor *cursor, size_t size, size_t least_item_size)
{
    const uint64_t count = (uint64_t)gil_cursor_whole(cursor, size);
    if (cursor->status == GILOOP_OK && count > (cursor->source->size - cursor->position) / least_item_size)
        cursor->status = fail_truncated(cursor->ctx, cursor->source);
    return cursor->status == GILOOP_OK ? count : 0;
}

const char *gil_cursor_text(gil_cursor *cursor, char *text, size_t size)
{
    size_t length = 0;
    for (;;) {
        char letter = '\0';
        gil_cursor_bytes(cursor, &letter, 1);
        if (!letter) break;
        if (length + 1 < size) text[length++] = letter;
    }
    text[length] = '\0';
    return text;
}
