/* What a saved preparation spares, and when it is refused. */
#include "windows/fixture.h"

#include <giloop/simulate.h>

#include <string.h>

enum { BINS = 300, LONG_BINS = 4000, BLOCK_BINS = 100, READ_AHEAD = 1 << 14 };
static const char SIZES[] = "chr1 3000000\n";

static const char *save_preparation(const giloop_matrix *matrix, const giloop_features *features)
{
    giloop_browser *browser = browser_of(NULL, matrix, features);
    giloop_preparation *preparation;
    ASSERT_OK(giloop_preparation_new(test_ctx, browser, 0, &preparation));
    ASSERT_OK(giloop_preparation_save(test_ctx, preparation, scratch_path("prepared")));
    giloop_preparation_free(preparation);
    giloop_browser_free(browser);
    return scratch_path("prepared");
}

/* `cause` is NULL where it must be accepted. */
static void assert_load(const giloop_model *loop_model, const giloop_model *domain_model, const giloop_matrix *matrix,
                        const giloop_features *features, const char *cause)
{
    giloop_browser *browser;
    giloop_preparation *preparation;
    ASSERT_OK(giloop_browser_new(test_ctx, loop_model, domain_model, matrix, features, test_opts, &browser));
    const giloop_status status = giloop_preparation_load(test_ctx, browser, scratch_path("prepared"), &preparation);
    if (cause)
        ASSERT_FAILS(status, GILOOP_ERR_MISMATCH, cause);
    else
        ASSERT_OK(status);
    ck_assert((preparation == NULL) == (cause != NULL));
    giloop_preparation_free(preparation);
    giloop_browser_free(browser);
}

/* The stored bytes of the blocks that hold a pixel of the band in these rows, found from the pixels themselves. */
static uint64_t bytes_under(int version, const served_file *file, const gil_pixels *pixels, uint32_t first,
                            uint32_t end)
{
    enum { COLUMNS = LONG_BINS / BLOCK_BINS + 1, BLOCKS = COLUMNS * COLUMNS, ENTRY = 16, SIZE_AT = 12 };
    bool is_touched[BLOCKS] = {false};
    for (size_t i = 0; i < pixels->count; i++) {
        const gil_pixel pixel = pixels->items[i];
        if (pixel.row >= first && pixel.row < end && pixel.column - pixel.row <= 207)
            is_touched[hic_block_of((hic_grid){version, BLOCK_BINS, COLUMNS}, pixel)] = true;
    }
    uint64_t footer, bytes = 0;
    memcpy(&footer, file->bytes + HIC_FOOTER_AT, sizeof footer);
    for (size_t block = 0; block < BLOCKS; block++) {
        uint32_t size;
        memcpy(&size, file->bytes + footer - (BLOCKS - block) * ENTRY + SIZE_AT, sizeof size);
        bytes += is_touched[block] ? size : 0;
    }
    return bytes;
}

START_TEST(a_hic_window_reads_only_the_header_the_indexes_and_its_blocks)
{
    giloop_matrix *matrix = simulated_map(LONG_BINS, "600k");
    gil_pixels pixels = pixels_of(matrix, 0, BIN_BP);
    giloop_matrix_free(matrix);
    served_file *file = hic_of(_i, &pixels, LONG_BINS, BLOCK_BINS);
    set_option("with_domains", "0");
    set_option("resolution", "10kb"); /* Or the depth would be read, to choose one. */
    ASSERT_OK(open_served(file, &matrix));
    const char *path = save_preparation(matrix, NULL);
    giloop_matrix_free(matrix);

    file->served = file->calls = 0;
    ASSERT_OK(open_served(file, &matrix));
    giloop_browser *browser = browser_of(NULL, matrix, NULL);
    giloop_preparation *preparation;
    giloop_window *window;
    ASSERT_OK(giloop_preparation_load(test_ctx, browser, path, &preparation));
    ck_assert_uint_eq(file->calls, 2);
    ck_assert_uint_le(file->served, 2 * (uint64_t)READ_AHEAD);
    uint64_t served[2], calls[2];
    for (int turn = 0; turn < 2; turn++) {
        file->served = file->calls = 0;
        ASSERT_OK(giloop_window_score(test_ctx, preparation, 20300000, 22300000, 20300000, 22300000, &window));
        giloop_window_free(window);
        served[turn] = file->served;
        calls[turn] = file->calls;
    }
    /* The first window also reads the chromosome's index. Both read the two tiles from bin 2008 to 2368, and 5 rows
     * around them. */
    ck_assert_uint_le(calls[0] - calls[1], 2);
    ck_assert_uint_le(served[0] - served[1], 3 * (uint64_t)READ_AHEAD);
    /* Neighbours in the file are one read: in version 9 at each depth, and before that in each column. */
    ck_assert_uint_le(calls[1], _i == 9 ? 2 : 7);
    const uint64_t needed = bytes_under(_i, file, &pixels, 2003, 2373);
    ck_assert_uint_ge(served[1], needed);
    ck_assert_uint_le(served[1], needed + needed / 4);
    ck_assert_uint_lt(served[1], file->size / 6);

    file->calls = 0;
    ASSERT_OK(giloop_window_score(test_ctx, preparation, 0, 2000000, 30000000, 32000000, &window));
    giloop_window_free(window);
    ck_assert_uint_eq(file->calls, 0);
    file->is_broken = true;
    ASSERT_FAILS(giloop_window_score(test_ctx, preparation, 0, 1, 0, 1, &window), GILOOP_ERR_IO, "callback failed");
    file->is_broken = false;
    ASSERT_OK(giloop_window_score(test_ctx, preparation, 0, 1, 0, 1, &window));
    giloop_window_free(window);
    giloop_preparation_free(preparation);
    giloop_browser_free(browser);
    giloop_matrix_free(matrix);
    free(pixels.items);
}
END_TEST

