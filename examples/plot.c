/* giloop-plot: draws a region, a pile-up, curves or activation maps. */
#include "loop_flags.h"
#include "names.h"
#include "sequence.h"

#include <giloop/comparison.h>
#include <giloop/plot.h>

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { NAME_SIZE = 600 };

static const cli_flag FLAGS[] = {
    {"output", "FILE", "The picture: .png, .svg or .pdf"},
    {"kind", "NAME", "region (default), apa, aggregate-domains, activation, pr, roc, recovery or training"},
    {"region", "CHR:START-END", NULL},
    {"chrom", "NAME", NULL},
    {"loops", "FILE...", "Any caller's BEDPE, giloop-compare's, or none; may be repeated. Unset, one map's are called"},
    {"domains", "FILE...", "Any caller's BED, giloop-compare's, or none; likewise"},
    {"genes", "FILE...", "GTF or BED12, for a track of genes"},
    {"signal", "FILE...", "bigWig or bedGraph, for a track; may be repeated"},
    {"signal-max", "VALUE",
     "Top of the --signal before it or, if it comes first, of all; unset, each one's greatest value"},
    {"peaks", "FILE...", "BED or narrowPeak, for a track; may be repeated"},
    {"view", "NAME", NULL},
    {"layout", "NAME", NULL},
    {"arcs", NULL, NULL},
    {"probability", NULL, "Show the probability of a loop below the diagonal"},
    {"labels", "FILE", "BEDPE of the known loops, for pr, roc and recovery"},
    NAME_FLAG,
    {"model", "FILE", "A model in place of the bundled one: of loops, or for activation an se-fcn or se-resnet"},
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
    {"domain-resolution", "BP", NULL},
    {"blacklist", "FILE", NULL},
    LOOP_FLAGS,
    {"min-distance", "BP", NULL},
    {"max-distance", "BP", "Greatest length of a called loop, and the height at which a triangle is cut off"},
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
    "MAP [MAP] --region CHR:START-END -o PICTURE.png [flags]",
    "Draws a region of one map, or of two on one scale, with loops, domains, and tracks in the order given.\n"
    "The kinds apa, aggregate-domains and activation take one map;\n"
    "pr, roc and recovery take callers' BEDPE files, and training takes giloop-train's logs.",
    FLAGS,
    1,
    CLI_ANY_NUMBER};

/* What the kinds that take a map share. */
typedef struct {
    giloop_matrix *matrix;
    giloop_model *model;
    giloop_features *features;
} inputs;

typedef struct {
    uint32_t chrom;
    int64_t start, end;
} stretch;

static bool gives_file(const cli *app, int index, const char *flag)
{
    return strcmp(app->arguments[index].name, flag) == 0 && strcmp(app->arguments[index].value, "none") != 0;
}

/* A map that a bundled model cannot read is still worth drawing. */
static bool can_be_drawn(cli *app, const char *what, giloop_status status)
{
    if (status != GILOOP_ERR_MISMATCH) cli_check(app, status);
    cli_clear_bar(app);
    if (status != GILOOP_OK) fprintf(stderr, "warning: no %s are drawn: %s\n", what, giloop_context_message(app->ctx));
    return status == GILOOP_OK;
}

/* Frees the loops. */
static giloop_labels *as_labels(cli *app, giloop_loops *loops)
{
    giloop_labels *labels;
    cli_check(app, giloop_loops_as_labels(app->ctx, loops, &labels));
    giloop_loops_free(loops);
    return labels;
}

