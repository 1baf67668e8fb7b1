/* The inside of giloop_picture. It keeps what it shows, and draws it anew for each file or buffer. */
#ifndef GIL_PLOT_PICTURE_H
#define GIL_PLOT_PICTURE_H

#include "core/options.h"
#include "io/output.h"
#include "plot/canvas.h"

#include <giloop/plot.h>

typedef struct {
    const char *name; /* For messages. */
    size_t size;      /* Of the content. */
    double width;     /* Unless "picture_width" is set. */
    /* Draws from `top` down, and returns the y at which it ends. */
    double (*draw)(gil_canvas *canvas, const void *content, double top);
    void (*clear)(void *content);
} gil_picture_kind;

struct giloop_picture {
    const gil_picture_kind *kind;
    void *content;
    gil_label title;
    double width;
    cairo_font_face_t *font;
    gil_label font_family; /* For an SVG; empty for cairo's own font. */
};

/* With zeroed content. Always end with gil_picture_hand_over(), which frees it unless `status` is GILOOP_OK. */
giloop_status gil_picture_new(giloop_context *ctx, const gil_picture_kind *kind, const gil_settings *settings,
                              giloop_picture **picture);
giloop_status gil_picture_hand_over(giloop_status status, giloop_picture *picture, giloop_picture **out);
giloop_status gil_picture_require(giloop_context *ctx, const giloop_picture *picture, const gil_picture_kind *kind);

/* The insides of the public calls that the report makes too. */
giloop_status gil_picture_pileup(giloop_context *ctx, const giloop_pileup *pileup, const gil_settings *settings,
                                 giloop_picture **out);
giloop_status gil_picture_saddle(giloop_context *ctx, const giloop_table *saddle, const giloop_figures *metrics,
                                 const gil_settings *settings, giloop_picture **out);
/* A line for each table of gil_decay_table(). */
giloop_status gil_picture_decay(giloop_context *ctx, uint32_t count, const giloop_table *const *tables,
                                const char *const *names, const gil_settings *settings, giloop_picture **out);
giloop_status gil_picture_write_svg(giloop_context *ctx, const giloop_picture *picture, gil_output *output);

/* By libpng, because cairo's own writer takes longer than the drawing, and leaves the resolution out. */
giloop_status gil_png_write(giloop_context *ctx, const gil_colour *pixels, uint32_t width, uint32_t height, double dpi,
                            gil_output *output);
giloop_status gil_cairo_status(giloop_context *ctx, cairo_status_t status);
/* Sets the font and its family. */
giloop_status gil_font_open(giloop_context *ctx, const gil_settings *settings, giloop_picture *picture);

#endif
