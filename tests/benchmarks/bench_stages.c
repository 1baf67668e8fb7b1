/* bench_stages STAGE THREADS, in a folder that stage_inputs.py has filled: prints the wall and CPU seconds of the
 * stage's fastest run, and a figure of its result. */
#include "benchmarks/stopwatch.h"
#include "core/memory.h"
#include "core/workers.h"
#include "loops/job.h"
#include "loops/patches.h"
#include "loops/score.h"
#include "matrix/discovery_rates.h"
#include "matrix/estimates.h"

#include <giloop/annotation.h>
#include <giloop/comparison.h>
#include <giloop/pileup.h>

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { BIN_BP = 10000, WIDTH = 201, NEAREST = 3, MOST_RUNS = 5, SETTLING_MICROSECONDS = 300000 };
static const double ENOUGH_SECONDS = 1;

/* What a stage is given. It stays until the process ends. */
static struct {
    giloop_context *ctx;
    giloop_options *opts;
    giloop_matrix *map, *replicate;
    giloop_labels *labels;
    giloop_model *model;
    giloop_patches *patches;
    giloop_prediction *prediction;
    giloop_loops *loops;
    gil_scorer scorer;
    gil_view view;
    float *probabilities;
} given;

static void check(giloop_status status)
{
    if (status == GILOOP_OK) return;
    fprintf(stderr, "%s\n", giloop_context_message(given.ctx));
    exit(EXIT_FAILURE);
}

static void set(const char *name, const char *value)
{
    check(giloop_options_set_string(given.ctx, given.opts, name, value));
}

static giloop_matrix *open_map(const char *path)
{
    giloop_matrix *map;
    check(giloop_matrix_open(given.ctx, path, given.opts, &map));
    return map;
}

static giloop_labels *read_labels(const char *path)
{
    giloop_labels *labels;
    check(giloop_labels_read(given.ctx, path, NULL, &labels));
    return labels;
}

static double take_figure(giloop_figures *figures, const char *name)
{
    const double value = giloop_figures_value(figures, name);
    giloop_figures_free(figures);
    return value;
}

static void give_chrom(void)
{
    set("chrom", "chr1");
}

static void give_bins(void)
{
    set("bins", "bins.bed");
}

static void give_map(void)
{
    given.map = open_map("map.cool");
}

static void give_map_in_memory(void)
{
    given.map = open_map("map.bg2");
}

static void give_loops_to_pile(void)
{
    give_map();
    given.labels = read_labels("many.bedpe");
}

static void give_replicates(void)
{
    give_loops_to_pile();
    given.replicate = open_map("replicate.cool");
}

static void give_band(void)
{
    give_map();
    check(gil_band_read(given.ctx, given.map, 0, BIN_BP, WIDTH, &given.view.band));
    check(gil_band_fit(given.ctx, &given.view.band));
}

static void give_model(void)
{
    give_map();
    given.labels = read_labels("truth.bedpe");
    check(giloop_loop_model_bundled(given.ctx, &given.model));
    set("validation", "none");
}

static void gather_patches(void)
{
    giloop_patches_free(given.patches);
    check(giloop_patches_new(given.ctx, given.model, &given.patches));
    check(giloop_patches_add(given.ctx, given.patches, given.map, NULL, given.labels, given.opts));
}

/* One pass over the map, in tiles of the last stage. */
static void give_patches(void)
{
    give_model();
    gather_patches();
    set("epochs", "1");
    check(giloop_options_set_i64(given.ctx, given.opts, "epoch_steps",
                                 giloop_matrix_chrom_length(given.map, 0) / BIN_BP / 512));
}

static void give_scorer(void)
{
    static gil_loop_config config;
    gil_outputs outputs;
    give_model();
    check(gil_loop_config_read(given.ctx, given.model, &config));
    check(gil_find_outputs(given.ctx, given.model, config.preset, "fused", &outputs));
    check(gil_scorer_open(given.ctx, &given.model->graph, &config, outputs, WIDTH - 1, NULL, &given.scorer));
}

