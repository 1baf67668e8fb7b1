/* Insulation and compartments, against their definitions and against what the simulator planted. */
#include "matrix/simulate/layout.h"
#include "stats/lanczos.h"
#include "support/support.h"

#include <giloop/compartments.h>
#include <giloop/simulate.h>

#include <stdio.h>

enum { BINS = 300, BIN_BP = 10000, WINDOW = 10, EMPTY_BIN = 77, BOUNDARY = 150 };

static double contacts[BINS][BINS];

static double pearson(const double *a, const double *b, size_t count)
{
    double n = 0, x = 0, y = 0, xx = 0, yy = 0, xy = 0;
    for (size_t i = 0; i < count; i++) {
        if (isnan(a[i] + b[i])) continue;
        n++, x += a[i], y += b[i], xx += a[i] * a[i], yy += b[i] * b[i], xy += a[i] * b[i];
    }
    ck_assert_double_gt(n, 0.8 * (double)count);
    return (n * xy - x * y) / sqrt((n * xx - x * x) * (n * yy - y * y));
}

/* Two domains, random biases and noise. Far contacts are many, so that balancing must allow for them. */
static giloop_matrix *random_map(uint64_t seed)
{
    static uint32_t rows[BINS * BINS], columns[BINS * BINS];
    static double values[BINS * BINS];
    gil_random random = {seed};
    double bias[BINS];
    size_t count = 0;
    for (int i = 0; i < BINS; i++) bias[i] = i == EMPTY_BIN ? 0 : 0.7 + 0.6 * gil_random_uniform(&random);
    for (int i = 0; i < BINS; i++)
        for (int j = i; j < BINS; j++, count++) {
            const double mean =
                (60 + 2000.0 / (j - i + 1)) * ((i < BOUNDARY) == (j < BOUNDARY) ? 2 : 1) * bias[i] * bias[j];
            rows[count] = (uint32_t)i, columns[count] = (uint32_t)j;
            contacts[i][j] = values[count] = round(mean * (0.9 + 0.2 * gil_random_uniform(&random)));
        }
    giloop_matrix *map;
    ASSERT_OK(giloop_matrix_from_arrays(test_ctx, 1, (const char *[]){"chr1"}, (int64_t[]){BINS * BIN_BP}, BIN_BP,
                                        count, NULL, rows, columns, values, NULL, &map));
    return map;
}

START_TEST(insulation_is_the_mean_of_a_diamond_of_balanced_contacts)
{
    giloop_matrix *map = random_map((uint64_t)_i);
    giloop_table *table;
    double divisors[BINS], wanted[BINS];
    ASSERT_OK(giloop_matrix_balance_ice(test_ctx, map, BIN_BP, 1, divisors));
    ASSERT_OK(giloop_insulation(test_ctx, map, NULL, &table));
    ck_assert_uint_eq(giloop_table_rows(table), BINS);
    const double *scores = giloop_table_column(table, "insulation"),
                 *strengths = giloop_table_column(table, "boundary_strength");
    for (int bin = 0; bin < BINS; bin++) {
        double sum = 0, pixels = 0;
        for (int i = GIL_MAX(bin - WINDOW + 1, 0); i <= bin; i++)
            for (int j = GIL_MAX(bin, i + 2); j < GIL_MIN(bin + WINDOW, BINS); j++)
                if (!isnan(divisors[i] * divisors[j])) sum += contacts[i][j] / divisors[i] / divisors[j], pixels++;
        wanted[bin] = log2(sum / pixels);
    }
    int strongest = 0, above = 0, below = 0;
    for (int bin = 0; bin < BINS; bin++) {
        if (!isnan(scores[bin])) ck_assert_double_eq_tol(scores[bin] - scores[200], wanted[bin] - wanted[200], 0.02);
        if (strengths[bin] > fmax(strengths[strongest], 0)) strongest = bin;
        above += scores[bin] > 0, below += scores[bin] < 0;
    }
    ck_assert(isnan(scores[EMPTY_BIN]) && isnan(scores[0]));
    ck_assert(above > 140 && abs(above - below) <= 1);
    ck_assert(strongest == BOUNDARY - 1 || strongest == BOUNDARY);
    ck_assert_double_gt(strengths[strongest], 0.5);
    giloop_table_free(table);
    set_option("insulation_window", "10k");
    ASSERT_FAILS(giloop_insulation(test_ctx, map, test_opts, &table), GILOOP_ERR_ARGUMENT, "from 3 to 1000 bins");
    giloop_matrix_free(map);
}

