/* A full disk or a kill, wherever in a write it comes, leaves the old file whole. Each write is made by a child whose
 * files may not pass a size. The signal for passing it is either ignored, so that the write fails, or kills. */
#include "config.h"
#include "loops/fixture.h"

#include <giloop/giloop.h>

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LOOPS, PIXELS, DOMAINS, TRACK, HITS, FEATURES, MODEL, TRUTH, COOLER, KINDS, CUTS = 4 };

static struct {
    fixture map;
    giloop_prediction *prediction;
    giloop_loops *loops;
    giloop_domains *domains;
    giloop_model *model;
} made;

static void make(int kind)
{
    /* A cooler must be larger than the room that is taken ahead of it. */
    made.map = kind == COOLER ? simulate("chr1 100000000\n", "10000", "10M", "1")
                              : simulate("chr1 3000000\n", "10000", "500k", "1");
    if (kind == LOOPS) ASSERT_OK(giloop_loops_call(test_ctx, NULL, made.map.matrix, NULL, NULL, &made.loops));
    if (kind == PIXELS) ASSERT_OK(giloop_predict(test_ctx, NULL, made.map.matrix, NULL, NULL, &made.prediction));
    if (kind == DOMAINS || kind == TRACK)
        ASSERT_OK(giloop_domains_call(test_ctx, NULL, made.map.matrix, NULL, &made.domains));
    if (kind == MODEL) ASSERT_OK(giloop_domain_model_bundled(test_ctx, &made.model));
}

static giloop_status write_kind(giloop_context *ctx, int kind, const char *path)
{
    switch (kind) {
    case LOOPS: return giloop_loops_write(ctx, made.loops, path);
    case PIXELS: return giloop_prediction_write(ctx, made.prediction, path);
    case DOMAINS: return giloop_domains_write(ctx, made.domains, GILOOP_DOMAINS, path);
    case TRACK: return giloop_domains_write(ctx, made.domains, GILOOP_TRACK, path);
    case HITS: return giloop_features_write_hits(ctx, made.map.motifs, path);
    case FEATURES: return giloop_features_save(ctx, made.map.motifs, path);
    case MODEL: return giloop_model_save(ctx, made.model, path);
    case TRUTH: return giloop_simulate_write_loops(ctx, made.map.matrix, path);
    default: return giloop_matrix_write_cooler(ctx, made.map.matrix, 10000, path);
    }
}

static void kill_self(int)
{
    raise(SIGKILL);
}

/* The child leaves by exit(), so that a library that is left in a bad state shows it as it shuts down. */
static int write_in_child(int kind, const char *path, size_t room, bool kills)
{
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        giloop_context *ctx;
        struct rlimit usual;
        getrlimit(RLIMIT_FSIZE, &usual);
        signal(SIGXFSZ, kills ? kill_self : SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, usual.rlim_max});
        giloop_status status = giloop_context_new(1, &ctx);
        if (status == GILOOP_OK) status = write_kind(ctx, kind, path);
        setrlimit(RLIMIT_FSIZE, &usual);
        if (!strstr(giloop_context_message(ctx), "cannot write")) status = GILOOP_OK;
        giloop_context_free(ctx);
        exit(status);
    }
    int outcome = 0;
    ck_assert_int_eq(waitpid(child, &outcome, 0), child);
    return outcome;
}

START_TEST(the_old_file_outlives_a_write_that_is_cut_short)
{
    size_t size;
    make(_i);
    ASSERT_OK(write_kind(test_ctx, _i, scratch_path("whole")));
    read_file(scratch_path("whole"), &size);
    giloop_context_free(test_ctx); /* Its workers would not be in the children. */
    ck_assert_int_eq(giloop_context_new(1, &test_ctx), GILOOP_OK);
    const char *path = write_text("out", "old");
    for (int kills = 0; kills < 2; kills++)
        for (size_t cut = 0; cut <= CUTS; cut++) {
            const int outcome = write_in_child(_i, path, (size - 1) * cut / CUTS, kills);
            ck_assert_msg(kills ? WIFSIGNALED(outcome) && WTERMSIG(outcome) == SIGKILL
                                : WIFEXITED(outcome) && WEXITSTATUS(outcome) == GILOOP_ERR_IO,
                          "cut %zu ended with 0x%x", cut, outcome);
            ck_assert_str_eq(read_file(path, NULL), "old");
            glob_t left;
            ck_assert_int_eq(glob(scratch_path("out.*.partial"), 0, NULL, &left), kills ? 0 : GLOB_NOMATCH);
            globfree(&left);
        }
    ASSERT_OK(write_kind(test_ctx, _i, path));
    ck_assert_mem_eq(read_file(path, NULL), read_file(scratch_path("whole"), NULL), size);
    giloop_model_free(made.model);
    giloop_domains_free(made.domains);
    giloop_loops_free(made.loops);
    giloop_prediction_free(made.prediction);
    fixture_free(&made.map);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_old_file_outlives_a_write_that_is_cut_short, 0, KINDS - !GIL_HAVE_HDF5);
}