static void give_prediction(void)
{
    give_band();
    check(gil_discovery_rates(given.ctx, &given.view.band, &given.view.discovery_rates));
    set("target", "ctcf");
    set("min_score", "0");
    set("threshold", "0.01");
    check(giloop_predict(given.ctx, NULL, given.map, NULL, given.opts, &given.prediction));
    check(giloop_prediction_loops(given.ctx, given.prediction, given.opts, &given.loops));
}

static void give_probabilities(void)
{
    const uint32_t *rows, *columns;
    const float *values;
    give_prediction();
    check(GIL_NEW(given.ctx, given.probabilities, gil_band_size(&given.view.band)));
    for (uint64_t i = giloop_prediction_pixels(given.prediction, 0, &rows, &columns, &values); i-- > 0;)
        given.probabilities[(size_t)rows[i] * WIDTH + columns[i] - rows[i]] = values[i];
}

/* Opening a text map already brings all its pixels into memory. */
static double read_map(const char *path)
{
    giloop_matrix *map = open_map(path);
    const bool is_binary = strcmp(path, "map.hic") == 0 || strcmp(path, "map.cool") == 0;
    double count = 0;
    for (uint32_t chrom = 0; chrom < giloop_matrix_chrom_count(map); chrom++) {
        giloop_pixels *pixels = NULL;
        uint64_t held = 0;
        check(is_binary ? giloop_matrix_pixels(given.ctx, map, chrom, BIN_BP, 0, NULL, NULL, &pixels)
                        : giloop_matrix_totals(given.ctx, map, chrom, BIN_BP, &held, NULL, NULL));
        count += (double)(held + giloop_pixels_count(pixels));
        giloop_pixels_free(pixels);
    }
    giloop_matrix_free(map);
    return count;
}

static size_t bins_of(uint32_t chrom)
{
    return (size_t)(giloop_matrix_chrom_length(given.map, chrom) + BIN_BP - 1) / BIN_BP;
}

static double count_kept_bins(double *divisors, size_t bins)
{
    double kept = 0;
    for (size_t i = 0; i < bins; i++) kept += divisors[i] > 0;
    free(divisors);
    return kept;
}

static double balance_ice(void)
{
    double *divisors;
    const size_t bins = bins_of(0) + bins_of(1);
    check(GIL_NEW(given.ctx, divisors, bins));
    check(giloop_matrix_balance_ice(given.ctx, given.map, BIN_BP, 1, divisors));
    return count_kept_bins(divisors, bins);
}

static double balance_kr(void)
{
    double *divisors;
    check(GIL_NEW(given.ctx, divisors, bins_of(0)));
    check(giloop_matrix_balance_kr(given.ctx, given.map, 0, BIN_BP, divisors));
    return count_kept_bins(divisors, bins_of(0));
}

static double fit(void)
{
    float expected[WIDTH] = {0};
    for (uint32_t chrom = 0; chrom < giloop_matrix_chrom_count(given.map); chrom++)
        check(giloop_matrix_band(given.ctx, given.map, chrom, BIN_BP, WIDTH, GILOOP_BAND_COUNTS, NULL, NULL, expected));
    return expected[NEAREST];
}

static double thin(void)
{
    gil_band thinned;
    check(gil_band_thin(given.ctx, &given.view.band, 0.5, 1, &thinned));
    const double bins = thinned.bins;
    gil_band_free(&thinned);
    return bins;
}

static double scan(void)
{
    giloop_features *features;
    set("motif_background", "uniform");
    check(giloop_features_scan(given.ctx, "genome.fa", "motif.meme", given.opts, &features));
    const uint64_t hits = giloop_features_hit_count(features, "chr1") + giloop_features_hit_count(features, "chr2");
    giloop_features_free(features);
    return (double)hits;
}

