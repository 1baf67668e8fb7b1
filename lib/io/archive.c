#include "io/archive.h"

#include "core/memory.h"
#include "io/output.h"

#include <string.h>
#include <sys/stat.h>
#include <zstd.h>
#include <zstd_errors.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "records are stored as they lie in memory");

[[gnu::nonstring]] static const char MAGIC[8] = "GILOOP\r\n";
enum { CHUNK_BYTES = 1 << 20, FREE_INFLATION = 1 << 27 };

typedef struct {
    char magic[8];
    char kind[12];
    uint32_t version;
} file_header;

typedef struct {
    uint64_t name_size, size;
} record_header;

/* Room for `size` bytes, a NUL, and padding to a multiple of 8. */
static size_t padded(size_t size)
{
    return (size + 8) / 8 * 8;
}

void gil_archive_free(gil_archive *archive)
{
    free(archive->bytes);
    *archive = (gil_archive){0};
}

giloop_status gil_archive_add(giloop_context *ctx, gil_archive *archive, const char *name, const void *bytes,
                              size_t size)
{
    const record_header header = {strlen(name), size};
    const size_t length = sizeof header + padded(header.name_size) + padded(size);
    if (length > GIL_MAX_ARCHIVE_BYTES - archive->size)
        return gil_fail(ctx, GILOOP_ERR_LIMIT, "the file would hold more than the limit of 4 GiB");
    GIL_CHECK(GIL_RESERVE(ctx, archive->bytes, archive->capacity, archive->size + length));
    uint8_t *record = memset(archive->bytes + archive->size, 0, length);
    memcpy(record, &header, sizeof header);
    memcpy(record + sizeof header, name, header.name_size + 1);
    if (size) memcpy(record + sizeof header + padded(header.name_size), bytes, size);
    archive->size += length;
    return GILOOP_OK;
}

/* Also on saving, so that every file that is written can be read. */
static giloop_status check_inflation(giloop_context *ctx, const char *name, size_t size, size_t stored)
{
    if (size <= FREE_INFLATION || size / GIL_MAX_INFLATION <= stored) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_LIMIT, "%s inflates more than the limit of %d times", name, GIL_MAX_INFLATION);
}

static giloop_status compress_to(giloop_context *ctx, const gil_archive *archive, gil_output *output)
{
    giloop_status status = GILOOP_OK;
    ZSTD_CCtx *zstd = ZSTD_createCCtx();
    ZSTD_outBuffer chunk = {gil_calloc(ctx, CHUNK_BYTES, 1), CHUNK_BYTES, 0};
    size_t left = 1, stored = 0;
    if (zstd && chunk.dst) {
        ZSTD_CCtx_setParameter(zstd, ZSTD_c_checksumFlag, 1);
        ZSTD_inBuffer input = {archive->bytes, archive->size, 0};
        while (left != 0 && !ZSTD_isError(left)) {
            chunk.pos = 0;
            left = ZSTD_compressStream2(zstd, &chunk, &input, ZSTD_e_end);
            GIL_TRY(gil_output_write(ctx, output, chunk.dst, chunk.pos));
            stored += chunk.pos;
            GIL_TRY(gil_poll(ctx));
        }
    }
    if (left != 0) GIL_TRY(gil_fail(ctx, GILOOP_ERR_MEMORY, "out of memory while compressing %s", output->path));
    status = check_inflation(ctx, output->path, archive->size, stored);
done:
    free(chunk.dst);
    ZSTD_freeCCtx(zstd);
    return status;
}

giloop_status gil_archive_save(giloop_context *ctx, const gil_archive *archive, const char *kind, uint32_t version,
                               const char *path)
{
    file_header header = {.version = version};
    memcpy(header.magic, MAGIC, sizeof MAGIC);
    memcpy(header.kind, kind, strnlen(kind, sizeof header.kind));
    gil_output output;
    giloop_status status = gil_output_open(ctx, path, &output);
    if (status == GILOOP_OK) status = gil_output_write(ctx, &output, &header, sizeof header);
    if (status == GILOOP_OK) status = compress_to(ctx, archive, &output);
    return gil_output_finish(ctx, &output, status);
}

/* The length of the record at `offset`, or 0 if it is not sound. */
static size_t record_length(const gil_archive *archive, size_t offset, record_header *header)
{
    const size_t left = archive->size - offset;
    if (left < sizeof *header) return 0;
    memcpy(header, archive->bytes + offset, sizeof *header);
    if (header->name_size > left || header->size > left) return 0;
    const size_t start = sizeof *header + padded(header->name_size), length = start + padded(header->size);
    if (length > left) return 0;
    const uint8_t *record = archive->bytes + offset;
    return record[sizeof *header + header->name_size] == 0 && record[start + header->size] == 0 ? length : 0;
}

