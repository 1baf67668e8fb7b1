/* A picture as pixels, and ways to find things in it that use nothing of how it was drawn. */
#ifndef TESTS_PLOT_IMAGE_H
#define TESTS_PLOT_IMAGE_H

#include "support/support.h"

#include <giloop/plot.h>

enum { WHITE = 0xFFFFFF, MISSING = 0xC8C8C8, MAP_BINS = 600, MAP_BIN_BP = 10000 };
/* The test map has a loop between these bins, and no contacts in a third. */
enum { LOOP_LEFT = 230, LOOP_RIGHT = 290, EMPTY_BIN = 320 };

typedef struct {
    uint32_t width, height;
    uint8_t *rgba;
} image;

/* In pixels, at the middles of the lines. */
typedef struct {
    double left, top, right, bottom;
} frame;

/* Of the pixels in which two images differ. */
typedef struct {
    size_t count;
    double left, top, right, bottom, mean_x;
} change;

giloop_matrix *test_map(void);
/* At the size that test_opts give. Release `rgba` with free(). */
image render(const giloop_picture *picture);
uint32_t colour_at(image of, double x, double y);
/* At shares of the frame's width and height, from its top left. */
uint32_t colour_in(image of, frame box, double across, double down);
/* The first box of long dark lines to the right of `after`. */
frame find_frame(image of, double after);
/* Inside the frame. */
change find_change(image before, image after, frame box);

/* sRGB's channels without their gamma, and OKLab from those. */
void linear_rgb(uint32_t colour, double rgb[3]);
void oklab(const double rgb[3], double lab[3]);
double lightness(uint32_t colour);

#endif
