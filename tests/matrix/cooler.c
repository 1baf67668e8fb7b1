/* Coolers written by the library, then read, re-encoded and damaged through HDF5 itself. */
#include "fixtures.h"

#include "core/random.h"

#include <giloop/simulate.h>

#include <hdf5.h>
#include <math.h>
#include <stdio.h>
#include <sys/file.h>

enum { BINS = 1500, CONTIGS = 10000 };

static const char *write_cooler(const giloop_matrix *matrix)
{
    const char *path = scratch_path("map.cool");
    ASSERT_OK(giloop_matrix_write_cooler(test_ctx, matrix, BIN_BP, path));
    return path;
}

/* Writes a simulated map, and returns its pixels. */
static gil_pixels write_sample(const char **path)
{
    giloop_matrix *matrix = simulated_map(BINS, "1M");
    const gil_pixels pixels = pixels_of(matrix, 0, BIN_BP);
    *path = write_cooler(matrix);
    giloop_matrix_free(matrix);
    return pixels;
}

static void assert_file_holds(const char *path, const gil_pixels *pixels)
{
    giloop_matrix *matrix = open_map(path);
    assert_same_pixels(matrix, 0, pixels->items, pixels->count);
    giloop_matrix_free(matrix);
}

/* Stores a column anew, adding `shift` to its second element. */
static void rewrite(const char *path, const char *name, hid_t type, hid_t layout, double shift)
{
    const hid_t file = H5Fopen(path, H5F_ACC_RDWR, H5P_DEFAULT), old = H5Dopen2(file, name, H5P_DEFAULT);
    const hid_t old_space = H5Dget_space(old);
    const hsize_t count = (hsize_t)H5Sget_simple_extent_npoints(old_space);
    double *values = calloc(count, sizeof *values);
    const herr_t read = H5Dread(old, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values);
    values[1] += shift;
    H5Ldelete(file, name, H5P_DEFAULT);
    const hid_t space = H5Screate_simple(1, &count, NULL);
    const hid_t dataset = H5Dcreate2(file, name, type, space, H5P_DEFAULT, layout, H5P_DEFAULT);
    const herr_t written = H5Dwrite(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, values);
    free(values);
    ck_assert(read >= 0 && written >= 0);
    const hid_t ids[] = {dataset, space, old_space, old, file};
    for (size_t i = 0; i < GIL_COUNT(ids); i++) H5Idec_ref(ids[i]);
}

static void overwrite(const char *path, const char *name, const int64_t *values)
{
    const hid_t file = H5Fopen(path, H5F_ACC_RDWR, H5P_DEFAULT), column = H5Dopen2(file, name, H5P_DEFAULT);
    ck_assert_int_ge(H5Dwrite(column, H5T_NATIVE_INT64, H5S_ALL, H5S_ALL, H5P_DEFAULT, values), 0);
    H5Dclose(column);
    H5Fclose(file);
}

/* As hicAdjustMatrix leaves a file: the bins outside some regions are gone from its table. */
START_TEST(positions_come_from_the_table_of_bins)
{
    static int64_t bins[BINS], starts[BINS];
    gil_random random = {(uint64_t)_i};
    for (int64_t i = 0, bin = 0; i < BINS; i++, bin++) {
        if (gil_random_below(&random, 300) == 0 || (i == 0 && _i % 2)) bin += (int64_t)gil_random_below(&random, 150);
        starts[i] = (bins[i] = bin) * BIN_BP;
    }
    const char *path;
    gil_pixels pixels = write_sample(&path);
    overwrite(path, "bins/start", starts);
    overwrite(path, "chroms/length", &(int64_t){(bins[BINS - 1] + 2) * BIN_BP});
    for (gil_pixel *pixel = pixels.items; pixel < pixels.items + pixels.count; pixel++)
        *pixel = (gil_pixel){(uint32_t)bins[pixel->row], (uint32_t)bins[pixel->column], pixel->value};
    assert_file_holds(path, &pixels);

    giloop_matrix *matrix = open_map(path);
    gil_band whole = fitted_band_of(matrix, 40), part;
    ASSERT_OK(gil_band_read_part(test_ctx, matrix, 0, &whole, 700, 1100, &part)); /* It checks every row. */
    gil_band_free(&part);
    gil_band_free(&whole);
    giloop_matrix_free(matrix);

    starts[9] = starts[8];
    overwrite(path, "bins/start", starts);
    ASSERT_FAILS(read_whole_map(path), GILOOP_ERR_FORMAT, "its bins do not fit");
    free(pixels.items);
}
END_TEST

