/* What the parts of the cooler reader share. */
#ifndef GIL_MATRIX_FORMATS_COOLER_H
#define GIL_MATRIX_FORMATS_COOLER_H

#include "matrix/formats/formats.h"
#include "matrix/formats/h5.h"

/* What reading a matrix needs. It stays open from the first read on, so that HDF5 keeps the last chunks inflated;
 * windows and short contigs would otherwise inflate the same ones again and again. Start from zeros. */
typedef struct {
    hid_t group;
    gil_h5_column chrom_offsets, row_offsets, ids, counts;
} gil_cooler_columns;

/* One matrix of the file. Those of equal bin size are cells, and add up. */
typedef struct {
    char *path;
    uint32_t bin_bp;
    bool is_square; /* It may have pixels below the diagonal. */
    gil_cooler_columns columns;
} gil_cooler_group;

typedef struct {
    hid_t file;
    gil_cooler_group *groups;
    size_t group_count, group_capacity;
} gil_cooler;

/* A chromosome's stored bins: genome-wide ids `first` to `end` - 1. A file that was cut to regions lacks some. */
typedef struct {
    uint64_t first, end;
    int64_t *bins; /* Which of the chromosome's each one is, ascending; NULL if none is lacking. */
} gil_cooler_span;

static inline uint32_t gil_span_bin(const gil_cooler_span *span, uint64_t index)
{
    return (uint32_t)(span->bins ? (uint64_t)span->bins[index] : index);
}

/* These three are for use with the HDF5 lock held. The first does nothing if the columns are open. */
giloop_status gil_cooler_open_columns(giloop_context *ctx, const giloop_matrix *matrix, gil_cooler_group *stored);
void gil_cooler_close_columns(gil_cooler_columns *columns);
/* Start the span from zeros, and free its `bins` even when this fails. */
giloop_status gil_cooler_find_span(giloop_context *ctx, const giloop_matrix *matrix, const gil_cooler_columns *columns,
                                   uint32_t chrom, uint32_t bin_bp, gil_cooler_span *span);

giloop_status gil_cooler_scan(giloop_context *ctx, const giloop_matrix *matrix, gil_query *query);

#endif