static giloop_status cut_patch(giloop_context *ctx, void *job, uint64_t index)
{
    const gil_view *view = job;
    const gil_scorer *scorer = &given.scorer;
    const gil_tile tile = gil_tile_at(&scorer->tiling, &view->band, index);
    gil_sample *sample;
    GIL_CHECK(gil_engine_sample(ctx, scorer->engine, &sample));
    sample->pick_count = gil_tile_pick(&scorer->tiling, &tile, &view->band, (gil_wanted){0}, sample->picks);
    return scorer->config->preset->fill(ctx, scorer->config, view, &scorer->tiling, &tile, NULL, sample);
}

static double cut_patches(void)
{
    gather_patches();
    for (size_t i = 0; i < given.patches->count; i++) {
        gil_view *view = &given.patches->items[i].view;
        check(gil_parallel(given.ctx, gil_tile_count(&given.scorer.tiling, &view->band), cut_patch, view));
    }
    return (double)giloop_patches_label_count(given.patches, 0);
}

static double train(void)
{
    check(giloop_loop_model_train(given.ctx, given.model, given.patches, given.opts, NULL, NULL));
    return (double)giloop_patches_label_count(given.patches, 0);
}

static double predict(void)
{
    giloop_loops *loops;
    check(giloop_loops_call(given.ctx, NULL, given.map, NULL, NULL, &loops));
    const double count = (double)giloop_loops_count(loops);
    giloop_loops_free(loops);
    return count;
}

static giloop_status search_stretch(giloop_context *ctx, void *count, uint32_t first, uint32_t end)
{
    giloop_loops found = {0};
    const gil_peak_search search = {&given.view, GIL_CTCF, &given.probabilities, gil_score_filter(0)};
    giloop_status status = GILOOP_OK;
    for (uint32_t row = first; row < end && status == GILOOP_OK; row++)
        status = gil_find_peaks(ctx, &search, row, NEAREST, GIL_MIN(WIDTH, given.view.band.bins - row) - 1, &found);
    atomic_fetch_add((atomic_size_t *)count, found.count);
    free(found.items);
    return status;
}

/* In stretches of rows, as loop calling does. */
static double pick_peaks(void)
{
    atomic_size_t count = 0;
    check(gil_band_each_block(given.ctx, &given.view.band, search_stretch, (void *)&count));
    return (double)count;
}

static double call_domains(void)
{
    giloop_domains *domains;
    check(giloop_domains_call(given.ctx, NULL, given.map, NULL, &domains));
    const double count = (double)giloop_domains_count(domains, GILOOP_BOUNDARIES);
    giloop_domains_free(domains);
    return count;
}

static double pile_up(void)
{
    giloop_pileup *pileup;
    check(giloop_pileup_loops(given.ctx, given.map, given.labels, NULL, &pileup));
    const double listed = giloop_figures_value(giloop_pileup_figures(pileup), "listed");
    giloop_pileup_free(pileup);
    return listed;
}

static double evaluate(void)
{
    giloop_labels *scored = read_labels("pixels.bedpe"), *truth = read_labels("truth.bedpe");
    giloop_table *curve;
    giloop_figures *figures;
    check(giloop_loops_curve(given.ctx, scored, truth, NULL, &curve, &figures));
    giloop_table_free(curve);
    giloop_labels_free(truth);
    giloop_labels_free(scored);
    return take_figure(figures, "scored");
}

static double annotate(void)
{
    giloop_labels *loops = read_labels("many.bedpe");
    giloop_domains *peaks;
    giloop_table *table;
    giloop_figures *figures;
    check(giloop_domains_read(given.ctx, "motifs.bed", &peaks));
    check(giloop_loops_annotate(given.ctx, loops, NULL, peaks, NULL, NULL, &table, &figures));
    giloop_table_free(table);
    giloop_domains_free(peaks);
    giloop_labels_free(loops);
    return take_figure(figures, "peak_at_both");
}