START_TEST(every_type_and_filter_reads_alike)
{
    const struct {
        hid_t ids, counts;
        bool is_chunked, shuffles, deflates, checks;
    } cases[] = {{H5T_STD_I64LE, H5T_STD_I32LE, true, true, true, false},
                 {H5T_STD_I32LE, H5T_IEEE_F32LE, true, true, true, false},
                 {H5T_STD_U32LE, H5T_IEEE_F64LE, true, false, true, false},
                 {H5T_STD_I64LE, H5T_IEEE_F64LE, true, true, false, false},
                 {H5T_STD_I64BE, H5T_STD_U16LE, true, true, true, false},
                 {H5T_STD_I64LE, H5T_STD_I32LE, true, true, true, true},
                 {H5T_STD_I64LE, H5T_STD_I32LE, false, false, false, false}};
    const char *path;
    gil_pixels pixels = write_sample(&path);
    const hid_t layout = H5Pcreate(H5P_DATASET_CREATE);
    if (cases[_i].is_chunked) H5Pset_chunk(layout, 1, &(hsize_t){1001});
    if (cases[_i].shuffles) H5Pset_shuffle(layout);
    if (cases[_i].deflates) H5Pset_deflate(layout, 1);
    if (cases[_i].checks) H5Pset_fletcher32(layout);
    rewrite(path, "pixels/bin2_id", cases[_i].ids, layout, 0);
    if (cases[_i].is_chunked) H5Pset_chunk(layout, 1, &(hsize_t){777});
    rewrite(path, "pixels/count", cases[_i].counts, layout, 0);
    H5Pclose(layout);
    assert_file_holds(path, &pixels);
    free(pixels.items);
}

START_TEST(fractions_and_missing_pixels_survive)
{
    gil_pixel items[] = {{0, 0, 3}, {1, 4, 0.125}, {2, 2, NAN}, {2, 3, 1e12}};
    giloop_matrix *matrix = map_of(5, items, GIL_COUNT(items));
    assert_file_holds(write_cooler(matrix), &(gil_pixels){items, GIL_COUNT(items), 0});
    ASSERT_FAILS(giloop_matrix_write_cooler(test_ctx, matrix, BIN_BP, scratch_path("no/map.cool")), GILOOP_ERR_IO,
                 "create");
    ASSERT_FAILS(giloop_matrix_write_cooler(test_ctx, matrix, BIN_BP, scratch_path("map.hic")), GILOOP_ERR_ARGUMENT,
                 "written as .cool, not as .hic");
    giloop_matrix_free(matrix);
}

START_TEST(many_contigs_keep_their_own_pixels)
{
    static char text[CONTIGS][16];
    static const char *names[CONTIGS];
    static int64_t lengths[CONTIGS];
    static uint32_t chroms[CONTIGS], rows[CONTIGS], columns[CONTIGS];
    static double values[CONTIGS];
    for (uint32_t k = 0; k < CONTIGS; k++) {
        snprintf(text[k], sizeof text[k], "contig%" PRIu32, k);
        names[k] = text[k];
        lengths[k] = 1 + 7 * k;
        chroms[k] = k;
        columns[k] = 7 * k / BIN_BP;
        values[k] = k + 1;
    }
    giloop_matrix *source;
    ASSERT_OK(giloop_matrix_from_arrays(test_ctx, CONTIGS, names, lengths, BIN_BP, CONTIGS, chroms, rows, columns,
                                        values, NULL, &source));
    giloop_matrix *matrix = open_map(write_cooler(source));
    for (uint32_t k = 0; k < CONTIGS; k += 101) {
        double depth;
        ck_assert_str_eq(giloop_matrix_chrom_name(matrix, k), names[k]);
        assert_same_pixels(matrix, k, &(gil_pixel){0, columns[k], values[k]}, 1);
        ASSERT_OK(giloop_matrix_depth(test_ctx, matrix, k, BIN_BP, &depth));
    }
    giloop_matrix_free(matrix);
    giloop_matrix_free(source);
}

