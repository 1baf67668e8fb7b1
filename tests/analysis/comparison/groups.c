#include "analysis/comparison/groups.h"

#include "core/random.h"

#include <giloop/simulate.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void free_maps(map_list *list)
{
    while (list->count) giloop_matrix_free((giloop_matrix *)list->maps[--list->count]);
}

void add_simulated(map_list *list, int megabases, double contacts_per_mb, double dispersion)
{
    char sizes[32];
    giloop_options *opts;
    giloop_matrix *map;
    snprintf(sizes, sizeof sizes, "chr1 %d000000\n", megabases);
    ASSERT_OK(giloop_options_new(test_ctx, &opts));
    ASSERT_OK(giloop_options_set_string(test_ctx, opts, "chrom_sizes", write_text("sizes", sizes)));
    ASSERT_OK(giloop_options_set_f64(test_ctx, opts, "contacts", megabases * contacts_per_mb));
    ASSERT_OK(giloop_options_set_f64(test_ctx, opts, "dispersion", dispersion));
    ASSERT_OK(giloop_options_set_i64(test_ctx, opts, "replicate", list->count + 1));
    ASSERT_OK(giloop_simulate(test_ctx, opts, &map));
    list->maps[list->count++] = map;
    giloop_options_free(opts);
}

void add_share(map_list *list, const giloop_matrix *source, chance_fn chance, const void *user, double scale,
               bool adds_rest)
{
    const char *name = giloop_matrix_chrom_name(source, 0);
    const int64_t length = giloop_matrix_chrom_length(source, 0);
    giloop_pixels *pixels;
    ASSERT_OK(giloop_matrix_pixels(test_ctx, source, 0, BIN, 220, NULL, NULL, &pixels));
    const uint64_t count = giloop_pixels_count(pixels);
    const uint32_t *rows = giloop_pixels_rows(pixels), *columns = giloop_pixels_columns(pixels);
    double *values = calloc(2 * count, sizeof *values);
    gil_random random = gil_random_stream(1, list->count);
    for (uint64_t i = 0; i < count; i++) {
        const double all = giloop_pixels_values(pixels)[i];
        values[i] = scale * (double)gil_random_binomial(&random, (uint64_t)all, chance(user, rows[i], columns[i]));
        values[count + i] = all - values[i];
    }
    for (uint64_t part = 0; part <= adds_rest; part++) {
        giloop_matrix *map;
        ASSERT_OK(giloop_matrix_from_arrays(test_ctx, 1, &name, &length, BIN, count, NULL, rows, columns,
                                            values + part * count, NULL, &map));
        list->maps[list->count++] = map;
    }
    free(values);
    giloop_pixels_free(pixels);
}

const char *word_at(const giloop_table *table, const char *column, size_t row)
{
    return giloop_table_word(table, column, (uint32_t)giloop_table_column(table, column)[row]);
}

static double cell(const giloop_table *table, const char *column, size_t row)
{
    return giloop_table_column(table, column)[row];
}

outcome review(giloop_table *table)
{
    outcome seen = {0};
    for (size_t i = 0; i < giloop_table_rows(table); i++) {
        const char *name = word_at(table, "name", i);
        const double p = cell(table, "p", i), fdr = cell(table, "fdr", i), fold = cell(table, "log2_fold", i);
        const double rise = cell(table, "count2", i) / cell(table, "background2", i) -
                            cell(table, "count1", i) / cell(table, "background1", i);
        const char *wanted = isnan(p) ? "untested" : fdr > 0.05 ? "undecided" : rise > 0 ? "stronger" : "weaker";
        ck_assert_str_eq(name, wanted);
        if (isnan(p)) continue;
        ck_assert(p >= 0 && p <= fdr && fdr <= 1 && fold * rise >= -1e-12);
        seen.tested++;
        seen.stronger += strcmp(name, "stronger") == 0;
        seen.weaker += strcmp(name, "weaker") == 0;
        seen.nominal += p < 0.05;
        seen.increased += fold > 0;
    }
    seen.nominal /= seen.tested;
    seen.increased /= seen.tested;
    giloop_table_free(table);
    return seen;
}

giloop_table *compare_loops(const map_list *list, uint32_t first_count, const giloop_labels *loops)
{
    giloop_table *table;
    ASSERT_OK(giloop_compare_loops(test_ctx, NULL, list->maps, first_count, list->count - first_count, NULL, loops,
                                   test_opts, &table));
    return table;
}

giloop_table *compare_boundaries(const map_list *list, uint32_t first_count, const giloop_domains *domains)
{
    giloop_table *table;
    ASSERT_OK(giloop_compare_boundaries(test_ctx, NULL, list->maps, first_count, list->count - first_count, domains,
                                        test_opts, &table));
    return table;
}
