/* The parts that read maps, call and train. */
#include "embedding/scenario.h"

#include "config.h"

#include <giloop/quality.h>

#include <stdlib.h>

static const char *const ONE_STEP =
    "epochs=1 epoch_steps=1 batch=1 validation=chr1:600000-1000000 max_size=300k folds=2 learning_rate=0.001";
static const char *const FEW_STEPS = "epochs=1 epoch_steps=4 folds=2";

static void read_maps(scenario *t, const scenario_inputs *in)
{
    const uint32_t width = t->is_large ? 200 : 20;
    float *band = calloc((size_t)in->bins * width, sizeof *band);
    double *divisors = calloc(in->bins, sizeof *divisors), sum;
    REQUIRE(band && divisors);
    for (int kind = 0; kind < MAP_KINDS; kind++) {
        const giloop_matrix *map = in->maps[kind];
        if (!map) continue;
        t->subject = MAP_KIND_NAMES[kind];
        STEP(giloop_matrix_band(t->ctx, map, 0, in->bin_bp, width, GILOOP_BAND_OVER_EXPECTED, band, NULL, NULL));
        scenario_digest(t, band, sizeof *band * in->bins * width);
        STEP(giloop_matrix_counts(t->ctx, map, 0, in->bin_bp, 0, in->bins, 0, width, band));
        scenario_digest(t, band, sizeof *band * in->bins * width);
        STEP(giloop_matrix_totals(t->ctx, map, 0, in->bin_bp, NULL, &sum, NULL));
        scenario_digest(t, &sum, sizeof sum);
    }
    t->subject = NULL;
    giloop_pixels *pixels;
    STEP(giloop_matrix_pixels(t->ctx, in->maps[HIC], 0, 2 * in->bin_bp, 0, NULL, NULL, &pixels));
    scenario_digest(t, giloop_pixels_values(pixels), giloop_pixels_count(pixels) * sizeof(double));
    giloop_pixels_free(pixels);
    STEP(giloop_matrix_depth(t->ctx, in->maps[HIC], 0, in->bin_bp, &sum));
    STEP(giloop_matrix_balance_kr(t->ctx, in->maps[HIC], 0, in->bin_bp, divisors));
    scenario_digest(t, divisors, in->bins * sizeof *divisors);
    STEP(giloop_matrix_balance_ice(t->ctx, in->maps[HIC], in->bin_bp, 1, divisors));
    scenario_digest(t, divisors, in->bins * sizeof *divisors);
    free(divisors);
    free(band);
}

static void call_loops(scenario *t, const scenario_inputs *in)
{
    giloop_loops *loops;
    giloop_prediction *prediction;
    giloop_labels *scored;
    giloop_figures *figures;
    const giloop_matrix *map = in->maps[in->maps[COOLER] ? COOLER : HIC];
    scenario_set(t, "threshold=0.0 min_score=0.0 backend=openblas");
    STEP(giloop_loops_call(t->ctx, in->loop_model, map, in->motifs, t->opts, &loops));
    REQUIRE(giloop_loops_count(loops) > 0);
    STEP(giloop_loops_write(t->ctx, loops, scenario_path(t, "called.bedpe")));
    scenario_digest_file(t);
    scenario_set(t, "format=interact");
    STEP(giloop_loops_write_as(t->ctx, loops, scenario_path(t, GIL_HAVE_HTSLIB ? "arcs.gz" : "arcs"), t->opts));
    scenario_digest_file(t);
    STEP(giloop_quality_loops(t->ctx, map, loops, NULL, &figures));
    scenario_digest_figures(t, figures);
    STEP(giloop_loops_as_labels(t->ctx, loops, &scored));
    giloop_labels_free(scored);
    giloop_loops_free(loops);

    scenario_set(t, "threshold=0.0 min_score=0.0");
    STEP(giloop_predict(t->ctx, in->loop_model, map, in->motifs, t->opts, &prediction));
    STEP(giloop_prediction_loops(t->ctx, prediction, t->opts, &loops));
    STEP(giloop_prediction_write(t->ctx, prediction, scenario_path(t, "pixels.bedpe")));
    scenario_digest_file(t);
    STEP(giloop_labels_read(t->ctx, t->path, NULL, &scored));
    STEP(giloop_loops_evaluate(t->ctx, scored, in->labels, t->opts, &figures));
    scenario_digest_figures(t, figures);
    giloop_labels_free(scored);
    giloop_loops_free(loops);
    giloop_prediction_free(prediction);
}