/* The second chromosome's bins begin at 400 kb, and end before it does. */
START_TEST(a_file_cut_to_a_region_gives_every_part)
{
    set_option("chrom_sizes", write_text("sizes", "chr1 10000\nchr2 600000\n"));
    giloop_matrix *matrix;
    ASSERT_OK(giloop_simulate(test_ctx, test_opts, &matrix));
    gil_pixels pixels = pixels_of(matrix, 1, BIN_BP);
    const char *path = write_cooler(matrix);
    giloop_matrix_free(matrix);
    int64_t starts[61] = {0};
    for (int64_t i = 0; i < 60; i++) starts[i + 1] = (40 + i) * BIN_BP;
    overwrite(path, "bins/start", starts);
    rewrite(path, "chroms/length", H5T_STD_I32LE, H5P_DEFAULT, 700000);
    for (size_t k = 0; k < pixels.count; k++) pixels.items[k].row += 40, pixels.items[k].column += 40;
    matrix = open_map(path);
    assert_same_pixels(matrix, 1, pixels.items, pixels.count);
    for (uint32_t width = 20; width < 26; width++) assert_parts_match(matrix, 1, BIN_BP * (1 + width % 3), width);
    giloop_matrix_free(matrix);
    free(pixels.items);
}

START_TEST(groups_are_found_or_named)
{
    const char *path, *nested = scratch_path("nested.mcool");
    gil_pixels pixels = write_sample(&path);
    const hid_t from = H5Fopen(path, H5F_ACC_RDONLY, H5P_DEFAULT);
    const hid_t to = H5Fcreate(nested, H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    H5Gclose(H5Gcreate2(to, _i ? "resolutions" : "other", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    ck_assert_int_ge(H5Ocopy(from, "/", to, _i ? "resolutions/10000" : "0", H5P_DEFAULT, H5P_DEFAULT), 0);
    H5Fclose(to);
    H5Fclose(from);
    assert_file_holds(nested, &pixels);
    assert_file_holds(scratch_path(_i ? "nested.mcool::resolutions/10000" : "nested.mcool::/0"), &pixels);
    ASSERT_FAILS(read_whole_map(scratch_path("nested.mcool::/resolutions/5")), GILOOP_ERR_MISMATCH, "no group");
    ASSERT_FAILS(read_whole_map(scratch_path("map.cool::/bins")), GILOOP_ERR_FORMAT, "no cooler matrix");
    free(pixels.items);
}

START_TEST(a_square_cooler_may_hold_either_triangle)
{
    const gil_pixel given[] = {{1, 2, 5}, {3, 4, 7}}, wanted[] = {{0, 1, 5}, {3, 4, 7}};
    giloop_matrix *matrix = map_of(6, given, 2);
    const char *path = write_cooler(matrix);
    giloop_matrix_free(matrix);
    overwrite(path, "pixels/bin2_id", (int64_t[]){0, 4});
    const hid_t file = H5Fopen(path, H5F_ACC_RDWR, H5P_DEFAULT), type = H5Tcopy(H5T_C_S1),
                space = H5Screate(H5S_SCALAR);
    H5Tset_size(type, sizeof "square");
    H5Adelete(file, "storage-mode");
    const hid_t mode = H5Acreate2(file, "storage-mode", type, space, H5P_DEFAULT, H5P_DEFAULT);
    ck_assert_int_ge(H5Awrite(mode, type, "square"), 0);
    const hid_t ids[] = {mode, space, type, file};
    for (size_t i = 0; i < GIL_COUNT(ids); i++) H5Idec_ref(ids[i]);
    matrix = open_map(path);
    assert_same_pixels(matrix, 0, wanted, 2);
    giloop_matrix_free(matrix);
}
END_TEST

START_TEST(other_layouts_newer_versions_and_locks_are_named)
{
    enum { SUPERBLOCK_VERSION_AT = 8 };
    const hid_t file = H5Fcreate(scratch_path("map.h5"), H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
    for (int i = 0; i < 2; i++)
        H5Gclose(H5Gcreate2(file, i ? "matrix" : "intervals", H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT));
    H5Fclose(file);
    ASSERT_FAILS(read_whole_map(scratch_path("map.h5")), GILOOP_ERR_UNSUPPORTED, "hicConvertFormat");

    const char *path;
    size_t size;
    free(write_sample(&path).items);
    char *bytes = read_file(path, &size);
    bytes[SUPERBLOCK_VERSION_AT] = 9;
    ASSERT_FAILS(read_whole_map(write_bytes("newer.cool", bytes, size)), GILOOP_ERR_UNSUPPORTED, "h5repack");
    FILE *writer = fopen(path, "r+");
    ck_assert_int_eq(flock(fileno(writer), LOCK_EX), 0);
    ASSERT_FAILS(read_whole_map(path), GILOOP_ERR_IO, "cannot lock");
    fclose(writer);
}
END_TEST

static herr_t count_error(hid_t, void *count)
{
    return ++*(int *)count;
}

START_TEST(damage_is_named_and_the_hosts_handler_hears_nothing)
{
    const char *path;
    size_t size;
    free(write_sample(&path).items);
    char *bytes = read_file(path, &size);
    int errors = 0;
    H5Eset_auto2(H5E_DEFAULT, count_error, &errors);
    ASSERT_FAILS(read_whole_map(write_bytes("short.cool", bytes, size / 2)), GILOOP_ERR_FORMAT, "truncated");
    for (size_t at = size / 3; at < size / 2; at += 100) bytes[at] ^= 0x55;
    ASSERT_FAILS(read_whole_map(write_bytes("flipped.cool", bytes, size)), GILOOP_ERR_FORMAT, "cannot be read");
    rewrite(path, "indexes/bin1_offset", H5T_STD_I64LE, H5P_DEFAULT, 1e12);
    ASSERT_FAILS(read_whole_map(path), GILOOP_ERR_FORMAT, "index does not fit");
    rewrite(path, "indexes/chrom_offset", H5T_STD_I64LE, H5P_DEFAULT, 1e12);
    ASSERT_FAILS(read_whole_map(path), GILOOP_ERR_FORMAT, "bins do not fit");
    ck_assert_int_eq(errors, 0);
    ck_assert_int_eq(H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL), 0);
    H5Fclose(H5I_INVALID_HID);
    ck_assert_int_eq(errors, 1);
}

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_square_cooler_may_hold_either_triangle);
    tcase_add_test(tests, other_layouts_newer_versions_and_locks_are_named);
    tcase_add_loop_test(tests, positions_come_from_the_table_of_bins, 0, 4);
    tcase_add_loop_test(tests, every_type_and_filter_reads_alike, 0, 7);
    tcase_add_test(tests, fractions_and_missing_pixels_survive);
    tcase_add_test(tests, many_contigs_keep_their_own_pixels);
    tcase_add_test(tests, a_file_cut_to_a_region_gives_every_part);
    tcase_add_loop_test(tests, groups_are_found_or_named, 0, 2);
    tcase_add_test(tests, damage_is_named_and_the_hosts_handler_hears_nothing);
}
