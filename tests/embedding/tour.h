/* A walk through the public calls that do real work. The tests of allocations, cancels, threads and hosts, and the
 * benchmark of cancels, all take it, so one new STEP() brings a call under all of them. */
#ifndef TESTS_EMBEDDING_TOUR_H
#define TESTS_EMBEDDING_TOUR_H

#include <giloop/giloop.h>
#include <giloop/windows.h>

#include <limits.h>
#include <stddef.h>

typedef struct tour {
    giloop_context *ctx;
    const char *folder; /* For the files that it writes. */
    bool is_large;      /* On a chromosome like the human chr1, in place of a tiny one. */
    /* If set, each call is made until `is_settled` says so, which it may only say of a success. */
    void (*prepare)(struct tour *t, long attempt);
    bool (*is_settled)(struct tour *t, const char *call, giloop_status status, long attempt);
    uint64_t digest; /* Of the results so far. */

    giloop_options *opts;
    const char *subject; /* Tells apart the steps that one line makes. */
    char path[PATH_MAX];
} tour;

enum { SIMULATED, COOLER, HIC, HIC_CALLBACKS, TEXT, ARRAYS, SUM, MAP_KINDS };

/* The handles that tours may share. */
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
} tour_inputs;

void tour_open(tour *t, tour_inputs *in);
void tour_close(tour_inputs *in);

/* The legs only read the inputs, and each stands alone. */
enum { TOUR_LEGS = 9 };
void tour_walk(tour *t, const tour_inputs *in, int leg);
/* One more leg, for large inputs only: it is too slow to repeat at every point. */
void tour_run_published_networks(tour *t, const tour_inputs *in);

/* All of it, undisturbed, with a context of its own. Returns the digest. */
uint64_t tour_in_full(const char *folder);

/* For the tour's own files. A failure that no test asked for ends the process. */

#define STEP(call) \
    for (long attempt = 0; tour_prepare(t, attempt), !tour_is_settled(t, #call, (call), attempt); attempt++) (void)0
#define REQUIRE(condition) ((condition) ? (void)0 : tour_abandon(t, #condition))
void tour_prepare(tour *t, long attempt);
bool tour_is_settled(tour *t, const char *call, giloop_status status, long attempt);
[[noreturn]] void tour_abandon(const tour *t, const char *what);

/* Replaces t->opts by `settings`, such as "seed=2 chrom=chr1". NULL frees them. */
void tour_set(tour *t, const char *settings);
/* Valid until the next call. */
const char *tour_path(tour *t, const char *name);
void tour_digest(tour *t, const void *bytes, size_t size);
/* The file of the last tour_path(). */
void tour_digest_file(tour *t);
/* These two also free the result. */
void tour_digest_figures(tour *t, giloop_figures *figures);
void tour_digest_table(tour *t, giloop_table *table);

void tour_judge_lists(tour *t, const tour_inputs *in);
void tour_compare_maps(tour *t, const tour_inputs *in);
void tour_draw_pictures(tour *t, const tour_inputs *in);

extern const char *const MAP_KIND_NAMES[MAP_KINDS];

#endif
