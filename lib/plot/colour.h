/* Colours, all computed in OKLab. */
#ifndef GIL_PLOT_COLOUR_H
#define GIL_PLOT_COLOUR_H

#include <stdint.h>

typedef uint32_t gil_colour; /* sRGB as 0xRRGGBB. */

/* No ramp comes near the grey of missing values. */
enum { GIL_PAPER = 0xFFFFFF, GIL_INK = 0x1A1A1A, GIL_FAINT = 0xE6E6E6, GIL_MISSING = 0xC8C8C8, GIL_LINE_COLOURS = 6 };

/* Lightness falls evenly from white: at share 0 of the first two, and at share 0.5 of the last. */
typedef enum { GIL_RAMP_WARM, GIL_RAMP_COOL, GIL_RAMP_DIVERGING } gil_ramp;

gil_colour gil_ramp_colour(gil_ramp ramp, double share);
/* They stay apart for red- and green-blind readers, and repeat after GIL_LINE_COLOURS. */
gil_colour gil_line_colour(uint32_t index);

#endif
