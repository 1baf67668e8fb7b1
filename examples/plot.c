/* giloop-plot: draws a region, a pile-up, curves or activation maps. */
#include "sequence.h"

#include <giloop/plot.h>

#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { NAME_SIZE = 512 };

static const cli_flag FLAGS[] = {
    {"output", "FILE", "The picture: .png, .svg or .pdf"},
    {"kind", "NAME", "region (default), apa, aggregate-domains, activation, pr, roc, recovery or training"},
    {"region", "CHR:START-END", NULL},
    {"chrom", "NAME", NULL},
    {"loops", "FILE", "Any caller's BEDPE, or the word none; may be repeated. Unset, loops are called"},
    {"domains", "FILE", "Any caller's BED, or the word none; may be repeated. Unset, domains are called"},
    {"probability", NULL, "Show the probability of a loop below the diagonal"},
    {"labels", "FILE", "BEDPE of the known loops, for pr, roc and recovery"},
    {"name", "TEXT", "The legend's name for the file that it follows"},
    {"model", "FILE", "A loop model in place of the bundled one; for activation, an se-fcn or se-resnet"},
    SEQUENCE_FLAGS,
    {"title", "TEXT", NULL},
    {"show", "KIND", NULL},
    {"colour-min", "VALUE", NULL},
    {"colour-max", "VALUE", NULL},
    {"picture-width", "POINTS", NULL},
    {"picture-format", "NAME", NULL},
    {"dpi", "N", NULL},
    {"font", "FILE", NULL},
    {"resolution", "BP", NULL},
    {"blacklist", "FILE", NULL},
    {"threshold", "P", NULL},
    {"min-distance", "BP", NULL},
    {"max-distance", "BP", NULL},
    {"max-level", "N", NULL},
    {"pileup-bins", "N", NULL},
    {"tolerance", "BP", NULL},
    {"score-column", "N", NULL},
    {"lower-is-better", "0|1", NULL},
    CLI_MAP_FLAGS,
    CLI_ENGINE_FLAGS,
    {0}};
static const cli_program PROGRAM = {
    "giloop-plot",
    "MAP --region CHR:START-END -o PICTURE.png [flags]",
    "Draws a region of a map with its loops and domains. The kinds apa, aggregate-domains and activation\n"
    "also take a map; pr, roc and recovery take callers' BEDPE files, and training takes giloop-train's logs.",
    FLAGS,
    1,
    INT_MAX - 1};

/* What the kinds that take a map share. */
typedef struct {
    giloop_matrix *matrix;
    giloop_model *model;
    giloop_features *features;
} inputs;

