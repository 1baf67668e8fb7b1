/* For each line "JOB MAP" of its input, prints the job's seconds and rows. Each language has a program that does the
 * same, and tests/benchmarks/hosts.py compares them. The job "pixels" times only the way out of the library. */
#include <giloop/giloop.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void check(const giloop_context *ctx, giloop_status status)
{
    if (status == GILOOP_OK) return;
    fprintf(stderr, "%s\n", giloop_context_message(ctx));
    exit(1);
}

static void time_job(giloop_context *ctx, const char *job, const char *path)
{
    giloop_matrix *map = nullptr;
    giloop_loops *loops = nullptr;
    giloop_domains *domains = nullptr;
    giloop_pixels *pixels = nullptr;
    giloop_table *table = nullptr;
    double start = now();
    check(ctx, giloop_matrix_open(ctx, path, nullptr, &map));
    if (strcmp(job, "loops") == 0) {
        check(ctx, giloop_loops_call(ctx, nullptr, map, nullptr, nullptr, &loops));
        check(ctx, giloop_loops_table(ctx, loops, &table));
    } else if (strcmp(job, "domains") == 0) {
        check(ctx, giloop_domains_call(ctx, nullptr, map, nullptr, &domains));
        check(ctx, giloop_domains_table(ctx, domains, GILOOP_DOMAINS, &table));
    } else {
        check(ctx, giloop_matrix_pixels(ctx, map, 0, 10'000, 0, nullptr, nullptr, &pixels));
        start = now();
        check(ctx, giloop_pixels_table(ctx, pixels, &table));
    }
    giloop_matrix_free(map);
    printf("%.6f %" PRIu64 "\n", now() - start, giloop_table_rows(table));
    fflush(stdout);
    giloop_table_free(table);
    giloop_pixels_free(pixels);
    giloop_domains_free(domains);
    giloop_loops_free(loops);
}

int main(void)
{
    giloop_context *ctx = nullptr;
    check(ctx, giloop_context_new(0, &ctx));
    for (char job[16], path[4096]; scanf("%15s %4095[^\n]", job, path) == 2;) time_job(ctx, job, path);
    giloop_context_free(ctx);
}
