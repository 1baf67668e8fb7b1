/* The rows of a list that lie on the chosen parts of a map, as bins. */
#ifndef GIL_ANALYSIS_SITES_H
#define GIL_ANALYSIS_SITES_H

#include "analysis/agreement.h"
#include "analysis/columns.h"
#include "matrix/selection.h"

#include <giloop/domains.h>
#include <giloop/labels.h>

/* Nearer than this, contacts are mostly products of the assay. */
enum { GIL_FIRST_DIAGONAL = 2 };
enum { GIL_USUAL_ANCHOR_BP = 10000 };

/* A loop's pixel, or a domain's two edges. Edge e lies between bins e - 1 and e. */
typedef struct {
    uint32_t chrom, first, second;
} gil_site;

typedef struct {
    gil_selection selection;
    uint32_t bin_bp;
    bool are_edges;
    int64_t nearest, farthest; /* Bounds on second - first. */
    gil_site *items;           /* In the map's order of chromosomes. */
    size_t count, capacity;
} gil_sites;

/* For calls that take any bin size. */
extern const gil_bin_range gil_any_bin_size;

/* An empty list. Reads "resolution" and the selection's options. Free it even when this fails. */
giloop_status gil_sites_open(giloop_context *ctx, const giloop_matrix *matrix, const gil_settings *settings,
                             gil_sites *sites);
void gil_sites_free(gil_sites *sites);

giloop_status gil_sites_append(giloop_context *ctx, gil_sites *sites, gil_site site);
/* These add the rows that lie in one chosen region and are of a length that the options allow. Keeping none is
 * GILOOP_ERR_MISMATCH. */
giloop_status gil_sites_add_loops(giloop_context *ctx, gil_sites *sites, const giloop_labels *loops,
                                  const gil_settings *settings);
giloop_status gil_sites_add_domains(giloop_context *ctx, gil_sites *sites, const giloop_domains *domains,
                                    const gil_settings *settings);
/* Each end of a domain, or the middle of a row too short to be one, as a site whose two edges are one. */
giloop_status gil_sites_add_boundaries(giloop_context *ctx, gil_sites *sites, const giloop_domains *domains);

/* Those boundaries of one row of `domains`, as edges. Returns their number. */
int gil_boundary_edges(const giloop_domains *domains, int64_t start, int64_t end, int64_t bin_bp, int64_t edges[2]);

/* How many sites, from `first` on, share its chromosome. */
size_t gil_sites_run(const gil_sites *sites, size_t first);

#endif
