/* Each limit of doc/limits.md at its edge, and absurd files refused in little memory. */
#include "config.h"
#include "genome/intervals.h"
#include "genome/motifs.h"
#include "inputs/hic_writer.h"
#include "io/archive.h"
#include "matrix/fixtures.h"
#include "nn/model.h"

#include <giloop/giloop.h>

#if GIL_HAVE_HDF5
#include <hdf5.h>
#endif
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <zlib.h>

/* `head`, and then `row` for each number below `count`. */
static const char *write_rows(const char *head, const char *row, int count)
{
    FILE *file = fopen(scratch_path("rows"), "w");
    fputs(head, file);
    const char *mark = strchr(row, '#');
    for (int i = 0; i < count; i++) {
        if (mark) fprintf(file, "%.*s%d", (int)(mark - row), row, i);
        fputs(mark ? mark + 1 : row, file);
    }
    ck_assert_int_eq(fclose(file), 0);
    return scratch_path("rows");
}

static giloop_status read_sizes(const char *path)
{
    gil_chroms chroms = {0};
    const giloop_status status = gil_chroms_read(test_ctx, path, &chroms);
    gil_chroms_free(&chroms);
    return status;
}

static giloop_status read_motifs(const char *path)
{
    gil_motifs motifs = {0};
    const giloop_status status = gil_motifs_read(test_ctx, path, &motifs);
    free(motifs.items);
    return status;
}

START_TEST(chromosomes_have_their_most_and_their_longest)
{
    ASSERT_OK(read_sizes(write_rows("", "c# 5\n", 1000000)));
    ASSERT_FAILS(read_sizes(write_rows("x 5\n", "c# 5\n", 1000000)), GILOOP_ERR_LIMIT, "limit of 1000000");
    ASSERT_OK(read_sizes(write_text("sizes", "a 1099511627776\n")));
    ASSERT_FAILS(read_sizes(write_text("sizes", "a 1099511627777\n")), GILOOP_ERR_FORMAT, "0 to 2^40");

    set_option("chrom_sizes", write_text("sizes", "a 1099511627776\n"));
    ASSERT_OK(read_whole_map(write_text("map", "0 0 1\n1099511000000 1099511600000 1\n")));
    set_option("chrom_sizes", write_text("sizes", "a 4294967294\n"));
    ASSERT_OK(read_whole_map(write_text("map", "0 2 1\n")));
    set_option("chrom_sizes", write_text("sizes", "a 4294967295\n"));
    ASSERT_FAILS(read_whole_map(write_text("map", "0 2 1\n")), GILOOP_ERR_LIMIT, "more bins of 2 bp than the limit");
}
END_TEST

/* Loops and domains of a stretch that lies past 2^32 bp keep their coordinates, in every file on the way. */
START_TEST(coordinates_pass_32_bits)
{
    enum { BIN = 25000, FIRST = 172000, BINS = 80 };
    const int64_t start = (int64_t)FIRST * BIN;
    FILE *file = fopen(scratch_path("map"), "w");
    for (int64_t i = 0; i < BINS; i++)
        for (int64_t j = i; j < BINS; j++)
            fprintf(file, "%" PRId64 " %" PRId64 " %" PRId64 "\n", start + i * BIN, start + j * BIN,
                    (i / 20 == j / 20 ? 1200 : 600) * (1 + (8 >> GIL_MIN(2 * (llabs(i - 20) + llabs(j - 39)), 4))) /
                        (j - i + 1));
    ck_assert_int_eq(fclose(file), 0);
    set_option("chrom_sizes", write_text("sizes", "big 4302000000\n"));
    giloop_matrix *matrix = open_map(scratch_path("map"));
    if (GIL_HAVE_HDF5) {
        ASSERT_OK(giloop_matrix_write_cooler(test_ctx, matrix, BIN, scratch_path("map.cool")));
        giloop_matrix_free(matrix);
        matrix = open_map(scratch_path("map.cool"));
    }
    giloop_loops *loops;
    giloop_labels *labels;
    int64_t left, right;
    ASSERT_OK(giloop_loops_call(test_ctx, NULL, matrix, NULL, test_opts, &loops));
    ASSERT_OK(giloop_loops_write(test_ctx, loops, scratch_path("loops")));
    ASSERT_OK(giloop_labels_read(test_ctx, scratch_path("loops"), NULL, &labels));
    ck_assert_uint_eq(giloop_labels_count(labels), 1);
    giloop_labels_arrays(labels, NULL, &left, &right, NULL);
    ck_assert(left == start + 20 * BIN + BIN / 2 && right == start + 39 * BIN + BIN / 2);

    giloop_domains *domains;
    set_option("max_size", "1M");
    ASSERT_OK(giloop_domains_call(test_ctx, NULL, matrix, test_opts, &domains));
    ASSERT_OK(giloop_domains_write(test_ctx, domains, GILOOP_DOMAINS, scratch_path("domains")));
    ck_assert_ptr_nonnull(strstr(read_file(scratch_path("domains"), NULL), "big\t4301000000\t4301500000\t"));
    giloop_domains_free(domains);
    giloop_labels_free(labels);
    giloop_loops_free(loops);
    giloop_matrix_free(matrix);
}
END_TEST

