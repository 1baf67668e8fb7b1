/* What a picture of a region holds. */
#ifndef GIL_PLOT_REGION_H
#define GIL_PLOT_REGION_H

#include "genome/features.h"
#include "plot/contacts.h"

typedef struct {
    double left, right; /* A loop's anchors, or a domain's ends. */
} gil_mark;

typedef struct {
    gil_label name;
    gil_mark *marks;
    size_t count;
} gil_mark_list;

typedef struct {
    gil_mark_list lists[GIL_LINE_COLOURS];
    uint32_t count;
} gil_mark_lists;

typedef struct {
    char *chrom;
    gil_shown_stretch stretch;
    gil_heat contacts, probabilities; /* The second may have no values. */
    gil_mark_lists loops, domains;
    gil_hit *motifs; /* NULL for no track. */
    size_t motif_count;
} gil_region;

double gil_region_draw(gil_canvas *canvas, const void *content, double top);

#endif
