#include "domains/fixture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static giloop_domains *call(const giloop_matrix *matrix)
{
    giloop_domains *domains;
    ASSERT_OK(giloop_domains_call(test_ctx, NULL, matrix, test_opts, &domains));
    return domains;
}

static const struct {
    const char *resolution, *contacts;
} SETTINGS[] = {{"10k", "10M"}, {"25k", "30M"}, {"25k", "600k"}, {"40k", "3M"}, {"50k", "3M"}};

START_TEST(planted_boundaries_are_found_at_any_resolution_and_depth)
{
    labelled_map map = simulate_domains("chr1 30000000\n", SETTINGS[_i].resolution, SETTINGS[_i].contacts, "1");
    giloop_domains *domains = call(map.matrix);
    giloop_figures *metrics;
    ASSERT_OK(giloop_domains_evaluate(test_ctx, domains, map.truth, NULL, &metrics));
    ck_assert_double_gt(take_metric(metrics, "f1"), 0.7);
    giloop_domains_free(domains);
    labelled_map_free(&map);
}
END_TEST

START_TEST(the_three_tables_agree)
{
    labelled_map map = simulate_domains("chr1 20010000\nchr2 9000000\n", "25k", "5M", "2");
    giloop_domains *domains = call(map.matrix);
    const columns *rows = columns_of(domains, GILOOP_DOMAINS), *ends = columns_of(domains, GILOOP_BOUNDARIES);
    size_t inner = 0;
    for (size_t i = 0; i < rows->count; i++) {
        size_t holders = 0, own_ends = 0;
        for (size_t k = 0; k < rows->count; k++) {
            if (k == i || rows->chrom[k] != rows->chrom[i]) continue;
            const bool holds = rows->start[k] <= rows->start[i] && rows->end[i] <= rows->end[k];
            const bool is_held = rows->start[i] <= rows->start[k] && rows->end[k] <= rows->end[i];
            ck_assert(holds || is_held || rows->end[k] <= rows->start[i] || rows->end[i] <= rows->start[k]);
            ck_assert(!holds || k < i);
            holders += holds;
        }
        for (size_t k = 0; k < ends->count; k++)
            own_ends += ends->chrom[k] == rows->chrom[i] && ends->level[k] <= rows->level[i] &&
                        (fabs(ends->start[k] - rows->start[i]) < 25000 || fabs(ends->end[k] - rows->end[i]) < 25000);
        ck_assert_uint_eq(own_ends, 2);
        ck_assert_double_eq(rows->level[i], holders + 1);
        ck_assert(rows->score[i] > 0 && rows->score[i] <= 1 && rows->end[i] <= 20010000);
        inner += holders > 0;
    }
    ck_assert_uint_gt(inner, 5);
    const columns *track = columns_of(domains, GILOOP_TRACK);
    double expected_ends = 0;
    for (size_t i = 0; i < track->count; i++) expected_ends += track->score[i];
    ck_assert_uint_gt(track->count, 1000);
    ck_assert(expected_ends > 0.4 * ends->count && expected_ends < 1.5 * ends->count);

    set_option("max_level", "1");
    giloop_domains *outermost = call(map.matrix);
    ck_assert_uint_eq(giloop_domains_count(outermost, GILOOP_DOMAINS), rows->count - inner);
    set_option("max_level", NULL);
    set_option("strictness", "2");
    giloop_domains *strict = call(map.matrix);
    ck_assert_uint_lt(giloop_domains_count(strict, GILOOP_DOMAINS), rows->count);
    giloop_domains_free(strict);
    giloop_domains_free(outermost);
    giloop_domains_free(domains);
    labelled_map_free(&map);
}
END_TEST

/* Blocks of 1 Mb. One has a hole of 2 bins, and another a gap of 12. */
static double blocks_with_gaps(uint32_t row, uint32_t column)
{
    for (int side = 0; side < 2; side++) {
        const uint32_t bin = side ? row : column;
        if (bin / 2 == 50 || (bin >= 254 && bin < 266)) return 0;
    }
    return row / 40 == column / 40 ? 4 : 1;
}

