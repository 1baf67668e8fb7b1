/* A statistical test of every edge between two bins: do fewer contacts cross it than lie beside it, at the same
 * distances? It keeps the network from calling domains in noise. */
#ifndef GIL_DOMAINS_EVIDENCE_H
#define GIL_DOMAINS_EVIDENCE_H

#include "domains/view.h"

enum { GIL_UPSTREAM, GIL_DOWNSTREAM, GIL_SIDES };

typedef struct {
    float z[GIL_SIDES]; /* How surely each side is richer than what crosses, in the window that shows it best. */
    float insulation;   /* log2 of what crosses over the richer side, in that window; NaN if nothing was measured. */
    float contrast;     /* log of both sides over what crosses, in the widest window; 0 if nothing was measured. */
} gil_edge_test;

/* Writes a test for each of the band's bins + 1 edges. */
giloop_status gil_test_edges(giloop_context *ctx, const gil_domain_view *view, gil_edge_test *tests);
/* The least z that is significant on this chromosome at a false discovery rate; INFINITY if none is. */
float gil_significant_z(const gil_edge_test *tests, size_t count, double rate);
/* The root mean square of the measured contrasts: how strongly this map shows its structure. Never 0. */
float gil_usual_contrast(const gil_edge_test *tests, size_t count);
/* Allows for the windows and the sides that were tried. NaN if nothing was measured. */
double gil_edge_p_value(const gil_edge_test *test);

#endif
