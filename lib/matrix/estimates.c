#include "matrix/estimates.h"

#include "core/memory.h"
#include "core/simd.h"

#include <math.h>

enum { FITTED_BP = 2000000, LEAST_FITTED_WIDTH = 16, MOST_POINTS = 128, MOST_TERMS = 4, POINTS_PER_TERM = 3 };

/* A diagonal with this many contacts knows its own mean to 5%. */
static const double AMPLE_CONTACTS = 400;
/* Each point of the curve pools diagonals until it has these contacts and reaches this much further out. */
static const double POINT_CONTACTS = 20, POINT_GROWTH = 1.2;
static const double LEAST_EXPECTED = 1e-9, MOST_EXPECTED = 1e30;

uint32_t gil_fitted_width(uint32_t bin_bp)
{
    return GIL_MAX((FITTED_BP - 1) / bin_bp + 1, (uint32_t)LEAST_FITTED_WIDTH);
}

uint32_t gil_band_fitted_width(const gil_band *band)
{
    return GIL_MIN(band->width, gil_fitted_width(band->bin_bp));
}

GIL_VECTORISED static void cover_row(const float *restrict counts, size_t first, size_t end, double *restrict sums)
{
    double own = 0;
#pragma omp simd reduction(+ : own)
    for (size_t d = first; d < end; d++) {
        const float value = counts[d], count = value > 0 ? value : 0;
        own += count;
        sums[d] += count;
    }
    *sums += own;
}

giloop_status gil_band_coverage(giloop_context *ctx, const gil_band *band, double *sums)
{
    enum { IGNORED_DIAGONALS = 2, ROWS_PER_POLL = 1024 };
    const size_t width = gil_band_fitted_width(band);
    for (size_t row = 0; row < band->bins; row++) {
        cover_row(band->counts + row * band->width, IGNORED_DIAGONALS, GIL_MIN(width, band->bins - row), sums + row);
        if (row % ROWS_PER_POLL == 0) GIL_CHECK(gil_poll(ctx));
    }
    return GILOOP_OK;
}

/* Hoare's selection: leaves nothing larger before `rank`, and nothing smaller after it. */
static double select_rank(double *values, ptrdiff_t count, ptrdiff_t rank)
{
    for (ptrdiff_t low = 0, high = count - 1; low < high;) {
        const double pivot = values[rank];
        ptrdiff_t i = low, j = high;
        while (i <= j) {
            while (values[i] < pivot) i++;
            while (values[j] > pivot) j--;
            if (i > j) break;
            const double moved = values[i];
            values[i++] = values[j];
            values[j--] = moved;
        }
        if (j < rank) low = i;
        if (rank < i) high = j;
    }
    return values[rank];
}

double gil_median(double *values, size_t count)
{
    const double upper = select_rank(values, (ptrdiff_t)count, (ptrdiff_t)count / 2);
    if (count % 2) return upper;
    double lower = values[0];
    for (size_t i = 1; i < count / 2; i++) lower = GIL_MAX(lower, values[i]);
    return (lower + upper) / 2;
}

/* Log mean against log distance. */
typedef struct {
    int count, terms;
    double x[MOST_POINTS], y[MOST_POINTS], weight[MOST_POINTS];
    double coefficients[MOST_TERMS];
} curve;

static double log_distance(uint32_t diagonal)
{
    return log(GIL_MAX(diagonal, 0.5));
}

static void gather_points(const double *contacts, const double *exposure, uint32_t count, curve *c)
{
    double pooled = 0, exposed = 0, moment = 0;
    for (uint32_t d = 1, start = 1; d < count && c->count < MOST_POINTS; d++) {
        pooled += contacts[d];
        exposed += exposure[d];
        moment += exposure[d] * log_distance(d);
        const bool is_last = d + 1 == count;
        if (exposed <= 0 || (!is_last && (pooled < POINT_CONTACTS || d + 1 < POINT_GROWTH * start))) continue;
        c->x[c->count] = moment / exposed;
        c->y[c->count] = log(GIL_MAX(pooled, 0.5) / exposed);
        /* Capped, so that the crowded near diagonals do not outweigh the far ones that need the curve. */
        c->weight[c->count++] = sqrt(GIL_MIN(pooled + 0.5, AMPLE_CONTACTS));
        pooled = exposed = moment = 0;
        start = d + 1;
    }
}

static double dot_product(const double *a, const double *b, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++) sum += a[i] * b[i];
    return sum;
}

/* Least squares by modified Gram-Schmidt. Not by LAPACK, since OpenBLAS asks for 128 MB on each thread that enters it,
 * and under a memory cap goes on asking for ever. */
static giloop_status fit_curve(giloop_context *ctx, curve *c)
{
    double columns[MOST_TERMS + 1][MOST_POINTS] = {{0}}, shares[MOST_TERMS][MOST_TERMS + 1] = {{0}};
    const int terms = c->terms = GIL_MIN(GIL_MIN(c->count, 2 + c->count / (2 * POINTS_PER_TERM)), MOST_TERMS);
    for (int k = 0; k <= terms; k++)
        for (int i = 0; i < c->count; i++) columns[k][i] = c->weight[i] * (k < terms ? pow(c->x[i], k) : c->y[i]);
    for (int k = 0; k < terms; k++) {
        const double norm = dot_product(columns[k], columns[k], c->count);
        if (norm == 0) return gil_fail(ctx, GILOOP_ERR_NUMERIC, "the decay of contacts with distance cannot be fitted");
        for (int later = k + 1; later <= terms; later++) {
            shares[k][later] = dot_product(columns[k], columns[later], c->count) / norm;
            for (int i = 0; i < c->count; i++) columns[later][i] -= shares[k][later] * columns[k][i];
        }
    }
    for (int k = terms - 1; k >= 0; k--) {
        c->coefficients[k] = shares[k][terms];
        for (int later = k + 1; later < terms; later++) c->coefficients[k] -= shares[k][later] * c->coefficients[later];
    }
    return GILOOP_OK;
}

/* Outside its points a polynomial runs wild, so the curve goes on as 1 / distance. */
static double curve_at(const curve *c, uint32_t diagonal)
{
    const double x = log_distance(diagonal);
    const double inside = c->count ? GIL_MIN(GIL_MAX(x, c->x[0]), c->x[c->count - 1]) : 0;
    double y = 0;
    for (int k = c->terms; k-- > 0;) y = y * inside + c->coefficients[k];
    return exp(y - (x - inside));
}

giloop_status gil_decay_fit(giloop_context *ctx, const double *contacts, const double *exposure, uint32_t from,
                            uint32_t count, float *expected)
{
    curve c = {0};
    gather_points(contacts, exposure, count, &c);
    GIL_CHECK(fit_curve(ctx, &c));
    for (uint32_t d = from; d < count; d++) {
        const double smooth = curve_at(&c, d), trust = GIL_MIN(contacts[d] / AMPLE_CONTACTS, 1);
        const double value = trust > 0 ? trust * contacts[d] / exposure[d] + (1 - trust) * smooth : smooth;
        expected[d] = (float)fmin(fmax(value, LEAST_EXPECTED), MOST_EXPECTED);
    }
    return GILOOP_OK;
}
