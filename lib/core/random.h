/* Seeded random numbers. Give each piece of work a stream of its own, and the thread count cannot alter results. */
#ifndef GIL_CORE_RANDOM_H
#define GIL_CORE_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} gil_random;

/* SplitMix64. */
static inline uint64_t gil_random_bits(gil_random *random)
{
    uint64_t z = random->state += 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
}

static inline gil_random gil_random_stream(uint64_t seed, uint64_t stream)
{
    gil_random mixer = {seed};
    mixer.state = gil_random_bits(&mixer) ^ stream;
    return (gil_random){gil_random_bits(&mixer)};
}

/* In [0, 1). */
static inline double gil_random_uniform(gil_random *random)
{
    return (double)(int64_t)(gil_random_bits(random) >> 11) * 0x1p-53;
}

/* In [0, limit). */
static inline uint64_t gil_random_below(gil_random *random, uint64_t limit)
{
    return (uint64_t)(gil_random_uniform(random) * (double)limit);
}

static inline double gil_random_between(gil_random *random, double low, double high)
{
    return low + (high - low) * gil_random_uniform(random);
}

/* Even on a log scale. */
double gil_random_log_between(gil_random *random, double low, double high);
double gil_random_normal(gil_random *random);
uint64_t gil_random_poisson(gil_random *random, double mean);
uint64_t gil_random_binomial(gil_random *random, uint64_t trials, double chance);

/* Item `index` of an endless run of shuffles of 0 to count - 1. It keeps no state, so that any training example can
 * be drawn alone. */
uint64_t gil_random_shuffled(uint64_t seed, uint64_t index, uint64_t count);

#endif
