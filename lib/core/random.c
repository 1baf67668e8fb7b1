#include "core/random.h"

#include <math.h>

/* Below this mean, walking the distribution from zero is faster than rejection. */
static const double WALK_LIMIT = 12;

double gil_random_log_between(gil_random *random, double low, double high)
{
    return low * pow(high / low, gil_random_uniform(random));
}

double gil_random_normal(gil_random *random)
{
    const double radius = sqrt(-2 * log(1 - gil_random_uniform(random)));
    return radius * cos(2 * M_PI * gil_random_uniform(random));
}

/* Stirling's series. lgamma() would write the global `signgam`. */
static double log_factorial(double k)
{
    if (k < 2) return 0;
    return (k + 0.5) * log(k) - k + 0.5 * log(2 * M_PI) + (1.0 / 12 - (1.0 / 360 - 1 / (1260 * k * k)) / (k * k)) / k;
}

/* Hoermann's transformed rejection (PTRS, 1993). */
static uint64_t poisson_by_rejection(gil_random *random, double mean)
{
    const double b = 0.931 + 2.53 * sqrt(mean), a = -0.059 + 0.02483 * b;
    for (;;) {
        const double u = gil_random_uniform(random) - 0.5, v = gil_random_uniform(random), edge = 0.5 - fabs(u);
        const double k = floor((2 * a / edge + b) * u + mean + 0.43);
        if (edge >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2)) return (uint64_t)k;
        if (k < 0 || (edge < 0.013 && v > edge)) continue;
        const double hat = (1.1239 + 1.1328 / (b - 3.4)) / (a / (edge * edge) + b);
        if (log(v * hat) <= k * log(mean) - mean - log_factorial(k)) return (uint64_t)k;
    }
}

uint64_t gil_random_poisson(gil_random *random, double mean)
{
    if (mean >= WALK_LIMIT) return poisson_by_rejection(random, mean);
    double u = gil_random_uniform(random);
    if (!(u >= 1 - mean)) return 0;
    uint64_t k = 0;
    double mass = exp(-mean);
    while (u >= mass && mass > 0) {
        u -= mass;
        mass *= mean / (double)++k;
    }
    return k;
}

/* Hoermann's transformed rejection (BTRS, 1993), for p <= 1/2. */
static uint64_t binomial_by_rejection(gil_random *random, double n, double p)
{
    const double spread = sqrt(n * p * (1 - p)), b = 1.15 + 2.53 * spread, a = -0.0873 + 0.0248 * b + 0.01 * p;
    const double mode = floor((n + 1) * p);
    for (;;) {
        const double u = gil_random_uniform(random) - 0.5, v = gil_random_uniform(random), edge = 0.5 - fabs(u);
        const double k = floor((2 * a / edge + b) * u + n * p + 0.5);
        if (k < 0 || k > n) continue;
        if (edge >= 0.07 && v <= 0.92 - 4.2 / b) return (uint64_t)k;
        const double hat = (2.83 + 5.1 / b) * spread / (a / (edge * edge) + b);
        const double ways = log_factorial(mode) + log_factorial(n - mode) - log_factorial(k) - log_factorial(n - k);
        if (log(v * hat) <= ways + (k - mode) * log(p / (1 - p))) return (uint64_t)k;
    }
}

static uint64_t rare_successes(gil_random *random, uint64_t trials, double p)
{
    const double n = (double)trials;
    if (n * p >= WALK_LIMIT) return binomial_by_rejection(random, n, p);
    uint64_t k = 0;
    if (trials <= 8) {
        for (uint64_t i = 0; i < trials; i++) k += gil_random_uniform(random) < p;
        return k;
    }
    double u = gil_random_uniform(random), mass = pow(1 - p, n);
    while (u >= mass && mass > 0 && k < trials) {
        u -= mass;
        mass *= (n - (double)k) * p / ((double)(k + 1) * (1 - p));
        k++;
    }
    return k;
}

uint64_t gil_random_binomial(gil_random *random, uint64_t trials, double chance)
{
    if (chance >= 1) return trials;
    return chance > 0.5 ? trials - rare_successes(random, trials, 1 - chance) : rare_successes(random, trials, chance);
}

/* A Feistel network, walked until it lands among the `count` places. */
static uint64_t shuffle(uint64_t place, uint64_t count, uint64_t key)
{
    unsigned half = 1;
    while ((count - 1) >> half >> half) half++;
    const uint64_t mask = ((uint64_t)1 << half) - 1;
    do
        for (uint64_t round = 0; round < 4; round++)
            place =
                (place & mask) << half | ((place >> half ^ gil_random_stream(key + round, place & mask).state) & mask);
    while (place >= count);
    return place;
}

uint64_t gil_random_shuffled(uint64_t seed, uint64_t index, uint64_t count)
{
    return shuffle(index % count, count, gil_random_stream(~seed, index / count).state);
}
