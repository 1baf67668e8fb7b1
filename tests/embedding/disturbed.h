/* What the tests of failed allocations and of cancels share. */
#ifndef TESTS_EMBEDDING_DISTURBED_H
#define TESTS_EMBEDDING_DISTURBED_H

#include "support/support.h"

#include <giloop/context.h>

/* Each program defines these: the status that a disturbed call must give, and what its message must hold. */
extern const giloop_status DISTURBED_STATUS;
extern const char *const DISTURBED_CAUSE;

/* And this, which runs before each attempt. */
void begin_attempt(void);

/* Call it at each point where a disturbance could happen, from any thread. It picks the first point of a call's
 * first attempt, the second of its second, and so on until the call gets through. */
bool is_disturbed_now(void);

#endif