static double compare(void)
{
    const giloop_matrix *maps[] = {given.map, given.replicate};
    giloop_table *table;
    check(giloop_compare_loops(given.ctx, NULL, maps, 1, 1, NULL, given.labels, NULL, &table));
    const double rows = (double)giloop_table_rows(table);
    giloop_table_free(table);
    return rows;
}

static double write_loops(void)
{
    check(giloop_loops_write(given.ctx, given.loops, "written"));
    return (double)giloop_loops_count(given.loops);
}

static double write_pixels(void)
{
    const uint32_t *bins;
    const float *values;
    check(giloop_prediction_write(given.ctx, given.prediction, "written"));
    return (double)(giloop_prediction_pixels(given.prediction, 0, &bins, &bins, &values) +
                    giloop_prediction_pixels(given.prediction, 1, &bins, &bins, &values));
}

static double write_cooler(void)
{
    check(giloop_matrix_write_cooler(given.ctx, given.map, BIN_BP, "written"));
    return giloop_matrix_chrom_count(given.map);
}

typedef struct {
    const char *name;
    void (*give)(void);  /* Not timed; may be NULL. */
    double (*run)(void); /* NULL reads the file "map.NAME". */
} stage;

static const stage STAGES[] = {{"hic", NULL, NULL},
                               {"cool", NULL, NULL},
                               {"dump", give_chrom, NULL},
                               {"dense", give_chrom, NULL},
                               {"hicpro", give_bins, NULL},
                               {"bg2", NULL, NULL},
                               {"pairs", NULL, NULL},
                               {"pairs.gz", NULL, NULL},
                               {"short", NULL, NULL},
                               {"ice", give_map, balance_ice},
                               {"kr", give_map, balance_kr},
                               {"fit", give_map, fit},
                               {"thin", give_band, thin},
                               {"scan", NULL, scan},
                               {"patches", give_scorer, cut_patches},
                               {"train", give_patches, train},
                               {"predict", give_map, predict},
                               {"peaks", give_probabilities, pick_peaks},
                               {"domains", give_map, call_domains},
                               {"pileup", give_loops_to_pile, pile_up},
                               {"evaluate", NULL, evaluate},
                               {"annotate", NULL, annotate},
                               {"compare", give_replicates, compare},
                               {"write-loops", give_prediction, write_loops},
                               {"write-pixels", give_prediction, write_pixels},
                               {"write-cool", give_map_in_memory, write_cooler}};

static void time_stage(const stage *chosen)
{
    char path[32];
    snprintf(path, sizeof path, "map.%s", chosen->name);
    check(giloop_options_new(given.ctx, &given.opts));
    check(giloop_options_set_i64(given.ctx, given.opts, "resolution", BIN_BP));
    if (chosen->give) chosen->give();
    usleep(SETTLING_MICROSECONDS); /* OpenBLAS's threads spin after loading, which is start-up. */
    const lap first = lap_start();
    lap best = {INFINITY, 0};
    double figure = 0;
    for (int run = 0; run < MOST_RUNS && lap_since(first).wall < ENOUGH_SECONDS; run++) {
        const lap start = lap_start();
        figure = chosen->run ? chosen->run() : read_map(path);
        best = faster_lap(best, lap_since(start));
    }
    printf("%.6f %.6f %.10g\n", best.wall, best.cpu, figure);
}

int main(int argc, char **argv)
{
    for (size_t i = 0; argc == 3 && i < GIL_COUNT(STAGES); i++) {
        if (strcmp(argv[1], STAGES[i].name) != 0) continue;
        if (giloop_context_new((uint32_t)strtoul(argv[2], NULL, 10), &given.ctx) != GILOOP_OK) break;
        time_stage(&STAGES[i]);
        giloop_context_free(given.ctx);
        return EXIT_SUCCESS;
    }
    fputs("usage: bench_stages STAGE THREADS\n", stderr);
    return EXIT_FAILURE;
}