START_TEST(domains_bridge_holes_but_not_gaps)
{
    giloop_matrix *matrix = paint_map(600, blocks_with_gaps);
    const char *bed = call_bed(test_ctx, NULL, matrix);
    ck_assert_ptr_nonnull(strstr(bed, "chr1\t2000000\t3000000\t"));
    ck_assert_ptr_nonnull(strstr(bed, "chr1\t12000000\t13000000\t")); /* Across the seam of two tiles. */
    giloop_domains *domains = domains_from(bed);
    const columns *rows = columns_of(domains, GILOOP_DOMAINS);
    for (size_t i = 0; i < rows->count; i++) ck_assert(rows->end[i] <= 254 * 25000 || rows->start[i] >= 266 * 25000);

    set_option("region", "chr1:8.9M-11.5M");
    set_option("blacklist", write_text("blacklist", "chr1 10400000 10700000\n"));
    bed = call_bed(test_ctx, NULL, matrix);
    ck_assert_ptr_eq(strstr(bed, "chr1\t9000000\t10000000\t"), bed);
    ck_assert_ptr_null(strstr(bed, "\t10000000\t11000000\t"));
    ck_assert_ptr_null(strstr(bed, "\t12000000\t"));
    giloop_domains_free(domains);

    ck_assert_int_eq(mkfifo(scratch_path("pipe"), 0600), 0);
    set_option("blacklist", scratch_path("pipe"));
    ASSERT_FAILS(giloop_domains_call(test_ctx, NULL, matrix, test_opts, &domains), GILOOP_ERR_ARGUMENT, "is a pipe");
    giloop_matrix_free(matrix);
}
END_TEST

static double nothing(uint32_t row, uint32_t column)
{
    return row == column;
}

static double featureless(uint32_t row, uint32_t column)
{
    return row <= column;
}

START_TEST(maps_without_structure_give_no_domains)
{
    giloop_matrix *maps[] = {paint_map(50, nothing), paint_map(2, featureless), paint_map(400, featureless)};
    for (size_t i = 0; i < 3; i++) {
        ck_assert_str_eq(call_bed(test_ctx, NULL, maps[i]), "");
        giloop_matrix_free(maps[i]);
    }
}
END_TEST

static giloop_matrix *simulate_null(const char *sizes, const char *structures, const char *contacts)
{
    giloop_matrix *matrix;
    set_option("chrom_sizes", write_text("sizes", sizes));
    set_option("structures", structures);
    set_option("contacts", contacts);
    ASSERT_OK(giloop_simulate(test_ctx, test_opts, &matrix));
    return matrix;
}

START_TEST(noise_is_not_called_at_any_depth)
{
    static const char *const STRUCTURES[] = {"none", "hichip"}, *const CONTACTS[] = {"40k", "300k", "30M"};
    giloop_matrix *matrix = simulate_null("chr1 40000000\n", STRUCTURES[_i / 3], CONTACTS[_i % 3]);
    giloop_domains *domains = call(matrix);
    ck_assert_uint_le(giloop_domains_count(domains, GILOOP_DOMAINS), 2);
    ck_assert_uint_gt(giloop_domains_count(domains, GILOOP_TRACK), 1000);
    giloop_domains_free(domains);
    giloop_matrix_free(matrix);
}
END_TEST

START_TEST(the_two_ends_of_a_contig_make_no_domain)
{
    char sizes[100 * 16], *end = sizes;
    for (int i = 0; i < 100; i++) end += sprintf(end, "c%d 300000\n", i);
    giloop_matrix *matrix = simulate_null(sizes, "none", "3M");
    giloop_domains *domains = call(matrix);
    ck_assert_uint_le(giloop_domains_count(domains, GILOOP_DOMAINS), 1);
    ck_assert_uint_gt(giloop_domains_count(domains, GILOOP_TRACK), 2000);
    giloop_domains_free(domains);
    giloop_matrix_free(matrix);
}
END_TEST

