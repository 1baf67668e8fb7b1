/* A .hic file of one chromosome, chr1, in one block. It needs no test framework. */
#ifndef TESTS_INPUTS_HIC_WRITER_H
#define TESTS_INPUTS_HIC_WRITER_H

#include "matrix/pixels.h"

/* Free `bytes`. */
typedef struct {
    char *bytes;
    size_t size;
} blob;

/* A block before it is deflated. Versions 7 and 8 take at most 32,767 pixels. */
blob hic_block(int version, const gil_pixel *pixels, size_t count);
/* It also stores four values each of the KR weights and of both expected vectors. */
blob hic_file(int version, int64_t length, uint32_t bin_bp, const void *block, size_t block_size);

#endif
