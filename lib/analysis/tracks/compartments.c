/* From each chromosome's eigenvectors to an oriented track, a saddle, and their metrics. */
#include "analysis/tracks/compartments.h"

#include "analysis/tracks/cis_matrix.h"
#include "analysis/tracks/weights.h"
#include "genome/rows.h"
#include "genome/signal.h"
#include "matrix/matrix.h"
#include "stats/ranking.h"

enum { VECTORS = 3, SIDE = GILOOP_SADDLE_SIDE, CORNER = SIDE / 5, FIRST_SADDLE_DIAGONAL = 3 };
enum { LEAST_BINS = 10, USUAL_MOST_BINS = 5000, MOST_BINS = 12500, POLL_ROWS = 64 };
/* How much better than an earlier vector a later one must follow the orientation, to be taken for the compartments. */
static const double CLEAR_LEAD = 1.5;

typedef struct {
    double sum, pixels;
} saddle_cell;

typedef struct {
    gil_bin_table bins; /* Its columns are the compartment, and then the vectors. */
    const giloop_signal *orientation;
    gil_decay *decay;
    saddle_cell saddle[SIDE][SIDE]; /* Of the pixels above the diagonal. */
    double valued_bins, oriented_bins, correlation_sum;
    size_t unoriented; /* The regions of which the orientation says nothing. */
    const char *first_unoriented;
    double held_bp; /* The least distance at which a chromosome is cut off in the file. */
} analysis;

uint32_t gil_usual_compartment_bin(const giloop_matrix *matrix)
{
    int64_t longest = 0;
    for (uint32_t i = 0; i < matrix->chroms.count; i++) longest = GIL_MAX(longest, matrix->chroms.items[i].length);
    const int64_t usual_bp = longest >= 50000000 ? 100000 : longest >= 10000000 ? 25000 : 10000;
    const int64_t coarsening = GIL_MAX(gil_bins_in(longest / usual_bp, USUAL_MOST_BINS), 1);
    const gil_bin_range range = {1, GIL_MAX_BIN_BP, (double)(usual_bp * coarsening)};
    return gil_best_bin_on_offer(&range, matrix, true);
}

/* Pearson's, over the places where both have a value; 0 if it is not defined. */
static double correlation(const double *a, const double *b, size_t size)
{
    double n = 0, sum_a = 0, sum_b = 0, aa = 0, bb = 0, ab = 0;
    for (size_t i = 0; i < size; i++) {
        if (isnan(a[i] + b[i])) continue;
        n++;
        sum_a += a[i];
        sum_b += b[i];
        aa += a[i] * a[i];
        bb += b[i] * b[i];
        ab += a[i] * b[i];
    }
    const double spread = (n * aa - sum_a * sum_a) * (n * bb - sum_b * sum_b);
    return spread > 1e-9 ? (n * ab - sum_a * sum_b) / sqrt(spread) : 0;
}

/* Signs the vectors, and picks the compartments among them. `spare` holds two vectors. */
static giloop_status orient(giloop_context *ctx, analysis *self, gil_bin_run run, double *vectors, double *spare,
                            int *chosen, double *best)
{
    const size_t size = run.end - run.first;
    const char *chrom = self->bins.selection.matrix->chroms.items[run.chrom].name;
    const int64_t bin_bp = self->bins.bin_bp;
    double *signal = spare, *ranks = spare + size;
    GIL_CHECK(gil_signal_means(ctx, self->orientation, chrom, run.first * bin_bp, run.end * bin_bp, size, signal));
    GIL_CHECK(gil_rank_shares(ctx, signal, size, signal));
    for (int k = 0; k < VECTORS; k++) {
        double *vector = vectors + k * size;
        GIL_CHECK(gil_rank_shares(ctx, vector, size, ranks));
        const double r = correlation(signal, ranks, size);
        for (size_t i = 0; r < 0 && i < size; i++) vector[i] = -vector[i];
        if (fabs(r) <= CLEAR_LEAD * *best) continue;
        *chosen = k;
        *best = fabs(r);
    }
    if (*best == 0 && !self->unoriented++) self->first_unoriented = chrom;
    if (*chosen)
        gil_log(ctx, GILOOP_LOG_INFO,
                "on %s the compartments are E%d, which follows the orienting track better than E1", chrom, *chosen + 1);
    return GILOOP_OK;
}

