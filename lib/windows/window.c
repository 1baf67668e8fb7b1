/* A window is the rows of the band that lie under it. They are scored in the tiles that a whole run would cut. */
#include "core/memory.h"
#include "loops/job.h"
#include "loops/prediction.h"
#include "matrix/enrichment.h"
#include "windows/preparation.h"

enum { PROBABILITIES = -1, POLL_PIXELS = 1 << 16 };

/* Bins first to end - 1. */
typedef struct {
    int64_t first, end;
} bin_range;

struct giloop_window {
    bin_range rows, columns;
    gil_band band;
    uint32_t nearest, farthest, farthest_contact;
    gil_target target;
    float *probabilities[GIL_TARGETS]; /* Laid out as the band's counts; NULL where nothing was scored. */
    giloop_prediction prediction;      /* Has no peaks if the window was only read. */
};

void giloop_window_free(giloop_window *window)
{
    if (!window) return;
    gil_band_free(&window->band);
    for (int k = 0; k < GIL_TARGETS; k++) free(window->probabilities[k]);
    giloop_loops_free(window->prediction.peaks);
    free(window);
}

static int64_t bin_of(int64_t position, int64_t bin_bp)
{
    return position / bin_bp - (position % bin_bp < 0);
}

static bin_range bins_over(int64_t start, int64_t end, int64_t bin_bp)
{
    return (bin_range){bin_of(start, bin_bp), bin_of(end - 1, bin_bp) + 1};
}

static bool holds(bin_range range, int64_t bin)
{
    return bin >= range.first && bin < range.end;
}

static bin_range cut_to(const gil_band *band, int64_t first, int64_t end)
{
    first = GIL_MAX(first, 0);
    end = GIL_MIN(end, (int64_t)band->bins);
    return first < end ? (bin_range){first, end} : (bin_range){0, 0};
}

/* The rows of the band that hold the window's pixels or their mirror images. */
static bin_range rows_under(const giloop_window *window, const gil_band *band)
{
    const bin_range a = window->rows, b = window->columns;
    return cut_to(band, GIL_MAX(GIL_MIN(a.first, b.first), GIL_MAX(a.first, b.first) - band->width + 1),
                  GIL_MIN(a.end, b.end));
}

static giloop_status read_rows(giloop_context *ctx, const giloop_preparation *preparation, bin_range rows,
                               gil_band *band)
{
    const gil_view *whole = &preparation->view;
    return gil_band_read_part(ctx, preparation->browser->job.source.matrix, whole->chrom, &whole->band,
                              (uint32_t)rows.first, (uint32_t)rows.end, band);
}

static giloop_status find_peaks(giloop_context *ctx, const gil_view *view, bin_range rows, giloop_window *window)
{
    const gil_peak_search search = {view, window->target, window->probabilities, gil_score_filter(0)};
    giloop_loops *peaks = window->prediction.peaks;
    for (int64_t row = rows.first; row < rows.end; row++) {
        size_t kept = peaks->count;
        GIL_CHECK(gil_find_peaks(ctx, &search, (uint32_t)row, window->nearest, window->farthest, peaks));
        for (size_t i = kept; i < peaks->count; i++) {
            const int64_t column = peaks->items[i].summit[1];
            if ((holds(window->rows, row) && holds(window->columns, column)) ||
                (holds(window->columns, row) && holds(window->rows, column)))
                peaks->items[kept++] = peaks->items[i];
        }
        peaks->count = kept;
        GIL_CHECK(gil_poll(ctx));
    }
    return GILOOP_OK;
}

static giloop_status score_rows(giloop_context *ctx, const giloop_preparation *preparation, bin_range rows,
                                giloop_window *window)
{
    const gil_loop_source *source = &preparation->browser->job.source;
    const gil_view *whole = &preparation->view;
    gil_view view = {.chrom = whole->chrom,
                     .features = whole->features,
                     .motifs = whole->motifs,
                     .discovery_rates = whole->discovery_rates};
    gil_tile_tasks tasks = {0};
    const gil_scorer *scorer = gil_job_scorer(&preparation->browser->job, &whole->band);
    giloop_status status;
    const gil_tiling *tiling = &scorer->tiling;
    const bin_range scored = cut_to(&whole->band, rows.first - GIL_PEAK_REACH, rows.end + GIL_PEAK_REACH);
    const gil_tile_range tiles = gil_tiles_over(tiling, &whole->band, scored.first, scored.end);
    const bin_range seen =
        cut_to(&whole->band, gil_tile_at(tiling, &whole->band, tiles.first).row - GIL_SURROUND_REACH,
               gil_tile_at(tiling, &whole->band, tiles.end - 1).row + tiling->height + GIL_SURROUND_REACH);
    gil_progress_begin(ctx, "window", tiles.end - tiles.first);
    GIL_TRY(read_rows(ctx, preparation, seen, &window->band));
    view.band = window->band;
    if (whole->graph_band.bins)
        GIL_TRY(gil_band_thin_part(ctx, &view.band, gil_graph_view_share(source, &whole->band), source->seed,
                                   &whole->graph_band, &view.graph_band));
    GIL_TRY(gil_probabilities_new(ctx, &view.band, window->target, window->probabilities));
    const gil_tile_task task = {.view = &view,
                                .progress = 1,
                                .probabilities = {window->probabilities[GIL_CTCF], window->probabilities[GIL_DOTS]}};
    GIL_TRY(gil_tile_tasks_add(ctx, &tasks, tiling, task, tiles));
    GIL_TRY(gil_scorer_run(ctx, scorer, &tasks));
    status = find_peaks(ctx, &view, rows, window);
done:
    gil_band_free(&view.graph_band);
    free(tasks.items);
    return status;
}

