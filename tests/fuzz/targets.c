#include "fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CHROMS = 3, MOST_BINS = 512, WIDTH = 8, TABLE_BINS = 2 };

const fuzz_target *const FUZZ_TARGETS[FUZZ_TARGET_COUNT] = {&fuzz_hic,    &fuzz_cooler,    &fuzz_text_maps,
                                                            &fuzz_tables, &fuzz_sequences, &fuzz_stored};

void fuzz_abort(const fuzz_job *job, const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: %s does not hold; the message is \"%s\"\n", file, line, condition,
            giloop_context_message(job->ctx));
    abort();
}

void fuzz_begin(fuzz_job *job, const fuzz_target *target, const char *scratch_folder)
{
    *job = (fuzz_job){.target = target};
    for (int i = 0; i < FUZZ_FILES; i++) snprintf(job->paths[i], PATH_MAX, "%s/input%d", scratch_folder, i);
    REQUIRE(job, giloop_context_new(1, &job->ctx) == GILOOP_OK);
}

void fuzz_end(fuzz_job *job)
{
    giloop_context_free(job->ctx);
}

giloop_status fuzz_run(fuzz_job *job, uint8_t mode, const char *bytes, size_t size)
{
    REQUIRE(job, giloop_options_new(job->ctx, &job->opts) == GILOOP_OK);
    const giloop_status status = job->target->run(job, mode, bytes, size);
    REQUIRE(job, status == GILOOP_OK || (status != GILOOP_ERR_MEMORY && *giloop_context_message(job->ctx)));
    giloop_options_free(job->opts);
    job->opts = NULL;
    return status;
}

/* A new file each time: some file systems write a truncated one through to the disk. */
static FILE *create(const fuzz_job *job, const char *path)
{
    remove(path);
    FILE *file = fopen(path, "wb");
    REQUIRE(job, file);
    return file;
}

void fuzz_seed(fuzz_job *job, uint8_t mode, const void *bytes, size_t size)
{
    REQUIRE(job, fuzz_run(job, mode, bytes, size) == GILOOP_OK);
    job->seeds++;
    if (!job->seed_folder) return;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/seed%d", job->seed_folder, job->seeds);
    FILE *file = create(job, path);
    REQUIRE(job, fputc(mode, file) == mode && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

void fuzz_seed_text(fuzz_job *job, uint8_t mode, const char *text)
{
    fuzz_seed(job, mode, text, strlen(text));
}

void fuzz_option(fuzz_job *job, const char *name, const char *value)
{
    REQUIRE(job, giloop_options_set_string(job->ctx, job->opts, name, value) == GILOOP_OK);
}

const char *fuzz_file(fuzz_job *job, int file, const void *bytes, size_t size)
{
    FILE *to = create(job, job->paths[file]);
    REQUIRE(job, fwrite(bytes, 1, size, to) == size && fclose(to) == 0);
    return job->paths[file];
}

int fuzz_split(fuzz_job *job, const char *bytes, size_t size, int most)
{
    for (int count = 1;; count++) {
        const char *feed = count < most ? memchr(bytes, '\f', size) : NULL;
        const size_t length = feed ? (size_t)(feed - bytes) : size;
        fuzz_file(job, count - 1, bytes, length);
        if (!feed) return count;
        bytes += length + 1;
        size -= length + 1;
    }
}

static giloop_status use_pixels(fuzz_job *job, const giloop_matrix *matrix, uint32_t chrom, uint32_t bin_bp,
                                int64_t bins)
{
    giloop_pixels *pixels;
    GIL_CHECK(giloop_matrix_pixels(job->ctx, matrix, chrom, bin_bp, 0, NULL, NULL, &pixels));
    const uint32_t *rows = giloop_pixels_rows(pixels), *columns = giloop_pixels_columns(pixels);
    for (uint64_t i = 0; i < giloop_pixels_count(pixels); i++) {
        REQUIRE(job, rows[i] <= columns[i] && columns[i] < bins);
        REQUIRE(job, i == 0 || rows[i - 1] < rows[i] || (rows[i - 1] == rows[i] && columns[i - 1] < columns[i]));
    }
    giloop_pixels_free(pixels);
    return GILOOP_OK;
}

static giloop_status use_chrom(fuzz_job *job, const giloop_matrix *matrix, uint32_t chrom, uint32_t bin_bp)
{
    const int64_t bins = (giloop_matrix_chrom_length(matrix, chrom) + bin_bp - 1) / bin_bp;
    GIL_CHECK(use_pixels(job, matrix, chrom, bin_bp, bins));
    if (bins > MOST_BINS) return GILOOP_OK;
    double *vector = malloc((size_t)bins * sizeof *vector + 1);
    REQUIRE(job, giloop_matrix_weights(job->ctx, matrix, chrom, bin_bp, "KR", vector) != GILOOP_ERR_MEMORY);
    REQUIRE(job, giloop_matrix_expected(job->ctx, matrix, chrom, bin_bp, "KR", vector) != GILOOP_ERR_MEMORY);
    free(vector);
    float values[MOST_BINS * WIDTH];
    return giloop_matrix_band(job->ctx, matrix, chrom, bin_bp, WIDTH, GILOOP_BAND_OVER_EXPECTED, values, NULL, NULL);
}

giloop_status fuzz_use_matrix(fuzz_job *job, giloop_status status, giloop_matrix *matrix)
{
    REQUIRE(job, (status == GILOOP_OK) == (matrix != NULL));
    for (uint32_t k = 0; status == GILOOP_OK && k < GIL_MIN(giloop_matrix_chrom_count(matrix), MOST_CHROMS); k++)
        status = use_chrom(job, matrix, k, giloop_matrix_default_resolution(matrix));
    giloop_matrix_free(matrix);
    return status;
}

giloop_status fuzz_use_features(fuzz_job *job, giloop_status status, giloop_features *features)
{
    REQUIRE(job, (status == GILOOP_OK) == (features != NULL));
    for (uint32_t k = 0; status == GILOOP_OK && k < GIL_MIN(giloop_features_chrom_count(features), MOST_CHROMS); k++) {
        float *table = malloc(sizeof *table * TABLE_BINS * giloop_features_columns(features) + 1);
        status = giloop_features_table(job->ctx, features, giloop_features_chrom_name(features, k), 50000, TABLE_BINS,
                                       table);
        free(table);
    }
    if (status == GILOOP_OK) status = giloop_features_write_hits(job->ctx, features, "/dev/null");
    giloop_features_free(features);
    return status;
}
