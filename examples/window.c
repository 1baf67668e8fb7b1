/* giloop-window: one window of a map, as a genome browser would ask for it. */
#include "loop_flags.h"
#include "sequence.h"

#include <giloop/windows.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { NO_TILE = -1, PROBABILITIES = 3 };

static const cli_flag FLAGS[] = {
    {"output", "FILE", "BEDPE of the window's loops"},
    {"domains", "FILE", "BED of the domains that overlap it"},
    {"tile", "KIND", "Print its probabilities, counts, balanced or over_expected values"},
    {"preparation", "FILE", "The chromosome's preparation: loaded if it exists, else saved"},
    {"model", "FILE", "A trained loop model, in place of the bundled one"},
    SEQUENCE_FLAGS,
    {"resolution", "BP", NULL},
    {"domain-resolution", "BP", NULL},
    {"with-domains", "0|1", NULL},
    {"blacklist", "FILE", NULL},
    LOOP_FLAGS,
    {"max-distance", "BP", NULL},
    CLI_MAP_FLAGS,
    CLI_ENGINE_FLAGS,
    {0}};
static const cli_program PROGRAM = {
    "giloop-window",
    "MAP CHROM START END [flags]",
    "Gives the loops, domains and values of one window, reading only what lies under it.",
    FLAGS,
    4,
    4};

static int64_t position(cli *app, int operand)
{
    char *rest;
    const char *text = cli_operand(app, operand);
    const int64_t value = strtoll(text, &rest, 10);
    if (rest == text || *rest) cli_fail(app, "START and END are whole numbers of bp, not \"%s\"", text);
    return value;
}

static giloop_preparation *prepare(cli *app, const giloop_browser *browser, uint32_t chrom)
{
    const char *path = cli_value(app, "preparation");
    giloop_preparation *preparation;
    if (path && access(path, F_OK) == 0) {
        cli_check(app, giloop_preparation_load(app->ctx, browser, path, &preparation));
        if (giloop_preparation_chrom(preparation) != chrom) cli_fail(app, "%s is of another chromosome", path);
        return preparation;
    }
    cli_output(app, path);
    cli_check(app, giloop_preparation_new(app->ctx, browser, chrom, &preparation));
    if (path) cli_check(app, giloop_preparation_save(app->ctx, preparation, path));
    return preparation;
}

static int32_t tile_kind(cli *app, const char *name)
{
    /* The first three stand at their GILOOP_BAND numbers. */
    static const char *const KINDS[] = {"counts", "balanced", "over_expected", "probabilities"};
    int32_t kind = 0;
    while (kind <= PROBABILITIES && strcmp(KINDS[kind], name) != 0) kind++;
    if (kind > PROBABILITIES) cli_fail(app, "--tile takes probabilities, counts, balanced or over_expected");
    return kind;
}

static void print_tile(cli *app, const giloop_window *window, int32_t kind)
{
    const size_t rows = giloop_window_rows(window), columns = giloop_window_columns(window);
    float *values = calloc(rows * columns, sizeof *values);
    if (!values) cli_fail(app, "a tile of %zu by %zu bins is too large", rows, columns);
    cli_check(app, kind == PROBABILITIES ? giloop_window_probabilities(app->ctx, window, values)
                                         : giloop_window_contacts(app->ctx, window, kind, values));
    cli_clear_bar(app);
    for (size_t i = 0; i < rows * columns; i++) printf("%.6g%c", values[i], (i + 1) % columns ? '\t' : '\n');
    free(values);
}

int main(int argc, char **argv)
{
    cli app;
    cli_start(&app, &PROGRAM, argc, argv);
    const char *output = cli_output(&app, cli_value(&app, "output"));
    const char *domain_output = cli_output(&app, cli_value(&app, "domains"));
    const int32_t tile = cli_value(&app, "tile") ? tile_kind(&app, cli_value(&app, "tile")) : NO_TILE;
    const int64_t start = position(&app, 2), end = position(&app, 3);
    giloop_model *model = cli_model(&app);
    giloop_matrix *matrix;
    giloop_browser *browser;
    giloop_window *window;
    giloop_loops *loops;
    giloop_domains *domains = NULL;
    uint32_t chrom;

    cli_check(&app, giloop_options_set_string(app.ctx, app.opts, "chrom", cli_operand(&app, 1)));
    cli_check(&app, giloop_matrix_open(app.ctx, cli_operand(&app, 0), app.opts, &matrix));
    cli_check(&app, giloop_matrix_find_chrom(app.ctx, matrix, cli_operand(&app, 1), &chrom));
    giloop_features *features = open_sequence(&app, cli_value(&app, "motifs"), cli_value(&app, "genome"), model);
    cli_check(&app, giloop_browser_new(app.ctx, model, NULL, matrix, features, app.opts, &browser));
    giloop_preparation *preparation = prepare(&app, browser, chrom);

    cli_check(&app, giloop_window_score(app.ctx, preparation, start, end, start, end, &window));
    cli_check(&app, giloop_window_loops(app.ctx, window, NULL, &loops));
    if (domain_output) cli_check(&app, giloop_preparation_domains(app.ctx, preparation, start, end, &domains));
    if (tile != NO_TILE) print_tile(&app, window, tile);
    if (output) cli_check(&app, giloop_loops_write(app.ctx, loops, output));
    if (domains) cli_check(&app, giloop_domains_write(app.ctx, domains, GILOOP_DOMAINS, domain_output));
    cli_clear_bar(&app);
    if (!cli_value(&app, "quiet")) fprintf(stderr, "%" PRIu64 " loops in the window\n", giloop_loops_count(loops));

    giloop_domains_free(domains);
    giloop_loops_free(loops);
    giloop_window_free(window);
    giloop_preparation_free(preparation);
    giloop_browser_free(browser);
    giloop_features_free(features);
    giloop_matrix_free(matrix);
    giloop_model_free(model);
    return cli_finish(&app);
}