START_TEST(a_band_has_its_widest)
{
    giloop_matrix *matrix = map_of(2, (gil_pixel[]){{0, 1, 1}}, 1), *longer = map_of(2049, (gil_pixel[]){{0, 1, 1}}, 1);
    ASSERT_OK(giloop_matrix_band(test_ctx, matrix, 0, BIN_BP, 1 << 20, 0, NULL, NULL, NULL));
    ASSERT_FAILS(giloop_matrix_band(test_ctx, matrix, 0, BIN_BP, (1 << 20) + 1, 0, NULL, NULL, NULL), GILOOP_ERR_LIMIT,
                 "2^20 diagonals");
    ASSERT_FAILS(giloop_matrix_band(test_ctx, longer, 0, BIN_BP, 1 << 20, 0, NULL, NULL, NULL), GILOOP_ERR_LIMIT,
                 "2^31 pixels");
    giloop_matrix_free(matrix);
    giloop_matrix_free(longer);
}
END_TEST

START_TEST(a_dense_table_has_its_widest)
{
    ASSERT_FAILS(read_whole_map(write_rows("", "7 ", 1 << 18)), GILOOP_ERR_FORMAT, "1 rows and 262144 columns");
    ASSERT_FAILS(read_whole_map(write_rows("7 ", "7 ", 1 << 18)), GILOOP_ERR_LIMIT, "limit of 262144");
}
END_TEST

START_TEST(motifs_have_their_most_and_their_widest)
{
    static const char MEME[] = "MOTIF wide\nletter-probability matrix:\n", MOTIF[] = ">m#\n1 1\n1 1\n1 1\n1 1\n";
    ASSERT_OK(read_motifs(write_rows(MEME, "1 0 0 0\n", 64)));
    ASSERT_FAILS(read_motifs(write_rows(MEME, "1 0 0 0\n", 65)), GILOOP_ERR_LIMIT, "limit of 64 bp");
    ASSERT_OK(read_motifs(write_rows("", MOTIF, 4096)));
    ASSERT_FAILS(read_motifs(write_rows("", MOTIF, 4097)), GILOOP_ERR_LIMIT, "limit of 4096");
}
END_TEST

/* A model file of an input, `copies` copies of it, and a convolution as wide unless `kernel` is 0. It has no weights.
 */
static giloop_status load_layers(int32_t copies, int32_t channels, int32_t kernel)
{
    const int32_t count = 1 + copies + (kernel > 0);
    gil_layer_spec *specs = calloc((size_t)count, sizeof *specs);
    specs[0].channels = channels;
    for (int32_t i = 1; i < count; i++) {
        specs[i] = (gil_layer_spec){
            .kind = i <= copies ? GIL_COPY : GIL_CONV, .kernel = GIL_MAX(kernel, 1), .channels = channels};
        snprintf(specs[i].name, sizeof specs[i].name, "layer%" PRId32, i);
    }
    gil_archive archive = {0};
    ASSERT_OK(gil_archive_add(test_ctx, &archive, "layers", specs, (size_t)count * sizeof *specs));
    ASSERT_OK(gil_archive_save(test_ctx, &archive, "model", 1, scratch_path("model")));
    gil_archive_free(&archive);
    free(specs);
    giloop_model *model;
    const giloop_status status = giloop_model_load(test_ctx, scratch_path("model"), &model);
    giloop_model_free(model);
    return status;
}

