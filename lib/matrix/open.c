/* Maps to and from files. Formats are told apart by their content. */
#include "matrix/formats/formats.h"

#include "config.h"

#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { MAGIC_BYTES = 8 };

#if !GIL_HAVE_HDF5
static giloop_status fail_without_hdf5(giloop_context *ctx, const char *path)
{
    return gil_fail(ctx, GILOOP_ERR_UNSUPPORTED, "%s is a cooler file, and this build has no HDF5", path);
}

giloop_status gil_cooler_open(giloop_context *ctx, const char *path, const char *, const gil_settings *,
                              giloop_matrix *)
{
    return fail_without_hdf5(ctx, path);
}

giloop_status gil_cooler_write(giloop_context *ctx, const giloop_matrix *, uint32_t, const char *path)
{
    return fail_without_hdf5(ctx, path);
}
#endif

static giloop_status open_file(giloop_context *ctx, const char *path, const char *group, const gil_settings *settings,
                               giloop_matrix *matrix)
{
    struct stat file;
    if (stat(path, &file) != 0) return gil_fail_errno(ctx, "open", path);
    if (!S_ISREG(file.st_mode))
        return gil_text_map_open(ctx, path, settings, matrix); /* A pipe can be read only once. */

    gil_source source;
    GIL_CHECK(gil_source_open(ctx, path, &source));
    source.name = matrix->name;
    char magic[MAGIC_BYTES] = {0};
    const giloop_status status = gil_source_read(ctx, &source, 0, GIL_MIN(source.size, sizeof magic), magic);
    if (status == GILOOP_OK && !*group && memcmp(magic, "HIC", 4) == 0) return gil_hic_open(ctx, source, matrix);
    gil_source_close(&source);
    GIL_CHECK(status);
    if (memcmp(magic, "\x89HDF\r\n\x1a\n", MAGIC_BYTES) == 0)
        return gil_cooler_open(ctx, path, group, settings, matrix);
    if (*group) return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is no cooler file, so it has no group %s", path, group);
    return gil_text_map_open(ctx, path, settings, matrix);
}

giloop_status gil_matrix_open(giloop_context *ctx, const char *path, const gil_settings *settings, giloop_matrix **out)
{
    giloop_matrix *matrix = NULL;
    char *file = NULL;
    struct stat ignored;
    const char *separator = stat(path, &ignored) == 0 ? NULL : strstr(path, "::");
    giloop_status status;
    GIL_TRY(gil_matrix_new(ctx, path, &matrix));
    GIL_TRY(GIL_COPY_TEXT(ctx, file, path));
    if (separator) file[separator - path] = '\0';
    status = open_file(ctx, file, separator ? separator + 2 : "", settings, matrix);
done:
    free(file);
    return gil_matrix_finish(ctx, matrix, settings, status, out);
}

giloop_status giloop_matrix_open(giloop_context *ctx, const char *path, const giloop_options *opts, giloop_matrix **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, path, out);
    return gil_matrix_open(ctx, path, GIL_SETTINGS(opts), out);
}

giloop_status giloop_matrix_open_callbacks(giloop_context *ctx, const char *name, giloop_read_fn read, void *user,
                                           uint64_t size, const giloop_options *opts, giloop_matrix **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, name, read, out);
    giloop_matrix *matrix = NULL;
    giloop_status status = gil_matrix_new(ctx, name, &matrix);
    if (status == GILOOP_OK)
        status =
            gil_hic_open(ctx, (gil_source){.name = matrix->name, .size = size, .read = read, .user = user}, matrix);
    return gil_matrix_finish(ctx, matrix, GIL_SETTINGS(opts), status, out);
}

giloop_status giloop_matrix_write_cooler(giloop_context *ctx, const giloop_matrix *matrix, uint32_t bin_bp,
                                         const char *path)
{
    GIL_ENTER(ctx, matrix, path);
    /* Other tools go by the ending. */
    const char *ending = strrchr(path, '.');
    if (ending && (strcasecmp(ending, ".hic") == 0 || strcasecmp(ending, ".mcool") == 0))
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "cannot write %s: maps are written as .cool, not as %s", path,
                        ending);
    return gil_cooler_write(ctx, matrix, bin_bp, path);
}
