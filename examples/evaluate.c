/* giloop-evaluate: evaluates loops, domains and domain models against known ones. */
#include "maps.h"

#include <stdlib.h>

static const cli_flag FLAGS[] = {
    {"task", "NAME", "loops (the default), match, overlap, distances, paired, domains or recognition"},
    {"output", "FILE", "Table of the curve, the histogram, or the paired parts"},
    {"resolution", "BP", "Bin size; for loops, 10 kb if not given"},
    {"chrom", "NAME", NULL},
    {"region", "CHR:START-END", NULL},
    {"min-distance", "BP", NULL},
    {"max-distance", "BP", NULL},
    {"top", "N", "Best rows that count; for the task loops, the 200 whose support is counted"},
    {"tolerance", "BP", "Distance within which two match; one bin for loops, and 50 kb for boundaries"},
    {"score-column", "N", NULL},
    {"lower-is-better", "0|1", NULL},
    {"step", "BP", NULL},
    {"part-size", "BP", NULL},
    {"labels", "FILE", "Known loops for the task paired, or a map's known domains"},
    {"versus", NULL, "Sets the files before this flag against those after"},
    {"peaks", "FILE", "BED of peaks, such as CTCF's, to hold the domains' ends against"},
    {"max-level", "N", NULL},
    {"model", "FILE", "The domain model to test, in place of the bundled one"},
    {"folds", "N", NULL},
    TRAINING_FLAGS,
    {0}};
static const cli_program PROGRAM = {
    "giloop-evaluate",
    "[--task NAME] FILE... [flags]",
    "loops       SCORES.bedpe LABELS.bedpe\n"
    "            PR-AUC, ROC-AUC and best F1, which suit pixels, and the top rows' support. -o writes the curves.\n"
    "match       LOOPS.bedpe REFERENCE.bedpe\n"
    "            Precision and recall of loops, matched one to one. -o writes the recovery curve.\n"
    "overlap     A.bedpe B.bedpe [C.bedpe]\n"
    "            The counts of a Venn diagram.\n"
    "distances   LOOPS.bedpe\n"
    "            Quartiles of the distance between anchors. -o writes the histogram.\n"
    "paired      --labels LABELS.bedpe A1.bedpe [A2.bedpe ...] --versus B1.bedpe [B2.bedpe ...]\n"
    "            Wilcoxon's test of PR-AUC over replicate runs or, with one file a side, over parts of the genome.\n"
    "domains     DOMAINS.bed [REFERENCE.bed] [--peaks PEAKS.bed]\n"
    "            The agreement of boundaries and of whole domains.\n"
    "recognition [--model FILE | --folds N] MAP --labels KNOWN.bed [[--versus] MAP ...]\n"
    "            Tests a model on known domains and random non-domains, cross-validates new ones, or exchanges them\n"
    "            between two groups of maps. Maps take flags as in giloop-train.",
    FLAGS,
    1,
    CLI_ANY_NUMBER};

#define LIST_FLAGS "task resolution chrom region min-distance max-distance score-column lower-is-better "

static int operands_before_versus(const cli *app)
{
    int count = 0;
    for (int i = 0; i < app->count && strcmp(app->arguments[i].name, "versus") != 0; i++)
        count += !*app->arguments[i].name;
    return count;
}

static giloop_labels *read_loops(cli *app, const char *path, const giloop_options *opts)
{
    giloop_labels *loops = NULL;
    if (path) cli_check(app, giloop_labels_read(app->ctx, path, opts, &loops));
    return loops;
}

static void evaluate_loops(cli *app, bool matches)
{
    cli_allow_only(app, "this task", LIST_FLAGS "output top tolerance");
    if (!cli_operand(app, 1) || cli_operand(app, 2))
        cli_fail(app, "usage: give a list to evaluate, and then known loops");
    const char *output = cli_output(app, cli_value(app, "output"));
    giloop_labels *scored = read_loops(app, cli_operand(app, 0), app->opts);
    giloop_labels *labels = read_loops(app, cli_operand(app, 1), NULL);
    giloop_table *curve = NULL;
    giloop_figures *metrics;
    cli_check(app, (matches ? giloop_loops_match : giloop_loops_curve)(app->ctx, scored, labels, app->opts,
                                                                       output ? &curve : NULL, &metrics));
    cli_report(app, curve, output, metrics);
    giloop_labels_free(labels);
    giloop_labels_free(scored);
}

static void count_overlap(cli *app)
{
    cli_allow_only(app, "--task overlap", LIST_FLAGS "top tolerance");
    if (!cli_operand(app, 1) || cli_operand(app, 3)) cli_fail(app, "--task overlap takes two or three lists");
    giloop_labels *lists[3];
    giloop_figures *metrics;
    for (int i = 0; i < 3; i++) lists[i] = read_loops(app, cli_operand(app, i), app->opts);
    cli_check(app, giloop_loops_overlap(app->ctx, lists[0], lists[1], lists[2], app->opts, &metrics));
    cli_report(app, NULL, NULL, metrics);
    for (int i = 0; i < 3; i++) giloop_labels_free(lists[i]);
}

static void measure_distances(cli *app)
{
    cli_allow_only(app, "--task distances", LIST_FLAGS "output top step");
    if (cli_operand(app, 1)) cli_fail(app, "--task distances takes one list");
    const char *output = cli_output(app, cli_value(app, "output"));
    giloop_labels *loops = read_loops(app, cli_operand(app, 0), app->opts);
    giloop_table *histogram;
    giloop_figures *metrics;
    cli_check(app, giloop_loops_distances(app->ctx, loops, app->opts, &histogram, &metrics));
    cli_report(app, histogram, output, metrics);
    giloop_labels_free(loops);
}