static giloop_status check_header(giloop_context *ctx, const void *bytes, size_t size, const char *kind,
                                  uint32_t newest, gil_archive *archive)
{
    file_header header;
    if (size < sizeof header || memcmp(bytes, MAGIC, sizeof MAGIC) != 0)
        return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is not a libgiloop %s file", archive->source, kind);
    memcpy(&header, bytes, sizeof header);
    if (strncmp(header.kind, kind, sizeof header.kind) != 0)
        return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is a %.12s file, not a %s file", archive->source, header.kind,
                        kind);
    if (header.version < 1 || header.version > newest)
        return gil_fail(ctx, GILOOP_ERR_FORMAT,
                        "%s has format version %" PRIu32 ", and this libgiloop reads 1 to %" PRIu32 "; upgrade it",
                        archive->source, header.version, newest);
    archive->version = header.version;
    return GILOOP_OK;
}

/* The buffer grows with what really comes out, never with what the frame claims. */
static giloop_status decompress(giloop_context *ctx, ZSTD_inBuffer input, gil_archive *archive)
{
    giloop_status status = GILOOP_OK;
    ZSTD_DCtx *zstd = ZSTD_createDCtx();
    if (!zstd) return gil_fail(ctx, GILOOP_ERR_MEMORY, "out of memory while reading %s", archive->source);
    for (size_t left = 1; left != 0;) {
        if (archive->size > GIL_MAX_ARCHIVE_BYTES)
            GIL_TRY(gil_fail(ctx, GILOOP_ERR_LIMIT, "%s holds more than the limit of 4 GiB", archive->source));
        GIL_TRY(check_inflation(ctx, archive->source, archive->size, input.size));
        GIL_TRY(GIL_RESERVE(ctx, archive->bytes, archive->capacity, archive->size + CHUNK_BYTES));
        ZSTD_outBuffer chunk = {archive->bytes + archive->size, CHUNK_BYTES, 0};
        left = ZSTD_decompressStream(zstd, &chunk, &input);
        archive->size += chunk.pos;
        if (ZSTD_getErrorCode(left) == ZSTD_error_memory_allocation)
            GIL_TRY(gil_fail(ctx, GILOOP_ERR_MEMORY, "out of memory while reading %s", archive->source));
        if (ZSTD_isError(left))
            GIL_TRY(gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is damaged: %s", archive->source, ZSTD_getErrorName(left)));
        if (left != 0 && input.pos == input.size && chunk.pos < chunk.size)
            GIL_TRY(gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is truncated", archive->source));
        GIL_TRY(gil_poll(ctx));
    }
done:
    ZSTD_freeDCtx(zstd);
    return status;
}

giloop_status gil_archive_parse(giloop_context *ctx, const void *bytes, size_t size, const char *source,
                                const char *kind, uint32_t newest, gil_archive *archive)
{
    *archive = (gil_archive){.source = source};
    GIL_CHECK(check_header(ctx, bytes, size, kind, newest, archive));
    GIL_CHECK(decompress(ctx, (ZSTD_inBuffer){bytes, size, sizeof(file_header)}, archive));
    for (size_t offset = 0; offset < archive->size;) {
        record_header header;
        const size_t length = record_length(archive, offset, &header);
        if (!length) return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is damaged: a record overruns it", source);
        offset += length;
    }
    return GILOOP_OK;
}

bool gil_is_archive(const char *path)
{
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file) return false;
    char first[sizeof MAGIC];
    const bool matches = fread(first, sizeof first, 1, file) == 1 && memcmp(first, MAGIC, sizeof MAGIC) == 0;
    fclose(file);
    return matches;
}

giloop_status gil_archive_load(giloop_context *ctx, const char *path, const char *kind, uint32_t newest,
                               gil_archive *archive)
{
    *archive = (gil_archive){.source = path};
    FILE *file = fopen(path, "rbe");
    if (!file) return gil_fail_errno(ctx, "open", path);
    giloop_status status = GILOOP_OK;
    uint8_t *bytes = NULL;
    size_t size = 0, capacity = 0;
    do {
        GIL_TRY(GIL_RESERVE(ctx, bytes, capacity, size + CHUNK_BYTES));
        size += fread(bytes + size, 1, CHUNK_BYTES, file);
        if (ferror(file)) GIL_TRY(gil_fail_errno(ctx, "read", path));
        GIL_TRY(check_header(ctx, bytes, size, kind, newest, archive)); /* Before reading a whole wrong file. */
    } while (!feof(file) && size <= GIL_MAX_ARCHIVE_BYTES);
    status = gil_archive_parse(ctx, bytes, size, path, kind, newest, archive);
done:
    free(bytes);
    fclose(file);
    return status;
}

const void *gil_archive_find(const gil_archive *archive, const char *name, size_t *size)
{
    record_header header;
    for (size_t offset = 0, length; (length = record_length(archive, offset, &header)) != 0; offset += length) {
        const char *record_name = (const char *)archive->bytes + offset + sizeof header;
        if (strcmp(record_name, name) == 0) {
            *size = header.size;
            return record_name + padded(header.name_size);
        }
    }
    *size = 0;
    return NULL;
}

giloop_status gil_archive_read(giloop_context *ctx, const gil_archive *archive, const char *name, void *bytes,
                               size_t size)
{
    size_t stored_size;
    const void *stored = gil_archive_find(archive, name, &stored_size);
    if (!stored || stored_size != size)
        return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is damaged: it has no record \"%s\" of %zu bytes", archive->source,
                        name, size);
    memcpy(bytes, stored, size);
    return GILOOP_OK;
}
