/* A list of named chromosomes, found by name with or without "chr". */
#ifndef GIL_GENOME_CHROMOSOMES_H
#define GIL_GENOME_CHROMOSOMES_H

#include "core/context.h"

enum { GIL_MAX_CHROMS = 1000000 };
#define GIL_MAX_CHROM_BP ((int64_t)1 << 40)

typedef struct {
    char *name;
    int64_t length; /* In bp; 0 where unknown. */
} gil_chrom;

/* Start from zeros. */
typedef struct {
    gil_chrom *items;
    uint32_t count;
    size_t capacity;
    uint32_t *slots; /* A hash table of index + 1. */
    size_t slot_count;
} gil_chroms;

void gil_chroms_free(gil_chroms *chroms);
/* Appends a copy. A name that is already there, to the letter, is an error. */
giloop_status gil_chroms_add(giloop_context *ctx, gil_chroms *chroms, const char *name, int64_t length);
/* The index of the exact name, else of one that differs by "chr" or as M does from MT; -1 if there is none. */
int32_t gil_chroms_find_spelt(const gil_chroms *chroms, const char *name);
/* The same, or else the only name that also differs in case. For names from another file than the list's own. */
int32_t gil_chroms_find(const gil_chroms *chroms, const char *name);
bool gil_chroms_share(const gil_chroms *some, const gil_chroms *others);
/* The same, but a miss is GILOOP_ERR_MISMATCH, and the message lists what `owner` (such as "the map") has. */
giloop_status gil_chroms_require(giloop_context *ctx, const gil_chroms *chroms, const char *name, const char *owner,
                                 uint32_t *index);
/* Finds the name, or appends it with length 0. */
giloop_status gil_chroms_intern(giloop_context *ctx, gil_chroms *chroms, const char *name, uint32_t *index);
/* The same for row `row` of a host's arrays, which gives its chromosome as an index into `names`. */
giloop_status gil_chroms_intern_row(giloop_context *ctx, gil_chroms *chroms, const char *const *names,
                                    uint32_t name_count, const uint32_t *rows, uint64_t row, uint32_t *index);
/* The first few names, for a message. Returns `text`. */
const char *gil_chroms_summary(const gil_chroms *chroms, char *text, size_t size);
bool gil_same_chrom(const char *a, const char *b);

/* The run of items on chromosome `name`, in a list sorted by a first member `uint32_t chrom`. */
const void *gil_run_on(const gil_chroms *chroms, const char *name, const void *items, size_t count, size_t size,
                       size_t *run);

#endif