giloop_status gil_window_open(giloop_context *ctx, const giloop_preparation *preparation, const int64_t edges[4],
                              bool is_scored, giloop_window **out)
{
    const gil_loop_job *job = &preparation->browser->job;
    const gil_band *whole = &preparation->view.band;
    const giloop_matrix *matrix = job->source.matrix;
    giloop_window *window = NULL;
    giloop_status status;
    GIL_TRY(gil_require_stretch(ctx, edges[0], edges[1]));
    GIL_TRY(gil_require_stretch(ctx, edges[2], edges[3]));
    GIL_TRY(GIL_NEW(ctx, window, 1));
    *window = (giloop_window){.rows = bins_over(edges[0], edges[1], whole->bin_bp),
                              .columns = bins_over(edges[2], edges[3], whole->bin_bp),
                              .nearest = job->nearest,
                              .target = job->target,
                              .farthest = job->farthest,
                              .farthest_contact = job->distance - gil_view_margin(&job->source),
                              .prediction = {.bin_bp = whole->bin_bp, .filter = job->filter}};
    const bin_range rows = rows_under(window, whole);
    if (is_scored)
        GIL_TRY(gil_loops_new(ctx, gil_matrix_chroms(matrix), gil_matrix_lengths_are_exact(matrix),
                              &window->prediction.peaks));
    GIL_TRY(is_scored && whole->depth > 0 && rows.first < rows.end ? score_rows(ctx, preparation, rows, window)
                                                                   : read_rows(ctx, preparation, rows, &window->band));
    *out = window;
    window = NULL;
done:
    giloop_window_free(window);
    return status;
}

giloop_status giloop_window_score(giloop_context *ctx, const giloop_preparation *preparation, int64_t start1,
                                  int64_t end1, int64_t start2, int64_t end2, giloop_window **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, preparation, out);
    return gil_window_open(ctx, preparation, (const int64_t[]){start1, end1, start2, end2}, true, out);
}

giloop_status giloop_window_read(giloop_context *ctx, const giloop_preparation *preparation, int64_t start1,
                                 int64_t end1, int64_t start2, int64_t end2, giloop_window **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, preparation, out);
    return gil_window_open(ctx, preparation, (const int64_t[]){start1, end1, start2, end2}, false, out);
}

uint32_t giloop_window_rows(const giloop_window *window)
{
    return window ? (uint32_t)(window->rows.end - window->rows.first) : 0;
}

uint32_t giloop_window_columns(const giloop_window *window)
{
    return window ? (uint32_t)(window->columns.end - window->columns.first) : 0;
}

int64_t giloop_window_first_row(const giloop_window *window)
{
    return window ? window->rows.first : 0;
}

int64_t giloop_window_first_column(const giloop_window *window)
{
    return window ? window->columns.first : 0;
}

static float value_at(const giloop_window *window, int32_t kind, int64_t row, int64_t column)
{
    const gil_band *band = &window->band;
    const int64_t distance = column - row;
    if (distance > window->farthest_contact || isnan(gil_count_at(band, row, column))) return NAN;
    if (kind != PROBABILITIES) return gil_value_at(band, kind, row, column);
    const float *probabilities = window->probabilities[window->target];
    if (!probabilities || distance < window->nearest || distance > window->farthest) return NAN;
    return probabilities[gil_band_row(band, row) + distance];
}

static giloop_status fill_values(giloop_context *ctx, const giloop_window *window, int32_t kind, float *values)
{
    size_t at = 0;
    for (int64_t a = window->rows.first; a < window->rows.end; a++)
        for (int64_t b = window->columns.first; b < window->columns.end; b++) {
            values[at++] = value_at(window, kind, GIL_MIN(a, b), GIL_MAX(a, b));
            if (at % POLL_PIXELS == 0) GIL_CHECK(gil_poll(ctx));
        }
    return GILOOP_OK;
}

giloop_status giloop_window_contacts(giloop_context *ctx, const giloop_window *window, int32_t kind, float *values)
{
    GIL_ENTER(ctx, window, values);
    GIL_CHECK(gil_require_band_kind(ctx, kind));
    return fill_values(ctx, window, kind, values);
}

static giloop_status require_scores(giloop_context *ctx, const giloop_window *window)
{
    if (window->prediction.peaks) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_MISMATCH, "the window was only read; make it with giloop_window_score()");
}

giloop_status gil_window_probabilities(giloop_context *ctx, const giloop_window *window, float *values)
{
    GIL_CHECK(require_scores(ctx, window));
    return fill_values(ctx, window, PROBABILITIES, values);
}

giloop_status giloop_window_probabilities(giloop_context *ctx, const giloop_window *window, float *values)
{
    GIL_ENTER(ctx, window, values);
    return gil_window_probabilities(ctx, window, values);
}

giloop_status giloop_window_loops(giloop_context *ctx, const giloop_window *window, const giloop_options *opts,
                                  giloop_loops **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, window, out);
    GIL_CHECK(require_scores(ctx, window));
    return gil_prediction_loops(ctx, &window->prediction, GIL_SETTINGS(opts), out);
}