/* The --name that follows argument `index`, or else its file's name. */
static const char *name_of(const cli *app, int index)
{
    if (index + 1 < app->count && strcmp(app->arguments[index + 1].name, "name") == 0)
        return app->arguments[index + 1].value;
    const char *path = app->arguments[index].value, *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool gives_file(const cli *app, int index, const char *flag)
{
    return strcmp(app->arguments[index].name, flag) == 0 && strcmp(app->arguments[index].value, "none") != 0;
}

/* From the file if there is one, and else called. */
static giloop_status get_loops(cli *app, const inputs *in, const char *path, giloop_labels **labels)
{
    if (path) return giloop_labels_read(app->ctx, path, app->opts, labels);
    giloop_loops *loops;
    giloop_status status = giloop_loops_call(app->ctx, in->model, in->matrix, in->features, app->opts, &loops);
    if (status == GILOOP_OK) status = giloop_loops_as_labels(app->ctx, loops, labels);
    giloop_loops_free(loops);
    return status;
}

static giloop_status get_domains(cli *app, const inputs *in, const char *path, giloop_domains **domains)
{
    return path ? giloop_domains_read(app->ctx, path, domains)
                : giloop_domains_call(app->ctx, NULL, in->matrix, app->opts, domains);
}

/* A map that a bundled model cannot read is still worth drawing. */
static bool was_called(cli *app, const char *what, giloop_status status)
{
    if (status != GILOOP_ERR_MISMATCH) cli_check(app, status);
    cli_clear_bar(app);
    if (status != GILOOP_OK) fprintf(stderr, "warning: no %s are drawn: %s\n", what, giloop_context_message(app->ctx));
    return status == GILOOP_OK;
}

static void add_calls(cli *app, const inputs *in, giloop_picture *picture)
{
    giloop_prediction *prediction = NULL;
    giloop_labels *labels = NULL;
    giloop_domains *domains = NULL;
    if (cli_value(app, "probability")) {
        cli_check(app, giloop_predict(app->ctx, in->model, in->matrix, in->features, app->opts, &prediction));
        cli_check(app, giloop_picture_add_probabilities(app->ctx, picture, prediction, app->opts));
    }
    if (!cli_value(app, "loops") && was_called(app, "loops", get_loops(app, in, NULL, &labels)))
        cli_check(app, giloop_picture_add_loops(app->ctx, picture, labels, NULL));
    if (!cli_value(app, "domains") && was_called(app, "domains", get_domains(app, in, NULL, &domains)))
        cli_check(app, giloop_picture_add_domains(app->ctx, picture, domains, NULL));
    giloop_domains_free(domains);
    giloop_labels_free(labels);
    giloop_prediction_free(prediction);
}

static void draw_region(cli *app, const inputs *in, giloop_picture **picture)
{
    cli_check(app, giloop_picture_region(app->ctx, in->matrix, app->opts, picture));
    if (in->features) cli_check(app, giloop_picture_add_motifs(app->ctx, *picture, in->features));
    for (int i = 0; i < app->count; i++) {
        giloop_labels *labels = NULL;
        giloop_domains *domains = NULL;
        if (gives_file(app, i, "loops")) cli_check(app, get_loops(app, in, app->arguments[i].value, &labels));
        if (gives_file(app, i, "domains")) cli_check(app, get_domains(app, in, app->arguments[i].value, &domains));
        if (labels) cli_check(app, giloop_picture_add_loops(app->ctx, *picture, labels, name_of(app, i)));
        if (domains) cli_check(app, giloop_picture_add_domains(app->ctx, *picture, domains, name_of(app, i)));
        giloop_domains_free(domains);
        giloop_labels_free(labels);
    }
    add_calls(app, in, *picture);
}

static void draw_pileup(cli *app, const inputs *in, bool of_loops, giloop_picture **picture)
{
    giloop_labels *labels = NULL;
    giloop_domains *domains = NULL;
    giloop_pileup *pileup;
    cli_check(app, of_loops ? get_loops(app, in, cli_value(app, "loops"), &labels)
                            : get_domains(app, in, cli_value(app, "domains"), &domains));
    cli_check(app, of_loops ? giloop_pileup_loops(app->ctx, in->matrix, labels, app->opts, &pileup)
                            : giloop_pileup_domains(app->ctx, in->matrix, domains, app->opts, &pileup));
    cli_check(app, giloop_picture_pileup(app->ctx, pileup, app->opts, picture));
    giloop_pileup_free(pileup);
    giloop_domains_free(domains);
    giloop_labels_free(labels);
}

static void draw_from_map(cli *app, const char *kind, giloop_picture **picture)
{
    const bool is_activation = strcmp(kind, "activation") == 0;
    const char *model = is_activation ? cli_required(app, "model") : cli_value(app, "model");
    inputs in = {0};
    if (cli_operand(app, 1))
        cli_fail(app, "unexpected argument %s; --kind %s takes one map", cli_operand(app, 1), kind);
    if (model) cli_check(app, giloop_model_load(app->ctx, model, &in.model));
    cli_check(app, giloop_matrix_open(app->ctx, cli_operand(app, 0), app->opts, &in.matrix));
    in.features = open_sequence(app, cli_value(app, "motifs"), cli_value(app, "genome"), in.model);
    if (is_activation)
        cli_check(app, giloop_picture_activation(app->ctx, in.model, in.matrix, app->opts, picture));
    else if (strcmp(kind, "region") == 0)
        draw_region(app, &in, picture);
    else
        draw_pileup(app, &in, strcmp(kind, "apa") == 0, picture);
    giloop_features_free(in.features);
    giloop_matrix_free(in.matrix);
    giloop_model_free(in.model);
}

static void add_curve(cli *app, int32_t kind, int index, const giloop_labels *known, giloop_picture *picture)
{
    giloop_labels *calls;
    giloop_table *curve;
    giloop_figures *figures;
    cli_check(app, giloop_labels_read(app->ctx, app->arguments[index].value, app->opts, &calls));
    if ((kind == GILOOP_CURVES_RECOVERY ? giloop_loops_match : giloop_loops_curve)(app->ctx, calls, known, app->opts,
                                                                                   &curve, &figures) != GILOOP_OK)
        cli_fail(app, "%s: %s", app->arguments[index].value, giloop_context_message(app->ctx));
    char name[NAME_SIZE];
    if (kind == GILOOP_CURVES_RECOVERY)
        snprintf(name, sizeof name, "%s (%.0f of %.0f)", name_of(app, index), giloop_figures_value(figures, "matched"),
                 giloop_figures_value(figures, "reference"));
    else
        snprintf(name, sizeof name, "%s (AUC %.3f)", name_of(app, index),
                 giloop_figures_value(figures, kind == GILOOP_CURVES_PR ? "pr_auc" : "roc_auc"));
    cli_check(app, giloop_picture_add_curve(app->ctx, picture, curve, name));
    giloop_figures_free(figures);
    giloop_table_free(curve);
    giloop_labels_free(calls);
}

static void draw_curves(cli *app, int32_t kind, giloop_picture **picture)
{
    giloop_labels *known = NULL;
    const bool are_named = cli_operand(app, 1) || cli_value(app, "name");
    cli_check(app, giloop_picture_curves(app->ctx, kind, app->opts, picture));
    if (kind != GILOOP_CURVES_TRAINING)
        cli_check(app, giloop_labels_read(app->ctx, cli_required(app, "labels"), NULL, &known));
    for (int i = 0; i < app->count; i++) {
        if (*app->arguments[i].name) continue;
        if (known)
            add_curve(app, kind, i, known, *picture);
        else
            cli_check(app, giloop_picture_add_training(app->ctx, *picture, app->arguments[i].value,
                                                       are_named ? name_of(app, i) : NULL));
    }
    giloop_labels_free(known);
}

int main(int argc, char **argv)
{
    /* The first four stand at their GILOOP_CURVES numbers. */
    static const char *const KINDS[] = {
        "pr", "roc", "recovery", "training", "region", "apa", "aggregate-domains", "activation", NULL};
    cli app;
    cli_start(&app, &PROGRAM, argc, argv);
    const char *output = cli_output(&app, cli_required(&app, "output"));
    const char *kind = cli_value(&app, "kind") ? cli_value(&app, "kind") : "region";
    int32_t number = 0;
    while (KINDS[number] && strcmp(KINDS[number], kind) != 0) number++;
    if (!KINDS[number]) cli_fail(&app, "there is no --kind \"%s\"; see --help", kind);
    giloop_picture *picture;
    if (number <= GILOOP_CURVES_TRAINING)
        draw_curves(&app, number, &picture);
    else
        draw_from_map(&app, kind, &picture);
    cli_check(&app, giloop_picture_write(app.ctx, picture, app.opts, output));
    giloop_picture_free(picture);
    return cli_finish(&app);
}
