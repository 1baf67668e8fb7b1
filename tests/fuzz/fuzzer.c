/* libFuzzer's entry points. tests/fuzz/run names the target and the folders in the environment. */
#include "fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN(misc-use-internal-linkage): libFuzzer calls these. */
int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
/* NOLINTEND(misc-use-internal-linkage) */

static fuzz_job job;

int LLVMFuzzerInitialize(int *, char ***)
{
    const char *name = getenv("FUZZ_TARGET"), *scratch = getenv("FUZZ_SCRATCH");
    for (size_t i = 0; name && scratch && i < FUZZ_TARGET_COUNT; i++) {
        if (strcmp(FUZZ_TARGETS[i]->name, name) != 0) continue;
        fuzz_begin(&job, FUZZ_TARGETS[i], scratch);
        job.seed_folder = getenv("FUZZ_CORPUS");
        if (job.seed_folder) job.target->make_seeds(&job);
        return 0;
    }
    fprintf(stderr, "FUZZ_TARGET must name a target, and FUZZ_SCRATCH a folder\n");
    exit(EXIT_FAILURE);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (size) fuzz_run(&job, bytes[0], (const char *)bytes + 1, size - 1);
    return 0;
}
