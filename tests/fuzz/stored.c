/* Files that the library stores. An input is their records, which are packed here so that changes get past zstd's
 * checksum; with the mode WHOLE it is the file itself. A model that loads is run, a checkpoint is resumed, and a
 * preparation has its windows scored. */
#include "fuzz/targets.h"
#include "inputs/small_models.h"
#include "io/archive.h"
#include "nn/model.h"

#include <giloop/windows.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MODEL,
    FEATURES,
    CHECKPOINT,
    PREPARATION,
    KINDS,
    KIND_BITS = 0xf,
    VERSION_1 = 0x20,
    ONEDNN = 0x40,
    WHOLE = 0x80
};
/* Wider networks are sound, but slow. */
enum { MOST_CHANNELS = 128, MOST_PARAMETERS = 2048, MOST_FILE_BYTES = 1 << 16 };

static giloop_status find_loops(fuzz_job *job, const giloop_model *model, const giloop_matrix *matrix)
{
    giloop_features *motifs;
    giloop_prediction *prediction;
    REQUIRE(job, small_motifs(job->ctx, &motifs) == GILOOP_OK);
    fuzz_option(job, "check_motifs", "0");
    const giloop_status status = giloop_predict(job->ctx, model, matrix, motifs, job->opts, &prediction);
    const uint32_t *rows, *columns;
    const float *scores;
    for (uint64_t i = prediction ? giloop_prediction_pixels(prediction, 0, &rows, &columns, &scores) : 0; i-- > 0;)
        REQUIRE(job, scores[i] >= 0 && scores[i] <= 1 && rows[i] < columns[i] && columns[i] < SMALL_BINS);
    giloop_prediction_free(prediction);
    giloop_features_free(motifs);
    return status;
}

static giloop_status find_domains(fuzz_job *job, const giloop_model *model, const giloop_matrix *matrix)
{
    giloop_domains *regions, *scored;
    fuzz_option(job, "max_size", "600k");
    REQUIRE(job, giloop_domains_from_arrays(job->ctx, 1, (const char *[]){"chr1"}, 1, (uint32_t[]){0}, (int64_t[]){0},
                                            (int64_t[]){500000}, &regions) == GILOOP_OK);
    const giloop_status status = strcmp(gil_model_text(model, "preset"), "compact") == 0
                                     ? giloop_domains_call(job->ctx, model, matrix, job->opts, &scored)
                                     : giloop_domains_classify(job->ctx, model, matrix, regions, job->opts, &scored);
    giloop_domains_free(scored);
    giloop_domains_free(regions);
    return status;
}

static bool is_quick(const gil_graph *graph)
{
    for (int32_t i = 0; i < graph->count; i++)
        if (graph->layers[i].spec.channels > MOST_CHANNELS) return false;
    return graph->parameters <= MOST_PARAMETERS;
}

static giloop_status use_model(fuzz_job *job, const char *path)
{
    giloop_model *model;
    giloop_matrix *matrix;
    GIL_CHECK(giloop_model_load(job->ctx, path, &model));
    REQUIRE(job, small_map(job->ctx, &matrix) == GILOOP_OK);
    giloop_status status = GILOOP_OK;
    if (is_quick(&model->graph))
        status = (strcmp(gil_model_text(model, "task"), "loops") == 0 ? find_loops : find_domains)(job, model, matrix);
    giloop_matrix_free(matrix);
    giloop_model_free(model);
    return status;
}

static giloop_status use_features(fuzz_job *job, const char *path)
{
    giloop_features *features;
    const giloop_status status = giloop_features_load(job->ctx, path, &features);
    return fuzz_use_features(job, status, features);
}

static int32_t stop(void *, const char *, uint32_t, double, double, double)
{
    return 1;
}

