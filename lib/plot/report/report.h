/* A report: each map is analysed by itself (sample.c), and then one page shows them all (page.c). */
#ifndef GIL_PLOT_REPORT_REPORT_H
#define GIL_PLOT_REPORT_REPORT_H

#include "plot/contacts.h"
#include "plot/picture.h"

#include <giloop/report.h>

enum {
    GIL_MOST_REPORTED_MAPS = 24,
    GIL_MOST_LOCI = 4,
    GIL_LOCUS_BINS = 200,
    GIL_MOST_NOTES = 32,
    GIL_FILE_NAME_SIZE = 101
};
enum {
    GIL_LOOP_PILEUP,
    GIL_DOMAIN_PILEUP,
    GIL_SADDLE,
    GIL_CHROMOSOME,
    GIL_FIRST_LOCUS,
    GIL_SAMPLE_PICTURES = GIL_FIRST_LOCUS + GIL_MOST_LOCI
};
enum {
    GIL_LOOP_FILE,
    GIL_DOMAIN_FILE,
    GIL_INSULATION_FILE,
    GIL_COMPARTMENT_FILE,
    GIL_SADDLE_FILE,
    GIL_DECAY_FILE,
    GIL_SAMPLE_FILES
};
extern const char *const gil_report_file_endings[GIL_SAMPLE_FILES];

/* The numbers of the page's table. NaN where a step was left out. */
enum {
    GIL_USABLE_MB,
    GIL_CIS_CONTACTS,
    GIL_DEPTH,
    GIL_FAR_SHARE,
    GIL_LOOP_COUNT,
    GIL_LOOP_BIN,
    GIL_LOOP_LENGTH,
    GIL_LOOP_CENTRE,
    GIL_DOMAIN_COUNT,
    GIL_DOMAIN_BIN,
    GIL_DOMAIN_LENGTH,
    GIL_DOMAIN_STRENGTH,
    GIL_COMPARTMENT_STRENGTH,
    GIL_ORIENTATION_FIT,
    GIL_SAMPLE_METRICS
};

typedef struct {
    const giloop_matrix *map;
    gil_label name;
    char file_name[GIL_FILE_NAME_SIZE];
    double metrics[GIL_SAMPLE_METRICS];
    bool has_file[GIL_SAMPLE_FILES];
    giloop_picture *pictures[GIL_SAMPLE_PICTURES]; /* NULL where there is nothing to show. */
    giloop_table *decay;
    struct {
        int32_t level;
        gil_label line;
    } notes[GIL_MOST_NOTES]; /* What the steps logged. */
    size_t note_count;
} gil_report_sample;

typedef struct {
    const char *chrom; /* Borrowed from a map. */
    int64_t start, end;
} gil_locus;

typedef struct {
    const gil_settings *settings;
    const char *folder;
    const giloop_features *features;
    const giloop_genes *genes;
    const giloop_signal *orientation;
    giloop_signal *own_orientation; /* What `orientation` points at, if the report made it. */
    enum { GIL_BY_FIRST_MAP, GIL_BY_GENES, GIL_BY_SIGNAL } oriented_by;
    uint32_t track_bin_bp, compartment_bin_bp, window_bp; /* The same for all the maps. */
    gil_locus loci[GIL_MOST_LOCI];                        /* Chosen in the first map that has loops. */
    size_t locus_count;
    gil_report_sample *samples;
    uint32_t count;
} gil_report;

/* Writes one map's files, and fills its metrics and pictures. */
giloop_status gil_report_analyse(giloop_context *ctx, gil_report *report, gil_report_sample *sample);
/* The stretches with the greatest sums of loop scores, none overlapping another. */
giloop_status gil_report_choose_loci(giloop_context *ctx, gil_report *report, const giloop_matrix *map,
                                     const giloop_labels *loops);
giloop_status gil_report_write_page(giloop_context *ctx, const gil_report *report, gil_output *output);

/* The report's settings, but for a picture of this width and title. */
gil_settings gil_report_picture_settings(const gil_report *report, int64_t width, const char *title);
/* A file of the report's folder, named `name` and then `ending`. `path` has PATH_MAX bytes. */
giloop_status gil_report_path(giloop_context *ctx, const gil_report *report, const char *name, const char *ending,
                              char *path);

#endif
