#include "image.h"
#include "plot/colour.h"

#include <math.h>

enum { STEPS = 64, NORMAL = 0, PROTAN, DEUTAN, VISIONS };

/* In OKLab, after the projection of Viénot, Brettel and Mollon (1999). */
static double apart(uint32_t a, uint32_t b, int vision)
{
    double lab[2][3];
    for (int i = 0; i < 2; i++) {
        double rgb[3];
        linear_rgb(i ? a : b, rgb);
        if (vision != NORMAL) {
            const double red = vision == PROTAN ? 0.1124 : 0.2928, leak = vision == PROTAN ? 0.0040 : -0.0223;
            rgb[2] = fmax(rgb[2] + leak * (rgb[0] - rgb[1]), 0);
            rgb[0] = rgb[1] = red * rgb[0] + (1 - red) * rgb[1];
        }
        oklab(rgb, lab[i]);
    }
    return hypot(hypot(lab[0][0] - lab[1][0], lab[0][1] - lab[1][1]), lab[0][2] - lab[1][2]);
}

/* The tolerance is that of rounding to 8 bits. */
START_TEST(lightness_falls_evenly)
{
    const gil_ramp ramp = (gil_ramp)_i;
    const double darkest = lightness(gil_ramp_colour(ramp, 1));
    ck_assert_double_lt(darkest, 0.4);
    for (int i = 0; i <= STEPS; i++) {
        const double share = (double)i / STEPS, depth = ramp == GIL_RAMP_DIVERGING ? fabs(2 * share - 1) : share;
        ck_assert_double_eq_tol(lightness(gil_ramp_colour(ramp, share)), 1 + (darkest - 1) * depth, 0.004);
    }
}

START_TEST(no_shade_looks_missing)
{
    for (int i = 0; i <= STEPS; i++)
        ck_assert_double_gt(apart(gil_ramp_colour((gil_ramp)_i, (double)i / STEPS), MISSING, NORMAL), 0.06);
}

START_TEST(lines_stay_apart)
{
    for (uint32_t a = 0; a < GIL_LINE_COLOURS; a++) {
        ck_assert_double_gt(apart(gil_line_colour(a), WHITE, _i), 0.2);
        for (uint32_t b = 0; b < a; b++)
            ck_assert_msg(apart(gil_line_colour(a), gil_line_colour(b), _i) > 0.1, "lines %u and %u: %g", a, b,
                          apart(gil_line_colour(a), gil_line_colour(b), _i));
    }
    ck_assert_double_gt(apart(gil_ramp_colour(GIL_RAMP_DIVERGING, 0.25), gil_ramp_colour(GIL_RAMP_DIVERGING, 0.75), _i),
                        0.15);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, lightness_falls_evenly, GIL_RAMP_WARM, GIL_RAMP_DIVERGING + 1);
    tcase_add_loop_test(tests, no_shade_looks_missing, GIL_RAMP_WARM, GIL_RAMP_DIVERGING + 1);
    tcase_add_loop_test(tests, lines_stay_apart, NORMAL, VISIONS);
}
