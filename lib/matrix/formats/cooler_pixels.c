/* Cooler: a chromosome's pixels. Rows come from the index, so the column bin1_id is never read. */
#include "matrix/formats/cooler.h"

enum { PIECE_PIXELS = 1 << 17 };

typedef struct {
    gil_h5_window ids, counts;
} windows;

typedef struct {
    gil_query *query;
    gil_cooler_span span; /* From the first row that is asked for. */
    uint64_t rows;
    int64_t *row_starts; /* One for each row, and their end. */
    gil_h5_column ids, counts;
    uint64_t piece_pixels;
    windows *windows; /* One per worker. */
} cooler_job;

static uint64_t bin_count(const cooler_job *job)
{
    return job->span.end - job->span.first;
}

/* How many of the span's bins lie before a row. */
static uint64_t bins_before(const cooler_job *job, uint64_t row)
{
    return GIL_MIN(row - GIL_MIN(row, job->span.shift), bin_count(job));
}

static giloop_status open_columns(giloop_context *ctx, const giloop_matrix *matrix, hid_t group, cooler_job *job)
{
    GIL_CHECK(gil_cooler_find_span(ctx, matrix, group, job->query->chrom, job->query->bin_bp, &job->span));
    GIL_CHECK(gil_h5_column_open(ctx, matrix->name, group, "pixels/bin2_id", &job->ids));
    GIL_CHECK(gil_h5_column_open(ctx, matrix->name, group, "pixels/count", &job->counts));
    if (job->query->with_trans &&
        (int64_t)bin_count(job) != gil_bins_in(matrix->chroms.items[job->query->chrom].length, job->query->bin_bp))
        return gil_fail(ctx, GILOOP_ERR_UNSUPPORTED, "%s has bins for only parts of its chromosomes", matrix->name);
    const uint64_t skipped = bins_before(job, job->query->first_row);
    job->span.first += skipped;
    job->span.shift += skipped;
    const uint64_t rows = job->rows = bins_before(job, gil_query_end_row(job->query));
    GIL_CHECK(GIL_NEW(ctx, job->row_starts, rows + 1));
    GIL_CHECK(gil_cooler_read(ctx, matrix, group, "indexes/bin1_offset", job->span.first, rows + 1, H5T_NATIVE_INT64,
                              job->row_starts));
    bool fits =
        job->row_starts[0] >= 0 && (uint64_t)job->row_starts[rows] <= GIL_MIN(job->ids.length, job->counts.length);
    for (uint64_t i = 0; i < rows; i++) fits &= job->row_starts[i] <= job->row_starts[i + 1];
    if (fits) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_FORMAT, "%s is damaged: its index does not fit its pixels", matrix->name);
}

/* The row that pixel `index` lies in. */
static uint64_t row_of(const cooler_job *job, uint64_t index)
{
    uint64_t low = 0, high = job->rows;
    while (high - low > 1) {
        const uint64_t middle = low + (high - low) / 2;
        if ((uint64_t)job->row_starts[middle] <= index)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static void keep_in_band(const cooler_job *job, uint64_t row, const double *ids, const double *counts, size_t count,
                         gil_pixels *kept)
{
    const double diagonal = (double)(job->span.first + row);
    const double reach =
        job->query->with_trans ? GIL_MAX_BINS : (double)GIL_MIN(job->query->width, bin_count(job) - row);
    const uint32_t bin = (uint32_t)(row + job->span.shift);
    gil_pixel *out = kept->items + kept->count;
    for (size_t k = 0; k < count; k++) {
        const double distance = ids[k] - diagonal;
        if (distance < reach && distance >= 0) *out++ = (gil_pixel){bin, bin + (uint32_t)distance, counts[k]};
    }
    kept->count = (size_t)(out - kept->items);
}

/* Pieces end where chunks do, so that few chunks are inflated twice. */
static giloop_status decode_piece(giloop_context *ctx, void *user, uint64_t index, gil_piece *piece)
{
    const cooler_job *job = user;
    windows *own = &job->windows[ctx->worker];
    const uint64_t first = (uint64_t)job->row_starts[0],
                   start = (first / job->piece_pixels + index) * job->piece_pixels;
    const uint64_t end = GIL_MIN(start + job->piece_pixels, (uint64_t)job->row_starts[job->rows]);
    uint64_t at = GIL_MAX(start, first);
    GIL_CHECK(GIL_RESERVE(ctx, piece->pixels.items, piece->pixels.capacity, end - at));
    for (uint64_t row = row_of(job, at); at < end;) {
        while ((uint64_t)job->row_starts[row + 1] <= at) row++;
        GIL_CHECK(gil_h5_window_move(ctx, &job->ids, at, &own->ids));
        GIL_CHECK(gil_h5_window_move(ctx, &job->counts, at, &own->counts));
        const uint64_t loaded = GIL_MIN(own->ids.end, own->counts.end), row_end = (uint64_t)job->row_starts[row + 1];
        const uint64_t stop = GIL_MIN(GIL_MIN(loaded, end), row_end);
        keep_in_band(job, row, own->ids.values + (at - own->ids.first), own->counts.values + (at - own->counts.first),
                     stop - at, &piece->pixels);
        at = stop;
    }
    return GILOOP_OK;
}

static giloop_status read_pixels(giloop_context *ctx, cooler_job *job)
{
    const uint64_t first = (uint64_t)job->row_starts[0], end = (uint64_t)job->row_starts[job->rows];
    if (first == end) return GILOOP_OK;
    const uint64_t chunk = GIL_MAX(job->ids.chunk, job->counts.chunk);
    job->piece_pixels = (PIECE_PIXELS + chunk - 1) / chunk * chunk;
    const uint64_t pieces = (end - 1) / job->piece_pixels - first / job->piece_pixels + 1;
    GIL_CHECK(GIL_NEW(ctx, job->windows, ctx->threads));
    const giloop_status status =
        gil_pieces_read(ctx, pieces, NULL, decode_piece, job, job->query->sink, job->query->user);
    for (uint32_t i = 0; i < ctx->threads; i++) {
        gil_h5_window_free(&job->windows[i].ids);
        gil_h5_window_free(&job->windows[i].counts);
    }
    free(job->windows);
    return status;
}

static giloop_status scan_group(giloop_context *ctx, const giloop_matrix *matrix, const char *path, gil_query *query)
{
    cooler_job job = {.query = query};
    gil_h5_enter();
    const hid_t group = H5Gopen2(((const gil_cooler *)matrix->state)->file, path, H5P_DEFAULT);
    giloop_status status = open_columns(ctx, matrix, group, &job);
    gil_h5_close(group);
    gil_h5_leave();
    if (status == GILOOP_OK) status = read_pixels(ctx, &job);
    gil_h5_enter();
    gil_h5_close(job.ids.dataset);
    gil_h5_close(job.counts.dataset);
    gil_h5_leave();
    free(job.row_starts);
    return status == GILOOP_OK ? gil_poll(ctx) : status;
}

giloop_status gil_cooler_scan(giloop_context *ctx, const giloop_matrix *matrix, gil_query *query)
{
    const gil_cooler *cooler = matrix->state;
    for (size_t i = 0; i < cooler->group_count; i++)
        if (cooler->groups[i].bin_bp == query->bin_bp)
            GIL_CHECK(scan_group(ctx, matrix, cooler->groups[i].path, query));
    return GILOOP_OK;
}