static void assert_little_memory(void)
{
    struct rusage usage;
    ck_assert_int_eq(getrusage(RUSAGE_SELF, &usage), 0);
    ck_assert_int_lt(usage.ru_maxrss, 1000000); /* In kB. */
}

START_TEST(a_model_has_its_largest)
{
    ASSERT_OK(load_layers(1023, 1 << 14, 0));
    ASSERT_FAILS(load_layers(1024, 1, 0), GILOOP_ERR_LIMIT, "more than 1024 layers");
    ASSERT_FAILS(load_layers(0, (1 << 14) + 1, 0), GILOOP_ERR_FORMAT, "layer 0 () does not fit");
    ASSERT_FAILS(load_layers(0, 1 << 14, 1), GILOOP_ERR_FORMAT, "more weights than the file holds");
    ASSERT_FAILS(load_layers(0, 1 << 14, 3), GILOOP_ERR_LIMIT, "limit of 268435456 parameters");
    assert_little_memory();
}
END_TEST

static void deflate_member(const char *name, const char *unit, size_t size)
{
    const size_t length = strlen(unit);
    char *text = malloc(size + length);
    size_t used = 0;
    for (; used < size; used += length) memcpy(text + used, unit, length + 1);
    gzFile file = gzopen(scratch_path(name), "wb");
    ck_assert_int_eq(gzwrite(file, text, (unsigned)used), (int)used);
    ck_assert_int_eq(gzclose(file), Z_OK);
    free(text);
}

/* `head`, and then 2 GiB of `unit`, in about 4 MB of gzip members. */
static const char *write_endless(const char *head, const char *unit)
{
    size_t sizes[2];
    deflate_member("head", head, 1);
    deflate_member("unit", unit, 1 << 20);
    const char *members[] = {read_file(scratch_path("head"), &sizes[0]), read_file(scratch_path("unit"), &sizes[1])};
    FILE *file = fopen(scratch_path("endless"), "w");
    for (int i = 0; i <= 2048; i++) fwrite(members[i > 0], 1, sizes[i > 0], file);
    ck_assert_int_eq(fclose(file), 0);
    return scratch_path("endless");
}

static giloop_status read_labels(const char *path)
{
    giloop_labels *labels;
    return giloop_labels_read(test_ctx, path, NULL, &labels);
}

static giloop_status read_genome(const char *path)
{
    giloop_features *features;
    set_option("chrom", "chr2");
    return giloop_features_scan(test_ctx, path, NULL, test_opts, &features);
}

START_TEST(text_that_inflates_without_end_is_refused)
{
    static char row[1 << 16];
    for (size_t i = 0; i + 2 < sizeof row; i++) row[i] = i + 3 == sizeof row ? '\n' : i % 2 ? ' ' : '7';
    const struct {
        giloop_status (*read)(const char *path);
        const char *head, *unit;
    } cases[] = {{read_whole_map, "\n", "0 5000 1\n"},
                 {read_whole_map, "\n", row},
                 {read_whole_map, "\n", "#\n"},
                 {read_labels, "\n", "1 1 2 1 3 4\n"},
                 {read_sizes, "\n", "x"},
                 {read_motifs, ">m\n", "\n"},
                 {read_genome, ">chr1\n", "N"},
                 {read_whole_map, row, "        \n"}};
    ASSERT_FAILS(cases[_i].read(write_endless(cases[_i].head, cases[_i].unit)), GILOOP_ERR_LIMIT,
                 "inflates more than the limit of 200 times");
    assert_little_memory();
}
END_TEST

/* A zstd frame of 32,767 blocks, each of which says "128 KiB of zeros". */
START_TEST(a_stored_file_that_inflates_without_end_is_refused)
{
    FILE *file = fopen(scratch_path("model"), "w");
    static const char HEAD[] = "GILOOP\r\nmodel\0\0\0\0\0\0\0\1\0\0\0\x28\xb5\x2f\xfd\0\x50";
    fwrite(HEAD, 1, sizeof HEAD - 1, file);
    for (int i = 0; i < 32767; i++) fwrite("\2\0\x10\0", 1, 4, file);
    ck_assert_int_eq(fclose(file), 0);
    giloop_model *model;
    ASSERT_FAILS(giloop_model_load(test_ctx, scratch_path("model"), &model), GILOOP_ERR_LIMIT, "limit of 200 times");
    assert_little_memory();
}
END_TEST

