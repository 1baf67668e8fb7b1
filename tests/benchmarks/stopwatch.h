/* Wall and CPU seconds of the whole process. */
#ifndef TESTS_BENCHMARKS_STOPWATCH_H
#define TESTS_BENCHMARKS_STOPWATCH_H

#include "core/context.h"

#include <time.h>

typedef struct {
    double wall, cpu;
} lap;

static inline lap lap_since(lap start)
{
    return (lap){gil_seconds() - start.wall, (double)clock() / CLOCKS_PER_SEC - start.cpu};
}

static inline lap lap_start(void)
{
    return lap_since((lap){0});
}

static inline lap faster_lap(lap a, lap b)
{
    return a.wall < b.wall ? a : b;
}

#endif