START_TEST(a_contig_among_many_gives_what_it_gives_alone)
{
    labelled_map map = simulate_domains("a 4000000\nb 20000\nc 5000000\nd 12000000\ne 3000000\n", "10k", "5M", "4");
    giloop_domains *all = call(map.matrix);
    set_option("chrom", "c");
    giloop_domains *alone = call(map.matrix);
    const columns *rows = columns_of(all, GILOOP_BOUNDARIES);
    size_t first = 0, count = 0;
    while (rows->chrom[first] < 2) first++;
    while (rows->chrom[first + count] == 2) count++;
    double starts[100];
    ck_assert(count > 3 && count < 100);
    memcpy(starts, rows->start + first, count * sizeof *starts);
    rows = columns_of(alone, GILOOP_BOUNDARIES);
    ck_assert_uint_eq(rows->count, count);
    ck_assert_mem_eq(rows->start, starts, count * sizeof *starts);
    giloop_domains_free(alone);
    giloop_domains_free(all);
    labelled_map_free(&map);
}
END_TEST

static double blocks_of_40(uint32_t row, uint32_t column)
{
    return row / 40 == column / 40 ? 4 : 1;
}

START_TEST(a_boundary_has_its_insulation_and_p_value)
{
    giloop_matrix *matrix = paint_map(400, blocks_of_40);
    giloop_domains *domains = call(matrix);
    const columns *ends = columns_of(domains, GILOOP_BOUNDARIES);
    ck_assert_uint_eq(ends->count, 11);
    for (size_t i = 1; i < 10; i++) {
        ck_assert_double_eq_tol(ends->insulation[i], log2(1.0 / 4), 0.5); /* The biases take up some of the step. */
        ck_assert_double_lt(ends->p_value[i], 1e-10);
    }
    ck_assert(isnan(ends->insulation[0]) && isnan(ends->p_value[10])); /* Nothing crosses a chromosome's ends. */
    giloop_domains_free(domains);
    giloop_matrix_free(matrix);
}
END_TEST

/* The first `bins` of a map, as a new one with bins of `new_bp`. */
static giloop_matrix *copy_map(const giloop_matrix *matrix, uint32_t bins, uint32_t bin_bp, uint32_t new_bp)
{
    enum { MOST_BINS = 8000, WIDTH = 200 };
    static float band[MOST_BINS][WIDTH];
    static uint32_t rows[MOST_BINS * WIDTH], far[MOST_BINS * WIDTH];
    static double values[MOST_BINS * WIDTH];
    ASSERT_OK(giloop_matrix_band(test_ctx, matrix, 0, bin_bp, WIDTH, GILOOP_BAND_COUNTS, *band, NULL, NULL));
    size_t count = 0;
    for (uint32_t row = 0; row < bins; row++)
        for (uint32_t d = 0; d < WIDTH; d++) {
            if (!(band[row][d] > 0)) continue;
            rows[count] = row;
            far[count] = row + d;
            values[count++] = band[row][d];
        }
    giloop_matrix *copy;
    ASSERT_OK(giloop_matrix_from_arrays(test_ctx, 1, (const char *[]){"chr1"}, &(int64_t){(int64_t)bins * new_bp},
                                        new_bp, count, NULL, rows, far, values, NULL, &copy));
    return copy;
}

