/* How a tour takes its steps and sums up their results. */
#include "embedding/tour.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

void tour_abandon(const tour *t, const char *what)
{
    fprintf(stderr, "%s failed (%s): %s\n", what, t->subject ? t->subject : "", giloop_context_message(t->ctx));
    abort();
}

void tour_prepare(tour *t, long attempt)
{
    if (t->prepare) t->prepare(t, attempt);
}

bool tour_is_settled(tour *t, const char *call, giloop_status status, long attempt)
{
    if (t->is_settled && !t->is_settled(t, call, status, attempt)) return false;
    if (status != GILOOP_OK) tour_abandon(t, call);
    return true;
}

void tour_set(tour *t, const char *settings)
{
    giloop_options_free(t->opts);
    t->opts = NULL;
    if (!settings) return;
    REQUIRE(giloop_options_new(t->ctx, &t->opts) == GILOOP_OK);
    char name[64], value[64];
    for (int used = 0; sscanf(settings, " %63[^=]=%63s%n", name, value, &used) == 2; settings += used)
        REQUIRE(giloop_options_set_string(t->ctx, t->opts, name, value) == GILOOP_OK);
}

const char *tour_path(tour *t, const char *name)
{
    snprintf(t->path, sizeof t->path, "%s/%s", t->folder, name);
    return t->path;
}

void tour_digest(tour *t, const void *bytes, size_t size)
{
    if (size) t->digest = crc32_z(t->digest, bytes, size);
}

void tour_digest_file(tour *t)
{
    FILE *file = fopen(t->path, "rb");
    REQUIRE(file);
    char bytes[BUFSIZ];
    for (size_t size; (size = fread(bytes, 1, sizeof bytes, file)) > 0;) tour_digest(t, bytes, size);
    fclose(file);
}

void tour_digest_figures(tour *t, giloop_figures *figures)
{
    const char *name;
    for (uint32_t i = 0; (name = giloop_figures_name(figures, i)) != NULL; i++)
        tour_digest(t, &(double){giloop_figures_value(figures, name)}, sizeof(double));
    giloop_figures_free(figures);
}

void tour_digest_table(tour *t, giloop_table *table)
{
    STEP(giloop_table_write(t->ctx, table, tour_path(t, "table.tsv")));
    tour_digest_file(t);
    giloop_table_free(table);
}

uint64_t tour_in_full(const char *folder)
{
    tour *t = &(tour){.folder = folder};
    tour_inputs in;
    REQUIRE(giloop_context_new(2, &t->ctx) == GILOOP_OK);
    tour_open(t, &in);
    for (int leg = 0; leg < TOUR_LEGS; leg++) tour_walk(t, &in, leg);
    tour_close(&in);
    giloop_context_free(t->ctx);
    return t->digest;
}