static giloop_status add_to_saddle(giloop_context *ctx, analysis *self, const gil_band *band, gil_bin_run run,
                                   double *groups)
{
    const size_t size = run.end - run.first;
    GIL_CHECK(gil_rank_shares(ctx, self->bins.columns[0] + run.row, size, groups));
    for (size_t i = 0; i < size; i++)
        groups[i] = isnan(groups[i]) ? 0 : floor(groups[i] * SIDE); /* Masked rows are NaN. */
    for (size_t row = 0; row < size; row++) {
        if (row % POLL_ROWS == 0) GIL_CHECK(gil_poll(ctx));
        const float *values = band->counts + gil_band_row(band, (int64_t)(run.first + row));
        saddle_cell *cells = self->saddle[(int)groups[row]];
        for (size_t d = FIRST_SADDLE_DIAGONAL; d < size - row; d++) {
            if (isnan(values[d])) continue;
            saddle_cell *cell = &cells[(int)groups[row + d]];
            cell->sum += values[d];
            cell->pixels++;
        }
    }
    return GILOOP_OK;
}

static giloop_status analyse_run(giloop_context *ctx, analysis *self, gil_band *band, gil_bin_run run)
{
    const size_t size = run.end - run.first;
    double usable = 0, best = 0, *vectors;
    int chosen = 0;
    for (uint32_t bin = run.first; bin < run.end; bin++) usable += gil_bin_is_usable(band, bin);
    if (usable < LEAST_BINS) return GILOOP_OK;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, vectors, (VECTORS + 2) * size));
    double *spare = vectors + VECTORS * size;
    GIL_TRY(gil_cis_over_expected(ctx, band, run.first, run.end));
    GIL_TRY(gil_cis_eigenvectors(ctx, band, run.first, run.end, VECTORS, vectors));
    if (self->orientation) GIL_TRY(orient(ctx, self, run, vectors, spare, &chosen, &best));
    for (int c = 0; c <= VECTORS; c++)
        memcpy(self->bins.columns[c] + run.row, vectors + (c ? c - 1 : chosen) * size, size * sizeof *vectors);
    self->valued_bins += usable;
    self->oriented_bins += best > 0 ? usable : 0;
    self->correlation_sum += best * usable;
    status = add_to_saddle(ctx, self, band, run, spare);
done:
    free(vectors);
    return status;
}

/* The distance beyond which a file lacks most of a chromosome's usable span; infinite if it does not. */
static double held_distance(const gil_band *band)
{
    uint32_t usable = 0, width = GIL_FIRST_DIAGONAL;
    for (uint32_t bin = 0; bin < band->bins; bin++) usable += gil_bin_is_usable(band, bin);
    while (width < band->width && !band->is_lacking[width]) width++;
    return width < usable / 3 ? (double)width * band->bin_bp : INFINITY;
}

static giloop_status analyse_chrom(giloop_context *ctx, analysis *self, const gil_bin_run *runs, size_t count)
{
    const gil_chrom *chrom = &self->bins.selection.matrix->chroms.items[runs->chrom];
    const uint32_t bins = (uint32_t)gil_bins_in(chrom->length, self->bins.bin_bp);
    if (bins < LEAST_BINS) return GILOOP_OK;
    gil_band band = {};
    float *divisors = NULL;
    giloop_status status;
    GIL_TRY(gil_selection_band(ctx, &self->bins.selection, runs->chrom, self->bins.bin_bp, bins, &band));
    for (size_t i = 0; self->decay && i < count; i++) GIL_TRY(gil_decay_add(ctx, self->decay, true, &band, runs[i]));
    GIL_TRY(GIL_NEW(ctx, divisors, bins));
    GIL_TRY(gil_track_divisors(ctx, self->bins.selection.matrix, runs->chrom, &band, bins, divisors));
    memcpy(band.bias, divisors, bins * sizeof *divisors);
    self->held_bp = fmin(self->held_bp, held_distance(&band));
    for (size_t i = 0; i < count; i++) GIL_TRY(analyse_run(ctx, self, &band, runs[i]));
done:
    free(divisors);
    gil_band_free(&band);
    return status;
}

static saddle_cell symmetric_cell(const analysis *self, size_t row, size_t column)
{
    const saddle_cell a = self->saddle[row][column], b = row == column ? (saddle_cell){} : self->saddle[column][row];
    return (saddle_cell){a.sum + b.sum, a.pixels + b.pixels};
}

static void fill_saddle_row(const void *source, size_t index, double *cells)
{
    const size_t row = index / SIDE, column = index % SIDE;
    const saddle_cell cell = symmetric_cell(source, row, column);
    memcpy(cells, (double[]){(double)row, (double)column, cell.pixels > 0 ? cell.sum / cell.pixels : NAN, cell.pixels},
           4 * sizeof *cells);
}

