/* Lanczos' method, with each new vector made orthogonal to all the earlier ones. */
#include "stats/lanczos.h"

#include "core/memory.h"
#include "core/random.h"
#include "core/simd.h"

#include <math.h>

enum { MOST_STEPS = 120, STEPS_PER_CHECK = 4 };
static const double TOLERANCE = 1e-4; /* Of a residual, relative to the greatest eigenvalue. */

/* LAPACK's solver for symmetric tridiagonal matrices, which OpenBLAS holds. The last argument is Fortran's length of
 * `job`. */
void dstev_(const char *job, const int *size, double *diagonal, double *beside, double *vectors, const int *stride,
            double *work, int *info, size_t job_length);

typedef struct {
    size_t size;
    int steps;
    float *basis;                                                /* (steps + 1) x size. */
    double diagonal[MOST_STEPS], beside[MOST_STEPS];             /* The matrix, projected on the basis. */
    double values[MOST_STEPS], vectors[MOST_STEPS * MOST_STEPS]; /* Of the projection, by increasing value. */
} krylov_space;

GIL_VECTORISED static double lanczos_dot(const float *a, const float *b, size_t size)
{
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < size; i++) sum += (double)a[i] * b[i];
    return sum;
}

/* Returns the length that it had. */
static double normalise(float *vector, size_t size)
{
    const double length = sqrt(lanczos_dot(vector, vector, size));
    for (size_t i = 0; length > 0 && i < size; i++) vector[i] = (float)(vector[i] / length);
    return length;
}

static giloop_status extend(giloop_context *ctx, krylov_space *space, gil_product_fn multiply, void *matrix)
{
    const size_t size = space->size;
    const int step = space->steps++;
    float *next = space->basis + (step + 1) * size;
    GIL_CHECK(multiply(ctx, matrix, next - size, next));
    space->diagonal[step] = lanczos_dot(next, next - size, size);
    for (int pass = 0; pass < 2; pass++) /* The second removes what rounding left in the first. */
        for (const float *earlier = space->basis; earlier < next; earlier += size) {
            const float share = (float)lanczos_dot(next, earlier, size);
            for (size_t i = 0; i < size; i++) next[i] -= share * earlier[i];
        }
    space->beside[step] = normalise(next, size);
    return GILOOP_OK;
}

static giloop_status solve_projection(giloop_context *ctx, krylov_space *space)
{
    double beside[MOST_STEPS], work[2 * MOST_STEPS];
    int info;
    memcpy(space->values, space->diagonal, sizeof space->values);
    memcpy(beside, space->beside, sizeof beside);
    dstev_("V", &space->steps, space->values, beside, space->vectors, &space->steps, work, &info, 1);
    return info ? gil_fail(ctx, GILOOP_ERR_FORMAT, "the eigenvectors cannot be found; the matrix is not finite")
                : GILOOP_OK;
}

/* The index of the value that is `rank`th in magnitude. Those that come first lie at either end. */
static int index_of(const krylov_space *space, int rank)
{
    for (int low = 0, high = space->steps - 1;; rank--) {
        const int index = fabs(space->values[low]) > fabs(space->values[high]) ? low++ : high--;
        if (!rank) return index;
    }
}

static bool has_converged(const krylov_space *space, int count)
{
    const int steps = space->steps;
    const double allowed = TOLERANCE * fabs(space->values[index_of(space, 0)]), remainder = space->beside[steps - 1];
    for (int rank = 0; rank < count && remainder > allowed; rank++)
        if (rank >= steps || remainder * fabs(space->vectors[(index_of(space, rank) + 1) * steps - 1]) > allowed)
            return false;
    return true;
}

giloop_status gil_leading_eigenvectors(giloop_context *ctx, gil_product_fn multiply, void *matrix, size_t size,
                                       int count, double *values, double *vectors)
{
    const int most_steps = (int)GIL_MIN(size, (size_t)MOST_STEPS);
    krylov_space *space;
    GIL_CHECK(GIL_NEW(ctx, space, 1));
    space->size = size;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, space->basis, (most_steps + 1) * size));
    gil_random random = {1};
    for (size_t i = 0; i < size; i++) space->basis[i] = (float)(gil_random_uniform(&random) - 0.5);
    normalise(space->basis, size);
    for (bool is_done = false; !is_done;) {
        GIL_TRY(extend(ctx, space, multiply, matrix));
        is_done = space->steps == most_steps || space->beside[space->steps - 1] == 0;
        if (!is_done && space->steps % STEPS_PER_CHECK) continue;
        GIL_TRY(solve_projection(ctx, space));
        is_done |= has_converged(space, count);
    }
    memset(values, 0, count * sizeof *values);
    memset(vectors, 0, count * size * sizeof *vectors);
    for (int rank = 0; rank < GIL_MIN(count, space->steps); rank++) {
        const int index = index_of(space, rank);
        values[rank] = space->values[index];
        for (int step = 0; step < space->steps; step++)
            for (size_t i = 0; i < size; i++)
                vectors[rank * size + i] += space->vectors[index * space->steps + step] * space->basis[step * size + i];
    }
done:
    free(space->basis);
    free(space);
    return status;
}
