/* What programs call the files that they are given, in legends, columns and the names of outputs. */
#ifndef EXAMPLES_NAMES_H
#define EXAMPLES_NAMES_H

#include "cli.h"

#include <stdio.h>
#include <string.h>

#define NAME_FLAG {"name", "TEXT", "A name for the file that it follows, in place of the file's own"}

typedef struct {
    char text[512];
} file_name;

static inline bool is_flag(const cli *app, int index, const char *flag)
{
    return index >= 0 && index < app->count && strcmp(app->arguments[index].name, flag) == 0;
}

/* The --name that follows argument `index`, or else its file's name, without the folder and the ending. */
static inline file_name name_of(const cli *app, int index)
{
    const char *path = app->arguments[index].value, *end = strstr(path, "::"), *base = path;
    file_name name;
    if (is_flag(app, index + 1, "name")) {
        snprintf(name.text, sizeof name.text, "%s", app->arguments[index + 1].value);
        return name;
    }
    if (!end) end = strchr(path, '\0');
    for (const char *at = path; at < end; at++) base = *at == '/' ? at + 1 : base;
    snprintf(name.text, sizeof name.text, "%.*s", (int)(end - base), base);
    for (bool is_packed = true; is_packed;) {
        char *dot = strrchr(name.text, '.');
        is_packed = dot && dot > name.text && strcmp(dot, ".gz") == 0;
        if (dot && dot > name.text) *dot = '\0';
    }
    return name;
}

/* `flags` are those, besides operands, whose files take a name; it ends with NULL. */
static inline void check_names(cli *app, const char *const *flags)
{
    for (int i = 0; i < app->count; i++) {
        bool follows_file = is_flag(app, i - 1, "");
        for (const char *const *flag = flags; *flag; flag++) follows_file |= is_flag(app, i - 1, *flag);
        if (is_flag(app, i, "name") && !follows_file) cli_fail(app, "--name must follow the file that it names");
    }
}

enum { MOST_NAMED_MAPS = 256 };

typedef struct {
    uint32_t count;
    const giloop_matrix *maps[MOST_NAMED_MAPS];
    const char *names[MOST_NAMED_MAPS];
    file_name texts[MOST_NAMED_MAPS];
} named_maps;

/* Opens the operands that follow the first `skipped`. */
static inline void open_named_maps(cli *app, int skipped, named_maps *all)
{
    all->count = 0;
    for (int i = 0; i < app->count; i++) {
        if (!is_flag(app, i, "") || skipped-- > 0) continue;
        if (all->count == MOST_NAMED_MAPS) cli_fail(app, "there are more maps than the limit of %d", MOST_NAMED_MAPS);
        giloop_matrix *map;
        cli_check(app, giloop_matrix_open(app->ctx, app->arguments[i].value, app->opts, &map));
        all->texts[all->count] = name_of(app, i);
        all->names[all->count] = all->texts[all->count].text;
        all->maps[all->count++] = map;
    }
}

static inline void close_named_maps(named_maps *all)
{
    while (all->count) giloop_matrix_free((giloop_matrix *)all->maps[--all->count]);
}

#endif
