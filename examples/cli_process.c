/* What a program asks of its process: a clean end on Ctrl-C, a start under a memory cap, and pipes that can be reread.
 */
#include "cli.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static giloop_context *_Atomic running;
static volatile sig_atomic_t caught_signal;

static void cancel_running(int number)
{
    caught_signal = number;
    giloop_context_cancel(running); /* NOLINT(bugprone-signal-handler): it only sets an atomic flag. */
}

void cli_cancel_on_signals(giloop_context *ctx)
{
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
    running = ctx;
    for (size_t i = 0; ctx && i < sizeof SIGNALS / sizeof *SIGNALS; i++) {
        struct sigaction action;
        if (sigaction(SIGNALS[i], NULL, &action) != 0 || action.sa_handler == SIG_IGN) continue;
        action = (struct sigaction){.sa_handler = cancel_running, .sa_flags = (int)SA_RESETHAND};
        sigaction(SIGNALS[i], &action, NULL);
    }
}

void cli_end_if_signalled(cli *app)
{
    if (!caught_signal) return;
    cli_clear_bar(app);
    fflush(stdout);
    raise(caught_signal);
}

void cli_copy_pipe(cli *app, const char *path, char name[CLI_PATH_OF_COPY_SIZE])
{
    struct stat node;
    if (stat(path, &node) != 0 || !S_ISFIFO(node.st_mode)) return;
    FILE *from = fopen(path, "rbe"), *copy = tmpfile();
    if (!from || !copy) cli_fail(app, "cannot copy the pipe %s: %s", path, strerror(errno));
    for (int byte; (byte = getc(from)) != EOF;) putc(byte, copy);
    const int kept = dup(fileno(copy));
    if (ferror(from) || fclose(copy) != 0 || kept < 0)
        cli_fail(app, "cannot copy the pipe %s: %s", path, strerror(errno));
    fclose(from);
    snprintf(name, CLI_PATH_OF_COPY_SIZE, "/proc/self/fd/%d", kept);
}

#ifdef __GLIBC__
/* When it loads, OpenBLAS starts a thread for each core, which asks for 128 MB until it gets them. The library never
 * uses those threads, and only the environment can prevent them; so under a cap the program starts again with that set.
 */
static void start_without_blas_threads(int argc, char **argv, char **environment)
{
    enum { MOST_VARIABLES = 4096 };
    static char setting[] = "OPENBLAS_NUM_THREADS=1";
    char *changed[MOST_VARIABLES] = {setting};
    struct rlimit cap;
    if (!argc || getrlimit(RLIMIT_AS, &cap) != 0 || cap.rlim_cur == RLIM_INFINITY) return;
    if (*environment && strcmp(*environment, setting) == 0) return;
    for (size_t i = 0; environment[i] && i + 2 < MOST_VARIABLES; i++) changed[i + 1] = environment[i];
    execve("/proc/self/exe", argv, changed);
}

__attribute__((section(".preinit_array"),
               used)) static void (*const BEFORE_LIBRARIES)(int, char **, char **) = start_without_blas_threads;
#endif
