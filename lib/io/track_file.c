/* The plain text goes to a temporary file, and is packed from there. htslib only compresses blocks in memory and saves
 * the index, to an absolute path, which it cannot take for a URL. Rows are checked first, since it logs its errors. */
#include "io/track_file.h"

#include "config.h"
#include "core/memory.h"
#include "io/text.h"

#include <string.h>
#include <strings.h>

bool gil_path_is_gzip(const char *path)
{
    const char *suffix = strrchr(path, '.');
    return suffix && strcasecmp(suffix, ".gz") == 0;
}

#if GIL_HAVE_HTSLIB
#include <htslib/bgzf.h>
#include <htslib/hts_endian.h>
#include <htslib/tbx.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

enum { KINDS = 2, LEAF_BITS = 14, HEAD_WORDS = 7, HEAD_BYTES = 4 * HEAD_WORDS, DEFAULT_LEVEL = -1 };

/* In order of preference, with tabix's own depths. */
static const struct {
    const char *suffix;
    int format, levels;
} INDEX_KINDS[KINDS] = {{"tbi", HTS_FMT_TBI, 5}, {"csi", HTS_FMT_CSI, 6}};

typedef struct {
    gil_output output;
    char block[BGZF_BLOCK_SIZE], packed[BGZF_MAX_BLOCK_SIZE];
    size_t filled;
    uint64_t written;

    hts_idx_t *indexes[KINDS]; /* Each is dropped at the first row that it cannot hold. */
    char *meta;                /* Tabix's head, and then the chromosomes' names. */
    size_t meta_size, meta_capacity, last_name;
    int32_t chroms, title_lines;
    int64_t last_start;
} packer;

/* An empty block marks the end of the file. */
static giloop_status flush_block(giloop_context *ctx, packer *self)
{
    size_t size = sizeof self->packed;
    if (bgzf_compress(self->packed, &size, self->block, self->filled, DEFAULT_LEVEL) != 0)
        return gil_fail(ctx, GILOOP_ERR_MEMORY, "out of memory while compressing %s", self->output.path);
    self->filled = 0;
    self->written += size;
    return gil_output_write(ctx, &self->output, self->packed, size);
}

static giloop_status put(giloop_context *ctx, packer *self, const char *bytes, size_t size)
{
    for (size_t piece; size; bytes += piece, size -= piece) {
        piece = GIL_MIN(size, sizeof self->block - self->filled);
        memcpy(self->block + self->filled, bytes, piece);
        self->filled += piece;
        if (self->filled == sizeof self->block) GIL_CHECK(flush_block(ctx, self));
    }
    return GILOOP_OK;
}

static giloop_status put_line(giloop_context *ctx, packer *self, const char *line)
{
    GIL_CHECK(put(ctx, self, line, strlen(line)));
    return put(ctx, self, "\n", 1);
}

static uint64_t virtual_offset(const packer *self)
{
    return self->written << 16 | self->filled;
}

static giloop_status fail_to_index(giloop_context *ctx, const packer *self)
{
    return gil_fail(ctx, GILOOP_ERR_MEMORY, "out of memory while indexing %s", self->output.path);
}

static giloop_status begin_indexes(giloop_context *ctx, packer *self)
{
    for (int kind = 0; kind < KINDS; kind++) {
        self->indexes[kind] =
            hts_idx_init(0, INDEX_KINDS[kind].format, virtual_offset(self), LEAF_BITS, INDEX_KINDS[kind].levels);
        if (!self->indexes[kind]) return fail_to_index(ctx, self);
    }
    self->meta_size = HEAD_BYTES;
    return GIL_RESERVE(ctx, self->meta, self->meta_capacity, self->meta_size);
}

/* `line` was the last to be put; it is cut after its first field. */
static giloop_status index_row(giloop_context *ctx, packer *self, char *line)
{
    char *cursor = line + strcspn(line, "\t");
    if (*cursor) *cursor++ = '\0';
    const int64_t start = strtoll(cursor, &cursor, 10), end = strtoll(cursor, NULL, 10);
    if (!self->chroms || strcmp(self->meta + self->last_name, line) != 0) {
        const size_t size = strlen(line) + 1;
        GIL_CHECK(GIL_RESERVE(ctx, self->meta, self->meta_capacity, self->meta_size + size));
        memcpy(self->meta + self->meta_size, line, size);
        self->last_name = self->meta_size;
        self->meta_size += size;
        self->chroms++;
        self->last_start = 0;
    }
    for (int kind = 0; kind < KINDS; kind++) {
        hts_idx_t **index = &self->indexes[kind];
        if (start < self->last_start || end < start || end >> (LEAF_BITS + 3 * INDEX_KINDS[kind].levels)) {
            hts_idx_destroy(*index);
            *index = NULL;
        }
        if (*index && hts_idx_push(*index, self->chroms - 1, start, end, virtual_offset(self), 1) != 0)
            return fail_to_index(ctx, self);
    }
    self->last_start = start;
    return GILOOP_OK;
}

static giloop_status pack_lines(giloop_context *ctx, packer *self, gil_text *text, bool is_track)
{
    char *line;
    GIL_CHECK(gil_text_line(ctx, text, &line));
    for (; line && (*line == '#' || strncmp(line, "track ", 6) == 0); self->title_lines++) {
        GIL_CHECK(put_line(ctx, self, line));
        GIL_CHECK(gil_text_line(ctx, text, &line));
    }
    if (is_track) GIL_CHECK(begin_indexes(ctx, self));
    while (line) {
        GIL_CHECK(put_line(ctx, self, line));
        if (is_track) GIL_CHECK(index_row(ctx, self, line));
        GIL_CHECK(gil_text_line(ctx, text, &line));
    }
    return self->filled ? flush_block(ctx, self) : GILOOP_OK;
}

