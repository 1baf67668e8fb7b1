/* Maps that the matrix tests make for themselves. Matrices and pixels are the caller's to free. */
#ifndef TESTS_MATRIX_FIXTURES_H
#define TESTS_MATRIX_FIXTURES_H

#include "matrix/matrix.h"
#include "support/support.h"

enum { BIN_BP = 10000, WIDTH = 210, HIC_ROOM = 1 << 22, HIC_FOOTER_AT = 8 };

/* With the test's options. */
giloop_matrix *open_map(const char *path);
/* The status of opening a map and reading all of it. */
giloop_status read_whole_map(const char *path);
/* A simulated chr1 of `bins` bins. It takes the test's options, and leaves none set. */
giloop_matrix *simulated_map(uint32_t bins, const char *contacts);
/* A chr1 with the pixels of a list. */
giloop_matrix *map_of(uint32_t bins, const gil_pixel *pixels, size_t count);
gil_pixels pixels_of(const giloop_matrix *matrix, uint32_t chrom, uint32_t bin_bp);
const char *write_dump(const char *name, const gil_pixels *pixels);

/* A file's bytes, and a count of what a host has served of them. */
typedef struct {
    uint8_t bytes[HIC_ROOM];
    size_t size;
    uint64_t served, calls;
    bool is_broken;
} served_file;

typedef struct {
    int version;
    int64_t bins, columns; /* Of one block, and of blocks. */
} hic_grid;

int64_t hic_block_of(hic_grid grid, gil_pixel pixel);
/* A .hic file with a chr1 of `bins` bins, whose footer follows an index of every block. Valid until the next call. */
served_file *hic_of(int version, const gil_pixels *pixels, int64_t bins, int64_t block_bins);
giloop_status open_served(served_file *file, giloop_matrix **matrix);

gil_band band_of(const giloop_matrix *matrix, uint32_t bin_bp, uint32_t width);
gil_band fitted_band_of(const giloop_matrix *matrix, uint32_t width);

bool are_same(double a, double b); /* Or both NaN. */
void assert_same_pixels(const giloop_matrix *matrix, uint32_t chrom, const gil_pixel *wanted, size_t count);
/* To the bit. `a` may have more bins, if they are masked. */
void assert_same_fit(const gil_band *a, const gil_band *b);
/* Parts of the fitted band, read alone, are the same to the bit. */
void assert_parts_match(const giloop_matrix *matrix, uint32_t chrom, uint32_t bin_bp, uint32_t width);

/* Check's assertions write to a pipe each time they pass, which is slow in a loop over pixels. */
#define EXPECT(condition) ((condition) ? (void)0 : ck_abort_msg("%s", #condition))

#endif
