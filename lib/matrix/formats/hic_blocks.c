/* Juicer .hic: reading and decoding the blocks of a query. */
#include "matrix/formats/hic.h"

#include "core/simd.h"

#include <libdeflate.h>
#include <math.h>

enum { ROWS_BLOCK = 1, DENSE_BLOCK = 2, USUAL_RATIO = 8, BATCH_BYTES = 1 << 22, MOST_BLOCK_BYTES = 1 << 30 };
enum { FREE_INFLATION = 1 << 24, MOST_BATCH_BLOCKS = 256 };

/* What decoding a block came across. */
typedef struct {
    uint64_t past_end;
    bool has_upper, has_lower;
} findings;

typedef struct {
    struct libdeflate_decompressor *inflater;
    uint8_t *bytes;
    size_t capacity;
    findings found;
} scratch;

typedef struct {
    const gil_hic *hic;
    gil_query *query;
    bool is_cis, is_transposed;
    int64_t rows, columns, column_offset;
    int64_t first_row, end_row;
    gil_hic_blocks blocks;
    /* The batch in hand: its first block, the blocks' bytes, and where each of them starts and the last ends. */
    size_t first_block;
    uint8_t *stored;
    size_t stored_capacity, *offsets;
    scratch *scratches; /* One per worker. */
} hic_job;

static giloop_status fail_damaged(giloop_context *ctx, const hic_job *job, const char *what)
{
    return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is damaged: %s", job->hic->source.name, what);
}

/* Reads on the calling thread, where a host's callback must run. Blocks that follow one another in the file take one
 * read, since each may be a round trip over a network. */
static giloop_status read_batch(giloop_context *ctx, hic_job *job, size_t *count)
{
    const gil_hic_block *blocks = job->blocks.items + job->first_block;
    const size_t most = GIL_MIN(job->blocks.count - job->first_block, (size_t)MOST_BATCH_BLOCKS);
    size_t *offsets = job->offsets;
    for (*count = 0; *count < most && offsets[*count] < BATCH_BYTES; ++*count) {
        GIL_CHECK(gil_source_check(ctx, &job->hic->source, blocks[*count].position, blocks[*count].size));
        offsets[*count + 1] = offsets[*count] + blocks[*count].size;
    }
    GIL_CHECK(GIL_RESERVE(ctx, job->stored, job->stored_capacity, offsets[*count]));
    for (size_t first = 0, end = 1; end <= *count; end++) {
        if (end < *count && blocks[end].position == blocks[end - 1].position + blocks[end - 1].size) continue;
        GIL_CHECK(gil_source_read(ctx, &job->hic->source, blocks[first].position, offsets[end] - offsets[first],
                                  job->stored + offsets[first]));
        first = end;
    }
    return GILOOP_OK;
}

/* A block does not say how large it is. */
static giloop_status inflate_block(giloop_context *ctx, const hic_job *job, uint64_t block, scratch *own, size_t *size)
{
    const uint8_t *stored = job->stored + job->offsets[block];
    const size_t stored_size = job->offsets[block + 1] - job->offsets[block];
    if (!own->inflater) own->inflater = libdeflate_alloc_decompressor();
    if (!own->inflater) return gil_fail(ctx, GILOOP_ERR_MEMORY, "out of memory while reading a block");
    const size_t most =
        GIL_MIN(GIL_MAX(GIL_MAX_INFLATION * stored_size, (size_t)FREE_INFLATION), (size_t)MOST_BLOCK_BYTES);
    for (size_t capacity = GIL_MIN(USUAL_RATIO * stored_size, most);; capacity = GIL_MIN(2 * own->capacity, most)) {
        GIL_CHECK(GIL_RESERVE(ctx, own->bytes, own->capacity, capacity));
        const enum libdeflate_result result = libdeflate_zlib_decompress(own->inflater, stored, stored_size, own->bytes,
                                                                         GIL_MIN(own->capacity, most), size);
        if (result == LIBDEFLATE_SUCCESS) return GILOOP_OK;
        if (result != LIBDEFLATE_INSUFFICIENT_SPACE) return fail_damaged(ctx, job, "a block does not inflate");
        if (own->capacity >= most) break;
    }
    return gil_fail(ctx, GILOOP_ERR_LIMIT, "%s has a block that inflates past the limit of %d times or 1 GiB",
                    job->hic->source.name, GIL_MAX_INFLATION);
}