/* The contacts, the loops and the probabilities share one preparation of the chromosome. */
static void draw_window(cli *app, const giloop_browser *browser, stretch shown, giloop_picture **picture)
{
    giloop_preparation *preparation;
    cli_check(app, giloop_preparation_new(app->ctx, browser, shown.chrom, &preparation));
    cli_check(app, giloop_picture_window(app->ctx, preparation, shown.start, shown.end, app->opts, picture));
    if (cli_value(app, "probability"))
        cli_check(app, giloop_picture_add_probabilities(app->ctx, *picture, preparation));
    if (!cli_value(app, "loops")) {
        giloop_window *window;
        giloop_loops *loops;
        cli_check(app,
                  giloop_window_score(app->ctx, preparation, shown.start, shown.end, shown.start, shown.end, &window));
        cli_check(app, giloop_window_loops(app->ctx, window, NULL, &loops));
        giloop_labels *labels = as_labels(app, loops);
        cli_check(app, giloop_picture_add_loops(app->ctx, *picture, labels, NULL));
        giloop_labels_free(labels);
        giloop_window_free(window);
    }
    giloop_preparation_free(preparation);
}

/* False if the file is another kind of list. A pipe could not be read again, so it is never taken for a comparison. */
static bool add_changes(cli *app, int index, giloop_picture *picture)
{
    const char *path = app->arguments[index].value;
    struct stat file;
    giloop_table *changes = NULL;
    const giloop_status status = stat(path, &file) == 0 && S_ISREG(file.st_mode)
                                     ? giloop_compare_read(app->ctx, path, &changes)
                                     : GILOOP_ERR_FORMAT;
    if (status == GILOOP_ERR_FORMAT) return false;
    cli_check(app, status);
    const file_name name = name_of(app, index);
    cli_check(app, giloop_picture_add_changes(app->ctx, picture, changes,
                                              is_flag(app, index + 1, "name") ? name.text : NULL));
    giloop_table_free(changes);
    return true;
}

/* The one that follows the --signal at `index` before any other, or else one that comes before them all. */
static const char *signal_max(const cli *app, int index)
{
    for (int i = index + 1; i < app->count && !is_flag(app, i, "signal"); i++)
        if (is_flag(app, i, "signal-max")) return app->arguments[i].value;
    for (int i = 0; !is_flag(app, i, "signal"); i++)
        if (is_flag(app, i, "signal-max")) return app->arguments[i].value;
    return NULL;
}

static void add_file(cli *app, int index, giloop_picture *picture)
{
    const char *path = app->arguments[index].value;
    const file_name name = name_of(app, index);
    giloop_labels *loops = NULL;
    giloop_domains *intervals = NULL;
    giloop_signal *signal = NULL;
    giloop_genes *genes = NULL;
    if ((gives_file(app, index, "loops") || gives_file(app, index, "domains")) && add_changes(app, index, picture))
        return;
    if (gives_file(app, index, "loops")) {
        cli_check(app, giloop_labels_read(app->ctx, path, app->opts, &loops));
        cli_check(app, giloop_picture_add_loops(app->ctx, picture, loops, name.text));
    } else if (gives_file(app, index, "domains") || is_flag(app, index, "peaks")) {
        cli_check(app, giloop_domains_read(app->ctx, path, &intervals));
        cli_check(app, (is_flag(app, index, "peaks") ? giloop_picture_add_peaks : giloop_picture_add_domains)(
                           app->ctx, picture, intervals, name.text));
    } else if (is_flag(app, index, "signal")) {
        cli_set_option(app, "signal-max", signal_max(app, index));
        cli_check(app, giloop_signal_open(app->ctx, path, &signal));
        cli_check(app, giloop_picture_add_signal(app->ctx, picture, signal, name.text, app->opts));
    } else if (is_flag(app, index, "genes")) {
        cli_check(app, giloop_genes_read(app->ctx, path, &genes));
        cli_check(app, giloop_picture_add_genes(app->ctx, picture, genes));
    }
    giloop_genes_free(genes);
    giloop_signal_free(signal);
    giloop_domains_free(intervals);
    giloop_labels_free(loops);
}

static void add_files(cli *app, const giloop_features *features, giloop_picture *picture)
{
    if (features) cli_check(app, giloop_picture_add_motifs(app->ctx, picture, features));
    for (int i = 0; i < app->count; i++) add_file(app, i, picture);
}

