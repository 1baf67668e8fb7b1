/* One chromosome as the domain networks see it. */
#ifndef GIL_DOMAINS_VIEW_H
#define GIL_DOMAINS_VIEW_H

#include "matrix/selection.h"

/* The compact network looks this far to either side of a domain's end. */
enum { GIL_LEAST_DOMAIN_BINS = 3, GIL_FLANK_BP = 600000 };

/* Bins start to end - 1. Edge e lies between bins e - 1 and e, so `start` and `end` are also the span's edges. */
typedef struct {
    uint32_t start, end;
} gil_span;

/* The parts of a map to work on, and at what size. Close it even when opening fails. */
typedef struct {
    gil_selection selection;
    uint32_t bin_bp, nominal_bp;
    uint32_t longest; /* The longest domain, in bins. */
} gil_domain_source;

/* Reads "resolution", "max_size" and the selection's options. */
giloop_status gil_domain_source_open(giloop_context *ctx, const giloop_matrix *matrix, const gil_settings *settings,
                                     gil_domain_source *source);
void gil_domain_source_close(gil_domain_source *source);

/* Start from zeros, and free it even when reading fails. */
typedef struct {
    gil_band band;
    uint32_t longest;
    uint32_t *usable_before; /* By edge. */
    float peak;              /* The greatest balanced value. */
    /* The networks learn from mammals, in bins of 10 kb or more. Finer bins, and those of genomes with small domains,
     * are treated as if they had this size; every length in bp here then shrinks in proportion. */
    uint32_t nominal_bp;
    double depth; /* As the band's, but in nominal bp. */
} gil_domain_view;

giloop_status gil_domain_view_read(giloop_context *ctx, const gil_domain_source *source, uint32_t chrom,
                                   gil_domain_view *view);
void gil_domain_view_free(gil_domain_view *view);

/* Whether the span is on the chromosome, and of a domain's size. */
bool gil_span_fits(const gil_domain_view *view, gil_span span);
/* Whether it is also at least half measured. */
bool gil_span_can_be_scored(const gil_domain_view *view, gil_span span);
/* The nearest edges to a stretch in bp; none lies more than one past the chromosome's last. */
gil_span gil_span_of(const gil_domain_view *view, int64_t start, int64_t end);

/* The published crop: log(1 + balanced value) over that of the peak, zero below the diagonal, resized bilinearly to
 * GILOOP_CROP_SIDE squared. Values are first multiplied by `depth`. */
void gil_crop_image(const gil_domain_view *view, gil_span span, bool is_reversed, float depth, float *image);

#endif
