#include "analysis/tracks/decay.h"

#include "core/memory.h"
#include "core/metrics.h"
#include "core/simd.h"

enum { SHARED_FROM_BP = 1000000, NEAR_END_BP = 2000000, POLL_ROWS = 256 };

GIL_VECTORISED static void add_decay_row(const float *restrict counts, size_t count, double *restrict contacts,
                                         double *restrict pixels)
{
    for (size_t d = 0; d < count; d++) {
        contacts[d] += counts[d] >= 0 ? counts[d] : 0;
        pixels[d] += counts[d] >= 0 ? 1 : 0;
    }
}

static void add_to_step(gil_decay_step *step, double contacts, double area, double distance)
{
    *step = (gil_decay_step){step->contacts + contacts, step->area + area, step->distance + area * distance};
}

giloop_status gil_decay_add(giloop_context *ctx, gil_decay *decay, bool is_far, const gil_band *band, gil_bin_run run)
{
    const size_t width = is_far ? band->width : GIL_MIN(band->width, NEAR_END_BP / band->bin_bp + 1);
    double *contacts;
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, contacts, 2 * width));
    double *pixels = contacts + width;
    for (uint32_t row = run.first; row < run.end; row++) {
        if (row % POLL_ROWS == 0) GIL_TRY(gil_poll(ctx));
        add_decay_row(band->counts + gil_band_row(band, row), GIL_MIN(width, run.end - row), contacts, pixels);
    }
    for (size_t d = 1; d < width; d++) {
        const double distance = (double)d * band->bin_bp, area = pixels[d] * pow(band->bin_bp / 1e6, 2);
        gil_decay_step *step = &decay->steps[is_far][(size_t)(log10(distance) * GIL_DECAY_STEPS_PER_DECADE)];
        if (is_far == (distance > NEAR_END_BP)) add_to_step(step, contacts[d], area, distance);
        if (distance >= SHARED_FROM_BP && distance <= NEAR_END_BP)
            add_to_step(&decay->shared[is_far], contacts[d], area, distance);
    }
done:
    free(contacts);
    return status;
}

giloop_status gil_decay_table(giloop_context *ctx, const gil_decay *decay, giloop_table **out)
{
    static const char *const NAMES[] = {"distance", "contacts", "probability"};
    /* Counts need no scaling; balanced values are brought to the scale of counts at each bin size by itself. */
    const gil_decay_step *shared = decay->shared;
    const double ratio = shared[0].contacts / shared[0].area / (shared[1].contacts / shared[1].area);
    const double far_scale = ratio > 0 && isfinite(ratio) ? ratio : 1;
    gil_decay_step steps[GIL_DECAY_STEPS];
    size_t rows = 0;
    for (size_t i = 0; i < GIL_DECAY_STEPS; i++) {
        const gil_decay_step near = decay->steps[0][i], far = decay->steps[1][i];
        steps[rows] = (gil_decay_step){near.contacts + far_scale * far.contacts, near.area + far.area,
                                       near.distance + far.distance};
        rows += steps[rows].contacts > 0;
    }
    double *columns[GIL_COUNT(NAMES)], integral = 0;
    giloop_status status;
    GIL_TRY(gil_result_new(ctx, rows, out));
    GIL_TRY(gil_result_add_all(ctx, *out, NAMES, GIL_COUNT(NAMES), columns));
    for (size_t i = 0; i < rows; i++) {
        columns[0][i] = steps[i].distance / steps[i].area;
        columns[1][i] = steps[i].contacts;
        columns[2][i] = steps[i].contacts / steps[i].area;
        if (i) integral += (columns[0][i] - columns[0][i - 1]) * (columns[2][i] + columns[2][i - 1]) / 2;
    }
    for (size_t i = 0; integral > 0 && i < rows; i++) columns[2][i] /= integral;
done:
    return gil_results_end(status, out, NULL);
}
