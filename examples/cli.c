#include "cli.h"

#include <errno.h>
#include <getopt.h>
#include <libgen.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAME_SIZE = 64, BAR_WIDTH = 30, MOST_THREADS = 1024, MOST_FLAGS = 128 };

static const cli_flag COMMON[] = {{"threads", "N", "Threads to use; all allowed cores if not given"},
                                  {"quiet", NULL, "Print only warnings and errors"},
                                  {"help", NULL, "Print this"},
                                  {"version", NULL, "Print the version"},
                                  {0}};

void cli_clear_bar(cli *app)
{
    if (app->bar_is_drawn) fputs("\r\033[K", stderr);
    app->bar_is_drawn = false;
}

void cli_fail(cli *app, const char *format, ...)
{
    cli_clear_bar(app);
    fprintf(stderr, "%s: ", app->program->name);
    va_list args;
    va_start(args, format);
    vfprintf(stderr, format, args);
    va_end(args);
    fputc('\n', stderr);
    fflush(stdout);
    _Exit(EXIT_FAILURE);
}

void cli_check(cli *app, giloop_status status)
{
    cli_end_if_signalled(app);
    if (status != GILOOP_OK) cli_fail(app, "%s", giloop_context_message(app->ctx));
}

static int32_t draw_bar(void *user, const char *stage, uint64_t done, uint64_t total)
{
    if (total == 0) return 0;
    const double share = (double)done / (double)total;
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++) bar[i] = i < share * BAR_WIDTH ? '#' : '-';
    fprintf(stderr, "\r%s [%s] %3.0f%%\033[K", stage, bar, 100 * share);
    ((cli *)user)->bar_is_drawn = true;
    return 0;
}

static void print_log(void *user, int32_t level, const char *line)
{
    if (level != GILOOP_LOG_WARNING && cli_value(user, "quiet")) return;
    cli_clear_bar(user);
    fprintf(stderr, "%s%s\n", level == GILOOP_LOG_WARNING ? "warning: " : "", line);
}

static const char *option_name(const char *flag, char name[NAME_SIZE])
{
    snprintf(name, NAME_SIZE, "%s", flag);
    for (char *dash = name; (dash = strchr(dash, '-')) != NULL;) *dash = '_';
    return name;
}

static bool is_listed(const char *flags, const char *name)
{
    for (size_t length; *flags; flags += length + (flags[length] == ' ')) {
        length = strcspn(flags, " ");
        if (length == strlen(name) && strncmp(flags, name, length) == 0) return true;
    }
    return false;
}

static int find_argument(const cli *app, const char *value)
{
    int i = app->count - 1;
    while (i >= 0 && app->arguments[i].value != value) i--;
    return i;
}

void cli_set_option(cli *app, const char *flag, const char *value)
{
    char name[NAME_SIZE];
    const int i = find_argument(app, value);
    if (i >= 0 && is_listed("blacklist chrom-sizes measured bins", flag)) {
        if (!*app->arguments[i].copy) cli_copy_pipe(app, value, app->arguments[i].copy);
        if (*app->arguments[i].copy) value = app->arguments[i].copy;
    }
    cli_check(app, giloop_options_set_string(app->ctx, app->opts, option_name(flag, name), value));
}

static void print_flags(const cli_flag *flag)
{
    for (; flag->name; flag++) {
        char name[NAME_SIZE], left[2 * NAME_SIZE];
        snprintf(left, sizeof left, "%s--%s %s", strcmp(flag->name, "output") == 0 ? "-o, " : "", flag->name,
                 flag->value ? flag->value : "");
        const char *usual = flag->help || !flag->value ? "" : giloop_option_default(option_name(flag->name, name));
        printf("  %-26s %s", left, flag->help ? flag->help : giloop_option_help(option_name(flag->name, name)));
        printf(*usual ? " (default %s)\n" : "%s\n", usual);
    }
}

static const cli_flag *find_flag(const cli *app, const char *name)
{
    const cli_flag *lists[] = {app->program->flags, COMMON};
    for (size_t list = 0; list < 2; list++)
        for (const cli_flag *flag = lists[list]; flag->name; flag++)
            if (strcmp(flag->name, name) == 0) return flag;
    return NULL;
}

static bool takes_file(const cli_flag *flag)
{
    return flag->value && strncmp(flag->value, "FILE", strlen("FILE")) == 0;
}

/* A later setting overrides an earlier one, but whoever names two files or places means both. */
static void refuse_repeat(cli *app, const cli_flag *flag)
{
    const bool is_place = strcmp(flag->name, "chrom") == 0 || strcmp(flag->name, "region") == 0;
    if (!is_place && (!flag->value || strcmp(flag->value, "FILE") != 0)) return;
    for (int i = app->count; i-- > 0;) {
        if (!*app->arguments[i].name && app->program->most_operands == CLI_ANY_NUMBER) return;
        if (strcmp(app->arguments[i].name, flag->name) == 0)
            cli_fail(app, "--%s is given twice%s", flag->name, is_place ? "; separate several by commas" : "");
    }
}