/* Trains for one step, from the checkpoint if there is one. */
static giloop_status use_checkpoint(fuzz_job *job, const char *path)
{
    const char *const settings[][2] = {{"checkpoint", path}, {"stage", "near"}, {"epochs", "3"},
                                       {"epoch_steps", "1"}, {"batch", "1"},    {"validation", "none"}};
    for (size_t i = 0; i < GIL_COUNT(settings); i++) fuzz_option(job, settings[i][0], settings[i][1]);
    giloop_model *model;
    giloop_matrix *matrix;
    giloop_labels *labels;
    giloop_patches *patches;
    REQUIRE(job, small_model(job->ctx, SMALL_COMPACT_LOOPS, &model) == GILOOP_OK);
    REQUIRE(job, small_map(job->ctx, &matrix) == GILOOP_OK);
    REQUIRE(job, giloop_labels_from_arrays(job->ctx, 1, (const char *[]){"chr1"}, 1, (uint32_t[]){0},
                                           (int64_t[]){130000}, (int64_t[]){490000}, NULL, &labels) == GILOOP_OK);
    REQUIRE(job, giloop_patches_new(job->ctx, model, &patches) == GILOOP_OK);
    REQUIRE(job, giloop_patches_add(job->ctx, patches, matrix, NULL, labels, job->opts) == GILOOP_OK);
    const giloop_status status = giloop_loop_model_train(job->ctx, model, patches, job->opts, stop, NULL);
    giloop_patches_free(patches);
    giloop_labels_free(labels);
    giloop_matrix_free(matrix);
    giloop_model_free(model);
    return status == GILOOP_ERR_CANCELLED ? GILOOP_OK : status;
}

static giloop_status use_window(fuzz_job *job, const giloop_preparation *preparation)
{
    giloop_window *window = NULL;
    giloop_loops *loops = NULL;
    giloop_domains *domains = NULL;
    float values[SMALL_BINS * SMALL_BINS];
    const int64_t end = (int64_t)SMALL_BINS * SMALL_BIN_BP;
    giloop_status status;
    GIL_TRY(giloop_preparation_domains(job->ctx, preparation, 0, end, &domains));
    GIL_TRY(giloop_domains_write(job->ctx, domains, GILOOP_DOMAINS, "/dev/null"));
    GIL_TRY(giloop_window_score(job->ctx, preparation, 0, end, 0, end, &window));
    GIL_TRY(giloop_window_contacts(job->ctx, window, GILOOP_BAND_OVER_EXPECTED, values));
    GIL_TRY(giloop_window_loops(job->ctx, window, NULL, &loops));
    status = giloop_loops_write(job->ctx, loops, "/dev/null");
done:
    giloop_domains_free(domains);
    giloop_loops_free(loops);
    giloop_window_free(window);
    return status;
}

/* Makes the file first if there is none. */
static giloop_status use_preparation(fuzz_job *job, const char *path)
{
    giloop_model *of_loops, *of_domains;
    giloop_matrix *matrix;
    giloop_browser *browser;
    giloop_preparation *preparation;
    const char *const settings[][2] = {{"backend", "openblas"}, {"precision", "fp32"}, {"max_size", "600k"}};
    for (size_t i = 0; i < GIL_COUNT(settings); i++) fuzz_option(job, settings[i][0], settings[i][1]);
    REQUIRE(job, small_model(job->ctx, SMALL_COMPACT_LOOPS, &of_loops) == GILOOP_OK);
    REQUIRE(job, small_model(job->ctx, SMALL_COMPACT_DOMAINS, &of_domains) == GILOOP_OK);
    REQUIRE(job, small_map(job->ctx, &matrix) == GILOOP_OK);
    REQUIRE(job, giloop_browser_new(job->ctx, of_loops, of_domains, matrix, NULL, job->opts, &browser) == GILOOP_OK);
    if (access(path, F_OK) != 0) {
        REQUIRE(job, giloop_preparation_new(job->ctx, browser, 0, &preparation) == GILOOP_OK);
        REQUIRE(job, giloop_preparation_save(job->ctx, preparation, path) == GILOOP_OK);
        giloop_preparation_free(preparation);
    }
    giloop_status status = giloop_preparation_load(job->ctx, browser, path, &preparation);
    if (status == GILOOP_OK) status = use_window(job, preparation);
    giloop_preparation_free(preparation);
    giloop_browser_free(browser);
    giloop_matrix_free(matrix);
    giloop_model_free(of_domains);
    giloop_model_free(of_loops);
    return status;
}

