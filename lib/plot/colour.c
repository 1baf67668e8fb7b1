#include "plot/colour.h"

#include <math.h>

enum { GAMUT_STEPS = 16 };

typedef struct {
    double lightness, chroma, hue; /* The hue is in degrees. */
} oklch;

/* From white down to `darkest`, while the hue turns and the chroma swells and ebbs. */
typedef struct {
    double darkest, chroma, first_hue, last_hue;
} path;

/* Ottosson's definition of OKLab. False if the colour lies outside sRGB. */
static bool to_linear_rgb(oklch colour, double rgb[3])
{
    const double a = colour.chroma * cos(colour.hue * M_PI / 180), b = colour.chroma * sin(colour.hue * M_PI / 180);
    const double l = pow(colour.lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    const double m = pow(colour.lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    const double s = pow(colour.lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    rgb[0] = 4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s;
    rgb[1] = -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s;
    rgb[2] = -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s;
    return fmin(fmin(rgb[0], rgb[1]), rgb[2]) >= 0 && fmax(fmax(rgb[0], rgb[1]), rgb[2]) <= 1;
}

/* A colour outside sRGB gives up chroma, and keeps its lightness. */
static gil_colour to_srgb(oklch colour)
{
    double rgb[3], change = colour.chroma;
    bool fits = to_linear_rgb(colour, rgb);
    for (int step = fits ? GAMUT_STEPS : 0; step < GAMUT_STEPS; step++) {
        change /= 2;
        colour.chroma += fits ? change : -change;
        fits = to_linear_rgb(colour, rgb);
    }
    gil_colour packed = 0;
    for (int i = 0; i < 3; i++) {
        const double linear = fmin(fmax(rgb[i], 0), 1);
        const double encoded = linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
        packed = packed << 8 | (gil_colour)lround(255 * encoded);
    }
    return packed;
}

static gil_colour along(path way, double share)
{
    return to_srgb((oklch){1 + (way.darkest - 1) * share, way.chroma * sin(0.86 * M_PI * share),
                           way.first_hue + (way.last_hue - way.first_hue) * share});
}

gil_colour gil_ramp_colour(gil_ramp ramp, double share)
{
    if (ramp == GIL_RAMP_WARM) return along((path){0.28, 0.19, 85, 0}, share);
    if (ramp == GIL_RAMP_COOL) return along((path){0.25, 0.16, 225, 285}, share);
    return share < 0.5 ? along((path){0.36, 0.15, 235, 265}, 1 - 2 * share)
                       : along((path){0.36, 0.19, 50, 15}, 2 * share - 1);
}

gil_colour gil_line_colour(uint32_t index)
{
    static const oklch LINES[GIL_LINE_COLOURS] = {{0.50, 0.18, 258}, {0.72, 0.17, 60}, {0.22, 0, 0},
                                                  {0.76, 0.12, 230}, {0.47, 0.17, 20}, {0.63, 0.11, 175}};
    return to_srgb(LINES[index % GIL_LINE_COLOURS]);
}