START_TEST(other_options_are_refused_by_name)
{
    static const char *const CASES[][3] = {{"resolution", "20000", "another resolution"},
                                           {"max_distance", "3M", "another max_distance"},
                                           {"measured", "chr1 0 2000000\n", "measured regions"},
                                           {"thin", "0.9", "another thin"},
                                           {"balance", "KR", "another balance"},
                                           {"blacklist", "chr1 50000 60000\n", "another blacklist"},
                                           {"check_motifs", "0", "another check_motifs"},
                                           {"precision", "fp32", "precision"},
                                           {"with_domains", "0", "another with_domains"},
                                           {"domain_resolution", "20000", "another domain_resolution"},
                                           {"caller", "tadl", "another caller"},
                                           {"max_size", "1M", "another max_size"},
                                           {"max_level", "1", "another max_level"},
                                           {"strictness", "2", "another strictness"},
                                           {"threshold", "0.9", NULL},
                                           {"max_distance", "1M", NULL},
                                           {"blacklist", "chr2 0 1\n", NULL}};
    fixture f = simulate(SIZES, "10000", "500k", "1");
    gil_pixels pixels = pixels_of(f.matrix, 0, BIN_BP);
    save_preparation(f.matrix, NULL);
    for (size_t i = 0; i < GIL_COUNT(CASES); i++) {
        set_option(CASES[i][0], strchr(CASES[i][1], '\n') ? write_text("regions", CASES[i][1]) : CASES[i][1]);
        giloop_matrix *matrix = map_of(BINS, pixels.items, pixels.count);
        assert_load(NULL, NULL, matrix, NULL, CASES[i][2]);
        giloop_matrix_free(matrix);
        set_option(CASES[i][0], NULL);
    }
    free(pixels.items);
    fixture_free(&f);
}
END_TEST

static void nudge(giloop_model *model)
{
    const char *name = giloop_model_tensor_name(model, 1);
    uint32_t shape[4];
    ASSERT_OK(giloop_model_tensor_shape(test_ctx, model, name, shape));
    const size_t count = (size_t)shape[0] * shape[1] * shape[2] * shape[3];
    float *values;
    ASSERT_OK(GIL_NEW(test_ctx, values, count));
    ASSERT_OK(giloop_model_read_tensor(test_ctx, model, name, values, count));
    values[0] += 1e-3F;
    ASSERT_OK(giloop_model_write_tensor(test_ctx, model, name, values, count));
    free(values);
}

