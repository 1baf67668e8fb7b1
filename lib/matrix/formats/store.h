/* A map held in memory: the cis pixels of a text file or of the host's arrays, at one resolution. */
#ifndef GIL_MATRIX_FORMATS_STORE_H
#define GIL_MATRIX_FORMATS_STORE_H

#include "matrix/matrix.h"

giloop_status gil_store_begin(giloop_context *ctx, giloop_matrix *matrix, const char *format, int64_t bin_bp);
/* Adds to a pixel in either triangle. Unless the matrix's lengths are exact, the chromosome grows to hold it; if they
 * are, a pixel past its end is left out and counted. */
giloop_status gil_store_add(giloop_context *ctx, giloop_matrix *matrix, uint32_t chrom, int64_t row, int64_t column,
                            double value);
/* The same for all the pixels of a chromosome, whose memory the store takes over. */
giloop_status gil_store_adopt(giloop_context *ctx, giloop_matrix *matrix, uint32_t chrom, gil_pixels *pixels);
/* Makes the map readable. A pixel of the lower triangle counts only where its mirror image was not given. */
giloop_status gil_store_end(giloop_context *ctx, giloop_matrix *matrix);
/* After gil_store_end(): how often a pixel was added to again. */
uint64_t gil_store_repeats(const giloop_matrix *matrix);
/* GILOOP_ERR_FORMAT if counts of 1,000 and more seem to have been written as 1.250. */
giloop_status gil_store_refuse_digit_groups(giloop_context *ctx, const giloop_matrix *matrix);

#endif