/* One inflated block being parsed. Reading past its end gives zeros and sets `is_damaged`. */
typedef struct {
    const uint8_t *next, *end;
    bool is_damaged;
    hic_job job;
    gil_pixel *out;
    findings found;
} parser;

GIL_INLINE void take(parser *p, void *value, size_t size)
{
    if ((size_t)(p->end - p->next) < size) {
        p->is_damaged = true;
        return;
    }
    memcpy(value, p->next, size);
    p->next += size;
}

GIL_INLINE uint8_t take_byte(parser *p)
{
    uint8_t byte = 0;
    take(p, &byte, 1);
    return byte;
}

GIL_INLINE int64_t take_whole(parser *p, bool is_wide)
{
    int16_t narrow = 0;
    int32_t wide = 0;
    if (is_wide)
        take(p, &wide, sizeof wide);
    else
        take(p, &narrow, sizeof narrow);
    return is_wide ? wide : narrow;
}

GIL_INLINE double take_value(parser *p, bool is_float)
{
    if (!is_float) return (double)take_whole(p, false);
    float value = 0;
    take(p, &value, sizeof value);
    return value;
}

GIL_INLINE void emit(parser *p, int64_t x, int64_t y, double value, uint32_t width)
{
    const int64_t row = p->job.is_transposed ? y : x, column = p->job.is_transposed ? x : y;
    if (p->job.is_cis) {
        p->found.has_upper |= row < column;
        p->found.has_lower |= row > column;
        if (column - row < p->job.is_transposed || column - row >= width) return;
    }
    if (row < 0 || column < 0)
        p->is_damaged = true;
    else if (row >= p->job.rows || column >= p->job.columns)
        p->found.past_end++;
    else if (!p->is_damaged && row >= p->job.first_row && row < p->job.end_row)
        *p->out++ = (gil_pixel){(uint32_t)row, (uint32_t)(column + p->job.column_offset), value};
}

GIL_INLINE void parse_block(parser *p)
{
    const uint32_t width = p->job.query->width;
    const int32_t version = p->job.hic->version;
    int64_t records = take_whole(p, true);
    for (; version == 6 && records > 0 && !p->is_damaged; records--) {
        const int64_t x = take_whole(p, true), y = take_whole(p, true);
        emit(p, x, y, take_value(p, true), width);
    }
    if (version == 6) return;
    const int64_t x0 = take_whole(p, true), y0 = take_whole(p, true);
    const bool is_float = take_byte(p), wide_x = version >= 9 && take_byte(p), wide_y = version >= 9 && take_byte(p);
    const uint8_t kind = take_byte(p);
    if (kind == ROWS_BLOCK) {
        for (int64_t rows = take_whole(p, wide_y); rows > 0 && !p->is_damaged; rows--) {
            const int64_t y = y0 + take_whole(p, wide_y);
            for (int64_t cells = take_whole(p, wide_x); cells > 0 && !p->is_damaged; cells--) {
                const int64_t x = x0 + take_whole(p, wide_x);
                emit(p, x, y, take_value(p, is_float), width);
            }
        }
        return;
    }
    const int64_t cells = take_whole(p, true), across = take_whole(p, false);
    p->is_damaged |= kind != DENSE_BLOCK || across < 1;
    for (int64_t i = 0; i < cells && !p->is_damaged; i++) {
        const double value = take_value(p, is_float);
        if (is_float ? !isnan(value) : value != INT16_MIN) emit(p, x0 + i % across, y0 + i / across, value, width);
    }
}

static void add_findings(findings *sum, findings more)
{
    sum->past_end += more.past_end;
    sum->has_upper |= more.has_upper;
    sum->has_lower |= more.has_lower;
}

