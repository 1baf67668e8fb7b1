/* Knight and Ruiz's balancing, with Juicer's settings, retries and scale. */
#include "matrix/balance/balance.h"

#include "core/sort.h"

#include <math.h>

enum { ATTEMPTS = 6, LAST_PERCENTILE = 10, MOST_IDLE_STEPS = 100, MOST_STEPS = 1000, MOST_INNER_STEPS = 10000 };
static const double TOLERANCE = 1e-6, LEAST_MULTIPLIER = 0.1, MOST_FORCING = 0.1, FORCING_GAIN = 0.9;
static const double LEAST_DIVISOR = 0.01;

/* The vectors of one Newton step; all 0 at a bin that is left out. */
typedef struct {
    double *multiplier, *residual, *direction, *image;
} newton;

/* The residual's squared norm, preconditioned by the row sums. */
static double weighted_norm(const gil_balance *p, const newton *n)
{
    double norm = 0;
    for (size_t i = 0; i < p->bins; i++)
        if (p->weights[i] != 0) norm += n->residual[i] * n->residual[i] / p->sums[i];
    return norm;
}

/* Moves the multipliers along the direction; whether one met its lower bound on the way. */
static bool advance(const gil_balance *p, const newton *n, double length)
{
    double allowed = length;
    for (size_t i = 0; i < p->bins; i++)
        if (p->weights[i] != 0 && n->direction[i] < 0)
            allowed = GIL_MIN(allowed, (LEAST_MULTIPLIER - n->multiplier[i]) / n->direction[i]);
    for (size_t i = 0; i < p->bins; i++) {
        n->multiplier[i] += allowed * n->direction[i];
        n->residual[i] -= allowed * n->image[i];
    }
    return allowed < length;
}

/* Solves for the multipliers by conjugate gradients, until the norm is below `goal`. */
static giloop_status take_step(giloop_context *ctx, const gil_balance *p, const newton *n, double goal)
{
    double norm = weighted_norm(p, n), last_norm = INFINITY;
    for (int k = 0; k == 0 || (norm > goal && k < MOST_INNER_STEPS); k++) {
        for (size_t i = 0; i < p->bins; i++) {
            const double kept = k ? norm / last_norm * n->direction[i] : 0;
            n->direction[i] = p->weights[i] != 0 ? n->residual[i] / p->sums[i] + kept : 0;
            p->spare[i] = p->weights[i] * n->direction[i];
        }
        GIL_CHECK(gil_balance_product(ctx, p, gil_balance_whole(p), p->spare, n->image));
        double curvature = 0;
        for (size_t i = 0; i < p->bins; i++) {
            n->image[i] += p->sums[i] * n->direction[i];
            curvature += n->direction[i] * n->image[i];
        }
        if (advance(p, n, norm / curvature)) break;
        last_norm = norm;
        norm = weighted_norm(p, n);
    }
    for (size_t i = 0; i < p->bins; i++) p->weights[i] = p->weights[i] != 0 ? p->weights[i] * n->multiplier[i] : 0;
    return GILOOP_OK;
}

static giloop_status scale_to_unit_rows(giloop_context *ctx, const gil_balance *p, const newton *n, bool *is_balanced)
{
    double last_error = 0;
    for (int step = 0, idle = 0;; step++) {
        GIL_CHECK(gil_balance_product(ctx, p, gil_balance_whole(p), p->weights, p->sums));
        double error = 0;
        for (size_t i = 0; i < p->bins; i++) {
            if (step == 0 && p->sums[i] == 0) p->weights[i] = 0; /* All its partners were left out. */
            n->multiplier[i] = p->weights[i] != 0;
            n->residual[i] = n->multiplier[i] - p->sums[i];
            error += n->residual[i] * n->residual[i];
        }
        idle += fabs(error - last_error) < TOLERANCE;
        *is_balanced = error <= TOLERANCE * TOLERANCE;
        if (*is_balanced || !isfinite(error) || idle == MOST_IDLE_STEPS || step == MOST_STEPS) return GILOOP_OK;
        const double forcing = step ? GIL_MIN(FORCING_GAIN * error / last_error, MOST_FORCING) : MOST_FORCING;
        GIL_CHECK(take_step(ctx, p, n, GIL_MAX(forcing * forcing * error, TOLERANCE * TOLERANCE)));
        last_error = error;
    }
}