START_TEST(other_models_features_and_maps_are_refused)
{
    fixture f = simulate(SIZES, "10000", "500k", "1"), other = simulate(SIZES, "10000", "500k", "2");
    fixture longer = simulate("chr1 3010000\n", "10000", "500k", "1"),
            renamed = simulate("chrX 3000000\n", "10000", "500k", "1");
    gil_pixels pixels = pixels_of(f.matrix, 0, BIN_BP), others = pixels_of(other.matrix, 0, BIN_BP);
    giloop_matrix *matrix;
    ASSERT_OK(open_served(hic_of(9, &pixels, BINS, BLOCK_BINS), &matrix));
    save_preparation(matrix, f.motifs);
    giloop_matrix_free(matrix);
    assert_load(NULL, NULL, f.matrix, f.motifs, NULL);
    assert_load(NULL, NULL, f.matrix, NULL, "another set of features");
    assert_load(NULL, NULL, f.matrix, other.motifs, "another set of features");
    assert_load(NULL, NULL, other.matrix, f.motifs, "another map");
    assert_load(NULL, NULL, longer.matrix, f.motifs, "another length");
    assert_load(NULL, NULL, renamed.matrix, NULL, "no chromosome chr1");
    ASSERT_OK(open_served(hic_of(9, &others, BINS, BLOCK_BINS), &matrix));
    assert_load(NULL, NULL, matrix, f.motifs, "another map");
    giloop_matrix_free(matrix);

    giloop_model *loops, *domains;
    ASSERT_OK(giloop_loop_model_bundled(test_ctx, &loops));
    ASSERT_OK(giloop_domain_model_bundled(test_ctx, &domains));
    assert_load(loops, domains, f.matrix, f.motifs, NULL);
    nudge(loops);
    nudge(domains);
    assert_load(loops, NULL, f.matrix, f.motifs, "another loop model");
    assert_load(NULL, domains, f.matrix, f.motifs, "another domain model");
    giloop_model_free(loops);
    giloop_model_free(domains);
    free(pixels.items);
    free(others.items);
    fixture *all[] = {&f, &other, &longer, &renamed};
    for (size_t i = 0; i < GIL_COUNT(all); i++) fixture_free(all[i]);
}
END_TEST

START_TEST(a_change_that_loading_does_not_see_stops_the_window_over_it)
{
    fixture f = simulate(SIZES, "10000", "500k", "1");
    gil_pixels pixels = pixels_of(f.matrix, 0, BIN_BP);
    const char *path = save_preparation(f.matrix, NULL);
    pixels.items[pixels.count - 1].value++;
    giloop_matrix *matrix = map_of(BINS, pixels.items, pixels.count);
    giloop_browser *browser = browser_of(NULL, matrix, NULL);
    giloop_preparation *preparation;
    giloop_window *window;
    ASSERT_OK(giloop_preparation_load(test_ctx, browser, path, &preparation));
    ASSERT_FAILS(giloop_window_read(test_ctx, preparation, 0, 3000000, 0, 3000000, &window), GILOOP_ERR_MISMATCH,
                 "does not hold the contacts");
    ck_assert_ptr_null(window);
    giloop_preparation_free(preparation);
    giloop_browser_free(browser);
    giloop_matrix_free(matrix);
    free(pixels.items);
    fixture_free(&f);
}
END_TEST

START_TEST(an_empty_chromosome_has_empty_windows_and_fits_no_full_one)
{
    fixture f = simulate(SIZES, "10000", "500k", "1");
    giloop_matrix *empty = map_of(BINS, NULL, 0);
    set_option("resolution", "10kb");
    const char *path = save_preparation(empty, f.motifs);
    assert_load(NULL, NULL, f.matrix, f.motifs, "another map");
    whole_run whole = run_whole(NULL, empty, f.motifs, 0);
    giloop_browser *browser = browser_of(NULL, empty, f.motifs);
    giloop_preparation *preparation;
    ASSERT_OK(giloop_preparation_load(test_ctx, browser, path, &preparation));
    ck_assert_uint_eq(assert_window_matches(test_ctx, preparation, &whole, (int64_t[]){0, 900000, 0, 900000}), 0);
    giloop_preparation_free(preparation);
    giloop_browser_free(browser);
    whole_run_free(&whole);
    giloop_matrix_free(empty);
    fixture_free(&f);
}
END_TEST

START_TEST(damaged_files_are_refused)
{
    fixture f = simulate(SIZES, "10000", "500k", "1");
    size_t size;
    char *bytes = read_file(save_preparation(f.matrix, NULL), &size);
    giloop_browser *browser = browser_of(NULL, f.matrix, NULL);
    giloop_preparation *preparation;
    ASSERT_OK(giloop_preparation_load_memory(test_ctx, browser, bytes, size, &preparation));
    giloop_preparation_free(preparation);
    ASSERT_FAILS(giloop_preparation_load_memory(test_ctx, browser, bytes, size - 1, &preparation), GILOOP_ERR_FORMAT,
                 "truncated");
    bytes[size / 2] ^= 1;
    ASSERT_FAILS(giloop_preparation_load_memory(test_ctx, browser, bytes, size, &preparation), GILOOP_ERR_FORMAT,
                 "damaged");
    ASSERT_OK(giloop_features_save(test_ctx, f.motifs, scratch_path("features")));
    ASSERT_FAILS(giloop_preparation_load(test_ctx, browser, scratch_path("features"), &preparation), GILOOP_ERR_FORMAT,
                 "not a preparation file");
    ck_assert_ptr_null(preparation);
    giloop_browser_free(browser);
    fixture_free(&f);
}
END_TEST

static int32_t cancel_stage(void *user, const char *stage, uint64_t, uint64_t)
{
    return strcmp(stage, user) == 0;
}

