/* What every Check program shares: main(), a fresh context and folder per test, and assertions on statuses. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <giloop/options.h>

#include <check.h>
#include <stddef.h>

/* Each program defines this, and adds its tests to `tests`. One that adds none is reported as skipped. */
void add_tests(TCase *tests);

/* New for each test: two threads, and no option set. */
extern giloop_context *test_ctx;
extern giloop_options *test_opts;

#define ASSERT_OK(call) ck_assert_msg((call) == GILOOP_OK, "%s: %s", #call, giloop_context_message(test_ctx))
/* The call fails with `status`, and its message contains `cause`. */
#define ASSERT_FAILS(call, status, cause) assert_failure(call, status, cause, __FILE__, __LINE__)
void assert_failure(giloop_status got, giloop_status wanted, const char *cause, const char *file, int line);

void set_option(const char *name, const char *value);

/* The paths and bytes below stay valid until the test ends. */
const char *scratch_path(const char *name);
const char *write_bytes(const char *name, const void *bytes, size_t size);
const char *write_text(const char *name, const char *text);
/* The whole file, with a NUL after it. `size` may be NULL. */
char *read_file(const char *path, size_t *size);

bool have_shared_data(void);
const char *shared_path(const char *relative);

#endif