/* Q diag(values) Q, where Q is the reflection in a fixed vector. */
static giloop_status multiply_known(giloop_context *, void *values, const float *vector, float *product)
{
    for (int pass = 0; pass < 2; pass++, vector = product) {
        double along = 0;
        for (int i = 0; i < BINS; i++) along += vector[i];
        for (int i = 0; i < BINS; i++)
            product[i] = (float)((vector[i] - 2 * along / BINS) * (pass ? 1 : ((double *)values)[i]));
    }
    return GILOOP_OK;
}

START_TEST(eigenvectors_are_found_by_magnitude)
{
    static double vectors[3][BINS];
    double spectrum[BINS], values[3];
    for (int i = 0; i < BINS; i++) spectrum[i] = _i == 0 ? 4 * sin(i) : 0;
    spectrum[5] = 9, spectrum[50] = -10, spectrum[250] = _i == 0 ? 8.5 : 0;
    ASSERT_OK(gil_leading_eigenvectors(test_ctx, multiply_known, spectrum, BINS, 3, values, *vectors));
    const int order[] = {50, 5, 250};
    for (int k = 0; k < 3; k++) {
        ck_assert_double_eq_tol(values[k], spectrum[order[k]], 1e-3);
        if (spectrum[order[k]] != 0) ck_assert_double_eq_tol(fabs(vectors[k][order[k]]), 1 - 2.0 / BINS, 1e-3);
    }
}

static giloop_matrix *simulate(const char *structures, int seed)
{
    giloop_matrix *map;
    set_option("structures", structures);
    set_option("resolution", "50k");
    set_option("chrom_sizes", write_text("sizes", "chr1 30000000\nchr2 20000000\nshort 200000\n"));
    ASSERT_OK(giloop_options_set_i64(test_ctx, test_opts, "seed", seed));
    ASSERT_OK(giloop_simulate(test_ctx, test_opts, &map));
    return map;
}

/* The planted values of the first two chromosomes, and a track that only loosely follows them, times `sign`. */
static giloop_signal *planted(const giloop_matrix *map, double sign, double *truth)
{
    const gil_layout *layouts;
    gil_random random = {7};
    giloop_signal *signal;
    ASSERT_OK(gil_simulated_layouts(test_ctx, map, &layouts));
    FILE *file = fopen(scratch_path("track.bedgraph"), "w");
    ck_assert_ptr_nonnull(file);
    for (int chrom = 0; chrom < 2; chrom++)
        for (uint32_t bin = 0; bin < layouts[chrom].bins; bin++) {
            *truth = layouts[chrom].confounders.bins[bin].compartment;
            fprintf(file, "%d\t%u\t%u\t%.0f\n", chrom + 1, bin * 50000, (bin + 1) * 50000,
                    100 * sign * *truth++ + 300 * gil_random_uniform(&random));
        }
    fclose(file);
    ASSERT_OK(giloop_signal_open(test_ctx, scratch_path("track.bedgraph"), &signal));
    return signal;
}

