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

static void tally_row(tally *self, const gil_strip *strip, int64_t y)
{
    uint32_t tests = 0;
    for (int64_t first = 0; first < strip->width; first += GIL_STRIP_RUN) {
        const size_t count = (size_t)GIL_MIN(strip->width - first, (int64_t)GIL_STRIP_RUN);
        gil_surroundings run;
        gil_strip_surroundings(strip, y, first, count, &run);
        for (size_t x = 0; x < count; x++) tests += run.expected[GIL_CENTRE][x] > 0;
        for (size_t x = 0; x < count; x++)
            if (GIL_MAX(run.z[0][x], run.z[1][x]) >= LEAST_TESTED_Z && run.expected[GIL_CENTRE][x] > 0)
                self->by_level[level_of(gil_enrichment_p_value(&run, x))]++;
    }
    self->tests += tests;
}

static giloop_status tally_rows(giloop_context *ctx, void *job, uint32_t first, uint32_t end)
{
    tally *self = job;
    gil_strip strip = {0};
    giloop_status status = gil_strip_new(ctx, GIL_MIN(end - first, (uint32_t)STRIP_ROWS), self->band->width, &strip);
    for (uint32_t top = first; top < end && status == GILOOP_OK; top += STRIP_ROWS) {
        gil_strip_read(&strip, self->band, top, false);
        for (uint32_t row = top; row < GIL_MIN(top + STRIP_ROWS, end); row++)
            if (gil_bin_is_usable(self->band, row)) tally_row(self, &strip, row - top);
        status = gil_poll(ctx);
    }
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
