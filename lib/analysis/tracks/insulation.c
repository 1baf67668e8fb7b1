#include "analysis/tracks/insulation.h"

#include "analysis/tracks/weights.h"
#include "matrix/estimates.h"
#include "matrix/insulation.h"
#include "matrix/matrix.h"

#include <giloop/compartments.h>

enum { SCORE, STRENGTH };
enum { USUAL_WINDOW_BINS = 10, LEAST_WINDOW_BINS = 3, MOST_WINDOW_BINS = 1000 };

giloop_status gil_insulation_window(giloop_context *ctx, const gil_settings *settings, uint32_t bin_bp,
                                    uint32_t *window)
{
    const int64_t asked = settings->insulation_window;
    *window = gil_is_set(asked) ? (uint32_t)((asked + bin_bp / 2) / bin_bp) : USUAL_WINDOW_BINS;
    if (*window >= LEAST_WINDOW_BINS && *window <= MOST_WINDOW_BINS) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_ARGUMENT,
                    "insulation_window must be from %d to %d bins of %" PRIu32 " bp, not %" PRId64 " bp",
                    LEAST_WINDOW_BINS, MOST_WINDOW_BINS, bin_bp, asked);
}

giloop_status gil_insulation_open(giloop_context *ctx, const giloop_matrix *matrix, const gil_settings *settings,
                                  uint32_t bin_bp, gil_insulation *self)
{
    *self = (gil_insulation){};
    GIL_CHECK(gil_insulation_window(ctx, settings, bin_bp, &self->window));
    self->width = GIL_MAX(gil_fitted_width(bin_bp), 2 * self->window);
    return gil_bin_table_open(ctx, matrix, settings, bin_bp, (const char *[]){"insulation", "boundary_strength", NULL},
                              &self->bins);
}

/* `spare` is as long as `scores`. */
static void take_log_ratios(double *scores, size_t count, double *spare)
{
    size_t known = 0;
    for (size_t i = 0; i < count; i++)
        if (!isnan(scores[i])) spare[known++] = scores[i];
    const double median = known ? gil_median(spare, known) : 0;
    for (size_t i = 0; i < count; i++) scores[i] = scores[i] > 0 && median > 0 ? log2(scores[i] / median) : NAN;
}

/* How far the scores climb from `bin`, in direction `step`, before they fall below its own. Of a level stretch, the
 * first bin is the minimum. */
static double climb(const double *scores, ptrdiff_t count, ptrdiff_t bin, int step)
{
    double highest = scores[bin];
    for (ptrdiff_t i = bin + step; i >= 0 && i < count; i += step) {
        if (scores[i] < scores[bin] || (step < 0 && scores[i] == scores[bin])) break;
        highest = scores[i] > highest ? scores[i] : highest;
    }
    return highest - scores[bin];
}

static void find_minima(const double *scores, ptrdiff_t count, double *strengths)
{
    for (ptrdiff_t bin = 0; bin < count; bin++) {
        strengths[bin] = NAN;
        if (isnan(scores[bin]) || (bin && scores[bin - 1] <= scores[bin]) ||
            (bin + 1 < count && scores[bin + 1] < scores[bin]))
            continue;
        const double prominence = fmin(climb(scores, count, bin, -1), climb(scores, count, bin, 1));
        if (prominence > 0) strengths[bin] = prominence;
    }
}

giloop_status gil_insulation_fill(giloop_context *ctx, const gil_insulation *self, size_t first, const gil_band *band)
{
    const gil_bin_run *runs = self->bins.runs + first;
    float *divisors;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, divisors, band->bins));
    GIL_TRY(
        gil_track_divisors(ctx, self->bins.selection.matrix, runs->chrom, band, gil_band_fitted_width(band), divisors));
    for (const gil_bin_run *run = runs, *end = runs + gil_runs_on_chrom(&self->bins, first); run < end; run++) {
        double *scores = self->bins.columns[SCORE] + run->row, *strengths = self->bins.columns[STRENGTH] + run->row;
        GIL_TRY(gil_band_insulation(ctx, band, divisors, run->first, run->end, self->window, scores));
        take_log_ratios(scores, run->end - run->first, strengths);
        find_minima(scores, run->end - run->first, strengths);
    }
done:
    free(divisors);
    return status;
}

giloop_status giloop_insulation(giloop_context *ctx, const giloop_matrix *matrix, const giloop_options *opts,
                                giloop_table **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, matrix, out);
    const gil_settings *settings = GIL_SETTINGS(opts);
    uint32_t bin_bp;
    GIL_CHECK(gil_choose_bin(ctx, &gil_any_bin_size, matrix, gil_asked_bin(settings), &bin_bp));
    gil_insulation self;
    gil_band band = {};
    giloop_status status;
    GIL_TRY(gil_insulation_open(ctx, matrix, settings, bin_bp, &self));
    gil_progress_begin(ctx, "insulation", self.bins.table->rows);
    for (size_t first = 0, count; first < self.bins.count; first += count) {
        count = gil_runs_on_chrom(&self.bins, first);
        GIL_TRY(gil_selection_band(ctx, &self.bins.selection, self.bins.runs[first].chrom, bin_bp, self.width, &band));
        GIL_TRY(gil_insulation_fill(ctx, &self, first, &band));
        gil_band_free(&band);
        for (size_t i = first; i < first + count; i++)
            GIL_TRY(gil_progress_add(ctx, self.bins.runs[i].end - self.bins.runs[i].first));
    }
done:
    gil_band_free(&band);
    return gil_bin_table_close(&self.bins, status, out);
}