START_TEST(planted_compartments_are_recovered_and_oriented)
{
    giloop_matrix *map = simulate("domains,loops,compartments", _i);
    const double sign = _i % 2 ? 1 : -1;
    double truth[1000] = {};
    giloop_signal *signal = planted(map, sign, truth);
    giloop_table *track, *saddle;
    giloop_figures *metrics;
    ASSERT_OK(giloop_compartments(test_ctx, map, signal, NULL, &track, &saddle, &metrics));
    ck_assert_uint_eq(giloop_table_rows(track), 1004);
    const double *found = giloop_table_column(track, "compartment"),
                 *cells = giloop_table_column(saddle, "over_expected");
    ck_assert_double_gt(sign * pearson(found, truth, 600), 0.9);
    ck_assert_double_gt(sign * pearson(found + 600, truth + 600, 400), 0.9);
    ck_assert(isnan(found[1002]));
    /* Bins of strength s meet exp(s * s) times as often within a compartment, and exp(-s * s) between two. */
    const double strength = giloop_figures_value(metrics, "strength");
    ck_assert(strength > exp(2 * 0.45 * 0.45) && strength < exp(2 * 0.96 * 0.96));
    ck_assert(cells[0] > 1 && cells[GILOOP_SADDLE_SIDE * GILOOP_SADDLE_SIDE - 1] > 1 &&
              cells[GILOOP_SADDLE_SIDE - 1] < 1);

    giloop_context *alone;
    giloop_table *again;
    ck_assert_int_eq(giloop_context_new(1, &alone), GILOOP_OK);
    ck_assert_int_eq(giloop_compartments(alone, map, signal, NULL, &again, NULL, NULL), GILOOP_OK);
    ck_assert_mem_eq(found, giloop_table_column(again, "compartment"), 1000 * sizeof *found);
    giloop_table_free(again), giloop_context_free(alone);
    giloop_table_free(track), giloop_table_free(saddle), giloop_figures_free(metrics), giloop_signal_free(signal);
    giloop_matrix_free(map);
}

START_TEST(regions_stand_alone_and_faults_are_named)
{
    giloop_matrix *map = simulate("none", 1);
    giloop_table *track;
    giloop_figures *metrics;
    giloop_signal *signal;
    set_option("region", "chr1:0-10M,chr1:9M-20M");
    ASSERT_OK(giloop_compartments(test_ctx, map, NULL, test_opts, &track, NULL, &metrics));
    ck_assert_uint_eq(giloop_table_rows(track), 400);
    ck_assert_double_lt(giloop_figures_value(metrics, "strength"), 1.5);
    giloop_table_free(track), giloop_figures_free(metrics);
    set_option("region", "short");
    ASSERT_FAILS(giloop_compartments(test_ctx, map, NULL, test_opts, &track, NULL, NULL), GILOOP_ERR_MISMATCH,
                 "10 usable bins");
    ASSERT_OK(giloop_signal_open(test_ctx, write_text("other", "2L 0 100 1\n"), &signal));
    ASSERT_FAILS(giloop_compartments(test_ctx, map, signal, NULL, &track, NULL, NULL), GILOOP_ERR_MISMATCH,
                 "they are on 2L");
    ck_assert_ptr_null(track);
    giloop_signal_free(signal), giloop_matrix_free(map);
    ASSERT_OK(giloop_matrix_from_arrays(test_ctx, 1, (const char *[]){"long"}, (int64_t[]){13000000}, 1000, 1, NULL,
                                        (uint32_t[]){1}, (uint32_t[]){5}, (double[]){1}, NULL, &map));
    giloop_options *fine;
    ASSERT_OK(giloop_options_new(test_ctx, &fine));
    ASSERT_OK(giloop_options_set_i64(test_ctx, fine, "resolution", 1000));
    ASSERT_FAILS(giloop_compartments(test_ctx, map, NULL, fine, &track, NULL, NULL), GILOOP_ERR_LIMIT, "12500");
    giloop_options_free(fine), giloop_matrix_free(map);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, insulation_is_the_mean_of_a_diamond_of_balanced_contacts, 0, 3);
    tcase_add_loop_test(tests, eigenvectors_are_found_by_magnitude, 0, 2);
    tcase_add_loop_test(tests, planted_compartments_are_recovered_and_oriented, 1, 4);
    tcase_add_test(tests, regions_stand_alone_and_faults_are_named);
}
