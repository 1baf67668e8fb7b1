#include "domains/fixture.h"

#include <math.h>
#include <stdlib.h>

labelled_map simulate_domains(const char *sizes, const char *resolution, const char *contacts, const char *seed)
{
    labelled_map map;
    giloop_options *opts;
    ASSERT_OK(giloop_options_new(test_ctx, &opts));
    ASSERT_OK(giloop_options_set_string(test_ctx, opts, "chrom_sizes", write_text("sizes", sizes)));
    ASSERT_OK(giloop_options_set_string(test_ctx, opts, "resolution", resolution));
    ASSERT_OK(giloop_options_set_string(test_ctx, opts, "contacts", contacts));
    ASSERT_OK(giloop_options_set_string(test_ctx, opts, "seed", seed));
    ASSERT_OK(giloop_simulate(test_ctx, opts, &map.matrix));
    giloop_options_free(opts);
    ASSERT_OK(giloop_simulate_write_domains(test_ctx, map.matrix, scratch_path("truth")));
    ASSERT_OK(giloop_domains_read(test_ctx, scratch_path("truth"), &map.truth));
    return map;
}

void labelled_map_free(labelled_map *map)
{
    giloop_matrix_free(map->matrix);
    giloop_domains_free(map->truth);
}

giloop_matrix *paint_map(uint32_t bins, double (*enrichment)(uint32_t row, uint32_t column))
{
    const size_t most = (size_t)bins * bins;
    uint32_t *rows = calloc(2 * most, sizeof *rows), *far = rows + most;
    double *values = calloc(most, sizeof *values);
    size_t count = 0;
    for (uint32_t row = 0; row < bins; row++)
        for (uint32_t column = row; column < bins; column++, count++) {
            rows[count] = row;
            far[count] = column;
            values[count] = round(1000 * enrichment(row, column) / (column - row + 1));
        }
    giloop_matrix *matrix;
    ASSERT_OK(giloop_matrix_from_arrays(test_ctx, 1, (const char *[]){"chr1"}, &(int64_t){bins * 25000LL}, 25000, count,
                                        NULL, rows, far, values, NULL, &matrix));
    free(rows);
    free(values);
    return matrix;
}

giloop_domains *domains_from(const char *bed)
{
    giloop_domains *domains;
    ASSERT_OK(giloop_domains_read(test_ctx, write_text("domains.bed", bed), &domains));
    return domains;
}

const columns *columns_of(const giloop_domains *domains, int32_t table)
{
    static columns tables[GILOOP_TRACK + 1];
    columns *own = &tables[table];
    const char *const names[] = {"chrom", "start", "end", "score", "level", "insulation", "p_value"};
    double *const values[] = {own->chrom, own->start, own->end, own->score, own->level, own->insulation, own->p_value};
    own->count = giloop_domains_count(domains, table);
    ck_assert_uint_le(own->count, sizeof own->chrom / sizeof *own->chrom);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        ASSERT_OK(giloop_domains_column(test_ctx, domains, table, names[i], values[i]));
    return own;
}

const char *call_bed(giloop_context *ctx, const giloop_model *model, const giloop_matrix *matrix)
{
    giloop_domains *domains;
    ck_assert_msg(giloop_domains_call(ctx, model, matrix, test_opts, &domains) == GILOOP_OK, "%s",
                  giloop_context_message(ctx));
    ASSERT_OK(giloop_domains_write(test_ctx, domains, GILOOP_DOMAINS, scratch_path("called")));
    giloop_domains_free(domains);
    return read_file(scratch_path("called"), NULL);
}

double take_metric(giloop_figures *metrics, const char *name)
{
    const double value = giloop_figures_value(metrics, name);
    giloop_figures_free(metrics);
    return value;
}
