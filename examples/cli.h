/* What the example programs share: flags, the progress bar, and leaving with one clear line. */
#ifndef EXAMPLES_CLI_H
#define EXAMPLES_CLI_H

#include <giloop/evaluation.h>
#include <giloop/matrix.h>
#include <giloop/model.h>

#include <limits.h>
#include <stddef.h>

/* A flag with no `help` is the library's option of that name, with - for _. One with no `value` is a switch.
 * The `value` of a file's flag is FILE, or FILE... if it may be repeated. */
typedef struct {
    const char *name, *value, *help;
} cli_flag;

#define CLI_MAP_FLAGS                                                                                              \
    {"measured", "FILE", NULL}, {"balance", "NAME", NULL}, {"thin", "SHARE", NULL}, {"chrom-sizes", "FILE", NULL}, \
        {"bins", "FILE", NULL}, {"pool", NULL, NULL},                                                              \
    {                                                                                                              \
        "seed", "N", NULL                                                                                          \
    }
#define CLI_ENGINE_FLAGS          \
    {"backend", "NAME", NULL},    \
    {                             \
        "precision", "NAME", NULL \
    }

enum { CLI_MOST_SUMMED = 1024 };
/* As `most_operands`: each operand may then have flags of its own. */
enum { CLI_ANY_NUMBER = INT_MAX - 1 };

typedef struct {
    const char *name, *usage, *summary;
    const cli_flag *flags; /* Ends with {0}. --help, --version, --threads and --quiet need no entry. */
    int least_operands, most_operands;
} cli_program;

/* The flags and operands in the order given; an operand's name is "". */
enum { CLI_PATH_OF_COPY_SIZE = 32 };

typedef struct {
    const char *name, *value;
    char copy[CLI_PATH_OF_COPY_SIZE]; /* Of a pipe that the library reads more than once. */
} cli_argument;

typedef struct {
    const cli_program *program;
    giloop_context *ctx;
    giloop_options *opts;
    cli_argument *arguments;
    int count;
    bool bar_is_drawn;
} cli;

/* Exits after --help, --version or a mistake. "-o" stands for "--output". */
void cli_start(cli *app, const cli_program *program, int argc, char **argv);
/* The last value of a flag; "" for a switch; NULL if it was not given. */
const char *cli_value(const cli *app, const char *name);
const char *cli_required(cli *app, const char *name);
const char *cli_operand(const cli *app, int index);
/* Sets the option behind a flag; NULL restores its default. */
void cli_set_option(cli *app, const char *flag, const char *value);
/* Sets the options behind flags that have a `help` of their own. Lists of flags are separated by spaces. */
void cli_pass_options(cli *app, const char *flags);
/* Exits if one of the program's other flags was given, which `mode` would ignore. */
void cli_allow_only(cli *app, const char *mode, const char *flags);
/* Exits if one of these flags was given. */
void cli_forbid(cli *app, const char *mode, const char *flags);
/* The model that --model names, or NULL. */
giloop_model *cli_model(cli *app);
void cli_print_figures(cli *app, const giloop_figures *figures);
/* Writes the table unless `path` is NULL, prints any metrics, and frees both. */
void cli_report(cli *app, giloop_table *table, const char *path, giloop_figures *figures);
/* Exits if `output` cannot be written, or is one of the program's other files. NULL passes. */
const char *cli_output(cli *app, const char *output);
/* Exits with the library's message unless `status` is GILOOP_OK. */
void cli_check(cli *app, giloop_status status);
[[noreturn]] void cli_fail(cli *app, const char *format, ...) __attribute__((format(printf, 2, 3)));
void cli_clear_bar(cli *app);
/* The program's exit status. */
int cli_finish(cli *app);
/* The operands' maps, added up. */
giloop_matrix *cli_summed_maps(cli *app);

/* Ctrl-C then cancels the running call, which removes its partial files; a second one ends the program at once. */
void cli_cancel_on_signals(giloop_context *ctx);
void cli_end_if_signalled(cli *app);
/* If `path` is a pipe, copies it into a file that lasts as long as the program, and sets `name` to that. */
void cli_copy_pipe(cli *app, const char *path, char name[CLI_PATH_OF_COPY_SIZE]);

#endif