static void train_loops(scenario *t, const scenario_inputs *in)
{
    giloop_model *model, *loaded;
    giloop_patches *patches;
    scenario_set(t, t->is_large ? FEW_STEPS : ONE_STEP);
    REQUIRE(t->is_large || giloop_options_set_string(t->ctx, t->opts, "stage", "near") == GILOOP_OK);
    STEP(giloop_loop_model_new(t->ctx, NULL, NULL, &model));
    STEP(giloop_patches_new(t->ctx, model, &patches));
    STEP(giloop_patches_add(t->ctx, patches, in->maps[TEXT], in->motifs, in->labels, t->opts));
    STEP(giloop_loop_model_train(t->ctx, model, patches, t->opts, NULL, NULL));
    scenario_set(t, "region=chr1:0-400000");
    STEP(giloop_loop_model_quantise(t->ctx, model, in->maps[TEXT], NULL, t->opts));
    STEP(giloop_model_save(t->ctx, model, scenario_path(t, "loops.giloop")));
    scenario_digest_file(t);
    STEP(giloop_model_load(t->ctx, t->path, &loaded));
    giloop_model_free(loaded);
    giloop_patches_free(patches);
    giloop_model_free(model);
}

static void call_domains(scenario *t, const scenario_inputs *in)
{
    giloop_domains *called, *judged;
    giloop_figures *figures;
    scenario_set(t, t->is_large ? "" : "max_size=300k");
    STEP(giloop_domains_call(t->ctx, in->domain_model, in->maps[HIC_CALLBACKS], t->opts, &called));
    REQUIRE(giloop_domains_count(called, GILOOP_TRACK) > in->bins / 2);
    STEP(giloop_domains_write(t->ctx, called, GILOOP_TRACK, scenario_path(t, "track.bedgraph")));
    scenario_digest_file(t);
    STEP(giloop_quality_domains(t->ctx, in->maps[HIC_CALLBACKS], called, NULL, &figures));
    scenario_digest_figures(t, figures);
    STEP(giloop_domains_classify(t->ctx, in->domain_model, in->maps[ARRAYS], in->domains, t->opts, &judged));
    STEP(giloop_domains_write_bedpe(t->ctx, judged, scenario_path(t, "judged.bedpe")));
    scenario_digest_file(t);
    STEP(giloop_domains_write_ucsc(t->ctx, judged, GILOOP_DOMAINS, scenario_path(t, "ucsc.bed")));
    scenario_digest_file(t);
    STEP(giloop_domains_evaluate(t->ctx, judged, in->domains, t->opts, &figures));
    scenario_digest_figures(t, figures);
    STEP(giloop_domains_match_peaks(t->ctx, judged, in->domains, t->opts, &figures));
    scenario_digest_figures(t, figures);
    giloop_domains_free(judged);
    giloop_domains_free(called);
}

static void train_domains(scenario *t, const scenario_inputs *in)
{
    giloop_model *model;
    giloop_crops *crops;
    giloop_figures *figures;
    scenario_set(t, t->is_large ? FEW_STEPS : ONE_STEP);
    STEP(giloop_domain_model_new(t->ctx, NULL, &model));
    STEP(giloop_crops_new(t->ctx, &crops));
    STEP(giloop_crops_add(t->ctx, crops, in->maps[SUM], in->domains, t->opts));
    STEP(giloop_domain_model_train(t->ctx, model, crops, t->opts, NULL, NULL));
    STEP(giloop_model_save(t->ctx, model, scenario_path(t, "domains.giloop")));
    scenario_digest_file(t);
    STEP(giloop_domain_model_test(t->ctx, model, crops, t->opts, &figures));
    scenario_digest_figures(t, figures);
    if (t->is_large) {
        STEP(giloop_crops_cross_validate(t->ctx, crops, t->opts, &figures));
        scenario_digest_figures(t, figures);
    }
    giloop_crops_free(crops);
    giloop_model_free(model);
}

