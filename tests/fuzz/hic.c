/* Mode 0 is a whole file. The others are a block of version 6 to 9 before it is deflated, which takes changes past
 * zlib's checksum. */
#include "fuzz/targets.h"
#include "inputs/hic_writer.h"

#include <string.h>

enum { MODES = 5, OLDEST_VERSION = 6, BIN_BP = 10000, LENGTH = 40 * BIN_BP };

static int32_t serve(void *user, uint64_t offset, uint64_t size, void *bytes)
{
    memcpy(bytes, *(const char **)user + offset, size);
    return 0;
}

static giloop_status read_file(fuzz_job *job, const char *bytes, size_t size)
{
    giloop_matrix *matrix;
    const giloop_status status =
        giloop_matrix_open_callbacks(job->ctx, "input", serve, (void *)&bytes, size, job->opts, &matrix);
    return fuzz_use_matrix(job, status, matrix);
}

static giloop_status run(fuzz_job *job, uint8_t mode, const char *bytes, size_t size)
{
    if (mode % MODES == 0) return read_file(job, bytes, size);
    const blob file = hic_file(OLDEST_VERSION + mode % MODES - 1, LENGTH, BIN_BP, bytes, size);
    const giloop_status status = read_file(job, file.bytes, file.size);
    free(file.bytes);
    return status;
}

static void make_seeds(fuzz_job *job)
{
    static const gil_pixel PIXELS[] = {{0, 0, 9}, {0, 2, 2}, {1, 3, 1.5}, {3, 1, 1.5}, {2, 7, 4}, {5, 45, 1}};
    static const char DENSE[] = "\3\0\0\0\0\0\0\0\0\0\0\0\0\2\4\0\0\0\2\0\5\0\0\x80\1\0\7\0";
    for (int mode = 1; mode < MODES; mode++) {
        const int version = OLDEST_VERSION + mode - 1;
        const blob block = hic_block(version, PIXELS, GIL_COUNT(PIXELS));
        const blob file = hic_file(version, LENGTH, BIN_BP, block.bytes, block.size);
        fuzz_seed(job, (uint8_t)mode, block.bytes, block.size);
        fuzz_seed(job, 0, file.bytes, file.size);
        if (version == 8) fuzz_seed(job, (uint8_t)mode, DENSE, sizeof DENSE - 1);
        free(block.bytes);
        free(file.bytes);
    }
}

const fuzz_target fuzz_hic = {"hic", run, make_seeds};