START_TEST(bad_requests_and_cancels_leave_the_handles_usable)
{
    fixture f = simulate(SIZES, "5000", "800k", "1");
    giloop_preparation *preparation;
    giloop_window *window;
    giloop_domains *domains;
    giloop_loops *loops;
    float value;
    set_option("resolution", "5000");
    giloop_browser *browser = browser_of(NULL, f.matrix, NULL);
    ck_assert_uint_eq(giloop_browser_resolution(browser), 5000);
    ASSERT_FAILS(giloop_preparation_new(test_ctx, browser, 1, &preparation), GILOOP_ERR_ARGUMENT,
                 "no chromosome number 1");
    giloop_context_set_progress(test_ctx, cancel_stage, (char[]){"preparing"});
    ASSERT_FAILS(giloop_preparation_new(test_ctx, browser, 0, &preparation), GILOOP_ERR_CANCELLED, "cancelled");
    giloop_context_set_progress(test_ctx, cancel_stage, (char[]){"window"});
    ASSERT_OK(giloop_preparation_new(test_ctx, browser, 0, &preparation));
    ASSERT_FAILS(giloop_window_score(test_ctx, preparation, 0, 1, 0, 1, &window), GILOOP_ERR_CANCELLED, "cancelled");
    giloop_context_set_progress(test_ctx, NULL, NULL);
    ASSERT_OK(giloop_preparation_domains(test_ctx, preparation, 0, 1, &domains));
    ck_assert_uint_eq(giloop_domains_resolution(domains), 10000);
    giloop_domains_free(domains);

    ASSERT_FAILS(giloop_window_score(test_ctx, preparation, 0, 1, 5, 5, &window), GILOOP_ERR_ARGUMENT,
                 "must end after");
    ASSERT_FAILS(giloop_window_read(test_ctx, preparation, INT64_MIN, 1, 0, 1, &window), GILOOP_ERR_ARGUMENT, "limit");
    ASSERT_OK(giloop_window_read(test_ctx, preparation, 0, 1, 0, 1, &window));
    ASSERT_FAILS(giloop_window_probabilities(test_ctx, window, &value), GILOOP_ERR_MISMATCH, "only read");
    ASSERT_FAILS(giloop_window_loops(test_ctx, window, NULL, &loops), GILOOP_ERR_MISMATCH, "only read");
    ASSERT_FAILS(giloop_window_contacts(test_ctx, window, -1, &value), GILOOP_ERR_ARGUMENT, "no kind");
    giloop_window_free(window);

    ASSERT_OK(giloop_window_score(test_ctx, preparation, 0, 3000000, 0, 3000000, &window));
    giloop_preparation_free(preparation);
    giloop_browser_free(browser);
    set_option("threshold", "0.1");
    const char *wanted = call_text(test_ctx, NULL, f.matrix, NULL);
    fixture_free(&f);
    ASSERT_OK(giloop_window_loops(test_ctx, window, test_opts, &loops));
    ASSERT_OK(giloop_loops_write(test_ctx, loops, scratch_path("of_window")));
    ck_assert(count_rows(wanted) > 0 && strcmp(read_file(scratch_path("of_window"), NULL), wanted) == 0);
    giloop_loops_free(loops);
    giloop_window_free(window);
}
END_TEST

START_TEST(a_preparation_outlives_its_browser)
{
    giloop_matrix *matrix;
    giloop_preparation *preparation;
    set_option("chrom_sizes", write_text("sizes", SIZES));
    ASSERT_OK(giloop_simulate(test_ctx, test_opts, &matrix));
    giloop_browser *browser = browser_of(NULL, matrix, NULL);
    ASSERT_OK(giloop_preparation_new(test_ctx, browser, 0, &preparation));
    giloop_browser_free(browser);
    whole_run whole = run_whole(NULL, matrix, NULL, 0);
    ck_assert_uint_gt(assert_window_matches(test_ctx, preparation, &whole, (int64_t[]){0, 3000000, 0, 3000000}), 0);
    whole_run_free(&whole);
    giloop_preparation_free(preparation);
    giloop_matrix_free(matrix);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_preparation_outlives_its_browser);
    tcase_add_loop_test(tests, a_hic_window_reads_only_the_header_the_indexes_and_its_blocks, 8, 10);
    tcase_add_test(tests, other_options_are_refused_by_name);
    tcase_add_test(tests, other_models_features_and_maps_are_refused);
    tcase_add_test(tests, a_change_that_loading_does_not_see_stops_the_window_over_it);
    tcase_add_test(tests, an_empty_chromosome_has_empty_windows_and_fits_no_full_one);
    tcase_add_test(tests, damaged_files_are_refused);
    tcase_add_test(tests, bad_requests_and_cancels_leave_the_handles_usable);
}
