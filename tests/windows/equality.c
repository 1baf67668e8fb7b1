/* Windows give what a whole run gives, to the bit. */
#include "windows/fixture.h"

#include "config.h"
#include "core/random.h"
#include "domains/domain_list.h"

#include <glob.h>
#include <pthread.h>
#include <string.h>

enum { BINS = 524, LENGTH = BINS * BIN_BP, SEAM_BINS = 168, RANDOM_WINDOWS = 5, THREADS = 8 };
static const char SIZES[] = "chr1 5240000\n";

typedef enum { ARRAYS, HIC_8, HIC_9, COOL, SIMULATED, SUM, TEXT, BALANCED, SCALED, TINY, NARROW } container;
typedef enum { NO_MOTIFS, OWN_MOTIFS, WRONG_MOTIFS } motif_choice;

/* A value with a line end is a file's text. */
static const struct {
    container container;
    motif_choice motifs;
    const char *options[3][2];
} CASES[] = {
    {ARRAYS, NO_MOTIFS, {{0}}},
    {ARRAYS, WRONG_MOTIFS, {{"blacklist", "chr1 1650000 1720000\nchr1 5000000 5010000\n"}}},
    {HIC_8, OWN_MOTIFS, {{"thin", "0.5"}, {"seed", "3"}, {"max_level", "1"}}},
    {HIC_9, OWN_MOTIFS, {{"measured", "chr1 200000 3000000\nchr1 2500000 5100000\n"}}},
    {HIC_9, NO_MOTIFS, {{"resolution", "20000"}, {"min_distance", "100k"}, {"max_distance", "3M"}}},
    {COOL, OWN_MOTIFS, {{"max_distance", "700k"}}},
    {COOL, NO_MOTIFS, {{"thin", "0.4"}, {"blacklist", "chr1 0 30000\n"}, {"measured", "chr1 0 4000000\n"}}},
    {SIMULATED, OWN_MOTIFS, {{0}}},
    {SUM, NO_MOTIFS, {{0}}},
    {TEXT, NO_MOTIFS, {{"chrom", "chr1"}}},
    {BALANCED, NO_MOTIFS, {{0}}},
    {SCALED, NO_MOTIFS, {{"thin", "0.7"}}},
    {TINY, NO_MOTIFS, {{0}}},
    {NARROW, NO_MOTIFS, {{0}}},
};

static void distort(container kind, gil_pixels *pixels)
{
    size_t kept = 0;
    for (size_t i = 0; i < pixels->count; i++) {
        gil_pixel pixel = pixels->items[i];
        if (kind == BALANCED) pixel.value /= (3 + sin(pixel.row)) * (3 + sin(pixel.column));
        if (kind == SCALED) pixel.value *= 0.013;
        if (kind == TINY) pixel.value *= 0x1p-140;
        if (kind != NARROW || pixel.column - pixel.row < 120) pixels->items[kept++] = pixel;
    }
    pixels->count = kept;
}

/* NULL for the simulated map itself. */
static giloop_matrix *contain(container kind, const giloop_matrix *simulated)
{
    gil_pixels pixels = pixels_of(simulated, 0, BIN_BP);
    giloop_matrix *matrix = NULL;
    distort(kind, &pixels);
    if (kind == HIC_8 || kind == HIC_9) {
        ASSERT_OK(open_served(hic_of(kind == HIC_8 ? 8 : 9, &pixels, BINS, 50), &matrix));
    } else if (kind == COOL && GIL_HAVE_HDF5) {
        ASSERT_OK(giloop_matrix_write_cooler(test_ctx, simulated, BIN_BP, scratch_path("map")));
        matrix = open_map(scratch_path("map"));
    } else if (kind == SUM) {
        const served_file *file = hic_of(9, &pixels, BINS, 50);
        const char *path = write_bytes("map", file->bytes, file->size);
        ASSERT_OK(giloop_matrix_open_sum(test_ctx, (const char *[]){path, path}, 2, test_opts, &matrix));
    } else if (kind == TEXT) {
        matrix = open_map(write_dump("map", &pixels));
    } else if (kind != SIMULATED) {
        matrix = map_of(BINS, pixels.items, pixels.count);
    }
    free(pixels.items);
    return matrix;
}

