/* A pixel's contacts against those of its surroundings. Stored models depend on the regions and on the z-scores. */
#ifndef GIL_MATRIX_ENRICHMENT_H
#define GIL_MATRIX_ENRICHMENT_H

#include "core/simd.h"
#include "matrix/band.h"

/* The surroundings lie 3 to GIL_SURROUND_REACH bins away. The first two diagonals take no part. */
enum { GIL_SURROUND_REACH = 5, GIL_FIRST_TESTED_DIAGONAL = 2, GIL_STRIP_RUN = 208 };

/* A copy of some rows of a band, with margins for their surroundings. Unmeasured pixels have 0 in both planes. */
typedef struct {
    int64_t rows, width, stride;
    float *observed, *expected; /* Pixel (y, x) is at y * stride + x, and x is a distance from the diagonal. */
    float *memory;
} gil_strip;

/* All zeros. Free `memory`, even when this fails. */
giloop_status gil_strip_new(giloop_context *ctx, int64_t rows, int64_t width, gil_strip *strip);
/* Row y is bin `first_bin` + y; or, if it is reversed, bin `first_bin` - y, whose partners then lie before it. */
void gil_strip_read(gil_strip *strip, const gil_band *band, int64_t first_bin, bool is_reversed);

/* Added to the surroundings' contacts, so that empty ones do not make a fold infinite. */
#define GIL_PRIOR_CONTACTS 0.5F

typedef struct {
    float z, fold;
} gil_contrast;

/* Of a centre against some surroundings, from the contacts seen and due in each. The z-score compares the square roots
 * of two Poisson rates, which holds up at a few contacts. */
GIL_INLINE gil_contrast gil_contrast_of(float seen, float due, float seen_around, float due_around)
{
    const float own = seen * due_around, other = (seen_around + GIL_PRIOR_CONTACTS) * due;
    return (gil_contrast){2 * (sqrtf(own) - sqrtf(other)) / sqrtf(due + due_around + 1e-9F), own / (other + 1e-18F)};
}

/* A dot is judged at two sizes: its own pixel, and the 3 x 3 around that. */
enum { GIL_DOT_SIZES = 2 };
/* The first three come in both sizes, the narrow one first. */
enum {
    GIL_CENTRE,
    GIL_ROW_ARMS = GIL_CENTRE + GIL_DOT_SIZES,
    GIL_COLUMN_ARMS = GIL_ROW_ARMS + GIL_DOT_SIZES,
    GIL_RING = GIL_COLUMN_ARMS + GIL_DOT_SIZES,
    GIL_INNER_QUADRANT, /* The part of the ring that lies towards the diagonal. */
    GIL_REGIONS
};

/* Of a run of pixels in one row. */
typedef struct {
    float observed[GIL_REGIONS][GIL_STRIP_RUN], expected[GIL_REGIONS][GIL_STRIP_RUN];
    /* By size, against whichever of the four surroundings the centre stands out from least. */
    float z[GIL_DOT_SIZES][GIL_STRIP_RUN], fold[GIL_DOT_SIZES][GIL_STRIP_RUN];
} gil_surroundings;

/* Pixels `x` to `x` + `count` - 1 of row `y`; at most GIL_STRIP_RUN. */
void gil_strip_surroundings(const gil_strip *strip, int64_t y, int64_t x, size_t count, gil_surroundings *run);
/* The same in steps, for callers that need no folds: the sums alone, and the z-scores of pixels `first` to `end` - 1.
 */
void gil_strip_sums(const gil_strip *strip, int64_t y, int64_t x, size_t count, gil_surroundings *run);
void gil_surroundings_score(gil_surroundings *run, size_t first, size_t end);

/* The exact test of pixel `index` of a run. Each size has the worst of four one-sided binomial tests; the better size
 * counts, at twice its p-value. */
double gil_enrichment_p_value(const gil_surroundings *run, size_t index);

typedef struct {
    float fold; /* Of the 3 x 3 pixels over the ring, each as observed over expected. */
    double p_value;
} gil_enrichment;

gil_enrichment gil_enrichment_at(const gil_band *band, int64_t row, int64_t column);

#endif
