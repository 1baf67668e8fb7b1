/* No path opens a socket. A seccomp filter ends the process at any attempt, before a connection could be made. */
#include "config.h"
#include "embedding/scenario.h"
#include "support/support.h"

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static const char *const ADDRESSES[] = {"http://127.0.0.1:9/map.hic",
                                        "https://maps.invalid/map.cool",
                                        "ftp://maps.invalid/map.bed.gz",
                                        "s3://maps.invalid/map.mcool",
                                        "s3+http://127.0.0.1:9/map.bed.gz",
                                        "gs://maps.invalid/genome.fa",
                                        "http://127.0.0.1:9/a.mcool::/resolutions/10000"};

/* The filter stays with the process, which Check forks for each test. */
static void forbid_sockets(void)
{
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    const struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    ck_assert_int_eq(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), 0);
    ck_assert_int_eq(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_TSYNC, &filter), 0);
}

START_TEST(the_filter_ends_a_process_that_asks_for_a_socket)
{
    forbid_sockets();
    prctl(PR_SET_DUMPABLE, 0);
    close(socket(AF_INET, SOCK_STREAM, 0));
}
END_TEST

#define IS_A_MISSING_FILE(call) ASSERT_FAILS(call, GILOOP_ERR_IO, "://")

START_TEST(an_address_is_only_a_file_that_is_not_there)
{
    forbid_sockets();
    const char *address = ADDRESSES[_i];
    scenario_inputs in;
    ck_assert_int_eq(chdir(scratch_path(".")), 0);
    scenario_open(&(scenario){.ctx = test_ctx, .folder = "."}, &in);
    giloop_matrix *matrix;
    giloop_features *features;
    giloop_labels *labels;
    giloop_domains *domains;
    giloop_model *model;
    IS_A_MISSING_FILE(giloop_matrix_open(test_ctx, address, NULL, &matrix));
    IS_A_MISSING_FILE(giloop_matrix_open_sum(test_ctx, &address, 1, NULL, &matrix));
    IS_A_MISSING_FILE(giloop_features_open(test_ctx, address, NULL, &features));
    IS_A_MISSING_FILE(giloop_features_scan(test_ctx, address, NULL, NULL, &features));
    IS_A_MISSING_FILE(giloop_features_scan(test_ctx, "genome.fa", address, NULL, &features));
    IS_A_MISSING_FILE(giloop_labels_read(test_ctx, address, NULL, &labels));
    IS_A_MISSING_FILE(giloop_domains_read(test_ctx, address, &domains));
    IS_A_MISSING_FILE(giloop_model_load(test_ctx, address, &model));
    set_option("blacklist", address);
    IS_A_MISSING_FILE(giloop_domains_call(test_ctx, NULL, in.maps[HIC], test_opts, &domains));

    IS_A_MISSING_FILE(giloop_model_save(test_ctx, in.loop_model, address));
    IS_A_MISSING_FILE(giloop_features_write_hits(test_ctx, in.motifs, address));
    IS_A_MISSING_FILE(giloop_domains_write(test_ctx, in.domains, GILOOP_DOMAINS, address));
    giloop_preparation *preparation;
    IS_A_MISSING_FILE(giloop_preparation_load(test_ctx, in.browser, address, &preparation));
    IS_A_MISSING_FILE(giloop_preparation_save(test_ctx, in.preparation, address));
    char cooler[64];
    snprintf(cooler, sizeof cooler, "%s.cool", address);
    if (in.maps[COOLER]) IS_A_MISSING_FILE(giloop_matrix_write_cooler(test_ctx, in.maps[HIC], in.bin_bp, cooler));
    scenario_close(&in);
}
END_TEST

/* Where folders make the address a real path, the file and its index are written there. */
START_TEST(htslib_does_not_take_a_file_for_an_address)
{
    forbid_sockets();
    ck_assert(chdir(scratch_path(".")) == 0 && mkdir("http:", 0700) == 0 && mkdir("http:/maps.invalid", 0700) == 0);
    scenario_inputs in;
    giloop_loops *loops;
    giloop_labels *again;
    scenario_open(&(scenario){.ctx = test_ctx, .folder = "."}, &in);
    set_option("threshold", "0");
    ASSERT_OK(giloop_loops_call(test_ctx, NULL, in.maps[HIC], NULL, test_opts, &loops));
    ASSERT_OK(giloop_loops_write(test_ctx, loops, "http://maps.invalid/a.bedpe.gz"));
    ASSERT_OK(giloop_labels_read(test_ctx, "http://maps.invalid/a.bedpe.gz", NULL, &again));
    ck_assert_uint_eq(giloop_labels_count(again), giloop_loops_count(loops));
    ck_assert_int_eq(access("http:/maps.invalid/a.bedpe.gz.tbi", F_OK), 0);
    giloop_labels_free(again);
    giloop_loops_free(loops);
    scenario_close(&in);
}
END_TEST

START_TEST(ordinary_work_needs_no_socket)
{
    forbid_sockets();
    scenario_in_full(scratch_path("."));
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test_raise_signal(tests, the_filter_ends_a_process_that_asks_for_a_socket, SIGSYS);
    tcase_add_loop_test(tests, an_address_is_only_a_file_that_is_not_there, 0, sizeof ADDRESSES / sizeof *ADDRESSES);
    if (GIL_HAVE_HTSLIB) tcase_add_test(tests, htslib_does_not_take_a_file_for_an_address);
    tcase_add_test(tests, ordinary_work_needs_no_socket);
}
