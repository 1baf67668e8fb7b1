/* The scenario's first part: one simulated chromosome, opened as each kind of map, and what goes with it. */
#include "embedding/scenario.h"

#include "config.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

const char *const MAP_KIND_NAMES[MAP_KINDS] = {"simulated", "cooler", "hic", "hic callbacks", "text", "arrays", "sum"};

static FILE *create(scenario *t, const char *name)
{
    FILE *file = fopen(scenario_path(t, name), "wb");
    REQUIRE(file);
    return file;
}

static void put(FILE *file, int64_t value, size_t size)
{
    fwrite(&value, size, 1, file);
}

/* Version 6, whose blocks are plain lists of pixels. */
static void write_hic(scenario *t, const scenario_inputs *in, const giloop_pixels *pixels)
{
    enum { SIDE = 25, FOOTER_AT = 8 };
    const uint32_t *rows = giloop_pixels_rows(pixels), *columns = giloop_pixels_columns(pixels);
    const uint32_t block_bins = in->bins / SIDE + 1;
    const uint64_t count = giloop_pixels_count(pixels);
    const size_t room = compressBound((3 * count + 1) * 4);
    union {
        uint32_t whole;
        float real;
    } *words = malloc(room);
    Bytef *packed = malloc(room);
    REQUIRE(words && packed);

    FILE *file = create(t, "map.hic");
    static const char header[] = "HIC\0\6\0\0\0--------genome\0\0\0\0\0\2\0\0\0All\0\1\0\0\0chr1";
    fwrite(header, 1, sizeof header, file);
    const int64_t sizes[] = {(int64_t)in->bins * in->bin_bp, 1, in->bin_bp, 0};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) put(file, sizes[i], 4);

    struct {
        long number, start, size;
    } blocks[SIDE * SIDE];
    int64_t block_count = 0;
    for (uint64_t first = 0, end = 0; first < count; first = end) {
        const uint32_t strip = rows[first] / block_bins;
        while (end < count && rows[end] / block_bins == strip) end++;
        for (uint32_t across = strip; across < SIDE; across++) {
            size_t used = 1;
            for (uint64_t k = first; k < end; k++) {
                if (columns[k] / block_bins != across) continue;
                words[used++].whole = rows[k];
                words[used++].whole = columns[k];
                words[used++].real = (float)giloop_pixels_values(pixels)[k];
            }
            words[0].whole = (uint32_t)(used / 3);
            uLongf size = room;
            if (used == 1) continue;
            REQUIRE(compress2(packed, &size, (Bytef *)words, used * 4, 1) == Z_OK);
            blocks[block_count].number = across * SIDE + strip;
            blocks[block_count].start = ftell(file);
            blocks[block_count++].size = (long)fwrite(packed, 1, size, file);
        }
    }

    const long matrix_at = ftell(file);
    fwrite("\1\0\0\0\1\0\0\0\1\0\0\0BP", 1, 15, file);
    const int64_t zoom[] = {0, 0, 0, 0, 0, in->bin_bp, block_bins, SIDE, block_count};
    for (size_t i = 0; i < sizeof zoom / sizeof *zoom; i++) put(file, zoom[i], 4);
    for (int64_t i = 0; i < block_count; i++)
        put(file, blocks[i].number, 4), put(file, blocks[i].start, 8), put(file, blocks[i].size, 4);
    const long footer_at = ftell(file);
    put(file, 0, 4), put(file, 1, 4), fwrite("1_1", 1, 4, file), put(file, matrix_at, 8), put(file, 0, 4);
    fseek(file, FOOTER_AT, SEEK_SET);
    put(file, footer_at, 8);
    REQUIRE(fclose(file) == 0);
    free(packed);
    free(words);
}

static void write_bedgraph2(scenario *t, const scenario_inputs *in, const giloop_pixels *pixels)
{
    FILE *file = create(t, "map.bg2");
    for (uint64_t k = 0; k < giloop_pixels_count(pixels); k++) {
        const uint32_t left = giloop_pixels_rows(pixels)[k] * in->bin_bp;
        const uint32_t right = giloop_pixels_columns(pixels)[k] * in->bin_bp;
        fprintf(file, "chr1\t%" PRIu32 "\t%" PRIu32 "\tchr1\t%" PRIu32 "\t%" PRIu32 "\t%d\n", left, left + in->bin_bp,
                right, right + in->bin_bp, (int)giloop_pixels_values(pixels)[k]);
    }
    REQUIRE(fclose(file) == 0);
}

void scenario_write_genome(scenario *t, uint64_t length)
{
    FILE *file = create(t, "genome.fa");
    fputs(">chr1\nTGGCCACCAGGGGGCGCTA", file);
    for (uint64_t at = 0, state = 1; at < length; at++) {
        state = state * 6364136223846793005U + 1;
        putc_unlocked(at % 61 ? "ACGT"[state >> 62] : '\n', file);
    }
    REQUIRE(fclose(file) == 0);
}

static int32_t serve(void *user, uint64_t offset, uint64_t size, void *bytes)
{
    return pread(*(int *)user, bytes, size, (off_t)offset) != (ssize_t)size;
}