static int64_t draw(gil_random *random, int64_t least, int64_t most)
{
    return least + (int64_t)gil_random_below(random, (uint64_t)(most - least + 1));
}

/* An edge lies within a peak's reach of a tile seam or a chromosome end half of the time. */
static void draw_side(gil_random *random, const gil_band *band, int64_t *edges)
{
    const int64_t bin_bp = band->bin_bp, length = band->bins * bin_bp, size = draw(random, 1, 2500000);
    const int64_t landmark = GIL_MIN(draw(random, 0, band->bins / SEAM_BINS + 1) * SEAM_BINS * bin_bp, length);
    const int64_t edge =
        draw(random, 0, 1) ? landmark + draw(random, -5 * bin_bp, 5 * bin_bp) : draw(random, 0, length);
    edges[0] = draw(random, 0, 1) ? edge : edge - size;
    edges[1] = edges[0] + size;
}

static uint64_t try_random_windows(giloop_context *ctx, const giloop_preparation *preparation, const whole_run *whole,
                                   uint64_t seed, int count)
{
    gil_random random = {seed};
    uint64_t loops = 0;
    for (int i = 0; i < count; i++) {
        int64_t edges[4];
        draw_side(&random, &whole->band, edges);
        draw_side(&random, &whole->band, edges + 2);
        if (i % 2 == 0) memcpy(edges + 2, edges, 2 * sizeof *edges);
        loops += assert_window_matches(ctx, preparation, whole, edges);
    }
    return loops;
}

static void assert_domains_match(const giloop_preparation *preparation, const giloop_domains *all, int64_t start,
                                 int64_t end)
{
    giloop_domains *some;
    ASSERT_OK(giloop_preparation_domains(test_ctx, preparation, start, end, &some));
    ck_assert(some->bin_bp == all->bin_bp && some->has_track == all->has_track);
    for (int table = 0; table < GIL_DOMAIN_TABLES; table++) {
        size_t count = 0;
        for (size_t i = 0; i < all->tables[table].count; i++) {
            const gil_domain *a = &all->tables[table].rows[i];
            if (a->chrom != giloop_preparation_chrom(preparation) || a->start >= end || a->end <= start) continue;
            EXPECT(count < some->tables[table].count);
            const gil_domain *b = &some->tables[table].rows[count++];
            EXPECT(a->chrom == b->chrom && a->start == b->start && a->end == b->end && a->level == b->level &&
                   a->score == b->score);
            EXPECT(isnan(a->p_value) ? isnan(b->p_value) : a->p_value == b->p_value && a->insulation == b->insulation);
        }
        ck_assert(count > 0 && count == some->tables[table].count);
    }
    giloop_domains_free(some);
}

/* Made anew, and by way of a file. */
static void prepare_both_ways(const giloop_browser *browser, uint32_t chrom, giloop_preparation **both)
{
    ASSERT_OK(giloop_preparation_new(test_ctx, browser, chrom, &both[0]));
    ASSERT_OK(giloop_preparation_save(test_ctx, both[0], scratch_path("prepared")));
    ASSERT_OK(giloop_preparation_load(test_ctx, browser, scratch_path("prepared"), &both[1]));
}

