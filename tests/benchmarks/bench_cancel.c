/* bench_cancel [--cpu-time] [PART]...: for each call of the scenario on a chromosome like the human chr1, its time, the
 * longest gap between progress callbacks, and the longest wait from a cancel to the return, with the time of that
 * cancel. Each call is cancelled ever later, until it gets through. Calls under 20 ms are not listed. Part 0 opens the
 * inputs. --cpu-time counts the CPU time of one worker, for a busy machine. */
#include "embedding/scenario.h"

#include <ftw.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const double TARGET_MS = 100, LISTED_MS = 20, FIRST_CANCEL_MS = 10, GROWTH = 1.4;

static clockid_t timer = CLOCK_MONOTONIC;
static struct {
    double started, cancel_after, cancelled, last_report, longest_gap, longest_wait, worst_moment;
    const char *stage, *gap_stage;
    atomic_bool has_returned;
    pthread_t canceller;
} call;
static int misses;

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(timer, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static int32_t note_report(void *, const char *stage, uint64_t, uint64_t)
{
    const double now = milliseconds();
    if (now - call.last_report > call.longest_gap)
        call.longest_gap = now - call.last_report, call.gap_stage = call.stage;
    call.last_report = now;
    call.stage = stage;
    return 0;
}

static void *cancel_in_time(void *ctx)
{
    while (!call.has_returned && milliseconds() - call.started < call.cancel_after) usleep(1000);
    call.cancelled = milliseconds();
    if (!call.has_returned) giloop_context_cancel(ctx);
    return NULL;
}

static void prepare(scenario *t, long attempt)
{
    if (attempt == 0) call.longest_gap = call.longest_wait = call.worst_moment = 0;
    call.stage = "";
    call.has_returned = false;
    call.cancel_after = FIRST_CANCEL_MS * pow(GROWTH, (double)attempt);
    call.started = call.last_report = milliseconds();
    REQUIRE(pthread_create(&call.canceller, NULL, cancel_in_time, t->ctx) == 0);
}

static bool is_settled(scenario *t, const char *text, giloop_status status, long)
{
    note_report(NULL, "", 0, 0);
    call.has_returned = true;
    pthread_join(call.canceller, NULL);
    const double returned = call.last_report;
    if (returned - call.cancelled > call.longest_wait)
        call.longest_wait = returned - call.cancelled, call.worst_moment = call.cancelled - call.started;
    if (status == GILOOP_ERR_CANCELLED) return false;

    const bool is_miss = fmax(call.longest_gap, call.longest_wait) > TARGET_MS;
    misses += is_miss;
    if (returned - call.started >= LISTED_MS)
        printf("%-30.*s %-14s %7.0f %7.0f %7.0f %7.0f  %-4s  %s\n", (int)strcspn(text, "("), text,
               t->subject ? t->subject : "", returned - call.started, call.longest_gap, call.longest_wait,
               call.worst_moment, is_miss ? "MISS" : "", call.gap_stage);
    fflush(stdout);
    return true;
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *)
{
    return remove(path);
}

static bool is_chosen(char **parts, long part)
{
    for (char **word = parts; *word; word++)
        if (strtol(*word, NULL, 10) == part) return true;
    return !*parts;
}

int main(int argc, char **argv)
{
    const bool counts_cpu_time = argc > 1 && strcmp(argv[1], "--cpu-time") == 0;
    if (counts_cpu_time) timer = CLOCK_PROCESS_CPUTIME_ID;
    char folder[] = "giloop-bench-XXXXXX";
    scenario *t =
        &(scenario){.folder = mkdtemp(folder), .is_large = true, .prepare = prepare, .is_settled = is_settled};
    REQUIRE(t->folder && giloop_context_new(counts_cpu_time, &t->ctx) == GILOOP_OK);
    giloop_context_set_progress(t->ctx, note_report, NULL);
    printf("%-45s %7s %7s %7s %7s  %-4s  %s\n", "in ms", "call", "gap", "wait", "at", "", "stage of the gap");
    scenario_inputs in;
    scenario untimed = {.ctx = t->ctx, .folder = t->folder, .is_large = true};
    char **parts = argv + 1 + counts_cpu_time;
    scenario_open(is_chosen(parts, 0) ? t : &untimed, &in);
    for (int part = 0; part < SCENARIO_PARTS; part++)
        if (is_chosen(parts, part + 1)) scenario_run_part(t, &in, part);
    if (is_chosen(parts, SCENARIO_PARTS + 1)) scenario_run_published_networks(t, &in);
    scenario_close(&in);
    giloop_context_free(t->ctx);
    nftw(folder, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
    printf("%d calls miss %.0f ms\n", misses, TARGET_MS);
    return misses > 0;
}