/* Juicer scales its vector so that the map keeps its total. Returns whether no divisor is too small to trust. */
static bool keep_total(const gil_balance *p, double *divisors)
{
    double raw = 0, balanced = 0;
    for (size_t k = 0; k < p->pixels.count; k++) {
        const gil_pixel pixel = p->pixels.items[k];
        const double weight = p->weights[pixel.row] * p->weights[pixel.column];
        const double both = pixel.row == pixel.column ? pixel.value : 2 * pixel.value;
        raw += weight > 0 ? both : 0;
        balanced += both * weight;
    }
    bool is_clean = true;
    for (size_t i = 0; i < p->bins; i++) {
        divisors[i] = p->weights[i] > 0 ? sqrt(balanced / raw) / p->weights[i] : NAN;
        is_clean &= !(divisors[i] < LEAST_DIVISOR);
    }
    return is_clean;
}

static int compare_reals(const void *first, const void *second)
{
    return GIL_ORDER(*(const double *)first, *(const double *)second);
}

/* Starts afresh with the bins whose row sums lie above a percentile of the positive ones. */
static giloop_status choose_bins(giloop_context *ctx, const gil_balance *p, double percent)
{
    GIL_CHECK(gil_balance_raw_sums(ctx, p));
    const size_t count = gil_balance_positive_sums(p, 0, p->bins);
    double least = 0;
    if (percent > 0 && count > 1) {
        GIL_CHECK(gil_sort(ctx, p->spare, count, sizeof *p->spare, compare_reals));
        const double rank = GIL_MAX(percent / 100 * (double)(count + 1) - 1, 0), *below = p->spare + (size_t)rank;
        least = below[0] + (rank - floor(rank)) * (below[1] - below[0]);
    }
    for (size_t i = 0; i < p->bins; i++) p->weights[i] = p->sums[i] > least;
    return GILOOP_OK;
}

static giloop_status balance_kr(giloop_context *ctx, const gil_balance *p, const newton *n, double *divisors)
{
    GIL_CHECK(choose_bins(ctx, p, 0));
    for (int attempt = 1; attempt <= ATTEMPTS; attempt++) {
        bool is_balanced;
        GIL_CHECK(scale_to_unit_rows(ctx, p, n, &is_balanced));
        if (is_balanced && keep_total(p, divisors)) return GILOOP_OK;
        if (!is_balanced || attempt == ATTEMPTS - 1)
            GIL_CHECK(choose_bins(ctx, p, attempt == ATTEMPTS - 1 ? LAST_PERCENTILE : attempt));
        else
            for (size_t i = 0; i < p->bins; i++) p->weights[i] = divisors[i] >= LEAST_DIVISOR;
    }
    return gil_fail(ctx, GILOOP_ERR_NUMERIC, "KR balancing does not converge; the map is too sparse at this bin size");
}

giloop_status giloop_matrix_balance_kr(giloop_context *ctx, const giloop_matrix *matrix, uint32_t chrom,
                                       uint32_t bin_bp, double *divisors)
{
    GIL_ENTER(ctx, matrix, divisors);
    uint32_t bins;
    GIL_CHECK(gil_matrix_bins(ctx, matrix, chrom, bin_bp, &bins));
    gil_balance p = {0};
    double *vectors = NULL;
    giloop_status status;
    GIL_TRY(gil_balance_begin(ctx, &p, bins));
    GIL_TRY(gil_balance_gather(ctx, matrix, (gil_query){.chrom = chrom, .bin_bp = bin_bp, .width = GIL_ALL_DIAGONALS},
                               0, 0, &p));
    GIL_TRY(GIL_NEW(ctx, vectors, 4 * p.bins));
    const newton n = {vectors, vectors + p.bins, vectors + 2 * p.bins, vectors + 3 * p.bins};
    status = balance_kr(ctx, &p, &n, divisors);
done:
    free(vectors);
    gil_balance_free(&p);
    return status;
}
