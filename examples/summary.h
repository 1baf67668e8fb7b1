/* What the programs that call loops and domains say of a run. The library logs the rest. */
#ifndef EXAMPLES_SUMMARY_H
#define EXAMPLES_SUMMARY_H

#include "cli.h"

#include <giloop/quality.h>

#include <inttypes.h>
#include <stdio.h>

/* Even a quiet run explains an empty result. */
static inline bool wants_summary(const cli *app, uint64_t count)
{
    return !cli_value(app, "quiet") || count == 0;
}

static inline void print_outcome(cli *app, uint64_t count, const char *kind)
{
    cli_clear_bar(app);
    if (cli_value(app, "quiet")) return;
    fprintf(stderr, "settings: %s %s", app->program->name, giloop_version());
    for (const cli_argument *flag = app->arguments; flag < app->arguments + app->count; flag++)
        if (*flag->name) fprintf(stderr, " --%s%s%s", flag->name, *flag->value ? " " : "", flag->value);
    fprintf(stderr, "\n%" PRIu64 " %s in %s\n", count, kind, cli_value(app, "output"));
}

#endif