START_TEST(random_windows_equal_the_whole_run)
{
    fixture f = simulate(SIZES, "10000", "1.5M", "2"), other = simulate(SIZES, "10000", "1M", "6");
    set_option("threshold", "0.05");
    for (size_t k = 0; k < GIL_COUNT(CASES[_i].options) && CASES[_i].options[k][0]; k++) {
        const char *name = CASES[_i].options[k][0], *value = CASES[_i].options[k][1];
        set_option(name, strchr(value, '\n') ? write_text(name, value) : value);
    }
    giloop_matrix *contained = contain(CASES[_i].container, f.matrix), *matrix = contained ? contained : f.matrix;
    const giloop_features *features = (giloop_features *[]){NULL, f.motifs, other.motifs}[CASES[_i].motifs];
    whole_run whole = run_whole(NULL, matrix, features, 0);
    giloop_domains *domains;
    ASSERT_OK(giloop_domains_call(test_ctx, NULL, matrix, test_opts, &domains));
    giloop_browser *browser = browser_of(NULL, matrix, features);
    giloop_preparation *preparations[2];
    prepare_both_ways(browser, 0, preparations);
    const int64_t everything[] = {-15000, LENGTH + 1, 0, LENGTH};
    ck_assert_uint_gt(assert_window_matches(test_ctx, preparations[1], &whole, everything), 5);
    const bool is_doubted = giloop_preparation_doubts_motifs(preparations[0]);
    for (int k = 0; k < 2; k++) {
        /* So short a chromosome may have too few loops to contradict wrong motifs. */
        ck_assert_int_eq(giloop_preparation_doubts_motifs(preparations[k]),
                         CASES[_i].motifs == WRONG_MOTIFS && is_doubted);
        ck_assert_double_eq(giloop_preparation_depth(preparations[k]), whole.band.depth);
        try_random_windows(test_ctx, preparations[k], &whole, 2 * (uint64_t)_i + (uint64_t)k, RANDOM_WINDOWS);
        assert_domains_match(preparations[k], domains, k ? 0 : 1234567, k ? LENGTH : 3600000);
        giloop_preparation_free(preparations[k]);
    }
    giloop_browser_free(browser);
    giloop_domains_free(domains);
    whole_run_free(&whole);
    giloop_matrix_free(contained);
    fixture_free(&other);
    fixture_free(&f);
}
END_TEST

/* A summit on the last row of a tile, or the first, is one only in view of the next tile. The chromosome is not the
 * first, and its name could pass for a region. */
START_TEST(single_rows_beside_a_seam_equal_the_whole_run)
{
    fixture f = simulate("chr1 1000000\nHLA:2 2200000\n", "10000", "1M", "3");
    set_option("threshold", "0");
    set_option("target", "ctcf"); /* It has more summits. */
    whole_run whole = run_whole(NULL, f.matrix, f.motifs, 1);
    giloop_browser *browser = browser_of(NULL, f.matrix, f.motifs);
    giloop_preparation *preparation;
    ASSERT_OK(giloop_preparation_new(test_ctx, browser, 1, &preparation));
    uint64_t loops = 0;
    for (int64_t row = SEAM_BINS - 6; row < SEAM_BINS + 6; row++)
        loops += assert_window_matches(test_ctx, preparation, &whole,
                                       (int64_t[]){row * BIN_BP, row * BIN_BP + 1, row * BIN_BP, 2200000});
    ck_assert_uint_gt(loops, 0);
    giloop_domains *domains;
    ASSERT_OK(giloop_domains_call(test_ctx, NULL, f.matrix, test_opts, &domains));
    assert_domains_match(preparation, domains, 0, 2200000);
    giloop_domains_free(domains);
    giloop_preparation_free(preparation);
    giloop_browser_free(browser);
    whole_run_free(&whole);
    fixture_free(&f);
}
END_TEST

START_TEST(a_paper_model_of_mixed_depth_equals_its_whole_run)
{
    fixture f = simulate("chr1 1500000\n", "10000", "500k", "4");
    giloop_model *model;
    set_option("preset", "paper");
    set_option("graph_depth", "100M");
    set_option("branch", "graph");
    set_option("with_domains", "0");
    ASSERT_OK(giloop_loop_model_new(test_ctx, f.motifs, test_opts, &model));
    whole_run whole = run_whole(model, f.matrix, f.motifs, 0);
    ck_assert_double_gt(giloop_depth_as_cis_pairs(whole.band.depth), 200e6);
    giloop_browser *browser = browser_of(model, f.matrix, f.motifs);
    giloop_preparation *preparations[2];
    prepare_both_ways(browser, 0, preparations);
    for (int k = 0; k < 2; k++) {
        assert_window_matches(test_ctx, preparations[k], &whole, (int64_t[]){700000, 1000000, 650000, 1600000});
        giloop_preparation_free(preparations[k]);
    }
    giloop_browser_free(browser);
    giloop_model_free(model);
    whole_run_free(&whole);
    fixture_free(&f);
}
END_TEST

