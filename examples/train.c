/* giloop-train: trains or fine-tunes a model. */
#include "maps.h"
#include "sequence.h"

#include <giloop/loop_training.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const cli_flag FLAGS[] = {
    {"output", "FILE", "The trained model"},
    {"task", "NAME", "loops or domains; unset, that of the --from file, or else loops"},
    {"from", "FILE", "Fine-tune this model, or the word bundled"},
    {"calibrate", NULL, "Train nothing, but even out the TPR and TNR of the --from domain model"},
    {"labels", "FILE", "BEDPE of known loops, or BED of known domains. Dots can be learnt without"},
    {"target", "NAME", NULL},
    {"unlisted", "P", NULL},
    SEQUENCE_FLAGS,
    {"kmers", NULL, NULL},
    {"resolution", "BP", NULL},
    {"chrom", "NAME", NULL},
    {"region", "CHR:START-END", NULL},
    {"validation", "REGIONS", NULL},
    {"graph-depth", "PAIRS", NULL},
    {"stage", "NAME", NULL},
    {"patience", "N", NULL},
    {"checkpoint", "FILE", NULL},
    {"log", "FILE", "Also write the rows here, for giloop-plot; a run that resumes adds to it"},
    TRAINING_FLAGS,
    {0}};
static const cli_program PROGRAM = {
    "giloop-train",
    "-o MODEL [flags] MAP [its flags] [MAP [its flags]]...",
    "Trains a model, and prints a row for each epoch. Flags about the data hold for all maps if they\n"
    "stand before the first, and otherwise for the map that they follow.",
    FLAGS,
    1,
    CLI_ANY_NUMBER};

/* Where the rows of the epochs go: standard output, and the log if there is one. */
typedef struct {
    cli *app;
    bool resumes;
    FILE *files[2];
} report;

/* What was read for one map. A later map that names the same files borrows it. */
typedef struct {
    giloop_labels *labels;
    giloop_features *features;
} annotation;

/* Not before the first row, so that a training that is refused leaves an old log alone. */
static void start_report(report *to)
{
    const char *log = cli_value(to->app, "log");
    to->files[0] = stdout;
    to->files[1] = log ? fopen(log, to->resumes ? "a" : "w") : NULL;
    if (log && !to->files[1]) cli_fail(to->app, "cannot write %s: %s", log, strerror(errno));
    for (int i = 0; i < 2 && to->files[i]; i++) fputs("#stage\tepoch\tloss\tvalidation\tlearning_rate\n", to->files[i]);
}

static int32_t print_epoch(void *user, const char *stage, uint32_t epoch, double loss, double score, double rate)
{
    report *to = user;
    cli_clear_bar(to->app);
    if (!to->files[0]) start_report(to);
    for (int i = 0; i < 2 && to->files[i]; i++) {
        fprintf(to->files[i], "%s\t%u\t%.5g\t%.4f\t%.3g\n", stage, (unsigned)epoch, loss, score, rate);
        if (fflush(to->files[i]) != 0 && to->files[i] != stdout)
            cli_fail(to->app, "cannot write %s: %s", cli_value(to->app, "log"), strerror(errno));
    }
    return 0;
}

static bool is_same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool shares_labels(const cli *app, int map, int other)
{
    return is_same_text(value_for_map(app, map, "labels"), value_for_map(app, other, "labels"));
}

static bool shares_sequence(const cli *app, int map, int other)
{
    return is_same_text(value_for_map(app, map, "motifs"), value_for_map(app, other, "motifs")) &&
           is_same_text(value_for_map(app, map, "genome"), value_for_map(app, other, "genome"));
}

static int first_that(bool (*shares)(const cli *, int, int), const cli *app, int map)
{
    int first = 0;
    while (!shares(app, map, first)) first++;
    return first;
}

/* A scan covers the --chrom of every map that shares it. */
static giloop_features *read_sequence(cli *app, int map, const giloop_model *model)
{
    char *chroms = NULL;
    size_t size;
    FILE *list = open_memstream(&chroms, &size);
    if (!list) cli_fail(app, "out of memory");
    bool needs_all = false;
    for (int other = map; cli_operand(app, other); other++) {
        const char *chrom = value_for_map(app, other, "chrom");
        if (!shares_sequence(app, map, other)) continue;
        needs_all |= !chrom;
        if (chrom) fprintf(list, "%s%s", other == map ? "" : ",", chrom);
    }
    if (fclose(list) != 0) cli_fail(app, "out of memory");
    cli_set_option(app, "chrom", needs_all ? NULL : chroms);
    free(chroms);
    giloop_features *features =
        open_sequence(app, value_for_map(app, map, "motifs"), value_for_map(app, map, "genome"), model);
    cli_set_option(app, "chrom", value_for_map(app, map, "chrom"));
    return features;
}