static giloop_status summarise(giloop_context *ctx, const analysis *self, giloop_figures **out)
{
    enum { BB, AB, AA };
    saddle_cell corners[3] = {};
    for (size_t row = 0; row < SIDE; row++)
        for (size_t column = 0; column < SIDE; column++) {
            if ((row >= CORNER && row < SIDE - CORNER) || (column >= CORNER && column < SIDE - CORNER)) continue;
            saddle_cell *corner = &corners[(row >= CORNER) + (column >= CORNER)];
            corner->sum += self->saddle[row][column].sum;
            corner->pixels += self->saddle[row][column].pixels;
        }
    const double between = corners[AB].sum / corners[AB].pixels;
    const double within = (corners[AA].sum + corners[BB].sum) / (corners[AA].pixels + corners[BB].pixels);
    const gil_metric metrics[] = {
        {"resolution", self->bins.bin_bp},
        {"bins", self->valued_bins},
        {"strength", within / between},
        {"aa", corners[AA].sum / corners[AA].pixels},
        {"bb", corners[BB].sum / corners[BB].pixels},
        {"ab", between},
        {"correlation", self->oriented_bins > 0 ? self->correlation_sum / self->oriented_bins : NAN}};
    return gil_metrics_new(ctx, metrics, GIL_COUNT(metrics), out);
}

static giloop_status check_inputs(giloop_context *ctx, const analysis *self)
{
    const gil_chroms *chroms = &self->bins.selection.matrix->chroms;
    if (self->orientation && !gil_chroms_share(chroms, &self->orientation->chroms))
        return gil_no_shared_chrom(ctx, "values that orient the compartments", &self->orientation->chroms, chroms);
    for (size_t i = 0; i < self->bins.count; i++) {
        const gil_chrom *chrom = &chroms->items[self->bins.runs[i].chrom];
        if (gil_bins_in(chrom->length, self->bins.bin_bp) > MOST_BINS)
            return gil_fail(ctx, GILOOP_ERR_LIMIT,
                            "%s has more bins of %" PRIu32 " bp than the limit of %d for compartments; use larger bins",
                            chrom->name, self->bins.bin_bp, MOST_BINS);
    }
    return GILOOP_OK;
}

giloop_status gil_compartments(giloop_context *ctx, const giloop_matrix *matrix, const giloop_signal *orientation,
                               const gil_settings *settings, uint32_t bin_bp, gil_decay *decay, giloop_table **track,
                               giloop_table **saddle, giloop_figures **metrics)
{
    static const gil_row_layout SADDLE = {
        {"row", "column", "over_expected", "pixels"}, "row column pixels", fill_saddle_row};
    analysis self = {.orientation = orientation, .decay = decay, .held_bp = INFINITY};
    giloop_status status;
    GIL_TRY(gil_bin_table_open(ctx, matrix, settings, bin_bp, (const char *[]){"compartment", "E1", "E2", "E3", NULL},
                               &self.bins));
    GIL_TRY(check_inputs(ctx, &self));
    gil_progress_begin(ctx, "compartments", self.bins.count);
    for (size_t first = 0, count; first < self.bins.count; first += count) {
        count = gil_runs_on_chrom(&self.bins, first);
        GIL_TRY(analyse_chrom(ctx, &self, self.bins.runs + first, count));
        GIL_TRY(gil_progress_add(ctx, count));
    }
    if (self.valued_bins == 0)
        GIL_TRY(gil_fail(ctx, GILOOP_ERR_MISMATCH,
                         "no chosen chromosome or region has the %d usable bins of %" PRIu32
                         " bp that compartments need",
                         LEAST_BINS, bin_bp));
    if (self.unoriented)
        gil_log(ctx, GILOOP_LOG_WARNING, "the orienting track says nothing of %s%s, so the sign there is arbitrary",
                self.first_unoriented, self.unoriented > 1 ? " and others" : "");
    if (isfinite(self.held_bp))
        gil_log(ctx, GILOOP_LOG_WARNING,
                "%s has no contacts beyond about %.2g Mb, and compartments show mostly in farther ones", matrix->name,
                self.held_bp / 1e6);
    if (saddle) GIL_TRY(gil_rows_table(ctx, (gil_rows){&SADDLE, &self, SIDE * SIDE, NULL}, saddle));
    status = summarise(ctx, &self, metrics);
done:
    return gil_results_end(gil_bin_table_close(&self.bins, status, track), saddle, metrics);
}

giloop_status giloop_compartments(giloop_context *ctx, const giloop_matrix *matrix, const giloop_signal *orientation,
                                  const giloop_options *opts, giloop_table **track, giloop_table **saddle,
                                  giloop_figures **metrics)
{
    gil_results_begin(track, NULL);
    gil_results_begin(saddle, metrics);
    GIL_ENTER(ctx, matrix);
    const gil_settings *settings = GIL_SETTINGS(opts);
    const uint32_t asked = (uint32_t)gil_or(settings->resolution, gil_matrix_asked_bin(matrix));
    if (!orientation)
        gil_log(ctx, GILOOP_LOG_WARNING,
                "nothing orients the compartments, so on each chromosome either sign may be A");
    return gil_compartments(ctx, matrix, orientation, settings, asked ? asked : gil_usual_compartment_bin(matrix), NULL,
                            track, saddle, metrics);
}