/* Nothing is called: either map's calls would favour it. */
static void draw_pair(cli *app, giloop_picture **picture)
{
    static named_maps pair;
    if (cli_operand(app, 2))
        cli_fail(app, "unexpected argument %s; a region takes one map or two", cli_operand(app, 2));
    cli_forbid(app, "two maps", "probability model");
    open_named_maps(app, 0, &pair);
    giloop_features *features = open_sequence(app, cli_value(app, "motifs"), cli_value(app, "genome"), NULL);
    cli_check(app, giloop_picture_pair(app->ctx, pair.maps[0], pair.maps[1], pair.names[0], pair.names[1], app->opts,
                                       picture));
    add_files(app, features, *picture);
    giloop_features_free(features);
    close_named_maps(&pair);
}

static void draw_region(cli *app, const inputs *in, giloop_picture **picture)
{
    stretch shown;
    giloop_browser *browser = NULL;
    cli_forbid(app, "one map", "layout");
    cli_check(app, giloop_picture_stretch(app->ctx, in->matrix, app->opts, &shown.chrom, &shown.start, &shown.end));
    if (!cli_value(app, "loops") || cli_value(app, "probability")) {
        cli_set_option(app, "with-domains", "0");
        const giloop_status status =
            giloop_browser_new(app->ctx, in->model, NULL, in->matrix, in->features, app->opts, &browser);
        if (in->model || cli_value(app, "probability")) cli_check(app, status);
        if (can_be_drawn(app, "loops", status)) draw_window(app, browser, shown, picture);
    }
    if (!browser) cli_check(app, giloop_picture_region(app->ctx, in->matrix, app->opts, picture));
    giloop_browser_free(browser);
    add_files(app, in->features, *picture);
    if (!cli_value(app, "domains"))
        can_be_drawn(app, "domains", giloop_picture_call_domains(app->ctx, *picture, in->matrix, app->opts));
}

/* The one list of a pile-up, or NULL. */
static const char *piled_file(cli *app, const char *flag)
{
    const char *path = cli_value(app, flag);
    for (int i = 0; i < app->count; i++)
        if (strcmp(app->arguments[i].name, flag) == 0 && app->arguments[i].value != path)
            cli_fail(app, "a pile-up takes one --%s", flag);
    return path;
}

static giloop_pileup *pile_loops(cli *app, const inputs *in)
{
    giloop_labels *labels;
    giloop_loops *loops = NULL;
    giloop_pileup *pileup;
    const char *path = piled_file(app, "loops");
    cli_check(app, path ? giloop_labels_read(app->ctx, path, app->opts, &labels)
                        : giloop_loops_call(app->ctx, in->model, in->matrix, in->features, app->opts, &loops));
    if (!path) labels = as_labels(app, loops);
    cli_check(app, giloop_pileup_loops(app->ctx, in->matrix, labels, app->opts, &pileup));
    giloop_labels_free(labels);
    return pileup;
}

static giloop_pileup *pile_domains(cli *app, const inputs *in)
{
    giloop_domains *domains;
    giloop_pileup *pileup;
    const char *path = piled_file(app, "domains");
    cli_check(app, path ? giloop_domains_read(app->ctx, path, &domains)
                        : giloop_domains_call(app->ctx, NULL, in->matrix, app->opts, &domains));
    cli_check(app, giloop_pileup_domains(app->ctx, in->matrix, domains, app->opts, &pileup));
    giloop_domains_free(domains);
    return pileup;
}

static void draw_pileup(cli *app, giloop_pileup *pileup, giloop_picture **picture)
{
    cli_check(app, giloop_picture_pileup(app->ctx, pileup, app->opts, picture));
    giloop_pileup_free(pileup);
}