static void browse(scenario *t, const scenario_inputs *in)
{
    giloop_preparation *made, *loaded;
    giloop_window *window;
    giloop_loops *loops;
    giloop_domains *domains;
    const int64_t end = t->is_large ? 20000000 : 500000;
    STEP(giloop_preparation_new(t->ctx, in->browser, 0, &made));
    STEP(giloop_preparation_save(t->ctx, made, scenario_path(t, "preparation")));
    STEP(giloop_preparation_load(t->ctx, in->browser, t->path, &loaded));
    STEP(giloop_window_read(t->ctx, loaded, 0, end, 0, end, &window));
    giloop_window_free(window);
    STEP(giloop_window_score(t->ctx, in->preparation, 0, end, 0, end, &window));
    const size_t count = (size_t)giloop_window_rows(window) * giloop_window_columns(window);
    float *values = calloc(count, sizeof *values);
    REQUIRE(values);
    STEP(giloop_window_contacts(t->ctx, window, GILOOP_BAND_BALANCED, values));
    scenario_digest(t, values, count * sizeof *values);
    STEP(giloop_window_probabilities(t->ctx, window, values));
    scenario_digest(t, values, count * sizeof *values);
    STEP(giloop_window_loops(t->ctx, window, NULL, &loops));
    STEP(giloop_preparation_domains(t->ctx, loaded, 0, end, &domains));
    STEP(giloop_domains_write(t->ctx, domains, GILOOP_TRACK, scenario_path(t, "window.bedgraph")));
    scenario_digest_file(t);
    free(values);
    giloop_domains_free(domains);
    giloop_loops_free(loops);
    giloop_window_free(window);
    giloop_preparation_free(loaded);
    giloop_preparation_free(made);
}

void scenario_run_published_networks(scenario *t, const scenario_inputs *in)
{
    giloop_model *model;
    giloop_patches *patches;
    giloop_prediction *prediction;
    giloop_figures *figures;
    t->subject = "paper";
    scenario_set(t,
                 "preset=paper region=chr1:0-3000000 max_distance=600k epochs=1 epoch_steps=1 batch=2 validation=none");
    STEP(giloop_loop_model_new(t->ctx, in->motifs, t->opts, &model));
    STEP(giloop_patches_new(t->ctx, model, &patches));
    STEP(giloop_patches_add(t->ctx, patches, in->maps[ARRAYS], in->motifs, in->labels, t->opts));
    STEP(giloop_loop_model_train(t->ctx, model, patches, t->opts, NULL, NULL));
    STEP(giloop_predict(t->ctx, model, in->maps[ARRAYS], in->motifs, t->opts, &prediction));
    STEP(giloop_loop_model_smoothness(t->ctx, model, in->maps[ARRAYS], in->motifs, t->opts, &figures));
    giloop_figures_free(figures);
    giloop_prediction_free(prediction);
    giloop_patches_free(patches);
    giloop_model_free(model);

    giloop_crops *crops;
    t->subject = "se-resnet";
    scenario_set(t, "preset=se-resnet region=chr1:0-5000000 epochs=1 epoch_steps=1 validation=none");
    STEP(giloop_domain_model_new(t->ctx, t->opts, &model));
    STEP(giloop_crops_new(t->ctx, &crops));
    STEP(giloop_crops_add(t->ctx, crops, in->maps[ARRAYS], in->domains, t->opts));
    STEP(giloop_domain_model_train(t->ctx, model, crops, t->opts, NULL, NULL));
    STEP(giloop_domain_model_calibrate(t->ctx, model, crops, t->opts));
    giloop_crops_free(crops);
    giloop_model_free(model);
    t->subject = NULL;
    scenario_set(t, NULL);
}

void scenario_run_part(scenario *t, const scenario_inputs *in, int part)
{
    static void (*const parts[SCENARIO_PARTS])(scenario *, const scenario_inputs *) = {
        read_maps, call_loops,           train_loops,           call_domains,          train_domains,
        browse,    scenario_judge_lists, scenario_compare_maps, scenario_draw_pictures};
    parts[part](t, in);
    scenario_set(t, NULL);
}