typedef struct {
    pthread_t thread;
    uint32_t index;
    const giloop_browser *browser;
    const giloop_preparation *preparation;
    const whole_run *whole;
} viewer;

static void *view(void *user)
{
    const viewer *self = user;
    giloop_context *ctx;
    giloop_preparation *own = NULL;
    EXPECT(giloop_context_new(1 + self->index % 3, &ctx) == GILOOP_OK);
    if (self->index % 4 == 0) EXPECT(giloop_preparation_new(ctx, self->browser, 0, &own) == GILOOP_OK);
    try_random_windows(ctx, own ? own : self->preparation, self->whole, 100 + self->index, 3);
    giloop_preparation_free(own);
    giloop_context_free(ctx);
    return NULL;
}

START_TEST(threads_share_a_browser_and_a_preparation)
{
    fixture f = simulate(SIZES, "10000", "1M", "5");
    gil_pixels pixels = pixels_of(f.matrix, 0, BIN_BP);
    const served_file *file = hic_of(9, &pixels, BINS, 50);
    giloop_matrix *matrix = open_map(write_bytes("map", file->bytes, file->size));
    whole_run whole = run_whole(NULL, f.matrix, f.motifs, 0);
    giloop_browser *browser = browser_of(NULL, matrix, f.motifs);
    giloop_preparation *preparation;
    ASSERT_OK(giloop_preparation_new(test_ctx, browser, 0, &preparation));
    viewer viewers[THREADS];
    for (uint32_t i = 0; i < THREADS; i++) {
        viewers[i] = (viewer){.index = i, .browser = browser, .preparation = preparation, .whole = &whole};
        ck_assert_int_eq(pthread_create(&viewers[i].thread, NULL, view, &viewers[i]), 0);
    }
    for (uint32_t i = 0; i < THREADS; i++) pthread_join(viewers[i].thread, NULL);
    giloop_matrix_free(matrix);
    giloop_browser_free(browser);
    giloop_preparation_free(preparation);
    whole_run_free(&whole);
    free(pixels.items);
    fixture_free(&f);
}
END_TEST

/* Files of the real writers, each with its own way of numbering blocks or cutting chunks. */
START_TEST(parts_of_real_files_equal_their_whole)
{
    glob_t found;
    ck_assert_int_eq(glob(shared_path(_i ? "formats/files/cool/*" : "formats/files/hic/*"), 0, NULL, &found), 0);
    size_t compared = 0;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        giloop_matrix *matrix;
        if (giloop_matrix_open(test_ctx, found.gl_pathv[i], NULL, &matrix) != GILOOP_OK) continue;
        const uint32_t bin_bp = giloop_matrix_resolution(matrix, 0);
        for (uint32_t chrom = 0; chrom < GIL_MIN(giloop_matrix_chrom_count(matrix), 2); chrom++)
            if (giloop_matrix_chrom_length(matrix, chrom) / bin_bp < 30000)
                assert_parts_match(matrix, chrom, bin_bp, 60), compared++;
        giloop_matrix_free(matrix);
    }
    ck_assert_uint_ge(compared, 5);
    globfree(&found);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, random_windows_equal_the_whole_run, 0, GIL_COUNT(CASES));
    tcase_add_test(tests, single_rows_beside_a_seam_equal_the_whole_run);
    tcase_add_test(tests, a_paper_model_of_mixed_depth_equals_its_whole_run);
    tcase_add_test(tests, threads_share_a_browser_and_a_preparation);
    if (have_shared_data()) tcase_add_loop_test(tests, parts_of_real_files_equal_their_whole, 0, 1 + GIL_HAVE_HDF5);
}
