/* Promoters and enhancers from a chromatin-state BED. */
#include "analysis/annotation/states.h"
#include "core/memory.h"
#include "genome/table.h"

#include <string.h>

enum { NAME_COLUMN = 3 };

void giloop_states_free(giloop_states *states)
{
    if (!states) return;
    gil_intervals_free(&states->enhancers);
    gil_intervals_free(&states->promoters);
    free(states);
}

/* The short names are those of ENCODE's combined segmentation. */
static gil_intervals *list_for(giloop_states *states, const char *name)
{
    if (strcasestr(name, "tss") || strcasestr(name, "prom") || strcmp(name, "PF") == 0) return &states->promoters;
    if (strcasestr(name, "enh") || strcmp(name, "E") == 0 || strcmp(name, "WE") == 0) return &states->enhancers;
    return NULL;
}

static giloop_status take_state(giloop_context *ctx, gil_table *table, void *reader)
{
    giloop_states *states = reader;
    gil_interval mark;
    GIL_CHECK(gil_table_span(ctx, table, 1, &mark.start, &mark.end));
    GIL_CHECK(gil_table_chrom(ctx, table, 0, &states->promoters.chroms, &mark.chrom));
    if (mark.chrom == states->enhancers.chroms.count)
        GIL_CHECK(gil_chroms_add(ctx, &states->enhancers.chroms, gil_table_field(table, 0), 0));
    gil_intervals *list = list_for(states, gil_table_field(table, NAME_COLUMN));
    return list ? gil_intervals_add(ctx, list, mark) : GILOOP_OK;
}

giloop_status giloop_states_read(giloop_context *ctx, const char *path, giloop_states **out)
{
    static const gil_table_format BED = {"chrom, start, end, state", NAME_COLUMN + 1, gil_row_has_span,
                                         .take = take_state};
    if (out) *out = NULL;
    GIL_ENTER(ctx, path, out);
    giloop_states *states;
    GIL_CHECK(GIL_NEW(ctx, states, 1));
    giloop_status status;
    GIL_TRY(gil_table_read(ctx, path, &BED, states));
    if (!states->promoters.count && !states->enhancers.count)
        GIL_TRY(gil_fail(ctx, GILOOP_ERR_FORMAT,
                         "%s names no promoter or enhancer in column 4; it needs names such as TssA or Enh", path));
    GIL_TRY(gil_intervals_sort(ctx, &states->promoters));
    GIL_TRY(gil_intervals_sort(ctx, &states->enhancers));
    gil_drop_nested(&states->promoters);
    gil_drop_nested(&states->enhancers);
    *out = states;
    states = NULL;
done:
    giloop_states_free(states);
    return status;
}
