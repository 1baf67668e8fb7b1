/* Cooler: a chromosome's pixels. Rows come from the index, so the column bin1_id is never read. */
#include "matrix/formats/cooler.h"
#include "matrix/formats/triangles.h"

enum { PIECE_PIXELS = 1 << 17, FEW_PIXELS = 1 << 10 };

typedef struct {
    gil_h5_window ids, counts;
} windows;

typedef struct {
    gil_query *query;
    gil_cooler_span span;
    uint64_t skipped, rows; /* Of the span's bins: those before the rows that are asked for, and those rows. */
    int64_t *row_starts;    /* One for each row, and their end. */
    gil_h5_column ids, counts;
    bool is_square;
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
    uint64_t count = GIL_MIN(row, bin_count(job));
    while (count > 0 && gil_span_bin(&job->span, count - 1) >= row) count--;
    return count;
}

static giloop_status find_rows(giloop_context *ctx, const giloop_matrix *matrix, gil_cooler_group *stored,
                               cooler_job *job)
{
    GIL_CHECK(gil_cooler_open_columns(ctx, matrix, stored));
    GIL_CHECK(gil_cooler_find_span(ctx, matrix, &stored->columns, job->query->chrom, job->query->bin_bp, &job->span));
    job->ids = stored->columns.ids;
    job->counts = stored->columns.counts;
    if (job->query->with_trans &&
        (int64_t)bin_count(job) != gil_bins_in(matrix->chroms.items[job->query->chrom].length, job->query->bin_bp))
        return gil_fail(ctx, GILOOP_ERR_UNSUPPORTED, "%s has bins for only parts of its chromosomes", matrix->name);
    job->skipped = bins_before(job, job->query->first_row);
    const uint64_t rows = job->rows = bins_before(job, gil_query_end_row(job->query)) - job->skipped;
    GIL_CHECK(GIL_NEW(ctx, job->row_starts, rows + 1));
    GIL_CHECK(gil_h5_column_read(ctx, &stored->columns.row_offsets, job->span.first + job->skipped, rows + 1,
                                 H5T_NATIVE_INT64, job->row_starts));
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
    const uint64_t index = job->skipped + row;
    const double diagonal = (double)(job->span.first + index);
    const double reach =
        job->query->with_trans ? GIL_MAX_BINS : (double)GIL_MIN(job->query->width, bin_count(job) - index);
    const double least = job->is_square ? -(double)index : 0;
    const uint32_t bin = gil_span_bin(&job->span, index);
    gil_pixel *out = kept->items + kept->count;
    for (size_t k = 0; k < count; k++) {
        const double distance = ids[k] - diagonal;
        if (!(distance < reach && distance >= least)) continue;
        *out = (gil_pixel){bin, gil_span_bin(&job->span, (uint64_t)((int64_t)index + (int64_t)distance)), counts[k]};
        out += llabs((int64_t)out->column - bin) < job->query->width;
    }
    kept->count = (size_t)(out - kept->items);
}

/* Pieces end where chunks do, so that few chunks are inflated twice. */
static giloop_status decode_piece(giloop_context *ctx, void *user, uint64_t index, gil_pixels *pixels)
{
    const cooler_job *job = user;
    windows *own = &job->windows[ctx->worker];
    const uint64_t first = (uint64_t)job->row_starts[0],
                   start = (first / job->piece_pixels + index) * job->piece_pixels;
    const uint64_t end = GIL_MIN(start + job->piece_pixels, (uint64_t)job->row_starts[job->rows]);
    uint64_t at = GIL_MAX(start, first);
    GIL_CHECK(GIL_RESERVE(ctx, pixels->items, pixels->capacity, end - at));
    for (uint64_t row = row_of(job, at); at < end;) {
        while ((uint64_t)job->row_starts[row + 1] <= at) row++;
        GIL_CHECK(gil_h5_window_move(ctx, &job->ids, at, &own->ids));
        GIL_CHECK(gil_h5_window_move(ctx, &job->counts, at, &own->counts));
        const uint64_t loaded = GIL_MIN(own->ids.end, own->counts.end), row_end = (uint64_t)job->row_starts[row + 1];
        const uint64_t stop = GIL_MIN(GIL_MIN(loaded, end), row_end);
        keep_in_band(job, row, own->ids.values + (at - own->ids.first), own->counts.values + (at - own->counts.first),
                     stop - at, pixels);
        at = stop;
    }
    return GILOOP_OK;
}

