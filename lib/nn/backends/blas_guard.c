#include "nn/backends/blas_guard.h"

#include <cblas.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>

/* They are there if OpenBLAS brought its OpenMP runtime along. */
__attribute__((weak)) int omp_get_max_threads(void);
__attribute__((weak)) void omp_set_num_threads(int count);

static struct {
    pthread_mutex_t lock;
    unsigned holders;
    int hosts_threads;
} guard = {PTHREAD_MUTEX_INITIALIZER, 0, 0};

giloop_status gil_blas_require_address_space(giloop_context *ctx)
{
    enum { MEGABYTES_PER_THREAD = 208 }; /* Its buffer of 128, and the thread's own stack and heap. */
    struct rlimit cap;
    if (getrlimit(RLIMIT_AS, &cap) != 0 || cap.rlim_cur == RLIM_INFINITY) return GILOOP_OK;
    const size_t size = ((size_t)MEGABYTES_PER_THREAD << 20) * ctx->threads;
    void *probe = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (probe != MAP_FAILED && munmap(probe, size) == 0) return GILOOP_OK;
    return gil_fail(ctx, GILOOP_ERR_MEMORY,
                    "out of memory: OpenBLAS needs %d MB of address space for each thread; raise the cap (ulimit -v), "
                    "use fewer threads, or choose another backend",
                    MEGABYTES_PER_THREAD);
}

void gil_blas_acquire(void)
{
    if (openblas_get_parallel() != OPENBLAS_THREAD) return;
    pthread_mutex_lock(&guard.lock);
    if (guard.holders++ == 0) {
        guard.hosts_threads = openblas_get_num_threads();
        openblas_set_num_threads(1);
    }
    pthread_mutex_unlock(&guard.lock);
}

void gil_blas_release(void)
{
    if (openblas_get_parallel() != OPENBLAS_THREAD) return;
    pthread_mutex_lock(&guard.lock);
    if (--guard.holders == 0) openblas_set_num_threads(guard.hosts_threads);
    pthread_mutex_unlock(&guard.lock);
}

int gil_blas_begin_call(void)
{
    if (openblas_get_parallel() == OPENBLAS_SEQUENTIAL) pthread_mutex_lock(&guard.lock);
    if (openblas_get_parallel() != OPENBLAS_OPENMP || !omp_get_max_threads) return 0;
    const int usual_threads = omp_get_max_threads();
    omp_set_num_threads(1);
    return usual_threads;
}

void gil_blas_end_call(int usual_threads)
{
    if (usual_threads) omp_set_num_threads(usual_threads);
    if (openblas_get_parallel() == OPENBLAS_SEQUENTIAL) pthread_mutex_unlock(&guard.lock);
}

void gil_kernel_setup_begin(void)
{
    pthread_mutex_lock(&guard.lock);
}

void gil_kernel_setup_end(void)
{
    pthread_mutex_unlock(&guard.lock);
}
