#include "io/output.h"

#include "core/memory.h"
#include "io/file_kind.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAME_ATTEMPTS = 1000, SUFFIX_SIZE = 48, WRITE_BACK_BYTES = 1 << 23 };

/* Not mkstemp(): its files ignore the umask, which a library cannot read without changing it. */
static giloop_status open_temporary(giloop_context *ctx, gil_output *output, int *descriptor)
{
    const size_t size = strlen(output->path) + SUFFIX_SIZE;
    char *name;
    GIL_CHECK(GIL_NEW(ctx, name, size));
    for (int attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
        snprintf(name, size, "%s.%ld-%d.partial", output->path, (long)getpid(), attempt);
        *descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (*descriptor >= 0) {
            output->temporary_path = name;
            return GILOOP_OK;
        }
        if (errno != EEXIST) break;
    }
    const giloop_status status = gil_fail_errno(ctx, "create", output->path);
    free(name);
    return status;
}

giloop_status gil_output_open(giloop_context *ctx, const char *path, gil_output *output)
{
    *output = (gil_output){0};
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    /* A stream that the shell sent to a file is that file's owner's to keep: append, never replace. */
    const bool is_stream = strncmp(path, "/dev/std", 8) == 0 || strncmp(path, "/dev/fd/", 8) == 0;
    const bool in_place = exists && (is_stream || !S_ISREG(old.st_mode));
    /* Renaming would ignore the mode. */
    if (exists && !in_place && !(old.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)))
        return gil_fail(ctx, GILOOP_ERR_IO, "%s is write-protected; remove it, or choose another name", path);
    char target[PATH_MAX]; /* Replace what a link points at, and keep the link. */
    GIL_CHECK(GIL_COPY_TEXT(ctx, output->path, !in_place && realpath(path, target) ? target : path));

    int descriptor = -1;
    if (in_place) {
        descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    } else {
        GIL_CHECK(open_temporary(ctx, output, &descriptor));
        if (exists) (void)fchmod(descriptor, old.st_mode & 0777);
    }
    if (descriptor < 0) return gil_fail_errno(ctx, "write", path);
    output->file = fdopen(descriptor, "w");
    if (output->file) return GILOOP_OK;
    const giloop_status status = gil_fail_errno(ctx, "write", path);
    close(descriptor);
    return status;
}

/* The disk works while the rest is made, which leaves little for the last fsync(), where no cancel can be heard. */
static void write_back(gil_output *output, size_t added)
{
    if ((output->unsynced += added) < WRITE_BACK_BYTES) return;
    output->unsynced = 0;
#ifdef __linux__
    (void)sync_file_range(fileno(output->file), 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
}

giloop_status gil_output_write(giloop_context *ctx, gil_output *output, const void *bytes, size_t size)
{
    write_back(output, size);
    return fwrite(bytes, 1, size, output->file) == size ? GILOOP_OK : gil_fail_errno(ctx, "write", output->path);
}

giloop_status gil_output_print(giloop_context *ctx, gil_output *output, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const locale_t hosts = uselocale(ctx->c_locale);
    const int written = vfprintf(output->file, format, args);
    uselocale(hosts);
    va_end(args);
    if (written < 0) return gil_fail_errno(ctx, "write", output->path);
    write_back(output, (size_t)written);
    return GILOOP_OK;
}

static giloop_status require_same_kind(giloop_context *ctx, const gil_output *output)
{
    const char *old = gil_valuable_kind(output->path), *own = old ? gil_valuable_kind(output->temporary_path) : NULL;
    if (!old || (own && strcmp(own, old) == 0)) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_IO,
                    "%s holds %s, and is not replaced by another kind of file; remove it, or choose another name",
                    output->path, old);
}

giloop_status gil_output_finish(giloop_context *ctx, gil_output *output, giloop_status status)
{
    if (output->file) {
        if (status == GILOOP_OK && (fflush(output->file) || (output->temporary_path && fsync(fileno(output->file)))))
            status = gil_fail_errno(ctx, "write", output->path);
        if (fclose(output->file) && status == GILOOP_OK) status = gil_fail_errno(ctx, "write", output->path);
    }
    if (output->temporary_path) {
        if (status == GILOOP_OK) status = require_same_kind(ctx, output);
        if (status == GILOOP_OK && rename(output->temporary_path, output->path))
            status = gil_fail_errno(ctx, "replace", output->path);
        if (status != GILOOP_OK) unlink(output->temporary_path);
    }
    free(output->path);
    free(output->temporary_path);
    *output = (gil_output){0};
    return status;
}