static const struct {
    const char *name;
    giloop_status (*use)(fuzz_job *job, const char *path);
} KIND_LIST[KINDS] = {
    {"model", use_model}, {"features", use_features}, {"checkpoint", use_checkpoint}, {"preparation", use_preparation}};

static giloop_status run(fuzz_job *job, uint8_t mode, const char *bytes, size_t size)
{
    const int kind = (mode & KIND_BITS) % KINDS;
    const gil_archive records = {.bytes = (uint8_t *)bytes, .size = size};
    remove(job->paths[0]);
    if (mode & WHOLE)
        fuzz_file(job, 0, bytes, size);
    else
        GIL_CHECK(gil_archive_save(job->ctx, &records, KIND_LIST[kind].name,
                                   kind == MODEL && !(mode & VERSION_1) ? 2 : 1, job->paths[0]));
    fuzz_option(job, "backend", mode & ONEDNN ? "auto" : "openblas");
    fuzz_option(job, "precision", "fp32");
    return KIND_LIST[kind].use(job, job->paths[0]);
}

/* From the second scratch file. */
static void seed_stored(fuzz_job *job, int kind)
{
    gil_archive archive;
    REQUIRE(job, gil_archive_load(job->ctx, job->paths[1], KIND_LIST[kind].name, 2, &archive) == GILOOP_OK);
    fuzz_seed(job, (uint8_t)kind, archive.bytes, archive.size);
    gil_archive_free(&archive);
}

static void seed_features(fuzz_job *job)
{
    static const char GENOME[] = ">chr1\nAATGGCCACCAGGGGGCGCTAAA\n>chr2\nACGT\n";
    giloop_features *features;
    REQUIRE(job, giloop_features_scan_for(job->ctx, "kmers=3,4 ", fuzz_file(job, 0, GENOME, strlen(GENOME)), NULL, NULL,
                                          &features) == GILOOP_OK);
    remove(job->paths[1]);
    REQUIRE(job, giloop_features_save(job->ctx, features, job->paths[1]) == GILOOP_OK);
    giloop_features_free(features);
    seed_stored(job, FEATURES);

    char bytes[MOST_FILE_BYTES];
    FILE *file = fopen(job->paths[1], "rb");
    REQUIRE(job, file);
    fuzz_seed(job, FEATURES | WHOLE, bytes, fread(bytes, 1, sizeof bytes, file));
    fclose(file);
}

/* For the kinds whose use makes a file. */
static void seed_by_use(fuzz_job *job, int kind)
{
    remove(job->paths[1]);
    REQUIRE(job, giloop_options_new(job->ctx, &job->opts) == GILOOP_OK);
    REQUIRE(job, KIND_LIST[kind].use(job, job->paths[1]) == GILOOP_OK);
    giloop_options_free(job->opts);
    seed_stored(job, kind);
}

static void make_seeds(fuzz_job *job)
{
    for (small_kind kind = 0; kind < SMALL_MODELS; kind++) {
        giloop_model *model;
        REQUIRE(job, small_model(job->ctx, kind, &model) == GILOOP_OK && is_quick(&model->graph));
        remove(job->paths[1]);
        REQUIRE(job, giloop_model_save(job->ctx, model, job->paths[1]) == GILOOP_OK);
        giloop_model_free(model);
        seed_stored(job, MODEL);
    }
    seed_features(job);
    seed_by_use(job, CHECKPOINT);
    seed_by_use(job, PREPARATION);
}

const fuzz_target fuzz_stored = {"stored", run, make_seeds};