/* In the order given, operands too, because a flag may belong to the map before it. */
static void parse(cli *app, int argc, char **argv)
{
    enum { OPERAND = 1, LONG_FLAG };
    struct option known[MOST_FLAGS + 1] = {{0}};
    const cli_flag *lists[] = {app->program->flags, COMMON};
    for (size_t list = 0, count = 0; list < 2; list++)
        for (const cli_flag *flag = lists[list]; flag->name && count < MOST_FLAGS; flag++)
            known[count++] =
                (struct option){flag->name, flag->value ? required_argument : no_argument, NULL, LONG_FLAG};
    for (int found, index = 0, at = optind; (found = getopt_long(argc, argv, "-:ho:", known, &index)) != -1;
         at = optind) {
        if (found == OPERAND) {
            app->arguments[app->count++] = (cli_argument){"", optarg, ""};
            continue;
        }
        if (found == '?')
            cli_fail(app, optopt == LONG_FLAG ? "%s takes no value" : "unknown flag %s; see --help", argv[at]);
        if (found == ':') cli_fail(app, "%s needs a value", argv[at]);
        const cli_flag *flag = find_flag(app, found == 'o' ? "output" : found == 'h' ? "help" : known[index].name);
        if (!flag) cli_fail(app, "unknown flag %s; see --help", argv[at]);
        const char *value = flag->value ? optarg : "";
        const bool is_next_flag = value == argv[optind - 1] && (strncmp(value, "--", 2) == 0 || !strcmp(value, "-o"));
        if (is_next_flag || (takes_file(flag) && !*value)) cli_fail(app, "--%s needs %s", flag->name, flag->value);
        refuse_repeat(app, flag);
        app->arguments[app->count++] = (cli_argument){flag->name, value, ""};
    }
    while (optind < argc) app->arguments[app->count++] = (cli_argument){"", argv[optind++], ""};
}

static void start_library(cli *app)
{
    const char *asked = cli_value(app, "threads");
    char *end = NULL;
    const long threads = asked ? strtol(asked, &end, 10) : 0;
    if (asked && (end == asked || *end || threads < 0 || threads > MOST_THREADS))
        cli_fail(app, "--threads takes a number from 0 to %d, not \"%s\"", MOST_THREADS, asked);
    if (giloop_context_new((uint32_t)threads, &app->ctx) != GILOOP_OK) cli_fail(app, "out of memory");
    cli_cancel_on_signals(app->ctx);
    giloop_context_set_log(app->ctx, print_log, app);
    if (isatty(STDERR_FILENO) && !cli_value(app, "quiet")) giloop_context_set_progress(app->ctx, draw_bar, app);
    cli_check(app, giloop_options_new(app->ctx, &app->opts));
    for (const cli_flag *flag = app->program->flags; flag->name; flag++) {
        const char *value = cli_value(app, flag->name);
        if (value && !flag->help) cli_set_option(app, flag->name, flag->value ? value : "1");
    }
}

void cli_start(cli *app, const cli_program *program, int argc, char **argv)
{
    *app = (cli){.program = program, .arguments = calloc((size_t)argc + 1, sizeof(cli_argument))};
    if (!app->arguments) cli_fail(app, "out of memory");
    parse(app, argc, argv);
    if (cli_value(app, "help")) {
        printf("usage: %s %s\n\n%s\n\n", program->name, program->usage, program->summary);
        print_flags(program->flags);
        print_flags(COMMON);
        exit(cli_finish(app));
    }
    if (cli_value(app, "version")) {
        printf("%s %s\n", program->name, giloop_version());
        exit(cli_finish(app));
    }
    if (cli_operand(app, program->most_operands))
        cli_fail(app, "unexpected argument %s; see --help", cli_operand(app, program->most_operands));
    if (program->least_operands > 0 && !cli_operand(app, program->least_operands - 1))
        cli_fail(app, "usage: %s %s", program->name, program->usage);
    start_library(app);
}

const char *cli_value(const cli *app, const char *name)
{
    for (int i = app->count; i-- > 0;)
        if (strcmp(app->arguments[i].name, name) == 0) return app->arguments[i].value;
    return NULL;
}

const char *cli_required(cli *app, const char *name)
{
    const char *value = cli_value(app, name);
    if (!value) cli_fail(app, "--%s is required; see --help", name);
    return value;
}

const char *cli_operand(const cli *app, int index)
{
    for (int i = 0; i < app->count; i++)
        if (!*app->arguments[i].name && index-- == 0) return app->arguments[i].value;
    return NULL;
}