static void draw_from_map(cli *app, const char *kind, giloop_picture **picture)
{
    const bool is_activation = strcmp(kind, "activation") == 0;
    for (int i = 0; i < app->count; i++)
        if (is_flag(app, i, "") && is_flag(app, i + 1, "name"))
            cli_fail(app, "--name must follow a list, a track, or one of two maps");
    inputs in = {.model = cli_model(app)};
    if (cli_operand(app, 1))
        cli_fail(app, "unexpected argument %s; --kind %s takes one map", cli_operand(app, 1), kind);
    cli_check(app, giloop_matrix_open(app->ctx, cli_operand(app, 0), app->opts, &in.matrix));
    in.features = open_sequence(app, cli_value(app, "motifs"), cli_value(app, "genome"), in.model);
    if (is_activation)
        cli_check(app, giloop_picture_activation(app->ctx, in.model, in.matrix, app->opts, picture));
    else if (strcmp(kind, "region") == 0)
        draw_region(app, &in, picture);
    else
        draw_pileup(app, (strcmp(kind, "apa") == 0 ? pile_loops : pile_domains)(app, &in), picture);
    giloop_features_free(in.features);
    giloop_matrix_free(in.matrix);
    giloop_model_free(in.model);
}

static void add_curve(cli *app, int32_t kind, int index, const giloop_labels *known, giloop_picture *picture)
{
    giloop_labels *calls;
    giloop_table *curve;
    giloop_figures *metrics;
    cli_check(app, giloop_labels_read(app->ctx, app->arguments[index].value, app->opts, &calls));
    if ((kind == GILOOP_CURVES_RECOVERY ? giloop_loops_match : giloop_loops_curve)(app->ctx, calls, known, app->opts,
                                                                                   &curve, &metrics) != GILOOP_OK)
        cli_fail(app, "%s: %s", app->arguments[index].value, giloop_context_message(app->ctx));
    char name[NAME_SIZE];
    if (kind == GILOOP_CURVES_RECOVERY)
        snprintf(name, sizeof name, "%s (%.0f of %.0f)", name_of(app, index).text,
                 giloop_figures_value(metrics, "matched"), giloop_figures_value(metrics, "reference"));
    else
        snprintf(name, sizeof name, "%s (AUC %.3f)", name_of(app, index).text,
                 giloop_figures_value(metrics, kind == GILOOP_CURVES_PR ? "pr_auc" : "roc_auc"));
    cli_check(app, giloop_picture_add_curve(app->ctx, picture, curve, name));
    giloop_figures_free(metrics);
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
                                                       are_named ? name_of(app, i).text : NULL));
    }
    giloop_labels_free(known);
}

#define REGION_FLAGS " genes signal signal-max peaks view layout arcs probability"
#define MAP_INPUTS "loops domains model motifs genome" REGION_FLAGS

int main(int argc, char **argv)
{
    /* The first four stand at their GILOOP_CURVES numbers. */
    static const struct {
        const char *name, *unread;
    } KINDS[] = {{"pr", MAP_INPUTS},
                 {"roc", MAP_INPUTS},
                 {"recovery", MAP_INPUTS},
                 {"training", MAP_INPUTS " labels"},
                 {"region", "labels"},
                 {"apa", "labels domains" REGION_FLAGS},
                 {"aggregate-domains", "labels loops model motifs genome" REGION_FLAGS},
                 {"activation", "labels loops domains motifs genome" REGION_FLAGS},
                 {0}};
    cli app;
    cli_start(&app, &PROGRAM, argc, argv);
    const char *output = cli_output(&app, cli_required(&app, "output"));
    const char *kind = cli_value(&app, "kind") ? cli_value(&app, "kind") : "region";
    int32_t number = 0;
    while (KINDS[number].name && strcmp(KINDS[number].name, kind) != 0) number++;
    if (!KINDS[number].name) cli_fail(&app, "there is no --kind \"%s\"; see --help", kind);
    cli_forbid(&app, "this --kind", KINDS[number].unread);
    check_names(&app, (const char *[]){"loops", "domains", "signal", "peaks", NULL});
    cli_pass_options(&app, "max-distance");
    giloop_picture *picture;
    if (number <= GILOOP_CURVES_TRAINING)
        draw_curves(&app, number, &picture);
    else if (strcmp(kind, "region") == 0 && cli_operand(&app, 1))
        draw_pair(&app, &picture);
    else
        draw_from_map(&app, kind, &picture);
    cli_check(&app, giloop_picture_write(app.ctx, picture, app.opts, output));
    giloop_picture_free(picture);
    return cli_finish(&app);
}
