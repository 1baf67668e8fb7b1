/* The parts that a region is drawn in. */
#ifndef GIL_PLOT_REGION_DRAWING_H
#define GIL_PLOT_REGION_DRAWING_H

#include "plot/region.h"

/* Where one map shows. The first two are halves of a square; a triangle stands on its diagonal, or hangs from it. */
typedef struct {
    enum { GIL_UPPER_HALF, GIL_LOWER_HALF, GIL_TRIANGLE, GIL_HANGING_TRIANGLE } shape;
    gil_box box;
} gil_panel;

enum { GIL_MOTIF_TRACK_HEIGHT = 20 };

double gil_region_draw(gil_canvas *canvas, const void *content, double top);

/* Adds the outline of the part that is drawn to the path. */
void gil_add_panel_outline(gil_canvas *canvas, gil_panel panel);

/* Loops and domains on a map. */
void gil_draw_marks(gil_canvas *canvas, const gil_region *region, const gil_axis *across, gil_panel panel);
void gil_draw_motifs(gil_canvas *canvas, const gil_region *region, const gil_axis *across, gil_box box);
/* The keys of the marks and of the motifs. */
void gil_legend_add_marks(gil_canvas *canvas, const gil_region *region, gil_legend *legend);
gil_colour gil_loop_list_colour(uint32_t list);
gil_colour gil_change_colour(gil_change change);

/* Arcs and then the tracks, from the top of `room`, whose height is unused. Returns the y at which they end. */
double gil_draw_tracks(gil_canvas *canvas, const gil_region *region, const gil_axis *across, gil_box room);

#endif
