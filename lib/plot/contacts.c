#include "plot/contacts.h"

#include "core/memory.h"
#include "core/sort.h"
#include "matrix/estimates.h"
#include "matrix/matrix.h"

enum { USUAL_FINEST_BP = 5000, USUAL_MOST_BINS = 400, ASKED_MOST_BINS = 2000, LATTICE = 64, NEAR_DIAGONALS = 8 };

/* The least of 1, 2, 4, 5, 10, 20 and so on times `base` that reaches `least`. */
static uint32_t round_multiple(uint32_t base, double least)
{
    static const int DIGITS[] = {1, 2, 4, 5};
    for (int64_t decade = base;; decade *= 10)
        for (size_t i = 0; i < GIL_COUNT(DIGITS); i++)
            if ((double)(decade * DIGITS[i]) >= least || decade * DIGITS[i] > GIL_MAX_BIN_BP / 2)
                return (uint32_t)(decade * DIGITS[i]);
}

/* A stored size is preferred, because it is quicker to read and may have weights. */
static uint32_t choose_bin(const giloop_matrix *matrix, uint32_t asked, double length)
{
    if (asked) return round_multiple(asked, length / ASKED_MOST_BINS);
    const double least = fmax(length / USUAL_MOST_BINS, USUAL_FINEST_BP);
    size_t count, next = 0;
    const uint32_t *stored = gil_matrix_resolutions(matrix, &count);
    while (next < count && stored[next] < least) next++;
    return next < count && (!next || stored[next] <= 2.5 * least) ? stored[next]
                                                                  : round_multiple(stored[next - 1], least);
}

giloop_status gil_stretch_choose(giloop_context *ctx, const gil_selection *selection, gil_shown_stretch *stretch)
{
    const giloop_matrix *matrix = selection->matrix;
    size_t total = 0;
    for (uint32_t chrom = 0; chrom < matrix->chroms.count; chrom++) {
        size_t count;
        const gil_interval *chosen = gil_selection_on(selection, chrom, &count);
        if (count)
            *stretch =
                (gil_shown_stretch){chrom, 0, chosen->start, GIL_MIN(chosen->end, matrix->chroms.items[chrom].length)};
        total += count;
    }
    if (total != 1)
        return gil_fail(ctx, GILOOP_ERR_ARGUMENT,
                        "a picture shows one region or chromosome, not %zu; name it with region, as CHR:START-END",
                        total);
    if (stretch->end <= stretch->start) return gil_fail(ctx, GILOOP_ERR_ARGUMENT, "the region to draw is empty");
    return GILOOP_OK;
}

static giloop_status cut_square(giloop_context *ctx, const gil_band *band, size_t first, int32_t kind, gil_heat *heat)
{
    const size_t side = heat->side;
    GIL_CHECK(GIL_NEW(ctx, heat->values, side * side));
    for (size_t row = 0; row < side; row++)
        for (size_t column = row; column < side; column++)
            heat->values[row * side + column] = heat->values[column * side + row] =
                gil_value_at(band, kind, (int64_t)(first + row), (int64_t)(first + column));
    return GILOOP_OK;
}

/* The mean of a diagonal's measured pixels; NaN if it has none. */
static double diagonal_mean(const gil_heat *heat, size_t distance)
{
    double sum = 0, count = 0;
    for (size_t row = 0; row + distance < heat->side; row++) {
        const float value = heat->values[row * heat->side + row + distance];
        sum += isnan(value) ? 0 : value;
        count += !isnan(value);
    }
    return count > 0 ? sum / count : NAN;
}

static int compare_floats(const void *a, const void *b)
{
    return GIL_ORDER(*(const float *)a, *(const float *)b);
}

/* The value that a fifth of the measured pixels lie under, judged on a lattice of them; 0 if there are none. */
static double faint_value(const gil_heat *heat)
{
    float sample[LATTICE * LATTICE];
    size_t count = 0;
    const size_t step = (heat->side + LATTICE - 1) / LATTICE;
    for (size_t row = 0; row < heat->side; row += step)
        for (size_t column = 0; column < heat->side; column += step)
            if (!isnan(heat->values[row * heat->side + column]))
                sample[count++] = heat->values[row * heat->side + column];
    qsort(sample, count, sizeof *sample, compare_floats);
    return count ? sample[count / 5] : 0;
}

/* The main diagonal may saturate, and in a sparse map a single contact must still show. */
static gil_axis contact_scale(const gil_heat *heat, const char *name)
{
    const double low = fmax(faint_value(heat) / 2, 0.5);
    double high = 5 * low;
    for (size_t distance = 1; distance < GIL_MIN(heat->side, NEAR_DIAGONALS); distance++)
        high = fmax(high, diagonal_mean(heat, distance));
    return (gil_axis){GIL_LOGARITHMIC, low, 2 * high, name};
}

giloop_status gil_stretch_choose_bin(giloop_context *ctx, const giloop_matrix *matrix, const gil_settings *settings,
                                     gil_shown_stretch *stretch)
{
    const uint32_t asked = (uint32_t)gil_or(settings->resolution, gil_matrix_asked_bin(matrix));
    if (asked) GIL_CHECK(gil_matrix_require_bin(ctx, matrix, asked));
    stretch->bin_bp = choose_bin(matrix, asked, (double)(stretch->end - stretch->start));
    return GILOOP_OK;
}

giloop_status gil_contacts_read(giloop_context *ctx, const gil_selection *selection, const gil_band *fitted,
                                gil_shown_stretch stretch, const gil_settings *settings, gil_heat *heat, double *depth)
{
    const int64_t bin_bp = stretch.bin_bp, first = stretch.start / bin_bp,
                  end = gil_bins_in(stretch.end, stretch.bin_bp);
    const int32_t kind = gil_is(settings->show, "counts")     ? GILOOP_BAND_COUNTS
                         : gil_is(settings->show, "balanced") ? GILOOP_BAND_BALANCED
                                                              : GILOOP_BAND_OVER_EXPECTED;
    *heat = (gil_heat){.side = (uint32_t)(end - first), .from = (double)(first * bin_bp), .to = (double)(end * bin_bp)};
    gil_band band = {0};
    giloop_status status;
    if (fitted && fitted->bin_bp == bin_bp && fitted->width >= heat->side)
        GIL_TRY(
            gil_band_read_part(ctx, selection->matrix, stretch.chrom, fitted, (uint32_t)first, (uint32_t)end, &band));
    else
        GIL_TRY(gil_selection_band(ctx, selection, stretch.chrom, stretch.bin_bp,
                                   GIL_MAX(heat->side, gil_fitted_width(stretch.bin_bp)), &band));
    GIL_TRY(cut_square(ctx, &band, (size_t)first, kind, heat));
    if (depth) *depth = band.depth;
    heat->ramp = kind == GILOOP_BAND_OVER_EXPECTED ? GIL_RAMP_DIVERGING : GIL_RAMP_WARM;
    heat->scale = kind == GILOOP_BAND_OVER_EXPECTED
                      ? (gil_axis){GIL_LOGARITHMIC, 0.2, 5, "Observed / expected"}
                      : contact_scale(heat, kind == GILOOP_BAND_COUNTS ? "Contacts" : "Balanced contacts");
done:
    gil_band_free(&band);
    return status;
}
