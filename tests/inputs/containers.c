/* One map in every container gives the same calls, to the byte. */
#include "config.h"
#include "inputs/hic_writer.h"
#include "loops/fixture.h"
#include "matrix/fixtures.h"

#include <giloop/domains.h>

#include <stdio.h>
#include <string.h>

enum { BINS = 400 };

static const char *as_hic(const giloop_matrix *, const gil_pixels *pixels)
{
    const blob block = hic_block(9, pixels->items, pixels->count);
    const blob file = hic_file(9, BINS * BIN_BP, BIN_BP, block.bytes, block.size);
    const char *path = write_bytes("map", file.bytes, file.size);
    free(block.bytes);
    free(file.bytes);
    return path;
}

static const char *as_cooler(const giloop_matrix *matrix, const gil_pixels *)
{
    ASSERT_OK(giloop_matrix_write_cooler(test_ctx, matrix, BIN_BP, scratch_path("map")));
    return scratch_path("map");
}

static const char *as_dump(const giloop_matrix *, const gil_pixels *pixels)
{
    set_option("chrom", "chr1");
    return write_dump("map", pixels);
}

static const char *write_rows(const gil_pixels *pixels, void (*print)(FILE *file, gil_pixel pixel))
{
    FILE *file = fopen(scratch_path("map"), "w");
    for (size_t i = 0; i < pixels->count; i++) print(file, pixels->items[i]);
    ck_assert_int_eq(fclose(file), 0);
    return scratch_path("map");
}

static void print_ids(FILE *file, gil_pixel pixel)
{
    fprintf(file, "%u\t%u\t%g\n", pixel.row + 1, pixel.column + 1, pixel.value);
}

static const char *as_hicpro(const giloop_matrix *, const gil_pixels *pixels)
{
    FILE *bed = fopen(scratch_path("bins"), "w");
    for (int i = 0; i < BINS; i++) fprintf(bed, "chr1\t%d\t%d\t%d\n", i * BIN_BP, (i + 1) * BIN_BP, i + 1);
    ck_assert_int_eq(fclose(bed), 0);
    set_option("bins", scratch_path("bins"));
    return write_rows(pixels, print_ids);
}

/* From the first base of one bin to the last of the other, and the other way round. */
static void print_contacts(FILE *file, gil_pixel pixel)
{
    const unsigned ends[] = {pixel.row * BIN_BP + 1, (pixel.column + 1) * BIN_BP};
    for (int i = 0; i < (int)pixel.value; i++)
        fprintf(file, ".\tchr1\t%u\tchr1\t%u\t+\t-\n", ends[i % 2], ends[1 - i % 2]);
}

/* They are binned at 5 kb, and then coarsened. */
static const char *as_pairs(const giloop_matrix *, const gil_pixels *pixels)
{
    return write_rows(pixels, print_contacts);
}

static void print_bins(FILE *file, gil_pixel pixel)
{
    fprintf(file, "chr1\t%u\t%u\tchr1\t%u\t%u\t%g\n", pixel.row * BIN_BP, (pixel.row + 1) * BIN_BP,
            pixel.column * BIN_BP, (pixel.column + 1) * BIN_BP, pixel.value);
}

static const char *as_bg2(const giloop_matrix *, const gil_pixels *pixels)
{
    return write_rows(pixels, print_bins);
}

static const char *domains_of(const giloop_matrix *matrix)
{
    giloop_domains *domains;
    ASSERT_OK(giloop_domains_call(test_ctx, NULL, matrix, test_opts, &domains));
    ck_assert_uint_ge(giloop_domains_count(domains, GILOOP_DOMAINS), 3);
    ASSERT_OK(giloop_domains_write(test_ctx, domains, GILOOP_DOMAINS, scratch_path("domains")));
    giloop_domains_free(domains);
    return read_file(scratch_path("domains"), NULL);
}

static const char *(*const WRITERS[])(const giloop_matrix *, const gil_pixels *) = {as_hic,   as_dump, as_hicpro,
                                                                                    as_pairs, as_bg2,  as_cooler};

START_TEST(every_container_gives_the_same_loops_and_domains)
{
    giloop_matrix *source = simulated_map(BINS, "400k");
    const gil_pixels pixels = pixels_of(source, 0, BIN_BP);
    giloop_matrix *matrix = open_map(WRITERS[_i](source, &pixels));
    const char *wanted = call_text(test_ctx, NULL, source, NULL);
    ck_assert_uint_ge(count_rows(wanted), 3);
    ck_assert_str_eq(call_text(test_ctx, NULL, matrix, NULL), wanted);
    set_option("resolution", "20000"); /* Unset, bins of 5 kb would give 25 kb. */
    ck_assert_str_eq(domains_of(matrix), domains_of(source));
    free(pixels.items);
    giloop_matrix_free(matrix);
    giloop_matrix_free(source);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_container_gives_the_same_loops_and_domains, 0,
                        GIL_COUNT(WRITERS) - !GIL_HAVE_HDF5);
}
