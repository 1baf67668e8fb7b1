/* OpenBLAS runs on one thread here, since its sums change with the count. Its three builds need different care. */
#ifndef GIL_NN_BACKENDS_BLAS_GUARD_H
#define GIL_NN_BACKENDS_BLAS_GUARD_H

#include "core/context.h"

/* Fails under a cap on address space that OpenBLAS's buffers would not fit in, where it would wait for ever. */
giloop_status gil_blas_require_address_space(giloop_context *ctx);

/* Around any number of calls. The pthread build has one count for the whole process; these hold it at 1, and then give
 * the host's back. They nest. */
void gil_blas_acquire(void);
void gil_blas_release(void);

/* Also around each call. The OpenMP build has a count for each thread, and the serial build has no locks. Pass what the
 * first returns to the second. */
int gil_blas_begin_call(void);
void gil_blas_end_call(int usual_threads);

/* The guard's own lock, for the one other moment when an arithmetic library must not be entered twice. */
void gil_kernel_setup_begin(void);
void gil_kernel_setup_end(void);

#endif
