/* Numbers as printf() writes them in the C locale, several times faster, for files of millions of rows. */
#ifndef GIL_CORE_NUMERALS_H
#define GIL_CORE_NUMERALS_H

#include "core/context.h"

enum { GIL_NUMERAL_SIZE = 24 };

/* Each needs room for GIL_NUMERAL_SIZE bytes, and returns the end of the number, where there may be no NUL. */
char *gil_put_whole(char *to, uint64_t number);
/* As "%.*g", for 1 to 9 digits. */
char *gil_put_float(giloop_context *ctx, char *to, float value, int digits);

/* A number that may end in k, M or G, and then b. */
bool gil_parse_quantity(const giloop_context *ctx, const char *field, double *value);

#endif