/* The first map's features and resolution shape a new model. */
static void add_map(cli *app, int map, annotation *read, giloop_model **model, giloop_patches **patches)
{
    const char *label_path = value_for_map(app, map, "labels");
    giloop_matrix *matrix = open_labelled_map(app, map, NULL);
    giloop_labels **labels = &read[first_that(shares_labels, app, map)].labels;
    giloop_features **features = &read[first_that(shares_sequence, app, map)].features;
    if (!*labels && label_path) cli_check(app, giloop_labels_read(app->ctx, label_path, app->opts, labels));
    if (!*features) *features = read_sequence(app, map, *model);
    if (!*model) cli_check(app, giloop_loop_model_new(app->ctx, *features, app->opts, model));
    if (!*patches) cli_check(app, giloop_patches_new(app->ctx, *model, patches));
    check_for_map(app, map, giloop_patches_add(app->ctx, *patches, matrix, *features, *labels, app->opts));
    giloop_matrix_free(matrix);
}

static void require_own_preset(cli *app, const giloop_model *model)
{
    const char *own = giloop_model_property(model, "preset"), *asked = cli_value(app, "preset");
    if (own && asked && strcmp(asked, own) != 0)
        cli_fail(app, "--from names a %s model, which --preset cannot change", own);
}

static void train_loops(cli *app, report *to, bool from_bundled, giloop_model **model)
{
    giloop_patches *patches = NULL;
    annotation *read = calloc((size_t)app->count, sizeof *read);
    if (!read) cli_fail(app, "out of memory");
    if (from_bundled) cli_check(app, giloop_loop_model_bundled(app->ctx, model));
    require_own_preset(app, *model);
    for (int map = 0; cli_operand(app, map); map++) add_map(app, map, read, model, &patches);
    for (int map = 0; map < app->count; map++) {
        giloop_features_free(read[map].features);
        giloop_labels_free(read[map].labels);
    }
    free(read);
    cli_check(app, giloop_loop_model_train(app->ctx, *model, patches, app->opts, print_epoch, to));
    giloop_patches_free(patches);
}

static void train_domains(cli *app, report *to, bool from_bundled, giloop_model **model)
{
    if (cli_value(app, "motifs") || cli_value(app, "genome")) cli_fail(app, "domain models read no sequence");
    if (from_bundled) cli_check(app, giloop_domain_model_bundled(app->ctx, model));
    require_own_preset(app, *model);
    if (!*model) cli_check(app, giloop_domain_model_new(app->ctx, app->opts, model));
    giloop_crops *crops = gather_crops(app, 0, INT_MAX);
    if (cli_value(app, "calibrate")) {
        cli_check(app, giloop_domain_model_calibrate(app->ctx, *model, crops, app->opts));
    } else {
        cli_check(app, giloop_domain_model_train(app->ctx, *model, crops, app->opts, print_epoch, to));
    }
    giloop_crops_free(crops);
}

int main(int argc, char **argv)
{
    cli app;
    cli_start(&app, &PROGRAM, argc, argv);
    const char *output = cli_output(&app, cli_required(&app, "output")), *from = cli_value(&app, "from");
    const bool from_bundled = from && strcmp(from, "bundled") == 0;
    const char *checkpoint = cli_output(&app, cli_value(&app, "checkpoint"));
    const char *log = cli_output(&app, cli_value(&app, "log")), *ending = log ? strrchr(log, '.') : NULL;
    if (ending && strcmp(ending, ".gz") == 0) cli_fail(&app, "--log is plain text, and cannot end in .gz");
    report to = {.app = &app, .resumes = checkpoint && access(checkpoint, F_OK) == 0};
    giloop_model *model = NULL;
    if (from && !from_bundled) cli_check(&app, giloop_model_load(app.ctx, from, &model));
    const char *task = cli_value(&app, "task") ? cli_value(&app, "task") : giloop_model_property(model, "task");
    if (cli_value(&app, "calibrate") && (!model || !task || strcmp(task, "domains") != 0))
        cli_fail(&app, "--calibrate needs --from with a domain model");
    if (!task || strcmp(task, "loops") == 0)
        train_loops(&app, &to, from_bundled, &model);
    else if (strcmp(task, "domains") == 0)
        train_domains(&app, &to, from_bundled, &model);
    else
        cli_fail(&app, "--task takes loops or domains, not \"%s\"", task);
    if (to.files[1]) fclose(to.files[1]);
    cli_check(&app, giloop_model_save(app.ctx, model, output));
    giloop_model_free(model);
    return cli_finish(&app);
}
