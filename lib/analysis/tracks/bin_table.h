/* A table with a row for each bin of the chosen parts of a map. */
#ifndef GIL_ANALYSIS_TRACKS_BIN_TABLE_H
#define GIL_ANALYSIS_TRACKS_BIN_TABLE_H

#include "analysis/sites.h"

enum { GIL_MOST_TRACK_COLUMNS = 4 };

/* One chosen region: bins `first` to `end` - 1, whose rows start at `row`. */
typedef struct {
    uint32_t chrom, first, end;
    size_t row;
} gil_bin_run;

typedef struct {
    gil_selection selection;
    uint32_t bin_bp;
    gil_bin_run *runs; /* In the map's order. A bin that two regions share belongs to the first. */
    size_t count, capacity;
    giloop_table *table;
    double *columns[GIL_MOST_TRACK_COLUMNS]; /* Those after "chrom", "start" and "end"; at first all NaN. */
} gil_bin_table;

/* Reads the selection's options. `names` ends with NULL. Close it even when opening fails. */
giloop_status gil_bin_table_open(giloop_context *ctx, const giloop_matrix *matrix, const gil_settings *settings,
                                 uint32_t bin_bp, const char *const *names, gil_bin_table *self);
/* Moves the table to `out`, if that is not NULL and `status` is GILOOP_OK. Returns `status`. */
giloop_status gil_bin_table_close(gil_bin_table *self, giloop_status status, giloop_table **out);
/* How many runs, from `first` on, share its chromosome. */
size_t gil_runs_on_chrom(const gil_bin_table *self, size_t first);

#endif
