#include "core/numerals.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A float times any of these is exact in a double, so rounding the product rounds the float itself. */
static const double TENS[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12};
enum { LEAST_PLAIN_EXPONENT = -4 };

/* Backwards from `end`, with leading zeros. */
static void put_digits(char *end, uint64_t number, int count)
{
    for (; count >= 2; count -= 2, number /= 100) {
        const unsigned pair = (unsigned)(number % 100);
        *--end = (char)('0' + pair % 10);
        *--end = (char)('0' + pair / 10);
    }
    if (count) end[-1] = (char)('0' + number % 10);
}

char *gil_put_whole(char *to, uint64_t number)
{
    int count = 1;
    for (uint64_t power = 1; power <= number / 10; power *= 10) count++;
    put_digits(to + count, number, count);
    return to + count;
}

/* The number over 10^decimals, without trailing zeros. */
static char *put_decimal(char *to, uint64_t number, int decimals)
{
    to = gil_put_whole(to, number / (uint64_t)TENS[decimals]);
    *to++ = '.';
    put_digits(to + decimals, number, decimals);
    for (to += decimals; to[-1] == '0';) to--;
    return to - (to[-1] == '.');
}

char *gil_put_float(giloop_context *ctx, char *to, float value, int digits)
{
    int decimals = 0;
    while (decimals + 1 < (int)GIL_COUNT(TENS) && value * TENS[decimals] < TENS[digits - 1]) decimals++;
    const double scaled = value * TENS[decimals], rounded = rint(scaled);
    if (!(scaled >= TENS[digits - 1] && rounded < TENS[digits]))
        return to + gil_format(ctx, to, GIL_NUMERAL_SIZE, "%.*g", digits, value);
    const int exponent = digits - 1 - decimals;
    if (exponent >= LEAST_PLAIN_EXPONENT) return put_decimal(to, (uint64_t)rounded, decimals);
    to = stpcpy(put_decimal(to, (uint64_t)rounded, digits - 1), "e-");
    put_digits(to + 2, (uint64_t)-exponent, 2);
    return to + 2;
}

bool gil_parse_quantity(const giloop_context *ctx, const char *field, double *value)
{
    char *end;
    *value = strtod_l(field, &end, ctx->c_locale);
    if (end == field) return false;
    if (!*end) return true;
    const double unit = strchr("kK", *end) ? 1e3 : strchr("mM", *end) ? 1e6 : strchr("gG", *end) ? 1e9 : 0;
    *value = round(*value * unit);
    return unit > 0 && (!end[1] || (strchr("bB", end[1]) && !end[2]));
}
