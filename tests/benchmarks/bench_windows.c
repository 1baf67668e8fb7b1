/* bench_windows MAP [MOTIFS]: times preparing the map's first chromosome, and 2 Mb windows at random places on it.
 * A .hic file is read through callbacks, whose calls and bytes are counted. It uses only the interface of version
 * 0.1.0, so LD_PRELOAD can put that library in the place of this one. */
#include <giloop/windows.h>

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { WINDOWS = 200, WINDOW_BP = 2000000, LEAST_BIN_BP = 5000, MOST_SIDE = WINDOW_BP / LEAST_BIN_BP + 1 };

typedef struct {
    giloop_context *ctx;
    const char *path;
    int descriptor;
    uint64_t calls, bytes;
    double started, started_cpu;
    giloop_features *features;
    giloop_matrix *matrix;
    giloop_browser *browser;
    giloop_preparation *preparation;
} bench;

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void check(const bench *self, giloop_status status)
{
    if (status == GILOOP_OK) return;
    fprintf(stderr, "%s\n", giloop_context_message(self->ctx));
    exit(EXIT_FAILURE);
}

static int32_t serve(void *user, uint64_t offset, uint64_t size, void *bytes)
{
    bench *self = user;
    self->calls++;
    self->bytes += size;
    return pread(self->descriptor, bytes, size, (off_t)offset) != (ssize_t)size;
}

static void start(bench *self)
{
    self->calls = self->bytes = 0;
    self->started = seconds_now();
    self->started_cpu = (double)clock() / CLOCKS_PER_SEC;
}

static void report(const bench *self, const char *step, int times)
{
    printf("%-42s %8.1f %8.1f %8.1f %8.0f\n", step, 1e3 * (seconds_now() - self->started) / times,
           1e3 * ((double)clock() / CLOCKS_PER_SEC - self->started_cpu) / times, (double)self->calls / times,
           (double)self->bytes / 1e3 / times);
}

static void open_browser(bench *self)
{
    char magic[4] = "";
    if (pread(self->descriptor, magic, sizeof magic, 0) > 0 && memcmp(magic, "HIC", sizeof magic) == 0)
        check(self, giloop_matrix_open_callbacks(self->ctx, self->path, serve, self,
                                                 (uint64_t)lseek(self->descriptor, 0, SEEK_END), NULL, &self->matrix));
    else
        check(self, giloop_matrix_open(self->ctx, self->path, NULL, &self->matrix));
    check(self, giloop_browser_new(self->ctx, NULL, NULL, self->matrix, self->features, NULL, &self->browser));
}

static void close_browser(bench *self)
{
    giloop_preparation_free(self->preparation);
    giloop_browser_free(self->browser);
    giloop_matrix_free(self->matrix);
}

/* All that a browser would draw. */
static void draw(const bench *self, int64_t from, bool is_scored)
{
    static float values[MOST_SIDE * MOST_SIDE];
    const int64_t to = from + WINDOW_BP;
    giloop_window *window;
    giloop_loops *loops = NULL;
    giloop_domains *domains = NULL;
    check(self, (is_scored ? giloop_window_score : giloop_window_read)(self->ctx, self->preparation, from, to, from, to,
                                                                       &window));
    check(self, giloop_window_contacts(self->ctx, window, GILOOP_BAND_BALANCED, values));
    if (is_scored) {
        check(self, giloop_window_probabilities(self->ctx, window, values));
        check(self, giloop_window_loops(self->ctx, window, NULL, &loops));
        check(self, giloop_preparation_domains(self->ctx, self->preparation, from, to, &domains));
    }
    giloop_domains_free(domains);
    giloop_loops_free(loops);
    giloop_window_free(window);
}

static int by_size(const void *a, const void *b)
{
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static void draw_many(bench *self, bool is_scored)
{
    unsigned short random[3] = {1, 2, 3};
    double seconds[WINDOWS];
    const int64_t last_start = giloop_matrix_chrom_length(self->matrix, 0) - WINDOW_BP;
    start(self);
    for (int i = 0; i < WINDOWS; i++) {
        seconds[i] = -seconds_now();
        draw(self, (int64_t)(erand48(random) * (double)last_start), is_scored);
        seconds[i] += seconds_now();
    }
    report(self, is_scored ? "a window with loops and domains, mean" : "a window of contacts alone, mean", WINDOWS);
    qsort(seconds, WINDOWS, sizeof *seconds, by_size);
    printf("%-42s %8.1f\n", "  the same, 95th percentile", 1e3 * seconds[WINDOWS * 95 / 100]);
}

int main(int argc, char **argv)
{
    bench self = {.path = argv[1]};
    char saved[] = "bench_windows.XXXXXX";
    if (argc < 2 || giloop_context_new(0, &self.ctx) != GILOOP_OK) {
        fputs("usage: bench_windows MAP [MOTIFS]\n", stderr);
        return EXIT_FAILURE;
    }
    self.descriptor = open(self.path, O_RDONLY);
    if (argc > 2) check(&self, giloop_features_open(self.ctx, argv[2], NULL, &self.features));
    printf("%-42s %8s %8s %8s %8s\n", "", "ms", "CPU ms", "reads", "kB");
    start(&self);
    open_browser(&self);
    const int64_t first = giloop_matrix_chrom_length(self.matrix, 0) / 4;
    check(&self, giloop_preparation_new(self.ctx, self.browser, 0, &self.preparation));
    draw(&self, first, true);
    report(&self, "opening, preparing and the first window", 1);
    close(mkstemp(saved));
    check(&self, giloop_preparation_save(self.ctx, self.preparation, saved));
    close_browser(&self);

    start(&self);
    open_browser(&self);
    check(&self, giloop_preparation_load(self.ctx, self.browser, saved, &self.preparation));
    draw(&self, first, true);
    report(&self, "opening, loading and the first window", 1);
    unlink(saved);
    draw_many(&self, true);
    draw_many(&self, false);
    close_browser(&self);
    giloop_features_free(self.features);
    giloop_context_free(self.ctx);
    return EXIT_SUCCESS;
}
