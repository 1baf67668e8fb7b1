/* A scenario that makes the public calls that do real work. The tests of allocations, cancels, threads and hosts, and
 * the benchmark of cancels, all run it, so one new STEP() brings a call under all of them. */
#ifndef TESTS_EMBEDDING_SCENARIO_H
#define TESTS_EMBEDDING_SCENARIO_H

#include <giloop/giloop.h>
#include <giloop/windows.h>

#include <limits.h>
#include <stddef.h>

typedef struct scenario {
    giloop_context *ctx;
    const char *folder; /* For the files that it writes. */
    bool is_large;      /* On a chromosome like the human chr1, in place of a tiny one. */
    /* If set, each call is made until `is_settled` says so, which it may only say of a success. */
    void (*prepare)(struct scenario *t, long attempt);
    bool (*is_settled)(struct scenario *t, const char *call, giloop_status status, long attempt);
    uint64_t digest; /* Of the results so far. */

    giloop_options *opts;
    const char *subject; /* Tells apart the steps that one line makes. */
    char path[PATH_MAX];
} scenario;

enum { SIMULATED, COOLER, HIC, HIC_CALLBACKS, TEXT, ARRAYS, SUM, MAP_KINDS };

/* The handles that scenarios may share. */
typedef struct {
    uint32_t bin_bp, bins;
    giloop_matrix *maps[MAP_KINDS]; /* The cooler is NULL without HDF5. */
    int hic_file;
    giloop_features *motifs;
    giloop_labels *labels;
    giloop_domains *domains;
    giloop_model *loop_model, *domain_model;
    giloop_browser *browser;
    giloop_preparation *preparation;
} scenario_inputs;

void scenario_open(scenario *t, scenario_inputs *in);
/* As genome.fa, in its own folder. */
void scenario_write_genome(scenario *t, uint64_t length);
void scenario_close(scenario_inputs *in);

/* The parts only read the inputs, and each stands alone. */
enum { SCENARIO_PARTS = 9 };
void scenario_run_part(scenario *t, const scenario_inputs *in, int part);
/* One more part, for large inputs only: it is too slow to repeat at every point. */
void scenario_run_published_networks(scenario *t, const scenario_inputs *in);

/* All of it, undisturbed, with a context of its own. Returns the digest. */
uint64_t scenario_in_full(const char *folder);

/* For the scenario's own files. A failure that no test asked for ends the process. */

#define STEP(call)                                                                                                   \
    for (long attempt = 0; scenario_prepare(t, attempt), !scenario_is_settled(t, #call, (call), attempt); attempt++) \
    (void)0
#define REQUIRE(condition) ((condition) ? (void)0 : scenario_abandon(t, #condition))
void scenario_prepare(scenario *t, long attempt);
bool scenario_is_settled(scenario *t, const char *call, giloop_status status, long attempt);
[[noreturn]] void scenario_abandon(const scenario *t, const char *what);

/* Replaces t->opts by `settings`, such as "seed=2 chrom=chr1". NULL frees them. */
void scenario_set(scenario *t, const char *settings);
/* Valid until the next call. */
const char *scenario_path(scenario *t, const char *name);
void scenario_digest(scenario *t, const void *bytes, size_t size);
/* The file of the last scenario_path(). */
void scenario_digest_file(scenario *t);
/* These two also free the result. */
void scenario_digest_figures(scenario *t, giloop_figures *figures);
void scenario_digest_table(scenario *t, giloop_table *table);

void scenario_judge_lists(scenario *t, const scenario_inputs *in);
void scenario_compare_maps(scenario *t, const scenario_inputs *in);
void scenario_draw_pictures(scenario *t, const scenario_inputs *in);

extern const char *const MAP_KIND_NAMES[MAP_KINDS];

#endif