/* The contacts of a simulated mammal at 25 kb, in bins of 1 kb: domains of about 30 kb. */
START_TEST(fine_bins_find_small_domains)
{
    labelled_map map = simulate_domains("chr1 20000000\n", "25k", "4M", "5");
    giloop_matrix *small = copy_map(map.matrix, 800, 25000, 1000);
    set_option("resolution", "1000");
    giloop_domains *domains = call(small);
    const columns *found = columns_of(domains, GILOOP_DOMAINS);
    static int64_t starts[4096], ends[4096];
    for (size_t i = 0; i < found->count; i++) {
        starts[i] = (int64_t)found->start[i] * 25;
        ends[i] = (int64_t)found->end[i] * 25;
    }
    giloop_domains *stretched;
    giloop_figures *metrics;
    ASSERT_OK(giloop_domains_from_arrays(test_ctx, 1, (const char *[]){"chr1"}, found->count, (uint32_t[4096]){0},
                                         starts, ends, &stretched));
    ASSERT_OK(giloop_domains_evaluate(test_ctx, stretched, map.truth, NULL, &metrics));
    ck_assert_double_gt(take_metric(metrics, "f1"), 0.7);
    giloop_domains_free(stretched);
    giloop_domains_free(domains);
    giloop_matrix_free(small);
    labelled_map_free(&map);
}
END_TEST

START_TEST(the_default_bin_follows_the_genome_and_the_depth)
{
    static const struct {
        const char *sizes, *contacts;
        uint32_t bin_bp;
    } CASES[] = {{"chr1 40000000\n", "10M", 10000}, {"chr1 8000000\n", "4M", 5000}, {"chr1 8000000\n", "100k", 10000}};
    labelled_map map = simulate_domains(CASES[_i].sizes, "5k", CASES[_i].contacts, "1");
    giloop_matrix *copy = copy_map(map.matrix, _i ? 1600 : 8000, 5000, 5000); /* A simulated one keeps its bin size. */
    giloop_domains *domains = call(copy);
    ck_assert_uint_eq(giloop_domains_resolution(domains), CASES[_i].bin_bp);
    giloop_matrix_free(copy);
    giloop_domains_free(domains);
    labelled_map_free(&map);
}
END_TEST

static void count_shallow_warnings(void *count, int32_t level, const char *message)
{
    *(int *)count += level == GILOOP_LOG_WARNING && strstr(message, "too shallow");
}

START_TEST(only_a_shallow_map_is_warned_of)
{
    for (int is_shallow = 0; is_shallow < 2; is_shallow++) {
        labelled_map map = simulate_domains("chr1 10000000\n", "50k", is_shallow ? "20k" : "200k", "1");
        int warnings = 0;
        giloop_context_set_log(test_ctx, count_shallow_warnings, &warnings);
        call_bed(test_ctx, NULL, map.matrix);
        giloop_context_set_log(test_ctx, NULL, NULL);
        ck_assert_int_eq(warnings, is_shallow);
        labelled_map_free(&map);
    }
}
END_TEST

static int32_t cancel_at_once(void *, const char *, uint64_t, uint64_t)
{
    return 1;
}

START_TEST(threads_and_a_cancel_change_nothing)
{
    labelled_map map = simulate_domains("chr1 40000000\n", "25k", "4M", "3");
    giloop_context *other;
    giloop_domains *domains;
    ASSERT_OK(giloop_context_new(3, &other));
    giloop_context_set_progress(test_ctx, cancel_at_once, NULL);
    ASSERT_FAILS(giloop_domains_call(test_ctx, NULL, map.matrix, NULL, &domains), GILOOP_ERR_CANCELLED, "cancelled");
    ck_assert_ptr_null(domains);
    giloop_context_set_progress(test_ctx, NULL, NULL);
    const char *bed = call_bed(test_ctx, NULL, map.matrix);
    ck_assert(strcmp(bed, call_bed(other, NULL, map.matrix)) == 0);
    giloop_context_free(other);
    labelled_map_free(&map);
}
END_TEST

