#include "support/support.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXIT_SKIPPED = 77, TIMEOUT_SECONDS = 300 };

giloop_context *test_ctx;
giloop_options *test_opts;

static char folder[PATH_MAX];
static struct kept {
    struct kept *next;
    max_align_t bytes[];
} *kept_blocks;

static char *keep(size_t size)
{
    struct kept *block = calloc(1, sizeof *block + size);
    ck_assert_ptr_nonnull(block);
    block->next = kept_blocks;
    kept_blocks = block;
    return (char *)block->bytes;
}

static const char *join(const char *parent, const char *name)
{
    const size_t size = strlen(parent) + strlen(name) + 2;
    char *path = keep(size);
    snprintf(path, size, "%s/%s", parent, name);
    return path;
}

void assert_failure(giloop_status got, giloop_status wanted, const char *cause, const char *file, int line)
{
    const char *message = giloop_context_message(test_ctx);
    ck_assert_msg(got == wanted && strstr(message, cause), "%s:%d: wanted status %d with \"%s\", got %d: %s", file,
                  line, wanted, cause, got, message);
}

void set_option(const char *name, const char *value)
{
    ASSERT_OK(giloop_options_set_string(test_ctx, test_opts, name, value));
}

const char *scratch_path(const char *name)
{
    return join(folder, name);
}

const char *write_bytes(const char *name, const void *bytes, size_t size)
{
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    ck_assert_uint_eq(fwrite(bytes, 1, size, file), size);
    ck_assert_int_eq(fclose(file), 0);
    return path;
}

const char *write_text(const char *name, const char *text)
{
    return write_bytes(name, text, strlen(text));
}

char *read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot open %s", path);
    fseek(file, 0, SEEK_END);
    const size_t length = (size_t)ftell(file);
    ck_assert_int_eq(fseek(file, 0, SEEK_SET), 0);
    char *bytes = keep(length + 1);
    ck_assert_uint_eq(fread(bytes, 1, length, file), length);
    fclose(file);
    if (size) *size = length;
    return bytes;
}

static const char *shared_folder(void)
{
    const char *path = getenv("GILOOP_SHARED_DATA");
    return path ? path : "../shared";
}

bool have_shared_data(void)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/formats/expected.tsv", shared_folder());
    return access(path, R_OK) == 0;
}

const char *shared_path(const char *relative)
{
    return join(shared_folder(), relative);
}

static void set_up(void)
{
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/giloop-test-XXXXXX", parent ? parent : "/tmp");
    ck_assert_ptr_nonnull(mkdtemp(folder));
    ck_assert_int_eq(giloop_context_new(2, &test_ctx), GILOOP_OK);
    ASSERT_OK(giloop_options_new(test_ctx, &test_opts));
}

static int remove_entry(const char *path, const struct stat *, int, struct FTW *)
{
    return remove(path);
}

static void tear_down(void)
{
    giloop_options_free(test_opts);
    giloop_context_free(test_ctx);
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    while (kept_blocks) {
        struct kept *next = kept_blocks->next;
        free(kept_blocks);
        kept_blocks = next;
    }
}

int main(int argc, char **argv)
{
    Suite *suite = suite_create(argc > 0 ? argv[0] : "tests");
    TCase *tests = tcase_create("all");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    add_tests(tests);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int run = srunner_ntests_run(runner), failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return run == 0 ? EXIT_SKIPPED : failed != 0;
}
