/* The test's options, as the library's inner functions take them. */
#ifndef TESTS_SUPPORT_SETTINGS_H
#define TESTS_SUPPORT_SETTINGS_H

#include "learn/training.h"
#include "support/support.h"

#define SETTINGS_OF(call) gil_settings_for(#call, test_opts, &(gil_settings){0})
#define TEST_ARITHMETIC gil_arithmetic_of(SETTINGS_OF(giloop_predict))

#endif
