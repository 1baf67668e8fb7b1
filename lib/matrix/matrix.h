/* The inside of giloop_matrix, and what a format must provide. */
#ifndef GIL_MATRIX_MATRIX_H
#define GIL_MATRIX_MATRIX_H

#include "core/options.h"
#include "matrix/band.h"
#include "matrix/pixels.h"

enum { GIL_MAX_BINS = INT32_MAX, GIL_MAX_BIN_BP = 1000000000, GIL_MAX_RESOLUTIONS = 128 };
#define GIL_ALL_DIAGONALS UINT32_MAX

/* Asks for one chromosome's pixels with row <= column. They reach `sink` one batch at a time, in an order that does
 * not depend on the thread count. Where a pixel comes twice, its values add up. */
typedef struct {
    uint32_t chrom, bin_bp;
    uint32_t width;  /* Only pixels with column - row < width. */
    bool with_trans; /* Columns run on through the later chromosomes. For all diagonals of a stored resolution. */
    gil_sink_fn sink;
    void *user;
    uint64_t past_end; /* Counts the stored pixels that lay beyond the chromosome, and were left out. */
    /* Only rows first_row to end_row - 1 are needed, though others may come too. An end of 0 stands for none. */
    uint32_t first_row, end_row;
} gil_query;

static inline uint32_t gil_query_end_row(const gil_query *query)
{
    return query->end_row ? query->end_row : GIL_MAX_BINS;
}

/* Asks for a vector stored beside the pixels. `values` has one element per bin, and comes filled with NaN. */
typedef struct {
    uint32_t chrom, bin_bp;
    const char *name;
    double *values;
} gil_vector_query;

/* All are asked for stored resolutions only, by any number of threads at once. */
typedef struct {
    bool has_trans;
    giloop_status (*scan)(giloop_context *ctx, const giloop_matrix *matrix, gil_query *query);
    /* As divisors. A name that the file has, but not for this chromosome, leaves NaN. NULL if the format has none. */
    giloop_status (*weights)(giloop_context *ctx, const giloop_matrix *matrix, const gil_vector_query *query);
    /* By diagonal, for the weights of that name; "" for raw counts. NULL if the format has none. */
    giloop_status (*expected)(giloop_context *ctx, const giloop_matrix *matrix, const gil_vector_query *query);
    void (*close)(void *state);
} gil_reader;

struct giloop_matrix {
    char *name;      /* For messages. */
    char format[32]; /* For people. */
    const gil_reader *reader;
    void *state; /* The reader's. */
    gil_chroms chroms;
    bool lengths_are_exact;
    bool pixels_repeat; /* It is a sum of maps. */
    bool calls_host;    /* For these two, see gil_reading. */
    uint64_t signature;
    uint32_t resolutions[GIL_MAX_RESOLUTIONS], resolution_count;

    const gil_chrom *only; /* See gil_matrix_narrow(); else NULL. */

    gil_settings opened_with;
    bool is_pool; /* Its parts have applied their options, so it applies none. */
    uint32_t asked_bin;
    gil_intervals measured, blacklist;
};

/* An empty handle for a format to fill. */
giloop_status gil_matrix_new(giloop_context *ctx, const char *name, giloop_matrix **matrix);
giloop_status gil_matrix_add_resolution(giloop_context *ctx, giloop_matrix *matrix, int64_t bin_bp);
/* If `status` is GILOOP_OK, applies the options and hands the matrix over; frees it on any failure. */
giloop_status gil_matrix_finish(giloop_context *ctx, giloop_matrix *matrix, const gil_settings *settings,
                                giloop_status status, giloop_matrix **out);
/* Finishes a matrix that is made of others, so that it has the chromosomes, regions and blacklist of `part`. */
giloop_status gil_matrix_select_like(giloop_context *ctx, giloop_matrix *matrix, const giloop_matrix *part);
/* giloop_matrix_open(), for the library's own use. */
giloop_status gil_matrix_open(giloop_context *ctx, const char *path, const gil_settings *settings, giloop_matrix **out);

static inline int64_t gil_bins_in(int64_t length, uint32_t bin_bp)
{
    return (length + bin_bp - 1) / bin_bp;
}

/* The stored resolution that `bin_bp` is made from; 0 if there is none. */
uint32_t gil_matrix_stored_bin(const giloop_matrix *matrix, uint32_t bin_bp);
/* For any bin size on offer. */
giloop_status gil_matrix_scan(giloop_context *ctx, const giloop_matrix *matrix, gil_query *query);
/* Whether a scan may give a pixel more than once. */
bool gil_matrix_pixels_repeat(const giloop_matrix *matrix, uint32_t bin_bp);
/* Scans into `list`, sorted and with each pixel once; the query needs no sink. */
giloop_status gil_matrix_collect(giloop_context *ctx, const giloop_matrix *matrix, gil_query *query, gil_pixels *list);
/* The genome-wide number of each chromosome's first bin, and then the count of all bins. Free it even on failure. */
giloop_status gil_matrix_offsets(giloop_context *ctx, const giloop_matrix *matrix, uint32_t bin_bp, int64_t **offsets);
/* Stored weights as divisors: positive and finite, or NaN. */
giloop_status gil_matrix_weights(giloop_context *ctx, const giloop_matrix *matrix, const gil_vector_query *query);
giloop_status gil_matrix_expected(giloop_context *ctx, const giloop_matrix *matrix, const gil_vector_query *query);

#endif
