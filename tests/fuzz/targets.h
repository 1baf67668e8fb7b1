/* A fuzz target gives bytes to one family of parsers, uses what they return, and aborts where a promise is broken.
 * The first byte of an input is its mode, which chooses the parser and the options. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include "core/context.h"

#include <giloop/giloop.h>

#include <limits.h>

typedef struct fuzz_job fuzz_job;

typedef struct {
    const char *name;
    giloop_status (*run)(fuzz_job *job, uint8_t mode, const char *bytes, size_t size);
    void (*make_seeds)(fuzz_job *job); /* Hands sound inputs to fuzz_seed(). */
} fuzz_target;

enum { FUZZ_FILES = 4, FUZZ_TARGET_COUNT = 6 };

struct fuzz_job {
    const fuzz_target *target;
    giloop_context *ctx;
    giloop_options *opts;             /* None is set when an input starts. */
    char paths[FUZZ_FILES][PATH_MAX]; /* Scratch files. */
    const char *seed_folder;          /* NULL to keep no seeds. */
    int seeds;
};

extern const fuzz_target fuzz_hic, fuzz_cooler, fuzz_text_maps, fuzz_tables, fuzz_sequences, fuzz_stored;
extern const fuzz_target *const FUZZ_TARGETS[FUZZ_TARGET_COUNT];

void fuzz_begin(fuzz_job *job, const fuzz_target *target, const char *scratch_folder);
void fuzz_end(fuzz_job *job);
/* Runs one input. A failure must have a message, and must not be for lack of memory. */
giloop_status fuzz_run(fuzz_job *job, uint8_t mode, const char *bytes, size_t size);
/* Runs an input that must be accepted, and keeps it. */
void fuzz_seed(fuzz_job *job, uint8_t mode, const void *bytes, size_t size);
void fuzz_seed_text(fuzz_job *job, uint8_t mode, const char *text);

#define REQUIRE(job, condition) ((condition) ? (void)0 : fuzz_abort(job, __FILE__, __LINE__, #condition))
[[noreturn]] void fuzz_abort(const fuzz_job *job, const char *file, int line, const char *condition);

void fuzz_option(fuzz_job *job, const char *name, const char *value);
/* Writes scratch file `file`, and returns its path. */
const char *fuzz_file(fuzz_job *job, int file, const void *bytes, size_t size);
/* Writes the parts of an input, which form feeds separate, to the first `most` scratch files. Returns how many. */
int fuzz_split(fuzz_job *job, const char *bytes, size_t size, int most);

/* Read all that is small enough to read quickly, and free the handle. `status` is that of making it. */
giloop_status fuzz_use_matrix(fuzz_job *job, giloop_status status, giloop_matrix *matrix);
giloop_status fuzz_use_features(fuzz_job *job, giloop_status status, giloop_features *features);

#endif