static void pair_parts(cli *app, const giloop_labels *labels)
{
    cli_allow_only(app, "--task paired", LIST_FLAGS "labels versus output part-size");
    const char *output = cli_output(app, cli_value(app, "output"));
    giloop_labels *first = read_loops(app, cli_operand(app, 0), app->opts);
    giloop_labels *second = read_loops(app, cli_operand(app, 1), app->opts);
    giloop_table *parts;
    giloop_figures *metrics;
    cli_check(app, giloop_loops_paired_test(app->ctx, first, second, labels, app->opts, &parts, &metrics));
    cli_report(app, parts, output, metrics);
    giloop_labels_free(second);
    giloop_labels_free(first);
}

static void pair_runs(cli *app, const giloop_labels *labels, int runs)
{
    cli_allow_only(app, "replicate runs", LIST_FLAGS "labels versus");
    giloop_figures **each = calloc(2 * (size_t)runs, sizeof *each), *test;
    if (!each) cli_fail(app, "out of memory");
    for (int i = 0; i < 2 * runs; i++) {
        giloop_labels *scored = read_loops(app, cli_operand(app, i), app->opts);
        cli_check(app, giloop_loops_evaluate(app->ctx, scored, labels, app->opts, &each[i]));
        giloop_labels_free(scored);
    }
    cli_check(app, giloop_runs_paired_test(app->ctx, (const giloop_figures *const *)each, (uint32_t)runs, &test));
    cli_report(app, NULL, NULL, test);
    for (int i = 0; i < 2 * runs; i++) giloop_figures_free(each[i]);
    free((void *)each);
}

static void pair_models(cli *app)
{
    const int runs = operands_before_versus(app);
    if (runs == 0 || !cli_operand(app, 2 * runs - 1) || cli_operand(app, 2 * runs))
        cli_fail(app, "--task paired takes as many files before --versus as after it");
    giloop_labels *labels = read_loops(app, cli_required(app, "labels"), NULL);
    if (runs == 1)
        pair_parts(app, labels);
    else
        pair_runs(app, labels, runs);
    giloop_labels_free(labels);
}

static void evaluate_domains(cli *app)
{
    cli_allow_only(app, "--task domains", "task resolution chrom region tolerance peaks max-level");
    const char *paths[] = {cli_operand(app, 1), cli_value(app, "peaks")};
    if ((!paths[0] && !paths[1]) || cli_operand(app, 2))
        cli_fail(app, "--task domains takes DOMAINS.bed, and then REFERENCE.bed, --peaks or both");
    giloop_domains *called, *other;
    giloop_figures *metrics;
    cli_check(app, giloop_domains_read(app->ctx, cli_operand(app, 0), &called));
    for (int i = 0; i < 2; i++) {
        if (!paths[i]) continue;
        cli_check(app, giloop_domains_read(app->ctx, paths[i], &other));
        cli_check(app, (i ? giloop_domains_match_peaks : giloop_domains_evaluate)(app->ctx, called, other, app->opts,
                                                                                  &metrics));
        cli_report(app, NULL, NULL, metrics);
        giloop_domains_free(other);
    }
    giloop_domains_free(called);
}

static void evaluate_recognition(cli *app)
{
    const bool exchanges = cli_value(app, "versus") != NULL, trains = exchanges || cli_value(app, "folds");
    const int split = operands_before_versus(app);
    cli_forbid(app, "--task recognition", "output peaks top tolerance min-distance max-distance step part-size");
    if (trains && cli_value(app, "model")) cli_fail(app, "--folds and --versus train new models, and take no --model");
    if (exchanges && (split == 0 || !cli_operand(app, split))) cli_fail(app, "--versus needs maps before and after it");
    giloop_model *model = cli_model(app);
    giloop_figures *metrics;
    giloop_crops *first = gather_crops(app, 0, split), *second = gather_crops(app, split, INT_MAX);
    if (exchanges)
        cli_check(app, giloop_crops_exchange(app->ctx, first, second, app->opts, &metrics));
    else if (trains)
        cli_check(app, giloop_crops_cross_validate(app->ctx, first, app->opts, &metrics));
    else
        cli_check(app, giloop_domain_model_test(app->ctx, model, first, app->opts, &metrics));
    cli_report(app, NULL, NULL, metrics);
    giloop_crops_free(second);
    giloop_crops_free(first);
    giloop_model_free(model);
}

int main(int argc, char **argv)
{
    cli app;
    cli_start(&app, &PROGRAM, argc, argv);
    cli_pass_options(&app, "resolution top tolerance");
    const char *task = cli_value(&app, "task");
    if (!task || strcmp(task, "loops") == 0)
        evaluate_loops(&app, false);
    else if (strcmp(task, "match") == 0)
        evaluate_loops(&app, true);
    else if (strcmp(task, "overlap") == 0)
        count_overlap(&app);
    else if (strcmp(task, "distances") == 0)
        measure_distances(&app);
    else if (strcmp(task, "paired") == 0)
        pair_models(&app);
    else if (strcmp(task, "domains") == 0)
        evaluate_domains(&app);
    else if (strcmp(task, "recognition") == 0)
        evaluate_recognition(&app);
    else
        cli_fail(&app, "--task takes loops, match, overlap, distances, paired, domains or recognition, not \"%s\"",
                 task);
    return cli_finish(&app);
}