/* Through HDF5, which keeps the last chunk inflated for the next short contig. */
static giloop_status read_few(giloop_context *ctx, const gil_h5_column *column, uint64_t first, uint64_t end,
                              gil_h5_window *window)
{
    *window = (gil_h5_window){.first = first, .end = end};
    GIL_CHECK(GIL_NEW_ALIGNED(ctx, window->values, end - first));
    gil_h5_enter();
    const giloop_status status = gil_h5_column_read(ctx, column, first, end - first, H5T_NATIVE_DOUBLE, window->values);
    gil_h5_leave();
    return status;
}

static giloop_status read_pixels(giloop_context *ctx, cooler_job *job)
{
    const uint64_t first = (uint64_t)job->row_starts[0], end = (uint64_t)job->row_starts[job->rows];
    if (first == end) return GILOOP_OK;
    const uint64_t chunk = GIL_MAX(job->ids.chunk, job->counts.chunk);
    job->piece_pixels = (PIECE_PIXELS + chunk - 1) / chunk * chunk;
    const uint64_t pieces = (end - 1) / job->piece_pixels - first / job->piece_pixels + 1;
    GIL_CHECK(GIL_NEW(ctx, job->windows, ctx->threads));
    giloop_status status;
    if (pieces == 1 && end - first <= FEW_PIXELS) {
        GIL_TRY(read_few(ctx, &job->ids, first, end, &job->windows[ctx->worker].ids));
        GIL_TRY(read_few(ctx, &job->counts, first, end, &job->windows[ctx->worker].counts));
    }
    status = gil_pixels_stream(ctx, pieces, decode_piece, job, job->query->sink, job->query->user);
done:
    for (uint32_t i = 0; i < ctx->threads; i++) {
        gil_h5_window_free(&job->windows[i].ids);
        gil_h5_window_free(&job->windows[i].counts);
    }
    free(job->windows);
    return status;
}

static giloop_status scan_group(giloop_context *ctx, const giloop_matrix *matrix, gil_cooler_group *stored,
                                gil_query *query)
{
    cooler_job job = {.query = query, .is_square = stored->is_square};
    /* The cells of a .scool are too many to keep open. */
    gil_cooler_group cell = {stored->path, .columns = {0}};
    gil_h5_enter();
    giloop_status status = find_rows(ctx, matrix, matrix->pixels_repeat ? &cell : stored, &job);
    gil_h5_leave();
    if (status == GILOOP_OK) status = read_pixels(ctx, &job);
    gil_h5_enter();
    gil_cooler_close_columns(&cell.columns);
    gil_h5_leave();
    free(job.row_starts);
    free(job.span.bins);
    return status == GILOOP_OK ? gil_poll(ctx) : status;
}

/* Whether the triangles mirror each other is judged on the whole chromosome, whichever rows are asked for. */
static giloop_status scan_square(giloop_context *ctx, const giloop_matrix *matrix, gil_cooler_group *stored,
                                 gil_query *query)
{
    gil_pixels pixels = {0};
    gil_query both = {query->chrom, query->bin_bp, query->width, query->with_trans, gil_pixels_append, .user = &pixels};
    giloop_status status;
    GIL_TRY(scan_group(ctx, matrix, stored, &both));
    GIL_TRY(gil_pixels_merge(ctx, &pixels));
    GIL_TRY(gil_fold_triangles(ctx, &pixels));
    for (size_t first = 0; first < pixels.count; first += PIECE_PIXELS) {
        GIL_TRY(query->sink(ctx, query->user, pixels.items + first, GIL_MIN(pixels.count - first, PIECE_PIXELS)));
        GIL_TRY(gil_poll(ctx));
    }
done:
    free(pixels.items);
    return status;
}

giloop_status gil_cooler_scan(giloop_context *ctx, const giloop_matrix *matrix, gil_query *query)
{
    const gil_cooler *cooler = matrix->state;
    for (gil_cooler_group *stored = cooler->groups; stored < cooler->groups + cooler->group_count; stored++)
        if (stored->bin_bp == query->bin_bp)
            GIL_CHECK((stored->is_square ? scan_square : scan_group)(ctx, matrix, stored, query));
    return GILOOP_OK;
}
