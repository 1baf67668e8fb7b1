#include "matrix/discovery_rates.h"

#include "core/memory.h"
#include "matrix/enrichment.h"
#include "matrix/estimates.h"

enum { LEVELS_PER_UNIT = 100, STRIP_ROWS = 64 };
static const float LEAST_TESTED_Z = 2.5F;

static size_t level_of(double p_value)
{
    return (size_t)fmin(LEVELS_PER_UNIT * sqrt(fmax(-log10(p_value), 0)), GIL_P_LEVELS - 1);
}

static double p_value_at(size_t level)
{
    return pow(10, -pow((double)level / LEVELS_PER_UNIT, 2));
}

typedef struct {
    const gil_band *band;
    _Atomic uint64_t tests, by_level[GIL_P_LEVELS];
} tally;

/* Whether the z-score against the ring alone may reach the least that is tested: its formula, squared twice. */
GIL_INLINE int may_stand_out(const gil_surroundings *run, int size, size_t x)
{
    const float due = run->expected[GIL_CENTRE + size][x], due_around = run->expected[GIL_RING][x];
    const float own = run->observed[GIL_CENTRE + size][x] * due_around;
    const float other = (run->observed[GIL_RING][x] + GIL_PRIOR_CONTACTS) * due;
    const float least = 0.24F * LEAST_TESTED_Z * LEAST_TESTED_Z * (due + due_around), gap = own - other - least;
    return (gap > 0) & (gap * gap >= 4 * least * other);
}

/* Returns the count of measured pixels. */
GIL_VECTORISED static uint32_t mark_candidates(const gil_surroundings *run, size_t count, uint8_t *restrict marks)
{
    uint32_t tests = 0;
    int32_t wide_marks[GIL_STRIP_RUN];
    for (size_t x = 0; x < count; x++) {
        const int is_measured = run->expected[GIL_CENTRE][x] > 0;
        tests += (uint32_t)is_measured;
        wide_marks[x] = is_measured & (may_stand_out(run, 0, x) | may_stand_out(run, 1, x));
    }
    for (size_t x = 0; x < count; x++) marks[x] = (uint8_t)wide_marks[x];
    return tests;
}

static uint32_t tally_row(tally *self, const gil_strip *strip, int64_t y)
{
    uint32_t tests = 0;
    for (int64_t first = 0; first < strip->width; first += GIL_STRIP_RUN) {
        const size_t count = (size_t)GIL_MIN(strip->width - first, (int64_t)GIL_STRIP_RUN);
        gil_surroundings run;
        uint8_t marks[GIL_STRIP_RUN];
        gil_strip_sums(strip, y, first, count, &run);
        tests += mark_candidates(&run, count, marks);
        for (const uint8_t *mark = marks; (mark = memchr(mark, 1, count - (size_t)(mark - marks))); mark++) {
            const size_t x = (size_t)(mark - marks);
            gil_surroundings_score(&run, x, x + 1);
            if (GIL_MAX(run.z[0][x], run.z[1][x]) >= LEAST_TESTED_Z)
                self->by_level[level_of(gil_enrichment_p_value(&run, x))]++;
        }
    }
    return tests;
}

static giloop_status tally_rows(giloop_context *ctx, void *job, uint32_t first, uint32_t end)
{
    tally *self = job;
    gil_strip strip = {0};
    uint64_t tests = 0;
    giloop_status status = gil_strip_new(ctx, GIL_MIN(end - first, (uint32_t)STRIP_ROWS), self->band->width, &strip);
    for (uint32_t top = first; top < end && status == GILOOP_OK; top += STRIP_ROWS) {
        gil_strip_read(&strip, self->band, top, false);
        for (uint32_t row = top; row < GIL_MIN(top + STRIP_ROWS, end); row++)
            if (gil_bin_is_usable(self->band, row)) tests += tally_row(self, &strip, row - top);
        status = gil_poll(ctx);
    }
    self->tests += tests;
    free(strip.memory);
    return status;
}

giloop_status gil_discovery_rates(giloop_context *ctx, const gil_band *band, double **rates)
{
    tally self = {.band = band};
    GIL_CHECK(GIL_NEW(ctx, *rates, GIL_P_LEVELS));
    GIL_CHECK(gil_band_each_block(ctx, band, tally_rows, &self));
    uint64_t discoveries = 0;
    for (size_t level = 0; level < GIL_P_LEVELS; level++) discoveries += self.by_level[level];
    double least = 1;
    for (size_t level = 0; level < GIL_P_LEVELS; level++) {
        least = fmin(least, p_value_at(level) * (double)self.tests / (double)GIL_MAX(discoveries, 1));
        (*rates)[level] = least;
        discoveries -= self.by_level[level];
    }
    return GILOOP_OK;
}

double gil_discovery_rate(const double *rates, double p_value)
{
    return rates[level_of(p_value)];
}
