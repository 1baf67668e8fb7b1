/* libBigWig's global state serves only URLs, which never reach it: paths are absolute, and bwInit() is not called. */
#include "genome/bigwig.h"

#include "config.h"
#include "core/memory.h"
#include "io/output.h"

#if GIL_HAVE_BIGWIG
/* Its header would otherwise need curl's. Only the members of URL_t differ, and this file does not use them. */
#define NOCURL
#include <bigWig.h>
#include <bwCommon.h>

#include <limits.h>
#include <unistd.h>

enum { BLOCKS_AT_ONCE = 64, ZOOM_LEVELS = 10, POLL_ROWS = 1 << 12 };

giloop_status gil_bigwig_open(giloop_context *ctx, const char *path, giloop_signal *signal)
{
    char absolute[PATH_MAX];
    GIL_CHECK(gil_bigwig_check(ctx, path, &signal->chroms));
    if (!realpath(path, absolute)) return gil_fail_errno(ctx, "open", path);
    return GIL_COPY_TEXT(ctx, signal->bigwig_path, absolute);
}

static giloop_status add_range(giloop_context *ctx, bigWigFile_t *file, const char *path, const char *chrom,
                               const gil_signal_bins *bins)
{
    const gil_bigwig_range range = {bwGetTid(file, chrom), (uint32_t)bins->start,
                                    (uint32_t)GIL_MIN(bins->end, UINT32_MAX)};
    GIL_CHECK(gil_bigwig_check_blocks(ctx, path, range));
    bwOverlapIterator_t *batch = bwOverlappingIntervalsIterator(file, chrom, range.start, range.end, BLOCKS_AT_ONCE);
    const bool has_begun = batch && batch->data;
    giloop_status status = GILOOP_OK;
    for (; batch && batch->data && status == GILOOP_OK; batch = bwIteratorNext(batch)) {
        const bwOverlappingIntervals_t *rows = batch->intervals;
        for (uint32_t i = 0; i < rows->l; i++)
            gil_signal_bins_add(bins, (gil_signal_row){0, rows->value[i], rows->start[i], rows->end[i]});
        status = gil_poll(ctx);
    }
    if (status == GILOOP_OK && (!has_begun || !batch))
        status = gil_fail(ctx, GILOOP_ERR_FORMAT, "the bigWig %s is damaged on %s", path, chrom);
    if (batch) bwIteratorDestroy(batch);
    return status;
}

/* Each call opens the file for itself, so that threads may share a signal. */
giloop_status gil_bigwig_add_to_bins(giloop_context *ctx, const char *path, const char *chrom,
                                     const gil_signal_bins *bins)
{
    if (bins->start >= UINT32_MAX) return GILOOP_OK;
    if (access(path, R_OK) != 0) return gil_fail_errno(ctx, "open", path);
    bigWigFile_t *file = bwOpen(path, NULL, "r");
    if (!file) return gil_fail(ctx, GILOOP_ERR_FORMAT, "the bigWig %s is damaged", path);
    const giloop_status status = add_range(ctx, file, path, chrom, bins);
    bwClose(file);
    return status;
}

static giloop_status write_header(giloop_context *ctx, const gil_chroms *chroms, bigWigFile_t *file, bool *is_written)
{
    const char **names = NULL;
    uint32_t *lengths = NULL;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, names, chroms->count));
    GIL_TRY(GIL_NEW(ctx, lengths, chroms->count));
    for (uint32_t i = 0; i < chroms->count; i++) {
        names[i] = chroms->items[i].name;
        lengths[i] = (uint32_t)chroms->items[i].length;
    }
    file->cl = bwCreateChromList(names, lengths, chroms->count);
    *is_written = file->cl && !bwCreateHdr(file, ZOOM_LEVELS) && !bwWriteHdr(file);
done:
    free(lengths);
    free(names);
    return status;
}

static giloop_status write_file(giloop_context *ctx, const giloop_signal *signal, const gil_output *output)
{
    bigWigFile_t *file = bwOpen(output->temporary_path, NULL, "w");
    if (!file) return gil_fail_errno(ctx, "write", output->path);
    bool is_written = false;
    giloop_status status = write_header(ctx, &signal->chroms, file, &is_written);
    for (size_t i = 0; is_written && status == GILOOP_OK && i < signal->count; i++) {
        const gil_signal_row *row = &signal->rows[i];
        const char *name = signal->chroms.items[row->chrom].name;
        const uint32_t start = (uint32_t)row->start, end = (uint32_t)row->end;
        is_written = i && row[-1].chrom == row->chrom ? !bwAppendIntervals(file, &start, &end, &row->value, 1)
                                                      : !bwAddIntervals(file, &name, &start, &end, &row->value, 1);
        if (i % POLL_ROWS == 0) status = gil_poll(ctx);
    }
    /* bwClose() would finish the file itself, but only print a failure. */
    is_written = is_written && !bwFinalize(file);
    file->isWrite = 0;
    bwClose(file);
    return is_written || status != GILOOP_OK ? status : gil_fail_errno(ctx, "write", output->path);
}

/* libBigWig does not see a failure of its last write, which is the magic number again. */
static giloop_status require_ending(giloop_context *ctx, const gil_output *output)
{
    uint32_t magic = 0;
    FILE *file = fopen(output->temporary_path, "re");
    const bool is_whole = file && fseek(file, -(long)sizeof magic, SEEK_END) == 0 &&
                          fread(&magic, sizeof magic, 1, file) == 1 && magic == BIGWIG_MAGIC;
    if (file) fclose(file);
    return is_whole ? GILOOP_OK
                    : gil_fail(ctx, GILOOP_ERR_IO, "cannot write all of %s; is the disk full?", output->path);
}

giloop_status gil_bigwig_write(giloop_context *ctx, const giloop_signal *signal, const char *path)
{
    if (!signal->count)
        return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the track for %s has no values, and a bigWig needs some", path);
    for (uint32_t i = 0; i < signal->chroms.count; i++)
        if (signal->chroms.items[i].length > INT32_MAX)
            return gil_fail(ctx, GILOOP_ERR_LIMIT, "%s is longer than the limit of 2^31 bp for bigWig; write bedGraph",
                            signal->chroms.items[i].name);
    gil_output output;
    giloop_status status;
    GIL_TRY(gil_output_open(ctx, path, &output));
    if (!output.temporary_path)
        GIL_TRY(gil_fail(ctx, GILOOP_ERR_IO, "a bigWig must be a regular file, and %s is not", path));
    GIL_TRY(write_file(ctx, signal, &output));
    status = require_ending(ctx, &output);
done:
    return gil_output_finish(ctx, &output, status);
}
#else
static giloop_status refuse(giloop_context *ctx, const char *path)
{
    return gil_fail(ctx, GILOOP_ERR_UNSUPPORTED, "%s is bigWig, and this build has no libBigWig; use bedGraph", path);
}

giloop_status gil_bigwig_open(giloop_context *ctx, const char *path, giloop_signal *)
{
    return refuse(ctx, path);
}

giloop_status gil_bigwig_add_to_bins(giloop_context *ctx, const char *path, const char *, const gil_signal_bins *)
{
    return refuse(ctx, path);
}

giloop_status gil_bigwig_write(giloop_context *ctx, const giloop_signal *, const char *path)
{
    return refuse(ctx, path);
}
#endif
