/* What a picture of a region holds, and the insides of the calls that add to it. */
#ifndef GIL_PLOT_REGION_H
#define GIL_PLOT_REGION_H

#include "analysis/comparison/changes.h"
#include "genome/features.h"
#include "plot/contacts.h"
#include "plot/picture.h"

enum { GIL_MOST_TRACKS = 16, GIL_SIGNAL_BINS = 500, GIL_GENE_NAME_SIZE = 48 };

typedef struct {
    double left, right; /* A loop's anchors, or the ends of a domain, peak or exon. */
    gil_change change;  /* In a list that has changes. */
} gil_mark;

typedef struct {
    gil_label name; /* With changes, that of the second group; it may be empty. */
    gil_mark *marks;
    size_t count;
    bool has_changes;
} gil_mark_list;

typedef struct {
    gil_mark_list lists[GIL_LINE_COLOURS];
    uint32_t count;
} gil_mark_lists;

typedef struct {
    double start, end;
    char strand, name[GIL_GENE_NAME_SIZE];
    size_t first_exon, exon_count; /* Among the track's marks. */
} gil_shown_gene;

/* One row below the map. */
typedef struct {
    enum { GIL_SIGNAL_TRACK, GIL_PEAK_TRACK, GIL_GENE_TRACK } kind;
    gil_mark_list list;    /* Its name; and its peaks, or its genes' exons. */
    double *means;         /* GIL_SIGNAL_BINS of them. */
    double low, high;      /* Of the signal's axis. */
    gil_shown_gene *genes; /* Longest first. */
    size_t gene_count;
} gil_shown_track;

typedef struct {
    char *chrom;
    gil_shown_stretch stretch;
    gil_heat contacts;
    gil_heat second; /* Another map or the probabilities; it may have no values. */
    gil_label names[2];
    bool is_pair, is_stacked, is_triangle, shows_arcs;
    double farthest; /* The distance in bp at which a triangle is cut off. */
    gil_mark_lists loops, domains;
    gil_hit *motifs; /* NULL for no track. */
    size_t motif_count;
    gil_shown_track tracks[GIL_MOST_TRACKS];
    uint32_t track_count;
} gil_region;

extern const gil_picture_kind gil_region_kind;

void gil_shown_track_free(gil_shown_track *track);
/* A region without contacts yet. Reads "view", "max_distance" and "arcs". End as for gil_picture_new(). */
giloop_status gil_region_new(giloop_context *ctx, gil_shown_stretch stretch, const gil_settings *settings,
                             giloop_picture **picture);
/* `fitted` is as for gil_contacts_read(). */
giloop_status gil_region_open(giloop_context *ctx, const gil_selection *selection, const gil_band *fitted,
                              gil_shown_stretch stretch, const gil_settings *settings, giloop_picture **out);
giloop_status gil_region_add_loops(giloop_context *ctx, gil_region *region, const giloop_labels *loops,
                                   const char *name);
giloop_status gil_region_add_domains(giloop_context *ctx, gil_region *region, const giloop_domains *domains,
                                     const char *name);
giloop_status gil_region_add_motifs(giloop_context *ctx, gil_region *region, const giloop_features *features);
/* `high` is NaN to follow the values. */
giloop_status gil_region_add_signal(giloop_context *ctx, gil_region *region, const giloop_signal *signal,
                                    const char *name, double high);
giloop_status gil_region_add_genes(giloop_context *ctx, gil_region *region, const giloop_genes *genes);

/* An empty list with `room` marks. */
giloop_status gil_region_add_list(giloop_context *ctx, gil_mark_lists *marks, const char *name, size_t room,
                                  gil_mark_list **list);
/* Otherwise a list of another assembly's names, or the wrong file, would pass for a region without calls. */
void gil_region_warn_if_absent(giloop_context *ctx, const gil_region *region, const gil_chroms *chroms,
                               const char *what);

static inline bool gil_region_holds(const gil_region *region, int64_t position)
{
    return position >= region->stretch.start && position < region->stretch.end;
}

#endif
