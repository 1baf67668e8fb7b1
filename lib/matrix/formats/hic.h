/* What the parts of the Juicer .hic reader share. */
#ifndef GIL_MATRIX_FORMATS_HIC_H
#define GIL_MATRIX_FORMATS_HIC_H

#include "matrix/formats/formats.h"

typedef struct {
    int64_t number;
    uint64_t position, size;
} gil_hic_block;

/* The blocks of one matrix at one resolution. */
typedef struct gil_hic_index {
    struct gil_hic_index *next;
    int64_t bin_bp, block_bins, block_columns;
    gil_hic_block *blocks;
    size_t count;
} gil_hic_index;

/* Where the matrix of two chromosomes lies. They are numbered as in the matrix, without the file's "All". */
typedef struct {
    uint32_t chrom, other;
    uint64_t position;
    _Atomic(gil_hic_index *) indexes; /* Those read so far. Any thread may add one. */
} gil_hic_entry;

typedef struct {
    gil_source source;
    int32_t version;
    size_t length_size, real_size; /* Of the two types that change with version 9. */
    double depth_base;
    int64_t all_index;      /* The file's number for its whole-genome overview; INT64_MAX if it has none. */
    gil_hic_entry *entries; /* Sorted. */
    size_t entry_count;
    uint64_t expected_position;
} gil_hic;

/* Appends the entry's blocks that may hold pixels of the query. An index is read once, and kept with the entry. */
typedef struct {
    gil_hic_block *items;
    size_t count, capacity;
} gil_hic_blocks;
giloop_status gil_hic_find_blocks(giloop_context *ctx, const gil_hic *hic, gil_hic_entry *entry, const gil_query *query,
                                  gil_hic_blocks *found);
void gil_hic_forget_indexes(gil_hic_entry *entry);

giloop_status gil_hic_scan(giloop_context *ctx, const giloop_matrix *matrix, gil_query *query);

#endif