START_TEST(models_and_settings_that_do_not_fit_are_refused)
{
    labelled_map map = simulate_domains("chr1 5000000\n", "5k", "1M", "1");
    giloop_model *of_loops, *of_domains, *published;
    giloop_domains *domains;
    giloop_loops *loops;
    ASSERT_OK(giloop_loop_model_bundled(test_ctx, &of_loops));
    ASSERT_OK(giloop_domain_model_bundled(test_ctx, &of_domains));
    ASSERT_FAILS(giloop_domains_call(test_ctx, of_loops, map.matrix, NULL, &domains), GILOOP_ERR_MISMATCH,
                 "this model finds loops, not domains");
    ASSERT_FAILS(giloop_loops_call(test_ctx, of_domains, map.matrix, NULL, NULL, &loops), GILOOP_ERR_MISMATCH,
                 "this model finds domains, not loops");
    set_option("resolution", "100k");
    ASSERT_FAILS(giloop_domains_call(test_ctx, NULL, map.matrix, test_opts, &domains), GILOOP_ERR_MISMATCH,
                 "1000 to 50000 bp");
    set_option("resolution", "25k");
    set_option("max_size", "60k");
    ASSERT_FAILS(giloop_domains_call(test_ctx, NULL, map.matrix, test_opts, &domains), GILOOP_ERR_ARGUMENT,
                 "under 3 bins");
    set_option("max_size", NULL);
    set_option("preset", "se-fcn");
    set_option("caller", "nested");
    ASSERT_OK(giloop_domain_model_new(test_ctx, test_opts, &published));
    ASSERT_FAILS(giloop_domains_call(test_ctx, published, map.matrix, test_opts, &domains), GILOOP_ERR_MISMATCH,
                 "needs a compact model");
    giloop_model_free(published);
    giloop_model_free(of_domains);
    giloop_model_free(of_loops);
    labelled_map_free(&map);
}
END_TEST

START_TEST(real_domains_match_arrowheads)
{
    giloop_matrix *matrix;
    giloop_domains *known;
    giloop_figures *metrics;
    set_option("chrom", "chr20");
    ASSERT_OK(
        giloop_matrix_open(test_ctx, shared_path("data/maps/train/IMR90.hg19.chr20.25kb.txt.gz"), test_opts, &matrix));
    ASSERT_OK(giloop_domains_read(test_ctx, shared_path("data/domains/train/IMR90.hg19.arrowhead.txt.gz"), &known));
    giloop_domains *domains = call(matrix);
    ASSERT_OK(giloop_domains_evaluate(test_ctx, domains, known, NULL, &metrics));
    ck_assert_double_gt(giloop_figures_value(metrics, "domain_f1"), 0.6);
    ck_assert_double_gt(take_metric(metrics, "f1"), 0.8);
    giloop_domains_free(domains);
    giloop_domains_free(known);
    giloop_matrix_free(matrix);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, planted_boundaries_are_found_at_any_resolution_and_depth, 0,
                        sizeof SETTINGS / sizeof *SETTINGS);
    tcase_add_test(tests, the_three_tables_agree);
    tcase_add_test(tests, domains_bridge_holes_but_not_gaps);
    tcase_add_test(tests, maps_without_structure_give_no_domains);
    tcase_add_loop_test(tests, noise_is_not_called_at_any_depth, 0, 6);
    tcase_add_test(tests, the_two_ends_of_a_contig_make_no_domain);
    tcase_add_test(tests, a_contig_among_many_gives_what_it_gives_alone);
    tcase_add_test(tests, a_boundary_has_its_insulation_and_p_value);
    tcase_add_test(tests, fine_bins_find_small_domains);
    tcase_add_loop_test(tests, the_default_bin_follows_the_genome_and_the_depth, 0, 3);
    tcase_add_test(tests, only_a_shallow_map_is_warned_of);
    tcase_add_test(tests, threads_and_a_cancel_change_nothing);
    tcase_add_test(tests, models_and_settings_that_do_not_fit_are_refused);
    if (have_shared_data()) tcase_add_test(tests, real_domains_match_arrowheads);
}