static giloop_status save_index(giloop_context *ctx, packer *self, int kind, const char *path, gil_output *output)
{
    const tbx_conf_t *bed = &tbx_conf_bed;
    const int32_t head[HEAD_WORDS] = {bed->preset,
                                      bed->sc,
                                      bed->bc,
                                      bed->ec,
                                      bed->meta_char,
                                      self->title_lines,
                                      (int32_t)self->meta_size - HEAD_BYTES};
    uint8_t *meta = (uint8_t *)self->meta;
    for (size_t i = 0; i < HEAD_WORDS; i++) i32_to_le(head[i], meta + 4 * i);
    if (hts_idx_finish(self->indexes[kind], virtual_offset(self)) != 0 ||
        hts_idx_set_meta(self->indexes[kind], (uint32_t)self->meta_size, meta, 1) != 0)
        return fail_to_index(ctx, self);
    GIL_CHECK(gil_output_open(ctx, path, output));
    if (!output->temporary_path) return gil_fail(ctx, GILOOP_ERR_IO, "cannot write %s: it is not a plain file", path);
    char absolute[PATH_MAX];
    if (!realpath(output->temporary_path, absolute) ||
        hts_idx_save_as(self->indexes[kind], absolute, absolute, INDEX_KINDS[kind].format) != 0)
        return gil_fail_errno(ctx, "write", path);
    return GILOOP_OK;
}

/* Puts the file in place, and then its index. One of an earlier file would give wrong rows, and goes. */
static giloop_status finish_with_index(giloop_context *ctx, packer *self, const char *path, giloop_status status)
{
    char names[KINDS][PATH_MAX + sizeof ".tbi"];
    for (int kind = 0; kind < KINDS; kind++)
        snprintf(names[kind], sizeof names[kind], "%s.%s", path, INDEX_KINDS[kind].suffix);
    int chosen = 0;
    while (chosen < KINDS && !self->indexes[chosen]) chosen++;
    gil_output index = {0};
    if (status == GILOOP_OK && chosen < KINDS) status = save_index(ctx, self, chosen, names[chosen], &index);
    if (status == GILOOP_OK) status = flush_block(ctx, self);
    status = gil_output_finish(ctx, &self->output, status);
    if (index.file) futimens(fileno(index.file), NULL); /* Readers distrust an index that is older than its file. */
    for (int kind = 0; status == GILOOP_OK && kind < KINDS; kind++)
        if (kind != chosen) unlink(names[kind]);
    if (status == GILOOP_OK && chosen == KINDS && self->meta)
        gil_log(ctx, GILOOP_LOG_WARNING, "%s has no index: its rows are out of order, or reach past 2^32 bp", path);
    return gil_output_finish(ctx, &index, status);
}

static giloop_status pack(giloop_context *ctx, const gil_output *plain, const char *path, bool is_track)
{
    if (fflush(plain->file) != 0) return gil_fail_errno(ctx, "write", path);
    packer *self;
    GIL_CHECK(GIL_NEW(ctx, self, 1));
    gil_text text = {0};
    giloop_status status = gil_text_open(ctx, plain->temporary_path, &text);
    if (status == GILOOP_OK) status = gil_output_open(ctx, path, &self->output);
    if (status == GILOOP_OK) status = pack_lines(ctx, self, &text, is_track);
    status = finish_with_index(ctx, self, path, status);
    gil_text_close(&text);
    for (int kind = 0; kind < KINDS; kind++) hts_idx_destroy(self->indexes[kind]);
    free(self->meta);
    free(self);
    return status;
}
#endif

giloop_status gil_track_file_open(giloop_context *ctx, const char *path, gil_output *output)
{
    *output = (gil_output){0};
    if (gil_path_is_gzip(path) && !GIL_HAVE_HTSLIB)
        return gil_fail(ctx, GILOOP_ERR_UNSUPPORTED, "cannot write %s: this build has no htslib; drop the .gz", path);
    GIL_CHECK(gil_output_open(ctx, path, output));
    if (gil_path_is_gzip(path) && !output->temporary_path)
        return gil_fail(ctx, GILOOP_ERR_IO, "cannot write %s: a pipe or device takes plain text; drop the .gz", path);
    return GILOOP_OK;
}

static giloop_status finish(giloop_context *ctx, const char *path, gil_output *output, giloop_status status,
                            bool is_track)
{
    if (!gil_path_is_gzip(path)) return gil_output_finish(ctx, output, status);
#if GIL_HAVE_HTSLIB
    if (status == GILOOP_OK) status = pack(ctx, output, path, is_track);
#else
    (void)is_track;
#endif
    gil_output_finish(ctx, output, GILOOP_ERR_CANCELLED); /* Discards the plain text. */
    return status;
}

giloop_status gil_track_file_finish(giloop_context *ctx, const char *path, gil_output *output, giloop_status status)
{
    return finish(ctx, path, output, status, true);
}

giloop_status gil_text_file_finish(giloop_context *ctx, const char *path, gil_output *output, giloop_status status)
{
    return finish(ctx, path, output, status, false);
}
