#include "domains/nesting.h"

#include "core/memory.h"

#include <math.h>

/* The best rows of intervals from a sweep's first point up to this one, whose own gain is not yet counted. */
typedef struct {
    double closed;      /* An interval ends here. */
    double open;        /* None does. */
    size_t closed_from; /* Where that interval starts. */
} state;

typedef struct {
    const gil_nesting *problem;
    state *states;  /* By point. */
    double *inside; /* By interval: the most that can be had within it. */
} solver;

static size_t reach(const gil_nesting *problem, size_t point)
{
    return point + problem->first_interval[point + 1] - problem->first_interval[point];
}

static size_t interval_of(const gil_nesting *problem, size_t from, size_t to)
{
    return problem->first_interval[from] + (to - from - 1);
}

static void try_interval(const solver *self, size_t from, size_t to, int rank, double before)
{
    const size_t interval = interval_of(self->problem, from, to);
    const double gain = before + self->problem->interval_gain[interval][rank] + self->inside[interval];
    if (gain > self->states[to].closed) self->states[to] = (state){gain, self->states[to].open, from};
}

/* Fills the states strictly within first to last, and what each interval from `first` can hold. It needs what the
 * intervals from later points can hold. */
static void sweep(const solver *self, size_t first, size_t last, int rank)
{
    const gil_nesting *problem = self->problem;
    for (size_t point = first + 1; point <= last; point++) self->states[point] = (state){-INFINITY, 0, 0};
    for (size_t point = first + 1; point <= last; point++) {
        const state *here = &self->states[point];
        if (point <= reach(problem, first)) {
            self->inside[interval_of(problem, first, point)] = fmax(here->closed, here->open);
            if (point < last) try_interval(self, first, point, rank, 0);
        }
        if (point == last) break;
        const double gain = problem->point_gain[point][rank];
        self->states[point + 1].open = fmax(here->open, here->closed + gain);
        for (size_t to = point + 1; to <= GIL_MIN(reach(problem, point), last); to++)
            try_interval(self, point, to, rank, fmax(here->closed, here->open) + gain);
    }
}

/* Gives `level` to the best row of intervals within first to last. */
static void mark_row(const solver *self, size_t first, size_t last, uint32_t level, uint32_t *levels)
{
    const int rank = level == 1 ? GIL_OUTER_RANK : GIL_INNER_RANK;
    sweep(self, first, last, rank);
    bool is_counted = true; /* An interval to the right has counted this point. */
    for (size_t point = last; point > first;) {
        const state *here = &self->states[point];
        is_counted = here->closed + (is_counted ? 0 : self->problem->point_gain[point][rank]) > here->open;
        if (is_counted) levels[interval_of(self->problem, here->closed_from, point)] = level;
        point = is_counted ? here->closed_from : point - 1;
    }
}

giloop_status gil_nest(giloop_context *ctx, const gil_nesting *problem, uint32_t *levels)
{
    const size_t points = problem->point_count, intervals = problem->first_interval[points];
    solver self = {.problem = problem};
    giloop_status status;
    GIL_TRY(GIL_NEW(ctx, self.states, points));
    GIL_TRY(GIL_NEW(ctx, self.inside, intervals));
    for (size_t i = 0; i < intervals; i++) levels[i] = 0;
    for (size_t point = points; point-- > 0;) {
        sweep(&self, point, reach(problem, point), GIL_INNER_RANK);
        GIL_TRY(gil_poll(ctx));
    }
    /* By start, and longest first, each interval comes before those that it holds. */
    mark_row(&self, 0, points - 1, 1, levels);
    for (size_t from = 0; from < points; from++) {
        for (size_t to = reach(problem, from); to > from; to--) {
            const uint32_t level = levels[interval_of(problem, from, to)];
            if (level) mark_row(&self, from, to, level + 1, levels);
        }
        GIL_TRY(gil_poll(ctx));
    }
done:
    free(self.states);
    free(self.inside);
    return status;
}
