/* The library's use of HDF5: one caller at a time, silent, and with chunks inflated outside the lock. */
#ifndef GIL_MATRIX_FORMATS_H5_H
#define GIL_MATRIX_FORMATS_H5_H

#include "core/context.h"

#include <hdf5.h>

/* Every call into HDF5 lies between these two, which do not nest. Leaving gives the host its error handler back.
 * Nothing between them may poll or log, as the host's callback could enter too. */
void gil_h5_enter(void);
void gil_h5_leave(void);

/* The functions down to gil_h5_column_read() are for use between the two. */

/* Straight after a call that failed: fails too if the cause was memory, a lock or a newer HDF5, and not damage. */
giloop_status gil_h5_blame_surroundings(giloop_context *ctx, const char *file);
/* Closes an identifier of any kind; ignores 0 and negative ones. */
void gil_h5_close(hid_t id);
/* A copy of a string type, of `size` bytes with a NUL, or H5T_VARIABLE; negative if `like` is no string. */
hid_t gil_h5_string_type(hid_t like, size_t size);
/* False where the attribute is missing or of another kind. Booleans read as numbers. */
bool gil_h5_number(hid_t object, const char *name, double *value);
bool gil_h5_text(hid_t object, const char *name, char *text, size_t size);

/* A one-dimensional dataset. */
typedef struct {
    const char *file, *name; /* Borrowed; for messages. */
    hid_t dataset;
    uint64_t length;
    size_t chunk;         /* Elements to read at a time. */
    bool is_direct;       /* Its chunks are plain numbers that this module can inflate. */
    int shuffle, deflate; /* Their places among the filters, or -1. */
    size_t element_size;
    bool is_float, is_signed;
} gil_h5_column;

/* Close `dataset` even when opening fails. */
giloop_status gil_h5_column_open(giloop_context *ctx, const char *file, hid_t group, const char *name,
                                 gil_h5_column *column);
giloop_status gil_h5_column_read(giloop_context *ctx, const gil_h5_column *column, uint64_t first, uint64_t count,
                                 hid_t type, void *values);

/* One chunk of a column at a time, for one thread. Start from zeros. */
typedef struct {
    uint64_t first, end;
    double *values; /* Element k, for first <= k < end, is values[k - first]. */
    uint8_t *stored, *inflated;
    size_t stored_capacity;
    struct libdeflate_decompressor *inflater;
} gil_h5_window;

/* Moves the window over element `index`. It takes the lock itself. */
giloop_status gil_h5_window_move(giloop_context *ctx, const gil_h5_column *column, uint64_t index,
                                 gil_h5_window *window);
void gil_h5_window_free(gil_h5_window *window);

#endif
