/* giloop-info: says what a map holds. */
#include "cli.h"

#include <giloop/matrix.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const cli_flag FLAGS[] = {
    {"resolution", "BP", NULL},
    {"chrom", "NAME", NULL},
    {"chrom-sizes", "FILE", NULL},
    {"bins", "FILE", NULL},
    {"pool", NULL, NULL},
    {"names", NULL, "Print only names and lengths, which spares reading the pixels of a binary map"},
    {"depth", NULL, "Also measure each chromosome's depth"},
    {0}};
static const cli_program PROGRAM = {"giloop-info",
                                    "MAP [--resolution BP] [flags]",
                                    "Prints the chromosomes of a map and their cis contacts.",
                                    FLAGS,
                                    1,
                                    1};

static void print_chromosome(cli *app, const giloop_matrix *matrix, uint32_t chrom, uint32_t bin_bp)
{
    const char *name = giloop_matrix_chrom_name(matrix, chrom);
    if (cli_value(app, "names")) {
        printf("%s\t%" PRId64 "\n", name, giloop_matrix_chrom_length(matrix, chrom));
        return;
    }
    uint64_t pixels, past_end;
    double sum, depth = 0;
    cli_check(app, giloop_matrix_totals(app->ctx, matrix, chrom, bin_bp, &pixels, &sum, &past_end));
    if (cli_value(app, "depth")) cli_check(app, giloop_matrix_depth(app->ctx, matrix, chrom, bin_bp, &depth));
    printf("%s\t%" PRId64 "\t%" PRIu64 "\t%.15g\n", name, giloop_matrix_chrom_length(matrix, chrom), pixels, sum);
    if (past_end) printf("# %s: %" PRIu64 " pixels past its end are left out\n", name, past_end);
    if (depth > 0)
        printf("# %s: depth %.0f per Mb, as in a human map of about %.1f million cis pairs\n", name, depth,
               giloop_depth_as_cis_pairs(depth) / 1e6);
}

/* For each chromosome, whether --chrom leaves it out. */
static bool *find_skipped(cli *app, const giloop_matrix *matrix)
{
    const char *asked = cli_value(app, "chrom");
    const uint32_t count = giloop_matrix_chrom_count(matrix);
    bool *skipped = calloc((size_t)count + 1, sizeof *skipped);
    char *names = strdup(asked ? asked : ""), *rest;
    if (!skipped || !names) cli_fail(app, "out of memory");
    for (uint32_t chrom = 0; chrom < count; chrom++) skipped[chrom] = asked != NULL;
    for (const char *name = strtok_r(names, ",", &rest); name; name = strtok_r(NULL, ",", &rest)) {
        uint32_t chrom;
        cli_check(app, giloop_matrix_find_chrom(app->ctx, matrix, name + strspn(name, " "), &chrom));
        skipped[chrom] = false;
    }
    free(names);
    return skipped;
}

int main(int argc, char **argv)
{
    cli app;
    cli_start(&app, &PROGRAM, argc, argv);
    const bool names_only = cli_value(&app, "names") != NULL;
    if (names_only) cli_forbid(&app, "--names", "depth");
    giloop_matrix *matrix;
    cli_check(&app, giloop_matrix_open(app.ctx, cli_operand(&app, 0), app.opts, &matrix));
    const uint32_t bin_bp = giloop_matrix_default_resolution(matrix);
    bool *skipped = find_skipped(&app, matrix);

    printf("# format: %s\n# resolutions:", giloop_matrix_format(matrix));
    for (uint32_t i = 0; i < giloop_matrix_resolution_count(matrix); i++)
        printf(" %" PRIu32, giloop_matrix_resolution(matrix, i));
    if (names_only)
        puts("\n#chrom\tlength");
    else
        printf("\n# counted at: %" PRIu32 "\n#chrom\tlength\tcis_pixels\tcis_sum\n", bin_bp);
    for (uint32_t chrom = 0; chrom < giloop_matrix_chrom_count(matrix); chrom++)
        if (!skipped[chrom]) print_chromosome(&app, matrix, chrom, bin_bp);
    free(skipped);
    giloop_matrix_free(matrix);
    return cli_finish(&app);
}
