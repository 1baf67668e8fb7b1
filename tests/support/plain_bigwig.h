/* The least that libBigWig reads: an uncompressed file whose chr1, of 1,000 bp, has the value 1 and then 3. */
#ifndef TESTS_SUPPORT_PLAIN_BIGWIG_H
#define TESTS_SUPPORT_PLAIN_BIGWIG_H

#include <stdint.h>

enum { BIGWIG_TYPE_AND_COUNT = 54, BIGWIG_FIXED_STEP = 3 };

/* clang-format off */
static const uint32_t PLAIN_BIGWIG[] = {
    0x888FFC26, 4, 64, 0, 0, 0, 112,                                           /* The header. */
    [16] = 0x78CA8C91, 1, 4, 8, 1, 0, 0, 0, 0x10001, 0x31726863, 0, 1000,      /* A tree of one chromosome. */
    0x2468ACE0, [40] = 0x10001, 0, 0, 0, 1000, 196, 0, 32, 0,                  /* An index of one block. */
    0, 0, 1000, 500, 500, 2 << 16 | BIGWIG_FIXED_STEP, 0x3F800000, 0x40400000, /* That block. */
};
/* clang-format on */

#endif