static giloop_status decode_block(giloop_context *ctx, void *user, uint64_t block, gil_pixels *pixels)
{
    const hic_job *job = user;
    scratch *own = &job->scratches[ctx->worker];
    size_t size = 0;
    GIL_CHECK(inflate_block(ctx, job, block, own, &size));
    GIL_CHECK(GIL_RESERVE(ctx, pixels->items, pixels->capacity, size / sizeof(int16_t)));
    parser p = {.next = own->bytes, .end = own->bytes + size, .job = *job, .out = pixels->items};
    parse_block(&p);
    pixels->count = (size_t)(p.out - pixels->items);
    add_findings(&own->found, p.found);
    return p.is_damaged ? fail_damaged(ctx, job, "a block does not hold pixels") : GILOOP_OK;
}

static giloop_status read_blocks(giloop_context *ctx, hic_job *job, findings *found)
{
    size_t count;
    for (job->first_block = 0; job->first_block < job->blocks.count; job->first_block += count) {
        GIL_CHECK(read_batch(ctx, job, &count));
        GIL_CHECK(gil_pixels_stream(ctx, count, decode_block, job, job->query->sink, job->query->user));
    }
    for (uint32_t i = 0; i < ctx->threads; i++) {
        add_findings(found, job->scratches[i].found);
        job->scratches[i].found = (findings){0};
    }
    return GILOOP_OK;
}

static giloop_status scan_pair(giloop_context *ctx, hic_job *job, gil_hic_entry *entry)
{
    findings found = {0};
    job->blocks.count = 0;
    job->is_transposed = false;
    GIL_CHECK(gil_hic_find_blocks(ctx, job->hic, entry, job->query, &job->blocks));
    GIL_CHECK(read_blocks(ctx, job, &found));
    /* The lower triangle counts only where a writer stored no upper one. */
    job->is_transposed = found.has_lower && !found.has_upper;
    if (job->is_transposed) GIL_CHECK(read_blocks(ctx, job, &found));
    job->query->past_end += found.past_end;
    return GILOOP_OK;
}

static gil_hic_entry *first_entry(const gil_hic *hic, uint32_t chrom, size_t *left)
{
    size_t low = 0, high = hic->entry_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (hic->entries[middle].chrom < chrom)
            low = middle + 1;
        else
            high = middle;
    }
    *left = hic->entry_count - low;
    return *left ? &hic->entries[low] : NULL;
}

giloop_status gil_hic_scan(giloop_context *ctx, const giloop_matrix *matrix, gil_query *query)
{
    const gil_chrom *chroms = matrix->chroms.items;
    hic_job job = {
        .hic = matrix->state, .query = query, .rows = gil_bins_in(chroms[query->chrom].length, query->bin_bp)};
    size_t offsets[MOST_BATCH_BLOCKS + 1] = {0};
    job.offsets = offsets;
    job.first_row = query->first_row;
    job.end_row = gil_query_end_row(query);
    GIL_CHECK(GIL_NEW(ctx, job.scratches, ctx->threads));
    giloop_status status = GILOOP_OK;
    size_t left;
    gil_hic_entry *entry = first_entry(job.hic, query->chrom, &left);
    for (uint32_t other = query->chrom; left && entry->chrom == query->chrom; left--, entry++) {
        job.is_cis = entry->other == query->chrom;
        if (!job.is_cis && !query->with_trans) break;
        for (; other < entry->other; other++) job.column_offset += gil_bins_in(chroms[other].length, query->bin_bp);
        job.columns = gil_bins_in(chroms[other].length, query->bin_bp);
        GIL_TRY(scan_pair(ctx, &job, entry));
    }
done:
    for (uint32_t i = 0; i < ctx->threads; i++) {
        libdeflate_free_decompressor(job.scratches[i].inflater);
        free(job.scratches[i].bytes);
    }
    free(job.scratches);
    free(job.blocks.items);
    free(job.stored);
    return status;
}
