/* host MODULE: a program with a locale, settings and output of its own, which loads the scenario, and with it the
 * library, as a plug-in. Built with HOST_OWNS_DEPENDENCIES it also uses OpenBLAS, OpenMP and HDF5 itself. Without, only
 * the library keeps them loaded. */
#include "config.h"

#include <dlfcn.h>
#include <fenv.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RELOADS = 3, SECONDS_TO_HANG = 300 };

#define CHECK(condition) ((condition) ? (void)0 : fail(#condition))

/* What host.sh captures must otherwise stay empty. */
[[noreturn]] static void fail(const char *condition)
{
    fprintf(stderr, "not so: %s\n", condition);
    _exit(1);
}

#ifdef HOST_OWNS_DEPENDENCIES
#include <cblas.h>

enum { BLAS_THREADS = 2, OPENMP_THREADS = 3, SIDE = 200 };

#if GIL_HAVE_ONEDNN
void omp_set_num_threads(int count);
int omp_get_max_threads(void);
#endif

#if GIL_HAVE_HDF5
#include <hdf5.h>

static hid_t own_file;
static int hdf5_errors;

static herr_t count_error(hid_t, void *count)
{
    ++*(int *)count;
    return 0;
}
#endif

static void set_up_dependencies(void)
{
    openblas_set_num_threads(BLAS_THREADS);
#if GIL_HAVE_ONEDNN
    omp_set_num_threads(OPENMP_THREADS);
#endif
#if GIL_HAVE_HDF5
    CHECK(H5Eset_auto2(H5E_DEFAULT, count_error, &hdf5_errors) >= 0);
    own_file = H5Fcreate("own.h5", H5F_ACC_TRUNC, H5P_DEFAULT, H5P_DEFAULT);
#endif
}

static void check_dependencies(void)
{
    static float ones[SIDE * SIDE], product[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) ones[i] = 1, product[i] = 0;
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, SIDE, SIDE, SIDE, 1, ones, SIDE, ones, SIDE, 0, product,
                SIDE);
    CHECK(product[SIDE * SIDE - 1] == SIDE && openblas_get_num_threads() == BLAS_THREADS);
#if GIL_HAVE_ONEDNN
    CHECK(omp_get_max_threads() == OPENMP_THREADS);
#endif
#if GIL_HAVE_HDF5
    CHECK(hdf5_errors == 0 && H5Fget_obj_count(H5F_OBJ_ALL, H5F_OBJ_ALL) == 1);
    CHECK(H5Gopen2(own_file, "absent", H5P_DEFAULT) < 0 && hdf5_errors == 1);
    hdf5_errors = 0;
#endif
}
#else
static void set_up_dependencies(void)
{
}

static void check_dependencies(void)
{
}
#endif

static void on_signal(int)
{
}

static int lowest_free_descriptor(void)
{
    const int descriptor = dup(STDERR_FILENO);
    close(descriptor);
    return descriptor;
}

static void check_settings(void)
{
    char text[8];
    snprintf(text, sizeof text, "%.1f", 0.5);
    CHECK(strcmp(text, "0,5") == 0 && uselocale((locale_t)0) == LC_GLOBAL_LOCALE);
    volatile float tiny = 1e-38F;
    CHECK(tiny / 16 > 0 && fegetround() == FE_TONEAREST);
    sigset_t blocked;
    CHECK(pthread_sigmask(SIG_SETMASK, NULL, &blocked) == 0 && sigisemptyset(&blocked));
    CHECK(signal(SIGPIPE, on_signal) == on_signal && access("own.txt", F_OK) == 0);
    check_dependencies();
}

typedef struct {
    const char *module;
    bool forks;
    uint64_t digest;
} visit;

static void *load_use_and_unload(void *argument)
{
    visit *self = argument;
    void *module = dlopen(self->module, RTLD_NOW);
    if (!module) fail(dlerror());
    uint64_t (*take_scenario)(const char *);
    *(void **)&take_scenario = dlsym(module, "scenario_in_full");
    self->digest = take_scenario(".");
    if (self->forks) {
        const pid_t child = fork();
        alarm(SECONDS_TO_HANG);
        if (child == 0) _exit(take_scenario(".") != self->digest);
        int status = -1;
        CHECK(waitpid(child, &status, 0) == child && status == 0);
    }
    CHECK(dlclose(module) == 0 && !dlopen(self->module, RTLD_NOW | RTLD_NOLOAD));
    return NULL;
}

int main(int argc, char **argv)
{
    CHECK(argc == 2);
    FILE *own = fopen("own.txt", "w");
    CHECK(own && fclose(own) == 0 && signal(SIGPIPE, on_signal) != SIG_ERR);
    set_up_dependencies();
    const int descriptor = lowest_free_descriptor();
    visit first = {argv[1], false, 0};
    load_use_and_unload(&first);

    /* host.sh made the locale. While LOCPATH is set, glibc's newlocale() leaks. */
    CHECK(setenv("LOCPATH", ".", 1) == 0 && setlocale(LC_ALL, "comma") && unsetenv("LOCPATH") == 0);
    for (int i = 0; i < RELOADS; i++) {
        /* A thread that ends after the unloading runs whatever destructors were left registered on it. */
        visit later = {argv[1], i == 0, 0};
        pthread_t thread;
        if (i == 1)
            CHECK(pthread_create(&thread, NULL, load_use_and_unload, &later) == 0 && pthread_join(thread, NULL) == 0);
        else
            load_use_and_unload(&later);
        CHECK(later.digest == first.digest && lowest_free_descriptor() == descriptor);
        check_settings();
    }
    return 0;
}