void cli_pass_options(cli *app, const char *flags)
{
    for (int i = 0; i < app->count; i++)
        if (is_listed(flags, app->arguments[i].name))
            cli_set_option(app, app->arguments[i].name, app->arguments[i].value);
}

static void refuse_flags(cli *app, const char *mode, const char *flags, bool listed)
{
    for (const cli_flag *flag = app->program->flags; flag->name; flag++)
        if (cli_value(app, flag->name) && is_listed(flags, flag->name) == listed)
            cli_fail(app, "--%s does not go with %s", flag->name, mode);
}

void cli_allow_only(cli *app, const char *mode, const char *flags)
{
    refuse_flags(app, mode, flags, false);
}

void cli_forbid(cli *app, const char *mode, const char *flags)
{
    refuse_flags(app, mode, flags, true);
}

giloop_model *cli_model(cli *app)
{
    giloop_model *model = NULL;
    if (cli_value(app, "model")) cli_check(app, giloop_model_load(app->ctx, cli_value(app, "model"), &model));
    return model;
}

void cli_print_figures(cli *app, const giloop_figures *figures)
{
    const char *name;
    cli_clear_bar(app);
    for (uint32_t i = 0; (name = giloop_figures_name(figures, i)) != NULL; i++) {
        const double value = giloop_figures_value(figures, name);
        printf("%s\t%.9g\n", name, isnan(value) ? NAN : value); /* 0 / 0 would print as -nan. */
    }
}

void cli_report(cli *app, giloop_table *table, const char *path, giloop_figures *figures)
{
    if (path) cli_check(app, giloop_table_write(app->ctx, table, path));
    if (figures) cli_print_figures(app, figures);
    giloop_table_free(table);
    giloop_figures_free(figures);
}

/* What tells files apart, however their paths are spelt: the file itself or, while there is none, its folder and name.
 */
typedef struct {
    struct stat node;
    char name[NAME_MAX + 1];
} place;

/* `path` may be a cooler URI. */
static bool locate(const char *path, place *found)
{
    char file[PATH_MAX];
    *found = (place){0};
    if (stat(path, &found->node) == 0) return true;
    const char *group = strstr(path, "::");
    snprintf(file, sizeof file, "%.*s", (int)(group ? (size_t)(group - path) : strlen(path)), path);
    if (stat(file, &found->node) == 0) return true;
    const char *slash = strrchr(file, '/');
    snprintf(found->name, sizeof found->name, "%.*s", NAME_MAX, slash ? slash + 1 : file);
    return stat(dirname(file), &found->node) == 0;
}

static bool is_same_file(const char *first, const char *second)
{
    place a, b;
    return locate(first, &a) && locate(second, &b) && a.node.st_dev == b.node.st_dev &&
           a.node.st_ino == b.node.st_ino && strcmp(a.name, b.name) == 0;
}

const char *cli_output(cli *app, const char *output)
{
    struct stat file;
    const bool exists = output && stat(output, &file) == 0;
    if (exists && S_ISDIR(file.st_mode)) cli_fail(app, "the output %s is a folder", output);
    if (!output || (exists && !S_ISREG(file.st_mode))) return output;
    if (strcmp(output, "-") == 0) cli_fail(app, "for standard output, give /dev/stdout in place of -");
    /* Found now, not after an hour of training. */
    char *folder = strdup(output);
    if (!folder || access(dirname(folder), W_OK) != 0) cli_fail(app, "cannot write %s: %s", output, strerror(errno));
    free(folder);
    for (const cli_argument *other = app->arguments; other < app->arguments + app->count; other++) {
        const bool is_path = !*other->name || takes_file(find_flag(app, other->name));
        if (is_path && other->value != output && is_same_file(other->value, output))
            cli_fail(app, "the output %s is also named as another file of this run; choose another name", output);
    }
    return output;
}

giloop_matrix *cli_summed_maps(cli *app)
{
    const char *paths[CLI_MOST_SUMMED];
    uint32_t count = 0;
    for (; cli_operand(app, (int)count); count++) paths[count] = cli_operand(app, (int)count);
    giloop_matrix *matrix;
    cli_check(app, count == 1 ? giloop_matrix_open(app->ctx, *paths, app->opts, &matrix)
                              : giloop_matrix_open_sum(app->ctx, paths, count, app->opts, &matrix));
    return matrix;
}

int cli_finish(cli *app)
{
    cli_clear_bar(app);
    if (fflush(stdout) != 0) cli_fail(app, "cannot write to standard output");
    giloop_options_free(app->opts);
    cli_cancel_on_signals(NULL);
    cli_end_if_signalled(app);
    giloop_context_free(app->ctx);
    free(app->arguments);
    return EXIT_SUCCESS;
}
