/* Names the genes that start at each anchor, and classes the loops. */
#include "analysis/quantification/quantification.h"

#include "analysis/annotation/states.h"
#include "core/memory.h"
#include "genome/genes.h"

#include <string.h>

enum { POLL_LOOPS = 256 };

typedef struct {
    char *text;
    size_t capacity;
} name_list;

static giloop_status add_name(giloop_context *ctx, name_list *names, const char *name)
{
    if (gil_list_has(names->text, ',', name)) return GILOOP_OK;
    const size_t length = strlen(names->text);
    GIL_CHECK(GIL_RESERVE(ctx, names->text, names->capacity, length + strlen(name) + 2));
    stpcpy(stpcpy(names->text + length, length ? "," : ""), name);
    return GILOOP_OK;
}

static giloop_status list_names(giloop_context *ctx, const giloop_genes *genes, const char *chrom, int64_t start,
                                int64_t end, name_list *names)
{
    size_t count, first = 0;
    const gil_start_site *sites = gil_start_sites_on(genes, chrom, &count);
    for (size_t last = count; first < last;) {
        const size_t middle = first + (last - first) / 2;
        if (sites[middle].position < start)
            first = middle + 1;
        else
            last = middle;
    }
    *names->text = '\0';
    for (size_t i = first; i < count && sites[i].position < end; i++)
        GIL_CHECK(add_name(ctx, names, *sites[i].name ? sites[i].name : "."));
    return GILOOP_OK;
}

/* Word 0 stands for no gene. */
static giloop_status add_names(giloop_context *ctx, giloop_table *table, const giloop_labels *loops,
                               const giloop_genes *genes, int side, int64_t reach, double **words)
{
    name_list names = {};
    size_t word_count = 1;
    giloop_status status;
    GIL_TRY(GIL_RESERVE(ctx, names.text, names.capacity, 1));
    GIL_TRY(gil_result_add(ctx, table, side ? "genes2" : "genes1", words));
    GIL_TRY(gil_result_add_word(ctx, table, "."));
    for (size_t i = 0; i < loops->count; i++) {
        const gil_pair *loop = &loops->pairs[i];
        const int64_t anchor = side ? loop->right : loop->left;
        if (i % POLL_LOOPS == 0) GIL_TRY(gil_poll(ctx));
        GIL_TRY(list_names(ctx, genes, loops->chroms.items[loop->chrom].name, anchor - reach, anchor + reach, &names));
        if (!*names.text) continue;
        GIL_TRY(gil_result_add_word(ctx, table, names.text));
        (*words)[i] = (double)word_count++;
    }
done:
    free(names.text);
    return status;
}

giloop_status gil_add_gene_columns(giloop_context *ctx, giloop_table *table, const giloop_labels *loops,
                                   const giloop_genes *genes, const giloop_domains *enhancers, int64_t reach)
{
    gil_intervals peaks = {};
    double *names[2], *classes;
    giloop_status status = GILOOP_OK;
    if (enhancers) GIL_TRY(gil_peak_midpoints(ctx, enhancers, &peaks));
    if (loops->count && !gil_chroms_share(&loops->chroms, &genes->chroms))
        GIL_TRY(gil_no_shared_chrom(ctx, "genes", &genes->chroms, &loops->chroms));
    if (loops->count && enhancers && !gil_chroms_share(&loops->chroms, &peaks.chroms))
        GIL_TRY(gil_no_shared_chrom(ctx, "enhancers", &peaks.chroms, &loops->chroms));
    for (int side = 0; side < 2; side++) GIL_TRY(add_names(ctx, table, loops, genes, side, reach, &names[side]));
    GIL_TRY(gil_add_regulation_column(ctx, table, &classes));
    for (size_t i = 0; i < loops->count; i++) {
        const gil_pair *loop = &loops->pairs[i];
        const char *chrom = loops->chroms.items[loop->chrom].name;
        if (gil_chroms_find(&genes->chroms, chrom) < 0) continue;
        size_t count;
        const gil_interval *own = gil_intervals_on(&peaks, chrom, &count);
        gil_state states[2];
        for (int side = 0; side < 2; side++) {
            const int64_t anchor = side ? loop->right : loop->left;
            states[side] = names[side][i] > 0                                             ? GIL_PROMOTER
                           : gil_any_overlaps(own, count, anchor - reach, anchor + reach) ? GIL_ENHANCER
                                                                                          : GIL_NO_STATE;
        }
        classes[i] = gil_regulation_class(states[0], states[1]);
    }
done:
    gil_intervals_free(&peaks);
    return status;
}
