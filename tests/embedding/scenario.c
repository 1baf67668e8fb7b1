/* How a scenario takes its steps and sums up their results. */
#include "embedding/scenario.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

void scenario_abandon(const scenario *t, const char *what)
{
    fprintf(stderr, "%s failed (%s): %s\n", what, t->subject ? t->subject : "", giloop_context_message(t->ctx));
    abort();
}

void scenario_prepare(scenario *t, long attempt)
{
    if (t->prepare) t->prepare(t, attempt);
}

bool scenario_is_settled(scenario *t, const char *call, giloop_status status, long attempt)
{
    if (t->is_settled && !t->is_settled(t, call, status, attempt)) return false;
    if (status != GILOOP_OK) scenario_abandon(t, call);
    return true;
}

void scenario_set(scenario *t, const char *settings)
{
    giloop_options_free(t->opts);
    t->opts = NULL;
    if (!settings) return;
    REQUIRE(giloop_options_new(t->ctx, &t->opts) == GILOOP_OK);
    char name[64], value[64];
    for (int used = 0; sscanf(settings, " %63[^=]=%63s%n", name, value, &used) == 2; settings += used)
        REQUIRE(giloop_options_set_string(t->ctx, t->opts, name, value) == GILOOP_OK);
}

const char *scenario_path(scenario *t, const char *name)
{
    snprintf(t->path, sizeof t->path, "%s/%s", t->folder, name);
    return t->path;
}

void scenario_digest(scenario *t, const void *bytes, size_t size)
{
    if (size) t->digest = crc32_z(t->digest, bytes, size);
}

void scenario_digest_file(scenario *t)
{
    FILE *file = fopen(t->path, "rb");
    REQUIRE(file);
    char bytes[BUFSIZ];
    for (size_t size; (size = fread(bytes, 1, sizeof bytes, file)) > 0;) scenario_digest(t, bytes, size);
    fclose(file);
}

void scenario_digest_figures(scenario *t, giloop_figures *figures)
{
    const char *name;
    for (uint32_t i = 0; (name = giloop_figures_name(figures, i)) != NULL; i++)
        scenario_digest(t, &(double){giloop_figures_value(figures, name)}, sizeof(double));
    giloop_figures_free(figures);
}

void scenario_digest_table(scenario *t, giloop_table *table)
{
    STEP(giloop_table_write(t->ctx, table, scenario_path(t, "table.tsv")));
    scenario_digest_file(t);
    giloop_table_free(table);
}

uint64_t scenario_in_full(const char *folder)
{
    scenario *t = &(scenario){.folder = folder};
    scenario_inputs in;
    REQUIRE(giloop_context_new(2, &t->ctx) == GILOOP_OK);
    scenario_open(t, &in);
    for (int part = 0; part < SCENARIO_PARTS; part++) scenario_run_part(t, &in, part);
    scenario_close(&in);
    giloop_context_free(t->ctx);
    return t->digest;
}
