/* PNG files. cairo's own writer takes longer than the drawing, cannot be cancelled, and leaves the resolution out. */
#ifndef GIL_PLOT_PNG_H
#define GIL_PLOT_PNG_H

#include "io/output.h"
#include "plot/colour.h"

giloop_status gil_png_write(giloop_context *ctx, const gil_colour *pixels, uint32_t width, uint32_t height, double dpi,
                            gil_output *output);

#endif