/* Each field of a .hic file in turn claims nearly 2^31. */
START_TEST(a_hic_file_that_claims_too_much_takes_little_memory)
{
    const blob block = hic_block(_i, (gil_pixel[]){{0, 1, 1}}, 1);
    const blob file = hic_file(_i, 4 * BIN_BP, BIN_BP, block.bytes, block.size);
    char *bytes = malloc(file.size);
    size_t refused = 0;
    for (size_t at = 0; at + 4 <= file.size; at++) {
        memcpy(bytes, file.bytes, file.size);
        memcpy(bytes + at, &(int32_t){INT32_MAX - 1}, 4);
        remove(scratch_path("map"));
        const giloop_status status = read_whole_map(write_bytes("map", bytes, file.size));
        EXPECT(status != GILOOP_ERR_MEMORY);
        refused += status != GILOOP_OK;
    }
    ck_assert_uint_gt(refused, 80);
    assert_little_memory();
    free(bytes);
    free(file.bytes);
    free(block.bytes);
}
END_TEST

START_TEST(a_hic_block_that_inflates_without_end_is_refused)
{
    enum { SIZE = 1 << 25 };
    char *zeros = calloc(SIZE, 1);
    const blob file = hic_file(8, 4 * BIN_BP, BIN_BP, zeros, SIZE);
    ASSERT_FAILS(read_whole_map(write_bytes("map", file.bytes, file.size)), GILOOP_ERR_LIMIT, "limit of 200 times");
    free(file.bytes);
    free(zeros);
}
END_TEST

START_TEST(a_length_that_is_only_claimed_takes_little_memory)
{
    const blob block = hic_block(9, (gil_pixel[]){{0, 1, 1}}, 1);
    const blob file = hic_file(9, 100000000000, BIN_BP, block.bytes, block.size);
    giloop_matrix *matrix = open_map(write_bytes("map", file.bytes, file.size));
    giloop_loops *loops;
    ASSERT_FAILS(giloop_loops_call(test_ctx, NULL, matrix, NULL, NULL, &loops), GILOOP_ERR_LIMIT, "one in 1000 bins");
    assert_little_memory();
    giloop_matrix_free(matrix);
    free(file.bytes);
    free(block.bytes);
}
END_TEST

#if GIL_HAVE_HDF5
START_TEST(a_cooler_column_that_claims_too_much_is_refused)
{
    static const char *const COLUMNS[] = {"indexes/bin1_offset", "pixels/count", "chroms/name"};
    const char *path = scratch_path("map.cool");
    giloop_matrix *matrix = map_of(2, (gil_pixel[]){{0, 1, 1}}, 1);
    ASSERT_OK(giloop_matrix_write_cooler(test_ctx, matrix, BIN_BP, path));
    giloop_matrix_free(matrix);
    const hid_t file = H5Fopen(path, H5F_ACC_RDWR, H5P_DEFAULT), column = H5Dopen2(file, COLUMNS[_i], H5P_DEFAULT);
    ck_assert_int_ge(H5Dset_extent(column, &(hsize_t){1 << 30}), 0);
    H5Dclose(column);
    H5Fclose(file);
    ASSERT_FAILS(read_whole_map(path), GILOOP_ERR_FORMAT, "claims more values than it can hold");
}
END_TEST
#endif

void add_tests(TCase *tests)
{
    tcase_add_test(tests, chromosomes_have_their_most_and_their_longest);
    tcase_add_test(tests, coordinates_pass_32_bits);
    tcase_add_test(tests, a_band_has_its_widest);
    tcase_add_test(tests, a_dense_table_has_its_widest);
    tcase_add_test(tests, motifs_have_their_most_and_their_widest);
    tcase_add_test(tests, a_model_has_its_largest);
    tcase_add_loop_test(tests, text_that_inflates_without_end_is_refused, 0, 8);
    tcase_add_test(tests, a_stored_file_that_inflates_without_end_is_refused);
    tcase_add_loop_test(tests, a_hic_file_that_claims_too_much_takes_little_memory, 8, 10);
    tcase_add_test(tests, a_hic_block_that_inflates_without_end_is_refused);
    tcase_add_test(tests, a_length_that_is_only_claimed_takes_little_memory);
#if GIL_HAVE_HDF5
    tcase_add_loop_test(tests, a_cooler_column_that_claims_too_much_is_refused, 0, 3);
#endif
}
