/* Checks that several inputs fit each other. Each fault is GILOOP_ERR_MISMATCH. */
#ifndef GIL_ANALYSIS_AGREEMENT_H
#define GIL_ANALYSIS_AGREEMENT_H

#include "matrix/bin_choice.h"

/* None is NULL, and those that state a chromosome's length agree on it. */
giloop_status gil_require_one_assembly(giloop_context *ctx, const giloop_matrix *const *maps, uint32_t count);
/* The first map's choice that the others can give too, or else the second's, and so on. */
giloop_status gil_choose_shared_bin(giloop_context *ctx, const gil_bin_range *range, const giloop_matrix *const *maps,
                                    uint32_t count, uint32_t asked, uint32_t *bin_bp);
/* The failure for a list that has none of the `wanted` chromosomes. `what` is a plural, such as "peaks". */
giloop_status gil_no_shared_chrom(giloop_context *ctx, const char *what, const gil_chroms *theirs,
                                  const gil_chroms *wanted);

#endif