static void open_maps(scenario *t, scenario_inputs *in)
{
    giloop_context *ctx = t->ctx;
    giloop_matrix **maps = in->maps;
    giloop_pixels *pixels;
    t->subject = MAP_KIND_NAMES[SIMULATED];
    STEP(giloop_matrix_pixels(ctx, maps[SIMULATED], 0, in->bin_bp, 0, NULL, NULL, &pixels));
    const char *const name = "chr1";
    const int64_t length = giloop_matrix_chrom_length(maps[SIMULATED], 0);
    STEP(giloop_matrix_from_arrays(ctx, 1, &name, &length, in->bin_bp, giloop_pixels_count(pixels), NULL,
                                   giloop_pixels_rows(pixels), giloop_pixels_columns(pixels),
                                   giloop_pixels_values(pixels), NULL, &maps[ARRAYS]));
#if GIL_HAVE_HDF5
    t->subject = MAP_KIND_NAMES[COOLER];
    STEP(giloop_matrix_write_cooler(ctx, maps[ARRAYS], in->bin_bp, scenario_path(t, "map.cool")));
    STEP(giloop_matrix_open(ctx, t->path, NULL, &maps[COOLER]));
#endif
    t->subject = MAP_KIND_NAMES[TEXT];
    write_bedgraph2(t, in, pixels);
    STEP(giloop_matrix_open(ctx, t->path, NULL, &maps[TEXT]));

    t->subject = MAP_KIND_NAMES[HIC];
    write_hic(t, in, pixels);
    STEP(giloop_matrix_open(ctx, t->path, NULL, &maps[HIC]));
    STEP(giloop_matrix_open_sum(ctx, (const char *[]){t->path, t->path}, 2, NULL, &maps[SUM]));
    in->hic_file = open(t->path, O_RDONLY);
    const uint64_t size = (uint64_t)lseek(in->hic_file, 0, SEEK_END);
    STEP(giloop_matrix_open_callbacks(ctx, "served", serve, &in->hic_file, size, NULL, &maps[HIC_CALLBACKS]));
    t->subject = NULL;
    giloop_pixels_free(pixels);
}

/* The simulation plants too little on a tiny chromosome to train on. */
static void write_tiny_truth(scenario *t)
{
    const char *const files[][2] = {
        {"motifs.bed", "chr1 100000 100019 CTCF 7.5 +\nchr1 300000 300019 CTCF 6.5 -\n"},
        {"loops.bedpe", "1 100000 100001 1 300000 300001 . 1.5\n1 700000 700001 1 900000 900001 . 2.5\n"},
        {"domains.bed", "1 0 100000\n1 150000 275000\n1 550000 650000\n1 800000 900000\n"}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        FILE *file = create(t, files[i][0]);
        REQUIRE(fputs(files[i][1], file) >= 0 && fclose(file) == 0);
    }
}

void scenario_open(scenario *t, scenario_inputs *in)
{
    giloop_context *ctx = t->ctx;
    *in = t->is_large ? (scenario_inputs){.bin_bp = 10000, .bins = 25000}
                      : (scenario_inputs){.bin_bp = 25000, .bins = 40};
    scenario_write_genome(t, t->is_large ? in->bins * in->bin_bp : 1000);
    FILE *sizes = create(t, "sizes");
    REQUIRE(fprintf(sizes, "chr1 %" PRIu32 "\n", in->bins * in->bin_bp) > 0 && fclose(sizes) == 0);
    scenario_set(t, t->is_large ? "resolution=10k contacts=50M" : "resolution=25k contacts=100k dispersion=0.01");
    REQUIRE(giloop_options_set_string(ctx, t->opts, "chrom_sizes", t->path) == GILOOP_OK);
    STEP(giloop_simulate(ctx, t->opts, &in->maps[SIMULATED]));
    scenario_set(t, NULL);
    open_maps(t, in);

    STEP(giloop_simulate_write_motifs(ctx, in->maps[SIMULATED], scenario_path(t, "motifs.bed")));
    STEP(giloop_simulate_write_loops(ctx, in->maps[SIMULATED], scenario_path(t, "loops.bedpe")));
    STEP(giloop_simulate_write_domains(ctx, in->maps[SIMULATED], scenario_path(t, "domains.bed")));
    scenario_digest_file(t);
    if (!t->is_large) write_tiny_truth(t);
    STEP(giloop_features_open(ctx, scenario_path(t, "motifs.bed"), NULL, &in->motifs));
    STEP(giloop_labels_read(ctx, scenario_path(t, "loops.bedpe"), NULL, &in->labels));
    STEP(giloop_domains_read(ctx, scenario_path(t, "domains.bed"), &in->domains));
    STEP(giloop_loop_model_bundled(ctx, &in->loop_model));
    STEP(giloop_domain_model_bundled_se_fcn(ctx, &in->domain_model));
    giloop_model_free(in->domain_model);
    STEP(giloop_domain_model_bundled(ctx, &in->domain_model));
    scenario_set(t, t->is_large ? "" : "max_size=300k max_distance=500k threshold=0");
    STEP(giloop_browser_new(ctx, in->loop_model, in->domain_model, in->maps[HIC], in->motifs, t->opts, &in->browser));
    REQUIRE(giloop_preparation_new(ctx, in->browser, 0, &in->preparation) == GILOOP_OK);

    giloop_features *scanned, *loaded;
    scenario_set(t, "kmers=1");
    STEP(giloop_features_scan(ctx, scenario_path(t, "genome.fa"), NULL, t->opts, &scanned));
    scenario_set(t, NULL);
    STEP(giloop_features_save(ctx, scanned, scenario_path(t, "features")));
    STEP(giloop_features_load(ctx, t->path, &loaded));
    STEP(giloop_features_write_hits(ctx, loaded, scenario_path(t, "hits.bed")));
    scenario_digest_file(t);
    giloop_features_free(loaded);
    giloop_features_free(scanned);
}

void scenario_close(scenario_inputs *in)
{
    giloop_preparation_free(in->preparation);
    giloop_browser_free(in->browser);
    for (int kind = 0; kind < MAP_KINDS; kind++) giloop_matrix_free(in->maps[kind]);
    close(in->hic_file);
    giloop_features_free(in->motifs);
    giloop_labels_free(in->labels);
    giloop_domains_free(in->domains);
    giloop_model_free(in->loop_model);
    giloop_model_free(in->domain_model);
}
