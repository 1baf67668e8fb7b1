/* Several labelled maps on one command line. A flag about the data holds for all maps if it stands before the first,
 * and otherwise for the map that it follows. */
#ifndef EXAMPLES_MAPS_H
#define EXAMPLES_MAPS_H

#include "cli.h"

#include <giloop/domain_training.h>

#include <string.h>

#define TRAINING_FLAGS                                                                                          \
    {"preset", "NAME", NULL}, {"epochs", "N", NULL}, {"epoch-steps", "N", NULL}, {"batch", "N", NULL},          \
        {"narrow-epochs", "N", NULL}, {"learning-rate", "RATE", NULL}, {"final-rate-share", "SHARE", NULL},     \
        {"augment", "0|1", NULL}, {"weight", "N", NULL}, {"blacklist", "FILE", NULL}, {"max-size", "BP", NULL}, \
        {"negatives", "RATIO", NULL}, {"crop-rule", "NAME", NULL}, CLI_MAP_FLAGS, CLI_ENGINE_FLAGS

static inline const char *value_for_map(const cli *app, int map, const char *name)
{
    const char *value = NULL;
    for (int i = 0, owner = -1; i < app->count; i++) {
        owner += !*app->arguments[i].name;
        if ((owner < 0 || owner == map) && strcmp(app->arguments[i].name, name) == 0) value = app->arguments[i].value;
    }
    return value;
}

/* Leaves the map's own options set. Without `label_path` the map needs no labels. */
static inline giloop_matrix *open_labelled_map(cli *app, int map, const char **label_path)
{
    static const char *const OWN[] = {"resolution", "chrom",     "region", "blacklist",   "validation", "weight",
                                      "measured",   "balance",   "thin",   "chrom-sizes", "bins",       "max-size",
                                      "negatives",  "crop-rule", "target", "unlisted"};
    const char *path = cli_operand(app, map);
    if (label_path) *label_path = value_for_map(app, map, "labels");
    if (label_path && !*label_path)
        cli_fail(app, "%s has no --labels; give them after it, or before the first map", path);
    for (size_t i = 0; i < sizeof OWN / sizeof *OWN; i++) cli_set_option(app, OWN[i], value_for_map(app, map, OWN[i]));
    giloop_matrix *matrix;
    cli_check(app, giloop_matrix_open(app->ctx, path, app->opts, &matrix));
    return matrix;
}

static inline void check_for_map(cli *app, int map, giloop_status status)
{
    if (status != GILOOP_OK) cli_fail(app, "%s: %s", cli_operand(app, map), giloop_context_message(app->ctx));
}

/* Of the maps from `first` up to `end`, or to the last. */
static inline giloop_crops *gather_crops(cli *app, int first, int end)
{
    giloop_crops *crops;
    cli_check(app, giloop_crops_new(app->ctx, &crops));
    for (int map = first; map < end && cli_operand(app, map); map++) {
        const char *label_path;
        giloop_matrix *matrix = open_labelled_map(app, map, &label_path);
        giloop_domains *labels;
        cli_check(app, giloop_domains_read(app->ctx, label_path, &labels));
        check_for_map(app, map, giloop_crops_add(app->ctx, crops, matrix, labels, app->opts));
        giloop_domains_free(labels);
        giloop_matrix_free(matrix);
    }
    return crops;
}

#endif
