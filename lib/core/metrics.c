#include "core/metrics.h"

#include "core/memory.h"
#include "core/result_table.h"

#include <math.h>
#include <string.h>

struct giloop_figures {
    size_t count;
    gil_metric items[];
};

giloop_status gil_metrics_new(giloop_context *ctx, const gil_metric *items, size_t count, giloop_figures **out)
{
    if (!out) return GILOOP_OK;
    *out = gil_calloc(ctx, 1, sizeof **out + count * sizeof *items);
    if (!*out) return GILOOP_ERR_MEMORY;
    (*out)->count = count;
    memcpy((*out)->items, items, count * sizeof *items);
    return GILOOP_OK;
}

void gil_results_begin(giloop_table **table, giloop_figures **figures)
{
    if (table) *table = NULL;
    if (figures) *figures = NULL;
}

giloop_status gil_results_end(giloop_status status, giloop_table **table, giloop_figures **figures)
{
    if (status == GILOOP_OK) return status;
    if (table) giloop_table_free(*table);
    if (figures) giloop_figures_free(*figures);
    gil_results_begin(table, figures);
    return status;
}

void giloop_figures_free(giloop_figures *figures)
{
    free(figures);
}

const char *giloop_figures_name(const giloop_figures *figures, uint32_t index)
{
    return figures && index < figures->count ? figures->items[index].name : NULL;
}

double giloop_figures_value(const giloop_figures *figures, const char *name)
{
    for (size_t i = 0; figures && name && i < figures->count; i++)
        if (strcmp(figures->items[i].name, name) == 0) return figures->items[i].value;
    return NAN;
}

giloop_status giloop_figures_table(giloop_context *ctx, const giloop_figures *figures, giloop_table **out)
{
    if (out) *out = NULL;
    GIL_ENTER(ctx, figures, out);
    giloop_status status;
    GIL_TRY(gil_result_new(ctx, 1, out));
    for (size_t i = 0; i < figures->count; i++) {
        double *cell;
        GIL_TRY(gil_result_add(ctx, *out, figures->items[i].name, &cell));
        *cell = figures->items[i].value;
    }
done:
    return gil_results_end(status, out, NULL);
}
