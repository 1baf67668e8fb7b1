/* giloop-domains: finds the domains of a map, or scores given regions. */
#include "summary.h"

#include <giloop/domains.h>

#include <stdio.h>

static const cli_flag FLAGS[] = {
    {"output", "FILE", "BED of the domains"},
    {"boundaries", "FILE", "Also write BED of the boundaries, with their strengths, insulation and p-values"},
    {"track", "FILE", "Also write bedGraph of each bin's chance of holding a boundary"},
    {"bedpe", "FILE", "Also write the domains as BEDPE, for Juicebox and HiGlass"},
    {"ucsc", "FILE", "Also write the domains as the plain BED6 that UCSC takes"},
    {"classify", "FILE", "Score the regions of this BED, in place of calling domains"},
    {"activation", NULL, "Print the class activation maps of --region, and nothing else"},
    {"model", "FILE", "A trained model, in place of the bundled one"},
    {"se-fcn", NULL, "Use the bundled SE-FCN, and so the TADL caller; it is slow"},
    {"resolution", "BP", NULL},
    {"chrom", "NAME", NULL},
    {"region", "CHR:START-END", NULL},
    {"blacklist", "FILE", NULL},
    {"max-level", "N", NULL},
    {"max-size", "BP", NULL},
    {"strictness", "FACTOR", NULL},
    {"caller", "NAME", NULL},
    CLI_MAP_FLAGS,
    CLI_ENGINE_FLAGS,
    {0}};
static const cli_program PROGRAM = {
    "giloop-domains",
    "MAP... -o DOMAINS.bed [flags]",
    "Finds nested topologically associating domains in a Hi-C map, or in the sum of several.",
    FLAGS,
    1,
    CLI_MOST_SUMMED};

static void print_activation(cli *app, const giloop_model *model, const giloop_matrix *matrix)
{
    enum { SIDE = GILOOP_CROP_SIDE };
    float maps[2 * SIDE * SIDE];
    cli_check(app, giloop_domain_activation(app->ctx, model, matrix, app->opts, maps));
    for (int i = 0; i < 2 * SIDE * SIDE; i++) {
        if (i % (SIDE * SIDE) == 0) puts(i ? "# domain" : "# not a domain");
        printf("%.5g%c", maps[i], (i + 1) % SIDE ? '\t' : '\n');
    }
}

static void write_domains(cli *app, const giloop_model *model, const giloop_matrix *matrix)
{
    const char *paths[] = {[GILOOP_DOMAINS] = cli_value(app, "output"),
                           [GILOOP_BOUNDARIES] = cli_value(app, "boundaries"),
                           [GILOOP_TRACK] = cli_value(app, "track")};
    giloop_domains *regions = NULL, *domains;
    if (cli_value(app, "classify")) {
        cli_check(app, giloop_domains_read(app->ctx, cli_value(app, "classify"), &regions));
        cli_check(app, giloop_domains_classify(app->ctx, model, matrix, regions, app->opts, &domains));
    } else {
        cli_check(app, giloop_domains_call(app->ctx, model, matrix, app->opts, &domains));
    }
    /* The track comes first, since not every caller makes one. */
    for (int32_t table = GILOOP_TRACK; table >= GILOOP_DOMAINS; table--)
        if (paths[table]) cli_check(app, giloop_domains_write(app->ctx, domains, table, paths[table]));
    if (cli_value(app, "bedpe")) cli_check(app, giloop_domains_write_bedpe(app->ctx, domains, cli_value(app, "bedpe")));
    if (cli_value(app, "ucsc"))
        cli_check(app, giloop_domains_write_ucsc(app->ctx, domains, GILOOP_DOMAINS, cli_value(app, "ucsc")));
    const uint64_t count = giloop_domains_count(domains, GILOOP_DOMAINS);
    giloop_figures *quality = NULL;
    if (!regions && wants_summary(app, count))
        cli_check(app, giloop_quality_domains(app->ctx, matrix, domains, app->opts, &quality));
    print_outcome(app, count, regions ? "regions" : "domains");
    giloop_figures_free(quality);
    giloop_domains_free(domains);
    giloop_domains_free(regions);
}

int main(int argc, char **argv)
{
    static const char *const OUTPUTS[] = {"output", "boundaries", "track", "bedpe", "ucsc"};
    cli app;
    cli_start(&app, &PROGRAM, argc, argv);
    const bool activates = cli_value(&app, "activation") != NULL;
    if (!activates) cli_required(&app, "output");
    if (cli_value(&app, "se-fcn")) cli_forbid(&app, "--se-fcn", "model");
    if (activates)
        cli_forbid(&app, "--activation, which prints its maps", "output boundaries track bedpe ucsc classify");
    for (size_t i = 0; i < sizeof OUTPUTS / sizeof *OUTPUTS; i++) cli_output(&app, cli_value(&app, OUTPUTS[i]));
    giloop_model *model = cli_model(&app);
    if (cli_value(&app, "se-fcn")) cli_check(&app, giloop_domain_model_bundled_se_fcn(app.ctx, &model));
    giloop_matrix *matrix = cli_summed_maps(&app);
    (activates ? print_activation : write_domains)(&app, model, matrix);
    giloop_matrix_free(matrix);
    giloop_model_free(model);
    return cli_finish(&app);
}
